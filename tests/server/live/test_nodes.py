"""Two nodes on one PostgreSQL database."""

import asyncio
import contextlib
import itertools

import pytest
from websockets.exceptions import ConnectionClosed

from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.transfer.exports import describe_export
from tests.server.conftest import Served
from tests.server.live.probes import get, limits, messages, presence_becomes, said
from tests.server.sockets import PATIENCE, Refused, ServerProcess, Wire

NEVER = 3600


def journal(node):
    (listing,) = Catalogue(node.engine).listings()
    return TableArchive(node.engine, listing.table).entries_after(0)


def chat_in(entries):
    return [card.text for entry in entries for card in entry.cards if card.kind == "chat"]


async def hearing_each_other(*gms):
    """Returns once notices pass both ways between these sockets' nodes."""
    for sender, hearer in itertools.permutations(gms, 2):
        async with asyncio.timeout(PATIENCE):
            for number in itertools.count():
                await sender.do("chat.say", text=(text := f"{id(sender)} {number}"))
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(hearer.until(lambda view, text=text: text in said(view)), 0.3)
                    break


class Persistent:
    """A client that does as the protocol asks: on losing its socket it connects again and resends."""

    def __init__(self, key, ports):
        self.key, self.ports, self.wire, self.done = key, itertools.cycle(ports), None, []

    async def say(self, text):
        async with asyncio.timeout(3 * PATIENCE):
            while text not in self.done:
                try:
                    self.wire = self.wire or await Wire.join(next(self.ports), self.key)
                    await self.wire.do("chat.say", id=text, text=text)
                    self.done.append(text)
                except (Refused, ConnectionClosed, OSError) as failure:
                    assert not isinstance(failure, Refused) or failure.code == "unavailable"
                    self.wire = self.wire if isinstance(failure, Refused) else None
                    await asyncio.sleep(0.05)

    async def talk(self, name, times):
        for number in range(times):
            await self.say(f"{name} {number}")

    async def has_said(self, count):
        while len(self.done) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def test_players_on_each_node_act_at_once_and_see_one_history_by_notices_alone(nodes):
    one, two = await nodes(poll_seconds=NEVER)
    keys = one.table()
    gms = [await node.join(keys["gm"]) for node in (one, two)]
    await hearing_each_other(*gms)
    alice, bob = await asyncio.gather(one.join(keys["player"], name="Alice"), two.join(keys["player"], name="Bob"))

    async def talk(wire, name):
        for number in range(12):
            await wire.do("chat.say", text=f"{name} {number}")

    await asyncio.gather(talk(alice, "Alice"), talk(bob, "Bob"))
    for step in range(6):
        actor, other = gms[step % 2], gms[1 - step % 2]
        await actor.do("chat.say", text=f"Step {step}")
        if actor.view["offers"]:
            await actor.do(**actor.view["offers"][0]["do"])
        await other.until(lambda view, actor=actor: view == actor.view)
    history = chat_in(journal(one))
    for wire, name in ((alice, "Alice"), (bob, "Bob")):
        await wire.until(lambda view: "Step 5" in said(view))
        assert said(wire.view)[-30:] == history[-30:]
        assert [text for text in history if text.startswith(name)] == [f"{name} {number}" for number in range(12)]


async def test_one_offer_taken_on_both_nodes_is_played_once(nodes):
    one, two = await nodes()
    key = one.table()["gm"]
    gms = [await node.join(key) for node in (one, two)]
    offer = gms[0].view["offers"][0]["do"]
    outcomes = await asyncio.gather(*(gm.do(**offer) for gm in gms), return_exceptions=True)
    assert sorted(each.code if isinstance(each, Refused) else each["type"] for each in outcomes) == ["done", "stale"]


async def test_one_command_or_one_join_sent_to_both_nodes_is_applied_once(nodes):
    one, two = await nodes()
    keys = one.table(demo=False)
    gms = [await node.join(keys["gm"]) for node in (one, two)]
    first, second = await asyncio.gather(*(gm.do("token.create", id="same", name="Ogre", at=[1, 1]) for gm in gms))
    assert first == second
    assert [list(gm.view["tokens"]) for gm in gms] == [[first["created"]]] * 2
    here, there = await asyncio.gather(*(node.join(keys["player"], join="same") for node in (one, two)))
    assert (here.seat, here.welcome["key"]) == (there.seat, there.welcome["key"])


async def test_a_missed_notice_heals_by_the_poll(nodes, deaf):
    one, two = await nodes(poll_seconds=0.05)
    keys = one.table()
    gm, watcher = await one.join(keys["gm"]), await two.join(keys["spectator"])
    await gm.do("chat.say", text="Unannounced")
    await watcher.until(lambda view: said(view))
    assert said(watcher.view) == ["Unannounced"]


async def test_a_node_that_is_behind_catches_up_before_it_refuses_or_welcomes(nodes, deaf):
    one, two = await nodes(poll_seconds=NEVER)
    keys = one.table(demo=False)
    here, there = await one.join(keys["gm"]), await two.join(keys["gm"])
    ogre = (await here.do("token.create", name="Ogre", at=[1, 1]))["created"]
    await there.do("token.move", token=ogre, to=[2, 2])
    assert (await one.join(keys["spectator"])).view["tokens"][ogre]["at"] == [2, 2]


async def test_a_replaced_link_is_dead_on_both_nodes(nodes):
    one, two = await nodes(poll_seconds=0.05)
    keys = one.table()
    gm, watchers = await one.join(keys["gm"]), [await node.join(keys["spectator"]) for node in (one, two)]
    await gm.do("link.replace", link="spectator")
    for node, watcher in zip((one, two), watchers, strict=True):
        with pytest.raises(Refused, match="forbidden"):
            await node.join(keys["spectator"])
        assert await watcher.closed() == 4401


@pytest.mark.parametrize(
    "attempt",
    [{"type": "query", "ask": {"type": "links"}}, {"type": "command", "do": {"type": "chat.say", "text": "Hi"}}],
)
async def test_a_replaced_link_can_do_nothing_on_a_node_that_has_not_heard_yet(nodes, deaf, attempt):
    one, two = await nodes(poll_seconds=NEVER)
    key = one.table()["gm"]
    gm, thief = await one.join(key), await two.join(key)
    new_key = (await gm.do("link.replace", link="gm"))["key"]
    await thief.send({"id": "1", **attempt})
    assert await thief.closed() == 4401
    assert not any(new_key.encode() in frame for frame in thief.frames)
    assert chat_in(journal(one)) == []


async def test_a_prompts_timer_fires_once_though_both_nodes_hold_it(nodes):
    one, two = await nodes(poll_seconds=0.05)
    keys = one.table()
    gm, other = await one.join(keys["gm"]), await two.join(keys["gm"])
    alice = await two.join(keys["player"])
    for token in list(gm.view["tokens"]):
        await gm.do("token.edit", token=token, owner=alice.seat)
    await gm.do("table.control", prompt_seconds=1, physical_dice=True)
    for token in list(gm.view["tokens"]):
        await gm.do("token.orders", token=token, physical=True)
    await gm.do(**gm.view["offers"][0]["do"])
    prompt = gm.view["prompt"]["id"]
    await other.until(lambda view: view["prompt"])
    for wire in (gm, other):
        await wire.until(lambda view: not view["prompt"] or view["prompt"]["id"] != prompt)
    await gm.do("table.control", paused=True)
    await other.until(lambda view: view == gm.view)
    assert len([entry for entry in journal(one) if prompt in entry.command]) == 1


async def test_presence_and_pings_cross_nodes(nodes):
    one, two = await nodes(poll_seconds=0.05, presence_seconds=3)
    keys = one.table()
    gm, _ = await one.join(keys["gm"], presence=True), await one.join(keys["spectator"])
    await presence_becomes(gm, ["gm"], 1)
    alice, watcher = await two.join(keys["player"], presence=True), await two.join(keys["spectator"])
    for wire in (gm, alice):
        await presence_becomes(wire, ["gm", alice.seat], 2)
    await alice.send({"type": "ping", "at": [4, 5]})
    assert await gm.next_of("pinged") == {"type": "pinged", "seat": alice.seat, "at": [4, 5]}
    await watcher.close()
    await presence_becomes(alice, ["gm", alice.seat], 1)
    assert len(messages(alice, "pinged")) == 1


async def test_an_export_asked_of_one_node_is_fetched_from_the_other_and_is_then_used_up_on_both(nodes):
    one, two = await nodes(poll_seconds=NEVER)
    key = one.table(name="Night raid")["gm"]
    gm, other = await one.join(key, presence=True), await two.join(key)
    await hearing_each_other(gm, other)
    url = (await gm.ask("export"))["url"]
    assert describe_export((await get(two.port, url)).body).name == "Night raid"
    # A node's notices come in order.
    await other.send({"type": "ping", "at": [1, 1]})
    await gm.next_of("pinged")
    assert [(await get(node.port, url)).status for node in (one, two)] == [404, 404]


async def test_killing_a_node_loses_nothing_and_its_presence_expires(postgres_url):
    survivor = Served(postgres_url)
    await survivor.start(limits=limits(poll_seconds=0.05, presence_seconds=1))
    try:
        keys = survivor.table()
        async with ServerProcess(postgres_url) as doomed:
            gm = await survivor.join(keys["gm"], presence=True)
            await Wire.join(doomed.port, keys["spectator"])
            await presence_becomes(gm, ["gm"], 1)
            clients = [Persistent(keys["gm"], [doomed.port, survivor.port]) for _ in range(3)]
            talk = asyncio.gather(*(client.talk(f"Client {n}", 12) for n, client in enumerate(clients)))
            await clients[0].has_said(4)
            await doomed.kill()
            await talk
        history = chat_in(journal(survivor))
        assert sorted(history) == sorted(text for client in clients for text in client.done)
        await gm.until(lambda view: said(view) == history)
        if messages(gm, "presence")[-1]["spectators"]:
            await presence_becomes(gm, ["gm"], 0)
    finally:
        await survivor.stop()


async def test_a_crash_of_postgresql_shows_in_health_and_loses_nothing(nodes, postgres):
    one, two = await nodes(poll_seconds=0.2)
    key = one.table()["gm"]
    clients = [Persistent(key, [node.port]) for node in (one, two)]
    talk = asyncio.gather(*(client.talk(f"Client {n}", 15) for n, client in enumerate(clients)))
    await clients[0].has_said(4)
    try:
        await asyncio.to_thread(postgres.stop, crash=True)
        assert (await get(one.port, "healthz")).status == 503
        with pytest.raises(Refused, match="unavailable"):
            await two.join(key)
    finally:
        await asyncio.to_thread(postgres.start)
    await talk
    history = chat_in(journal(one))
    assert sorted(history) == sorted(text for client in clients for text in client.done)
    for client in clients:
        await client.wire.until(lambda view: said(view) == history)
        await client.wire.close()
    assert [(await get(node.port, "healthz")).status for node in (one, two)] == [200, 200]


@pytest.mark.usefixtures("deaf")
async def test_a_table_that_is_open_on_another_node_is_renamed_copied_and_deleted(nodes, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path))
    one, two = await nodes(poll_seconds=0.05)
    keys, host = one.table(), await one.join(one.host_key)
    gm, table = await two.join(keys["gm"]), (await host.ask("tables"))["tables"][0]["table"]
    await gm.do("table.control", delay=300)
    await gm.do("chat.say", text="Evening")
    await host.do("table.rename", table=table, name="Pier")
    await host.do("table.archive", table=table)
    await gm.until(lambda view: view["table"]["name"] == "Pier")
    assert said((await one.join(keys["spectator"])).view) == []
    await host.do("table.copy", table=table)
    await host.do("table.delete", table=table)
    assert ((await gm.next_of("refused"))["message"], await gm.closed()) == ("This table has been deleted.", 4401)
    (copy,) = (await host.ask("tables"))["tables"]
    assert said((await two.join(copy["keys"]["gm"])).view) == ["Evening"]


@pytest.mark.usefixtures("deaf")
async def test_spectators_on_another_node_are_as_far_behind_and_are_cut_off_as_soon(nodes):
    one, two = await nodes(poll_seconds=0.05)
    keys = one.table()
    gm, spectator = await one.join(keys["gm"]), await two.join(keys["spectator"])
    await gm.do("table.control", delay=300)
    await gm.do("chat.say", text="later")
    await gm.do("table.control", holding=True)
    await spectator.until(lambda view: view["table"]["holding"])
    await gm.do("table.control", holding=False)
    await spectator.until(lambda view: not view["table"]["holding"])
    assert not any(b"later" in frame for frame in spectator.frames)
    await gm.do("table.control", delay=0)
    await spectator.until(lambda view: said(view) == ["later"])
