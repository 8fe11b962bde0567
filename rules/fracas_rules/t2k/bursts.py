"""Automatic fire, and the rounds that stray from it."""

from fracas_rules.kit import Dice, Mod, Ref, Scale, WeaponOptions, action, at_least, listed, total
from fracas_rules.t2k.arms import AUTOMATICS, Wielded, cannot_wield
from fracas_rules.t2k.ballistics import bullet, distance, hindered, range_band
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.shooting import open_fire, out_of_range, sum_up
from fracas_rules.t2k.weapons import Weapon

_D6, _SIX = Dice(1, 6), Scale(at_least(6, "Hit", "Miss").bands, "a 6")
_RULE = Ref("bursts")


def beside_the_line(fight: Fight, shooter: Fighter, target: Fighter) -> list[Fighter]:
    """Who can catch a stray round, nearest the target first. The hidden cannot, or the dice would tell of them."""
    board = fight.board
    others = (each for each in fight.fighters.values() if not (each.prop or each.out or each.hidden or each.unseen))
    line = {*board.line(shooter, target), *board.footprint(target)}
    beside = line.union(*map(board.neighbours, line))
    low, high = sorted((board.height(shooter), board.height(target)))
    reach = fight.book.metres["reach"]
    found = (
        each
        for each in others
        # Someone at the shooter's shoulder is safe.
        if each not in (shooter, target)
        and not (line if board.steps(shooter, each) <= 1 else beside).isdisjoint(board.footprint(each))
        and low - reach <= board.height(each) <= high + reach
        and not board.barrier(shooter, each, missile=True)
    )
    return sorted(found, key=lambda each: board.steps(target, each))


def _why_not(fight: Fight, shooter: Fighter, _: Fighter, options: WeaponOptions) -> str | None:
    gun = AUTOMATICS.meant(shooter, options)
    return cannot_wield(fight.book, shooter, AUTOMATICS, options, (gun.weapon.burst or 0) if gun else 0)


def burst_dice(book: Book, shooter: Fighter, gun: Weapon, band: int, spoiled: bool) -> list[Mod]:
    """The terms of the number of dice that a burst rolls."""
    row = book.range_bands[band]
    terms = [
        Mod("Rounds fired", gun.burst or 1, "base"),
        Mod(f"{row.id.capitalize()} range", -row.burst_dice_lost, row.origin),
        Mod("Recoil over STR", -max(0, (gun.burst_recoil or 0) - shooter.sheet.str), "base"),
        Mod("Light and cover", -int(spoiled), "house"),
    ]
    return [term for term in (*terms, Mod("At least one", max(0, 1 - total(terms)), "base")) if term.value]


def _label(shooter: Fighter, options: WeaponOptions) -> str:
    return f"Fire a burst from the {gun.spoken}" if (gun := AUTOMATICS.meant(shooter, options)) else "Fire a burst"


def _at_risk(fight: Fight, shooter: Fighter, target: Fighter, options: WeaponOptions) -> str:
    others = [] if target is shooter else beside_the_line(fight, shooter, target)
    return f"Stray rounds may hit {listed(others)}." if others else ""


@action(
    "spray",
    "strike",
    AUTOMATICS.buttons(),
    label="Fire a burst",
    reach=out_of_range,
    missile=True,
    why_not=_why_not,
    relabel=_label,
    particulars=_at_risk,
)
def burst(fight: Fight, shooter: Fighter, target: Fighter, options: WeaponOptions) -> None:
    """Roll a D6 for each round, whatever the skill, and hit with every 6. The odds are those of the first hit."""
    gun, was_out = AUTOMATICS.used(shooter, options), target.out
    band = open_fire(fight, shooter, target, gun, gun.weapon.burst or 1)
    terms = burst_dice(fight.book, shooter, gun.weapon, band, hindered(fight, shooter, target, "one die fewer"))
    count = total(terms)
    fight.note(shooter, "Burst dice", str(count), "base", _RULE, terms)
    rolls = (fight.look_up(shooter, "Burst", _D6, _SIX, "base", _RULE) for _ in range(count))
    if hit := any(rolls):
        fight.lands()
        bullet(fight, shooter, target, gun, band, "A round")

    def the_rest(fight: Fight) -> None:
        hits = int(hit)
        for _ in filter(None, rolls):
            hits += 1
            bullet(fight, shooter, target, gun, band, "Another")
        sum_up(fight, f"{shooter} fires a burst from the {gun.spoken} at {target}", hits, target.out != was_out)
        strays = (count - hits) // 2
        others = beside_the_line(fight, shooter, target)[:strays] if strays else []
        for place, other in enumerate(others):
            _stray(fight, shooter, other, gun, len(range(place, strays, len(others))))

    fight.follow_up(the_rest)


def _stray(fight: Fight, shooter: Fighter, other: Fighter, gun: Wielded, rounds: int) -> None:
    band, hits = range_band(fight.book, gun.weapon, distance(fight, shooter, other)), 0
    fight.row(other)
    for _ in range(rounds):
        if fight.look_up(shooter, "Stray round", _D6, _SIX, "base", Ref("stray-rounds")):
            bullet(fight, shooter, other, gun, band, "Another" if hits else "A round")
            hits += 1
    if hits:
        fight.headline(f"{other} is caught by stray fire", "out" if other.out else "hit")
    else:
        fight.headline(f"Stray fire misses {other}", "miss")
    fight.row(None)
