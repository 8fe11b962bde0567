"""Writes the pictures of docs/board.md: python -m tests.browser.screenshots.board"""

import asyncio

from tests.browser.pages.board import WINDOW, hold_and_drag, inn, show_map, take_tool, token, wall
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save


def zone(kind, value, columns, rows):
    return {"type": "zone.paint", "kind": kind, "value": value, "cells": [[x, y] for x in columns for y in rows]}


async def furnish(table):
    ana = await table.id_of("seats", "Ana")
    await show_map(table, inn())
    view = await table.arrange(
        wall(*WINDOW, kind="window"),
        wall((15, 6), (15, 8)),
        wall((15, 8), (15, 9), kind="door", secret=True),
        wall((15, 9), (15, 10)),
        zone("cover", 2, range(3, 8), [9]),
        zone("footing", 1, range(7, 10), [5, 6]),
        zone("light", 3, range(11, 15), range(6, 10)),
        {"type": "drawing.create", "shape": "label", "points": [[14, 5.4]], "text": "Store", "colour": "amber"},
        token("Bobbi", [5, 5], owner=ana),
        token("Kaya", [3, 6], owner=ana),
        token("Viktor", [9, 2]),
        token("Lookout", [14, 3]),
        token("Bear", [12, 7], size=2),
    )
    ids = {each["name"]: key for key, each in view["tokens"].items()}
    store, cellar = (next(key for key, each in view["walls"].items() if each["a"] == [11, row]) for row in (3, 8))
    await table.arrange(
        {"type": "door.set", "wall": store, "door": "open"},
        {"type": "door.set", "wall": cellar, "door": "locked"},
        {"type": "combat.start", "tokens": [ids["Bobbi"], ids["Kaya"], ids["Viktor"]]},
        {"type": "ruling.turn", "token": ids["Bobbi"]},
    )


async def photograph(server, room):
    table = await server.new_table(name="The Drowned Rat")
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await furnish(table)
    for viewer in (gm, player):
        await viewer.order.wait_for()
        await viewer.button("Show the whole board").click()
    await take_tool(gm, "Walls", "Edit")
    await gm.page.mouse.move(1200, 500)
    await save(gm.page, "board-gm")
    await hold_and_drag(player, (5.5, 5.5), (12.5, 3.5))
    await player.page.locator(".board-route .board-tag").wait_for()
    await save(player.page, "board-player")


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
