import random
from itertools import pairwise
from math import cos, sin, tau
from typing import get_args

import pytest

from fracas_rules.board.grid import distance
from fracas_rules.board.sight import sees_segment, visible_barriers, visible_cells
from fracas_schema.exchanges import Barrier, Grid, GridKind, Terrain
from tests.rules.oracle import Oracle
from tests.rules.plans import Plan, every_cell, random_barriers

GRID = Grid(kind="square", columns=12, rows=12, scale=1, units="m")


def cells_seen(grid, terrain, *eyes, reach=24):
    bits = visible_cells(grid, terrain, eyes, reach)
    return {(column, row) for column, row in every_cell(grid) if bits >> row * grid.columns + column & 1}


def walls(*ends):
    return Terrain(tuple(Barrier(a, b, True) for a, b in ends))


def test_a_wall_blocks_sight_and_a_window_does_not():
    plan = Plan("e .:. .|. f")
    assert visible_cells(plan.grid, plan.terrain, (plan["e"],), 24) == 0b001111
    assert visible_cells(plan.grid, plan.terrain, (plan["e"], plan["f"]), 1) == 0b110011
    assert visible_cells(plan.grid, plan.terrain, (), 24) == 0


def test_sight_does_not_leak_through_a_corner_or_a_hairline_gap():
    plan = Plan("e|.", "-", ". .")
    assert cells_seen(plan.grid, plan.terrain, plan["e"]) == {plan["e"]}
    gapped = walls(((3, 0), (3, 5.47)), ((3.01, 5.53), (3, 12)), ((8, 0), (8, 12)))
    assert max(column for column, _ in cells_seen(GRID, gapped, (1, 5))) == 2
    assert visible_barriers(GRID, gapped, ((1, 5),), 24) == {0, 1}


def test_a_barrier_is_seen_if_any_part_is_but_not_from_behind_another():
    terrain = walls(((4, 0), (4, 6)), ((8, 0), (8, 11)), ((6, 1), (6, 4)), ((4, 3), (6, 3)))
    assert visible_barriers(GRID, terrain, ((1, 2),), 24) == {0}
    assert visible_barriers(GRID, terrain, ((1, 4),), 24) == {0, 1}


def test_a_window_and_the_wall_beyond_it_are_seen_within_reach():
    plan = Plan("e .:. .|.|.")
    assert [visible_barriers(plan.grid, plan.terrain, (plan["e"],), reach) for reach in (1, 2, 3, 9)] == [
        {0}, {0}, {0, 1}, {0, 1}
    ]  # fmt: skip


def test_every_piece_of_a_round_room_is_seen_and_nothing_outside():
    ring = [(6 + 3 * cos(tau * n / 200), 6 + 3 * sin(tau * n / 200)) for n in range(201)]
    terrain = walls(*pairwise(ring), ((11, 0), (11, 12)))
    assert visible_barriers(GRID, terrain, ((5, 6),), 24) == set(range(200))


def test_an_opening_is_seen_like_a_barrier():
    terrain = walls(((4, 0), (4, 6)))
    assert sees_segment(GRID, terrain, ((1, 4),), 24, (8, 0), (8, 11))
    assert not sees_segment(GRID, terrain, ((1, 2),), 24, (8, 0), (8, 11))
    assert not sees_segment(GRID, terrain, ((1, 3),), 24, (4, 3), (5, 3))
    assert sees_segment(GRID, terrain, ((1, 3),), 24, (4, 6), (4, 7))
    assert not sees_segment(GRID, terrain, ((1, 3),), 1, (4, 6), (4, 7))
    assert sees_segment(GRID, terrain, ((1, 3),), 2, (0, 3.5), (3, 3.5))


@pytest.mark.parametrize(("kind", "diagonal"), [("square", "alternate"), *((k, "one") for k in get_args(GridKind))])
def test_among_random_walls_just_the_cells_with_a_clear_line_are_seen(kind, diagonal):
    rng = random.Random(kind + diagonal)
    grid = Grid(kind=kind, columns=22, rows=18, scale=1, units="m", diagonal=diagonal)
    for count, longest in ((10, 9), (150, 0.6)):
        terrain = Terrain(random_barriers(rng, grid, count, longest))
        opaque = [barrier for barrier in terrain.barriers if barrier.opaque]
        strict, lax = Oracle(grid, opaque, 0.06), Oracle(grid, opaque, 0.04)
        eye = rng.choice(every_cell(grid))
        near = [cell for cell in every_cell(grid) if distance(grid, eye, cell) <= 11]
        seen = cells_seen(grid, terrain, eye, reach=11)
        assert {cell for cell in near if strict.clear(eye, cell)} <= seen <= {c for c in near if lax.clear(eye, c)}
