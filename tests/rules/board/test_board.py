"""Boards are drawn: M is the mover, f a friend, X a foe, h a hidden foe, o a fallen one, and T the foe aimed at."""

from itertools import pairwise
from typing import get_args

import pytest

from fracas_rules.board.board import Board
from fracas_rules.engine.action import NoOptions
from fracas_rules.engine.fighter import Fighter
from fracas_schema.exchanges import Grid, GridKind


def drawn(*rows, kind="square"):
    fighters = [
        Fighter(mark, "ours" if mark in "Mf" else "theirs", NoOptions(), NoOptions(), (x, y), hidden=mark == "h")
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark != "."
    ]
    grid = Grid(kind=kind, columns=len(rows[0]), rows=len(rows), scale=2, units="m")
    named = {fighter.id: fighter for fighter in fighters}
    return Board(grid, fighters, lambda fighter: fighter.id == "o"), named["M"], named.get("T")


@pytest.mark.parametrize("mark", ["f", "h", "o"])
def test_friends_the_hidden_and_the_fallen_can_be_passed(mark):
    board, mover, _ = drawn(f"M{mark}.")
    assert board.way(mover, (2, 0), 2) == [(1, 0), (2, 0)]


def test_a_foe_cannot_be_passed_and_nobody_stops_on_a_friend():
    board, mover, _ = drawn(".fMX.")
    assert board.way(mover, (4, 0), 9) is None
    assert board.way(mover, (1, 0), 9) is None
    assert board.within(mover, 9) == [(0, 0)]


def test_the_way_round_counts_against_the_move():
    board, mover, _ = drawn("MX.", ".X.", "...")
    assert board.way(mover, (2, 0), 4) == [(0, 1), (1, 2), (2, 1), (2, 0)]
    assert board.way(mover, (2, 0), 3) is None


@pytest.mark.parametrize("kind", get_args(GridKind))
def test_there_is_a_way_to_just_those_cells_that_are_within_reach(kind):
    board, mover, _ = drawn("..X...", ".MXf..", ".fX.X.", "....X.", ".XX...", kind=kind)
    for most in range(1, 7):
        ways = {(x, y): way for x in range(6) for y in range(5) if (way := board.way(mover, (x, y), most))}
        assert set(ways) == set(board.within(mover, most))
        for way in ways.values():
            assert len(way) <= most
            assert all(board.between(a, b) == 1 for a, b in pairwise([mover.at, *way]))


def test_an_approach_is_straight_and_stops_beside_the_foe_or_when_the_move_runs_out():
    board, mover, foe = drawn(".....", "M...T", ".....")
    assert board.approach(mover, foe, 9) == [(1, 1), (2, 1), (3, 1)]
    assert board.approach(mover, foe, 2) == [(1, 1), (2, 1)]


def test_an_approach_to_a_surrounded_foe_gets_as_near_as_it_can():
    board, mover, foe = drawn("M..fT")
    assert board.approach(mover, foe, 9) == [(1, 0), (2, 0)]
    board, mover, foe = drawn("MfT")
    assert board.approach(mover, foe, 9) == []


def test_an_approach_to_a_foe_who_is_ringed_by_friends_stops_at_the_ring():
    board, mover, foe = drawn("M...fff" + "." * 93, "....fTf", "....fff", *["."] * 97)
    assert board.between(board.approach(mover, foe, 9)[-1], foe.at) == 2


def test_nobody_is_driven_back_onto_another():
    board, mover, foe = drawn("MT.")
    assert board.free_behind(foe, mover) == (2, 0)
    board, mover, foe = drawn("MTX")
    assert board.free_behind(foe, mover) is None


def test_lengths_round_down_to_cells_but_never_to_none():
    board, _, _ = drawn("M")
    assert [board.cells(length) for length in (1, 8, 15)] == [1, 4, 7]


@pytest.mark.parametrize(
    ("kind", "scale", "units", "steps", "told"),
    [
        ("square", 5, "ft", 6, "30 ft"),
        ("square", 10, "m", 2, "20 m"),
        ("square", 1320, "ft", 1, "1 square"),
        ("square", 1320, "ft", 2, "2 squares"),
        ("hex-rows-odd", 1000, "m", 1, "1 hex"),
        ("hex-columns-even", 11, "m", 3, "3 hexes"),
    ],
)
def test_a_distance_is_told_in_units_on_a_battle_map_and_in_cells_on_a_wider_one(kind, scale, units, steps, told):
    grid = Grid(kind=kind, columns=9, rows=9, scale=scale, units=units)
    assert Board(grid, [], lambda _: False).describe(steps) == told
