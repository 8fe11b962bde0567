"""No table waits for another. Heavy work is held up here by an event, so nothing depends on how long it takes."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from PIL import Image

from fracas_server.breaks import take_a_break
from fracas_server.importers import uploads
from fracas_server.live import feed, room
from fracas_server.live.heavy import HeavyWork
from fracas_server.live.net.limits import LIMITS
from fracas_server.queries import answers
from fracas_server.table.chance import Chance
from tests.server.importers.samples import saved
from tests.server.live.probes import messages, said
from tests.server.sockets import PATIENCE


class Gate:
    """Holds the calls of a function that `holds` picks, until the block ends."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._open, self.reached, self.calls = monkeypatch, threading.Event(), threading.Event(), 0

    @contextmanager
    def before(self, module, name, holds=lambda *arguments: True):
        function = getattr(module, name)

        def held(*arguments):
            if holds(*arguments):
                assert threading.current_thread() is not threading.main_thread(), "Heavy work ran on the event loop"
                self.calls += 1
                self.reached.set()
                self._open.wait(PATIENCE)
            return function(*arguments)

        self._monkeypatch.setattr(module, name, held)
        try:
            yield
        finally:
            self._open.set()

    async def is_reached(self):
        assert await asyncio.to_thread(self.reached.wait, PATIENCE)


@pytest.fixture
def gate(monkeypatch):
    return Gate(monkeypatch)


async def replay_of(wire):
    return {"type": "replay", "fight": (await wire.ask("fights"))["fights"][0]["fight"]}


@pytest.mark.parametrize("link", ["spectator", "player", "gm"])
async def test_a_long_replay_holds_up_neither_its_socket_nor_another_tables_replay(served, gate, link):
    busy, quiet = [await served.join(served.table(name=name)[link]) for name in ("Busy", "Quiet")]
    long = await replay_of(busy)
    with gate.before(answers, "answer", lambda state, *rest: getattr(rest[2], "fight", None) == long["fight"]):
        await busy.send({"type": "query", "id": "long", "ask": long})
        await gate.is_reached()
        assert (await quiet.ask(**await replay_of(quiet)))["start"]["table"]["name"] == "Quiet"
        assert (await busy.ask("log"))["cards"]
        if link != "spectator":
            await busy.do("chat.say", text="Playing on")
        assert "long" not in [message["id"] for message in messages(busy, "answer")]
    assert (await busy.next_of("answer"))["start"]["table"]["name"] == "Busy"


async def test_many_players_paths_leave_threads_for_the_gm_and_for_another_tables_undo(served, gate):
    keys, other = served.table(demo=False), await served.join(served.table()["gm"])
    gm, players = await served.join(keys["gm"]), [await served.join(keys["player"]) for _ in range(8)]
    with gate.before(answers.paths, "path"):
        for row, player in enumerate(players):
            token = (await gm.do("token.create", name="Hero", at=[0, row], owner=player.seat))["created"]
            await player.send({"type": "query", "id": "way", "ask": {"type": "path", "token": token, "to": [5, row]}})
        await gate.is_reached()
        await other.do(**other.view["offers"][0]["do"])
        await other.do("ruling.undo")
        assert len((await gm.ask("history"))["moments"]) == len(players)
        assert gate.calls == 1
    for row, player in enumerate(players):
        assert (await player.next_of("answer"))["cells"][-1] == [5, row]


async def test_a_query_is_answered_from_the_table_as_it_was_when_it_was_sent(served, gate):
    gm = await served.join(served.table(demo=False)["gm"])
    with gate.before(answers.history, "moments_page"):
        for number in range(2):
            await gm.send({"type": "query", "id": f"after {number}", "ask": {"type": "history"}})
            await gm.do("token.create", name="Hero", at=[0, number])
    pages = [await gm.next_of("answer") for _ in range(2)]
    assert [(page["id"], len(page["moments"])) for page in pages] == [("after 0", 0), ("after 1", 1)]


async def test_a_replay_that_is_ready_after_the_holding_screen_went_up_is_refused(served, gate):
    keys = served.table()
    gm, watcher = await served.join(keys["gm"]), await served.join(keys["spectator"])
    with gate.before(answers.replay, "replay"):
        await watcher.send({"type": "query", "id": "q", "ask": await replay_of(watcher)})
        await gate.is_reached()
        await gm.do("table.control", holding=True)
    assert (await watcher.next_of("refused"))["code"] == "forbidden"


async def test_a_slow_command_is_overtaken_by_the_clock_and_by_nothing_that_could_depend_on_it(served, gate):
    gm = await served.join(served.table()["gm"])
    await gm.do(**gm.view["offers"][0]["do"])
    with gate.before(room, "handle", lambda state, audience, command_id, *rest: command_id == "undo"):
        await gm.send({"type": "command", "id": "undo", "do": {"type": "ruling.undo"}})
        await gm.ask("clock")
        await gm.send({"type": "command", "id": "say", "do": {"type": "chat.say", "text": "Afterwards"}})
    assert [(await gm.next_of("done"))["id"] for _ in range(2)] == ["undo", "say"]


async def test_a_large_update_is_worked_out_once_and_off_the_loop_also_for_a_crowd(served, gate, monkeypatch):
    monkeypatch.setattr(feed, "ROW", 1)
    keys, other = served.table(), await served.join(served.table()["gm"])
    gm, crowd = await served.join(keys["gm"]), [await served.join(keys["spectator"]) for _ in range(2)]
    walls = {"type": "wall.create", "segments": [{"a": [n / 10, 0], "b": [n / 10, 0.5]} for n in range(100)]}
    await gm.do("chat.say", text="Some walls")
    with gate.before(feed, "update", lambda old, new, *rest: len(new.walls) > len(old.walls)):
        await gm.send({"type": "command", "id": "walls", "do": walls})
        await gate.is_reached()
        await other.do("chat.say", text="Playing on")
    fresh = await served.join(keys["spectator"])
    for wire in crowd:
        await wire.until(lambda view: view["walls"])
        assert wire.view == fresh.view
    assert (len(fresh.view["walls"]), gate.calls) == (100, 2)


async def test_play_goes_on_while_a_portrait_is_read_and_it_is_read_once(served, gate):
    keys = served.table(demo=False)
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"])
    bobbi = (await gm.do("token.create", name="Bobbi", at=[1, 1], owner=alice.seat))["created"]
    await alice.upload("face", saved(Image.new("RGB", (40, 40))))
    with gate.before(uploads, "read_portrait"):
        do = {"type": "token.portrait", "token": bobbi, "upload": "face"}
        await alice.send({"type": "command", "id": "p", "do": do})
        await gate.is_reached()
        await gm.do("token.edit", token=bobbi, name="Roberta")
    await alice.next_of("done")
    assert alice.view["tokens"][bobbi]["name"] == "Roberta" and alice.view["tokens"][bobbi]["portrait"]
    assert gate.calls == 1


async def test_work_that_nobody_waits_for_stops_at_its_next_break_and_frees_its_line():
    heavy, begun, stop, never = HeavyWork(LIMITS), threading.Event(), threading.Event(), []

    def endless():
        begun.set()
        while not stop.wait(0.001):
            take_a_break()

    waiting = [asyncio.create_task(heavy.run("table", work)) for work in (endless, lambda: never.append("ran"))]
    try:
        await asyncio.to_thread(begun.wait, PATIENCE)
        for task in waiting:
            task.cancel()
        assert await asyncio.wait_for(heavy.run("table", lambda: "next"), PATIENCE) == "next"
        assert not never
    finally:
        stop.set()
        await heavy.close()


async def test_a_prompts_timer_runs_on_when_the_clock_is_set_back(served):
    error = 0

    def chance(command_id):
        wrong = Chance()
        wrong.now += error
        return wrong

    await served.restart(chance=chance)
    gm = await served.join(served.table()["gm"])
    await gm.do("table.control", prompt_seconds=1)
    await gm.do("ruling.turn", token=gm.token("Bobbi"))
    sure = {f"{gm.token('Bobbi')}:Attack:1": [{"label": "Sure", "value": 20}]}
    await gm.do("combat.act", action="punch", target=gm.token("Viktor"), modifiers=sure)
    ticket, error = gm.view["prompt"]["id"], -3_600_000
    await gm.do("chat.say", text="An hour earlier")
    await gm.until(lambda view: (view["prompt"] or {}).get("id") != ticket)
    assert said(gm.view) == ["An hour earlier"]
