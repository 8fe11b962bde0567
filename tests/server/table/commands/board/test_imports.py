import gc
import weakref

import pytest

from fracas_schema.documents import FighterDocument, Scene, Token, Wall
from fracas_schema.pictures import Placement
from fracas_schema.queries import AskImport, AskRoster
from fracas_server.importers import recognition
from fracas_server.queries.imports import preview
from fracas_server.queries.roster import roster_file
from fracas_server.transfer.export_file import pack
from tests.server.importers.samples import as_bytes, foundry, picture, room, universal_vtt, wall
from tests.server.table.tabletop import Tabletop

GANG = "name,str,side,hidden\n=1+1,8,party,\nViktor,10,,yes\nOleg,7,Dockers,\nPavel,7,DOCKERS,\n"


@pytest.fixture
def table():
    return Tabletop("t2k")


def bring(table, content, name="file", **fields):
    return table.gm.do("import.apply", upload=table.gm.upload(name, as_bytes(content)), **fields)


def look(table, content, name="file", **fields):
    return preview(table.state, table.gm.files, AskImport(upload=table.gm.upload(name, as_bytes(content)), **fields))


def test_a_map_is_a_new_scene_that_only_the_gm_sees(table):
    shown = table.spectator.snapshot()
    created = bring(table, room(), "Cellar.dd2vtt")
    scene = table.state.get(Scene, created)
    assert (scene.name, scene.sight, scene.grid.columns, scene.grid.scale) == ("Cellar", "party", 6, 2)
    assert scene.picture.id in table.pictures and scene.picture.placement == Placement(0, 0, 6, 4)
    assert sorted(each.build for each in table.state.all(Wall).values()) == ["door", "wall", "wall"]
    assert table.spectator.snapshot() == shown


def test_a_map_without_walls_has_no_sight(table):
    created = bring(table, universal_vtt())
    scene = table.state.get(Scene, created)
    assert (scene.sight, scene.picture) == ("off", None)


def test_a_scene_brings_its_tokens_onto_itself_with_the_picture_given(table):
    ogre = {"name": "Ogre", "x": 500, "y": 300, "width": 2, "height": 2, "hidden": True, "elevation": 10}
    scene = foundry(tokens=[ogre], walls=[wall(door=2, ds=2), wall(move=0, sight=0)])
    created = bring(table, scene, picture=table.gm.upload("hall.png", picture(50, 40)))
    (token,), (door,) = table.state.all(Token).values(), table.state.all(Wall).values()
    assert (token.scene, token.at, token.size, token.hidden, token.elevation) == (created, (2, 1), 2, True, 10)
    assert (door.a, door.b, door.door, door.secret) == ((0, 0), (1, 0), "locked", True)
    assert table.state.get(Scene, created).picture.pixels == (50, 40)


@pytest.mark.parametrize("content", [room(), GANG], ids=["map", "roster"])
def test_one_undo_takes_back_a_whole_import(table, content):
    before = table.played()
    bring(table, content)
    assert table.played() != before
    table.gm.do("ruling.undo")
    assert table.played() == before


def test_a_roster_is_placed_in_free_cells_on_sides_however_they_were_typed(table):
    assert bring(table, GANG) is None
    tokens = {table.state.fighter(token).name: token for token in table.state.tokens.values()}
    assert len({token.at for token in tokens.values()}) == 4
    assert [name for name, token in tokens.items() if token.hidden] == ["Viktor"]
    sides = {name: table.state.fighter(token).side for name, token in tokens.items()}
    assert sides == {"=1+1": "Party", "Viktor": "Foes", "Oleg": "Dockers", "Pavel": "Dockers"}


def test_each_side_of_a_roster_stands_together(table):
    bring(table, "name,side\n" + "".join(f"Hero {n},Party\nThug {n},Foes\n" for n in range(5)))
    from_the_left = sorted(table.state.tokens.values(), key=lambda token: token.at)
    assert [table.state.fighter(token).side for token in from_the_left] == ["Party"] * 5 + ["Foes"] * 5


def test_a_roster_may_stay_off_the_board(table):
    bring(table, GANG, place=False)
    assert (len(table.state.all(FighterDocument)), len(table.state.tokens)) == (4, 0)


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_tables_roster_goes_to_another_table_unchanged(table, format):
    bring(table, GANG)
    file, other = roster_file(table.state, AskRoster(format=format)), Tabletop("t2k", seed=1)
    bring(other, file.text)
    assert file.filename == f"test-table-roster.{format}" and "=1+1" in file.text
    assert roster_file(other.state, AskRoster(format=format)) == file


def test_a_refused_import_leaves_nothing(table):
    before = table.state
    refused = table.gm.refused("import.apply", upload=table.gm.upload("a.csv", b"name,str\nA,8\nB,80\n"))
    assert "Row 3" in refused.message and table.state is before
    assert table.gm.refused("import.apply", upload="never sent").code == "not-found"
    assert "`fracas import" in table.gm.refused("import.apply", upload=table.gm.upload("t", pack([]))).message


def test_only_a_gm_imports(table):
    alice = table.seat("Alice")
    assert alice.refused("import.apply", upload=alice.upload("a.csv", GANG.encode())).code == "forbidden"


def test_a_preview_says_what_comes_in_and_asks_for_the_picture(table):
    scene = foundry(walls=[wall(), wall(), wall(door=2)], tiles=[{}], _stats={"coreVersion": "12.331"})
    seen = look(table, scene)
    assert (seen.kind, seen.format, seen.wants_picture) == ("map", "Foundry scene (v12)", "Great hall.webp")
    assert seen.brings == ("A board of 10 × 8 squares, each 5 ft", "2 walls", "1 secret door")
    assert seen.leaves == ("1 tile: only the background picture comes in",)
    assert look(table, scene, picture=table.gm.upload("p", picture(50, 40))).wants_picture is None
    assert look(table, picture()).kind == "picture"
    assert look(table, GANG).fighters == ("=1+1", "Viktor", "Oleg", "Pavel")


def test_what_a_preview_read_serves_the_import_and_goes_with_the_file(table, monkeypatch):
    look(table, room())
    monkeypatch.delattr(recognition, "read_universal_vtt")
    assert table.gm.do("import.apply", upload="file") in table.state.all(Scene)
    file = weakref.ref(table.gm.files.pop("file"))
    gc.collect()
    assert file() is None


def test_a_scenes_picture_fits_the_board_and_its_like_takes_its_place(table):
    table.gm.do("scene.picture", upload=table.gm.upload("a", picture(60, 30)))
    assert table.state.scene.picture.placement == Placement(0, 0, 24, 12)
    table.gm.do("scene.edit", placement={"x": 1, "y": 2, "width": 10, "height": 5})
    table.gm.do("scene.picture", upload=table.gm.upload("b", picture(120, 60)))
    laid = table.state.scene.picture
    assert (laid.pixels, laid.placement) == ((120, 60), Placement(1, 2, 10, 5)) and laid.id in table.pictures
    table.gm.do("scene.picture", upload=None)
    assert table.state.scene.picture is None


def test_a_player_gives_a_portrait_to_their_own_fighter_alone(table):
    alice = table.seat("Alice")
    own, other = table.token("Bobbi", (1, 1), owner=alice.seat), table.token("Viktor", (2, 2))
    upload = alice.upload("me.png", picture())
    assert alice.refused("token.portrait", token=other, upload=upload).code == "forbidden"
    alice.do("token.portrait", token=own, upload=upload)
    assert table.pictures[table.state.fighter(table.state.tokens[own]).portrait].pixels == (40, 40)
    alice.do("token.portrait", token=own, upload=None)
    assert table.state.fighter(table.state.tokens[own]).portrait is None
