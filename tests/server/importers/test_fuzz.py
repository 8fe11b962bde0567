"""Whatever is done to a file, it is refused or else comes in as documents that can be stored and read again."""

import copy
import random

import pytest

from fracas_rules.engine.rules import load_rules, rule_set_ids
from fracas_schema.values import Refusal
from fracas_server.importers.previews import preview_of
from fracas_server.importers.rosters.export import roster_csv
from fracas_server.importers.rosters.roster import RosterFighter
from tests.server.importers.mutations import VALUES, places
from tests.server.importers.rows.test_stat_blocks import PAGE, STYLES
from tests.server.importers.samples import (
    armour,
    ars_actor,
    as_bytes,
    foundry,
    item,
    picture,
    points,
    profession,
    read,
    room,
    wall,
    weapon,
    xls,
)
from tests.server.table.tabletop import Tabletop

ROUNDS = 60
PIECES = [b'"', b",", b";", b"\t", b"\n", b"\r", b"\0", b"\xff", b"[", b"{}", b"[1]", b"9" * 30, b"-", b"'", b"1e99"]
TOKEN = {"name": "A", "x": 500, "y": 400, "width": 2, "height": 2, "hidden": False, "elevation": 0, "level": "a"}
SCENE = {"walls": [wall(levels=["a"], dir=0), wall(door=1)], "tokens": [TOKEN], "shiftY": 3}
DOCUMENTS = {
    "universal vtt": room() | {"image": "", "objects_line_of_sight": [points((1, 1), (2, 1), (2, 2))]},
    "squares": foundry(**SCENE, levels=[{"_id": "a", "name": "A", "background": {"src": "a.png"}}]),
    "hexes": foundry(4, **SCENE, flags={"core": {"legacyHex": False}}),
    "roster": {"fighters": [{"name": "A", "side": "B", "sheet": {"weapons": [{"name": "C"}], "shield": {"skill": 1}}}]},
}


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        piece = chance.choice([*PIECES, b"", chance.randbytes(1), data[chance.randrange(len(data) + 1) :][:9]])
        data = data[:start] + piece + data[start + chance.choice([0, 1, len(piece), len(piece), 9999]) :]
    return data


def comes_in(content, rules):
    try:
        preview_of(read(content, rules), "file")
    except Refusal as refusal:
        assert refusal.message.encode() and len(refusal.message) < 2000
        return False
    table = Tabletop(rules)
    upload = table.gm.upload("file", as_bytes(content))
    table.gm.ask("import", upload=upload, choices={})
    table.gm.do("import.apply", upload=upload, place=False)
    before = table.state.documents()
    table.restart()
    assert table.state.documents() == before
    return True


@pytest.mark.parametrize("name", DOCUMENTS)
def test_json_with_any_value_anywhere(name):
    chance, outcomes = random.Random(name), set()
    for _ in range(150):
        document = copy.deepcopy(DOCUMENTS[name])
        for holder, key in chance.sample(list(places(document)), chance.randint(1, 2)):
            holder[key] = chance.choice(VALUES)
        outcomes.add(comes_in(document, "d100"))
    assert outcomes == {True, False}


@pytest.mark.parametrize("rules", rule_set_ids())
def test_a_damaged_spreadsheet(rules):
    loaded, chance = load_rules(rules), random.Random(rules)
    fighters = [RosterFighter(name=each.name, sheet=loaded.read_sheet(each.sheet)) for each in loaded.ruleset.demo]
    data = roster_csv(fighters, loaded.ruleset).encode()
    assert {comes_in(damaged(data, chance), rules) for _ in range(100)} == {True, False}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
def test_a_damaged_picture(kind, monkeypatch):
    monkeypatch.setattr("fracas_server.importers.pictures.MOST_PIXELS", 100_000)
    data, chance = picture(12, 8, kind), random.Random(kind)
    assert False in {comes_in(damaged(data, chance), "t2k") for _ in range(40)}


ARROWS = item("Arrows", "item", damage={"normal": "1d6"}, quantity=3)
BOW = weapon("Bow", "", kind="ranged", resource={"itemId": "Arrows"})
CREATURES = {
    "character": ars_actor(profession("Thief", 2), profession("Mage", 1), armour("Mail", "armor", 5), BOW, ARROWS),
    "npc": [ars_actor(kind="npc", hitdice="2", damage="1-4/1-4", numberAttacks="2") | {"effects": [{"changes": [{}]}]}],
    "roll20": {"character": {"name": "A", "attribs": [{"name": "hp", "current": 1, "max": 2}]}},
    "list": {"Monsters": [{"Name": "A", "HitDice": 2, "Attacks": [{"Name": "Claw", "Count": 2, "Damage": "1-4"}]}]},
}
FIGURES = "1 0 00 2 18 99 999 1d8 d6 0d0 2-8 8-2 1/2 1/0 3/2 ½ ² ٣ F3 1st-level 8-Jan"
WORDS = f"{FIGURES} + - / ( ) [ ] , ; : . * x × @ \" ' | {{ or and to each hp HD AC #AT D weapon claws bow by".split()
HEADINGS = "AC,AAC,THAC0,HD,HP,Max HP,Count,#AT,Dam,Weapon,Weapon 1,Weapon 2 damage,MV,Size,Morale,Class,Level,Str"


def babble(chance, most):
    return "".join(chance.choice(WORDS) + chance.choice(["", " ", " "]) for _ in range(chance.randint(1, most)))


@pytest.mark.parametrize("name", CREATURES)
def test_a_creature_with_any_value_anywhere(name):
    chance, outcomes = random.Random(name), set()
    for _ in range(ROUNDS):
        document = copy.deepcopy(CREATURES[name])
        for holder, key in chance.sample(list(places(document)), chance.randint(1, 2)):
            holder[key] = chance.choice(VALUES)
        outcomes.add(comes_in(document, "adnd"))
    assert outcomes == {True, False}


def test_a_table_with_any_words_in_any_cell():
    chance, outcomes = random.Random("cells"), set()
    for _ in range(5 * ROUNDS):
        cells = {heading: babble(chance, 5) for heading in chance.sample(HEADINGS.split(","), chance.randint(1, 3))}
        outcomes.add(comes_in([{"Name": "A", **cells}], "adnd"))
    assert outcomes == {True, False}


def test_a_damaged_stat_block():
    chance, outcomes = random.Random("blocks"), set()
    for _ in range(3 * ROUNDS):
        text = chance.choice([*STYLES.values(), PAGE, PAGE.replace(": ", "\t")])
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(text) + 1)
            piece = chance.choice([babble(chance, 3), "\n", "\t", ""])
            text = text[:start] + piece + text[start + chance.choice([0, 1, 5, 30]) :]
        outcomes.add(comes_in(text, "adnd"))
    assert outcomes == {True, False}


def test_a_damaged_workbook():
    data, chance = xls({"A": [["Name", "HP"], ["Imp", 3]]}), random.Random("workbook")
    assert False in {comes_in(damaged(data, chance), "adnd") for _ in range(6)}
