"""For the GM: the list of the table's fighters."""

from fracas_schema.documents import FighterDocument, Token
from fracas_schema.views import FighterListing
from fracas_server.table.commands.board.bearings import bearings
from fracas_server.table.commands.board.scenes import party
from fracas_server.table.state import TableState
from fracas_server.views.looks import icon_of


def listings(state: TableState) -> dict[str, FighterListing]:
    here = {token.fighter: token.id for token in state.tokens.values()}
    placed = {token.fighter for token in state.all(Token).values()}
    travelling = {token.fighter for token in party(state.live)}
    kept = bearings(state)
    return {
        fighter.id: FighterListing(
            name=fighter.name,
            side=fighter.side,
            owner=fighter.owner,
            portrait=fighter.portrait,
            icon=icon_of(fighter),
            token=here.get(fighter.id),
            placed=fighter.id in placed,
            travels=fighter.id in travelling,
            is_object=state.rules.is_object(fighter.sheet),
            hidden=kept[fighter.id].hidden,
        )
        for fighter in state.all(FighterDocument).values()
    }
