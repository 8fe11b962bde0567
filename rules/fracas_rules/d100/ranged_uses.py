"""Which weapon a fighter would shoot, spray or hurl, whether they can, and what its button says."""

from dataclasses import dataclass

from fracas_rules.d100 import modifiers
from fracas_rules.d100.arms import GUNS, Wielded
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import ATTACK, enraged_elsewhere
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.gear import as_missile, carried, find, in_hand, is_gun, usable_choices, why_not_with
from fracas_rules.d100.options import ShotOptions, WeaponOptions
from fracas_rules.d100.sheet import WeaponKind
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import AnyFields, Refusal, listed


@dataclass(frozen=True)
class Use:
    """A way of using a weapon at range, and the kinds of weapon that allow it."""

    verb: str
    label: str
    """Of a button, before the weapon's name."""
    kinds: tuple[WeaponKind, ...]
    preferred: tuple[WeaponKind, ...]
    """The kinds that are made for it."""
    missile: bool = True
    """It passes through a window, which is too narrow for a spray."""

    def as_used(self, gear: Wielded) -> Wielded:
        return gear if gear.weapon.kind in self.preferred else as_missile(gear)

    def ready(self, attacker: Fighter) -> Wielded | None:
        """The first weapon in hand that is made for this and has ammunition, or else the likeliest that will do."""
        held = in_hand(attacker)
        for gear in held:
            if gear.weapon.kind in self.preferred and attacker.gear.left(gear) != 0:
                return gear
        if self.kinds == self.preferred:
            return None
        others = (kind for kind in self.kinds if kind not in self.preferred)
        makeshifts = (as_missile(gear) for kind in others for gear in held if gear.weapon.kind == kind)
        return next((gear for gear in makeshifts if attacker.gear.left(gear) != 0), None)

    def chosen(self, attacker: Fighter, wanted: str | int | None) -> Wielded | None:
        if wanted is None:
            return self.ready(attacker)
        found = find(attacker, wanted)
        return self.as_used(found) if found and found.weapon.kind in self.kinds else None

    def is_makeshift(self, attacker: Fighter) -> bool:
        gear = self.ready(attacker)
        return gear is not None and gear.weapon.kind not in self.preferred

    def gear(self, attacker: Fighter, wanted: str | int | None) -> Wielded:
        if gear := self.chosen(attacker, wanted):
            return gear
        raise Refusal("illegal", f"{attacker} has nothing in hand to {self.verb}.")

    def fields(self, options: type[WeaponOptions] = ShotOptions) -> AnyFields:
        """What an action needs to know of this use."""
        return AnyFields(
            tags=ATTACK,
            last_resort=self.is_makeshift,
            choices=lambda fight, attacker: usable_choices(attacker, self.kinds),
            applies=self.applies,
            reach=self.reach,
            missile=self.missile,
            why_not=self.why_not,
            particulars=self.particulars,
            variants=lambda fight, attacker: [options(weapon=name) for name in self.buttons(attacker)],
            arm=self.arm,
            relabel=self.relabel,
            on_objects=True,
        )

    def buttons(self, attacker: Fighter) -> list[str | None]:
        """The weapons that are made for this, and None for a makeshift if that is all there is to hand."""
        names = [gear.name for gear in carried(attacker) if gear.weapon.kind in self.preferred]
        return [*names, None] if self.is_makeshift(attacker) else [*names]

    def arm(self, attacker: Fighter, options: WeaponOptions) -> Wielded | None:
        gear = self.chosen(attacker, options.weapon)
        return find(attacker, gear.name) if gear else None

    def relabel(self, attacker: Fighter, options: WeaponOptions) -> str:
        gear = None if options.weapon is None else self.chosen(attacker, options.weapon)
        if gear is None:
            return self.label.removesuffix(" with")
        automatic = self is SHOOTING and gear.weapon.kind == "automatic"
        return f"{self.label} the {gear.name}{' on automatic' if automatic else ''}"

    def particulars(self, fight: Fight, attacker: Fighter, target: Fighter, options: WeaponOptions) -> str:
        gear = self.chosen(attacker, options.weapon)
        if gear is None:
            return ""
        if gear.weapon.kind not in self.preferred:
            lost = "accuracy, skill and damage do" if is_gun(attacker, gear.name) else "accuracy does"
            return f"Uses the {gear.name}, which is not made for throwing: its {lost} not count."
        if self is SPRAYING and target is not attacker:
            caught = in_the_spread(fight, attacker, target)
            if len(caught) == 1:
                return f"Uses the {gear.name}. {target} is alone in the spread, so this is a shot on automatic."
            names = (f"{each} (a friend)" if each.side == attacker.side else f"{each}" for each in caught)
            return f"Uses the {gear.name}. In the spread: {listed(names)}."
        return f"Uses the {gear.name}."

    def applies(self, fight: Fight, attacker: Fighter, target: Fighter) -> str | None:
        if not any(gear.weapon.kind in self.kinds for gear in carried(attacker)):
            return f"no weapon to {self.verb}"
        return enraged_elsewhere(fight, attacker, target)

    def reach(self, fight: Fight, attacker: Fighter, target: Fighter) -> str | None:
        if in_close_combat(fight, attacker):
            return "in close combat"
        ranges = (self.as_used(gear).weapon.furthest for gear in carried(attacker) if gear.weapon.kind in self.kinds)
        return _out_of_range(fight, attacker, target, max(ranges))

    def why_not(self, fight: Fight, attacker: Fighter, target: Fighter, options: WeaponOptions) -> str | None:
        if options.weapon is None and not self.ready(attacker):
            return f"nothing in hand is ready to {self.verb}"
        if options.weapon is not None and (reason := why_not_with(attacker, options.weapon, self.kinds, self.verb)):
            return reason
        gear = self.gear(attacker, options.weapon)
        if attacker.gear.left(gear) == 0:
            return f"the {gear.name} has no ammunition"
        # Beyond every weapon's range it is `reach` that refuses, and the GM can overrule that.
        if self.reach(fight, attacker, target):
            return None
        return _out_of_range(fight, attacker, target, gear.weapon.furthest)


SHOOTING = Use("shoot with", "Shoot", GUNS, GUNS)
SPRAYING = Use("spray with", "Spray with", ("automatic",), ("automatic",), missile=False)
HURLING = Use("hurl", "Hurl", ("thrown", "melee", "ranged", "automatic"), ("thrown",))


def _out_of_range(fight: Fight, attacker: Fighter, target: Fighter, furthest: int) -> str | None:
    cells = modifiers.range_to(fight, attacker, target)
    return f"out of range: {fight.board.describe(cells)}" if cells > furthest else None


def in_the_spread(fight: Fight, attacker: Fighter, target: Fighter) -> list[Fighter]:
    """The target, and all others in its cell and in the two beside it across the line of fire, walls permitting."""
    board = fight.board
    cells = board.steps(attacker, target)
    middle = min(board.footprint(target), key=lambda cell: board.steps_to(attacker, cell))
    beside = [cell for cell in board.neighbours(middle) if board.steps_to(attacker, cell) == cells][:2]
    others = [f for f in fight.combatants if f not in (attacker, target) and not (f.hidden or f.unseen or f.out)]
    caught = dict.fromkeys(other for cell in (middle, *beside) for other in others if cell in board.footprint(other))
    return [target, *(other for other in caught if not board.barrier(attacker, other))]
