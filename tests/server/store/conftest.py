import pytest

from fracas_server.store.database import open_database
from tests.server.conftest import Served
from tests.server.postgres import database_url, postgres, postgres_url

__all__ = ["database_url", "postgres", "postgres_url"]


@pytest.fixture
def engine(database_url):
    """An empty database of each kind in turn."""
    opened = open_database(database_url)
    yield opened
    opened.dispose()


@pytest.fixture
def sqlite(empty_database):
    opened = open_database(empty_database)
    yield opened
    opened.dispose()


@pytest.fixture
async def server(database_url, tmp_path, monkeypatch):
    """In this process, on each database in turn."""
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "backups"))
    served = Served(database_url)
    await served.start()
    yield served
    await served.stop()
