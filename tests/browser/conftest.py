import asyncio
import os

import pytest
from playwright.async_api import async_playwright

from tests.browser.chromium import NoChromium, launch
from tests.browser.pages.room import NearServer, Room, Server
from tests.server.conftest import empty_database, migrated_database

__all__ = ["empty_database", "migrated_database"]


@pytest.fixture(scope="session")
async def chromium():
    async with async_playwright() as playwright:
        try:
            running = await launch(playwright)
        except NoChromium as missing:
            pytest.skip(str(missing))
        yield running
        await running.close()


@pytest.fixture
async def browser(chromium):
    """A headless Chromium with no page open."""
    yield chromium
    await asyncio.gather(*(profile.close() for profile in chromium.contexts))


@pytest.fixture
async def server(empty_database, request):
    kind = Server if request.node.get_closest_marker("own_process") else NearServer
    async with kind(empty_database) as running:
        yield running


@pytest.fixture
async def room(browser, server):
    """Opens pages, and fails the test if any of them logs an error."""
    pages = Room(browser)
    yield pages
    assert pages.errors() == []


def forbid_skip_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI", "").lower() in ("true", "1"):
        _file, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"A browser test may not be skipped in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skip_in_ci((yield))
