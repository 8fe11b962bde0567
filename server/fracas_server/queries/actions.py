"""What a fighter can do, why not, and what it promises, from what the one who asks may know."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas_rules.interface import (
    MOVE,
    UNAIMED,
    AnyFighter,
    Attempt,
    PowerUse,
    Standstill,
    cover,
    dice,
    given,
    hindrance,
    options_form,
    poor_light,
    power_named,
    read_intent,
    totals,
    use_of,
    uses_left,
)
from fracas_schema.answers import ActionView, AreaView, OddsView
from fracas_schema.commands import CombatAct
from fracas_schema.exchanges import Intent
from fracas_schema.values import Cell
from fracas_server.queries.odds import action_odds, inputs_shown
from fracas_server.table.commands.combat import intent_of
from fracas_server.table.guards import require_combatant
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import MENTION, Audience, find_token, own_token, sees, spoken
from fracas_server.table.visibility.holds import unseen_in_hold
from fracas_server.views.combat import acting_token, command_for

# An effect that is rarer than this is no reason to choose an attack.
_WORTH_A_MENTION = 0.05
# Odds follow every total of a power's dice. Past so many in one list, the later powers get theirs only when aimed.
_MOST_TOTALS = 1000


def all_actions(
    state: TableState, audience: Audience, token_id: str, target: str | None, *, buttons: bool = False
) -> Iterator[ActionView]:
    """With `buttons`, a weapon that is not in hand has none of its own: the button to draw it stands for it."""
    token = own_token(state, audience, token_id)
    if state.combat or not buttons:
        require_combatant(state, token)
    if target is not None:
        find_token(state, audience, target)
    fight = Standstill(state.rules, inputs_shown(state, audience, Intent(action=MOVE.id, actor=token_id)), state.models)
    actor, totals_left = fight.fighters[token_id], _MOST_TOTALS
    for general in state.rules.actions.values():
        if not (state.combat or general.at_peace):
            continue
        variants = (general.buttons or general.each_variant)(fight, actor) if buttons else [general.options()]
        arm_of = general.arm or (lambda *_: None)
        at_hand = [each for each in variants if (arm := arm_of(actor, each)) is None or arm in actor.gear.in_hand]
        for options in at_hand or variants[:1]:
            action = general.fit(actor, options)
            aim = action.aim
            helps = aim == "ally" or (aim == "area" and action.at_peace)
            foreign = helps and target is not None and fight.fighters[target].side != actor.side
            felt = unseen_in_hold(state, audience, token, general.id, chosen=target)
            whom = None if aim == "self" or foreign or felt else target
            intent = Intent(action=general.id, actor=token_id, target=whom, options=given(options))
            power = (
                power_named(actor, given(options).get("power")) if general.id == "power" and general.fitted else None
            )
            totals_left -= len(totals(dice(str(power.damage)))) if power and power.damage else 0
            yield action_view(state, audience, command_for(state, intent), with_odds=not power or totals_left >= 0)


def action_view(state: TableState, audience: Audience, do: CombatAct, *, with_odds: bool = True) -> ActionView:
    intent = intent_of(state, audience, do)
    fight = Standstill(state.rules, inputs_shown(state, audience, intent), state.models)
    attempt = read_intent(fight, intent, lenient=True)
    action, actor, options = attempt.action, attempt.actor, attempt.options
    use = _power_use(state, attempt)
    odds, area = None, None
    if action.aim in ("foe", "friend") and attempt.target is actor:
        why_not, relevant = "choose a target", action.applies is None and not attempt.out_of_place(fight)
    else:
        if action is MOVE and do.to is None:
            why_not = stride if isinstance(stride := fight.stride(actor), str) else ""
        else:
            why_not = hindrance(fight, attempt, by_ruling=do.ruling) or ""
        relevant = not attempt.out_of_place(fight)
        # Odds against someone unseen would tell how they stand.
        in_view = intent.target == do.target
        do = replace(do, to=fight.destination)
        intent = replace(intent, to=do.to, target=intent.target if attempt.target is actor else attempt.target.id)
        if use and use.spreads:
            bar = _not_now(state, audience, do, actor.id) or hindrance(fight, attempt, by_ruling=True)
            area = _area(state, audience, fight, actor, use, do.to, aimable=bar in (None, UNAIMED))
            # Odds are for one of those who are caught: the target, or else the nearest of those whom it is meant for.
            meant = [each for each in area.caught if each not in area.endangered and not fight.fighters[each].prop]
            intent = replace(intent, target=intent.target if intent.target in area.caught else next(iter(meant), None))
        if with_odds and action.chancy and in_view and hindrance(fight, attempt, by_ruling=True) is None:
            odds = action_odds(state, audience, intent, do.modifiers, is_power=use is not None)
    particulars = action.particulars(fight, actor, attempt.target, options) if action.particulars else ""
    arm = action.arm(actor, options) if action.arm else None
    left, full = (
        (uses_left(actor, use.power), use.power.uses) if use else (arm and actor.gear.left(arm), arm and arm.load)
    )
    named = getattr(options, "weapon", None) if action.variants else None
    # Nobody with rounds to fire looks for the button that throws the gun away.
    relevant = relevant and not (left and not use and action.is_last_resort(actor))
    shot = odds and action.missile and not use and state.rules.full
    at_risk = _friends_named(fight, attempt, particulars) if shot else []
    in_the_way = [each.briefly for way in (cover, poor_light) if shot and (each := way(fight, actor, attempt.target))]
    return ActionView(
        action=action.id,
        label=action.label_for(actor, options),
        icon=action.icon,
        group=action.group,
        summary=f"{action.summary} {spoken(state, audience, particulars)}".rstrip(),
        needs_target=action.aim in ("foe", "friend"),
        needs_cell=action.destination is not None and not (use and use.round_the_user),
        why_not=spoken(state, audience, why_not) or _not_now(state, audience, do, intent.actor),
        relevant=relevant,
        options=options_form(fight, action, actor, attempt.target),
        do=do,
        odds=odds,
        aim=action.aim,
        variant=use.power.name if use else None if named is None else str(named),
        weapon=arm.name if arm else None,
        supply=f"{left} of {full}" if full is not None else None,
        promise=spoken(state, audience, ", ".join(filter(None, (action.promise or _promise(odds, use), *in_the_way)))),
        area=area,
        endangered=tuple(each for each in at_risk if sees(state, audience, state.tokens[each])),
    )


def _friends_named(fight: Standstill, attempt: Attempt, particulars: str) -> list[str]:
    """The particulars of a shot name whoever else it may hit."""
    named = (fight.fighters[each] for each in dict.fromkeys(MENTION.findall(particulars)))
    others = (each for each in named if each is not attempt.actor and each is not attempt.target)
    return [each.id for each in others if each.side == attempt.actor.side]


def _power_use(state: TableState, attempt: Attempt) -> PowerUse | None:
    full = state.rules.full
    if full is None or attempt.action.id != "power" or "power" not in state.rules.added_actions:
        return None
    power = power_named(attempt.actor, attempt.options.power)
    return use_of(full, power) if power else None


def _area(
    state: TableState,
    audience: Audience,
    fight: Standstill,
    user: AnyFighter,
    use: PowerUse,
    to: Cell | None,
    *,
    aimable: bool,
) -> AreaView:
    """Unexplored ground is left out, or the outline would show its walls."""
    board, cells, caught = fight.board, [], []
    if to and (use.shape != "burst" or board.charted(to)):
        cells = [cell for cell in use.cells(fight, user, to) if audience.is_gm or board.charted(cell)]
        concerned = {each.id: each for each in (*use.caught(fight, user, to, cells), *use.left_in(fight, cells))}
        caught = [each for each in concerned.values() if sees(state, audience, state.tokens[each.id])]
    return AreaView(
        shape=use.shape,
        range=use.range(fight),
        cells=tuple(cells),
        caught=tuple(each.id for each in caught),
        endangered=tuple(each.id for each in caught if use.power.harmful and each.side == user.side and not each.prop),
        aimable=aimable,
    )


def _promise(odds: OddsView | None, use: PowerUse | None) -> str:
    """The likely harm, and the likeliest special result, once it lands."""
    parts = []
    if odds and odds.damage:
        if all(share.label.isdigit() for share in odds.damage):
            mean = sum(int(share.label) * share.share for share in odds.damage)
            parts += [f"about {mean:.0f} damage"] if mean >= 0.5 else []
        elif harmful := odds.damage[1:] if odds.damage[0].label == "No damage" else odds.damage:
            likeliest = max(harmful, key=lambda share: share.share)
            parts.append(f"{likeliest.share:.0%} {likeliest.label.lower()}")
    special = max(odds.effects, key=lambda share: share.share, default=None) if odds else None
    # "25% stun" has already said "25% stunned".
    told = special and any(special.label.lower().startswith(part.partition("% ")[2] or part) for part in parts)
    if special and special.share >= _WORTH_A_MENTION and not told:
        parts.append(f"{special.share:.0%} {special.label.lower()}" if special.share < 1 else special.label.lower())
    if use and not parts:
        power = use.power
        does = (power.damage and f"{power.damage} damage", power.heal and f"heals {power.heal}")
        effect = power.effect and power.effect.name + (" unless they save" if power.save else "")
        parts = [each for each in (*does, effect, power.ground and power.ground.kind) if each]
    return ", ".join(map(str, parts))


def _not_now(state: TableState, audience: Audience, do: CombatAct, actor: str) -> str | None:
    if state.prompt or state.draft:
        return "the last action is not over yet"
    if state.controls.paused and not audience.is_gm:
        return "the table is paused"
    if state.combat is None:
        return None
    acting = acting_token(state, audience)
    return None if do.ruling or (acting and acting.id == actor) else "it is someone else’s turn"
