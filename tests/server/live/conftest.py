"""Two nodes on one PostgreSQL database."""

import pytest

from fracas_server.store import notices
from tests.server.conftest import Served
from tests.server.live.probes import limits
from tests.server.postgres import postgres, postgres_url

__all__ = ["postgres", "postgres_url"]


@pytest.fixture
async def nodes(postgres_url):
    """Starts two nodes with these limits."""
    pair = Served(postgres_url), Served(postgres_url)

    async def start(**changes):
        for node in pair:
            await node.start(limits=limits(**changes))
        return pair

    yield start
    for node in pair:
        await node.stop()


@pytest.fixture
def deaf(monkeypatch):
    """Every notice is lost."""

    async def listen(engine):
        yield notices.Listening()

    monkeypatch.setattr(notices, "listen", listen)
