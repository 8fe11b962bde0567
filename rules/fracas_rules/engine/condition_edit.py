"""The direct edit by which the GM sets and clears conditions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct

from fracas_rules.engine.action import AnyEdit, DirectEdit
from fracas_rules.engine.conditions import ConditionRule
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import labelled

_ON = Meta(title="On", description="Off clears it")
_ROUNDS = Meta(description="For a condition that runs out: the rounds after this one, or the turns lost")


@dataclass(frozen=True, slots=True)
class Switch:
    """A choice on the form that is not simply a condition, such as a posture."""

    id: str
    label: str
    turn: Callable[[Any, Any, bool], None]
    """Takes the fight, the fighter and whether it is switched on. It may replace the headline."""
    spoken: str
    """What follows "is now"."""
    final: bool = False
    """The edit's `afterwards` is not run, and so cannot undo it."""


def condition_edit(
    *choices: ConditionRule | Switch,
    summary: str = "Set or clear a condition.",
    default: str | None = None,
    on: Meta = _ON,
    rounds: Meta | None = _ROUNDS,
    afterwards: Callable[[Any, Any], None] | None = None,
) -> AnyEdit:
    """`on` and `rounds` describe those fields. With no `rounds`, a condition runs for the shortest time it can."""
    by_id = {choice.id: choice for choice in choices}
    labels = {each.id: each.label if isinstance(each, Switch) else each.spoken.capitalize() for each in choices}
    one_of: Any = Literal.__getitem__(tuple(by_id))
    fields: list[Any] = [
        ("condition", Annotated[one_of, labelled("Condition", labels)], default or choices[0].id),
        ("on", Annotated[bool, on], True),
    ]
    if rounds:
        fields.append(("rounds", Annotated[int, Meta(ge=1, le=100), rounds], 1))

    def resolve(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: Any) -> None:
        chosen = by_id[options.condition]
        fight.headline(f"{fighter} is {'now' if options.on else 'no longer'} {chosen.spoken}")
        if isinstance(chosen, Switch):
            chosen.turn(fight, fighter, options.on)
        elif options.on:
            fight.set_condition(fighter, chosen, fight.span(chosen, options.rounds if rounds else 0))
            if chosen.on_start:
                chosen.on_start(fight, fighter)
        else:
            fight.lift(fighter, chosen)
        if afterwards and not (isinstance(chosen, Switch) and chosen.final):
            afterwards(fight, fighter)

    options = defstruct("ConditionOptions", fields, frozen=True, forbid_unknown_fields=True)
    return DirectEdit(id="condition", label="Condition", icon="stun", summary=summary, resolve=resolve, options=options)
