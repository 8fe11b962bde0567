"""Actions that need no roll: changing posture, picking up, steadying, reloading and giving aid."""

from collections.abc import Callable

from fracas_rules.d100.arms import GUNS, Wielded
from fracas_rules.d100.book import Fight
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.gear import find, first_of, in_hand, is_shield, unfit_for
from fracas_rules.d100.melee import out_of_reach
from fracas_rules.d100.options import WeaponOptions
from fracas_rules.d100.recovery import give_aid, why_not_aid
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import AnyFields, Posture, Within, action, take_up, weapon_choices, within_grasp


def _why_not_take(posture: Posture) -> Callable[[Fight, Fighter, Fighter], str | None]:
    def why_not(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
        if fighter.state.posture == posture:
            return f"already {posture}"
        return f"a {'hind ' * (fighter.body == 'animal')}leg is useless" if fighter.state.lame else None

    return why_not


@action("stand", "prepare", label="Stand up", applies=_why_not_take("standing"), for_animals=True)
def stand(fight: Fight, fighter: Fighter) -> None:
    """Get up, to move at full speed again."""
    fighter.state.posture, fighter.state.steadied = "standing", False
    fight.headline(f"{fighter} stands up")


@action("kneel", "prepare", applies=_why_not_take("kneeling"), offered=False)
def kneel(fight: Fight, fighter: Fighter) -> None:
    """Be a little harder to shoot, and slow."""
    fighter.state.posture, fighter.state.steadied = "kneeling", False
    fight.headline(f"{fighter} kneels")


@action("lie", "prepare", applies=_why_not_take("prone"), offered=False, for_animals=True)
def lie_down(fight: Fight, fighter: Fighter) -> None:
    """Be much harder to shoot, and slow."""
    fighter.state.posture, fighter.state.steadied = "prone", False
    fight.headline(f"{fighter} lies down")


def to_pick_up(fight: Fight, fighter: Fighter, wanted: str | int | None = None) -> list[Within]:
    """What lies within reach and there is an arm to hold, the fighter's own first. A shield fits only its owner."""
    fitting = (each for each in within_grasp(fight, fighter) if each.owner is fighter or not is_shield(each.arm))
    found = [each for each in fitting if not unfit_for(fighter, each.arm)]
    if wanted is None:
        return found
    own, text = fighter.gear.find(wanted), str(wanted).strip().casefold()
    return [each for each in found if each.arm is own or each.arm.name.casefold() == text]


def _nothing_to_pick_up(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
    return None if fighter.gear.dropped or to_pick_up(fight, fighter) else "nothing has been dropped"


def _others_gear(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> str:
    found = next(iter(to_pick_up(fight, fighter, options.weapon)), None)
    return f"The {found.arm.spoken} is there for the taking." if found and found.owner is not fighter else ""


def _buttons(arms: Callable[[Fight, Fighter], list[Wielded]]) -> AnyFields:
    def variants(fight: Fight, fighter: Fighter) -> list[WeaponOptions]:
        return [WeaponOptions(name) for name in weapon_choices(arms(fight, fighter))["weapon"]]

    return {"choices": lambda fight, fighter: weapon_choices(arms(fight, fighter)), "variants": variants}


def _pick_up_label(fighter: Fighter, options: WeaponOptions) -> str:
    own = None if options.weapon is None else fighter.gear.find(options.weapon)
    name = own.name if own else options.weapon
    return f"Pick up the {name}" if isinstance(name, str) else "Pick up"


def _reload_label(fighter: Fighter, options: WeaponOptions) -> str:
    gear = None if options.weapon is None else find(fighter, options.weapon)
    return f"Reload the {gear.name}" if gear else "Reload"


def _why_not_pick_up(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> str | None:
    found = to_pick_up(fight, fighter, options.weapon)
    return None if found else "the gear must lie within reach, and takes a working arm"


def _why_not_steady(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
    if not first_of(fighter, *GUNS):
        return "no weapon to shoot with"
    if fighter.state.steadied:
        return "already steady"
    return "in close combat" if in_close_combat(fight, fighter) else None


def _fired(fighter: Fighter) -> list[Wielded]:
    spent = dict(fighter.gear.spent)
    return [gear for gear in in_hand(fighter) if gear.reloads and gear.name in spent]


def to_reload(fighter: Fighter, wanted: str | int | None = None) -> Wielded | None:
    """The emptiest of the weapons in hand that have been fired."""
    fired = [gear for gear in _fired(fighter) if wanted is None or gear == find(fighter, wanted)]
    return min(fired, key=lambda gear: fighter.gear.left(gear) or 0, default=None)


def _why_not_reload(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> str | None:
    return None if to_reload(fighter, options.weapon) else f"no weapon “{options.weapon}” in hand needs reloading"


@action(
    "pickup",
    "prepare",
    _buttons(lambda fight, fighter: [each.arm for each in to_pick_up(fight, fighter)]),
    relabel=_pick_up_label,
    particulars=_others_gear,
    last_resort=lambda fighter: not fighter.gear.dropped,
    applies=_nothing_to_pick_up,
    why_not=_why_not_pick_up,
    at_peace=True,
)
def pick_up(fight: Fight, fighter: Fighter, options: WeaponOptions) -> None:
    """Take back a weapon or shield that lies in this cell or the next."""
    for found in to_pick_up(fight, fighter, options.weapon)[:1]:
        take_up(fight, fighter, found)
        arm = found.arm if found.owner is fighter else fighter.gear.loot[-1].arm
        if not arm.reloads and fighter.gear.left(arm) == 0:
            # It is the last of a bundle that was thrown.
            fighter.gear = fighter.gear.spend(arm, -1)
        fighter.state.steadied &= found.owner is fighter
        fight.headline(f"{fighter} picks up the {found.arm.spoken}")


@action("aim", "prepare", applies=_why_not_steady)
def steady(fight: Fight, fighter: Fighter) -> None:
    """Brace a weapon for a better next shot. Moving spoils it."""
    fighter.state.steadied = True
    fight.headline(f"{fighter} takes steady aim for the next shot")


@action(
    "reload",
    "prepare",
    _buttons(lambda fight, fighter: _fired(fighter)),
    arm=lambda fighter, options: to_reload(fighter, options.weapon),
    relabel=_reload_label,
    applies=lambda fight, fighter, _: None if to_reload(fighter) else "nothing in hand needs reloading",
    why_not=_why_not_reload,
    at_peace=True,
)
def reload(fight: Fight, fighter: Fighter, options: WeaponOptions) -> None:
    """Fill a weapon with ammunition."""
    if gear := to_reload(fighter, options.weapon):
        fighter.gear = fighter.gear.reload(gear)
        fighter.state.steadied = False
        fight.headline(f"{fighter} reloads the {gear.name}")


@action("aid", "prepare", aim="friend", applies=why_not_aid, reach=out_of_reach, chancy=False)
def aid(fight: Fight, fighter: Fighter, target: Fighter) -> None:
    """Revive someone who has fainted, or calm someone who is hysterical."""
    give_aid(fight, fighter, target)


READYING_ACTIONS = (stand, kneel, lie_down, pick_up, steady, reload, aid)
