"""The least and the most that a formula can give, by which one that luck cannot change is noticed."""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from fracas_rules.formula import limits
from fracas_rules.formula.arithmetic import COMPARISONS, FUNCTIONS, OPERATORS, kept
from fracas_rules.formula.pool import FATE_FACES, Pool, matches
from fracas_rules.formula.syntax import (
    CLAMPING,
    COUNTING,
    EXPLODING,
    SELECTING,
    Call,
    Chain,
    Check,
    Dice,
    Effect,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
)


class Bounds(NamedTuple):
    """No result lies outside them, though they may be wider than the results are."""

    least: Fraction
    most: Fraction

    @property
    def fixed(self) -> Fraction | None:
        return self.least if self.least == self.most else None


_ANY = Bounds(Fraction(-limits.MAGNITUDE), Fraction(limits.MAGNITUDE))


def _around(values: list[Fraction] | list[int]) -> Bounds:
    return Bounds(Fraction(min(values)), Fraction(max(values)))


def bounds(node: Node) -> Bounds:
    match node:
        case Number():
            return _around([Fraction(node.digits)])
        case Labelled():
            return bounds(node.inner)
        case Call():
            inner = bounds(node.argument)
            turning = [Fraction(0)] if inner.least < 0 < inner.most else []
            return _around([Fraction(FUNCTIONS[node.function](value)) for value in (*inner, *turning)])
        case Chain():
            return _of_chain(node)
        case Group():
            ends = zip(*map(bounds, node.members), strict=True)
            return _around([sum(kept(list(values), node.effect, node.number), Fraction()) for values in ends])
        case Check():
            left, right = bounds(node.left), bounds(node.right)
            meeting = max(left.least, right.least)
            shared = [(meeting, meeting)] if meeting <= min(left.most, right.most) else []
            return _around([int(COMPARISONS[node.comparison](*pair)) for pair in (*product(left, right), *shared)])
        case Dice():
            return _of_dice(node)


def _of_chain(chain: Chain) -> Bounds:
    so_far = bounds(chain.first)
    for step in chain.operations:
        operand = bounds(step.operand)
        if step.operator == "/" and operand.least <= 0 <= operand.most:
            return _ANY
        so_far = _around([OPERATORS[step.operator](*pair) for pair in product(so_far, operand)])
    return so_far


def _of_dice(dice: Dice) -> Bounds:
    modifiers = []
    for modifier in dice.modifiers:
        operand = bounds(modifier.operand).fixed if modifier.operand else None
        if modifier.operand and operand is None:
            return _ANY
        times = _ANY.most if modifier.times else None
        modifiers.append(Modifier(modifier.at, modifier.effect, operand, modifier.comparison, times))
    sides = bounds(dice.sides) if dice.sides else None
    if sides and (sides.fixed is None or not 1 <= sides.least <= limits.SIDES):
        return _ANY
    faces = range(1, int(sides.most) + 1) if sides else FATE_FACES
    return _around([number * value for number in _counted(dice, modifiers) for value in _worth(faces, modifiers)])


def _counted(dice: Dice, modifiers: list[Modifier[Fraction]]) -> Bounds:
    """How many of the dice count in the end."""
    least, most = bounds(dice.count)
    for modifier in modifiers:
        number = Fraction(1) if modifier.operand is None else modifier.operand
        if modifier.effect in EXPLODING and most:
            most += limits.EXTRA_DICE
        elif modifier.effect in (Effect.KEEP_HIGHEST, Effect.KEEP_LOWEST):
            least, most = min(least, number), min(most, number)
        elif modifier.effect in SELECTING:
            least, most = max(least - number, Fraction()), max(most - number, Fraction())
    return Bounds(least, most)


def _worth(faces: range, modifiers: list[Modifier[Fraction]]) -> list[int]:
    """What one die can count for. Only the faces at the ends and next to a modifier's number need be tried."""
    near = [math.floor(each.operand) + step for each in modifiers if each.operand is not None for step in (-1, 0, 1)]
    tried = [face for face in (faces[0], faces[0] + 1, faces[-1] - 1, faces[-1], *near) if face in faces]
    values: list[int] = []
    # A die that a reroll or an explosion adds meets only the modifiers after that one.
    adding = [at for at, each in enumerate(modifiers) if each.effect not in SELECTING | COUNTING | CLAMPING]
    for start in (0, *adding):
        pool = Pool(faces, _lasting(tried, faces, modifiers[start:]), lambda _: faces[0])
        for modifier in modifiers[start:]:
            if modifier.effect in COUNTING | CLAMPING:
                pool.apply(modifier)
        values += [die.value for die in pool.result()]
    return values or [0]


def _lasting(tried: list[int], faces: range, modifiers: list[Modifier[Fraction]]) -> list[int]:
    endless = [each for each in modifiers if each.effect is Effect.REROLL and each.times is None]
    return [face for face in tried if not any(matches(each, face, faces) for each in endless)]
