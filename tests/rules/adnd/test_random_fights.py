"""What must hold after every exchange, with the printed charts and with wild house rules."""

import random

import pytest

from fracas_rules.adnd.conditions import ON_TOP, UNCONSCIOUS
from fracas_rules.engine.offers import offers
from fracas_schema.exchanges import Piece
from tests.rules.adnd.ring import bout

RESULTS = (
    "countered|broken|plain|double|take-down|hold 90%|KO 5%|disable 50%|free GG|free SG or LK or hold 50%|Action|"
    "half, lose Action|harder to break by 30|off balance, opponent off balance|1d4, free TD on 2-6, Action"
)


def wild_charts(rng):
    ids = [chart.id for chart in bout().rules.ruleset.charts if chart.id.endswith(("-hits", "-counters"))]
    return {chart: [{"id": str(n), "result": rng.choice(RESULTS.split("|"))} for n in range(1, 7)] for chart in ids}


@pytest.mark.parametrize("seed", range(24))
def test_damage_adds_up_and_holds_make_sense(seed):
    rng = random.Random(seed)
    sheets = [
        {"hp": 20, "level": 6, "str": rng.choice([3, 12, 17, "18/00"]), "proficient": rng.random() < 0.9}
        | ({"weapon": "dagger 1d4"} if rng.random() < 0.3 else {})
        for _ in range(3)
    ]
    third = Piece(id="third", side="Green", sheet=sheets[2], state={}, at=(8, 8))
    fight = bout(*sheets[:2], others=[third], house=wild_charts(rng) if seed % 2 else None)
    taken = dict.fromkeys(("attacker", "defender", "third"), 0)
    for _ in range(600):
        view = fight.fight
        harming = [each for _, each in offers(view, view.fighters[fight.tracker.current]) if each.action != "first-aid"]
        cards = fight.act_at_random(rng, rng.choice(harming)).cards
        for blow in (blow for card in cards for blow in card.blows):
            taken[blow.token] += blow.damage
        view = fight.fight
        for fighter in view.fighters.values():
            state = fighter.state
            assert state.damage == taken[fighter.id] == sum(state.marks.values())
            assert (UNCONSCIOUS in fighter.conditions) == (state.damage >= 20)
            assert state.prone or not fighter.out
            assert len(fighter.holding) <= 1
            for grip in fighter.holding:
                victim = view.fighters[grip.on]
                assert view.board.steps(fighter, victim) <= 1 and not (fighter.out or victim.out)
                assert not victim.grip_on(fighter)
            if on_top := fighter.conditions.get(ON_TOP):
                assert state.prone and view.fighters[on_top.source].state.prone
        if fight.tracker.over:
            break
    assert fight.tracker.over
    assert not any(fighter.state.unarmed or fighter.holding for fighter in fight.fight.fighters.values())
