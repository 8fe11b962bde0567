"""Words for an animal's limbs, and for attacks with teeth, claws and horns."""

import re
from functools import lru_cache

from msgspec import Struct

ANIMAL_LIMBS = {
    "right-arm": "Right foreleg",
    "left-arm": "Left foreleg",
    "right-leg": "Right hind leg",
    "left-leg": "Left hind leg",
}
"""By the id of the location, which is the same as a person's."""


class Nature(Struct, frozen=True):
    """A sort of natural weapon, as sentences speak of it."""

    hits: str
    """As in "Rex bites Bo"."""
    tries: str
    """As in "Rex bites at Bo, and misses"."""
    blow: str
    """As in "Rex’s bite is about to land"."""


_NATURES = {
    "bite|teeth|jaw|fang": Nature("bites", "bites at", "bite"),
    "claw|talon": Nature("claws", "claws at", "swipe"),
    "hoof|hooves|kick": Nature("kicks", "kicks at", "kick"),
    "horn|tusk|antler|gore": Nature("gores", "lunges at", "lunge"),
    "sting": Nature("stings", "jabs at", "sting"),
    "tail|tentacle": Nature("lashes", "lashes at", "lash"),
    "fist|slam": Nature("pummels", "swings at", "blow"),
    "beak": Nature("pecks", "pecks at", "peck"),
}


@lru_cache(maxsize=1024)
def nature_named(name: str) -> Nature | None:
    """The sort of a natural weapon, by a word of its name. None if no word of it is known."""
    return next((nature for words, nature in _NATURES.items() if re.search(rf"\b(?:{words})", name.casefold())), None)
