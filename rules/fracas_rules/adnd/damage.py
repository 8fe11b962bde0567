"""How much a blow deals, and what damage does."""

from fracas_rules.adnd.attacks import Strike
from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import DEAD, SUBMISSION, UNCONSCIOUS
from fracas_rules.adnd.results import Damage
from fracas_rules.adnd.sheet import LARGE
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.kit import BodyPart, Mod, Ref, damage_object, dice

_FATAL = {"at-minus-ten": -10, "at-zero": 0}

_RULE, _WEAPONS = Ref("damage"), Ref("weapons")


def roll_damage(fight: Fight, strike: Strike, damage: Damage) -> int:
    points = whole = 0 if damage.share == "none" else _normal_damage(fight, strike)
    if damage.share == "glancing":
        points = whole // 4
        fight.note(strike.by, "Glancing blow", f"A quarter of {whole}: {points}", "printed", _RULE)
    elif damage.share == "half":
        points = max(1, whole // 2)
        fight.note(strike.by, "Half damage", f"Half of {whole}, at least 1: {points}", "house", _RULE)
    elif damage.share == "double":
        points = whole * 2
        fight.note(strike.by, "Double damage", f"Twice {whole}: {points}", "printed", _RULE)
    if damage.extra:
        points += fight.roll(strike.by, "Chart damage", damage.extra, "house", _RULE)
    return points


def _normal_damage(fight: Fight, strike: Strike) -> int:
    row, mods = fight.book.dice[strike.attack.kind], [*fight.book.build(strike.by.sheet).damage]
    rolled, origin, ref = dice(row.dice), row.origin, row.ref
    if weapon := strike.weapon:
        large = weapon.large if strike.on.sheet.size in LARGE else None
        rolled, origin, ref = dice(large or weapon.damage), "base" if large else "house", _WEAPONS
        if large:
            fight.note(strike.by, "Large target", f"{rolled} in place of {dice(weapon.damage)}", origin, ref)
        if weapon.kind == "missile":
            mods = []
        if weapon.magic:
            mods.append(Mod("Magic", weapon.magic, "base"))
        if weapon.specialised and strike.feet is None:
            mods.append(fight.book.modifiers["specialised-damage"])
    points = fight.roll(strike.by, "Damage", rolled, origin, ref, mods, kind="damage")
    if points < 1:
        fight.note(strike.by, "Least damage", "1", "base", _RULE)
    return points if points > 1 else 1


def wound(fight: Fight, fighter: Fighter, points: int, part: BodyPart | None, *, lasting: bool) -> None:
    """Damage that is not `lasting` is unarmed damage."""
    fight.blow(fighter, None, points, part)
    if not points:
        return
    if fighter.prop:
        damage_object(fight, fighter, points)
        return
    state = fighter.state
    if lasting:
        state.lasting += points
        _kill_if_fatal(fight, fighter)
    else:
        state.unarmed += points
    if part:
        state.marks[part] = state.marks.get(part, 0) + points
    if fighter.holding and fight.let_go(fighter, None, SUBMISSION):
        fight.say(f"{fighter} is hurt, and loses the submission hold")
    count_hit_points(fight, fighter)


def _kill_if_fatal(fight: Fight, fighter: Fighter) -> None:
    fatal, left = _FATAL.get(fight.book.settings.death), fighter.sheet.hp - fighter.state.lasting
    if fatal is not None and left <= fatal and DEAD not in fighter.conditions:
        fight.impose(fighter, DEAD)
        fight.effect(fighter, "dead")
        working = f"Lasting damage leaves {left} hit points, and {fatal} is death".replace("-", "−")
        fight.note(fighter, "Death", working, "base", Ref("death"))
        fight.say(f"{fighter} is killed")


def count_hit_points(fight: Fight, fighter: Fighter) -> None:
    """A fighter with none left is unconscious. All can see that, though not the hit points."""
    none_left = fighter.state.damage >= fighter.sheet.hp
    if none_left == (UNCONSCIOUS in fighter.conditions):
        return
    if none_left:
        fight.impose(fighter, UNCONSCIOUS)
        if DEAD not in fighter.conditions:
            fight.say(f"{fighter} falls unconscious")
    else:
        fight.lift(fighter, UNCONSCIOUS)
        if not fighter.out:
            fight.say(f"{fighter} comes round")


def split_damage(fight: Fight, fighter: Fighter) -> None:
    """After a fight most unarmed damage turns out to be temporary. The numbers chart says how much stays."""
    state = fighter.state
    if not state.unarmed:
        return
    share = fight.book.numbers["lasting"]
    lasting = state.unarmed * share.value // 100
    temporary = state.unarmed - lasting
    working = f"{state.unarmed} in all: {lasting} lasting, {temporary} temporary"
    fight.note(fighter, "Unarmed damage", working, share.origin, Ref("temporary-damage"))
    state.lasting, state.temporary, state.unarmed = state.lasting + lasting, state.temporary + temporary, 0


def mend(state: State, points: int) -> int:
    """Temporary damage goes first and lasting damage last. Returns how much there was to mend."""
    before = state.damage
    left = mended = min(points, before)
    state.temporary, left = max(0, state.temporary - left), max(0, left - state.temporary)
    state.unarmed, left = max(0, state.unarmed - left), max(0, left - state.unarmed)
    state.lasting -= left
    if mended:
        faded = {part: mark * state.damage // before for part, mark in state.marks.items()}
        state.marks = {part: mark for part, mark in faded.items() if mark}
    return mended
