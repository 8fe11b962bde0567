"""What holds for any correction of any fight."""

import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fracas_schema import documents as d
from fracas_schema.values import Refusal
from fracas_server.table.history.timeline import acts_since
from tests.server.table.random_play import SEEDS, RandomTable, any_change, play_at_random, played
from tests.server.table.tabletop import RULE_SETS, SeededChance, Tabletop

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def for_some(count, prove):
    """Hypothesis picks each seed. `prove` returns how much it had to show, and all must come to something."""
    shown = []

    @settings(max_examples=count, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(SEEDS, st.integers(0, 5))
    def run(seed, which):
        shown.append(prove(seed, which))

    run()
    assert sum(shown) >= count, shown


def rolls(table):
    """Each roll of the log that can be changed, with its card."""
    cards = [card for card in table.gm.log if card["amendable"]]
    return [(card, step) for card in cards for step in card["steps"] if step["question"] and step["faces"]]


def test_a_correction_that_changes_no_answer_leaves_every_document_and_card_as_it_was(rules):
    def prove(seed, which):
        table = RandomTable(rules, seed)
        play_at_random(table, seed, 50)
        for card, step in rolls(table)[which : which + 1]:
            before, heard = played(table), len(table.spectator.log)
            table.gm.do("ruling.change", card=card["id"], question=step["question"], faces=step["faces"], keep=True)
            draft = table.gm.view["gm"]["draft"]
            assert {outcome["fate"] for outcome in draft["outcomes"]} <= {"same", "untouched"}, draft["outcomes"]
            table.gm.do("ruling.accept", draft=draft["id"])
            assert (played(table), len(table.spectator.log)) == (before, heard)
            return len(draft["outcomes"])
        return 0

    for_some(6, prove)


class Loaded(SeededChance):
    """Gives each question the faces that `known` has for it."""

    def faces(self, purpose, dice):
        return self.known.get((purpose, dice.plain)) or super().faces(purpose, dice)


class Melee(Tabletop):
    """The demo's two fighters and a copy of each, who have morale and powers with areas. Nobody is asked to defend.

    In AD&D they are warriors with two attacks a round.
    """

    def __init__(self, rules, seed):
        self.loaded = {}
        super().__init__(rules, demo=True, seed=seed)
        self.gm.do("combat.end")
        self.gm.do("table.control", npc_defence="always")
        powers = [power["data"] for power in self.gm.ask("rules")["powers"] if "area" in power["data"]][:4]
        more = {"powers": powers, "morale": 7} | ({"class": "warrior", "level": 13} if rules == "adnd" else {})
        for token, each in self.gm.view["tokens"].items():
            self.gm.do("token.edit", token=token, sheet=each["sheet"]["values"] | more)
        self.gm.do("token.duplicate", tokens=list(self.state.tokens))
        self.gm.do("combat.start")

    def chance(self, command_id):
        chance = Loaded((self.seed, command_id), self.now)
        chance.known = self.loaded
        return chance

    def any_action(self, rng):
        """A power one time in four, or else an offer."""
        view = self.gm.view
        aimed = {"token": view["combat"]["current"], "target": rng.choice(sorted(view["tokens"])), "buttons": True}
        listed = self.gm.ask("actions", **aimed)["actions"] if rng.random() < 0.25 else ()
        powers = [each for each in listed if each["action"] == "power" and not each["why_not"]]
        return rng.choice(powers or view["offers"][:12])["do"] | {"turn": None}

    def act(self, command_id, do):
        """A whole exchange, in which any choice is the first."""
        self.gm.do(id=command_id, **do)
        while prompt := self.gm.view["prompt"]:
            self.gm.do(**prompt["choices"][0]["do"])

    def outcome(self):
        view = self.gm.view
        told = [(card["text"], card["lines"], card["rows"]) for card in view["log"] if "corrects" not in card["text"]]
        return view["tokens"], view["combat"] and view["combat"] | {"turn": None}, told


def test_a_corrected_history_equals_the_same_commands_played_with_the_corrected_die(rules):
    def prove(seed, which):
        table, rng, commands = Melee(rules, seed), random.Random(seed), {}
        for number in range(12):
            if table.state.combat:
                do = table.any_action(rng)
                commands[table.state.seq + 1] = f"act {number}", do
                table.act(f"act {number}", do)
        for card, step in [pair for pair in rolls(table) if pair[0]["kind"] == "action"][which : which + 1]:
            table.gm.do("ruling.change", card=card["id"], question=step["question"], reroll=True, keep=True)
            draft = table.gm.view["gm"]["draft"]
            table.gm.do("ruling.accept", draft=draft["id"])
            # Passing a turn or keeping the order is more than the commands did. Each has a test of its own.
            decided = [why for each in draft["outcomes"] if each["fate"] != "dropped" for why in each["why"]]
            if draft["next"] or table.state.prompt or any("(by standing order)" not in why for why in decided):
                return 0
            exchanges = {act.first: act.entry.exchange for act in acts_since(table.archive, table.state.seq, 1)}
            straight = Melee(rules, seed)
            for seq, (command_id, do) in commands.items():
                answers = exchanges[seq].answers if seq in exchanges else {}
                straight.loaded = {(key, answer.dice): answer.faces for key, answer in answers.items()}
                try:
                    straight.act(command_id, do)
                except Refusal:
                    assert seq not in exchanges, do
            assert table.outcome() == straight.outcome()
            return len(draft["outcomes"])
        return 0

    for_some(6, prove)


def unrelated(table, shown):
    """Other scenes and all on them, drawings, house rules, and all of a fighter but their wounds."""
    documents = table.state.documents()
    fighters = table.state.all(d.FighterDocument).values()
    return (
        {key: each for key, each in documents.items() if getattr(each, "scene", shown) != shown},
        table.state.all(d.Scene),
        table.state.all(d.Drawing),
        table.state.settings,
        {each.id: (each.name, each.owner, each.sheet, each.notes) for each in fighters},
    )


def test_no_ruling_rewind_or_undo_touches_an_unrelated_document(rules):
    def prove(seed, which):
        table, rng, done = RandomTable(rules, seed), random.Random(seed), Counter()
        gm, dana, shown = table.gm, table.dana, table.state.scene.id
        dana.do("scene.create", name="The cellar")
        table.floor = table.state.seq
        for number in range(12):
            play_at_random(table, f"{seed} {number}", 2, ["fight"])
            fighter, cell = rng.choice(sorted(table.state.all(d.FighterDocument))), [rng.randint(0, 8), number]
            viewer, do = rng.choice(
                [
                    (dana, {"type": "token.create", "name": "Rat", "at": cell}),
                    (dana, {"type": "wall.create", "segments": [{"a": cell, "b": [9, 20]}]}),
                    (dana, {"type": "fighter.edit", "fighter": fighter, "name": f"Number {number}"}),
                    (dana, {"type": "fighter.edit", "fighter": fighter, "owner": table.bob.seat}),
                    (table.alice, {"type": "drawing.create", "shape": "line", "points": [cell, [9, 20]]}),
                    (dana, {"type": "rules.set", "settings": {"morale": number % 2 == 0}}),
                ]
            )
            viewer.attempt(**do)
            card, change = any_change(rng, [card for card in gm.log[-6:] if card["amendable"]])
            if not card or table.archive.live_card(card["id"]).entry <= table.floor or number % 2 == which % 2:
                continue
            before, keep = unrelated(table, shown), rng.random() < 0.6
            do = rng.choice(
                [
                    {"type": "ruling.change", "card": card["id"], "keep": keep, **change},
                    {"type": "ruling.veto", "card": card["id"], "keep": keep},
                    {"type": "ruling.rewind", "card": card["id"]},
                    {"type": "seat.undo"},
                ]
            )
            done[do["type"]] += gm.attempt(**do)
            if table.state.draft:
                gm.do("ruling.accept", draft=table.state.draft.ticket)
            assert unrelated(table, shown) == before, do
        return done.total()

    for_some(4, prove)
