"""What a shot has against it, and what a bullet does."""

from fracas_rules.kit import BodyPart, Dice, Mod, Ref, aftermath, at_most, cover, overruled, poor_light
from fracas_rules.t2k.arms import Wielded
from fracas_rules.t2k.book import Book, Fight, Fighter, spoken
from fracas_rules.t2k.conditions import DEAD
from fracas_rules.t2k.damage import armour_at, batter
from fracas_rules.t2k.position import roll_anywhere
from fracas_rules.t2k.weapons import Weapon
from fracas_rules.t2k.wounds import hurt, set_out

_D10, _BULLETS, _QUICK_KILL = Dice(1, 10), Ref("bullets"), Ref("quick-kill")


def distance(fight: Fight, shooter: Fighter, target: Fighter) -> float:
    return overruled(fight.situation.range, round(fight.board.metres(shooter, target), 2))


def range_band(book: Book, gun: Weapon, metres: float) -> int:
    """Counted from 0. Past the last band, which only a ruling allows, it is the last."""
    return sum(metres > (gun.range or 0) * row.times for row in book.range_bands[:-1])


def hindrances(fight: Fight, shooter: Fighter, target: Fighter) -> list[str]:
    """Poor light and cover, each as a sentence."""
    ruled = fight.situation
    found = poor_light(fight, shooter, target, ruled.light), cover(fight, shooter, target, ruled.cover)
    return [each.cause for each in found if each]


def hindered(fight: Fight, shooter: Fighter, target: Fighter, cost: str = "one level harder") -> bool:
    """Whether poor light or cover spoils a shot. If so, the card says why."""
    if causes := hindrances(fight, shooter, target):
        fight.note(None, "Light and cover", f"{'; '.join(causes)}: {cost}", "house", Ref("light-and-cover"))
    return bool(causes)


@aftermath
def bullet(fight: Fight, shooter: Fighter, target: Fighter, gun: Wielded, band: int, which: str) -> None:
    """One round hits. `which` names it among several ("The second shot"), and is empty if it makes the headline."""
    did = f"{which} hits {target}" if which else f"{shooter} shoots {target}"
    how = "" if which else f" with the {gun.spoken}"
    count = gun.weapon.dice or 1
    if target.prop:
        batter(fight, target, _roll_damage(fight, shooter, count, 0), did + how, among_others=bool(which))
        return
    location = roll_anywhere(fight, shooter, target)
    stopped = _dice_stopped(fight, target, gun.weapon, band, location)
    damage, was_out = _roll_damage(fight, shooter, count, stopped), target.out

    def sentence() -> str:
        armour = "" if not stopped else ", slowed by armour" if stopped < count else ", as armour stops the bullet"
        return f"{did} in the {spoken(target, location)}{how}: {damage} damage{armour}"

    if which:
        fight.say(sentence)
    killed = _kills_outright(fight, shooter, target, location, damage)
    if killed:
        set_out(fight, target, DEAD)
        fight.effect(target, DEAD.id)
    hurt(fight, target, location, damage)
    if killed:
        fight.say(f"{target} is killed outright")
    fight.score(shooter, target, hurt=damage > 0)
    if not which:
        fight.headline(sentence, "out" if target.out != was_out else "hit")


def _dice_stopped(fight: Fight, target: Fighter, gun: Weapon, band: int, location: BodyPart) -> int:
    if (armour := armour_at(fight.book, target.sheet, location)) is None:
        return 0
    row, count, each_point = fight.book.bullet_armour[armour.id], gun.dice or 1, gun.stopped_by_each_point(band)
    value = row.value + row.for_each_av * (target.sheet.av if armour.id == target.sheet.armour else 1)
    stopped = 0 if not value else count if each_point is None else min(count, value * each_point)
    working = f"Armour value {value} stops {stopped} {'die' if stopped == 1 else 'dice'}"
    fight.note(target, "Armour", working, row.origin, row.ref)
    return stopped


def _roll_damage(fight: Fight, shooter: Fighter, count: int, stopped: int) -> int:
    """A die that is stopped still does 1."""
    blunt = [Mod(f"{stopped} stopped {'die' if stopped == 1 else 'dice'}", stopped, "base")] if stopped else []
    return max(0, fight.roll(shooter, "Damage", Dice(count - stopped, 6), "base", _BULLETS, blunt, kind="damage"))


def _kills_outright(fight: Fight, shooter: Fighter, target: Fighter, location: BodyPart, damage: int) -> bool:
    if not (fight.book.settings.quick_kill and target.npc and location in ("head", "chest") and damage):
        return False
    scale = at_most(damage, "Killed", "Not killed")
    return DEAD not in target.conditions and fight.look_up(shooter, "Quick kill", _D10, scale, "base", _QUICK_KILL)
