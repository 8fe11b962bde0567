"""Released sheets play as they did. The fights were recorded on the released commit by `record.py`: never remake them.

They are among those that nothing has changed on purpose, such as reach that counts height, or cover in every rule set.
"""

from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from fracas_rules.engine.attempts import hindrance
from fracas_rules.engine.play import read_intent
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import load_rules
from fracas_schema.cards import THE_GM
from fracas_schema.exchanges import Cause, Inputs, Intent
from tests.rules.released import witness
from tests.rules.released.compare import difference, recorded

FIGHTS = Path(__file__).parents[2] / "fixtures" / "released-fights.jsonl.xz"


def play_again(fight):
    """Every other step starts from the states that the released commit stored."""
    rules, inputs = load_rules(fight["rules"], fight["settings"]), msgspec.convert(fight["inputs"], Inputs)
    assert rules.fingerprint == fight["fingerprint"]
    for number, step in enumerate(fight["steps"]):
        played, inputs = witness.play(rules, inputs, msgspec.convert(step["cause"], Cause), number)
        for fighter, status in played.get("statuses", {}).items():
            figures = {figure["label"] for figure in step["played"]["statuses"][fighter]["figures"]}
            status["figures"] = [figure for figure in status["figures"] if figure["label"] in figures]
        for card in step["played"].get("cards", ()):
            for each in card.get("steps", ()):
                # Only a GM reads a tie-break, since it can give away a hidden foe.
                each.update({"who": THE_GM} if each["label"].endswith("tie-break") else {})
        assert difference(step["played"], played) is None, (fight["seed"], number)
        if number % 2:
            inputs = replace(inputs, pieces=tuple(replace(p, state=step["states"][p.id]) for p in inputs.pieces))
        now = Standstill(rules, inputs)
        for label, offer in step["shown"]["offers"] if step["shown"] else ():
            assert hindrance(now, read_intent(now, msgspec.convert(offer, Intent))) is None, label


@pytest.mark.parametrize("rules", ["adnd", "d100", "t2k"])
def test_cards_prompts_odds_and_statuses_are_the_same_and_every_offer_is_still_allowed(rules):
    fights = list(recorded(FIGHTS, rules))
    assert len(fights) == 12
    for fight in fights:
        play_again(fight)
