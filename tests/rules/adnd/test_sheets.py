import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import figures

STRENGTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25]
HIT = [-5, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 3, 3, 4, 4, 5, 6, 7]
DAMAGE = [-4, -2, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 7, 8, 9, 10, 11, 12, 14]
BARS = [0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 4, 4, 7, 7, 10, 13, 16, 50, 60, 70, 80, 90, 95, 99]
EXCEPTIONAL = [
    ("18/01", 1, 3, 20),
    ("18/50", 1, 3, 20),
    ("18/51", 2, 3, 25),
    ("18/75", 2, 3, 25),
    ("18/76", 2, 4, 30),
    ("18/90", 2, 4, 30),
    ("18/91", 2, 5, 35),
    ("18/99", 2, 5, 35),
    ("18/00", 3, 6, 40),
]


def test_an_empty_sheet_is_an_average_first_level_warrior():
    assert load_rules("adnd").read_sheet({}) == {
        "class": "warrior",
        "level": 1,
        "thac0": None,
        "ac": 10,
        "hp": 10,
        "str": 10,
        "dex": 10,
        "proficient": True,
        "weapon": None,
        "weapons": [],
        "powers": [],
        "size": "medium",
        "move": 12,
        **dict.fromkeys(("hit_dice", "attacks", "saves", "regeneration", "immune", "morale", "body", "prop", "extras")),
    }


def test_strength_gives_its_hit_damage_and_bend_bars_figures():
    for strength, hit, damage, bars in [*zip(STRENGTHS, HIT, DAMAGE, BARS, strict=True), *EXCEPTIONAL]:
        shown = figures({"str": strength})
        assert shown["Strength to hit"] == f"{hit:+}"
        assert shown["Kick"] == (f"1D6{damage:+}" if damage else "1D6")
        assert shown["Bend bars"] == f"{bars}%"
        assert shown["KO bonus"] == f"+{3 * max(0, damage)}%"


def test_dexterity_gives_its_reaction_bonus_to_holds():
    for dex, bonus in enumerate([0] * 15 + [1, 2, 2, 3, 3, 4, 4, 4, 5, 5], 1):
        assert figures({"dex": dex})["Hold bonus"] == f"+{3 * bonus}%"


@pytest.mark.parametrize(
    ("character_class", "values"),
    [
        ("warrior", [20, 19, 18, 17, 14, -9]),
        ("priest", [20, 20, 20, 18, 16, 2]),
        ("rogue", [20, 20, 19, 19, 17, 6]),
        ("wizard", [20, 20, 20, 19, 18, 11]),
    ],
)
def test_thac0_falls_with_level(character_class, values):
    found = [figures({"class": character_class, "level": level})["THAC0"] for level in (1, 2, 3, 4, 7, 30)]
    assert found == [str(value) for value in values]


def test_a_thac0_on_the_sheet_overrides_the_class():
    assert figures({"level": 9, "thac0": 0})["THAC0"] == "0"


@pytest.mark.parametrize(
    ("field", "typed", "read"),
    [
        ("str", "17", 17),
        ("str", "17.0", 17),
        ("str", "18/100", "18/00"),
        ("str", "18 (76)", "18/76"),
        ("weapon", "Long sword 1d8", {"name": "Long sword", "damage": "1d8"}),
        ("weapon", "mace (1D6+1)", {"name": "mace", "damage": "1D6+1"}),
        ("weapon", {"name": "axe", "dice": "1d8"}, {"name": "axe", "damage": "1d8"}),
        ("weapon", "none", None),
    ],
)
def test_other_spellings_are_read(field, typed, read):
    assert load_rules("adnd").read_sheet({field: typed})[field] == read


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"str": "17/50"}, "18/01 to 18/00"),
        ({"str": "26"}, "at most 25"),
        ({"ac": 11}, "at most 10"),
        ({"class": "warior"}, "Did you mean “warrior”"),
        ({"weapon": {"name": "axe", "damage": "lots"}}, "not dice"),
        ({"weapon": {"name": "axe", "damage": "20d100"}}, "100 at most"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        load_rules("adnd").read_sheet(sheet)
