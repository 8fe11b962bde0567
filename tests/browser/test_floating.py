"""Menus and tooltips open beside their buttons, and inside the window."""

import pytest
from playwright.async_api import expect

from tests.browser.pages.gm import attack, begin_duel, change_step
from tests.browser.pages.room import DESKTOP, PHONE

GAP = 8


async def edges(locator):
    box = await locator.bounding_box()
    return {"left": box["x"], "top": box["y"], "right": box["x"] + box["width"], "bottom": box["y"] + box["height"]}


def near(pixels):
    return pytest.approx(pixels, abs=1)


async def test_a_box_flips_or_shifts_to_stay_in_the_window_and_a_ruling_leaves_its_card_in_sight(server, room):
    table = await server.new_table()
    await begin_duel(table)
    await attack(table, "punch")
    gm = await room.enter(table, "gm")
    menu = gm.page.get_by_role("menu")

    await gm.button("Ruler").hover()
    button, tip = await edges(gm.button("Ruler")), await edges(gm.page.get_by_role("tooltip"))
    assert tip["left"] == near(button["right"] + GAP)
    assert tip["top"] + tip["bottom"] == pytest.approx(button["top"] + button["bottom"], abs=2)

    card = gm.log.locator(".card-action").last
    await card.locator(".card-text").click()
    form = await change_step(gm, card)
    assert (await edges(form))["right"] == near((await edges(card))["left"] - GAP)
    await gm.page.keyboard.press("Escape")
    await expect(form).to_be_hidden()

    for device in (DESKTOP, PHONE):
        await gm.page.set_viewport_size(device["viewport"])
        for name in ("Token menu", "Table menu"):
            await gm.button(name).click()
            button, box = await edges(gm.button(name)), await edges(menu)
            if name == "Token menu":
                assert box["bottom"] == near(button["top"] - GAP)
            else:
                assert box["top"] == near(button["bottom"] + GAP)
                assert box["right"] == near(device["viewport"]["width"] - GAP)
            await gm.button(name).click()
            await expect(menu).to_be_hidden()
