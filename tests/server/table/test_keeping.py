"""A kept result is worked out again exactly when something that it read has changed."""

from collections import Counter

import pytest
from msgspec.structs import replace

from fracas_schema.documents import Token, Wall
from fracas_server.table.keeping import kept, kept_each, one
from fracas_server.table.revisions import differences, revision_of
from tests.server.table.tabletop import Tabletop

RUNS = Counter()


@kept_each(lambda state: state.tokens)
def names(state, token_id, token):
    RUNS["names", state.fighter(token).name] += 1
    return state.fighter(token).name


@kept
def shouted(state, token_id):
    RUNS["shouted"] += 1
    return one(state, names, token_id).upper()


@kept
def wall_count(state):
    RUNS["walls"] += 1
    return len(state.walls)


@pytest.fixture
def table():
    RUNS.clear()
    table = Tabletop()
    table.ann, table.ben = table.token("Ann", (1, 1)), table.token("Ben", (2, 2))
    return table


def test_a_change_to_one_item_costs_the_work_of_one(table):
    assert names(table.state) == {table.ann: "Ann", table.ben: "Ben"}
    table.gm.do("token.edit", token=table.ben, name="Bea")
    assert names(table.state) == {table.ann: "Ann", table.ben: "Bea"}
    table.gm.do("token.delete", token=table.ben)
    assert names(table.state) == {table.ann: "Ann"}
    assert RUNS["names", "Ann"] == 1


def test_what_read_a_result_stands_if_that_comes_out_the_same(table):
    assert shouted(table.state, table.ann) == "ANN"
    table.gm.do("token.edit", token=table.ben, name="Bea")
    table.gm.do("token.edit", token=table.ann, notes="Left-handed")
    assert shouted(table.state, table.ann) == "ANN"
    assert (RUNS["names", "Ann"], RUNS["shouted"]) == (2, 1)
    table.gm.do("token.edit", token=table.ann, name="Amy")
    assert shouted(table.state, table.ann) == "AMY"


def test_two_branches_from_one_state_each_get_their_own(table):
    state, ann = table.state, table.state.fighter(table.state.tokens[table.ann])
    branches = {name: state.with_documents({(type(ann), ann.id): replace(ann, name=name)}, 9) for name in ("x", "y")}
    for name in "xyx":
        assert shouted(branches[name].apart(), table.ann) == shouted(branches[name], table.ann) == name.upper()
    assert shouted(state, table.ann) == "ANN"


def test_work_on_another_scene_leaves_this_one_alone(table):
    assert wall_count(table.state) == 0
    cellar = table.gm.do("scene.create", name="Cellar")
    table.gm.do("wall.create", segments=[{"a": [0, 0], "b": [1, 0]}])
    assert (wall_count(table.state), RUNS["walls"]) == (0, 1)
    assert wall_count(table.state.looking_at(cellar)) == table.state.count(Wall) == 1


def test_a_document_that_changes_scene_is_on_one_shelf(table):
    cellar, token = table.gm.do("scene.create", name="Cellar"), table.state.tokens[table.ann]
    moved = table.state.with_documents({(Token, token.id): replace(token, scene=cellar)}, 9)
    assert (list(moved.tokens), list(moved.looking_at(cellar).tokens)) == ([table.ben], [table.ann])
    assert table.state.get(Token, token.id) is token


def test_a_kept_function_cannot_depend_on_the_entry_number(table):
    with pytest.raises(AssertionError, match="share their results"):
        kept(lambda state: state.seq)(table.state)


def test_a_revision_differs_from_its_source_as_any_map_would():
    old = revision_of({"same": 1, "changed": 2, "gone": 3, "put back": 4})
    new = revision_of(old)
    new.update({"changed": 5, "put back": 4, "added": 6})
    del new["gone"]
    new.touched += ["changed", "put back", "added", "gone"]
    assert differences(old, new) == differences(dict(old), dict(new)) == (["changed", "added"], ["gone"])
