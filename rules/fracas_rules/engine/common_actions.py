"""The actions that every rule set has: move, pass, delay and yield."""

from fracas_rules.engine.action import NoOptions, action
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.values import Cell


def _why_not_move(fight: AnyFight, mover: AnyFighter, _: AnyFighter, options: NoOptions) -> str | None:
    stride, to, board = fight.stride(mover), fight.destination, fight.board
    if isinstance(stride, str):
        return stride
    if to is None:
        return None
    if to == mover.at:
        return "already there"
    if reason := board.no_room(mover, to):
        return reason
    if (steps := board.between(mover.at, to)) > stride:
        return f"too far: {board.describe(steps)}, and the most is {board.describe(stride)}"
    return None if board.way(mover, to, stride) else f"no way there within {board.describe(stride)}"


def toward(fight: AnyFight, mover: AnyFighter, foe: AnyFighter) -> Cell | None:
    """Where a move toward a foe ends. None if the two are side by side, or the mover can get no nearer."""
    return toward_each(fight, mover, [foe]).get(foe)


def toward_each(fight: AnyFight, mover: AnyFighter, foes: list[AnyFighter]) -> dict[AnyFighter, Cell]:
    """`toward` for many foes, without those for whom it is None."""
    apart = [foe for foe in foes if not fight.board.touching(mover, foe)]
    stride = fight.stride(mover) if apart else None
    if not isinstance(stride, int):
        return {}
    return {foe: to for foe, to in zip(apart, fight.board.approach_ends(mover, apart, stride), strict=True) if to}


@action("move", "turn", why_not=_why_not_move, destination=toward, offered=False)
def move(fight: AnyFight, mover: AnyFighter) -> None:
    """Go to another cell."""
    stride = fight.stride(mover)
    way = fight.board.way(mover, fight.destination or mover.at, stride if isinstance(stride, int) else 0) or []
    steps = fight.board.cost(mover, way)
    fight.go(mover, way)
    fight.headline(lambda: f"{mover} moves {fight.board.describe(steps)}")
    fight.moved(mover, steps)


@action("pass", "turn", offered=False)
def pass_(fight: AnyFight, fighter: AnyFighter) -> None:
    """End the turn."""
    fight.headline(f"{fighter} passes")


def _why_not_delay(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: NoOptions) -> str | None:
    if fight.tracker.in_extra or fight.tracker.current != fighter.id:
        return "an extra action is taken at once or not at all"
    if fight.tracker.attacks:
        return "the turn has begun"
    return "already delayed" if fight.tracker.places[fighter.id].delayed else None


@action("delay", "turn", why_not=_why_not_delay, offered=False)
def delay(fight: AnyFight, fighter: AnyFighter) -> None:
    """Act after everyone else who is due."""
    fight.headline(f"{fighter} waits for the others to act")
    fight.tracker.places[fighter.id].delayed = True
    fight.tracker.current = None
    fight.keep_turn()


@action("yield", "turn", offered=False)
def yield_(fight: AnyFight, fighter: AnyFighter) -> None:
    """Give up the fight."""
    fight.headline(f"{fighter} yields", "out")
    fight.tracker.places[fighter.id].yielded = True


MOVE, PASS = move, pass_
COMMON_ACTIONS = (move, pass_, delay, yield_)
