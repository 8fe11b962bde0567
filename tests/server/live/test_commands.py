"""Commands and queries over real sockets, on a real database."""

import asyncio
import random

import msgpack
import pytest

from fracas_server.table import schedule
from tests.server.sockets import Refused
from tests.server.table.duel import Duel
from tests.server.table.rights import COMMANDS, HOST, QUERIES
from tests.server.table.tabletop import RULE_SETS, SeededChance


class Party:
    """A table with no combat, where Alice plays Bobbi."""

    @classmethod
    async def at(cls, served):
        party, keys = cls(), served.table(demo=False)
        party.keys, party.gm = keys, await served.join(keys["gm"])
        party.alice, party.spectator = (
            await served.join(keys["player"], name="Alice"),
            await served.join(keys["spectator"]),
        )
        party.bobbi = (await party.gm.do("token.create", name="Bobbi", at=[1, 1], owner=party.alice.seat))["created"]
        party.everyone = party.gm, party.alice, party.spectator
        await party.settle()
        return party

    async def settle(self):
        """Everyone has read all that came before. Spectators' updates may lag, so a line of chat marks the end."""
        mark = f"Mark {len(self.gm.frames)}"
        await self.gm.do("chat.say", text=mark)
        for wire in self.everyone:
            await wire.until(lambda view: view["log"] and view["log"][-1]["text"] == mark)


@pytest.fixture
async def party(served):
    return await Party.at(served)


async def test_the_senders_update_comes_before_its_done(party):
    do = {"type": "token.move", "token": party.bobbi, "to": [2, 3]}
    await party.alice.send({"type": "command", "id": "m1", "do": do})
    update, done = await party.alice.receive(), await party.alice.receive()
    assert update == {"type": "update", "set": [[["tokens", party.bobbi, "at"], [2, 3]]]}
    assert done == {"type": "done", "id": "m1"}


async def test_an_undo_unsets_what_was_made_and_retracts_its_cards(party):
    viktor = (await party.gm.do("token.create", name="Viktor", at=[2, 1], sheet={"str": 9}))["created"]
    await party.gm.do("combat.start")
    begins = party.gm.view["log"][-1]["id"]
    await party.alice.sync()
    await party.gm.do("ruling.undo")
    assert (await party.alice.receive())["retract"] == [begins]
    await party.gm.do("ruling.undo")
    assert await party.alice.receive() == {"type": "update", "unset": [["tokens", viktor]]}


async def test_a_resent_command_applies_once_also_after_an_undo_and_a_restart(served, party):
    create = {"type": "token.create", "id": "c1", "name": "Olga", "at": [3, 3]}
    first = await party.gm.do(**create)
    assert await party.gm.do(**create) == first
    assert len(party.gm.view["tokens"]) == 2
    await party.gm.do("ruling.undo")
    await served.restart()
    gm = await served.join(party.keys["gm"])
    assert await gm.do(**create) == first
    assert list((await gm.sync())["tokens"]) == [party.bobbi]


async def test_a_resent_command_gets_its_done_though_it_would_now_be_refused(party):
    first = await party.gm.do("token.delete", id="d1", token=party.bobbi)
    assert await party.gm.do("token.delete", id="d1", token=party.bobbi) == first


async def test_one_id_sent_on_two_sockets_at_once_applies_once(served, party):
    tablet = await served.join(party.alice.welcome["key"])
    await asyncio.gather(*(wire.do("chat.say", id="s1", text="Once") for wire in (party.alice, tablet)))
    await party.gm.do("chat.say", id="s1", text="Another seat's id is its own")
    assert [card["text"] for card in party.gm.view["log"][1:]] == ["Once", "Another seat's id is its own"]


async def test_a_refused_id_can_be_used_again(party):
    with pytest.raises(Refused, match="illegal"):
        await party.alice.do("token.move", id="m1", token=party.bobbi, to=[99, 0])
    await party.alice.do("token.move", id="m1", token=party.bobbi, to=[9, 0])
    assert party.alice.view["tokens"][party.bobbi]["at"] == [9, 0]


def command(type, **fields):
    return {"type": "command", "id": "bad", "do": {"type": type, **fields}}


async def test_bad_input_is_refused_with_its_cause_changes_nothing_and_disturbs_nobody(served, party):
    new = {"name": "X", "at": [1, 1]}
    bad = [
        (b"", None, "invalid", "msgpack"),
        (b"\xc1", None, "invalid", "msgpack"),
        (msgpack.packb(command("ruling.undo"))[:-3], None, "invalid", "msgpack"),
        (b"\x91" * 5000 + b"\x01", None, "invalid", "nested"),
        ('{"type": "command"}', None, "invalid", "binary"),
        ([1, 2], None, "invalid", "map"),
        ({}, None, "invalid", "type"),
        ({"type": "hello", "key": party.keys["gm"]}, None, "invalid", "already"),
        ({"type": "command", "do": {"type": "ruling.undo"}}, None, "invalid", "id"),
        ({"type": "command", "id": 7, "do": {"type": "ruling.undo"}}, None, "invalid", "id"),
        ({"type": "shout", "id": "bad"}, "bad", "invalid", "shout"),
        ({"type": "command", "id": "bad"}, "bad", "invalid", "do"),
        ({"type": "query", "id": "bad", "ask": {"type": "secrets"}}, "bad", "invalid", "secrets"),
        (command("token.mvoe"), "bad", "invalid", "token.move"),
        (command("token.create", at=[1, 1]), "bad", "invalid", "name"),
        (command("token.create", **new, hiden=True), "bad", "invalid", "hidden"),
        (command("token.create", name="X", at=[1.5, 1]), "bad", "invalid", "at"),
        (command("token.create", **new, elevation=float("nan")), "bad", "invalid", "elevation"),
        (command("token.create", **new, sheet={"str": 99}), "bad", "invalid", "str"),
        (command("token.create", **new, sheet={"str": msgpack.ExtType(1, b"x")}), "bad", "invalid", ""),
        (command("token.move", token="nothing", to=[1, 1]), "bad", "not-found", "token"),
        (command("combat.act", action="punch"), "bad", "illegal", "no combat"),
        (command("prompt.answer", prompt="old", choice="block"), "bad", "stale", "prompt"),
        (command("table.create", name="X", rules="t2k"), "bad", "forbidden", "host"),
    ]
    before, heard = (await served.join(party.keys["gm"])).view, [len(wire.frames) for wire in party.everyone[1:]]
    for frame, id, code, words in bad:
        await party.gm.socket.send(frame if isinstance(frame, bytes | str) else msgpack.packb(frame))
        refusal = await party.gm.receive()
        assert (refusal["type"], refusal["id"], refusal["code"]) == ("refused", id, code), frame
        assert words in refusal["message"], frame
    assert (await served.join(party.keys["gm"])).view == before
    await party.settle()
    assert [len(wire.frames) - 1 for wire in party.everyone[1:]] == heard


async def test_a_spectator_a_gm_looking_on_and_the_host_can_send_none_of_a_tables_commands(served, party):
    host, looking = await served.join(served.host_key), await served.join(party.keys["gm"], view_as=party.alice.seat)
    for name, (who, example) in COMMANDS.items():
        fields = example(Duel())
        for wire in (party.spectator, looking, *([] if who == HOST else [host])):
            with pytest.raises(Refused, match="forbidden"):
                await wire.do(name, **fields)
    for name, (_, example) in QUERIES.items():
        if name not in ("tables", "address"):
            with pytest.raises(Refused, match="forbidden"):
                await host.ask(name, **example(Duel()))


async def test_only_the_gm_exports_or_simulates(party):
    for query in ("export", "simulate"):
        for wire in (party.alice, party.spectator):
            with pytest.raises(Refused, match="forbidden"):
                await wire.ask(query)
    assert not (await party.gm.ask("export"))["url"].startswith(("/", "http"))
    with pytest.raises(Refused, match="two sides"):
        await party.gm.ask("simulate")


async def test_a_fight_is_simulated_on_a_private_scene_before_any_combat(party):
    await party.gm.do("scene.create", name="The cellar")
    for column, side in enumerate(("Wolves", "Bears")):
        await party.gm.do("token.create", name=side, side=side, at=[column, 0])
    result = await party.gm.ask("simulate", fights=3)
    assert (result["fights"], set(result["wins"])) == (3, {"Wolves", "Bears"})


async def test_the_clock_is_the_one_that_the_welcome_gave(party):
    assert (await party.spectator.ask("clock"))["now"] >= party.spectator.welcome["now"]


async def test_the_host_makes_a_table_once_and_lists_it(served):
    host = await served.join(served.host_key)
    create = {"type": "table.create", "id": "t1", "name": "The pit", "rules": "adnd", "demo": True}
    done = await host.do(**create)
    assert await host.do(**create) == done
    with pytest.raises(Refused, match="t2k"):
        await host.do("table.create", name="X", rules="t2000")
    listed = await host.ask("tables")
    (table,) = listed["tables"]
    assert (table["table"], table["name"]) == (done["created"], "The pit")
    assert {each["rules"] for each in listed["rule_sets"]} >= set(RULE_SETS)
    assert (await served.join(table["keys"]["gm"])).view["offers"]


async def test_many_tables_on_one_server_keep_to_themselves(served):
    gms = [await served.join(served.table(RULE_SETS[n % 3], demo=False)["gm"]) for n in range(9)]
    made = await asyncio.gather(*(gm.do("token.create", id="1", name=f"F{n}", at=[n, 0]) for n, gm in enumerate(gms)))
    for n, gm in enumerate(gms):
        assert [token["name"] for token in (await gm.sync())["tokens"].values()] == [f"F{n}"]
    with pytest.raises(Refused, match="not-found"):
        await gms[0].do("token.delete", token=made[1]["created"])


async def test_whoever_loads_while_a_token_moves_ends_with_the_same_view_as_the_others(served, party):
    async def move():
        for column in range(20):
            await party.gm.do("token.move", token=party.bobbi, to=[column, 0])
            await party.gm.do("chat.say", text=str(column))

    async def load(key):
        return [await served.join(key) for _ in range(8)]

    _, players, spectators = await asyncio.gather(
        move(), load(party.alice.welcome["key"]), load(party.keys["spectator"])
    )
    party.everyone += (*players, *spectators)
    await party.settle()
    assert len({len(wire.frames) for wire in players}) > 1, "They all loaded at the same moment"
    assert [wire.view for wire in players] == [party.alice.view] * 8
    assert [wire.view for wire in spectators] == [party.spectator.view] * 8


async def test_two_drags_at_once_have_one_order_on_every_screen(served, party):
    async def drag(wire, row):
        for column in range(15):
            await wire.do("token.move", token=party.bobbi, to=[column, row])

    def places(wire):
        updates = [msgpack.unpackb(frame).get("set", ()) for frame in wire.frames]
        return [value for update in updates for path, value in update if path == ["tokens", party.bobbi, "at"]]

    await asyncio.gather(drag(party.gm, 2), drag(party.alice, 3))
    await party.settle()
    assert len(places(party.gm)) == 30
    assert places(party.alice) == places(party.gm)
    await served.restart()
    for wire in (*party.everyone, await served.join(party.keys["gm"])):
        assert wire.view["tokens"][party.bobbi]["at"] == places(party.gm)[-1]


async def test_a_welcome_has_the_latest_50_cards(served, party):
    for number in range(52):
        await party.alice.do("chat.say", text=str(number))
        await party.gm.do("chat.say", text="/gmr 1d6")
    late = await served.join(party.keys["spectator"])
    assert [card["text"] for card in late.view["log"]] == [str(number) for number in range(2, 52)]


async def test_spectators_are_cut_to_the_holding_screen_and_get_the_log_back_after_it(served, party):
    before = (await served.join(party.keys["spectator"])).view
    await party.gm.do("table.control", holding=True)
    await party.gm.do("chat.say", text="Off the record")
    await party.spectator.until(lambda view: view["table"]["holding"])
    late = await served.join(party.keys["spectator"])
    assert late.view == party.spectator.view
    assert (late.view["tokens"], late.view["log"]) == ({}, [])
    await party.gm.do("table.control", holding=False)
    for wire in (late, party.spectator):
        await wire.until(lambda view: not view["table"]["holding"])
        assert wire.view == before
        assert b"Off the record" not in b"".join(wire.frames)


async def test_a_prompts_timer_fires_though_the_server_restarts_meanwhile(served):
    keys = served.table()
    gm = await served.join(keys["gm"])
    await gm.do("table.control", prompt_seconds=1)
    await gm.do("token.orders", token=gm.token("Bobbi"), defend="never")
    await gm.do("ruling.turn", token=gm.token("Bobbi"))
    sure = {f"{gm.token('Bobbi')}:Attack:1": [{"label": "Sure", "value": 20}]}
    await gm.do("combat.act", action="punch", target=gm.token("Viktor"), modifiers=sure)
    ticket = gm.view["prompt"]["id"]
    await served.restart()
    gm = await served.join(keys["gm"])
    await gm.until(lambda view: (view["prompt"] or {}).get("id") != ticket)
    (card, *_) = [card for card in gm.view["log"] if card["kind"] == "action"]
    assert [step["result"] for step in card["steps"] if step["label"] == "Viktor: Defence"] == ["Block (by timer)"]


async def seeded_demo(served, rules):
    await served.restart(chance=SeededChance)
    host = await served.join(served.host_key)
    await host.do("table.create", id="demo", name="Demo", rules=rules, demo=True)
    return (await host.ask("tables"))["tables"][0]["keys"]


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_a_program_that_sends_only_random_offers_finishes_the_demo_with_no_refusal(served, rules):
    keys, rng = await seeded_demo(served, rules), random.Random(1)
    gm, spectator = await served.join(keys["gm"]), await served.join(keys["spectator"])
    for number in range(5000):
        if not gm.view["offers"]:
            break
        await gm.do(id=str(number), **rng.choice(gm.view["offers"])["do"])
    assert gm.view["combat"] is None
    assert any(token["out"] for token in gm.view["tokens"].values())
    await spectator.until(lambda view: view["combat"] is None)
    fresh = await served.join(keys["spectator"])
    assert spectator.view | {"log": spectator.view["log"][-50:]} == fresh.view


async def test_autoplay_finishes_a_fight_by_itself_and_waits_out_no_blow_for_a_bot(served, monkeypatch):
    monkeypatch.setattr(schedule, "_PACES_FOR_A_BLOW", 1e9)
    await served.restart(pace=0.001)
    gm = await served.join((await seeded_demo(served, "adnd"))["gm"])
    await gm.do("combat.autoplay", tokens=list(gm.view["tokens"]), span="fight")
    await gm.until(lambda view: view["combat"] is None)
    assert any(token["out"] for token in gm.view["tokens"].values())
