"""A rule set as one table plays it, and how rule sets are found."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from operator import attrgetter
from typing import Any

import msgspec

from fracas_rules.engine.badges import article
from fracas_rules.engine.charts import Charts
from fracas_rules.engine.common_actions import COMMON_ACTIONS
from fracas_rules.engine.condition_edit import condition_edit
from fracas_rules.engine.conditions import Catalogue
from fracas_rules.engine.fighter import AnyFighter, Fighter
from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.ruleset import AnyRuleSet, RuleSet
from fracas_rules.engine.stored_fighters import ENGINE_KEY, plain
from fracas_schema.answers import Article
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
        self.catalogue = catalogue = Catalogue(ruleset.conditions, ruleset.holds)
        if settable := [each for each in ruleset.conditions if each not in catalogue.of_holds]:
            self.edits.setdefault("condition", condition_edit(*settable))
        self.phases: tuple[int, ...] = ruleset.phases
        self.acts_in: Callable[[int, int], bool] = ruleset.acts_in
        self.out = _out(ruleset, self.book)
        self.state_fields = {*ruleset.state.__struct_encode_fields__, ENGINE_KEY}
        self.plain_situation = ruleset.situation()
        self.state_decoder = msgspec.msgpack.Decoder(ruleset.state)
        played = (ruleset.id, ruleset.version, self.settings, [self.charts[chart] for chart in ruleset.charts])
        self.fingerprint = hashlib.sha256(msgspec.msgpack.encode(played)).hexdigest()[:16]

    @property
    def articles(self) -> tuple[Article, ...]:
        """The rule set's own, and one for each condition that shows on a token."""
        catalogue = self.catalogue
        shown = (each for each in catalogue.conditions.values() if each.shown or each.out)
        return *self.ruleset.reference.articles, *(article(c, of_a_hold=c in catalogue.of_holds) for c in shown)

    def initiative(self, fighter: AnyFighter, roll: int) -> int:
        initiative = self.ruleset.initiative(self.book, fighter, roll)
        if fighter.conditions:
            initiative += fighter.bonus("initiative") * (-1 if self.ruleset.low_goes_first else 1)
        return initiative

    def read_sheet(self, data: Data) -> Data:
        """A user's sheet, validated and with every field. Raises an `invalid` Refusal that names the field."""
        return plain(parse(self.ruleset.spell(data), self.ruleset.sheet, "sheet"))

    def fighter(self, piece: Piece) -> AnyFighter:
        """With no conditions or holds yet: those need the rest of the fight."""
        state = piece.state
        if ENGINE_KEY in state:
            state = {name: value for name, value in state.items() if name != ENGINE_KEY}
        return Fighter(
            piece.id,
            piece.side,
            msgspec.convert(piece.sheet, self.ruleset.sheet),
            self.state_decoder.decode(msgspec.msgpack.encode(state)),
            piece.at,
            npc=piece.npc,
            elevation=piece.elevation,
            hidden=piece.hidden,
            size=piece.size,
            unseen=piece.unseen,
        )


def _out(ruleset: AnyRuleSet, book: Any) -> Callable[[AnyFighter], str | None]:
    if type(ruleset).out is RuleSet.out:
        return attrgetter("out")
    return lambda fighter: fighter.out or ruleset.out(book, fighter)


def _numbers_as_choices(data: Data, shape: type) -> Data:
    """People write a choice such as the edition "2.0" without its quotes."""
    fields = form_schema(shape).get("properties", {})
    return data | {
        name: str(float(value))
        for name, value in data.items()
        if type(value) in (int, float) and str(float(value)) in fields.get(name, {}).get("enum", ())
    }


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
