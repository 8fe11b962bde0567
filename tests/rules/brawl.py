"""Set-ups in the docs' example rule set."""

from msgspec.structs import replace

from fracas_rules.engine.rules import Rules, find_ruleset
from fracas_schema.exchanges import Exchange, Intent, Piece
from tests.rules.bout import Bout

SWING = Intent(action="swing", actor="attacker", target="defender")


def piece(fighter_id, side, at, **more):
    return Piece(**{"id": fighter_id, "side": side, "sheet": {}, "state": {}, "at": at} | more)


def exchange(bout, cause=SWING, **more):
    return Exchange(id="x", fingerprint=bout.rules.fingerprint, inputs=bout.inputs, cause=cause, **more)


def listed(**faces):
    """A roller that takes each label's faces from a list, and fails on any other."""
    return lambda key, dice: (faces[key.split(":")[1].lower()].pop(0),)


def three(*initiatives, **more):
    """The attacker, the defender, and the defender's "friend", who roll these initiatives."""
    return Bout("tavern", others=(piece("friend", "Blue", (5, 6)),), rolls={"initiative": list(initiatives)}, **more)


def varied(bout, **changes):
    """The bout goes on under a subclass of its rule set with these attributes."""
    ruleset = type("Varied", (type(find_ruleset("tavern")),), changes)()
    bout.rules = Rules(ruleset, {}, {})
    bout.inputs = replace(bout.inputs, tracker=replace(bout.tracker, phase=ruleset.phases[0]))
    return bout
