"""Large tables, each with one thing that can be made ten times as much, for the tests of growth and the benchmarks."""

import itertools
import random
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from fracas_server.store import reads
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import commit_rows
from fracas_server.store.writes import Rows
from tests.server.table.tabletop import Tabletop

# They hit on 5 or less, and do too little damage for a fight to end.
SPARRER = {"str": 2, "agl": 10, "con": 15, "unarmed": 5, "initiative": 4}


@contextmanager
def counting_reads():
    """The stored bodies that are decoded within the block, and their bytes."""
    read, opened = SimpleNamespace(bodies=0, bytes=0), reads.opened

    def counted(codec, row):
        read.bodies, read.bytes = read.bodies + 1, read.bytes + len(row.body)
        return opened(codec, row)

    with patch.object(reads, "opened", counted):
        yield read


class Large(Tabletop):
    """It is played in memory, and saved in one go."""

    def __init__(self, table_id, rules="t2k", side=24):
        self.unsaved = []
        super().__init__(rules, seed=table_id, table_id=table_id)
        self.gm.do("scene.edit", grid=self.gm.view["scene"]["grid"] | {"kind": "square", "columns": side, "rows": side})

    def commit(self, handled):
        self.unsaved.append(Rows.of(handled))
        super().commit(handled)

    def save(self, engine):
        together = Rows()
        for rows in self.unsaved:
            together.add(rows)
        commit_rows(engine, together)
        self.engine, self.unsaved = engine, []
        return self

    @property
    def stored(self):
        return TableArchive(self.engine, self.id)

    def bytes_stored_by(self, play):
        """All the bodies that it writes: entries and cards, which stay, and documents, which replace others."""
        begun = len(self.unsaved)
        play()
        rows = (
            row
            for each in self.unsaved[begun:]
            for row in (*each.entries, *each.documents.values(), *each.cards.values())
        )
        return sum(len(value) for row in rows for value in row or () if isinstance(value, bytes))

    def take_a_turn(self):
        """A punch at whoever is next to the one whose turn it is, which is not defended."""
        state = self.state
        if prompt := state.prompt:
            return self.gm.do("prompt.answer", prompt=prompt.ticket, choice=prompt.question.choices[-1].id)
        x, y = state.tokens[state.combat.tracker.current].at
        target = next(token.id for token in state.tokens.values() if token.at == (x ^ 1, y))
        return self.gm.attempt("combat.act", action="punch", target=target) or self.gm.do("combat.act", action="pass")


class Melee(Large):
    """A combat of pairs who stand face to face. Each is a sparrer, or with `stock` one of the rule set's people."""

    def __init__(self, table_id, fighters, *, stock=False):
        super().__init__(table_id, side=40)
        self.gm.do("rules.set", settings={"beaten": "nobody", "morale": False})
        people = [each["sheet"] for each in self.gm.ask("rules")["stock"] if each.get("kind", "person") == "person"]
        pick = random.Random(0)
        for number in range(fighters):
            at = (number % 20 // 2 * 4 + number % 2, number // 20 * 2)
            sheet = pick.choice(people) if stock and number > 1 else SPARRER
            self.token(f"Fighter {number}", at, side=("Party", "Foes")[number % 2], sheet=sheet)
        self.pair = self.id_of("Fighter 0"), self.id_of("Fighter 1")
        self.gm.do("combat.start")

    def bytes_for_a_blow(self, *, lands):
        """Between the first two. One that lands asks for a defence, and so takes two commands."""
        self.gm.do("ruling.turn", token=self.pair[0])
        self.script(1 if lands else 10)

        def blow():
            self.gm.do("combat.act", action="punch", target=self.pair[1])
            assert bool(self.state.prompt) == lands
            while self.state.prompt:
                self.take_a_turn()

        return self.bytes_stored_by(blow)


class Campaign(Large):
    """A short fight, and then a long history of rulings, moves and chat, with an undo now and then."""

    def __init__(self, table_id, entries):
        super().__init__(table_id)
        self.gm.do("rules.set", settings={"beaten": "nobody", "morale": False})
        for at, side in (((0, 0), "Party"), ((1, 0), "Foes")):
            walker = self.token(side, at, side=side, sheet=SPARRER)
        self.gm.do("combat.start")
        self.fight = self.state.combat.record
        while self.state.seq < 70 or self.state.prompt:
            self.take_a_turn()
        self.gm.do("combat.end")
        self.after_the_fight = self.state.seq + 1
        for number in range(entries - self.state.seq):
            if number % 50 == 49:
                self.gm.do("ruling.undo")
            elif number % 4 == 1:
                self.gm.do("chat.say", text=f"Line {number}")
            elif number % 4 == 2:
                self.gm.do("ruling.edit", edit="harm", tokens=[walker], options=_SCRATCH)
            else:
                self.gm.do("token.move", token=walker, to=(2 + number % 7, 5))


_SCRATCH = {"damage": "0", "location": "chest"}


class Catacombs(Large):
    """Five players have seen all of a hall full of pillars, and stand at a door into an unknown corridor."""

    def __init__(self, table_id, walls):
        super().__init__(table_id, side=120)
        self.players = [self.seat(f"Player {number}") for number in range(5)]
        # Only the hall grows. It is the rows from 20 on, in squares of ten cells with a hundred short walls each.
        squares = list(itertools.islice(itertools.product(range(20, 120, 10), range(0, 120, 10)), walls // 100))
        pillars = [(x + across, y + down) for y, x in squares for across in range(10) for down in range(10)]
        segments = [{"a": [x + 0.1, y + 0.1], "b": [x + 0.13, y + 0.12]} for x, y in pillars]
        corridor = [{"a": [x, y], "b": [x + 1, y]} for x in range(100) for y in (2, 8)]
        ends = [{"a": [6, 2], "b": [6, 4]}, {"a": [6, 5], "b": [6, 8]}]
        self.gm.do("wall.create", segments=segments + corridor + ends)
        self.door = self.gm.do("wall.create", segments=[{"a": [6, 4], "b": [6, 5]}], kind="door")
        self.gm.do("scene.edit", sight="party", sight_range=8)
        self.heroes = [
            self.token("Hero", (5, 4 + n) if n < 4 else (5, 3), owner=p.seat) for n, p in enumerate(self.players)
        ]
        home = {hero: self.state.tokens[hero].at for hero in self.heroes}
        for y, x in squares:
            self.gm.do("tokens.move", to={hero: (x + 3 + n, y + 5) for n, hero in enumerate(self.heroes)})
        self.gm.do("tokens.move", to=home)
        self._steps = itertools.count(6)

    def swing_the_door(self):
        is_open = self.state.walls[self.door].door == "open"
        self.players[0].do("door.set", wall=self.door, door="closed" if is_open else "open")

    def step(self):
        """Onto new ground, once the door is open."""
        self.players[0].do("token.move", token=self.heroes[0], to=(next(self._steps), 4))


def maze(table_id, side, players):
    """One way winds through all of it. Returns the table, and its players with a token each at the way's start."""
    table = Large(table_id, side=side)
    rows = range(2, side, 2)
    ends = ((0, side - 1) if row % 4 else (1, side) for row in rows)
    table.gm.do(
        "wall.create", segments=[{"a": [a, row], "b": [b, row]} for row, (a, b) in zip(rows, ends, strict=True)]
    )
    seats = [table.seat(f"Player {number}") for number in range(players)]
    return table, {each.seat: table.token("Hero", (number, 0), owner=each.seat) for number, each in enumerate(seats)}
