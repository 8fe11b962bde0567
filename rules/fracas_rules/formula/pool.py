"""One group of dice: rolling it, then applying its modifiers from left to right as Foundry does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from fracas_rules.formula.arithmetic import COMPARISONS
from fracas_rules.formula.errors import Fault
from fracas_rules.formula.syntax import CLAMPING, COUNTING, EXPLODING, REROLLING, Effect, Modifier
from fracas_schema.cards import FormulaDie

FATE_FACES = range(-1, 2)

_RECURSIVE = (Effect.REROLL, Effect.EXPLODE)


@dataclass
class _Die:
    face: int
    value: int
    counted: bool = True
    marks: list[Literal["dropped", "rerolled", "exploded", "success", "failure", "clamped"]] = field(
        default_factory=list
    )


def matches(modifier: Modifier[Fraction], face: int, faces: range) -> bool:
    """A modifier that names no number looks for the best face, or the worst if it rerolls or counts failures."""
    worst = modifier.effect in REROLLING or modifier.effect is Effect.COUNT_FAILURES
    default = faces[0] if worst else faces[-1]
    return COMPARISONS[modifier.comparison](face, default if modifier.operand is None else modifier.operand)


def refuse_endless(modifier: Modifier[Fraction], faces: range) -> None:
    if modifier.effect not in _RECURSIVE or modifier.times is not None:
        return
    # Every comparison matches an unbroken run of faces, so the two ends speak for all.
    if matches(modifier, faces[0], faces) and matches(modifier, faces[-1], faces):
        verb = "be rerolled" if modifier.effect in REROLLING else "explode"
        raise Fault(f"Every face would {verb}, so this would never end", modifier.at)


class Pool:
    """`draw(at)` rolls one more die, for the modifier that starts at `at`."""

    def __init__(self, faces: range, rolled: list[int], draw: Callable[[int], int]) -> None:
        self._faces = faces
        self._dice = [_Die(face, face) for face in rolled]
        self._draw = draw

    def result(self) -> tuple[FormulaDie, ...]:
        return tuple(
            FormulaDie(die.face, die.value, die.counted, tuple(dict.fromkeys(die.marks))) for die in self._dice
        )

    def apply(self, modifier: Modifier[Fraction]) -> None:
        counted = [die for die in self._dice if die.counted]
        if modifier.effect in REROLLING | EXPLODING:
            self._roll_again(counted, modifier)
        elif modifier.effect in COUNTING:
            self._count(counted, modifier)
        elif modifier.effect in CLAMPING:
            self._clamp(counted, modifier)
        else:
            self._select(counted, modifier)

    def _roll_again(self, queue: list[_Die], modifier: Modifier[Fraction]) -> None:
        done = 0
        for die in queue:
            if done == modifier.times:
                return
            if not matches(modifier, die.face, self._faces):
                continue
            done += 1
            die.counted = modifier.effect in EXPLODING
            die.marks.append("exploded" if die.counted else "rerolled")
            face = self._draw(modifier.at)
            self._dice.append(_Die(face, face))
            if modifier.effect in _RECURSIVE:
                queue.append(self._dice[-1])

    def _count(self, dice: list[_Die], modifier: Modifier[Fraction]) -> None:
        for die in dice:
            die.value = int(matches(modifier, die.face, self._faces))
            if die.value:
                die.marks = [mark for mark in die.marks if mark not in ("success", "failure")]
                die.marks.append("success" if modifier.effect is Effect.COUNT_SUCCESSES else "failure")

    def _clamp(self, dice: list[_Die], modifier: Modifier[Fraction]) -> None:
        bound = int(modifier.operand or 0)
        for die in dice:
            if die.face < bound if modifier.effect is Effect.AT_LEAST else die.face > bound:
                die.value = bound
                die.marks.append("clamped")

    def _select(self, dice: list[_Die], modifier: Modifier[Fraction]) -> None:
        number = 1 if modifier.operand is None else int(modifier.operand)
        if modifier.effect in (Effect.KEEP_HIGHEST, Effect.KEEP_LOWEST):
            number = max(len(dice) - number, 0)
        highest_go = modifier.effect in (Effect.KEEP_LOWEST, Effect.DROP_HIGHEST)
        for die in sorted(dice, key=lambda die: die.face, reverse=highest_go)[:number]:
            die.counted = False
            die.marks.append("dropped")
