"""What Fracas's character and library files have in common: a heading, and portraits as text."""

import base64
import binascii
import json
import re

from msgspec import Struct, to_builtins

from fracas_rules.interface import Rules, find_ruleset, rule_set_ids
from fracas_schema.validation import parse, quoted
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.text_files import read_json

CHARACTER, LIBRARY = "fracas-character", "fracas-library"
VERSION = 1

_CALLED = {CHARACTER: "one character", LIBRARY: "a library"}
_WHERE = {
    CHARACTER: "Drop it on a table’s page, as a player or as the GM",
    LIBRARY: "A GM imports it in a table’s Roster, under Library",
}
_SNIFFED = 2**16
"""At each end, since a program that sorts keys puts a library's `format` after its entries."""
_PADDING = b" \t\r\n\0\x1a\xef\xbb\xbf\xff\xfe"
"""White space, Ctrl-Z, and the bytes that a byte order mark or UTF-16 adds."""
_MARK = re.compile(rb'"format"\s*:\s*"(fracas-(?:character|library))"')


class Heading(Struct, frozen=True, kw_only=True):
    format: str
    version: int
    rules: str


def format_of(file: File) -> str | None:
    """It is told from the bytes, so that a file which is cut short, or saved as UTF-16, is still known."""
    found = _MARK.search((file.data[:_SNIFFED] + file.data[-_SNIFFED:]).replace(b"\0", b""))
    return found[1].decode() if found else None


def elsewhere(found: str, what: str) -> Refusal:
    return Refusal("invalid", f"Cannot import {what} here: it holds {_CALLED[found]}. {_WHERE[found]}.")


def read_own(file: File, expected: str, rules: Rules, what: str, most_mib: int) -> object:
    """The file's JSON, if its heading is right. Raises a Refusal that names the cause."""
    if len(file.data) > most_mib * 2**20:
        raise Refusal("limit", f"Cannot import {what}: {_CALLED[expected]} may take up {most_mib} MiB at most.")
    if (found := format_of(file)) not in (None, expected):
        raise elsewhere(str(found), what)
    if found and _cut_short(file):
        raise Refusal("invalid", f"Cannot import {what}: it does not end with “}}”, so it may be cut short.")
    value = read_json(file.data, what) if found or not file.data.strip() else None
    if not isinstance(value, dict) or value.get("format") != expected:
        raise Refusal("invalid", f"Cannot import {what}: it is not {_CALLED[expected]} that Fracas has exported.")
    heading = parse(value, Heading, as_subject(what))
    if heading.version != VERSION:
        cause = "is from a newer release. Upgrade Fracas" if heading.version > VERSION else "has an unknown “version”"
        raise Refusal("invalid", f"Cannot import {what}: it {cause}.")
    if heading.rules.strip().casefold() != rules.ruleset.id.casefold():
        theirs = find_ruleset(heading.rules).name if heading.rules in rule_set_ids() else quoted(heading.rules)
        raise Refusal(
            "invalid", f"Cannot import {what}: it is for {theirs}, and this table plays {rules.ruleset.name}."
        )
    return value


def _cut_short(file: File) -> bool:
    """Its two ends tell, which spares reading the rest, and a cut in the middle of a letter is not taken for binary."""
    start, end = file.data[:_SNIFFED].lstrip(_PADDING), file.data[-_SNIFFED:].rstrip(_PADDING)
    return start.startswith(b"{") and bool(end) and not end.endswith(b"}")


def as_subject(what: str) -> str:
    """The file, after "Check the"."""
    return f"file {what}" if what.startswith("“") else "file"


def as_text(contents: Heading) -> str:
    return json.dumps(to_builtins(contents), ensure_ascii=False, indent=1) + "\n"


def portrait_as_text(data: bytes | None) -> str | None:
    return base64.b64encode(data).decode() if data else None


def portrait_bytes(text: str | None, what: str) -> bytes | None:
    if not text:
        return None
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except (binascii.Error, ValueError):
        raise Refusal("invalid", f"Cannot use {what}: it is not base64. Take “portrait” out to do without.") from None
