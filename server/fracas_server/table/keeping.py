"""Work follows the change: what is worked out from a state is kept until something that it read is replaced.

    @kept
    def wall_count(state: TableState) -> int:
        return len(state.walls)

Nobody lists what such a function depends on. It is handed a state that notes each document, kind of document and
other kept result that is read through it. Documents are immutable, so a later state is given the same result for as
long as all of those are the same objects. A result that is worked out again and comes out equal stays the same object
too, so whatever read it stands.

A kept function is defined at the top of a module, and takes a state and then hashable values. Nobody may change its
result, which must hold no state and no generator.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from itertools import count
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, cast, get_args

from msgspec import Struct

from fracas_schema.documents import AnyDocument, Document
from fracas_server.table.revisions import differences, follows, revision_of

S = TypeVar("S", bound="Watchable")
V = TypeVar("V")
Item = TypeVar("Item")
P = ParamSpec("P")

Source = Any
"""A kind of document, `WHOLE` for all of them, or a kept result: its function, its focus and its arguments."""
Read = tuple[Source, Hashable]
"""A source, with the key that was looked up in it, or `WHOLE`."""

WHOLE = None
NOTHING: Mapping[Any, Any] = {}

_MISSING: Any = object()
_NO_READS = frozenset[Read]()
_MOST_KEPT = 10_000

# A state's edition is one long number with a field for each kind of document, which takes a new value whenever a
# document of that kind changes. So one comparison tells that none of the kinds behind a result has changed.
_WIDTH, _EVERY_FIELD = 56, -1
_ONES: dict[Source, int] = {kind: 1 << _WIDTH * place for place, kind in enumerate(get_args(AnyDocument))}
_FIELDS = {kind: one * (2**_WIDTH - 1) for kind, one in _ONES.items()} | {WHOLE: _EVERY_FIELD}
_NUMBERS = count(1)


def next_edition(edition: int, changed: Iterable[type[Document]]) -> int:
    number = next(_NUMBERS)
    for kind in changed:
        edition = edition & ~_FIELDS[kind] | number * _ONES[kind]
    return edition


class Memo(Struct, gc=False):
    """A kept result."""

    value: Any
    fields: int
    """Those of the kinds of document that were read for it, directly or not."""
    edition: int
    """What those fields then held."""
    basis: Any
    """What was read, in the form that its sort of keeping needs."""


class Watchable:
    """What keeping needs of a state. Threads may share one: at worst, two of them do the same work."""

    _kinds: Mapping[Any, Any]
    _edition: int
    _focus: str | None
    _known: dict[Source, Memo]
    """The results that hold for these documents."""
    _latest: dict[Source, Memo]
    """Shared with the table's other states: each result as it was last worked out."""
    _reads: dict[Read, Any] | None
    """Where to note what is read, while a kept function has this state."""

    def _twin(self, focus: str | None, reads: dict[Read, Any] | None) -> Self:
        """A state of the same documents."""
        raise NotImplementedError

    def _recall(self, source: Source) -> Memo:
        memo = self._latest.get(source)
        if memo is None or self._edition & memo.fields != memo.edition:
            renew, focus, arguments = source
            state = self if self._reads is None and focus == self._focus else self._twin(focus, None)
            value, fields, basis = renew(state, arguments, memo)
            memo = Memo(value, fields, self._edition & fields, basis)
            if len(self._latest) > _MOST_KEPT:
                # Most of so many are for seats and scenes that have gone.
                self._latest.clear()
            if basis is not None:
                self._latest[source] = memo
        return self._known.setdefault(source, memo)

    def _look_up(self, source: Source) -> tuple[Any, int]:
        """Its value, and the fields that it depends on."""
        if type(source) is tuple:
            memo = self._known.get(source) or self._recall(source)
            return memo.value, memo.fields
        return self._kinds if source is WHOLE else self._kinds.get(source, NOTHING), _FIELDS[source]

    def _fields_of(self, reads: Iterable[Read]) -> int:
        fields = 0
        for source, _ in reads:
            fields |= self._known[source].fields if type(source) is tuple else _FIELDS[source]
        return fields


_Renewal = tuple[Any, int, Any]
"""A memo's value, fields and basis."""


def kept(work: Callable[Concatenate[S, P], V]) -> Callable[Concatenate[S, P], V]:
    """Keeps what a function of a state gives."""
    run: Any = work

    def renew(state: Watchable, arguments: tuple[Hashable, ...], old: Memo | None) -> _Renewal:
        if old:
            fields = 0
            # In the order in which they were read, so nothing is asked for that the function would not ask for.
            for (source, key), then in old.basis.items():
                now, behind = state._look_up(source)
                if now is not then and (key is WHOLE or now.get(key) is not then.get(key)):
                    break
                fields |= behind
            else:
                return old.value, fields, old.basis
        reads: dict[Read, Any] = {}
        value = run(state._twin(state._focus, reads), *arguments)
        return old.value if old and _alike(old.value, value) else value, state._fields_of(reads), reads

    return _keeping(work, renew)


def kept_briefly(work: Callable[Concatenate[S, P], V]) -> Callable[Concatenate[S, P], V]:
    """Keeps a result only until any document changes. It is for what nearly every command bears on."""
    run: Any = work
    return _keeping(work, lambda state, arguments, old: (run(state, *arguments), _EVERY_FIELD, None))


class _Batch(Struct, gc=False):
    items: Mapping[str, Any]
    reads: dict[str, frozenset[Read]]
    """Of each item that read anything."""
    sources: dict[Source, Any]
    """All that any of them read, as it then was."""
    looked_into: frozenset[Source]


_NO_BATCH = Memo({}, 0, 0, _Batch({}, {}, {}, frozenset()))


def kept_each(
    items_of: Callable[..., Mapping[str, Item]],
) -> Callable[[Callable[Concatenate[S, str, Item, P], V]], Callable[Concatenate[S, P], dict[str, V]]]:
    """Keeps a result for each of many things, so that a change to one costs the work of one.

    The function takes a state, an id, its item and any arguments. It is called with just the state and the arguments,
    as `items_of` is, and gives all the results by id, in the order of the items.
    """

    def decorate(work: Callable[..., V]) -> Any:
        def renew(state: Watchable, arguments: tuple[Hashable, ...], old: Memo | None) -> _Renewal:
            results, last = (old or _NO_BATCH).value, (old or _NO_BATCH).basis
            noted: dict[Read, Any] = {}
            items = items_of(watched := state._twin(state._focus, noted), *arguments)
            sources, fields, due = _look_again(state, last)
            fields |= state._fields_of(noted)
            reads, looked_into, in_order = last.reads, last.looked_into, True
            if items is not last.items:
                changed, gone = differences(last.items, items)
                due = list(dict.fromkeys(changed + due))
                in_order = not gone and len(items) == len(results) and follows(last.items, items)
                if gone:
                    reads = {item_id: read for item_id, read in reads.items() if item_id in items}
            fresh, reread = {}, {}
            for item_id in due:
                if item_id not in items:
                    continue
                if noted:
                    watched = state._twin(state._focus, noted := {})
                value = work(watched, item_id, items[item_id], *arguments)
                if not _alike(results.get(item_id, _MISSING), value):
                    fresh[item_id] = value
                if noted.keys() != reads.get(item_id, _NO_READS):
                    reread[item_id] = frozenset(noted)
                    fields |= state._fields_of(noted)
                    sources.update({source: now for (source, _), now in noted.items()})
                    looked_into = looked_into.union([source for source, key in noted if key is not WHOLE])
            if fresh:
                results = revision_of(results)
                results.update(fresh)
                results.touched += fresh
            if not in_order and list(results) != (ids := list(items)):
                results = revision_of(dict(zip(ids, map(results.__getitem__, ids), strict=True)))
            return results, fields, _Batch(items, reads | reread if reread else reads, sources, looked_into)

        return _keeping(work, renew)

    return decorate


def one(state: Watchable, results: Callable[..., Mapping[Any, V]], key: Hashable, *arguments: Hashable) -> V | None:
    """One of a kept function's results. A function that reads it this way does not depend on the others."""
    source = (results.renew, state._focus, arguments)  # type: ignore[attr-defined]
    mapping: Mapping[Any, V] = (state._known.get(source) or state._recall(source)).value
    if state._reads is not None:
        state._reads[source, key] = mapping
    return mapping.get(key)


def kept_revising(
    inputs_of: Callable[Concatenate[S, P], Item],
) -> Callable[[Callable[[Item, tuple[Item, V] | None], V]], Callable[Concatenate[S, P], V]]:
    """For a result that is too large to make anew when a little of it changes. Nothing else should need this.

    The function takes its inputs, and the last inputs and result if there are any. Those must only save it work.
    """

    def decorate(work: Callable[[Item, tuple[Item, V] | None], V]) -> Any:
        def renew(state: Watchable, arguments: tuple[Hashable, ...], old: Memo | None) -> _Renewal:
            reads: dict[Read, Any] = {}
            inputs = cast(Any, inputs_of)(state._twin(state._focus, reads), *arguments)
            return work(inputs, (old.basis, old.value) if old else None), state._fields_of(reads), inputs

        return _keeping(work, renew)

    return decorate


class once(Generic[V]):
    """As `functools.cached_property`, whose one lock for all instances would let a thread hold up the event loop."""

    def __init__(self, work: Callable[[Any], V]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> V:
        value = instance.__dict__[self._name] = self._work(instance)
        return value


def _keeping(work: Callable[..., Any], renew: Callable[..., _Renewal]) -> Callable[..., Any]:
    @wraps(work)
    def keeping(state: Watchable, *arguments: Hashable) -> Any:
        source = (renew, state._focus, arguments)
        value = (state._known.get(source) or state._recall(source)).value
        if state._reads is not None:
            state._reads[source, WHOLE] = value
        return value

    cast(Any, keeping).renew = renew
    return keeping


def _look_again(state: Watchable, batch: _Batch) -> tuple[dict[Source, Any], int, list[str]]:
    """The batch's sources as they are now, their fields, and the items that would now read something else."""
    sources, fields = dict(batch.sources), 0
    stale: set[Read] = set()
    for source, then in batch.sources.items():
        try:
            now, behind = state._look_up(source)
        except Exception:
            # It may have been read for an item that has gone. If it is still needed, it will fail again.
            now, behind = {}, _EVERY_FIELD
        fields |= behind
        if now is not then:
            sources[source] = now
            stale.add((source, WHOLE))
            if source in batch.looked_into:
                changed, gone = differences(then, now)
                for key in changed + gone:
                    stale.add((source, key))
    return sources, fields, [item for item, read in batch.reads.items() if not stale.isdisjoint(read)] if stale else []


def _alike(old: Any, new: Any) -> bool:
    return old is new or (old == new and (not isinstance(new, dict) or list(old) == list(new)))
