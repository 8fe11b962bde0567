"""Coming back to a seat by the player link, with a GM's leave."""

import pytest

from fracas_server.live.net.limits import Rate
from fracas_server.store.reads import Catalogue
from fracas_server.transfer.exports import export_table, import_table
from tests.server.live.probes import limits, messages, said
from tests.server.sockets import Refused, Wire


async def claims(server, key, name="Ana", **hello):
    wire = await server.open()
    await wire.send({"type": "hello", "key": key, "name": name, "reclaim": True, **hello})
    return wire


async def asked(gm, *names):
    await gm.until(lambda view: [claim["name"] for claim in view["gm"]["claims"].values()] == list(names))


async def refusal(wire):
    refused = await wire.next_of("refused")
    assert await wire.closed() == 4401
    return refused["code"], refused["message"]


async def seated(server):
    keys = server.table()
    return keys, await server.join(keys["gm"]), await server.join(keys["player"], name="Ana")


async def test_a_claim_learns_nothing_until_the_gm_admits_it_and_is_then_that_seat(served):
    keys, gm, ana = await seated(served)
    await gm.do("token.edit", token=gm.token("Bobbi"), owner=ana.seat)
    await gm.do("chat.say", text="/w Ana psst")
    back = await claims(served, keys["player"], " ANA ")
    await asked(gm, "Ana")
    for wire, do in ((back, "chat.say"), (ana, "seat.admit")):
        with pytest.raises(Refused, match="forbidden"):
            await wire.do(do, **{"text" if wire is back else "name": "Ana"})
    await gm.do("seat.admit", name="Ana")
    welcome = await back.receive()
    assert [message["type"] for message in messages(back)] == ["refused", "welcome"]
    assert (welcome["seat"], welcome["key"]) == (ana.seat, ana.welcome["key"])
    assert welcome["view"] == await ana.sync()
    assert (said(welcome["view"]), len(gm.view["seats"]), gm.view["gm"]["claims"]) == (["psst"], 2, {})

    stranger = await claims(served, keys["player"])
    await asked(gm, "Ana")
    await gm.do("seat.deny", name="Ana")
    assert await refusal(stranger) == ("forbidden", "The GM did not let you in.")


@pytest.mark.usefixtures("deaf")
async def test_a_gm_on_another_node_admits_it_though_every_notice_is_lost(nodes):
    one, two = await nodes(poll_seconds=0.05, idle_seconds=0.2)
    keys, gm, ana = await seated(one)
    back = await claims(two, keys["player"])
    await asked(gm, "Ana")
    assert (await refusal(await claims(one, keys["player"])))[0] == "limit"
    await gm.do("seat.admit", name="Ana")
    assert (await back.receive())["seat"] == ana.seat


async def test_a_claim_that_cannot_be_met_is_told_why(served):
    keys, _, _ = await seated(served)
    for name, code, words in (
        ("Anna", "not-found", "Did you mean"),
        ("gm", "forbidden", "GM"),
        (None, "invalid", "name"),
    ):
        got, message = await refusal(await claims(served, keys["player"], name))
        assert (got, words in message) == (code, True)
    assert (await served.join(keys["spectator"], name="Ana", reclaim=True)).seat is None


async def test_a_claim_expires_and_new_ones_are_limited(served):
    await served.restart(limits=limits(claim_seconds=0.2, claims=Rate(0.001, 1)))
    keys, gm, _ = await seated(served)
    back = await claims(served, keys["player"])
    await asked(gm, "Ana")
    assert (await refusal(back))[0] == "stale"
    await asked(gm)
    assert (await refusal(await claims(served, keys["player"])))[0] == "limit"


async def test_a_claim_that_was_left_behind_expires_after_a_restart_too(served):
    await served.restart(limits=limits(claim_seconds=0.5))
    keys, _, _ = await seated(served)
    phone = await claims(served, keys["player"], join="j1", presence=True)
    await phone.next_of("claimed")
    phone.socket.transport.abort()
    await served.restart()
    await asked(await served.join(keys["gm"]))


@pytest.mark.parametrize("hello", [{}, {"join": "j1"}])
async def test_closing_the_socket_withdraws_the_claim(served, hello):
    keys, gm, _ = await seated(served)
    back = await claims(served, keys["player"], **hello)
    await asked(gm, "Ana")
    await back.close()
    await asked(gm)
    with pytest.raises(Refused, match="Nobody is waiting"):
        await gm.do("seat.admit", name="Ana")


async def test_a_phone_that_slept_through_the_answer_and_a_restart_is_let_in_when_it_wakes(served):
    keys, gm, ana = await seated(served)
    phone = await claims(served, keys["player"], join="j1", presence=True)
    await asked(gm, "Ana")
    assert (await phone.next_of("claimed"))["code"] == gm.view["gm"]["claims"][ana.seat]["code"]
    phone.socket.transport.abort()
    await served.restart()
    gm = await served.join(keys["gm"])
    await gm.do("seat.admit", name="Ana")
    assert (await served.join(keys["player"], name="Ana", reclaim=True, join="j1")).seat == ana.seat
    await gm.do("link.replace", link=ana.seat)
    await claims(served, keys["player"], join="j1")
    await asked(gm, "Ana")


async def test_the_player_link_names_the_seats_and_gives_a_namesake_another_name(served):
    keys, gm, _ = await seated(served)
    for name in ("ana", "GM"):
        await served.join(keys["player"], name=name)
    invitation = (await served.join(keys["player"], peek=True)).welcome
    assert invitation["players"] == ["Ana", "Player", "ana-2"]
    assert "players" not in (await served.join(keys["spectator"], peek=True)).welcome
    await gm.do("chat.say", text="/w Ana psst")


async def test_a_merged_seats_device_comes_back_as_the_other_seat_until_that_link_is_replaced(served):
    keys, gm, ana = await seated(served)
    phone = await served.join(keys["player"], name="Ana", join="j1")
    await gm.do("chat.say", text="/w Ana-2 psst")
    await gm.do("seat.merge", seat=phone.seat, into=ana.seat)
    assert (await phone.closed(), await ana.closed()) == (4503, 4503)
    for again in (await served.join(phone.welcome["key"]), await served.join(keys["player"], join="j1")):
        assert (again.seat, again.welcome["key"], said(again.view)) == (ana.seat, ana.welcome["key"], ["psst"])
    assert {link["link"] for link in (await gm.ask("links"))["links"]} == {*keys, ana.seat}
    await gm.do("link.replace", link=ana.seat)
    assert await again.closed() == 4401
    with pytest.raises(Refused, match="forbidden"):
        await served.join(phone.welcome["key"])


async def test_a_claim_with_no_join_can_be_made_again_after_a_restart(served):
    keys, gm, ana = await seated(served)
    lost = await Wire.open(served.port)
    await lost.send({"type": "hello", "key": keys["player"], "name": "Ana", "reclaim": True})
    await asked(gm, "Ana")
    await served.restart()
    await lost.close()
    back = await claims(served, keys["player"], presence=True)
    assert (await back.receive())["type"] == "claimed"
    await (await served.join(keys["gm"])).do("seat.admit", name="Ana")
    assert (await back.receive())["seat"] == ana.seat


async def test_a_claim_with_no_join_can_be_made_again_when_its_node_has_stopped(nodes):
    one, two = await nodes(doubt_seconds=0.05)
    keys, gm, ana = await seated(one)
    lost = await Wire.open(two.port)
    await lost.send({"type": "hello", "key": keys["player"], "name": "Ana", "reclaim": True})
    await asked(gm, "Ana")
    await two.stop()
    await lost.close()
    back = await claims(one, keys["player"], presence=True)
    assert (await back.receive())["type"] == "claimed"
    await gm.do("seat.admit", name="Ana")
    assert (await back.receive())["seat"] == ana.seat


async def test_nobody_is_waiting_at_a_copy_and_a_merged_seat_keeps_its_whispers_there(served):
    keys, gm, ana = await seated(served)
    phone = await served.join(keys["player"], name="Ana")
    await gm.do("chat.say", text="/w Ana-2 psst")
    await gm.do("seat.merge", seat=phone.seat, into=ana.seat)
    await claims(served, keys["player"], join="j1")
    await asked(gm, "Ana")
    (table,) = Catalogue(served.engine).listings()
    copy = import_table(served.engine, export_table(served.engine, table.table)).keys
    other = await served.join(copy["gm"])
    assert other.view["gm"]["claims"] == {}
    back = await claims(served, copy["player"])
    await asked(other, "Ana")
    await other.do("seat.admit", name="Ana")
    assert said((await back.receive())["view"]) == ["psst"]
