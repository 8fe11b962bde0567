"""Twin tables with weapons, powers, effects and props: one secret at a time changes no byte that a player is sent."""

from contextlib import suppress

import msgpack
import pytest

from fracas_schema.values import Refusal
from tests.server.table.armed import AT_VIKTOR, Armed
from tests.server.table.tabletop import RULE_SETS

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)

AREAS = ("Blast", "Grenade", "Breath", "Cheer")
CURSE = {"name": "Doom", "secret": True}


def same_bytes(rules, story, seed=0, **npcs):
    """Tell the story at two tables, with and without its secret. `npcs` are on the NPCs' sheets at one alone."""
    tables = [Armed(rules, seed), Armed(rules, seed, **npcs)]
    for marked, table in enumerate(tables):
        for viewer in table.watchers:
            viewer.connect()
        story(table, bool(marked))
        look_back(table)
    assert tables[0].gm.snapshot() != tables[1].gm.snapshot(), "There was no secret"
    for plain, marked in zip(tables[0].watchers, tables[1].watchers, strict=True):
        for first, second in zip(plain.frames, marked.frames, strict=False):
            assert msgpack.unpackb(first) == msgpack.unpackb(second)
        assert plain.frames == marked.frames
    return tables[1]


def look_back(table):
    for viewer in table.watchers:
        viewer.connect()
        viewer.ask("log-export")
        for fight in viewer.ask("fights")["fights"]:
            viewer.ask("replay", fight=fight["fight"])


def weigh_up(table):
    """Alice looks at every button, and aims every area."""
    table.alice.ask("actions", token=table.anna, target=table.viktor, buttons=True)
    for power in AREAS:
        do = {"type": "combat.act", "action": "power", "token": table.anna, "options": {"power": power}}
        table.alice.ask("odds", do=do | {"to": AT_VIKTOR})
    table.alice.ask("reach", token=table.anna)


def in_secret(table, type, **fields):
    """Under an id of its own, so that the commands after it have the same ids and dice at both tables."""
    return table.gm.do(type, id=f"secret {table.state.seq}", **fields)


def secret_edit(table, edit, token, **options):
    in_secret(table, "ruling.edit", edit=edit, tokens=[token], options=options)


def lurk(table, how, at, **fields):
    """A hidden NPC, or one who is beyond the party's sight."""
    if how == "out of sight":
        table.gm.do("scene.edit", sight="party", sight_range=4)
    return table.token("Lurker", at, **{"sheet": table.sheet, "hidden": how == "hidden"} | fields)


def start_after(table, lurker, **fields):
    """The lurker has had their turn, so that nobody waits for them."""
    table.gm.do("combat.start", **fields)
    table.turn_to(lurker)
    table.gm.do("combat.act", action="pass")
    for token in (table.carl, table.anna):
        table.turn_to(token)


@pytest.mark.parametrize("how", ["hidden", "out of sight"])
@pytest.mark.parametrize("power", AREAS)
def test_nobody_learns_that_an_area_caught_someone_unseen(rules, how, power):
    def story(table, marked):
        table.gm.do("table.control", open_rolls=True)
        lurker = lurk(table, how, (15, 10) if marked else (25, 3), side="Party" if power == "Cheer" else "Foes")
        start_after(table, lurker, bout={"ends": "points", "points": 50})
        weigh_up(table)
        table.alice.attempt("combat.act", action="power", options={"power": "Hex"}, target=lurker)
        table.alice.attempt("combat.act", action="power", options={"power": "Hex"}, to=[15, 10])
        table.use(power, to=AT_VIKTOR)

    table = same_bytes(rules, story)
    caught = {row["token"] for card in table.gm.log for row in card["rows"]}
    assert table.id_of("Lurker") in caught or power == "Grenade"


def test_hidden_friends_take_no_offers_place(rules):
    def story(table, marked):
        spies = [table.token("Spy", (10 if marked else 25, row), side="Party", hidden=True) for row in (8, 9, 11, 12)]
        table.gm.do("token.move", token=table.carl, to=[4, 10])
        table.gm.do("combat.start", tokens=[table.anna, table.carl, table.viktor, *spies])
        table.turn_to(table.anna)
        weigh_up(table)

    same_bytes(rules, story)


@pytest.mark.parametrize("kind", ["attack", "defence", "damage", "save", "initiative"])
def test_a_secret_effect_shows_in_no_token_figure_or_odds_as_it_comes_and_goes(rules, kind):
    def story(table, marked):
        table.gm.do("combat.start", tokens=[table.anna, table.viktor])
        table.turn_to(table.anna)
        table.gm.do("token.move", token=table.viktor, to=[11, 10])
        before = [place["token"] for place in table.gm.view["combat"]["order"]]
        # Initiative that leaves the order as it is.
        for token, value in zip(before, (1, -1 if kind != "initiative" else 0), strict=True) if marked else ():
            secret_edit(table, "effect", token, **CURSE, modifiers={kind: value})
        weigh_up(table)
        for token in before if marked else ():
            secret_edit(table, "end-effect", token)
        weigh_up(table)

    same_bytes(rules, story)


@pytest.mark.parametrize("seed", range(3))
def test_a_secret_modifier_that_changes_no_result_leaves_no_trace_on_a_card(rules, seed):
    """A secret curse and a secret blessing cancel out. Players read a card as if neither were there."""

    def story(table, marked):
        table.gm.do("table.control", open_rolls=True)
        table.gm.do("token.move", token=table.viktor, to=[11, 10])
        table.start()
        for token in (table.anna, table.viktor) if marked else ():
            for name, value in (("Doom", -3), ("Luck", 3)):
                modifiers = dict.fromkeys(("attack", "defence", "damage", "save"), value)
                secret_edit(table, "effect", token, name=name, secret=True, rounds=0, modifiers=modifiers)
        for by, token, target in ((table.alice, table.anna, table.viktor), (table.gm, table.viktor, table.anna)):
            attacks = [b["do"] for b in table.gm.ask("actions", token=token, target=target, buttons=True)["actions"]]
            for do in [each for each in attacks if each.get("target")][seed::3]:
                with suppress(Refusal):
                    table.turn_to(token)
                    by.do(**do | {"turn": None})
                while prompt := table.gm.view["prompt"]:
                    with suppress(Refusal):
                        table.alice.ask("prompt-odds", prompt=prompt["id"])
                    table.gm.do(**prompt["choices"][0]["do"])
        if table.state.combat:
            table.finish_round()

    same_bytes(rules, story, seed)


@pytest.mark.parametrize("review", [False, True])
def test_the_veto_of_a_secret_effect_is_as_secret(rules, review):
    def story(table, marked):
        table.start()
        if marked:
            in_secret(table, "ruling.edit", edit="effect", tokens=[table.anna], options=CURSE, review=review)
            in_secret(
                table, "ruling.veto", **{"draft": table.state.draft.ticket} if review else {"card": table.gm.card["id"]}
            )
            assert table.effects(table.anna) == []

    if review:
        # While any draft is open, players are told that the table is waiting for the GM.
        table = Armed(rules)
        story(table, True)
        assert "vetoes" not in table.alice.card["text"]
    else:
        same_bytes(rules, story)


def test_a_secret_poison_shows_its_damage_but_not_its_name_or_dice(rules):
    def story(table, marked):
        table.start()
        poison = {"name": "Venom", "damage_each_round": "1d1"} if marked else {"name": "Rot", "damage_each_round": 1}
        secret_edit(table, "effect", table.anna, **poison, secret=True, rounds=0)
        table.finish_round()

    table = same_bytes(rules, story)
    assert [blow["token"] for card in table.alice.log for blow in card["blows"]][:1] == [table.anna]


def test_a_power_does_not_say_which_secret_effect_it_gives(rules):
    def story(table, marked):
        effect = {"name": "Doom", "rounds": 0, "modifiers": {"save": -5}} if marked else {"name": "Itch", "rounds": 1}
        whisper = {"name": "Whisper", "range": 100, "affects": "foes", "effect": effect | {"secret": True}}
        table.gm.do("token.edit", token=table.viktor, sheet=table.sheet | {"powers": [whisper]})
        table.start()
        table.turn_to(table.viktor)
        table.use("Whisper", table.gm, token=table.viktor, target=table.anna)
        table.finish_round()
        table.gm.do("combat.end")
        table.edit("pass-time", table.anna, hours=1)

    same_bytes(rules, story)


def test_an_npcs_stowed_weapons_ammunition_powers_uses_morale_and_extras_stay_on_the_sheet(rules):
    def story(table, marked):
        more = {"morale": 19, "extras": {"Spy": 1}, "weapons": [table.club, table.gun, table.gun]}
        sheet = table.sheet | (more | {"powers": [table.sheet["powers"][0] | {"uses": 9}]} if marked else {})
        sheet |= {"attacks": 3} if marked and "attacks" in table.stock["sheet"]["properties"] else {}
        table.gm.do("token.edit", token=table.viktor, sheet=sheet)
        table.gm.do("token.move", token=table.viktor, to=[11, 10])
        table.start()
        # In `d100` broken gear is a badge on the token.
        if marked and rules != "d100":
            secret_edit(table, "gear", table.viktor, weapon=table.gun["name"], becomes="broken")
        weigh_up(table)
        table.turn_to(table.viktor)
        table.use("Blast", table.gm, token=table.viktor, to=[11, 15])
        table.alice.attempt("combat.act", action="power", token=table.viktor, options={"power": "Hex"})

    same_bytes(rules, story)


def test_hidden_friends_neither_hold_up_morale_nor_show_their_own_check(rules):
    def story(table, marked):
        spies = [table.token("Spy", (25, row), hidden=True, sheet=table.sheet | {"morale": 20}) for row in range(4)]
        table.gm.do("token.edit", token=table.viktor, sheet=table.sheet | {"morale": 20})
        table.gm.do("combat.start", tokens=[table.anna, table.viktor, table.guard, *spies])
        table.turn_to(table.anna)
        if marked:
            secret_edit(table, "morale", spies[0])
            out = next(c.id for c in table.state.rules.ruleset.conditions if c.out and c.outlasts_combat)
            in_secret(table, "ruling.edit", edit="condition", tokens=spies[2:], options={"condition": out})
        weigh_up(table)

    table = same_bytes(rules, story)
    assert [card for card in table.gm.log if card["text"] == "Morale is tested"]


@pytest.mark.parametrize("how", ["hidden", "out of sight", "disguised"])
def test_a_band_tells_of_no_unseen_member_and_no_true_name(rules, how):
    def story(table, marked):
        table.gm.do("table.control", open_rolls=True)
        lurker = lurk(
            table, how, (13, 11) if how == "disguised" else (25, 3), alias="Guard 3" * (how == "disguised") or None
        )
        table.gm.do("token.edit", token=lurker, name="Guard 2" if marked else "Volkov")
        table.gm.do("combat.start", tokens=[lurker, table.anna, table.guard], share_initiative=True, id="start")

    # Someone whom nobody sees may be first up at one table alone, so only the order and the cards are compared.
    tables = [Armed(rules), Armed(rules)]
    for marked, table in enumerate(tables):
        story(table, marked)
    first, second = ([(p["token"], p["band"]) for p in t.alice.view["combat"]["order"]] for t in tables)
    assert first == second
    assert tables[0].alice.log[0] == tables[1].alice.log[0]


@pytest.mark.parametrize("power", ["Smoke", "Flames"])
def test_smoke_fire_and_dropped_weapons_out_of_sight_are_not_sent(rules, power):
    def story(table, marked):
        lurker = lurk(table, "out of sight", (25, 3))
        start_after(table, lurker)
        for do in ({"action": "power", "options": {"power": power}, "to": [25, 4]}, {"action": "drop"}):
            # Any action gives the turn a new id, so something is done at both tables.
            table.turn_to(table.viktor)
            table.gm.do("combat.act", token=lurker, ruling=True, **do if marked else {"action": "pass"})
        table.turn_to(table.anna)
        weigh_up(table)

    table = same_bytes(rules, story)
    assert table.gm.view["grounds"] and table.gm.view["items"]


def test_a_hidden_prop_or_a_hidden_fighters_dropped_weapon_is_no_cover_and_cannot_be_picked_up(rules):
    def story(table, marked):
        table.chair((11, 10) if marked else (25, 3), hidden=True)
        lurker = lurk(table, "hidden", (10, 11) if marked else (25, 5))
        table.edit("gear", lurker, weapon=table.gun["name"], becomes="dropped")
        table.edit("gear", table.anna, weapon=table.gun["name"], becomes="ready")
        table.gm.do("combat.start", tokens=[table.anna, table.carl, table.viktor])
        table.turn_to(table.anna)
        weigh_up(table)
        table.alice.attempt("combat.act", action="pick-up")
        table.use("Breath", to=AT_VIKTOR)

    same_bytes(rules, story)


def test_the_holding_screen_shows_none_of_it(rules):
    table = Armed(rules)
    table.gm.do("table.control", holding=True)
    held, earlier = table.spectator.connect().snapshot(), table.gm.log
    table.chair((10, 11))
    table.start(bout={"ends": "points", "points": 50}, share_initiative=True)
    table.edit("effect", table.anna, name="Blessed")
    table.alice.do("combat.act", action="drop")
    for power in ("Smoke", "Blast"):
        table.turn_to(table.anna)
        table.use(power, to=AT_VIKTOR)
    assert table.spectator.frames == [held] == [table.spectator.snapshot()]
    assert table.spectator.denied("describe", kind="effect", data={"name": "A"}).code == "forbidden"
    table.gm.do("table.control", holding=False)
    assert len(table.spectator.log) <= len(earlier)
