"""The seven attacks as actions. They differ in their charts, and `attacking.py` plays them all."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct

from fracas_rules.adnd import attack_rates, attacks, telling
from fracas_rules.adnd.arms import Arm
from fracas_rules.adnd.attacking import grounded, open_with
from fracas_rules.adnd.attacks import Attack, Chain, wielded
from fracas_rules.adnd.book import Book, Fight
from fracas_rules.adnd.charts import HITS, REFERENCE
from fracas_rules.adnd.position import on_top
from fracas_rules.adnd.reach import out_of_reach
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.kit import Action, action, labelled


def called_shot(attack: Attack) -> Meta:
    rows = REFERENCE.charts[HITS[attack].id].rows
    labels = {row["id"]: f"{row['id']}: {row['name']}" if "name" in row else f"Row {row['id']}" for row in rows}
    return labelled("Called shot", labels, "Pick the row of the hit chart, at a penalty to hit")


def rows_to_call(fight: Fight, attack: Attack, attacker: Fighter) -> dict[int, str]:
    rows = fight.book.hits[attack].worth_calling(free=False) if attacker.sheet.proficient else []
    return {row.number: telling.called(attack, row) for row in rows}


def why_not_called(fight: Fight, attack: Attack, attacker: Fighter, defender: Fighter, row: int | None) -> str | None:
    if row is None:
        return None
    if not attacker.sheet.proficient:
        return "a called shot needs Unarmed Combat Proficiency"
    if fight.book.hits[attack].rows[row - 1].call_when_free:
        return f"only a free {attack.name} may call that row"
    return "no chart is read for an object" if defender.prop else None


def _options(attack: Attack) -> type[Struct]:
    fields: list[Any] = [("called_shot", Annotated[Literal[1, 2, 3, 4, 5, 6] | None, called_shot(attack)], None)]
    if attack.kind == "punch":
        fields.append(("unarmed", Annotated[bool, Meta(description="Use a fist, though holding a weapon")], False))
    return defstruct("AttackOptions", fields, frozen=True, forbid_unknown_fields=True)


def _better_armed(fighter: Fighter) -> bool:
    """By damage alone, autoplay would give up two claws and a bite for one good kick, and a kobold its club."""
    if not fighter.sheet.weapons:
        return False
    untrained = not fighter.sheet.proficient and wielded(fighter) is not None
    return untrained or any(arm.ready == "natural" for arm in fighter.gear.in_hand)


def _rather_attack(fighter: Fighter) -> bool:
    """Autoplay ranks the punches with the weapon that a fighter starts with, so with any other it uses `attack`."""
    for arm in fighter.gear.arms:
        if arm.ready == "natural" or (arm.ready == "at-start") != (arm in fighter.gear.in_hand):
            return True
    return False


def _not_on_top(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    return None if on_top(attacker, defender) else "it must follow a take-down or another ground grapple"


def attack_action(attack: Attack, **more: Any) -> Callable[[Callable[..., None]], Action[Sheet, State, Book, Any]]:
    """`action`, with the form, the reach and the limits that all the attacks have."""
    punch, form = attack.kind == "punch", _options(attack)

    def choices(fight: Fight, attacker: Fighter) -> dict[str, dict[int, str]]:
        called = {"called_shot": rows_to_call(fight, attack, attacker)}
        return called | {"unarmed": {}} if punch and not wielded(attacker) else called

    def arm(attacker: Fighter, options: Any) -> Arm | None:
        return wielded(attacker) if punch and not options.unarmed else None

    def why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str | None:
        if options.called_shot and (reason := why_not_called(fight, attack, attacker, defender, options.called_shot)):
            return reason
        if fight.book.extra_attacks and (
            reason := attack_rates.why_no_more(fight, attacker, attack_rates.MELEE, arm(attacker, options))
        ):
            return reason
        return grounded(attacker, attack)

    def fist_if_armed(fight: Fight, attacker: Fighter) -> list[Any]:
        """The button of `attack` is the high strike."""
        return [form(unarmed=wielded(attacker) is not None)]

    def label(attacker: Fighter, options: Any) -> str:
        return Chain(attacker, punch and options.unarmed).name_of(attack, attacker).capitalize()

    def made_with(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str:
        if weapon := arm(attacker, options):
            return f"Uses the {weapon.name}, on the {attack.name} chart."
        return "Uses a fist." if punch else ""

    if punch:
        more["arm"] = arm
    if attack is attacks.HIGH_PUNCH:
        more["buttons"] = fist_if_armed
    return action(
        attack.icon,
        "hold" if attack.kind == "grapple" else "strike",
        label=attack.name.capitalize(),
        tags=(attack.kind,),
        options=form,
        choices=choices,
        reach=out_of_reach,
        why_not=why_not,
        relabel=label,
        particulars=made_with,
        last_resort=_rather_attack if punch else _better_armed,
        repeats=True,
        on_objects=attack.kind != "grapple",
        **more,
    )


@attack_action(attacks.LOW_PUNCH)
def low_punch(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """A blow to the body or below. It may open the way to a hold."""
    open_with(fight, attacks.LOW_PUNCH, attacker, defender, options.called_shot, unarmed=options.unarmed)


@attack_action(attacks.HIGH_PUNCH)
def high_punch(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """A blow to the chest or head, with the best chance of a knock-out or a free attack."""
    open_with(fight, attacks.HIGH_PUNCH, attacker, defender, options.called_shot, unarmed=options.unarmed)


@attack_action(attacks.LOW_KICK)
def low_kick(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """A hard blow to the legs, which may sweep or disable."""
    open_with(fight, attacks.LOW_KICK, attacker, defender, options.called_shot)


@attack_action(attacks.HIGH_KICK)
def high_kick(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """A hard blow above the waist, which may knock out."""
    open_with(fight, attacks.HIGH_KICK, attacker, defender, options.called_shot)


@attack_action(attacks.STANDING_GRAPPLE)
def standing_grapple(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """Take the target into a clinch, and try for a lock."""
    open_with(fight, attacks.STANDING_GRAPPLE, attacker, defender, options.called_shot)


@attack_action(attacks.TAKE_DOWN)
def take_down(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """Bring the target to the ground, and follow them down."""
    open_with(fight, attacks.TAKE_DOWN, attacker, defender, options.called_shot)


@attack_action(attacks.GROUND_GRAPPLE, applies=_not_on_top)
def ground_grapple(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
    """Keep working on a target whom you have taken down."""
    open_with(fight, attacks.GROUND_GRAPPLE, attacker, defender, options.called_shot)


ATTACK_ACTIONS = (low_punch, high_punch, low_kick, high_kick, standing_grapple, take_down, ground_grapple)
