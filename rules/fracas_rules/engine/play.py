"""Carries out the cause of an exchange: checks it, runs its rule, and moves the turn order on."""

from msgspec import Struct

from fracas_rules.engine import turns
from fracas_rules.engine.attempts import Attempt, hindrance
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.gear_actions import tidy_up
from fracas_rules.engine.manners import move_of
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.stored_fighters import plain
from fracas_rules.engine.using_powers import improvised
from fracas_schema.cards import Mod
from fracas_schema.exchanges import Adjustment, Cause, Edit, Intent, Marshal
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Cell, Data, Refusal


def play(fight: Refereed, cause: Cause) -> None:
    """Raises a Refusal, whose message may mention fighters, if the cause is not allowed."""
    if isinstance(cause, Intent):
        attempt = read_intent(fight, cause)
        if reason := hindrance(fight, attempt, by_ruling=cause.by_ruling):
            label = attempt.action.label_for(attempt.actor, attempt.options)
            raise Refusal("illegal", f"{label} is not open to {attempt.actor}: {reason}.")
        act(fight, attempt)
        return
    fight.marshalling = isinstance(cause, Marshal)
    if isinstance(cause, Edit):
        _edit(fight, cause)
    else:
        _marshal(fight, cause)
    turns.carry_on(fight)


def read_intent(fight: Refereed, intent: Intent, *, lenient: bool = False) -> Attempt:
    """Also puts the intent's situation and destination on the fight. If `lenient`, a missing target is the actor."""
    rules = fight.rules
    action = rules.actions.get(rules.ruleset.spell_action(intent.action))
    if action is None:
        hint = suggestion(intent.action, rules.actions)
        raise Refusal("invalid", f"There is no action {quoted(intent.action)} in these rules.{hint}")
    actor = fight.fighters[intent.actor]
    options = parse(intent.options, action.options, f"options for {action.label}")
    action = action.fit(actor, options) if intent.power is None else improvised(rules.full, intent.power)
    target = fight.fighters[intent.target] if intent.target and action.aim != "self" else None
    if target is None and intent.to and action.id in rules.added_actions and action.aim in ("foe", "ally"):
        target = _standing_at(fight, intent.to)
    if target is None and action.aim in ("foe", "friend") and not lenient:
        raise Refusal("invalid", f"{action.label} needs a target.")
    target = target or actor
    ruled = intent.situation
    fight.situation = parse(ruled, rules.ruleset.situation, "situation") if ruled else rules.plain_situation
    fight.destination = intent.to
    if action.destination and intent.to is None:
        fight.destination = action.destination(fight, actor, target)
    return Attempt(action, actor, target, options)


def write_intent(fight: Refereed, attempt: Attempt) -> Intent:
    """The reverse of `read_intent`."""
    target = None if attempt.target is attempt.actor else attempt.target.id
    return Intent(
        action=attempt.action.id,
        actor=attempt.actor.id,
        target=target,
        to=fight.destination,
        options=given(attempt.options),
    )


def given(options: Struct) -> Data:
    """Those of the options that are not at their defaults."""
    defaults = type(options)()
    return {} if options == defaults else {k: v for k, v in plain(options).items() if v != plain(defaults)[k]}


def _standing_at(fight: Refereed, cell: Cell) -> AnyFighter:
    there = [f for f in fight.fighters.values() if not (f.hidden or f.unseen) and cell in fight.board.footprint(f)]
    if not there:
        raise Refusal("illegal", "Nobody is standing there.")
    return min(there, key=lambda each: bool(each.prop or fight.out(each)))


def act(fight: Refereed, attempt: Attempt) -> None:
    """Resolve an allowed attempt and move the turn order on. Acting out of turn ends nobody's turn."""
    own_turn = fight.tracker.current == attempt.actor.id
    resolve(fight, attempt)
    if own_turn and not fight.turn_kept:
        turns.end_turn(fight)
    turns.carry_on(fight)


def resolve(fight: Refereed, attempt: Attempt) -> None:
    """Run the action's rule, and nothing after it."""
    action, actor, target = attempt.action, attempt.actor, attempt.target
    fight.turn_kept = False
    if action.aim == "foe" and not (action.ends_hold and target in fight.entangled(actor)):
        # Whoever attacks is seen, and so is whoever a player character is made to attack.
        actor.hidden = False
        target.hidden = target.hidden and actor.npc
    fight.card(actor, None if target is actor else target, action.icon)
    if fight.telling:
        fight.shown_as(move_of(attempt))
    action.resolve(fight, actor, target, attempt.options)


def adjusted(mods: tuple[Mod, ...], adjustments: tuple[Adjustment, ...]) -> tuple[Mod, ...]:
    """A roll's modifiers with the GM's: each replaces the one of its label, or is added."""
    for adjustment in adjustments:
        replaced = next((mod for mod in mods if mod.label == adjustment.label), None)
        ruled = Mod(adjustment.label, adjustment.value, "house", replaced.about if replaced else None)
        mods = tuple(ruled if mod is replaced else mod for mod in mods) if replaced else (*mods, ruled)
    return mods


def _edit(fight: Refereed, cause: Edit) -> None:
    edit = fight.rules.edits.get(cause.edit)
    if edit is None:
        raise Refusal("invalid", f"There is no edit {quoted(cause.edit)}.{suggestion(cause.edit, fight.rules.edits)}")
    options = parse(cause.options, edit.options, f"options for {edit.label}")
    if edit.other and (cause.other is None or cause.other in cause.fighters):
        raise Refusal("invalid", f"{edit.label} needs another fighter, as “{edit.other}”.")
    for fighter_id in cause.fighters:
        fighter = fight.fighters[fighter_id]
        other = fight.fighters[cause.other] if edit.other and cause.other else fighter
        fight.card(None, fighter, edit.icon, "ruling")
        edit.resolve(fight, fighter, other, options)


def _marshal(fight: Refereed, cause: Marshal) -> None:
    fighters = [fight.fighters[fighter_id] for fighter_id in cause.fighters]
    if cause.change in ("turn", "initiative") and fighters[0].id not in fight.tracker.places:
        raise Refusal("illegal", f"{fighters[0]} is not in the combat.")
    if cause.change == "join" and fighters[0].id in fight.tracker.places:
        raise Refusal("illegal", f"{fighters[0]} is already in the combat.")
    if cause.change == "join" and fighters[0].prop:
        raise Refusal("illegal", f"{fighters[0]} is an object, which takes no turn.")
    match cause.change:
        case "begin":
            fighters = [fighter for fighter in fighters if not fighter.prop]
            if cause.bout and cause.bout.ends != "knock-out" and not fight.rules.full:
                raise Refusal("illegal", "These rules count no points, so a bout can only go to a knock-out.")
            fight.tracker.bout = cause.bout
            if len({fighter.side for fighter in fighters if not fight.out(fighter)}) < 2:
                raise Refusal("illegal", "A combat needs two sides, each with a fighter who is not out.")
            turns.begin(fight, fighters, [fight.fighters[fighter_id] for fighter_id in cause.surprised], cause.bands)
        case "join":
            turns.join(fight, fighters[0], bool(cause.surprised), cause.bands.get(fighters[0].id))
        case "leave" | "remove":
            for fighter in fighters:
                if fighter.id in fight.tracker.places:
                    turns.leave(fight, fighter)
                if cause.change == "remove":
                    fight.break_holds(fighter)
                    tidy_up(fight, fighter)
                    fight.fighters.pop(fighter.id, None)
        case "end":
            turns.end(fight, "The GM ends the combat")
        case "turn":
            if reason := fight.out(fighters[0]) or (fighters[0].prop and "it is an object"):
                raise Refusal("illegal", f"{fighters[0]} cannot take a turn: {reason.lower()}.")
            fight.card(None, fighters[0], "gavel", "ruling")
            fight.headline(f"It is {fighters[0]}’s turn")
            turns.give_turn(fight, fighters[0])
        case "initiative":
            fight.card(None, fighters[0], "gavel", "ruling")
            fight.headline(f"{fighters[0]}’s initiative is changed")
            fight.tracker.places[fighters[0].id].ruled = cause.value
            fight.note(fighters[0], "Initiative", str(fight.initiative(fight.as_known(fighters[0]))), "house")
        case "settle":
            pass
