"""Commands at a table that has ten times as much of one thing. The tests count their work, and a benchmark times it.

A case builds a table of some size. Its play is given the table and the GM's view, and gives the commands of one turn.
"""

import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.server.store.large_tables import Campaign, Catacombs, Large

PLAYERS = 5


class Send(NamedTuple):
    viewer: object
    do: dict
    counts: bool = True
    """Others only set the stage."""


class Case(NamedTuple):
    work: str
    build: Callable
    few: int
    many: int
    play: Callable
    most: float | None
    """The target for the ratio."""
    shrunk: int = 1
    """What the tests divide both sizes by."""
    most_lines: float | None = None
    """For the tests, where each thing still costs a little: lines leave out what committing and sending cost."""


def _party(table, size=1):
    table.players = [table.seat(f"Player {number}") for number in range(PLAYERS)]
    table.heroes = [
        table.token("Hero", (2 + 2 * number, 2), owner=each.seat, size=size)
        for number, each in enumerate(table.players)
    ]
    table.gm.do("scene.edit", sight="own", sight_range=8)
    return table


def ranks(name, fighters, rules="t2k"):
    """A combat of pairs who stand face to face. A player has the first fighter."""
    table = Large(name, rules, side=60)
    table.players = [table.seat("Player")]
    sheets = [each.sheet for each in table.state.rules.ruleset.demo]
    table.fighters = [
        table.token(
            f"Fighter {number}",
            (number % 20 // 2 * 4 + number % 2, number // 20 * 2),
            side=("Party", "Foes")[number % 2],
            sheet=sheets[number % 2],
            owner=None if number else table.players[0].seat,
        )
        for number in range(fighters)
    ]
    table.gm.do("combat.start")
    return table


def catacombs(name, walls):
    return Catacombs(name, walls - 200)


def corridor(name, walls):
    table = catacombs(name, walls)
    table.gm.do("door.set", wall=table.door, door="open")
    return table


def peephole(name, walls):
    table = corridor(name, walls)
    table.gm.do("fog.paint", paint="reveal", cells=[[60, 25]])
    table.gm.do("fog.paint", paint="cover", cells=[[x, 22] for x in range(20)])
    return table


def darkness(name, cells):
    side = round(cells**0.5)
    table = _party(Large(name, side=side))
    table.gm.do("zone.paint", kind="light", value=2, cells=list(itertools.product(range(side), repeat=2)))
    return table


def scribbles(name, drawings):
    table = _party(Large(name, side=120))
    for number in range(drawings):
        x, y = number % 40 * 3, number // 40 * 2
        table.gm.do("drawing.create", shape="line", points=[[x, y], [x + 2, y + 1.5]])
    return table


def atlas(name, scenes):
    table = Large(name)
    for number in range(scenes - 1):
        table.gm.do("scene.create", name=f"Scene {number}")
        table.gm.do("wall.create", segments=[{"a": [x, y], "b": [x + 1, y]} for x in range(20) for y in range(10)])
    table.gm.do("scene.prepare", scene=None)
    return _party(table)


def annals(name, entries):
    return _party(Campaign(name, entries))


def giants(name, tokens):
    table = _party(Large(name, side=80))
    table.gm.do("wall.create", segments=[{"a": [x, 40], "b": [x + 1, 40]} for x in range(80)])
    for number in range(tokens):
        at = (number % 15 * 5, 50 + number // 15 * 5)
        table.token("Giant", at, size=3, owner=table.players[number % PLAYERS].seat)
    return table


def horde(name, tokens):
    table = Large(name, side=60)
    table.players = [table.seat("Player")]
    table.horde = [table.token("Orc", (10 + number % 16, 10 + number // 16)) for number in range(tokens)]
    return table


def chat(table, view):
    yield Send(table.players[0], {"type": "chat.say", "text": "Look out"})


def blow(table, view):
    """From the first fighter to the second, with any defence declined. Both are then healed."""
    pair = table.fighters[:2]
    yield Send(table.gm, {"type": "ruling.turn", "token": pair[0]}, counts=False)
    yield Send(table.gm, next(offer["do"] for offer in view["offers"] if offer["do"].get("target") == pair[1]))
    while view["prompt"]:
        yield Send(table.gm, view["prompt"]["choices"][-1]["do"])
    yield Send(table.gm, {"type": "ruling.edit", "edit": "heal", "tokens": pair}, counts=False)


def step(table, view):
    x, y = view["tokens"][table.heroes[0]]["at"]
    yield Send(table.players[0], {"type": "token.move", "token": table.heroes[0], "to": [x + 1, y]})


def door(table, view):
    wanted = "closed" if view["walls"][table.door]["door"] == "open" else "open"
    yield Send(table.players[0], {"type": "door.set", "wall": table.door, "door": wanted})


def step_after_a_door(table, view):
    for state in ("closed", "open"):
        yield Send(table.gm, {"type": "door.set", "wall": table.door, "door": state}, counts=False)
    yield from step(table, view)


def wall(table, view):
    x = len(view["walls"]) / 4
    yield Send(table.gm, {"type": "wall.create", "segments": [{"a": [x, 20], "b": [x, 21]}]})


def duplicate(table, view):
    yield Send(table.gm, {"type": "token.duplicate", "tokens": table.horde})
    yield Send(table.gm, {"type": "ruling.undo"}, counts=False)


CASES = [
    Case("A chat line: {:,} tokens in combat", ranks, 50, 500, chat, 1.5, 5),
    Case("A chat line: {:,} walls", catacombs, 1000, 9900, chat, 1.5, 3),
    Case("A chat line: {:,} cells in a zone", darkness, 4900, 49_000, chat, 1.5, 5),
    Case("A chat line: {:,} drawings", scribbles, 200, 2000, chat, 1.5, 5),
    Case("A chat line: {:,} scenes", atlas, 10, 100, chat, 1.5, 5),
    Case("A chat line: {:,} entries", annals, 1000, 10_000, chat, 1.5, 10),
    *(
        Case(
            f"A blow in `{rules}`: {{:,}} in the combat", partial(ranks, rules=rules), 10, 100, blow, 2.5, most_lines=5
        )
        for rules in ("t2k", "adnd", "d100")
    ),
    Case("A door: {:,} walls", catacombs, 1000, 9900, door, 2, 3),
    Case("A step: {:,} walls", corridor, 1000, 9900, step, 2, 3),
    Case("A step after a door: {:,} walls", corridor, 1000, 9900, step_after_a_door, 2, 3),
    Case("A step with fog painted by hand: {:,} walls", peephole, 1000, 9900, step, 2, 3),
    Case("A step: {:,} drawings", scribbles, 200, 2000, step, 2, 5),
    Case("A step: {:,} large tokens that see", giants, 6, 60, step, 2, most_lines=3.5),
    Case("A new wall: {:,} scenes of 200 walls", atlas, 10, 100, wall, 1.5, 5),
    Case("Duplicating {:,} tokens", horde, 25, 250, duplicate, None, 5, most_lines=15),
]
