"""Draws the home screen's icons from icon.svg. A phone may crop all but a circle four fifths as wide."""

import asyncio
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.chromium import launch

SOURCE = Path(__file__).parents[3] / "client-js/src"
STYLE = "<style>body { margin: 16vw; background: #151820 } svg { display: block }</style>"


async def main():
    async with async_playwright() as playwright:
        page = await (await launch(playwright)).new_page()
        await page.set_content(STYLE + (SOURCE / "icon.svg").read_text("utf-8"))
        for size in (192, 512):
            await page.set_viewport_size({"width": size, "height": size})
            await page.screenshot(path=SOURCE / f"icon-{size}.png")


if __name__ == "__main__":
    asyncio.run(main())
