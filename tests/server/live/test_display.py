"""The display's link, on real sockets."""

import pytest

from fracas_schema.messages import CLOSE_BAD_KEY
from tests.server.sockets import Refused


async def keys_known_to(wire):
    return {link["kind"]: link["key"] for link in (await wire.ask("links"))["links"]}


async def test_a_display_is_live_while_spectators_wait_and_ends_with_its_link(served):
    keys = served.table()
    gm = await served.join(keys["gm"])
    assert "display" not in await keys_known_to(gm)
    await gm.do("link.replace", link="display")
    await gm.do("table.control", delay=300, holding=True)
    key = (await keys_known_to(gm))["display"]
    display, spectator = await served.join(key), await served.join(keys["spectator"])

    await gm.do("combat.act", action="pass")
    assert (await display.sync())["log"][-1]["text"].endswith("passes")
    assert (await spectator.sync())["log"] == []

    assert await keys_known_to(display) == await keys_known_to(spectator) == {}
    await gm.do("display.set", invite=True)
    assert await keys_known_to(display) == {"player": keys["player"]}

    await served.restart()
    gm, display = await served.join(keys["gm"]), await served.join(key)
    assert display.view["log"][-1]["text"].endswith("passes"), "It reads what was told behind the holding screen"
    await gm.do("link.replace", link="display")
    assert await display.closed() == CLOSE_BAD_KEY
    with pytest.raises(Refused):
        await served.join(key)
