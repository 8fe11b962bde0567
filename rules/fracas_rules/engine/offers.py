"""The ways in which a fighter can fight on."""

from fracas_rules.engine.action import AnyAction, AnyEdit
from fracas_rules.engine.anatomy import ANIMAL_LIMBS
from fracas_rules.engine.attempts import allowed
from fracas_rules.engine.common_actions import MOVE, PASS, toward_each
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import form_schema, relabelled, with_choices
from fracas_rules.engine.play import write_intent
from fracas_rules.engine.refereed import Refereed
from fracas_schema.exchanges import Intent
from fracas_schema.values import JsonSchema

_MOST_TARGETS_OF_A_POWER = 5


def offers(fight: Refereed, actor: AnyFighter) -> list[tuple[str, Intent]]:
    """Each allowed action, for each weapon or power, and one move toward each foe; failing all of these, a pass.

    The labels mention fighters. Nobody is offered an attack on a fighter who is out or has yielded, and a power is
    offered for the nearest few targets. Last resorts come after the moves.
    """
    foes = fight.foes(actor)
    friends = [other for other in fight.combatants if other.side == actor.side and other is not actor]
    targets = {"foe": foes, "friend": friends, "self": [actor], "ally": [actor, *friends]}
    found: list[tuple[str, Intent]] = []
    last_resorts: list[tuple[str, Intent]] = []
    reached: dict[object, dict[AnyFighter, bool]] = {}
    for general in fight.rules.actions.values():
        for options in general.each_variant(fight, actor) if general.offered else ():
            action = general.fit(actor, options)
            whom = targets.get(action.aim) or ([] if action.aim != "area" else [actor] if action.at_peace else foes)
            if action.ends_hold:
                whom = whom + [other for other in fight.entangled(actor) if other not in foes]
            if action.aim == "area":
                # A cone or a line may be aimed at a wall, but that is no attack on whoever stands behind it.
                whom = [each for each in whom if each is actor or not fight.board.barrier(actor, each, missile=True)]
            if general.fitted:
                known = (other for other in whom if other is actor or actor.npc or not (other.hidden or other.unseen))
                whom = sorted(known, key=lambda other: fight.board.steps(actor, other))[:_MOST_TARGETS_OF_A_POWER]
            if action.reach and not action.destination and len(whom) > 1:
                whom = _within_reach(fight, action, actor, whom, reached)
            for target in whom:
                if attempt := allowed(fight, action, actor, target, None, options):
                    label = action.label_for(actor, options)
                    offer = (label if target is actor else f"{label}: {target}", write_intent(fight, attempt))
                    (last_resorts if action.is_last_resort(actor) else found).append(offer)
    for foe, to in toward_each(fight, actor, foes).items():
        found.append((f"Move toward {foe}", Intent(action=MOVE.id, actor=actor.id, to=to)))
    if not found and all(intent.action in fight.rules.added_actions for _, intent in last_resorts):
        found.append((PASS.label, Intent(action=PASS.id, actor=actor.id)))
    return found + last_resorts


def _within_reach(
    fight: Refereed,
    action: AnyAction,
    actor: AnyFighter,
    targets: list[AnyFighter],
    reached: dict[object, dict[AnyFighter, bool]],
) -> list[AnyFighter]:
    """Most of a crowd is too far off. Many actions have the same reach, so `reached` keeps what each has said."""
    reach, applies, known = action.reach, action.applies, reached.setdefault(action.reach, {})
    assert reach is not None
    fight.destination = None
    for target in [each for each in targets if each not in known and each is not actor]:
        if not (applies and applies(fight, actor, target)):
            known[target] = not reach(fight, actor, target)
    return [each for each in targets if known.get(each, each is actor)]


def options_form(
    fight: Refereed, doing: AnyAction | AnyEdit, fighter: AnyFighter, target: AnyFighter | None = None
) -> JsonSchema | None:
    """The form for the options of this fighter's action, or of an edit to them. None if there is nothing to choose."""
    form = form_schema(doing.options)
    if doing.choices:
        form = with_choices(form, doing.choices(fight, fighter))
    if target and target.body == "animal":
        form = relabelled(form, ANIMAL_LIMBS)
    return form if form.get("properties") else None
