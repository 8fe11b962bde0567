"""Ranged combat: shots, bursts, sprays and thrown weapons."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from fracas_rules.d100 import chances, modifiers, telling
from fracas_rules.d100.amounts import roll_amount
from fracas_rules.d100.arms import GUNS, Wielded
from fracas_rules.d100.blows import Attack, unopposed
from fracas_rules.d100.book import Fight
from fracas_rules.d100.chances import Means, total
from fracas_rules.d100.charts import AUTOFIRE, SUCCESSES
from fracas_rules.d100.conditions import ATTACK, enraged_elsewhere
from fracas_rules.d100.damage import Blow, land, muscle
from fracas_rules.d100.defences import DODGE, can_step_aside
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.gear import (
    as_missile,
    carried,
    find,
    in_hand,
    is_gun,
    usable_choices,
    why_not_with,
)
from fracas_rules.d100.opposed import roll_alone
from fracas_rules.d100.options import ShotOptions, WeaponOptions
from fracas_rules.d100.sheet import WeaponKind
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import ActionFields, Mod, Ref, Refusal, action, listed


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

    def fields(self, options: type[ShotOptions | WeaponOptions] = ShotOptions) -> ActionFields[Any, Any, Any, Any]:
        """What an action needs to know of this use."""
        return ActionFields(
            tags=ATTACK,
            options=options,
            last_resort=self.is_makeshift,
            choices=self.choices,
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

    def arm(self, attacker: Fighter, options: ShotOptions | WeaponOptions) -> Wielded | None:
        gear = self.chosen(attacker, options.weapon)
        return find(attacker, gear.name) if gear else None

    def relabel(self, attacker: Fighter, options: ShotOptions | WeaponOptions) -> str:
        gear = None if options.weapon is None else self.chosen(attacker, options.weapon)
        if gear is None:
            return self.label.removesuffix(" with")
        return f"{self.label} the {gear.name}" + " on automatic" * (
            self is SHOOTING and gear.weapon.kind == "automatic"
        )

    def particulars(
        self, fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions | WeaponOptions
    ) -> str:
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

    def choices(self, fight: Fight, attacker: Fighter) -> dict[str, dict[str, str]]:
        return usable_choices(attacker, self.kinds)

    def applies(self, fight: Fight, attacker: Fighter, target: Fighter) -> str | None:
        if not any(gear.weapon.kind in self.kinds for gear in carried(attacker)):
            return f"no weapon to {self.verb}"
        return enraged_elsewhere(fight, attacker, target)

    def reach(self, fight: Fight, attacker: Fighter, target: Fighter) -> str | None:
        if in_close_combat(fight, attacker):
            return "in close combat"
        furthest = max(
            self.as_used(gear).weapon.furthest for gear in carried(attacker) if gear.weapon.kind in self.kinds
        )
        return _out_of_range(fight, attacker, target, furthest)

    def why_not(
        self, fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions | WeaponOptions
    ) -> str | None:
        if options.weapon is None:
            if not self.ready(attacker):
                return f"nothing in hand is ready to {self.verb}"
        elif reason := why_not_with(attacker, options.weapon, self.kinds, self.verb):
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


def _dodges(fight: Fight, target: Fighter, tries: str) -> bool:
    """A target who dodges rolls nothing: their Agility comes off the chance."""
    fight.headline(tries, "pending")
    if not can_step_aside(fight, target) or not fight.defend(target, f"{tries}. Does {target} dodge?", (DODGE,)):
        return False
    fight.say(f"{target} tries to dodge")
    return True


def _chance(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, aimed: Location | None) -> list[Mod]:
    chance = chances.strike(attacker, Means(gear)) + modifiers.for_the_shooter(fight, attacker, aimed)
    return chance + modifiers.for_artillery(fight, attacker, target) if gear.weapon.kind == "artillery" else chance


def _spend(attacker: Fighter, target: Fighter, gear: Wielded) -> None:
    state = attacker.state
    state.steadied = False
    attacker.gear = attacker.gear.spend(gear)
    earlier = state.ranging_rounds if state.ranging_on == target.id else 0
    state.ranging_on, state.ranging_rounds = (target.id, earlier + 1) if gear.weapon.kind == "artillery" else (None, 0)


def _bullet(gear: Wielded, before: str, after: str = "", aimed: Location | None = None) -> Blow:
    return Blow((Mod("Weapon", gear.weapon.damage, "house"),), before, after, aimed)


def _hits(fight: Fight, attacker: Fighter, row_id: str) -> int:
    row = fight.book.autofire[row_id]
    return roll_amount(fight, attacker, "Hits", row.hits, row.origin, AUTOFIRE.ref(row))


def _further_hit(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, hits: str, link: str) -> None:
    """Only the first hit of a burst is aimed or multiplied."""
    if not fight.past_harm(target):
        fight.card(attacker, target, "spray")
        land(fight, attacker, target, replace(_bullet(gear, f"{attacker}’s burst {hits}"), link=link), "hit")


def in_the_spread(fight: Fight, attacker: Fighter, target: Fighter) -> list[Fighter]:
    """The target, and all others in its cell and in the two beside it across the line of fire, walls permitting."""
    board = fight.board
    cells = board.steps(attacker, target)
    middle = min(board.footprint(target), key=lambda cell: board.steps_to(attacker, cell))
    beside = [cell for cell in board.neighbours(middle) if board.steps_to(attacker, cell) == cells][:2]
    others = [f for f in fight.combatants if f not in (attacker, target) and not (f.hidden or f.unseen or f.out)]
    caught = dict.fromkeys(other for cell in (middle, *beside) for other in others if cell in board.footprint(other))
    return [target, *(other for other in caught if not board.barrier(attacker, other))]


@action("shoot", "ranged", **SHOOTING.fields())
def shoot(fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions) -> None:
    """Shoot at one target. An automatic weapon can hit several times."""
    _shoot(fight, attacker, target, SHOOTING.gear(attacker, options.weapon), options.aimed, "Shoot")


def _shoot(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, aimed: Location | None, label: str) -> None:
    tries = f"{attacker} shoots at {target} with the {gear.name}"
    dodging = _dodges(fight, target, tries)
    chance = _chance(fight, attacker, target, gear, aimed)
    chance += modifiers.for_the_target(fight, attacker, target, dodging)
    _spend(attacker, target, gear)
    grade = roll_alone(fight, attacker, label, chance, "attack", gear)
    if grade not in SUCCESSES:
        telling.miss(fight, tries, grade)
        return
    fight.lands()
    hits = 1
    if gear.weapon.kind == "automatic":
        cells = modifiers.range_to(fight, attacker, target)
        band = "melee" if cells <= 1 else "effective" if cells <= gear.weapon.effective else "extreme"
        hits = _hits(fight, attacker, f"{band}-range")
    if hits > 1:
        fight.say("The burst hits twice" if hits == 2 else f"The burst hits {hits} times")
    blow = _bullet(gear, f"{attacker} shoots {target}", f" with the {gear.name}", aimed)
    land(fight, attacker, target, blow, grade)
    for _ in range(hits - 1):
        fight.follow_up(_further_hit, attacker, target, gear, f"hits {target} again", ", in the")


@action("spray", "ranged", **SPRAYING.fields(WeaponOptions))
def spray(fight: Fight, attacker: Fighter, target: Fighter, options: WeaponOptions) -> None:
    """Sweep automatic fire over the target’s cell and the two beside it, friends and all."""
    targets = in_the_spread(fight, attacker, target)
    gear = SPRAYING.gear(attacker, options.weapon)
    if len(targets) == 1:
        fight.note(None, "Alone in the spread", "A burst at one target", "house", Ref("bursts"))
        _shoot(fight, attacker, target, gear, None, "Spray")
        return
    dodging = [_dodges(fight, each, f"{attacker} sprays fire at {each} with the {gear.name}") for each in targets]
    by_target = [
        modifiers.for_the_target(fight, attacker, each, dodges) for each, dodges in zip(targets, dodging, strict=True)
    ]
    chance = _chance(fight, attacker, target, gear, None) + by_target[0]
    # The difference can give away any target's Agility, so it is kept as close as the best kept of them.
    secret = next((each for each in targets if each.npc), targets[-1])
    harder_by = min(map(total, by_target)) - total(by_target[0])
    chance.append(Mod("Hardest target in the spread", harder_by, "house", secret.id))
    fight.note(None, "In the spread", ", ".join(map(str, targets)), "house", Ref("bursts"))
    _spend(attacker, target, gear)
    grade = roll_alone(fight, attacker, "Spray", chance, "attack", gear)
    if grade not in SUCCESSES:
        telling.miss(fight, f"{attacker} sprays fire at {target} with the {gear.name}", grade)
        return
    fight.lands()
    hits = _hits(fight, attacker, "spray")
    land(fight, attacker, target, _bullet(gear, f"{attacker} sprays fire and hits {target}"), grade)
    if hits > len(targets):
        wasted = hits - len(targets)
        fight.say(
            f"Nobody in a spread is hit twice, so {wasted} of the {hits} hits {'go' if wasted > 1 else 'goes'} wide"
        )
    for other in targets[hits:]:
        fight.say(f"The hits run out before they reach {other}")
    for other in targets[1:hits]:
        fight.follow_up(_further_hit, attacker, other, gear, f"also hits {other}", " in the")


@action("hurl", "ranged", **HURLING.fields())
def hurl(fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions) -> None:
    """Throw a weapon, which lands in the target’s cell."""
    gear = HURLING.gear(attacker, options.weapon)
    tries = f"{attacker} hurls the {gear.name} at {target}"
    dodging = _dodges(fight, target, tries)
    chance = _chance(fight, attacker, target, gear, options.aimed) + modifiers.for_a_hurl(fight, attacker, target, gear)
    chance += modifiers.for_the_target(fight, attacker, target, dodging)
    if is_gun(attacker, gear.name):
        fight.note(attacker, "Hurled as an object", "No skill, and no damage of its own", "house", Ref("hurled-guns"))
    rating = (Mod("Weapon", gear.weapon.damage, "house"), muscle(attacker))
    blow = Blow(rating, f"{attacker} hurls the {gear.name} and hits {target}", "", options.aimed)
    grade = unopposed(fight, attacker, target, Attack("Hurl", chance, blow, tries, gear))
    attacker.state.steadied = False
    if grade != "fumble":
        if gear.weapon.kind == "thrown":
            _spend(attacker, target, gear)
        if gear.weapon.kind != "thrown" or not attacker.gear.left(gear):
            attacker.gear = attacker.gear.drop(gear, target.at)


RANGED_ACTIONS = (shoot, spray, hurl)
