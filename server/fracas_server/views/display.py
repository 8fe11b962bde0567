"""What the display is told to do, for it and for the GMs."""

from fracas_schema.views import DisplayView
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience


def display_view(state: TableState, audience: Audience) -> DisplayView | None:
    display = state.controls.display
    if display is None or not (audience.display or audience.is_gm):
        return None
    # A part of one scene means nothing on the next.
    camera = display.camera if display.scene in (None, state.settings.scene) else "action"
    return DisplayView(camera=camera, invite=display.invite)
