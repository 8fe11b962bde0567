"""What Foundry's special walls, vision setting, neutrals and picture transforms become at the table."""

import pytest

from fracas_schema.pictures import Placement
from tests.server.importers.samples import as_bytes, ends, foundry, read, refusal, wall
from tests.server.table.tabletop import Tabletop


def token(name, column, disposition, **fields):
    return {"name": name, "x": 100 * column, "y": 100, "disposition": disposition} | fields


def divided_room(divider, **fields):
    """Ana's knight and an ogre, on either side of a wall from top to bottom."""
    table = Tabletop("adnd")
    ana = table.seat("Ana")
    tokens = [token("Knight", 2, 1), token("Ogre", 3, -1), token("Grocer", 0, 0)]
    scene = foundry(padding=0, walls=[wall(300, 0, 300, 800, **divider)], tokens=tokens, **fields)
    created = table.gm.do("import.apply", upload=table.gm.upload("room.json", as_bytes(scene)))
    table.gm.do("scene.show", scene=created)
    ids = {each["name"]: key for key, each in table.gm.view["tokens"].items()}
    table.gm.do("token.edit", token=ids["Knight"], owner=ana.seat)
    return table, ana, ids


@pytest.mark.parametrize(
    ("divider", "scene", "seen", "looks"),
    [
        ({"sight": 20}, {}, False, ("wall", False)),
        ({"sight": 30}, {}, True, ("window", False)),
        ({"sight": 0, "door": 1}, {}, True, ("door", True)),
        ({"sight": 0, "door": 2}, {}, True, ("window", False)),
        ({"sight": 20, "door": 1}, {}, False, ("door", False)),
        ({"sight": 20}, {"tokenVision": False}, True, ("wall", False)),
    ],
    ids=["wall", "window", "barred door", "secret bars", "door", "vision off"],
)
def test_a_divider_stops_feet_and_hides_only_what_it_did_in_foundry(divider, scene, seen, looks):
    _, ana, ids = divided_room(divider, **scene)
    assert (ids["Ogre"] in ana.view["tokens"]) == seen
    assert [(each["kind"], each["clear"]) for each in ana.view["walls"].values()] == [looks]
    assert ana.refused("token.move", token=ids["Knight"], to=[3, 2]).code == "illegal"


def test_the_gm_can_board_up_a_barred_door():
    table, ana, ids = divided_room({"sight": 0, "door": 1})
    table.gm.do("wall.edit", walls=list(table.gm.view["walls"]), clear=False)
    assert ids["Ogre"] not in ana.view["tokens"]


def test_a_neutral_has_a_side_that_a_new_combat_leaves_out():
    table, _, ids = divided_room({})
    table.gm.do("combat.start")
    assert table.gm.view["tokens"][ids["Grocer"]]["side"] == "Neutral"
    assert [name for name, each in ids.items() if not table.state.in_combat(table.state.tokens[each])] == ["Grocer"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"walls": [wall(sight=10)]}, "1 terrain wall will block sight"),
        ({"walls": [wall(sight=40)]}, "1 wall seen through only from afar will block sight"),
        ({"tokens": [token("Mimic", 4, -1, y=400, displayName=0)]}, "1 foe whose name Foundry hid will show it"),
        ({"levels": [{"textures": {"rotation": 90}}]}, "Foundry turns or mirrors the picture"),
        ({"levels": [{"textures": {"fit": "contain"}}]}, "stretched over the whole scene"),
        ({"background": {"scaleX": 2}}, "it comes in unscaled"),
    ],
)
def test_the_preview_says_what_became_of_what_cannot_come_in_as_it_is(fields, said):
    assert said in " ".join(read(foundry(**fields)).warnings)


def test_a_levels_picture_is_shifted_and_scaled_about_its_middle_while_the_walls_stay():
    textures = {"offsetX": 100, "scaleX": 0.5, "scaleY": 0.5}
    found = read(foundry(padding=0, levels=[{"textures": textures}], walls=[wall(0, 0, 1000, 0)]))
    assert (found.layout.columns, found.layout.rows) == (10, 8)
    assert found.layout.placement == Placement(10 / 4 + 1, 8 / 4, 10 / 2, 8 / 2)
    assert [found.layout.on_board(end) for end in ends(found)[0]] == [(0, 0), (10, 0)]


def test_dungeon_alchemists_other_export_is_told_which_to_use():
    said = refusal({"walls": [{"wallSection": "0 0 70 0", "type": 0}], "lights": []})
    assert "Dungeon Alchemist can export the map for Foundry or as Universal VTT" in str(said)
