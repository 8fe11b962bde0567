"""A door or a window that is drawn along a wall takes its place, and leaves no gap."""

import random
from itertools import pairwise
from math import cos, sin, tau

import pytest

from fracas_server.table import masks
from tests.server.table.rooms import Rooms, from_runs, names

MIDDLE, RADIUS = (12.5, 12.5), 3


def on_the_tower(turn, radius=RADIUS):
    """`turn` is the share of a full turn, from due east."""
    return MIDDLE[0] + radius * cos(turn * tau), MIDDLE[1] + radius * sin(turn * tau)


def tower(roughness=0.0, seed=0):
    """Anna stands in a round room of 48 short walls, as map makers export a curve."""
    rooms, chance = Rooms(), random.Random(seed)
    ring = [on_the_tower(part / 48, RADIUS + chance.uniform(-roughness, roughness)) for part in range(48)]
    rooms.gm.do("wall.create", segments=[{"a": a, "b": b} for a, b in pairwise([*ring, ring[0]])])
    rooms.gm.do("token.move", token=rooms.anna, to=[12, 12])
    rooms.gm.do("token.move", token=rooms.viktor, to=[18, 12])
    return rooms


def sees_out(rooms):
    edge = [(x, y) for x in range(7, 19) for y in range(7, 19) if x in (7, 18) or y in (7, 18)]
    visible = from_runs(rooms.alice.view["fog"]["visible"])
    return any(masks.holds(rooms.state.scene.grid, visible, cell) for cell in edge)


def kinds_on(rooms, x):
    """The walls that run down one line of the grid, as their rows and their kind."""
    walls = [wall for wall in rooms.gm.view["walls"].values() if wall["a"][0] == wall["b"][0] == x]
    return sorted((*sorted((wall["a"][1], wall["b"][1])), wall["kind"]) for wall in walls)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (on_the_tower(-0.03), on_the_tower(0.03)),
        (on_the_tower(0.12), on_the_tower(-0.12)),
        ((15.25, 12), (15.25, 13)),
        ((15.7, 12), (15.7, 13)),
    ],
    ids=["on the curve", "a quarter of the way round", "just inside", "just outside"],
)
def test_a_door_along_a_curve_is_tight_when_shut_and_a_way_out_when_open(a, b):
    rooms = tower()
    before = rooms.played()
    door = rooms.draw(a, b, kind="door", cut=True)
    assert not sees_out(rooms)
    rooms.gm.do("door.set", wall=door, door="open")
    assert names(rooms.alice) == ["Anna", "Viktor"]
    assert len(rooms.alice.ask("path", token=rooms.anna, to=[17, 12])["cells"]) == 1 + 5
    for _ in range(2):
        rooms.gm.do("ruling.undo")
    assert rooms.played() == before


@pytest.mark.parametrize("seed", range(12))
def test_a_door_anywhere_in_a_rough_cave_wall_is_tight_and_opens(seed):
    rooms, chance = tower(roughness=0.12, seed=seed), random.Random(seed)
    start = chance.random()
    door = rooms.draw(on_the_tower(start), on_the_tower(start + chance.uniform(0.08, 0.14)), kind="door", cut=True)
    assert not sees_out(rooms)
    rooms.gm.do("door.set", wall=door, door="open")
    assert sees_out(rooms)


def test_a_wall_that_met_the_curve_is_carried_on_to_the_door():
    rooms = tower()
    rooms.draw(on_the_tower(0), (20, 12.5))
    rooms.draw(on_the_tower(-0.125), on_the_tower(0.125), kind="door", cut=True)
    ends = [[*wall["a"], *wall["b"]] for wall in rooms.gm.view["walls"].values()]
    assert pytest.approx([*on_the_tower(0), on_the_tower(0.125)[0], 12.5]) in ends


@pytest.mark.parametrize(
    "corners",
    [[(10, 10), (10, 11), (11, 11)], [(10, 10), (10, 11), (14, 11), (14, 10)]],
    ids=["a corner", "an alcove"],
)
def test_a_door_across_a_recess_leaves_its_walls(corners):
    rooms = Rooms()
    walls = {rooms.draw(a, b) for a, b in pairwise(corners)}
    rooms.draw(corners[0], corners[-1], kind="door", cut=True)
    assert walls <= rooms.state.walls.keys()


@pytest.mark.parametrize("old", ["window", "door"])
@pytest.mark.parametrize("new", ["window", "door", "wall"])
def test_what_is_drawn_over_a_window_or_a_door_replaces_that_much_of_it(old, new):
    rooms = Rooms()
    rooms.draw((10, 1), (10, 4), kind=old)
    rooms.draw((10, 1.1), (10, 2), kind=new, cut=True)
    assert kinds_on(rooms, 10) == [(1, 1.1, "wall"), (1.1, 2, new), (2, 4, old)]


def test_a_door_that_is_stretched_along_its_wall_cuts_further_into_it():
    rooms = Rooms()
    rooms.gm.do("wall.edit", walls=[rooms.door], segment={"a": [5, 5], "b": [5, 7]}, cut=True)
    assert kinds_on(rooms, 5) == [(0, 5, "wall"), (5, 7, "door"), (7, 20, "wall")]


def test_a_door_goes_through_both_faces_of_a_thick_wall_but_a_wall_leaves_its_neighbour():
    rooms = Rooms()
    rooms.draw((5.2, 0), (5.2, 5), cut=True)
    assert kinds_on(rooms, 5)[0] == kinds_on(rooms, 5.2)[0] == (0, 5, "wall")
    rooms.draw((5, 2), (5, 3), kind="door", cut=True)
    assert kinds_on(rooms, 5.2) == [(0, 2, "wall"), (3, 5, "wall")]
