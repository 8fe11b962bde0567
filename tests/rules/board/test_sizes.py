"""Board coordinates, footprints, and distance by size and by the diagonal rule."""

import random
from itertools import product
from math import dist, sqrt
from typing import get_args

import pytest

from fracas_rules.board.grid import cell_at, distance, footprint, gap, neighbours, point, token_centre
from fracas_schema.exchanges import Grid, GridKind

KINDS = get_args(GridKind)


def grid(kind="square", diagonal="one"):
    return Grid(kind=kind, columns=30, rows=30, scale=1, units="m", diagonal=diagonal)


@pytest.mark.parametrize(
    ("kind", "cell", "centre"),
    [
        ("square", (2, 1), (2.5, 1.5)),
        ("hex-rows-odd", (0, 0), (0.5, 1 / sqrt(3))),
        ("hex-rows-odd", (2, 1), (3, 1 / sqrt(3) + sqrt(3) / 2)),
        ("hex-rows-even", (0, 0), (1, 1 / sqrt(3))),
        ("hex-rows-even", (2, 1), (2.5, 1 / sqrt(3) + sqrt(3) / 2)),
        ("hex-columns-odd", (1, 2), (1 / sqrt(3) + sqrt(3) / 2, 3)),
        ("hex-columns-even", (0, 0), (1 / sqrt(3), 1)),
    ],
)
def test_a_centre_is_in_board_coordinates(kind, cell, centre):
    assert point(grid(kind), cell) == pytest.approx(centre)


@pytest.mark.parametrize("kind", KINDS)
def test_a_point_is_in_the_cell_with_the_nearest_centre_even_off_the_board(kind):
    rng, board = random.Random(kind), grid(kind)
    for _ in range(100):
        place = rng.uniform(-2, 3), rng.uniform(-2, 3)
        nearest = min(product(range(-4, 6), repeat=2), key=lambda cell: dist(point(board, cell), place))
        assert cell_at(board, place) == nearest


def test_a_large_token_on_squares_hangs_from_its_top_left_cell():
    assert footprint(grid(), (3, 4), 2) == ((3, 4), (4, 4), (3, 5), (4, 5))
    assert token_centre(grid(), (3, 4), 2) == (4, 5)


@pytest.mark.parametrize(
    ("kind", "at", "cells"),
    [
        ("hex-rows-odd", (4, 4), ((4, 4), (5, 4), (4, 5))),
        ("hex-rows-odd", (4, 5), ((4, 5), (5, 5), (5, 6))),
        ("hex-rows-even", (4, 4), ((4, 4), (5, 4), (5, 5))),
        ("hex-columns-odd", (4, 4), ((4, 4), (4, 5), (5, 4))),
    ],
)
def test_size_two_on_hexes_is_three_that_meet(kind, at, cells):
    assert footprint(grid(kind), at, 2) == cells


@pytest.mark.parametrize("kind", KINDS[1:])
def test_each_two_sizes_on_hexes_add_a_ring(kind):
    board = grid(kind)
    for size in range(1, 5):
        inner = footprint(board, (9, 9), size)
        assert set(footprint(board, (9, 9), size + 2)) == {
            n for cell in inner for n in (cell, *neighbours(board, cell))
        }
    assert token_centre(board, (9, 9), 3) == pytest.approx(point(board, (9, 9)))


@pytest.mark.parametrize(("rule", "far"), [("one", 5), ("alternate", 6), ("two", 8)])
def test_distance_follows_the_diagonal_rule_but_a_corner_is_always_in_reach(rule, far):
    assert distance(grid(diagonal=rule), (0, 0), (5, 3)) == far
    assert gap(grid(diagonal=rule), (0, 0), 2, (2, 2), 1) == 1
    assert distance(grid("hex-rows-odd", rule), (0, 0), (5, 3)) == 7


@pytest.mark.parametrize("kind", KINDS)
def test_distance_between_tokens_is_between_their_nearest_cells(kind):
    rng, board = random.Random(kind), grid(kind, "alternate")
    for _ in range(150):
        a, b = (((rng.randrange(14), rng.randrange(14)), rng.randint(1, 6)) for _ in "ab")
        pairs = product(footprint(board, *a), footprint(board, *b))
        assert gap(board, *a, *b) == min(distance(board, *pair) for pair in pairs)
