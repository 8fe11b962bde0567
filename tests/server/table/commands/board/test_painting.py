from msgspec.structs import replace

from fracas_schema.documents import Drawing
from tests.server.table.rooms import Rooms


def zones(viewer):
    return sorted((zone["kind"], zone["value"], zone["cells"]) for zone in viewer.view["zones"].values())


def test_a_cell_has_one_value_of_each_effect():
    gm = Rooms().gm
    gm.do("zone.paint", kind="light", value=1, cells=[[0, 0], [1, 0], [2, 0]])
    gm.do("zone.paint", kind="light", value=3, cells=[[1, 0]])
    gm.do("zone.paint", kind="footing", value=1, cells=[[1, 0]])
    gm.do("zone.paint", kind="light", value=0, cells=[[2, 0]])
    assert zones(gm) == [("footing", 1, [[1, 0]]), ("light", 1, [[0, 0]]), ("light", 3, [[1, 0]])]
    assert "0 to 4" in gm.refused("zone.paint", kind="light", value=5, cells=[]).message


def test_a_painted_zone_reaches_the_rules():
    rooms = Rooms("d100", sight="off", door="open")
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 5])
    rooms.gm.do("combat.start")

    def modifiers():
        odds = rooms.gm.ask("odds", do={"type": "combat.act", "action": "strike", **blow})["odds"]
        return sum(mod["value"] for mod in odds["rolls"][0]["mods"])

    blow = {"token": rooms.anna, "target": rooms.viktor}
    before = modifiers()
    rooms.gm.do("zone.paint", kind="footing", value=1, cells=[[4, 5]])
    assert modifiers() == before - 20


def test_a_player_erases_only_their_own_drawings_and_sees_no_hidden_one():
    rooms = Rooms(sight="off")
    line = {"shape": "line", "points": [[0, 0], [1, 1]]}
    own, gms = rooms.alice.do("drawing.create", **line), rooms.gm.do("drawing.create", **line)
    rooms.gm.do("drawing.create", **line, hidden=True)
    assert set(rooms.alice.view["drawings"]) == {own, gms}
    assert rooms.alice.refused("drawing.delete", drawings=[gms]).code == "not-found"
    assert rooms.alice.refused("drawing.create", **line, hidden=True).code == "forbidden"
    rooms.alice.do("drawing.delete", drawings=[own])
    assert set(rooms.spectator.view["drawings"]) == {gms}


def test_a_drawing_needs_the_points_of_its_shape():
    gm = Rooms().gm
    assert "two points" in gm.refused("drawing.create", shape="rectangle", points=[[0, 0]]).message
    assert "text" in gm.refused("drawing.create", shape="label", points=[[0, 0]]).message


def test_as_many_drawings_as_a_table_holds_are_erased_at_once():
    rooms = Rooms()
    drawn = rooms.gm.do("drawing.create", shape="line", points=[[1, 1], [2, 2]])
    line = rooms.state.get(Drawing, drawn)
    copies = {(Drawing, f"copy {n}"): replace(line, id=f"copy {n}") for n in range(1999)}
    rooms.state = rooms.state.with_documents(copies, rooms.state.seq)
    rooms.gm.do("drawing.delete", drawings=list(rooms.gm.view["drawings"]))
    assert rooms.gm.view["drawings"] == {}
    assert rooms.gm.view["gm"]["undo"] == "GM erases 2000 drawings"
