"""Two tables that get the same public play and different secrets."""

import random
from contextlib import suppress
from itertools import pairwise

import msgpack
import pytest

from fracas_schema.values import Refusal
from tests.server.table.random_play import any_change
from tests.server.table.tabletop import Tabletop

# They leave the place in the turn order alone, which is public.
OTHER_SHEETS = {
    "t2k": {"str": 15, "con": 3, "unarmed": 1, "style": "judo", "armour": "kevlar", "helmet": "steel"},
    "adnd": {"class": "wizard", "level": 11, "ac": 2, "hp": 5, "str": 8, "proficient": False},
    "d100": {"strength": 9, "stamina": 30, "health": 8, "martial_arts": 70, "shield": None, "weapons": []},
}
VAULT = [[0, 0], [7, 0], [7, 6], [0, 6], [0, 0]]
SECRET = "secret"


class Twin(Tabletop):
    def __init__(self, rules, seed, sight, marked):
        """All that depends on `marked` is secret."""
        super().__init__(rules, demo=True, seed=seed)
        self.alice, self.bob, self.dana = self.seat("Alice"), self.seat("Bob"), self.seat("Dana", "gm")
        self.display = self.television()
        self.watchers, self.marked, gm = (self.alice, self.bob, self.spectator, self.display), marked, self.gm
        for viewer in self.watchers:
            viewer.connect()
        tokens = gm.view["tokens"]
        self.hero, self.foe = sorted(tokens, key=lambda token: tokens[token]["side"] != "Party")
        sheet = tokens[self.foe]["sheet"]["values"]
        self.stock = gm.ask("rules")
        powers = [power["data"] for power in self.stock["powers"]]
        kit = {"powers": powers[:3], "extras": {"Treachery": 9}}
        self.sheet = sheet | (OTHER_SHEETS[rules] | kit if marked else {})
        told = {"name": "Volkov the Vampire" if marked else "Ivan", "notes": "A spy" * marked}
        gm.do("token.edit", token=self.hero, owner=self.alice.seat)
        gm.do("token.edit", token=self.foe, alias="The brute", **told)
        gm.do("wall.create", segments=[{"a": a, "b": b} for a, b in pairwise(VAULT)])
        self.panel = gm.do(
            "wall.create", segments=[{"a": [10, 9], "b": [12, 9]}], kind="door" if marked else "wall", secret=marked
        )
        gm.do("scene.edit", sight=sight, sight_range=9)
        self.ally = self.token("Carl", (11, 11), owner=self.bob.seat, sheet=sheet)
        self.mystery = gm.do("token.create", at=(12, 11), alias="The quiet one", sheet=self.sheet, **told)
        self.lurker = gm.do(
            "token.create", at=(10, 10 + marked), hidden=True, alias="A shadow", sheet=self.sheet, **told
        )
        self.fighters = [self.hero, self.ally, self.foe, self.mystery, self.lurker]
        self.unseen = [self.lurker]
        if sight != "off":
            self.sleeper = gm.do("token.create", at=(2, 2 + marked), sheet=self.sheet, **told)
            self.fighters.append(self.sleeper)
            self.unseen.append(self.sleeper)
        gm.do("token.orders", token=self.lurker, turn_shown=seed % 2 == 1)
        gm.do("combat.end")
        gm.do("combat.start", tokens=self.fighters)
        self.floor = self.state.history.top

    def undo(self):
        """Take back the latest public play, and the secrets on top of it."""
        while not self.state.draft and (top := self.state.history.top) > self.floor:
            secret = SECRET in self.archive.entry(top).command
            self.gm.do("ruling.undo", id=f"{SECRET} undo {top}")
            if not secret:
                return


class Twins:
    def __init__(self, rules, seed, sight):
        self.rng, self.sight, self.steps, self.story = random.Random(f"{rules} {seed}"), sight, 0, []
        self.plain, self.marked = self.both = [Twin(rules, seed, sight, marked) for marked in (False, True)]

    def step(self):
        self.steps += 1
        kinds = {self._fight: 10, self._rule: 3, self._secret: 6, self._look: 3, self._probe: 2, self._draft: 1}
        self.rng.choices(list(kinds), list(kinds.values()))[0]()

    def _send(self, who, do, *, only=None, id=None):
        self.story.append((who, do))
        for table in [only] if only else self.both:
            getattr(table, who).attempt(id=id or f"step {self.steps}", **do)

    def _ask(self, who, **ask):
        self.story.append((who, ask))
        for table in self.both:
            with suppress(Refusal):
                getattr(table, who).ask(**ask)

    def _cell(self, *, vault=False):
        return [self.rng.randint(*((1, 5) if vault else (9, 14))), self.rng.randint(*((1, 4) if vault else (9, 12)))]

    def _fight(self):
        rng, table = self.rng, self.plain
        state = table.state
        if state.combat is None and not state.draft:
            self._send("gm", {"type": "ruling.edit", "edit": "heal", "tokens": table.fighters[:3]}, id=f"{self.steps}")
            self._send("gm", {"type": "combat.start", "tokens": table.fighters})
            return
        current = None if state.prompt or state.draft else state.combat.tracker.current
        if current in table.unseen:
            reaches = [twin.gm.ask("reach", token=current)["cells"] for twin in self.both]
            moves = all(reaches) and rng.random() < 0.5
            for twin, cells in zip(self.both, reaches, strict=True):
                action = {"action": "move", "to": rng.choice(cells[:4])} if moves else {"action": "pass"}
                self._send("gm", {"type": "combat.act", **action}, only=twin)
            return
        who = next((who for who in ("alice", "bob") if getattr(table, who).followed["offers"]), "gm")
        first, second = ([offer["do"] for offer in getattr(twin, who).view["offers"]] for twin in self.both)
        # A blow to or from the one with two sheets would rightly tell them apart.
        fair = [do for do in first if do in second and table.mystery not in (do.get("target"), current)]
        self._send(who, rng.choice(fair or [{"type": "combat.act", "action": "pass"}]))

    def _rule(self):
        rng, table = self.rng, self.plain
        view, flag = table.gm.view, rng.random() < 0.3
        draft = view["gm"]["draft"]
        public = {card["id"] for card in table.alice.followed["log"] if card["kind"] == "action"}
        card, change = any_change(rng, draft["cards"] if draft else [c for c in view["log"][-4:] if c["id"] in public])
        commands = [
            {"type": "table.control", rng.choice(["review", "holding"]): flag},
            {"type": "table.control", "spectators_see": "board" if self.sight == "off" else "party"},
            {"type": "token.move", "token": rng.choice(table.fighters[:4]), "to": self._cell()},
            {"type": "prompt.cancel", "prompt": view["prompt"]["id"]} if view["prompt"] else {"type": "combat.end"},
            None,
        ]
        if card:
            named = {"draft": draft["id"]} if draft else {"card": card["id"]}
            named["keep"] = self.steps % 2 == 0
            commands += [{"type": "ruling.change", **named, **change}] * 2 + [{"type": "ruling.veto", **named}]
        if do := rng.choice(commands):
            self._send("gm", do)
        else:
            self.story.append("undo")
            for twin in self.both:
                twin.undo()

    def _draft(self):
        """The same attack is rolled differently, and vetoed."""
        table = self.plain
        if table.state.combat and not (table.state.draft or table.state.prompt):
            attack = {"action": next(iter(table.state.rules.actions)), "token": table.foe, "target": table.hero}
            for twin in self.both:
                do = {"type": "combat.act", "ruling": True, "review": True, **attack}
                self._send("gm", do, only=twin, id=f"{SECRET} {self.steps} {twin.marked}")
                if twin.state.draft:
                    self._send("gm", {"type": "ruling.veto", "draft": twin.state.draft.ticket}, only=twin)

    def _secret(self):
        """Something that happens at one of the tables alone."""
        rng, table = self.rng, self.marked
        ghosts = [t.id for t in table.state.tokens.values() if t.hidden and t.id != table.lurker] or [table.lurker]
        ghost, line = rng.choice(ghosts), {"shape": "line", "points": [self._cell(), self._cell()]}
        omen = {"name": f"Omen {self.steps % 3}", "secret": True, "rounds": rng.randint(0, 2), "ends_on_damage": True}
        prop = rng.choice(table.stock["props"])["sheet"]
        secrets = [
            ("gm", {"type": "token.create", "name": "Ghost", "at": self._cell(), "hidden": True}),
            ("gm", {"type": "token.move", "token": ghost, "to": self._cell()}),
            ("gm", {"type": "token.edit", "token": table.mystery, "name": f"X{self.steps}", "notes": "Changed"}),
            ("gm", {"type": "token.orders", "token": table.mystery, "defend": "always"}),
            ("gm", {"type": "chat.say", "text": rng.choice(["/w Dana psst", "/gmr 1d6", "/br 1d6", "/sr 1d6"])}),
            ("gm", {"type": "ruling.edit", "edit": "effect", "tokens": [rng.choice(table.fighters)], "options": omen}),
            ("gm", {"type": "ruling.edit", "edit": "effect", "tokens": [table.lurker], "options": {"name": "Hasted"}}),
            ("gm", {"type": "token.create", "name": "Trap", "at": self._cell(), "hidden": True, "sheet": prop}),
            ("gm", {"type": "token.edit", "token": table.lurker, "icon": rng.choice(["troll", "ogre"])}),
            ("gm", {"type": "side.paint", "side": "The cabal", "colour": rng.choice(["gold", "red"])}),
            ("gm", {"type": "bookmark.create", "name": "Before the ambush"}),
            ("gm", {"type": "drawing.create", "hidden": True, **line}),
        ]
        if table.dana.view["scene"]["shown"]:
            secrets += [("dana", {"type": "scene.create", "name": "The lair"})] * 2
        else:
            secrets += [
                ("dana", {"type": "token.create", "name": "Boss", "at": self._cell()}),
                ("dana", {"type": "wall.create", "segments": [{"a": [9, 9], "b": [14, 12]}]}),
                ("dana", {"type": "fighter.place", "fighters": [table.state.tokens[table.hero].fighter]}),
                ("dana", {"type": "scene.edit", "sight": "party"}),
                ("dana", {"type": "drawing.create", **line}),
                ("dana", {"type": "floor.paint", "floor": "snow", "cells": rng.choice([None, line["points"]])}),
            ]
        if self.sight != "off":
            a, b = self._cell(vault=True), self._cell(vault=True)
            door = {"kind": "door", "door": rng.choice(["open", "locked"]), "segments": [{"a": a, "b": [b[0], 5]}]}
            secrets += [
                ("gm", {"type": "token.move", "token": table.sleeper, "to": a}),
                ("gm", {"type": "token.create", "name": "Guard", "at": a}),
                ("gm", {"type": "wall.create", **door}),
                ("gm", {"type": "floor.paint", "floor": "carpet", "cells": [a, b]}),
                ("gm", {"type": "zone.paint", "kind": "cover", "value": 2, "cells": [a, b]}),
                ("gm", {"type": "drawing.create", "shape": "label", "text": "Gold", "points": [a]}),
            ]
        self._send(*rng.choice(secrets), only=table, id=f"{SECRET} {self.steps}")
        for twin in self.both if rng.random() < 0.1 else ():
            twin.script(1 + twin.marked)
            self._send("alice", {"type": "chat.say", "text": "/br 1d6"}, only=twin)

    def _look(self):
        rng, table = self.rng, self.plain
        who, token = rng.choice([("alice", table.hero), ("bob", table.ally)])
        log, prompt = getattr(table, who).followed["log"], table.state.prompt
        asks = [
            {"type": "actions", "token": token, "target": rng.choice([table.mystery, table.mystery, *table.fighters])},
            {"type": "actions", "token": token, "target": table.mystery, "buttons": True},
            {"type": "reach", "token": token},
            {"type": "path", "token": token, "to": self._cell(vault=rng.random() < 0.3)},
            {"type": "log", "before": rng.choice(log)["id"]},
        ]
        self._ask(who, **({"type": "prompt-odds", "prompt": prompt.ticket} if prompt else rng.choice(asks)))
        for twin in self.both:
            getattr(twin, who).connect()
            twin.spectator.connect()
            twin.display.connect()

    def _probe(self):
        """A player tries the secrets by their ids, and walks where they may be."""
        rng, table = self.rng, self.marked
        known = self.plain.alice.followed
        token = rng.choice([token for token in table.state.tokens if token not in known["tokens"]])
        wall = rng.choice([table.panel, *table.state.walls])
        attack = next(iter(table.state.rules.actions))
        probes = [
            {"type": "token.move", "token": table.hero, "to": list(table.state.tokens[token].at)},
            {"type": "token.move", "token": token, "to": [1, 1]},
            {"type": "combat.act", "action": attack, "token": table.hero, "target": token},
            {"type": "door.set", "wall": wall, "door": "open"},
            {"type": "drawing.delete", "drawings": list(table.gm.view["drawings"])[:1] or ["none"]},
        ]
        self._send("alice", rng.choice(probes))

    def look_back(self):
        self._send("gm", {"type": "table.control", "holding": False})
        for who in ("alice", "bob", "spectator"):
            self._ask(who, type="log-export")
            self._ask(who, type="fights")
            for fight in self.plain.gm.ask("fights")["fights"]:
                self._ask(who, type="replay", fight=fight["fight"])
                self._ask(who, type="recap", fight=fight["fight"])


def require_the_same_bytes(twins):
    for plain, marked in zip(twins.plain.watchers, twins.marked.watchers, strict=True):
        if plain.frames != marked.frames:
            first, second = ([msgpack.unpackb(frame) for frame in viewer.frames] for viewer in (plain, marked))
            assert first == second, twins.story[-2:]
            pytest.fail(f"The same values in another order, after {twins.story[-2:]}")
        plain.frames.clear()
        marked.frames.clear()
