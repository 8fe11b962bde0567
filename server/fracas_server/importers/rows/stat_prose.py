"""What the words in and around a stat block say that its figures do not."""

import re

from fracas_server.importers.names import singular
from fracas_server.importers.rows.stat_labels import SENTENCE_END, closing_bracket

_WEAPON = (
    r"(?:an? )?((?:(?:long|short|broad|battle|hand|war|light|heavy|great|bastard|morning|two-handed) )?"
    r"[a-z]*(?:sword|axe|bow|spear|club|mace|hammer|dagger|halberd|pike|flail|star|scimitar|javelin|sling|trident"
    r"|glaive|staff|whip|dart|lance|cutlass|sabre|saber|rapier|knife|pick|fork)(?:e?s)?)\b"
)
_ARMED = re.compile(rf"\b(?:armed with|wield(?:s|ing)?|carry(?:ing)?|carries) {_WEAPON}(?:(?:,| and| or) {_WEAPON})?")
_STILL_THEM = re.compile(r"[).,\s]*(?:(?:They|Each|All|He|She|It|who|each|all|and|are|is)\s+){0,3}")
_REGENERATES = re.compile(
    r"\bregenerat\w+:? \(?(?:at )?([1-9][0-9]?) ?(?:hps?|hit points?|points?)?"
    r" ?(?:/|per|a|each|every) ?(?:round|rd|r)\b",
    re.IGNORECASE,
)
_SPELLS = re.compile(r"\bspells(?: memori[sz]ed| prepared| carried)?(?: ?\([0-9/, ]+\))? ?:\s*", re.IGNORECASE)
_NO_MORE_SPELLS = re.compile(
    r"\n\s*\n|;\s*(?:[A-Z]{2}|Str|Int)\b|(?:\.\s|\.\Z|\n(?=[A-Z][^\n]*:))"
    r"(?!\s*(?i:[1-9](?:st|nd|rd|th)|level [1-9]|(?:first|second|third|fourth|fifth)[ :-]))"
)
_NEAR = 300


def weapons_named(before: str, after: str) -> str:
    """From "Six guards armed with pikes (…)" or "Six guards (…). They carry pikes." Empty if none are named."""
    sentence = SENTENCE_END.split(" ".join(before[-_NEAR:].split()))[-1]
    after = " ".join(after[:_NEAR].split())
    bridge = _STILL_THEM.match(after)
    found = _ARMED.match(after, bridge.end() if bridge else 0) or _ARMED.search(sentence)
    # In "armed with pikes, and their leader (…)", the pikes are not the leader's.
    if not found or (found.string is sentence and any(map(str.isalpha, sentence[found.end() :]))):
        return ""
    return ", ".join(singular(each) for each in found.groups() if each)


def spells_in(printed: str, after: str) -> str:
    """The list after "Spells:", which may be a paragraph of its own that follows the figures at once."""
    text = printed + after
    found = _SPELLS.search(text)
    if not found or any(map(str.isalpha, text[len(printed) : found.start()])):
        return ""
    listed = text[found.end() :]
    listed = listed[: closing_bracket(listed)]
    listed = _NO_MORE_SPELLS.split(listed, maxsplit=1)[0]
    return " ".join(re.sub(r"(?<![,;:])\n(?=[1-9](?:st|nd|rd|th)|Level|[A-Z][a-z]+ [Ll]evel)", "; ", listed).split())


def regeneration_in(printed: str) -> str:
    """The hit points a round, or nothing."""
    return found[1] if (found := _REGENERATES.search(" ".join(printed.split()))) else ""
