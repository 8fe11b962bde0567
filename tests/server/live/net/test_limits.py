"""The limits on sockets, and that none of them is in the way of ordinary use."""

import asyncio
import gc
import threading

import msgpack
import pytest
from websockets.exceptions import InvalidStatus

from fracas_server.live.net.limits import Rate
from fracas_server.live.room import Room
from fracas_server.queries import answers
from tests.server.live.probes import get, limits, messages, metric, metric_reaches, narrow_socket, said
from tests.server.sockets import Refused


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


async def test_a_frame_over_a_mebibyte_closes_its_socket_and_no_other(served):
    key = served.table()["gm"]
    gm, other = await served.join(key), await served.join(key)
    await gm.socket.send(bytes(1 << 20))
    assert (await gm.receive())["code"] == "invalid"
    await gm.socket.send(bytes((1 << 20) + 1))
    assert await gm.closed() == 1009
    await other.do("chat.say", text="Still here")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (nested(31), "nested more than 32 deep"),
        ({"str": float("nan")}, "finite numbers"),
        ({"str": b"8"}, "must be text"),
        ({"str": msgpack.ExtType(5, b"")}, "must be text"),
        ({"weapons": [{b"name": 1}]}, "keys must be text"),
    ],
)
async def test_open_data_must_be_shallow_and_plain(served, sheet, cause):
    gm = await served.join(served.table()["gm"])
    with pytest.raises(Refused, match=f"invalid: .*{cause}"):
        await gm.do("token.create", name="Deep", at=[0, 0], sheet=sheet)


async def test_nesting_too_deep_to_unpack_is_refused_by_name(served):
    gm = await served.join(served.table()["gm"])
    await gm.socket.send(b"\x91" * 100_000)
    assert "nested more than 32 deep" in (await gm.receive())["message"]


async def test_text_has_a_stated_length(served):
    gm = await served.join(served.table()["gm"])
    await gm.do("chat.say", text="é" * 4000)
    with pytest.raises(Refused, match="at most 4000 characters"):
        await gm.do("chat.say", text="é" * 4001)
    with pytest.raises(Refused, match="at most 80 characters"):
        await gm.do("token.create", name="n" * 81, at=[0, 0])


async def test_a_connection_that_says_nothing_is_closed(served):
    await served.restart(limits=limits(request_seconds=1, hello_seconds=0.1))
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    wire = await served.open()
    assert (await wire.receive())["message"] == "No hello came within 0.1 seconds."
    assert await wire.closed() == 4503
    assert await asyncio.wait_for(reader.read(), 20) == b""
    writer.close()


async def test_a_full_server_turns_connections_away_until_one_leaves(served):
    await served.restart(metrics=True, limits=limits(connections=2))
    key = served.table()["spectator"]
    first, _ = await served.join(key), await served.join(key)
    with pytest.raises(InvalidStatus, match="503"):
        await served.open()
    assert (await get(served.port, "healthz")).status == 200
    await first.close()
    await metric_reaches(served.port, 2, "fracas_connections")
    assert (await served.join(key)).welcome["role"] == "spectator"


async def test_a_seat_open_in_too_many_places_is_refused_without_losing_its_key(served):
    await served.restart(limits=limits(sockets_a_seat=1))
    key = served.table()["gm"]
    await served.join(key)
    wire = await served.open()
    await wire.send({"type": "hello", "key": key})
    assert ((await wire.receive())["code"], await wire.closed()) == ("limit", 4503)


async def test_a_client_that_waits_for_its_answers_is_slowed_and_never_refused(served):
    await served.restart(limits=limits(seat_messages=Rate(per_second=100, burst=2), flood_seconds=0.05))
    gm, clock = await served.join(served.table()["gm"]), asyncio.get_running_loop()
    began = clock.time()
    for _ in range(33):
        await gm.ask("fights")
    assert clock.time() - began >= 0.29


async def test_a_thousand_commands_sent_at_once_are_all_done_in_order(served):
    gm = await served.join(served.table(demo=False)["gm"])
    for number in range(1000):
        await gm.send({"type": "command", "id": str(number), "do": {"type": "chat.say", "text": str(number)}})
    assert [(await gm.next_of("done"))["id"] for _ in range(1000)] == [str(number) for number in range(1000)]


async def test_a_flood_is_refused_and_closed(served):
    await served.restart(limits=limits(other_messages=Rate(per_second=100, burst=5), flood_seconds=0.1))
    keys = served.table()
    gm, flooder = await served.join(keys["gm"]), await served.join(keys["spectator"])
    for _ in range(500):
        await flooder.socket.send(b"\xc1")
    assert await flooder.closed() == 4503
    assert messages(flooder)[-1]["code"] == "limit"
    assert len(flooder.frames) < 100
    await gm.do("chat.say", text="Still here")


@pytest.mark.parametrize(
    ("reason", "changes"), [("behind", {}), ("stalled", {"spectator_unread": 1 << 30, "stall_seconds": 0.3})]
)
async def test_a_client_that_stops_reading_is_dropped_while_the_others_play_on(served, reason, changes):
    await served.restart(metrics=True, limits=limits(**changes))
    keys = served.table(demo=False)
    gm, watcher = await served.join(keys["gm"]), await served.join(keys["spectator"])
    for _ in range(30):
        await gm.do("chat.say", text="🎲" * 4000)
    deaf = await served.open(sock=narrow_socket(served.port))
    await deaf.send({"type": "hello", "key": keys["spectator"]})
    deaf.socket.transport.pause_reading()
    for number in range(20):
        await deaf.send({"type": "query", "id": str(number), "ask": {"type": "log"}})
    for number in range(20):
        await gm.do("chat.say", text=str(number))
    await metric_reaches(served.port, 1, "fracas_dropped_total", reason=reason)
    await metric_reaches(served.port, 1, "fracas_clients", role="spectator")
    assert said(await watcher.sync())[-1] == "19"
    deaf.socket.transport.abort()


async def test_spectators_long_queries_run_one_at_a_time_and_play_does_not_wait_for_them(served, monkeypatch):
    await served.restart(limits=limits(waiting_queries=2))
    keys, release, begun, answer = served.table(), threading.Event(), [], answers.answer

    def held_up(state, archive, audience, ask, files):
        if audience.seat is None and ask.__struct_config__.tag in ("log-export", "replay"):
            begun.append(ask)
            release.wait(20)
        return answer(state, archive, audience, ask, files)

    monkeypatch.setattr(answers, "answer", held_up)
    gm, crowd = await served.join(keys["gm"]), [await served.join(keys["spectator"]) for _ in range(13)]
    asks = [{"type": "log-export"}] * 10 + [{"type": "replay", "fight": "a"}, {"type": "replay", "fight": "b"}]
    try:
        for wire, ask in zip(crowd, asks, strict=False):
            await wire.send({"type": "query", "id": "q", "ask": ask})
            await gm.do("chat.say", text="Playing on")
        await gm.do(**gm.view["offers"][0]["do"])
        await gm.do("ruling.undo")
        assert "Playing on" in (await gm.ask("log-export"))["text"]
        assert (await crowd[12].ask("log"))["cards"]
        assert (await crowd[11].next_of("refused"))["code"] == "limit"
        assert len(begun) == 1
    finally:
        release.set()
    for wire in crowd[:10]:
        assert "Playing on" in (await wire.next_of("answer"))["text"]
    await crowd[10].next_of("refused")
    assert len(begun) == 3, "The nine who waited for the same export share one run"


async def test_a_player_who_has_used_up_their_time_waits_on_every_socket_and_nobody_else_does(served):
    await served.restart(limits=limits(player_query_seconds=Rate(per_second=1e-5, burst=0)))
    keys = served.table()
    alice, bob = await served.join(keys["player"]), await served.join(keys["player"])
    other_tab = await served.join(alice.welcome["key"])
    await alice.ask("reference")
    await other_tab.send({"type": "query", "id": "q", "ask": {"type": "fights"}})
    await bob.ask("fights")
    await alice.do("chat.say", text="Commands do not wait")
    await other_tab.until(said)
    assert not messages(other_tab, "answer")


async def test_an_idle_table_leaves_memory_and_opens_again_as_it_was(served):
    await served.restart(metrics=True, limits=limits(idle_seconds=0.05, poll_seconds=0.02))
    left, kept = served.table(name="Left behind"), served.table()
    gm, _ = await served.join(left["gm"]), await served.join(kept["spectator"])
    await gm.do("chat.say", text="Good night")
    await gm.close()
    await metric_reaches(served.port, 1, "fracas_open_tables")
    await asyncio.sleep(0.1)
    gc.collect()
    assert "Left behind" not in [each.state.controls.name for each in gc.get_objects() if type(each) is Room]
    assert await metric(served.port, "fracas_open_tables") == 1
    assert (await served.join(left["gm"])).view == gm.view
