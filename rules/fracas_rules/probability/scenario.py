"""Scenarios: two sheets and an action as plain data, for the library and the command line."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from fracas_rules.engine.common_actions import COMMON_ACTIONS
from fracas_rules.engine.effects import MOST_EFFECTS, Effect
from fracas_rules.engine.fight import NO_DEFENCE
from fracas_rules.engine.rules import Rules, load_rules
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face, with_effects
from fracas_schema.exchanges import Inputs, Intent
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Data, Refusal

R = TypeVar("R")


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


class Borne(Struct, frozen=True, forbid_unknown_fields=True):
    attacker: Effects = ()
    defender: Effects = ()


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rules: str
    action: str | None = None
    defence: str | None = None
    options: Data | None = None
    settings: Data | None = None
    house: dict[str, list[Data]] | None = None
    attacker: Data | None = None
    defender: Data | None = None
    situation: Data | None = None
    effects: Borne | None = None


class ScenarioOdds(Struct, frozen=True):
    """Exact chances. All but `lands` are given that the attack lands, and leave out what cannot happen."""

    lands: Fraction
    location: dict[str, Fraction]
    damage: dict[int | str, Fraction]
    """By points after armour, 0 included, or by the id of a row of the damage chart."""
    effects: dict[str, Fraction]

    def as_json(self) -> dict[str, Any]:
        """With every key and fraction as text: "63/100", and "1" or "0" for a whole one."""
        spreads: dict[str, dict[Any, Fraction]] = {
            "location": self.location,
            "damage": self.damage,
            "effects": self.effects,
        }
        return {"lands": str(self.lands)} | {
            name: {str(key): str(chance) for key, chance in spread.items()} for name, spread in spreads.items()
        }


class Duel(Struct, frozen=True):
    """A scenario that has been checked, as the engine takes it."""

    scenario: Scenario
    rules: Rules
    inputs: Inputs


def read_scenario(data: object) -> Duel:
    """Raises an `invalid` Refusal that names the key."""
    scenario = parse(data, Scenario, "scenario")
    try:
        rules = load_rules(scenario.rules, scenario.settings, scenario.house)
    except (TypeError, OverflowError):
        raise Refusal("invalid", "Check the scenario: its settings and house rules must be plain JSON data.") from None
    ruleset = rules.ruleset
    if scenario.action is not None:
        action = ruleset.spell_action(scenario.action)
        scenario = replace(scenario, action=action)
        if action not in rules.actions:
            hint = suggestion(action, [known.id for known in ruleset.actions])
            raise Refusal("invalid", f"There is no action {quoted(action)} in {ruleset.id}.{hint}")
    defences = (NO_DEFENCE.id, *ruleset.defences)
    if scenario.defence is not None and scenario.defence not in defences:
        hint = suggestion(scenario.defence, defences)
        raise Refusal("invalid", f"There is no defence {quoted(scenario.defence)} in {ruleset.id}.{hint}")
    attacker, defender = (
        rules.read_sheet(sheet or {}, f"sheet of the {whose}")
        for whose, sheet in ((ATTACKER, scenario.attacker), (DEFENDER, scenario.defender))
    )
    inputs = face_to_face(rules, attacker, defender)
    return Duel(scenario, rules, with_effects(rules, inputs, asdict(scenario.effects)) if scenario.effects else inputs)


def scenario_odds(duel: Duel) -> ScenarioOdds:
    """Raises a Refusal if there is no action, or it is not allowed or has no odds."""
    scenario, rules = duel.scenario, duel.rules
    if scenario.action is None:
        hint = suggestion("", [action.id for action in rules.ruleset.actions if action.chancy])
        raise Refusal("invalid", f"Check the scenario: it needs the field “action”.{hint}")
    action = rules.actions[scenario.action]
    if action in COMMON_ACTIONS:
        raise Refusal("invalid", f"{action.label} has no odds: nothing is rolled for it.")
    intent = Intent(
        action=action.id,
        actor=ATTACKER,
        target=DEFENDER,
        options=scenario.options or {},
        situation=scenario.situation or {},
    )
    odds = ActionOdds(rules, duel.inputs, intent, staged=True).against(scenario.defence or NO_DEFENCE.id)
    if not action.chancy:
        return ScenarioOdds(Fraction(1), {}, {rules.ruleset.no_damage: Fraction(1)}, {})
    return ScenarioOdds(odds.lands, odds.location, odds.damage, odds.effects)


def for_each(scenarios: object, work: Callable[[Duel], R]) -> list[R]:
    """Works on one scenario, or on each of a list once all have been read. A refusal says which one is at fault."""
    if not isinstance(scenarios, list):
        return [work(read_scenario(scenarios))]
    results: list[Any] = list(scenarios)
    for step in (read_scenario, work):
        for index, item in enumerate(results):
            try:
                results[index] = step(item)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Scenario {index + 1}: {refusal.message}") from None
    return results
