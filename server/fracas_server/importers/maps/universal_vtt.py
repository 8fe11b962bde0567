"""Universal VTT, as Dungeondraft, Dungeon Alchemist, Arkenforge and others export it."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from fracas_schema.pictures import Picture
from fracas_schema.values import Point, Refusal
from fracas_server.counting import counted
from fracas_server.importers.json_fields import Node
from fracas_server.importers.maps.layout import lay_out
from fracas_server.importers.maps.map import NO_LIGHTING, Map, MapWall, clipped
from fracas_server.importers.pictures import read_map_picture
from fracas_server.importers.wording import as_name, last_part, name_from_file, phrases

_PATH = re.compile(r"[^\0]{1,2000}\.\w{2,5}")
_DATA_URL = re.compile(r"^data:[\w/+.-]*;base64,")


def is_universal_vtt(data: dict[str, object]) -> bool:
    return "line_of_sight" in data or "portals" in data or isinstance(data.get("resolution"), dict)


def read_universal_vtt(root: Node, filename: str, what: str) -> Map:
    resolution = root["resolution"]
    size, origin = _point(resolution["map_size"]), _point(resolution["map_origin"], 0)
    layout = lay_out("square", origin, size, what)
    # The format cannot tell a window from an open door, so only the program that wrote the file can.
    opens_doors = any("arkenforge" in str(root.dig(key)).lower() for key in ("software", "creator"))
    walls: list[MapWall] = []
    left_out: Counter[tuple[str, str]] = Counter()
    for wall in _walls(root, opens_doors):
        a, b = ((x - origin[0], y - origin[1]) for x, y in (wall.a, wall.b))
        if ends := clipped(a, b, (0, 0, *size)):
            walls.append(MapWall(*ends, wall.kind, wall.door))
        elif a != b:
            left_out[wall.kind or "wall", " outside the picture"] += 1
    left_out[NO_LIGHTING] = root.count("lights")
    warnings = []
    if windows := sum(wall.kind == "window" for wall in walls):
        warnings.append(f"Openings that are not closed come in as windows, though some may be open doors: {windows:,}.")
    if objects := root.count("objects_line_of_sight"):
        warnings.append(f"{counted(objects, 'object')}, such as furniture, will be outlined by walls.")
    image = root["image"].text().strip()
    is_path = _PATH.fullmatch(image) is not None
    return Map(
        name=name_from_file(filename),
        format="Universal VTT",
        layout=layout,
        walls=tuple(walls),
        picture=_embedded(image, f"the picture in {what}") if image and not is_path else None,
        picture_name=as_name(last_part(image), "") if is_path else None,
        leaves=tuple(phrases(left_out)),
        warnings=tuple(warnings),
    )


def _walls(root: Node, opens_doors: bool) -> Iterator[MapWall]:
    for key, is_outline in (("line_of_sight", False), ("objects_line_of_sight", True)):
        for line in root[key]:
            points = [_point(point) for point in line]
            closing = points[:1] if is_outline and len(points) > 2 else []
            yield from (MapWall(a, b, "wall") for a, b in pairwise(points + closing))
    for portal in root["portals"]:
        ends = [_point(point) for point in portal["bounds"]]
        if len(ends) < 2:
            portal["bounds"].refuse("must hold the two ends of the door")
        if portal["closed"].flag(True):
            yield MapWall(ends[0], ends[-1], "door")
        else:
            yield MapWall(ends[0], ends[-1], "door", "open") if opens_doors else MapWall(ends[0], ends[-1], "window")


def _point(node: Node, default: float | None = None) -> Point:
    return node["x"].number(default), node["y"].number(default)


def _embedded(text: str, what: str) -> Picture:
    letters = "".join(_DATA_URL.sub("", text, count=1).split()).rstrip("=")
    try:
        data = base64.b64decode(letters + "=" * (-len(letters) % 4), validate=True)
    except ValueError:
        raise Refusal("invalid", f"Cannot use {what}: its base64 text is cut short or damaged.") from None
    return read_map_picture(data, what)[0]
