"""The screen does not lose or hide what a person needs, however small it is."""

import re
import time
from collections import deque

import msgpack
import pytest
from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import token
from tests.browser.pages.gm import begin_duel, choose
from tests.browser.pages.mismatch import BOBBI, VIKTOR, punch_until_bobbi_is_asked
from tests.browser.pages.ringside import PUNCH, deal
from tests.browser.pages.room import PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, NearServer
from tests.server.table.commands.test_called_shots import FREE_HIGH_PUNCH, ROW, TO_HIT
from tests.server.table.tabletop import SeededChance

UNCOVERED = """(names) => names.every((name) => {
    const token = document.querySelector(`.token[aria-label^="${name}, "]`);
    return [[-38, -38], [38, -38], [-38, 38], [38, 38]].every(([across, down]) => {
        const { x, y } = new DOMPoint(across, down).matrixTransform(token.getScreenCTM());
        return token.getScreenCTM().a > 0.25 && document.elementFromPoint(x, y)?.closest(".board-surface");
    });
}) && document.documentElement.scrollWidth <= innerWidth"""


@pytest.fixture
def dice():
    """The next faces to fall. After them, seeded ones."""
    return deque()


@pytest.fixture
async def server(tmp_path, dice):
    chance = SeededChance(0, now=round(time.time() * 1000), script=dice)
    async with NearServer(tmp_path / "fracas.db", chance=lambda _: chance) as running:
        yield running


async def sees_whole(viewer, *names):
    """Nothing lies over any corner of these tokens, and their cells are over 25 pixels wide."""
    await viewer.page.wait_for_function(f"() => ({UNCOVERED})({list(names)})")


async def test_a_small_phone_and_one_on_its_side_keep_the_fighters_in_sight(server, room):
    table = await server.new_table()
    ana, gm = await room.enter(table, "player", SMALL_PHONE), await room.enter(table, "gm", PHONE_ON_ITS_SIDE)
    await table.arrange(
        token("Bobbi", [10, 10], sheet=BOBBI, side="Party", owner=await table.id_of("seats", "Ana")),
        token("Viktor", [11, 10], sheet=VIKTOR),
        token("Olga", [12, 12], sheet=VIKTOR),
        {"type": "combat.start"},
    )
    turn = {"type": "ruling.turn", "token": await table.id_of("tokens", "Bobbi")}
    await table.arrange(turn)

    async def both_ways_up(control, *names):
        for _ in range(2):
            for viewer in (ana, gm):
                await expect(control(viewer)).to_be_in_viewport(ratio=0.99)
                await sees_whole(viewer, *names)
            sizes = ana.page.viewport_size, gm.page.viewport_size
            await gm.page.set_viewport_size(sizes[0])
            await ana.page.set_viewport_size(sizes[1])

    await both_ways_up(lambda viewer: viewer.action("punch"), "Bobbi", "Viktor", "Olga")
    assert await faults(ana, "small") + await faults(gm, "on its side") == []
    await ana.action("move").click()
    await expect(ana.page.locator(".hint")).to_contain_text("Tap a cell, and then Go.")
    await ana.button("Cancel").click()
    await ana.picks("Leave the combat")
    await expect(ana.dialog).to_contain_text("Bobbi will take no more turns. That may end the combat.")
    await ana.button("Cancel").click()

    await punch_until_bobbi_is_asked(table)
    await both_ways_up(lambda viewer: viewer.prompt.locator(".prompt-choice").last, "Bobbi", "Viktor")
    await ana.prompt.get_by_role("button", name="Sheet").click()
    await expect(ana.dialog.get_by_role("heading", name="Bobbi")).to_be_visible()
    await ana.button("Close").click()
    sheet = (await table.arrange())["tokens"][turn["token"]]["sheet"]
    await expect(ana.prompt).to_contain_text(sheet["health"])
    await ana.answers()

    handle = ana.page.locator(".side-handle")
    wire = await table.referee()
    while wire.view["combat"]["round"] == 1:
        await wire.do("combat.act", action="pass")
    await wire.close()
    *_, last_act, new_round = wire.view["log"]
    assert new_round["text"] == "Turn 2 begins"
    await expect(handle).to_have_text(last_act["text"])
    await table.arrange({"type": "chat.say", "text": "/w Ana the door is trapped"})
    await expect(handle).to_have_text("Whisper to Ana · GM: the door is trapped")


async def test_keys_called_shots_rulings_on_many_and_rare_deaths(server, room, dice):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    fighters = [token(name, [10 + n, 10], sheet={"hp": 200}) for n, name in enumerate(("Ada", "Bo", "Cy", "Di", "Ed"))]
    fighters[0] |= {"side": "Party", "sheet": {"hp": 200, "weapon": "mace 1d6", "proficient": True}}
    ids = {
        each["name"]: key for key, each in (await table.arrange(*fighters, {"type": "combat.start"}))["tokens"].items()
    }

    await table.arrange(
        {"type": "ruling.edit", "edit": "harm", "tokens": [*ids.values()], "options": {"damage": "1D6"}}
    )
    ruling = gm.log.locator(".card-ruling")
    await expect(ruling).to_have_count(1)
    await expect(ruling.locator(".card-row")).to_contain_text(list(ids))
    await ruling.locator(".card-row .card-text").nth(3).click()
    await expect(ruling.get_by_role("button", name=f"Change {list(ids)[3]}")).to_be_visible()

    wire, turn = await table.referee(), {"type": "ruling.turn", "token": ids["Ada"]}
    await wire.do(**turn)
    for action in ("attack", "low-punch"):
        await expect(gm.action(action)).to_contain_text(re.compile("mace", re.IGNORECASE))
    for action, promise in (("high-punch", "~1 damage"), ("standing-grapple", "clinch"), ("take-down", "prone")):
        await expect(gm.action(action)).to_contain_text(promise)
    dice.extend([TO_HIT, ROW, FREE_HIGH_PUNCH])
    await wire.do("combat.act", action="high-punch", target=ids["Bo"])
    prompt = wire.view["prompt"]
    await gm.uses(gm.prompt.get_by_role("button", name="Call a shot"))
    await expect(gm.prompt).to_contain_text("Which row")
    await expect(gm.prompt.locator(".prompt-chance").last).to_contain_text("% to succeed")
    await gm.uses(gm.button("Back"))

    await expect(gm.prompt).to_contain_text("Which will it be?")
    decline = str(len(prompt["choices"]))
    await gm.page.clock.install()
    await gm.page.clock.pause_at(wire.welcome["now"] / 1000 + 5 * 60)
    await gm.does(gm.page.keyboard.press(decline))
    await gm.page.locator(".action-bar").wait_for()
    await gm.page.clock.run_for(300)
    await gm.page.locator(".action-button").first.wait_for()
    before = (await wire.sync())["combat"]["turn"]
    await gm.page.keyboard.press("1")
    await gm.page.clock.resume()
    await gm.says("Still the same turn")
    assert (await wire.sync())["combat"]["turn"] == before
    await wire.close()

    def with_a_rare_death(page_side):
        def pass_on(frame):
            message = msgpack.unpackb(frame)
            for fate in message.get("fates", ()):
                fate["endings"] = [{"label": label, "share": 0.1} for label in (*"ABCDE", "Dead")]
            page_side.send(msgpack.packb(message))

        page_side.connect_to_server().on_message(pass_on)

    await table.arrange({"type": "combat.end"}, {"type": "tokens.delete", "tokens": [*ids.values()]})
    await table.arrange(token("Ada", [1, 1], side="Party"), token("Bo", [2, 1]))
    await gm.page.route_web_socket("**/ws", with_a_rare_death)
    await gm.page.reload()
    await choose(gm, "GM menu", "How deadly is this?")
    await expect(gm.dialog.locator(".fate").first).to_contain_text("Dead10%")


async def test_a_small_phone_on_hexes_shows_every_defence_the_whole_target_and_a_tools_way_out(server, room):
    table = await server.new_table("d100")
    ana = await room.enter(table, "player", SMALL_PHONE)
    armed = {"weapons": [{"name": "Sabre", "kind": "melee"}], "shield": {"defence": 10}}
    await table.arrange(
        token("Isolde Varga", [10, 10], sheet=armed, side="Party", owner=await table.id_of("seats", "Ana")),
        token("Walking corpse 2", [11, 10], sheet={}),
        {"type": "combat.start"},
    )
    isolde, corpse = [await table.id_of("tokens", name) for name in ("Isolde Varga", "Walking corpse 2")]
    await table.arrange({"type": "ruling.turn", "token": isolde})
    target = ana.page.locator(".action-target select")
    await expect(target).to_have_value(corpse)
    assert (await target.bounding_box())["width"] > SMALL_PHONE["viewport"]["width"] / 2

    await ana.button("Board tools").click()
    await ana.button("Draw").click()
    await expect(ana.button("Erase")).to_be_in_viewport(ratio=0.99)
    await expect(ana.button("Done")).to_be_in_viewport(ratio=0.99)
    await ana.button("Done").click()

    await table.arrange(
        {"type": "ruling.turn", "token": corpse}, {"type": "combat.act", "action": "strike", "target": isolde}
    )
    await expect(ana.prompt).to_contain_text("%")
    for answer in ("Parry", "Dodge", "Retreat", "Shield", "No defence"):
        await expect(ana.prompt.get_by_role("button", name=answer)).to_be_in_viewport(ratio=0.99)
    await sees_whole(ana, "Isolde Varga", "Walking corpse 2")
    assert await faults(ana, "a defence") == []

    await room.enter(table, "player", SMALL_PHONE, name="ana")
    gm = await room.enter(table, "gm", PHONE_ON_ITS_SIDE)
    await gm.button("This is Ana…").click()
    await gm.uses(gm.button("Merge seats"))
    assert await table.seat_names() == ["Ana", "GM"]


async def test_the_gms_prompt_for_a_hurt_npc_fits_across_a_phone(server, room, dice):
    table = await server.new_table()
    await begin_duel(table)
    referee = await table.referee()
    await deal(referee, "punch", "Bobbi", "Viktor", PUNCH)
    await referee.do("token.orders", token=referee.token("Viktor"), defend="ask")
    await referee.do("ruling.turn", token=referee.token("Bobbi"))
    dice.append(3)
    await referee.do("combat.act", action="punch", target=referee.token("Viktor"))
    await referee.close()
    gm = await room.enter(table, "gm", PHONE)
    await expect(gm.prompt).to_contain_text("beaten above")
    for width in (430, 390, 360, 320):
        await gm.page.set_viewport_size({"width": width, "height": 844})
        assert await gm.prompt.evaluate("prompt => prompt.scrollWidth - prompt.clientWidth") == 0, width
        await expect(gm.button("Call off")).to_be_in_viewport(ratio=0.99)
