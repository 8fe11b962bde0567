"""AD&D's figures as tables and lists print them."""

import pytest

from fracas_rules.adnd.spelling import as_dice
from fracas_rules.engine.dice import dice
from fracas_rules.engine.rules import load_rules
from tests.server.importers.samples import arms, read, refusal, sheet_of


def row(**cells):
    found = read([{"Name": "It", **cells}], "adnd")
    return found.fighters[0].sheet, " ".join(found.warnings)


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        ("long sword 1d8/1d12", ["long sword 1d8 1d12"]),
        ("flail (2-7/2-8)", ["flail 1d6+1 2d4"]),
        ("club 2-8", ["club 2d4"]),
        ("dagger 1–4", ["dagger 1d4"]),
        ("Two-handed sword", ["Two-handed sword 1d10 3d6"]),
        ("Sword, long", ["Sword, long 1d8 1d12"]),
        ("Trident", ["Trident 1d6+1 3d4"]),
        ("sabre 1d8, dirk 1d4", ["sabre 1d8", "dirk 1d4"]),
        ("claws 1-4/1-4", ["claw 1d4", "claw 1d4"]),
    ],
)
def test_a_weapon_in_one_cell(cell, weapons):
    sheet, warnings = row(Weapon=cell)
    assert (arms(sheet), warnings) == (weapons, "")


def test_a_named_weapon_keeps_its_magic_and_its_kind():
    sword, bow = row(Weapon="long sword +2, long bow")[0]["weapons"]
    assert (sword["damage"], sword["magic"], bow["kind"], bow["rate"]) == ("1D8", 2, "missile", 2)


def test_a_command_reads_two_damages_as_a_file_does():
    assert arms(load_rules("adnd").read_sheet({"weapon": "long sword 1d8/1d12"})) == ["long sword 1d8 1d12"]


def test_a_damage_column_may_hold_a_range():
    assert arms(sheet_of("Name,AC,HP,Weapon,Dmg\nReaver,6,5,scimitar,1-8\n")) == ["scimitar 1d8"]


@pytest.mark.parametrize(("printed", "rolled"), [("2-8", "2d4"), ("2-7", "1d6+1"), ("3-18", "3d6"), ("3-9", "2d4+1")])
def test_a_range_is_the_usual_dice(printed, rolled):
    assert as_dice(printed) == rolled


def test_every_range_keeps_its_least_and_its_most():
    for least in range(21):
        for most in range(least + 1, 61):
            rolled = dice(as_dice(f"{least}-{most}"))
            assert (rolled.total(rolled.count), rolled.total(rolled.count * rolled.sides)) == (least, most)


def test_hit_is_a_bonus_where_it_has_a_sign_or_hit_points_have_a_column():
    found = read("Name,Level,AC,Max HP,Hit,Weapon\nHulk,4,5,22,+2,Two-handed sword\n", "adnd")
    assert (found.fighters[0].sheet["hp"], found.fighters[0].state) == (22, None)
    assert "“Hit” is taken for a bonus" in found.warnings[0]
    assert sheet_of("Name,Hit,HP\nHulk,2,22\n")["hp"] == 22
    assert read("Name,Hit,Max HP\nHulk,2,22\n", "adnd").fighters[0].state is None


def test_beside_the_most_hit_points_the_others_are_those_that_are_left():
    (fighter,) = read("Name,HP,Max HP\nAda,5,9\n", "adnd").fighters
    assert (fighter.sheet["hp"], fighter.state["lasting"]) == (9, 9 - 5)


@pytest.mark.parametrize("heading", ["Name", "Monster", "Creature"])
def test_a_monster_table(heading):
    text = (
        f"{heading},Number,AC,HD,Atk,Dam,Special,HD#\nMire hulk,1d6,5,4+1,1,1d10,-,4\nRat,1,7,1/2,1,1d3,Disease,0.5\n"
    )
    hulk, rat = read(text, "adnd").fighters
    assert [(each.sheet["ac"], each.sheet["thac0"], each.sheet["hp"], arms(each.sheet)) for each in (hulk, rat)] == [
        (5, 17, 19, ["attack 1d10"]),
        (7, 20, 2, ["attack 1d3"]),
    ]
    assert (hulk.notes, rat.notes) == ("", "Special: Disease")


def test_a_column_of_names_comes_before_one_of_creatures():
    assert read("Creature,Name\nOrc,Grak\n", "adnd").fighters[0].name == "Grak"


def test_a_json_list_nests_its_attacks():
    limb = {"Name": "Tree limb", "NumberOfAttacks": 1, "Damage": "1d10"}
    claws, bite = {"Name": "Claw", "NumberOfAttacks": 2, "Damage": "1-4"}, {"Name": "Bite", "Damage": "1d6"}
    hulk = {"Name": "Hulk", "ArmorClass": 5, "HitDice": 4, "HitPoints": 22, "Attacks": [limb], "Morale": {"Value": 9}}
    cat = {"Name": "Cat", "HitDice": 3, "Attacks": [claws, bite], "SavingThrows": {"BreathWeapon": 16}}
    hulk, cat = (each.sheet for each in read({"Level": 4, "Monsters": [hulk, cat]}, "adnd").fighters)
    assert (hulk["ac"], hulk["thac0"], hulk["hp"], hulk["morale"], arms(hulk)) == (5, 17, 22, 9, ["Tree limb 1d10"])
    assert (arms(cat), cat["saves"]["breath"]) == (["Claw 1d4", "Claw 1d4", "Bite 1d6"], 16)


def test_json_may_have_its_monsters_by_name():
    found = read({"Imp": {"ac": 2, "hd": 2}, "Rat": {"ac": 7, "hd": 0.5}}, "adnd")
    assert [(each.name, each.sheet["hit_dice"]) for each in found.fighters] == [("Imp", "2"), ("Rat", "1/2")]


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value", "remarked"),
    [
        ("AC", "6 [14]", "ac", 6, False),
        ("AC", "14 [5]", "ac", 5, False),
        ("AC", "–3", "ac", -3, False),
        ("AC", "4 (mail +1)", "ac", 4, False),
        ("AC", "2 (overall); 4 (underside)", "ac", 2, True),
        ("AC", "Varies", "ac", 10, True),
        ("AAC", "17", "ac", 3, True),
        ("THACO", "19 [+0]", "thac0", 19, False),
        ("THAC0", "3-4 HD: 17, 5-6 HD: 15", "thac0", 17, True),
        ("HD", "1+3", "hit_dice", "1+3", False),
        ("HD", "1-1", "hit_dice", "1-1", False),
        ("HD", "½", "hit_dice", "1/2", False),
        ("HD", "3**", "hit_dice", "3", False),
        ("HD", "2d8+2", "hit_dice", "2+2", False),
        ("HD", "3 to 8", "hit_dice", "3", True),
        ("HD", "3-8", "hit_dice", "3", True),
        ("HD", "1/6", "hit_dice", "1/4", True),
        ("HD", "2-Jan", "hit_dice", "1/2", True),
        ("HD", "12 + 2-7 hp", "hit_dice", "12+4", True),
        ("HD", "1d4 hp", "hp", 2, True),
        ("HD", "45-75 hp", "hp", 60, True),
        ("HP", "22 (4d8+4)", "hp", 22, False),
        ("HP", "2d6", "hp", 7, True),
        ("HP", "19/24", "hp", 24, True),
        ("MV", '9"', "move", 9, False),
        ("MV", "6, Fl 18 (C)", "move", 6, True),
        ("MV", "90 ft", "move", 9, True),
        ("MV", "Special", "move", 12, True),
        ("Size", "Man-sized", "size", "medium", False),
        ("Size", "S to L", "size", "small", True),
        ("Morale", "Elite", "morale", 13, True),
        ("Morale", "55%", "morale", None, True),
        ("Class", "Fighter 5", "level", 5, False),
        ("#AT", "1 or 2", "attacks", 1, True),
        ("#AT", "12", "attacks", 10, True),
    ],
)
def test_a_figure_is_read_as_printed_and_a_guess_is_never_silent(heading, cell, field, value, remarked):
    others = {"AC": "5", "HP": "9", "THAC0": "20", "Damage": "1d4"}
    others = {key: text for key, text in others.items() if key.lower() != field}
    sheet, warnings = row(**others | {heading: cell})
    assert (sheet[field], bool(warnings)) == (value, remarked), warnings


@pytest.mark.parametrize(
    ("number", "damage", "weapons", "attacks", "remark"),
    [
        ("3", "1d3/1d3/1d6", ["attack 1d3", "attack 1d3", "attack 1d6"], None, ""),
        ("2 claws/1 bite", "1-4/1-4/2-8", ["claw 1d4", "claw 1d4", "bite 2d4"], None, ""),
        ("3", "5-8/5-8/2-12 (claws, bite)", ["claw 1d4+4", "claw 1d4+4", "bite 2d6"], None, ""),
        ("2 × claw (1d3), 1 × bite (1d8)", "", ["claw 1d3", "claw 1d3", "bite 1d8"], None, ""),
        ("6", "1-6 each", ["attack 1d6"], 6, ""),
        ("2", "1d6/1d6 (scimitars)", ["scimitars 1d6"], 2, ""),
        ("1", "long sword 1-8/1-12", ["long sword 1d8 1d12"], 1, ""),
        ("1", "bite 1d6 or sting 1d4", ["bite 1d6", "sting 1d4"], 1, ""),
        ("1", "1-8/1-12", ["weapon 1d8 1d12"], 1, "man-sized and large"),
        ("1", "3-18 (+1-4 acid)", ["attack 3d6"], 1, "“1-4 acid”"),
        ("1", "1d6 + poison", ["attack 1d6"], 1, "“poison”"),
        ("1", "By weapon type", ["weapon 1d6"], 1, "none is named"),
        ("1", "8-Jan", ["attack 1d8"], 1, "into a date"),
        ("1", "Energy drain", [], 1, "“Energy drain”"),
        ("1", "5-20 (3d6+2) (trident)", ["trident 3d6+2"], 1, ""),
        ("2", "1-3/2-8 (1d3/2d4)", ["attack 1d3", "attack 2d4"], None, ""),
        ("1/1/1", "1-3/1-3/1-6", ["attack 1d3", "attack 1d3", "attack 1d6"], None, ""),
        ("1E+00", "1d4", ["attack 1d4"], 1, ""),
        ("Varies", "1d4", ["attack 1d4"], None, "one a round"),
        ("2", "1d3/1d3, bear hug", ["attack 1d3", "attack 1d3"], None, "“bear hug”"),
        ("-", "-", [], None, "fights unarmed"),
    ],
)
def test_attacks_and_their_damage(number, damage, weapons, attacks, remark):
    sheet, warnings = row(AC=5, HD=3, HP=9, Atk=number, Dam=damage)
    assert (arms(sheet), sheet["attacks"]) == (weapons, attacks)
    assert remark in warnings and bool(remark) == bool(warnings), warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,AC\nA,five\n", "not a number"),
        ("Name,AC,HD\nA,17,2\n", "Ascending armour class"),
        ("Name,Weapon,Damage\nA,axe,lots\n", "“lots” is not damage"),
        ("Name,AC\nA,(2)\n", "not a number"),
        ("Name,AC\nA,#DIV/0!\n", "spreadsheet’s error"),
        ("Name,Damage\nA,1 8\n", "not damage"),
        ("Name,HP\nA,tough\n", "not a number"),
    ],
)
def test_nonsense_is_a_fault(text, words):
    assert words in refusal(text, "adnd").message


@pytest.mark.parametrize(
    ("heading", "remark"), [("Damage", "what its weapon deals"), ("Current HP", "the full number")]
)
def test_a_column_that_may_track_wounds_is_remarked_on(heading, remark):
    assert remark in row(**{heading: "5"})[1]


def test_a_monster_may_lack_a_score_and_appear_in_rolled_numbers():
    sheet, warnings = row(HD=2, Str="-", Count="1d6")
    assert sheet["str"] == 10 and "“1d6” is no number of creatures" in warnings


def test_a_count_makes_a_group():
    found = read("Name,Qty\nDock thieves,2\nZombies,2\nBoss,1\n")
    assert [each.name for each in found.fighters] == ["Dock thief 1", "Dock thief 2", "Zombie 1", "Zombie 2", "Boss"]


def test_a_cyrillic_roster_from_windows():
    name = "Иван"
    assert read(f"Name;STR\r\n{name};8\r\n".encode("cp1251")).fighters[0].name == name


@pytest.mark.parametrize(
    "text",
    [
        "Monster AC HD Atk Dam\nMire hulk 5 [15] 4+1 1 1-10 or by weapon\nRat 7 1/2 1 1-3\n",
        "Foes\nName       Armor Class  Hit Dice  Damage\n---\nMire hulk  5   4+1   1d10\nRat   7  1/2  1d3",
    ],
)
def test_a_table_with_only_spaces_between_its_columns(text):
    found = [
        (each.name, each.sheet["ac"], each.sheet["hp"], arms(each.sheet)[0][-4:])
        for each in read(text, "adnd").fighters
    ]
    assert found == [("Mire hulk", 5, 19, "1d10"), ("Rat", 7, 2, " 1d3")]
    assert "row 2 has 3 cells" in refusal("Monster AC HD Atk Dam\nRat 7 1-3\n", "adnd").message


@pytest.mark.parametrize("heading", ["name", "title"])
def test_each_variant_is_a_fighter_with_what_it_does_not_change(heading):
    kinds = [{"name": "Black bear", "HD": "3+3"}, {"name": "cave", "HD": "6+6", "AC": 6}]
    found = read([{heading: "Bear", "ac": 7, "variants": kinds}, {"name": "Wolf", "HD": 3}], "adnd")
    assert [(each.name, each.sheet["ac"], each.sheet["hit_dice"]) for each in found.fighters] == [
        ("Black bear", 7, "3+3"),
        ("Bear, cave", 6, "6+6"),
        ("Wolf", 10, "3"),
    ]


def test_a_creature_with_figures_of_its_own_comes_in_beside_its_variants():
    found = read({"name": "Gnoll", "ac": 5, "hd": 2, "variants": {"chief": {"hd": 4}}}, "adnd")
    assert [(each.name, each.sheet["hp"]) for each in found.fighters] == [("Gnoll", 9), ("Gnoll, chief", 18)]


def test_a_title_between_the_rows_is_no_monster():
    found = read("Monster,AC,HD\nLevel 1,,\nImp,6,1\nRoom 12: the crypt,,\nWight,5,4\n", "adnd")
    assert [each.name for each in found.fighters] == ["Imp", "Wight"]
    assert found.leaves[0] == "2 titles between the rows: “Level 1”, “Room 12: the crypt”"


@pytest.mark.parametrize(
    ("name", "damage", "body"),
    [
        ("Dire wolves", "2-8", "animal"),
        ("Bear, cave", "1-8", "animal"),
        ("Bugbear", "2-8", None),
        ("Rat", "club", None),
    ],
)
def test_an_animal_is_told_by_its_name_and_its_teeth(name, damage, body):
    sheet, warnings = row(Name=name, HD=2, Damage=damage)
    assert (sheet["body"], "it is an animal" in warnings) == (body, bool(body))


@pytest.mark.parametrize(("printed", "rate"), [("1, Fl 24 (B)", 24), ('3"/18"', 18), ('3"//12"', 3), ("6, Fl 24", 6)])
def test_a_creature_that_can_barely_walk_flies(printed, rate):
    sheet, warnings = row(HD=1, MV=printed)
    assert (sheet["move"], f"is read as {rate}." in warnings) == (rate, True)


def test_an_imported_monster_is_not_proficient_unless_its_row_says_so():
    assert (row(HD="4")[0]["proficient"], row(HD="4", Proficient="yes")[0]["proficient"]) == (False, True)


@pytest.mark.parametrize(("printed", "rate"), [("9 (12)", 9), ("12 (4)", 12), ("90 (30)", 9), ("60' (10')", 6)])
def test_a_second_rate_in_brackets_means_feet_only_where_it_is_a_third_of_the_first(printed, rate):
    assert row(MV=printed)[0]["move"] == rate


@pytest.mark.parametrize(
    ("cells", "weapons"),
    [
        ({"Weapon": "Battle axe", "Dmg": "1d8/1d8"}, ["Battle axe 1d8 1d8"]),
        ({"Weapon": "pike", "Dmg S/M": "1-6", "Dmg L": "1-12"}, ["pike 1d6 1d12"]),
        ({"HD": 4, "Min Dmg": 2, "Max Dmg": 8}, ["attack 2d4"]),
        ({"HD": 4, "Dmg/Att": "1-8"}, ["attack 1d8"]),
        ({"Attack 1": "Claw", "Damage 1": "1d4", "Attack 2": "Bite", "Damage 2": "1d8"}, ["Claw 1d4", "Bite 1d8"]),
        ({"Attacks": "2 claws, 1 bite", "Damage": "1d4 claw, 1d6 bite"}, ["claw 1d4", "claw 1d4", "bite 1d6"]),
        ({"atk": ["2 claws (1d3)", "1 bite (1d6)"]}, ["claw 1d3", "claw 1d3", "bite 1d6"]),
    ],
)
def test_damage_that_is_spread_over_several_columns(cells, weapons):
    sheet, _ = row(**cells)
    assert (arms(sheet), sheet["attacks"]) == (weapons, None)


def test_the_bonus_of_a_bite_is_to_hit_and_adds_nothing_to_its_damage():
    sheet, warnings = row(HD=2, Attacks="Bite +2 (1d6)")
    assert (arms(sheet), sheet["weapons"][0]["magic"]) == (["Bite 1d6"], 0)
    assert "“Bite +2”" in warnings


@pytest.mark.parametrize(
    ("cells", "field", "value"),
    [
        ({"Str": 18, "Str%": 76}, "str", "18/76"),
        ({"Str": 18, "Str%": "00"}, "str", "18/00"),
        ({"Str": 17, "Str%": 76}, "str", 17),
        ({"HD": 4, "HD Bonus": "+1"}, "hit_dice", "4+1"),
        ({"HD": {"dice": 1, "bonus": -1}}, "hit_dice", "1-1"),
        ({"Class/Level": "Cleric 4"}, "level", 4),
        ({"Class": "MU", "Level": 4}, "class", "wizard"),
        ({"AC": {"descending": 6, "ascending": 13}}, "ac", 6),
        ({"movement": {"base": "90 ft", "swim": "30 ft"}}, "move", 9),
        ({"abilities": {"str": 17, "regeneration": "Heals as it fights"}}, "str", 17),
        ({"stats": {"ac": 6}}, "ac", 6),
        ({"ac": 5, "combat": {"ac": 6}}, "ac", 5),
        ({"stats": {"abilities": {"dex": 17}}}, "dex", 17),
    ],
)
def test_a_figure_that_is_in_parts_or_under_another_key(cells, field, value):
    assert row(**cells)[0][field] == value


def test_the_kinds_of_a_monster_may_be_named_by_their_type_or_by_their_stat_block():
    bear = {"name": "Bear", "variants": [{"type": "Cave", "hd": 6}, {"type": "Polar", "combat": {"hd": 8}}]}
    imp = {"title": "Imp", "monster_data": {"statblock": {"Lesser": {"Hit Dice": "2"}, "Greater": {"Hit Dice": "3"}}}}
    found = [(each.name, each.sheet["hit_dice"]) for each in read([bear, imp], "adnd").fighters]
    assert found == [("Bear, Cave", "6"), ("Bear, Polar", "8"), ("Imp, Lesser", "2"), ("Imp, Greater", "3")]


@pytest.mark.parametrize(("damage", "magic"), [("1d6+1", 2), ("1d6+3", 0)])
def test_a_magic_bonus_is_kept_unless_the_printed_damage_has_it(damage, magic):
    sheet, _ = row(HD=2, Damage=f"{damage} (mace +2)")
    assert sheet["weapons"][0]["magic"] == magic
