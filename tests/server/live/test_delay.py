"""Spectators who are kept behind the table, on real sockets."""

from copy import deepcopy

import pytest

from fracas_server.live import forecasts
from tests.server.live.probes import said
from tests.server.sockets import Refused


@pytest.fixture
async def table(served):
    served.keys = served.table()
    served.gm = await served.join(served.keys["gm"])
    await served.gm.do("chat.say", text="before")
    return served


async def play_on(gm):
    """A line of chat, a new name, a new fight and a blow."""
    await gm.do("chat.say", text="after")
    await gm.do("token.edit", token=next(iter(gm.view["tokens"])), name="Renamed")
    await gm.do("combat.end")
    await gm.do("combat.start")
    await gm.do(**gm.view["offers"][0]["do"])


async def everything(spectator):
    """All that a spectator can find out, as it is sent."""
    fights = (await spectator.ask("fights"))["fights"]
    asks = [("log", {}), ("log-export", {}), *(("replay", {"fight": each["fight"]}) for each in fights)]
    answers = [{**await spectator.ask(kind, **fields), "id": ""} for kind, fields in asks]
    return deepcopy(await spectator.sync()), fights, answers


async def test_no_view_or_query_tells_a_spectator_of_later_play_whenever_they_join_or_after_a_restart(table):
    await table.gm.do("table.control", delay=300)
    early = await table.join(table.keys["spectator"])
    known = await everything(early)
    assert (said(known[0]), known[0]["table"]["delay"]) == (["before"], 300)

    await play_on(table.gm)
    assert await everything(early) == known
    assert await everything(await table.join(table.keys["spectator"])) == known
    await table.restart()
    assert await everything(await table.join(table.keys["spectator"])) == known


async def test_a_card_that_is_taken_back_later_is_still_in_a_delayed_log_in_its_place(table):
    gm = table.gm
    await gm.do("combat.end")
    await gm.do("chat.say", text="last")
    await gm.do("table.control", delay=300)
    log = (await table.join(table.keys["spectator"])).view["log"]
    await gm.do("ruling.undo")
    assert log[-2]["id"] not in [card["id"] for card in gm.view["log"]]

    late = await table.join(table.keys["spectator"])
    assert (await late.ask("log"))["cards"] == log
    for place in (-1, -2):
        assert (await late.ask("log", before=log[place]["id"]))["cards"] == log[:place]


async def test_play_reaches_spectators_when_the_delay_has_passed_and_at_once_when_it_is_lifted(table):
    spectator = await table.join(table.keys["spectator"])
    await table.gm.do("table.control", delay=1)
    await table.gm.do("chat.say", text="soon")
    await spectator.until(lambda view: said(view) == ["before", "soon"])

    await table.gm.do("table.control", delay=300)
    await play_on(table.gm)
    assert said(await spectator.sync()) == ["before", "soon"]
    await table.gm.do("table.control", delay=0)
    await spectator.until(lambda view: "after" in said(view))
    assert await spectator.sync() == (await table.join(table.keys["spectator"])).view


async def test_the_holding_screen_does_not_wait_and_what_is_done_behind_it_never_airs(table):
    spectator = await table.join(table.keys["spectator"])
    await table.gm.do("table.control", delay=300)
    await table.gm.do("table.control", holding=True)
    view = await spectator.sync()
    assert (view["table"]["holding"], view["tokens"], view["log"]) == (True, {}, [])
    with pytest.raises(Refused, match="holding screen"):
        await spectator.ask("fights")

    await table.gm.do("chat.say", text="off air")
    await table.gm.do("table.control", holding=False)
    await spectator.until(lambda view: said(view) == ["before"])
    await table.gm.do("chat.say", text="back")
    await table.gm.do("table.control", delay=0)
    await spectator.until(lambda view: said(view) == ["before", "back"])


async def test_a_gm_viewing_as_a_spectator_is_behind_and_the_display_is_not(table):
    gm = table.gm
    await gm.do("link.replace", link="display")
    key = next(each["key"] for each in (await gm.ask("links"))["links"] if each["link"] == "display")
    display = await table.join(key)
    await gm.do("table.control", delay=300)
    onlooker = await table.join(table.keys["gm"], view_as="spectator")
    known = await everything(onlooker)
    await play_on(gm)
    assert await everything(onlooker) == known
    await gm.do("table.control", holding=True)
    assert "Renamed" in [token["name"] for token in (await display.sync())["tokens"].values()]


async def test_the_chance_of_victory_is_as_late_as_the_board_and_no_player_can_ask_for_it(table, monkeypatch):
    monkeypatch.setattr(forecasts, "FIGHTS", 2)
    gm, player = table.gm, await table.join(table.keys["player"], name="Ana")
    await gm.do("table.control", delay=300, forecast=True)
    spectator = await table.join(table.keys["spectator"])
    await gm.do("combat.end")
    assert [(await each.ask("forecast"))["fights"] for each in (gm, spectator)] == [0, 2]
    assert (await spectator.ask("recap"))["over"] is False
    with pytest.raises(Refused, match="for spectators and the GM"):
        await player.ask("forecast")


async def test_a_correction_airs_in_its_turn_and_leaves_the_view_that_a_newcomer_gets(table):
    gm, spectator = table.gm, await table.join(table.keys["spectator"])
    await gm.do(**gm.view["offers"][0]["do"])
    while gm.view["prompt"]:
        await gm.do(**gm.view["offers"][0]["do"])
    card = next(card for card in gm.view["log"] if card["kind"] == "action")
    await gm.do("table.control", delay=300)
    known = await everything(spectator)
    await gm.do("ruling.veto", card=card["id"])
    assert card["id"] not in [each["id"] for each in gm.view["log"]]
    assert await everything(spectator) == known
    await gm.do("table.control", delay=0)
    await spectator.until(lambda view: view["table"]["delay"] == 0)
    assert await spectator.sync() == (await table.join(table.keys["spectator"])).view
    assert card["id"] not in [each["id"] for each in spectator.view["log"]]
