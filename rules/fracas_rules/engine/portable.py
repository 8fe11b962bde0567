"""A fighter's state on its way to another table: wounds and what else lasts, with no tie to anyone left behind."""

from collections.abc import Iterator

from msgspec import ValidationError

from fracas_rules.engine import upkeep
from fracas_rules.engine.effects import MOST_EFFECTS
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import ENGINE_KEY, stored_state
from fracas_schema.exchanges import Inputs, Piece
from fracas_schema.validation import parse, quoted
from fracas_schema.values import Data, Refusal

_LARGEST_NUMBER = 100_000
_MOST_VALUES = 2000


def taken_away(rules: Rules, sheet: Data, state: Data, *, fighting: bool) -> Data:
    """Secret effects stay behind, since players read the file. A combat is left as if it had ended."""
    fight = _alone(rules, sheet, state)
    fighter = fight.fighters[""]
    fight.lift(fighter, *(each for each, lasting in fighter.conditions.items() if each.secret or lasting.source))
    if fighting:
        upkeep.leave(fight, fighter)
        rules.ruleset.leave(fight, fighter)
    fighter.gear = fighter.gear.without_loot().changed(taken=())
    return stored_state(fight, fighter)


def brought_in(rules: Rules, sheet: Data, state: Data, what: str) -> Data:
    """A state from a file, for a valid sheet. Raises an `invalid` Refusal unless play could have led to it."""
    values = list(_leaves(state, ""))
    if len(values) > _MOST_VALUES:
        raise Refusal("invalid", f"Check the {what}: there are more than any fighter could have.")
    for path, value in values:
        if type(value) is int and not 0 <= value <= _LARGEST_NUMBER and ".effect." not in path:
            raise Refusal("invalid", f"Check the {what}: {quoted(path)} must be from 0 to {_LARGEST_NUMBER:,}.")
        if isinstance(value, str) and not (value.isprintable() and len(value) <= 300):
            raise Refusal("invalid", f"Check the {what}: {quoted(path)} must be one short line of text.")
    parse({name: value for name, value in state.items() if name != ENGINE_KEY}, rules.ruleset.state, what)
    try:
        fight = _alone(rules, sheet, state)
        fighter = fight.fighters[""]
        fight.status(fighter)
    except (ValidationError, LookupError, ValueError) as error:
        raise Refusal("invalid", f"Check the {what}: they do not fit these rules ({str(error)[:200]}).") from None
    if sum(bool(each.typed) for each in fighter.conditions) > MOST_EFFECTS:
        raise Refusal("invalid", f"Check the {what}: a fighter bears {MOST_EFFECTS} effects at most.")
    understood = dict(_leaves(stored_state(fight, fighter), ""))
    if unknown := next((path for path, value in values if value and path not in understood and _tells(value)), None):
        raise Refusal("invalid", f"Check the {what}: these rules do not know {quoted(unknown)}.")
    return taken_away(rules, sheet, state, fighting=False)


def _alone(rules: Rules, sheet: Data, state: Data) -> Standstill:
    if isinstance(kept := state.get(ENGINE_KEY), dict):
        state = state | {ENGINE_KEY: {name: value for name, value in kept.items() if name != "held_by"}}
    piece = Piece(id="", side="", sheet=sheet, state=state, at=(0, 0))
    return Standstill(rules, Inputs(grid=rules.ruleset.grid, pieces=(piece,)))


def _tells(value: object) -> bool:
    """A stored state leaves out its defaults, of which this is the only one that is not empty."""
    return value != "standing"


def _leaves(value: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for name, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves(part, f"{path}.{name}".removeprefix("."))
    else:
        yield path, value
