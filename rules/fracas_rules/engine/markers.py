"""Decorators by which a rule says what a part of it is. The engine uses that to work out odds quickly."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from fracas_rules.engine.fight import AnyFight

Rule = TypeVar("Rule", bound=Callable[..., None])
Function = TypeVar("Function", bound=Callable[..., Any])


def aftermath(rule: Rule) -> Rule:
    """Marks the end of a rule, such as a blow that has landed. It takes the fight, and then hashable values in order.

    It reads only those, the book and the situation, and asks for no defence. No roll or fact after it may depend on
    what it did to a fighter, except in a follow-up. Odds then work it out once for all the ways that lead to it.
    """

    @wraps(rule)
    def run(fight: AnyFight, *arguments: Any) -> None:
        if fight.counting:
            fight.tail(rule, *arguments)
        else:
            rule(fight, *arguments)

    return cast(Rule, run)


def narration(tell: Rule) -> Rule:
    """Marks a function that takes the fight first and only writes on the card. It runs if someone will read that."""

    @wraps(tell)
    def run(fight: AnyFight, *arguments: Any) -> None:
        if fight.telling:
            tell(fight, *arguments)

    return cast(Rule, run)


def derived(work_out: Function) -> Function:
    """Marks a figure that follows from its arguments alone, such as a book and a sheet. It is worked out once."""
    return cast(Function, lru_cache(maxsize=4096)(work_out))
