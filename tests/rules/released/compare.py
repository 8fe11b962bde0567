"""Plays the fights of a recording again, and lists where this commit shows something else:

python -m tests.rules.released.compare FILE [RULES]
"""

import lzma
import re
import sys
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fracas_rules.engine.rules import load_rules
from fracas_schema.exchanges import Cause, Inputs
from tests.rules.released import witness


def recorded(path, rules=None):
    lines = lzma.decompress(Path(path).read_bytes()).splitlines()
    return (
        msgspec.json.decode(line) for line in lines if not rules or line.startswith(b'{"rules":"%s"' % rules.encode())
    )


def _cause(refusal):
    """Without the opening words, which have been changed on purpose."""
    return re.sub(r"^(Invalid|Check the) ([^:]*: )(it is wrong: )?", r"\2", str(refusal))


def _reworded(sentence):
    """The two sentences on a blow with a weapon that have been changed on purpose, as they now read."""
    for old, new in (
        (r"(\S+) lands a (?:high|(low)) strike on (\S+) (with the .*)", "{0} hits {2}{low} {3}"),
        (r"(\S+)’s (?:high|(low)) strike (with the [^,]*) misses (\S+)", "{0} strikes{low} at {3} {2}, and misses"),
    ):
        if found := re.fullmatch(old, sentence):
            return new.format(*found.groups(), low=" low" if found[2] else "")
    return sentence


def _with_ordinals(sentence):
    """In a sentence, "the knife 2" has become "the second knife", on purpose."""
    ordinals = {"2": "second", "3": "third", "4": "fourth"}
    return re.sub(r"\b(the|’s) ([a-z]+) ([234])\b", lambda its: f"{its[1]} {ordinals[its[3]]} {its[2]}", sentence)


def difference(then, now, path=""):
    """The first place at which two values differ, in words. A field that has been added is no difference."""
    if then == now or (path.endswith("refusal") and _cause(then) == _cause(now)):
        return None
    if path.endswith(".text") and _reworded(then) == now:
        return None
    if isinstance(then, str) and _with_ordinals(then) == now:
        return None
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() <= now.keys():
        return next(filter(None, (difference(then[key], now[key], f"{path}.{key}") for key in then)), None)
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return next(filter(None, (difference(a, b, f"{path}[{n}]") for n, (a, b) in pairs)), None)
    return f"{path}\n  was {then!r:.700}\n  is  {now!r:.700}"


def first_difference(fight):
    """Every third step starts from the states that the released commit stored, which must be read as they were."""
    rules = load_rules(fight["rules"], fight["settings"])
    inputs = msgspec.convert(fight["inputs"], Inputs)
    for number, step in enumerate(fight["steps"]):
        played, inputs = witness.play(rules, inputs, msgspec.convert(step["cause"], Cause), number)
        if number % 3 == fight["seed"] % 3:
            inputs = replace(
                inputs, pieces=tuple(replace(p, state=step["states"].get(p.id, {})) for p in inputs.pieces)
            )
        if found := difference(step["played"], played) or (
            step["shown"] and difference(step["shown"], witness.look(rules, inputs, fight["actions"], number))
        ):
            return f"step {number}, {step['cause']}: {found}"
    start = msgspec.convert(fight["inputs"], Inputs)
    return (
        difference(fight["fingerprint"], rules.fingerprint, "fingerprint")
        or difference(fight["edits"], witness.edit_forms(rules, fight["edits"]), "edits")
        or difference(fight["simulated"], witness.simulated(rules, start, fight["seed"]), "simulated")
    )


if __name__ == "__main__":
    fights = steps = different = 0
    for each in recorded(*sys.argv[1:]):
        fights, steps = fights + 1, steps + len(each["steps"])
        if found := first_difference(each):
            different += 1
            print(f"{each['rules']} {each['seed']}, {found}")
    print(f"{fights} fights of {steps} steps: {different} differ")
    sys.exit(bool(different))
