"""A blow that has landed: where, how hard, and what it does."""

from functools import partial

from msgspec import Struct

from fracas_rules.d100 import telling
from fracas_rules.d100.book import DAMAGE_DIE, Fight, Spot, roll_amount
from fracas_rules.d100.charts import DamageRow, Grade
from fracas_rules.d100.conditions import BEATEN, DEAD, STUNNED, take_stock
from fracas_rules.d100.fatigue import tire
from fracas_rules.d100.gear import empty_arm
from fracas_rules.d100.shock import roll_shock
from fracas_rules.d100.state import INJURED, Fighter, Injury, Location, Severity, lower, score
from fracas_rules.kit import Dice, Mod, Ref, Tone, aftermath, damage_object, in_words, row_for, total

_D6, _LOCATION, _PARTS = Dice(1, 6), Ref("location"), Ref("parts")
DAMAGE_RULE = Ref("damage-rating")
_AMOUNTS = {"injure": "Rounds useless", "maim": "Points lost"}
_MULTIPLIERS = {"x2": ("Rating doubled", 2), "x4": ("Rating quadrupled", 4)}


class Blow(Struct, frozen=True):
    """An attack's damage rating and its sentence, which names the part that is hit after `before` and `link`."""

    rating: tuple[Mod, ...]
    before: str
    after: str = ""
    location: Location | None = None
    part: str | None = None
    link: str = " in the"


def muscle(attacker: Fighter) -> Mod:
    return Mod("Strength / 5", score(attacker, "strength") // 5, "house")


def roll_location(fight: Fight, who: Fighter, target: Fighter) -> Location:
    row = fight.look_up(who, "Location", _D6, fight.book.anatomies[target.body].location_scale, "printed", _LOCATION)
    return row.id  # type: ignore[return-value]


def roll_spot(fight: Fight, who: Fighter, target: Fighter, location: Location | None, part: str | None = None) -> Spot:
    """An aimed blow skips the first die."""
    anatomy, location = fight.book.anatomies[target.body], location or roll_location(fight, who, target)
    if part:
        return anatomy.spot(location, part)
    return fight.look_up(who, "Part", _D6, anatomy.part_scales[location], "printed", _PARTS)


def protection(fight: Fight, target: Fighter, location: Location, armoured: bool = True) -> list[Mod]:
    size, armour = fight.book.sizes[target.sheet.size], target.sheet.armour
    mods = [Mod("Target’s size", size.damage, size.origin)] if size.damage else []
    if armoured:
        points = armour.arms if "arm" in location else armour.legs if "leg" in location else getattr(armour, location)
        mods.append(Mod("Armour", -points, "house", target.id))
    return mods


@aftermath
def land(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, grade: Grade) -> None:
    """An object has no locations, and its armour is that of the torso."""
    if target.prop:
        row = _roll_damage(fight, attacker, target, blow, grade, "torso")
        broke = batter(fight, target, row.id)
        told = telling.outcome(grade, row.id, telling.breakage(row.id, broke))
        fight.headline(f"{blow.before}{blow.after}: {told}", "out" if broke else "hit")
        return
    spot = roll_spot(fight, attacker, target, blow.location, blow.part)
    row = _roll_damage(fight, attacker, target, blow, grade, spot.location)
    was_out = target.out
    suffer(fight, target, spot, row, attacker)
    if grade in _MULTIPLIERS:
        fight.critical()
    fight.score(attacker, target, hurt=row.id != "none")
    tone: Tone = "out" if target.out and not was_out else "hit"
    fight.headline(lambda: f"{blow.before}{blow.link} {spot}{blow.after}: {telling.outcome(grade, row.id)}", tone)


def _roll_damage(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, grade: Grade, at: Location) -> DamageRow:
    mods, against = list(blow.rating), protection(fight, target, at)
    if grade == "glance":
        halved = partial(fight.book.damage_scale, after_halving=total(against))
        # The faces that the step says are needed allow for armour, so it must count as holding the target's secret.
        mods.append(Mod("Protection", 0, "house", target.id))
        row = fight.check(attacker, "Damage", DAMAGE_DIE, mods, halved, "house", DAMAGE_RULE, kind="damage")
        fight.note(None, "Glance", "The die and the rating are halved before armour", "house", DAMAGE_RULE)
        fight.note(target, "Protection", "Counted after halving", "house", DAMAGE_RULE, against)
        return row
    if grade in _MULTIPLIERS:
        label, times = _MULTIPLIERS[grade]
        mods.append(Mod(label, (times - 1) * total(mods), "house"))
    mods += attacker.modifiers("damage") + against
    return fight.check(attacker, "Damage", DAMAGE_DIE, mods, fight.book.damage_scale, "house", DAMAGE_RULE)


def batter(fight: Fight, thing: Fighter, result: str) -> bool:
    """A result of the damage chart, on an object. Whether that breaks it."""
    fight.blow(thing, None, result)
    row = fight.book.breakage.get(result)
    if row is None:
        return False
    fight.note(None, "Damage to an object", f"{in_words(result)} counts as {row.points}", row.origin, row.ref)
    return damage_object(fight, thing, row.points)


def harm(fight: Fight, victim: Fighter, damage: int, source: str | None) -> None:
    """Damage that no blow dealt, such as a power's or a fire's."""
    location = "torso" if victim.prop else roll_location(fight, victim, victim)
    mods = [Mod("Damage", damage, "house"), *protection(fight, victim, location)]
    fight.note(victim, "After size and armour", str(total(mods)), "house", DAMAGE_RULE, mods)
    be_hit(fight, victim, location, None, row_for(fight.book.damage, total(mods)), source)


def linger(fight: Fight, victim: Fighter, damage: int, source: str | None) -> None:
    """A poison or a bleeding wound, against which size counts and armour does not."""
    spot, was_out = roll_spot(fight, victim, victim, None), victim.out
    mods = [Mod("Damage", damage, "house"), *protection(fight, victim, spot.location, armoured=False)]
    row = row_for(fight.book.damage, total(mods))
    fight.note(victim, "After size", str(total(mods)), "house", DAMAGE_RULE, mods)
    fight.note(None, "Damage chart", in_words(row.id), row.origin, row.ref)
    suffer(fight, victim, spot, row, None)
    if row.id == "none":
        fight.headline(f"{victim} is none the worse{f' for {source}' if source else ''}", "stopped")
    else:
        sentence = f"{victim} is hurt in the {spot}{f' by {source}' if source else ''}: {telling.HARMS[row.id]}"
        fight.headline(sentence, "out" if victim.out and not was_out else "hit")


@aftermath
def be_hit(
    fight: Fight, victim: Fighter, location: Location, part: str | None, row: DamageRow, source: str | None
) -> None:
    """The rest of such damage, once its row is known."""
    by, was_out = f" by {source}" if source else "", victim.out
    spot = None if victim.prop else roll_spot(fight, victim, victim, location, part)
    fight.note(None, "Damage chart", in_words(row.id), row.origin, row.ref)
    if spot:
        suffer(fight, victim, spot, row, None)
        sentence = f"{victim} is hit in the {spot}{by}: {telling.HARMS[row.id]}"
    else:
        sentence = f"{victim} is hit{by}: {telling.breakage(row.id, batter(fight, victim, row.id))}"
    fight.headline(sentence, "out" if victim.out and not was_out else "hit")


def suffer(fight: Fight, target: Fighter, spot: Spot, row: DamageRow, source: Fighter | None) -> None:
    """A row of the damage chart, with its dice and its shock roll."""
    label = _AMOUNTS.get(row.id)
    amount = roll_amount(fight, target, label, row) if label else 0
    inflict(fight, target, spot, row.id, amount)
    if row.shock and DEAD not in target.conditions and not (target.body == "animal" and fight.gone(target)):
        fight.effect(target, "shock")
        roll_shock(fight, target.id, source.id if source else None)


def inflict(fight: Fight, target: Fighter, spot: Spot, result: str, amount: int) -> None:
    """`amount` is the rounds for which an injury lasts, or the points that a maiming takes."""
    fight.blow(target, spot.location, result)
    state, again = target.state, result == "stun" and STUNNED in target.conditions
    if result == "stun":
        fight.effect(target, "stunned")
        if not target.out:
            fight.impose(target, STUNNED, 1)
    elif result in INJURED:
        was_out, was_up = target.out, state.posture != "prone"
        _disable(fight, target, spot, result, amount)
        state.rallied = False
        take_stock(fight, target)
        if spot.location.endswith("arm"):
            empty_arm(fight, target, spot.location)
        if target.out:
            fight.effect(target, "out")
            if target.out != was_out and (was_out != BEATEN.label or DEAD in target.conditions):
                telling.put_out(fight, target, spot)
        elif spot.location.endswith("leg"):
            fight.effect(target, "prone")
            fight.say(f"{target} falls, and can only crawl" if was_up else f"{target} can only crawl")
    if fight.book.settings.fatigue:
        tire(fight, target, result)
    if result == "stun" and not target.out:
        fight.say(f"{target} is already stunned, and loses no more" if again else f"{target} loses the next action")


def _disable(fight: Fight, target: Fighter, spot: Spot, severity: Severity, amount: int) -> None:
    injury = Injury(spot.location, spot.part, severity, spot.vital)
    target.state.injuries.append(injury)
    if severity == "injure":
        # Someone hit by a riposte or a counter in their own turn has acted in this round.
        place, answered = fight.tracker.places.get(target.id), fight.tracker.current == target.id and fight.depth > 0
        injury.rounds, injury.waiting = amount, place is not None and (place.acted or answered)
    elif severity == "maim":
        lower(target, telling.maimed_score(fight, target, spot), amount)
    elif severity == "destroy" and spot.vital:
        fight.impose(target, DEAD)
        fight.effect(target, "dead")
    telling.injured(fight, target, spot, injury, amount)
