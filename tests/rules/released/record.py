"""Records seeded fights, for `compare.py`. To check a refactoring, run it with the older packages first on PYTHONPATH:

python -m tests.rules.released.record FILE FIGHTS
"""

import lzma
import random
import sys
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.rules import load_rules
from fracas_schema.exchanges import Barrier, Edit, Intent, Marshal, Patch, Terrain
from tests.rules.every.chance import any_meddling, any_settings, line_up, value_for
from tests.rules.released import witness

MOST_STEPS = 40


def any_ground(rng):
    cells = [(column, row) for column in range(6) for row in range(5)]
    walls = (Barrier((x, y), (x, y + 1), rng.random() < 0.7) for x, y in rng.sample(cells, 2))
    patches = (Patch(kind, 1, tuple(rng.sample(cells, 6))) for kind in ("light", "cover", "footing", "height"))
    return Terrain(tuple(walls), tuple(patches))


def any_cause(rng, rules, inputs, offered):
    """Mostly an offer, with holds and conditions set more often than chance would have it."""
    kind, ids = rng.random(), [piece.id for piece in inputs.pieces]
    if kind < 0.1:
        edit = rules.edits[rng.choice(("condition", "hold"))]
        options = value_for(rng, form_schema(edit.options))
        return Edit(edit=edit.id, fighters=(rng.choice(ids),), other=rng.choice(ids), options=options)
    if kind < 0.3:
        return any_meddling(rng, rules, inputs)
    return msgspec.convert(rng.choice(offered["offers"])[1] if kind < 0.75 else offered["autoplay"], Intent)


def record(ruleset_id, seed):
    rng = random.Random(f"{ruleset_id}{seed}")
    rules = any_settings(rng, load_rules(ruleset_id)) if seed % 2 else load_rules(ruleset_id)
    inputs = line_up(rng, rules, rng.choice(("ab", "ab", "aab", "abb", "aabbc")))
    if seed % 3 == 0:
        inputs = replace(inputs, terrain=any_ground(rng))
    ids, actions = tuple(piece.id for piece in inputs.pieces), list(rules.actions)
    fight = {
        "rules": ruleset_id,
        "seed": seed,
        "settings": rules.settings,
        "fingerprint": rules.fingerprint,
        "inputs": witness.as_data(inputs),
        "actions": actions,
        "edits": witness.edit_forms(rules, list(rules.edits)),
        "simulated": witness.simulated(rules, inputs, seed),
        "steps": [],
    }
    cause = Marshal(change="begin", fighters=ids, surprised=tuple(each for each in ids if rng.random() < 0.15))
    for number in range(MOST_STEPS):
        played, inputs = witness.play(rules, inputs, cause, number)
        going_on = not inputs.tracker.over
        shown = witness.look(rules, inputs, actions, number) if going_on else None
        states = {piece.id: piece.state for piece in inputs.pieces}
        fight["steps"].append({"cause": cause, "played": played, "shown": shown, "states": states})
        if not going_on:
            break
        cause = any_cause(rng, rules, inputs, shown)
    if not inputs.tracker.over:
        return fight
    for number in range(len(fight["steps"]), len(fight["steps"]) + 3):
        edit, ids = rng.choice(rules.ruleset.edits), [piece.id for piece in inputs.pieces]
        options = value_for(rng, form_schema(edit.options))
        cause = Edit(edit=edit.id, fighters=(rng.choice(ids),), other=rng.choice(ids), options=options)
        played, inputs = witness.play(rules, inputs, cause, number)
        states = {piece.id: piece.state for piece in inputs.pieces}
        fight["steps"].append({"cause": cause, "played": played, "shown": None, "states": states})
    return fight


if __name__ == "__main__":
    fights = [record(ruleset_id, seed) for ruleset_id in ("adnd", "d100", "t2k") for seed in range(int(sys.argv[2]))]
    Path(sys.argv[1]).write_bytes(lzma.compress(b"\n".join(map(msgspec.json.encode, fights)), preset=2))
