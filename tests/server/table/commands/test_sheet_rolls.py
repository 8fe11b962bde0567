"""Tapping a number on a sheet."""

import pytest

from tests.server.table.duel import Duel, sent
from tests.server.table.tabletop import RULE_SETS, Tabletop

EXTRAS = {"Climb": "45%", "Stealth": "+3", "Luck": 7, "Sneak attack": "2d6 − 1, once", "Home": "Kraków"}
SHEETS = {
    "t2k": {"str": 8, "medical": 4, "weapons": [{"name": "pistol", "kind": "firearm"}]},
    "adnd": {"level": 5, "str": "18/60", "morale": 9, "weapons": [{"name": "sword", "damage": "1D8+1"}]},
    "d100": {"agility": 20, "weapons": [{"name": "club", "skill": 15}]},
}


def seated(rules, **sheet):
    table = Tabletop(rules)
    table.ana = table.seat("Ana")
    table.olga = table.token("Olga", (1, 1), owner=table.ana.seat, sheet=SHEETS[rules] | {"extras": EXTRAS} | sheet)
    return table


def lines(viewer, token):
    return [line for section in viewer.ask("sheet", token=token)["sections"] for line in section["lines"]]


def tap(table, label, *faces, **fields):
    line = next(line for line in lines(table.ana, table.olga) if line["label"] == label)
    table.script(*faces)
    roll = next(part["roll"] for part in line["parts"] if part["roll"])
    card = table.ana.do("sheet.roll", token=table.olga, roll=roll, **fields)
    assert table.ana.card["id"] == card
    return table.ana.card["rolls"][0]["formula"], table.ana.card["text"]


@pytest.mark.parametrize(
    ("rules", "label", "faces", "formula", "text"),
    [
        ("t2k", "Strength", [8], "1d10", "8. Success: needed 8 or less"),
        ("t2k", "Medical", [5], "1d10", "5. Failure: needed 4 or less"),
        ("t2k", "Stealth", [2], "1d10+3", "5"),
        ("adnd", "Strength", [18], "1d20", "18. Success: needed 18 or less"),
        ("adnd", "THAC0", [12], "1d20", f"12. Hits armour class {16 - 12} or worse"),
        ("adnd", "Death", [10], "1d20", "10. Failure: needed 11 or more"),
        ("adnd", "Morale", [4, 5], "2d10", "9. Success: needed 9 or less"),
        ("adnd", "sword", [8], "1d8+1", "9"),
        ("adnd", "Climb", [46], "1d100", "46. Failure: needed 45 or less"),
        ("adnd", "Sneak attack", [1, 2], "2d6-1", "2"),
        ("d100", "Agility", [60], "1d100", "60. Success: needed 60 or less (3 × 20)"),
        ("d100", "Luck", [7], "1d100", "7. Success: needed 7 or less"),
    ],
)
def test_a_number_is_rolled_as_its_rules_would(rules, label, faces, formula, text):
    called = "Saves, death" if label == "Death" else label
    assert tap(seated(rules), label, *faces) == (formula, f"Olga rolls {called}: {text}")


def test_the_later_edition_adds_strength_to_a_skill_on_a_d20():
    table = seated("t2k")
    table.gm.do("rules.set", settings={"edition": "2.2"})
    needed = "needed 12 or less (4 (Medical skill) + 8 (STR))"
    assert tap(table, "Medical", 12) == ("1d20", f"Olga rolls Medical: 12. Success: {needed}")


def test_hit_dice_are_rolled_as_dice():
    assert tap(seated("adnd", hit_dice="2+1"), "Hit dice", 3, 4) == ("2d8+1", "Olga rolls Hit dice: 8")


def test_a_bonus_always_helps_and_a_plain_number_can_be_added():
    table = seated("adnd")
    assert tap(table, "Luck", 9, modifier=2)[1].endswith("Success: needed 9 or less (7, +2)")
    assert tap(table, "Death", 9, modifier=2) == (
        "1d20+2",
        "Olga rolls Saves, death: 11. Success: needed 11 or more",
    )
    assert tap(table, "Luck", 9, way="plus") == ("1d20+7", "Olga rolls Luck: 16")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_score_figure_and_extra_with_a_digit_can_be_rolled(rules):
    table = Tabletop(rules)
    for creature in table.gm.ask("rules")["stock"][::6]:
        token = table.token(creature["name"], (1, 1), sheet=creature["sheet"] | {"extras": EXTRAS})
        for section in table.gm.ask("sheet", token=token)["sections"]:
            parts = [part for line in section["lines"] for part in line["parts"]]
            if section["kind"] in ("scores", "figures", "extras"):
                assert all(part["roll"] for part in parts if any(map(str.isdigit, part["text"]))), section
            for part in parts[:2]:
                assert not part["roll"] or table.gm.do("sheet.roll", token=token, roll=part["roll"])
    assert table.spectator.log == []


def test_others_read_a_players_sheet_but_roll_nothing_and_see_no_npcs():
    table = Duel()
    assert not any(part["roll"] for line in lines(table.bob, table.bobbi) for part in line["parts"])
    assert table.bob.denied("sheet", token=table.viktor).code == "forbidden"
    assert table.alice.refused("sheet.roll", token=table.bobbi, roll="Extras/Gone/0/0").code == "stale"


def test_a_private_roll_and_a_hidden_fighters_reach_only_the_player_and_the_gm():
    table = seated("t2k")
    tap(table, "Luck")
    assert table.spectator.card["text"].startswith("Olga rolls Luck")
    tap(table, "Climb", private=True)
    table.gm.do("token.edit", token=table.olga, hidden=True)
    tap(table, "Stealth")
    assert (len(table.gm.log), len(table.spectator.log)) == (3, 1)


def test_a_secret_effect_does_not_show_in_a_sheet():
    plain, cursed = Duel(), Duel()
    curse = {"name": "Curse", "secret": True, "modifiers": {"attack": -3}}
    cursed.gm.do("ruling.edit", edit="effect", tokens=[cursed.bobbi], options=curse)
    for table in (plain, cursed):
        table.alice.ask("sheet", token=table.bobbi)
        table.alice.ask("character", token=table.bobbi)
    assert sent(plain.alice) == sent(cursed.alice)
