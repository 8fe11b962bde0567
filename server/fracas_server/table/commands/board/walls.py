"""Drawing, changing and deleting walls, windows and doors."""

from msgspec import UNSET
from msgspec.structs import replace

from fracas_schema.commands import Segment, WallCreate, WallDelete, WallEdit
from fracas_schema.documents import MOST_WALLS, Wall
from fracas_schema.values import Refusal
from fracas_server.table.commands.board.cutting import make_way
from fracas_server.table.commands.board.placing import newly_split, step_aside
from fracas_server.table.commands.board.tokens import settle
from fracas_server.table.guards import require_free, with_given
from fracas_server.table.transaction import Transaction


def create(transaction: Transaction, do: WallCreate) -> None:
    require_free(transaction, order=True)
    if do.cut and len(do.segments) > 1:
        raise Refusal("invalid", "Only one segment at a time can be cut in.")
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
                clear=do.clear,
            )
        )
        for segment in do.segments
    ]
    if do.cut:
        make_way(transaction, walls[0])
    transaction.put(*walls)
    transaction.created = walls[0].id
    _played(transaction, f"Draw {_counted(walls)}")


def edit(transaction: Transaction, do: WallEdit) -> None:
    walls = _walls(transaction, do.walls)
    if do.cut and len(walls) > 1:
        raise Refusal("invalid", "Only one wall at a time can be cut in.")
    if do.segment is not UNSET:
        if len(walls) != 1:
            raise Refusal("invalid", "Only one wall at a time can be moved.")
        walls = [replace(walls[0], a=_with_length(do.segment).a, b=do.segment.b)]
    built = [wall if do.kind is UNSET else replace(wall, build=do.kind) for wall in walls]
    if do.cut:
        make_way(transaction, built[0])
    transaction.put(*(_tidy(with_given(wall, do, "door", "secret", "clear")) for wall in built))
    _played(transaction, f"Change {_counted(walls)}")


def delete(transaction: Transaction, do: WallDelete) -> None:
    walls = _walls(transaction, do.walls)
    transaction.remove(*walls)
    _played(transaction, f"Delete {_counted(walls)}")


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
    return wall if wall.build == "door" else replace(wall, door="closed", secret=False, clear=False)


def _counted(walls: list[Wall]) -> str:
    return f"a {walls[0].build}" if len(walls) == 1 else f"{len(walls)} walls"


def _played(transaction: Transaction, label: str) -> None:
    if len(transaction.state.walls) > MOST_WALLS:
        raise Refusal("limit", f"A scene holds at most {MOST_WALLS:,} walls.")
    step_aside(transaction, newly_split(transaction.opening, transaction.state))
    transaction.play(label)
    settle(transaction)
