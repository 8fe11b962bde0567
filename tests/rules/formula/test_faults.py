import pytest

from fracas_rules.formula import FormulaError, check, roll
from tests.rules.formula.scripted import Script


def fault(formula, die=None):
    with pytest.raises(FormulaError) as raised:
        roll(formula, die or Script())
    return raised.value


# In each formula, ^ stands just before the place that the error must point at.
@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("^", "Expected a formula"),
        (" ^# hello", "Expected a formula"),
        ("^damage", "Expected a number, dice or a bracket"),
        ("2d6 +^", "Expected a number, dice or a bracket"),
        ("2d6 *^* 2", "Expected a number, dice or a bracket"),
        ("2d^", "Expected the number of sides"),
        ("1d^-6", "Expected the number of sides"),
        ("1d20 ^5", "Expected one of + - * /"),
        ("6d6^>4", "To count successes, write cs before the >"),
        ("3d6^<=12", "To compare the total, put the dice in brackets"),
        ("2d6 ^d4", "d4 drops every die. If it is another die, a + may be missing"),
        ("1d8^d6", "a + may be missing"),
        ("1d20^damage", "a comment goes after #"),
        ("1d8 ^slashing + 1d6 fire", "More of the formula follows these words"),
        ("1d20 ^stealth +5", "More of the formula follows these words"),
        ("1d20 ^plus 5", "More of the formula follows these words"),
        ("{4d6}^kh3", "keeps all of the group or none"),
        ("^{1d6,1", "never closed"),
        ("^21#1d20", "from 1 to 20 times"),
        ("3#^400d6", "At most 1,000 dice"),
        ("^/gmr 1d20", "goes at the start of the message"),
        ("6d6cs>3^df", "Expected a modifier"),
        ("2*^(1d6+2", "never closed"),
        ("(1d6 ^2)", "Expected a closing bracket"),
        ("1d6^)", "never opened"),
        ("1d6^[fire", "label is never closed"),
        ("floor ^3", "Expected a bracket after floor"),
        ("1d6min^", "Expected a number after min"),
        ("1d6cs>=^", "Expected a number to compare with"),
        ("1d6^!!", "Compounding dice are not supported"),
        ("^\u0663d6", "digits 0 to 9"),
        ("1d^\uff16", "digits 0 to 9"),
        ("1d6^²", "digits 0 to 9"),
        ("1d6 # ^\udcff", "not valid text"),
        ("1d6/^0", "divides by zero"),
        ("1d6/^(2-2)", "divides by zero"),
        ("1d6^rr<7", "Every face would be rerolled"),
        ("1d6^x>=1", "Every face would explode"),
        ("1d1^x", "Every face would explode"),
        ("(1d4)dF^rr<2", "Every face would be rerolled"),
        ("^1.5d6", "number of dice must be a whole number"),
        ("^(1-2)d6", "number of dice must be a whole number from 0"),
        ("^1001d6", "to 1,000"),
        ("600d6+^401d6", "At most 1,000 dice"),
        ("1d^0", "sides must be a whole number from 1 to 1,000,000"),
        ("1d^1000001", "sides must be a whole number from 1 to 1,000,000"),
        ("4d6kh^(-1)", "keep or drop must be a whole number"),
        ("1d6min^2.5", "min or max must be a whole number"),
        ("1d6x^1001>0", "number of times must be a whole number from 0 to 1,000"),
        ("1+^1000000000000001", "at most 1,000,000,000,000,000"),
        ("-100000000^*100000000", "at most 1,000,000,000,000,000"),
        ("(" * 20 + "^(1" + ")" * 21, "at most 20 deep"),
        ("1d6" + "kh" * 10 + "^kh", "at most 10 modifiers"),
        ("1+" * 250 + "^1", "at most 500 characters"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_formula_names_its_cause_and_place_before_any_die_is_rolled(marked, cause):
    formula = marked.replace("^", "")
    error = fault(formula)
    assert cause in error.message
    assert error.position == marked.index("^")
    with pytest.raises(FormulaError) as checked:
        check(formula)
    assert str(checked.value) == str(error)


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("1000d1", 1000),
        ("1000d1xo", 2000),
        ("1d1000000", 1_000_000),
        ("1d1000000*1000000000", 10**15),
        ("(" * 20 + "1" + ")" * 20, 1),
        ("1+" * 249 + "10", 259),
        ("-" * 499 + "1", -1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_formula_at_a_limit_is_rolled(formula, total):
    assert roll(formula, lambda sides: sides).total == total


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("6/(1d2-2)", "divides by zero"),
        ("1d6x", "add at most 1,000 dice"),
        ("1d6rr6", "add at most 1,000 dice"),
        ("1d6x<=(1d6)", "Every face would explode"),
        ("(2d1000)d6", "number of dice must be"),
        ("1d1000000*1d1000000*1d1000000", "at most 1,000,000,000,000,000"),
    ],
)
def test_a_fault_that_turns_on_luck_passes_the_check_and_stops_the_roll(formula, cause):
    check(formula)
    assert cause in fault(formula, lambda sides: sides).message


def test_an_error_reads_as_one_line_that_quotes_the_place():
    assert str(fault("2d6 + * 3")) == 'Expected a number, dice or a bracket (at character 7: "* 3")'
    assert str(fault("2d6\n+")) == 'Expected a number, dice or a bracket (at the end, after "2d6 +")'
    assert str(fault("")) == "Expected a formula, such as 2d6+1"


def test_the_caret_stands_under_the_place():
    assert fault("2d6\t+ * 3").pointer() == "2d6 + * 3\n      ^"
    assert fault("1d6[火]?").pointer() == "1d6[火]?\n       ^"


def test_the_pointer_to_a_long_formula_fits_a_terminal():
    line, caret = fault("1+" * 100 + "?" + "+1" * 100).pointer().splitlines()
    assert len(line) < 80
    assert line[caret.index("^")] == "?"
