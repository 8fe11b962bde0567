import pytest

from fracas_rules.formula import FormulaError, roll_inline
from tests.rules.formula.scripted import Script


def test_each_inline_roll_is_replaced_by_its_total():
    text, rolls = roll_inline("I hit [[1d20+2]] for [[ 2d6[fire]]]!", Script(15, 3, 4))
    assert text == "I hit 17 for 7!"
    assert [(roll.formula, len(roll.terms)) for roll in rolls] == [("1d20+2", 1), ("2d6[fire]", 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("[[10/3]]", "3.33"), ("[[7/2]]", "3.5"), ("[[-1/1000]]", "0"), ("[[[1+1]]]", "[2]"), ("[[ [[2]]", "[[ 2")],
)
def test_a_total_is_written_to_two_decimal_places_at_most_and_other_brackets_stay(text, expected):
    assert roll_inline(text, Script())[0] == expected


def test_a_roll_inside_a_roll_is_part_of_it():
    text, rolls = roll_inline("[[1d20 + [[1d4[bless]]]]] and [[[[1d4]]d6]]", Script(15, 3, 2, 5, 6))
    assert (text, len(rolls)) == (f"{15 + 3} and {5 + 6}", 2)


@pytest.mark.parametrize("text", ["", "plain 1d6", "[1d6]", "[[1d6", "1d6]]", "[[1d6]"])
def test_text_without_a_closed_pair_is_left_alone(text):
    assert roll_inline(text, Script()) == (text, ())


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("[[1d6]] and [[2d^]]", "number of sides"),
        ("[[600d6]] [[^600d6]]", "At most 1,000 dice"),
        ("[[d6]]" * 20 + "^[[d6]]", "at most 20 rolls"),
    ],
)
def test_a_fault_points_into_the_whole_line_and_nothing_is_rolled(marked, cause):
    with pytest.raises(FormulaError, match=cause) as raised:
        roll_inline(marked.replace("^", ""), Script())
    assert raised.value.position == marked.index("^")
