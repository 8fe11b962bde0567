import codecs
import json

import pytest

from fracas_server.table.commands.settings import HOUSE_RULES_VERSION
from tests.server.table.duel import CHEST, HIT, Duel, actions, step
from tests.server.table.tabletop import RULE_SETS, Tabletop


def chart(viewer, chart_id):
    return next(each for each in viewer.ask("reference")["charts"] if each["id"] == chart_id)


def row(viewer, chart_id, row_id):
    return next(each for each in chart(viewer, chart_id)["rows"] if each["id"] == row_id)


def with_house_rules():
    table = Duel()
    table.gm.do("rules.set", settings={"control": "exceed"})
    table.gm.do("rules.chart", chart="tasks", rows=[row(table.gm, "tasks", "punch") | {"difficulty": "difficult"}])
    return table


def test_a_setting_changes_play_and_leaves_the_others_alone():
    table = Duel()
    fingerprint = table.alice.view["table"]["fingerprint"]
    table.gm.do("rules.set", settings={"beaten": "nobody"})
    table.gm.do("rules.set", settings={"edition": "2.2"})
    untouched = {"morale": True, "quick_kill": False}
    assert table.alice.ask("rules")["values"] == {"edition": "2.2", "control": "reach", "beaten": "nobody"} | untouched
    assert table.alice.view["table"]["fingerprint"] != fingerprint
    table.punch(20)
    assert step(actions(table.alice)[0], "Attack")["dice"] == "1D20"


@pytest.mark.parametrize(("settings", "named"), [({"edition": "3"}, "edition"), ({"edtion": "2.2"}, "edition")])
def test_a_bad_setting_is_refused_by_name(settings, named):
    refusal = Duel().gm.refused("rules.set", settings=settings)
    assert refusal.code == "invalid"
    assert named in refusal.message


def test_setting_what_is_already_set_cancels_nothing():
    table = Duel()
    table.punch(HIT)
    table.gm.do("rules.set", settings={"edition": "2.0"})
    table.answer("none", CHEST, 1)
    assert table.wounds(table.viktor)


def test_an_edited_row_decides_play_at_this_table_alone():
    table, other = with_house_rules(), Duel()
    assert chart(table.alice, "tasks")["edited"] == ["punch"]
    for each in (table, other):
        each.punch(HIT)
    assert step(actions(table.alice)[0], "Attack")["result"] == "Failure"
    assert step(actions(other.alice)[0], "Attack")["result"] == "Success"


def test_a_chart_can_be_put_back():
    table = with_house_rules()
    table.gm.do("rules.chart", chart="tasks", rows=None)
    assert chart(table.gm, "tasks") == chart(Duel().gm, "tasks")


@pytest.mark.parametrize("high", [65, 75], ids=["gap", "overlap"])
def test_an_edit_that_leaves_a_gap_or_an_overlap_is_refused_with_the_row_named(high):
    gm = Duel().gm
    refusal = gm.refused("rules.chart", chart="base-damage", rows=[row(gm, "base-damage", "60-69") | {"high": high}])
    assert refusal.code == "invalid"
    assert "60-69" in refusal.message or "70-79" in refusal.message


@pytest.mark.parametrize(
    ("chart_id", "rows", "named"),
    [
        ("taks", [], "tasks"),
        ("tasks", [{"id": "slap", "difficulty": "easy"}], "slap"),
        ("tasks", [{"difficulty": "easy"}], "id"),
        ("tasks", [{"id": ["punch"]}], "id"),
        ("tasks", [{"id": "punch", "difficulty": "trivial"}], "difficulty"),
        ("distances", [{"id": "reach", "metres": -1}], "metres"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(chart_id, rows, named):
    refusal = Duel().gm.refused("rules.chart", chart=chart_id, rows=rows)
    assert refusal.code in ("invalid", "not-found")
    assert named in refusal.message


SAVED_AS = {
    "text": lambda text: text,
    "utf-8": lambda text: text.encode(),
    "byte order mark": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "sorted on one line": lambda text: json.dumps(json.loads(text), sort_keys=True),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_exported_house_rules_import_at_another_table(saved):
    source, table = with_house_rules(), Duel()
    table.gm.do("rules.set", settings={"edition": "2.2"})
    file = source.gm.ask("house-rules")
    table.gm.do("rules.import", file=saved(file["text"]))
    assert table.gm.ask("house-rules") == file
    assert table.gm.view["table"]["fingerprint"] == source.gm.view["table"]["fingerprint"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_chart_takes_back_its_own_rows_as_no_house_rule(rules):
    table = Tabletop(rules)
    file = json.loads(table.gm.ask("house-rules")["text"])
    charts = {each["id"]: each["rows"] for each in table.gm.ask("reference")["charts"]}
    table.gm.do("rules.import", file=json.dumps(file | {"charts": charts}))
    assert json.loads(table.gm.ask("house-rules")["text"]) == file


HEADER = {"format": "fracas-house-rules", "version": 1, "rules": "t2k"}


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "empty"),
        (7, "bytes"),
        ('{"format": ', "line 1"),
        ("[]", "not a house rules file"),
        pytest.param("[" * 100_000, "house rules file", id="nested"),
        (json.dumps(HEADER | {"version": HOUSE_RULES_VERSION + 1, "more": 1}), "newer release"),
        (json.dumps(HEADER | {"rules": "adnd"}), "adnd"),
        (json.dumps(HEADER | {"chart": {}}), "charts"),
        (json.dumps(HEADER | {"settings": {"edition": "9"}}), "edition"),
        (json.dumps(HEADER | {"rules": "\ud800"}), "house rules"),
        (json.dumps(HEADER | {"charts": {"difficulties": [{"id": "easy", "name_2_0": "\ud800"}]}}), ""),
        (json.dumps(HEADER | {"charts": {"difficulties": [{"id": "easy", "times": 10**30}]}}), "too large"),
    ],
)
def test_a_bad_house_rules_file_is_refused_with_its_cause(file, words):
    refusal = Duel().gm.refused("rules.import", file=file)
    assert refusal.code == "invalid"
    assert words in refusal.message


def test_house_rules_survive_a_restart_and_can_be_undone():
    table = with_house_rules()
    table.restart()
    assert row(table.gm, "tasks", "punch")["difficulty"] == "difficult"
    table.gm.do("ruling.undo")
    assert row(table.gm, "tasks", "punch")["difficulty"] == "average"
