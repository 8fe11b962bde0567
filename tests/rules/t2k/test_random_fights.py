import random
import re

import pytest

from fracas_rules.t2k.conditions import CONTROLLED
from fracas_rules.t2k.sheet import STYLE_NAMES
from fracas_schema.exchanges import Piece
from tests.rules.t2k.sparring import bout


def random_sheet(rng):
    return {field: rng.randint(5, 13) for field in ("str", "agl", "con", "unarmed", "armed")} | {
        "style": rng.choice(list(STYLE_NAMES)),
        "armour": rng.choice([None, "soft", "padded", "stab-vest", "kevlar"]),
        "helmet": rng.choice([None, "sparring", "steel"]),
        "weapon": rng.choice([None, "knife"]),
    }


def check_holds(now):
    for held in now.fighters.values():
        needed = held.sheet.str + (now.book.settings.control == "exceed")
        for grip in held.held_by:
            holder = now.fighters[grip.by]
            assert 1 <= grip.strength <= needed
            assert grip.rule.firm == (grip.strength == needed)
            assert now.board.steps(holder, held) <= 1
            assert holder.state.prone == held.state.prone
            assert not (CONTROLLED in holder.conditions or holder.out or held.out)


@pytest.mark.parametrize("seed", range(24))
def test_random_brawls_keep_holds_sound_damage_accounted_for_and_sheets_unspoken(seed):
    rng = random.Random(seed)
    settings = {
        "edition": rng.choice(["2.0", "2.2"]),
        "control": rng.choice(["reach", "exceed"]),
        "beaten": rng.choice(["everyone", "npcs", "nobody"]),
    }
    others = [
        Piece(id=side.lower(), side=side, sheet=random_sheet(rng), state={}, at=at)
        for side, at in (("Red", (6, 6)), ("Blue", (8, 6)))
    ]
    fight, dealt = bout(random_sheet(rng), random_sheet(rng), settings=settings, others=others), 0
    for _ in range(100):
        for card in fight.act_at_random(rng).cards:
            dealt += sum(blow.damage for blow in card.blows)
            dealt -= sum(map(int, re.findall(r"(\d+) damage healed", card.text)))
        assert not re.search(r"STR|AGL|CON|skill|capacity|Initiative|None", " ".join(fight.story))
        now = fight.fight
        check_holds(now)
        assert dealt == sum(sum(fighter.state.wounds.values()) for fighter in now.fighters.values())
        assert all(fighter.state.prone for fighter in now.fighters.values() if fighter.out)
        if now.tracker.over:
            break
