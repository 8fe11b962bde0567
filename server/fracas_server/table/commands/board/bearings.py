"""A token's hiding, size and elevation outlast the token, so that placing a fighter again gives nothing away."""

from collections.abc import Iterable

from msgspec.structs import replace

from fracas_schema.documents import Bearing, FighterDocument, Token
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

_PLAIN = Bearing()


def bearings(state: TableState) -> dict[str, Bearing]:
    """By fighter, how a new token would stand. Of their other tokens, one on the shown scene speaks for all."""
    placed: dict[str, list[Token]] = {}
    for token in state.all(Token).values():
        placed.setdefault(token.fighter, []).append(token)
    found = {}
    for fighter in state.all(FighterDocument).values():
        others, kept = placed.get(fighter.id, []), fighter.bearing or _PLAIN
        models = [token for token in others if token.scene == state.settings.scene] or others
        hidden = kept.hidden or any(token.hidden for token in models)
        size = kept.size if fighter.bearing else max((token.size for token in models), default=1)
        found[fighter.id] = Bearing(hidden=hidden, size=size, elevation=kept.elevation)
    return found


def remember(transaction: Transaction, leaving: Iterable[Token]) -> None:
    for token in leaving:
        bearing = Bearing(hidden=token.hidden, size=token.size, elevation=token.elevation)
        keep(transaction, transaction.state.fighter(token), bearing)


def keep(transaction: Transaction, fighter: FighterDocument, bearing: Bearing) -> None:
    transaction.put(replace(fighter, bearing=None if bearing == _PLAIN else bearing))
