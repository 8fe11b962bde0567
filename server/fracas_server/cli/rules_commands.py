"""The commands that need no table: `odds`, `simulate` and `roll`."""

import json
import secrets
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress

import fracas_rules
from fracas_rules import interface
from fracas_rules.interface import Duel, for_each, scenario_odds
from fracas_schema.answers import Simulation
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.cli.options import AsJson
from fracas_server.cli.rules_reports import odds_report, roll_report, simulation_report
from fracas_server.cli.terminal import named_file, storable
from fracas_server.text_files import read_json

_LARGEST_FILE = 16 * 2**20

ScenarioFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A scenario or a list of them, as JSON. Use - for standard input.")
]

Seed = Annotated[int | None, typer.Option(help="The same seed gives the same result. By default, a new one.")]


def odds(file: ScenarioFile, as_json: AsJson = False) -> None:
    """Work out the exact odds of one action."""
    scenarios = _read(file)
    results = for_each(scenarios, lambda duel: (duel, scenario_odds(duel)))
    if as_json:
        _print_json(scenarios, [result.as_json() for _, result in results])
        return
    for duel, result in results:
        _console().print(odds_report(duel, result))


def simulate(
    file: ScenarioFile,
    fights: Annotated[int, typer.Option(help="How many fights to play.")] = 1000,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play whole fights between a scenario's two sheets."""
    scenarios = _read(file)
    chosen_seed = secrets.randbelow(1_000_000) if seed is None else seed
    errors = Console(stderr=True)

    def play(duel: Duel) -> tuple[Duel, Simulation]:
        with Progress(console=errors, transient=True, disable=as_json or not errors.is_terminal) as bar:
            task = bar.add_task("Fighting", total=fights)
            return duel, interface.simulate(
                duel.rules, duel.inputs, fights, chosen_seed, lambda done: bar.update(task, completed=done)
            )

    results = for_each(scenarios, play)
    if as_json:
        _print_json(scenarios, [_simulation_json(result) for _, result in results])
        return
    for duel, result in results:
        _console().print(simulation_report(duel, result))


def roll(
    formula: Annotated[list[str], typer.Argument(metavar="FORMULA", help="Dice, such as 4d6kh3+2.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll a dice formula."""
    result = fracas_rules.roll(storable(" ".join(formula)), secrets.randbits(256) if seed is None else seed)
    if as_json:
        print(json.dumps(msgspec.to_builtins(result), indent=2))
    else:
        _console().print(roll_report(result))


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def _read(file: str) -> object:
    what = "the standard input" if file == "-" else quoted(Path(file).name or file)
    with named_file(file) as stream:
        data = stream.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise Refusal("limit", f"Cannot read {what}: scenarios may take up {_LARGEST_FILE // 2**20} MiB at most.")
    return read_json(data, what)


def _print_json(scenarios: object, results: list[dict[str, Any]]) -> None:
    print(json.dumps(results if isinstance(scenarios, list) else results[0], indent=2))


def _simulation_json(result: Simulation) -> dict[str, Any]:
    rates = result.wins | {"draw": result.draws}
    return {
        "fights": result.fights,
        "seed": result.seed,
        "wins": {side: rate.count for side, rate in rates.items()},
        "intervals": {side: [rate.low, rate.high] for side, rate in rates.items()},
        "lengths": {str(rounds): count for rounds, count in result.lengths},
        "fighters": {
            fate.token: {
                "out": fate.out.count,
                "health": fate.health,
                "endings": {ending.label: ending.share for ending in fate.endings},
                "injuries": {injury.label: injury.share for injury in fate.injuries},
            }
            for fate in result.fates
        },
    }
