"""Every condition and hold, and when injuries put a fighter out."""

from fracas_rules.d100.book import Fight, spot_name
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import ConditionRule, Data, Grip, HoldRule, Origin, counted

ATTACK = ("attack",)
"""The tags of an attack."""


def _out(label: str, icon: str, origin: Origin = "house", id: str = "") -> ConditionRule:
    """The token says why a fighter is out, so only a further reason needs a badge."""
    return ConditionRule(label, icon, origin, id=id, out=True, shown=lambda fighter: fighter.out != label)


def _costs_turns(label: str, icon: str, origin: Origin, sentence: str, id: str = "") -> ConditionRule:
    condition: ConditionRule = ConditionRule(
        label,
        icon,
        origin,
        id=id,
        ends="lost-turns",
        loses_turn=f"{sentence}, and loses the turn",
        detail=lambda fight, fighter: f"Loses {counted(fighter.left(condition), 'round')}",
        shown=lambda fighter: not fighter.out,
    )
    return condition


DEAD = _out("Dead", "dead")
INCAPACITATED = ConditionRule("Incapacitated", "out", out=True, shown=False)
BEATEN = ConditionRule("Beaten", "out", out=True, shown=False)
OUT = _out("Out", "out")
CATATONIC = _out("Catatonic", "out", "printed", id="catatonia")
UNCONSCIOUS = _out("Unconscious", "out", "printed", id="faint")
INSANE = _out("Insane", "fear", "printed", id="insanity")
HYSTERICAL = _out("Hysterical", "fear", "printed", id="hysteria")

NAUSEOUS = _costs_turns("Nauseous", "sick", "printed", "is being sick", id="nausea")
STUNNED = _costs_turns("Stunned", "stun", "printed", "is stunned")
HESITATING = _costs_turns("Hesitating", "delay", "printed", "hesitates")
FROZEN = _costs_turns("Frozen", "fear", "house", "is frozen with fear")
SURPRISED = _costs_turns("Surprised", "surprise", "house", "is taken by surprise")

BERSERK = ConditionRule(
    "Berserk",
    "rage",
    "printed",
    forbids={"actions": "berserk, and must attack"},
    allows=(*ATTACK, "move", "stand", "withdraw", "release"),
    folds=True,
    wears_off="is no longer berserk",
)
RESTRAINED = ConditionRule(
    "Restrained",
    "hold",
    forbids={"actions": "restrained, and can only withdraw", "move": "in close combat: withdraw first"},
    allows=("withdraw", "release"),
    folds=True,
    detail="Can only withdraw",
)
THROTTLED = ConditionRule("Throttled", "grab", "printed", detail="Cannot bite")

PUT_OUT = (DEAD, INCAPACITATED, OUT, CATATONIC, UNCONSCIOUS, INSANE, HYSTERICAL, BEATEN)
SHAKEN = (SURPRISED, STUNNED, HESITATING, NAUSEOUS, BERSERK, UNCONSCIOUS, HYSTERICAL, CATATONIC, INSANE, FROZEN)
BRIEF_SHOCKS = (NAUSEOUS, STUNNED, HESITATING, FROZEN)
CONDITIONS = (*PUT_OUT, *BRIEF_SHOCKS, SURPRISED, BERSERK, RESTRAINED, THROTTLED)


def too_high(fight: Fight, one: Fighter, other: Fighter) -> str | None:
    """A fighter reaches as far up or down as a cell is wide."""
    return fight.board.out_of_height(one, other, fight.board.cell_metres)


def together(fight: Fight, one: Fighter, other: Fighter) -> bool:
    """In one cell, and neither far above the other."""
    return fight.board.overlap(one, other) and not too_high(fight, one, other)


def _lasts(fight: Fight, holder: Fighter, held: Fighter) -> bool:
    """A hold needs a working arm, and both fighters in one cell."""
    return together(fight, holder, held) and not holder.state.armless


def _grasped(grip: Grip) -> str:
    return f"Grasp on the {spot_name(grip.location, grip.part)}" if grip.location else "Grasp"


RESTRAINT = HoldRule("Restraint", firm=True, held=RESTRAINED, takes="weight", lasts=_lasts)
THROTTLE = HoldRule("Throttle", held=THROTTLED, takes="hand", lasts=_lasts)
GRASP = HoldRule("Grasp", takes="hand", lasts=_lasts, relabel=_grasped)


def take_grasp(fight: Fight, holder: Fighter, held: Fighter, location: str | None, part: str | None = None) -> None:
    """The neck is a throttle. With no location or no part, a rend rolls for it."""
    fight.seize(holder, held, THROTTLE if part == "neck" else GRASP, location=location, part=part)


def berserk_at(fighter: Fighter) -> str | None:
    """The id of the fighter who caused the shock, if anyone did."""
    rage = fighter.conditions.get(BERSERK)
    return rage.source if rage else None


def enraged_elsewhere(fight: Fight, attacker: Fighter, target: Fighter) -> str | None:
    return None if berserk_at(attacker) in (None, target.id) else "berserk, and must attack the source of the shock"


def take_stock(fight: Fight, fighter: Fighter) -> None:
    """A useless vital part or a second wound incapacitates. Whoever cannot stay up falls; the raving stay up."""
    state = fighter.state
    if not state.rallied and (state.wounds >= 2 or any(injury.vital for injury in state.injuries)):
        fight.impose(fighter, INCAPACITATED)
    else:
        fight.lift(fighter, INCAPACITATED)
    collapsed = fighter.out and any(each.out and each not in (INSANE, HYSTERICAL) for each in fighter.conditions)
    if not collapsed:
        state.felled_by = None
    if collapsed or state.lame:
        state.posture = "prone"


def get_up(fight: Fight, fighter: Fighter) -> None:
    """If the fighter can."""
    fighter.state.posture = "standing"
    take_stock(fight, fighter)


def carry_over(fight: Fight, fighter: Fighter, stored: Data) -> None:
    """Reads a state that was stored with its conditions, holds and gear as fields of its own."""
    for name, left in stored.get("conditions", {}).items():
        source = stored.get("berserk_at") if name == BERSERK.id else None
        fight.set_condition(fighter, fight.rules.catalogue.conditions[name], left, source)
    if stored.get("out") == INCAPACITATED.label:
        fight.set_condition(fighter, INCAPACITATED)
    if held := fight.fighters.get(stored.get("restrains", "")):
        fight.seize(fighter, held, RESTRAINT)
    if (grasp := stored.get("grasp")) and (held := fight.fighters.get(grasp["on"])):
        take_grasp(fight, fighter, held, grasp.get("location"), grasp.get("part"))
    fighter.gear = fighter.gear.changed(
        dropped=(*fighter.gear.dropped, *((name, tuple(cell)) for name, cell in stored.get("dropped", {}).items())),
        broken=(*fighter.gear.broken, *stored.get("broken", ())),
        spent=(*fighter.gear.spent, *stored.get("spent", {}).items()),
    )
