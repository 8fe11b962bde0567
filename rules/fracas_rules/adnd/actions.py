"""The seven attacks as actions. They differ in their charts, and `attacking.py` plays them all."""

from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct

from fracas_rules.adnd import attacks, telling
from fracas_rules.adnd.attack_rates import MELEE, why_no_more
from fracas_rules.adnd.attacking import grounded, open_with
from fracas_rules.adnd.attacks import Attack, wielded
from fracas_rules.adnd.book import Book, Fight
from fracas_rules.adnd.charts import REFERENCE
from fracas_rules.adnd.movement import out_of_reach
from fracas_rules.adnd.position import on_top
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.adnd.weapons import Arm
from fracas_rules.kit import Action, AnyFields, Form, action, labelled, only_if

Face = Literal[1, 2, 3, 4, 5, 6]
_Unarmed = Annotated[bool, Meta(description="Use a fist, though holding a weapon")]


def called_shot(attack: Attack) -> Meta:
    rows = REFERENCE.charts[f"{attack.id}-hits"].rows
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


def _better_armed(fighter: Fighter) -> bool:
    """By damage alone, autoplay would give up two claws and a bite for one good kick, and a kobold its club."""
    if not fighter.sheet.weapons:
        return False
    untrained = not fighter.sheet.proficient and wielded(fighter) is not None
    return untrained or any(arm.ready == "natural" for arm in fighter.gear.in_hand)


def _rather_attack(fighter: Fighter) -> bool:
    """Autoplay ranks the punches with the weapon that a fighter starts with, so with any other it uses `attack`."""
    arms, in_hand = fighter.gear.arms, fighter.gear.in_hand
    return bool(arms) and any(arm.ready == "natural" or (arm.ready == "at-start") != (arm in in_hand) for arm in arms)


def _as_action(attack: Attack, summary: str) -> Action[Sheet, State, Book, Any]:
    """With the form, the reach and the limits that all the attacks have."""
    punch = attack.kind == "punch"
    fields: list[Any] = [("called_shot", Annotated[Face | None, called_shot(attack)], None)]
    form = defstruct("AttackOptions", [*fields, ("unarmed", _Unarmed, False)] if punch else fields, bases=(Form,))

    def rule(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> None:
        open_with(fight, attack, attacker, defender, options.called_shot, unarmed=punch and options.unarmed)

    def choices(fight: Fight, attacker: Fighter) -> dict[str, dict[int, str]]:
        called = {"called_shot": rows_to_call(fight, attack, attacker)}
        return called | {"unarmed": {}} if punch and not wielded(attacker) else called

    def arm(attacker: Fighter, options: Any) -> Arm | None:
        return wielded(attacker) if punch and not options.unarmed else None

    def why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str | None:
        return (
            (options.called_shot and why_not_called(fight, attack, attacker, defender, options.called_shot))
            or (fight.book.settings.extra_attacks and why_no_more(fight, attacker, MELEE, arm(attacker, options)))
            or grounded(attacker, attack)
        )

    def made_with(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str:
        weapon = arm(attacker, options)
        return f"Uses the {weapon.name}, on the {attack.name} chart." if weapon else "Uses a fist." if punch else ""

    more: AnyFields = {"arm": arm} if punch else {}
    if attack is attacks.HIGH_PUNCH:
        # The button of `attack` is the high strike, so this one is the fist.
        more["buttons"] = lambda fight, attacker: [form(unarmed=wielded(attacker) is not None)]
    elif attack is attacks.GROUND_GRAPPLE:
        more["applies"] = only_if(on_top, "it must follow a take-down or another ground grapple")
    return action(
        attack.icon,
        "hold" if attack.kind == "grapple" else "strike",
        more,
        id=attack.id,
        label=attack.name.capitalize(),
        summary=summary,
        tags=(attack.kind,),
        options=form,
        choices=choices,
        reach=out_of_reach,
        why_not=why_not,
        relabel=lambda attacker, options: attack.name_with(arm(attacker, options)).capitalize(),
        particulars=made_with,
        last_resort=_rather_attack if punch else _better_armed,
        repeats=True,
        on_objects=attack.kind != "grapple",
    )(rule)


ATTACK_ACTIONS = (
    _as_action(attacks.LOW_PUNCH, "A blow to the body or below. It may open the way to a hold."),
    _as_action(
        attacks.HIGH_PUNCH, "A blow to the chest or head, with the best chance of a knock-out or a free attack."
    ),
    _as_action(attacks.LOW_KICK, "A hard blow to the legs, which may sweep or disable."),
    _as_action(attacks.HIGH_KICK, "A hard blow above the waist, which may knock out."),
    _as_action(attacks.STANDING_GRAPPLE, "Take the target into a clinch, and try for a lock."),
    _as_action(attacks.TAKE_DOWN, "Bring the target to the ground, and follow them down."),
    _as_action(attacks.GROUND_GRAPPLE, "Keep working on a target whom you have taken down."),
)
