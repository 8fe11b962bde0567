"""Ways round barriers. M is the mover, F a friend, other capitals foes, and small letters name empty cells."""

import random
from itertools import pairwise
from typing import get_args

import pytest

from fracas_rules.board.board import Board
from fracas_schema.exchanges import Barrier, Grid, GridKind, Terrain
from tests.rules.oracle import Oracle
from tests.rules.plans import Plan, every_cell, random_barriers, token

GRIDS = [("square", "alternate"), ("square", "two"), *((kind, "one") for kind in get_args(GridKind))]


def alone(grid, barriers, at, size=1):
    mover = token(at, size)
    return Board(grid, [mover], lambda _: False, Terrain(tuple(barriers))), mover


def square(columns, rows):
    return Grid(kind="square", columns=columns, rows=rows, scale=1, units="m")


@pytest.mark.parametrize("mark", "|:")
def test_a_way_goes_round_a_wall_or_a_window_without_cutting_its_corner(mark):
    plan = Plan(f"M{mark}t", "", ". .")
    board, who = plan.board()
    assert board.way(who["M"], plan["t"], 3) == board.walk(who["M"], plan["t"]) == [(0, 1), (1, 1), (1, 0)]
    assert board.way(who["M"], plan["t"], 2) is None


def test_no_diagonal_passes_between_two_walls_that_meet():
    plan = Plan("M|.", "-", ". t")
    board, who = plan.board()
    assert board.within(who["M"], 9) == []
    assert board.walk(who["M"], plan["t"]) is None


def test_a_hairline_gap_is_no_door():
    board, mover = alone(square(2, 1), [Barrier((1, 0), (1, 0.47), True), Barrier((1, 0.53), (1, 1), True)], (0, 0))
    assert board.walk(mover, (1, 0)) is None


def test_a_cell_with_a_wall_through_its_centre_is_on_one_side_of_it():
    wall = [Barrier((0, 0), (3, 3), True)]
    sides = [set(board.within(mover, 9)) for board, mover in (alone(square(3, 3), wall, at) for at in ((2, 0), (0, 2)))]
    assert not sides[0] & sides[1]
    assert len(sides[0] | sides[1]) == 7


@pytest.mark.parametrize(("rule", "costs"), [("one", [1, 2, 3]), ("alternate", [1, 3, 4]), ("two", [2, 4, 6])])
def test_diagonals_cost_what_the_rule_says(rule, costs):
    board, who = Plan("M . . .", *[""] * 6, diagonal=rule).board()
    assert board.costs(who["M"], [(1, 1), (2, 2), (3, 3)]) == costs
    assert board.way(who["M"], (3, 3), costs[-1])
    assert board.way(who["M"], (3, 3), costs[-1] - 1) is None


def test_a_large_token_needs_a_door_as_wide_as_itself():
    narrow = Plan("M .|t .", "", ". . . .", "", ". .|. .")
    board, who = narrow.board(sizes={"M": 2})
    assert board.walk(who["M"], narrow["t"]) is None
    assert board.no_room(who["M"], (1, 0)) == "there is no room between the walls"
    assert board.no_room(who["M"], (3, 0)) == "that is off the board"
    board, who = Plan("M .|. .", "", ". . . .", "", ". . . .").board(sizes={"M": 2})
    assert board.way(who["M"], (2, 1), 9) == [(0, 1), (1, 1), (2, 1)]


def test_every_cell_of_a_large_token_is_taken():
    board, who = Plan("M X . t", "", ". . . .").board(sizes={"X": 2})
    assert board.within(who["M"], 9) == [(0, 1)]
    assert board.no_room(who["M"], (2, 1)) == "someone is standing there"


def test_an_unseen_foe_blocks_nothing():
    board, who = Plan("M X .").board(unseen="X")
    assert board.within(who["M"], 2) == [(1, 0), (2, 0)]


def test_no_way_crosses_uncharted_ground_and_no_refusal_tells_what_is_on_it():
    plan = Plan("M u t", "", ". . .")
    board, who = plan.board(uncharted=[plan["u"]])
    assert board.way(who["M"], plan["t"], 2) == board.walk(who["M"], plan["t"]) == [(1, 1), (2, 0)]
    assert board.walk(who["M"], plan["u"]) is None
    for beyond in ("M . . .", "M . .|.", "M . . X"):
        board, who = Plan(beyond, "", ". . . .").board(uncharted=[(3, 0)], sizes={"M": 2})
        assert board.no_room(who["M"], (2, 0)) == "that ground is unexplored"


def test_a_walk_ignores_tokens():
    board, who = Plan("M X Y").board()
    assert board.walk(who["M"], (2, 0)) == [(1, 0), (2, 0)]
    assert board.walk(who["M"], (3, 0)) is None


def test_a_walk_follows_a_maze_over_the_largest_board():
    walls = [Barrier((row % 2, row), (499 + row % 2, row), True) for row in range(1, 500)]
    board, mover = alone(square(500, 500), walls, (499, 0))
    assert len(board.walk(mover, (499, 499))) == 500 * 500 - 1


def test_an_approach_ends_on_the_foes_side_of_a_wall():
    board, who = Plan("M|T", "", ".|.", "", ". .").board()
    assert board.approach(who["M"], who["T"], 9) == [(0, 1), (0, 2), (1, 2), (1, 1)]
    assert board.approach(who["M"], who["T"], 1) == [(0, 1)]
    assert board.steps_round(who["M"], who["T"]) == 5


def test_an_approach_goes_up_to_a_foe_in_the_doorway_and_nowhere_if_there_is_no_door():
    board, who = Plan("M . .|T", "", ". . .|.", "", ". . X .").board()
    assert board.steps_to(who["X"], board.approach(who["M"], who["T"], 9)[-1]) == 1
    board, who = Plan("M . .|T").board()
    assert board.approach(who["M"], who["T"], 9) == []
    assert board.steps_round(who["M"], who["T"]) is None


def test_nobody_is_driven_back_through_a_window():
    board, who = Plan("M T:.").board()
    assert board.free_behind(who["T"], who["M"]) is None


def test_large_tokens_touch_if_any_of_their_nearest_cells_do():
    board, who = Plan("M .|T .", "", ". . . .").board(sizes={"M": 2, "T": 2})
    assert board.touching(who["M"], who["T"])
    board, who = Plan("M .|T .", "", ". .:. .").board(sizes={"M": 2, "T": 2})
    assert board.barrier(who["M"], who["T"]) == "a window is in the way"
    assert board.barrier(who["M"], who["T"], missile=True) is None


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize(("kind", "diagonal"), GRIDS)
def test_among_random_walls_every_way_is_open_and_cheapest_and_none_is_missed(kind, diagonal, size):
    rng = random.Random(f"{kind}{diagonal}{size}")
    grid = Grid(kind=kind, columns=9, rows=8, scale=1, units="m", diagonal=diagonal)
    barriers = random_barriers(rng, grid, 16 // size**2 + 1)
    oracle = Oracle(grid, barriers)
    start = rng.choice([cell for cell in every_cell(grid) if oracle.stands(cell, size)])
    board, mover = alone(grid, barriers, start, size)
    costs = oracle.costs(start, size)
    assert set(board.within(mover, 4)) == {cell for cell, cost in costs.items() if 0 < cost <= 4}
    for cell in every_cell(grid):
        for way in (board.way(mover, cell, 99), board.walk(mover, cell)):
            assert (None if way is None else board.cost(mover, way)) == costs.get(cell)
            assert all(oracle.steps(*step, size) for step in pairwise([start, *(way or ())]))
