from itertools import product
from math import dist
from typing import get_args

import pytest

from fracas_rules.board.grid import distance, metres, neighbours, onward, point
from fracas_schema.exchanges import Grid, GridKind

KINDS = get_args(GridKind)
CELLS = list(product(range(7), range(6)))


def grid(kind, units="m"):
    return Grid(kind=kind, columns=7, rows=6, scale=1, units=units)


def behind(board, cell, seen_from):
    (x, y), (from_x, from_y) = point(board, cell), point(board, seen_from)
    return onward(board, cell, (x - from_x, y - from_y))


@pytest.mark.parametrize(
    ("kind", "corners"),
    [
        ("square", {(1, 1), (3, 1), (1, 3), (3, 3)}),
        # The odd rows stand half a hex to the right, so an even row touches their cells to its left.
        ("hex-rows-odd", {(1, 1), (1, 3)}),
        ("hex-rows-even", {(3, 1), (3, 3)}),
        ("hex-columns-odd", {(1, 1), (3, 1)}),
        ("hex-columns-even", {(1, 3), (3, 3)}),
    ],
)
def test_the_neighbours_of_a_cell(kind, corners):
    assert set(neighbours(grid(kind), (2, 2))) == {(2, 1), (2, 3), (1, 2), (3, 2)} | corners


@pytest.mark.parametrize("kind", KINDS)
def test_distance_is_the_fewest_steps_between_neighbours(kind):
    for start in CELLS:
        steps, queue = {start: 0}, [start]
        for cell in queue:
            for beside in neighbours(grid(kind), cell):
                if beside not in steps:
                    steps[beside] = steps[cell] + 1
                    queue.append(beside)
        assert steps == {cell: distance(grid(kind), start, cell) for cell in CELLS}


def test_distance_on_hexes_is_in_hex_steps_and_not_square_ones():
    assert distance(grid("square"), (0, 0), (4, 4)) == 4
    assert distance(grid("hex-rows-odd"), (0, 0), (4, 4)) == 6


@pytest.mark.parametrize("kind", KINDS[1:])
def test_neighbouring_hexes_are_one_width_apart(kind):
    for beside in neighbours(grid(kind), (3, 3)):
        assert dist(point(grid(kind), (3, 3)), point(grid(kind), beside)) == pytest.approx(1)


@pytest.mark.parametrize("kind", KINDS)
def test_behind_is_one_step_further_away(kind):
    for source in CELLS:
        if source != (3, 3):
            cell = behind(grid(kind), (3, 3), source)
            assert cell in neighbours(grid(kind), (3, 3))
            assert distance(grid(kind), source, cell) == distance(grid(kind), source, (3, 3)) + 1


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_is_behind_the_edge_or_oneself(kind):
    assert behind(grid(kind), (0, 2), (1, 2)) is None
    assert behind(grid(kind), (2, 2), (2, 2)) is None


def test_feet_are_turned_into_metres():
    assert metres(grid("square", "ft"), 10) == pytest.approx(3.048)
