"""What is painted or drawn on a scene: zones, fog and drawings."""

from msgspec.structs import replace

from fracas_rules.interface import contains
from fracas_schema.commands import DrawingCreate, DrawingDelete, FogForget, FogPaint, ZonePaint
from fracas_schema.documents import Drawing, Explored, Fog, Zone
from fracas_schema.values import MOST_DRAWINGS, Refusal, ZoneKind
from fracas_server.table import masks
from fracas_server.table.guards import require_free
from fracas_server.table.transaction import Transaction

MOST_ZONES = 2000

_LEVELS: dict[ZoneKind, int] = {"light": 4, "cover": 6, "footing": 1}
_POINTS = {"rectangle": (2, 2), "ellipse": (2, 2), "label": (1, 1), "line": (2, None)}


def paint_zone(transaction: Transaction, do: ZonePaint) -> None:
    require_free(transaction, order=True)
    scene = transaction.state.scene
    if do.kind in _LEVELS and do.value not in range(_LEVELS[do.kind] + 1):
        raise Refusal("invalid", f"A zone of {do.kind} has a whole value from 0 to {_LEVELS[do.kind]}.")
    painted = {cell for cell in do.cells if contains(scene.grid, cell)}
    zones = {zone.value: zone for zone in transaction.state.on_scene(Zone).values() if zone.effect == do.kind}
    if do.value and do.value not in zones:
        transaction.require_room(Zone, MOST_ZONES, "zones")
        zones[do.value] = Zone(
            id=transaction.chance.new_id("zone"), scene=scene.id, effect=do.kind, value=do.value, cells=()
        )
    for value, zone in zones.items():
        cells = {*zone.cells, *painted} if value == do.value else set(zone.cells) - painted
        # Comparing the pairs themselves is slow, and no other thread runs during a sort.
        in_order = tuple(sorted(cells, key=lambda cell: cell[0] * scene.grid.rows + cell[1]))
        transaction.replace({(Zone, zone.id): replace(zone, cells=in_order) if cells else None})
    transaction.play(f"Paint a zone of {do.kind}" if do.value else f"Wipe a zone of {do.kind}")


def paint_fog(transaction: Transaction, do: FogPaint) -> None:
    require_free(transaction)
    scene = transaction.state.scene
    fog = transaction.state.get(Fog, scene.id) or Fog(id=scene.id)
    painted = masks.everywhere(scene.grid) if do.cells is None else masks.mask_of(scene.grid, do.cells)
    revealed = masks.unpacked(fog.revealed) & ~painted | (painted if do.paint == "reveal" else 0)
    covered = masks.unpacked(fog.covered) & ~painted | (painted if do.paint == "cover" else 0)
    fog = replace(fog, revealed=masks.packed(revealed), covered=masks.packed(covered))
    transaction.replace({(Fog, fog.id): fog if revealed or covered else None})
    transaction.play(
        {"reveal": "Reveal ground", "cover": "Cover ground", "clear": "Give ground back to sight"}[do.paint]
    )


def forget(transaction: Transaction, do: FogForget) -> None:
    require_free(transaction)
    transaction.remove(*transaction.state.on_scene(Explored).values())
    transaction.play("Forget the explored ground")


def draw(transaction: Transaction, do: DrawingCreate) -> None:
    if do.hidden and not transaction.audience.is_gm:
        raise Refusal("forbidden", "Only the GM can hide a drawing.")
    require_free(transaction)
    least, most = _POINTS[do.shape]
    if not least <= len(do.points) <= (most or len(do.points)):
        count = "one point" if most == 1 else "two points" if most else "two or more points"
        raise Refusal("invalid", f"A drawing of the shape “{do.shape}” needs {count}.")
    if do.shape == "label" and not do.text.strip():
        raise Refusal("invalid", "A label needs some text.")
    transaction.require_room(Drawing, MOST_DRAWINGS, "drawings")
    drawing = Drawing(
        id=transaction.chance.new_id("drawing"),
        scene=transaction.state.scene.id,
        seat=transaction.audience.seat or "",
        shape=do.shape,
        points=do.points,
        colour=do.colour,
        text=do.text.strip(),
        hidden=do.hidden,
    )
    transaction.put(drawing)
    transaction.created = drawing.id
    transaction.play(f"{transaction.speaker} draws")


def erase(transaction: Transaction, do: DrawingDelete) -> None:
    drawings, audience = transaction.state.on_scene(Drawing), transaction.audience
    for drawing_id in do.drawings:
        drawing = drawings.get(drawing_id)
        if drawing is None or not (audience.is_gm or (drawing.seat == audience.seat and not drawing.hidden)):
            raise Refusal("not-found", "There is no such drawing of yours.")
    require_free(transaction)
    erased = [drawings[drawing_id] for drawing_id in dict.fromkeys(do.drawings)]
    transaction.remove(*erased)
    transaction.play(f"{transaction.speaker} erases {'a drawing' if len(erased) == 1 else f'{len(erased)} drawings'}")
