"""Automatic fire, and the rounds that stray from it."""

from msgspec import Struct

from fracas_rules.kit import Arm, Dice, Mod, Ref, Scale, WeaponName, action, at_least, listed
from fracas_rules.t2k.arms import AUTOMATICS
from fracas_rules.t2k.ballistics import bullet, distance, hindered, range_band
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.shooting import open_fire, out_of_range, sum_up
from fracas_rules.t2k.weapons import Weapon

_D6, _SIX = Dice(1, 6), Scale(at_least(6, "Hit", "Miss").bands, "a 6")
_RULE, _STRAYS = Ref("bursts"), Ref("stray-rounds")


class BurstOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    weapon: WeaponName = None


def burst_dice(book: Book, shooter: Fighter, gun: Weapon, band: int, spoiled: bool) -> list[Mod]:
    """The terms of the number of dice that a burst rolls."""
    row = book.range_bands[band]
    terms = [
        Mod("Rounds fired", gun.burst or 1, "base"),
        Mod(f"{row.id.capitalize()} range", -row.burst_dice_lost, row.origin),
        Mod("Recoil over STR", -max(0, (gun.burst_recoil or 0) - shooter.sheet.str), "base"),
        Mod("Light and cover", -int(spoiled), "house"),
    ]
    terms.append(Mod("At least one", max(0, 1 - sum(term.value for term in terms)), "base"))
    return [term for term in terms if term.value]


def beside_the_line(fight: Fight, shooter: Fighter, target: Fighter) -> list[Fighter]:
    """Who can catch a stray round, nearest the target first. The hidden cannot, or the dice would tell of them."""
    board = fight.board
    others = [
        each
        for each in fight.fighters.values()
        if not (each is shooter or each is target or each.prop or each.out or each.hidden or each.unseen)
    ]
    if not others:
        return []
    line = {*board.line(shooter, target), *board.footprint(target)}
    beside = line.union(*map(board.neighbours, line))
    low, high = sorted((board.height(shooter), board.height(target)))
    reach = fight.book.metres["reach"]
    found = (
        each
        for each in others
        # Someone at the shooter's shoulder is safe.
        if not (line if board.steps(shooter, each) <= 1 else beside).isdisjoint(board.footprint(each))
        and low - reach <= board.height(each) <= high + reach
        and not board.barrier(shooter, each, missile=True)
    )
    return sorted(found, key=lambda each: board.steps(target, each))


def _why_not(fight: Fight, shooter: Fighter, _: Fighter, options: BurstOptions) -> str | None:
    gun = AUTOMATICS.meant(shooter, options)
    return AUTOMATICS.why_not(fight.book, shooter, options, (gun.weapon.burst or 0) if gun else 0)


def _label(shooter: Fighter, options: BurstOptions) -> str:
    gun = AUTOMATICS.meant(shooter, options)
    return f"Fire a burst from the {gun.spoken}" if gun else "Fire a burst"


def _at_risk(fight: Fight, shooter: Fighter, target: Fighter, options: BurstOptions) -> str:
    others = [] if target is shooter else beside_the_line(fight, shooter, target)
    return f"Stray rounds may hit {listed(others)}." if others else ""


@action(
    "spray",
    "strike",
    **AUTOMATICS.buttons(BurstOptions),
    label="Fire a burst",
    choices=AUTOMATICS.choices,
    reach=out_of_range,
    missile=True,
    why_not=_why_not,
    relabel=_label,
    particulars=_at_risk,
    on_objects=True,
)
def burst(fight: Fight, shooter: Fighter, target: Fighter, options: BurstOptions) -> None:
    """Roll a D6 for each round, whatever the skill, and hit with every 6. The odds are those of the first hit."""
    gun, was_out = AUTOMATICS.meant(shooter, options), target.out
    assert gun is not None
    band = open_fire(fight, shooter, target, gun, gun.weapon.burst or 1)
    terms = burst_dice(fight.book, shooter, gun.weapon, band, hindered(fight, shooter, target, "one die fewer"))
    count = sum(term.value for term in terms)
    fight.note(shooter, "Burst dice", str(count), "base", _RULE, terms)
    # The dice are rolled one at a time, so that odds can stop at the first hit.
    first = next((die for die in range(1, count + 1) if _hits(fight, shooter, "Burst", _RULE)), None)
    if first:
        fight.lands()
        bullet(fight, shooter, target, gun, band, "A round")
    fight.follow_up(_the_rest, shooter, target, gun, band, count, first, was_out)


def _the_rest(
    fight: Fight,
    shooter: Fighter,
    target: Fighter,
    gun: Arm[Weapon],
    band: int,
    count: int,
    first: int | None,
    was_out: str | None,
) -> None:
    hits = 1 if first else 0
    for _ in range(count - (first or count)):
        if _hits(fight, shooter, "Burst", _RULE):
            hits += 1
            bullet(fight, shooter, target, gun, band, "Another")
    sum_up(fight, f"{shooter} fires a burst from the {gun.spoken} at {target}", hits, target.out != was_out)
    strays = (count - hits) // 2
    others = beside_the_line(fight, shooter, target)[:strays] if strays else []
    for place, other in enumerate(others):
        _stray(fight, shooter, other, gun, len(range(place, strays, len(others))))


def _stray(fight: Fight, shooter: Fighter, other: Fighter, gun: Arm[Weapon], rounds: int) -> None:
    band, hits = range_band(fight.book, gun.weapon, distance(fight, shooter, other)), 0
    fight.row(other)
    for _ in range(rounds):
        if _hits(fight, shooter, "Stray round", _STRAYS):
            bullet(fight, shooter, other, gun, band, "Another" if hits else "A round")
            hits += 1
    if hits:
        fight.headline(f"{other} is caught by stray fire", "out" if other.out else "hit")
    else:
        fight.headline(f"Stray fire misses {other}", "miss")
    fight.row(None)


def _hits(fight: Fight, shooter: Fighter, label: str, rule: Ref) -> bool:
    return fight.look_up(shooter, label, _D6, _SIX, "base", rule)
