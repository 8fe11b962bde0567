"""A party of six against goblins, made from the AD&D stock, and a way to count clicks."""

import re

from playwright.async_api import Locator

from tests.browser.pages.board import token
from tests.browser.pages.room import Table, Viewer
from tests.server.sockets import Wire

FRIENDS = {"Bran": [8, 9], "Cora": [8, 11], "Dain": [7, 10], "Edda": [7, 11], "Finn": [11, 9]}
GOBLINS = {"Goblin 1": [13, 10], "Goblin 2": [14, 10], "Goblin 3": [13, 11]}
BLESS = {
    "name": "Bless",
    "range": 0,
    "area": {"size": 25},
    "affects": "friends",
    "effect": {"name": "Blessed", "rounds": 6, "modifiers": {"attack": 1}},
}
BALL = {"name": "Ball of fire", "range": 30, "area": {"size": 5}, "save": "spell", "on_save": "half", "damage": "1D4"}
SMOKE = {"name": "Smoke", "range": 60, "area": {"size": 5}, "ground": {"kind": "smoke", "rounds": 3}}
CURE = {"name": "Cure", "heal": "1D8", "uses": 3}
POWERS = [BLESS, BALL, SMOKE, CURE, *({"name": f"Trick {n}", "range": 60, "damage": "1D2"} for n in range(1, 17))]
WEAPONS = [
    {"name": name, "damage": "1D2"}
    for name in ["sword", "axe", "mace", "club", "flail", "pick", "staff", "whip", "maul", "lance"]
]
# A warrior of the 13th level has two attacks a round. One who is not proficient uses no chart, and so no prompt.
MIRA = {"class": "warrior", "level": 13, "proficient": False, "hp": 60, "weapons": WEAPONS, "powers": POWERS}
GOBLIN = {"hp": 40, "proficient": False}


async def muster(table: Table, owner=None) -> Wire:
    """Places everyone, with Mira at (9, 10), and gives the GM's connection."""
    await table.arrange(
        {"type": "table.control", "npc_defence": "never"},
        token("Mira", [9, 10], side="Party", sheet=MIRA, owner=owner),
        *(token(name, at, side="Party", sheet={"hp": 40}) for name, at in FRIENDS.items()),
        *(token(name, at, sheet=GOBLIN) for name, at in GOBLINS.items()),
    )
    return await table.referee()


async def give_turn(gm: Wire, name="Mira"):
    await gm.do("ruling.turn", token=gm.token(name))


def tile(viewer: Viewer, label) -> Locator:
    """The button of the action bar whose words begin so, once it is up to date."""
    return viewer.page.locator('.actions[aria-busy="false"]').get_by_role("button", name=re.compile(f"^{label}"))


class Clicks:
    """Counts every press that a page receives."""

    def __init__(self, viewer: Viewer):
        self.page = viewer.page

    async def __aenter__(self):
        await self.page.evaluate("() => { window.clicks = 0; window.count ??= () => clicks++ }")
        await self.page.evaluate("addEventListener('pointerdown', count, true)")
        return self

    async def __aexit__(self, *error):
        self.count = await self.page.evaluate("clicks")
