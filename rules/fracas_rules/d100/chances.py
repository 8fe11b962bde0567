"""What each chance is made of, before the situation changes it."""

from msgspec import Struct

from fracas_rules.d100.gear import Gear, find, first_of
from fracas_rules.d100.options import Unarmed
from fracas_rules.d100.sheet import CHARACTERISTICS, Characteristic, Power
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Mod, Origin


class Means(Struct, frozen=True):
    """What a strike is made with: a weapon, or else a fist or a foot."""

    gear: Gear | None
    unarmed: Unarmed = "right-fist"

    @property
    def held(self) -> str | None:
        return self.gear.name if self.gear else None

    @property
    def wording(self) -> tuple[str, str, str]:
        """The verbs for trying and for hitting, and the words that name the weapon."""
        if self.gear:
            return "strikes", "strikes", f" with the {self.gear.name}"
        return ("kicks", "kicks", "") if self.unarmed == "kick" else ("swings a fist", "punches", "")


def means_of(fighter: Fighter, weapon: str | int | None = None, unarmed: Unarmed | None = None) -> Means:
    """Unless told: the first melee weapon in hand, else the right fist, the left, or a kick."""
    if unarmed:
        return Means(None, unarmed)
    if gear := first_of(fighter, "melee") if weapon is None else find(fighter, weapon):
        return Means(gear)
    if not fighter.state.useless("right-arm"):
        return Means(None, "right-fist")
    return Means(None, "kick" if fighter.state.useless("left-arm") else "left-fist")


def total(mods: list[Mod]) -> int:
    return sum(mod.value for mod in mods)


def scores(fighter: Fighter, *characteristics: Characteristic) -> list[Mod]:
    return [Mod(CHARACTERISTICS[name], score(fighter, name), "printed") for name in characteristics]


def fighting(fighter: Fighter, origin: Origin = "printed") -> Mod:
    sheet = fighter.sheet
    if sheet.martial_arts > sheet.brawling:
        return Mod("Martial arts", sheet.martial_arts, origin)
    return Mod("Brawling", sheet.brawling, origin)


def _hand(fighter: Fighter, hand: str) -> Mod:
    if hand == "right":
        return Mod("Right hand", score(fighter, "right_hand"), "printed")
    if hand == "left":
        return Mod("Left hand", score(fighter, "left_hand"), "printed")
    return Mod("Both hands", (score(fighter, "right_hand") + score(fighter, "left_hand")) // 2, "house")


def strike(fighter: Fighter, means: Means) -> list[Mod]:
    perception = Mod("Perception", score(fighter, "perception"), "printed")
    if means.gear:
        weapon = means.gear.weapon
        accuracy, skill = Mod("Accuracy", weapon.accuracy, "printed"), Mod("Skill", weapon.skill, "printed")
        return [_hand(fighter, weapon.hand), perception, accuracy, skill]
    if means.unarmed == "kick":
        limb = Mod("Agility", score(fighter, "agility"), "reconstructed")
    else:
        limb = _hand(fighter, means.unarmed.removesuffix("-fist"))
    return [limb, perception, fighting(fighter, "house")]


def power(fighter: Fighter, used: Power) -> list[Mod]:
    """The hand, or an animal's Agility, with Perception and the power's skill. A strike adds fighting skill."""
    state = fighter.state
    handless = fighter.body == "animal" or state.armless
    hand = "left" if state.useless("right-arm") else "right"
    mods = [*(scores(fighter, "agility") if handless else [_hand(fighter, hand)]), *scores(fighter, "perception")]
    if used.roll == "strike":
        mods.append(fighting(fighter, "house"))
    return [*mods, Mod("Skill", used.skill, "house")] if used.skill else mods


def push(fighter: Fighter) -> list[Mod]:
    return scores(fighter, "perception", "agility", "strength")


def wrestle(fighter: Fighter) -> list[Mod]:
    """To throw or restrain, and to resist either."""
    return [*scores(fighter, "strength", "coordination", "perception"), fighting(fighter)]


def grasp(fighter: Fighter) -> list[Mod]:
    hand = [] if fighter.state.armless else [_hand(fighter, "left" if fighter.state.useless("right-arm") else "right")]
    return [*hand, *scores(fighter, "perception")]


def might(fighter: Fighter) -> Mod:
    if fighter.sheet.might is None:
        return Mod("Strength", score(fighter, "strength"), "printed")
    return Mod("Might", fighter.sheet.might, "reconstructed")


def bear_hug(fighter: Fighter) -> list[Mod]:
    return [might(fighter), *scores(fighter, "coordination", "perception")]


def bite(fighter: Fighter) -> list[Mod]:
    return [Mod("Three times Agility", 3 * score(fighter, "agility"), "printed")]


def withdraw(fighter: Fighter) -> list[Mod]:
    return scores(fighter, "coordination", "strength", "perception")
