"""How fast the rules run: demo duels, the slowest action's odds, and a crowded, walled board. Run it as a module.

All times are the CPU time of this one process. `released.py` runs the first two beside the released commit.
"""

import argparse
import itertools
import random
import time

from msgspec.structs import replace

from fracas_rules.board.sight import visible_barriers, visible_cells
from fracas_rules.engine.offers import offers
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import load_rules, rule_set_ids
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.ranking import match_up
from fracas_rules.probability.simulation import simulate
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face
from fracas_schema.exchanges import Barrier, Inputs, Intent, Piece, Place, Terrain, Tracker
from fracas_schema.values import Refusal

LEAST_DUELS_A_SECOND = 500
MOST_ODDS_MS = 20


def median_seconds(work, repeats):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return sorted(times)[repeats // 2]


def reference_loop():
    seen = {}
    for number in range(100_000):
        seen[number % 97] = max(number, seen.get(number % 89, 0))


def duels_seconds(rules, inputs, fights):
    def afresh():
        match_up.cache_clear()
        simulate(rules, inputs, fights, seed=1)

    return median_seconds(afresh, 3)


def slowest_odds(rules, sheets):
    """Over every action that either demo fighter can take, against all its defences."""

    def all_defences(inputs, intent):
        odds = ActionOdds(rules, inputs, intent, staged=True)
        return odds.against(), odds.best_defence()

    found = []
    for pair in (sheets, sheets[::-1]):
        inputs = face_to_face(rules, *pair)
        for action in rules.ruleset.actions:
            intent = Intent(action=action.id, actor=ATTACKER, target=DEFENDER)
            try:
                found.append((median_seconds(lambda a=inputs, b=intent: all_defences(a, b), 5), action.id))
            except Refusal:
                continue
    return max(found)


def crowded_board(rules, sheets, across=70):
    """2,000 walls of one cell each, and 50 fighters a side."""
    rng, cells = random.Random(1), list(itertools.product(range(across), repeat=2))
    ends = [((x, y), rng.choice(((x + 1, y), (x, y + 1)))) for x, y in rng.sample(cells, 2000)]
    pieces = tuple(
        Piece(id=str(n), side="ab"[n % 2], sheet=sheets[n % 2], state={}, at=at)
        for n, at in enumerate(rng.sample(cells, 100))
    )
    return Inputs(
        grid=replace(rules.ruleset.grid, columns=across, rows=across),
        pieces=pieces,
        tracker=Tracker(places={piece.id: Place() for piece in pieces}, round=1, phase=rules.ruleset.phases[0]),
        terrain=Terrain(tuple(Barrier(a, b, True) for a, b in ends)),
    )


def board_seconds(rules, inputs):
    """Each repeat takes a new fighter or a new terrain, so that no cache answers for it."""
    pieces, shut = itertools.cycle(inputs.pieces), itertools.count(1)
    fight = Standstill(rules, inputs)

    def look(terrain, count):
        eyes = tuple(next(pieces).at for _ in range(count))
        return visible_cells(inputs.grid, terrain, eyes, 24), visible_barriers(inputs.grid, terrain, eyes, 24)

    return {
        "set up": median_seconds(lambda: Standstill(rules, inputs), 15),
        "offers": median_seconds(lambda: offers(fight, fight.fighters[next(pieces).id]), 15),
        "one eye": median_seconds(lambda: look(inputs.terrain, 1), 15),
        "door, six eyes": median_seconds(lambda: look(Terrain(inputs.terrain.barriers[next(shut) :]), 6), 15),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=rule_set_ids())
    parser.add_argument("--fights", type=int, default=2000)
    arguments = parser.parse_args()
    reference = median_seconds(reference_loop, 9)
    print(f"Reference loop: {reference * 1000:.1f} ms")
    print(f"{'rules':8}{'duels/s':>9}{'duels/loop':>12}  {'slowest odds':18}{'ms':>6}{'loops':>7}")
    missed, boards = False, {}
    for ruleset_id in arguments.rules:
        rules = load_rules(ruleset_id)
        sheets = [rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo]
        rate = arguments.fights / duels_seconds(rules, face_to_face(rules, *sheets), arguments.fights)
        seconds, action = slowest_odds(rules, sheets)
        boards[ruleset_id] = board_seconds(rules, crowded_board(rules, sheets))
        met = rate >= LEAST_DUELS_A_SECOND and seconds * 1000 < MOST_ODDS_MS
        missed |= not met
        print(
            f"{ruleset_id:8}{rate:9.0f}{rate * reference:12.1f}  {action:18}{seconds * 1000:6.1f}"
            f"{seconds / reference:7.2f}{'' if met else '  MISSED'}"
        )
    print("With 2,000 walls and 100 fighters, in ms (and loops):")
    for ruleset_id, times in boards.items():
        figures = (f"{name} {seconds * 1000:.1f} ({seconds / reference:.2f})" for name, seconds in times.items())
        print(f"{ruleset_id:8}{';  '.join(figures)}")
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
