"""The conditions and the two holds. What one adds to attack rolls against its bearer is in the modifiers chart."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import ConditionRule, Data, Grip, HoldRule, Origin


def _fall(fight: Fight, fighter: Fighter) -> None:
    fighter.state.prone = True


def _out(id: str, label: str, origin: Origin) -> ConditionRule:
    return ConditionRule(
        id=id, label=label, icon="out", origin=origin, out=True, outlasts_combat=True, on_start=_fall, shown=False
    )


def _until(fight: Fight, round_ends: int) -> str:
    if not fight.tracker.round or fight.tracker.over:
        return "Until rested"
    return f"Until the end of round {fight.tracker.round + round_ends - 1}"


DEAD = _out("dead", "Dead", "house")
UNCONSCIOUS = _out("unconscious", "Unconscious", "base")
RULED_OUT = _out("out", "Out", "house")
KNOCKED_OUT: ConditionRule = ConditionRule(
    id="knocked-out",
    label="Knocked out",
    icon="out",
    origin="base",
    ends="round",
    outlasts_combat=True,
    out=True,
    on_start=_fall,
    wears_off="comes round",
    detail=lambda fight, fighter: _until(fight, fighter.left(KNOCKED_OUT)),
    shown=lambda fighter: DEAD not in fighter.conditions,
)
STUNNED: ConditionRule = ConditionRule(
    id="stunned",
    label="Stunned",
    icon="stun",
    ends="round",
    loses_turn="is stunned, and loses the turn",
    forbids={"defence": "stunned", "hold": "stunned"},
    wears_off="is no longer stunned",
    detail=lambda fight, fighter: _until(fight, fighter.left(STUNNED)),
)
SURPRISED = ConditionRule(
    id="surprised",
    label="Surprised",
    icon="surprise",
    ends="round",
    loses_turn="is surprised, and loses the turn",
    spares_extra_turns=True,
    detail="Until the end of this round",
)
OFF_BALANCE = ConditionRule(
    id="off-balance", label="Off balance", icon="balance", ends="turn-start", detail="Until this fighter acts again"
)
DISABLED = ConditionRule(
    id="disabled",
    label="Disabled leg",
    icon="limb",
    outlasts_combat=True,
    forbids={"kick": "no kicks on a disabled leg"},
    words="disabled",
    detail="Cannot kick, and moves half as far, until the GM says so",
)
READY_TO_COUNTER = ConditionRule(
    id="counter", label="Ready to counter", icon="counter", detail="May counter the next attack that hits"
)
STRUGGLED = ConditionRule(id="struggled", label="Has tried to break free", icon="escape", ends="round", shown=False)
ON_TOP = ConditionRule(id="on-top", label="May ground grapple", icon="crush", origin="printed", shown=False)

# The GM can put a fighter at both ends of a hold at once, so either end allows all three.
_HOLD_ACTIONS = ("break-free", "keep-hold", "release")
HOLDING_SUBMISSION = ConditionRule(
    id="holding-submission",
    label="Keeping a submission hold",
    icon="hold",
    forbids={"actions": "busy with a submission hold"},
    allows=_HOLD_ACTIONS,
    shown=False,
)
IN_SUBMISSION = ConditionRule(
    id="submission",
    label="In a submission hold",
    icon="hold",
    origin="printed",
    forbids={"actions": "in a submission hold", "defence": "in a submission hold"},
    allows=_HOLD_ACTIONS,
    detail="Can only try to break free, or yield",
)
IN_CLINCH = ConditionRule(
    id="clinch",
    label="In a clinch",
    icon="grab",
    forbids={"move": "in a clinch", "kick": "no kicks in a clinch", "shoot": "no shots in a clinch"},
    detail="No moving and no kicks",
)

# Both take the arms, so a fighter has one hold at most. Its `strength` is how many points harder it is to break.
CLINCH = HoldRule(id="clinch", label="Clinch", held=IN_CLINCH, holding=IN_CLINCH, takes="arms")
SUBMISSION = HoldRule(
    id="submission",
    label="Submission hold",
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
