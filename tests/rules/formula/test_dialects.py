"""Formulas as people bring them from other tabletops and from printed books."""

import random

import pytest

from fracas_rules.formula import FormulaError, roll, roll_each, roll_inline
from fracas_rules.formula.bounds import bounds
from fracas_rules.formula.parser import parse
from tests.rules.formula.scripted import Script, rolled
from tests.rules.formula.test_fuzz import some_formula


@pytest.mark.parametrize(
    ("formula", "least", "most"),
    [
        ("3d6x10", 30, 180),
        ("3D6 X 10 gp", 30, 180),
        ("5+2d4x10+1", 5 + 20 + 1, 5 + 80 + 1),
        ("(1d6+1)x10", 20, 70),
        ("2x1d6", 2, 12),
        ("1d6x1.5", 1.5, 9),
        ("1d8cs0+2", 3, 10),
        ("1d20cs>20cf<0+1", 2, 21),
        ("1d20cs>19+5", 5, 6),
        ("1d20+5 stealth", 6, 25),
        ("1d20+2 &{tracker}", 3, 22),
        ("{1d6-1,1}kh", 1, 5),
        ("{1d6, 1d8, 3}dl", 1 + 3, 6 + 8),
        ("{1d6, 2}", 3, 8),
        ("max(1,1d4-2)", 1, 2),
        ("min(1d6, 4) + 1", 2, 5),
        ("d00", 1, 100),
        ("[[/r 1d20]]", 1, 20),
        ("/roll [[1d4+1]]d6", 2, 30),
    ],
)
def test_the_lowest_and_the_highest_dice_give_the_printed_range(formula, least, most):
    assert (roll(formula, lambda sides: 1).total, roll(formula, lambda sides: sides).total) == (least, most)


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("1d20cs>19+5", "In Roll20 it only highlights"),
        ("2d6cf<2+3", "In Roll20 it only highlights"),
        ("1d8cs0+2", "added up, not counted"),
        ("2d6x2", "To multiply, write *2"),
        ("1d6!7", "nothing explodes"),
        ("6d6 d4", "To add another die, write +d4"),
        ("1d20+5 adv", "Advantage is 2d20kh"),
        *[(formula, "always gives 0") for formula in ("4d6kh0", "2d6dl2", "0d6", "1d20*0", "floor(1d6/10)")],
        *[(formula, "always gives 6") for formula in ("1d6min6", "6d1", "6d6cs>=1", "max(6, 1d4)", "2d6min3max3")],
        ("1d100cs<=(10-30)", "always gives 0"),
        ("1d6<=45", "always gives success"),
        ("1d20+2>22", "always gives failure"),
    ],
)
def test_a_formula_that_may_not_do_what_was_meant_says_so(formula, note):
    assert note in " ".join(roll(formula, lambda sides: 1).notes)


@pytest.mark.parametrize(
    "formula", ["2d6+1", "4d6d1", "3d6x10", "3d6x", "6d6cs>=5", "1d100cs<=45", "1d100<=45", "1d6=3", "1d6-1d6", "7"]
)
def test_a_plain_formula_has_no_note(formula):
    assert roll(formula, lambda sides: 1).notes == ()


def test_a_count_against_a_number_from_a_sheet_stays_a_count_when_no_face_can_match():
    assert roll("1d100cs<=@swim", Script(37), names=lambda _: 0).total == 0


def test_words_after_a_formula_are_its_flavour():
    assert [rolled(formula, 7).flavour for formula in ("d20+5 stealth", "d20 dex vs AC 5", "d20+2 &{tracker}")] == [
        "stealth",
        "dex vs AC 5",
        "&{tracker}",
    ]


@pytest.mark.parametrize(("face", "verdict", "total"), [(45, "success", 1), (46, "failure", 0)])
def test_a_comparison_succeeds_or_fails(face, verdict, total):
    result = rolled("1d100<=45", face)
    assert (result.working, result.verdict, result.total) == (f"{face} <= 45", verdict, total)


def test_a_repeated_formula_is_rolled_afresh_each_time():
    rolls = roll_each("3#1d20+2 # initiative", Script(4, 15, 9))
    assert [(each.formula, each.flavour, each.total) for each in rolls] == [
        ("1d20+2", "initiative", face + 2) for face in (4, 15, 9)
    ]
    assert [term.total for term in rolled("3#1d20", 4, 15, 9).terms] == [4, 15, 9]
    assert rolled("5 # bonus").total == 5


def test_a_line_takes_a_roll_command_a_repeat_and_a_comparison():
    assert roll_inline("[[/r 1d20]]; [[2#d6]]; [[d%<=45]]", Script(17, 2, 5, 80))[0] == "17; 2, 5; failure"


def test_no_result_lies_outside_the_bounds_by_which_a_constant_is_noticed():
    rng, tried = random.Random(2), 0
    for _ in range(1500):
        text = some_formula(rng, depth=2)
        try:
            total = roll(text, lambda sides: rng.choice([1, sides, rng.randint(1, sides)])).total
        except FormulaError:
            continue
        tried += 1
        least, most = bounds(parse(text).root)
        assert float(least) <= total <= float(most), text
    assert tried > 500
