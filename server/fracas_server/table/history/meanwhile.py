"""The scene can change while an exchange is a draft. When the exchange is run again, it finds the scene as it did."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from fracas_schema.exchanges import Exchange, Inputs, Intent, Piece
from fracas_schema.journal import Meanwhile
from fracas_server.table.state import TableState
from fracas_server.table.visibility.acting import inputs_for

Part = TypeVar("Part", Inputs, Piece)


def since_drafted(state: TableState, drafted: Exchange) -> Meanwhile | None:
    cause, then = drafted.cause, drafted.inputs
    now = state.inputs if isinstance(cause, Intent) and cause.actor not in state.tokens else inputs_for(state, cause)
    present = {piece.id: piece for piece in now.pieces}
    same = {piece.id for piece in then.pieces if present.get(piece.id) == piece}
    then, now = (
        replace(each, pieces=tuple(p for p in each.pieces if p.id not in same), tracker=None, terrain=None)
        for each in (then, now)
    )
    return None if then == now else Meanwhile(then, now)


def as_drafted(inputs: Inputs, meanwhile: Meanwhile) -> Inputs:
    """Takes back just those changes, so that whatever a correction has made of earlier play still counts."""
    drafted = {piece.id: piece for piece in meanwhile.drafted.pieces}
    published = {piece.id: piece for piece in meanwhile.published.pieces}
    pieces = {each: piece for each, piece in drafted.items() if each not in published}
    for piece in inputs.pieces:
        if piece.id not in published:
            pieces[piece.id] = piece
        elif piece.id in drafted:
            pieces[piece.id] = _taken_back(piece, drafted[piece.id], published[piece.id])
    inputs = _taken_back(inputs, meanwhile.drafted, meanwhile.published)
    return replace(inputs, pieces=tuple(pieces[each] for each in sorted(pieces)))


def _taken_back(part: Part, old: Part, new: Part) -> Part:
    return replace(part, **{name: value for name, value in asdict(old).items() if value != getattr(new, name)})
