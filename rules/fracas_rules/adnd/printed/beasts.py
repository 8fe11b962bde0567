"""Tells an animal by its name, so that a wolf from a book is not offered kicks and grapples."""

import re

from fracas_rules.kit import Transcript

_BEASTS = re.compile(
    r"\b(?:(?:alligator|badger|bear|boar|bull|camel|cat|cheetah|crocodile|dog|elephant|horse|hound|hyena|jackal|jaguar"
    r"|leopard|lion|mastiff|mule|panther|rat|stag|tiger|warhorse|weasel|wolverine|worg)s?|wol(?:f|ves))$",
    re.IGNORECASE,
)
"""They all go on four legs, as cards suppose of an animal."""


def body(row: Transcript) -> None:
    """The noun comes last, or before a comma: "Dire wolves", "Rat, giant"."""
    if "hit_dice" not in row.cells or row.headed & {"body"} or "class" in row.cells:
        return
    weapons = [value for key, (value, _) in row.values.items() if key.startswith("weapon")]
    noun = re.split(r",| \(| [0-9]", row.name, maxsplit=1)[0].strip()
    if weapons and all(each.get("kind") == "natural" for each in weapons) and _BEASTS.search(noun):
        row.give("body", "animal", "hit_dice")
        row.remarks.append("By its name it is an animal, which does not punch, kick or grapple.")
