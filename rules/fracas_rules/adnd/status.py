"""A fighter, as the board and the sheet show them."""

from collections.abc import Iterator

from fracas_rules.adnd import attack_rates
from fracas_rules.adnd.attacks import wielded
from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.telling import anatomy
from fracas_rules.adnd.weapons import rate_in_words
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
        wounds=tuple(_wounds(fighter)),
    )


def _wounds(fighter: Fighter) -> Iterator[Wound]:
    state = fighter.state
    for part, points in state.marks.items():
        yield Wound((part,), anatomy(fighter, in_words(part)), f"{points} damage", _severity(points))
    if (elsewhere := state.damage - sum(state.marks.values())) > 0:
        yield Wound((), "General", f"{elsewhere} damage", _severity(elsewhere))


def _severity(points: int) -> int:
    return 1 + sum(points >= step for step in _SEVERITIES)


def figures(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    build = fight.book.build(fighter.sheet)
    yield Figure("THAC0", str(build.thac0))
    yield Figure("Strength to hit", f"{build.strength_row.hit:+}")
    if fighter.body == "person":
        yield from _brawling(fight, fighter)
    yield Figure("Bend bars", f"{build.strength_row.bend_bars}%")
    if fight.book.extra_attacks:
        yield Figure("Attacks", rate_in_words(attack_rates.in_two_rounds(fight, fighter, *attack_rates.usual(fighter))))
    for save, (figure, _) in build.saves.items():
        yield Figure(f"Save: {save}", str(-figure.value))


def _brawling(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    book, arm = fight.book, wielded(fighter)
    build = book.build(fighter.sheet)

    def normal(rolled: Dice, more: int = 0) -> str:
        return str(Dice(rolled.count, rolled.sides, rolled.bonus + build.damage.value + more))

    for kind in ("punch", "kick", "grapple"):
        yield Figure(kind.capitalize(), normal(book.dice[kind][0]))
    if arm:
        more = arm.weapon.magic + arm.weapon.specialised * book.modifiers["specialised-damage"].value
        yield Figure("Weapon", normal(dice(arm.weapon.damage), more))
    yield Figure("KO bonus", f"+{book.numbers['ko-per-point'].value * build.strength_bonus}%")
    points = build.strength_bonus + build.dexterity_bonus
    yield Figure("Hold bonus", f"+{book.numbers['hold-per-point'].value * points}%")
