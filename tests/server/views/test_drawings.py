"""Drawings under fog. Anna has explored all that lies left of the wall at x = 5."""

import random
from math import dist

import pytest

from fracas_rules.interface import cell_at
from fracas_server.table import masks
from fracas_server.views.drawings import LONGEST_UNDER_FOG
from tests.server.table.rooms import Rooms, from_runs


def seen(table, shape, points, **fields):
    table.gm.do("drawing.create", shape=shape, points=points, **fields)
    return [(drawing["shape"], drawing["points"]) for drawing in table.alice.view["drawings"].values()]


@pytest.mark.parametrize(
    ("shape", "points", "parts"),
    [
        ("line", [[1, 2], [9, 6]], [[[1, 2], [5, 4]]]),
        ("line", [[-3, 2.5], [9, 2.5]], [[[0, 2.5], [5, 2.5]]]),
        ("line", [[3, 2], [8, 2], [8, 4], [2, 4], [2, 6]], [[[3, 2], [5, 2]], [[5, 4], [2, 4], [2, 6]]]),
        ("rectangle", [[9, 7], [3, 2]], [[[3, 2], [5, 2]], [[5, 7], [3, 7], [3, 2]]]),
        ("line", [[6, 2], [9, 9]], []),
        ("line", [[8, 8], [8, 8]], []),
    ],
)
def test_only_the_explored_parts_are_sent(shape, points, parts):
    assert seen(Rooms(), shape, points) == [("line", part) for part in parts]


def test_an_ellipse_whose_corners_are_both_unexplored_shows_its_explored_arcs():
    arcs = seen(Rooms(), "ellipse", [[-2, 2], [8, 8]])
    assert len(arcs) == 2
    for _, points in arcs:
        assert {points[0][0], points[-1][0]} == {0, 5}
        assert all(((x - 3) / 5) ** 2 + ((y - 5) / 3) ** 2 == pytest.approx(1, abs=0.01) for x, y in points)


def test_a_rectangle_along_the_walls_of_an_explored_room_is_whole():
    assert seen(Rooms(), "rectangle", [[0, 0], [5, 8]]) == [("rectangle", [[0, 0], [5, 8]])]


def test_a_label_shows_where_its_point_is_explored():
    table = Rooms()
    assert seen(table, "label", [[8, 5]], text="Gold") == []
    assert seen(table, "label", [[2, 5]], text="Hall") == [("label", [[2, 5]])]


def test_the_rest_appears_as_it_is_explored_and_a_player_has_all_of_their_own():
    table, line = Rooms(), [[1, 5.5], [9, 5.5]]
    table.alice.connect()
    own = table.alice.do("drawing.create", shape="line", points=[[1, 1], [19, 1]])
    other = table.gm.do("drawing.create", shape="line", points=line)
    assert set(table.alice.followed["drawings"]) == {own, f"{other}/0"}
    table.alice.do("door.set", wall=table.door, door="open")
    assert {key: each["points"] for key, each in table.alice.followed["drawings"].items()} == {
        own: [[1, 1], [19, 1]],
        other: line,
    }


def test_an_endless_scribble_is_cut_short():
    ((_, points),) = seen(Rooms(), "line", [[0.5, 1.5], [4.5, 1.5]] * 1000)
    assert len(points) == LONGEST_UNDER_FOG // 4 + 1


@pytest.mark.parametrize("kind", ["square", "hex-rows-odd", "hex-rows-even", "hex-columns-odd", "hex-columns-even"])
def test_any_line_shows_as_much_of_its_length_as_is_explored(kind):
    table, rng, samples = Rooms(sight="off"), random.Random(kind), 2000
    table.gm.do("scene.edit", grid=table.gm.view["scene"]["grid"] | {"kind": kind})
    table.gm.do("fog.paint", paint="cover", cells=[[rng.randrange(12), rng.randrange(12)] for _ in range(80)])
    grid, explored = table.state.scene.grid, from_runs(table.alice.view["fog"]["explored"])
    for _ in range(10):
        a, b = ([rng.uniform(0, 12), rng.uniform(0, 12)] for _ in "ab")
        shares = [(n + 0.5) / samples for n in range(samples)]
        along = [cell_at(grid, (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)) for t in shares]
        expected = dist(a, b) * sum(masks.holds(grid, explored, cell) for cell in along) / samples
        assert sum(dist(*points) for _, points in seen(table, "line", [a, b])) == pytest.approx(expected, abs=0.05)
        table.gm.do("ruling.undo")
