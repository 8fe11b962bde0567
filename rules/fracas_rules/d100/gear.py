"""Weapons and shields: which are in hand, and how they are dropped and broken."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from fracas_rules.d100.book import Fight
from fracas_rules.d100.sheet import Weapon, WeaponKind
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import derived

SHIELD = "shield"
GUNS: tuple[WeaponKind, ...] = ("ranged", "automatic", "artillery")
ARMS: dict[str, tuple[Location, ...]] = {
    "right": ("right-arm",),
    "left": ("left-arm",),
    "both": ("right-arm", "left-arm"),
}


class Gear(Struct, frozen=True):
    """A weapon under a name that no other of the fighter's has, which is how the fighter's state knows it."""

    name: str
    weapon: Weapon


def as_missile(gear: Gear) -> Gear:
    """A gun's or a bow's skill, damage, range and load are those of its shots. Hurled, it is only an object."""
    weapon = gear.weapon
    if weapon.kind not in GUNS:
        return gear
    return Gear(gear.name, Weapon(name=weapon.name, accuracy=weapon.accuracy, hand=weapon.hand))


def is_gun(fighter: Fighter, name: str) -> bool:
    return any(gear.name == name and gear.weapon.kind in GUNS for gear in carried(fighter))


@derived
def _named(weapons: tuple[Weapon, ...]) -> tuple[Gear, ...]:
    found: dict[str, Gear] = {}
    for weapon in weapons:
        name, count = weapon.name, 1
        while name in found or name == SHIELD:
            count += 1
            name = f"{weapon.name} {count}"
        found[name] = Gear(name, weapon)
    return tuple(found.values())


def carried(fighter: Fighter) -> tuple[Gear, ...]:
    return _named(fighter.sheet.weapons)


def find(fighter: Fighter, wanted: str | int) -> Gear | None:
    """A weapon by its name, its number on the sheet, or the start of its name."""
    text, gear = str(wanted).strip().casefold(), carried(fighter)
    matches = (
        *(item for item in gear if item.name == wanted),
        *(item for item in gear if item.name.casefold() == text),
        *(item for number, item in enumerate(gear, 1) if str(number) == text),
        *(item for item in gear if item.name.casefold().startswith(text)),
    )
    return matches[0] if matches else None


def gear_name(fighter: Fighter, wanted: str | int) -> str | None:
    """The weapon or the shield that a user means."""
    if str(wanted).casefold() == SHIELD and fighter.sheet.shield:
        return SHIELD
    gear = find(fighter, wanted)
    return gear.name if gear else None


def gear_names(fighter: Fighter) -> list[str]:
    """The weapons and the shield on the sheet, whatever has become of them."""
    return [gear.name for gear in carried(fighter)] + ([SHIELD] if fighter.sheet.shield else [])


def can_hold(fighter: Fighter, hand: str) -> bool:
    return not fighter.state.injuries or not any(map(fighter.state.useless, ARMS[hand]))


def unusable(fighter: Fighter, name: str, hand: str) -> str | None:
    if name in fighter.state.broken:
        return f"the {name} is broken"
    if name in fighter.state.dropped:
        return f"the {name} is on the ground"
    return None if can_hold(fighter, hand) else f"the {name} needs an arm that is useless"


def in_hand(fighter: Fighter) -> Sequence[Gear]:
    state = fighter.state
    if not (state.dropped or state.broken or state.injuries):
        return carried(fighter)
    return [gear for gear in carried(fighter) if not unusable(fighter, gear.name, gear.weapon.hand)]


def first_of(fighter: Fighter, *kinds: WeaponKind) -> Gear | None:
    for gear in in_hand(fighter):
        if gear.weapon.kind in kinds:
            return gear
    return None


def has_shield(fighter: Fighter) -> bool:
    return fighter.sheet.shield is not None and not unusable(fighter, SHIELD, "left")


def shots_left(fighter: Fighter, gear: Gear) -> int | None:
    load = gear.weapon.ammunition
    return None if load is None else max(0, load - fighter.state.spent.get(gear.name, 0))


def why_not_with(fighter: Fighter, wanted: str | int, kinds: tuple[WeaponKind, ...], use: str) -> str | None:
    """Why a weapon that was asked for cannot be put to a use, such as "shoot with"."""
    gear = find(fighter, wanted)
    if gear is None:
        return f"there is no weapon “{wanted}” on the sheet"
    if gear.weapon.kind not in kinds:
        return f"the {gear.name} is not a weapon to {use}"
    return unusable(fighter, gear.name, gear.weapon.hand)


def weapon_choices(names: Iterable[str]) -> dict[str, dict[str, str]]:
    """What the form lists for the option `weapon`."""
    return {"weapon": {name: name[0].upper() + name[1:] for name in names}}


def usable_choices(fighter: Fighter, kinds: tuple[WeaponKind, ...]) -> dict[str, dict[str, str]]:
    return weapon_choices(gear.name for gear in in_hand(fighter) if gear.weapon.kind in kinds)


def loosest(fighter: Fighter) -> str | None:
    """What a fighter drops in a fumble that was not made with any one weapon."""
    gear = first_of(fighter, "melee") or next(iter(in_hand(fighter)), None)
    return gear.name if gear else None


def drop(fight: Fight, fighter: Fighter, name: str | None, cause: str = "") -> None:
    """The weapon or shield falls in the fighter's cell. With none, the fighter does. `cause`: "fumbles the parry"."""
    if name is None:
        fall(fight, fighter, cause)
        return
    fight.effect(fighter, "disarmed")
    if name not in fighter.state.dropped:
        fighter.state.dropped[name] = fighter.at
        fighter.state.steadied = False
        fight.say(f"{fighter} {cause and f'{cause}, and '}drops the {name}")


def fall(fight: Fight, fighter: Fighter, cause: str = "") -> None:
    fight.effect(fighter, "prone")
    if fighter.state.posture != "prone":
        fighter.state.posture, fighter.state.steadied = "prone", False
        fight.say(f"{fighter} {cause and f'{cause}, and '}falls")


def ruin(fight: Fight, fighter: Fighter, name: str) -> None:
    fight.effect(fighter, "weapon-broken")
    fighter.state.dropped.pop(name, None)
    if name not in fighter.state.broken:
        fighter.state.broken.append(name)
    fight.say(f"{fighter}’s {name} breaks")


def empty_arm(fight: Fight, fighter: Fighter, arm: Location) -> None:
    """Whatever needs this arm falls to the ground. A shield is on the left."""
    names = [gear.name for gear in carried(fighter) if arm in ARMS[gear.weapon.hand]]
    if arm == "left-arm" and fighter.sheet.shield:
        names.append(SHIELD)
    for name in names:
        if name not in fighter.state.broken and name not in fighter.state.dropped:
            drop(fight, fighter, name)
