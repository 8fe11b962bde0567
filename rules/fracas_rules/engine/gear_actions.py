"""Drawing, dropping, picking up and reloading a weapon, and the GM's edit of one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.engine.action import Action, AnyAction, direct_edit
from fracas_rules.engine.bodies import BROKEN, CARRIED
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import capitalised, labelled, listed
from fracas_rules.engine.gear import MOST_WEAPONS, AnyArm
from fracas_schema.values import Name, Refusal

WeaponName = Annotated[Name | Annotated[int, Meta(ge=1, le=99)] | None, Meta(description="Its name on the sheet")]
_BECOMES = {"ready": "In hand and loaded", "stowed": "Stowed", "dropped": "On the ground", "broken": "Broken"}


class WeaponOptions(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: WeaponName = None


class GearOptions(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: WeaponName = None
    becomes: Annotated[Literal["ready", "stowed", "dropped", "broken"], labelled("Becomes", _BECOMES)] = "ready"


class Within(Struct, frozen=True):
    """A weapon that an action could be taken with, and whose it is."""

    arm: AnyArm
    owner: AnyFighter


Candidates = Callable[[AnyFight, AnyFighter], Iterator[Within]]
Handling = Callable[[AnyFight, AnyFighter, Within], None]


def weapon_choices(arms: Iterable[AnyArm]) -> dict[str, dict[str, str]]:
    """What a form lists for the option `weapon`."""
    return {"weapon": {arm.name: capitalised(arm.name) for arm in arms}}


def within_grasp(fight: AnyFight, fighter: AnyFighter) -> Iterator[Within]:
    """What lies in this cell or the next, the fighter's own first: dropped, in the hands of the fallen, or a prop."""
    board, has_room = fight.board, len(fighter.gear.loot) < MOST_WEAPONS
    others = (other for other in fight.fighters.values() if other is not fighter and has_room)
    for owner in (fighter, *others):
        gear = owner.gear
        for arm in gear.arms if gear.dropped and (owner is fighter or not owner.hidden) else ():
            if (at := gear.lies_at(arm)) and board.steps_to(fighter, at) <= 1 and not board.barrier(fighter, at):
                yield Within(arm, owner)
        unguarded = not owner.out if owner.prop else owner is not fighter and fight.out(owner)
        if unguarded and gear.in_hand and not (owner.hidden or owner.unseen) and board.touching(fighter, owner):
            yield from (Within(arm, owner) for arm in gear.in_hand if arm.ready != "natural")


def take_up(fight: AnyFight, fighter: AnyFighter, found: Within) -> None:
    arm, owner, held = found.arm, found.owner, fighter.gear.in_hand
    if owner is fighter:
        # The last of a bundle of darts is one dart again.
        thrown = not arm.reloads and arm.ready == "always" and fighter.gear.left(arm) == 0
        fighter.gear = fighter.gear.spend(arm, -thrown).draw(arm)
    else:
        spent = (arm.load or 0) - max(owner.gear.left(arm) or 0, arm.ready == "always")
        fighter.gear = fighter.gear.take(arm, owner.id, None if owner.prop else arm.name, spent)
        if owner.prop:
            fight.impose(owner, CARRIED)
        else:
            owner.gear = owner.gear.give_up(arm)
    if stowed := _put_away(fighter, held):
        fight.say(f"{fighter} puts away {stowed}")


def _put_away(fighter: AnyFighter, held: Iterable[AnyArm]) -> str:
    """Those of some weapons that are no longer in hand: "the axe and the shield"."""
    names = [f"the {arm.spoken}" for arm in held if arm not in fighter.gear.in_hand]
    return listed(names) if names else ""


def tidy_up(fight: AnyFight, fighter: AnyFighter) -> None:
    """After a combat: what was dropped is picked up, and what was looted goes back, broken if it broke."""
    gear = fighter.gear
    if not (gear.dropped or gear.loot or gear.hand is not None):
        return
    for loot in gear.loot:
        owner, broke = fight.fighters.get(loot.owner), loot.arm.name in gear.broken
        if owner and loot.owners_name is None:
            fight.lift(owner, CARRIED)
            if broke:
                fight.impose(owner, BROKEN)
        elif owner and (arm := owner.gear.find(loot.owners_name or "")):
            owner.gear = owner.gear.ruin(arm) if broke else owner.gear.recover(arm)
    fighter.gear = gear.without_loot()


def _weapon_action(
    id: str, label: str, summary: str, none: str, candidates: Candidates, do: Handling, *, offered: bool = True
) -> AnyAction:
    """An action that is taken with one of some weapons: the one named, or else the first."""

    def chosen(fight: AnyFight, fighter: AnyFighter, options: WeaponOptions) -> Within | None:
        found = list(candidates(fight, fighter))
        if options.weapon is None:
            return found[0] if found else None
        own, text = fighter.gear.find(options.weapon), str(options.weapon).casefold()
        return next((each for each in found if each.arm is own or each.arm.name.casefold() == text), None)

    def why_not(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: WeaponOptions) -> str | None:
        return None if chosen(fight, fighter, options) else f"there is no “{options.weapon}” to {label.lower()}"

    def resolve(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: WeaponOptions) -> None:
        if found := chosen(fight, fighter, options):
            do(fight, fighter, found)

    def relabel(fighter: AnyFighter, options: WeaponOptions) -> str:
        if not isinstance(options.weapon, str):
            return label
        own = (arm.spoken for arm in fighter.gear.arms if arm.name == options.weapon)
        return f"{label} the {next(own, options.weapon)}"

    def particulars(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: WeaponOptions) -> str:
        found = chosen(fight, fighter, options)
        # The figures of someone else's weapon are on their sheet.
        return f"The {found.arm.spoken}: {found.arm.summary}." if found and found.owner is fighter else ""

    def names(fight: AnyFight, fighter: AnyFighter) -> dict[str, dict[str, str]]:
        return weapon_choices(each.arm for each in candidates(fight, fighter))

    return Action(
        id=id,
        label=label,
        icon=id.replace("-", ""),
        group="prepare",
        summary=summary,
        resolve=resolve,
        aim="self",
        options=WeaponOptions,
        choices=names,
        applies=lambda fight, fighter, _: None if any(candidates(fight, fighter)) else none,
        why_not=why_not,
        chancy=False,
        offered=offered,
        last_resort=lambda fighter: id != "reload",
        relabel=relabel,
        particulars=particulars,
        variants=lambda fight, fighter: [WeaponOptions(name) for name in names(fight, fighter)["weapon"]],
        at_peace=id != "drop",
    )


def _stowed(fight: AnyFight, fighter: AnyFighter) -> Iterator[Within]:
    return (Within(arm, fighter) for arm in fighter.gear.arms if fighter.gear.state(arm) == "stowed")


def _held(fight: AnyFight, fighter: AnyFighter) -> Iterator[Within]:
    return (Within(arm, fighter) for arm in fighter.gear.in_hand if arm.ready != "natural")


def _fired(fight: AnyFight, fighter: AnyFighter) -> Iterator[Within]:
    return (Within(arm, fighter) for arm in fighter.gear.in_hand if arm.reloads and fighter.gear.left(arm) != arm.load)


def _draw(fight: AnyFight, fighter: AnyFighter, found: Within) -> None:
    held, fighter.gear = fighter.gear.in_hand, fighter.gear.draw(found.arm)
    stowed = _put_away(fighter, held)
    fight.headline(f"{fighter} {f'puts away {stowed} and ' if stowed else ''}draws the {found.arm.spoken}")


def _drop(fight: AnyFight, fighter: AnyFighter, found: Within) -> None:
    fighter.gear = fighter.gear.drop(found.arm, fighter.at)
    fight.headline(f"{fighter} drops the {found.arm.spoken}")
    fight.keep_turn()


def _pick_up(fight: AnyFight, fighter: AnyFighter, found: Within) -> None:
    take_up(fight, fighter, found)
    fight.headline(f"{fighter} picks up the {found.arm.spoken}")


def _reload(fight: AnyFight, fighter: AnyFighter, found: Within) -> None:
    fighter.gear = fighter.gear.reload(found.arm)
    fight.headline(f"{fighter} reloads the {found.arm.spoken}")


GEAR_ACTIONS = (
    _weapon_action("draw", "Draw", "Change to another weapon.", "no other weapon to draw", _stowed, _draw),
    _weapon_action("reload", "Reload", "Fill a weapon with ammunition.", "nothing needs reloading", _fired, _reload),
    _weapon_action(
        "pick-up", "Pick up", "Take a weapon from this cell or the next.", "nothing lies near", within_grasp, _pick_up
    ),
    _weapon_action(
        "drop",
        "Drop",
        "Let a weapon fall. It does not use up the turn.",
        "nothing in hand",
        _held,
        _drop,
        offered=False,
    ),
)


@direct_edit(
    "sword",
    choices=lambda fight, fighter: weapon_choices(fighter.gear.arms),
    suits=lambda fight, fighter: fighter.gear.arms,
)
def gear(fight: AnyFight, fighter: AnyFighter, options: GearOptions) -> None:
    """Put a weapon in hand, whole and loaded, or stow, drop or break it."""
    gear = fighter.gear
    arm = next(iter(gear.in_hand or gear.arms), None) if options.weapon is None else gear.find(options.weapon)
    if arm is None:
        raise Refusal("invalid", f"{fighter} has no weapon{f' “{options.weapon}”' if options.weapon else ''}.")
    if options.becomes in ("stowed", "dropped") and arm.ready == "natural":
        raise Refusal("illegal", f"The {arm.spoken} is a part of {fighter}.")
    match options.becomes:
        case "ready":
            fighter.gear = gear.draw(arm).reload(arm)
        case "stowed":
            fighter.gear = gear.recover(arm).stow(arm)
        case "dropped":
            fighter.gear = gear.recover(arm).drop(arm, fighter.at)
        case "broken":
            fighter.gear = gear.ruin(arm)
    if fighter.npc:
        fight.for_the_gm()
    fight.headline(f"{fighter}’s {arm.spoken} is now {_BECOMES[options.becomes].lower()}")
