"""A fight with weapons, powers and objects in each rule set, played to its end with no ruling.

A player does the deeds that make each fight what it is, on the bar and the board. Autoplay does the rest.
"""

import asyncio
import re
from collections import deque
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.browser.pages.room import NearServer, Room, eventually
from tests.browser.pages.skirmish import tile
from tests.rules.adnd.encounter import FIGHTERS as AMBUSH
from tests.rules.d100.encounter import FIGHTERS as GUNFIGHT
from tests.rules.t2k.encounter import FIGHTERS as CHECKPOINT
from tests.server.sockets import Wire
from tests.server.table.tabletop import SeededChance


async def on_show(viewer):
    """The sentences of the log, and what each token says of itself."""
    tokens = await viewer.page.locator(".token").evaluate_all("all => all.map((each) => each.ariaLabel)")
    return await viewer.log.locator(".card-text").all_text_contents(), sorted(tokens)


class Fight:
    """Ana plays the Party, before a GM and a spectator. `referee` is a second connection of the GM's."""

    def __init__(self, referee: Wire, gm, player, spectator, next_dice):
        self.referee, self.gm, self.player, self.spectator = referee, gm, player, spectator
        self.next_dice, self.cards = next_dice, []

    async def play(self, deeds):
        """`deeds` has, by fighter, what to try on each turn until it says that it is done. Autoplay then takes over."""
        referee = self.referee
        due = {referee.token(name): list(each) for name, each in deeds.items()}
        await referee.do("combat.start")
        others = [place["token"] for place in referee.view["combat"]["order"] if place["token"] not in due]
        await referee.do("combat.autoplay", tokens=others, span="fight")
        while True:
            await referee.until(lambda view: not view["combat"] or view["waiting"]["token"] in due)
            if not referee.view["combat"]:
                break
            fighter, prompt = referee.view["waiting"]["token"], referee.view["prompt"]
            # Until the player's page has heard of this turn or prompt, its buttons are those of the last.
            if prompt:
                await self.player.hears(prompt["id"])
                await self.player.answers()
            else:
                await self.player.hears(referee.view["combat"]["turn"])
                await expect(self.player.page.locator(".action-bar.yours h2")).to_have_text(self._name(fighter))
                if await due[fighter][0](self):
                    del due[fighter][0]
            if (await referee.sync())["combat"] and not due[fighter]:
                del due[fighter]
                await referee.do("combat.autoplay", tokens=[fighter], span="fight")
        assert not any(due.values()), f"The fight ended too soon for {[self._name(each) for each in due]}"
        self.cards = referee.view["log"]
        await self._check_the_end()

    def _name(self, token):
        return self.referee.view["tokens"][token]["name"]

    async def _check_the_end(self):
        assert not [card["text"] for card in self.cards if card["kind"] == "ruling" or card["rulings"]]
        verdict = self.cards[-1]["text"]
        assert verdict.startswith("The combat is over: victory for")
        viewers = self.gm, self.player, self.spectator
        for viewer in viewers:
            await expect(viewer.page.locator(".banner")).to_have_text(verdict)
            await expect(viewer.log.locator(".card-mark")).to_have_count(0)
        await eventually(lambda: asyncio.gather(*map(on_show, viewers)), lambda seen: seen[0] == seen[1] == seen[2])

    def card(self, pattern):
        """The first whose sentence begins so."""
        found = [card for card in self.cards if re.match(pattern, card["text"])]
        assert found, "\n".join(card["text"] for card in self.cards)
        return found[0]

    def rows(self, pattern):
        return [row["text"] for card in self.cards if re.match(pattern, card["text"]) for row in card["rows"]]


@asynccontextmanager
async def staged(browser, tmp_path, rules, fighters):
    """The dice are one seeded stream, since a page makes up the ids of its commands."""
    next_dice, room = deque(), Room(browser)
    chance = SeededChance(1, script=next_dice)
    async with NearServer(tmp_path / "fracas.db", chance=lambda _: chance, pace=0) as server:
        table = await server.new_table(rules)
        pages = await room.gather(table)
        referee, ana = await table.wire(), await table.id_of("seats", "Ana")
        for fighter in fighters:
            await referee.do("token.create", **fighter, owner=ana if fighter["side"] == "Party" else None)
        yield Fight(referee, *pages, next_dice)
        await referee.close()
        assert room.errors() == []


def uses(label, on=None, saying="", rolling=()):
    """Presses the target and the button, which must say so much, or else comes nearer. `rolling` is the first dice."""

    async def deed(fight):
        player = fight.player
        if on:
            await player.token(on).click()
            await expect(player.page.get_by_label("Target", exact=True)).to_have_value(fight.referee.token(on))
        ready = await tile(player, label).get_attribute("aria-disabled") == "false"
        if ready:
            await expect(tile(player, label)).to_contain_text(saying)
            fight.next_dice.extend(rolling)
        await player.uses(tile(player, label if ready else "Approach"))
        return ready

    return deed


def aims(label, at, catching):
    """At the square or hex that a token is on."""

    async def deed(fight):
        player = fight.player
        await tile(player, label).click()
        await player.page.mouse.move(*await player.point(at))
        await expect(player.page.get_by_role("region", name="Aiming")).to_contain_text(re.compile(catching))
        await player.does(player.page.mouse.click(*await player.point(at)))
        return True

    return deed


def said(card):
    return " ".join(step["result"] for step in card["steps"])


def modifiers(card):
    return {mod["label"]: mod["value"] for step in card["steps"] for mod in step["mods"]}


async def test_a_checkpoint_is_stormed_with_a_knife_rifles_and_a_smoke_grenade(browser, tmp_path):
    async with staged(browser, tmp_path, "t2k", CHECKPOINT) as fight:
        await fight.play(
            {
                "Kasia": [
                    aims("Smoke grenade", "Sentry 1", "Catches .*Sentry 1"),
                    uses("Knife", "Sentry 1", rolling=(2, 10)),
                ],
                "Monk": [uses("Shoot the assault rifle", "Sentry 2", "past Sandbags")],
            }
        )
    assert "smoke" in fight.card("Kasia.* Smoke grenade")["lines"][0]
    assert fight.card("Kasia stabs Sentry 1")
    assert "Sandbags" in said(fight.card("Monk .*Sentry 2"))
    assert any("smoke" in said(card).lower() for card in fight.cards if "rifle" in card["text"])


async def test_an_archer_and_two_casters_meet_a_troll_and_goblins_who_break(browser, tmp_path):
    async with staged(browser, tmp_path, "adnd", AMBUSH) as fight:
        await fight.play(
            {
                "Archer": [uses("Shoot the long bow", "Troll", "20/20"), uses("Shoot the long bow", "Troll", "19/20")],
                "Priest": [uses("Bless")],
                "Wizard": [aims("Fireball", "Slinger 1", "Catches .*Slinger 1")],
            }
        )
    assert fight.card("Archer shoots Troll with the long bow: \\d+ damage")
    assert any(re.match("Archer .*Blessing", row) for row in fight.rows("Priest uses Bless"))
    assert any(re.match(r"Slinger 1 takes \d+ damage", row) for row in fight.rows("Wizard uses Fireball"))
    assert fight.card("Troll claws") and fight.card("Troll bites")
    assert any(re.match(r"Goblin \d loses heart and runs away", row) for row in fight.rows("Morale"))


async def test_a_gunfight_is_fought_round_a_truck_with_a_dog(browser, tmp_path):
    async with staged(browser, tmp_path, "d100", GUNFIGHT) as fight:
        await fight.play(
            {
                "Corporal Vance": [uses("Shoot the assault rifle", "Gang boss", "past Truck")],
                "Rex": [uses("Bite", "Smuggler 2", rolling=(20, 95))],
            }
        )
    shot = fight.card("Corporal Vance shoots .*Gang boss")
    assert "Truck" in said(shot)
    # A truck is cover of level 4, and each level is -10.
    assert modifiers(shot)["Cover"] == 4 * -10
    assert fight.card("Rex bites Smuggler 2")
