"""Breaks in a long piece of work, at which it lets other tables' work go on, or stops if nobody waits for it.

They do nothing outside the server's heavy work, so any layer may take them.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

at_a_break: ContextVar[Callable[[], None] | None] = ContextVar("at_a_break", default=None)


def take_a_break() -> None:
    """Call it every few milliseconds, and never while holding a lock."""
    if rest := at_a_break.get():
        rest()


def others_may_wait() -> bool:
    """Whether this is the server's heavy work, and not a program that has the process to itself."""
    return at_a_break.get() is not None


def with_breaks(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        take_a_break()
        yield item
