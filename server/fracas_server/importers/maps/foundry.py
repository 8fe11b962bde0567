"""A Foundry scene, as "Export Data" writes it in any version up to 14."""

import math
import re
from collections import Counter
from typing import Literal
from unicodedata import normalize
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from fracas_schema.exchanges import GridKind
from fracas_schema.validation import quoted
from fracas_schema.values import LARGEST_SIZE, DoorState, Point, Refusal
from fracas_server.counting import counted
from fracas_server.importers.json_fields import Node
from fracas_server.importers.maps.layout import HEX_LENGTH, STRIDE, Box, Layout, lay_out
from fracas_server.importers.maps.map import NO_LIGHTING, NO_SHEETS, Map, MapToken, MapWall, Scale, clipped
from fracas_server.importers.wording import as_name, last_part, name_from_file, phrases

_KINDS: dict[float, GridKind] = {
    0: "square",
    1: "square",
    2: "hex-rows-odd",
    3: "hex-rows-even",
    4: "hex-columns-odd",
    5: "hex-columns-even",
}
_DOORS: dict[float, DoorState] = {0: "closed", 1: "open", 2: "locked"}
_UNITS: tuple[tuple[str, float, Literal["m", "ft"]], ...] = (
    (r"ft|feet|foot|'|pies|pieds?|fu(ß|ss)", 1, "ft"),
    (r"yds?|yards?", 3, "ft"),
    (r"mi|miles?", 5280, "ft"),
    (r"m|met(er|re|ro)s?|mètres?|м", 1, "m"),
    (r"km|kilomet(er|re)s?", 1000, "m"),
)
_NOT_IMPORTED = {
    "lights": NO_LIGHTING,
    "tiles": ("tile", ": only the background picture comes in"),
    "drawings": ("drawing", ""),
    "notes": ("journal note", ""),
    "sounds": ("sound", ""),
    "templates": ("measured template", ""),
    "regions": ("region", ""),
}
_LIMITED, _SEEN_FROM_NEAR, _SEEN_FROM_AFAR = (2, 10), 30, 40
"""What a wall does to sight, beside stopping it or not. 2 is from the old scale."""
_NAMES_SHOWN = (30, 50)
_USUAL_PADDING = 0.25
_HIGHEST = 10_000

Counts = Counter[tuple[str, str]]


class _Canvas(Struct, frozen=True):
    """Foundry measures in pixels, from the corner of the padding around the picture."""

    kind: GridKind
    pixels: float
    """In a cell's width."""
    corner: Point
    """The picture's, in pixels."""
    size: Point
    """The picture's, in cells."""
    bounds: Box
    """The padding's outer edge and a little more, in cells from the picture's top left."""
    also: tuple[Box, ...] = ()
    """The scene itself, where the picture does not fill it."""

    def point(self, x: float, y: float) -> Point:
        return (x - self.corner[0]) / self.pixels, (y - self.corner[1]) / self.pixels

    def layout(self, what: str, also: list[Box]) -> Layout:
        # Foundry's canvas cuts the first hex of every other line in half, and a board begins with it whole.
        x = self.corner[0] / self.pixels + 0.5 * self.kind.startswith("hex-rows")
        y = self.corner[1] / self.pixels + 0.5 * self.kind.startswith("hex-columns")
        return lay_out(self.kind, (x, y), self.size, what, [*self.also, *also])


def is_foundry_scene(data: dict[str, object]) -> bool:
    return isinstance(data.get("walls"), list) or ("grid" in data and "width" in data)


def read_foundry_scene(root: Node, filename: str, what: str) -> Map:
    if any(isinstance(wall.value, dict) and "wallSection" in wall.value for wall in root["walls"]):
        fix = "Dungeon Alchemist can export the map for Foundry or as Universal VTT: use one of those"
        raise Refusal("invalid", f"Cannot read {what}: it is an export for another tabletop. {fix}.")
    warnings: list[str] = []
    left_out: Counts = Counter()
    changed: Counts = Counter()
    is_legacy = not isinstance(root["grid"].value, dict)
    keys = {"type": "gridType", "size": "grid", "distance": "gridDistance", "units": "gridUnits"}
    grid = {key: root[old_key] if is_legacy else root["grid"][key] for key, old_key in keys.items()}
    level = _level(root, left_out)
    canvas = _canvas(root, grid["type"], grid["size"], is_legacy, warnings)
    canvas = _with_picture_moved(canvas, level["textures"] if level else root["background"], bool(level), warnings)
    scale, factor = _scale(grid["distance"], grid["units"], warnings)

    walls = []
    for node in root["walls"]:
        if not _is_on(level, [each.text() for each in node["levels"]]):
            left_out["wall", " on other levels"] += 1
        elif wall := _wall(node, canvas, left_out, changed):
            walls.append(wall)
    boxes = []
    for node in root["tokens"]:
        box = _token_box(node, canvas)
        if not _is_on(level, [node["level"].text()] if node["level"] else []):
            left_out["token", " on other levels"] += 1
        elif not clipped(box[:2], box[2:], canvas.bounds):
            left_out["token", " off the canvas"] += 1
        else:
            boxes.append((node, box))
    # The board takes in the tokens that wait in the padding: moved onto the map, they could be seen.
    layout = canvas.layout(what, [box for _, box in boxes])
    tokens = tuple(_token(node, box, layout, factor, changed) for node, box in boxes)

    left_out.update({words: root.count(key) for key, words in _NOT_IMPORTED.items()})
    warnings += [f"{phrase}." for phrase in phrases(changed)]
    if tokens:
        warnings.append(NO_SHEETS)
    sight = root["tokenVision"].flag(True)
    if walls and not sight:
        warnings.append("Token vision is off in this scene, so sight is off here too: walls will hide nothing.")
    source = (level or root).dig("background", "src") or root.dig("img")
    path = unquote(source.partition("?")[0]) if isinstance(source, str) else ""
    return Map(
        name=as_name(root["name"].text(), name_from_file(filename)),
        format=f"Foundry scene ({_version(root, is_legacy)})",
        layout=layout,
        scale=scale,
        walls=tuple(walls),
        tokens=tokens,
        sight=sight,
        picture_name=as_name(last_part(path), "") or None,
        leaves=tuple(phrases(left_out)),
        warnings=tuple(warnings),
    )


def _version(root: Node, is_legacy: bool) -> str:
    stated = root.dig("_stats", "coreVersion") or root.dig("flags", "exportSource", "coreVersion")
    if found := re.match(r"(0\.\d{1,2}|\d{1,2})\b", str(stated)):
        return f"v{found[1]}"
    return "v9 or earlier" if is_legacy else "v14" if root.count("levels") else "v10 to v13"


def _canvas(root: Node, grid_type: Node, grid_size: Node, is_legacy: bool, warnings: list[str]) -> _Canvas:
    kind = _KINDS.get(grid_type.number(1)) or grid_type.refuse("must be a grid type from 0 to 5")
    if grid_type.number(1) == 0:
        warnings.append("The scene has no grid, so it gets squares.")
    pixels = grid_size.number(100, least=1)
    width, height = root["width"].number(least=1), root["height"].number(least=1)
    share = root["padding"].number(_USUAL_PADDING, least=0)
    old_hexes = kind != "square" and (is_legacy or bool(root.dig("flags", "core", "legacyHex")))
    in_rows, in_columns = (kind.startswith(lines) and not old_hexes for lines in ("hex-rows", "hex-columns"))
    stride = 0.75 * (2 * pixels / math.sqrt(3))
    step_x, step_y = stride if in_columns else pixels, stride if in_rows else pixels
    # Foundry multiplies by the reciprocal, whose rounding error sometimes adds a whole cell.
    columns, rows = math.ceil(share * width * (1 / step_x)), math.ceil(share * height * (1 / step_y))
    pad_x = columns * step_x + (pixels / 2 if in_rows and rows % 2 else 0)
    pad_y = rows * step_y + (pixels / 2 if in_columns and columns % 2 else 0)
    if old_hexes:
        # These are padded as squares are, and their size runs from point to point.
        pixels *= STRIDE
        warnings.append("The scene has hexes from before Foundry v10. Check that the grid lies on the picture's.")
    x = pad_x - (root["background"]["offsetX"] or root["shiftX"]).number(0)
    y = pad_y - (root["background"]["offsetY"] or root["shiftY"]).number(0)
    if max(abs(x - pad_x) / width, abs(y - pad_y) / height) > 1:
        root["background"].refuse("is shifted by more than its own size")
    size = width / pixels, height / pixels
    reach_x, reach_y = (min(abs(pad) / pixels + 2, 500) for pad in (max(x, 2 * pad_x - x), max(y, 2 * pad_y - y)))
    return _Canvas(kind, pixels, (x, y), size, (-reach_x, -reach_y, size[0] + reach_x, size[1] + reach_y))


def _with_picture_moved(canvas: _Canvas, texture: Node, of_level: bool, warnings: list[str]) -> _Canvas:
    """A picture can be shifted, and stretched about its anchor, while the walls stay. It cannot be turned here."""
    scales = [texture[f"scale{axis}"].number(1) for axis in "XY"]
    if texture["rotation"].number(0) % 360 or min(scales) < 0:
        warnings.append("Foundry turns or mirrors the picture, and Fracas cannot. Do that in an editor first.")
    if texture["fit"].text() not in ("", "fill"):
        warnings.append("The picture will be stretched over the whole scene, where Foundry kept its shape.")
    # An older scene's offset is the other way round, and is in the canvas already.
    offsets = [texture[f"offset{axis}"].number(0) if of_level else 0 for axis in "XY"]
    if not of_level or (scales == [1, 1] and offsets == [0, 0]):
        if scales != [1, 1] and min(scales) > 0:
            warnings.append("Foundry scales the picture, and it comes in unscaled. Check that the walls lie on it.")
        return canvas
    warnings.append("The picture is shifted or scaled as its level says. Check that the walls lie on it.")
    anchors = [texture[f"anchor{axis}"].number(0.5) for axis in "XY"]
    width, height = (length * abs(scale) for length, scale in zip(canvas.size, scales, strict=True))
    dx = offsets[0] / canvas.pixels + canvas.size[0] / 2 - anchors[0] * width
    dy = offsets[1] / canvas.pixels + canvas.size[1] / 2 - anchors[1] * height
    left, top, right, bottom = canvas.bounds
    return replace(
        canvas,
        corner=(canvas.corner[0] + dx * canvas.pixels, canvas.corner[1] + dy * canvas.pixels),
        size=(width, height),
        bounds=(left - dx, top - dy, right - dx, bottom - dy),
        also=((-dx, -dy, canvas.size[0] - dx, canvas.size[1] - dy),),
    )


def _scale(distance: Node, units: Node, warnings: list[str]) -> tuple[Scale | None, float]:
    """The scale, and how many of its units make one of the scene's."""
    written = normalize("NFKC", units.text()).strip()
    for pattern, factor, ours in _UNITS:
        if re.fullmatch(pattern, written.lower().rstrip(".")) and 0.01 <= distance.number(0) * factor <= _HIGHEST:
            return Scale(distance.number() * factor, ours), factor
    if distance:
        stated = quoted(f"{distance.number():g} {written}".strip())
        warnings.append(f"A cell of {stated} cannot be used, so the scene gets the rule set's usual scale.")
    return None, 1


def _level(root: Node, left_out: Counts) -> Node | None:
    levels = list(root["levels"])
    if not levels:
        return None
    level = next((each for each in levels if each["_id"].text() == root["initialLevel"].text()), levels[0])
    left_out["other level", f": only {quoted(as_name(level['name'].text(), 'the first'))} comes in"] = len(levels) - 1
    return level


def _is_on(level: Node | None, levels: list[str]) -> bool:
    return not (level and levels) or level["_id"].text() in levels


def _wall(node: Node, canvas: _Canvas, left_out: Counts, changed: Counts) -> MapWall | None:
    numbers = [each.number() for each in node["c"]]
    if len(numbers) != 4:
        node["c"].refuse("must hold four numbers")
    a, b = canvas.point(*numbers[:2]), canvas.point(*numbers[2:])
    ends = clipped(a, b, canvas.bounds)
    if ends is None:
        left_out["wall", " off the canvas"] += a != b
        return None
    # On the old scale and on the new, only 0 is open.
    stops_feet, sight = node["move"].number(1) != 0, (node["sight"] or node["sense"]).number(1)
    door, clear = node["door"].number(0), sight in (0, _SEEN_FROM_NEAR)
    if not (door or stops_feet) and sight == 0:
        left_out["wall", " stopping neither movement nor sight"] += 1
        return MapWall(*ends, None)
    noun = "door" if door else "wall"
    changed[noun, " that stopped only sight will stop movement too"] += not stops_feet and sight != 0
    changed[noun, " that stopped nothing will stop movement"] += not stops_feet and sight == 0
    changed[f"one-way {noun}", " will work both ways"] += node["dir"].number(0) != 0
    changed[f"terrain {noun}", " will block sight, where Foundry sees past the first one"] += sight in _LIMITED
    changed[noun, " seen through only from afar will block sight"] += sight == _SEEN_FROM_AFAR
    changed["window", " seen through only from near will be clear from any distance"] += sight == _SEEN_FROM_NEAR
    if not door:
        return MapWall(*ends, "window" if clear else "wall")
    state = _DOORS.get(node["ds"].number(0)) or node["ds"].refuse("must be 0, 1 or 2")
    return MapWall(*ends, "door", state, secret=door == 2, clear=clear)


def _token_box(node: Node, canvas: _Canvas) -> Box:
    x, y = canvas.point(node["x"].number(0), node["y"].number(0))
    width, height = (min(max(node[side].number(1), 0.1), 50) for side in ("width", "height"))
    if canvas.kind.startswith("hex-rows"):
        height = HEX_LENGTH * min(height, 1) + STRIDE * max(height - 1, 0)
    elif canvas.kind.startswith("hex-columns"):
        width = HEX_LENGTH * min(width, 1) + STRIDE * max(width - 1, 0)
    return x, y, x + width, y + height


def _token(node: Node, box: Box, layout: Layout, factor: float, changed: Counts) -> MapToken:
    across = max(1, round(max(node["width"].number(1), node["height"].number(1))))
    size = min(across, LARGEST_SIZE)
    changed["token", f" will shrink to {counted(LARGEST_SIZE, 'cell')} across"] += size < across
    disposition = node["disposition"].number(-1)
    changed["neutral token", " will be on the side “Neutral”, which a new combat leaves out"] += disposition == 0
    unnamed = disposition < 0 and node["displayName"].number(_NAMES_SHOWN[0]) not in _NAMES_SHOWN
    changed["foe", " whose name Foundry hid will show it to players, unless you give an alias"] += unnamed
    return MapToken(
        name=as_name(node["name"].text(), "Token"),
        at=layout.token_at(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), size),
        size=size,
        hidden=node["hidden"].flag(False),
        elevation=min(max(node["elevation"].number(0) * factor, -_HIGHEST), _HIGHEST),
        friendly=disposition == 1,
        neutral=disposition == 0,
    )
