"""A `FullRuleSet` with the plainest of rules, on which what the engine adds to one is tested."""

from typing import Annotated, Literal

from msgspec import Struct

from fracas_rules import kit
from fracas_rules.engine.rules import Rules
from fracas_rules.kit import Mod, at_most, dice
from fracas_schema.exchanges import Piece
from tests.rules.bout import Bout

DEAD = kit.ConditionRule(id="dead", label="Dead", icon="dead", out=True, outlasts_combat=True)
DOWN = kit.ConditionRule(id="down", label="Down", icon="out", out=True, outlasts_combat=True)
PIN = kit.HoldRule(id="pin", label="Pin", firm=True)


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = "club"
    damage: int = 2
    range: int = 1
    load: int | None = None


class Power(kit.Power, frozen=True, kw_only=True):
    roll: Literal["aim"] | None = None
    save: Literal["wits"] | None = None


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    hp: int = 10
    attacks: int = 1
    weapons: Annotated[tuple[Weapon, ...], *kit.WEAPONS] = ()
    powers: Annotated[tuple[Power, ...], *kit.POWERS] = ()
    morale: kit.Morale = None
    body: kit.Body = None
    prop: kit.Prop[Weapon] | None = None
    extras: kit.Extras = None


class State(Struct):
    damage: int = 0


class Settings(Struct, frozen=True):
    morale: bool = True


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: kit.WeaponName = None


def chosen(actor, options):
    return actor.gear.find(options.weapon) if options.weapon else next(iter(actor.gear.in_hand), None)


def why_not(fight, actor, target, options):
    arm = chosen(actor, options)
    too_far = fight.board.steps(actor, target) > (arm.weapon.range if arm else 1)
    return (arm and actor.gear.why_not(arm, 1)) or ("too far" if too_far else None)


@kit.action(
    "punch",
    "attack",
    options=Options,
    why_not=why_not,
    arm=chosen,
    variants=lambda fight, actor: [Options(arm.name) for arm in actor.gear.arms],
    repeats=True,
    on_objects=True,
    for_animals=True,
)
def hit(fight, attacker, target, options):
    """Hits on 1D10 at or under 6, less cover and poor light. A fist does 1 damage, and a weapon its own."""
    arm = chosen(attacker, options)
    fight.count_attack(attacker, arm.name if arm else "", attacker.sheet.attacks)
    attacker.gear = attacker.gear.spend(arm) if arm else attacker.gear
    hindered = kit.cover(fight, attacker, target).level + kit.poor_light(fight, attacker, target).level
    mods = [Mod("Skill", 6, "house"), Mod("Hindered", -hindered, "house")]
    if not fight.check(attacker, "Hit", dice("1D10"), mods, at_most, "house", kind="attack"):
        fight.headline(f"{attacker} misses {target}", "miss")
        return
    fight.lands()
    damage = arm.weapon.damage if arm else 1
    fight.harm(target, damage, None)
    fight.score(attacker, target, hurt=damage > 0)


@kit.action("hold", "attack", offered=False)
def pin(fight, attacker, target, options):
    fight.seize(attacker, target, PIN)
    fight.headline(f"{attacker} pins {target}")


@kit.direct_edit("harm")
def kill(fight, fighter, _, options):
    fight.impose(fighter, DEAD)
    fight.headline(f"{fighter} dies")


class Skirmish(kit.FullRuleSet):
    id, name, summary, unit = "skirmish", "Skirmish", "", "m"
    sheet, state, settings, weapon, power, death = Sheet, State, Settings, Weapon, Power, DEAD
    reference = kit.read_reference("")
    actions, edits, conditions, holds = (hit, pin), (kill,), (DEAD, DOWN), (PIN,)
    grid = kit.Grid(kind="square", columns=30, rows=30, scale=2, units="m")

    def open_book(self, settings, charts):
        return None

    def status(self, fight, fighter):
        health = max(0, 1 - fighter.state.damage / fighter.sheet.hp)
        return kit.Status(health=health, health_detail="", out=fighter.out, posture="standing")

    def roll_initiative(self, fight, fighter):
        return fight.roll(fighter, "Initiative", dice("1D6"), "house")

    def stride(self, fight, fighter):
        return 4

    def attacks(self, fight, fighter):
        return fighter.sheet.attacks

    def arm(self, book, weapon):
        return kit.Arm(name=weapon.name, weapon=weapon, icon="club", summary="", load=weapon.load, reloads=True)

    def out_of_reach(self, fight, actor, target):
        return "too far" if fight.board.steps(actor, target) > 1 else None

    def power_roll(self, fight, user, target, power):
        return fight.check(user, "Aim", dice("1D10"), [Mod("Skill", 7, "house")], at_most, "house", kind="attack")

    def power_save(self, fight, target, power):
        return fight.check(target, "Save", dice("1D10"), [Mod("Wits", 4, "house")], at_most, "house", kind="save")

    def harm(self, fight, victim, damage, source):
        fight.blow(victim, None, damage)
        fight.headline(f"{victim} takes {damage} damage" + (f" from {source}" if source else ""), "hit")
        if victim.prop:
            kit.damage_object(fight, victim, damage)
            return
        victim.state.damage += damage
        if victim.state.damage >= victim.sheet.hp:
            fight.impose(victim, DOWN)

    def heal(self, fight, patient, points):
        patient.state.damage = max(0, patient.state.damage - points)
        fight.lift(patient, DOWN)
        fight.headline(f"{patient} is healed of {points} damage")

    def first_aid(self, fight, medic, patient):
        fight.lands()
        self.heal(fight, patient, 1)

    def rest(self, fight, fighter, days, in_bed):
        fighter.state.damage = max(0, fighter.state.damage - days)


RULES = Rules(Skirmish(), {}, {})


def skirmish(attacker=None, defender=None, *, rules=RULES, **more):
    """The attacker is at (5, 5), and by default the defender at (6, 5). A cell is 2 m."""
    return Bout(rules, attacker, defender, **more)


def other(fighter_id, side, at, **sheet):
    return Piece(id=fighter_id, side=side, sheet=sheet, state={}, at=at)
