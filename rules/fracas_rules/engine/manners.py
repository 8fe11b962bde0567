"""What sort of move an action is to someone who watches, so that a board can act it out without knowing the rules."""

from collections.abc import Iterable

from fracas_rules.engine.action import AnyAction
from fracas_rules.engine.attempts import Attempt
from fracas_schema.cards import Manner, Move

_BY_ICON: dict[str, Manner] = {
    **dict.fromkeys(("grab", "hold", "crush", "strangle", "drag", "limb", "close"), "hold"),
    **dict.fromkeys(("throw", "push"), "throw"),
    "shoot": "shot",
    "spray": "burst",
    "hurl": "flight",
    "escape": "escape",
    "aid": "aid",
}
_FLIGHTED = ("bow", "sling", "dart", "dagger", "knife", "axe", "spear", "javelin", "club", "hammer")
"""A weapon whose icon has one of these in its name sends something that can be seen to fly, and makes no bang."""


def move_by_icon(icon: str, actions: Iterable[AnyAction]) -> Move:
    """For a follow-up, of which the engine may know only the icon. It is named if only one action has that."""
    labels = [action.label for action in actions if action.icon == icon]
    return Move(label=labels[0] if len(labels) == 1 else "", manner=_BY_ICON.get(icon, "strike"))


def move_of(attempt: Attempt) -> Move | None:
    """None for what is not worth acting out, such as reloading. A power says for itself how it is shown."""
    action = attempt.action
    if action.id == "power" or not (action.chancy and action.aim != "self"):
        return None
    arm = action.arm(attempt.actor, attempt.options) if action.arm else None
    manner = _BY_ICON.get(action.icon) or ("aid" if action.aim != "foe" else "shot" if action.missile else "strike")
    if manner == "shot" and arm and any(word in arm.icon for word in _FLIGHTED):
        manner = "flight"
    label = action.label_for(attempt.actor, attempt.options)
    # A weapon's name is the sentence's to tell.
    if arm and arm.ready != "natural" and arm.name.casefold() in label.casefold():
        label = action.label
    return Move(label=label, manner=manner, weapon=arm.icon if arm else None)
