"""What the sockets themselves must keep back: a seat's whispers, other GMs' keys, and where the database is."""

import pytest

from tests.server.conftest import Served
from tests.server.postgres import shared_cluster
from tests.server.sockets import Refused


async def keys_of(wire):
    return {link["link"]: link["key"] for link in (await wire.ask("links"))["links"]}


async def seat(served, gm, name, role):
    made = (await gm.do("seat.create", name=name, role=role))["created"]
    return await served.join((await keys_of(gm))[made])


async def test_view_as_shows_only_the_cards_that_the_gm_may_read_too(served):
    keys = served.table()
    gm = await served.join(keys["gm"])
    alice, _ = [await seat(served, gm, name, "player") for name in ("Alice", "Bob")]
    early = await served.join(keys["gm"], view_as=alice.seat)
    for text in ("/sr 1d1 + 776", "/w Bob psst", "/w gm help"):
        await alice.do("chat.say", text=text)
    late = await served.join(keys["gm"], view_as=alice.seat)
    assert [card["privacy"] for card in alice.view["log"][-3:]] == ["self", "whisper", "whisper"]
    for looking in (early, late):
        assert (await looking.sync())["log"] == [*alice.view["log"][:-3], alice.view["log"][-1]]
        await looking.ask("log")
        await looking.ask("log-export")
        assert not any(b"psst" in frame or b"1d1 + 776" in frame for frame in looking.frames)


async def test_a_co_gm_is_never_told_another_gms_key(served):
    keys = served.table()
    gm = await served.join(keys["gm"])
    alice, dana, eve = [await seat(served, gm, *each) for each in (("Alice", "player"), ("Dana", "gm"), ("Eve", "gm"))]
    assert set(await keys_of(dana)) == {"player", "spectator", alice.seat, dana.seat}
    for other in ("gm", eve.seat):
        looking = await served.join(dana.welcome["key"], view_as=other)
        assert not {"gm", eve.seat} & set(await keys_of(looking))
    assert "key" not in await dana.do("link.replace", link=eve.seat)


async def test_removing_a_co_gm_can_replace_every_link_that_they_knew(served):
    gm = await served.join(served.table()["gm"])
    alice, dana = await seat(served, gm, "Alice", "player"), await seat(served, gm, "Dana", "gm")
    known = await keys_of(dana)
    await gm.do("seat.remove", seat=dana.seat, replace_links=True)
    assert await alice.closed() == 4401
    for key in known.values():
        with pytest.raises(Refused, match="forbidden"):
            await served.join(key)
    assert (await served.join((await keys_of(gm))[alice.seat])).seat == alice.seat


async def test_with_postgresql_down_only_the_log_says_where_it_is(caplog):
    cluster = shared_cluster()
    served = Served(cluster.new_database())
    await served.start()
    gm = await served.join(served.table()["gm"])
    cluster.stop()
    try:
        for attempt in (served.join("any key"), served.join("another"), gm.do("chat.say", text="Hi"), gm.ask("log")):
            with pytest.raises(Refused, match="unavailable") as refused:
                await attempt
            assert "database" in refused.value.message
            assert not any(part in refused.value.message for part in ("127.0.0.1", str(cluster.port), "fracas"))
        assert str(cluster.port) in caplog.text
    finally:
        cluster.start()
        await served.stop()
