"""What an import will bring in and leave out, in words."""

from collections import Counter

from fracas_schema.answers import ImportPreview
from fracas_server.counting import counted
from fracas_server.importers.maps.map import Map, MapWall
from fracas_server.importers.rosters.roster import Roster
from fracas_server.importers.uploads import BARE_PICTURE
from fracas_server.importers.wording import name_from_file, phrases


def preview_of(found: Map | Roster, filename: str) -> ImportPreview:
    if isinstance(found, Roster):
        hidden = sum(fighter.hidden for fighter in found.fighters)
        return ImportPreview(
            kind="roster",
            name=name_from_file(filename, "Roster"),
            format=found.format,
            brings=(counted(len(found.fighters), "fighter") + (f", {hidden:,} of them hidden" if hidden else ""),),
            leaves=found.leaves,
            warnings=found.warnings,
            wants_picture=None,
            fighters=tuple(fighter.name for fighter in found.fighters),
        )
    layout = found.layout
    board = f"A board of {layout.columns} × {layout.rows} {'squares' if layout.kind == 'square' else 'hexes'}"
    brings = [board + (f", each {found.scale.length:,g} {found.scale.units}" if found.scale else "")]
    if found.picture:
        brings.append("A picture of {:,} × {:,} pixels".format(*found.picture.pixels))
    nouns = Counter(_noun(wall) for wall in found.walls if wall.kind)
    nouns.update("hidden token" if token.hidden else "token" for token in found.tokens)
    order = (
        "wall",
        "window",
        "door",
        "open door",
        "locked door",
        "barred door",
        "secret door",
        "token",
        "hidden token",
    )
    return ImportPreview(
        kind="picture" if found.format == BARE_PICTURE else "map",
        name=found.name,
        format=found.format,
        brings=(*brings, *phrases({(noun, ""): nouns[noun] for noun in order})),
        leaves=found.leaves,
        warnings=found.warnings,
        wants_picture=None if found.picture else found.picture_name,
        fighters=tuple(token.name for token in found.tokens),
    )


def _noun(wall: MapWall) -> str:
    if wall.kind != "door":
        return str(wall.kind)
    if wall.secret or wall.clear:
        return "secret door" if wall.secret else "barred door"
    return "door" if wall.door == "closed" else f"{wall.door} door"
