"""The fighters and set-ups that the Twilight: 2000 tests share."""

from msgspec.structs import replace

from fracas_rules import odds
from fracas_schema.exchanges import Piece
from tests.rules.bout import Bout

BOBBI = {"str": 8, "unarmed": 8, "style": "kick-boxing"}
PLAIN = {"str": 8, "unarmed": 8}
"""Hits on 8, blocks on 4, and does 1D6."""
NEVER_BEATEN = {"beaten": "nobody"}


def bout(attacker=PLAIN, defender=None, **more):
    return Bout("t2k", attacker, defender, **more)


def bystander(name, at, sheet=None, side="Blue", **more):
    return Piece(id=name, side=side, sheet=sheet or {}, state={}, at=at, **more)


def placing(fight, *pieces):
    """Put more on the scene, outside the combat."""
    read = (replace(piece, sheet=fight.rules.read_sheet(piece.sheet)) for piece in pieces)
    fight.inputs = replace(fight.inputs, pieces=(*fight.inputs.pieces, *read))
    return fight


def holding(fight, hits=None, *, held="defender", holder="attacker"):
    """The holder has so many controlling hits, or else control."""
    return fight.edit("hold", held, other=holder, options={"hold": "held", "hits": hits} if hits else {})


def hits_on(fighter):
    return {grip.by: grip.strength for grip in fighter.held_by}


def wounded(fight, who, location, amount):
    return fight.edit("damage", who, options={"location": location, "amount": amount})


def scenario(action, attacker=PLAIN, defender=None, *, defence="none", settings=None, options=None, **situation):
    sheets = {"attacker": attacker, "defender": defender}
    choices = {"defence": defence, "settings": settings, "options": options, "situation": situation}
    return odds({"rules": "t2k", "action": action} | sheets | choices)
