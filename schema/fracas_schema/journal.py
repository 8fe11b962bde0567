"""The journal's entries: all that one command changed."""

from typing import Literal

from msgspec import Struct

from fracas_schema.cards import Card
from fracas_schema.documents import AnyDocument
from fracas_schema.exchanges import Exchange, Inputs
from fracas_schema.values import Cell


class Change(Struct, frozen=True):
    """One document, before and after. None where it did not exist."""

    before: AnyDocument | None
    after: AnyDocument | None


class Trail(Struct, frozen=True):
    """The cells that a token went through, the first and the last included."""

    token: str
    cells: tuple[Cell, ...]


class Meanwhile(Struct, frozen=True):
    """How the scene changed while an exchange was a draft. Each of the inputs has only the pieces that differ."""

    drafted: Inputs
    published: Inputs


class Sent(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What running a play entry again needs, beside its sender and its exchange."""

    scene: str
    """The one that the sender then had before them."""
    do: bytes = b""
    """The command, as msgpack, if neither the entry's exchange nor its changes say all that it does."""
    ids: dict[str, tuple[str, ...]] = {}
    """By purpose, in the order in which they were drawn."""
    dice: dict[str, tuple[int, ...]] = {}
    """Those that no exchange of the entry holds."""
    clock: tuple[int, int] | None = None
    """The round and the phase's place in it at which an action was first taken, once it has been run again."""
    passed: tuple[str, ...] = ()
    """Those whose turn then came first, and who passed it."""
    overtaken: str | None = None
    """The one whose turn came first, and who kept it for afterwards."""
    meanwhile: Meanwhile | None = None


class Rewrite(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The play that stands from entry `since` on, in place of what stood. Each act keeps the number that it had."""

    base: int
    """The top of the undo stack whose play stands before `since`."""
    since: int
    entries: tuple["Entry", ...] = ()
    """The acts that came out differently."""
    kept: tuple[tuple[int, int], ...] = ()
    """For each of the others: the entry that holds it, and its own number."""
    corrected: int | None = None
    """The first entry of the exchange that a correction is about."""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    seq: int
    at: int
    command: str
    """The id of the command that made the entry."""
    seat: str | None
    label: str
    """What happened, in a few words for the GM."""
    kind: Literal["play", "aside", "rewind"]
    """Play can be undone; seats, chat and the like are asides; undo and redo are rewinds."""
    changes: tuple[Change, ...] = ()
    cards: tuple[Card, ...] = ()
    retracted: tuple[Card, ...] = ()
    """The cards that this entry takes back or replaces, as they were."""
    trails: tuple[Trail, ...] = ()
    below: int = 0
    """The play entry under this one on the undo stack."""
    first: int | None = None
    """The first entry of the exchange, if this is a later stretch of one."""
    base: int | None = None
    """On a veto, or an exchange's first entry: the play entry whose state it went on from. A ruling rewinds to it."""
    exchange: Exchange | None = None
    """Without its pieces, which the state at `base` gives."""
    created: str | None = None
    revoked: tuple[str, ...] = ()
    """The links whose connections must close."""
    sent: Sent | None = None
    """None on play that was stored before plays could be run again."""
    rewrite: Rewrite | None = None
    """On a correction, or an undo or rewind that spares later acts. The entry is then a top of the undo stack."""
    corrects: bool = False
    """The act marks the place of a correction in the play that stands."""
    undone: str | None = None
    """What a seat's undo took back, in words that the seat may read."""
