"""Harm to an object, and how it stands."""

from fracas_rules.engine.bodies import BROKEN, PASSAGES, AnyProp
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.cards import Ref
from fracas_schema.status import Figure, Status

_DAMAGE = "damage"


def damage_object(fight: AnyFight, thing: AnyFighter, points: int) -> bool:
    """Add to an object's damage, and say so if that breaks it. The caller gives the blow and the headline."""
    toughness = thing.prop.toughness if thing.prop else 0
    total = thing.tallies.get(_DAMAGE, 0) + points
    thing.tally(_DAMAGE, min(toughness, total))
    fight.note(thing, "Damage borne", f"{total} in all; it breaks at {toughness}", "house", Ref("objects"))
    if total < toughness or BROKEN in thing.conditions:
        return False
    fight.impose(thing, BROKEN)
    fight.effect(thing, "broken")
    fight.say(f"{thing} is broken")
    return True


def repair_object(fight: AnyFight, thing: AnyFighter, points: int | None = None) -> None:
    """Take away so much of its damage, or all, and give that the headline."""
    left = 0 if points is None else max(0, thing.tallies.get(_DAMAGE, 0) - points)
    thing.tally(_DAMAGE, left)
    fight.lift(thing, BROKEN)
    fight.headline(f"{thing} is {'partly ' if left else ''}repaired")


def object_status(thing: AnyFighter, prop: AnyProp) -> Status:
    damage = min(prop.toughness, thing.tallies.get(_DAMAGE, 0))
    return Status(
        health=0.0 if thing.out else 1 - damage / prop.toughness,
        health_detail=f"{damage} damage, of the {prop.toughness} that break it",
        out=thing.out,
        posture="standing",
        figures=(Figure("Cover", f"Level {prop.cover}"), Figure("Movement", PASSAGES[prop.movement])),
    )
