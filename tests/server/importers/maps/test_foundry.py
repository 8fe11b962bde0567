import itertools
import math

import pytest

from fracas_rules.board.grid import cell_at, point
from fracas_rules.engine.rules import find_ruleset
from fracas_schema.pictures import Placement
from fracas_server.importers.maps.map import Scale
from tests.server.importers.samples import ends, foundry, picture, read, refusal, wall

USUAL = find_ruleset("t2k").grid
STRIDE = 100 * math.sqrt(3) / 2
HEX_KINDS = {2: "hex-rows-odd", 3: "hex-rows-even", 4: "hex-columns-odd", 5: "hex-columns-even"}


def test_walls_are_measured_from_the_picture_and_not_from_the_padding():
    found = read(foundry(walls=[wall(300, 200, 550, 400)]))
    assert ends(found) == [((0, 0), (2.5, 2))]
    assert (found.layout.columns, found.layout.rows, found.layout.placement) == (10, 8, Placement(0, 0, 10, 8))
    assert (found.name, found.picture_name, found.scale) == ("Hall", "Great hall.webp", Scale(5, "ft"))


def test_padding_is_rounded_as_foundry_rounds_it():
    assert ends(read(foundry(size=75, width=2100, height=2100, walls=[wall(600, 600, 675, 600)]))) == [((0, 0), (1, 0))]


def test_an_offset_moves_the_picture_and_leaves_the_walls_on_the_grid():
    found = read(foundry(background={"offsetX": 30, "offsetY": -20}, walls=[wall()]))
    assert ends(found) == [((0.3, -0.2), (1.3, -0.2))]
    assert found.layout.placement == Placement(0.7, 0.2, 10, 8)
    assert found.layout.on_board(found.walls[0].a) == (1, 0)
    assert (found.layout.columns, found.layout.rows) == (11, 9)


def test_the_legacy_shape_reads_as_the_new_one():
    old = {"name": "Hall", "width": 1000, "height": 800, "grid": 100, "gridDistance": "5", "gridUnits": "ft"}
    senses = [{"move": 1, "sense": 1}, {"move": 1, "sense": 0}, {"move": 1, "sense": 2}]
    old |= {"shiftX": 30, "img": "maps\\hall.jpg", "walls": [{"c": [300, 200, 400, 200]} | each for each in senses]}
    new = read(foundry(background={"offsetX": 30}, walls=[wall(), wall(sight=0), wall(sight=10)]))
    found = read(old)
    assert (found.layout, found.walls, found.scale) == (new.layout, new.walls, new.scale)
    assert (found.format, found.picture_name) == ("Foundry scene (v9 or earlier)", "hall.jpg")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ("wall", "closed", False)),
        ({"sight": 0}, ("window", "closed", False)),
        ({"sight": 30}, ("window", "closed", False)),
        ({"move": 0}, ("wall", "closed", False)),
        ({"move": 0, "sight": 0}, (None, "closed", False)),
        ({"door": 1}, ("door", "closed", False)),
        ({"door": 1, "ds": 1}, ("door", "open", False)),
        ({"door": 2, "ds": 2}, ("door", "locked", True)),
    ],
)
def test_each_kind_of_wall(fields, expected):
    (found,) = read(foundry(walls=[wall(**fields)])).walls
    assert (found.kind, found.door, found.secret) == expected


def test_what_is_changed_or_left_out_is_said():
    walls = [wall(move=0), wall(dir=1), wall(move=0, sight=0), wall(9000, 0, 9100, 0)]
    found = read(foundry(walls=walls, lights=[{}, {}], notes=[{}]), under=picture(50, 40))
    assert [line.partition(":")[0] for line in found.leaves] == [
        "1 wall stopping neither movement nor sight",
        "1 wall off the canvas",
        "2 lights",
        "1 journal note",
    ]
    assert found.warnings == (
        "1 wall that stopped only sight will stop movement too.",
        "1 one-way wall will work both ways.",
    )


def test_v14_brings_the_initial_level_alone():
    levels = [{"_id": key, "name": key.title(), "background": {"src": f"{key}.png"}} for key in ("cellar", "hall")]
    walls = [wall(levels=["cellar"]), wall(levels=["cellar", "hall"]), wall(levels=[])]
    tokens = [{"name": key, "x": 300, "y": 200, "level": key} for key in ("cellar", "hall")]
    found = read(foundry(background=None, shiftX=100, levels=levels, initialLevel="hall", walls=walls, tokens=tokens))
    assert (found.format, found.picture_name) == ("Foundry scene (v14)", "hall.png")
    assert ends(found) == [((1, 0), (2, 0))] * 2
    assert [token.name for token in found.tokens] == ["hall"]
    assert "1 other level: only “Hall” comes in" in found.leaves


def test_a_token_keeps_its_place_size_secrecy_and_height():
    ogre = {"name": "Ogre\n", "x": 500, "y": 300, "width": 2, "height": 2, "hidden": True, "elevation": 10}
    rat = {"name": "", "x": 450, "y": 250, "width": 0.5, "height": 0.5, "disposition": 1}
    tokens = read(foundry(tokens=[ogre, rat])).tokens
    assert [(t.name, t.at, t.size, t.hidden, t.elevation, t.friendly) for t in tokens] == [
        ("Ogre", (2, 1), 2, True, 10, False),
        ("Token", (1, 0), 1, False, 0, True),
    ]


def test_the_board_takes_in_a_token_that_waits_in_the_padding():
    found = read(foundry(tokens=[{"name": "Later", "x": 100, "y": 200}]))
    assert (found.layout.columns, found.layout.placement.x, found.tokens[0].at) == (12, 2, (0, 0))


@pytest.mark.parametrize(
    ("distance", "units", "scale"),
    [(1.5, "Meters", Scale(1.5, "m")), (2, "yd.", Scale(6, "ft")), (0.25, "mile", Scale(1320, "ft")), (1, "sq", None)],
)
def test_units_become_metres_or_feet(distance, units, scale):
    found = read(foundry(grid={"size": 100, "distance": distance, "units": units}))
    assert found.scale == scale
    assert any("usual scale" in warning for warning in found.warnings) == (scale is None)


@pytest.mark.parametrize(
    ("grid_type", "width", "height", "corner"),
    [
        (2, 1000, 600, (300, 2 * STRIDE)),
        (3, 1000, 800, (350, 3 * STRIDE)),
        (4, 1000, 800, (3 * STRIDE, 250)),
        (5, 600, 800, (2 * STRIDE, 200)),
    ],
)
def test_hex_padding_goes_by_the_stride_and_an_odd_count_adds_half_a_cell(grid_type, width, height, corner):
    found = read(foundry(grid_type, width=width, height=height, walls=[wall(*corner, 500, 500)]))
    assert found.walls[0].a == (0, 0)


def hex_centre(grid_type, line, place):
    """On Foundry's canvas, where the first hex of each line that is not offset is cut in half."""
    along, across = 100 * place + 50 * ((line + grid_type % 2) % 2), 100 / math.sqrt(3) + line * STRIDE
    return (along, across) if grid_type < 4 else (across, along)


@pytest.mark.parametrize("grid_type", HEX_KINDS)
def test_our_hexes_lie_on_foundrys_and_tokens_in_them(grid_type):
    half = (50, 100 / math.sqrt(3)) if grid_type < 4 else (100 / math.sqrt(3), 50)
    centres = [hex_centre(grid_type, line, 5) for line in (5, 6)]
    walls = [wall(*centre, 700, 700) for centre in centres]
    tokens = [{"name": "A", "x": x - half[0], "y": y - half[1]} for x, y in centres]
    for side, padding, offset in itertools.product((900, 1100), (0, 0.25), (0, 17, -130)):
        shifted = {"offsetX": offset, "offsetY": -offset}
        scene = foundry(grid_type, width=side, height=side, padding=padding, background=shifted)
        found = read(scene | {"walls": walls, "tokens": tokens})
        grid = found.grid(USUAL)
        assert grid.kind == HEX_KINDS[grid_type]
        for each, token in zip(found.walls, found.tokens, strict=True):
            on_board = found.layout.on_board(each.a)
            assert point(grid, cell_at(grid, on_board)) == pytest.approx(on_board, abs=1e-4)
            assert token.at == cell_at(grid, on_board)


def test_legacy_hexes_are_padded_as_squares_and_warned_of():
    found = read(foundry(4, flags={"core": {"legacyHex": True}}, walls=[wall(300, 200, 300, 200 + STRIDE)]))
    assert ends(found) == [((0, 0), (0, 1))]
    assert "before Foundry v10" in found.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (foundry(9), "“grid.type” must be a grid type from 0 to 5"),
        (foundry(size=0), "“grid.size” must be at least 1"),
        (foundry(width=None), "“width” is missing"),
        (foundry(walls=[wall(1, 2, 3)]), "“walls[0].c” must hold four numbers"),
        (foundry(tokens=[{}] * 501), "501 tokens"),
        ([foundry(), foundry()], "2 scenes"),
    ],
)
def test_a_wrong_scene_is_refused_with_the_cause(content, cause):
    assert cause in refusal(content).message
