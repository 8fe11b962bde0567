"""Odds with every stock weapon and power, an area with 20 targets, and the length of each mixed fight.

Run it as a module. Times are CPU time, and are also given in units of the reference loop of the same run.
"""

import gc
import importlib
import itertools
import random

from fracas_rules.engine.play import given
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.simulation import simulate
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face
from fracas_schema.exchanges import Inputs, Intent, Marshal, Piece
from fracas_schema.values import Refusal
from tests.bench.rules import MOST_ODDS_MS, median_seconds, reference_loop
from tests.rules.bout import play_through, random_dice

MOST_AREA_MS = 50


def slowest_odds(rules):
    """Over every button of a demo fighter with each stock item, and of each stock fighter, against all defences."""
    ruleset, found = rules.ruleset, []
    first, second = (fighter.sheet for fighter in ruleset.demo)
    sheets = [
        *(first | {"weapons": [weapon]} for weapon in ruleset.stock_weapons),
        *(first | {"powers": [power]} for power in ruleset.stock_powers),
        *(fighter.sheet for fighter in ruleset.stock),
    ]

    def all_defences(inputs, intent):
        odds = ActionOdds(rules, inputs, intent, staged=True)
        return odds.against(), odds.best_defence()

    for sheet in sheets:
        inputs = face_to_face(rules, rules.read_sheet(sheet), rules.read_sheet(second))
        fight = Standstill(rules, inputs)
        for action in rules.actions.values():
            for options in action.variants(fight, fight.fighters[ATTACKER]) if action.variants else ():
                intent = Intent(action=action.id, actor=ATTACKER, target=DEFENDER, options=given(options))
                try:
                    seconds = median_seconds(lambda a=inputs, b=intent: all_defences(a, b), 3)
                except Refusal:
                    continue
                found.append((seconds, " ".join(map(str, (action.id, *intent.options.values())))))
    return max(found)


def area_seconds(rules):
    """The whole exchange with its card: 20 targets, each with a save, damage and an effect."""
    save = next(power["save"] for power in rules.ruleset.stock_powers if power.get("save"))
    blast = {"name": "Blast", "range": 100, "area": {"size": 3 * rules.ruleset.grid.scale}, "damage": "3D6"}
    sheet = rules.read_sheet({"powers": [blast | {"save": save, "on_save": "half", "effect": {"name": "Singed"}}]})
    cells = list(itertools.product(range(10, 15), range(8, 12)))
    pieces = (
        Piece(id="user", side="a", sheet=sheet, state={}, at=(2, 10)),
        *(Piece(id=f"t{n}", side="b", sheet=rules.read_sheet({}), state={}, at=at) for n, at in enumerate(cells)),
    )
    inputs, roller = Inputs(grid=rules.ruleset.grid, pieces=pieces), random_dice(random.Random(1))
    begun = play_through(rules, inputs, Marshal(change="begin", fighters=tuple(p.id for p in pieces)), roller, None)
    inputs = Inputs(grid=inputs.grid, pieces=tuple(begun.pieces.values()), tracker=begun.tracker)

    def blow_up():
        stretch = play_through(rules, inputs, Intent(action="power", actor="user", to=(12, 10)), roller, None)
        assert len(stretch.cards[0].rows) == len(cells)

    return median_seconds(blow_up, 15)


def median_rounds(ruleset_id, fights=200):
    rules = load_rules(ruleset_id, dict(load_rules(ruleset_id).ruleset.new_table))
    pieces = tuple(
        Piece(
            id=each["name"],
            side=each["side"],
            sheet=rules.read_sheet(each["sheet"]),
            state={},
            at=tuple(each["at"]),
            size=each.get("size", 1),
            npc=each["side"] != "Party",
        )
        for each in importlib.import_module(f"tests.rules.{ruleset_id}.encounter").FIGHTERS
    )
    lengths = simulate(rules, Inputs(grid=rules.ruleset.grid, pieces=pieces), fights, seed=1).lengths
    return [rounds for rounds, count in lengths for _ in range(count)][fights // 2]


def main():
    reference, missed = median_seconds(reference_loop, 9), False
    print(f"Reference loop: {reference * 1000:.1f} ms")
    for ruleset_id in ("adnd", "d100", "t2k"):
        rules = load_rules(ruleset_id)
        # Clearing up after the last rule set's 200 fights would be charged to this one's first action.
        gc.collect()
        (odds, slowest), area = slowest_odds(rules), area_seconds(rules)
        met = odds * 1000 < MOST_ODDS_MS and area * 1000 < MOST_AREA_MS
        missed |= not met
        print(
            f"{ruleset_id:6}slowest odds {odds * 1000:.1f} ms ({odds / reference:.2f} loops, {slowest});  "
            f"20 targets {area * 1000:.1f} ms ({area / reference:.2f} loops);  "
            f"mixed fight {median_rounds(ruleset_id)} rounds{'' if met else '  MISSED'}"
        )
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
