"""Commands that bring an upload to the table: a map, a roster, a scene's picture or a portrait."""

from msgspec.structs import replace

from fracas_schema.commands import ImportApply, ScenePicture, TokenPortrait
from fracas_schema.documents import Scene, Wall
from fracas_schema.pictures import MapPicture
from fracas_schema.values import FOES, NEUTRAL, PARTY
from fracas_server.importers.files import uploaded
from fracas_server.importers.maps.layout import fitted
from fracas_server.importers.maps.map import Map
from fracas_server.importers.rosters.roster import AS_IT_IS
from fracas_server.importers.uploads import map_picture, portrait_in, read_upload
from fracas_server.table.commands.board import scenes, tokens
from fracas_server.table.commands.board.arrivals import add_roster, cast
from fracas_server.table.guards import require_free
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import own_token


def apply(transaction: Transaction, do: ImportApply) -> None:
    files = transaction.files
    file, picture = uploaded(files, do.upload), None if do.picture is None else uploaded(files, do.picture)
    found = read_upload(file, picture, transaction.state.rules, do.choices or AS_IT_IS)
    if isinstance(found, Map):
        _add_map(transaction, found)
    else:
        add_roster(transaction, found, do)


def scene_picture(transaction: Transaction, do: ScenePicture) -> None:
    require_free(transaction)
    scene, laid = transaction.state.scene, None
    if do.upload is not None:
        picture, _ = map_picture(uploaded(transaction.files, do.upload))
        transaction.pictures.append(picture)
        laid = MapPicture(picture.id, picture.pixels, fitted(scene.grid, picture.pixels, scene.picture))
    transaction.put(replace(scene, picture=laid))
    transaction.play(f"{'Set' if laid else 'Remove'} the picture of {scene.name}")


def portrait(transaction: Transaction, do: TokenPortrait) -> None:
    fighter = transaction.state.fighter(own_token(transaction.state, transaction.audience, do.token))
    require_free(transaction)
    picture_id = None
    if do.upload is not None:
        picture = portrait_in(uploaded(transaction.files, do.upload))
        transaction.pictures.append(picture)
        picture_id = picture.id
    transaction.put(replace(fighter, portrait=picture_id))
    transaction.play(f"{'Set' if picture_id else 'Remove'} the portrait of {fighter.name}")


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
    castings = cast(transaction.state, [token.name for token in found.tokens])
    scenes.add_scene(transaction, scene)
    transaction.put(*walls)
    transaction.pictures += [picture] if picture else []
    for token, (like, copied) in zip(found.tokens, castings, strict=True):
        side = PARTY if token.friendly else NEUTRAL if token.neutral else FOES
        if like is None:
            fighter = tokens.new_fighter(transaction, name=token.name, sheet={}, side=side)
        else:
            fighter = tokens.another(transaction, like, side) if copied else like
        tokens.place(transaction, fighter, token.at, size=token.size, hidden=token.hidden, elevation=token.elevation)
    transaction.created = scene.id
    transaction.play(f"Import the map {scene.name}")
