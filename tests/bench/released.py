"""Demo duels a second and the slowest odds, as ratios to the released commit. Run it as a module, in a git checkout.

Each tree measures itself in a process of its own. The two take many short turns, so that both meet the same load on the
machine, and each ratio is the median over the pairs of turns.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

RELEASED = "067afc0"
TOP = Path(__file__).parents[2]
MEASURE = """
import json, sys
from tests.bench.rules import duels_seconds, face_to_face, load_rules, slowest_odds
for line in sys.stdin:
    rules = load_rules(line.strip())
    sheets = [rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo]
    rate = 300 / duels_seconds(rules, face_to_face(rules, *sheets), 300)
    print(json.dumps([rate, 1000 * slowest_odds(rules, sheets)[0]]), flush=True)
"""


def start(tree):
    path = os.pathsep.join(str(tree / package) for package in ("schema", "rules"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", MEASURE], cwd=tree, env=os.environ | {"PYTHONPATH": path}, **pipes)


def measure(process, ruleset_id):
    print(ruleset_id, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=["adnd", "d100", "t2k"])
    parser.add_argument("--turns", type=int, default=11)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=TOP)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        print(f"{'rules':8}{'duels/s':>10}{'released':>10}{'ratio':>7}{'odds, ms':>10}{'released':>10}{'ratio':>7}")
        with start(TOP) as now, start(Path(folder)) as then:
            for ruleset_id in arguments.rules:
                turns = [(measure(now, ruleset_id), measure(then, ruleset_id)) for _ in range(arguments.turns)]
                row = f"{ruleset_id:8}"
                for figure, digits in enumerate((0, 1)):
                    pairs = [(new[figure], old[figure]) for new, old in turns]
                    row += "".join(f"{median(column):10.{digits}f}" for column in zip(*pairs, strict=True))
                    row += f"{median(new / old for new, old in pairs):7.2f}"
                print(row)


if __name__ == "__main__":
    main()
