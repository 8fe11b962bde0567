"""The dice and ids of play that is run again: those that it had, and new ones only for new questions."""

from collections.abc import Iterable, Mapping
from copy import copy

from fracas_rules.interface import Dice
from fracas_schema.documents import Combat
from fracas_schema.exchanges import Answer
from fracas_schema.journal import Entry, Sent
from fracas_server.table.chance import Chance, Recording

Faces = tuple[int, ...]
Round = tuple[str, int]
"""A combat's record, and a round of it."""


class Spares:
    """The dice that belong to no one act."""

    def __init__(self, source: Chance, entries: Iterable[Entry], fresh: Mapping[str, Faces]) -> None:
        self.source = source
        self.fresh = dict(fresh)
        """All that have been rolled for new questions."""
        self.between_turns: dict[tuple[Round | None, str, str | None], Faces] = {}
        """Initiative, recovery and the like are rolled by whichever action comes just before them."""
        for entry in entries:
            combat = next((change.before for change in entry.changes if isinstance(change.before, Combat)), None)
            for step in (step for card in entry.cards if card.kind == "note" for step in card.steps):
                if combat and step.question and step.faces:
                    self.between_turns.setdefault((round_of(combat), step.question, step.dice), step.faces)


def round_of(combat: Combat | None) -> Round | None:
    return (combat.record, combat.tracker.round) if combat else None


class Again(Recording):
    """The `Chance` of one act that is run again."""

    def __init__(self, entry: Entry, spares: Spares, answers: Mapping[str, Answer] = {}) -> None:
        super().__init__(spares.source)
        self.now = entry.at
        self.part = ""
        """Names what is being run, if it is not the act's own exchange."""
        self.round: Round | None = None
        self._seq, self._command, self._spares = entry.first or entry.seq, entry.command, spares
        self._sent = entry.sent or Sent(scene="")
        self._had = self._sent.dice | {f"{key} {a.dice}": a.faces for key, a in answers.items() if a.dice}

    def faces(self, purpose: str, dice: Dice) -> Faces:
        name, spares = f"{self.part}{purpose} {dice.plain}", self._spares
        faces = self._had.get(name) or spares.between_turns.get((self.round, purpose, str(dice)))
        if faces is None and (faces := spares.fresh.get(key := f"{self._seq} {name}")) is None:
            faces = spares.fresh[key] = spares.source.faces(f"{self._command} {name}", dice)
        self.dice[name] = faces
        return faces

    def for_a_trial(self) -> "Again":
        """The same dice, with no note kept of what is drawn."""
        trial = copy(self)
        trial.ids, trial.dice = {}, {}
        return trial

    def _next_id(self, purpose: str, count: int) -> str:
        had = self._sent.ids.get(purpose, ())
        return had[count] if count < len(had) else self._source.new_id(f"{self._command} {purpose}")
