import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.commands import ColumnChoice, ImportChoices
from fracas_server.importers.files import File
from fracas_server.importers.uploads import parts_of, read_upload
from tests.server.importers.samples import (
    armour,
    arms,
    ars_actor,
    as_bytes,
    compendium,
    foundry,
    item,
    profession,
    read,
    refusal,
    sheet_of,
    weapon,
)

MAIL, SHIELD = armour("Mail", "armor", 5, 1), armour("Buckler", "shield", 1)
RING = armour("Ring", "ring", modifier=2)


def test_an_ars_character():
    gear = profession("Ranger", 3), weapon("Brawl", "1d2"), weapon("Boar spear", "1d6", "1d8"), MAIL, SHIELD
    (fighter,) = read(ars_actor(*gear, item("Bless", "spell"), hp=(19, 24), strength=(18, 51)), "adnd").fighters
    sheet = fighter.sheet
    assert [sheet[key] for key in ("class", "level", "thac0", "hp", "str")] == ["warrior", 3, 18, 24, "18/51"]
    assert (sheet["ac"], arms(sheet)) == (5 - 1 - 1, ["Boar spear 1d6 1d8"])
    assert (fighter.side, fighter.state["lasting"]) == ("Party", 24 - 19)


@pytest.mark.parametrize("nothing", [None, 0, "n/a"])
def test_a_character_without_a_score_is_remarked_on(nothing):
    found = read(ars_actor(strength=(nothing, 0), dex=nothing), "adnd")
    assert [found.fighters[0].sheet[score] for score in ("str", "dex")] == [10, 10]
    assert all(f"No figure is given for its {score}" in " ".join(found.warnings) for score in ("Strength", "Dexterity"))


@pytest.mark.parametrize(
    ("items", "dex", "ac"),
    [
        ([], 10, 10),
        ([], 15, 10 - 1),
        ([MAIL], 18, 4 - 4),
        ([MAIL], 5, 4 + 2),
        ([armour("Plate", "armor", 3, state="carried")], 10, 10),
        ([armour("Bracers", "warding", 6), RING, armour("Lesser ring", "ring", modifier=1)], 17, 6 - 2 - 3),
        ([armour("Mail +1", "armor", 5, 1, attributes={"magic": True}), RING], 10, 4),
    ],
)
def test_armour_class_is_worked_out_from_what_is_worn(items, dex, ac):
    assert sheet_of(ars_actor(*items, dex=dex))["ac"] == ac


@pytest.mark.parametrize(
    ("stored", "strength"), [((17, 45), 17), ((18, 0), 18), ((18, 7), "18/07"), ((18, 100), "18/00")]
)
def test_a_percentage_counts_only_beside_18(stored, strength):
    assert sheet_of(ars_actor(strength=stored))["str"] == strength


@pytest.mark.parametrize(
    ("classes", "read_as"),
    [
        ({"Fighter": 4, "Magic-User": 3, "Thief": 5}, ("warrior/wizard/rogue", "4/3/5")),
        ({"Cleric of the Dawn": 6}, ("priest", 6)),
        ({"Fighter": 2, "Ranger": 7}, ("warrior", 7)),
        ({"Mystic": 4}, ("warrior", 4)),
    ],
)
def test_classes(classes, read_as):
    sheet = sheet_of(ars_actor(*(profession(*each) for each in classes.items())))
    assert (sheet["class"], sheet["level"]) == read_as


def test_a_bow_does_the_damage_of_its_arrows_or_of_its_kind():
    arrows = item("Arrows", "item", damage={"normal": "1d8", "large": "1d8"}, quantity=7)
    bows = weapon("Yew bow", "", kind="ranged", resource={"itemId": "Arrows"}), weapon("Short bow", "", kind="ranged")
    others = weapon("Axe", "1d8", magic=2), weapon("Pike", "1d6", state="nocarried"), weapon("Grapple", "")
    mastery = item("Axes", "proficiency", hit=1, damage=2, appliedto={"0": {"id": "Axe"}})
    sheet = sheet_of(ars_actor(*bows, *others, arrows, mastery))
    axe, yew, short = sheet["weapons"]
    assert arms(sheet) == ["Axe 1d8", "Yew bow 1d8", "Short bow 1d6"]
    assert (axe["magic"], axe["specialised"], yew["ammunition"], short["kind"]) == (2, True, 7, "missile")


def test_an_npc_has_a_true_armour_class_and_its_figures_as_text():
    troll = ars_actor(MAIL, kind="npc", ac=4, hp=(0, 0), hitdice="6+6", numberAttacks="3", damage="5-8/5-8/2-12")
    sheet = sheet_of(troll)
    assert (sheet["ac"], sheet["hp"], arms(sheet)) == (4, 6 * 4.5 + 6, ["attack 1d4+4", "attack 1d4+4", "attack 2d6"])


def test_an_active_effect_on_armour_class_is_not_lost_in_silence():
    effect = {"name": "Barkskin", "changes": [{"key": "system.mods.ac.base", "value": "6"}]}
    assert any("“Barkskin”" in each for each in read(ars_actor() | {"effects": [effect]}, "adnd").warnings)


def test_a_compendium_is_a_log_in_which_the_last_line_wins():
    old = ars_actor(name="Old") | {"_stats": {}}
    old["data"] = old.pop("system")
    lines = ars_actor(), ars_actor(name="Gone"), old, ars_actor(hp=(30, 30)), {"$$deleted": True, "_id": "Gone"}
    found = read(compendium(*lines, ars_actor(name="Chest", kind="lootable")), "adnd")
    assert [(each.name, each.sheet["hp"]) for each in found.fighters] == [("Wren", 30), ("Old", 24)]
    assert "“Chest”" in found.leaves[0]
    assert "line 2 of" in refusal(compendium(*lines[:2])[:-9], "adnd").message


def test_a_scene_is_chosen_from_a_compendium():
    file = File("scenes.db", as_bytes(compendium(foundry(), foundry(name="Crypt", width=500), ars_actor())))
    assert parts_of(file) == ("Hall", "Crypt", "Actors")
    assert read_upload(file, None, None, ImportChoices(part="Crypt")).layout.columns == 5
    assert read_upload(file, None, None, ImportChoices(part="Actors")).fighters[0].name == "Wren"
    assert "2 scenes and actors" in refusal(file.data).message


OTHER = {"name": "Kit", "type": "npc", "system": {"attributes": {"ac": {"value": 15}, "hp": {"max": 31}}}, "items": []}
ROLL20 = {"type": "character", "character": {"name": "Kit", "attribs": [{"name": "hp", "current": 9, "max": "31"}]}}


@pytest.mark.parametrize(("content", "heading"), [(OTHER, "attributes.hp.max"), (ROLL20, "hp (max)")])
def test_of_another_games_character_only_the_name_is_taken_until_it_is_mapped(content, heading):
    found, rules = read(content, "adnd"), load_rules("adnd")
    assert [(each.name, each.sheet) for each in found.fighters] == [("Kit", rules.read_sheet({}))]
    assert "only the name is taken" in found.warnings[0]
    choices = ImportChoices(columns=(ColumnChoice(heading=heading, field="hp"),))
    assert read_upload(File("kit", as_bytes(content)), None, rules, choices).fighters[0].sheet["hp"] == 31


def test_a_file_of_items_is_refused():
    assert "Foundry items" in refusal(weapon("Axe", "1d8") | {"img": "axe.png"}, "adnd").message


def test_memorised_spells_become_powers_or_else_those_that_are_known():
    known = profession("Mage", 3), item("Sleep", "spell"), item("Web", "spell")
    slots = {"memorization": {"arcane": {"1": {"0": {"name": "Sleep"}, "1": {"name": "Sleep"}, "2": {"name": None}}}}}
    for system, powers in (({"spellInfo": slots}, [("Sleep", 2)]), ({}, [("Sleep", 1), ("Web", 1)])):
        sheet = read(ars_actor(*known, **system), "adnd").fighters[0].sheet
        assert [(each["name"], each["uses"]) for each in sheet["powers"]] == powers


def test_only_the_ways_of_fighting_unarmed_are_left_out_of_the_weapons():
    names = "Brawl (Punch)", "Grapple", "Unarmed attack", "Punching dagger", "Grappling hook"
    sheet = sheet_of(ars_actor(*(weapon(name, "1d4") for name in names)))
    assert [each["name"] for each in sheet["weapons"]] == ["Punching dagger", "Grappling hook"]


def test_a_monsters_claws_need_no_drawing_and_by_weapon_adds_nothing_to_the_weapons_that_it_has():
    actor = ars_actor(weapon("Claw", "1d4"), weapon("Mace", "1d6")) | {"type": "npc"}
    actor["system"] |= {"hitdice": "4", "damage": "By weapon"}
    assert [(each["name"], each["kind"]) for each in sheet_of(actor)["weapons"]] == [
        ("Claw", "natural"),
        ("Mace", "melee"),
    ]
