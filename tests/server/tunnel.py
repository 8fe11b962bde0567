"""A stand-in for `cloudflared` and the service behind it. Nothing leaves loopback, and no name is looked up.

The program only prints what it is told. The service is a proxy in the test's process, which clients are pointed at: it
ends TLS, and passes a request on if its host is that of the tunnel which is open now.
"""

import asyncio
import os
import re
import ssl
import subprocess
import sys
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect

from tests.server.postgres import unavailable
from tests.server.sockets import PATIENCE, Wire

PROGRAM = """#!{python} -IS
import socket, sys

service = socket.create_connection(("127.0.0.1", {port}))
service.sendall(" ".join(sys.argv[1:]).encode() + b"\\n")
for line in service.makefile():
    print(line, end="", file=sys.stderr, flush=True)
sys.exit(1)
"""


def make_certificate(folder, names="IP:127.0.0.1"):
    """The paths of a certificate that has signed itself, and of its key."""
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem"
    certificate = f"-x509 -days 1 -subj /CN=fracas -addext subjectAltName={names} -out fullchain.pem"
    try:
        subprocess.run(["openssl", "req", *f"{key} {certificate}".split()], cwd=folder, check=True, capture_output=True)
    except FileNotFoundError:
        unavailable("openssl is not installed.")
    return folder / "fullchain.pem", folder / "privkey.pem"


class Tunnel:
    def __init__(self, folder):
        self.host, self.arguments, self.starts = None, None, 0
        self.refusal = None
        """If set, the program prints this and ends, as it does with no network."""
        self._folder, self._program, self._clients = folder, None, set()
        self._open, self._shut = asyncio.Event(), asyncio.Event()
        certificate, key = make_certificate(folder, "DNS:*.trycloudflare.com")
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(certificate, key)
        self._trust = ssl.create_default_context(cafile=certificate)

    async def start(self):
        self._servers = [await asyncio.start_server(serve, "127.0.0.1", 0) for serve in (self._attend, self._carry)]
        control, self._port = (server.sockets[0].getsockname()[1] for server in self._servers)
        (self._folder / "cloudflared").write_text(PROGRAM.format(python=sys.executable, port=control))
        (self._folder / "cloudflared").chmod(0o755)

    def wrap(self):
        """Puts a script in front of the program, as some package managers do."""
        real = (self._folder / "cloudflared").rename(self._folder / "real")
        (self._folder / "cloudflared").write_text(f'#!/bin/sh\n"{real}" "$@"\nexit $?\n')
        (self._folder / "cloudflared").chmod(0o755)

    async def stop(self):
        for server in self._servers:
            server.close()
        if self._program:
            await self.die()

    @property
    def browser(self):
        """The options for `Room.open` of a browser that is out on the internet."""
        return {"proxy": {"server": f"http://127.0.0.1:{self._port}"}, "ignore_https_errors": True}

    async def address(self):
        """Waits until a tunnel is open. Each has a new address."""
        await asyncio.wait_for(self._open.wait(), PATIENCE)
        return f"https://{self.host}/"

    async def ended(self):
        await asyncio.wait_for(self._shut.wait(), PATIENCE)

    def log(self, line):
        self._program.write(f"2026-01-09T19:00:00Z {line}\n".encode())

    async def die(self):
        """The program fails. Fracas then starts another."""
        self.log("ERR no more connections active and exiting")
        self._program.write_eof()
        await self.ended()

    async def socket(self):
        origin, proxy = f"https://{self.host}", f"http://127.0.0.1:{self._port}"
        options = {"ssl": self._trust, "origin": origin, "subprotocols": ["fracas.v1"], "proxy": proxy}
        return Wire(await connect(f"wss://{self.host}/ws", **options))

    async def status_of(self, path):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(f"CONNECT {self.host}:443 HTTP/1.1\r\n\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
        await writer.start_tls(self._trust, server_hostname=self.host)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: {self.host}\r\n\r\n".encode())
        status = int((await reader.readline()).split()[1])
        writer.transport.abort()
        return status

    async def _attend(self, reader, writer):
        self.arguments, self.starts = (await reader.readline()).decode().split(), self.starts + 1
        if self.refusal:
            writer.write(f"{self.refusal}\n".encode())
            writer.close()
            return
        self._program, self.host = writer, f"quiet-otter-number-{self.starts}.trycloudflare.com"
        self.log("INF Terms of use are at https://www.cloudflare.com/website-terms/")
        self.log("INF Requesting new quick Tunnel on trycloudflare.com...")
        for row in ("+---+", f"|  https://{self.host}   |", "+---+"):
            self.log(f"INF {row}")
        self._shut.clear()
        self._open.set()
        with suppress(OSError):
            await reader.read()
        writer.close()
        self._program = self.host = None
        for client in self._clients:
            client.transport.abort()
        self._open.clear()
        self._shut.set()

    async def _carry(self, reader, writer):
        self._clients.add(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            if (await reader.readuntil(b"\r\n\r\n")).startswith(f"CONNECT {self.host}:443 ".encode()):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(self._tls)
                request = await reader.readuntil(b"\r\n\r\n")
                port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", self.arguments[-1])[1])
                answers, origin = await asyncio.open_connection("127.0.0.1", port)
                origin.write(request[:-2] + b"Cf-Connecting-Ip: 203.0.113.9\r\nX-Forwarded-Proto: https\r\n\r\n")
                await asyncio.gather(_pour(reader, origin), _pour(answers, writer))
        writer.close()
        self._clients.discard(writer)


async def _pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()


@pytest.fixture
async def tunnel(tmp_path_factory, monkeypatch):
    """Puts the stand-in first on PATH. Ask for it before a fixture that starts a server in its own process."""
    if os.name != "posix":
        pytest.skip("The stand-in is started by its #! line.")
    folder = tmp_path_factory.mktemp("tunnel")
    stand_in = Tunnel(folder)
    await stand_in.start()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr("fracas_server.live.share.sharing.FIRST_RETRY", 0.05)
    yield stand_in
    await stand_in.stop()
