"""Small maps, pictures and rosters made in code, and the ways of bringing them to a page."""

import base64
import json
import random

from PIL import Image, ImageDraw
from playwright.async_api import Locator, expect

from tests.browser.pages.gm import button, dialog
from tests.browser.pages.room import Viewer
from tests.server.importers.samples import saved

ROSTER = b"name,str,unarmed\r\nOlga,9,6\r\nPavel,7,3\r\n"


def ruled_picture(width, height, cell, corner=(0, 0)) -> bytes:
    """Squares of `cell` pixels, one of which has its top left at `corner`."""
    picture = Image.new("RGB", (width, height), "tan")
    pen = ImageDraw.Draw(picture)
    for x in range(corner[0], width, cell):
        pen.line([(x, 0), (x, height)], "black")
    for y in range(corner[1], height, cell):
        pen.line([(0, y), (width, y)], "black")
    return saved(picture, "PNG")


def noise_picture() -> bytes:
    """400 x 300 pixels that do not compress, and so take two chunks to send."""
    return saved(Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(400 * 300 * 3)), "PNG")


def universal_vtt() -> bytes:
    """Two rooms on 10 x 6 squares, with a shut door between them in row 2."""

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 40},
            "line_of_sight": [line((5, 0), (5, 2)), line((5, 3), (5, 6))],
            "portals": [{"position": {"x": 5, "y": 2.5}, "bounds": line((5, 2), (5, 3)), "closed": True}],
            "image": base64.b64encode(ruled_picture(400, 240, 40)).decode(),
        }
    ).encode()


def foundry_scene() -> bytes:
    """8 x 5 squares and one wall. It only names its picture."""
    return json.dumps(
        {
            "name": "Boathouse",
            "width": 800,
            "height": 500,
            "padding": 0,
            "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
            "background": {"src": "worlds/river/boathouse.png", "offsetX": 0, "offsetY": 0},
            "walls": [{"c": [100, 100, 700, 100], "move": 20, "sight": 20, "door": 0, "ds": 0}],
            "tokens": [],
        }
    ).encode()


async def drop(viewer: Viewer, files: dict[str, bytes]):
    await viewer.page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, data] of files)
                dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
            for (const type of ["dragenter", "dragover", "drop"])
                document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        [[name, base64.b64encode(data).decode()] for name, data in files.items()],
    )


async def pick(viewer: Viewer, control: Locator, name, data):
    async with viewer.page.expect_file_chooser() as chooser:
        await viewer.press(control)
    await (await chooser.value).set_files({"name": name, "mimeType": "", "buffer": data})


async def accept_import(gm: Viewer):
    await gm.uses(button(dialog(gm, "Import"), "Import"))


async def drag_over_picture(gm: Viewer, start, end):
    """In the dialog that lines up the grid, from one of the picture's pixels to another."""
    await expect(gm.page.locator(".line-up-canvas > svg > g")).not_to_have_attribute(
        "transform", "translate(0,0) scale(1)"
    )
    start, end = await gm.page.locator(".line-up-canvas image").evaluate(
        """(image, points) => points.map((at) => new DOMPoint(...at).matrixTransform(image.getScreenCTM()))
            .map(({ x, y }) => [x, y])""",
        [start, end],
    )
    await gm.page.mouse.move(*start)
    await gm.page.mouse.down()
    await gm.page.mouse.move(*end, steps=2)
    await gm.page.mouse.up()


def banner(gm: Viewer) -> Locator:
    return gm.page.get_by_role("region", name="Preparing in private")


async def show_to_players(gm: Viewer):
    await gm.press(button(banner(gm), "Show to players"))
    await gm.press(gm.dialog.locator("[type=submit]"))
    await expect(banner(gm)).to_have_count(0)


async def paste(viewer: Viewer, text: str):
    """Wherever the focus is."""
    await viewer.page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
            document.activeElement.dispatchEvent(event);
        }""",
        text,
    )
