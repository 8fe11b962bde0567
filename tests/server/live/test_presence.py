"""Presence and pings, which go only to those who asked."""

import pytest

from fracas_server.live.net.limits import Rate
from tests.server.live.probes import limits, messages, presence_becomes


async def pings_seen(sender, *wires):
    await sender.sync()
    for wire in wires:
        await wire.sync()
    return [[(ping["seat"], ping["at"]) for ping in messages(wire, "pinged")] for wire in wires]


async def test_presence_follows_who_is_there_and_leaves_out_a_gm_who_is_looking_on(served):
    keys = served.table()
    gm, alice = await served.join(keys["gm"], presence=True), await served.join(keys["player"])
    await served.join(keys["spectator"])
    await served.join(keys["gm"], view_as="spectator")
    await presence_becomes(gm, ["gm", alice.seat], 1)
    await alice.close()
    await presence_becomes(gm, ["gm"], 1)


async def test_a_ping_reaches_those_who_asked_and_a_plain_program_gets_no_notice_at_all(served):
    keys = served.table()
    gm, watcher = await served.join(keys["gm"], presence=True), await served.join(keys["spectator"], presence=True)
    plain = [await served.join(keys[link]) for link in ("spectator", "player")]
    await gm.next_of("presence")
    await gm.send({"type": "ping", "at": [2.5, 3]})
    assert await pings_seen(gm, gm, watcher, *plain) == [[("gm", [2.5, 3])], [("gm", [2.5, 3])], [], []]
    assert {message["type"] for wire in plain for message in messages(wire)} <= {"welcome", "update"}


@pytest.mark.parametrize(("link", "hello"), [("spectator", {}), ("gm", {"view_as": "gm"})])
async def test_only_a_seat_may_ping(served, link, hello):
    wire = await served.join(served.table()[link], **hello)
    await wire.send({"type": "ping", "at": [1, 1]})
    assert (await wire.receive())["code"] == "forbidden"


async def test_a_seats_pings_beyond_its_rate_are_dropped_however_many_sockets_it_has(served):
    await served.restart(limits=limits(pings=Rate(per_second=0.001, burst=3)))
    key = served.table()["gm"]
    gm, other_tab = await served.join(key, presence=True), await served.join(key)
    for wire in (gm, other_tab) * 4:
        await wire.send({"type": "ping", "at": [1, 1]})
    assert len((await pings_seen(other_tab, gm))[0]) == 3


async def test_the_holding_screen_shows_no_ping_and_no_seat(served):
    keys = served.table()
    gm = await served.join(keys["gm"], presence=True)
    await gm.do("table.control", holding=True)
    watcher = await served.join(keys["spectator"], presence=True)
    await gm.send({"type": "ping", "at": [1, 1]})
    await presence_becomes(watcher, [], 1)
    assert await pings_seen(gm, gm, watcher) == [[("gm", [1, 1])], []]


async def test_no_ping_passes_between_a_scene_in_preparation_and_the_shown_one(served):
    keys = served.table(demo=False)
    gm, alice = await served.join(keys["gm"], presence=True), await served.join(keys["player"], presence=True)
    await gm.do("scene.create", name="Ambush")
    await gm.send({"type": "ping", "at": [1, 1]})
    await alice.send({"type": "ping", "at": [2, 2]})
    await gm.sync()
    assert await pings_seen(alice, gm, alice) == [[], [(alice.seat, [2, 2])]]


async def test_a_seat_that_stops_answering_is_away_at_once_and_back_when_it_answers(served):
    await served.restart(limits=limits(pulse_seconds=0.05, silent_seconds=0.3))
    keys = served.table()
    gm, alice = await served.join(keys["gm"], presence=True), await served.join(keys["player"])
    await presence_becomes(gm, ["gm", alice.seat], 0)
    alice.socket.transport.pause_reading()
    await presence_becomes(gm, ["gm"], 0)
    alice.socket.transport.resume_reading()
    await presence_becomes(gm, ["gm", alice.seat], 0)
    await alice.do("chat.say", text="On the same socket")
