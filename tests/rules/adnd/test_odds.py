"""Exact odds, against models that share no code with the rules."""

from fractions import Fraction

import icepool
import pytest
from icepool import Die, d

import fracas_rules
from fracas_rules.engine.exchange import run
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_schema.exchanges import Exchange, Intent
from tests.rules.adnd.ring import bout

# The attacker hits on 9 or more and adds 2 to damage; the defender counters on 13 or more.
ATTACKER, DEFENDER = {"level": 4, "str": 18, "ac": 7}, {"ac": 7}
HITS, COUNTERS = Fraction(12, 20), Fraction(8, 20)
COUNTERED = -1


def scenario(action, defence="none", attacker=ATTACKER, **more):
    sheets = {"attacker": attacker, "defender": DEFENDER}
    return fracas_rules.odds({"rules": "adnd", "action": action, "defence": defence} | sheets | more)


def chart(action, n):
    """The damage of a hit whose normal damage is `n`."""
    c, half, glancing, jab = COUNTERED, icepool.highest(n // 2, 1), n // 4, icepool.highest(d(4) - 2, 0)
    brace = [c, n, n, n, n, n]
    rows = {
        "high-kick": {4: [c, n, n, n, n, 0], 6: [glancing, 0, 0, 0, n, 0]},
        "low-kick": {5: [glancing] * 4 + [n * 2, 0], 6: [n, 0, 0, 0, c, 0]},
        "high-punch": {5: [c, half, 0, 0, jab, 0], 6: [glancing, 0, 0, 0, c, 0]},
        "low-punch": {4: [c, half, half, half, glancing, 0], 5: [glancing, *[n + 2] * 3, 0, 0], 6: [0, half, *[0] * 4]},
        "standing-grapple": {5: [n, n, n, n, 0, 0], 6: [c, 0, 0, 0, 0, 0]},
        "take-down": {3: [c, 0, n, n, n, n], 4: [0, 0, n, n, n, 0], 5: [0, n, n, n, 0, n], 6: [c, n, n, n, 0, 0]},
        "ground-grapple": {2: brace, 3: brace, 4: brace, 5: [c, n, n, n, n + jab, 0], 6: [half, n, n, n, n + jab, 0]},
    }[action]
    return Die([Die(rows.get(number, [c if number == 1 else n])) for number in range(1, 7)])


@pytest.mark.parametrize("defence", ["none", "counter"])
@pytest.mark.parametrize(
    ("action", "sides", "ko"),
    [
        ("low-punch", 3, 16),
        ("high-punch", 3, 21),
        ("low-kick", 6, 0),
        ("high-kick", 6, 16),
        ("standing-grapple", 4, 3 * 11),
        ("take-down", 4, 16),
        ("ground-grapple", 4, 16),
    ],
)
def test_odds_agree_with_icepool(action, sides, ko, defence):
    normal = d(sides) + 2
    rolled = chart(action, normal)
    # One face in 36 of the low punch's counter chart undoes the counter.
    stopped = COUNTERS * (Fraction(35, 36) if action == "low-punch" else 1) if defence == "counter" else 0
    countered = rolled.probability(COUNTERED)
    gets_through = 1 - countered * stopped
    damage = {
        points: (rolled.probability(points) + countered * (1 - stopped) * normal.probability(points)) / gets_through
        for points in range(20)
    }
    odds = scenario(action, defence)
    assert odds.lands == HITS * gets_through
    assert odds.damage == {points: chance for points, chance in damage.items() if chance}
    assert odds.effects.get("ko", 0) == Fraction(ko, 3600) / gets_through
    assert odds.location == {}


def test_a_hold_needs_its_roll_and_a_failed_save():
    assert scenario("standing-grapple").effects["hold"] == Fraction(1, 36) * Fraction(16, 100) * Fraction(19, 20)


def test_the_knock_out_chance_does_not_depend_on_what_the_blow_dealt():
    armed = {"weapon": {"name": "great sword", "damage": "3d6"}}
    assert scenario("high-punch", attacker=armed).effects["ko"] == Fraction(15, 3600)


def test_a_scenario_can_state_the_hold():
    assert scenario("break-free").lands == Fraction(90, 100)
    assert scenario("break-free", situation={"hold": "submission"}).lands == Fraction(16, 100)
    assert scenario("high-kick", "counter", situation={"hold": "submission"}).lands == HITS
    assert scenario("keep-hold").damage == dict.fromkeys(range(3, 7), Fraction(1, 4))


def test_the_odds_on_a_counter_prompt_do_not_give_an_armed_npcs_sheet_away():
    def asked(sheet):
        fight = bout(sheet)
        cause = Intent(action="high-punch", actor="attacker", target="defender")
        exchange = Exchange(id="x", fingerprint=fight.rules.fingerprint, inputs=fight.inputs, cause=cause)
        stretch = run(fight.rules, exchange, lambda key, dice: (20 if dice.sides == 20 else 1,))
        found = answer_odds(fight.rules, stretch.exchange, stretch.question, disguised=["attacker"])
        return {choice: (odds.lands, odds.damage) for choice, odds in found.items()}

    weak = asked({"weapon": "axe 1d4"})
    assert weak == asked({"weapon": "axe 2d12", "str": 25, "ac": -5})
    assert (weak["counter"][0], weak["none"][0]) == (Fraction(9, 20), 1)
