"""Odds, simulations and rolls, laid out for a terminal. Print them on a console that reads no markup."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from fracas_rules import ScenarioOdds
from fracas_rules.interface import NO_DEFENCE, Duel, Standstill, describe_effect, in_words, read_intent
from fracas_schema.answers import Share, Simulation
from fracas_schema.cards import FormulaDie, FormulaRoll
from fracas_schema.exchanges import Intent
from fracas_server.counting import counted

_BAR_WIDTH = 24
_MOST_BARS = 15
_MOST_SHARES = 4


def odds_report(duel: Duel, odds: ScenarioOdds) -> RenderableType:
    scenario = duel.scenario
    intent = Intent(action=scenario.action or "", actor=duel.inputs.pieces[0].id, options=scenario.options or {})
    attempt = read_intent(Standstill(duel.rules, duel.inputs), intent, lenient=True)
    action, is_power = attempt.action, attempt.action.id == "power"
    arm = action.arm(attempt.actor, attempt.options) if action.arm else None
    against = "no defence" if scenario.defence in (None, NO_DEFENCE.id) else scenario.defence
    means = [action.summary] if is_power else [f"With the {arm.name}: {arm.summary}"] if arm else []
    parts: list[RenderableType] = [
        Text(f"{duel.rules.ruleset.name}: {action.label}" + ("" if is_power else f" against {against}"), "bold"),
        *map(Text, (*means, *_circumstances(duel))),
        Text.assemble("Lands: ", (_percent(odds.lands), "bold cyan"), f" ({odds.lands})"),
    ]
    points = {damage: chance for damage, chance in odds.damage.items() if isinstance(damage, int)}
    if any(points):
        mean = sum(damage * chance for damage, chance in points.items())
        parts.append(Text(f"Mean damage: {float(mean):.2f} if it lands, {float(mean * odds.lands):.2f} an attempt"))
    spreads: tuple[tuple[str, Mapping[Any, Fraction]], ...] = (
        ("Location", odds.location),
        ("Damage", {} if is_power and list(odds.damage) == [duel.rules.no_damage] else odds.damage),
        ("Effect", odds.effects),
    )
    parts += [_chances(title, spread) for title, spread in spreads if spread]
    return Group(*parts, "")


def simulation_report(duel: Duel, result: Simulation) -> RenderableType:
    wins = _table("Result", "Fights", "Rate", "95% interval", "")
    rates = {f"{in_words(side)} wins": rate for side, rate in result.wins.items()} | {"Draw": result.draws}
    for label, rate in rates.items():
        interval = f"{_percent(rate.low)} to {_percent(rate.high)}"
        wins.add_row(label, f"{rate.count:,}", _percent(rate.rate), interval, _Bar(rate.rate))
    fates = _table("Fighter", "Out", "Health left")
    fates.add_column("Endings")
    fates.add_column("Commonest injuries")
    for fate in result.fates:
        numbers = _percent(fate.out.rate), _percent(fate.health)
        fates.add_row(in_words(fate.token), *numbers, _shares(fate.endings), _shares(fate.injuries))
    count = counted(result.fights, "fight")
    title = Text(f"{duel.rules.ruleset.name}: {count}, seed {result.seed}", "bold")
    return Group(title, *map(Text, _circumstances(duel)), wins, _lengths(result), fates)


def roll_report(result: FormulaRoll) -> RenderableType:
    lines = [Text(_on_one_line(result.flavour), "italic")] if result.flavour else []
    for term in result.terms:
        name = f"{term.notation} ({term.label})" if term.label else term.notation
        lines.append(Text.assemble(_on_one_line(name), ": ", Text(" ").join(map(_die, term.dice))))
    total = result.verdict or str(result.total)
    working = "Total: " if result.working == total else f"Total: {result.working} = "
    return Group(*lines, *map(Text, result.notes), Text.assemble(working, (total, "bold cyan")))


def _circumstances(duel: Duel) -> Iterator[str]:
    for whose, fighter in Standstill(duel.rules, duel.inputs).fighters.items():
        if fighter.prop:
            yield f"The {whose} is an object, which takes no turn and makes no defence."
        for effect in getattr(duel.scenario.effects, whose, ()):
            yield f"The {whose} has the effect “{effect.name}”. {describe_effect(effect)}"


class _Bar:
    """A share of the full width, in characters that the terminal has."""

    def __init__(self, share: float) -> None:
        self._share = share

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        cells = round(self._share * min(_BAR_WIDTH, options.max_width))
        yield Text(("#" if options.ascii_only else "█") * cells, "cyan")


def _table(first: str, *others: str) -> Table:
    columns = (
        Column(title, justify="right", overflow="fold") if title else Column(width=_BAR_WIDTH) for title in others
    )
    return Table(first, *columns, box=box.SIMPLE_HEAD, pad_edge=False)


def _chances(title: str, spread: Mapping[int | str, Fraction]) -> Table:
    table, most = _table(title, "If it lands", "Exactly", ""), max(spread.values())
    for key, chance in spread.items():
        table.add_row(str(key), _percent(chance), str(chance), _Bar(float(chance / most)))
    return table


def _lengths(result: Simulation) -> Table:
    shortest, longest = result.lengths[0][0], result.lengths[-1][0]
    span = (longest - shortest) // _MOST_BARS + 1
    counts: Counter[int] = Counter()
    for rounds, count in result.lengths:
        counts[rounds - (rounds - shortest) % span] += count
    table = _table(f"{result.round_name}s", "Fights", "")
    for low in range(shortest, longest + 1, span):
        high = min(low + span - 1, longest)
        table.add_row(
            f"{low}-{high}" if high > low else str(low), f"{counts[low]:,}", _Bar(counts[low] / max(counts.values()))
        )
    return table


def _shares(shares: Iterable[Share]) -> str:
    return "\n".join(f"{share.label} {_percent(share.share)}" for share in list(shares)[:_MOST_SHARES]) or "None"


def _percent(share: Fraction | float) -> str:
    """Never rounds what can happen to 0%, or what can fail to 100%."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{float(share):.1%}"


def _die(die: FormulaDie) -> Text:
    shown = str(die.face) if die.value == die.face or "clamped" not in die.marks else f"{die.face}>{die.value}"
    shown += "!" * ("exploded" in die.marks) + "*" * ("success" in die.marks)
    if not die.counted:
        return Text(f"({shown})", "dim")
    return Text(shown, "green" if "success" in die.marks else "red" if "failure" in die.marks else "")


def _on_one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
