import asyncio
import re
from functools import partial

import msgpack
from playwright.async_api import expect

from tests.browser.pages.gm import attack, begin_duel, button, change_step, choose, dialog, draft, set_first_die
from tests.browser.pages.ringside import deal
from tests.browser.pages.room import PATIENCE


async def duel(server, room, **options):
    table = await server.new_table()
    gm, player = await asyncio.gather(room.enter(table, "gm", **options), room.enter(table, "player", **options))
    await begin_duel(table, player="Ana")
    return table, gm, player


async def test_a_die_changed_in_review_reaches_the_player_only_when_accepted(server, room):
    _, gm, player = await duel(server, room)
    await gm.does(choose(gm, "GM menu", "Review mode"))
    await player.uses(player.action("punch"))
    await set_first_die(gm, draft(gm), 10)
    await expect(draft(gm)).to_contain_text("misses Viktor")
    await set_first_die(gm, draft(gm), 1, "Viktor slips")
    await expect(draft(gm)).to_contain_text("Bobbi punches Viktor")
    await expect(player.page.locator(".banner")).to_contain_text("GM")
    await player.says("Well?")
    assert not re.search(b"punches Viktor|misses Viktor|Viktor slips", player.received)

    await gm.does(gm.page.keyboard.press("Enter"))
    await expect(draft(gm)).to_have_count(0)
    await expect(player.log).to_contain_text(re.compile("Bobbi punches Viktor.*The GM changed a die.*Viktor slips"))

    await player.uses(player.action("kick"))
    form = await change_step(gm, draft(gm))
    await button(form, "Modifier").click()
    await form.get_by_label("Name").fill("Loaded dice")
    await form.get_by_label("Amount").fill("20")
    await form.get_by_role("switch", name="Secret").click()
    await gm.uses(button(form, "Apply"))
    await gm.uses(gm.button("Accept"))
    await expect(player.log.get_by_role("article").filter(has_text="Bobbi kicks Viktor")).not_to_contain_text("GM")
    assert b"Loaded dice" not in player.received
    await choose(gm, "GM menu", "All rulings")
    await expect(dialog(gm, "Rulings")).to_contain_text(re.compile("Secret.*Loaded dice \\+20.*showing 10"))


async def test_enter_accepts_a_draft_that_came_before_its_form_had_closed(server, room):
    table = await server.new_table()
    await begin_duel(table)
    await attack(table, "punch")
    gm, held = await room.open("about:blank"), asyncio.Queue()

    def hold_back_done(page_side):
        def pass_on(frame):
            if msgpack.unpackb(frame)["type"] == "done":
                held.put_nowait(partial(page_side.send, frame))
            else:
                page_side.send(frame)

        page_side.connect_to_server().on_message(pass_on)

    async def preview_and_accept(form):
        await button(form, "Preview").click()
        await expect(gm.page.locator(".draft")).to_be_visible()
        (await asyncio.wait_for(held.get(), PATIENCE))()
        await expect(form).to_have_count(0)
        await gm.page.keyboard.press("Enter")
        await expect(draft(gm)).to_have_count(0)
        (await asyncio.wait_for(held.get(), PATIENCE))()

    await gm.page.route_web_socket("**/ws", hold_back_done)
    await gm.page.goto(table.link("gm"))
    punch = gm.log.locator(".card-action")
    await punch.locator(".card-text").click()
    form = await change_step(gm, punch)
    await form.get_by_label("Die 1").fill("10")
    await preview_and_accept(form)
    await choose(gm, button(punch, "Rule on this card"), "Veto")
    await preview_and_accept(gm.dialog)
    await expect(punch).to_have_count(0)


async def test_changing_a_published_card_says_what_it_undoes_and_can_be_discarded(server, room):
    table, gm, player = await duel(server, room)
    await attack(table, "punch", "kick")
    punch = gm.log.get_by_role("article").filter(has_text="punch").first
    await punch.get_by_role("button", name="punch").click()
    form = await change_step(gm, punch)
    await expect(form.get_by_role("switch")).to_have_count(0)
    await form.get_by_label("Die 1").fill("11")
    await button(form, "Preview").click()
    await expect(form.get_by_role("alert")).to_contain_text("10")
    await gm.uses(button(form, "Reroll"))
    await gm.uses(draft(gm).get_by_role("switch", name="Keep the later play"))
    await expect(draft(gm).get_by_label("What will be undone")).to_contain_text("kick")
    await gm.uses(gm.button("Discard"))
    await expect(draft(gm)).to_have_count(0)
    await expect(player.log).to_contain_text("kick")

    await set_first_die(gm, punch, 1)
    await gm.uses(draft(gm).get_by_role("switch", name="Keep the later play"))
    form = await change_step(gm, draft(gm).get_by_role("listitem").filter(has_text="Location"))
    await button(form, "Result").click()
    await form.get_by_label("Instead").select_option(label="Left arm")
    await gm.uses(button(form, "Apply"))
    await gm.uses(gm.button("Accept"))
    await expect(player.log).to_contain_text("Bobbi punches Viktor in the left arm")
    await expect(player.log).to_contain_text("Taken back: Bobbi’s action (kick)")
    await expect(player.log).not_to_contain_text("kicks")

    await choose(gm, button(punch, "Rule on this card"), "Veto")
    await gm.dialog.get_by_label("Reason").fill("The bell had rung")
    await gm.uses(button(gm.dialog, "Preview"))
    await gm.uses(gm.button("Accept"))
    await expect(player.log).to_contain_text("The bell had rung")
    await expect(player.log).not_to_contain_text("left arm")


async def test_undo_redo_and_a_rewind_to_a_bookmark_reach_every_screen(server, room):
    table, gm, player = await duel(server, room)
    await attack(table, "punch")
    await gm.button("History").click()
    await gm.page.get_by_label("Bookmark name").fill("After the <b>first</b> blow")
    await gm.uses(gm.button("Add bookmark"))
    await gm.page.keyboard.press("Escape")
    await attack(table, "kick", "kick")
    kicks = player.log.get_by_role("article").filter(has_text="kick")
    await expect(kicks).to_have_count(2)

    await gm.button("Undo").hover()
    await expect(gm.page.get_by_role("tooltip", name="Undo")).to_contain_text(re.compile("Undo: .*kick"))
    await gm.does(gm.page.keyboard.press("Control+z"))
    await expect(kicks).to_have_count(1)
    await gm.uses(gm.button("Redo"))
    await expect(kicks).to_have_count(2)

    await gm.button("History").click()
    await gm.button("Rewind to “After the <b>first</b> blow”").click()
    asking = dialog(gm, "Rewind to")
    await expect(asking.get_by_role("listitem")).to_have_text([re.compile("kick")] * 2)
    await gm.uses(button(asking, "Rewind"))
    await expect(kicks).to_have_count(0)
    await expect(player.log).to_contain_text("punch")

    await expect(gm.dialog).to_have_count(0)
    await choose(gm, gm.button("Rule on this card").last, "Rewind to before this")
    await expect(asking.get_by_role("listitem")).to_have_text([re.compile("punch")])
    await gm.uses(button(asking, "Rewind"))
    await expect(player.log).not_to_contain_text("punch")


async def test_the_gm_harms_heals_and_reorders_a_fighter_directly(server, room):
    _, gm, player = await duel(server, room)
    await choose(gm, "Rulings", "Harm")
    await gm.dialog.get_by_label("Damage").fill("lots")
    await button(gm.dialog, "Apply").click()
    await expect(gm.dialog.get_by_role("alert")).to_be_visible()
    await gm.dialog.get_by_label("Damage").fill("3")
    await gm.dialog.get_by_label("Location").select_option(label="Left leg")
    await gm.dialog.get_by_label("Reason").fill("A falling crate")
    await gm.uses(button(gm.dialog, "Apply"))
    await expect(player.log).to_contain_text(re.compile("left leg.*3 damage.*A falling crate"))
    await expect(player.token("Bobbi")).not_to_have_accessible_name(re.compile("Unhurt"))

    await choose(gm, "Rulings", "Heal")
    await gm.uses(button(gm.dialog, "Apply"))
    await expect(player.token("Bobbi")).to_have_accessible_name(re.compile("Unhurt"))

    await gm.token("Viktor").click(button="right")
    await choose(gm, "Rulings", "Set initiative")
    await gm.dialog.get_by_role("spinbutton").fill("9")
    await gm.does(gm.page.keyboard.press("Enter"))
    await expect(player.order.get_by_role("listitem").first).to_contain_text("Viktor")

    await gm.token("Viktor").click(button="right")
    await choose(gm, "Rulings", "Give the turn")
    await gm.uses(button(gm.dialog, "Give the turn"))
    await expect(player.order.locator('[aria-current="true"]')).to_contain_text("Viktor")
    await gm.does(choose(gm, "Rulings", "For one turn"))
    await expect(player.log).to_contain_text(re.compile("Viktor.{1,40}Bobbi"))


async def test_the_simulator_reports_every_side_and_fighter(server, room):
    table = await server.new_table()
    # Both hit hard and fall soon, so that a thousand fights are quickly over.
    sheet = {"str": 12, "con": 1, "unarmed": 9}
    await table.arrange(
        {"type": "token.create", "name": "Bobbi", "at": [2, 2], "sheet": sheet, "side": "Party"},
        {"type": "scene.create", "name": "The yard"},
        {"type": "token.create", "name": "Viktor", "at": [12, 11], "sheet": sheet},
    )
    gm = await room.enter(table, "gm")
    await choose(gm, "GM menu", "How deadly")
    await gm.uses(gm.button("Place the party here"))
    await gm.dialog.get_by_role("combobox").select_option("200")
    await gm.dialog.get_by_label("Seed").fill("7")
    await expect(gm.dialog).to_contain_text("1,000 fights with seed 1.", timeout=60_000)
    await gm.button("Run again").click()
    await expect(gm.dialog).to_contain_text("200 fights with seed 7.")
    rates = gm.dialog.get_by_label("Win rates")
    for side in ("Party", "Foes"):
        await expect(rates).to_contain_text(re.compile(rf"\d+%{side}[\d.]+–[\d.]+%"))
    await expect(gm.dialog.get_by_role("img", name="Plot of fight lengths")).to_be_visible()
    for name in ("Bobbi", "Viktor"):
        await expect(gm.dialog.get_by_role("listitem", name=name)).to_contain_text("Typical injuries")


async def test_one_click_on_a_prompt_spares_the_gm_every_npcs_defence(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await begin_duel(table)
    viktor = await table.id_of("tokens", "Viktor")
    await gm.token("Viktor").click(button="right")
    await gm.does(gm.picks("Like the table’s other NPCs"))
    referee = await table.referee()
    await deal(referee, "punch", "Bobbi", "Viktor", {"Attack": [1]})
    await referee.close()
    await gm.uses(gm.button("Let all NPCs defend by themselves"))
    await expect(gm.prompt).to_have_count(0)
    assert (await table.arrange())["tokens"][viktor]["orders"]["defend"] == "always"
    await choose(gm, "GM menu", "Table settings")
    await gm.does(gm.dialog.get_by_label("When an NPC is attacked").select_option("Never defend"))
    assert (await table.arrange())["tokens"][viktor]["orders"]["defend"] == "never"


async def test_a_reader_who_has_scrolled_back_follows_the_log_again_once_a_rewind_shortens_it(server, room):
    table = await server.new_table()
    await begin_duel(table)
    mark = await table.arrange({"type": "bookmark.create", "name": "Before"})
    await table.arrange(*[{"type": "combat.act", "action": "pass"}] * 30)
    spectator = await room.enter(table, "spectator")
    await spectator.log.hover()
    await spectator.page.mouse.wheel(0, -5000)
    await expect(spectator.log).to_have_js_property("scrollTop", 0)
    await expect(spectator.button("Latest")).to_be_visible()
    await table.arrange({"type": "ruling.rewind", "bookmark": next(iter(mark["gm"]["bookmarks"]))})
    await expect(spectator.button("Latest")).to_have_count(0)
