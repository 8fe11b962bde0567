"""The actions that every rule set has: move, pass, delay and yield."""

from fracas_rules.engine.action import Action, NoOptions
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.values import Cell


def _why_not_move(fight: AnyFight, mover: AnyFighter, _: AnyFighter, options: NoOptions) -> str | None:
    stride, to, board = fight.rules.ruleset.stride(fight, mover), fight.destination, fight.board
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


def _move(fight: AnyFight, mover: AnyFighter, _: AnyFighter, options: NoOptions) -> None:
    ruleset, to = fight.rules.ruleset, fight.destination or mover.at
    stride = ruleset.stride(fight, mover)
    way = fight.board.way(mover, to, stride if isinstance(stride, int) else 0) or []
    steps = fight.board.cost(mover, way)
    fight.go(mover, way)
    fight.headline(f"{mover} moves {fight.board.describe(steps)}")
    ruleset.moved(fight, mover, steps)


def toward(fight: AnyFight, mover: AnyFighter, foe: AnyFighter) -> Cell | None:
    """Where a move toward a foe ends. None if the two are side by side, or the mover can get no nearer."""
    return toward_each(fight, mover, [foe]).get(foe)


def toward_each(fight: AnyFight, mover: AnyFighter, foes: list[AnyFighter]) -> dict[AnyFighter, Cell]:
    """`toward` for many foes, without those for whom it is None."""
    apart = [foe for foe in foes if not fight.board.touching(mover, foe)]
    stride = fight.rules.ruleset.stride(fight, mover) if apart else None
    if not isinstance(stride, int):
        return {}
    return {foe: to for foe, to in zip(apart, fight.board.approach_ends(mover, apart, stride), strict=True) if to}


def _pass(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: NoOptions) -> None:
    fight.headline(f"{fighter} passes")


def _why_not_delay(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: NoOptions) -> str | None:
    if fight.tracker.in_extra or fight.tracker.current != fighter.id:
        return "an extra action is taken at once or not at all"
    return "already delayed" if fight.tracker.places[fighter.id].delayed else None


def _delay(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: NoOptions) -> None:
    fight.headline(f"{fighter} waits for the others to act")
    fight.tracker.places[fighter.id].delayed = True
    fight.tracker.current = None
    fight.keep_turn()


def _yield(fight: AnyFight, fighter: AnyFighter, _: AnyFighter, options: NoOptions) -> None:
    fight.headline(f"{fighter} yields", "out")
    fight.tracker.places[fighter.id].yielded = True


MOVE = Action(
    id="move",
    label="Move",
    icon="move",
    group="turn",
    summary="Go to another cell.",
    resolve=_move,
    aim="self",
    why_not=_why_not_move,
    destination=toward,
    chancy=False,
    offered=False,
)
PASS, DELAY, YIELD = (
    Action(
        id=name,
        label=name.capitalize(),
        icon=name,
        group="turn",
        summary=summary,
        resolve=resolve,
        aim="self",
        why_not=why_not,
        chancy=False,
        offered=False,
    )
    for name, summary, resolve, why_not in (
        ("pass", "End the turn.", _pass, None),
        ("delay", "Act after everyone else who is due.", _delay, _why_not_delay),
        ("yield", "Give up the fight.", _yield, None),
    )
)
COMMON_ACTIONS = (MOVE, PASS, DELAY, YIELD)
