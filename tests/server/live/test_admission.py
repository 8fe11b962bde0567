"""Getting in: keys, seats, origins and viewing as someone else."""

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fracas_server.store.reads import Catalogue
from tests.server.sockets import Refused


async def close_code(wire):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await wire.receive()
    return closed.value.rcvd.code


async def test_each_link_is_welcomed_with_its_role_and_a_view(served):
    for role, key in served.table().items():
        wire = await served.join(key, name="Alice")
        welcome, view = wire.welcome, wire.view
        assert wire.socket.subprotocol == "fracas.v1"
        assert (welcome["type"], welcome["role"]) == ("welcome", role)
        assert (welcome["seat"] is None, welcome["key"] != key) == (role == "spectator", role == "player")
        assert {token["name"]: token["at"] for token in view["tokens"].values()} == {
            "Bobbi": [11, 10],
            "Viktor": [12, 10],
        }
        assert [card["text"] for card in view["log"]] == ["Combat begins"]
        assert {tuple(offer) for offer in view["offers"]} == ({("label", "do")} if role == "gm" else set())


async def test_the_player_link_gives_a_new_seat_whose_own_key_leads_back_to_it(served):
    key = served.table()["player"]
    alice, other = await served.join(key, name="Alice"), await served.join(key)
    again = await served.join(alice.welcome["key"])
    assert again.seat == alice.seat != other.seat
    assert again.view["seats"][alice.seat] == {"name": "Alice", "role": "player"}


async def test_the_same_join_gives_the_same_seat_also_after_a_restart_but_only_at_its_table(served):
    here, there = served.table()["player"], served.table()["player"]
    first = await served.join(here, name="Alice", join="j1")
    await served.restart()
    second, elsewhere = await served.join(here, name="Alice", join="j1"), await served.join(there, join="j1")
    assert (second.seat, second.welcome["key"]) == (first.seat, first.welcome["key"])
    assert len(second.view["seats"]) == 2
    assert elsewhere.welcome["key"] != first.welcome["key"]


async def test_a_join_does_not_give_away_the_new_key_of_a_seat_whose_link_was_replaced(served):
    keys = served.table()
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"], name="Alice", join="j1")
    await gm.do("link.replace", link=alice.seat)
    assert (await served.join(keys["player"], name="Mallory", join="j1")).seat != alice.seat


async def test_a_peek_says_what_a_key_opens_and_takes_no_seat(served):
    keys = served.table(name="The pit") | {"host": served.host_key}
    opens = {}
    for link, key in keys.items():
        wire = await served.open()
        await wire.send({"type": "hello", "key": key, "peek": True})
        invitation = await wire.receive()
        opens[link] = invitation["opens"], invitation["name"]
    assert opens == {
        "gm": ("seat", "The pit"),
        "player": ("join", "The pit"),
        "spectator": ("spectator", "The pit"),
        "host": ("host", None),
    }
    assert list((await served.join(keys["gm"])).view["seats"]) == ["gm"]


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        (msgpack.packb({"type": "hello", "key": "0" * 32}), "forbidden", "link"),
        (msgpack.packb({"type": "hello", "key": ""}), "invalid", "key"),
        (msgpack.packb({"type": "hello"}), "invalid", "key"),
        (msgpack.packb({"type": "hello", "key": "k", "name": 7}), "invalid", "name"),
        (msgpack.packb({"type": "command", "id": "1", "do": {"type": "ruling.undo"}}), "invalid", "hello"),
        (b"\xc1", "invalid", "msgpack"),
        ("hello", "invalid", "binary"),
    ],
    ids=["wrong key", "empty key", "no key", "bad name", "no hello", "not msgpack", "text"],
)
async def test_a_bad_hello_is_refused_with_its_cause_and_the_socket_closes_with_4401(served, frame, code, words):
    wire = await served.open()
    await wire.socket.send(frame)
    refusal = await wire.receive()
    assert (refusal["type"], refusal["id"], refusal["code"]) == ("refused", None, code)
    assert words in refusal["message"]
    assert await close_code(wire) == 4401


async def test_a_page_of_another_origin_cannot_connect_unless_it_is_allowed(served):
    await served.open(origin=f"http://127.0.0.1:{served.port}")
    for origin in ("https://other.example", "null", f"http://127.0.0.1.example:{served.port}", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            await served.open(origin=origin)
    await served.restart(origins=["https://other.example"])
    await served.open(origin="https://other.example")


@pytest.mark.parametrize("link", ["spectator", "seat", "gm"])
async def test_a_replaced_link_drops_whoever_is_on_it_at_once(served, link):
    keys = served.table()
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"], name="Alice")
    await gm.do("seat.create", name="Dana", role="gm")
    dana = await served.join(
        next(each["key"] for each in (await gm.ask("links"))["links"] if each["seat"] not in (None, "gm", alice.seat))
    )
    viewers = {"spectator": await served.join(keys["spectator"]), "seat": alice, "gm": gm}
    dropped, name = viewers.pop(link), alice.seat if link == "seat" else link
    await dana.do("link.replace", link=name)
    await dana.do("chat.say", text="Now that they are gone")
    assert await close_code(dropped) == 4401
    assert b"gone" not in b"".join(dropped.frames)
    with pytest.raises(Refused, match="forbidden"):
        await served.join(dropped.welcome["key"])
    (table,) = (await (await served.join(served.host_key)).ask("tables"))["tables"]
    new_key = Catalogue(served.engine).keys(table["table"])[name]
    assert (await served.join(new_key)).seat == dropped.seat
    for wire in viewers.values():
        await wire.until(lambda view: "gone" in view["log"][-1]["text"])


async def test_replacing_the_player_link_leaves_the_seats_that_it_gave(served):
    keys = served.table()
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"], name="Alice")
    await gm.do("link.replace", link="player")
    await alice.do("chat.say", text="Still here")
    with pytest.raises(Refused, match="forbidden"):
        await served.join(keys["player"])


async def test_whoever_replaces_their_own_link_is_told_the_new_key(served):
    gm = await served.join(served.table()["gm"])
    done = await gm.do("link.replace", link="gm")
    assert (await served.join(done["key"])).seat == "gm"


async def test_a_removed_seat_is_dropped_and_a_demoted_gm_comes_back_as_a_player(served):
    keys = served.table()
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"], name="Alice")
    key = alice.welcome["key"]
    for role in ("gm", "player"):
        await gm.do("seat.edit", seat=alice.seat, role=role)
        assert await close_code(alice) == 4503
        alice = await served.join(key)
        assert alice.welcome["role"] == role
    await gm.do("seat.remove", seat=alice.seat)
    assert await close_code(alice) == 4401
    with pytest.raises(Refused, match="forbidden"):
        await served.join(key)


async def test_the_gm_views_the_table_as_a_player_or_a_spectator_and_can_only_look(served):
    keys = served.table()
    gm, alice = await served.join(keys["gm"]), await served.join(keys["player"], name="Alice")
    for name, real in ((alice.seat, alice), ("spectator", await served.join(keys["spectator"]))):
        looking = await served.join(keys["gm"], view_as=name)
        await gm.do("token.create", name="Lurker", at=[1, 1], hidden=True)
        await gm.do("chat.say", text=name)
        for wire in (looking, real):
            await wire.until(lambda view, name=name: view["log"][-1]["text"] == name)
        assert looking.view == real.view
        with pytest.raises(Refused, match="forbidden"):
            await looking.do("chat.say", text="Boo")


async def test_viewing_as_another_and_the_holding_screen_keep_a_secret_effect(served):
    keys = served.table()
    gm, spectator = await served.join(keys["gm"]), await served.join(keys["spectator"])
    looking = await served.join(keys["gm"], view_as="spectator")
    everyone = list(gm.view["tokens"])
    for options in ({"name": "Doom", "secret": True}, {"name": "Blessed"}):
        await gm.do("ruling.edit", edit="effect", tokens=everyone, options=options)
    for wire in (looking, spectator):
        await wire.until(lambda view: "Blessed" in str(view["tokens"]))
        assert "Doom" not in str(wire.view)
    await gm.do("table.control", holding=True)
    await gm.do("ruling.edit", edit="effect", tokens=everyone, options={"name": "Hasted"})
    await spectator.until(lambda view: view["table"]["holding"])
    for wire in (spectator, await served.join(keys["spectator"])):
        assert not any(wire.view[part] for part in ("tokens", "grounds", "items", "combat", "log"))


async def test_only_a_gm_views_as_another(served):
    keys = served.table()
    alice = await served.join(keys["player"], name="Alice")
    for key in (alice.welcome["key"], keys["player"], keys["spectator"]):
        with pytest.raises(Refused, match="forbidden"):
            await served.join(key, view_as="gm")
    with pytest.raises(Refused, match="not-found"):
        await served.join(keys["gm"], view_as="nobody")


async def test_the_gm_is_told_every_key_a_player_their_own_and_a_spectator_none(served):
    keys = served.table()
    alice = await served.join(keys["player"], name="Alice")

    async def told(wire):
        return {link["key"] for link in (await wire.ask("links"))["links"]}

    assert await told(await served.join(keys["gm"])) == {*keys.values(), alice.welcome["key"]}
    assert await told(alice) == {alice.welcome["key"]}
    assert await told(await served.join(keys["spectator"])) == set()
