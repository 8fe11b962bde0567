"""A table of any rule set at which people have weapons and powers, on open squares.

C A . . V G      Anna is Alice's and Carl is Bob's, at (10, 10) and (9, 10). Viktor and the guard are NPCs, at
                 (13, 10) and (14, 10). A blast aimed at Viktor reaches two cells, so it spares Anna.
"""

from fracas_server.importers.sheet_fields import options, parts
from tests.server.table.tabletop import Tabletop

AT_VIKTOR = [13, 10]


class Armed(Tabletop):
    def __init__(self, rules, seed=0, **npcs):
        """`npcs` are fields of both NPCs' sheets."""
        super().__init__(rules, seed=seed)
        gm, ruleset = self.gm, self.state.rules.ruleset
        gm.do("scene.edit", grid=gm.view["scene"]["grid"] | {"kind": "square", "columns": 30, "rows": 20})
        self.alice, self.bob = self.seat("Alice"), self.seat("Bob")
        self.watchers = (self.alice, self.bob, self.spectator)
        self.stock = gm.ask("rules")
        arms = [(self.state.rules.read_arm(each["data"]), each["data"]) for each in self.stock["weapons"]]
        arms = [(arm, data) for arm, data in arms if arm.ready in ("stowed", "at-start")]
        self.gun = next(data for arm, data in arms if arm.load)
        self.club = next(data for arm, data in arms if arm.load is None)
        self.plain = {key: value for key, value in ruleset.demo[0].sheet.items() if key not in ("weapon", "weapons")}
        self.sheet = self.plain | {"weapons": [self.club, self.gun], "powers": self._powers()}
        self.anna = self.token("Anna", (10, 10), owner=self.alice.seat, sheet=self.sheet)
        self.carl = self.token("Carl", (9, 10), owner=self.bob.seat, sheet=self.sheet)
        self.viktor = self.token("Viktor", AT_VIKTOR, sheet=self.sheet | npcs)
        self.guard = self.token("Guard", (14, 10), sheet=self.sheet | npcs)
        for token in (self.anna, self.carl, self.viktor, self.guard):
            if self.weapons(token)[1] != "stowed":
                self.edit("gear", token, weapon=self.gun["name"], becomes="stowed")

    def _powers(self):
        cell = 1 if self.stock["unit"] == "cells" else self.state.scene.grid.scale
        power = parts(self.stock["sheet"]["properties"]["powers"]["items"])
        roll, save = (next(v for o in options(power[f]) for v in o.get("enum", ()) if v) for f in ("roll", "save"))
        far = {"range": 12 * cell}
        burst = far | {"area": {"size": 2 * cell}}
        return [
            {"name": "Blast", **burst, "damage": "1d4", "save": save, "on_save": "half", "uses": 3},
            {"name": "Grenade", **burst, "damage": "1d4", "roll": roll},
            {"name": "Breath", "area": {"shape": "cone", "size": 7 * cell}, "damage": "1d2"},
            {"name": "Smoke", **burst, "ground": {"kind": "smoke", "value": 2, "rounds": 2}},
            {"name": "Flames", **burst, "ground": {"kind": "fire", "value": 1, "rounds": 2}},
            {"name": "Hex", **far, "save": save, "effect": {"name": "Hexed", "rounds": 1, "modifiers": {"attack": -1}}},
            {"name": "Cheer", **burst, "affects": "friends", "effect": {"name": "Cheered", "rounds": 3}},
            {"name": "Cure", **far, "heal": "2d4", "uses": 2},
        ]

    def chair(self, at, **fields):
        return self.token("Chair", at, sheet={"body": "object", "prop": {"weapon": self.club, "cover": 4}}, **fields)

    def start(self, **fields):
        """Begin a combat, on Anna's turn."""
        self.gm.do("combat.start", **fields)
        self.turn_to(self.anna)

    def turn_to(self, token):
        self.gm.do("ruling.turn", token=token)

    def use(self, power, by=None, **fields):
        (by or self.alice).do("combat.act", action="power", options={"power": power}, **{"token": self.anna} | fields)

    def edit(self, edit, token, id=None, **options):
        self.gm.do("ruling.edit", id=id, edit=edit, tokens=[token], options=options)

    def finish_round(self):
        """Everyone passes."""
        this = self.state.combat.tracker.round
        while self.state.combat and self.state.combat.tracker.round == this:
            self.gm.do("combat.act", action="pass")

    def seen(self, token):
        return self.gm.view["tokens"][token]

    def effects(self, token):
        return [each["label"] for each in self.seen(token)["conditions"] if each["id"].startswith("effect:")]

    def weapons(self, token):
        return [each["state"] for each in self.seen(token)["sheet"]["weapons"] if each["name"] in self._names]

    @property
    def _names(self):
        return self.club["name"], self.gun["name"]
