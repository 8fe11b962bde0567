"""What the server knows apart from play: its clock, links, tables, backups and address."""

from typing import Literal

from fracas_schema.answers.library import LibraryListing
from fracas_schema.views import Shape

TunnelState = Literal["off", "starting", "up", "down"]


class AddressAnswer(Shape, frozen=True, kw_only=True):
    stamp: str
    """Changes whenever the rest does."""
    public: str | None
    """The tunnel's address while it is up, or else the one that the host has given."""
    local: str | None
    """On the local network. Neither address is ever on loopback."""
    tunnel: TunnelState
    problem: str | None
    """Why the tunnel is down. The server keeps trying."""


class BackupsView(Shape, frozen=True, kw_only=True):
    folder: str
    automatic: bool
    latest: int | None
    """When the newest automatic one was taken."""
    problem: str | None


class ClockAnswer(Shape, frozen=True, kw_only=True):
    now: int


class LinkView(Shape, frozen=True, kw_only=True):
    """A link is the page's address, `#`, and the key."""

    link: str
    kind: Literal["gm", "player", "spectator", "seat", "display"]
    seat: str | None
    key: str


class LinksAnswer(Shape, frozen=True, kw_only=True):
    links: tuple[LinkView, ...]


class TableListing(Shape, frozen=True, kw_only=True):
    table: str
    name: str
    rules: str
    played: int
    """When anything last happened."""
    keys: dict[str, str]
    """Under "gm", "player" and "spectator"."""
    archived: bool = False
    imported: int | None = None
    """When it was brought in from a file, if it was."""


class RuleSetListing(Shape, frozen=True, kw_only=True):
    rules: str
    name: str
    summary: str


class TablesAnswer(Shape, frozen=True, kw_only=True):
    tables: tuple[TableListing, ...]
    rule_sets: tuple[RuleSetListing, ...]
    libraries: tuple[LibraryListing, ...]
    """Of the tables that keep anything, or are shared."""
    backups: BackupsView
