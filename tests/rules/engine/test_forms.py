import json
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from fracas_rules.engine.forms import Form, between, form_schema, headed, labelled
from fracas_rules.engine.rules import find_ruleset
from fracas_rules.engine.spelling import spell_choices


class Club(Struct):
    """Not for users."""

    head_weight: Annotated[int, Meta(ge=1, le=9, title="Heft")] = 1


class Kit(Struct):
    size: Annotated[Literal["small", "big", "very-big"] | None, labelled("Build", {"small": "S", "big": "B"})] = None
    spare_clubs: tuple[Club, ...] = ()


def test_choices_keep_the_order_of_their_labels_and_the_rest_are_put_in_words():
    size = form_schema(Kit)["properties"]["size"]
    (choices,) = (member for member in size.get("anyOf", [size]) if "enum" in member)
    assert size["title"] == "Build"
    assert [choice for choice in choices["enum"] if choice] == ["small", "big", "very-big"]
    assert choices["labels"] == {"small": "S", "big": "B", "very-big": "Very big"}


def test_a_nested_struct_is_written_out_with_its_bounds_and_without_its_docstring():
    clubs = form_schema(Kit)["properties"]["spare_clubs"]
    assert clubs["title"] == "Spare clubs"
    assert "description" not in clubs["items"]
    weight = clubs["items"]["properties"]["head_weight"]
    assert (weight["title"], weight["minimum"], weight["maximum"]) == ("Heft", 1, 9)


@pytest.mark.parametrize("ruleset_id", ["adnd", "d100", "t2k", "tavern"])
def test_every_form_of_a_rule_set_stands_alone_with_titles(ruleset_id):
    ruleset = find_ruleset(ruleset_id)
    options = [doing.options for doing in (*ruleset.actions, *ruleset.edits)]
    for shape in (ruleset.sheet, ruleset.settings, ruleset.situation, *options, *(c.row for c in ruleset.charts)):
        form = form_schema(shape)
        assert "$ref" not in json.dumps(form)
        assert all(field["title"] for field in form["properties"].values())


class Purse(Form):
    coins: Annotated[int, between(0, 9, "If empty, uncounted", title="Gold"), headed("GP")] | None = None


def test_what_is_said_of_a_number_that_may_be_empty_is_said_of_its_field():
    coins = form_schema(Purse)["properties"]["coins"]
    assert (coins["title"], coins["description"], coins["headings"]) == ("Gold", "If empty, uncounted", ["GP"])
    assert coins["anyOf"] == [{"type": "integer", "minimum": 0, "maximum": 9}, {"type": "null"}]


class Party(Form):
    members: tuple[Kit, ...] = ()
    motto: str = ""


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Very Big", "very-big"),
        (" very_big ", "very-big"),
        ("XL", "very-big"),
        ("None", None),
        ("", None),
        ("Huge", "Huge"),
    ],
)
def test_a_choice_is_read_at_any_depth_however_it_is_typed_and_other_text_is_left_alone(typed, read):
    party = {"members": [{"size": typed}], "motto": typed, "unknown": typed}
    assert spell_choices(party, Party, {"xl": "very-big"}) == party | {"members": [{"size": read}]}
