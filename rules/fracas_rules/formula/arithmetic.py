"""What each sign and function of a formula does."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from fracas_rules.formula.syntax import Effect

OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "": operator.pos,
    "-": operator.neg,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    # Halves go up, as in Foundry. Python's own `round` would send them to the even neighbour.
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}
COMPARISONS: dict[str, Callable[[Fraction | int, Fraction | int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def kept(values: list[Fraction], effect: Effect | None, number: int) -> list[Fraction]:
    """The members of a group that count, when `number` of them are kept or dropped."""
    ranked = sorted(values, reverse=effect in (Effect.KEEP_HIGHEST, Effect.DROP_HIGHEST))
    if effect is None:
        return ranked
    return ranked[:number] if effect in (Effect.KEEP_HIGHEST, Effect.KEEP_LOWEST) else ranked[number:]
