from tests.server.store.conftest import database_url, engine, postgres, postgres_url, sqlite

__all__ = ["database_url", "engine", "postgres", "postgres_url", "sqlite"]
