"""What is written down about a fighter."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from fracas_rules import kit
from fracas_rules.kit import POWERS, WEAPONS, Body, Data, Extras, Morale, Prop, headed, in_words, labelled
from fracas_rules.t2k.weapons import Weapon, with_stock_kind

Style = Literal[
    "aikido", "bando", "boxing", "capoeira", "fairbairn", "hapkido", "hwa-rang-do", "jeet-kune-do", "judo", "jiu-jitsu",
    "kajukenbo", "karate", "kick-boxing", "krav-maga", "kung-fu-northern", "kung-fu-southern", "line", "mma",
    "muay-thai", "sambo-military", "sambo-sport", "sanshou", "savate", "streetfighting", "sumo", "systema", "taekwondo",
    "taijutsu", "wrestling",
]  # fmt: skip

STYLE_NAMES = {style: in_words(style) for style in get_args(Style)} | {
    "hwa-rang-do": "Hwa Rang Do",
    "jeet-kune-do": "Jeet Kune Do",
    "jiu-jitsu": "Jiu-jitsu",
    "krav-maga": "Krav Maga",
    "kung-fu-northern": "Kung fu (northern)",
    "kung-fu-southern": "Kung fu (southern)",
    "line": "LINE",
    "mma": "Mixed martial arts",
    "muay-thai": "Muay Thai",
    "sambo-military": "Sambo (military)",
    "sambo-sport": "Sambo (sport)",
}

_OTHER_SPELLINGS = {
    "fairburn": "fairbairn",
    "fairburn-close-combat-training": "fairbairn",
    "jui-jitsu": "jiu-jitsu",
    "kajukembo": "kajukenbo",
    "kickboxing": "kick-boxing",
    "kung-fu-northern-tradition": "kung-fu-northern",
    "kung-fu-southern-tradition": "kung-fu-southern",
    "linear-infighting-neuraloverride-engagement-line": "line",
    "mixed-martial-arts": "mma",
    "sambo-military-style": "sambo-military",
    "sambo-sport-style": "sambo-sport",
}
_CHOICE_FIELDS = ("style", "helmet", "armour", "weapon", "body")
_LEAST_STR_FOR_SUMO = 5

Helmet = Literal["sparring", "steel", "kevlar"]
Armour = Literal["soft", "padded", "stab-vest", "kevlar"]
_HELMETS = {"sparring": "Sparring helmet", "steel": "Steel helmet", "kevlar": "Kevlar helmet"}
_ARMOURS = {"soft": "Soft armour", "padded": "Padded jacket", "stab-vest": "Stab vest", "kevlar": "Kevlar or plates"}

Skill = Literal["unarmed", "armed", "small_arms", "thrown", "medical"]
SKILL_NAMES = {skill: in_words(skill) for skill in get_args(Skill)}
_SAVES = {"str": "STR", "agl": "AGL", "con": "CON"}


class Power(kit.Power, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    roll: Annotated[Skill | None, labelled("Roll", SKILL_NAMES, "The skill that its user rolls, if any")] = None
    save: Annotated[
        Literal["str", "agl", "con"] | None, labelled("Save", _SAVES, "The attribute that each target rolls, if any")
    ] = None


class Sheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    str: Annotated[int, Meta(ge=1, le=15, title="Strength", description="STR: damage, and how hard to control")] = 6
    agl: Annotated[int, Meta(ge=1, le=15, title="Agility", description="AGL: avoiding, and staying upright")] = 6
    con: Annotated[int, Meta(ge=1, le=15, title="Constitution", description="CON: bearing wounds")] = 6
    unarmed: Annotated[
        int,
        Meta(ge=0, le=15, title="Unarmed", description="Melee Combat (unarmed) skill"),
        headed("Unarmed martial arts", "Unarmed combat"),
    ] = 5
    armed: Annotated[
        int,
        Meta(ge=0, le=15, title="Armed", description="Melee Combat (armed) skill"),
        headed("Armed martial arts", "Armed combat"),
    ] = 0
    small_arms: Annotated[int, Meta(ge=0, le=15, title="Small arms", description="Skill with firearms")] = 0
    thrown: Annotated[int, Meta(ge=0, le=15, title="Thrown", description="Skill with grenades")] = 0
    medical: Annotated[int, Meta(ge=0, le=15, title="Medical", description="Skill at first aid")] = 0
    initiative: Annotated[int, Meta(ge=1, le=6, title="Initiative", description="Actions in each turn")] = 3
    style: Annotated[Style | None, labelled("Style", STYLE_NAMES, "One martial art, at most")] = None
    helmet: Annotated[Helmet | None, labelled("Helmet", _HELMETS)] = None
    armour: Annotated[Armour | None, labelled("Armour", _ARMOURS)] = None
    av: Annotated[int, Meta(ge=1, le=5, title="Armour value", description="AV of the body armour")] = 1
    weapon: Annotated[Literal["knife"] | None, labelled("Weapon", {"knife": "Knife"})] = None
    weapons: Annotated[tuple[Weapon, ...], *WEAPONS] = ()
    powers: Annotated[tuple[Power, ...], *POWERS] = ()
    morale: Morale = None
    body: Body = None
    prop: Prop[Weapon] | None = None
    extras: Extras = None

    def __post_init__(self) -> None:
        if self.style == "sumo" and self.str < _LEAST_STR_FOR_SUMO:
            raise ValueError(f"the style sumo needs a “str” of {_LEAST_STR_FOR_SUMO} or more")


def spell(sheet: Data) -> Data:
    """Choices are taken in any letter case, with spaces, and as the source spells them."""
    spelt = dict(sheet)
    for field in _CHOICE_FIELDS:
        if isinstance(written := sheet.get(field), str):
            choice = "-".join(re.findall(r"[^\s_()-]+", written.lower()))
            spelt[field] = None if choice in ("", "none") else _OTHER_SPELLINGS.get(choice, choice)
    for field, choices in (("weapons", ("kind",)), ("powers", ("roll", "save"))):
        if isinstance(items := sheet.get(field), list | tuple):
            spelt[field] = [_in_lower_case(item, *choices) for item in items]
    if isinstance(weapons := spelt.get("weapons"), list):
        spelt["weapons"] = list(map(with_stock_kind, weapons))
    if isinstance(prop := sheet.get("prop"), dict) and "weapon" in prop:
        spelt["prop"] = prop | {"weapon": _in_lower_case(prop["weapon"], "kind")}
    return spelt


def _in_lower_case(item: object, *fields: str) -> object:
    if not isinstance(item, dict):
        return item
    written = (field for field in fields if isinstance(item.get(field), str))
    return item | {field: re.sub(r"[ -]", "_", item[field].strip().lower()) for field in written}
