import asyncio

import pytest

from fracas_server.live import forecasts
from tests.server.sockets import Refused


async def test_it_is_off_until_the_gm_shows_it_and_one_simulation_serves_all_until_the_fight_changes(
    served, monkeypatch
):
    runs, simulate = [], forecasts.simulate_briefly
    monkeypatch.setattr(forecasts, "simulate_briefly", lambda *job: runs.append(job) or simulate(*job))
    monkeypatch.setattr(forecasts, "FIGHTS", 10)
    keys = served.table()
    gm, *crowd = [await served.join(keys[role]) for role in ("gm", "spectator", "spectator", "spectator")]
    with pytest.raises(Refused, match="not showing the chance of victory"):
        await crowd[0].ask("forecast")

    await gm.do("table.control", forecast=True)
    first, *others = await asyncio.gather(*(each.ask("forecast") for each in crowd))
    assert set(first["wins"]) == {token["side"] for token in gm.view["tokens"].values()}
    assert (first["fights"], sum(first["wins"].values()) + first["draws"]) == (10, pytest.approx(1))
    await gm.do("token.create", name="Lurker", at=[1, 1], hidden=True)
    others.append(await crowd[0].ask("forecast"))
    assert ([each["wins"] for each in others], len(runs)) == ([first["wins"]] * 3, 1)

    await gm.do("combat.act", action="pass")
    await crowd[0].ask("forecast")
    assert len(runs) == 2
    await gm.do("combat.end")
    assert (await crowd[0].ask("forecast"))["wins"] == {}
    await gm.do("table.control", holding=True)
    with pytest.raises(Refused, match="holding screen"):
        await crowd[0].ask("forecast")
