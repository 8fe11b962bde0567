"""Demo duels a second and the slowest odds, as ratios to the released commit. Run it as a module, in a git checkout.

Each tree measures itself in a process of its own. The two take many short turns, so that both meet the same load on the
machine, and each ratio is the median over the pairs of turns.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

RELEASED = "067afc0"
TOP = Path(__file__).parents[2]
MEASURE = """
import sys, time
from tests.bench.rules import ActionOdds, Intent, face_to_face, load_rules, simulate

def duels(rules, inputs, seed):
    simulate(rules, inputs, 50, int(seed))

def odds(rules, inputs, action):
    found = ActionOdds(rules, inputs, Intent(action=action, actor="attacker", target="defender"), staged=True)
    found.against(), found.best_defence()

for line in sys.stdin:
    work, ruleset_id, argument = line.split()
    rules = load_rules(ruleset_id)
    inputs = face_to_face(rules, *(rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo))
    began = time.process_time()
    globals()[work](rules, inputs, argument)
    print(time.process_time() - began, flush=True)
"""
SLOWEST = {"adnd": "ground-grapple", "d100": "strike", "t2k": "diving-blow"}
"""As `rules.py` finds them, in both trees."""


def unpack(folder):
    """Puts the released commit's tree there."""
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=TOP)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def start(tree):
    path = os.pathsep.join(str(tree / package) for package in ("schema", "rules"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", MEASURE], cwd=tree, env=os.environ | {"PYTHONPATH": path}, **pipes)


def seconds(process, job):
    print(job, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def side_by_side(now, then, jobs):
    """The median seconds of each, and the median of their ratios. Who goes first alternates."""
    pairs = []
    for turn, job in enumerate(jobs):
        times = {process: seconds(process, job) for process in ((now, then) if turn % 2 else (then, now))}
        pairs.append((times[now], times[then]))
    return *map(median, zip(*pairs, strict=True)), median(new / old for new, old in pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(SLOWEST))
    parser.add_argument("--turns", type=int, default=101)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        # Two cores of one machine can differ in speed.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as folder:
        print(f"{'rules':8}{'duels/s':>10}{'released':>10}{'ratio':>7}{'odds, ms':>10}{'released':>10}{'ratio':>7}")
        with start(TOP) as now, start(unpack(Path(folder))) as then:
            for ruleset_id in arguments.rules:
                turns = range(arguments.turns)
                new, old, ratio = side_by_side(now, then, [f"duels {ruleset_id} {seed}" for seed in turns])
                duels = f"{50 / new:10.0f}{50 / old:10.0f}{1 / ratio:7.2f}"
                new, old, ratio = side_by_side(now, then, [f"odds {ruleset_id} {SLOWEST[ruleset_id]}" for _ in turns])
                print(f"{ruleset_id:8}{duels}{new * 1000:10.2f}{old * 1000:10.2f}{ratio:7.2f}")


if __name__ == "__main__":
    main()
