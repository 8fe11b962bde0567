"""The rules of close combat, as pure functions of their arguments. docs/library.md is the manual.

What is named here, in `fracas_rules.formula` and in `fracas_rules.kit` is public. The rest may change.
"""

import random as _random
from typing import Any, overload

from fracas_rules import formula as _formula
from fracas_rules.probability import scenario as _scenario
from fracas_rules.probability import simulation as _simulation
from fracas_rules.probability.scenario import ScenarioOdds
from fracas_schema.answers import Simulation
from fracas_schema.cards import FormulaRoll
from fracas_schema.values import Refusal

__all__ = ["FormulaRoll", "Refusal", "ScenarioOdds", "Simulation", "odds", "roll", "simulate"]


@overload
def odds(scenario: dict[str, Any]) -> ScenarioOdds: ...
@overload
def odds(scenario: list[dict[str, Any]]) -> list[ScenarioOdds]: ...
def odds(scenario: object) -> ScenarioOdds | list[ScenarioOdds]:
    """The exact odds of a scenario's action; for a list, a list. Raises a `Refusal` that names any mistake."""
    results = _scenario.for_each(scenario, _scenario.scenario_odds)
    return results if isinstance(scenario, list) else results[0]


@overload
def simulate(scenario: dict[str, Any], fights: int = ..., seed: int = ...) -> Simulation: ...
@overload
def simulate(scenario: list[dict[str, Any]], fights: int = ..., seed: int = ...) -> list[Simulation]: ...
def simulate(scenario: object, fights: int = 1000, seed: int = 0) -> Simulation | list[Simulation]:
    """Duels to the finish for a scenario, whose sides are "attacker" and "defender"; for a list, a list.

    The same seed gives the same result. Raises a `Refusal` that names any mistake.
    """
    results = _scenario.for_each(scenario, lambda duel: _simulation.simulate(duel.rules, duel.inputs, fights, seed))
    return results if isinstance(scenario, list) else results[0]


def roll(formula: str, seed: int) -> FormulaRoll:
    """Roll a dice formula. The same seed gives the same dice. Raises a `Refusal` that points at any mistake."""
    draw = _random.Random(seed).random
    try:
        return _formula.roll(formula, lambda sides: int(draw() * sides) + 1)
    except _formula.FormulaError as error:
        raise Refusal("invalid", str(error)) from None
