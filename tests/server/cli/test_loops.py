"""Windows' event loops, imitated: the proactor loop's own code, over a proactor that is made of this loop's calls."""

import asyncio
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

import pytest

from fracas_server.cli import loops
from fracas_server.queries.simulator import simulate_apart
from tests.rules.bout import Bout


async def outlives_a_failed_accept(wrap):
    loop, failures, settled = asyncio.get_running_loop(), [OSError(64, "The name is gone")], asyncio.Event()

    async def accept(listener):
        if failures:
            raise failures.pop()
        return await loop.sock_accept(listener)

    def served(client, *arguments, **options):
        client.close()
        settled.set()

    windows = SimpleNamespace(
        _proactor=SimpleNamespace(accept=wrap(accept)),
        _debug=False,
        _accept_futures={},
        _make_socket_transport=served,
        call_exception_handler=lambda context: settled.set(),
        call_soon=loop.call_soon,
        is_closed=loop.is_closed,
    )
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.setblocking(False)
        BaseProactorEventLoop._start_serving(windows, asyncio.Protocol, listener)
        await asyncio.wait_for(settled.wait(), 20)
        listening = listener.fileno() != -1
        for waiting in windows._accept_futures.values():
            waiting.cancel()
        await asyncio.gather(*windows._accept_futures.values(), return_exceptions=True)
    return listening


async def test_a_client_that_gives_up_while_it_is_accepted_does_not_shut_the_others_out():
    assert await outlives_a_failed_accept(loops.persistent)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="A later Python may have mended it.")
async def test_the_imitation_has_the_fault():
    assert not await outlives_a_failed_accept(lambda accept: lambda listener: asyncio.create_task(accept(listener)))


async def test_the_simulator_runs_on_a_loop_that_has_no_subprocesses(monkeypatch):
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(type(loop), "_make_subprocess_transport", asyncio.BaseEventLoop._make_subprocess_transport)
    with pytest.raises(NotImplementedError):
        await asyncio.create_subprocess_exec(sys.executable, "-V")
    assert (await simulate_apart("t2k", {}, {}, Bout("t2k").inputs, 2, 1, print)).fights == 2


def test_only_windows_selector_loop_is_held_under_512_sockets(monkeypatch):
    assert loops.most_connections(20_000, postgresql=False) == 20_000
    monkeypatch.setattr(loops, "sys", SimpleNamespace(platform="win32"))
    assert loops.most_connections(20_000, postgresql=False) == 20_000
    assert loops.most_connections(20_000, postgresql=True) < 512
