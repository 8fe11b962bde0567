"""A fighter's weapons as play has left them: in hand or stowed, loaded or empty, dropped, broken or taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from msgspec import Meta, Struct, structs

from fracas_rules.engine.bodies import W
from fracas_rules.engine.forms import drawn_as
from fracas_schema.values import Cell

MOST_WEAPONS = 20
WEAPONS = (Meta(max_length=MOST_WEAPONS), drawn_as("weapons"))
"""Annotates a sheet's `weapons`."""

ArmState = Literal["in-hand", "stowed", "dropped", "broken", "taken"]


@dataclass(frozen=True, kw_only=True, eq=False, slots=True)
class Arm(Generic[W]):
    """One of a rule set's weapons, in the terms in which the engine keeps track of it."""

    name: str
    """The engine makes it differ from those of the fighter's other weapons."""
    weapon: W
    icon: str
    summary: str
    """What it does, in a line: "1D8 damage, 1D12 against large foes"."""
    ready: Literal["natural", "always", "at-start", "stowed"] = "stowed"
    """`always` needs no drawing, like a dart in a belt. `natural` cannot be dropped either."""
    hands: tuple[str, ...] = ("both",)
    """Drawing it stows whatever is in any of these."""
    load: int | None = None
    reloads: bool = False
    """`reload` fills it again. Otherwise only a rest does."""
    ordinal: str = ""
    """The engine sets it, to "second" for "knife 2"."""

    @property
    def spoken(self) -> str:
        """As a sentence has it after "the": "knife", or "second knife"."""
        return f"{self.ordinal} {self.name.rpartition(' ')[0]}" if self.ordinal else self.name


AnyArm = Arm[Any]


class Loot(Struct, frozen=True):
    """A weapon that was picked up, and goes back when the combat ends."""

    arm: AnyArm
    owner: str
    owners_name: str | None
    """What it is called in the owner's gear. None if the owner is itself the weapon: a prop."""


class Gear(Struct, frozen=True, cache_hash=True):
    """Never changed. A rule replaces it: `attacker.gear = attacker.gear.spend(rifle, 3)`."""

    own: tuple[AnyArm, ...] = ()
    hand: tuple[str, ...] | None = None
    """What has been drawn. None until that differs from how the fighter starts."""
    spent: tuple[tuple[str, int], ...] = ()
    dropped: tuple[tuple[str, Cell], ...] = ()
    broken: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    loot: tuple[Loot, ...] = ()
    arms: tuple[AnyArm, ...] = ()
    """Their own and then their loot, whatever has become of each."""
    in_hand: tuple[AnyArm, ...] = ()
    """Those that can be used now, loaded or not."""

    def changed(self, **changes: Any) -> "Gear":
        gear = structs.replace(self, **changes)
        arms = (*gear.own, *(loot.arm for loot in gear.loot))
        return structs.replace(gear, arms=arms, in_hand=tuple(arm for arm in arms if gear.state(arm) == "in-hand"))

    def find(self, wanted: str | int) -> AnyArm | None:
        """A weapon by its name, its number on the sheet, or the start of its name."""
        for arm in self.arms:
            if arm.name == wanted:
                return arm
        text = str(wanted).strip().casefold()
        matches = (
            *(arm for arm in self.arms if arm.name.casefold() == text),
            *(arm for number, arm in enumerate(self.arms, 1) if str(number) == text),
            *(arm for arm in self.arms if arm.name.casefold().startswith(text)),
        )
        return matches[0] if matches else None

    def state(self, arm: AnyArm) -> ArmState:
        if arm.name in self.broken:
            return "broken"
        if arm.name in self.taken:
            return "taken"
        if self.dropped and self.lies_at(arm):
            return "dropped"
        drawn = arm.ready == "at-start" if self.hand is None else arm.name in self.hand
        return "in-hand" if drawn or arm.ready in ("natural", "always") else "stowed"

    def why_not(self, arm: AnyArm, shots: int = 0) -> str | None:
        """Why the weapon cannot be used now, for so many shots."""
        if arm not in self.in_hand:
            return f"the {arm.spoken} {_WHERE[self.state(arm)]}"
        left = self.left(arm)
        if left is not None and left < shots:
            return f"the {arm.spoken} has {f'only {left} left' if left else 'no ammunition'}"
        return None

    def left(self, arm: AnyArm) -> int | None:
        if arm.load is None or not self.spent:
            return arm.load
        return max(0, arm.load - dict(self.spent).get(arm.name, 0))

    def lies_at(self, arm: AnyArm) -> Cell | None:
        return dict(self.dropped).get(arm.name)

    def spend(self, arm: AnyArm, shots: int = 1) -> "Gear":
        """With fewer than none, it gets some back."""
        if arm.load is None:
            return self
        spent = dict(self.spent)
        spent[arm.name] = max(0, min(arm.load, spent.get(arm.name, 0) + shots))
        return structs.replace(self, spent=tuple((name, count) for name, count in spent.items() if count))

    def reload(self, arm: AnyArm) -> "Gear":
        return self.spend(arm, -(arm.load or 0))

    def draw(self, arm: AnyArm) -> "Gear":
        """The weapon comes to hand from wherever it was, and is whole."""
        if arm in self.in_hand:
            return self
        gear = self.recover(arm)
        if arm in gear.in_hand:
            return gear
        kept = (each.name for each in gear.in_hand if set(each.hands).isdisjoint(arm.hands))
        return gear.changed(hand=(*kept, arm.name))

    def stow(self, arm: AnyArm) -> "Gear":
        return self.changed(hand=tuple(each.name for each in self.in_hand if each is not arm))

    def recover(self, arm: AnyArm) -> "Gear":
        """The weapon is no longer dropped, broken or taken."""
        return self.changed(
            dropped=tuple(each for each in self.dropped if each[0] != arm.name),
            broken=tuple(name for name in self.broken if name != arm.name),
            taken=tuple(name for name in self.taken if name != arm.name),
        )

    def drop(self, arm: AnyArm, at: Cell) -> "Gear":
        return self if self.lies_at(arm) else self.changed(dropped=(*self.dropped, (arm.name, at)))

    def ruin(self, arm: AnyArm) -> "Gear":
        if arm.name in self.broken:
            return self
        return self.recover(arm).changed(broken=(*self.broken, arm.name))

    def give_up(self, arm: AnyArm) -> "Gear":
        gear = self.recover(arm)
        return gear.changed(taken=(*gear.taken, arm.name))

    def without_loot(self) -> "Gear":
        """The fighter's own weapons alone, each back where it starts."""
        own = {arm.name for arm in self.own}
        return self.changed(
            hand=None,
            dropped=(),
            loot=(),
            spent=tuple(each for each in self.spent if each[0] in own),
            broken=tuple(name for name in self.broken if name in own),
            taken=tuple(name for name in self.taken if name in own),
        )

    def take(self, arm: AnyArm, owner: str, owners_name: str | None, spent: int = 0) -> "Gear":
        """Someone else's weapon comes to hand."""
        *_, named = distinct((*self.arms, replace(arm, ready="stowed")))
        return self.changed(loot=(*self.loot, Loot(named, owner, owners_name))).spend(named, spent).draw(named)


NO_GEAR = Gear()

_ORDINALS = dict(enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 2))
_WHERE = {
    "stowed": "is not in hand: draw it first",
    "dropped": "is on the ground",
    "broken": "is broken",
    "taken": "has been taken",
}


def first_in_hand(arms: Sequence[AnyArm]) -> list[AnyArm]:
    """The same weapons, of which the first that would have to be drawn starts in hand."""
    first = next((arm for arm in arms if arm.ready == "stowed"), None)
    return [replace(arm, ready="at-start") if arm is first else arm for arm in arms]


def distinct(arms: Iterable[AnyArm]) -> tuple[AnyArm, ...]:
    """The second "knife" becomes "knife 2"."""
    found: dict[str, AnyArm] = {}
    for arm in arms:
        name, count = arm.name, 1
        while name in found:
            count += 1
            name = f"{arm.name} {count}"
        found[name] = arm if name == arm.name else replace(arm, name=name, ordinal=_ORDINALS.get(count, ""))
    return tuple(found.values())
