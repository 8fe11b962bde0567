import pytest

from tests.rules.example import tavern_installed  # noqa: F401


@pytest.fixture(autouse=True, scope="module")
def _the_engine_is_tested_with_the_example(tavern_installed):  # noqa: F811
    pass
