"""What the GM tells the display, the television at a real table. None of this is ever undone."""

from msgspec import UNSET
from msgspec.structs import replace

from fracas_schema.commands import DisplaySet
from fracas_schema.documents import Display
from fracas_schema.values import Refusal
from fracas_server.table.guards import with_given
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import looking


def direct(transaction: Transaction, do: DisplaySet) -> None:
    state = transaction.state
    if state.controls.display is None:
        raise Refusal("illegal", "This table has no display yet. Make its link first.")
    display = with_given(state.controls.display, do, "camera", "invite")
    if do.camera is not UNSET:
        display = replace(display, scene=_scene_held(transaction, do))
    _put(transaction, display)
    transaction.label = "The display"


def set_up(transaction: Transaction) -> None:
    _put(transaction, transaction.state.controls.display or Display())


def stop_inviting(transaction: Transaction) -> None:
    """A link is replaced because it has strayed, so the new one is not put on show unasked."""
    if display := transaction.state.controls.display:
        _put(transaction, replace(display, invite=False))


def _scene_held(transaction: Transaction, do: DisplaySet) -> str | None:
    if not isinstance(do.camera, tuple):
        return None
    if not looking(transaction.state, transaction.audience).shown:
        raise Refusal("illegal", "The display has the scene that is shown, and you are looking at another.")
    (left, top), (right, bottom) = do.camera
    if left >= right or top >= bottom:
        raise Refusal("invalid", "A camera is a top left corner and then a bottom right one.")
    return transaction.state.scene.id


def _put(transaction: Transaction, display: Display) -> None:
    transaction.put(replace(transaction.state.controls, display=display))
