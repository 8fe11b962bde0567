"""A token's icon, and the floors that one audience has seen."""

from fracas_rules.interface import creature_icon
from fracas_schema.documents import FighterDocument
from fracas_schema.values import Floor
from fracas_server.table import masks
from fracas_server.table.keeping import kept
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, public_name, sight_of
from fracas_server.table.visibility.sight import explored_by

INITIALS = "initials"
"""Chosen in place of an icon."""


def icon_of(fighter: FighterDocument) -> str | None:
    """One that is not chosen follows from the name that players know, so that it does not see through an alias."""
    return None if fighter.icon == INITIALS else fighter.icon or creature_icon(public_name(fighter))


def floor_views(state: TableState, audience: Audience) -> dict[Floor, tuple[int, ...]]:
    return _floors(state, sight_of(state, audience)) if state.scene.floors else {}


@kept
def _floors(state: TableState, viewer: str | None) -> dict[Floor, tuple[int, ...]]:
    if (known := explored_by(state, viewer)) is None:
        known = masks.everywhere(state.scene.grid)
    laid = ((floor, masks.unpacked(cells) & known) for floor, cells in sorted(state.scene.floors.items()))
    return {floor: masks.runs(mask) for floor, mask in laid if mask}
