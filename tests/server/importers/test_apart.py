"""A server reads a large file in a child process, with the same result as anyone else gets."""

import os
from functools import partial

import pytest

from fracas_schema.values import Refusal
from fracas_server.importers import apart, pictures, recognition
from fracas_server.live.heavy import HeavyWork
from fracas_server.live.net.limits import LIMITS
from tests.server.importers.samples import picture, read, refusal, room


@pytest.fixture
async def served_apart(monkeypatch):
    """Runs a reader as a server does, for which every file is large, and checks that it started one child."""
    monkeypatch.setattr(pictures, "_FEW_PIXELS", 0)
    monkeypatch.setattr(recognition, "_FEW_BYTES", 0)
    heavy, children, start = HeavyWork(LIMITS), [], apart.subprocess.Popen
    monkeypatch.setattr(apart.subprocess, "Popen", lambda *a, **k: children.append(a) or start(*a, **k))
    yield partial(heavy.run, "table")
    await heavy.close()
    assert len(children) == 1


@pytest.mark.parametrize("content", [room(), picture(), b"name,str\nAnna,5\n"], ids=["map", "picture", "roster"])
async def test_a_child_reads_what_the_server_would(served_apart, content):
    assert await served_apart(lambda: read(content)) == read(content)


async def test_a_childs_refusal_is_passed_on(served_apart):
    cut_short = picture()[:-30]
    assert (await served_apart(lambda: refusal(cut_short))).message == refusal(cut_short).message


def test_a_child_that_dies_is_a_refusal():
    with pytest.raises(Refusal, match="too little memory"):
        apart.read_apart(os._exit, b"")
