"""The seven attacks, and one of them being made."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import Arm, Weapon
from fracas_rules.kit import BodyPart


@dataclass(frozen=True, eq=False, slots=True)
class Attack:
    id: str
    initials: str
    name: str
    kind: Literal["punch", "kick", "grapple"]
    verb: str
    icon: str
    part: BodyPart
    """Where its damage is drawn when the row names no place."""

    def name_with(self, weapon: object) -> str:
        """A punch that is made with a weapon is called a strike."""
        return self.name.replace("punch", "strike") if weapon else self.name


LOW_PUNCH = Attack("low-punch", "LP", "low punch", "punch", "punches", "punch", "abdomen")
HIGH_PUNCH = Attack("high-punch", "HP", "high punch", "punch", "punches", "punch", "chest")
LOW_KICK = Attack("low-kick", "LK", "low kick", "kick", "kicks", "kick", "right-leg")
HIGH_KICK = Attack("high-kick", "HK", "high kick", "kick", "kicks", "kick", "chest")
STANDING_GRAPPLE = Attack("standing-grapple", "SG", "standing grapple", "grapple", "grapples", "grab", "chest")
TAKE_DOWN = Attack("take-down", "TD", "take-down", "grapple", "tackles", "throw", "abdomen")
GROUND_GRAPPLE = Attack("ground-grapple", "GG", "ground grapple", "grapple", "wrestles", "crush", "chest")

ATTACKS = (LOW_PUNCH, HIGH_PUNCH, LOW_KICK, HIGH_KICK, STANDING_GRAPPLE, TAKE_DOWN, GROUND_GRAPPLE)


def wielded(fighter: Fighter) -> Arm | None:
    """The weapon in hand, if it is one to strike with."""
    for arm in fighter.gear.in_hand:
        if arm.weapon.kind in ("melee", "thrown") and fighter.gear.left(arm) != 0:
            return arm
    return None


class Chain(Struct, frozen=True, gc=False):
    """An action with the counters and free attacks that follow. The GM's situation is told from its actor's side."""

    actor: Fighter
    unarmed: bool

    def arm_for(self, attack: Attack, fighter: Fighter) -> Arm | None:
        bare = attack.kind != "punch" or (self.unarmed and fighter is self.actor)
        return None if bare else wielded(fighter)

    def name_of(self, attack: Attack, fighter: Fighter) -> str:
        return attack.name_with(self.arm_for(attack, fighter))

    def strike(self, attack: Attack, by: Fighter, on: Fighter) -> "Strike":
        arm = self.arm_for(attack, by) if by.gear.in_hand else None
        return Strike(attack, by, on, self, arm.weapon if arm else None)


class Strike(Struct, frozen=True, gc=False):
    """An attack or a counter that is under way."""

    attack: Attack
    by: Fighter
    on: Fighter
    chain: Chain
    weapon: Weapon | None = None
    answers: "Strike | None" = None
    """For a counter, the attack that it answers."""
    feet: float | None = None
    """For a shot or a throw, how far it goes."""
