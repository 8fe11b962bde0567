"""Pictures, exports, health and metrics."""

import asyncio
import hashlib
import hmac
import random

import pytest
from sqlalchemy import insert, select

from fracas_schema import sql
from fracas_server.transfer.exports import describe_export
from tests.server.live.probes import get, limits, metric, metric_reaches, request
from tests.server.sockets import Refused

LARGE = random.Random(1).randbytes(1 << 20) * 12
ITS_ID = hashlib.sha256(LARGE).hexdigest()


async def hang_large_picture(served, **changes):
    await served.restart(metrics=True, limits=limits(**changes))
    served.table()
    with served.engine.begin() as connection:
        table = connection.scalar(select(sql.tables.c.id))
        connection.execute(insert(sql.pictures).values(id=ITS_ID, table_id=table, media_type="image/png", data=LARGE))


async def test_a_slow_download_outlasts_the_time_for_a_request_and_for_closing(served):
    await hang_large_picture(served, request_seconds=1, stall_seconds=1.5)
    _, headers, reader, writer = await request(served.port, f"pictures/{ITS_ID}")
    parts = []
    for _ in range(24):
        parts.append(await reader.readexactly(len(LARGE) // 24))
        await asyncio.sleep(0.13)
    writer.close()
    assert (b"".join(parts) == LARGE, headers["Content-Length"]) == (True, str(len(LARGE)))


async def test_a_download_that_is_not_read_is_cut(served):
    await hang_large_picture(served, stall_seconds=0.2)
    *_, writer = await request(served.port, f"pictures/{ITS_ID}")
    await metric_reaches(served.port, 1, "fracas_dropped_total", reason="stalled")
    writer.close()


async def test_head_gives_a_pictures_length_without_its_bytes(served):
    await hang_large_picture(served)
    page = await get(served.port, f"pictures/{ITS_ID}", "HEAD")
    assert (page.status, page.headers["Content-Length"], page.body) == (200, str(len(LARGE)), b"")


async def test_what_is_not_there_is_not_found(served):
    pictures = ("pictures/none", "pictures/", "pictures/../app.js", "pictures/%00")
    for path in (*pictures, "exports/x", "metrics", "parts/none.js", "parts/../app.js", f"parts/{'x' * 300}.js"):
        assert (await get(served.port, path)).status == 404, path
    assert (await get(served.port, "", "DELETE")).status == 405


async def test_an_export_is_fetched_once_by_a_url_that_holds_no_key(served):
    keys = served.table(name="Night raid")
    download = await (await served.join(keys["gm"])).ask("export")
    assert (await get(served.port, download["url"], "HEAD")).status == 405
    page = await get(served.port, download["url"])
    assert describe_export(page.body).name == "Night raid"
    assert download["filename"] in page.headers["Content-Disposition"]
    assert page.headers["Cache-Control"] == "no-store"
    assert keys["gm"] not in download["url"]
    assert (await get(served.port, download["url"])).status == 404


async def test_only_a_gm_gets_an_export(served):
    keys = served.table()
    gm, player = await served.join(keys["gm"]), await served.join(keys["player"])
    for wire in (player, await served.join(keys["spectator"])):
        with pytest.raises(Refused, match="forbidden"):
            await wire.ask("export")
    table, _, until, nonce, seal = (await gm.ask("export"))["url"].removeprefix("exports/").split(".")
    claim = f"{table}.{player.seat}.{until}.{nonce}"
    own_seal = hmac.new(player.welcome["key"].encode(), claim.encode(), "sha256").hexdigest()[:32]
    for ticket in (f"{claim}.{own_seal}", f"{table}.gm.{int(until) + 1}.{nonce}.{seal}"):
        assert (await get(served.port, f"exports/{ticket}")).status == 404


async def test_an_exports_url_dies_with_time_and_with_its_link(served):
    keys = served.table()
    gm = await served.join(keys["gm"])
    url = (await gm.ask("export"))["url"]
    new_key = (await gm.do("link.replace", link="gm"))["key"]
    assert (await get(served.port, url)).status == 404
    await served.restart(limits=limits(download_seconds=0.01))
    url = (await (await served.join(new_key)).ask("export"))["url"]
    await asyncio.sleep(0.02)
    assert (await get(served.port, url)).status == 404


async def test_metrics_count_play_and_name_nobody(served):
    await served.restart(metrics=True)
    keys = served.table(name="Night raid")
    alice, _ = await served.join(keys["player"], name="Alice"), await served.join(keys["spectator"])
    await alice.do("chat.say", text="Hello")
    with pytest.raises(Refused):
        await alice.do("combat.end")
    assert await metric(served.port, "fracas_command_seconds_count") == 1
    assert await metric(served.port, "fracas_refusals_total", code="forbidden") == 1
    assert await metric(served.port, "fracas_clients", role="spectator") == 1
    assert await metric(served.port, "fracas_open_tables") == 1
    text = (await get(served.port, "metrics")).body.decode()
    assert not [word for word in (*keys.values(), alice.welcome["key"], alice.seat, "Alice", "Night") if word in text]
    await alice.close()
    await metric_reaches(served.port, 0, "fracas_clients", role="player")
