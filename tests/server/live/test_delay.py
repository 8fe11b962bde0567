"""Spectators who are kept behind the table, on real sockets."""

import pytest

from tests.server.sockets import Refused


def said(view):
    return [card["text"] for card in view["log"] if card["kind"] == "chat"]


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
    return dict(await spectator.sync()), fights, answers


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
