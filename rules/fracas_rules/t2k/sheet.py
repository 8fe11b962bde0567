"""What is written down about a fighter."""

from typing import Annotated, Literal, get_args

from fracas_rules import kit
from fracas_rules.kit import POWERS, WEAPONS, Body, Extras, Form, Morale, Prop, between, headed, in_words, labelled
from fracas_rules.t2k.weapons import Weapon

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
_LEAST_STR_FOR_SUMO = 5

Helmet = Literal["sparring", "steel", "kevlar"]
Armour = Literal["soft", "padded", "stab-vest", "kevlar"]
_HELMETS = {"sparring": "Sparring helmet", "steel": "Steel helmet", "kevlar": "Kevlar helmet"}
_ARMOURS = {"soft": "Soft armour", "padded": "Padded jacket", "stab-vest": "Stab vest", "kevlar": "Kevlar or plates"}

Skill = Literal["unarmed", "armed", "small_arms", "thrown", "medical"]
SKILL_NAMES = {skill: in_words(skill) for skill in get_args(Skill)}
_ROLL = labelled("Roll", SKILL_NAMES, "The skill that its user rolls, if any")
_SAVES = labelled("Save", {"str": "STR", "agl": "AGL", "con": "CON"}, "The attribute that each target rolls, if any")


class Power(kit.Power, frozen=True, kw_only=True):
    roll: Annotated[Skill | None, _ROLL] = None
    save: Annotated[Literal["str", "agl", "con"] | None, _SAVES] = None


class Sheet(Form):
    str: Annotated[int, between(1, 15, "STR: damage, and how hard to control", title="Strength")] = 6
    agl: Annotated[int, between(1, 15, "AGL: avoiding, and staying upright", title="Agility")] = 6
    con: Annotated[int, between(1, 15, "CON: bearing wounds", title="Constitution")] = 6
    unarmed: Annotated[
        int, between(0, 15, "Melee Combat (unarmed) skill"), headed("Unarmed martial arts", "Unarmed combat")
    ] = 5
    armed: Annotated[
        int, between(0, 15, "Melee Combat (armed) skill"), headed("Armed martial arts", "Armed combat")
    ] = 0
    small_arms: Annotated[int, between(0, 15, "Skill with firearms")] = 0
    thrown: Annotated[int, between(0, 15, "Skill with grenades")] = 0
    medical: Annotated[int, between(0, 15, "Skill at first aid")] = 0
    initiative: Annotated[int, between(1, 6, "Actions in each turn")] = 3
    style: Annotated[Style | None, labelled("Style", STYLE_NAMES, "One martial art, at most")] = None
    helmet: Annotated[Helmet | None, labelled("Helmet", _HELMETS)] = None
    armour: Annotated[Armour | None, labelled("Armour", _ARMOURS)] = None
    av: Annotated[int, between(1, 5, "AV of the body armour", title="Armour value")] = 1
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
