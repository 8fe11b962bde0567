import random

import pytest

from fracas_rules.d100 import RULES
from fracas_rules.d100.conditions import berserk_at
from fracas_rules.probability.policy import autoplay
from tests.rules.d100.arena import CARBINE, KNIFE, PISTOL, SWORD, bout, third

SHEETS = (
    *(fighter.sheet for fighter in RULES.demo),
    {"strength": 45, "might": 60, "brawling": 40},
    {"weapons": [CARBINE | {"ammunition": 2, "hand": "both"}, KNIFE | {"ammunition": 2}]},
    {"weapons": [SWORD, PISTOL | {"hand": "left", "ammunition": 1}], "size": "child"},
    {"size": "dog", "agility": 30, "strength": 30},
)


def random_fight(seed):
    """Yields the bout after each exchange of a fight of two against two."""
    rng = random.Random(seed)
    a, b, c, d = rng.choices(SHEETS, k=4)
    fight = bout(a, b, others=(third((7, 5), "Blue", c), third((4, 6), "Red", d, "fourth")))

    for _ in range(600):
        if fight.tracker.over:
            return
        yield fight.act_at_random(rng, autoplay(fight.rules, fight.inputs) if rng.random() < 0.3 else None)
    raise AssertionError("The fight never ended")


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_end_and_keep_the_rules_true(seed):
    for fight in random_fight(seed):
        fighters = fight.fight.fighters
        for fighter in fighters.values():
            state = fighter.state
            assert fighter.out or not (state.wounds >= 2 or any(injury.vital for injury in state.injuries))
            assert state.posture == "prone" or not state.lame
            assert not set(fighter.gear.broken) & set(dict(fighter.gear.dropped))
            assert not (berserk_at(fighter) and fighters[berserk_at(fighter)].out)
            for held in (fighters[grip.on] for grip in fighter.holding):
                assert (held.at, held.out, fighter.out) == (fighter.at, None, None)
