"""How many fighters a row stands for, where no column is headed "Count"."""

import pytest

from fracas_rules.engine.rules import load_rules
from fracas_server.importers.rosters.export import roster_csv, roster_json
from fracas_server.importers.rosters.roster import RosterFighter
from tests.server.importers.samples import read

COUNTED = [
    "Deserter x3",
    "Deserter\xa0×3",
    "Deserter (x3)",
    "3x Deserter",
    "Deserter *3",
    "Deserters (3)",
    "3 Deserters",
    "Deserters X3",
]


def names(found):
    return [each.name for each in found.fighters]


@pytest.mark.parametrize("name", COUNTED)
def test_a_name_can_say_how_many_there_are(name):
    found = read(f"Name,STR\n{name},8\n")
    assert names(found) == ["Deserter 1", "Deserter 2", "Deserter 3"]
    assert found.warnings[0].endswith("Their number is taken from the name.")


@pytest.mark.parametrize("name", ["Guard 2", "Unit X3", "Rex3", "Hydra (5 heads)", "7 Finger Jack", "Guard (1)"])
def test_other_numbers_are_part_of_the_name(name):
    found = read(f"Name,STR\n{name},8\n")
    assert (names(found), found.warnings) == ([name], ())


@pytest.mark.parametrize("name", ["Viktor (34)", "Deserters (2d6)", "2-8 Deserters"])
def test_a_number_that_may_be_a_count_is_remarked_on(name):
    found = read(f"Name,STR\n{name},8\n")
    assert names(found) == [name]
    assert "how many there are" in found.warnings[0]


def test_under_a_heading_for_kinds_any_bracketed_number_is_a_count():
    assert names(read("Monster,AC\nImp (2),6\n", "adnd")) == ["Imp 1", "Imp 2"]


@pytest.mark.parametrize("export", [roster_csv, roster_json])
def test_an_export_keeps_a_name_that_looks_like_a_count(export):
    rules = load_rules("t2k")
    fighters = [RosterFighter(name=name, sheet=rules.read_sheet({})) for name in (*COUNTED, "Ogre x1", "Bo (2)", "Bo")]
    found = read(export(fighters, rules.ruleset))
    assert (found.fighters, found.warnings) == (tuple(fighters), ())


@pytest.mark.parametrize(
    "export",
    [
        '"Name","STR","Side","Alias","Notes","Hidden"\n"Orcs (6)",8,"Foes","","",""\n',
        '{"rules": "t2k", "fighters": [{"name": "Orcs (6)", "side": "Foes", "sheet": {"str": 8}}]}',
    ],
)
def test_so_does_an_export_of_format_1_which_has_no_count(export):
    found = read(export)
    assert names(found) == ["Orcs (6)"]
    assert "under “Count”" in found.warnings[0]


@pytest.mark.parametrize(("rows", "fighters"), [("3,Imp\n1,Wight", 3 + 1), ("2,Imps\n4,Wights", 2 + 4), ("3,Imps", 3)])
def test_a_column_of_numbers_that_cannot_be_numbering_the_rows_is_a_count(rows, fighters):
    found = read(f"No.,Name\n{rows}\n")
    assert len(found.fighters) == fighters
    assert found.warnings[0].startswith("“No.” is read as how many there are.")


@pytest.mark.parametrize("numbers", [(1, 2, 3), (3, 1, 2), (4, 4, 9), (112, 57, 203), ("1d6", 4, 1)])
def test_one_that_may_number_rows_rooms_or_pages_is_left_to_the_gm(numbers):
    found = read("No.,Name\n" + "".join(f"{number},Imp\n" for number in numbers))
    assert len(found.fighters) == 3
    assert "map it to “Count”" in found.leaves[0]


@pytest.mark.parametrize(
    "name", ["Orc x6", "Orc, x6", "Orc×6", "Orc [x6]", "Orc (6x)", "Orcs X6", "Orcs (6)", "Orcs ( 6 in all )"]
)
def test_a_roster_and_a_stat_block_read_a_number_after_a_name_alike(name):
    six = [f"Orc {number}" for number in range(1, 7)]
    assert names(read(f'Name,AC\n"{name}",6\n', "adnd")) == six
    assert names(read(f"{name}: AC 6; MV 9; HD 1; hp 5; #AT 1; Dmg 1-8", "adnd")) == six
