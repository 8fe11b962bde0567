"""What a player is told of an action or a defence before choosing it."""

import pytest

from tests.server.queries.meeting import Meeting

RIFLE = {"name": "rifle", "kind": "ranged", "accuracy": 15, "skill": 45, "damage": 16}
TOMMY_GUN = RIFLE | {"name": "Tommy gun", "kind": "automatic"}
SABRE = {"name": "sabre", "skill": 70, "damage": 12}


@pytest.mark.parametrize(
    ("action", "weapon", "hits"), [("shoot", RIFLE, 0.85), ("strike", SABRE, 0.85), ("strike", None, 0.3)]
)
def test_an_npc_with_a_weapon_is_supposed_to_know_how_to_use_it(action, weapon, hits):
    table = Meeting("d100", foe={"brawling": 60, "weapons": [weapon] if weapon else []})
    table.attack_the_hero(action)
    undefended = table.chances(table.alice)["none"]
    assert (undefended["chance"], undefended["unknown"]) == (pytest.approx(1 - hits), True)


@pytest.mark.parametrize(
    ("rules", "foe", "action", "faces"),
    [("d100", {"weapons": [RIFLE]}, "shoot", ()), ("adnd", {}, "high-punch", (20, 1)), ("t2k", {}, "punch", (1,))],
)
def test_only_the_gm_is_shown_what_an_npcs_blow_would_do(rules, foe, action, faces):
    table = Meeting(rules, foe=foe)
    table.attack_the_hero(action, *faces)
    assert table.chances(table.gm)["none"]["damage"]
    assert not any(odds["damage"] or odds["effects"] for odds in table.chances(table.alice).values())


def test_odds_name_the_armour_class_that_they_assume():
    table = Meeting("adnd", {"thac0": 16, "str": "18/76"}, {"ac": 3})
    (roll, *_) = table.action("high-kick")["odds"]["rolls"]
    terms = [(mod["label"], mod["value"]) for mod in roll["mods"]]
    assert (roll["needs"], terms) == ("4 or more", [("THAC0", -16), ("Strength", 2), ("Armour class (assumed)", 10)])
    table.attack_the_hero("high-punch", 20, 1)
    assert table.chances(table.alice)["counter"]["unknown"]


def test_a_spray_names_those_in_the_spread_whom_the_player_can_see():
    others = [
        ("Mei", (9, 4), {"side": "Party"}),
        ("Orlok", (9, 6), {"alias": "A stranger"}),
        ("Lurker", (9, 6), {"hidden": True}),
        ("Behind", (10, 5), {}),
    ]
    summary = Meeting("d100", {"weapons": [TOMMY_GUN]}, at=(9, 5), others=others).action("spray")["summary"]
    uses, _, names = summary.partition(" In the spread: ")
    assert uses.endswith("Uses the Tommy gun.")
    assert names in ("Foe, Mei (a friend) and A stranger.", "Foe, A stranger and Mei (a friend).")


def test_a_bystander_in_a_spray_is_shown_that_dodging_helps():
    table = Meeting("d100", foe={"weapons": [TOMMY_GUN]}, at=(9, 5), others=[("Mei", (6, 4), {"side": "Party"})])
    table.gm.do("table.control", npc_defence="ask")
    table.attack_the_hero("spray")
    table.alice.do("prompt.answer", prompt=table.state.prompt.ticket, choice="none")
    chances = {choice: odds["chance"] for choice, odds in table.chances(table.gm).items()}
    # 15 + 15 + 15 + 45 to hit, less an Agility of 15.
    assert chances == {"dodge": pytest.approx(0.25), "none": pytest.approx(0.1)}


@pytest.mark.parametrize(
    ("action", "fields", "ending"),
    [
        ("strike", {}, "Uses the sabre."),
        ("strike", {"target": None}, "Uses the sabre."),
        ("strike", {"options": {"unarmed": "kick"}}, "Uses a kick."),
        ("shoot", {}, "Uses the rifle."),
        ("hurl", {}, "Uses the sabre, which is not made for throwing: its accuracy does not count."),
        ("hurl", {"options": {"weapon": "rifle"}}, "its accuracy, skill and damage do not count."),
        ("spray", {}, "friends and all."),
    ],
)
def test_a_summary_names_the_weapon(action, fields, ending):
    assert Meeting("d100", {"weapons": [RIFLE, SABRE]}).action(action, **fields)["summary"].endswith(ending)


def test_a_punch_with_a_sword_is_called_a_strike():
    table = Meeting("adnd", {"weapon": "long sword 1d8"})
    armed, bare = table.action("low-punch"), table.action("low-punch", options={"unarmed": True})
    assert (armed["label"], bare["label"]) == ("Low strike", "Low punch")
    assert armed["summary"].endswith("Uses the long sword, on the low punch chart.")
    if not table.alice.view["offers"]:
        table.gm.do("combat.act", action="pass")
    assert table.alice.view["offers"][0]["label"] == "Low strike: Foe"
