"""A rule set as one table plays it, and how rule sets are found."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import msgspec
from msgspec import Struct

from fracas_rules.engine.charts import Charts
from fracas_rules.engine.common_actions import COMMON_ACTIONS
from fracas_rules.engine.fighter import Fighter
from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.ruleset import AnyRuleSet
from fracas_schema.exchanges import Piece
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Data, Refusal

ENTRY_POINT_GROUP = "fracas.rules"


class Rules:
    """A rule set with settings and house rules. Raises an `invalid` Refusal if those do not fit it."""

    def __init__(self, ruleset: AnyRuleSet, settings: Data, house: Mapping[str, Sequence[Data]]) -> None:
        self.ruleset = ruleset
        self.settings = parse(_numbers_as_choices(settings, ruleset.settings), ruleset.settings, "settings")
        self.charts = Charts(ruleset.charts, ruleset.reference, house)
        self.book = ruleset.open_book(self.settings, self.charts)
        self.actions = {action.id: action for action in (*ruleset.actions, *COMMON_ACTIONS)}
        self.edits = {edit.id: edit for edit in ruleset.edits}
        self.plain_situation = ruleset.situation()
        self.state_decoder = msgspec.msgpack.Decoder(ruleset.state)
        played = (ruleset.id, ruleset.version, self.settings, [self.charts[chart] for chart in ruleset.charts])
        self.fingerprint = hashlib.sha256(msgspec.msgpack.encode(played)).hexdigest()[:16]

    def read_sheet(self, data: Data) -> Data:
        """A user's sheet, validated and with every field. Raises an `invalid` Refusal that names the field."""
        return plain(parse(self.ruleset.spell(data), self.ruleset.sheet, "sheet"))

    def fighter(self, piece: Piece) -> Fighter[Any, Any]:
        return Fighter(
            piece.id,
            piece.side,
            msgspec.convert(piece.sheet, self.ruleset.sheet),
            self.state_decoder.decode(msgspec.msgpack.encode(piece.state)),
            piece.at,
            npc=piece.npc,
            elevation=piece.elevation,
            hidden=piece.hidden,
            size=piece.size,
            unseen=piece.unseen,
        )


def _numbers_as_choices(data: Data, shape: type) -> Data:
    """People write a choice such as the edition "2.0" without its quotes."""
    fields = form_schema(shape).get("properties", {})
    return data | {
        name: str(float(value))
        for name, value in data.items()
        if type(value) in (int, float) and str(float(value)) in fields.get(name, {}).get("enum", ())
    }


def plain(value: Struct) -> Data:
    """A struct as the data that storing and reading it would give, so that the two compare equal."""
    data: Data = msgspec.msgpack.decode(msgspec.msgpack.encode(value))
    return data


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda p: p.name)}


def rule_set_ids() -> list[str]:
    """The ids of the installed rule sets."""
    return list(_installed())


def find_ruleset(ruleset_id: str) -> AnyRuleSet:
    """Raises an `invalid` Refusal that lists the installed rule sets."""
    if ruleset_id not in _installed():
        raise Refusal("invalid", f"There is no rule set {quoted(ruleset_id)}.{suggestion(ruleset_id, _installed())}")
    ruleset: AnyRuleSet = _installed()[ruleset_id].load()
    return ruleset


def load_rules(
    ruleset_id: str, settings: Data | None = None, house: Mapping[str, Sequence[Data]] | None = None
) -> Rules:
    """The same arguments give the same `Rules`, so that tables share books and cached odds."""
    return _load(ruleset_id, msgspec.msgpack.encode((settings or {}, house or {}), order="sorted"))


@lru_cache(maxsize=256)
def _load(ruleset_id: str, encoded: bytes) -> Rules:
    return Rules(find_ruleset(ruleset_id), *msgspec.msgpack.decode(encoded))
