"""Turns a ruling on one step into the answers and modifiers that the exchange is run with again."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas_rules.interface import Dice, Reading, Stretch, adjusted, answered, totals
from fracas_schema.cards import THE_GM, Card, Ruling, Step
from fracas_schema.commands import RulingChange
from fracas_schema.exchanges import Adjustment, Answer, Exchange
from fracas_schema.validation import quoted, suggestion
from fracas_schema.values import Refusal
from fracas_server.table.chance import Chance
from fracas_server.table.commands.combat import require_faces


def amended(stretch: Stretch, cards: Sequence[Card], do: RulingChange, chance: Chance) -> Exchange:
    """`cards` are the stretch's, with their cast."""
    if [do.faces is not None, do.reroll, do.modifier is not None, do.pick is not None].count(True) != 1:
        raise Refusal("invalid", "A change gives exactly one of faces, reroll, modifier and pick.")
    found = next(((card, step) for card in cards for step in card.steps if step.question == do.question), None)
    if found is None:
        raise Refusal("not-found", "There is no such step in this exchange.")
    card, step = found
    exchange, reading = stretch.exchange, stretch.readings.get(do.question)
    if do.pick is not None and do.pick not in (picks := [pick.id for pick in step.picks]):
        raise Refusal("invalid", f"This step cannot come out as {quoted(do.pick)}.{suggestion(do.pick, picks)}")
    was, veiled = _as_it_fell(step), False

    if reading is None:
        if do.pick is None:
            raise Refusal("invalid", "This step is a choice, not a roll: pick another answer.")
        exchange = answered(exchange, do.question, Answer(choice=do.pick))
        summary, detail = (
            "The GM changed a choice",
            f"{was} became {next(p.label for p in step.picks if p.id == do.pick)}",
        )
    elif do.modifier is not None:
        in_the_open = step.who != THE_GM and card.cast[step.who or ""].open
        exchange = _modified(exchange, step, reading, do.modifier, chance if do.secret and in_the_open else None)
        veiled = do.secret and not in_the_open
        summary, detail = "The GM added a modifier", f"{do.modifier.label} {do.modifier.value:+} on {was}"
    else:
        if not reading.dice.count:
            raise Refusal("invalid", "This step has no dice to change. Add a modifier instead.")
        if do.faces is not None:
            require_faces(reading.dice.plain, do.faces)
            summary, faces = "The GM changed a die", do.faces
        elif do.reroll:
            summary, faces = "The GM rerolled", chance.faces(f"reroll {do.question}", reading.dice)
        else:
            summary, faces = "The GM picked the result", _faces_for(reading, do.pick or "", chance)
        exchange = _with_faces(exchange, step, reading.dice, faces)
        detail = f"{was} became {_listed(faces)}"
    ruling = Ruling(
        summary=summary,
        detail=f"{step.label}: {detail}",
        reason=do.reason,
        secret=do.secret,
        question=do.question,
        veiled=veiled,
    )
    return replace(exchange, rulings=(*exchange.rulings, ruling))


def _modified(exchange: Exchange, step: Step, reading: Reading, added: Adjustment, disguise: Chance | None) -> Exchange:
    """A secret modifier on a roll that others see becomes the dice that would have given the same result."""
    key = step.question or ""
    if reading.mods is None:
        raise Refusal("invalid", "This roll takes no modifier. Change its dice, or pick its result.")
    if disguise is None:
        return replace(exchange, adjustments=exchange.adjustments | {key: (*exchange.adjustments.get(key, ()), added)})
    rolled = reading.dice.total(sum(step.faces))
    modifier = sum(mod.value for mod in adjusted(reading.mods, (added,)))
    if reading.scale_for:
        result = reading.scale_for(modifier).band(rolled).label
        faces = step.faces if result == step.result else _faces_for(reading, result, disguise)
    else:
        faces = _faces_with(reading.dice, [rolled + modifier - sum(mod.value for mod in reading.mods)], disguise)
    return _with_faces(exchange, step, reading.dice, faces)


def _with_faces(exchange: Exchange, step: Step, dice: Dice, faces: tuple[int, ...]) -> Exchange:
    return answered(exchange, step.question or "", Answer(dice=dice.plain, faces=faces))


def _faces_for(reading: Reading, result: str, chance: Chance) -> tuple[int, ...]:
    scale = reading.scale
    fitting = [total for total, _ in totals(reading.dice) if scale and scale.band(total).label == result]
    return _faces_with(reading.dice, fitting, chance)


def _faces_with(dice: Dice, wanted: Sequence[int], chance: Chance) -> tuple[int, ...]:
    """Faces that give one of the wanted totals, drawn at random so that they look like any other roll."""
    fitting = [pips for pips in range(dice.count, dice.count * dice.sides + 1) if dice.total(pips) in wanted]
    if not fitting:
        raise Refusal("illegal", f"No roll of {dice} gives that result, so the ruling cannot be secret.")
    left, faces = fitting[chance.die("ruled total", len(fitting)) - 1], []
    for others in reversed(range(dice.count)):
        low, high = max(1, left - others * dice.sides), min(dice.sides, left - others)
        faces.append(low + chance.die("ruled face", high - low + 1) - 1)
        left -= faces[-1]
    return tuple(faces)


def _as_it_fell(step: Step) -> str:
    if step.dice is None:
        return step.result
    rolled = f"{step.dice} showing {_listed(step.faces)}" if step.faces else step.dice
    return f"{rolled} ({step.result})" if step.result else rolled


def _listed(faces: tuple[int, ...]) -> str:
    return ", ".join(map(str, faces))
