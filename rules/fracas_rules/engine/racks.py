"""The weapons that one action can be made with, and which of them a fighter means."""

from collections.abc import Callable
from typing import Any, Generic

from fracas_rules.engine.action import AnyFields
from fracas_rules.engine.bodies import W
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.gear import Arm
from fracas_rules.engine.gear_actions import WeaponOptions, weapon_choices


class Rack(Generic[W]):
    """Such as a fighter's firearms. `noun` follows "has no". An animal's holds only its natural weapons."""

    def __init__(self, noun: str, suits: Callable[[W], bool]) -> None:
        self._noun, self._suits = noun, suits

    def all(self, fighter: AnyFighter) -> list[Arm[W]]:
        handless = fighter.body == "animal"
        return [
            arm for arm in fighter.gear.arms if self._suits(arm.weapon) and (arm.ready == "natural" or not handless)
        ]

    def in_hand(self, fighter: AnyFighter) -> Arm[W] | None:
        """A weapon that has been drawn goes before claws. Until then, the sheet's order decides."""
        held = [arm for arm in self.all(fighter) if arm in fighter.gear.in_hand]
        drawn = [arm for arm in held if arm.name in (fighter.gear.hand or ()) and arm.ready != "natural"]
        return next(iter(drawn or held), None)

    def meant(self, fighter: AnyFighter, options: object = None) -> Arm[W] | None:
        """The one that the option `weapon` names, or else the one in hand, or else the first."""
        if (name := getattr(options, "weapon", None)) is None:
            return self.in_hand(fighter) or next(iter(self.all(fighter)), None)
        named = fighter.gear.find(name)
        return named if named in self.all(fighter) else None

    def used(self, fighter: AnyFighter, options: object = None) -> Arm[W]:
        """The one that is meant, in an action that is allowed."""
        arm = self.meant(fighter, options)
        assert arm is not None
        return arm

    def lacking(self, fight: AnyFight, fighter: AnyFighter, _: AnyFighter) -> str | None:
        return None if fighter.gear.arms and self.all(fighter) else f"has no {self._noun}"

    def why_not(self, fighter: AnyFighter, options: Any = None, shots: int = 0) -> str | None:
        """Why the one that is meant cannot be used now, for so many shots."""
        if arm := self.meant(fighter, options):
            return fighter.gear.why_not(arm, shots)
        other = fighter.gear.find(options.weapon)
        return (
            f"the {other.spoken} is no {self._noun}" if other else f"there is no weapon “{options.weapon}” on the sheet"
        )

    def buttons(
        self, options: Callable[..., Any] = WeaponOptions, more: Callable[[Any, Any], dict[str, Any]] | None = None
    ) -> AnyFields:
        """For `action`: a button for each weapon, which can be used on objects. `more` adds to the form's choices."""
        return AnyFields(
            applies=self.lacking,
            arm=self.meant,
            variants=lambda fight, fighter: [options(weapon=arm.name) for arm in self.all(fighter)],
            choices=lambda fight, fighter: {
                **weapon_choices(self.all(fighter)),
                **(more(fight, fighter) if more else {}),
            },
            on_objects=True,
        )
