"""Taking aim, and firing single shots."""

from functools import partial
from typing import Annotated

from fracas_rules.kit import Band, Dice, Form, Ref, Scale, WeaponName, action, between, counted, derived
from fracas_rules.t2k.arms import FIREARMS, Wielded, cannot_wield
from fracas_rules.t2k.ballistics import bullet, distance, hindered, range_band
from fracas_rules.t2k.book import Book, Difficulty, Fight, Fighter, RangeRow
from fracas_rules.t2k.conditions import AIMING, SURPRISED, is_aiming
from fracas_rules.t2k.tasks import difficulty_named, plain_skill, target_for, with_effects, working
from fracas_rules.t2k.weapons import MOST_SHOTS, Weapon

_RECOIL = Ref("shot-recoil")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class ShootOptions(Form):
    weapon: WeaponName = None
    shots: Annotated[int, between(1, MOST_SHOTS, "Recoil can make them all harder")] = 1


def has_aim(fight: Fight, shooter: Fighter) -> bool:
    return fight.situation.took_aim or is_aiming(shooter)


def excess_recoil(shooter: Fighter, gun: Weapon, shots: int) -> int:
    return max(0, (gun.recoil or 0) * shots - shooter.sheet.str)


def out_of_range(fight: Fight, shooter: Fighter, target: Fighter) -> str | None:
    gun, metres = FIREARMS.in_hand(shooter), distance(fight, shooter, target)
    if gun and metres > (gun.weapon.range or 0) * fight.book.range_bands[-1].times:
        return f"out of range: {metres:g} m"
    return None


def open_fire(fight: Fight, shooter: Fighter, target: Fighter, gun: Wielded, rounds: int) -> int:
    """Spend the rounds, the aim and any surprise. Gives the range band."""
    shooter.gear = shooter.gear.spend(gun, rounds)
    fight.lift(shooter, SURPRISED, AIMING)
    fight.lift(target, SURPRISED)
    metres, ruled = distance(fight, shooter, target), "" if fight.situation.range is None else ", by the GM"
    band = range_band(fight.book, gun.weapon, metres)
    row = fight.book.range_bands[band]
    ends = f"{row.id} range, which ends at {(gun.weapon.range or 0) * row.times:g} m"
    fight.note(shooter, "Range", f"{metres:g} m{ruled}: {ends}", row.origin, row.ref)
    return band


def sum_up(fight: Fight, opening: str, hits: int, put_out: bool) -> None:
    """The headline for several rounds."""
    result = "and misses" if not hits else f"and hits {_times(hits)}"
    fight.headline(f"{opening}, {result}", "out" if put_out else "hit" if hits else "miss")


def _why_not_aim(fight: Fight, shooter: Fighter, _: Fighter, options: object) -> str | None:
    return cannot_wield(fight.book, shooter, FIREARMS, rounds=1) or ("already aiming" if is_aiming(shooter) else None)


@action("aim", "prepare", applies=FIREARMS.lacking, why_not=_why_not_aim)
def take_aim(fight: Fight, shooter: Fighter) -> None:
    """Make the next shot a level easier, and let it reach further."""
    gun = FIREARMS.used(shooter)
    fight.impose(shooter, AIMING)
    shooter.state.aimed_with = gun.name
    fight.headline(f"{shooter} takes aim with the {gun.spoken}")


def _band_row(fight: Fight, shooter: Fighter, target: Fighter, gun: Wielded) -> RangeRow:
    return fight.book.range_bands[range_band(fight.book, gun.weapon, distance(fight, shooter, target))]


def _too_far(fight: Fight, shooter: Fighter, target: Fighter) -> str | None:
    if reason := out_of_range(fight, shooter, target):
        return reason
    gun = FIREARMS.in_hand(shooter)
    if gun and not has_aim(fight, shooter) and _band_row(fight, shooter, target, gun).unaimed is None:
        return f"too far without taking aim: {distance(fight, shooter, target):g} m"
    return None


def _why_not(fight: Fight, shooter: Fighter, target: Fighter, options: ShootOptions) -> str | None:
    gun = FIREARMS.meant(shooter, options)
    if gun and options.shots > (rate := gun.weapon.rate or 1):
        return f"the {gun.spoken} fires {counted(rate, 'shot')} at most"
    if gun and options.shots > 1 and _band_row(fight, shooter, target, gun).unaimed is None:
        return "only one aimed shot can be fired so far"
    return cannot_wield(fight.book, shooter, FIREARMS, options, options.shots)


def _label(shooter: Fighter, options: ShootOptions) -> str:
    gun = FIREARMS.meant(shooter, options)
    return "Shoot" + (f" the {gun.spoken}" if gun else "") + (f" {_times(options.shots)}" if options.shots > 1 else "")


def _shots(fight: Fight, shooter: Fighter) -> dict[str, dict[int, str]]:
    most = max((gun.weapon.rate or 1 for gun in FIREARMS.all(shooter)), default=1)
    gun, shots = FIREARMS.in_hand(shooter), {}
    for count in range(1, most + 1) if most > 1 else ():
        cost = excess_recoil(shooter, gun.weapon, count) if gun else 0
        shots[count] = counted(count, "shot") + (f", at −{cost} for recoil" if cost else "")
    return {"shots": shots}


@action(
    "shoot",
    "strike",
    FIREARMS.buttons(ShootOptions, _shots),
    reach=_too_far,
    missile=True,
    why_not=_why_not,
    relabel=_label,
)
def shoot(fight: Fight, shooter: Fighter, target: Fighter, options: ShootOptions) -> None:
    """Fire one shot or several, against which there is no defence. The odds are those of the first."""
    book, gun, shots = fight.book, FIREARMS.used(shooter, options), options.shots
    aimed, was_out = has_aim(fight, shooter), target.out
    band = open_fire(fight, shooter, target, gun, shots)
    row, recoil = book.range_bands[band], excess_recoil(shooter, gun.weapon, shots)
    if aimed:
        fight.note(None, "Aim", "The first shot is aimed", row.origin, row.ref)
    if recoil:
        kick = f"{gun.weapon.recoil} × {counted(shots, 'shot')} = {shooter.sheet.str + recoil}"
        fight.note(shooter, "Recoil", f"{kick}, which is {recoil} more than STR {shooter.sheet.str}", "base", _RECOIL)
    harder = hindered(fight, shooter, target)

    def fire(shot: int) -> bool:
        difficulty = row.aimed if aimed and shot == 0 else row.unaimed or "very-difficult"
        skill = with_effects(plain_skill(book, shooter.sheet, "small_arms"), shooter.modifiers("attack"))
        scale_for = partial(shot_scale, book, difficulty, harder, recoil)
        if hit := fight.check(shooter, "Attack", Dice(1, book.edition.die), skill, scale_for, row.origin, row.ref):
            fight.lands()
            bullet(fight, shooter, target, gun, band, f"The {_ORDINALS[shot]} shot" if shots > 1 else "")
        return hit

    def the_rest(fight: Fight, hit: bool) -> None:
        hits = hit + sum(map(fire, range(1, shots)))
        sum_up(fight, f"{shooter} fires the {gun.spoken} {_times(shots)} at {target}", hits, target.out != was_out)

    if shots > 1:
        fight.follow_up(the_rest, fire(0))
    elif not fire(0):
        fight.headline(f"{shooter} fires the {gun.spoken} at {target}, and misses", "miss")


@derived
def shot_scale(book: Book, difficulty: Difficulty, harder: bool, recoil: int, rating: int) -> Scale[bool]:
    """Recoil comes off the number to roll, after the difficulty."""
    row, misses_from = difficulty_named(book, difficulty, harder), book.automatic_misses[book.edition.id].lowest
    target = max(1, target_for(row, rating) - recoil)
    highest = min(target, misses_from - 1)
    least = ", but at least 1" if recoil >= target_for(row, rating) else ""
    less = f", less {recoil} for recoil{least}" if recoil else ""
    capped = f"; {misses_from} or more always misses" if highest < target else ""
    needs = f"{highest} or less ({working(book, row, rating)}{less}{capped})"
    return Scale((Band(highest, True, "Hit"), Band(None, False, "Miss")), needs)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
