"""For the GM: the list of the table's fighters."""

from fracas_schema.documents import FighterDocument
from fracas_schema.views import FighterListing
from fracas_server.table.commands.board.bearings import bearing_of, tokens_by_fighter
from fracas_server.table.commands.board.scenes import travels
from fracas_server.table.keeping import kept_each, one
from fracas_server.table.state import TableState
from fracas_server.views.looks import icon_of


@kept_each(lambda state: state.all(FighterDocument))
def listings(state: TableState, fighter_id: str, fighter: FighterDocument) -> FighterListing:
    by_scene = {token.scene: token.id for token in one(state, tokens_by_fighter, fighter_id) or ()}
    return FighterListing(
        name=fighter.name,
        side=fighter.side,
        owner=fighter.owner,
        portrait=fighter.portrait,
        icon=icon_of(fighter),
        token=by_scene.get(state.scene.id),
        placed=bool(by_scene),
        travels=state.settings.scene in by_scene and travels(state, fighter),
        is_object=state.rules.is_object(fighter.sheet),
        hidden=bearing_of(state, fighter).hidden,
    )
