"""A token's hiding, size and elevation outlast the token, so that placing a fighter again gives nothing away."""

from collections.abc import Iterable

from msgspec.structs import replace

from fracas_schema.documents import Bearing, FighterDocument, Token
from fracas_server.table.keeping import kept, one
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

_PLAIN = Bearing()


@kept
def tokens_by_fighter(state: TableState) -> dict[str, list[Token]]:
    """On every scene."""
    placed: dict[str, list[Token]] = {}
    for token in state.all(Token).values():
        placed.setdefault(token.fighter, []).append(token)
    return placed


def in_play(state: TableState, fighter: FighterDocument) -> bool:
    """Whether they have a token on the scene that is shown."""
    return any(token.scene == state.settings.scene for token in one(state, tokens_by_fighter, fighter.id) or ())


def bearing_of(state: TableState, fighter: FighterDocument) -> Bearing:
    """How a new token would stand. Of the fighter's other tokens, one on the shown scene speaks for all."""
    others, last = one(state, tokens_by_fighter, fighter.id) or [], fighter.bearing or _PLAIN
    models = [token for token in others if token.scene == state.settings.scene] or others
    hidden = last.hidden or any(token.hidden for token in models)
    size = last.size if fighter.bearing else max((token.size for token in models), default=1)
    return Bearing(hidden=hidden, size=size, elevation=last.elevation)


def remember(transaction: Transaction, leaving: Iterable[Token]) -> None:
    for token in leaving:
        bearing = Bearing(hidden=token.hidden, size=token.size, elevation=token.elevation)
        keep(transaction, transaction.state.fighter(token), bearing)


def keep(transaction: Transaction, fighter: FighterDocument, bearing: Bearing) -> None:
    transaction.put(replace(fighter, bearing=None if bearing == _PLAIN else bearing))
