"""The messages on the socket: binary msgpack maps, told apart by `type`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fracas_schema.commands import AnyDo
from fracas_schema.journal import Trail
from fracas_schema.queries import AnyAsk
from fracas_schema.values import Code, Id, Name, Point, Role
from fracas_schema.views import CardView, View

SUBPROTOCOL = "fracas.v1"
CLOSE_BAD_KEY = 4401
"""The hello was refused, or its link has been replaced or its seat removed. Do not try that key again."""
CLOSE_REOPEN = 4503
"""Connect again, and resend the command in flight."""


class Message(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    """The base of all messages."""


class Hello(Message, frozen=True, kw_only=True, tag="hello"):
    key: Id
    name: Name | None = None
    join: Id | None = None
    """A random string. Sent again on the player link, it returns to the seat that it made."""
    reclaim: bool = False
    """On the player link: wait until a GM sends `seat.admit`, and then take the seat that is called `name`."""
    peek: bool = False
    """Only ask what the key opens: the answer is an `invitation`, and a real hello may follow on the same socket."""
    presence: bool = False
    """Ask for `presence` messages."""
    view_as: Id | None = None
    """With a GM's key: watch, read-only, as this seat or as "spectator"."""


class Command(Message, frozen=True, kw_only=True, tag="command"):
    id: Id
    do: AnyDo


class Query(Message, frozen=True, kw_only=True, tag="query"):
    id: Id
    ask: AnyAsk


class Upload(Message, frozen=True, kw_only=True, tag="upload"):
    """One chunk of a file, in order, answered by `done` or `refused`. It is kept for this socket alone, in memory."""

    id: Id
    upload: Id
    """The client's name for the file, by which commands and queries then refer to it."""
    filename: Annotated[str, Meta(max_length=255)]
    size: Annotated[int, Meta(ge=0)]
    offset: Annotated[int, Meta(ge=0)]
    data: Any
    """Bytes."""


class Ping(Message, frozen=True, kw_only=True, tag="ping"):
    """A seat points at the shown scene. It gets no answer, and is not journalled."""

    at: Point


class Invitation(Message, frozen=True, kw_only=True, tag="invitation"):
    """What a key opens. `join` is the player link, which makes a new seat."""

    opens: Literal["host", "join", "seat", "spectator", "display"]
    table: str | None
    name: str | None
    players: tuple[str, ...] = ()
    """For the player link: the names of the seats that can be reclaimed."""


class Claimed(Message, frozen=True, kw_only=True, tag="claimed"):
    """The GMs have been asked. Like `presence`, it goes only to those who asked for that."""

    code: str
    until: int


class Welcome(Message, frozen=True, kw_only=True, tag="welcome"):
    role: Role
    seat: str | None
    key: str
    """The key to come back with. After the player link, it is the new seat's own."""
    now: int
    """The server's clock, in milliseconds since 1970."""
    view: View


class HostWelcome(Message, frozen=True, kw_only=True, tag="host"):
    """The host link is open: it may list, make and look after tables, and switch the tunnel."""


class Update(Message, frozen=True, kw_only=True, tag="update"):
    """Apply `unset`, `set`, `retract` and `cards`, in that order."""

    set: tuple[tuple[tuple[str, ...], Any], ...] = ()
    unset: tuple[tuple[str, ...], ...] = ()
    cards: tuple[CardView, ...] = ()
    retract: tuple[str, ...] = ()
    trails: tuple[Trail, ...] = ()
    """The ways that tokens walked, as far as this viewer sees them, to animate the move."""


class Done(Message, frozen=True, kw_only=True, tag="done"):
    id: str
    created: str | None = None
    key: str | None = None
    """After replacing one's own link: the key to come back with, as this socket is about to close."""
    undone: str | None = None
    """After `seat.undo`: what was taken back."""


class Refused(Message, frozen=True, kw_only=True, tag="refused"):
    id: str | None
    code: Code
    message: str


class Progress(Message, frozen=True, kw_only=True, tag="progress"):
    """How far a long query has come."""

    id: str
    done: int
    total: int


class Presence(Message, frozen=True, kw_only=True, tag="presence"):
    """Who is connected."""

    seats: tuple[str, ...]
    spectators: int


class Pinged(Message, frozen=True, kw_only=True, tag="pinged"):
    """Like `presence`, it goes only to those who asked for that, and the sender is one of them."""

    seat: str
    at: Point


ClientMessage = Hello | Command | Query | Upload | Ping
ServerMessage = Invitation | Claimed | Welcome | HostWelcome | Update | Done | Refused | Progress | Presence | Pinged
