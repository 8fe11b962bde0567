"""What damage does to a fighter."""

from functools import partial

from fracas_rules.kit import BodyPart, ConditionRule, Dice, Mod, Ref, at_most, derived, narration, row_for
from fracas_rules.t2k.book import Book, Fight, Fighter, WoundRow, spoken
from fracas_rules.t2k.conditions import BEATEN, DEAD, OUT, STUNNED, UNCONSCIOUS
from fracas_rules.t2k.sheet import Sheet

_D6, _STUN, _BEATEN = Dice(1, 6), Ref("stun"), Ref("beaten")
_STAYS_CLEAR = partial(at_most, yes="Not stunned", no="Stunned")

_GOES_OUT = {BEATEN: "is beaten", UNCONSCIOUS: "is knocked out", DEAD: "is killed"}
_BY_GRAVITY = (None, *OUT.values())


def capacity(book: Book, sheet: Sheet, location: BodyPart) -> int:
    row = book.capacities[location]
    return row.times_str * sheet.str + row.times_con * sheet.con


@derived
def wound_level(book: Book, sheet: Sheet, location: BodyPart, damage: int) -> WoundRow:
    percent_rounded_up = -(-100 * damage // capacity(book, sheet, location))
    return row_for(book.wound_levels, percent_rounded_up)


def initiative(book: Book, fighter: Fighter, roll: int = 0) -> int:
    """Only the worst wound counts. The roll only breaks ties."""
    sheet, worst = fighter.sheet, 0
    for location, damage in fighter.state.wounds.items():
        if (penalty := wound_level(book, sheet, location, damage).initiative) < worst:
            worst = penalty
    return sheet.initiative + worst if sheet.initiative + worst > 1 else 1


def strength(book: Book, fighter: Fighter) -> int:
    """STR as it counts for damage."""
    for location, damage in fighter.state.wounds.items():
        if wound_level(book, fighter.sheet, location, damage).halves_strength:
            return fighter.sheet.str // 2
    return fighter.sheet.str


def usable(book: Book, fighter: Fighter, limb: BodyPart) -> bool:
    damage = fighter.state.wounds.get(limb)
    return not damage or not wound_level(book, fighter.sheet, limb, damage).disables_limb


def has_both_legs(book: Book, fighter: Fighter) -> bool:
    return not fighter.state.wounds or (usable(book, fighter, "right-leg") and usable(book, fighter, "left-leg"))


def good_arm(book: Book, fighter: Fighter) -> BodyPart:
    return "right-arm" if usable(book, fighter, "right-arm") else "left-arm"


def lacks_a_leg(book: Book, fighter: Fighter) -> str | None:
    return None if has_both_legs(book, fighter) else "it takes two good legs"


def lacks_an_arm(book: Book, fighter: Fighter) -> str | None:
    return None if usable(book, fighter, good_arm(book, fighter)) else "it takes one good arm"


def most_damage_borne(book: Book, fighter: Fighter) -> int | None:
    """The total damage above which the fighter is beaten, or None if they never are."""
    who = book.settings.beaten
    return fighter.sheet.str + fighter.sheet.con if who == "everyone" or (who == "npcs" and fighter.npc) else None


def rise_if_able(book: Book, fighter: Fighter) -> None:
    if not fighter.out and has_both_legs(book, fighter):
        fighter.state.prone = False


def out_by_wounds(book: Book, fighter: Fighter) -> ConditionRule | None:
    """The gravest thing that the fighter's wounds call for."""
    wounds, most = fighter.state.wounds, most_damage_borne(book, fighter)
    out = BEATEN if most is not None and sum(wounds.values()) > most else None
    for location, damage in wounds.items():
        level = wound_level(book, fighter.sheet, location, damage)
        if (result := level.on_the_head if location == "head" else level.elsewhere) and out is not DEAD:
            out = OUT[result]
    return out


def worse_by(fighter: Fighter, out: ConditionRule | None) -> int:
    """How many steps graver this is than the fighter's present state. Under 0, it is milder."""
    present = next((each for each in OUT.values() if each in fighter.conditions), None) if fighter.out else None
    return _BY_GRAVITY.index(out) - _BY_GRAVITY.index(present)


def set_out(fight: Fight, fighter: Fighter, out: ConditionRule | None) -> None:
    fight.lift(fighter, *OUT.values())
    if out:
        fight.impose(fighter, out)


def hurt(fight: Fight, fighter: Fighter, location: BodyPart, damage: int) -> None:
    """Damage from a blow: a wound, and perhaps a knockdown or a stun."""
    wound(fight, fighter, location, damage)
    state, sheet = fighter.state, fighter.sheet
    if not damage:
        return
    state.phase_damage += damage
    if state.phase_damage > sheet.agl and not state.prone:
        if not fighter.out:
            working = f"{state.phase_damage} damage in this phase is more than AGL {sheet.agl}"
            fight.note(fighter, "Knockdown", working, "base", Ref("knockdown"))
        fall(fight, fighter, "" if fighter.out else "is knocked down")
    if fighter.out:
        state.prone = True
    elif location == "head" and STUNNED not in fighter.conditions:
        resisted = (Mod("CON", sheet.con, "base"), Mod("Damage to the head", -damage, "base"))
        if not fight.check(fighter, "Stun", _D6, resisted, _STAYS_CLEAR, "base", _STUN, kind="save"):
            fight.impose(fighter, STUNNED)
            fight.effect(fighter, "stunned")
            fight.say(f"{fighter} is stunned until the turn ends")


def wound(fight: Fight, fighter: Fighter, location: BodyPart, damage: int) -> None:
    """Add damage to a location, with all that follows from the new totals."""
    fight.blow(fighter, location, damage)
    if not damage:
        return
    book, state = fight.book, fighter.state
    state.wounds[location] = state.wounds.get(location, 0) + damage
    _tell_of_wound(fight, fighter, location, damage)
    out = out_by_wounds(book, fighter)
    if out and worse_by(fighter, out) > 0:
        set_out(fight, fighter, out)
        fight.effect(fighter, out.id)
        if out is BEATEN:
            total, most = sum(state.wounds.values()), most_damage_borne(book, fighter)
            fight.note(fighter, "Beaten", f"{total} damage in all is more than {most} (STR + CON)", "house", _BEATEN)
        fight.say(lambda: f"{fighter} {_GOES_OUT[out]}")
    elif location.endswith("leg") and not usable(book, fighter, location):
        fall(fight, fighter, "cannot stand, and falls")


def fall(fight: Fight, fighter: Fighter, how: str = "") -> None:
    """The fighter ends prone. `how` tells of it, unless the headline does."""
    if not fighter.state.prone:
        fighter.state.prone = True
        fight.effect(fighter, "prone")
        if how:
            fight.say(lambda: f"{fighter} {how}")


@narration
def _tell_of_wound(fight: Fight, fighter: Fighter, location: BodyPart, damage: int) -> None:
    book, sheet, total = fight.book, fighter.sheet, fighter.state.wounds[location]
    level = wound_level(book, sheet, location, total)
    working = f"{total} damage to the {spoken(fighter, location)}, of capacity {capacity(book, sheet, location)}"
    penalty = f"; Initiative −{-level.initiative}" if level.initiative else ""
    fight.note(fighter, "Wound", f"{level.id.capitalize()}: {working}{penalty}", level.origin, level.ref)
    if total == damage or level is not wound_level(book, sheet, location, total - damage):
        injury = "a scratch on" if level.id == "scratch" else f"a {level.id} wound to"
        useless = ", which is now useless" if level.disables_limb and location.endswith(("arm", "leg")) else ""
        fight.say(f"{fighter} has {injury} the {spoken(fighter, location)}{useless}")
        if level.id == "critical":
            fight.critical()
