"""The handovers that no act makes: those of a merge, and those that have outlasted a rewind.

Play that is run again must find each fighter with the seat and the side that they had at the time.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.documents import FighterDocument
from fracas_schema.journal import Entry
from fracas_server.table.state import TableState


class Handover(NamedTuple):
    fighter: str
    owner: str | None
    side: str | None
    """None if it stays as it is."""
    by_merge: bool = False
    """The seat then has the other's memories, and needs no new ones."""


class Handovers:
    """Take them back from the newest entry to the oldest, and then make each again when it is due."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, Handover]] = []
        """The next one last."""

    def take_back(self, state: TableState, entry: Entry) -> TableState:
        """`state` is the table just after an entry that is no standing act. Gives it as it was before that."""
        back = []
        for old, new in ((change.before, change.after) for change in entry.changes):
            if not (isinstance(old, FighterDocument) and isinstance(new, FighterDocument)):
                continue
            if (now := state.get(FighterDocument, old.id)) and old.owner != new.owner == now.owner:
                joined = old.side != new.side == now.side
                back.append(Handover(now.id, old.owner, old.side if joined else None))
                again = Handover(now.id, new.owner, new.side if joined else None, by_merge=entry.kind == "aside")
                self._waiting.append((entry.seq, again))
        return handed(state, back)

    def due(self, before: int) -> list[Handover]:
        """Oldest first. Each is given once."""
        due = []
        while self._waiting and self._waiting[-1][0] < before:
            due.append(self._waiting.pop()[1])
        return due


def handed(state: TableState, handovers: Iterable[Handover]) -> TableState:
    for each in handovers:
        if fighter := state.get(FighterDocument, each.fighter):
            fighter = replace(fighter, owner=each.owner, side=each.side or fighter.side)
            state = state.with_documents({(FighterDocument, fighter.id): fighter}, state.seq)
    return state
