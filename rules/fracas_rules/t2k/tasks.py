"""Rolling against a skill or an attribute."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import partial

from fracas_rules.kit import Band, Dice, Mod, Origin, Ref, RollKind, Scale, capitalised, derived, total
from fracas_rules.t2k.book import Book, Difficulty, DifficultyRow, Fight, Fighter
from fracas_rules.t2k.sheet import SKILL_NAMES, STYLE_NAMES, Sheet, Skill
from fracas_rules.t2k.weapons import Weapon

Terms = Sequence[Mod]

_DRAG_SLIPS_BY = 4
_AT_LEAST_ONE, _STR = "Skill is at least 1", "STR"


class Result(IntEnum):
    BAD_FAILURE, FAILURE, SUCCESS, OUTSTANDING = range(4)

    def __init__(self, rank: int) -> None:
        self.succeeded = rank >= 2


def skill_roll(
    fight: Fight,
    who: Fighter,
    label: str,
    manoeuvre: str,
    task: str,
    kind: RollKind | None = None,
    harder: bool = False,
) -> Result:
    """Roll against the skill for a manoeuvre."""
    return task_roll(fight, who, label, skill_for(fight.book, who.sheet, manoeuvre), task, kind, harder)


def task_roll(
    fight: Fight, who: Fighter, label: str, rating: Terms, task: str, kind: RollKind | None = None, harder: bool = False
) -> Result:
    """Roll against any skill or attribute, at the difficulty that the tasks chart gives."""
    die, scale_for, origin, ref = _task(fight.book, task, harder)
    if who.conditions and kind in ("attack", "defence"):
        rating, kind = with_effects(rating, who.modifiers(kind)), None
    return fight.check(who, label, die, rating, scale_for, origin, ref, kind=kind)


def with_effects(rating: Sequence[Mod], effects: Sequence[Mod]) -> tuple[Mod, ...]:
    """Effects are terms of the effective skill, so they count before that is raised to 1."""
    if not effects:
        return tuple(rating)
    terms = [*(term for term in rating if term.label != _AT_LEAST_ONE), *effects]
    skill = total(term for term in rating if term.label not in (_AT_LEAST_ONE, _STR))
    lacking = max(0, 1 - skill - total(effects))
    # What a secret effect does to the raise is as secret as the effect.
    seems = max(0, 1 - skill - total(effect for effect in effects if effect.about is None))
    secret = next((effect.about for effect in effects if effect.about), None)
    raises = Mod(_AT_LEAST_ONE, seems, "house"), Mod(_AT_LEAST_ONE, lacking - seems, "house", secret)
    return *terms, *(each for each in raises if each.value)


def rated(rating: Sequence[Mod], bonus: int) -> int:
    """The sum of a skill's terms, with what effects add."""
    return total(with_effects(rating, [Mod("Effects", bonus, "house")] if bonus else ()))


def agility_roll(fight: Fight, who: Fighter, label: str, task: str, *mods: Mod, harder: bool = False) -> Result:
    return task_roll(fight, who, label, (Mod("AGL", who.sheet.agl, "base"), *mods), task, "save", harder=harder)


@derived
def plain_skill(book: Book, sheet: Sheet, skill: Skill, *mods: Mod) -> tuple[Mod, ...]:
    """The terms of a fighter's rating for a skill to which no style adds."""
    return _rating(book, sheet, [Mod(f"{SKILL_NAMES[skill]} skill", getattr(sheet, skill), "base"), *mods])


def weapon_skill(book: Book, sheet: Sheet, weapon: Weapon) -> tuple[Mod, ...]:
    """Teeth and claws use unarmed skill."""
    own = [Mod(capitalised(weapon.name), weapon.hit, "base")] if weapon.hit else []
    return plain_skill(book, sheet, "unarmed" if weapon.kind == "natural" else "armed", *own)


@derived
def skill_for(book: Book, sheet: Sheet, manoeuvre: str) -> tuple[Mod, ...]:
    """The terms of a fighter's rating for a manoeuvre: skill, style, its own modifier, and in 2.2 STR."""
    manoeuvre = "grapple" if manoeuvre == "strangle" else manoeuvre
    style = book.styles[sheet.style] if sheet.style else None
    if manoeuvre != "knife":
        terms = [Mod("Unarmed skill", sheet.unarmed, "base")]
        if style and manoeuvre != "drag":
            origin = "reconstructed" if manoeuvre == "throw" and style.origin == "printed" else style.origin
            terms.append(Mod(STYLE_NAMES[style.id], style_modifier(book, sheet, manoeuvre), origin))
    elif style and style.unarmed_knife and sheet.unarmed > sheet.armed:
        terms = [Mod(f"Unarmed skill, by {STYLE_NAMES[style.id]}", sheet.unarmed, style.origin)]
    else:
        terms = [Mod("Armed skill", sheet.armed, "base")]
    if (strike := book.strikes.get(manoeuvre)) and strike.skill_modifier:
        terms.append(Mod(manoeuvre.capitalize(), strike.skill_modifier, strike.origin))
    return _rating(book, sheet, terms)


def _rating(book: Book, sheet: Sheet, terms: list[Mod]) -> tuple[Mod, ...]:
    if (effective := total(terms)) < 1:
        terms.append(Mod(_AT_LEAST_ONE, 1 - effective, "house"))
    if book.edition.adds_strength:
        terms.append(Mod(_STR, sheet.str, book.edition.origin))
    return tuple(terms)


def style_modifier(book: Book, sheet: Sheet, manoeuvre: str) -> int:
    """A manoeuvre that the styles chart has no column for, such as a drag, has none."""
    return getattr(book.styles[sheet.style], manoeuvre.replace("-", "_"), 0) if sheet.style else 0


def target_number(book: Book, sheet: Sheet, task: str, bonus: int) -> int:
    """What a fighter must roll for a task that has the name of its manoeuvre."""
    return number_to_roll(book, task, skill_for(book, sheet, task), bonus)


def number_to_roll(book: Book, task: str, rating: Sequence[Mod], bonus: int) -> int:
    return target_for(difficulty_named(book, book.tasks[task].difficulty, False), rated(rating, bonus))


def target_for(difficulty: DifficultyRow, rating: int) -> int:
    return max(1, max(1, rating) * difficulty.times // difficulty.divided_by)


def difficulty_named(book: Book, difficulty: Difficulty, harder: bool) -> DifficultyRow:
    level = [row.id for row in book.difficulties].index(difficulty) + harder
    return book.difficulties[min(level, len(book.difficulties) - 1)]


def working(book: Book, difficulty: DifficultyRow, rating: int) -> str:
    """How the number to roll comes about: "Difficult: 8 ÷ 2"."""
    name = difficulty.name_2_0 if book.edition.id == "2.0" else difficulty.name_2_2
    times = f" × {difficulty.times}" if difficulty.times > 1 else ""
    divided = f" ÷ {difficulty.divided_by}" if difficulty.divided_by > 1 else ""
    return f"{name}: {rating}{times}{divided}" if times or divided else name


@derived
def _task(book: Book, task: str, harder: bool) -> tuple[Dice, Callable[[int], Scale[Result]], Origin, Ref]:
    row = book.tasks[task]
    difficulty = difficulty_named(book, row.difficulty, harder)
    origin = "house" if "house" in (difficulty.origin, book.edition.origin) else row.origin
    return Dice(1, book.edition.die), partial(_scale, book, task, harder), origin, row.ref


@derived
def _scale(book: Book, task: str, harder: bool, rating: int) -> Scale[Result]:
    difficulty = difficulty_named(book, book.tasks[task].difficulty, harder)
    edition, target = book.edition, target_for(difficulty, rating)
    highest = min(target, edition.die - 1) if edition.naturals else target
    bands = [Band(highest, Result.SUCCESS, "Success", grade="success")]
    # Only a block gains by an outstanding success, and only a drag loses by a bad failure.
    if task == "block":
        outstanding = min(highest, target - edition.outstanding_by)
        bands.insert(0, Band(outstanding, Result.OUTSTANDING, "Outstanding success", grade="critical"))
    if task.startswith("drag"):
        bands.append(Band(target + _DRAG_SLIPS_BY - 1, Result.FAILURE, "Failure", grade="failure"))
        bands.append(Band(None, Result.BAD_FAILURE, f"Failure by {_DRAG_SLIPS_BY} or more", grade="fumble"))
    else:
        bands.append(Band(None, Result.FAILURE, "Failure", grade="failure"))
    natural = f"; {edition.die} always fails" if highest < target else ""
    return Scale(bands, f"{highest} or less ({working(book, difficulty, rating)}{natural})")
