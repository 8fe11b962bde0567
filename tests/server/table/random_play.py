"""Random commands of every kind, from those who would send them. Many are refused, as at a real table.

A test subclasses `RandomPlay` and runs it with `explore`. Hypothesis cuts a failure down to a few commands.
"""

import json
import random
from collections import Counter

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from msgspec.structs import replace

from fracas_schema.documents import ONLY, Bookmark, Drawing, FighterDocument, Prompt, Request, Scene, Wall
from fracas_schema.values import Refusal
from tests.server.table.tabletop import Tabletop

GRIDS = ("square", "hex-rows-odd", "hex-columns-even")
KINDS = ["fight"] * 8 + ["rule"] * 4 + ["tokens"] * 4 + ["board"] * 3 + ["aside"] * 2 + ["history"]
SEEDS = st.integers(0, 2**16 - 1)


def any_options(rng, schema):
    """Values for some of a form's flags, choices and small numbers."""
    options = {}
    for name, field in (schema or {}).get("properties", {}).items():
        kinds = [field, *field.get("anyOf", ())]
        values = [value for kind in kinds for value in kind.get("enum", ())]
        values = values or {"boolean": [True, False], "integer": [1, 2, 9]}.get(str(field.get("type")), [])
        if values and rng.random() < 0.6:
            options[name] = rng.choice(values)
    return options


def any_change(rng, cards):
    """The fields of a `ruling.change` to one of the cards' steps, and that card."""
    steps = [(card, step) for card in cards for step in card["steps"] if step["question"]]
    if not steps:
        return None, None
    card, step = rng.choice(steps)
    changes = [{"pick": pick["id"]} for pick in step["picks"][:3]]
    changes += [{"reroll": True}, {"faces": [1] * len(step["faces"])}] if step["faces"] else []
    changes += [{"modifier": {"label": "Luck", "value": rng.randint(-5, 5)}}] if step["modifiable"] else []
    return card, {"question": step["question"], **rng.choice(changes or [{"reroll": True}])}


class RandomTable(Tabletop):
    """The demo, with a player for its first fighter, a second player and a co-GM, all connected."""

    def __init__(self, rules, seed):
        super().__init__(rules, demo=True, seed=seed)
        self.alice, self.bob, self.dana = self.seat("Alice"), self.seat("Bob"), self.seat("Dana", "gm")
        self.forms = self.gm.ask("rules")
        tokens = self.gm.view["tokens"]
        self.sheets = [token["sheet"]["values"] for token in tokens.values()]
        hero = next(token_id for token_id, token in tokens.items() if token["side"] == "Party")
        self.gm.do("token.edit", token=hero, owner=self.alice.seat)
        self.gm.do("combat.join", token=self.token("Carl", (11, 11), owner=self.bob.seat, sheet=self.sheets[0]))
        self._arm(random.Random(seed), [hero, self.id_of("Carl")])
        for viewer in self.viewers:
            viewer.connect()

    def _arm(self, rng, tokens):
        """Some of the stock's weapons and powers for these tokens, and its fighters and props for later ones."""
        for token in tokens:
            stock = {
                kind: rng.sample(self.forms[kind], min(3, len(self.forms[kind]))) for kind in ("weapons", "powers")
            }
            sheet = self.sheets[0] | {kind: [item["data"] for item in items] for kind, items in stock.items() if items}
            self.gm.do("token.edit", token=token, sheet=sheet)
        self.sheets += [sheet, *(each["sheet"] for each in (*self.forms["stock"], *self.forms["props"][:4]))]

    def command(self, kind, seed):
        """Who sends it, and a command of one of the `KINDS`."""
        self.rng = random.Random(seed)
        return getattr(self, f"_{kind}")()

    def _pick(self, options):
        return self.rng.choice(list(options) or ["missing"])

    def _cell(self):
        return [self.rng.randint(9, 14), self.rng.randint(8, 12)]

    def _token(self, viewer):
        return self._pick(viewer.followed["tokens"])

    def _fight(self):
        rng, viewer = self.rng, self._pick([self.gm, self.alice, self.bob])
        viewer = viewer if viewer.followed["offers"] else self.gm
        view = viewer.followed
        if not view["offers"]:
            fresh = {"type": "ruling.edit", "edit": "heal", "tokens": list(view["tokens"])}
            bout = self._pick([None, None, {"ends": self._pick(self.forms["bouts"])}])
            start = {"type": "combat.start", "bout": bout, "share_initiative": rng.random() < 0.5}
            tend = {"type": "combat.act", "action": self._pick(["first-aid", "draw", "pick-up"])}
            rest = fresh | {"edit": "pass-time", "options": {"days": 1}}
            settle = {"type": "bout.settle", "wounds": self._pick(["keep", "wipe"])}
            return viewer, self._pick([fresh, rest, settle, tend | {"token": self._token(viewer)}, *[start] * 5])
        if view["prompt"] and view["prompt"]["sides"] and rng.random() < 0.7:
            faces = [rng.randint(1, sides) for sides in view["prompt"]["sides"]]
            return viewer, {"type": "prompt.answer", "prompt": view["prompt"]["id"], "faces": faces}
        if view["prompt"] or rng.random() < 0.8:
            return viewer, rng.choice(view["offers"])["do"]
        action = {"type": "combat.act", "action": self._pick(self.state.rules.actions), "target": self._token(viewer)}
        ruled = {"ruling": True, "token": self._token(viewer), "situation": any_options(rng, self.forms["situation"])}
        return viewer, action | (self._pick([{"review": True}, ruled]) if viewer is self.gm else {})

    def _rule(self):
        rng, view, token = self.rng, self.gm.followed, self._token(self.gm)
        draft, secret = view["gm"]["draft"], rng.random() < 0.3
        keep = rng.random() < 0.6
        card, change = any_change(rng, draft["cards"] if draft else view["log"][-8:])
        edit = rng.choice(self.forms["edits"])
        options = any_options(rng, edit["options"])
        if edit["edit"] == "effect":
            options |= self._pick(
                [{"name": "Venom", "damage_each_round": "1d4"}, *(e["data"] for e in self.forms["effects"])]
            )
        commands = [
            {"type": "ruling.edit", "edit": edit["edit"], "tokens": [token], "options": options}
            | ({"other": self._token(self.gm)} if edit["other"] else {})
        ] * 3
        commands += [
            {"type": "ruling.turn", "token": token},
            {"type": "ruling.initiative", "token": token, "value": self._pick([None, 1, 6, 40])},
            {"type": "rules.set", "settings": any_options(rng, self.forms["settings"])},
        ]
        if view["prompt"]:
            commands = [{"type": "prompt.cancel", "prompt": view["prompt"]["id"]}, commands[-1]]
        if draft:
            commands = [{"type": "ruling.veto", "draft": draft["id"], "secret": secret}]
            commands += [{"type": "ruling.discard", "draft": draft["id"]}]
            commands += (
                [{"type": "ruling.change", "draft": draft["id"], "secret": secret, **change}] * 3 if card else []
            )
        elif card:
            commands += [{"type": "ruling.change", "card": card["id"], "keep": keep, **change}] * 2
            commands += [{"type": "ruling.veto", "card": card["id"], "keep": keep, "preview": secret}]
        return self.gm, rng.choice(commands)

    def _tokens(self):
        rng, gm, player = self.rng, self._pick([self.gm, self.dana]), self._pick([self.alice, self.bob])
        token, flag, seat = self._token(gm), rng.random() < 0.3, self._pick([None, None, player.seat])
        own = self._pick(token for token, each in player.followed["tokens"].items() if each["yours"])
        fighter, sheet = self._pick(sorted(self.state.all(FighterDocument))), rng.choice(self.sheets)
        edits = {"hidden": flag, "owner": seat, "side": self._pick(["Party", "Foes", "Wolves"]), "sheet": sheet}
        edits |= {"alias": "A shape", "elevation": rng.random() * 2, "size": rng.randint(1, 2)}
        new = {"name": "Extra", "at": self._cell(), "sheet": sheet, "hidden": flag, "owner": seat}
        return rng.choice(
            [
                (gm, {"type": "token.create", **new}),
                *[(gm, {"type": "token.edit", "token": token, **dict([self._pick(edits.items())])})] * 3,
                (gm, {"type": "token.move", "token": token, "to": self._cell()}),
                (gm, {"type": "token.delete", "token": token, "keep_fighter": flag}),
                (gm, {"type": "token.duplicate", "tokens": [token]}),
                (gm, {"type": "tokens.move", "to": {token: self._cell(), self._token(gm): self._cell()}}),
                (gm, {"type": "tokens.hide", "tokens": [token], "hidden": flag}),
                (gm, {"type": "tokens.delete", "tokens": [token], "keep_fighters": True}),
                (gm, {"type": "fighter.place", "fighters": [fighter], "at": self._cell()}),
                (gm, {"type": "fighter.delete", "fighters": [fighter], "with_tokens": flag}),
                (gm, {"type": "fighter.edit", "fighter": fighter, "owner": seat, "sheet": sheet}),
                *[(gm, {"type": "combat.join", "token": token, "surprised": flag})] * 2,
                (gm, {"type": "combat.leave", "token": token}),
                (gm, {"type": "combat.end"}),
                (gm, {"type": "combat.autoplay", "tokens": [token], "span": self._pick(["turn", "fight", "off"])}),
                (player, {"type": "token.move", "token": own, "to": self._cell()}),
                (player, {"type": "token.orders", "token": own, "defend": self._pick(["ask", "always", "never"])}),
                (player, {"type": "token.orders", "token": own, "physical": not flag}),
                (player, {"type": self._pick(["combat.join", "combat.leave"]), "token": own}),
            ]
        )

    def _board(self):
        rng, gm, anyone = self.rng, self._pick([self.gm, self.dana]), self._pick([self.gm, self.alice, self.bob])
        scene, wall, drawing = (self._pick(sorted(self.state.all(kind))) for kind in (Scene, Wall, Drawing))
        cells, door = [self._cell() for _ in range(6)], self._pick(["open", "closed", "locked"])
        grid = gm.followed["scene"]["grid"] | {"kind": self._pick(GRIDS), "columns": self._pick([13, 24])}
        built = {"kind": self._pick(["wall", "window", "door", "door"]), "secret": rng.random() < 0.3}
        roster = json.dumps([{"name": "Recruit"}]).encode()
        return rng.choice(
            [
                (self.dana, {"type": "scene.create", "name": "The cellar"}),
                (self.dana, {"type": "scene.prepare", "scene": self._pick([None, scene])}),
                (gm, {"type": "scene.show", "scene": scene}),
                (gm, {"type": "scene.delete", "scene": scene}),
                *[(gm, {"type": "scene.edit", "sight": self._pick(["off", "own", "party"]), "sight_range": 4})] * 2,
                (gm, {"type": "scene.edit", "grid": grid}),
                *[(gm, {"type": "wall.create", "segments": [{"a": cells[0], "b": cells[1]}], **built})] * 2,
                (gm, {"type": "wall.edit", "walls": [wall], **built}),
                (gm, {"type": "wall.delete", "walls": [wall]}),
                *[(anyone, {"type": "door.set", "wall": wall, "door": door})] * 2,
                (
                    gm,
                    {
                        "type": "zone.paint",
                        "kind": self._pick(["light", "cover", "height"]),
                        "value": 2,
                        "cells": cells,
                    },
                ),
                (gm, {"type": "fog.paint", "paint": self._pick(["reveal", "cover", "clear"]), "cells": cells}),
                (gm, {"type": "fog.forget"}),
                (anyone, {"type": "drawing.create", "shape": "line", "points": cells}),
                (anyone, {"type": "drawing.delete", "drawings": [drawing]}),
                (gm, {"type": "import.apply", "upload": gm.upload("roster.json", roster)}),
            ]
        )

    def _aside(self):
        rng, player, request = self.rng, self._pick([self.alice, self.bob]), self._pick(self.state.all(Request))
        controls = {name: rng.random() < 0.4 for name in ("review", "open_rolls", "physical_dice", "holding")}
        controls |= {"paused": rng.random() < 0.2, "prompt_seconds": self._pick([None, 2])}
        controls |= {"spectators_see": self._pick(["party", "board"]), "npc_defence": self._pick(["ask", "always"])}
        text = self._pick(
            [
                "Hello",
                "/r 2d6",
                "/gmr 1d6",
                "/br 1d6",
                "/sr 1d6",
                "/w Bob psst",
                "/me waves [[1d4]]",
                "/r @powers.1.uses",
            ]
        )
        return rng.choice(
            [
                *[(self.gm, {"type": "table.control", **dict(rng.sample(list(controls.items()), 3))})] * 4,
                *[(self._pick([player, self.gm]), {"type": "chat.say", "text": text})] * 2,
                (player, {"type": "request.make", "text": "I try something"}),
                (self.gm, {"type": "request.answer", "request": request, "text": "Go on"}),
                (self.gm, {"type": "bookmark.create", "name": "Here"}),
            ]
        )

    def _history(self):
        bookmark, entry = self._pick(self.state.all(Bookmark)), max(7, self.state.seq - self.rng.randint(0, 9))
        rewinds = [{"type": "ruling.rewind", "bookmark": bookmark}, {"type": "ruling.rewind", "entry": entry}]
        rewinds = [rewind | {"spare": self.rng.random() < 0.5} for rewind in rewinds]
        if self.rng.random() < 0.3:
            return self._pick([self.gm, self.dana, self.alice]), {"type": "seat.undo"}
        return self.gm, self._pick([{"type": "ruling.undo"}, {"type": "ruling.redo"}, *rewinds])


class RandomPlay(RuleBasedStateMachine):
    """No offer is refused, and no rule fails. A subclass checks more, in `accepted` or in `teardown`."""

    def __init__(self, rules, tally):
        super().__init__()
        self.table, self._tally, self._used = self.new_table(rules), tally, Counter()

    def new_table(self, rules):
        return RandomTable(rules, 0)

    def accepted(self, do):
        """Called after each entry, with its command."""

    @initialize(seed=SEEDS)
    def shuffle_the_dice(self, seed):
        self.table.seed = seed

    @rule(kind=st.sampled_from(KINDS), seed=SEEDS)
    def send(self, kind, seed):
        if self.table.tick(0.5):
            note("# The table acts by itself.")
            self.accepted("what the table did by itself")
        # The command and its dice do not depend on its place in the run, so shrinking can take out the steps before it.
        self._used[kind, seed] += 1
        command_id = f"{kind}-{seed}-{self._used[kind, seed]}"
        viewer, do = self.table.command(kind, f"{self.table.seed} {command_id}")
        note(f"# {viewer.link} sends {do}")
        offered = do in [offer["do"] for offer in viewer.followed["offers"]]
        try:
            viewer.do(id=command_id, **do)
        except Refusal as refusal:
            assert not offered, f"The offer {do} was refused: {refusal}"
            assert refusal.code != "unavailable", do
        else:
            self._tally[do["type"]] += 1
            self.accepted(do)


def explore(machine, rules, *, runs, steps=100):
    """Plays the same runs each time. Hypothesis starts with one more, of its simplest choices."""
    tally = Counter()
    chosen = settings(
        max_examples=1 + runs,
        stateful_step_count=steps,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: machine(rules, tally), settings=chosen)
    assert tally.total() > runs * steps / 3, f"Too few commands were accepted to show anything: {tally}"


def played(table):
    """A prompt that comes back is given its time anew."""
    documents, cards = table.played()
    if prompt := documents.get((Prompt, ONLY)):
        documents[Prompt, ONLY] = replace(prompt, deadline=None)
    return documents, cards


def play_at_random(table, seed, steps, kinds=KINDS):
    rng = random.Random(seed)
    for number in range(steps):
        table.tick(0.5)
        viewer, do = table.command(rng.choice(kinds), f"{seed} {number}")
        viewer.attempt(**do)
    if draft := table.gm.view["gm"]["draft"]:
        table.gm.do("ruling.accept", draft=draft["id"])
