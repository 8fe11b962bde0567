"""The steps that every strike has: the roll to hit, the location, and what it does through armour."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from msgspec import Struct

from fracas_rules.kit import BodyPart, Ref, aftermath
from fracas_rules.t2k.arms import Wielded, sort_of, wielding
from fracas_rules.t2k.attack import connects, doubled, is_surprised, without_a_sound
from fracas_rules.t2k.book import Fight, Fighter, PositionRow, spoken
from fracas_rules.t2k.damage import batter, land_blow, roll_extra_damage
from fracas_rules.t2k.holds import hits, loosen
from fracas_rules.t2k.position import roll_anywhere, roll_location, take_position
from fracas_rules.t2k.state import NAMES
from fracas_rules.t2k.wounds import hurt

Part = BodyPart | None
_RECOIL = Ref("recoil")


class Strike(Struct, frozen=True):
    """One that has connected. An object has no locations, and hurts nobody who hits it."""

    fight: Fight
    by: Fighter
    on: Fighter
    name: str
    aimed: BodyPart | None
    position: PositionRow | None
    other_dice: bool
    unawares: bool

    def roll_location(self) -> BodyPart | None:
        if self.on.prop:
            return None
        if self.aimed:
            self.fight.note(None, "Location", f"{NAMES[self.on.body][self.aimed]}, as aimed", "base", Ref("aiming"))
            return self.aimed
        if self.position is None:
            return roll_anywhere(self.fight, self.by, self.on)
        return roll_location(self.fight, self.by, self.on, self.position, self.other_dice)

    def roll_extra_damage(self) -> int:
        return roll_extra_damage(self.fight, self.by, self.position) if self.position and not self.on.prop else 0

    def land(
        self, verb: str, at: Part, damage: int, how: str = "", struck_with: Part = None, loosens: bool = False
    ) -> None:
        """An aimed blow at someone who is surprised does double. Hitting armour hurts the part that struck."""
        fight, by, on, was_out = self.fight, self.by, self.on, self.on.out
        if at is None:
            batter(fight, on, damage, f"{by} {verb} {on}{how}")
            return
        if self.unawares:
            damage = doubled(fight, by, "Damage", damage)
        dealt, recoil = land_blow(fight, by, on, at, damage, lambda: f"{by} {verb} {on} in the {spoken(on, at)}{how}")
        if self.unawares and not was_out:
            without_a_sound(fight, on)
        if loosens and dealt and hits(on, by):
            loosen(fight, on, by, dealt)
            fight.say(f"The blow {'loosens' if hits(on, by) else 'breaks'} {on}’s hold")
        if recoil and struck_with and fight.book.strikes[self.name].recoil:
            fight.note(None, "Recoil", lambda: f"{recoil} to the {spoken(by, struck_with)}", "house", _RECOIL)
            fight.say(lambda: f"{by} takes {recoil} damage to the {spoken(by, struck_with)} from hitting armour")
            hurt(fight, by, struck_with, recoil)


def connecting(
    fight: Fight, by: Fighter, on: Fighter, name: str, aimed: Part, other_dice: bool = False, arm: Wielded | None = None
) -> Strike | None:
    """None if it misses or is blocked. An aimed strike is a harder task, in the tasks chart."""
    position = None if arm else take_position(fight, by, on, name)
    unawares = aimed is not None and is_surprised(fight, on)

    def miss() -> str:
        mark = f"{on}’s {spoken(on, aimed)}" if aimed else on
        if arm and (nature := sort_of(arm)):
            return f"{by} {nature.tries} {mark}, and misses"
        return f"{by} misses {mark} {wielding(by, arm)}" if arm else f"{by}’s {name} misses {mark}"

    hit = connects(fight, by, on, name, "aimed-strike" if aimed else name, miss, arm)
    return Strike(fight, by, on, name, aimed, position, other_dice, unawares) if hit else None


def if_it_hits_and_is_not_blocked(rule: Callable[[Fight, Fighter, Fighter, Strike], None]) -> Callable[..., None]:
    """For a row of the strikes chart, whose id is the rule's name."""
    lands, name = aftermath(rule), rule.__name__

    @wraps(rule)
    def attack(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
        if strike := connecting(fight, attacker, defender, name, options.aimed, options.other_dice):
            lands(fight, attacker, defender, strike)

    return attack
