"""One character as a file, from one table to another."""

import base64
import json
import random

import pytest

from fracas_schema.values import Refusal
from tests.server.importers import samples
from tests.server.importers.mutations import mutated
from tests.server.table.duel import HIT, Duel
from tests.server.table.tabletop import RULE_SETS, Tabletop

BLESSING = {"name": "Blessing", "rounds": 3, "modifiers": {"attack": 1, "save": -1}}


def hurt(rules):
    """A table, and the token of a wounded, blessed character who has a portrait and notes."""
    table = Tabletop(rules)
    table.ana = table.seat("Ana")
    sheet = table.gm.ask("rules")["stock"][4]["sheet"] | {"extras": {"Złoto": 12}}
    token = table.token("Zoë", (1, 1), sheet=sheet, owner=table.ana.seat, notes="A traitor", alias="Nobody")
    table.gm.do("ruling.edit", edit="harm", tokens=[token], options={"damage": "24" if rules == "d100" else "7"})
    table.gm.do("ruling.edit", edit="effect", tokens=[token], options=BLESSING)
    table.ana.do("token.portrait", token=token, upload=table.ana.upload("face.png", samples.picture(64, 64)))
    table.ana.do("character.notes", token=token, text="Owes =Viktor <b>5</b>")
    return table, token


def file_of(rules):
    table, token = hurt(rules)
    return json.loads(table.ana.ask("character", token=token)["text"])


def admitted(rules, data):
    table = Tabletop(rules)
    bob = table.seat("Bob")
    proposal = bob.do("character.propose", upload=bob.upload("zoe.json", data))
    return bob.ask("sheet", token=table.gm.do("character.admit", proposal=proposal)), table


@pytest.mark.parametrize("rules", RULE_SETS)
def test_another_table_takes_the_sheet_wounds_effects_portrait_and_notes(rules):
    table, token = hurt(rules)
    file, left = table.gm.ask("character", token=token), table.ana.view["tokens"][token]
    assert file["filename"] == "zoë-character.json" and "traitor" not in file["text"] and "Nobody" not in file["text"]
    arrived, other = admitted(rules, file["text"].encode())
    assert left["sheet"]["wounds"] and arrived["notes"] == "Owes =Viktor <b>5</b>"
    for field in ("name", "sheet", "health", "conditions", "posture"):
        assert arrived["token"][field] == left[field]
    assert other.pictures[arrived["token"]["portrait"]].pixels == table.pictures[left["portrait"]].pixels


def test_a_character_who_leaves_in_a_combat_is_held_by_nobody():
    table = Duel()
    table.script(HIT)
    table.alice.do("combat.act", action="grapple", token=table.bobbi, target=table.viktor)
    while table.state.prompt:
        table.answer("none")
    assert table.gm.view["tokens"][table.bobbi]["holds"]
    arrived, _ = admitted("t2k", table.gm.ask("character", token=table.viktor)["text"].encode())
    assert arrived["token"]["conditions"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_that_an_editor_has_saved_again_is_the_same_character(encoding):
    text = json.dumps(file_of("adnd"), ensure_ascii=encoding == "cp1250", indent=4).replace("\n", "\r\n")
    token = admitted("adnd", text.encode(encoding))[0]["token"]
    assert (token["name"], token["sheet"]["values"]["extras"]) == ("Zoë", {"Złoto": 12})


def test_a_row_of_a_roster_is_a_character_too():
    arrived, _ = admitted("t2k", b"name;str\r\nOlga;9\r\n")
    assert (arrived["token"]["name"], arrived["token"]["sheet"]["values"]["str"]) == ("Olga", 9)


def test_a_file_of_another_kind_says_what_it_holds_and_where_it_goes():
    table = Tabletop("t2k")
    for data, words in ((b"name\nOlga\nPavel\n", "2 different fighters"), (samples.picture(64, 64), "a picture")):
        assert words in table.gm.denied("character-file", upload=table.gm.upload("file", data)).message
    character = table.gm.upload("zoe.json", json.dumps(file_of("t2k")).encode())
    assert "it holds one character" in table.gm.refused("import.apply", upload=character).message


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": "d100"}, "and this table plays"),
        ({"version": 2}, "newer release"),
        ({"format": "fracas-library"}, "it holds a library"),
        ({"sheet": {"hp": 0}}, "“hp” must be at least 1"),
        ({"sheet": {"body": "object"}}, "is an object"),
        ({"wound": {}}, "Did you mean “wounds”?"),
        ({"wounds": {"lasting": -50}}, "“lasting” must be from 0"),
        ({"wounds": {"lasting": "ten"}}, "“lasting”"),
        ({"wounds": {"bleeding": 3}}, "do not know “bleeding”"),
        ({"wounds": {"engine": {"conditions": [{"id": "haunted"}]}}}, "do not know"),
        ({"wounds": {"engine": []}}, "do not fit"),
        ({"portrait": "not base64!"}, "not base64"),
        ({"portrait": base64.b64encode(b"<svg></svg>").decode()}, "SVG"),
        ({"portrait": base64.b64encode(samples.picture(1400, 8)).decode()}, "pixels across at most"),
        ({"notes": "x" * 2**21}, "2 MiB at most"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(change, words):
    table = Tabletop("adnd")
    file = {"format": "fracas-character", "version": 1, "rules": "adnd", "name": "Zoë", "sheet": {}} | change
    upload = table.gm.upload("zoe.json", json.dumps(file).encode())
    assert words in table.gm.refused("character.propose", upload=upload).message
    assert table.state.seq == 1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_damaged_file_is_refused_or_gives_a_character_who_can_fight(rules):
    good, rng, taken = file_of(rules) | {"portrait": None}, random.Random(rules), 0
    text = json.dumps(good)
    cut = [text[: rng.randrange(len(text))] for _ in range(8)]
    for number, damaged in enumerate([*cut, *(json.dumps(mutated(good, rng)) for _ in range(60))]):
        table = Tabletop(rules)
        try:
            table.gm.do("character.propose", upload=table.gm.upload("zoe.json", damaged.encode()))
        except Refusal as refusal:
            assert refusal.code in ("invalid", "limit") and "zoe.json" in refusal.message
        else:
            taken += 1
            assert number >= len(cut) and table.gm.view["tokens"]
            table.token("Foe", (1, 1))
            table.gm.attempt("combat.start")
    assert 0 < taken < 60
