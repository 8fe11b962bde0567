"""Tables that are saved as they are played, and a short campaign that uses every kind of stored thing."""

import json
import re
from collections import Counter, deque

from PIL import Image
from sqlalchemy import select

from fracas_schema import sql
from fracas_schema.commands import ChatSay
from fracas_schema.documents import FighterDocument, Fog, Wall, Zone
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import commit
from fracas_server.table.handle import handle
from fracas_server.table.visibility.audience import GM_SEAT, SPECTATOR_LINK
from tests.server.importers.samples import saved
from tests.server.table.tabletop import NOON, Tabletop, Viewer

HOUSE_RULES = {
    "t2k": ({"control": "exceed"}, "tasks", "punch", {"difficulty": "easy"}),
    "adnd": ({"always_damage": True}, "low-punch-hits", "1", {"name": "Haymaker"}),
    "d100": ({"posture_in_melee": True}, "modifiers", "melee-each-hex-moved", {"modifier": -5}),
}


class Saved(Tabletop):
    """Its `archive` is in memory, and so is a second opinion on all that `stored` says."""

    def __init__(self, engine, rules="t2k", *, table_id="table", **options):
        self.engine = engine
        super().__init__(rules, table_id=table_id, **{"seed": table_id} | options)

    def commit(self, handled):
        commit(self.engine, [handled])
        super().commit(handled)

    @property
    def stored(self):
        return TableArchive(self.engine, self.id)

    def saying(self, text, command_id=None):
        """A line of chat that has been handled and not yet saved."""
        command_id = command_id or text
        return handle(self.state, self.gm.audience, command_id, ChatSay(text=text), self.chance(command_id), None)


class Resumed(Tabletop):
    """A table of which nothing is known but what the database holds."""

    def __init__(self, engine, table_id):
        self.engine, self.seed, self.now, self.dice = engine, "resumed", NOON, deque()
        self.archive = TableArchive(engine, table_id)
        self.state = self.archive.state()
        self.gm, self.spectator = self.viewer(GM_SEAT), self.viewer(SPECTATOR_LINK)

    def viewer(self, link):
        viewer = Viewer(self, link)
        viewer._ids = (f"resumed-{self.state.seq}" for _ in iter(int, 1))
        return viewer

    def commit(self, handled):
        commit(self.engine, [handled])
        self.state = handled.state


def tiny_picture(colour="teal", format="PNG"):
    return saved(Image.new("RGB", (24, 20), colour), format)


def take_offer(gm):
    gm.do(**gm.view["offers"][0]["do"])


def play_campaign(table, *, ending="prompt"):
    """On a demo table. It ends with an open "prompt", or with a "draft" for the GM to review."""
    gm, rules = table.gm, table.state.settings.rules
    gm.do("combat.end")
    alice = table.seat("Alice")
    hero = min(table.state.tokens.values(), key=lambda token: token.at).id
    gm.do("token.edit", token=hero, owner=alice.seat)
    _set_the_scene(table, hero)
    settings, chart, row_id, change = HOUSE_RULES[rules]
    rows = next(each for each in gm.ask("reference")["charts"] if each["id"] == chart)["rows"]
    gm.do("rules.set", settings=settings)
    gm.do("rules.chart", chart=chart, rows=[next(row for row in rows if row["id"] == row_id) | change])
    alice.do("chat.say", text="Привет, <b>Zoë</b> 🎲 [[2d6]]")
    gm.do("chat.say", text="/w Alice The door is trapped")
    gm.do("chat.say", text="/gmroll 1d20")
    alice.do("request.make", text="Can I swing from the lamp?")
    gm.do("bookmark.create", name="Before the fight")
    gm.do("combat.start")
    gm.do("ruling.initiative", token=hero, value=20, reason="Ambush")
    gm.do("ruling.edit", edit="harm", tokens=[hero], reason="An old wound")
    _exchange(table)
    gm.do("ruling.undo")
    _exchange(table)
    card = next(card for card in reversed(gm.log) if card.get("amendable") and card["kind"] == "action")
    question = next(step["question"] for step in card["steps"] if step.get("dice") and step.get("question"))
    gm.do("ruling.change", card=card["id"], question=question, reroll=True, reason="A cocked die")
    gm.do("ruling.accept", draft=table.state.draft.ticket)
    _finish(table)
    if ending == "draft":
        gm.do("table.control", review=True)
    else:
        gm.do("table.control", physical_dice=True)
        gm.do("token.orders", token=hero, physical=True)
    for _ in range(20):
        if table.state.draft or table.state.prompt:
            return alice
        take_offer(gm)
    raise AssertionError(f"The fight came to no {ending}")


def _set_the_scene(table, hero):
    gm = table.gm
    gm.do("scene.picture", upload=gm.upload("map.png", tiny_picture()))
    gm.do("token.portrait", token=hero, upload=gm.upload("face.png", tiny_picture("maroon")))
    gm.do("wall.create", segments=[{"a": [5, 0], "b": [5, 5]}, {"a": [5, 6], "b": [5, 16]}])
    gm.do("wall.create", segments=[{"a": [5, 5], "b": [5, 6]}], kind="door", door="locked")
    gm.do("zone.paint", kind="cover", value=2, cells=[[1, 1], [2, 1]])
    gm.do("fog.paint", paint="cover", cells=[[20, 2], [21, 2]])
    gm.do("drawing.create", shape="label", points=[[8, 3]], text="Cellar")
    gm.do("scene.edit", sight="party")


def _exchange(table):
    take_offer(table.gm)
    _finish(table)


def _finish(table):
    while table.state.prompt:
        take_offer(table.gm)


def contents(engine):
    """Every row of the database."""
    with engine.connect() as connection:
        return {name: set(map(tuple, connection.execute(select(table)))) for name, table in sql.metadata.tables.items()}


def facts(table, player):
    """What the people at a table would notice if an upgrade lost it, as JSON. Later releases may show more."""
    view, state = table.gm.view, table.state
    tokens = view["tokens"].values()
    found = {
        "name": view["table"]["name"],
        "entries": state.seq,
        "documents": Counter(kind.__struct_config__.tag for kind, _ in state.documents()),
        "tokens": {token["name"]: [token["at"], token["side"]] for token in tokens},
        "wounds": {token["name"]: len(token["sheet"]["wounds"]) for token in tokens},
        "health": {token["name"]: re.findall(r"\d+", token["sheet"]["health"]) for token in tokens},
        "walls": sorted([wall.a, wall.b, wall.build, wall.door] for wall in state.all(Wall).values()),
        "zones": [[zone.effect, float(zone.value), zone.cells] for zone in state.all(Zone).values()],
        "turn": view["tokens"][view["combat"]["current"]]["name"],
        "pictures": sorted(
            [state.scene.picture.id, *filter(None, (f.portrait for f in state.all(FighterDocument).values()))]
        ),
        "fog": [fog.covered.hex() for fog in state.all(Fog).values()],
        "undo": [moment["label"] for moment in table.gm.ask("history")["moments"]],
        "rulings": [ruling["reason"] for card in table.gm.ask("rulings")["cards"] for ruling in card["rulings"]],
        "logs": [[card["text"] for card in viewer.log] for viewer in (table.gm, player, table.spectator)],
    }
    return json.loads(json.dumps(found))


def assert_house_rules(gm, rules):
    settings, chart, row_id, change = HOUSE_RULES[rules]
    rows = next(each for each in gm.ask("reference")["charts"] if each["id"] == chart)["rows"]
    assert next(row for row in rows if row["id"] == row_id).items() >= change.items()
    assert gm.ask("rules")["values"].items() >= settings.items()
