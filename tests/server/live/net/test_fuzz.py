"""Seeded nonsense, of which nothing but a named refusal may come. Set FRACAS_FUZZ to a number to run more of it."""

import contextlib
import os
import random
from typing import get_args

import msgpack
import pytest
from msgspec import inspect

from fracas_schema.commands import AnyDo
from fracas_schema.queries import AnyAsk, AskSimulate
from fracas_schema.values import Code
from fracas_server.live.net.frames import Unreadable, decode
from tests.server.live.probes import metric
from tests.server.sockets import Refused

ROUNDS = int(os.environ.get("FRACAS_FUZZ", "1"))
SHAPES = [inspect.type_info(shape) for shape in (*get_args(AnyDo), *get_args(AnyAsk)) if shape is not AskSimulate]
COMMANDS = {shape.__struct_config__.tag for shape in get_args(AnyDo)}
WORDS = [
    "",
    " ",
    "Ogre",
    "/roll 2d6+1",
    "/r 1d0",
    "1d6",
    "/w gm hi",
    "🎲\u202e",
    "<b>",
    "'\"\\",
    "gm",
    "%s{0}",
    "x" * 80,
]
NUMBERS = [-1, 0, 1, 2, 3, 5, 8, 19, 20, 100, 2**31, 2**63 - 1, 2**64 - 1, -(2**63)]
JUNK = [None, True, 0.5, 1e308, float("nan"), b"\0", "\0", [], [[]], {}, {"": None}, *WORDS, *NUMBERS]


class Inventor:
    """Makes values of the schema's shapes, mostly from the ids and names that are in a view."""

    def __init__(self, seed):
        self.random, self.view = random.Random(seed), {}

    def message(self):
        body = self.value(self.random.choice(SHAPES))
        kind, field = ("command", "do") if body["type"] in COMMANDS else ("query", "ask")
        return {"type": kind, "id": f"{self.random.getrandbits(64):x}", field: body}

    def value(self, kind, name=""):
        pick = self.random.choice
        match kind:
            case inspect.Metadata(type=inner):
                return self.value(inner, name)
            case inspect.UnionType(types=types):
                return self.value(pick(types), name)
            case inspect.StructType(fields=fields, tag=tag):
                chosen = [field for field in fields if field.required or self.random.random() < 0.35]
                made = {field.encode_name: self._field(field) for field in chosen}
                return made | ({"type": tag} if tag else {})
            case inspect.LiteralType(values=values):
                return pick(values)
            case inspect.TupleType(item_types=items):
                return [self.value(item, name) for item in items]
            case inspect.CollectionType(item_type=item):
                return [self.value(item, name) for _ in range(pick([0, 1, 1, 2, 3]))]
            case inspect.DictType(key_type=key, value_type=item):
                return {self.value(key, name): self.value(item) for _ in range(pick([0, 0, 1, 2]))}
            case inspect.StrType():
                return pick(self._known(name) or WORDS)
            case inspect.BoolType():
                return pick([True, False])
            case inspect.IntType():
                return pick([*NUMBERS, *range(1, 12), *range(1, 12)])
            case inspect.FloatType():
                return pick([0, 0.5, 1, 3, 7.25, 12, -3, 1e-300, 1999.9])
            case inspect.NoneType():
                return None
        return pick(JUNK)

    def _field(self, field):
        return self.random.choice(JUNK) if self.random.random() < 0.02 else self.value(field.type, field.name)

    def _known(self, name):
        view, gm = self.view, self.view.get("gm") or {}
        if not view or self.random.random() < 0.1:
            return []
        offers = [offer["do"] for offer in view["offers"]]
        sheets = [token["sheet"] for token in view["tokens"].values() if token.get("sheet")]
        sources = {
            "token tokens target other surprised to sides": view["tokens"],
            "seat owner link": [*view["seats"], "player"],
            "wall walls": view["walls"],
            "drawings": view["drawings"],
            "request": view["requests"],
            "card before": [card["id"] for card in view["log"]],
            "scene": gm.get("scenes", ()),
            "fighters": gm.get("roster", ()),
            "bookmark": gm.get("bookmarks", ()),
            "draft": [gm["draft"]["id"]] if gm.get("draft") else (),
            "sheet": [field for sheet in sheets for field in sheet["values"]],
            "upload picture": ["upload"],
        }
        offered = [do[name] for do in offers if isinstance(do.get(name), str)]
        return [*offered, *(each for names, ids in sources.items() if name in names.split() for each in ids)]


def mutated(chance, frame):
    frame = bytearray(frame)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(frame) + 1)
        frame[at : at + chance.choice([0, 1, 1, 8])] = chance.randbytes(chance.choice([0, 1, 1, 4]))
    return bytes(frame)


def test_a_damaged_frame_is_read_or_refused():
    inventor, refused = Inventor(1), 0
    others = [
        {"type": "hello", "key": "k", "name": "Alice", "join": "j", "peek": True},
        {"type": "upload", "id": "1", "upload": "u", "filename": "f", "size": 1, "offset": 0, "data": b"x"},
        {"type": "ping", "at": [1, 2.5]},
    ]
    for number in range(5000 * ROUNDS):
        message = inventor.message() if number % 4 else inventor.random.choice(others)
        if number % 10 == 0:
            message = message | {inventor.random.choice(list(message)): inventor.random.choice(JUNK)}
        try:
            decode(mutated(inventor.random, msgpack.packb(message)) if number % 10 else msgpack.packb(message))
        except Unreadable as refusal:
            assert refusal.code == "invalid" and 10 < len(refusal.message.encode()) < 1000
            refused += 1
    assert refused > 2500 * ROUNDS


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("rules", ["t2k", "adnd", "d100"])
async def test_commands_and_queries_made_from_the_schema_meet_no_fault(served, rules, seed):
    await served.restart(metrics=True, pace=3600)
    inventor, accepted = Inventor(f"{rules} {seed}"), set()
    for _ in range(3):
        keys = served.table(rules)
        gm, alice, watcher = [await served.join(keys[link]) for link in ("gm", "player", "spectator")]
        await gm.do("token.edit", token=next(iter(gm.view["tokens"])), owner=alice.seat)
        await gm.upload("upload", b"name,side\nOgre,Foes\n", "roster.csv")
        for _ in range(250):
            wire = inventor.random.choice([gm] * 7 + [alice] * 2 + [watcher])
            inventor.view = wire.view
            message = inventor.message()
            if wire.view["offers"] and inventor.random.random() < 0.1:
                message = {
                    "type": "command",
                    "id": message["id"],
                    "do": inventor.random.choice(wire.view["offers"])["do"],
                }
            body = message.get("do") or message["ask"]
            if body["type"] in ("link.replace", "seat.remove", "seat.edit") and wire is not watcher:
                # These may close a socket, so they are sent about a seat that has none.
                spare = (await gm.do("seat.create", name="Spare", role="player"))["created"]
                body["link" if body["type"] == "link.replace" else "seat"] = spare
                body.pop("replace_links", None)
            try:
                await wire.reply(message)
                accepted.add(body["type"])
            except Refused as refusal:
                assert refusal.code in set(get_args(Code)) - {"unavailable"} and refusal.message, message
        with contextlib.suppress(Refused):
            await gm.do("ruling.undo")
        for wire in (gm, alice, watcher):
            fresh = await served.join(wire.welcome["key"])
            assert (await wire.sync()) | {"log": []} == fresh.view | {"log": []}
    assert await metric(served.port, "fracas_faults_total") == 0
    assert len(accepted) > len(SHAPES) // 3
