"""Notation that other tabletops read in another way: how it is read here, and the note that says so."""

import re
from dataclasses import replace
from fractions import Fraction

from fracas_rules.formula.errors import Fault
from fracas_rules.formula.pool import FATE_FACES, matches
from fracas_rules.formula.syntax import COUNTING, EXPLODING, Call, Dice, Effect, Labelled, Modifier, Node, Number

Typed = tuple[Modifier[Node], str]
"""A modifier, and its text with any space before it."""

_TIMES = re.compile(r"x\s*[\d.]+", re.IGNORECASE)


def literal(node: Node | None) -> Fraction | None:
    """A number that was typed as one. What is worked out, or read from a sheet, is taken at its word."""
    if isinstance(node, Call) and node.function == "-" and (number := literal(node.argument)) is not None:
        return -number
    return Fraction(node.digits) if isinstance(node, Number) and not node.named else None


def faces_of(sides: Node | None) -> range | None:
    if sides is None:
        return FATE_FACES
    return range(1, int(number) + 1) if (number := literal(sides)) and number >= 1 else None


def multiplies(modifier: Modifier[Node], text: str, faces: range | None) -> bool:
    """No face of `3d6x10` is a 10, so its x is not an explosion."""
    return bool(_TIMES.fullmatch(text.strip())) and _matches_no_face(modifier, faces)


def read_dice(dice: Dice, typed: list[Typed], notes: list[str], *, in_sum: bool) -> Dice:
    """Leaves out a count that no face can match, and refuses a drop that can only be a missing plus."""
    faces, count = faces_of(dice.sides), literal(dice.count)
    modifiers = []
    for modifier, spaced in typed:
        text, number = "".join(spaced.split()).lower(), literal(modifier.operand)
        if modifier.effect in COUNTING and _matches_no_face(modifier, faces):
            notes.append(f"No face matches {text}, so it is read as Roll20 does: the dice are added up, not counted.")
            continue
        modifiers.append(modifier)
        if number is None:
            continue
        if modifier.effect in COUNTING and _looks_like_highlighting(modifier, dice, in_sum):
            notes.append(f"Here {text} counts the dice that match. In Roll20 it only highlights them.")
        elif modifier.effect in EXPLODING and _matches_no_face(modifier, faces):
            notes.append(f"No face matches {text}, so nothing explodes.")
        elif _TIMES.fullmatch(text) and number > 1:
            notes.append(f"Here {text} explodes on a {number}. To multiply, write *{number}.")
        elif text[0] == "d" and text[1].isdigit():
            if count is not None and number >= count:
                raise Fault(f"{text} drops every die. If it is another die, a + may be missing", modifier.at)
            if spaced[0].isspace():
                notes.append(f"Here {text} drops the lowest dice. To add another die, write +{text}.")
    return replace(dice, modifiers=tuple(modifiers))


def refuse_uncounted(left: Node, comparison: str, at: int) -> None:
    """Roll20 reads `6d6>4` as a count of successes, and others as a comparison of the total."""
    dice = left.inner if isinstance(left, Labelled) else left
    if isinstance(dice, Dice) and not _is_one_die(dice) and not any(each.effect in COUNTING for each in dice.modifiers):
        hint = f"To count successes, write cs before the {comparison}. To compare the total, put the dice in brackets"
        raise Fault(hint, at)


def _matches_no_face(modifier: Modifier[Node], faces: range | None) -> bool:
    number = literal(modifier.operand)
    if faces is None or number is None:
        return False
    known = Modifier(modifier.at, modifier.effect, number, modifier.comparison)
    return not any(matches(known, face, faces) for face in (faces[0], faces[-1], int(number)) if face in faces)


def _looks_like_highlighting(modifier: Modifier[Node], dice: Dice, in_sum: bool) -> bool:
    """Roll20's critical ranges stand on an attack's one die or on damage. A roll under a number is a true count."""
    under = modifier.effect is Effect.COUNT_SUCCESSES and modifier.comparison.startswith("<")
    return not under and (_is_one_die(dice) or in_sum)


def _is_one_die(dice: Dice) -> bool:
    keeps = [each for each in dice.modifiers if each.effect in (Effect.KEEP_HIGHEST, Effect.KEEP_LOWEST)]
    return literal(dice.count) == 1 or any(each.operand is None or literal(each.operand) == 1 for each in keeps)
