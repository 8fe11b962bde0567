"""Commands on seats and links."""

from typing import Literal

from msgspec import UNSET, UnsetType

from fracas_schema.commands.base import Do
from fracas_schema.values import Id, Name


class SeatCreate(Do, frozen=True, kw_only=True, tag="seat.create"):
    """Make a seat with a link of its own, for a co-GM or a player."""

    name: Name
    role: Literal["gm", "player"]


class SeatEdit(Do, frozen=True, kw_only=True, tag="seat.edit"):
    """Rename a seat (a player may rename their own), or change its role."""

    seat: Id
    name: Name | UnsetType = UNSET
    role: Literal["gm", "player"] | UnsetType = UNSET


class SeatUndo(Do, frozen=True, kw_only=True, tag="seat.undo"):
    """Take back the sender's last act on the scene before them, or for a GM on the shown scene the last play."""


class SeatRemove(Do, frozen=True, kw_only=True, tag="seat.remove"):
    """Remove a seat and its link. Its fighters stay player characters, for the GM to play or assign.

    A co-GM may have copied others' links. `replace_links` replaces all but the sender's and the first GM's.
    """

    seat: Id
    replace_links: bool = False


class SeatAdmit(Do, frozen=True, kw_only=True, tag="seat.admit"):
    """Let in whoever is waiting to reclaim the seat of this name."""

    name: Name


class SeatDeny(Do, frozen=True, kw_only=True, tag="seat.deny"):
    """Turn away whoever is waiting to reclaim the seat of this name."""

    name: Name


class SeatMerge(Do, frozen=True, kw_only=True, tag="seat.merge"):
    """Make two players' seats one. All that `seat` had goes to `into`, and its link opens that from now on."""

    seat: Id
    into: Id


class LinkReplace(Do, frozen=True, kw_only=True, tag="link.replace"):
    """Give a link a new key and drop whoever is on the old one. `link` is an id from the `links` query.

    A table has no "display" link until this makes one.
    """

    link: Id
