"""The conditions and the two holds. What one adds to attack rolls against its bearer is in the modifiers chart."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import ConditionRule, Data, Grip, HoldRule


def _fall(fight: Fight, fighter: Fighter) -> None:
    fighter.state.prone = True


def _until(fight: Fight, left: int) -> str:
    return f"Until the end of round {fight.tracker.round + left - 1}" if fight.under_way else "Until rested"


DEAD = ConditionRule("Dead", "out", out=True, on_start=_fall, shown=False)
UNCONSCIOUS = ConditionRule("Unconscious", "out", "base", out=True, on_start=_fall, shown=False)
RULED_OUT = ConditionRule("Out", "out", out=True, on_start=_fall, shown=False)
KNOCKED_OUT: ConditionRule = ConditionRule(
    "Knocked out",
    "out",
    "base",
    ends="round",
    out=True,
    on_start=_fall,
    wears_off="comes round",
    detail=lambda fight, fighter: _until(fight, fighter.left(KNOCKED_OUT)),
    shown=lambda fighter: DEAD not in fighter.conditions,
)
STUNNED: ConditionRule = ConditionRule(
    "Stunned",
    "stun",
    ends="round",
    loses_turn="is stunned, and loses the turn",
    forbids={"defence": "stunned", "hold": "stunned"},
    wears_off="is no longer stunned",
    detail=lambda fight, fighter: _until(fight, fighter.left(STUNNED)),
)
SURPRISED = ConditionRule(
    "Surprised",
    "surprise",
    ends="round",
    loses_turn="is surprised, and loses the turn",
    spares_extra_turns=True,
    detail="Until the end of this round",
)
OFF_BALANCE = ConditionRule("Off balance", "balance", ends="turn-start", detail="Until this fighter acts again")
DISABLED = ConditionRule(
    "Disabled leg",
    "limb",
    id="disabled",
    outlasts_combat=True,
    forbids={"kick": "no kicks on a disabled leg"},
    words="disabled",
    detail="Cannot kick, and moves half as far, until the GM says so",
)
READY_TO_COUNTER = ConditionRule(
    "Ready to counter", "counter", id="counter", detail="May counter the next attack that hits"
)
STRUGGLED = ConditionRule("Has tried to break free", "escape", id="struggled", ends="round", shown=False)
ON_TOP = ConditionRule("May ground grapple", "crush", "printed", id="on-top", shown=False)

# The GM can put a fighter at both ends of a hold at once, so either end allows all three.
_HOLD_ACTIONS = ("break-free", "keep-hold", "release")
HOLDING_SUBMISSION = ConditionRule(
    "Keeping a submission hold",
    "hold",
    id="holding-submission",
    forbids={"actions": "busy with a submission hold"},
    allows=_HOLD_ACTIONS,
    shown=False,
)
IN_SUBMISSION = ConditionRule(
    "In a submission hold",
    "hold",
    "printed",
    id="submission",
    forbids={"actions": "in a submission hold", "defence": "in a submission hold"},
    allows=_HOLD_ACTIONS,
    detail="Can only try to break free, or yield",
)
IN_CLINCH = ConditionRule(
    "In a clinch",
    "grab",
    id="clinch",
    forbids={"move": "in a clinch", "kick": "no kicks in a clinch", "shoot": "no shots in a clinch"},
    detail="No moving and no kicks",
)

# Both take the arms, so a fighter has one hold at most. Its `strength` is how many points harder it is to break.
CLINCH = HoldRule("Clinch", held=IN_CLINCH, holding=IN_CLINCH, takes="arms")
SUBMISSION = HoldRule(
    "Submission hold",
    id="submission",
    firm=True,
    held=IN_SUBMISSION,
    holding=HOLDING_SUBMISSION,
    takes="arms",
    slips="lets the submission hold slip",
)
HOLDS = {hold.id: hold for hold in (CLINCH, SUBMISSION)}

OUT = (DEAD, UNCONSCIOUS, KNOCKED_OUT, RULED_OUT)
_OF_HOLDS = (HOLDING_SUBMISSION, IN_SUBMISSION, IN_CLINCH)
CONDITIONS = (*OUT, STUNNED, SURPRISED, OFF_BALANCE, DISABLED, *_OF_HOLDS, READY_TO_COUNTER, STRUGGLED, ON_TOP)


def carry_over(fight: Fight, fighter: Fighter, stored: Data) -> None:
    """Reads a state that has a field for each condition, as the first release stored it."""
    named = {"ruled_out": RULED_OUT, "counter_granted": READY_TO_COUNTER}
    for field, condition in ({each.id.replace("-", "_"): each for each in CONDITIONS} | named).items():
        if value := stored.get(field):
            fight.set_condition(fighter, condition, int(value) if condition.ends == "round" else 0)
    if beneath := stored.get("ground_grapple"):
        fight.set_condition(fighter, ON_TOP, source=beneath)
    if grip := stored.get("grip"):
        hold = HOLDS[grip.get("kind", "clinch")]
        fight.regrip(None, Grip(hold, fighter.id, grip["on"], grip.get("lock", 0), kept=grip.get("kept", False)))
