"""One character, with wounds and portrait, as a file that another table takes."""

from msgspec import Struct, field

from fracas_rules.interface import Rules, brought_in
from fracas_schema.pictures import Picture
from fracas_schema.validation import parse
from fracas_schema.values import Data, IconName, Name, Refusal, Size, Text
from fracas_server.importers.files import File
from fracas_server.importers.own_files import envelope
from fracas_server.importers.pictures import read_stored_portrait

LARGEST_MIB = 2


class Character(Struct, frozen=True, kw_only=True):
    name: str
    sheet: Data
    state: Data = {}
    size: int = 1
    icon: str | None = None
    notes: str = ""
    portrait: Picture | None = None
    warnings: tuple[str, ...] = ()


class _File(envelope.Heading, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    size: Size = 1
    icon: IconName | None = None
    sheet: Data
    wounds: Data = field(default_factory=dict)
    notes: Text = ""
    portrait: str | None = None


def character_text(rules: Rules, character: Character, portrait: bytes | None) -> str:
    return envelope.as_text(
        _File(
            format=envelope.CHARACTER,
            version=envelope.VERSION,
            rules=rules.ruleset.id,
            name=character.name,
            size=character.size,
            icon=character.icon,
            sheet=character.sheet,
            wounds=character.state,
            notes=character.notes,
            portrait=envelope.portrait_as_text(portrait),
        )
    )


def read_character_file(file: File, rules: Rules, what: str) -> Character:
    """`what` names the file inside a sentence. Raises a Refusal that names the cause."""
    found = parse(
        envelope.read_own(file, envelope.CHARACTER, rules, what, LARGEST_MIB), _File, envelope.as_subject(what)
    )
    sheet = rules.read_sheet(found.sheet, f"sheet in {what}")
    if rules.is_object(sheet):
        raise Refusal("invalid", f"Cannot import {what}: {found.name} is an object, which nobody can play.")
    called = f"the portrait in {what}"
    portrait = envelope.portrait_bytes(found.portrait, called)
    return Character(
        name=found.name.strip(),
        sheet=sheet,
        state=brought_in(rules, sheet, found.wounds, f"wounds in {what}"),
        size=found.size,
        icon=found.icon,
        notes=found.notes,
        portrait=read_stored_portrait(portrait, called) if portrait else None,
    )
