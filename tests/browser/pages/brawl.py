"""A fight of four, and the GM's correction of its first blow."""

from tests.browser.pages.gm import button, change_step, draft
from tests.browser.pages.room import Table, Viewer
from tests.server.table.duel import sheet


async def fight_of_four(table: Table):
    """They act in the order of their names here. Nobody blocks, and 4 damage to the chest knocks Viktor out."""
    view = await table.arrange(
        {"type": "table.control", "npc_defence": "never"},
        {"type": "token.create", "name": "Bobbi", "at": [10, 10], "sheet": sheet(12), "side": "Party"},
        {"type": "token.create", "name": "Viktor", "at": [11, 10], "sheet": sheet(10, str=1, con=2)},
        {"type": "token.create", "name": "Carl", "at": [10, 11], "sheet": sheet(9), "side": "Party"},
        {"type": "token.create", "name": "Yuri", "at": [11, 11], "sheet": sheet(8)},
        {"type": "combat.start"},
    )
    return {token["name"]: token_id for token_id, token in view["tokens"].items()}


async def a_round_of_misses(table: Table, tokens):
    """A punch that hits is undone and thrown again."""
    gm = await table.wire()
    for actor, target in (("Bobbi", "Viktor"), ("Viktor", "Carl"), ("Carl", "Yuri"), ("Yuri", "Bobbi")):
        while True:
            await gm.do("combat.act", action="punch", token=tokens[actor], target=tokens[target])
            if gm.view["log"][-1]["tone"] == "miss":
                break
            await gm.do("ruling.undo")
    await gm.close()


async def a_miss_becomes_a_knockout(gm: Viewer):
    """Leaves the draft open."""
    card = gm.log.get_by_role("article").filter(has_text="punch").first
    await card.get_by_role("button", name="punch").click()
    for step, face in ((None, 5), ("Location", 4), ("Damage", 4)):
        row = draft(gm).get_by_role("listitem").filter(has=gm.button(f"Change Bobbi: {step}"))
        form = await change_step(gm, row if step else card)
        await form.get_by_label("Die 1").fill(str(face))
        await gm.uses(button(form, "Apply" if step else "Preview"))
