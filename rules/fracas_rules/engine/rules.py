"""A rule set as one table plays it, and how rule sets are found."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from operator import attrgetter
from typing import Any

import msgspec

from fracas_rules.engine.action import AnyAction
from fracas_rules.engine.articles import engine_articles
from fracas_rules.engine.badges import article
from fracas_rules.engine.bodies import ENGINE_CONDITIONS, AnyProp
from fracas_rules.engine.charts import Charts
from fracas_rules.engine.common_actions import COMMON_ACTIONS
from fracas_rules.engine.condition_edit import condition_edit
from fracas_rules.engine.conditions import Catalogue
from fracas_rules.engine.effect_edits import effect_edits
from fracas_rules.engine.fighter import AnyFighter, Fighter
from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.full_ruleset import AnyFullRuleSet, FullRuleSet
from fracas_rules.engine.gear import NO_GEAR, AnyArm, Gear, distinct
from fracas_rules.engine.gear_actions import GEAR_ACTIONS, gear
from fracas_rules.engine.morale import morale_edit
from fracas_rules.engine.powers import repeated_name
from fracas_rules.engine.recovery import first_aid_action, time_edit
from fracas_rules.engine.ruleset import AnyRuleSet, RuleSet
from fracas_rules.engine.stored_fighters import ENGINE_KEY, plain
from fracas_rules.engine.using_powers import power_action
from fracas_schema.answers import Article
from fracas_schema.exchanges import Piece
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import MOST_FIGHTERS, Data, Refusal

ENTRY_POINT_GROUP = "fracas.rules"


class Rules:
    """A rule set with settings and house rules. Raises an `invalid` Refusal if those do not fit it."""

    def __init__(self, ruleset: AnyRuleSet, settings: Data, house: Mapping[str, Sequence[Data]]) -> None:
        self.ruleset = ruleset
        self.settings = parse(_numbers_as_choices(settings, ruleset.settings), ruleset.settings, "settings")
        self.charts = Charts(ruleset.charts, ruleset.reference, house)
        self.book = ruleset.open_book(self.settings, self.charts)
        self.full = full = ruleset if isinstance(ruleset, FullRuleSet) else None
        own = {action.id for action in ruleset.actions}
        added = [each for each in _added_actions(full) if each.id not in own]
        self.added_actions = {action.id for action in added}
        """Those that the engine supplies for a `FullRuleSet`."""
        self.actions = {action.id: action for action in (*ruleset.actions, *added, *COMMON_ACTIONS)}
        self.edits = {edit.id: edit for edit in ruleset.edits}
        self.catalogue = catalogue = Catalogue(
            (*ruleset.conditions, *(ENGINE_CONDITIONS if full else ())), ruleset.holds
        )
        if settable := [each for each in ruleset.conditions if each not in catalogue.of_holds]:
            self.edits.setdefault("condition", condition_edit(*settable))
        for edit in (*effect_edits(can_harm=bool(full)), *((gear, morale_edit(full), time_edit(full)) if full else ())):
            self.edits.setdefault(edit.id, edit)
        self.checks_morale = bool(full and getattr(self.settings, "morale", True))
        self.no_damage: int | str = ruleset.no_damage
        self._is_object = lru_cache(maxsize=MOST_FIGHTERS)(self._read_as_object)
        self._own_gear = lru_cache(maxsize=1024)(self._gear_of)
        self.phases: tuple[int, ...] = ruleset.phases
        self.turns_from: Callable[[int, int], int] = lru_cache(maxsize=1024)(
            lambda initiative, place: sum(ruleset.acts_in(initiative, phase) for phase in ruleset.phases[place:])
        )
        self.out = _out(ruleset, self.book)
        self.state_fields = {*ruleset.state.__struct_encode_fields__, ENGINE_KEY}
        self.plain_situation = ruleset.situation()
        self.state_decoder = msgspec.msgpack.Decoder(ruleset.state)
        self.fingerprint = self._fingerprint()

    def _fingerprint(self) -> str:
        """What was added to the rule set counts only where a table has changed it."""
        ruleset, charts, defaults = self.ruleset, self.charts, plain(self.ruleset.settings())
        settings: object = self.settings
        if added := ruleset.added_settings:
            settings = {k: v for k, v in plain(self.settings).items() if k not in added or v != defaults[k]}
        rows = [charts[chart] for chart in ruleset.charts if not chart.added or chart.id in charts.house]
        return hashlib.sha256(msgspec.msgpack.encode((ruleset.id, ruleset.version, settings, rows))).hexdigest()[:16]

    @property
    def articles(self) -> tuple[Article, ...]:
        """The rule set's own, the engine's, and one for each condition that shows on a token."""
        catalogue = self.catalogue
        shown = (
            each for each in catalogue.conditions.values() if (each.shown or each.out) and each not in ENGINE_CONDITIONS
        )
        own = self.ruleset.reference.articles
        general = (each for each in engine_articles(self.full) if all(each.id != one.id for one in own))
        return *own, *general, *(article(c, of_a_hold=c in catalogue.of_holds) for c in shown)

    def initiative(self, fighter: AnyFighter, roll: int) -> int:
        initiative = self.ruleset.initiative(self.book, fighter, roll)
        if fighter.conditions:
            initiative += fighter.bonus("initiative") * (-1 if self.ruleset.low_goes_first else 1)
        return initiative

    def read_sheet(self, data: Data, what: str = "sheet") -> Data:
        """A user's sheet, validated and with every field. Raises an `invalid` Refusal that names the field."""
        sheet = parse(self.ruleset.spell(data), self.ruleset.sheet, what)
        if self.full and (name := repeated_name(sheet.powers)):
            raise Refusal("invalid", f"Check the {what}: two of the “powers” are called {quoted(name)}.")
        # A browser's MessagePack decoder refuses a whole message that has this one key.
        if self.full and "__proto__" in (sheet.extras or ()):
            raise Refusal("invalid", f"Check the {what}: “__proto__” cannot be a label of the “extras”.")
        return plain(sheet)

    def with_rolled_hit_points(self, data: Data, die: Callable[[int], int]) -> Data:
        """A user's sheet, as `read_sheet` gives it. Raises an `invalid` Refusal if there is nothing to roll."""
        sheet = msgspec.convert(self.read_sheet(data), self.ruleset.sheet)
        if self.full and (rolled := self.full.roll_hit_points(sheet, die)):
            return plain(rolled)
        raise Refusal("invalid", "Hit points cannot be rolled: the sheet has no hit dice.")

    def fighter(self, piece: Piece) -> AnyFighter:
        """With no conditions or holds yet: those need the rest of the fight."""
        state = piece.state
        if ENGINE_KEY in state:
            state = {name: value for name, value in state.items() if name != ENGINE_KEY}
        fighter = Fighter(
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
        if full := self.full:
            self.equip(fighter, fighter.sheet)
            fighter.body = full.body(fighter.sheet)
            if fighter.body == "object":
                fighter.prop = fighter.sheet.prop or msgspec.convert(full.plain_prop(fighter.sheet), AnyProp)
                held = (replace(full.arm(self.book, it), ready="always") for it in (fighter.prop.weapon,) if it)
                fighter.gear = Gear().changed(own=tuple(held))
        return fighter

    def equip(self, fighter: AnyFighter, sheet: Any) -> None:
        """Give a fighter a sheet and the weapons on it. What has become of weapons of the same names still holds."""
        if self.full and sheet.extras is not None:
            sheet = msgspec.structs.replace(sheet, extras=None)
        fighter.sheet = sheet
        if self.full and not fighter.prop:
            own = self._own_gear(sheet)
            fighter.gear = own if fighter.gear is NO_GEAR else fighter.gear.changed(own=own.own)

    def disguise(self, fighter: AnyFighter) -> None:
        """Put in the stand-ins for a fighter's sheet, and for any weapons that they have picked up."""
        sheet, looted = fighter.sheet, fighter.gear.loot
        self.equip(fighter, self.ruleset.disguise(sheet))
        if self.full and looted:
            seen = self.ruleset.disguise(msgspec.structs.replace(sheet, weapons=tuple(e.arm.weapon for e in looted)))
            loot = tuple(
                msgspec.structs.replace(each, arm=replace(each.arm, weapon=weapon))
                for each, weapon in zip(looted, seen.weapons, strict=False)
            )
            fighter.gear = fighter.gear.changed(loot=loot)

    def read_arm(self, weapon: Data) -> AnyArm:
        """Raises an `invalid` Refusal that names the field."""
        if self.full is None:
            raise Refusal("invalid", f"{self.ruleset.name} has no weapons.")
        return self.full.arm(self.book, parse(weapon, self.full.weapon, "weapon"))

    def lone_fighter(self, sheet: Data) -> AnyFighter:
        """A fresh fighter who is on no board. Raises an `invalid` Refusal that names the field."""
        state = plain(self.ruleset.state())
        return self.fighter(Piece(id="", side="", sheet=self.read_sheet(sheet), state=state, at=(0, 0)))

    def is_object(self, sheet: Data) -> bool:
        """Of a stored sheet. It is asked of the whole roster for each update, so the answers are kept."""
        return self._is_object(msgspec.msgpack.encode(sheet))

    def _read_as_object(self, packed: bytes) -> bool:
        sheet = msgspec.convert(msgspec.msgpack.decode(packed), self.ruleset.sheet)
        return self.full is not None and self.full.body(sheet) == "object"

    def _gear_of(self, sheet: Any) -> Gear:
        return Gear().changed(own=distinct(self.full.arms(self.book, sheet))) if self.full else NO_GEAR


def _added_actions(full: AnyFullRuleSet | None) -> tuple[AnyAction, ...]:
    return (power_action(full), *GEAR_ACTIONS, first_aid_action(full)) if full else ()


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
