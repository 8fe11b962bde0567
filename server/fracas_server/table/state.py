"""A table at one moment: its documents, and what follows from them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from operator import is_
from typing import Any, Self, TypeVar

from fracas_rules.interface import Rules, Standstill, load_rules
from fracas_schema.documents import (
    ONLY,
    Combat,
    Controls,
    Document,
    Draft,
    Drawing,
    Explored,
    FighterDocument,
    Fog,
    History,
    Orders,
    Prompt,
    Scene,
    Settings,
    Token,
    Wall,
    Zone,
)
from fracas_schema.exchanges import Barrier, Inputs, Patch, Piece, Terrain
from fracas_schema.journal import Change, Entry
from fracas_schema.status import Status
from fracas_schema.values import Defend

D = TypeVar("D", bound=Document)
OnScene = TypeVar("OnScene", Token, Wall, Zone, Drawing, Explored)
V = TypeVar("V")
DocumentKey = tuple[type[Document], str]

_NONE: Mapping[str, Any] = {}
_NO_HISTORY = History(id=ONLY)


def key_of(change: Change) -> DocumentKey:
    document = change.after or change.before
    assert document is not None
    return type(document), document.id


def stands_open(wall: Wall) -> bool:
    return wall.build == "door" and wall.door == "open"


def is_see_through(wall: Wall) -> bool:
    return wall.build == "window" or wall.clear


def barrier_of(wall: Wall) -> Barrier:
    opens = wall.build == "door" and wall.door == "closed" and not wall.secret
    return Barrier(wall.a, wall.b, not is_see_through(wall), opens)


class TableState:
    """Never changed once made, so it can be read from any thread.

    `scene`, `tokens` and all that follows from them are of the scene that is shown, unless the state is `looking_at`
    another. There is then no combat, prompt or draft; `live` has those.
    """

    def __init__(self, table_id: str, seq: int, kinds: Mapping[type[Document], Mapping[str, Any]]) -> None:
        self.id = table_id
        self.seq = seq
        self._kinds = kinds
        self._focus: str | None = None
        self._derived: dict[Hashable, tuple[list[object], Any]] = {}

    @classmethod
    def of(cls, table_id: str, seq: int, documents: Iterable[Document]) -> Self:
        return cls(table_id, seq, {}).with_documents({(type(each), each.id): each for each in documents}, seq)

    def with_documents(self, documents: Mapping[DocumentKey, Document | None], seq: int) -> Self:
        """None removes a document. The maps of the kinds that do not change are shared with this state."""
        touched = {kind: dict(self.all(kind)) for kind in {kind for kind, _ in documents}}
        for (kind, document_id), document in documents.items():
            if document is None:
                touched[kind].pop(document_id, None)
            else:
                touched[kind][document_id] = document
        state = type(self)(self.id, seq, {**self._kinds, **touched})
        state._focus, state._derived = self._focus, self._derived
        if Settings not in touched and "rules" in self.__dict__:
            state.rules = self.rules
        return state

    def looking_at(self, scene_id: str | None) -> Self:
        """None, or a scene that is gone, is the one that is shown."""
        if scene_id == self._focus:
            return self
        state = self.with_documents({}, self.seq)
        state._focus = scene_id
        return state

    @property
    def live(self) -> Self:
        return self.looking_at(None)

    @property
    def shown(self) -> bool:
        return self._focus is None or self.scene.id == self.settings.scene

    def derived(self, name: Hashable, kinds: Iterable[type[Document]], work_out: Callable[[], V]) -> V:
        """Something of this scene that depends only on these kinds of document. States share it while it holds."""
        key, sources = (name, self.scene.id), list(map(self._kinds.get, kinds))
        kept = self._derived.get(key)
        if kept is None or not all(map(is_, kept[0], sources)):
            kept = self._derived[key] = (list(sources), work_out())
        value: V = kept[1]
        return value

    def on_scene(self, kind: type[OnScene]) -> Mapping[str, OnScene]:
        """In an order that does not depend on how the table came to this state."""
        scene = self.scene.id
        return self.derived(
            kind, (kind,), lambda: {i: d for i, d in sorted(self.all(kind).items()) if d.scene == scene}
        )

    def after(self, entry: Entry) -> Self:
        return self.with_documents({key_of(change): change.after for change in entry.changes}, entry.seq)

    def before(self, entry: Entry) -> Self:
        return self.with_documents({key_of(change): change.before for change in entry.changes}, entry.seq - 1)

    def all(self, kind: type[D]) -> Mapping[str, D]:
        return self._kinds.get(kind, _NONE)

    def get(self, kind: type[D], document_id: str = ONLY) -> D | None:
        document: D | None = self._kinds.get(kind, _NONE).get(document_id)
        return document

    def documents(self) -> dict[DocumentKey, Document]:
        return {(kind, each.id): each for kind, of_kind in self._kinds.items() for each in of_kind.values()}

    @property
    def settings(self) -> Settings:
        return self.all(Settings)[ONLY]

    @property
    def controls(self) -> Controls:
        return self.all(Controls)[ONLY]

    @property
    def history(self) -> History:
        return self.get(History) or _NO_HISTORY

    @cached_property
    def combat(self) -> Combat | None:
        return self.get(Combat) if self.shown else None

    @cached_property
    def prompt(self) -> Prompt | None:
        return self.get(Prompt) if self.shown else None

    @cached_property
    def draft(self) -> Draft | None:
        return self.get(Draft) if self.shown else None

    @cached_property
    def scene(self) -> Scene:
        return self.get(Scene, self._focus or "") or self.all(Scene)[self.settings.scene]

    @cached_property
    def in_plain_view(self) -> bool:
        """Whether the scene has neither sight nor fog."""
        return self.scene.sight == "off" and self.get(Fog, self.scene.id) is None

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.settings.rules, self.settings.values, self.settings.house)

    @cached_property
    def tokens(self) -> Mapping[str, Token]:
        return self.on_scene(Token)

    @property
    def walls(self) -> Mapping[str, Wall]:
        return self.on_scene(Wall)

    @property
    def terrain(self) -> Terrain:
        return self.derived("terrain", (Wall, Zone), self._terrain)

    def fighter(self, token: Token) -> FighterDocument:
        return self.all(FighterDocument)[token.fighter]

    def orders(self, token: Token) -> Orders:
        return self.get(Orders, token.fighter) or Orders(id=token.fighter)

    def defends(self, token: Token) -> Defend:
        """The standing order in force."""
        return self.orders(token).defend or ("ask" if self.fighter(token).owner else self.controls.npc_defence)

    def autoplays(self, token: Token) -> bool:
        return self.combat is not None and self.orders(token).autoplay == self.combat.record

    def in_combat(self, token: Token) -> bool:
        return self.combat is not None and token.id in self.combat.tracker.places

    @cached_property
    def inputs(self) -> Inputs:
        """The scene as the rules see it."""
        pieces = tuple(self._piece(token, self.fighter(token)) for token in self.tokens.values())
        tracker = self.combat.tracker if self.combat else None
        return Inputs(grid=self.scene.grid, pieces=pieces, tracker=tracker, terrain=self.terrain)

    @cached_property
    def reading(self) -> Standstill:
        """Shared by all who only read it. Whoever sets a situation or a destination makes their own."""
        return Standstill(self.rules, self.inputs)

    @cached_property
    def statuses(self) -> dict[str, Status]:
        fight = self.reading
        return {token_id: fight.status(fighter) for token_id, fighter in fight.fighters.items()}

    def _terrain(self) -> Terrain:
        return Terrain(
            tuple(barrier_of(w) for w in self.walls.values() if not stands_open(w)),
            tuple(Patch(zone.effect, zone.value, zone.cells) for zone in self.on_scene(Zone).values()),
        )

    @staticmethod
    def _piece(token: Token, fighter: FighterDocument) -> Piece:
        return Piece(
            id=token.id,
            side=fighter.side,
            sheet=fighter.sheet,
            state=fighter.state,
            at=token.at,
            npc=fighter.owner is None,
            elevation=token.elevation,
            hidden=token.hidden,
            size=token.size,
        )
