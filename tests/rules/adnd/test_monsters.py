"""Hit dice, classes, saving throws, animals and objects, and the stock."""

from fractions import Fraction

import pytest

import fracas_rules
from fracas_rules.adnd import RULES
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.odds import ActionOdds
from fracas_schema.exchanges import Intent, Piece
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, bout, figures, needs, row

SAVES = ("death", "wand", "petrification", "breath", "spell")
# By the first level of each row.
CHART = {
    "warrior": {
        1: (14, 16, 15, 17, 17), 3: (13, 15, 14, 16, 16), 5: (11, 13, 12, 13, 14), 7: (10, 12, 11, 12, 13),
        9: (8, 10, 9, 9, 11), 11: (7, 9, 8, 8, 10), 13: (5, 7, 6, 5, 8), 15: (4, 6, 5, 4, 7), 17: (3, 5, 4, 4, 6),
    },
    "priest": {
        1: (10, 14, 13, 16, 15), 4: (9, 13, 12, 15, 14), 7: (7, 11, 10, 13, 12), 10: (6, 10, 9, 12, 11),
        13: (5, 9, 8, 11, 10), 16: (4, 8, 7, 10, 9), 19: (2, 6, 5, 8, 7),
    },
    "rogue": {
        1: (13, 14, 12, 16, 15), 5: (12, 12, 11, 15, 13), 9: (11, 10, 10, 14, 11), 13: (10, 8, 9, 13, 9),
        17: (9, 6, 8, 12, 7), 21: (8, 4, 7, 11, 5),
    },
    "wizard": {
        1: (14, 11, 13, 15, 12), 6: (13, 9, 11, 13, 10), 11: (11, 7, 9, 11, 8), 16: (10, 5, 7, 9, 6),
        21: (8, 3, 5, 7, 4),
    },
}  # fmt: skip
WOLF = {"body": "animal", "weapons": [{"name": "bite", "kind": "natural"}]}
read = load_rules("adnd").read_sheet


def saves(sheet):
    shown = figures(sheet)
    return tuple(int(shown[f"Save: {save}"]) for save in SAVES)


@pytest.mark.parametrize("group", CHART)
def test_saves_go_by_class_and_level(group):
    for level in range(1, 31):
        assert saves({"class": group, "level": level}) == CHART[group][max(n for n in CHART[group] if n <= level)]


def test_the_sheet_overrides_any_save():
    assert saves({"saves": {"wand": 2}}) == (14, 2, 15, 17, 17)


def test_a_multi_class_takes_the_best_thac0_and_the_best_of_each_save():
    for sheet in ({"class": "Fighter/Mage", "level": "5/4"}, {"class": "mage / fighter", "level": "4 / 5"}):
        assert figures(sheet)["THAC0"] == str(20 - 4)
        assert saves(sheet) == tuple(map(min, CHART["warrior"][5], CHART["wizard"][1]))


def test_a_monk_is_a_proficient_priest():
    assert read({"class": "Monk"}) == read({"class": "priest", "proficient": True})


@pytest.mark.parametrize(
    ("hit_dice", "thac0", "hp"),
    [
        ("1/2", 20, 2), ("1-1", 20, 3), ("1", 19, 4), ("2+2", 19, 11), ("2+3", 17, 12), (4, 17, 18), ("4+1", 17, 19),
        ("5", 15, 22), ("6+6", 13, 33), ("9", 11, 40), ("12", 9, 54), ("13", 7, 58), ("15", 5, 67), ("30", 5, 135),
    ],
)  # fmt: skip
def test_hit_dice_give_thac0_and_have_a_mean(hit_dice, thac0, hp):
    assert figures({"hit_dice": hit_dice})["THAC0"] == str(thac0)
    assert read_hit_dice(str(hit_dice)).mean == hp


def test_hit_dice_change_no_default_of_a_sheet_that_is_not_imported():
    sheet = read({"hit_dice": "4"})
    assert (sheet["hp"], sheet["proficient"]) == (10, True)


def test_a_monster_saves_as_a_warrior():
    assert saves({"hit_dice": "1-1"}) == (16, 18, 17, 20, 19)
    assert saves({"hit_dice": "4+3", "class": "wizard"}) == CHART["warrior"][5]


@pytest.mark.parametrize(("hit_dice", "face", "hp"), [("1/2", max, 4), ("1-1", min, 1), ("3+1", max, 3 * 8 + 1)])
def test_hit_points_can_be_rolled(hit_dice, face, hp):
    assert load_rules("adnd").with_rolled_hit_points({"hit_dice": hit_dice}, lambda sides: face(1, sides))["hp"] == hp


@pytest.mark.parametrize(("move", "cells"), [(6, 6), (12, 12), (18, 18)])
def test_a_run_goes_by_the_movement_rate(move, cells):
    fight = bout({"move": move})
    assert fight.fight.stride(fight.attacker) == cells


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"hit_dice": "4d8"}, "hit_dice"),
        ({"hit_dice": "0"}, "hit_dice"),
        ({"attacks": "lots"}, "attacks"),
        ({"attacks": "99/2"}, "attacks"),
        ({"level": "5/4"}, "level"),
        ({"class": "fighter/thief", "level": "5/40"}, "level"),
        ({"class": "fighter/ranger"}, "class"),
        ({"size": "vast"}, "size"),
        ({"saves": {"poison": 3}}, "poison"),
    ],
)
def test_a_bad_figure_is_refused_with_its_field(sheet, field):
    with pytest.raises(Refusal, match=field):
        read(sheet)


def test_an_animal_has_only_its_natural_attacks_and_never_counters():
    assert set(bout(WOLF).offers()) == {"attack"}
    fight = bout(None, WOLF).act("low-kick", rolls=row(1, damage=2))
    assert not fight.asked


def test_an_animal_has_forelegs_and_hind_legs():
    fight = bout(None, WOLF).act("take-down", rolls=row(5, 2, damage=2))
    assert fight.story[0] == "Attacker grabs Defender’s foreleg: 2 damage"
    fight.edit("damage", "defender", options={"location": "left-leg"})
    assert fight.story == ["Defender takes 1 damage to the left hind leg"]
    assert "Left hind leg" in [wound.label for wound in fight.status("defender").wounds]


def test_an_object_is_hit_with_no_chart_until_it_breaks_and_can_be_repaired():
    crate = Piece(id="crate", side="Blue", sheet={"prop": {"toughness": 8}}, state={}, at=(5, 6))
    fight = bout(others=[crate]).act("low-kick", on="crate", rolls={"attack": HIT, "damage": 6})
    assert fight.status("crate").health == 2 / 8
    with pytest.raises(Refusal, match="is an object"):
        fight.act("take-down", on="crate")
    assert "Crate is broken" in fight.edit("damage", "crate", options={"amount": 2}).story
    assert fight.edit("heal", "crate").status("crate").health == 1


def test_a_players_odds_tell_nothing_of_how_tough_an_object_is():
    crate = Piece(id="crate", side="Blue", sheet={"prop": {"toughness": 4}}, state={}, at=(5, 6))
    fight, kick = bout(others=[crate]), Intent(action="low-kick", actor="attacker", target="crate")
    assert ActionOdds(fight.rules, fight.inputs, kick).against().effects == {"broken": Fraction(3, 6)}
    assert ActionOdds(fight.rules, fight.inputs, kick, disguised=["crate"]).against().effects == {}


def test_a_save_halves_a_power_and_an_effect_counts_on_it():
    blast = {"name": "Blast", "range": 30, "damage": 9, "save": "breath", "on_save": "half"}
    luck = {"name": "Luck", "modifiers": {"save": 2}}
    scenario = {"rules": "adnd", "action": "power", "attacker": {"powers": [blast]}, "effects": {"defender": [luck]}}
    saved = Fraction(21 - (17 - 2), 20)
    assert fracas_rules.odds(scenario).damage == {9 // 2: saved, 9: 1 - saved}


@pytest.mark.parametrize(("roll", "bonus"), [("melee", 3), ("missile", 2)])
def test_the_roll_of_a_power_adds_strength_or_dexterity_to_hit_and_nothing_to_damage(roll, bonus):
    fight = bout({"str": "18/00", "dex": 17, "powers": [{"name": "Zap", "roll": roll, "damage": 5}]}, {"ac": 4})
    assert (needs(fight, "power"), fight.odds("power").damage) == (20 - 4 - bonus, {5: 1})


def test_effects_count_on_a_shot():
    effects = {
        "attacker": [{"name": "Aim", "modifiers": {"attack": 3, "damage": 2}}],
        "defender": [{"name": "Ward", "modifiers": {"defence": 1}}],
    }
    archer = {"weapons": [{"kind": "missile", "damage": "4"}]}
    odds = fracas_rules.odds({"rules": "adnd", "action": "shoot", "attacker": archer, "effects": effects})
    assert (odds.lands, odds.damage) == (Fraction(11 + 3 - 1, 20), {4 + 2: 1})


def test_the_stock_blessing_covers_five_friends_and_no_foe():
    friends = [Piece(id=f"friend{n}", side="Red", sheet={}, state={}, at=(n, 8)) for n in range(1, 6)]
    priest = next(each.sheet for each in RULES.stock if each.name == "Priest")
    fight = bout(priest, others=friends).act("power", options={"power": "Bless"})
    assert [fight[each].bonus("attack") for each in ("defender", "attacker", *(f.id for f in friends))] == [0] + [1] * 6


def test_every_stock_item_is_read():
    sheet = read({"weapons": RULES.stock_weapons, "powers": RULES.stock_powers})
    assert len(sheet["weapons"]) >= 12 and len(sheet["powers"]) >= 12
    assert all(read({"powers": [{"name": "Gift", "effect": each}]}) for each in RULES.stock_effects)
    assert all(read(each.sheet)["prop"] for each in RULES.stock_props)
    assert not any(read(each.sheet)["prop"] for each in RULES.stock)
