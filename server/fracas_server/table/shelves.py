"""A table's documents at one moment, by kind and by scene, and the only ways to read them."""

from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from fracas_schema.documents import ONLY, Document, Drawing, Explored, Scene, Settings, Token, Wall, Zone
from fracas_schema.journal import Change, Entry
from fracas_server.table.keeping import NOTHING, WHOLE, Memo, Read, Source, Watchable, kept, next_edition, once
from fracas_server.table.revisions import Revision, revision_of

D = TypeVar("D", bound=Document)
OnScene = TypeVar("OnScene", Token, Wall, Zone, Drawing, Explored)
DocumentKey = tuple[type[Document], str]

_BY_SCENE = frozenset((Token, Wall, Zone, Drawing, Explored))
"""These have a shelf for each scene, so that work on one scene does not grow with the others."""


class _Unsorted(dict[str, Any]):
    """A scene's shelf that has been added to. It is put in order when it is first read."""


def key_of(change: Change) -> DocumentKey:
    document = change.after or change.before
    assert document is not None
    return type(document), document.id


class Shelves(Watchable):
    """Never changed once made, so it can be read from any thread."""

    def __init__(
        self,
        table_id: str,
        seq: int,
        kinds: Mapping[type[Document], Mapping[str, Any]],
        edition: int = 0,
        focus: str | None = None,
        known: dict[Source, Memo] | None = None,
        latest: dict[Source, Memo] | None = None,
        reads: dict[Read, Any] | None = None,
    ) -> None:
        self.id, self._seq, self._kinds, self._edition = table_id, seq, kinds, edition
        self._focus, self._reads = focus, reads
        self._known = {} if known is None else known
        self._latest = {} if latest is None else latest

    @property
    def seq(self) -> int:
        assert self._reads is None, "States that differ only in this share their results, so none may depend on it"
        return self._seq

    @classmethod
    def of(cls, table_id: str, seq: int, documents: Iterable[Document]) -> Self:
        return cls(table_id, seq, {}).with_documents({(type(each), each.id): each for each in documents}, seq)

    def with_documents(self, documents: Mapping[DocumentKey, Document | None], seq: int) -> Self:
        """None removes a document. The shelves that do not change are shared with this state."""
        if self._reads is not None:
            self._reads[WHOLE, WHOLE] = self._kinds
        if not documents:
            return type(self)(self.id, seq, self._kinds, self._edition, self._focus, self._known, self._latest)
        touched: dict[type[Document], dict[str, Any]] = {}
        copied: set[tuple[type[Document], str]] = set()
        for (kind, document_id), document in documents.items():
            if kind not in touched:
                touched[kind] = dict(self._kinds.get(kind, NOTHING))
            if kind in _BY_SCENE:
                _shelve(touched[kind], copied, (kind, document_id), document)
            elif document is None:
                touched[kind].pop(document_id, None)
            else:
                touched[kind][document_id] = document
        edition = next_edition(self._edition, touched)
        return type(self)(self.id, seq, {**self._kinds, **touched}, edition, self._focus, {}, self._latest)

    def after(self, entry: Entry) -> Self:
        return self.with_documents({key_of(change): change.after for change in entry.changes}, entry.seq)

    def before(self, entry: Entry) -> Self:
        return self.with_documents({key_of(change): change.before for change in entry.changes}, entry.seq - 1)

    def apart(self) -> Self:
        """The same state, for a walk through other times that must not displace what the live table has kept."""
        return type(self)(
            self.id, self.seq, self._kinds, self._edition, self._focus, dict(self._known), dict(self._latest)
        )

    def looking_at(self, scene_id: str | None) -> Self:
        """None, or a scene that is gone, is the one that is shown."""
        return self if scene_id == self._focus else self._twin(scene_id, self._reads)

    @property
    def live(self) -> Self:
        return self.looking_at(None)

    def all(self, kind: type[D]) -> Mapping[str, D]:
        """Of every scene. Where one scene will do, `on_scene` is cheaper."""
        if kind in _BY_SCENE:
            return _of_every_scene(self, kind)
        shelf: Mapping[str, D] = self._kinds.get(kind, NOTHING)
        if self._reads is not None:
            self._reads[kind, WHOLE] = shelf
        return shelf

    def get(self, kind: type[D], document_id: str = ONLY) -> D | None:
        shelf: Mapping[str, Any] = self._kinds.get(kind, NOTHING)
        if self._reads is not None:
            self._reads[kind, WHOLE if kind in _BY_SCENE else document_id] = shelf
        if kind in _BY_SCENE:
            shelf = shelf.get(_scene_of(shelf, document_id), NOTHING)
        return shelf.get(document_id)

    def count(self, kind: type[Document]) -> int:
        """Of every scene."""
        return sum(map(len, self._by_scene(kind).values())) if kind in _BY_SCENE else len(self.all(kind))

    def on_scene(self, kind: type[OnScene]) -> Mapping[str, OnScene]:
        """In an order that does not depend on how the table came to this state."""
        return self._shelf(kind, self.scene.id)

    def documents(self) -> dict[DocumentKey, Document]:
        if self._reads is not None:
            self._reads[WHOLE, WHOLE] = self._kinds
        return {(kind, each.id): each for kind in self._kinds for each in self.all(kind).values()}

    @once
    def settings(self) -> Settings:
        return self.all(Settings)[ONLY]

    @once
    def scene(self) -> Scene:
        scene = (self._focus and self.get(Scene, self._focus)) or self.get(Scene, self.settings.scene)
        assert scene is not None
        return scene

    @once
    def shown(self) -> bool:
        return self._focus is None or self.scene.id == self.settings.scene

    def _by_scene(self, kind: type[Document]) -> Mapping[str, Mapping[str, Any]]:
        shelves: Mapping[str, Any] = self._kinds.get(kind, NOTHING)
        if self._reads is not None:
            self._reads[kind, WHOLE] = shelves
        return shelves

    def _shelf(self, kind: type[Document], scene_id: str) -> Mapping[str, Any]:
        shelves: Any = self._kinds.get(kind, NOTHING)
        shelf: Mapping[str, Any] = shelves.get(scene_id, NOTHING)
        if type(shelf) is _Unsorted:
            shelf = shelves[scene_id] = revision_of({each: shelf[each] for each in sorted(shelf)})
        if self._reads is not None:
            self._reads[kind, scene_id] = shelves
        return shelf

    def _twin(self, focus: str | None, reads: dict[Read, Any] | None) -> Self:
        return type(self)(self.id, self._seq, self._kinds, self._edition, focus, self._known, self._latest, reads)


@kept
def _of_every_scene(state: Shelves, kind: type[Document]) -> Mapping[str, Any]:
    found: dict[str, Any] = {}
    for scene_id in sorted(state._by_scene(kind)):
        found |= state._shelf(kind, scene_id)
    return found


def _scene_of(shelves: Mapping[str, Mapping[str, Any]], document_id: str) -> str:
    for scene_id, shelf in shelves.items():
        if document_id in shelf:
            return scene_id
    return ""


def _shelve(shelves: dict[str, Any], copied: set[tuple[type[Document], str]], key: DocumentKey, document: Any) -> None:
    """`copied` names the shelves that no other state shares, by kind and scene."""
    kind, document_id = key

    def own(scene_id: str, *, adding: bool = False) -> Any:
        shelf = shelves.get(scene_id, NOTHING)
        if (kind, scene_id) not in copied or (adding and type(shelf) is not _Unsorted):
            shelf = shelves[scene_id] = _Unsorted(shelf) if adding or type(shelf) is _Unsorted else revision_of(shelf)
            copied.add((kind, scene_id))
        if type(shelf) is Revision:
            shelf.touched.append(document_id)
        return shelf

    if document is not None and document_id in shelves.get(document.scene, NOTHING):
        own(document.scene)[document_id] = document
        return
    if was_on := _scene_of(shelves, document_id):
        del own(was_on)[document_id]
        if not shelves[was_on]:
            del shelves[was_on]
    if document is not None:
        own(document.scene, adding=True)[document_id] = document
