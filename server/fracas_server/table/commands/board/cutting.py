"""Makes way for a new wall, window or door. One that was only laid on top of another would open onto it."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from fracas_rules.interface import nearest_on
from fracas_schema.documents import Wall
from fracas_schema.values import Point
from fracas_server.table.transaction import Transaction

# All lengths are in cell widths.
_SAME = 0.02
_JOINED = 0.1
"""Ends that are nearer than this have no gap between them that sight passes."""
_BESIDE = 0.3
"""A door or a window is meant for a wall that runs this near to it."""
_MOST_BOW = 1.3
"""How many times longer than a door the curve that it replaces may be. Round a square corner it is 1.41."""


class _Piece(NamedTuple):
    """The part of a wall that lies abreast of the new one, with its ends measured along that and off it."""

    wall: Wall
    near: Point
    far: Point

    @property
    def furthest_off(self) -> float:
        return max(abs(self.near[1]), abs(self.far[1]))

    @property
    def steep(self) -> bool:
        return abs(self.far[1] - self.near[1]) > self.far[0] - self.near[0]


class _Line:
    def __init__(self, a: Point, b: Point) -> None:
        self.a, self.length = a, dist(a, b)
        self._dx, self._dy = (b[0] - a[0]) / self.length, (b[1] - a[1]) / self.length

    def measure(self, place: Point) -> Point:
        """How far along the line a place is, and how far off it."""
        x, y = place[0] - self.a[0], place[1] - self.a[1]
        return x * self._dx + y * self._dy, y * self._dx - x * self._dy

    def place(self, measured: Point) -> Point:
        (x, y), (along, off) = self.a, measured
        return round(x + along * self._dx - off * self._dy, 6), round(y + along * self._dy + off * self._dx, 6)

    def abreast(self, walls: Iterable[Wall]) -> Iterator[_Piece]:
        for wall in walls:
            near, far = sorted(map(self.measure, (wall.a, wall.b)))
            if near[0] < self.length - _SAME and far[0] > _SAME:
                yield _Piece(wall, self._clipped(near, far), self._clipped(far, near))

    def _clipped(self, end: Point, other: Point) -> Point:
        along = min(max(end[0], 0), self.length)
        if along == end[0]:
            return end
        return along, end[1] + (other[1] - end[1]) * (along - end[0]) / (other[0] - end[0])


def make_way(transaction: Transaction, new: Wall) -> None:
    """Take out what lies along a wall, and join to it whatever ended on that, so that no gap is left."""
    line = _Line(new.a, new.b)
    others = [wall for wall in transaction.state.walls.values() if wall.id != new.id]
    pieces = list(line.abreast(others))
    if new.build == "wall":
        # Two walls side by side are one thick wall, and harm nothing.
        taken = [p for p in pieces if p.furthest_off <= (_SAME if p.wall.build == "wall" or p.steep else _BESIDE)]
    else:
        taken = list(dict.fromkeys([*(p for p in pieces if _is_beside(line, p)), *_bow(line, pieces)]))
    gone = {piece.wall.id for piece in taken}
    built = [rest for piece in taken for rest in _rests(line, piece)]
    ends = {end for wall in (*built, *others) if wall.id not in gone for end in (wall.a, wall.b)}
    for end in sorted(_left_loose(line, ends, taken)):
        built.append(Wall(id="", scene=new.scene, a=end, b=nearest_on(new.a, new.b, end)))
    transaction.remove(*(piece.wall for piece in taken))
    transaction.put(*(replace(wall, id=transaction.chance.new_id(f"rest of wall {wall.a} {wall.b}")) for wall in built))


def _is_beside(line: _Line, piece: _Piece) -> bool:
    """The sides of a passage, which a door is drawn across, are not beside it."""
    at_an_end = piece.far[0] < _BESIDE or piece.near[0] > line.length - _BESIDE
    return piece.furthest_off <= _BESIDE and not (piece.steep and at_an_end)


def _bow(line: _Line, pieces: list[_Piece]) -> tuple[_Piece, ...]:
    """The curved wall that runs from one end of the line to the other, if there is one."""
    longest = _MOST_BOW * line.length
    runs: list[tuple[float, tuple[_Piece, ...]]] = []
    for piece in sorted(pieces, key=lambda piece: piece.near):
        runs = [run for run in runs if run[1][-1].far[0] >= piece.near[0] - _JOINED]
        before = [run for run in runs if dist(run[1][-1].far, piece.near) <= _JOINED]
        if piece.near[0] <= _JOINED and abs(piece.near[1]) <= _BESIDE:
            before.append((0.0, ()))
        if before:
            length, chain = max(before, key=lambda run: len(run[1]))
            length, chain = length + dist(piece.near, piece.far), (*chain, piece)
            if length <= longest:
                if piece.far[0] >= line.length - _SAME and abs(piece.far[1]) <= _BESIDE:
                    return chain
                runs.append((length, chain))
    return ()


def _rests(line: _Line, piece: _Piece) -> Iterator[Wall]:
    """However short: the least gap would let sight through. A stump of a door or a window is made plain wall."""
    wall = piece.wall
    first, last = sorted((wall.a, wall.b), key=line.measure)
    for a, b in ((first, line.place(piece.near)), (line.place(piece.far), last)):
        if (length := dist(a, b)) > 1e-5:
            yield replace(wall, id="", a=a, b=b) if length > _BESIDE else Wall(id="", scene=wall.scene, a=a, b=b)


def _left_loose(line: _Line, ends: Iterable[Point], taken: list[_Piece]) -> Iterator[Point]:
    """The ends that touched what is taken out, and do not touch the line."""
    aside = [piece for piece in taken if piece.furthest_off > _SAME]
    reach = max((piece.furthest_off for piece in aside), default=0) + _JOINED
    for end in ends if aside else ():
        at = line.measure(end)
        away = dist(at, nearest_on((0, 0), (line.length, 0), at))
        if _SAME < away <= reach and any(dist(at, nearest_on(p.near, p.far, at)) <= _JOINED for p in aside):
            yield end
