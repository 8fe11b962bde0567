"""A sheet laid out for reading, in which each number and each group of dice is a roll."""

import re
from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from fracas_rules.interface import Check, describe_power, form_schema
from fracas_schema.documents import Token
from fracas_schema.status import Figure
from fracas_schema.values import JsonSchema
from fracas_server.table.sheets.wording import fields_of, said
from fracas_server.table.state import TableState

Kind = Literal["traits", "scores", "figures", "extras", "weapons", "powers"]

_DICE = (
    r"(?<![\w.])(?P<dice>[0-9]{0,3}[dD][1-9][0-9]{0,3})(?: ?(?P<sign>[-+−]) ?(?P<bonus>[0-9]{1,4})(?![dD0-9]))?(?!\w)"
)
_PERCENT = r"(?<![\w.+−-])(?P<percent>[0-9]{1,4})%"
_NUMBER = r"(?<![\w.])(?P<number>[-+−]?[0-9]{1,6})(?:[/.][0-9]+)*(?P<points>%?)(?![\w%]| (?:m|ft)\b)"
_IN_A_VALUE = re.compile(f"{_DICE}|{_PERCENT}|{_NUMBER}")
# A summary's other numbers are ranges and counts.
_IN_A_SUMMARY = re.compile(f"{_DICE}|{_PERCENT}")
_NOT_SHOWN = ("body", "prop")
_SCORES = "Scores"
_MORALE_DICE = "2d10"


class Part(NamedTuple):
    text: str
    check: Check | None = None
    plain: bool = False
    """It is a bare number, and so could be rolled in another way."""


class Line(NamedTuple):
    label: str
    parts: tuple[Part, ...]


class Section(NamedTuple):
    kind: Kind
    title: str
    lines: tuple[Line, ...]


def roll_id(section: Section, line: Line, place: int) -> str:
    """It goes by names, so that a tap on a sheet that has just changed cannot roll something else."""
    twins = [each for each in section.lines if each.label == line.label]
    return f"{section.title[:40]}/{line.label[:120]}/{twins.index(line)}/{place}"


def full_name(section: Section, line: Line) -> str:
    """Away from its section, as on a card: "Armour, head"."""
    grouped = section.kind == "scores" and section.title != _SCORES
    return f"{section.title}, {line.label.lower()}" if grouped else line.label


def in_brief(check: Check) -> str:
    if check.way == "plus":
        return f"{check.dice}{check.number:+}" if check.number else check.dice
    return f"{check.dice}, {check.number} or {'less' if check.way == 'under' else 'more'}"


class Layout:
    def __init__(self, state: TableState, token: Token) -> None:
        self._rules, self._sheet = state.rules, state.fighter(token).sheet
        self._fighter = state.reading.as_known(state.reading.fighters[token.id])
        self._figures = state.reading.status(self._fighter).figures

    def sections(self) -> list[Section]:
        fighter, full = self._fighter, self._rules.full
        # A figure about a weapon, under its name or its number and name, stands with that weapon.
        about = {re.sub(r"^[0-9]+\. ", "", each.label).casefold(): each for each in self._figures}
        own = {arm.name: about[arm.name.casefold()] for arm in fighter.gear.arms if arm.name.casefold() in about}
        # The uses and the ammunition that are left have badges of their own.
        powers = [
            Line(power.name, self._parts("", describe_power(replace(power, uses=None), full.unit), _IN_A_SUMMARY))
            for power in (fighter.sheet.powers if full and not fighter.prop else ())
            if full
        ]
        extras = [
            Line(label, self._parts("", said({}, value), _IN_A_VALUE))
            for label, value in (self._sheet.get("extras") or {}).items()
        ]
        figures, *families = self._figures_but(own.values())
        titles = {family.title for family in families}
        found = [
            *(() if fighter.prop else (each for each in self._fields() if each.title not in titles)),
            *families,
            Section("weapons", "Weapons", tuple(self._weapon(arm, own.get(arm.name)) for arm in fighter.gear.arms)),
            Section("powers", "Powers", tuple(powers)),
            Section("extras", "Extras", tuple(extras)),
            figures,
        ]
        return [section for section in found if section.lines]

    def _weapon(self, arm: Any, figure: Figure | None) -> Line:
        if figure is None:
            return Line(arm.name, self._parts("", arm.summary, _IN_A_SUMMARY))
        on_badges = (f"{self._fighter.gear.left(arm)} left", self._fighter.gear.state(arm))
        text = ", ".join(clause for clause in figure.value.split(", ") if clause not in on_badges)
        return Line(arm.name, self._parts(figure.label, text, _IN_A_VALUE))

    def _figures_but(self, told: Collection[Figure]) -> list[Section]:
        """The figures, and then their families: "Save: death" and "Save: spell" are scores under "Saves"."""
        lone: list[Line] = []
        families: dict[str, list[Line]] = {}
        for figure in (each for each in self._figures if each not in told):
            parts = self._parts(figure.label, figure.value, _IN_A_VALUE)
            family, _, member = figure.label.partition(": ")
            if member and len(parts) == 1:
                families.setdefault(f"{family}s", []).append(Line(member.capitalize(), parts))
            else:
                lone.append(Line(figure.label, parts))
        grouped = (Section("scores", title, tuple(lines)) for title, lines in families.items())
        return [Section("figures", "Figures", tuple(lone)), *grouped]

    def _fields(self) -> Iterator[Section]:
        traits, scores, groups = [], [], []
        for name, field in fields_of(form_schema(self._rules.ruleset.sheet)).items():
            value = self._sheet.get(name, field.get("default"))
            if field.get("control") or name in _NOT_SHOWN or not said(field, value):
                continue
            if isinstance(value, dict) and "name" not in value:
                parts = fields_of(field).items()
                lines = (self._score(f"{name}.{n}", f, value[n]) for n, f in parts if value.get(n) is not None)
                groups.append(Section("scores", field["title"], tuple(lines)))
            elif isinstance(value, dict) and self._rules.full:
                continue  # It is among the weapons.
            elif isinstance(value, bool | dict | list) or "enum" in field:
                traits.append(Line(field["title"], (Part(said(field, value)),)))
            else:
                scores.append(self._score(name, field, value))
        yield Section("traits", "Traits", tuple(traits))
        yield Section("scores", _SCORES, tuple(scores))
        yield from groups

    def _score(self, path: str, field: JsonSchema, value: Any) -> Line:
        text = said(field, value)
        number = re.match(r"-?[0-9]{1,6}", text)
        if path == "morale" and self._rules.full and number:
            return Line(field["title"], (Part(text, Check(_MORALE_DICE, "under", value)),))
        check = self._check(path, int(number[0])) if number else None
        return Line(field["title"], (Part(text, check, plain=bool(check and check.number and not check.reads)),))

    def _check(self, about: str, number: int) -> Check:
        return self._rules.ruleset.sheet_check(self._rules.book, self._fighter, about, number)

    def _parts(self, about: str, text: str, pattern: re.Pattern[str]) -> tuple[Part, ...]:
        parts, start = [], 0
        for found in pattern.finditer(text):
            parts += [Part(text[start : found.start()]), self._rolled(about, found)]
            start = found.end()
        return tuple(part for part in (*parts, Part(text[start:])) if part.text)

    def _rolled(self, about: str, found: re.Match[str]) -> Part:
        if found["dice"]:
            bonus = int(found["bonus"] or 0) * (1 if found["sign"] == "+" else -1)
            return Part(found[0], Check(found["dice"].lower(), "plus", bonus))
        if found["percent"]:
            return Part(found[0], Check("1d100", "under", int(found["percent"])))
        number = int(found["number"].replace("−", "-"))
        check = self._check(about, number)
        if found["number"][0] in "+-−" and not check.reads:
            check = Check("1d100" if found["points"] else check.dice, "plus", number)
        return Part(found[0], check, plain=not check.reads)
