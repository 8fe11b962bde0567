"""A fight of four in the terms of `Duel`: Bobbi (Alice's), Viktor, Carl (Bob's) and Yuri, who act in that order.

Everyone is within reach of both foes. NPCs never block, and a frail fighter is knocked out by 4 damage to the chest.
"""

from tests.server.table.duel import CHEST, HIT, MISS, Duel, actions, sheet, step

FRAIL = {"str": 1, "con": 2}


class Brawl(Duel):
    def __init__(self, *, viktor=None, **controls):
        super().__init__(
            start=False, viktor={"sheet": sheet(10, **viktor or {})}, **{"npc_defence": "never"} | controls
        )
        self.carl = self.token("Carl", (5, 6), owner=self.bob.seat, sheet=sheet(9))
        self.yuri = self.token("Yuri", (6, 6), sheet=sheet(8))
        self.gm.do("combat.start")
        for viewer in self.viewers:
            viewer.connect()

    def swing(self, actor, target, *faces):
        """A punch that is not blocked. With no faces it misses. Returns its card."""
        self.script(*faces or [MISS])
        self.gm.do("combat.act", action="punch", token=actor, target=target)
        if self.state.prompt:
            self.gm.do("prompt.answer", prompt=self.state.prompt.ticket, choice="none")
        return actions(self.gm)[-1]

    def a_round_of_misses(self):
        pairs = [(self.bobbi, self.viktor), (self.viktor, self.carl), (self.carl, self.yuri), (self.yuri, self.bobbi)]
        return [self.swing(*pair) for pair in pairs]

    def hit(self, actor, target, damage):
        return self.swing(actor, target, HIT, CHEST, damage)

    def reopen(self, card, label, *faces, then=(), keep=True):
        """Change a step's dice. `then` are the dice for any new questions."""
        self.script(*then)
        question = step(card, label)["question"]
        self.gm.do("ruling.change", card=card["id"], question=question, faces=list(faces), keep=keep)

    def correct(self, *arguments, **named):
        self.reopen(*arguments, **named)
        self.accept()

    @property
    def fates(self):
        return [outcome["fate"] for outcome in self.draft["outcomes"]]

    def prepare(self):
        """Some of every kind of preparation. The GM ends up on the shown scene."""
        gm = self.gm
        gm.do("scene.create", name="The cellar")
        gm.do("token.create", name="Rat", at=(1, 1), count=3)
        gm.do("wall.create", segments=[{"a": [0, 0], "b": [3, 0]}])
        gm.do("scene.prepare", scene=None)
        gm.do("token.create", name="Latecomer", at=(1, 1), owner=self.bob.seat)
        gm.do("token.edit", token=self.viktor, name="Victor", owner=self.bob.seat)
        gm.do("rules.set", settings={"beaten": "nobody"})
        self.alice.do("drawing.create", shape="line", points=[[0, 0], [2, 2]])

    def prepared(self):
        """What `prepare` made."""
        view = self.gm.view
        roster = {(each["name"], each["owner"]) for each in view["gm"]["roster"].values()}
        return roster, view["gm"]["scenes"], view["drawings"], view["table"]["fingerprint"]

    def require_agreement(self):
        for viewer in self.viewers:
            assert viewer.followed | {"log": viewer.followed["log"][-50:]} == viewer.view, viewer.link
