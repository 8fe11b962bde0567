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

from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar, cast

from fracas_server.table.revisions import differences, follows, revision_of

S = TypeVar("S", bound="Watchable")
V = TypeVar("V")
Item = TypeVar("Item")
P = ParamSpec("P")

Source = Any
"""A kind of document, or a kept result as its function, the scene in focus and its arguments."""
Read = tuple[Source, Hashable]
"""A source, with the key that was looked up in it, or `WHOLE`."""

WHOLE = None
NOTHING: Mapping[Any, Any] = {}

_MISSING: Any = object()
_MOST_KEPT = 10_000


class Watchable:
    """What keeping needs of a state. Threads may share one: at worst, two of them do the same work."""

    def __init__(
        self,
        kinds: Mapping[Any, Any],
        focus: str | None,
        known: dict[Source, Any],
        latest: dict[Source, Any],
        reads: dict[Read, Any] | None = None,
    ) -> None:
        self._kinds = kinds
        self._focus = focus
        self._known = known
        """The results that hold for these documents."""
        self._latest = latest
        """Shared with the table's other states: each result as it was last worked out, with what it read."""
        self._reads = reads
        """Where to note what is read, while a kept function has this state."""

    def _twin(self, focus: str | None, reads: dict[Read, Any] | None) -> Self:
        """A state of the same documents."""
        raise NotImplementedError

    def _value(self, source: Source) -> Any:
        if type(source) is not tuple:
            return self._kinds if source is WHOLE else self._kinds.get(source, NOTHING)
        value = self._known.get(source, _MISSING)
        if value is _MISSING:
            renew, focus, arguments = source
            state = self if self._reads is None and focus == self._focus else self._twin(focus, None)
            value = self._known.setdefault(source, renew(state, source, arguments))
        return value

    def _keep(self, source: Source, memo: object) -> None:
        if len(self._latest) > _MOST_KEPT:
            # Most of so many are for seats and scenes that have gone.
            self._latest.clear()
        self._latest[source] = memo


def kept(work: Callable[Concatenate[S, P], V]) -> Callable[Concatenate[S, P], V]:
    """Keeps what a function of a state gives."""

    def renew(state: Watchable, source: Source, arguments: tuple[Hashable, ...]) -> Any:
        old, reads = state._latest.get(source) or (_MISSING, None)
        if reads is not None:
            # In the order in which they were read, so nothing is asked for that the function would not ask for.
            for (read, key), then in reads.items():
                now = state._value(read)
                if now is not then and (key is WHOLE or now.get(key) is not then.get(key)):
                    break
            else:
                return old
        reads = {}
        new = cast(Any, work)(state._twin(state._focus, reads), *arguments)
        value = old if _alike(old, new) else new
        state._keep(source, (value, reads))
        return value

    return cast(Any, _keeping(work, renew))  # type: ignore[no-any-return]


def kept_briefly(work: Callable[Concatenate[S, P], V]) -> Callable[Concatenate[S, P], V]:
    """Keeps a result only until any document changes. It is for what nearly all of them bear on."""
    return cast(Any, _keeping(work, lambda state, source, arguments: cast(Any, work)(state, *arguments)))  # type: ignore[no-any-return]


class _Batch(NamedTuple):
    items: Mapping[str, Any]
    results: dict[str, Any]
    reads: dict[str, frozenset[Read]]
    """Of each item that read anything."""
    sources: dict[Source, Any]
    """All that any of them read, as it then was."""
    looked_into: frozenset[Source]


_NO_BATCH = _Batch({}, {}, {}, {}, frozenset())


def kept_each(
    items_of: Callable[..., Mapping[str, Item]],
) -> Callable[[Callable[Concatenate[S, str, Item, P], V]], Callable[Concatenate[S, P], dict[str, V]]]:
    """Keeps a result for each of many things, so that a change to one costs the work of one.

    The function takes a state, an id, its item and any arguments. It is called with just the state and the arguments,
    as `items_of` is, and gives all the results by id, in the order of the items.
    """

    def decorate(work: Callable[..., V]) -> Any:
        def renew(state: Watchable, source: Source, arguments: tuple[Hashable, ...]) -> dict[str, V]:
            old: _Batch = state._latest.get(source, _NO_BATCH)
            items = items_of(state, *arguments)
            sources, stale = _look_again(state, old)
            due, gone = differences(old.items, items)
            if stale:
                due += [i for i, read in old.reads.items() if not stale.isdisjoint(read) and i in items]
            elif items is old.items:
                return old.results
            reads, looked_into, fresh = dict(old.reads), set(old.looked_into), {}
            for item_id in gone:
                reads.pop(item_id, None)
            watched, noted = None, dict[Read, Any]()
            for item_id in dict.fromkeys(due):
                if watched is None or noted:
                    watched = state._twin(state._focus, noted := {})
                value = work(watched, item_id, items[item_id], *arguments)
                if not _alike(old.results.get(item_id, _MISSING), value):
                    fresh[item_id] = value
                reads.pop(item_id, None)
                if noted:
                    reads[item_id] = frozenset(noted)
                    for (read, key), now in noted.items():
                        sources[read] = now
                        if key is not WHOLE:
                            looked_into.add(read)
            results = old.results
            if fresh:
                results = revision_of(results)
                results.update(fresh)
                results.touched += fresh
            in_order = items is old.items or (follows(old.items, items) and not gone and len(items) == len(old.items))
            if not in_order and list(results) != (ids := list(items)):
                results = revision_of(dict(zip(ids, map(results.__getitem__, ids), strict=True)))
            state._keep(source, _Batch(items, results, reads, sources, frozenset(looked_into)))
            return results

        return _keeping(work, renew)

    return decorate


def one(state: Watchable, results: Callable[..., Mapping[Any, V]], key: Hashable, *arguments: Hashable) -> V | None:
    """One of a kept function's results. A function that reads it this way does not depend on the others."""
    source = (cast(Any, results).renew, state._focus, arguments)
    mapping: Mapping[Any, V] = state._value(source)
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
        def renew(state: Watchable, source: Source, arguments: tuple[Hashable, ...]) -> V:
            inputs, last = cast(Any, inputs_of)(state, *arguments), state._latest.get(source)
            value = work(inputs, last)
            state._keep(source, (inputs, value))
            return value

        return _keeping(work, renew)

    return decorate


class once(Generic[V]):
    """As `functools.cached_property`, whose one lock for all instances would let a thread hold up the event loop."""

    def __init__(self, work: Callable[[Any], V]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> V:
        value = instance.__dict__[self._name] = self._work(instance)
        return value


def _keeping(work: Callable[..., Any], renew: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(work)
    def keeping(state: Watchable, *arguments: Hashable) -> Any:
        source = (renew, state._focus, arguments)
        value = state._value(source)
        if state._reads is not None:
            state._reads[source, WHOLE] = value
        return value

    cast(Any, keeping).renew = renew
    return keeping


def _look_again(state: Watchable, batch: _Batch) -> tuple[dict[Source, Any], set[Read]]:
    """The batch's sources as they are now, and the reads of them that would now give something else."""
    sources, stale = {}, set[Read]()
    for source, then in batch.sources.items():
        try:
            now = sources[source] = state._value(source)
        except Exception:
            # It may have been read for an item that has gone. If it is still needed, it will fail again.
            now = sources[source] = NOTHING
            stale.add((source, WHOLE))
        if now is not then:
            stale.add((source, WHOLE))
            if source in batch.looked_into:
                changed, gone = differences(then, now)
                stale.update([(source, key) for key in changed + gone])
    return sources, stale


def _alike(old: Any, new: Any) -> bool:
    return old is new or (old == new and (not isinstance(new, dict) or list(old) == list(new)))
