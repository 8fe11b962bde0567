"""Small files of each kind, built in code, and ways to read them."""

import base64
import io
import json

import pytest
from PIL import Image

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.importers.uploads import read_upload

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def picture(width=60, height=40, kind="PNG", **options):
    """Red in its left half, and blue in its right."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height))
    return saved(image, kind, **options)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(origin=(0, 0), size=(6, 4), **fields):
    resolution = {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 10}
    return {"format": 0.3, "resolution": resolution, "line_of_sight": [], "portals": [], "image": ""} | fields


def room():
    """Two halves, with a door between them."""
    return universal_vtt(
        line_of_sight=[points((3, 0), (3, 1)), points((3, 2), (3, 4))],
        portals=[{"bounds": points((3, 1), (3, 2)), "closed": True}],
        image=base64.b64encode(picture()).decode(),
    )


def foundry(grid_type=1, size=100, **fields):
    """On squares its picture's corner is at (300, 200)."""
    grid = {"type": grid_type, "size": size, "distance": 5, "units": "ft"}
    background = {"src": "worlds/keep/Great%20hall.webp", "offsetX": 0, "offsetY": 0}
    scene = {"name": "Hall", "width": 1000, "height": 800, "padding": 0.25, "grid": grid, "background": background}
    return scene | {"walls": [], "tokens": []} | fields


def wall(*ends, **fields):
    return {"c": list(ends or (300, 200, 400, 200)), "move": 20, "sight": 20, "door": 0, "ds": 0} | fields


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def read(content, rules="t2k", *, name="file", under=None):
    return read_upload(File(name, as_bytes(content)), under and File("under.png", under), load_rules(rules))


def refusal(content, rules="t2k", **options):
    with pytest.raises(Refusal) as raised:
        read(content, rules, **options)
    return raised.value


def ends(found):
    return [(each.a, each.b) for each in found.walls]
