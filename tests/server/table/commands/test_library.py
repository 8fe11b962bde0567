"""A table's own library and the stock. `tests/server/store/test_libraries.py` has sharing and storage."""

import json
import random
from pathlib import Path

import pytest

from fracas_schema.values import Refusal
from tests.server.importers import samples
from tests.server.importers.mutations import mutated
from tests.server.table.duel import Duel, sent
from tests.server.table.tabletop import RULE_SETS, Tabletop


def names(table, **ask):
    return [entry["name"] for entry in table.gm.ask("library", **ask)["entries"]]


def own(table):
    return {entry["name"]: entry for entry in table.gm.ask("library", stock=False)["entries"]}


def stocked(rules, *, portrait=True):
    """A table that keeps one of each kind, made from the stock."""
    table = Tabletop(rules)
    for kind in ("weapon", "power", "effect"):
        first = table.gm.ask("library", kind=kind)["entries"][0]
        table.gm.do("library.save", kind=kind, data=first["data"] | {"name": f"Our {kind}"})
    token = table.gm.do("library.place", entry="stock:fighter:Wolf")
    table.gm.do("token.edit", token=token, name="Żmij", alias="=A shape", notes="Line 1\n<b>2</b>", size=2)
    if portrait:
        table.gm.do("token.portrait", token=token, upload=table.gm.upload("a.png", samples.picture(64, 64)))
    table.gm.do("library.save", fighter=table.state.tokens[token].fighter, summary="Old and sly")
    return table


def imports(table, contents, **fields):
    text = contents if isinstance(contents, str) else json.dumps(contents)
    table.gm.do("library.import", upload=table.gm.upload("ours.json", text.encode()), **fields)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_starts_with_the_stock_all_of_which_can_be_used(rules):
    table = Tabletop(rules)
    entries, forms = table.gm.ask("library")["entries"], table.gm.ask("rules")
    stock = [each["name"] for field in ("stock", "weapons", "powers", "effects") for each in forms[field]]
    assert [entry["name"] for entry in entries] == stock
    assert all(entry["problem"] is None and entry["icon"] and entry["words"] for entry in entries)


def test_a_search_takes_every_word_in_any_case_without_accents_and_looks_at_gear():
    table = stocked("adnd")
    assert names(table, search="  SLY zmij") == ["Żmij"]
    assert names(table, search="king's") == ["King’s champion"]
    assert names(table, search="fireball") == ["Wizard", "Fireball"]
    assert names(table, search="giant", group="animal") == ["Giant rat"]
    assert names(table, search="our", kind="power", stock=False) == ["Our power"]


def test_several_are_placed_numbered_unhurt_and_as_one_undo():
    table = stocked("adnd")
    (first,) = table.state.tokens
    table.gm.do("ruling.edit", edit="harm", tokens=[first], options={"damage": "5"})
    table.gm.do("library.place", entry=own(table)["Żmij"]["id"], count=3, at=[0, 0], hidden=True, side="Pack")
    tokens = table.gm.view["tokens"]
    pack = sorted((token for key, token in tokens.items() if key != first), key=lambda token: token["name"])
    assert [(token["name"], token["alias"]) for token in pack] == [(f"Żmij {n}", f"=A shape {n}") for n in (2, 3, 4)]
    alike = {(t["health"], t["size"], t["hidden"], t["side"], t["portrait"], t["notes"]) for t in pack}
    assert alike == {(1, 2, True, "Pack", tokens[first]["portrait"], "Line 1\n<b>2</b>")}
    assert len({tuple(token["at"]) for token in pack}) == 3
    table.gm.do("ruling.undo")
    assert list(table.state.tokens) == [first] and "Żmij" in own(table)


def test_each_rolls_its_own_hit_points():
    table = Tabletop("adnd")
    table.script(3, 8)
    table.gm.do("library.place", entry="stock:fighter:Orc", count=2, roll_hit_points=True)
    assert sorted(token["sheet"]["values"]["hp"] for token in table.gm.view["tokens"].values()) == [3, 8]


def test_players_hear_nothing_of_the_library_or_of_what_is_placed_in_a_private_scene():
    table = Duel()
    bob = table.bob.connect()
    table.gm.do("scene.create", name="The den")
    table.gm.do("library.place", entry=table.gm.do("library.save", kind="fighter", name="Lurker"), count=2)
    assert len(table.gm.view["tokens"]) == 2 and b"Lurker" not in sent(bob, table.spectator)


def test_a_name_is_kept_once_and_replaced_only_when_asked():
    table = Tabletop("t2k")
    first = table.gm.do("library.save", kind="fighter", name="Olga", data={"str": 9})
    assert table.gm.do("library.save", kind="fighter", name="Olga", data={"str": 9}) == first
    assert table.gm.refused("library.save", kind="fighter", name="olga ", data={"str": 3}).code == "illegal"
    table.gm.do("library.save", kind="effect", data={"name": "Olga"})
    table.gm.do("library.save", kind="fighter", name="olga ", data={"str": 3}, replace=True)
    assert [(name, entry["data"].get("str")) for name, entry in own(table).items()] == [("Olga", None), ("olga", 3)]


def test_an_own_entry_is_changed_and_a_stock_one_copied_and_only_the_own_deleted():
    table = Tabletop("t2k")
    copy = table.gm.do("library.save", entry="stock:fighter:Wolf", name="Old wolf")
    renamed = table.gm.do("library.save", entry=copy, name="Grey wolf", summary="Lame")
    assert names(table, search="wolf") == ["Grey wolf", "Wolf"] and own(table)["Grey wolf"]["group"] == "animal"
    assert table.gm.refused("library.delete", entries=[renamed, "stock:fighter:Wolf"]).code == "not-found"
    table.gm.do("library.delete", entries=[renamed])
    assert table.gm.refused("library.place", entry=renamed).code == "not-found"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Give one of"),
        ({"kind": "fighter"}, "needs a “name”"),
        ({"kind": "fighter", "name": "Olga", "data": {"str": 0}}, "“str” must be at least 1"),
        ({"kind": "power", "data": {"name": "Dud"}}, "does nothing"),
        ({"kind": "effect", "data": {"name": "x" * 81}}, "at most 80"),
    ],
)
def test_nothing_invalid_is_kept(fields, words):
    assert words in Tabletop("t2k").gm.refused("library.save", **fields).message


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_export_imports_whole_elsewhere_and_changes_nothing_at_home(rules):
    table, other = stocked(rules), Tabletop(rules)
    text = table.gm.ask("library-export")["text"]
    for each in (table, other, other):
        imports(each, text)
    upload = table.gm.upload("again.json", text.encode("utf-16"))
    assert table.gm.ask("library-file", upload=upload) == {"new": [], "same": 4, "clashes": []}
    for ours, theirs in zip(own(table).values(), own(other).values(), strict=True):
        assert ours | {"portrait": bool(ours["portrait"])} == theirs | {
            "portrait": theirs["portrait"] in other.pictures
        }


def test_an_import_that_would_overwrite_asks_which_stands():
    table = stocked("t2k", portrait=False)
    file = json.loads(table.gm.ask("library-export")["text"])
    file["entries"][-1]["summary"] = "Theirs"
    file["entries"].append({"kind": "fighter", "name": "Olga", "data": {}})
    with pytest.raises(Refusal, match="such as “Żmij”"):
        imports(table, file)
    assert "Olga" not in own(table)
    imports(table, file, clashes="keep")
    assert (own(table)["Żmij"]["summary"], "Olga" in own(table)) == ("Old and sly", True)
    imports(table, file, clashes="replace")
    assert own(table)["Żmij"]["summary"] == "Theirs"


OLGA = {"kind": "fighter", "name": "Olga", "data": {}}
HEADING = {"format": "fracas-library", "version": 1, "rules": "t2k"}


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "it is empty"),
        ("name,str\nOlga,9\n", "not a library"),
        (json.dumps(HEADING | {"entries": [OLGA]})[:-9], "ends too soon|cut short"),
        (HEADING | {"format": "fracas-character"}, "it holds one character"),
        (HEADING | {"rules": "adnd", "entries": [OLGA]}, "it is for AD&D"),
        (HEADING | {"entries": []}, "no entries"),
        (HEADING | {"entries": [OLGA, OLGA | {"name": "OLGA"}]}, "two fighters called “OLGA”"),
        (HEADING | {"entries": [OLGA, {"kind": "fighter", "name": "B", "data": {"str": 0}}]}, "entry 2, “B”, of"),
        (HEADING | {"entries": [OLGA | {"sheet": {}}]}, "no field “sheet”"),
        (HEADING | {"entries": [OLGA | {"kind": "effect", "data": {"name": "B"}}]}, "another “name”"),
        (HEADING | {"entries": [OLGA | {"portrait": "AAAA"}]}, "the portrait of “Olga”"),
        (HEADING | {"entries": [OLGA] * 1001}, "a library holds 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(contents, words):
    table = Tabletop("t2k")
    with pytest.raises(Refusal, match=words):
        imports(table, contents)
    assert own(table) == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_is_cut_in_the_middle_of_a_letter_is_said_to_be_cut_short(encoding):
    gm = Tabletop("t2k").gm
    text = json.dumps(HEADING | {"entries": [OLGA | {"name": "Zoë"}]}, ensure_ascii=False)
    cut = gm.upload("cut.json", text[: text.index("ë") + 1].encode(encoding)[:-1])
    assert "cut short" in gm.refused("library.import", upload=cut).message
    gm.do("library.import", upload=gm.upload("whole.json", f"{text}\r\n".encode(encoding)))


def test_a_full_library_takes_no_more_and_lists_a_page():
    table = Tabletop("t2k")
    imports(table, HEADING | {"entries": [{"kind": "effect", "name": f"E{n}", "data": {}} for n in range(1000)]})
    assert table.gm.refused("library.save", **OLGA).code == "limit"
    answer = table.gm.ask("library", stock=False)
    assert (len(answer["entries"]), answer["more"], answer["own"]) == (200, True, 1000)
    table.gm.do("library.save", entry=answer["entries"][0]["id"], name="Renamed")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_damaged_file_is_refused_or_gives_entries_that_can_be_used(rules):
    good, rng, taken = json.loads(stocked(rules, portrait=False).gm.ask("library-export")["text"]), random.Random(1), 0
    for _ in range(80):
        table = Tabletop(rules)
        try:
            imports(table, mutated(good, rng))
        except Refusal as refusal:
            assert refusal.code == "invalid" and "ours.json" in refusal.message
        else:
            taken += 1
            assert [entry["problem"] for entry in own(table).values()] == [None] * 4
    assert 0 < taken < 80


@pytest.mark.parametrize(("page", "command"), [("gm-library", "library.import"), ("characters", "character.propose")])
def test_the_files_in_the_docs_come_in(page, command):
    text = (Path(__file__).parents[4] / f"docs/{page}.md").read_text("utf-8").split("```json")[1].split("```")[0]
    table = Tabletop("adnd")
    table.gm.do(command, upload=table.gm.upload("example.json", text.encode()))
    health = [token["sheet"]["health"] for token in table.gm.view["tokens"].values()]
    assert list(own(table)) == ["Bog hag", "Flail"] or health == ["20 of 27 hit points (damage: 7 lasting)"]
