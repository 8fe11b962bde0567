import pytest

from fracas_rules.board.areas import area_cells
from fracas_rules.board.grid import distance
from fracas_schema.exchanges import Barrier, Grid, Terrain

SQUARES = Grid(kind="square", columns=9, rows=5, scale=1, units="m", diagonal="alternate")
HEXES = Grid(kind="hex-rows-odd", columns=20, rows=20, scale=1, units="m")


def drawn(cells):
    return ["".join("#" if (column, row) in cells else "." for column in range(9)) for row in range(5)]


def test_a_burst_follows_the_boards_measure_of_distance():
    cells = area_cells(SQUARES, Terrain(), "burst", 2, (0, 0), (4, 2))
    assert drawn(cells) == ["...###...", "..#####..", "..#####..", "..#####..", "...###..."]


def test_a_cone_is_sixty_degrees_wide_and_leaves_out_the_user():
    cells = area_cells(SQUARES, Terrain(), "cone", 5, (0, 2), (1, 2))
    assert drawn(cells) == ["....#....", "..####...", ".#####...", "..####...", "....#...."]


def test_a_line_runs_its_whole_length_past_the_cell_aimed_at():
    assert area_cells(SQUARES, Terrain(), "line", 4, (0, 0), (1, 1)) == ((1, 1), (2, 2), (3, 3))


@pytest.mark.parametrize(("opaque", "widest"), [(True, 4), (False, 6)])
def test_a_wall_stops_an_area_and_a_window_does_not(opaque, widest):
    cells = area_cells(SQUARES, Terrain((Barrier((5, 0), (5, 5), opaque),)), "burst", 2, (0, 0), (4, 2))
    assert max(column for column, _ in cells) == widest


@pytest.mark.parametrize("radius", [0, 1, 4])
def test_a_burst_on_hexes_is_rings(radius):
    assert len(area_cells(HEXES, Terrain(), "burst", radius, (0, 0), (10, 10))) == 1 + 3 * radius * (radius + 1)


@pytest.mark.parametrize("to", [(11, 10), (13, 7), (4, 12), (10, 3)])
def test_a_line_on_hexes_has_a_cell_at_every_distance(to):
    cells = area_cells(HEXES, Terrain(), "line", 6, (10, 10), to)
    assert {distance(HEXES, (10, 10), cell) for cell in cells} == {1, 2, 3, 4, 5, 6}
