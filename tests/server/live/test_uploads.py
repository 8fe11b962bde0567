"""Files sent in chunks over a socket."""

import io

import pytest
from PIL import Image

from fracas_server.live.net.limits import UploadLimits
from tests.server.importers.samples import picture
from tests.server.live.probes import get, limits, metric, metric_reaches
from tests.server.sockets import Refused

MB = 1 << 20
PNG = picture(64, 48)


def chunk(size, offset=0, data=b"x", upload="u"):
    return dict(type="upload", id="c", upload=upload, filename="map.png", size=size, offset=offset, data=data)  # noqa: C408


@pytest.fixture
async def keys(served):
    await served.restart(metrics=True)
    return served.table(demo=False)


async def test_a_picture_sent_in_chunks_is_served_to_anyone_and_cannot_run_as_a_page(served, keys):
    gm = await served.join(keys["gm"])
    await gm.upload("map", PNG, "map.png", chunk=20)
    await gm.do("scene.picture", upload="map")
    page = await get(served.port, f"pictures/{gm.view['scene']['picture']['id']}")
    assert Image.open(io.BytesIO(page.body)).size == (64, 48)
    assert page.headers["Content-Type"].startswith("image/")
    assert "immutable" in page.headers["Cache-Control"]
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Content-Security-Policy"] == "default-src 'none'; sandbox"


async def test_an_upload_is_only_for_its_own_socket_and_only_once_it_is_whole(served, keys):
    gm, other_tab = await served.join(keys["gm"]), await served.join(keys["gm"])
    await gm.upload("whole", PNG)
    await gm.reply(chunk(len(PNG) + 1, data=PNG, upload="part"))
    for wire, upload in ((other_tab, "whole"), (gm, "part")):
        with pytest.raises(Refused, match="not-found"):
            await wire.do("scene.picture", upload=upload)
    assert (await gm.ask("import", upload="whole"))["type"] == "answer"


@pytest.mark.parametrize(("link", "most"), [("gm", 128), ("player", 10)])
async def test_too_large_a_file_is_refused_at_its_first_chunk(served, keys, link, most):
    wire = await served.join(keys[link])
    await wire.reply(chunk(most * MB))
    with pytest.raises(Refused, match=f"limit: “map.png” is too large.* {most} MB"):
        await wire.reply(chunk(most * MB + 1))
    assert await metric(served.port, "fracas_upload_bytes") == 0


async def test_one_who_only_watches_may_not_upload(served, keys):
    for key, hello in ((keys["spectator"], {}), (keys["gm"], {"view_as": "gm"})):
        with pytest.raises(Refused, match="forbidden"):
            await (await served.join(key, **hello)).reply(chunk(1))


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (chunk(3, offset=2), "must have offset 1"),
        (chunk(4, offset=1), "and size 3"),
        (chunk(3, offset=1, data=b"xxx"), "longer than its stated size"),
        (chunk(3, offset=1, data=b""), "must not be empty"),
    ],
)
async def test_a_chunk_that_does_not_fit_is_refused_and_the_file_is_dropped(served, keys, second, cause):
    gm = await served.join(keys["gm"])
    await gm.reply(chunk(3))
    with pytest.raises(Refused, match=f"invalid: .*{cause}"):
        await gm.reply(second)
    with pytest.raises(Refused, match="Begin at offset 0"):
        await gm.reply(chunk(3, offset=1))
    assert await metric(served.port, "fracas_upload_bytes") == 0


async def test_a_socket_keeps_its_latest_eight_files_until_it_closes(served, keys):
    gm = await served.join(keys["gm"])
    for number in range(9):
        await gm.upload(f"file {number}", PNG)
    assert await metric(served.port, "fracas_upload_bytes") == 8 * len(PNG)
    with pytest.raises(Refused, match="not-found"):
        await gm.do("scene.picture", upload="file 0")
    await gm.close()
    await metric_reaches(served.port, 0, "fracas_upload_bytes")


async def test_players_who_fill_their_share_of_memory_do_not_keep_the_gm_from_uploading(served):
    await served.restart(metrics=True, limits=limits(player_uploads=UploadLimits(file=10, socket=15, server=19)))
    keys = served.table()
    alice, bob, gm = [await served.join(keys[link]) for link in ("player", "player", "gm")]
    await alice.upload("first", bytes(9))
    await alice.upload("second", bytes(10))
    assert await metric(served.port, "fracas_upload_bytes") == 10
    with pytest.raises(Refused, match="limit: The server is holding"):
        await bob.upload("his", bytes(10))
    await gm.upload("map", bytes(1000))
