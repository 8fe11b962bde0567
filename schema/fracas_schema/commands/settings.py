"""How the table is run, its display, and its house rules."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from fracas_schema.commands.base import Do
from fracas_schema.values import Camera, Data, Defend, Hint, Id, Name


class TableControl(Do, frozen=True, kw_only=True, tag="table.control"):
    """Change how the table is run. These are never undone."""

    name: Name | UnsetType = UNSET
    review: bool | UnsetType = UNSET
    paused: bool | UnsetType = UNSET
    open_rolls: bool | UnsetType = UNSET
    physical_dice: bool | UnsetType = UNSET
    prompt_seconds: Annotated[int, Meta(ge=1, le=3600)] | UnsetType | None = UNSET
    spectators_see: Literal["party", "board"] | UnsetType = UNSET
    holding: bool | UnsetType = UNSET
    delay: Annotated[int, Meta(ge=0, le=300)] | UnsetType = UNSET
    forecast: bool | UnsetType = UNSET
    npc_defence: Defend | UnsetType = UNSET
    approve_changes: bool | UnsetType = UNSET
    hints: Annotated[tuple[Hint, ...], Meta(max_length=3)] | UnsetType = UNSET


class DisplaySet(Do, frozen=True, kw_only=True, tag="display.set"):
    """Point the display's camera, or with `invite` have it show the player link. These are never undone."""

    camera: Camera | UnsetType = UNSET
    invite: bool | UnsetType = UNSET


class RulesSet(Do, frozen=True, kw_only=True, tag="rules.set"):
    """Change the given settings of the rule set."""

    settings: Data


class RulesChart(Do, frozen=True, kw_only=True, tag="rules.chart"):
    """Replace the given rows of a chart, matched by their `id`, or with null put the whole chart back."""

    chart: Id
    rows: Annotated[tuple[Data, ...], Meta(max_length=500)] | None


class RulesImport(Do, frozen=True, kw_only=True, tag="rules.import"):
    """Replace the settings and house rules with those of an exported file: its bytes, or its text."""

    file: Any
