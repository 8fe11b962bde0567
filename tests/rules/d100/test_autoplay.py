import pytest

from fracas_rules.probability.policy import autoplay
from tests.rules.d100.arena import KNIFE, PISTOL, SWORDSMAN, bout


@pytest.mark.parametrize(
    ("sheet", "state", "at", "action"),
    [
        (SWORDSMAN, {}, (6, 5), "strike"),
        (SWORDSMAN, {}, (8, 5), "move"),
        (SWORDSMAN, {"moved": 5}, (8, 5), "pass"),
        (SWORDSMAN, {"dropped": {"sword": (5, 5)}}, (6, 5), "pick-up"),
        ({}, {"posture": "prone"}, (6, 5), "stand"),
        ({"weapons": [KNIFE]}, {}, (8, 5), "hurl"),
        ({"weapons": [PISTOL]}, {}, (12, 5), "shoot"),
        ({"weapons": [PISTOL | {"ammunition": 1}]}, {"spent": {"pistol": 1}}, (12, 5), "reload"),
    ],
)
def test_autoplay_does_the_sensible_thing(sheet, state, at, action):
    fight = bout(sheet, at=at).set("attacker", state=state)
    assert autoplay(fight.rules, fight.inputs).action == action


def test_autoplay_rends_what_it_has_grasped():
    fight = bout().edit("hold", "defender", other="attacker", options={"hold": "grasp"})
    assert autoplay(fight.rules, fight.inputs).action == "rend"
