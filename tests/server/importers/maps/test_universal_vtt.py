import base64
import json

import pytest

from fracas_schema.pictures import Placement
from tests.server.importers.samples import ends, picture, points, read, refusal, room, universal_vtt


def test_a_map_has_its_cells_walls_doors_and_picture():
    found = read(room(), name="Guard_room.dd2vtt")
    assert (found.name, found.format, found.picture.pixels) == ("Guard room", "Universal VTT", (60, 40))
    assert (found.layout.columns, found.layout.rows, found.layout.placement) == (6, 4, Placement(0, 0, 6, 4))
    assert ends(found) == [((3, 0), (3, 1)), ((3, 2), (3, 4)), ((3, 1), (3, 2))]
    assert [wall.kind for wall in found.walls] == ["wall", "wall", "door"]
    assert (found.leaves, found.warnings) == ((), ())


def test_a_cropped_export_is_moved_to_its_origin_and_clipped():
    lines = [
        points((11, 21), (11, 21), (30, 21)),
        points((0, 22), (30, 22)),
        points((10, 20), (10, 24)),
        points((5, 20), (10, 20)),
        points((40, 40), (41, 40)),
    ]
    found = read(universal_vtt((10, 20), line_of_sight=lines, portals=[{"bounds": points((1, 1), (2, 1))}]))
    assert ends(found) == [((1, 1), (6, 1)), ((0, 2), (6, 2)), ((0, 0), (0, 4))]
    assert found.leaves == ("2 walls outside the picture", "1 door outside the picture")


def test_a_fractional_crop_keeps_its_squares_where_they_were():
    layout = read(universal_vtt((2.5, 3), (6, 4.25))).layout
    assert (layout.columns, layout.rows, layout.placement) == (7, 5, Placement(0.5, 0, 6, 4.25))


def test_the_outline_of_an_object_is_closed():
    found = read(universal_vtt(objects_line_of_sight=[points((1, 1), (2, 1), (2, 2))]))
    assert ends(found) == [((1, 1), (2, 1)), ((2, 1), (2, 2)), ((2, 2), (1, 1))]


@pytest.mark.parametrize(
    ("portal", "maker", "expected"),
    [
        ({}, {}, ("door", "closed")),
        ({"closed": False}, {}, ("window", "closed")),
        ({"closed": False}, {"software": "Arkenforge", "format": 1.0}, ("door", "open")),
    ],
)
def test_a_portal_that_is_not_closed_is_a_window_except_from_arkenforge(portal, maker, expected):
    (wall,) = read(universal_vtt(portals=[{"bounds": points((1, 1), (2, 1))} | portal], **maker)).walls
    assert (wall.kind, wall.door) == expected


def test_a_path_in_place_of_the_picture_is_never_opened(tmp_path):
    (tmp_path / "cave.png").write_bytes(picture())
    found = read(universal_vtt(image=str(tmp_path / "cave.png")))
    assert (found.picture, found.picture_name) == (None, "cave.png")


def test_base64_may_be_wrapped_or_a_data_url():
    text = "data:image/jpeg;base64," + base64.encodebytes(picture(kind="JPEG")).decode()
    assert read(universal_vtt(image=text)).picture.pixels == (60, 40)


def test_a_picture_of_another_shape_is_warned_of():
    assert "stretched to 6 × 4 cells" in read(universal_vtt(), under=picture(40, 40)).warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_is_known_by_its_content_in_any_encoding(encoding):
    assert read(json.dumps(room()).encode(encoding), name="a.csv").walls == read(room()).walls


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(room())[:-40], "may be cut short"),
        (room() | {"image": room()["image"][:100]}, "cut short"),
        (room() | {"image": "#" * 40}, "base64"),
        ({"line_of_sight": []}, "“resolution.map_size.x” is missing"),
        (universal_vtt(size=(0, 4)), "no area"),
        (universal_vtt(size=(501, 4)), "at most 500"),
        (universal_vtt(line_of_sight=[points((1, "north"))]), "“line_of_sight[0][0].y” must be a number"),
        (universal_vtt(portals=[{}]), "two ends"),
        (universal_vtt(line_of_sight=[points((1, 1), (2, 2)) * 5001]), "10,001 walls"),
        ({"weather": "fine"}, "not a Universal VTT map, a Foundry scene or a list of fighters"),
        (b"PK\x03\x04", "Save a spreadsheet as CSV"),
        (b" \n", "empty"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(content, cause):
    assert cause in refusal(content).message
