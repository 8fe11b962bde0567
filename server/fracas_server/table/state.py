"""A table at one moment: its documents, and what follows from them."""

from collections.abc import Mapping, Sequence

from fracas_rules.interface import (
    AnyFighter,
    Glance,
    Model,
    Models,
    Rules,
    Standstill,
    Tableau,
    entangled,
    load_rules,
    occupants,
)
from fracas_schema.documents import (
    ONLY,
    Combat,
    Controls,
    Draft,
    FighterDocument,
    Fog,
    History,
    Orders,
    Prompt,
    Token,
    Wall,
)
from fracas_schema.exchanges import Grid, Inputs, Piece, Terrain, Tracker
from fracas_schema.status import Status
from fracas_schema.values import Cell, Defend
from fracas_server.table.keeping import kept, kept_briefly, kept_each, once, one
from fracas_server.table.shelves import Shelves
from fracas_server.table.terrain import terrain_of

_NO_HISTORY = History(id=ONLY)


class TableState(Shelves):
    """`scene`, `tokens` and all that follows from them are of the scene that is shown, unless the state is `looking_at`
    another. There is then no combat, prompt or draft; `live` has those.
    """

    @once
    def controls(self) -> Controls:
        return self.all(Controls)[ONLY]

    @property
    def history(self) -> History:
        return self.get(History) or _NO_HISTORY

    @once
    def combat(self) -> Combat | None:
        return self.get(Combat) if self.shown else None

    @once
    def prompt(self) -> Prompt | None:
        return self.get(Prompt) if self.shown else None

    @once
    def draft(self) -> Draft | None:
        return self.get(Draft) if self.shown else None

    @once
    def in_plain_view(self) -> bool:
        """Whether the scene has neither sight nor fog."""
        return self.scene.sight == "off" and self.get(Fog, self.scene.id) is None

    @once
    def rules(self) -> Rules:
        return _rules(self)

    @once
    def grid(self) -> Grid:
        """A kept function that asks this way does not depend on the rest of the scene."""
        return _grid(self)

    @once
    def tokens(self) -> Mapping[str, Token]:
        return self.on_scene(Token)

    @once
    def walls(self) -> Mapping[str, Wall]:
        return self.on_scene(Wall)

    @once
    def terrain(self) -> Terrain:
        return terrain_of(self)

    def fighter(self, token: Token) -> FighterDocument:
        if (fighter := self.get(FighterDocument, token.fighter)) is None:
            raise KeyError(token.fighter)
        return fighter

    def orders(self, token: Token) -> Orders:
        return self.get(Orders, token.fighter) or Orders(id=token.fighter)

    def defends(self, token: Token) -> Defend:
        """The standing order in force."""
        return self.orders(token).defend or ("ask" if self.fighter(token).owner else self.controls.npc_defence)

    def autoplays(self, token: Token) -> bool:
        record = self.orders(token).autoplay
        return record is not None and record == _combat_record(self)

    def in_combat(self, token: Token) -> bool:
        return self.combat is not None and token.id in self.combat.tracker.places

    @once
    def models(self) -> Models:
        """Pass them to a fight with its inputs, and it need not read the fighters again."""
        return _models(self)

    @once
    def inputs(self) -> Inputs:
        """The scene as the rules see it."""
        tracker = self.combat.tracker if self.combat else None
        return Inputs(grid=self.scene.grid, pieces=_pieces(self), tracker=tracker, terrain=self.terrain)

    @once
    def reading(self) -> Standstill:
        """Shared by all who only read it. Whoever sets a situation or a destination makes their own."""
        return _reading(self)

    @once
    def fighters(self) -> dict[str, AnyFighter]:
        """Those of the `reading`, by token."""
        return _fighters(self)

    @once
    def statuses(self) -> dict[str, Status]:
        return _statuses(self)

    def playing(self, token_id: str) -> AnyFighter:
        """One of the `fighters`. A kept function that asks this way does not depend on the others."""
        if (fighter := one(self, _fighters, token_id)) is None:
            raise KeyError(token_id)
        return fighter

    def status(self, token_id: str) -> Status:
        """One of the `statuses`, in the same way."""
        if (status := one(self, _statuses, token_id)) is None:
            raise KeyError(token_id)
        return status

    @property
    def tracker(self) -> Tracker:
        return self.combat.tracker if self.combat else Tracker()

    def standing_at(self, cell: Cell) -> Sequence[AnyFighter]:
        return one(self, _occupants, cell) or ()


@kept
def _rules(state: TableState) -> Rules:
    return load_rules(state.settings.rules, state.settings.values, state.settings.house)


@kept
def _grid(state: TableState) -> Grid:
    return state.scene.grid


@kept
def _combat_record(state: TableState) -> str | None:
    return state.combat.record if state.combat else None


@kept_each(lambda state: state.tokens)
def _models(state: TableState, token_id: str, token: Token) -> Model:
    fighter = state.fighter(token)
    piece = Piece(
        id=token_id,
        side=fighter.side,
        sheet=fighter.sheet,
        state=fighter.state,
        at=token.at,
        npc=fighter.owner is None,
        elevation=token.elevation,
        hidden=token.hidden,
        size=token.size,
    )
    return Model(state.rules, piece)


def _pieces(state: TableState) -> tuple[Piece, ...]:
    return tuple([model.piece for model in state.models.values()])


@kept
def _fighters(state: TableState) -> dict[str, AnyFighter]:
    models = state.models
    fighters = {token_id: model.fighter for token_id, model in models.items()}
    if together := entangled(models):
        pieces = tuple([model.piece for token_id, model in models.items() if token_id in together])
        is_old = any(model.is_old for model in models.values())
        inputs = state.inputs if is_old else Inputs(grid=state.grid, pieces=pieces)
        fighters |= Standstill(state.rules, inputs, models).fighters
    return fighters


@kept_briefly
def _reading(state: TableState) -> Standstill:
    return Tableau(state.rules, state.inputs, state.fighters)


@kept
def _occupants(state: TableState) -> dict[Cell, tuple[AnyFighter, ...]]:
    return occupants(state.grid, state.fighters)


@kept_each(_fighters)
def _statuses(state: TableState, token_id: str, fighter: AnyFighter) -> Status:
    return Glance(state).status(fighter)
