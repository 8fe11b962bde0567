"""How the board looks, which no rule reads: floors, and the colours of sides."""

from msgspec.structs import replace

from fracas_schema.commands import FloorPaint, SidePaint
from fracas_schema.values import Refusal
from fracas_server.table import masks
from fracas_server.table.guards import require_free
from fracas_server.table.transaction import Transaction

MOST_SIDE_COLOURS = 100


def paint_floor(transaction: Transaction, do: FloorPaint) -> None:
    require_free(transaction)
    scene = transaction.state.scene
    if do.cells is None:
        transaction.put(replace(scene, floor=do.floor or "plain"))
        transaction.play("Change the ground")
        return
    painted = masks.mask_of(scene.grid, do.cells)
    floors = {floor: masks.unpacked(cells) & ~painted for floor, cells in scene.floors.items()}
    if do.floor:
        floors[do.floor] = floors.get(do.floor, 0) | painted
    transaction.put(replace(scene, floors={floor: masks.packed(mask) for floor, mask in floors.items() if mask}))
    transaction.play(f"Lay a floor of {do.floor}" if do.floor else "Take up a floor")


def paint_side(transaction: Transaction, do: SidePaint) -> None:
    controls, side = transaction.state.controls, do.side.strip()
    colours = {each: colour for each, colour in controls.side_colours.items() if each != side}
    if do.colour:
        if len(colours) >= MOST_SIDE_COLOURS:
            raise Refusal("limit", f"A table keeps the colours of at most {MOST_SIDE_COLOURS} sides. Clear one first.")
        colours[side] = do.colour
    transaction.put(replace(controls, side_colours=colours))
    transaction.label = "The colour of a side"
