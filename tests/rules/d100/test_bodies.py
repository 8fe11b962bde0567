"""Objects and animals."""

import re

import pytest

import fracas_rules
from fracas_schema.values import Refusal
from tests.rules.d100.arena import GUNMAN, HARMLESS, SWORD, SWORDSMAN, bout, chance, crowd, hurt, third

TEETH = {"name": "teeth", "kind": "natural", "skill": 30, "damage": 4}
DOG = {"body": "animal", "agility": 24, "weapons": [TEETH]}
OBJECTS = ("passenger-liner", "airliner", "articulated-lorry", "jet-fighter", "house", "helicopter", "tank", "truck")


def beside(sheet, attacker=GUNMAN, at=(5, 6), **more):
    return bout(attacker, others=(third(at, sheet=sheet, name="thing"),), **more)


@pytest.mark.parametrize("size", [*OBJECTS, "car", "doorway"])
def test_vehicles_and_buildings_are_objects_unless_the_sheet_says_otherwise(size):
    assert "thing" not in beside({"size": size}).tracker.places
    assert "thing" in beside({"size": size, "body": "person"}).tracker.places


@pytest.mark.parametrize("size", ["horse-and-rider", "lion", "man", "dog"])
def test_the_living_are_not_objects(size):
    assert "thing" in beside({"size": size}).tracker.places


@pytest.mark.parametrize(
    ("result", "told", "points"),
    [
        (10, "no harm done", 0),
        (11, "it is scratched", 1),
        (16, "it is dented", 2),
        (20, "it is damaged", 5),
        (25, "it is badly damaged", 10),
        (29, "it is smashed", 20),
    ],
)
def test_the_damage_row_says_how_broken_a_car_is(result, told, points):
    fight = beside({"size": "car"}).edit("harm", "thing", options={"damage": result + 7})
    assert fight.story[0] == f"Thing is hit: {told}"
    assert fight.status("thing").health == 1 - points / 20


def test_a_shot_car_has_no_defence_location_or_shock_and_can_be_mended():
    fight = beside({"size": "car"}).act("shoot", on="thing", rolls={"shoot": 1, "damage": 20})
    assert fight.story == ["Attacker shoots Thing with the pistol: a ×4 hit, and it is smashed", "Thing is broken"]
    assert (fight.asked, fight["thing"].state.injuries) == ([], [])
    assert fight.edit("heal", "thing").status("thing").health == 1


def test_the_odds_against_a_car_have_no_location():
    odds = fracas_rules.odds({"rules": "d100", "action": "strike", "attacker": SWORDSMAN, "defender": {"size": "car"}})
    assert (odds.location, set(odds.effects)) == ({}, {"broken"})


@pytest.mark.parametrize("action", ["push", "close"])
def test_nobody_wrestles_a_car(action):
    with pytest.raises(Refusal, match="is an object"):
        beside({"size": "car"}).act(action, on="thing")


@pytest.mark.parametrize(("size", "level"), [("car", 3), ("truck", 4), ("house", 6)])
def test_an_object_in_the_line_of_fire_is_cover_unless_the_gm_says_not(size, level):
    fight = bout(GUNMAN, at=(9, 5), others=(third((7, 5), sheet={"size": size}),))
    assert (chance(fight, "shoot"), chance(fight, "shoot", situation={"cover": 0})) == (80 - 10 * level, 80)


def test_a_foe_far_above_can_be_shot_but_not_struck():
    assert {"strike", "push", "close", "shoot"} & set(bout(GUNMAN).set("defender", elevation=200).offers()) == {"shoot"}
    assert "throw" not in bout(at=(5, 5)).set("defender", elevation=200).offers()
    assert "strike" in bout().set("defender", elevation=1).offers()


def test_an_animal_has_only_natural_attacks_and_never_parries():
    armed = DOG | {"weapons": [SWORD, TEETH], "shield": {}}
    assert (bout(armed).offers(), bout(armed, at=(5, 5)).offers()) == (
        ["strike", "close"],
        ["strike", "withdraw", "bite"],
    )
    with pytest.raises(Refusal, match="an animal cannot wield the sword"):
        bout(armed).act("strike", options={"weapon": "sword"})
    asked = bout(None, armed).act("strike", rolls={"strike": 80}).asked[0]
    assert [choice.id for choice in asked.choices] == ["dodge", "retreat", "none"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("teeth", "bites Defender in the shoulder"),
        ("claws", "claws Defender in the shoulder"),
        ("hooves", "kicks Defender in the shoulder"),
        ("horns", "gores Defender in the shoulder"),
    ],
)
def test_a_natural_weapon_strikes_at_agility(name, told):
    fight = bout(DOG | {"weapons": [TEETH | {"name": name}]})
    agility, perception, skill = 24, 15, 30
    assert chance(fight, "strike") == agility + perception + skill
    assert fight.act("strike", rolls={"strike": 50, **HARMLESS}).story[0] == f"Attacker {told}: no harm done"


def test_an_animal_that_fumbles_falls_and_keeps_its_teeth():
    dog = bout(DOG).act("strike", rolls={"strike": 100}).attacker
    assert (dog.state.posture, dog.gear.dropped) == ("prone", ())


def test_a_broken_jaw_cannot_bite():
    assert "strike" not in hurt(bout(DOG), "attacker", "injure", "head", part="jaw").offers()


@pytest.mark.parametrize("location", [3, 4, 5, 6])
@pytest.mark.parametrize("part", range(1, 7))
def test_an_animal_has_no_arms_or_hands(location, part):
    rolls = {"location": location, "part": part, "points lost": 3, "shock": 100, "rounds lost": 1}
    fight = crowd(None, DOG).edit("harm", "defender", options={"damage": 25}, rolls=rolls)
    status = fight.status("defender")
    words = [*fight.story, *(step.result for step in fight.cards[0].steps), status.wounds[0].label]
    assert not re.search(
        r"\b(arm|hand|wrist|elbow|fist)\b", " ".join([*words, *(f.label for f in status.figures)]), re.I
    )
    assert fight.defender.state.lowered == {"agility": 3}


def test_a_useless_foreleg_halves_the_pace():
    fight = hurt(bout(DOG), "attacker", "injure", "left-arm").fight
    assert fight.stride(fight.fighters["attacker"]) == 24 // 3 // 2


def test_on_a_shock_an_animal_flees_or_freezes():
    fled = crowd(None, DOG).edit("shock", "defender", rolls={"shock": 60})
    assert (fled.story[1], fled.tracker.places["defender"].fled) == ("Defender panics and runs away", True)
    frozen = crowd(None, DOG).edit("shock", "defender", rolls={"shock": 61, "rounds lost": 2})
    assert (frozen.story[1], frozen.conditions("defender")) == ("Defender freezes for 2 rounds", {"frozen"})
