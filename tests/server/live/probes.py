"""Ways to look at a running server from outside."""

import asyncio
import socket
from dataclasses import replace
from typing import NamedTuple

import msgpack
from prometheus_client.parser import text_string_to_metric_families

from fracas_server.live.net.limits import LIMITS
from tests.server.sockets import PATIENCE


class Page(NamedTuple):
    status: int
    headers: dict
    body: bytes


def limits(**changes):
    return replace(LIMITS, **changes)


def narrow_socket(port):
    """It takes in so little that the server soon notices when it is not read."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
    narrow.connect(("127.0.0.1", port))
    return narrow


async def request(port, path, method="GET"):
    """The status and headers, and the stream at the start of the body."""
    reader, writer = await asyncio.open_connection(sock=narrow_socket(port))
    writer.write(f"{method} /{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    return int(status.split()[1]), dict(line.split(": ", 1) for line in lines), reader, writer


async def get(port, path, method="GET"):
    status, headers, reader, writer = await request(port, path, method)
    try:
        return Page(status, headers, await reader.read())
    finally:
        writer.close()


async def metric(port, name, **labels):
    families = text_string_to_metric_families((await get(port, "metrics")).body.decode())
    samples = [sample for family in families for sample in family.samples]
    return sum(sample.value for sample in samples if sample.name == name and sample.labels == labels)


async def metric_reaches(port, value, name, **labels):
    async with asyncio.timeout(PATIENCE):
        while await metric(port, name, **labels) != value:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def messages(wire, type=None):
    return [message for message in map(msgpack.unpackb, wire.frames) if type in (None, message["type"])]


def said(view):
    return [card["text"] for card in view["log"] if card["kind"] == "chat"]


async def presence_becomes(wire, seats, spectators):
    while await wire.next_of("presence") != {"type": "presence", "seats": sorted(seats), "spectators": spectators}:
        pass
