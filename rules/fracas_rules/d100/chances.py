"""What each chance is made of, before the situation changes it."""

from msgspec import Struct

from fracas_rules.d100.arms import IN_MELEE, Wielded, nature_of
from fracas_rules.d100.gear import carried, find, first_of
from fracas_rules.d100.options import Unarmed
from fracas_rules.d100.sheet import CHARACTERISTICS, Characteristic, Power
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Mod, Origin


class Means(Struct, frozen=True):
    """What a strike is made with: a weapon, or else a fist or a foot."""

    gear: Wielded | None
    unarmed: Unarmed = "right-fist"

    @property
    def held(self) -> Wielded | None:
        """What could be dropped or broken."""
        return self.gear if self.gear and self.gear.ready != "natural" else None

    @property
    def wording(self) -> tuple[str, str, str]:
        """The verbs for trying and for hitting, and the words that name the weapon."""
        if self.gear:
            if nature := nature_of(self.gear.weapon):
                return nature.tries, nature.hits, ""
            return "strikes at", "strikes", f" with the {self.gear.name}"
        return ("kicks at", "kicks", "") if self.unarmed == "kick" else ("swings a fist at", "punches", "")


def means_of(fighter: Fighter, weapon: str | int | None = None, unarmed: Unarmed | None = None) -> Means:
    """Unless told: the first melee or natural weapon, else the right fist, the left, or a kick."""
    if unarmed:
        return Means(None, unarmed)
    if gear := first_of(fighter, *IN_MELEE) if weapon is None else find(fighter, weapon):
        return Means(gear)
    if not fighter.state.useless("right-arm"):
        return Means(None, "right-fist")
    return Means(None, "kick" if fighter.state.useless("left-arm") else "left-fist")


def scores(fighter: Fighter, *characteristics: Characteristic) -> list[Mod]:
    return [Mod(CHARACTERISTICS[name], score(fighter, name), "printed") for name in characteristics]


def fighting(fighter: Fighter, origin: Origin = "printed") -> Mod:
    sheet = fighter.sheet
    if sheet.martial_arts > sheet.brawling:
        return Mod("Martial arts", sheet.martial_arts, origin)
    return Mod("Brawling", sheet.brawling, origin)


def _skill(fighter: Fighter, arm: Wielded) -> Mod:
    """A weapon's skill is its owner's. Whoever takes it up has their best with its kind, or in melee can brawl."""
    looted = {loot.arm.name for loot in fighter.gear.loot} if fighter.gear.loot else ()
    if arm.name not in looted:
        return Mod("Skill", arm.weapon.skill, "printed")
    own = [each.weapon for each in carried(fighter) if each.name not in looted]
    skills = [weapon.skill for weapon in own if weapon.kind == arm.weapon.kind]
    brawling = fighting(fighter).value if arm.weapon.kind == "melee" else 0
    return Mod("Skill with the like", max([brawling, *skills]), "house")


def strike(fighter: Fighter, means: Means) -> list[Mod]:
    perception = Mod("Perception", score(fighter, "perception"), "printed")
    if means.gear:
        weapon = means.gear.weapon
        limb = _agility(fighter) if weapon.kind == "natural" else _hand(fighter, weapon.hand)
        return [limb, perception, Mod("Accuracy", weapon.accuracy, "printed"), _skill(fighter, means.gear)]
    limb = _agility(fighter) if means.unarmed == "kick" else _hand(fighter, means.unarmed.removesuffix("-fist"))
    return [limb, perception, fighting(fighter, "house")]


def _hand(fighter: Fighter, hand: str) -> Mod:
    if hand == "both":
        return Mod("Both hands", (score(fighter, "right_hand") + score(fighter, "left_hand")) // 2, "house")
    name: Characteristic = "left_hand" if hand == "left" else "right_hand"
    return Mod(CHARACTERISTICS[name], score(fighter, name), "printed")


def _better_hand(fighter: Fighter) -> Mod:
    return _hand(fighter, "left" if fighter.state.useless("right-arm") else "right")


def _agility(fighter: Fighter) -> Mod:
    return Mod("Agility", score(fighter, "agility"), "reconstructed")


def power(fighter: Fighter, used: Power) -> list[Mod]:
    """The hand, or an animal's Agility, with Perception and the power's skill. A strike adds fighting skill."""
    handless = fighter.body == "animal" or fighter.state.armless
    mods = [*(scores(fighter, "agility") if handless else [_better_hand(fighter)]), *scores(fighter, "perception")]
    if used.roll == "strike":
        mods.append(fighting(fighter, "house"))
    return [*mods, Mod("Skill", used.skill, "house")] if used.skill else mods


def push(fighter: Fighter) -> list[Mod]:
    return scores(fighter, "perception", "agility", "strength")


def wrestle(fighter: Fighter) -> list[Mod]:
    """To throw or restrain, and to resist either."""
    return [*scores(fighter, "strength", "coordination", "perception"), fighting(fighter)]


def grasp(fighter: Fighter) -> list[Mod]:
    return ([] if fighter.state.armless else [_better_hand(fighter)]) + scores(fighter, "perception")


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
