"""The outlines of icons, over HTTP."""

import json

import pytest

from fracas_server.live.net.art import MOST_ICONS
from tests.server.live.probes import get


@pytest.fixture
async def port(served, tmp_path, monkeypatch):
    (tmp_path / "art.json").write_text(json.dumps({"troll": "M0 0h1z", "ogre": "M0 0h2z", "rat": "M0 0h3z"}))
    monkeypatch.setenv("FRACAS_STATIC", str(tmp_path))
    await served.restart()
    return served.port


async def test_a_page_gets_the_icons_that_it_names_and_no_others(port):
    status, _, body = await get(port, "art?names=troll,balrog,,../art.json,rat")
    assert (status, json.loads(body)) == (200, {"troll": "M0 0h1z", "rat": "M0 0h3z"})


async def test_too_many_at_once_are_refused(port):
    status, _, body = await get(port, f"art?names={'rat,' * MOST_ICONS}rat")
    assert (status, body) == (400, b"Ask for at most 60 icons at once.\n")
