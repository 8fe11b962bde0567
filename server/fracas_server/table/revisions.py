"""Finding what differs between two maps that are never changed, without going through what does not."""

from collections.abc import Mapping
from itertools import compress, repeat
from operator import is_not
from typing import Any, TypeVar
from weakref import ref

K = TypeVar("K")
V = TypeVar("V")

_MISSING: Any = object()


class Revision(dict[K, V]):
    """A map that remembers which it was copied from, and at which keys it was then changed."""

    __slots__ = ("__weakref__", "source", "touched")
    source: "ref[Revision[K, V]] | None"
    touched: list[K]


def revision_of(old: Mapping[K, V]) -> Revision[K, V]:
    """A copy. Its maker lists in `touched` each key that they set or delete, before anyone else sees it."""
    new = Revision(old)
    new.source, new.touched = ref(old) if type(old) is Revision else None, []
    return new


def follows(old: Mapping[K, V], new: Mapping[K, V]) -> bool:
    return type(new) is Revision and new.source is not None and new.source() is old


def differences(old: Mapping[K, V], new: Mapping[K, V]) -> tuple[list[K], list[K]]:
    """The keys that are new or have another value, and those that have gone."""
    if old is new:
        return [], []
    if type(new) is Revision and new.source and new.source() is old:
        suspects = new.touched
        gone = [key for key in suspects if key not in new and key in old]
    elif (keys := list(new)) == list(old):
        suspects, gone = list(compress(keys, map(is_not, new.values(), old.values()))), []
    else:
        suspects = list(compress(keys, map(is_not, new.values(), map(old.get, keys, repeat(_MISSING)))))
        gone = [key for key in old if key not in new]
    return [key for key in suspects if key in new and new[key] != old.get(key, _MISSING)], gone
