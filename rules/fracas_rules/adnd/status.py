"""A fighter, as the board and the sheet show them."""

from collections.abc import Iterator

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.kit import Dice, Figure, Status, Wound, dice, in_words

# The damage on one part at which it is drawn as a worse wound.
_SEVERITIES = (4, 8, 16)


def status(fight: Fight, fighter: Fighter) -> Status:
    state, hp = fighter.state, fighter.sheet.hp
    kinds = (("lasting", state.lasting), ("temporary", state.temporary), ("unarmed", state.unarmed))
    damage = ", ".join(f"{points} {kind}" for kind, points in kinds if points)
    return Status(
        health=max(0.0, 1 - state.damage / hp),
        health_detail=f"{hp - state.damage} of {hp} hit points" + (f" (damage: {damage})" if damage else ""),
        out=fighter.out,
        posture="prone" if state.prone else "standing",
        wounds=tuple(_wounds(state)),
        figures=tuple(_figures(fight, fighter)),
    )


def _wounds(state: State) -> Iterator[Wound]:
    for part, points in state.marks.items():
        yield Wound((part,), in_words(part), f"{points} damage", _severity(points))
    if (elsewhere := state.damage - sum(state.marks.values())) > 0:
        yield Wound((), "General", f"{elsewhere} damage", _severity(elsewhere))


def _severity(points: int) -> int:
    return 1 + sum(points >= step for step in _SEVERITIES)


def _figures(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    book, weapon = fight.book, fighter.sheet.weapon
    build = book.build(fighter.sheet)

    def normal(rolled: Dice) -> str:
        return str(Dice(rolled.count, rolled.sides, rolled.bonus + build.damage.value))

    yield Figure("THAC0", str(build.thac0))
    yield Figure("Strength to hit", f"{build.strength_row.hit:+}")
    for kind in ("punch", "kick", "grapple"):
        yield Figure(kind.capitalize(), normal(book.dice[kind][0]))
    if weapon:
        yield Figure("Weapon", normal(dice(weapon.damage)))
    yield Figure("KO bonus", f"+{book.numbers['ko-per-point'].value * build.strength_bonus}%")
    points = build.strength_bonus + build.dexterity_bonus
    yield Figure("Hold bonus", f"+{book.numbers['hold-per-point'].value * points}%")
    yield Figure("Bend bars", f"{build.strength_row.bend_bars}%")
