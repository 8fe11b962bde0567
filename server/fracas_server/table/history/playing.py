"""Runs an exchange again, with the answers that it had."""

from collections.abc import Callable, Mapping
from typing import Literal

from fracas_rules.interface import Stretch, answered, dice, mention
from fracas_schema.exchanges import Answer, Cause, Edit, Exchange, Intent, Marshal, Question
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import Audience, sees


def run_on(
    transaction: Transaction,
    exchange: Exchange,
    had: Mapping[str, Answer] = {},
    stops: Callable[[Question], bool] = lambda _: False,
    by: Literal["default", "autoplay"] = "default",
) -> Stretch:
    """To the end, or to a question that `stops`. A new choice is made as a prompt's timer would make it."""
    stretch = exchanges.advance(transaction, exchange)
    while (question := stretch.question) and not stops(question):
        answer = had.get(question.key)
        if question.dice and not (answer and answer.dice == question.dice):
            answer = Answer(dice=question.dice, faces=transaction.chance.faces(question.key, dice(question.dice)))
        elif answer is None or not (question.dice or any(choice.id == answer.choice for choice in question.choices)):
            answer = Answer(choice=exchanges.best_choice(transaction.state, stretch.exchange, question), by=by)
        stretch = exchanges.advance(transaction, answered(stretch.exchange, question.key, answer))
    return stretch


def new_choices(stretch: Stretch, had: Mapping[str, Answer]) -> list[str]:
    """Sentences on those that were made for someone."""
    made = {key for key, answer in stretch.exchange.answers.items() if answer.by and answer != had.get(key)}
    steps = (step for card in stretch.cards for step in card.steps if step.question in made)
    return [f"A new choice. {step.label}: {step.result}." for step in steps]


def require_possible(state: TableState, was: TableState, cause: Cause) -> None:
    """What a command checks before the rules do. `was` is the state that the cause first met."""
    named: list[str | None] = [cause.actor] if isinstance(cause, Intent) else [*cause.fighters]
    # A target that was not there either was deleted while the action was a draft.
    if isinstance(cause, Intent) and cause.target in was.tokens:
        named.append(cause.target)
    for token_id in (*named, cause.other if isinstance(cause, Edit) else None):
        if token_id and token_id not in state.tokens:
            raise Refusal("illegal", f"{mention(token_id)} is not on the scene that is shown by then.")
    if state.prompt:
        raise Refusal("illegal", "Another exchange is under way by then.")
    if isinstance(cause, Edit):
        return
    combat, then = state.combat, was.combat
    if combat and (then is None or then.record != combat.record):
        raise Refusal("illegal", "The earlier combat is still under way by then.")
    if isinstance(cause, Marshal):
        if then and not combat:
            raise Refusal("illegal", "There is no combat by then.")
        return
    action = state.rules.actions.get(cause.action)
    if combat is None and not (action and action.at_peace):
        raise Refusal("illegal", "There is no combat by then.")
    if combat and cause.actor not in combat.tracker.places:
        raise Refusal("illegal", f"{mention(cause.actor)} is not in the combat by then.")
    if cause.target and not cause.by_ruling and _sees_target(was, cause) and not _sees_target(state, cause):
        raise Refusal("illegal", f"{mention(cause.actor)} cannot see {mention(cause.target)} by then.")


def _sees_target(state: TableState, intent: Intent) -> bool:
    actor, target = state.tokens.get(intent.actor), state.tokens.get(intent.target or "")
    owner = state.fighter(actor).owner if actor else None
    return owner is None or target is None or sees(state, Audience("player", owner), target)
