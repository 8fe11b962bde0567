"""Effects and powers in words."""

from msgspec.structs import replace

from fracas_rules.engine.conditions import ROLLS, ConditionRule
from fracas_rules.engine.dice import dice
from fracas_rules.engine.effects import Effect, as_condition
from fracas_rules.engine.forms import capitalised, counted, form_schema, listed
from fracas_rules.engine.powers import Power

_GROUNDS = {
    "smoke": "smoke of level {}",
    "fire": "fire that does {} damage each round",
    "light": "darkness of level {}",
    "cover": "cover of level {}",
    "footing": "bad footing",
}


def modifiers_in_words(condition: ConditionRule) -> list[str]:
    return [f"{value:+} {ROLLS[kind]}".replace("-", "−") for kind, value in condition.modifiers.items()]


def what_it_does(condition: ConditionRule) -> str:
    """Of an effect, whatever its length: "+1 to attacks and +1 to saves"."""
    terms = modifiers_in_words(condition)
    if condition.damage_each_round:
        terms.append(f"{replace(condition.damage_each_round, least=None)} damage each round")
    said = listed(["helpless", *terms] if condition.helpless else terms or ["a marker with no rule of its own"])
    return f"{said}; damage ends it" if condition.ends_on_damage else said


def describe_effect(effect: Effect) -> str:
    said = what_it_does(as_condition(effect))
    lasts = "until it is removed" if effect.rounds is None else lasting(effect.rounds)
    return f"{capitalised(said)}. It lasts {lasts}.{' Only the GM sees it.' if effect.secret else ''}"


def lasting(rounds: int) -> str:
    return f"for {counted(rounds, 'round')}" if rounds else "for the rest of the round"


def describe_power(power: Power, unit: str) -> str:
    sentences = [_where(power, unit)]
    if power.roll:
        sentences.append(f"Needs a roll: {_chosen(power, 'roll')}")
    if power.damage:
        sentences.append(f"Does {dice(str(power.damage))} damage")
    if power.heal:
        sentences.append(f"Heals {dice(str(power.heal))}")
    if effect := power.effect:
        length = "" if effect.rounds is None else f" {lasting(effect.rounds)}"
        sentences.append(f"Gives {effect.name}{length}: {what_it_does(as_condition(effect))}")
    if power.save:
        halves = "halves the damage" + (" and avoids the rest" if power.effect else "")
        sentences.append(f"A save ({_chosen(power, 'save')}) {halves if power.on_save == 'half' else 'avoids it'}")
    if ground := power.ground:
        sentences.append(f"Leaves {ground_in_words(ground.kind, ground.value)} {lasting(ground.rounds)}")
    if power.uses:
        sentences.append(f"{counted(power.uses, 'use')} between rests")
    return " ".join(f"{sentence}." for sentence in sentences)


def ground_in_words(kind: str, value: int) -> str:
    return _GROUNDS[kind].format(value)


def _where(power: Power, unit: str) -> str:
    def length(number: float) -> str:
        return f"{number:g} {'cell' if (number, unit) == (1, 'cells') else unit}"

    if power.carriers:
        return f"Comes with each hit of the {listed(power.carriers)}"
    within = "within reach" if power.range is None else f"within {length(power.range)}"
    if power.area is None:
        whom = {"all": "target", "foes": "foe", "friends": "friend"}[power.affects]
        return "On the user" if power.range == 0 else f"On one {whom} {within}"
    only = "" if power.affects == "all" else f", on {power.affects} only"
    if power.area.shape != "burst":
        return f"A {power.area.shape} {length(power.area.size)} long{only}"
    return f"A burst of radius {length(power.area.size)} {'round the user' if power.range == 0 else within}{only}"


def _chosen(power: Power, field: str) -> str:
    schema, value = form_schema(type(power))["properties"][field], getattr(power, field)
    labels: dict[str, str] = next(
        (each["labels"] for each in (schema, *schema.get("anyOf", ())) if "labels" in each), {}
    )
    return str(labels.get(value, value))
