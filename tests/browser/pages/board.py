"""A small inn made in code, and ways to point at the board."""

import base64
import io
import json
import random

from PIL import Image, ImageDraw

from tests.browser.pages.room import Table, Viewer

COLUMNS, ROWS, PIXELS = 18, 11, 64
WALLS = [
    [(4, 1), (1, 1), (1, 6)],
    [(6, 1), (17, 1), (17, 10), (1, 10), (1, 7)],
    [(11, 1), (11, 3)],
    [(11, 4), (11, 8)],
    [(11, 9), (11, 10)],
    [(11, 6), (17, 6)],
]
DOORS = [[(1, 6), (1, 7)], [(11, 3), (11, 4)], [(11, 8), (11, 9)]]
WINDOW = [(4, 1), (6, 1)]


def _scaled(*numbers):
    return [number * PIXELS for number in numbers]


def _inn_picture() -> bytes:
    chance, picture = random.Random(4), Image.new("RGB", _scaled(COLUMNS, ROWS), "#33452f")
    pen = ImageDraw.Draw(picture)
    for line in range(4, 40):
        for left in range(1 - line % 3, 11, 3):
            shade = chance.randrange(-8, 8)
            plank = _scaled(max(1, left), line / 4, min(11, left + 3), (line + 1) / 4)
            pen.rectangle(plank, (122 + shade, 90 + shade, 60 + shade), "#60452d")
    for x in range(22, 34):
        for y in range(2, 20):
            grey = chance.randrange(92, 106)
            pen.rectangle(_scaled(x / 2, y / 2, (x + 1) / 2, (y + 1) / 2), (grey, grey, grey + 5), "#505058")
    pen.rounded_rectangle(_scaled(3.1, 8.15, 7.9, 8.85), 6, "#4a2f1b", "#2c1b0f", 3)
    for x, y, radius in [(3.5, 3.5, 0.7), (7.5, 2.5, 0.7), (16.4, 1.6, 0.36), (15.5, 1.6, 0.36), (16.4, 9.4, 0.36)]:
        pen.ellipse(_scaled(x - radius, y - radius, x + radius, y + radius), "#5b3a21", "#2c1b0f", 4)
    for wall in WALLS:
        pen.line([tuple(_scaled(*point)) for point in wall], "#24221f", 16, "curve")
    saved = io.BytesIO()
    picture.save(saved, "PNG")
    return saved.getvalue()


def inn() -> bytes:
    """A Universal VTT map: a taproom, and east of it two back rooms, with doors in rows 3 and 8."""

    def line(points):
        return [{"x": x, "y": y} for x, y in points]

    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": COLUMNS, "y": ROWS}, "pixels_per_grid": PIXELS}
    return json.dumps(
        {
            "format": 0.3,
            "resolution": size,
            "line_of_sight": [line(wall) for wall in WALLS],
            "portals": [{"position": line(door)[0], "bounds": line(door), "closed": True} for door in DOORS],
            "image": base64.b64encode(_inn_picture()).decode(),
        }
    ).encode()


async def import_map(table: Table, data: bytes, filename):
    """Without a page. It becomes a private scene, which the GM then has before them."""
    wire = await table.referee()
    await wire.upload("map", data, filename)
    await wire.do("import.apply", upload="map")
    await wire.close()


async def show_map(table: Table, data: bytes, filename="The Drowned Rat.dd2vtt", sight="party"):
    await import_map(table, data, filename)
    view = await table.arrange({"type": "scene.edit", "sight": sight})
    await table.arrange({"type": "scene.show", "scene": view["scene"]["id"], "bring": False})


def token(name, at, **more):
    return {"type": "token.create", "name": name, "at": at, **more}


def wall(a, b, **more):
    return {"type": "wall.create", "segments": [{"a": a, "b": b}], **more}


async def on_screen(viewer: Viewer, x, y):
    """Where a point of the board is, given in cell widths."""
    return await viewer.page.locator(".board-world > svg").last.evaluate(
        "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }",
        [x * 100, y * 100],
    )


async def press_at(viewer: Viewer, x, y):
    place = await on_screen(viewer, x, y)
    await (viewer.page.touchscreen.tap(*place) if viewer.touch else viewer.page.mouse.click(*place))


async def hold_and_drag(viewer: Viewer, start, end):
    """With the mouse, whose button is left down."""
    await viewer.page.mouse.move(*await on_screen(viewer, *start))
    await viewer.page.mouse.down()
    await viewer.page.mouse.move(*await on_screen(viewer, *end), steps=2)


async def stroke(viewer: Viewer, start, end):
    if viewer.touch:
        await viewer.swipes((await on_screen(viewer, *start), await on_screen(viewer, *end)))
    else:
        await hold_and_drag(viewer, start, end)
        await viewer.page.mouse.up()


async def take_tool(viewer: Viewer, name, *settings):
    if viewer.touch:
        await viewer.press(viewer.button("Board tools"))
    await viewer.press(viewer.page.get_by_role("group", name="Tools").get_by_role("button", name=name, exact=True))
    for setting in settings:
        await viewer.press(viewer.page.locator(".tool-panel").get_by_role("button", name=setting, exact=True))


async def darkness(viewer: Viewer, x, y):
    """How opaque the fog is at a point of the board, from 0 to 1."""
    return await viewer.page.locator(".board-fog").evaluate(
        """(fog, [x, y]) => {
            const { left, top, width, height } = fog.getBoundingClientRect();
            const pixel = [(x - left) / width * fog.width, (y - top) / height * fog.height];
            return fog.getContext("2d").getImageData(...pixel, 1, 1).data[3] / 255;
        }""",
        await on_screen(viewer, x, y),
    )
