"""`--cert` and `--key`."""

import asyncio
import hashlib
import random
import re
import ssl
import subprocess

import pytest
from sqlalchemy import insert, select
from websockets.asyncio.client import connect

from fracas_schema import sql
from fracas_schema.values import Refusal
from fracas_server.live.net.tls import tls_context
from tests.server.live.probes import limits, narrow_socket
from tests.server.sockets import ServerProcess, Wire
from tests.server.tunnel import make_certificate, tunnel

__all__ = ["tunnel"]

LARGE = random.Random(1).randbytes(1 << 20) * 12
ITS_ID = hashlib.sha256(LARGE).hexdigest()


async def join(port, certificate, key):
    options = {"ssl": ssl.create_default_context(cafile=certificate), "origin": f"https://127.0.0.1:{port}"}
    wire = Wire(await connect(f"wss://127.0.0.1:{port}/ws", subprotocols=["fracas.v1"], proxy=None, **options))
    await wire.send({"type": "hello", "key": key})
    wire.view = (await wire.receive())["view"]
    return wire


async def test_the_flags_serve_https_and_a_tunnel_still_finds_its_way_in(tunnel, empty_database, tmp_path):
    certificate, key = make_certificate(tmp_path)
    flags = ["--demo", "--share", "--no-backups", "--cert", certificate, "--key", key]
    async with ServerProcess(empty_database, *flags) as server:
        assert "backups in" not in server.greeting
        gm_key = re.search(rf"GM +https://127\.0\.0\.1:{server.port}/#(\w+)", server.greeting)[1]
        gm = await join(server.port, certificate, gm_key)
        await gm.do("chat.say", text="In secret")
        await gm.close()
        await tunnel.address()
        assert await tunnel.status_of("/healthz") == 200
        server.process.terminate()
        assert await asyncio.wait_for(server.process.wait(), 30) == 0
        await tunnel.ended()


async def test_a_quiet_socket_is_not_taken_for_stalled_and_a_large_picture_comes_whole(served, tmp_path, caplog):
    certificate, key = make_certificate(tmp_path)
    await served.restart(tls=tls_context(certificate, key), limits=limits(stall_seconds=0.1))
    gm = await join(served.port, certificate, served.table()["gm"])
    for text in ("One", "Two", "Three"):
        await gm.do("chat.say", text=text)
        await asyncio.sleep(0.15)
    await gm.close()

    await served.restart(tls=tls_context(certificate, key))
    with served.engine.begin() as connection:
        table = connection.scalar(select(sql.tables.c.id))
        connection.execute(insert(sql.pictures).values(id=ITS_ID, table_id=table, media_type="image/png", data=LARGE))
    trust = {"ssl": ssl.create_default_context(cafile=certificate), "server_hostname": "127.0.0.1"}
    reader, writer = await asyncio.open_connection(sock=narrow_socket(served.port), **trust)
    writer.write(f"GET /pictures/{ITS_ID} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert (await asyncio.wait_for(reader.read(), 30)).endswith(b"\r\n\r\n" + LARGE)
    writer.close()
    assert caplog.messages == []


def test_a_file_that_will_not_do_is_refused_with_the_cause(tmp_path):
    certificate, key = make_certificate(tmp_path)
    (other := tmp_path / "other").mkdir()
    locked, both, cut = (tmp_path / name for name in ("locked.pem", "both.pem", "cut.pem"))
    subprocess.run(["openssl", "pkey", "-in", key, "-aes128", "-passout", "pass:sesame", "-out", locked], check=True)
    both.write_bytes((certificate.read_bytes() + key.read_bytes()).replace(b"\n", b"\r\n"))
    cut.write_bytes(certificate.read_bytes()[:200])
    for files, cause in {
        (tmp_path / "none.pem", key): "none.pem: No such file",
        (key, certificate): "holds no certificate",
        (certificate, None): "holds no private key",
        (certificate, make_certificate(other)[1]): "do not belong together",
        (certificate, locked): "has a password",
        (cut, key): "damaged",
    }.items():
        with pytest.raises(Refusal, match=cause):
            tls_context(*files)
    assert isinstance(tls_context(both, None), ssl.SSLContext)
