"""Dice formulas as people type them, in Foundry's dialect. docs/dice.md has the notation and its limits."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fracas_rules.formula import limits
from fracas_rules.formula.errors import Fault, FormulaError
from fracas_rules.formula.evaluator import Evaluator
from fracas_rules.formula.parser import Names, parse
from fracas_schema.cards import FormulaRoll

__all__ = ["FormulaError", "check", "roll", "roll_each", "roll_inline"]


def _paired(depth: int) -> str:
    """A pattern for text whose square brackets come in pairs, nested at most so deep."""
    return rf"(?:[^\[\]]|\[{_paired(depth - 1)}\])*+" if depth else r"[^\[\]]*+"


# So `[[2d6[fire]]]` and `[[1d20+[[1d4]]]]` each close at the right place, and `[[[1d6]]]` is a roll in brackets.
_INLINE = re.compile(rf"\[\[(?!\[(?!\[))({_paired(2 * limits.NESTING + 1)})\]\]")


@contextmanager
def _pointing_into(text: str, offset: int = 0) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise FormulaError(fault.message, text, offset + fault.position) from None


def check(formula: str, *, names: Names | None = None) -> None:
    """Raises `FormulaError` for any fault that can be seen without rolling.

    A formula that passes can still fail by luck, as `6/(1d2-1)` does on a 1.
    """
    with _pointing_into(formula):
        Evaluator(None).check(parse(formula, names))


def roll(formula: str, die: Callable[[int], int], *, names: Names | None = None) -> FormulaRoll:
    """Rolls a formula, or raises `FormulaError`. `die(sides)` gives a number from 1 to `sides`.

    `names(name)` gives the number for `@name`, or raises a `LookupError` that says why there is none.
    The rolls of a repeated formula, such as `3#1d20`, are added up. `roll_each` keeps them apart.
    """
    first, *later = rolls = roll_each(formula, die, names=names)
    if not later:
        return first
    return FormulaRoll(
        formula=f"{len(rolls)}#{first.formula}",
        flavour=first.flavour,
        terms=tuple(term for each in rolls for term in each.terms),
        working=" + ".join(str(each.total) for each in rolls),
        total=sum(each.total for each in rolls),
        notes=(*first.notes, f"These are {len(rolls)} rolls, added up."),
    )


def roll_each(formula: str, die: Callable[[int], int], *, names: Names | None = None) -> tuple[FormulaRoll, ...]:
    """As `roll`, but gives one result for each time that the formula is rolled: three for `3#1d20`."""
    with _pointing_into(formula):
        parsed, evaluator = parse(formula, names), Evaluator(die)
        Evaluator(None).check(parsed)
        return tuple(evaluator.roll(parsed) for _ in range(parsed.times))


def roll_inline(
    text: str, die: Callable[[int], int], *, names: Names | None = None
) -> tuple[str, tuple[FormulaRoll, ...]]:
    """Gives the text with each `[[formula]]` replaced by its total, and the rolls in order.

    A `[[` that is never closed stays as it is. A `FormulaError` points into the whole text.
    """
    dry_run, evaluator = Evaluator(None), Evaluator(die)
    count = 0
    for match in _INLINE.finditer(text):
        with _pointing_into(text, match.start(1)):
            parsed = parse(match[1], names)
            dry_run.check(parsed)
        count += parsed.times
        if count > limits.INLINE_ROLLS:
            raise FormulaError(f"A line can hold at most {limits.INLINE_ROLLS} rolls", text, match.start())

    rolls: list[FormulaRoll] = []

    def results(match: re.Match[str]) -> str:
        with _pointing_into(text, match.start(1)):
            parsed = parse(match[1], names)
            rolls.extend(evaluator.roll(parsed) for _ in range(parsed.times))
        return ", ".join(each.outcome for each in rolls[-parsed.times :])

    return _INLINE.sub(results, text), tuple(rolls)
