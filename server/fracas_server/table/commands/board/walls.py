"""Drawing, changing and deleting walls, windows and doors."""

from math import dist

from msgspec import UNSET
from msgspec.structs import replace

from fracas_schema.board_commands import Segment, WallCreate, WallDelete, WallEdit
from fracas_schema.documents import MOST_WALLS, Wall
from fracas_schema.values import Point, Refusal
from fracas_server.table.commands.board.tokens import settle
from fracas_server.table.guards import require_free, with_given
from fracas_server.table.transaction import Transaction

_SAME = 0.02
"""Places that are nearer than this, in cell widths, are one."""


def create(transaction: Transaction, do: WallCreate) -> None:
    require_free(transaction, order=True)
    if do.cut and len(do.segments) > 1:
        raise Refusal("invalid", "Only one segment at a time can be cut in.")
    if do.cut:
        _make_way(transaction, _with_length(do.segments[0]))
    if len(transaction.state.walls) + len(do.segments) > MOST_WALLS:
        raise Refusal("limit", f"A scene holds at most {MOST_WALLS:,} walls.")
    scene = transaction.state.scene.id
    walls = [
        _tidy(
            Wall(
                id=transaction.chance.new_id(f"wall {_with_length(segment)}"),
                scene=scene,
                a=segment.a,
                b=segment.b,
                build=do.kind,
                door=do.door,
                secret=do.secret,
            )
        )
        for segment in do.segments
    ]
    transaction.put(*walls)
    transaction.created = walls[0].id
    _played(transaction, f"Draw {_counted(walls)}")


def edit(transaction: Transaction, do: WallEdit) -> None:
    walls = _walls(transaction, do.walls)
    if do.segment is not UNSET:
        if len(walls) != 1:
            raise Refusal("invalid", "Only one wall at a time can be moved.")
        walls = [replace(walls[0], a=_with_length(do.segment).a, b=do.segment.b)]
    built = [wall if do.kind is UNSET else replace(wall, build=do.kind) for wall in walls]
    transaction.put(*(_tidy(with_given(wall, do, "door", "secret")) for wall in built))
    _played(transaction, f"Change {_counted(walls)}")


def delete(transaction: Transaction, do: WallDelete) -> None:
    walls = _walls(transaction, do.walls)
    transaction.remove(*walls)
    _played(transaction, f"Delete {_counted(walls)}")


def _make_way(transaction: Transaction, segment: Segment) -> None:
    """A door that was only laid on top of a wall would open onto it."""
    a, length = segment.a, dist(segment.a, segment.b)
    dx, dy = (segment.b[0] - a[0]) / length, (segment.b[1] - a[1]) / length

    def along(point: Point) -> float:
        return (point[0] - a[0]) * dx + (point[1] - a[1]) * dy

    for wall in transaction.state.walls.values():
        near, far = sorted((wall.a, wall.b), key=along)
        overlaps = along(near) < length - _SAME and along(far) > _SAME
        if wall.build != "wall" or not overlaps or max(_off_line(end, near, far) for end in (a, segment.b)) > _SAME:
            continue
        transaction.remove(wall)
        for start, end, left in ((near, a, -along(near)), (segment.b, far, along(far) - length)):
            # However short the rest is: the least gap would let sight through.
            if left > 0:
                transaction.put(replace(wall, id=transaction.chance.new_id(f"rest of wall {wall.id}"), a=start, b=end))


def _off_line(point: Point, a: Point, b: Point) -> float:
    """How far a point is from the endless line through two others."""
    return abs((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / (dist(a, b) or 1)


def _walls(transaction: Transaction, wall_ids: tuple[str, ...]) -> list[Wall]:
    walls = transaction.state.walls
    if not wall_ids or any(wall_id not in walls for wall_id in wall_ids):
        raise Refusal("not-found", "There is no such wall on this scene.")
    require_free(transaction, order=True)
    return [walls[wall_id] for wall_id in dict.fromkeys(wall_ids)]


def _with_length(segment: Segment) -> Segment:
    if segment.a == segment.b:
        raise Refusal("invalid", "A wall needs two different ends.")
    return segment


def _tidy(wall: Wall) -> Wall:
    return wall if wall.build == "door" else replace(wall, door="closed", secret=False)


def _counted(walls: list[Wall]) -> str:
    return f"a {walls[0].build}" if len(walls) == 1 else f"{len(walls)} walls"


def _played(transaction: Transaction, label: str) -> None:
    transaction.play(label)
    settle(transaction)
