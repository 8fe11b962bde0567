import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal
from tests.rules.d100.arena import HARMLESS, SWORDSMAN, bout

# The lowest and highest chance of each row, then its ×4, ×2 and fumble numbers.
ROWS = [
    (-50, 0, 0, 0, 89), (1, 10, 0, 0, 90), (11, 20, 0, 1, 91), (21, 30, 1, 3, 92), (31, 40, 1, 4, 93),
    (41, 50, 2, 6, 94), (51, 60, 2, 7, 95), (61, 70, 3, 9, 96), (71, 80, 3, 10, 97), (81, 90, 4, 12, 98),
    (91, 100, 4, 13, 99), (101, 110, 5, 15, 100), (111, 120, 5, 16, 100), (121, 130, 6, 18, 100),
    (131, 140, 6, 19, 100), (141, 150, 7, 21, 100), (151, 160, 7, 22, 100), (161, 170, 8, 24, 100),
    (171, 180, 8, 25, 100), (181, 190, 9, 27, 100), (191, 200, 9, 28, 100), (201, 250, 10, 30, 100),
    (251, 300, 12, 37, 100), (301, 900, 15, 45, 100),
]  # fmt: skip


@pytest.mark.parametrize(("low", "high", "x4", "x2", "fumble"), ROWS)
def test_every_face_is_read_by_the_row_of_the_chance(low, high, x4, x2, fumble):
    book = load_rules("d100").book
    for chance in (low, high):
        for face in range(1, 101):
            limits = (("fumble", face >= fumble), ("x4", face <= x4), ("x2", face <= x2))
            plain = "hit" if face <= chance or face == 1 else "miss"
            assert book.strike_scale(False, True, chance).band(face).value == next(
                (name for name, met in limits if met), plain
            )


@pytest.mark.parametrize(
    ("fraction", "face", "result"), [(0.8, 64, "Hit"), (0.8, 65, "Glance"), (0.5, 41, "Glance"), (1, 80, "Hit")]
)
def test_an_opposed_hit_above_the_fraction_glances(fraction, face, result):
    fight = bout(SWORDSMAN, settings={"glance_fraction": fraction})
    fight.act("strike", choose="dodge", rolls={"strike": face, "dodge": 50, **HARMLESS})
    assert fight.step("strike").result == result


def test_an_unopposed_hit_never_glances():
    assert bout(SWORDSMAN).act("strike", rolls={"strike": 80, **HARMLESS}).step("strike").result == "Hit"


def test_an_unopposed_fumble_drops_the_weapon_or_else_the_fighter():
    armed = bout(SWORDSMAN).act("strike", rolls={"strike": 97}).attacker
    assert (dict(armed.gear.dropped), armed.state.posture) == ({"sword": (5, 5)}, "standing")
    assert bout().act("strike", rolls={"strike": 92}).attacker.state.posture == "prone"


def test_a_house_rule_changes_a_row_and_its_origin():
    fight = bout(SWORDSMAN, {"armour": {"torso": 9}}, house={"strike": [{"id": "71-80", "x2": 50}]})
    step = fight.act("strike", rolls={"strike": 50, **HARMLESS}).step("strike")
    assert (step.result, step.origin, step.ref.row) == ("×2", "house", "71-80")


@pytest.mark.parametrize(
    ("chart", "edit"),
    [
        ("strike", {"id": "71-80", "x4": 20}),
        ("strike", {"id": "71-80", "high": 78}),
        ("opposed", {"id": "miss", "hit": ["hit", "x2"]}),
        ("damage", {"id": "injure", "amount": "lots"}),
        ("shock", {"id": "nausea", "low": 15}),
        ("autofire", {"id": "spray", "hits": "20D100"}),
    ],
)
def test_a_house_rule_that_makes_no_sense_is_refused_by_its_row(chart, edit):
    with pytest.raises(Refusal, match=edit["id"]):
        load_rules("d100", house={chart: [edit]})
