"""The seven attacks as actions. They differ in their charts, and `attacking.py` plays them all."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct

from fracas_rules.adnd import attacks, telling
from fracas_rules.adnd.attacking import grounded, open_with
from fracas_rules.adnd.attacks import Attack, Chain
from fracas_rules.adnd.book import Book, Fight
from fracas_rules.adnd.charts import HITS, REFERENCE
from fracas_rules.adnd.position import on_top
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.kit import Action, action, labelled


def _options(attack: Attack) -> type[Struct]:
    rows = REFERENCE.charts[HITS[attack].id].rows
    labels = {row["id"]: f"{row['id']}: {row['name']}" if "name" in row else f"Row {row['id']}" for row in rows}
    called = labelled("Called shot", labels, "Pick the row of the hit chart, at a penalty to hit")
    fields: list[Any] = [("called_shot", Annotated[Literal[1, 2, 3, 4, 5, 6] | None, called], None)]
    if attack.kind == "punch":
        fields.append(("unarmed", Annotated[bool, Meta(description="Use a fist, though holding a weapon")], False))
    return defstruct("AttackOptions", fields, frozen=True, forbid_unknown_fields=True)


def _out_of_reach(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    steps = fight.board.steps(attacker, defender)
    return f"out of reach: {fight.board.describe(steps)}" if steps > 1 else None


def _not_on_top(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    return None if on_top(attacker, defender) else "it must follow a take-down or another ground grapple"


def attack_action(attack: Attack, **more: Any) -> Callable[[Callable[..., None]], Action[Sheet, State, Book, Any]]:
    """`action`, with the form, the reach and the limits that all the attacks have."""
    punch = attack.kind == "punch"

    def choices(fight: Fight, attacker: Fighter) -> dict[str, dict[int, str]]:
        rows = fight.book.hits[attack].worth_calling(free=False) if attacker.sheet.proficient else []
        called = {"called_shot": {row.number: telling.called(attack, row) for row in rows}}
        return called | {"unarmed": {}} if punch and not attacker.sheet.weapon else called

    def why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str | None:
        if options.called_shot and not attacker.sheet.proficient:
            return "a called shot needs Unarmed Combat Proficiency"
        if options.called_shot and fight.book.hits[attack].rows[options.called_shot - 1].call_when_free:
            return f"only a free {attack.name} may call that row"
        return grounded(attacker, attack)

    def label(attacker: Fighter, options: Any) -> str:
        return Chain(attacker, punch and options.unarmed).name_of(attack, attacker).capitalize()

    def made_with(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str:
        if weapon := Chain(attacker, punch and options.unarmed).weapon_for(attack, attacker):
            return f"Uses the {weapon.name}, on the {attack.name} chart."
        return "Uses a fist." if punch else ""

    return action(
        attack.icon,
        "hold" if attack.kind == "grapple" else "strike",
        label=attack.name.capitalize(),
        tags=(attack.kind,),
        options=_options(attack),
        choices=choices,
        reach=_out_of_reach,
        why_not=why_not,
        relabel=label,
        particulars=made_with,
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
