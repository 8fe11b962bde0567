"""What is painted or drawn on a scene: zones, fog and drawings."""

from msgspec.structs import replace

from fracas_rules.interface import contains
from fracas_schema.board_commands import DrawingCreate, DrawingDelete, FogForget, FogPaint, ZonePaint
from fracas_schema.documents import Drawing, Explored, Fog, Zone
from fracas_schema.values import Refusal, ZoneKind
from fracas_server.table import masks
from fracas_server.table.guards import require_free
from fracas_server.table.work import Work

MOST_DRAWINGS = 2000
MOST_ZONES = 2000

_LEVELS: dict[ZoneKind, int] = {"light": 4, "cover": 6, "footing": 1}
_POINTS = {"rectangle": (2, 2), "ellipse": (2, 2), "label": (1, 1), "line": (2, None)}


def paint_zone(work: Work, do: ZonePaint) -> None:
    require_free(work, order=True)
    scene = work.state.scene
    if do.kind in _LEVELS and do.value not in range(_LEVELS[do.kind] + 1):
        raise Refusal("invalid", f"A zone of {do.kind} has a whole value from 0 to {_LEVELS[do.kind]}.")
    painted = {cell for cell in do.cells if contains(scene.grid, cell)}
    zones = {zone.value: zone for zone in work.state.on_scene(Zone).values() if zone.effect == do.kind}
    if do.value and do.value not in zones:
        work.require_room(Zone, MOST_ZONES, "zones")
        zones[do.value] = Zone(id=work.chance.new_id("zone"), scene=scene.id, effect=do.kind, value=do.value, cells=())
    for value, zone in zones.items():
        cells = {*zone.cells, *painted} if value == do.value else set(zone.cells) - painted
        work.replace({(Zone, zone.id): replace(zone, cells=tuple(sorted(cells))) if cells else None})
    work.play(f"Paint a zone of {do.kind}" if do.value else f"Wipe a zone of {do.kind}")


def paint_fog(work: Work, do: FogPaint) -> None:
    require_free(work)
    scene = work.state.scene
    fog = work.state.get(Fog, scene.id) or Fog(id=scene.id)
    painted = masks.everywhere(scene.grid) if do.cells is None else masks.mask_of(scene.grid, do.cells)
    revealed = masks.unpacked(fog.revealed) & ~painted | (painted if do.paint == "reveal" else 0)
    covered = masks.unpacked(fog.covered) & ~painted | (painted if do.paint == "cover" else 0)
    fog = replace(fog, revealed=masks.packed(revealed), covered=masks.packed(covered))
    work.replace({(Fog, fog.id): fog if revealed or covered else None})
    work.play({"reveal": "Reveal ground", "cover": "Cover ground", "clear": "Give ground back to sight"}[do.paint])


def forget(work: Work, do: FogForget) -> None:
    require_free(work)
    work.remove(*work.state.on_scene(Explored).values())
    work.play("Forget the explored ground")


def draw(work: Work, do: DrawingCreate) -> None:
    if do.hidden and not work.audience.is_gm:
        raise Refusal("forbidden", "Only the GM can hide a drawing.")
    require_free(work)
    least, most = _POINTS[do.shape]
    if not least <= len(do.points) <= (most or len(do.points)):
        count = "one point" if most == 1 else "two points" if most else "two or more points"
        raise Refusal("invalid", f"A drawing of the shape “{do.shape}” needs {count}.")
    if do.shape == "label" and not do.text.strip():
        raise Refusal("invalid", "A label needs some text.")
    work.require_room(Drawing, MOST_DRAWINGS, "drawings")
    drawing = Drawing(
        id=work.chance.new_id("drawing"),
        scene=work.state.scene.id,
        seat=work.audience.seat or "",
        shape=do.shape,
        points=do.points,
        colour=do.colour,
        text=do.text.strip(),
        hidden=do.hidden,
    )
    work.put(drawing)
    work.created = drawing.id
    work.play(f"{work.speaker} draws")


def erase(work: Work, do: DrawingDelete) -> None:
    drawings, audience = work.state.on_scene(Drawing), work.audience
    for drawing_id in do.drawings:
        drawing = drawings.get(drawing_id)
        if drawing is None or not (audience.is_gm or (drawing.seat == audience.seat and not drawing.hidden)):
            raise Refusal("not-found", "There is no such drawing of yours.")
        work.remove(drawing)
    require_free(work)
    work.play(f"{work.speaker} erases a drawing")
