import csv
import io

import pytest

from fracas_rules.engine.rules import load_rules, rule_set_ids
from fracas_server.importers.rosters.export import roster_csv, roster_json
from fracas_server.importers.rosters.roster import RosterFighter
from tests.server.importers.samples import read, refusal

CLEAN = "name,str,style\nZoë,8,kick-boxing\nViktor,10,\n"
SAVED = {
    "clean": CLEAN,
    "marked": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": "sep=;\nName;Strength;Style\nZoë;8,0;Kick Boxing\nViktor;10,00;none\n",
    "a title and gaps": 'Dock gang,,,\n\n,NAME , STR,Style\n,"Zoë", 8.0,KICKBOXING\n,,,\n,Viktor,10,-\n\n',
    "pasted": "Style\tCharacter\tStrength (1-15)\nkick boxing\tZoë\t+8\n\tViktor\t10",
    "markdown": "```\n| name | str | style |\n|---|--:|---|\n| Zoë | 8 | kick-boxing |\n| Viktor | 10 | |\n```\n",
    "a total": CLEAN + "Total,18,\n",
    "flat json": [{"Name": "Zoë", "Strength": "8", "style": "Kick Boxing"}, {"name": "Viktor", "str": 10.0}],
    "nested json": {
        "fighters": [
            {"name": "Zoë", "sheet": {"str": 8, "style": "kick-boxing"}},
            {"name": "Viktor", "sheet": {"str": 10, "style": None}},
        ]
    },
}
AWKWARD = ["=1+1", "+x", "-2", "@SUM(A1)", "'=1", "'Tis", '="a"', 'Bo "Ox", Jr; =2', "007", "none", "Name", "Total"]


def sheets(content, rules="t2k"):
    return [fighter.sheet for fighter in read(content, rules).fighters]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    fighters = [(each.name, each.sheet["str"], each.sheet["style"]) for each in read(content).fighters]
    assert fighters == [("Zoë", 8, "kick-boxing"), ("Viktor", 10, None)]


def test_side_alias_notes_and_hidden_are_optional_columns():
    first, second = read('name,side,alias,notes,hidden\nA,Guards,A shadow,"One\ntwo",Yes\nB,,,,\n').fighters
    assert (first.side, first.alias, first.notes, first.hidden) == ("Guards", "A shadow", "One\ntwo", True)
    assert (second.side, second.alias, second.notes, second.hidden) == (None, "", "", False)


def test_pasted_cells_keep_their_quotation_marks():
    assert read('name\tstr\n"Mad" Max\t8\n').fighters[0].name == '"Mad" Max'


def test_exceptional_strength_stays_text_and_a_plain_one_is_a_number():
    text = 'name,STR,Armor Class\nA,18/00,−2\nB,17.0,0\nC,="18/01",3\n'
    assert [(sheet["str"], sheet["ac"]) for sheet in sheets(text, "adnd")] == [("18/00", -2), (17, 0), ("18/01", 3)]


def test_a_weapon_is_one_cell_or_several():
    text = "name,Weapon,Weapon damage\nA,long sword 1d8,\nB,mace,2D4\nC,,\n"
    weapons = [sheet["weapon"] for sheet in sheets(text, "adnd")]
    assert weapons == [{"name": "long sword", "damage": "1d8"}, {"name": "mace", "damage": "2D4"}, None]


def test_nested_fields_go_by_label_or_by_id():
    headings = "name,STR,Weapon 1,Weapon 1 skill,weapons[2].name,weapons.2.kind,Head armor,Shield defense,armour.legs"
    first, second = sheets(f"{headings}\nA,20,Knife,45%,Bow,Ranged,3,10,1\nB,,,,Club,,,,\n", "d100")
    weapons = [(weapon["name"], weapon["kind"], weapon["skill"]) for weapon in first["weapons"]]
    assert weapons == [("Knife", "melee", 45), ("Bow", "ranged", 0)]
    assert (first["strength"], first["shield"]) == (20, {"defence": 10, "skill": 0})
    assert first["armour"] == {"head": 3, "torso": 0, "arms": 0, "legs": 1}
    assert ([weapon["name"] for weapon in second["weapons"]], second["shield"]) == (["Club"], None)


@pytest.mark.parametrize(
    ("group", "classes"),
    [
        ("warrior", ["Fighter", "Paladin", "RANGER"]),
        ("priest", ["Cleric", "Druid"]),
        ("rogue", ["Thief", "Bard", "Thief.", "\uff22\uff41\uff52\uff44"]),
        ("wizard", ["Mage", "Illusionist", "Magic-User"]),
    ],
)
def test_a_class_is_read_as_its_group(group, classes):
    text = "Name,Class,Lvl\n" + "".join(f"A,{name},5\n" for name in classes)
    assert [(sheet["class"], sheet["level"]) for sheet in sheets(text, "adnd")] == [(group, 5)] * len(classes)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Weapon,Damage\nA,long sword,1d8\nB,-,-\n",
        "Name,Dmg,Weapon\nA,1d8,long sword\nB,,\n",
        "Name,Weapon,Speed,Damage\nA,long sword,5,1d8\nB,none,,n/a\n",
    ],
)
def test_a_part_needs_no_prefix_beside_its_whole(text):
    assert [sheet["weapon"] for sheet in sheets(text, "adnd")] == [{"name": "long sword", "damage": "1d8"}, None]


def test_a_repeated_part_belongs_to_the_whole_before_it():
    (sheet,) = sheets("Name,Weapon 1,Skill,Weapon 2,Skill,Shield defence,Skill\nA,Axe,10,Club,20,5,30\n", "d100")
    assert [each["skill"] for each in (*sheet["weapons"], sheet["shield"])] == [10, 20, 30]


def test_a_sheet_gives_other_headings_for_its_fields():
    text = "Name;Weapon 1;Weapon 1 type;Weapon 1 range;Weapon 1 max range;Weapon 1 ammo\nA;Revolver;ranged;15;40;6\n"
    ((weapon,),) = (sheet["weapons"] for sheet in sheets(text, "d100"))
    assert [weapon[field] for field in ("kind", "effective", "extreme", "ammunition")] == ["ranged", 15, 40, 6]
    assert sheets("Name,Unarmed Martial Arts\nA,7\n")[0]["unarmed"] == 7


@pytest.mark.parametrize(
    ("rules", "heading", "meant"),
    [
        ("d100", "Weapon 2 acuracy", "Weapon 2 accuracy"),
        ("d100", "Armor torzo", "Armour torso"),
        ("adnd", "Wepon damage", "Weapon damage"),
    ],
)
def test_an_unknown_column_may_have_been_meant_for_a_part(rules, heading, meant):
    assert read(f"Name,{heading}\nA,3\n", rules).leaves[0].endswith(f"“{heading}” (did you mean “{meant}”?)")


def test_a_cell_may_hold_json():
    (sheet,) = sheets('name,weapons\nA,"[{""name"": ""Axe"", ""damage"": 12}]"\n', "d100")
    assert [(weapon["name"], weapon["damage"]) for weapon in sheet["weapons"]] == [("Axe", 12)]


def test_unknown_columns_are_listed_and_a_fighter_with_no_field_is_warned_of():
    found = read("name,Strenght,Height,agl\nA,8,180,7\nB,9,170,\n")
    assert found.leaves[0].endswith("“Strenght” (did you mean “Strength”?), “Height”")
    assert "“B”" in found.warnings[0] and "“A”" not in found.warnings[0]


@pytest.mark.parametrize(
    ("rules", "content", "words"),
    [
        ("t2k", "Gang\n\nname,STR\nA,8\nB,18\n", ["Row 5, column “STR”", "The nearest is 15"]),
        ("t2k", "name,STR\nA,7.8\n", ["Row 2, column “STR”", "The nearest is 8"]),
        ("t2k", "name,STR\nA,strong\n", ["not a number", "from 1 to 15"]),
        ("t2k", "name,Style\nA,Karatey\n", ["Row 2, column “Style”", "The nearest is “Karate”"]),
        ("t2k", "name,Style\nA,Sambo\n", ["The nearest is “Sambo (military)” or “Sambo (sport)”."]),
        ("t2k", "name,Style\nA,Thai\n", ["The nearest is “Muay Thai”."]),
        ("adnd", "name,Class\nA,Warior\n", ["Row 2, column “Class”", "The nearest is “Warrior”"]),
        ("t2k", "name,STR,Style\nA,3,Sumo\n", ["Row 2, column “Style”", "5 or more"]),
        ("t2k", "name,hidden\nA,maybe\n", ["neither yes nor no"]),
        ("t2k", "name,str,Strength\nA,8,9\n", ["the same field as “str”"]),
        ("t2k", "name,str\n,8\n", ["Row 2 has no name"]),
        ("t2k", f"name\n{'x' * 81}\n", ["longer than 80"]),
        ("t2k", "name,str\n" + "A,0\n" * 7, ["Row 6", "And 2 more faults"]),
        ("t2k", "name,str\nSmith, Jo,8\n", ["row 2 has 3 cells"]),
        ("t2k", 'name,str\nA,8\n"B,9\n', ["row 3 is never closed"]),
        ("t2k", "name,str,agl\nA,8,9\nB,1", ["middle of row 3"]),
        ("t2k", "name,str\n", ["no fighters"]),
        ("t2k", "name\n" + "A\n" * 1001, ["at most 1,000"]),
        ("t2k", "str,agl\n8,9\n", ["“name”"]),
        ("t2k", {"rules": "adnd", "fighters": [{"name": "A"}]}, ["for the rules “adnd”"]),
        ("t2k", [{"name": "A", "str": 99}], ["Fighter 1, field “str”"]),
        ("t2k", {"name": "left-pad", "version": "1.0"}, ["not a fighter"]),
        ("adnd", "name,hp,STR\nA,8,18-Jan\n", ["Row 2, column “STR”", "18/01 to 18/00"]),
        ("d100", "name;Weapon effective range\nA;1.000\n", ["could be 1000 or 1"]),
        ("d100", "name,Armour\nA,3\n", ["“Armour head”"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_named_by_its_place(rules, content, words):
    message = refusal(content, rules).message
    assert [each for each in words if each not in message] == [], message


def well_equipped(ruleset):
    effect = {"name": "none", "secret": True, "rounds": 0, "modifiers": {"attack": -2}, "damage_each_round": "1d4"}
    return [
        *(each.sheet for each in ruleset.stock_props),
        *({"weapons": [weapon]} for weapon in ruleset.stock_weapons),
        {"prop": {"weapon": ruleset.stock_weapons[0]}},
        {"powers": list(ruleset.stock_powers), "morale": 12, "body": "animal"},
        {"powers": [{"name": "=1", "range": 0, "effect": effect, "ground": {}}], "prop": {}},
        {"extras": {"Stealth": 3, "Name": "=Bo", "Gold (gp)": -2.5, "str": 1}},
        {"extras": {"stealth": "Poor"}},
        *({"extras": extras} for extras in ({}, {"Agent": "007"}, {"A  b": 1}, {"Weight": 1.234}, {"A": "", "B": "-"})),
    ]


def exported(rules_id):
    rules = load_rules(rules_id)
    given = [{}, *(each.sheet for each in (*rules.ruleset.demo, *rules.ruleset.stock))]
    given += {
        "adnd": [{"str": "18/00", "ac": -3, "proficient": False, "weapon": {"name": "=axe", "damage": "2D4+1"}}],
        "d100": [{"shield": {}, "weapons": [{}, {"name": " none ", "extreme": 0}, *[{"name": "[1]"}] * 10]}],
    }.get(rules_id, [])
    given += well_equipped(rules.full) if rules.full else []
    fighters = [RosterFighter(name="A", side="Foes", sheet=rules.read_sheet(sheet)) for sheet in given]
    plain = fighters[0].sheet
    fighters += [
        RosterFighter(name=text, side=text, alias=text, notes=f"{text}\n\t=2 ", hidden=True, sheet=plain)
        for text in AWKWARD
    ]
    return tuple(fighters), rules.ruleset


@pytest.mark.parametrize("write", [roster_csv, roster_json])
@pytest.mark.parametrize("rules", rule_set_ids())
def test_an_export_imports_again_with_nothing_lost(rules, write):
    fighters, ruleset = exported(rules)
    found = read(write(fighters, ruleset), rules)
    assert (found.fighters, found.leaves) == (fighters, ())


def test_a_roster_too_wide_for_columns_puts_its_lists_in_one_cell_each():
    rules = load_rules("t2k")
    sheets = [{"extras": {f"Skill {row}.{n}": n for n in range(50)}, "weapons": [{"name": "axe"}]} for row in range(21)]
    fighters = tuple(RosterFighter(name="A", sheet=rules.read_sheet(sheet)) for sheet in sheets)
    assert read(roster_csv(fighters, rules.ruleset)).fighters == fighters


@pytest.mark.parametrize("write", [roster_csv, roster_json])
@pytest.mark.parametrize("rules_id", rule_set_ids())
def test_a_plain_roster_says_nothing_of_what_nobody_has(rules_id, write):
    rules = load_rules(rules_id)
    text = write([RosterFighter(name="A", sheet=rules.read_sheet({}))], rules.ruleset).lower()
    assert [word for word in ("power", "morale", '"body"', "prop", "extra", "weapon 1") if word in text] == []


def test_powers_and_extras_are_read_from_headings_as_people_write_them():
    text = "Name,Power 1,Damage,Power 1 area size,Extra: Stealth,@Motto,Morale\nA,Blast,2d6,4,+3,Never,12\n"
    sheet = read(text).fighters[0].sheet
    (power,) = sheet["powers"]
    assert (power["name"], power["damage"], power["area"]["size"]) == ("Blast", "2d6", 4)
    assert (sheet["extras"], sheet["morale"]) == ({"Stealth": 3, "Motto": "Never"}, 12)


def test_no_exported_cell_is_a_formula():
    rows = list(csv.reader(io.StringIO(roster_csv(*exported("adnd")))))
    cells = {cell for row in rows for cell in row}
    assert {"'=1+1", "'=axe"} <= cells
    assert {
        cell for cell in cells if cell.lstrip().startswith(tuple("=+-@")) and not cell[1:].replace(".", "").isdigit()
    } == set()
    assert "'-2" in cells and "-3" in cells


def test_a_roster_has_monsters_and_multi_classes():
    roster = "Name,Class,Level,HD,#AT,MV,Size\nOgre,,,4+1,3/2,9,L\nElf,Fighter/Mage,5/4,,,,\n"
    ogre, elf = (fighter.sheet for fighter in read(roster, "adnd").fighters)
    assert [ogre[key] for key in ("hp", "proficient", "attacks", "move", "size")] == [
        4 * 4.5 + 1,
        False,
        "3/2",
        9,
        "large",
    ]
    assert (elf["class"], elf["level"]) == ("warrior/wizard", "5/4")


def test_hit_is_short_for_hit_points_and_not_hit_dice():
    assert read("Name,Hit\nA,7\n", "adnd").fighters[0].sheet["hp"] == 7


def test_a_value_beside_a_gloss_is_read_unless_both_would_do():
    sheet = read("Name,Size,Morale\nTroll,L (9 ft),Elite (14)\n", "adnd").fighters[0].sheet
    assert (sheet["size"], sheet["morale"]) == ("large", 14)
    assert "not a number" in refusal("Name,Morale\nA,12 (14)\n", "adnd").message


@pytest.mark.parametrize(
    ("headings", "cells", "weapons", "powers"),
    [
        ("Weapon", "Assault  Rifle", ["assault rifle"], []),
        ("Weapons", "pistol, hatchet and smoke grenade", ["pistol", "hatchet"], ["Smoke grenade"]),
        ("Weapon\tPowers", "Shotgun / club\tTrauma kit", ["shotgun", "club"], ["Trauma kit"]),
        ("Weapon 1\tWeapon 2", "pistol\taxe", ["pistol", "axe"], []),
        ("Weapons\tWeapon 1 damage", "sabre\t2D6", ["sabre"], []),
        ("Weapon\tWeapon damage", "sabre\t2D6", ["sabre"], []),
        ("Weapon", "n/a", [], []),
    ],
)
def test_in_t2k_what_a_fighter_carries_can_be_named_from_the_stock(headings, cells, weapons, powers):
    sheet = read(f"Name\t{headings}\nOrlov\t{cells}\n").fighters[0].sheet
    assert [[each["name"] for each in sheet[field]] for field in ("weapons", "powers")] == [weapons, powers]


def test_in_t2k_a_weapon_that_the_stock_lacks_is_refused_with_the_nearest():
    assert "“pistle” is not in the stock. The nearest is “pistol”" in refusal("Name,Weapon\nOrlov,Pistle\n").message


@pytest.mark.parametrize(
    ("headings", "cells", "weapons", "remark"),
    [
        ("Weapon", "Spear", [("Spear", 4, 30)], "are the stock’s"),
        ("Weapons", "sword and bow", [("sword", 5, 30), ("bow", 6, 30)], "are the stock’s"),
        ("Weapon 1\tWeapon 2 name\tWeapon 2 damage", "club\tsword\t9", [("club", 2, 30), ("sword", 9, 0)], "“club”"),
        ("Weapon", "Flail", [("Flail", 0, 0)], "is not in the stock, so its damage rating is 0"),
    ],
)
def test_in_d100_a_weapon_that_is_only_named_has_the_stocks_figures(headings, cells, weapons, remark):
    found = read(f"Name\t{headings}\nOrla\t{cells}\n", "d100")
    assert [(each["name"], each["damage"], each["skill"]) for each in found.fighters[0].sheet["weapons"]] == weapons
    assert remark in found.warnings[0]
