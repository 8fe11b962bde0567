import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal


def test_an_empty_sheet_is_an_average_unarmoured_fighter_with_no_style():
    numbers = {"str": 6, "agl": 6, "con": 6, "unarmed": 5, "armed": 0, "initiative": 3, "av": 1}
    numbers |= {"small_arms": 0, "thrown": 0, "medical": 0}
    empty = dict.fromkeys(("style", "helmet", "armour", "weapon", "morale", "body", "prop", "extras"))
    assert load_rules("t2k").read_sheet({}) == numbers | empty | {"weapons": [], "powers": []}


@pytest.mark.parametrize(
    ("written", "style"),
    [
        ("Fairburn", "fairbairn"),
        ("Jui-Jitsu", "jiu-jitsu"),
        ("Kajukembo", "kajukenbo"),
        ("Kick Boxing", "kick-boxing"),
        ("Kung Fu (northern tradition)", "kung-fu-northern"),
        ("none", None),
    ],
)
def test_the_sources_spellings_are_accepted(written, style):
    assert load_rules("t2k").read_sheet({"style": written})["style"] == style


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"style": "sumo", "str": 4}, "sumo needs"),
        ({"style": ["judo", "karate"]}, "style"),
        ({"style": "jugo"}, "judo"),
        ({"str": 16}, "at most 15"),
        ({"av": 0}, "at least 1"),
        ({"initiative": 7}, "at most 6"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        load_rules("t2k").read_sheet(sheet)
