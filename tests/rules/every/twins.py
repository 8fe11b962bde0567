"""Two identical fights. One stays in memory and tells no story; the other is rebuilt from bytes at every step."""

import random
import re

import msgpack
import msgspec
from msgspec.structs import replace

from fracas_rules.board.grid import contains
from fracas_rules.engine.exchange import answered, run
from fracas_rules.engine.play import play
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.stored_fighters import stored_state
from fracas_rules.probability.simulation import Simulated
from fracas_schema.cards import THE_GM
from fracas_schema.exchanges import Answer, Exchange, Marshal
from tests.rules.bout import check_cards, sentences_of


def stored(value):
    return msgspec.convert(
        msgpack.unpackb(msgpack.packb(msgspec.to_builtins(value)), strict_map_key=False), type(value)
    )


class InMemory(Simulated):
    def __init__(self, rules, inputs, seed):
        super().__init__(rules, inputs, seed)
        self.answers = []

    def choose(self, who, label, text, choices, kind="choice"):
        return self.answers.pop(0) if len(choices) > 1 else choices[0].id


class Twins:
    """`answer(exchange, question)` gives a choice's id."""

    def __init__(self, rules, inputs, seed, answer, surprised=()):
        self.rules, self.inputs, self._answer = rules, inputs, answer
        self._draw = random.Random(seed).random
        self._memory = InMemory(rules, inputs, seed)
        self.play(Marshal(change="begin", fighters=tuple(piece.id for piece in inputs.pieces), surprised=surprised))

    @property
    def fight(self):
        return Standstill(self.rules, self.inputs)

    def play(self, cause):
        """A refusal leaves both as they were, provided that it comes before any die."""
        exchange = Exchange(id="x", fingerprint=self.rules.fingerprint, inputs=self.inputs, cause=cause)
        while question := (stretch := run(self.rules, stored(exchange), self._roll)).question:
            assert len({choice.id for choice in question.choices}) == len(question.choices) > 1
            self._memory.answers.append(self._answer(stretch.exchange, question))
            exchange = answered(stretch.exchange, question.key, Answer(choice=self._memory.answers[-1]))
        self.inputs = replace(self.inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
        self._memory.situation, self._memory.destination = self.rules.plain_situation, None
        play(self._memory, cause)
        self._check_twins(cause)
        self._check_cards(stretch.cards, exchange.inputs)
        self._check_fighters()
        return stretch

    def _roll(self, key, dice):
        return tuple(int(self._draw() * dice.sides) + 1 for _ in range(dice.count))

    def _check_twins(self, cause):
        memory = self._memory
        assert not memory.answers, cause
        assert memory.tracker == self.inputs.tracker, cause
        assert [(f.id, stored_state(memory, f), f.at, f.hidden) for f in memory.fighters.values()] == [
            (piece.id, piece.state, piece.at, piece.hidden) for piece in self.inputs.pieces
        ], cause

    def _check_cards(self, cards, before):
        check_cards(self.rules, cards)
        known = {piece.id for piece in before.pieces}
        assert len({card.id for card in cards}) == len(cards)
        for card in cards:
            for sentence in sentences_of(card):
                assert set(re.findall("\x02(.*?)\x03", sentence)) <= known
                assert not re.search(r"\bNone\b|[{}]|\.$", sentence), sentence
            for step in card.steps:
                assert step.who in known or step.who in (None, THE_GM)

    def _check_fighters(self):
        fight = self.fight
        for fighter in fight.fighters.values():
            status = fight.status(fighter)
            assert 0 <= status.health <= 1
            assert status.out == fight.out(fighter)
            assert contains(self.inputs.grid, fighter.at)
            assert all(hold.on in fight.fighters and hold.on != fighter.id for hold in status.holds)
            assert not (status.holds and (status.out or fight.tracker.over)), fighter
            assert all(1 <= wound.severity <= 4 for wound in status.wounds)
        if not fight.tracker.over:
            assert len({fighter.side for fighter in fight.combatants if fight.fighting(fighter)}) > 1
            assert fight.fighting(fight.fighters[fight.tracker.current])
