"""How the table is run, the rule set's settings, and house rules with the file that carries them."""

import json
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from fracas_rules.interface import Rules, plain
from fracas_schema.commands import RulesChart, RulesImport, RulesSet, TableControl
from fracas_schema.exchanges import Marshal
from fracas_schema.validation import parse, quoted
from fracas_schema.values import Data, Refusal
from fracas_server.table import exchanges
from fracas_server.table.guards import require_no_draft, with_given
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.text_files import read_json

HOUSE_RULES_VERSION = 2
"""A release that adds a setting or a chart takes the next number, so that an older one says why it refuses."""


class HouseRulesHeader(Struct, frozen=True):
    format: Literal["fracas-house-rules"]
    version: int
    rules: str


class HouseRulesFile(HouseRulesHeader, frozen=True, forbid_unknown_fields=True):
    settings: Data = {}
    charts: dict[str, tuple[Data, ...]] = {}


def control(transaction: Transaction, do: TableControl) -> None:
    was = transaction.state.controls
    now = with_given(was, do, *TableControl.__struct_fields__)
    transaction.put(replace(now, name=now.name.strip()))
    if (now.paused, now.prompt_seconds) != (was.paused, was.prompt_seconds):
        exchanges.arm_timer(transaction)
    transaction.label = "Table settings"


def set_rules(transaction: Transaction, do: RulesSet) -> None:
    settings = transaction.state.settings
    _adopt(transaction, settings.values | do.settings, settings.house, "The GM changes the settings of the rules")


def edit_chart(transaction: Transaction, do: RulesChart) -> None:
    settings = transaction.state.settings
    rows = () if do.rows is None else (*settings.house.get(do.chart, ()), *do.rows)
    _adopt(transaction, settings.values, settings.house | {do.chart: rows}, "The GM changes the house rules")


def import_rules(transaction: Transaction, do: RulesImport) -> None:
    if not isinstance(do.file, bytes | str):
        raise Refusal("invalid", "A house rules file is sent as its bytes or its text.")
    data = read_json(do.file, "house rules file")
    if not isinstance(data, dict) or data.get("format") != "fracas-house-rules":
        raise Refusal("invalid", "That is not a house rules file exported by Fracas.")
    header, played = parse(data, HouseRulesHeader, "house rules file"), transaction.state.settings.rules
    if header.version > HOUSE_RULES_VERSION:
        raise Refusal("invalid", "That house rules file is from a newer release of Fracas.")
    if header.rules != played:
        raise Refusal("invalid", f"Those house rules are for {quoted(header.rules)}, and this table plays “{played}”.")
    file = parse(data, HouseRulesFile, "house rules file")
    _adopt(transaction, file.settings, file.charts, "The GM imports house rules")


def export_rules(state: TableState) -> str:
    settings = state.settings
    file = HouseRulesFile(
        "fracas-house-rules", HOUSE_RULES_VERSION, settings.rules, plain(state.rules.settings), settings.house
    )
    return json.dumps(to_builtins(file), indent=2, ensure_ascii=False) + "\n"


def _adopt(transaction: Transaction, values: Data, house: Mapping[str, Sequence[Data]], sentence: str) -> None:
    state = transaction.state
    require_no_draft(state)
    rules = Rules(state.rules.ruleset, values, house)
    if rules.fingerprint == state.rules.fingerprint:
        return
    if state.prompt:
        exchanges.cancel(transaction, state.prompt, exchanges.RULES_CHANGED)
    rows = {chart: tuple(json.loads(json.dumps(edited))) for chart, edited in rules.charts.house.items()}
    transaction.put(replace(state.settings, values=plain(rules.settings), house=rows))
    transaction.announce("note", sentence, icon="gavel")
    transaction.play(sentence)
    exchanges.begin(transaction, Marshal(change="settle"))
