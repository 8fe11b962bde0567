"""Checks a journal and pictures that come from outside, and finds the table that they lead to."""

from collections.abc import Iterable

import msgspec

from fracas_rules.interface import MOST_EFFECTS, MOST_GROUNDS, MOST_WEAPONS, WIDEST_AREA, Remains, Standstill
from fracas_schema import documents as d
from fracas_schema.cards import Card
from fracas_schema.commands import SceneEdit
from fracas_schema.documents import MOST_TOKENS
from fracas_schema.exchanges import Ground, Inputs, Piece, Tracker
from fracas_schema.journal import Entry, Rewrite
from fracas_schema.pictures import Picture
from fracas_schema.validation import quoted
from fracas_schema.values import MOST_FIGHTERS, Cell, Data, Elevation, Id, Name, Refusal, Size
from fracas_server.importers.pictures import read_picture
from fracas_server.store.writes import CARDS_AN_ENTRY
from fracas_server.table.commands.seats import MOST_SEATS
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import (
    DISPLAY_LINK,
    EVERY_GM,
    EVERY_PLAYER,
    GM_SEAT,
    PLAYER_LINK,
    SPECTATOR_LINK,
    SPECTATORS,
    Audience,
)
from fracas_server.table.visibility.sight import THE_PARTY, THE_SPECTATORS
from fracas_server.transfer.export_file import StoredPicture, damaged
from fracas_server.views.view import view

_NOT_SEATS = (PLAYER_LINK, SPECTATOR_LINK, DISPLAY_LINK, EVERY_GM, EVERY_PLAYER, THE_SPECTATORS, THE_PARTY)
_ONE_TO_A_TABLE = (d.Settings, d.Controls, d.Combat, d.Prompt, d.Draft, d.History)
_FARTHEST_CELL = 1000
_LATEST_TIME = 250_000_000_000_000
"""In milliseconds: late in the year 9892, which Python's dates can still hold."""


class Audit:
    """Each method raises a Refusal that names the first fault."""

    def __init__(self) -> None:
        self.pictures: set[str] = set()
        """Those that any document has named, since undo can bring one back."""
        self.last: Entry | None = None
        self._seq = 0
        self._documents: dict[DocumentKey, d.Document] = {}
        self._commands: set[str] = set()
        self._plays = {0}
        self._acts: set[tuple[int, int]] = set()
        """The entry that holds each, and its own number."""

    def take(self, entry: Entry) -> None:
        self._seq += 1
        self._require(entry.seq == self._seq, "is out of order")
        self._require(0 <= entry.at <= _LATEST_TIME, "has an impossible date")
        self._require(0 < len(entry.command) <= 300 and "\0" not in entry.command, "has an impossible command id")
        self._require(entry.command not in self._commands, "repeats a command")
        self._commands.add(entry.command)
        # Undo follows these, and would never end if one pointed at its own entry or a later one.
        self._require({entry.below, entry.base or 0} <= self._plays, "builds on play that is not there")
        if entry.rewrite:
            self._check_rewrite(entry.rewrite)
        if entry.kind == "play" or entry.rewrite:
            self._plays.add(entry.seq)
            self._acts.update((entry.seq, act.seq) for act in (entry.rewrite.entries if entry.rewrite else [entry]))
        self._check_act(entry)
        for change in entry.changes:
            key = key_of(change)
            self._require(self._documents.pop(key, None) == change.before, "does not follow from those before it")
            if change.after:
                self._check_document(change.after)
                self._documents[key] = change.after
        self.last = entry

    def table(self, table_id: str) -> TableState:
        """The table after the last entry, if everyone at it can be shown it."""
        state = TableState.of(table_id, self._seq, self._documents.values())
        gm = state.get(d.Seat, GM_SEAT)
        if not (state.get(d.Settings) and state.get(d.Controls) and gm and gm.role == "gm"):
            raise damaged("it lacks its settings or its GM")
        try:
            _ = state.rules
        except Refusal as refusal:
            raise Refusal("invalid", f"That table's rules cannot be loaded here. {refusal}") from None
        if len(state.all(d.Seat)) > MOST_SEATS or len(state.all(d.Token)) > MOST_TOKENS * len(state.all(d.Scene)):
            raise damaged("it has more seats or tokens than a table can")
        if not all(
            state.get(d.FighterDocument, t.fighter) and state.get(d.Scene, t.scene) for t in state.all(d.Token).values()
        ):
            raise damaged("its board and fighters do not fit together")
        try:
            for fighter in state.all(d.FighterDocument).values():
                _check_fighter(state, fighter.sheet, fighter.state)
            for proposal in state.all(d.Proposal).values():
                _check_fighter(state, proposal.wanted.sheet, proposal.state)
            for record in state.all(d.CombatRecord).values():
                for fighter_id, before in record.before_bout.items():
                    if boxer := state.get(d.FighterDocument, fighter_id):
                        _check_fighter(state, boxer.sheet, before)
            for audience in (SPECTATORS, *(Audience(seat.role, seat.id) for seat in state.all(d.Seat).values())):
                view(state, audience)
        except Exception as error:
            raise damaged(f"its board and fighters do not fit together ({quoted(repr(error))})") from None
        return state

    def _check_act(self, entry: Entry) -> None:
        self._require_entries([entry.first])
        self._require(len(entry.cards) + len(entry.retracted) < CARDS_AN_ENTRY // 2, "has too many cards")
        self._require(all(change.before or change.after for change in entry.changes), "changes nothing")
        ids = (each for drawn in (entry.sent.ids.values() if entry.sent else ()) for each in drawn)
        self._require(all(_is(each, Id) for each in ids), "has an impossible id")
        for card in (*entry.cards, *entry.retracted):
            self._check_card(card)

    def _check_rewrite(self, rewrite: Rewrite) -> None:
        """A rewind can lead to the state before or after any of its acts."""
        numbers = [*(act.seq for act in rewrite.entries), *(seq for _, seq in rewrite.kept)]
        follows = rewrite.base in self._plays and self._acts.issuperset(rewrite.kept)
        self._require(follows and len(set(numbers)) == len(numbers), "builds on play that is not there")
        self._require_entries([rewrite.since, *numbers])
        self._require(all(seq >= rewrite.since for seq in numbers), "is out of order")
        for act in rewrite.entries:
            self._require(act.rewrite is None and 0 <= act.at <= _LATEST_TIME, "holds an impossible act")
            self._check_act(act)
            for document in (each for change in act.changes for each in (change.before, change.after) if each):
                self._check_document(document)

    def _check_card(self, card: Card) -> None:
        self._require(_is(card.id, Id), "has a card with an impossible id")
        self._require(0 <= card.at <= _LATEST_TIME, "has a card with an impossible date")
        self._require_entries([card.entry, card.told[0] if card.told else None])
        self._require(card.told is None or 0 <= card.told[1] < CARDS_AN_ENTRY // 2, "has a card in an impossible place")
        revised = (each for revision in card.revisions for each in (revision.before, revision.after) if each)
        self._require(not any(each.revisions for each in revised), "has an impossible note of a correction")

    def _check_document(self, document: d.Document) -> None:
        self._require(_is(document.id, Id), "has an impossible id")
        self._require(document.id == d.ONLY or not isinstance(document, _ONE_TO_A_TABLE), "has an impossible id")
        match document:
            case d.Controls():
                self._require(_is(document.name, Name), "gives the table an impossible name")
            case d.Seat():
                self._require(document.id not in _NOT_SEATS, "has a seat that is named as a link")
            case d.History():
                self._require({document.top, *document.redo} <= self._plays, "builds on play that is not there")
            case d.Bookmark():
                self._require(document.top in self._plays, "builds on play that is not there")
            case d.CombatRecord():
                self._require_entries([document.first, document.last])
                self._require(len(document.before_bout) <= MOST_FIGHTERS, "has a bout of too many fighters")
            case d.Combat():
                self._check_tracker(document.tracker)
            case d.Prompt():
                self._require_entries([document.first])
                self._check_tracker(document.exchange.inputs.tracker)
            case d.Draft():
                self._require_entries([document.replaces])
                self._check_tracker(document.exchange.inputs.tracker)
            # What a view costs grows with each of these numbers.
            case d.Token():
                fits = _is(document.size, Size) and _is(document.elevation, Elevation) and _near(document.at)
                self._require(fits, "has a token of an impossible size or place")
            case d.Zone():
                self._require(
                    _is(document.value, Elevation) and all(map(_near, document.cells)), "has an impossible zone"
                )
            case d.Scene():
                self._require(_is({"sight_range": document.sight_range}, SceneEdit), "has an impossible sight range")
                self.pictures.update([document.picture.id] if document.picture else [])
            case d.Proposal():
                self.pictures.update([document.wanted.portrait] if document.wanted.portrait else [])
            case d.FighterDocument() if document.portrait:
                self.pictures.add(document.portrait)

    def _check_tracker(self, tracker: Tracker | None) -> None:
        grounds = tracker.grounds if tracker else []
        self._require(
            len(grounds) <= MOST_GROUNDS and all(map(_could_be_left, grounds)), "has impossible smoke or fire"
        )

    def _require_entries(self, seqs: Iterable[int | None]) -> None:
        self._require(all(seq is None or 1 <= seq <= self._seq for seq in seqs), "names an entry that is not there")

    def _require(self, holds: bool, fault: str) -> None:
        if not holds:
            raise damaged(f"entry {self._seq} of its history {fault}")


def checked_picture(stored: StoredPicture) -> Picture:
    """Its type is taken from its pixels, never from what the file says, so that nothing else can be served as one."""
    try:
        picture = read_picture(stored.data)
    except Refusal as refusal:
        raise damaged(f"one of its pictures is refused. {refusal}") from None
    # A picture is served by its id alone, so a false id would put it in the place of another table's.
    if picture.id != stored.id:
        raise damaged("a picture does not match its id")
    return picture


def _check_fighter(table: TableState, sheet: Data, state: Data) -> None:
    """Raises if the rules cannot read it, or play could not have led to it."""
    piece = Piece(id="", side="", sheet=sheet, state=state, at=(0, 0))
    fighter = Standstill(table.rules, Inputs(grid=table.scene.grid, pieces=(piece,))).fighters[""]
    if sum(bool(each.typed) for each in fighter.conditions) > MOST_EFFECTS:
        raise ValueError(f"over {MOST_EFFECTS} effects on one fighter")
    if len(fighter.gear.loot) > MOST_WEAPONS or not all(_near(at) for _, at in fighter.gear.dropped):
        raise ValueError("weapons that nobody could have taken or dropped")


def _could_be_left(ground: Ground) -> bool:
    remains = {"kind": ground.kind, "value": ground.value, "rounds": ground.left - 1}
    fits = len(ground.cells) <= (2 * WIDEST_AREA + 1) ** 2 and all(map(_near, ground.cells))
    return fits and _is(ground.name, Name) and _is(remains, Remains)


def _near(cell: Cell) -> bool:
    return all(0 <= number < _FARTHEST_CELL for number in cell)


def _is(value: object, shape: object) -> bool:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return False
    return True
