"""Messages to bytes and back. Whatever cannot be read becomes a refusal that names the cause."""

import math
from typing import Any, get_args

import msgpack
import msgspec
from msgspec import Struct

from fracas_schema.commands import AnyDo, RulesImport
from fracas_schema.messages import ClientMessage, Command, Hello, Ping, Query, Upload
from fracas_schema.queries import AnyAsk
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Id, Refusal
from fracas_server.live.net.limits import DEEPEST_NESTING

_COMMANDS: dict[str, Any] = {shape.__struct_config__.tag: shape for shape in get_args(AnyDo)}
_QUERIES: dict[str, Any] = {shape.__struct_config__.tag: shape for shape in get_args(AnyAsk)}
_TOO_DEEP = f"The frame is nested more than {DEEPEST_NESTING} deep."
_PLAIN = frozenset((str, int, bool, type(None)))

encode = msgspec.msgpack.Encoder().encode


class Unreadable(Refusal):
    """A frame that cannot be taken, with the id to refuse it under if it has one."""

    def __init__(self, refusal: Refusal, message_id: str | None = None) -> None:
        super().__init__(refusal.code, refusal.message)
        self.id = message_id


class _Numbered(Struct):
    id: Id


def decode(frame: bytes | str) -> ClientMessage:
    """Raises Unreadable."""
    message_id = None
    try:
        data = _unpack(frame)
        kind = data.get("type")
        if kind == "hello":
            return parse(data, Hello, kind)
        if kind == "ping":
            return parse(data, Ping, kind)
        if kind not in ("command", "query", "upload"):
            message_id = data["id"] if isinstance(data.get("id"), str) and len(data["id"]) <= 128 else None
            named = f"no message of type {quoted(kind)}" if isinstance(kind, str) else "no “type” in this message"
            raise Refusal("invalid", f"There is {named}. Use hello, command, query, upload or ping.")
        message_id = parse(data, _Numbered, kind).id
        if kind == "command":
            return Command(id=message_id, do=_body(data, "do", _COMMANDS))
        if kind == "query":
            return Query(id=message_id, ask=_body(data, "ask", _QUERIES))
        if not isinstance(data.get("data"), bytes):
            raise Refusal("invalid", "An upload needs “data”, in msgpack's binary type.")
        return parse(data, Upload, kind)
    except Refusal as refusal:
        raise Unreadable(refusal, message_id) from None


def _unpack(frame: bytes | str) -> dict[str, Any]:
    if isinstance(frame, str):
        raise Refusal("invalid", "Frames are binary msgpack, not text.")
    try:
        data = msgpack.unpackb(frame)
    except msgpack.StackError:
        raise Refusal("invalid", _TOO_DEEP) from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        cause = str(error)[:80] or type(error).__name__
        raise Refusal("invalid", f"The frame is not valid msgpack ({cause}).") from None
    if not isinstance(data, dict):
        raise Refusal("invalid", "A frame must hold a map with a “type”.")
    return data


def _body(data: dict[str, Any], field: str, shapes: dict[str, Any]) -> Any:
    body, kind = data.get(field), data["type"]
    if not isinstance(body, dict) or not isinstance(name := body.get("type"), str):
        raise Refusal("invalid", f"A {kind} needs “{field}”, a map with a “type”.")
    if name not in shapes:
        raise Refusal("invalid", f"There is no {kind} {quoted(name)}.{suggestion(name, shapes)}")
    parsed = parse(body, shapes[name], "")
    if not (isinstance(parsed, RulesImport) and isinstance(parsed.file, bytes)):
        _require_plain(body, DEEPEST_NESTING - 1)
    return parsed


def _require_plain(holder: dict[Any, Any] | list[Any], depth: int) -> None:
    """Sheets and options are open to any shape, and what is in them must survive storage and a JSON file."""
    if not depth:
        raise Refusal("invalid", _TOO_DEEP)
    if isinstance(holder, dict) and not all(type(key) is str for key in holder):
        raise Refusal("invalid", "A map's keys must be text.")
    for value in holder.values() if isinstance(holder, dict) else holder:
        kind = type(value)
        if kind is dict or kind is list:
            _require_plain(value, depth - 1)
        elif kind not in _PLAIN and not (kind is float and math.isfinite(value)):
            raise Refusal("invalid", "Values must be text, finite numbers, true, false, null, lists or maps.")
