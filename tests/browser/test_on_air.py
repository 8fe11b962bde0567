"""The overlay's timing, and where the cameras of a spectator and of the display look."""

from playwright.async_api import expect

from tests.browser.pages.gm import VIKTOR, begin_duel, display_key
from tests.browser.pages.ringside import LANDED_MS, MOVING, PUNCH, deal, freeze

MISS = {"Attack": [10]}
WIDE = {"kind": "square", "columns": 80, "rows": 30, "scale": 2, "units": "m"}
READ_MS, LONGEST_READ_MS = 1500, 4500


async def test_the_overlay_holds_each_result_to_be_read_and_tells_no_winner_before_the_last_blow(server, room):
    table = await server.new_table()
    await begin_duel(table, player="GM")
    gm = await table.referee()
    await gm.do("combat.end")
    await gm.do("combat.start", bout={"ends": "points", "points": 2})
    overlay = await room.open(f"{server.url}?overlay#{table.keys['spectator']}", **MOVING)
    page, story = overlay.page, overlay.page.get_by_role("article")
    viktor, result = (page.get_by_role("region", name=name, exact=True) for name in ("Viktor", "Result"))
    await expect(viktor).to_contain_text("Unhurt")
    table.viewers.append(overlay)
    await freeze(overlay)

    async def after(milliseconds):
        await page.clock.run_for(milliseconds)
        await overlay.catches_up()

    await deal(gm, "punch", "Bobbi", "Viktor", PUNCH)
    await deal(gm, "kick", "Bobbi", "Viktor", MISS)
    await expect(story).to_contain_text("Punch")
    await expect(viktor).to_contain_text("Unhurt")
    await after(LANDED_MS)
    await expect(viktor).to_contain_text("Bruised")
    await after(READ_MS - 200)
    await expect(story).to_contain_text("in the chest")
    await after(200)
    await expect(story).to_contain_text("Kick")

    await after(LANDED_MS + LONGEST_READ_MS)
    await deal(gm, "punch", "Bobbi", "Viktor", PUNCH)
    assert gm.view["combat"] is None
    await after(LANDED_MS + READ_MS - 200)
    await expect(story).to_contain_text("in the chest")
    await expect(result).to_have_count(0)
    await after(LONGEST_READ_MS - READ_MS + 200)
    await expect(result).to_contain_text("Bobbi")
    await after(8000)
    await expect(result).to_be_visible()
    await after(4500)
    await expect(result).to_have_count(0)
    await gm.close()


async def two_frays(server):
    """Sixty squares apart, with someone hidden between them."""
    table = await server.new_table()
    await table.arrange({"type": "scene.edit", "grid": WIDE})
    for name, at, side in (("Oksana", [70, 10], "Party"), ("Yuri", [71, 10], "Foes"), ("Lurker", [40, 25], "Foes")):
        fighter = {"name": name, "at": at, "side": side, "sheet": VIKTOR, "hidden": name == "Lurker"}
        await table.arrange({"type": "token.create", **fighter})
    await begin_duel(table)
    gm = await table.referee()
    await gm.do("token.orders", token=gm.token("Yuri"), defend="never")
    await gm.do("ruling.turn", token=gm.token("Bobbi"))
    return table, gm


async def look_at(shown, left_out, *viewers):
    for viewer in viewers:
        await expect(viewer.token(shown)).to_be_in_viewport()
        await expect(viewer.token(left_out)).not_to_be_in_viewport()


async def test_cameras_cut_between_two_far_off_frays_go_to_a_ping_and_give_no_hidden_fighter_away(server, room):
    table, gm = await two_frays(server)
    spectator = await room.enter(table, "spectator")
    display = await room.open(f"{server.url}#{await display_key(table)}")
    table.viewers.append(display)

    await look_at("Bobbi", "Oksana", spectator, display)
    await gm.do("ruling.turn", token=gm.token("Oksana"))
    await look_at("Yuri", "Viktor", spectator, display)
    await deal(gm, "kick", "Oksana", "Yuri", MISS)
    await gm.do("ruling.turn", token=gm.token("Viktor"))
    await look_at("Bobbi", "Oksana", spectator, display)

    await gm.do("ruling.turn", token=gm.token("Lurker"))
    await look_at("Yuri", "Viktor", spectator, display)
    before = [await viewer.point("Yuri") for viewer in (spectator, display)]
    await gm.do("token.move", token=gm.token("Lurker"), to=[20, 20])
    assert [await viewer.point("Yuri") for viewer in (spectator, display)] == before

    await gm.send({"type": "ping", "at": [10.5, 10.5]})
    await look_at("Bobbi", "Oksana", display)
    await gm.close()


async def test_a_spectators_camera_draws_back_for_a_long_attack_and_closes_in_for_the_next_blow(server, room):
    table, gm = await two_frays(server)
    spectator = await room.enter(table, "spectator", **MOVING)
    await spectator.page.locator(".board-blows").wait_for(state="attached")
    await look_at("Bobbi", "Oksana", spectator)
    await freeze(spectator)
    await deal(gm, "kick", "Bobbi", "Yuri", MISS)
    await deal(gm, "kick", "Bobbi", "Viktor", MISS)
    await spectator.page.clock.run_for(400)
    for name in ("Bobbi", "Yuri"):
        await expect(spectator.token(name)).to_be_in_viewport()
    for _ in range(5):
        await spectator.page.clock.run_for(500)
    await look_at("Viktor", "Yuri", spectator)
    await gm.close()
