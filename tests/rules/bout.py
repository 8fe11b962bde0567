"""A fight for tests, played with listed dice and choices through the same exchanges as at a table."""

import re
from functools import lru_cache

from msgspec.structs import replace

from fracas_rules.engine.exchange import answered, run
from fracas_rules.engine.offers import offers, options_form
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import load_rules
from fracas_rules.engine.stored_fighters import stored_state
from fracas_rules.probability.odds import ActionOdds
from fracas_schema.exchanges import Answer, Edit, Exchange, Inputs, Intent, Marshal, Piece


def spoken(sentence):
    """A card's sentence, with each fighter's id as their name."""
    return re.sub("\x02(.*?)\x03", lambda found: found[1].capitalize(), sentence)


def sentences_of(card):
    return card.text, *card.lines, *(sentence for row in card.rows for sentence in (row.text, *row.lines))


def play_through(rules, inputs, cause, roller, answer):
    """The last stretch of an exchange, in which `answer(question)` gives the id of each choice."""
    exchange = Exchange(id="x", fingerprint=rules.fingerprint, inputs=inputs, cause=cause)
    while question := (stretch := run(rules, exchange, roller)).question:
        exchange = answered(stretch.exchange, question.key, Answer(choice=answer(question)))
    check_cards(rules, stretch.cards)
    return stretch


def random_dice(rng):
    return lambda key, dice: tuple(rng.randint(1, dice.sides) for _ in range(dice.count))


def check_cards(rules, cards):
    """Each card of a finished exchange is told to its end, and its steps cite what the reference really has."""
    for card in cards:
        assert card.text and card.tone != "pending", card
        for step in card.steps:
            assert step.ref is None or (step.ref.chart, step.ref.row) in _citable(rules), step


@lru_cache
def _citable(rules):
    articles = {(article.id, None) for article in rules.articles}
    return articles | {(chart.id, row) for chart in rules.ruleset.charts for row in (None, *rules.charts.by_id(chart))}


class Bout:
    """An "attacker" and a "defender" side by side in a combat that has begun. `others` are further Pieces."""

    def __init__(self, rules, attacker=None, defender=None, *, settings=None, house=None, at=(6, 5), **more):
        self.rules = load_rules(rules, settings, house) if isinstance(rules, str) else rules
        pieces = (
            Piece(id="attacker", side="Red", sheet=attacker or {}, state={}, at=(5, 5), npc=False),
            Piece(id="defender", side="Blue", sheet=defender or {}, state={}, at=at),
            *more.pop("others", ()),
        )
        pieces = tuple(replace(piece, sheet=self.rules.read_sheet(piece.sheet)) for piece in pieces)
        self.inputs = Inputs(grid=self.rules.ruleset.grid, pieces=pieces)
        self.cards, self.asked = (), []
        terms = {name: more.pop(name) for name in ("surprised", "bout", "bands") if name in more}
        begin = Marshal(change="begin", fighters=tuple(p.id for p in pieces), **terms)
        self.run(begin, **more)

    def act(self, action, *, by="attacker", on=None, to=None, options=None, situation=None, **answers):
        """Take an action, giving `by` the turn if need be. The target defaults to the other of the two."""
        if self.inputs.tracker.current != by and not self.inputs.tracker.over:
            self.run(Marshal(change="turn", fighters=(by,)))
        return self.run(self._intent(action, by, on, to, options, situation), **answers)

    def edit(self, edit, *fighters, other=None, options=None, **answers):
        return self.run(Edit(edit=edit, fighters=fighters, other=other, options=options or {}), **answers)

    def run(self, cause, rolls=None, choose=()):
        """`rolls` gives faces by step label in lower case: a face, a tuple for several dice, or a list of those for
        several rolls. `choose` answers the prompts in order. All must be used, and none may be missing; but an
        unlisted initiative die is a 1, and an unanswered defence is "none"."""
        left = {label: list(faces) if isinstance(faces, list) else [faces] for label, faces in (rolls or {}).items()}
        choices = [choose] if isinstance(choose, str) else list(choose)

        def roller(key, dice):
            label = key.split(":")[1].lower()
            if not left.get(label):
                assert label.startswith("initiative"), f"No {dice} listed for {key}"
                return (1,) * dice.count
            faces = left[label].pop(0)
            faces = faces if isinstance(faces, tuple) else (faces,)
            assert len(faces) == dice.count and all(1 <= f <= dice.sides for f in faces), f"{key} rolls {dice}"
            return faces

        def answer(question):
            self.asked.append(question)
            assert choices or question.kind == "defence", f"No answer listed for {spoken(question.text)}"
            choice = choices.pop(0) if choices else "none"
            assert choice in [offered.id for offered in question.choices], question
            return choice

        self.asked = []
        self._play(cause, roller, answer)
        assert not choices, f"Never asked for {choices}"
        assert not any(left.values()), f"Never rolled: { {label: faces for label, faces in left.items() if faces} }"
        return self

    def act_at_random(self, rng, intent=None):
        """Take the intent, or else any offer, with random dice and choices."""
        fight = self.fight
        intent = intent or rng.choice(offers(fight, fight.fighters[self.tracker.current]))[1]
        self._play(intent, random_dice(rng), lambda question: rng.choice(question.choices).id)
        return self

    def set(self, who, *, state=None, **piece):
        """Put a fighter somewhere (`at`, `elevation`), or change fields of their state, with no rule involved."""
        merged = next(piece.state for piece in self.inputs.pieces if piece.id == who) | (state or {})
        pieces = tuple(replace(p, state=merged, **piece) if p.id == who else p for p in self.inputs.pieces)
        self.inputs = replace(self.inputs, pieces=pieces)
        return self

    def impose(self, who, *conditions, length=0):
        """Give a fighter conditions by their ids, with no rule involved."""
        fight = self.fight
        for condition in conditions:
            fight.impose(fight.fighters[who], self.rules.catalogue.conditions[condition], length)
        pieces = tuple(replace(p, state=stored_state(fight, fight.fighters[p.id])) for p in self.inputs.pieces)
        self.inputs = replace(self.inputs, pieces=pieces)
        return self

    def conditions(self, who):
        """The ids of a fighter's conditions, shown or not."""
        return {condition.id for condition in self[who].conditions}

    def odds(self, action, defence="none", *, by="attacker", on=None, to=None, options=None, situation=None):
        intent = self._intent(action, by, on, to, options, situation)
        return ActionOdds(self.rules, self.inputs, intent).against(defence)

    def offers(self, who="attacker"):
        """The ids of the actions offered."""
        fight = self.fight
        return [intent.action for _, intent in offers(fight, fight.fighters[who])]

    def form(self, doing, who="attacker"):
        """The fields of the options of an action, or else of an edit, as they are for the fighter."""
        fight = self.fight
        form = options_form(fight, self.rules.actions.get(doing) or self.rules.edits[doing], fight.fighters[who])
        return form and form["properties"]

    def status(self, who):
        fight = self.fight
        return fight.status(fight.fighters[who])

    def step(self, label):
        """The first step of the latest exchange with this label."""
        return next(s for card in self.cards for s in card.steps if s.label.split(": ")[-1].lower() == label.lower())

    @property
    def fight(self):
        return Standstill(self.rules, self.inputs)

    @property
    def tracker(self):
        return self.inputs.tracker

    @property
    def story(self):
        """Every sentence of the latest exchange."""
        return [spoken(sentence) for card in self.cards for sentence in sentences_of(card)]

    @property
    def attacker(self):
        return self["attacker"]

    @property
    def defender(self):
        return self["defender"]

    def __getitem__(self, who):
        return self.fight.fighters[who]

    def _play(self, cause, roller, answer):
        stretch = play_through(self.rules, self.inputs, cause, roller, answer)
        self.inputs = replace(self.inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
        self.cards = stretch.cards

    @staticmethod
    def _intent(action, by, on, to, options, situation):
        target = on or ("defender" if by == "attacker" else "attacker")
        return Intent(action=action, actor=by, target=target, to=to, options=options or {}, situation=situation or {})
