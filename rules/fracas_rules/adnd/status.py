"""A fighter as the board shows them."""

from collections.abc import Iterator

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.telling import anatomy
from fracas_rules.kit import Status, Wound, in_words

# The damage on one part at which it is drawn as a worse wound.
_SEVERITIES = (4, 8, 16)


def status(fight: Fight, fighter: Fighter) -> Status:
    state, hp = fighter.state, fighter.sheet.hp
    kinds = (("lasting", state.lasting), ("temporary", state.temporary), ("unarmed", state.unarmed))
    damage = ", ".join(f"{points} {kind}" for kind, points in kinds if points)
    return Status(
        health=max(0.0, 1 - state.damage / hp),
        health_detail=f"{hp - state.damage} of {hp} hit points" + (f" (damage: {damage})" if damage else ""),
        out=fighter.out,
        posture="prone" if state.prone else "standing",
        wounds=tuple(_wounds(fighter)),
    )


def _wounds(fighter: Fighter) -> Iterator[Wound]:
    state = fighter.state
    for part, points in state.marks.items():
        yield Wound((part,), anatomy(fighter, in_words(part)), f"{points} damage", _severity(points))
    if (elsewhere := state.damage - sum(state.marks.values())) > 0:
        yield Wound((), "General", f"{elsewhere} damage", _severity(elsewhere))


def _severity(points: int) -> int:
    return 1 + sum(points >= step for step in _SEVERITIES)
