"""Commands that bring an upload to the table: a map, a roster, a scene's picture or a portrait."""

import unicodedata
from collections.abc import Mapping

from msgspec.structs import replace

from fracas_schema.board_commands import ImportApply, ScenePicture, TokenPortrait
from fracas_schema.documents import Bearing, FighterDocument, Scene, Wall
from fracas_schema.pictures import MapPicture
from fracas_schema.values import NEUTRAL, Refusal
from fracas_server.importers.files import File
from fracas_server.importers.layout import fitted
from fracas_server.importers.maps import Map
from fracas_server.importers.rosters import Roster
from fracas_server.importers.uploads import map_picture, portrait_in, read_upload
from fracas_server.importers.wording import counted
from fracas_server.table.commands.board import bearings, roster, scenes, tokens
from fracas_server.table.guards import require_free
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import own_token


def apply(transaction: Transaction, do: ImportApply) -> None:
    found = read_uploads(transaction.state, transaction.files, do.upload, do.picture)
    if isinstance(found, Map):
        _add_map(transaction, found)
    else:
        require_free(transaction)
        _add_roster(transaction, found, place=do.place)


def scene_picture(transaction: Transaction, do: ScenePicture) -> None:
    require_free(transaction)
    scene, laid = transaction.state.scene, None
    if do.upload is not None:
        picture, _ = map_picture(_upload(transaction.files, do.upload))
        transaction.pictures.append(picture)
        laid = MapPicture(picture.id, picture.pixels, fitted(scene.grid, picture.pixels, scene.picture))
    transaction.put(replace(scene, picture=laid))
    transaction.play(f"{'Set' if laid else 'Remove'} the picture of {scene.name}")


def portrait(transaction: Transaction, do: TokenPortrait) -> None:
    fighter = transaction.state.fighter(own_token(transaction.state, transaction.audience, do.token))
    require_free(transaction)
    picture_id = None
    if do.upload is not None:
        picture = portrait_in(_upload(transaction.files, do.upload))
        transaction.pictures.append(picture)
        picture_id = picture.id
    transaction.put(replace(fighter, portrait=picture_id))
    transaction.play(f"{'Set' if picture_id else 'Remove'} the portrait of {fighter.name}")


def read_uploads(state: TableState, files: Mapping[str, File], upload: str, picture: str | None) -> Map | Roster:
    return read_upload(_upload(files, upload), None if picture is None else _upload(files, picture), state.rules)


def _upload(files: Mapping[str, File], upload: str) -> File:
    if upload not in files:
        raise Refusal("not-found", "The server no longer has that file, or not all of it. Upload it again.")
    return files[upload]


def _add_map(transaction: Transaction, found: Map) -> None:
    layout, picture = found.layout, found.picture
    scene_id = transaction.chance.new_id("scene")
    walls = [
        Wall(
            id=transaction.chance.new_id(f"wall {number}"),
            scene=scene_id,
            a=layout.on_board(wall.a),
            b=layout.on_board(wall.b),
            build=wall.kind,
            door=wall.door,
            secret=wall.secret,
            clear=wall.clear,
        )
        for number, wall in enumerate(found.walls)
        if wall.kind
    ]
    scene = Scene(
        id=scene_id,
        name=found.name,
        grid=found.grid(transaction.state.rules.ruleset.grid),
        picture=MapPicture(picture.id, picture.pixels, layout.placement) if picture else None,
        sight="party" if walls and found.sight else "off",
    )
    scenes.add_scene(transaction, scene)
    transaction.put(*walls)
    transaction.pictures += [picture] if picture else []
    for token in found.tokens:
        side = tokens.PARTY if token.friendly else NEUTRAL if token.neutral else tokens.FOES
        fighter = tokens.new_fighter(transaction, name=token.name, sheet={}, side=side)
        tokens.place(transaction, fighter, token.at, size=token.size, hidden=token.hidden, elevation=token.elevation)
    transaction.created = scene.id
    transaction.play(f"Import the map {scene.name}")


def _add_roster(transaction: Transaction, found: Roster, *, place: bool) -> None:
    # "foes" would otherwise be a side of its own, and fight the "Foes".
    known = (
        tokens.PARTY,
        tokens.FOES,
        NEUTRAL,
        *sorted({fighter.side for fighter in transaction.state.all(FighterDocument).values()}),
    )
    sides = {_spelling(side): side for side in known}
    made: list[tuple[FighterDocument, Bearing]] = []
    for each in found.fighters:
        side = (
            each.side if each.side is None or each.side in known else sides.setdefault(_spelling(each.side), each.side)
        )
        fighter = tokens.new_fighter(
            transaction, name=each.name, sheet=each.sheet, side=side, alias=each.alias, notes=each.notes
        )
        made.append((fighter, Bearing(hidden=each.hidden)))
    if place:
        roster.line_up(transaction, made)
    else:
        for fighter, bearing in made:
            bearings.keep(transaction, fighter, bearing)
    transaction.created = None
    transaction.play(f"Import {counted(len(found.fighters), 'fighter')}")


def _spelling(side: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", side).casefold().split()).rstrip(".")
