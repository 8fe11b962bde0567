import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal

CHARACTERISTICS = ("agility", "perception", "strength", "coordination", "right_hand", "left_hand", "stamina", "health")


def test_an_empty_sheet_is_an_average_unarmed_and_unarmoured_man():
    assert load_rules("d100").read_sheet({}) == dict.fromkeys(CHARACTERISTICS, 15) | {
        "might": None,
        "brawling": 0,
        "martial_arts": 0,
        "weapons": [],
        "shield": None,
        "armour": {"head": 0, "torso": 0, "arms": 0, "legs": 0},
        "size": "man",
        "powers": [],
        "morale": None,
        "body": None,
        "prop": None,
        "extras": None,
    }


@pytest.mark.parametrize(
    ("field", "most"), [*((name, 100) for name in CHARACTERISTICS), ("brawling", 300), ("martial_arts", 300)]
)
def test_characteristics_go_up_to_100_and_skills_to_300(field, most):
    assert load_rules("d100").read_sheet({field: most})[field] == most
    with pytest.raises(Refusal, match=f"at most {most}"):
        load_rules("d100").read_sheet({field: most + 1})


def test_a_sheet_may_use_other_spellings_but_not_both():
    rules = load_rules("d100")
    sheet = rules.read_sheet({"co-ordination": 20, "armor": {"head": 2}, "shield": {"defense": 9}})
    assert (sheet["coordination"], sheet["armour"]["head"], sheet["shield"]["defence"]) == (20, 2, 9)
    with pytest.raises(Refusal, match="armor"):
        rules.read_sheet({"armor": {}, "armour": {}})
