"""Every condition and hold. The engine ends them, enforces them and shows them."""

from fracas_rules.kit import ConditionRule, Data, Grip, HoldRule
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.position import out_of_reach


def hits_needed(book: Book, held: Fighter) -> int:
    """The controlling hits that give control."""
    return held.sheet.str + (book.settings.control == "exceed")


def is_aiming(fighter: Fighter) -> bool:
    """An aim is of no use once that firearm has left the hand."""
    return AIMING in fighter.conditions and any(arm.name == fighter.state.aimed_with for arm in fighter.gear.in_hand)


def _how_firmly(fight: Fight, held: Fighter) -> str:
    most = max(grip.strength for grip in held.held_by)
    return f"{most} of the {hits_needed(fight.book, held)} hits that control needs"


def _not_out(fighter: Fighter) -> bool:
    return not fighter.out


def _in_reach(fight: Fight, holder: Fighter, held: Fighter) -> bool:
    return not out_of_reach(fight, holder, held)


BEATEN = ConditionRule("Beaten", "out", out=True)
UNCONSCIOUS = ConditionRule("Unconscious", "out", "base", out=True)
DEAD = ConditionRule("Dead", "dead", "base", out=True)
OUT = {condition.id: condition for condition in (BEATEN, UNCONSCIOUS, DEAD)}
"""From the least grave. A fighter is in one of them at most."""

STUNNED = ConditionRule(
    "Stunned",
    "stun",
    "base",
    ends="round",
    loses_turn="is stunned, and cannot act",
    forbids={"block": "stunned"},
    wears_off="is no longer stunned",
    detail="No actions or blocks until the turn ends",
    shown=_not_out,
)
SURPRISED = ConditionRule(
    "Surprised", "surprise", "base", ends="turn-end", detail="The next attack hits without a roll", shown=_not_out
)
CONTROLLED = ConditionRule(
    "Controlled",
    "hold",
    forbids={"actions": "controlled, so an escape or a headbutt is all that is left", "block": "controlled"},
    allows=("escape", "headbutt"),
    detail="Can only escape or headbutt",
)
HELD = ConditionRule(
    "Held", "grab", "base", detail=_how_firmly, shown=lambda fighter: CONTROLLED not in fighter.conditions
)
ACTION_SPENT = ConditionRule(
    "Next action spent",
    "shield",
    "base",
    id="action-spent",
    plural="Next {left} actions spent",
    ends="lost-turns-or-round",
    loses_turn="loses this action, which went on a block",
    detail="Used up by blocking",
    shown=_not_out,
)
AIMING = ConditionRule(
    "Aiming",
    "aim",
    "base",
    detail="The next shot is a level easier",
    shown=lambda fighter: not fighter.out and is_aiming(fighter),
)
CONDITIONS = (*OUT.values(), STUNNED, SURPRISED, CONTROLLED, HELD, ACTION_SPENT, AIMING)

# A grip's `strength` is its controlling hits, and its `location` is where the last crush fell.
BROKEN = "The hold between {holder} and {held} is broken"
GRAPPLING = HoldRule("Grappling", held=HELD, lasts=_in_reach, broken=BROKEN)
CONTROLLING = HoldRule("Controlling", firm=True, held=CONTROLLED, lasts=_in_reach, broken=BROKEN)


def carry_over(fight: Fight, fighter: Fighter, stored: Data) -> None:
    """Read a state that has its conditions and holds as fields of its own."""
    for condition in (STUNNED, SURPRISED):
        if stored.get(condition.id):
            fight.impose(fighter, condition)
    if out := stored.get("out"):
        fight.impose(fighter, OUT[out])
    if spent := stored.get("actions_spent"):
        fight.impose(fighter, ACTION_SPENT, spent)
    for holder, grip in stored.get("held_by", {}).items():
        rule = CONTROLLING if grip.get("control") else GRAPPLING
        fight.regrip(None, Grip(rule, holder, fighter.id, grip.get("hits", 0), grip.get("crushed")))
