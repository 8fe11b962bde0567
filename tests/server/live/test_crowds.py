"""More spectators than one row, who are written to in turns."""

import asyncio
import itertools
import os
import random
from types import SimpleNamespace

import pytest

from fracas_server.live.net import connection, rota
from tests.server.live.probes import messages, said


def latest(view):
    return view | {"log": view["log"][-20:]}


async def test_spectators_who_arrive_during_play_all_end_with_the_same_view(served, monkeypatch):
    monkeypatch.setattr(rota, "_REST_A_SPECTATOR", 0.001)
    keys = served.table()
    gm = await served.join(keys["gm"])
    crowd = list(await asyncio.gather(*(served.join(keys["spectator"], presence=n % 2 == 0) for n in range(70))))
    arriving = []
    for step in range(30):
        arriving.append(asyncio.create_task(served.join(keys["spectator"])))
        await gm.do("chat.say", text=str(step))
        if step in (12, 15):
            await gm.do("table.control", holding=step == 12)
        elif gm.view["offers"]:
            await gm.do(**gm.view["offers"][0]["do"])
            if step % 7 == 6:
                await gm.do("ruling.undo")
    crowd += await asyncio.gather(*arriving)
    await gm.do("chat.say", text="The end")
    expected = latest((await served.join(keys["spectator"])).view)
    for wire in crowd:
        await wire.until(lambda view: "The end" in said(view))
        assert latest(wire.view) == expected
        assert not {"13", "14", "15"} & {
            card["text"] for update in messages(wire, "update") for card in update.get("cards", ())
        }
    assert not messages(crowd[1], "presence")


async def test_a_crowd_gets_what_happened_during_one_rest_as_one_update(served, monkeypatch):
    monkeypatch.setattr(rota, "_REST_A_SPECTATOR", 1)
    monkeypatch.setattr(rota, "_LONGEST_REST", 1)
    keys = served.table()
    gm = await served.join(keys["gm"])
    watcher, *_ = await asyncio.gather(*(served.join(keys["spectator"]) for _ in range(65)))
    for number in range(20):
        await gm.do("chat.say", text=str(number))
    await watcher.until(lambda view: "19" in said(view))
    assert said(watcher.view) == [str(number) for number in range(20)]
    assert len(messages(watcher, "update")) < len(messages(gm, "update")) == 20


async def test_a_spectator_who_arrives_between_two_turns_is_not_sent_what_its_welcome_held(served, monkeypatch):
    monkeypatch.setattr(rota, "_REST_A_SPECTATOR", 1)
    monkeypatch.setattr(rota, "_LONGEST_REST", 0.5)
    keys = served.table()
    gm = await served.join(keys["gm"])
    await asyncio.gather(*(served.join(keys["spectator"]) for _ in range(65)))
    for text in ("Sent", "Waiting"):
        await gm.do("chat.say", text=text)
    late = await served.join(keys["spectator"])
    assert said(late.view) == ["Sent", "Waiting"]
    for text in ("This turn", "The next"):
        await gm.do("chat.say", text=text)
        assert [card["text"] for card in (await late.receive())["cards"]] == [text]


async def test_a_row_gets_what_has_happened_since_the_row_before_it_had_its_turn(served, monkeypatch):
    turns = asyncio.Semaphore(0)
    keys = served.table()
    gm = await served.join(keys["gm"])
    first, *_ = await asyncio.gather(*(served.join(keys["spectator"]) for _ in range(64)))
    last = await served.join(keys["spectator"])
    monkeypatch.setattr(rota.Rota, "next_turn", lambda self: turns.acquire())
    for text, wire, heard in (("A", first, "A"), ("B", last, "AB"), ("C", first, "ABC")):
        await gm.do("chat.say", text=text)
        turns.release()
        await wire.until(lambda view, heard=heard: said(view) == list(heard))


@pytest.mark.parametrize("seed", range(3))
def test_however_a_crowd_comes_and_goes_each_gets_what_was_posted_during_their_stay_and_rows_stay_long(seed):
    chance, got, owed, here, rows = random.Random(seed), {}, {}, {}, []

    def write_to(transports, frames):
        rows.append(len(transports))
        for transport in transports:
            assert transport in here
            got[transport] += frames

    def post(frame, *, is_notice):
        crowd.post(frame, is_notice=is_notice)
        for transport, wants_notices in here.items():
            owed[transport] += frame if wants_notices or not is_notice else b""

    crowd = rota.Rota(SimpleNamespace(write_to=write_to))
    for step in range(3000):
        deed = chance.random()
        if deed < 0.5 or not here:
            here[step], got[step], owed[step] = chance.random() < 0.5, b"", b""
            crowd.join(step, wants_notices=here[step])
        elif deed < 0.7:
            crowd.leave(gone := chance.choice(list(here)))
            del here[gone]
            assert owed[gone].startswith(got[gone])
        elif deed < 0.8:
            post(b"%d," % step, is_notice=chance.random() < 0.3)
        else:
            crowd.serve()
    for _ in range(2):
        rows.clear()
        post(b"The end", is_notice=False)
        while crowd.owes:
            crowd.serve()
    assert all(got[transport] == owed[transport] for transport in here)
    assert sum(rows) == len(here) and max(rows) <= 64
    # Each kind of row, with notices and without, may have one that is half empty.
    assert sum(size <= 32 for size in rows) <= 2


async def test_nobody_who_arrives_as_the_link_is_replaced_is_left_watching(served):
    keys = served.table()
    gm, wires = await served.join(keys["gm"]), await asyncio.gather(*(served.open() for _ in range(80)))
    for number, wire in enumerate(wires):
        await wire.send({"type": "hello", "key": keys["spectator"]})
        await asyncio.sleep(0)
        if number == 40:
            await gm.send({"type": "command", "id": "r", "do": {"type": "link.replace", "link": "spectator"}})
    await gm.next_of("done")
    await gm.do("chat.say", text="Secret")
    assert {await wire.closed() for wire in wires} == {4401}
    assert not any(b"Secret" in frame for wire in wires for frame in wire.frames)


async def test_a_crowd_gets_whole_frames_from_sockets_that_take_only_a_part(served, monkeypatch):
    shares = itertools.cycle((0.5, 0, 1))

    def write(descriptor, frames):
        if not (share := next(shares)):
            raise BlockingIOError
        return os.write(descriptor, frames[: round(len(frames) * share)])

    monkeypatch.setattr(connection, "os", SimpleNamespace(name=os.name, write=write))
    keys = served.table()
    gm = await served.join(keys["gm"])
    crowd = await asyncio.gather(*(served.join(keys["spectator"]) for _ in range(65)))
    for text in ("One", "Two", "Three"):
        await gm.do("chat.say", text=text)
        for wire in crowd:
            await wire.until(lambda view, text=text: text in said(view))
    assert all(said(wire.view) == ["One", "Two", "Three"] for wire in crowd)
