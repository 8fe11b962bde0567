from tests.server.table.duel import Duel
from tests.server.table.tabletop import Tabletop


def test_only_what_the_fight_cost_is_listed():
    table = Tabletop("adnd")
    sheet = {"hp": 24, "weapons": [{"name": "bow", "kind": "missile", "ammunition": 20}]}
    wren = table.token(
        "Wren", (2, 2), side="Party", sheet=sheet | {"powers": [{"name": "Mend", "heal": "2", "uses": 3}]}
    )
    table.token("Odo", (3, 2), side="Party")
    orc = table.token("Orc", (8, 2), sheet={"hp": 99})
    table.gm.do("ruling.edit", tokens=[wren], edit="damage", options={"amount": 5})
    assert table.gm.denied("losses").code == "not-found"
    table.gm.do("combat.start")
    table.gm.do("ruling.edit", tokens=[wren], edit="damage", options={"amount": 9})
    table.gm.do("ruling.edit", tokens=[wren], edit="damage", options={"amount": 4})
    table.gm.do("ruling.undo")
    for act in ({"action": "shoot", "target": orc}, {"action": "power", "target": wren, "options": {"power": "Mend"}}):
        table.gm.do("ruling.turn", token=wren)
        table.gm.do("combat.act", token=wren, **act)
    table.gm.do("combat.end")
    table.gm.do("ruling.edit", tokens=[wren], edit="heal")
    assert table.gm.ask("losses")["text"].splitlines()[1:] == [
        *("", "Odo", "  Lost nothing", "", "Wren"),
        f"  Lost {9 - 2} hit points, and has {24 - 5 - 9 + 2} of 24 hit points (damage: {5 + 9 - 2} lasting)",
        "  bow: ammunition from 20 to 19",
        "  Mend: used 1, with 2 left",
    ]


def test_where_there_are_no_hit_points_each_new_wound_is_listed():
    table = Duel()
    table.gm.do("ruling.edit", tokens=[table.bobbi], edit="damage", options={"location": "chest", "amount": 3})
    text = table.gm.ask("losses")["text"]
    assert "Bobbi\n  3 damage" in text and "chest (3 damage" in text and "Viktor" not in text
