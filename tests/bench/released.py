"""Demo duels a second and the slowest odds, as ratios to the released commit. Run it as a module, in a git checkout.

Each tree's own `tests/bench/rules.py` does the measuring, in a process of its own. The two take turns, and the best of
each counts, so that other work on the machine does not.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASED = "067afc0"
TOP = Path(__file__).parents[2]
MEASURE = """
import json, sys
from tests.bench.rules import duels_seconds, face_to_face, load_rules, slowest_odds
rules = load_rules(sys.argv[1])
sheets = [rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo]
print(json.dumps([1000 / duels_seconds(rules, face_to_face(rules, *sheets), 1000), slowest_odds(rules, sheets)[0]]))
"""


def measure(tree, ruleset_id):
    path = os.pathsep.join(str(tree / package) for package in ("schema", "rules"))
    command = [sys.executable, "-c", MEASURE, ruleset_id]
    return json.loads(subprocess.check_output(command, cwd=tree, env=os.environ | {"PYTHONPATH": path}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["adnd", "d100", "t2k"])
    parser.add_argument("--turns", type=int, default=4)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=TOP)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        print(f"{'rules':8}{'duels/s':>9}{'released':>10}{'ratio':>7}{'odds, ms':>12}{'released':>10}{'ratio':>7}")
        for ruleset_id in arguments.rules:
            turns = [(measure(TOP, ruleset_id), measure(Path(folder), ruleset_id)) for _ in range(arguments.turns)]
            (rate, odds), (old_rate, old_odds) = (
                (max(run[0] for run in runs), 1000 * min(run[1] for run in runs)) for runs in zip(*turns, strict=True)
            )
            duels = f"{rate:9.0f}{old_rate:10.0f}{rate / old_rate:7.2f}"
            print(f"{ruleset_id:8}{duels}{odds:12.2f}{old_odds:10.2f}{odds / old_odds:7.2f}")


if __name__ == "__main__":
    main()
