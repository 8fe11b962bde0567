"""What a combat has left on the board, as far as one audience can see it now: smoke, fire and dropped weapons."""

from collections.abc import Callable

from fracas_schema.exchanges import Ground
from fracas_schema.values import Cell
from fracas_schema.views import GroundView, ItemView
from fracas_server.table import masks
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, sees
from fracas_server.table.visibility.sight import vision


def ground_views(state: TableState, audience: Audience) -> tuple[GroundView, ...]:
    if not (state.combat and state.combat.tracker.grounds):
        return ()
    in_sight = _in_sight(state, audience)
    return tuple(
        GroundView(name=ground.name, kind=ground.kind, value=ground.value, cells=cells, rounds=_rounds_left(ground))
        for ground in state.combat.tracker.grounds
        if (cells := tuple(filter(in_sight, ground.cells)))
    )


def _rounds_left(ground: Ground) -> int:
    """As for an effect, the round in which it began does not count toward its length."""
    return ground.left if ground.rounds is None else max(1, min(ground.left, ground.rounds))


def item_views(state: TableState, audience: Audience) -> tuple[ItemView, ...]:
    """In an order that tells nothing of whose they are. What a hidden fighter has dropped stays hidden."""
    disarmed = [each for each in state.fighters.values() if each.gear.dropped]
    owners = [each for each in disarmed if not each.hidden or sees(state, audience, state.tokens[each.id])]
    if not owners:
        return ()
    in_sight = _in_sight(state, audience)
    lying = ((at, arm.name, arm.icon) for each in owners for arm in each.gear.arms if (at := each.gear.lies_at(arm)))
    return tuple(ItemView(name=name, icon=icon, at=at) for at, name, icon in sorted(lying) if in_sight(at))


def _in_sight(state: TableState, audience: Audience) -> Callable[[Cell], bool]:
    seen = None if audience.is_gm else vision(state, audience.viewer)
    return lambda cell: seen is None or masks.holds(state.scene.grid, seen.visible, cell)
