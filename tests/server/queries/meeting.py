"""Two fighters face to face, to ask about."""

from tests.server.table.tabletop import Tabletop


class Meeting(Tabletop):
    """Alice's hero and an NPC, with any others, in a combat."""

    def __init__(self, rules, hero=None, foe=None, *, at=(6, 5), others=()):
        super().__init__(rules)
        self.alice = self.seat("Alice")
        self.hero = self.token("Hero", (5, 5), owner=self.alice.seat, sheet=hero or {})
        self.foe = self.token("Foe", at, sheet=foe or {})
        others = [self.token(name, cell, **fields) for name, cell, fields in others]
        self.gm.do("combat.start", tokens=[self.hero, self.foe, *others])

    def action(self, action, **fields):
        return self.alice.ask(
            "odds", do={"type": "combat.act", "action": action, "token": self.hero, "target": self.foe} | fields
        )

    def attack_the_hero(self, action, *faces):
        self.script(*faces)
        self.gm.do("combat.act", action=action, token=self.foe, target=self.hero, ruling=True)

    def chances(self, viewer):
        return viewer.ask("prompt-odds", prompt=self.state.prompt.ticket)["choices"]
