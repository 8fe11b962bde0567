"""Works a formula out, in exact fractions.

Without a source of dice it makes a dry run, in which whatever depends on a roll is unknown. That finds every
fault that does not turn on luck, by the same code and before a die is thrown.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from fracas_rules.formula import limits
from fracas_rules.formula.arithmetic import COMPARISONS, FUNCTIONS, OPERATORS, kept
from fracas_rules.formula.bounds import bounds
from fracas_rules.formula.errors import Fault
from fracas_rules.formula.pool import FATE_FACES, Pool, refuse_endless
from fracas_rules.formula.syntax import (
    CLAMPING,
    SELECTING,
    Call,
    Chain,
    Check,
    Dice,
    Formula,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
)
from fracas_schema.cards import FormulaRoll, FormulaTerm, Verdict


class _Worked(NamedTuple):
    value: Fraction | None
    working: str


_UNKNOWN = _Worked(None, "")


def _bounded(value: Fraction, at: int) -> Fraction:
    if abs(value) > limits.MAGNITUDE:
        raise Fault(f"Numbers can be at most {limits.MAGNITUDE:,} in size", at)
    return value


def _plain(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


class Evaluator:
    """One allowance of dice, for all the formulas of a chat line."""

    def __init__(self, die: Callable[[int], int] | None) -> None:
        self._die = die
        self._dice = 0
        self._extra_dice = 0
        self._terms: list[FormulaTerm] = []

    def check(self, formula: Formula) -> None:
        for _ in range(formula.times):
            self._work(formula.root, "")

    def roll(self, formula: Formula) -> FormulaRoll:
        self._terms = []
        value, working = self._work(formula.root, "")
        assert value is not None, "a dry run has no result"
        verdict: Verdict | None = None
        if isinstance(formula.root, Check):
            verdict = "success" if value else "failure"
        notes = formula.notes
        if self._terms and bounds(formula.root).fixed is not None:
            notes += (f"The dice make no difference: this always gives {verdict or round(_plain(value), 2)}.",)
        return FormulaRoll(formula.text, formula.flavour, tuple(self._terms), working, _plain(value), verdict, notes)

    def _work(self, node: Node, label: str) -> _Worked:
        match node:
            case Number():
                return _Worked(_bounded(Fraction(node.digits), node.at), node.digits)
            case Labelled():
                return self._work(node.inner, node.label)
            case Call():
                value, working = self._work(node.argument, label)
                working = f"-{working}" if node.function == "-" else f"{node.function}({working})"
                return _UNKNOWN if value is None else _Worked(Fraction(FUNCTIONS[node.function](value)), working)
            case Chain():
                return self._chain(node, label)
            case Dice():
                return self._throw(node, label)
            case Group():
                return self._group(node, label)
            case Check():
                left, right = self._work(node.left, label), self._work(node.right, label)
                if left.value is None or right.value is None:
                    return _UNKNOWN
                passed = COMPARISONS[node.comparison](left.value, right.value)
                return _Worked(Fraction(passed), f"{left.working} {node.comparison} {right.working}")

    def _group(self, group: Group, label: str) -> _Worked:
        members = [self._work(member, label) for member in group.members]
        values = [member.value for member in members if member.value is not None]
        if len(values) < len(members):
            return _UNKNOWN
        total = _bounded(sum(kept(values, group.effect, group.number), Fraction()), group.at)
        return _Worked(total, group.shape % ", ".join(member.working for member in members))

    def _chain(self, chain: Chain, label: str) -> _Worked:
        value, working = self._work(chain.first, label)
        for step in chain.operations:
            operand = self._work(step.operand, label)
            if step.operator == "/" and operand.value == 0:
                raise Fault("This divides by zero", step.operand.at)
            if value is None or operand.value is None:
                value = None
            else:
                value = _bounded(OPERATORS[step.operator](value, operand.value), step.at)
            working += f" {step.operator} {operand.working}"
        return _Worked(value, working)

    def _whole(self, node: Node, what: str, least: int, most: int) -> Fraction | None:
        value = self._work(node, "").value
        if value is not None and not (value.denominator == 1 and least <= value <= most):
            raise Fault(f"{what} must be a whole number from {least:,} to {most:,}", node.at)
        return value

    def _faces(self, sides: Node | None) -> range | None:
        if sides is None:
            return FATE_FACES
        number = self._whole(sides, "The number of sides", 1, limits.SIDES)
        return None if number is None else range(1, int(number) + 1)

    def _resolve(self, modifier: Modifier[Node]) -> Modifier[Fraction] | None:
        """The modifier with its operands worked out, unless one of them is unknown."""
        times = self._whole(modifier.times, "The number of times", 0, limits.EXTRA_DICE) if modifier.times else None
        if modifier.operand is None:
            operand = None
        elif modifier.effect in SELECTING:
            operand = self._whole(modifier.operand, "The number to keep or drop", 0, limits.DICE + limits.EXTRA_DICE)
        elif modifier.effect in CLAMPING:
            operand = self._whole(modifier.operand, "A min or max", -limits.SIDES, limits.SIDES)
        else:
            operand = self._work(modifier.operand, "").value
        if (modifier.times and times is None) or (modifier.operand and operand is None):
            return None
        return Modifier(modifier.at, modifier.effect, operand, modifier.comparison, times)

    def _throw(self, dice: Dice, label: str) -> _Worked:
        count = int(self._whole(dice.count, "The number of dice", 0, limits.DICE) or 0)
        faces = self._faces(dice.sides)
        modifiers = [known for modifier in dice.modifiers if (known := self._resolve(modifier))]
        self._dice += count
        if self._dice > limits.DICE:
            raise Fault(f"At most {limits.DICE:,} dice can be rolled at once", dice.at)
        if faces is None:
            return _UNKNOWN
        for modifier in modifiers:
            refuse_endless(modifier, faces)
        if self._die is None:
            return _UNKNOWN
        result = self._pool(self._die, count, faces, modifiers).result()
        total = sum(die.value for die in result if die.counted)
        self._terms.append(FormulaTerm(dice.notation, label, result, total))
        return _Worked(Fraction(total), str(total))

    def _pool(self, die: Callable[[int], int], count: int, faces: range, modifiers: list[Modifier[Fraction]]) -> Pool:
        def draw() -> int:
            return faces[0] + die(len(faces)) - 1

        def draw_extra(at: int) -> int:
            self._extra_dice += 1
            if self._extra_dice > limits.EXTRA_DICE:
                raise Fault(f"Rerolls and explosions can add at most {limits.EXTRA_DICE:,} dice", at)
            return draw()

        pool = Pool(faces, [draw() for _ in range(count)], draw_extra)
        for modifier in modifiers:
            pool.apply(modifier)
        return pool
