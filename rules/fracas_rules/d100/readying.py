"""Actions that need no roll: changing posture, picking up, steadying, reloading and giving aid."""

from functools import partial
from typing import Any

from fracas_rules.d100.book import D100Fight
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
from fracas_rules.d100.holds import in_close_combat, why_held, why_not_calmly
from fracas_rules.d100.melee import out_of_reach
from fracas_rules.d100.options import WeaponOptions
from fracas_rules.d100.state import D100Fighter
from fracas_rules.kit import Action, NoOptions, Posture

_POSTURE_VERBS: dict[Posture, str] = {"standing": "stands up", "kneeling": "kneels", "prone": "lies down"}


def _take_posture(posture: Posture, fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: NoOptions) -> None:
    fighter.state.posture, fighter.state.steadied = posture, False
    fight.headline(f"{fighter} {_POSTURE_VERBS[posture]}")


def _why_not_posture(posture: Posture, fight: D100Fight, fighter: D100Fighter, _: D100Fighter) -> str | None:
    if fighter.state.posture == posture:
        return f"already {posture}"
    if fighter.state.lame:
        return "a leg is useless"
    return (why_held if posture == "standing" else why_not_calmly)(fight, fighter, fighter)


def within_grasp(fight: D100Fight, fighter: D100Fighter) -> list[str]:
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


def _to_pick_up(fight: D100Fight, fighter: D100Fighter, options: WeaponOptions) -> str | None:
    wanted = options.weapon
    names = (name for name in within_grasp(fight, fighter) if wanted is None or name == gear_name(fighter, wanted))
    return next(names, None)


def _nothing_dropped(fight: D100Fight, fighter: D100Fighter, _: D100Fighter) -> str | None:
    return why_not_calmly(fight, fighter, fighter) if fighter.state.dropped else "nothing has been dropped"


def _why_not_pick_up(fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: WeaponOptions) -> str | None:
    return None if _to_pick_up(fight, fighter, options) else "the gear must lie within reach, and takes a working arm"


def _pick_up(fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: WeaponOptions) -> None:
    if name := _to_pick_up(fight, fighter, options):
        del fighter.state.dropped[name]
        gear = find(fighter, name)
        if gear and gear.weapon.kind == "thrown" and shots_left(fighter, gear) == 0:
            fighter.state.spent[name] = max(0, (gear.weapon.ammunition or 0) - 1)
        fight.headline(f"{fighter} picks up the {name}")


def _why_not_steady(fight: D100Fight, fighter: D100Fighter, _: D100Fighter) -> str | None:
    if not first_of(fighter, *GUNS):
        return "no weapon to shoot with"
    if fighter.state.steadied:
        return "already steady"
    return "in close combat" if in_close_combat(fight, fighter) else why_not_calmly(fight, fighter, fighter)


def _steady(fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: NoOptions) -> None:
    fighter.state.steadied = True
    fight.headline(f"{fighter} takes steady aim for the next shot")


def _fired(fighter: D100Fighter) -> list[Gear]:
    return [gear for gear in in_hand(fighter) if gear.weapon.kind in GUNS and gear.name in fighter.state.spent]


def to_reload(fighter: D100Fighter, wanted: str | int | None = None) -> Gear | None:
    """The emptiest of the weapons in hand that have been fired."""
    fired = [gear for gear in _fired(fighter) if wanted is None or gear == find(fighter, wanted)]
    return min(fired, key=lambda gear: shots_left(fighter, gear) or 0, default=None)


def _nothing_fired(fight: D100Fight, fighter: D100Fighter, _: D100Fighter) -> str | None:
    return why_not_calmly(fight, fighter, fighter) if to_reload(fighter) else "nothing in hand needs reloading"


def _why_not_reload(fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: WeaponOptions) -> str | None:
    return None if to_reload(fighter, options.weapon) else f"no weapon “{options.weapon}” in hand needs reloading"


def _reload(fight: D100Fight, fighter: D100Fighter, _: D100Fighter, options: WeaponOptions) -> None:
    if gear := to_reload(fighter, options.weapon):
        del fighter.state.spent[gear.name]
        fighter.state.steadied = False
        fight.headline(f"{fighter} reloads the {gear.name}")


def why_not_aid(fight: D100Fight, fighter: D100Fighter, target: D100Fighter) -> str | None:
    conditions = target.state.conditions
    if "dead" in conditions or not ("faint" in conditions or "hysteria" in conditions):
        return f"{target} is neither unconscious nor hysterical"
    return why_not_calmly(fight, fighter, target)


def _aid(fight: D100Fight, fighter: D100Fighter, target: D100Fighter, options: NoOptions) -> None:
    state = target.state
    verb = "revives" if "faint" in state.conditions else "calms"
    state.conditions.pop("faint" if "faint" in state.conditions else "hysteria", None)
    state.take_stock()
    fight.headline(f"{fighter} {verb} {target}" + (", who is still unable to fight" if state.out else ""))


def _posture_action(name: str, label: str, icon: str, posture: Posture, summary: str) -> Action[Any, Any, Any, Any]:
    return Action(
        id=name,
        label=label,
        icon=icon,
        group="prepare",
        summary=summary,
        resolve=partial(_take_posture, posture),
        aim="self",
        applies=partial(_why_not_posture, posture),
        chancy=False,
        offered=posture == "standing",
    )


READYING_ACTIONS = (
    _posture_action("stand", "Stand up", "stand", "standing", "Get up, to move at full speed again."),
    _posture_action("kneel", "Kneel", "kneel", "kneeling", "Be a little harder to shoot, and slow."),
    _posture_action("lie-down", "Lie down", "lie", "prone", "Be much harder to shoot, and slow."),
    Action(
        id="pick-up",
        label="Pick up",
        icon="pickup",
        group="prepare",
        summary="Take back a weapon or shield that lies in this cell or the next.",
        resolve=_pick_up,
        aim="self",
        options=WeaponOptions,
        choices=lambda fight, fighter: weapon_choices(within_grasp(fight, fighter)),
        applies=_nothing_dropped,
        why_not=_why_not_pick_up,
        chancy=False,
    ),
    Action(
        id="steady",
        label="Steady",
        icon="aim",
        group="prepare",
        summary="Brace a weapon for a better next shot. Moving spoils it.",
        resolve=_steady,
        aim="self",
        applies=_why_not_steady,
        chancy=False,
    ),
    Action(
        id="reload",
        label="Reload",
        icon="reload",
        group="prepare",
        summary="Fill a weapon with ammunition.",
        resolve=_reload,
        aim="self",
        options=WeaponOptions,
        choices=lambda fight, fighter: weapon_choices(gear.name for gear in _fired(fighter)),
        applies=_nothing_fired,
        why_not=_why_not_reload,
        chancy=False,
    ),
    Action(
        id="aid",
        label="Aid",
        icon="aid",
        group="prepare",
        summary="Revive someone who has fainted, or calm someone who is hysterical.",
        resolve=_aid,
        aim="friend",
        applies=why_not_aid,
        reach=out_of_reach,
        chancy=False,
    ),
)
