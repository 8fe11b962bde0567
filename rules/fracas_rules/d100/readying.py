"""Actions that need no roll: changing posture, picking up, steadying, reloading and giving aid."""

from collections.abc import Callable

from fracas_rules.d100.book import Fight
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.gear import (
    GUNS,
    SHIELD,
    Gear,
    can_hold,
    carried,
    find,
    first_of,
    gear_name,
    in_hand,
    shots_left,
    weapon_choices,
)
from fracas_rules.d100.melee import out_of_reach
from fracas_rules.d100.options import WeaponOptions
from fracas_rules.d100.recovery import give_aid, why_not_aid
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import NoOptions, Posture, action


def _why_not_take(posture: Posture) -> Callable[[Fight, Fighter, Fighter], str | None]:
    def why_not(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
        if fighter.state.posture == posture:
            return f"already {posture}"
        return f"a {'hind ' * (fighter.body == 'animal')}leg is useless" if fighter.state.lame else None

    return why_not


def within_grasp(fight: Fight, fighter: Fighter) -> list[str]:
    """The fighter's own gear that lies in this cell or the next, and that there is an arm to hold."""
    hands = {gear.name: gear.weapon.hand for gear in carried(fighter)} | {SHIELD: "left"}
    return [
        name
        for name, hand in hands.items()
        if name in fighter.state.dropped
        and fight.board.steps_to(fighter, fighter.state.dropped[name]) <= 1
        and not fight.board.barrier(fighter, fighter.state.dropped[name])
        and can_hold(fighter, hand)
    ]


def _to_pick_up(fight: Fight, fighter: Fighter, options: WeaponOptions) -> str | None:
    wanted = options.weapon
    names = (name for name in within_grasp(fight, fighter) if wanted is None or name == gear_name(fighter, wanted))
    return next(names, None)


def _why_not_pick_up(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> str | None:
    return None if _to_pick_up(fight, fighter, options) else "the gear must lie within reach, and takes a working arm"


def _why_not_steady(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
    if not first_of(fighter, *GUNS):
        return "no weapon to shoot with"
    if fighter.state.steadied:
        return "already steady"
    return "in close combat" if in_close_combat(fight, fighter) else None


def _fired(fighter: Fighter) -> list[Gear]:
    return [gear for gear in in_hand(fighter) if gear.weapon.kind in GUNS and gear.name in fighter.state.spent]


def to_reload(fighter: Fighter, wanted: str | int | None = None) -> Gear | None:
    """The emptiest of the weapons in hand that have been fired."""
    fired = [gear for gear in _fired(fighter) if wanted is None or gear == find(fighter, wanted)]
    return min(fired, key=lambda gear: shots_left(fighter, gear) or 0, default=None)


def _why_not_reload(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> str | None:
    return None if to_reload(fighter, options.weapon) else f"no weapon “{options.weapon}” in hand needs reloading"


@action(
    "stand", "prepare", aim="self", applies=_why_not_take("standing"), chancy=False, label="Stand up", for_animals=True
)
def stand(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Get up, to move at full speed again."""
    fighter.state.posture, fighter.state.steadied = "standing", False
    fight.headline(f"{fighter} stands up")


@action("kneel", "prepare", aim="self", applies=_why_not_take("kneeling"), chancy=False, offered=False)
def kneel(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Be a little harder to shoot, and slow."""
    fighter.state.posture, fighter.state.steadied = "kneeling", False
    fight.headline(f"{fighter} kneels")


@action("lie", "prepare", aim="self", applies=_why_not_take("prone"), chancy=False, offered=False, for_animals=True)
def lie_down(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Be much harder to shoot, and slow."""
    fighter.state.posture, fighter.state.steadied = "prone", False
    fight.headline(f"{fighter} lies down")


@action(
    "pickup",
    "prepare",
    aim="self",
    options=WeaponOptions,
    choices=lambda fight, fighter: weapon_choices(within_grasp(fight, fighter)),
    applies=lambda fight, fighter, _: None if fighter.state.dropped else "nothing has been dropped",
    why_not=_why_not_pick_up,
    chancy=False,
)
def pick_up(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> None:
    """Take back a weapon or shield that lies in this cell or the next."""
    if name := _to_pick_up(fight, fighter, options):
        del fighter.state.dropped[name]
        gear = find(fighter, name)
        if gear and gear.weapon.kind == "thrown" and shots_left(fighter, gear) == 0:
            fighter.state.spent[name] = max(0, (gear.weapon.ammunition or 0) - 1)
        fight.headline(f"{fighter} picks up the {name}")


@action("aim", "prepare", aim="self", applies=_why_not_steady, chancy=False)
def steady(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Brace a weapon for a better next shot. Moving spoils it."""
    fighter.state.steadied = True
    fight.headline(f"{fighter} takes steady aim for the next shot")


@action(
    "reload",
    "prepare",
    aim="self",
    options=WeaponOptions,
    choices=lambda fight, fighter: weapon_choices(gear.name for gear in _fired(fighter)),
    applies=lambda fight, fighter, _: None if to_reload(fighter) else "nothing in hand needs reloading",
    why_not=_why_not_reload,
    chancy=False,
)
def reload(fight: Fight, fighter: Fighter, _: Fighter, options: WeaponOptions) -> None:
    """Fill a weapon with ammunition."""
    if gear := to_reload(fighter, options.weapon):
        del fighter.state.spent[gear.name]
        fighter.state.steadied = False
        fight.headline(f"{fighter} reloads the {gear.name}")


@action("aid", "prepare", aim="friend", applies=why_not_aid, reach=out_of_reach, chancy=False)
def aid(fight: Fight, fighter: Fighter, target: Fighter, options: NoOptions) -> None:
    """Revive someone who has fainted, or calm someone who is hysterical."""
    give_aid(fight, fighter, target)


READYING_ACTIONS = (stand, kneel, lie_down, pick_up, steady, reload, aid)
