"""A stored fighter, read once for all the fights that they are put into until they change."""

from collections.abc import Iterable, Mapping

from msgspec.msgpack import encode

from fracas_rules.engine.fighter import AnyFighter, Fighter
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import ENGINE_KEY, as_stored, holders, read_own
from fracas_schema.exchanges import Piece
from fracas_schema.values import Data


class Model:
    """Its fighters are shared, and must not be changed. A fight that is played takes a `copy`."""

    __slots__ = ("_packed", "_rules", "_stored", "bare", "fighter", "holders", "is_old", "piece")

    def __init__(self, rules: Rules, piece: Piece) -> None:
        self.piece, self._rules = piece, rules
        self.fighter = self.bare = rules.fighter(piece)
        """With and without what the engine keeps. Neither has any hold, since that takes two."""
        self._packed = encode(self.bare.state)
        self._stored: Data | None = None
        self.is_old = not rules.state_fields.issuperset(piece.state)
        """The state is in an older form, which may speak of any other fighter."""
        if ENGINE_KEY in piece.state:
            self.fighter = self.copy(piece, self.bare)
            read_own(rules.catalogue, self.fighter, piece.state[ENGINE_KEY], rules.read_arm)
        self.holders = holders(piece.state)

    def fits(self, rules: Rules, piece: Piece) -> bool:
        own = self.piece
        return rules is self._rules and (piece is own or (piece.sheet, piece.state) == (own.sheet, own.state))

    def copy(self, piece: Piece, of: AnyFighter) -> AnyFighter:
        fighter = Fighter(
            piece.id,
            piece.side,
            of.sheet,
            self._rules.state_decoder.decode(self._packed),
            piece.at,
            npc=piece.npc,
            elevation=piece.elevation,
            hidden=piece.hidden,
            size=piece.size,
            unseen=piece.unseen,
        )
        fighter.body, fighter.prop, fighter.gear = of.body, of.prop, of.gear
        fighter.tallies, fighter.conditions, fighter.out = of.tallies, of.conditions, of.out
        return fighter

    def stored_state(self, copy: AnyFighter) -> Data:
        """Of a copy that has been through a fight. If nothing has happened to it, that is the piece's own."""
        own, catalogue = self.fighter, self._rules.catalogue
        untouched = copy.gear is own.gear and copy.conditions is own.conditions and copy.tallies is own.tallies
        if copy.held_by or not (untouched and encode(copy.state) == self._packed):
            return as_stored(catalogue, copy)
        if self._stored is None:
            stored = as_stored(catalogue, own)
            self._stored = self.piece.state if stored == self.piece.state else stored
        return self._stored


Models = Mapping[str, Model]
"""By the pieces' ids."""

NO_MODELS: Models = {}


def models_for(rules: Rules, pieces: Iterable[Piece], known: Models) -> Models:
    """One for each piece, in their order."""
    return {
        piece.id: model if (model := known.get(piece.id)) and model.fits(rules, piece) else Model(rules, piece)
        for piece in pieces
    }


def entangled(models: Models) -> set[str]:
    """Those who can only be read together, in a fight."""
    found: set[str] = set()
    for piece_id, model in models.items():
        if model.is_old:
            return set(models)
        if model.holders:
            found.update((piece_id, *model.holders))
    return found
