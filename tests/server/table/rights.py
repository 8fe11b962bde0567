"""Who may send each command and query, with an example that they may send at a table which is ready for it."""

import json
from typing import get_args

from fracas_schema.commands import AnyDo
from fracas_schema.queries import AnyAsk
from tests.server.importers import samples
from tests.server.table.commands.test_called_shots import calling_a_shot
from tests.server.table.duel import HIT, MISS, step

HOST, GM, OWNER, SEAT, ANYONE = "host", "GM", "owner", "seat", "anyone"
NO_PLAYER = "GM, spectator"
ALLOWED = {
    NO_PLAYER: {"gm", "dana", "spectator"},
    HOST: set(),
    GM: {"gm", "dana"},
    OWNER: {"gm", "dana", "alice"},
    SEAT: {"gm", "dana", "alice", "bob"},
    ANYONE: {"gm", "dana", "alice", "bob", "spectator"},
}
"""Dana is a co-GM. Alice owns whatever an example names, and Bob does not."""

ALL_COMMANDS, ALL_QUERIES = ({shape.__struct_config__.tag for shape in get_args(union)} for union in (AnyDo, AnyAsk))
SEGMENT = {"a": [5, 5], "b": [6, 5]}


def nothing(table):
    return {}


def given(**fields):
    return lambda table: fields


def after(command, example=nothing, **fields):
    def prepared(table):
        table.gm.do(command, **fields)
        return example(table)

    return prepared


def bobbi(**fields):
    return lambda table: {"token": table.bobbi, **fields}


def both(**fields):
    return lambda table: {"tokens": [table.bobbi, table.viktor], **fields}


def made(field, command, wrap=str, /, *, then=None, **fields):
    """An example that names what the GM's command has made."""
    return lambda table: {field: wrap(table.gm.do(command, **fields)), **(then or {})}


def listed(value):
    return [value]


def all_have_drawn(table):
    for viewer in (table.alice, table.bob):
        viewer.do("drawing.create", shape="line", points=[[0, 0], [1, 1]])
    return {}


def prompt(table):
    table.punch_back(HIT)
    return {"prompt": table.state.prompt.ticket}


def second_choice(table):
    """Only `adnd` asks one choice straight after another, so the table becomes one of those."""
    calling = calling_a_shot()
    table.state, table.archive = calling.state, calling.archive
    table.dana = table.seat("Dana", "gm")
    return {"prompt": table.state.prompt.ticket}


def bout(table):
    table.gm.do("combat.end")
    table.gm.do("combat.start", bout={"ends": "knock-out"})
    table.gm.do("combat.end")
    return {"wounds": "wipe"}


def draft(table):
    table.punch(MISS)
    (*_, card) = table.gm.log
    table.gm.do("ruling.change", card=card["id"], question=step(card, "Attack")["question"], faces=[9])
    return {"draft": table.draft["id"]}


def claim(table):
    table.claim("Alice")
    return {"name": "Alice"}


def request(table):
    made = table.alice.do("request.make", text="I try something")
    table.gm.do("request.answer", request=made, roll="1d6")
    return {"request": made}


def upload(name, data):
    return lambda table: {"upload": [viewer.upload(name, data) for viewer in table.viewers][-1]}


def picture(table):
    return upload("picture.png", samples.picture(64, 64))(table)


def viktor(table):
    return {"fighter": table.state.tokens[table.viktor].fighter}


def benched(table):
    fighter = viktor(table)["fighter"]
    table.gm.do("token.delete", token=table.viktor, keep_fighter=True)
    return {"fighters": [fighter]}


def another_scene(table):
    table.gm.do("combat.end")
    return {"scene": table.gm.do("scene.create", name="The cellar")}


def proposal(table):
    return {"proposal": table.alice.do("character.propose", name="Olga")}


LIBRARY = {"format": "fracas-library", "version": 1, "rules": "t2k"}
OLGA = {"kind": "fighter", "name": "Olga", "data": {}}
library_file = upload("library.json", json.dumps(LIBRARY | {"entries": [OLGA]}).encode())
roster = upload("roster.csv", b"name,str\nOlga,9\n")
HOUSE_RULES = json.dumps({"format": "fracas-house-rules", "version": 1, "rules": "t2k"})
LINE = {"shape": "line", "points": [[1, 1], [2, 2]]}

COMMANDS = {
    "token.create": (GM, given(name="Olga", at=[1, 1])),
    "token.edit": (OWNER, after("combat.end", bobbi(name="Roberta"))),
    "token.move": (OWNER, bobbi(to=[4, 4])),
    "token.delete": (GM, bobbi()),
    "token.orders": (OWNER, bobbi(defend="never")),
    "token.portrait": (OWNER, lambda table: bobbi()(table) | picture(table)),
    "token.duplicate": (GM, both()),
    "tokens.move": (GM, lambda table: {"to": {table.bobbi: [1, 1]}}),
    "tokens.hide": (GM, both(hidden=True)),
    "tokens.delete": (GM, both()),
    "fighter.place": (GM, benched),
    "fighter.edit": (GM, lambda table: viktor(table) | {"name": "Vik"}),
    "fighter.delete": (GM, benched),
    "library.save": (GM, viktor),
    "library.delete": (GM, made("entries", "library.save", listed, kind="fighter", name="Olga")),
    "library.import": (GM, library_file),
    "library.place": (GM, given(entry="stock:fighter:Wolf")),
    "library.share": (HOST, given(table="table")),
    "character.propose": (SEAT, given(name="Olga")),
    "character.admit": (GM, proposal),
    "character.drop": (OWNER, proposal),
    "character.notes": (OWNER, bobbi(text="Owes Viktor a drink")),
    "sheet.roll": (OWNER, bobbi(roll="Scores/Strength/0/0")),
    "combat.start": (GM, after("combat.end")),
    "combat.join": (OWNER, lambda table: {"token": table.token("Carl", (1, 1), owner=table.alice.seat)}),
    "combat.leave": (OWNER, bobbi()),
    "combat.end": (GM, nothing),
    "bout.settle": (GM, bout),
    "combat.act": (OWNER, bobbi(action="pass")),
    "combat.autoplay": (GM, both(span="fight")),
    "prompt.answer": (OWNER, lambda table: prompt(table) | {"choice": "none"}),
    "prompt.back": (OWNER, second_choice),
    "prompt.cancel": (GM, prompt),
    "chat.say": (SEAT, given(text="Hello")),
    "ruling.undo": (GM, nothing),
    "ruling.redo": (GM, after("ruling.undo")),
    "ruling.rewind": (GM, lambda table: {"entry": table.state.history.top}),
    "ruling.change": (GM, lambda table: draft(table) | {"question": f"{table.bobbi}:Attack:1", "reroll": True}),
    "ruling.accept": (GM, draft),
    "ruling.veto": (GM, draft),
    "ruling.discard": (GM, draft),
    "ruling.keep": (GM, lambda table: draft(table) | {"keep": True}),
    "ruling.edit": (GM, both(edit="harm")),
    "ruling.turn": (GM, bobbi()),
    "ruling.initiative": (GM, bobbi(value=3)),
    "bookmark.create": (GM, given(name="Here")),
    "bookmark.delete": (GM, made("bookmark", "bookmark.create", name="Here")),
    "request.make": (SEAT, given(text="I try something")),
    "request.answer": (GM, lambda table: request(table) | {"text": "It works"}),
    "request.roll": (OWNER, request),
    "request.drop": (OWNER, request),
    "table.control": (GM, given(paused=True)),
    "display.set": (GM, after("link.replace", given(camera="board"), link="display")),
    "table.create": (HOST, given(name="Mine", rules="t2k")),
    "table.rename": (HOST, given(table="table", name="Mine")),
    "table.archive": (HOST, given(table="table")),
    "table.copy": (HOST, given(table="table")),
    "table.import": (HOST, given(upload="file")),
    "table.delete": (HOST, given(table="table")),
    "server.share": (HOST, given(on=False)),
    "rules.set": (GM, given(settings={"edition": "2.2"})),
    "rules.chart": (GM, given(chart="tasks", rows=None)),
    "rules.import": (GM, given(file=HOUSE_RULES)),
    "seat.create": (GM, given(name="Eve", role="gm")),
    "seat.edit": (OWNER, lambda table: {"seat": table.alice.seat, "name": "Alicia"}),
    "seat.undo": (SEAT, all_have_drawn),
    "seat.remove": (GM, lambda table: {"seat": table.alice.seat}),
    "seat.admit": (GM, claim),
    "seat.deny": (GM, claim),
    "seat.merge": (GM, lambda table: {"seat": table.bob.seat, "into": table.alice.seat}),
    "link.replace": (OWNER, lambda table: {"link": table.alice.seat}),
    "scene.create": (GM, given(name="The cellar")),
    "scene.edit": (GM, given(sight="party")),
    "scene.rename": (GM, lambda table: another_scene(table) | {"name": "The crypt"}),
    "scene.prepare": (GM, another_scene),
    "scene.show": (GM, another_scene),
    "scene.delete": (GM, another_scene),
    "scene.picture": (GM, picture),
    "wall.create": (GM, given(segments=[SEGMENT])),
    "wall.edit": (GM, made("walls", "wall.create", listed, segments=[SEGMENT], then={"kind": "door"})),
    "wall.delete": (GM, made("walls", "wall.create", listed, segments=[SEGMENT])),
    "door.set": (OWNER, made("wall", "wall.create", segments=[SEGMENT], kind="door", then={"door": "open"})),
    "zone.paint": (GM, given(kind="cover", value=1, cells=[[1, 1]])),
    "floor.paint": (GM, given(floor="planks", cells=[[1, 1]])),
    "side.paint": (GM, given(side="Foes", colour="gold")),
    "fog.paint": (GM, given(paint="cover", cells=None)),
    "fog.forget": (GM, nothing),
    "drawing.create": (SEAT, given(**LINE)),
    "drawing.delete": (OWNER, lambda table: {"drawings": [table.alice.do("drawing.create", **LINE)]}),
    "import.apply": (GM, roster),
}

QUERIES = {
    "rules": (ANYONE, nothing),
    "reference": (ANYONE, nothing),
    "house-rules": (ANYONE, nothing),
    "edits": (GM, bobbi()),
    "actions": (OWNER, bobbi()),
    "odds": (OWNER, lambda table: {"do": {"type": "combat.act", "action": "kick", "target": table.viktor}}),
    "describe": (ANYONE, given(kind="effect", data={"name": "Blessed"})),
    "prompt-odds": (OWNER, prompt),
    "reach": (OWNER, bobbi()),
    "path": (OWNER, bobbi(to=[1, 1])),
    "import": (GM, roster),
    "fighter": (GM, viktor),
    "library": (GM, nothing),
    "library-export": (GM, after("library.save", kind="fighter", name="Olga")),
    "library-file": (GM, library_file),
    "sheet": (ANYONE, bobbi()),
    "character": (OWNER, bobbi()),
    "character-file": (SEAT, roster),
    "roster": (GM, nothing),
    "losses": (GM, nothing),
    "export": (GM, nothing),
    "log": (ANYONE, nothing),
    "log-export": (ANYONE, nothing),
    "history": (GM, nothing),
    "rewind": (GM, lambda table: {"entry": table.state.history.top}),
    "undo": (GM, nothing),
    "rulings": (GM, nothing),
    "fights": (ANYONE, nothing),
    "recap": (ANYONE, nothing),
    "replay": (ANYONE, lambda table: {"fight": table.state.combat.record}),
    "simulate": (GM, given(fights=1)),
    "forecast": (NO_PLAYER, nothing),
    "clock": (ANYONE, nothing),
    "links": (ANYONE, nothing),
    "tables": (HOST, nothing),
    "address": (GM, nothing),
}
NEED_A_SOCKET = {"address", "export", "simulate", "forecast", "clock", "links"}
