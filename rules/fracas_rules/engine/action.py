"""How a rule set describes what fighters, and the GM, can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from inspect import cleandoc, signature
from typing import Any, Concatenate, Generic, TypedDict, TypeVar, Unpack, get_type_hints

from msgspec import Struct

from fracas_rules.engine.fight import AnyFight, Fight
from fracas_rules.engine.fight_state import B
from fracas_rules.engine.fighter import AnyFighter, Fighter, S, T
from fracas_rules.engine.forms import in_words
from fracas_rules.engine.gear import AnyArm
from fracas_schema.values import Aim, Cell

Opts = TypeVar("Opts", bound=Struct)
R = TypeVar("R")


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


Resolver = Callable[[Fight[S, T, B], Fighter[S, T], Fighter[S, T], Opts], R]
"""Takes the fight, the actor, the target and the options. With the aim "self", the target is the actor."""

Rule = Callable[Concatenate[Fight[S, T, B], Fighter[S, T], ...], None]
"""A `Resolver` that may leave out the target or the `options`, if it has no use for them."""
Hindrance = Callable[[Fight[S, T, B], Fighter[S, T], Fighter[S, T]], str | None]
"""Takes the fight, the actor and the target, and returns a reason that reads after "cannot kick: ", or None."""

Choices = Callable[[Fight[S, T, B], Fighter[S, T]], Mapping[str, Mapping[Any, str]]]
"""Takes the fight and a fighter, and gives by option the values that the form lists, each with its label.

An option with no values is left off the form. This shapes the form alone: what is sent must still be judged.
"""


@dataclass(frozen=True, kw_only=True, slots=True)
class Action(Generic[S, T, B, Opts]):
    """One thing that a fighter can do on their turn.

    Whether it is allowed may depend on the actor's sheet and on what anyone can see, never on another's sheet.
    """

    id: str
    label: str
    icon: str
    group: str
    summary: str
    resolve: Resolver[S, T, B, Opts, None]
    aim: Aim = "foe"
    """Whom it is offered against. Any other fighter in the combat can be named."""
    options: type[Struct] = NoOptions
    """A frozen struct in which every field has a default."""
    choices: Choices[S, T, B] | None = None
    applies: Hindrance[S, T, B] | None = None
    """Why the action belongs to another situation (escaping, when not held). It is then folded away."""
    reach: Hindrance[S, T, B] | None = None
    """Why the target is too far or too near. An action that has a reach is stopped by barriers too.

    The GM can overrule both.
    """
    missile: bool = False
    """It passes through a window."""
    ends_hold: bool = False
    """It is aimed at the other party to a hold, who need not be seen or in the combat, and is not revealed by it."""
    why_not: Resolver[S, T, B, Opts, str | None] | None = None
    """Any other reason against it. Takes what `resolve` takes."""
    destination: Callable[[Fight[S, T, B], Fighter[S, T], Fighter[S, T]], Cell | None] | None = None
    """For an action that needs `fight.destination`: a sensible cell, or None if there is none."""
    chancy: bool = True
    """It has odds: `resolve` calls `fight.lands()` when it works."""
    offered: bool = True
    """It is a way to fight on. Lying down is not."""
    last_resort: Callable[[Fighter[S, T]], bool] | None = None
    """Takes the actor. If true, as for throwing a sword away, it is offered last, and autoplay passes it over."""
    relabel: Callable[[Fighter[S, T], Opts], str] | None = None
    """Takes the actor and the options, and gives the label that fits them."""
    particulars: Resolver[S, T, B, Opts, str] | None = None
    """Takes what `resolve` takes, and gives sentences to follow the summary: the weapon, who else is in the way.

    Until a target is chosen, the target is the actor. The action may not be allowed.
    """
    promise: str = ""
    """For its button, where the odds of one attempt do not tell what it is for: "toward control"."""
    tags: Sequence[str] = ()
    """Names besides its id under which a condition can forbid it, such as `kick`."""
    variants: Callable[[Fight[S, T, B], Fighter[S, T]], Sequence[Opts]] | None = None
    """The options for each of its buttons, such as one for each weapon, in hand or not. Autoplay ranks them all."""
    buttons: Callable[[Fight[S, T, B], Fighter[S, T]], Sequence[Opts]] | None = None
    """In place of `variants` on the action bar alone, where one of those would be another action's button again."""
    arm: Callable[[Fighter[S, T], Opts], AnyArm | None] | None = None
    """The weapon that it would be made with. The button names it, with its ammunition, and autoplay readies it."""
    fitted: "Callable[[Fighter[S, T], Opts], Action[S, T, B, Opts] | None] | None" = None
    """Where the options decide the aim or the reach, as for a power: the action that stands in for this one."""
    repeats: bool = False
    """It can follow an attack that `fight.count_attack` has counted."""
    on_objects: bool = False
    """Its target can be an object."""
    for_animals: bool = False
    at_peace: bool = False
    """It can be taken while there is no combat."""

    def label_for(self, actor: Fighter[S, T], options: Opts) -> str:
        return self.relabel(actor, options) if self.relabel else self.label

    def fit(self, actor: Fighter[S, T], options: Opts) -> "Action[S, T, B, Opts]":
        return (self.fitted and self.fitted(actor, options)) or self

    def each_variant(self, fight: Fight[S, T, B], actor: Fighter[S, T]) -> Sequence[Any]:
        """Its variants' options, or else just the default ones."""
        return (self.variants and self.variants(fight, actor)) or (self.options(),)

    def is_last_resort(self, actor: Fighter[S, T]) -> bool:
        return self.last_resort is not None and self.last_resort(actor)


@dataclass(frozen=True, kw_only=True, slots=True)
class DirectEdit(Generic[S, T, B, Opts]):
    """Something that the GM can do to any fighter at any time, in a combat or not: harm, heal, set a condition."""

    id: str
    label: str
    icon: str
    summary: str
    resolve: Resolver[S, T, B, Opts, None]
    """Takes the fight, the fighter, the other fighter (or the same again) and the options. May raise Refusal."""
    options: type[Struct] = NoOptions
    choices: Choices[S, T, B] | None = None
    other: str | None = None
    """What to call the second fighter, if it needs one: "Held by"."""
    on_objects: bool = False
    """It is listed for an object."""
    suits: Callable[[Fight[S, T, B], Fighter[S, T]], object] | None = None
    """Whether to list it for this fighter now."""


AnyAction = Action[Any, Any, Any, Any]
AnyEdit = DirectEdit[Any, Any, Any, Any]


class ActionFields(TypedDict, Generic[S, T, B, Opts], total=False):
    """The fields of an `Action` that `action` passes on."""

    id: str
    label: str
    summary: str
    aim: Aim
    options: type[Opts]
    choices: Choices[S, T, B]
    applies: Hindrance[S, T, B]
    reach: Hindrance[S, T, B]
    missile: bool
    ends_hold: bool
    why_not: Resolver[S, T, B, Opts, str | None]
    destination: Callable[[Fight[S, T, B], Fighter[S, T], Fighter[S, T]], Cell | None]
    chancy: bool
    offered: bool
    last_resort: Callable[[Fighter[S, T]], bool]
    relabel: Callable[[Fighter[S, T], Opts], str]
    particulars: Resolver[S, T, B, Opts, str]
    promise: str
    tags: Sequence[str]
    variants: Callable[[Fight[S, T, B], Fighter[S, T]], Sequence[Opts]]
    buttons: Callable[[Fight[S, T, B], Fighter[S, T]], Sequence[Opts]]
    arm: Callable[[Fighter[S, T], Opts], AnyArm | None]
    repeats: bool
    on_objects: bool
    for_animals: bool
    at_peace: bool


AnyFields = ActionFields[Any, Any, Any, Any]


def action(
    icon: str, group: str, *shared: AnyFields, **fields: Unpack[ActionFields[Any, Any, Any, Any]]
) -> Callable[[Rule[S, T, B]], Action[S, T, B, Any]]:
    """Makes a rule an `Action`. Its name gives the id and the label, its docstring's first paragraph the summary.

    The type of its parameter `options` gives the form. If it takes no target, it is aimed at the actor and has no odds.
    `shared` are fields that several actions have, such as a `Rack`'s.
    """

    def made(rule: Rule[S, T, B]) -> Action[S, T, B, Any]:
        given: dict[str, object] = {} if _takes_target(rule) else {"aim": "self", "chancy": False}
        for each in (*shared, fields):
            given.update(each)
        return Action(**_described(rule, given), icon=icon, group=group)

    return made


def only_if(test: Callable[[Any, Any], object], reason: str) -> Callable[..., str | None]:
    """For `applies` or `why_not`. `test` takes the actor and the target, and `reason` may name the `{target}`."""

    def hindrance(fight: AnyFight, actor: AnyFighter, target: AnyFighter, options: object = None) -> str | None:
        return None if test(actor, target) else reason.replace("{target}", target.mention)

    return hindrance


def unless(test: Callable[[Any, Any], object], reason: str) -> Callable[..., str | None]:
    """The opposite of `only_if`."""
    return only_if(lambda actor, target: not test(actor, target), reason)


class EditFields(TypedDict, total=False):
    """The fields of a `DirectEdit` that `direct_edit` passes on."""

    label: str
    options: type[Struct]
    choices: Choices[Any, Any, Any]
    other: str
    on_objects: bool
    suits: Callable[[Fight[Any, Any, Any], Fighter[Any, Any]], object]


def direct_edit(icon: str, **fields: Unpack[EditFields]) -> Callable[[Rule[S, T, B]], DirectEdit[S, T, B, Any]]:
    """Makes a rule a `DirectEdit`, as `action` makes one an action."""
    return lambda rule: DirectEdit(**_described(rule, fields), icon=icon)


def _described(rule: Callable[..., None], fields: Mapping[str, object]) -> dict[str, Any]:
    name = rule.__name__.strip("_").replace("_", "-")
    summary = " ".join(cleandoc(rule.__doc__ or "").split("\n\n")[0].split())
    options = get_type_hints(rule).get("options", NoOptions)
    return {
        "id": name,
        "label": in_words(name),
        "summary": summary,
        "options": options,
        "resolve": _whole(rule),
        **fields,
    }


def _takes_target(rule: Callable[..., None]) -> bool:
    return any(name != "options" for name in list(signature(rule).parameters)[2:])


def _whole(rule: Callable[..., None]) -> Resolver[Any, Any, Any, Any, None]:
    match len(signature(rule).parameters):
        case 2:
            return lambda fight, actor, target, options: rule(fight, actor)
        case 3 if _takes_target(rule):
            return lambda fight, actor, target, options: rule(fight, actor, target)
        case 3:
            return lambda fight, actor, target, options: rule(fight, actor, options)
    return rule
