"""Who is looking, and what they may know of a token."""

import re

from msgspec import Struct

from fracas_schema.cards import NAME_END, NAME_START
from fracas_schema.documents import FighterDocument, Seat, Token
from fracas_schema.values import Cell, Refusal, Role
from fracas_server.table.state import TableState
from fracas_server.table.visibility.sight import THE_PARTY, THE_SPECTATORS, cell_in_view, in_view, same_sight_as

GM_SEAT = "gm"
PLAYER_LINK, SPECTATOR_LINK, DISPLAY_LINK = "player", "spectator", "display"

EVERY_GM, EVERY_PLAYER = "every-gm", "every-player"
"""With `THE_SPECTATORS`, they stand beside seats' ids in the lists of who could see something."""
_EVERYONE_OF_ROLE = {"gm": EVERY_GM, "player": EVERY_PLAYER, "spectator": THE_SPECTATORS}

UNSEEN = "someone unseen"
MENTION = re.compile(f"{NAME_START}(.*?){NAME_END}")


class Audience(Struct, frozen=True, cache_hash=True):
    """One seat, all the spectators, or the display."""

    role: Role
    seat: str | None = None
    onlooker: str | None = None
    """The seat of a GM who is viewing the table as this one."""
    merged: tuple[str, ...] = ()
    """The seats that have been merged into this one."""
    display: bool = False
    """The television at a real table. It has a spectator's rights, and sees what the party sees, as it happens."""

    @property
    def on_air(self) -> bool:
        """Whether the holding screen hides the table from it."""
        return self.role == "spectator" and not self.display

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def viewer(self) -> str:
        return self.seat or (THE_PARTY if self.display else THE_SPECTATORS)

    def among(self, viewers: tuple[str, ...] | None) -> bool:
        """None stands for everyone."""
        if self.display:
            return viewers is None or EVERY_PLAYER in viewers or THE_PARTY in viewers
        if viewers is None or self.seat in viewers or _EVERYONE_OF_ROLE[self.role] in viewers:
            return True
        return any(former in viewers for former in self.merged)

    def reads(self, readers: tuple[str, ...] | None) -> bool:
        """An onlooker borrows a seat's eyes, but not its whispers."""
        return self.among(readers) and (self.onlooker is None or Audience("gm", self.onlooker).among(readers))


SPECTATORS = Audience("spectator")
DISPLAY = Audience("spectator", display=True)
THE_TABLE = Audience("gm")
"""Acts for timers, standing orders and autoplay. It has a GM's rights and no seat."""


def audience_of(state: TableState, link: str, onlooker: str | None = None) -> Audience | None:
    """None if the link is not a seat's, the spectators' or the display's."""
    if link == SPECTATOR_LINK:
        return SPECTATORS
    if link == DISPLAY_LINK:
        return DISPLAY
    seat = state.get(Seat, link)
    return Audience(seat.role, seat.id, onlooker, seat.merged) if seat else None


def seen_by(state: TableState, token: Token) -> tuple[str, ...] | None:
    """Who besides the GMs can see a token. None if everyone can."""
    if token.hidden:
        owner = state.fighter(token).owner
        return (owner,) if owner else ()
    spectators = (THE_SPECTATORS,) if in_view(state, THE_SPECTATORS, token) else ()
    if state.scene.sight != "own" and in_view(state, THE_PARTY, token):
        return None if spectators else (EVERY_PLAYER,)
    return (*(each for each in (*sorted(state.all(Seat)), THE_PARTY) if in_view(state, each, token)), *spectators)


def cell_seen_by(state: TableState, cell: Cell) -> tuple[str, ...] | None:
    """Who besides the GMs can see a cell. None if everyone can."""
    if state.in_plain_view:
        return None
    apart = state.scene.sight == "own"
    seats = sorted(state.all(Seat)) if apart else ()
    viewers = (viewer for viewer in (*seats, THE_PARTY, THE_SPECTATORS) if cell_in_view(state, viewer, cell))
    return tuple(EVERY_PLAYER if viewer == THE_PARTY and not apart else viewer for viewer in viewers)


def sees(state: TableState, audience: Audience, token: Token) -> bool:
    if audience.is_gm:
        return True
    return controls(audience, state.fighter(token)) if token.hidden else in_view(state, audience.viewer, token)


def sight_of(state: TableState, audience: Audience) -> str | None:
    """A viewer who sees as much of the board as the audience does. None if that is all of it."""
    return None if audience.is_gm or state.in_plain_view else same_sight_as(state, audience.viewer)


def looking(state: TableState, audience: Audience) -> TableState:
    """The state on the scene that the audience has before them."""
    seat = state.get(Seat, audience.seat or "") if audience.is_gm else None
    return state.looking_at(seat.preparing if seat else None)


def knows_key(state: TableState, audience: Audience, link: str) -> bool:
    """A co-GM who knew another GM's link could come back by it after being removed."""
    if audience.onlooker and not knows_key(state, Audience("gm", audience.onlooker), link):
        return False
    if audience.display:
        return link == PLAYER_LINK and state.controls.display is not None and state.controls.display.invite
    seat = state.get(Seat, link)
    if seat is None and link not in (PLAYER_LINK, SPECTATOR_LINK, DISPLAY_LINK):
        return False  # It is a merged seat's.
    return audience.seat in (link, GM_SEAT) or (audience.is_gm and (seat is None or seat.role != "gm"))


def has_player(state: TableState, fighter: FighterDocument) -> bool:
    """The fighter of a seat that has been removed keeps its `owner`, but is the GM's until it is handed on."""
    return fighter.owner in state.all(Seat)


def knows_sheet(state: TableState, audience: Audience, fighter: FighterDocument) -> bool:
    return audience.is_gm or has_player(state, fighter)


def controls(audience: Audience, fighter: FighterDocument) -> bool:
    return audience.is_gm or (audience.seat is not None and fighter.owner == audience.seat)


def public_name(fighter: FighterDocument) -> str:
    return fighter.alias if fighter.alias and fighter.owner is None else fighter.name


def name_for(audience: Audience, fighter: FighterDocument) -> str:
    return fighter.name if audience.is_gm else public_name(fighter)


def spoken(state: TableState, audience: Audience, sentence: str) -> str:
    """A rule's sentence, with each fighter under the name that the audience knows now."""
    if NAME_START not in sentence:
        return sentence

    def name(mention: re.Match[str]) -> str:
        token = state.tokens.get(mention[1])
        return name_for(audience, state.fighter(token)) if token and sees(state, audience, token) else UNSEEN

    return MENTION.sub(name, sentence)


def find_token(state: TableState, audience: Audience, token_id: str) -> Token:
    """An unseen token is refused exactly as one that does not exist."""
    token = state.tokens.get(token_id)
    if token is None or not sees(state, audience, token):
        raise Refusal("not-found", "There is no such token on the board.")
    return token


def own_token(state: TableState, audience: Audience, token_id: str) -> Token:
    token = find_token(state, audience, token_id)
    if not controls(audience, fighter := state.fighter(token)):
        raise Refusal("forbidden", f"{name_for(audience, fighter)} is not yours to play.")
    return token
