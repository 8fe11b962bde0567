import pytest

from tests.rules.d100.arena import HARMLESS, SWORD, SWORDSMAN, blows, bout, sum_of

ATTACK = {"fumble": 97, "miss": 81, "glance": 65, "hit": 11, "*2": 4, "*4": 3}
PARRY = {"fumble": 93, "miss": 41, "glance": 33, "hit": 5, "*2": 2, "*4": 1}
CHART = {
    "fumble": "att-drop def-drop | def-drop | glance def-drop | hit def-drop | *2 def-drop | *4 def-drop",
    "miss": "att-drop | | glance | hit | *2 | *4",
    "glance": "att-drop | | | glance | hit def-break | *2 def-break",
    "hit": "riposte | | | | def-break | def-break",
    "*2": "riposte | riposte | counter | att-break | | glance",
    "*4": "riposte | riposte | att-break riposte | att-break counter | att-break |",
}
SAID = {"glance": "only a glancing blow, and ", "hit": "", "*2": "a ×2 hit, but ", "*4": "a ×4 hit, but "}
PLATED = SWORDSMAN | {"armour": {"torso": 99}}


@pytest.mark.parametrize("defence", PARRY)
@pytest.mark.parametrize("attack", ATTACK)
def test_every_cell_of_the_opposed_chart(attack, defence):
    words = set(dict(zip(ATTACK, CHART[defence].split("|"), strict=True))[attack].split())
    landed = next((word for word in words if word in SAID), None)
    rolls = {"strike": ATTACK[attack], "parry": PARRY[defence]} | (HARMLESS if landed or "counter" in words else {})
    fight = bout(PLATED, PLATED).act("strike", rolls=rolls, choose=["parry", "none"][: 1 + ("riposte" in words)])
    struck = ["defender"] if landed else ["attacker"] if "counter" in words else []
    assert [who for who, *_ in blows(fight)] == struck
    assert not landed or fight.story[0].endswith(f": {SAID[landed]}no harm done")
    for side, gear in (("att", fight.attacker.gear), ("def", fight.defender.gear)):
        assert bool(gear.dropped) == (f"{side}-drop" in words)
        assert bool(gear.broken) == (f"{side}-break" in words)


@pytest.mark.parametrize(("defence", "expected"), [("parry", 43), ("dodge", 72), ("retreat", 53), ("shield", 47)])
def test_the_chance_of_each_defence(defence, expected):
    sheet = {
        "agility": 20,
        "perception": 22,
        "brawling": 30,
        "martial_arts": 23,
        "shield": {"defence": 30, "skill": 17},
    }
    fight = bout(None, sheet | SWORDSMAN).act("strike", choose=defence, rolls={"strike": 50, defence: 80})
    assert sum_of(fight.step(defence)) == expected


@pytest.mark.parametrize(
    ("defender", "defence", "face"), [(SWORDSMAN, "dodge", 10), (SWORDSMAN, "retreat", 10), ({}, "parry", 10)]
)
def test_with_nothing_to_break_a_break_is_a_plain_hit(defender, defence, face):
    fight = bout(SWORDSMAN, defender).act("strike", choose=defence, rolls={"strike": 1, defence: face, **HARMLESS})
    assert fight.story[0].endswith("sword: no harm done")
    assert fight.defender.gear.broken == ()


def test_a_dodge_breaks_no_weapon_of_the_attacker():
    fight = bout(SWORDSMAN).act("strike", choose="dodge", rolls={"strike": 20, "dodge": 2})
    assert fight.attacker.gear.broken == ()


def test_a_broken_shield_is_no_longer_offered():
    fight = bout(SWORDSMAN, {"shield": {"defence": 40}, "weapons": [SWORD]})
    fight.act("strike", choose="shield", rolls={"strike": 1, "shield": 20})
    assert fight.defender.gear.broken == ("shield",)
    fight.act("strike", rolls={"strike": 90})
    assert [choice.id for choice in fight.asked[0].choices] == ["parry", "dodge", "retreat", "none"]


def test_a_riposte_can_be_defended_and_takes_none_of_the_first_attack_s_footing():
    fight = bout(SWORDSMAN, SWORDSMAN)
    rolls = {"strike": [90, 20], "parry": [2, 10]}
    fight.act("strike", choose=["parry", "strike", "parry"], rolls=rolls, situation={"footing": True, "light": -10})
    assert [question.who for question in fight.asked] == ["defender", "defender", "attacker"]
    assert [sum_of(s) for card in fight.cards for s in card.steps if s.label.endswith(": Strike")] == [50, 70]


@pytest.mark.parametrize(("face", "at"), [(10, (7, 5)), (50, (6, 5))])
def test_a_retreat_steps_back_only_if_its_roll_succeeds(face, at):
    assert bout().act("strike", choose="retreat", rolls={"strike": 50, "retreat": face}).defender.at == at
