"""Powers, gear, effects, objects and bouts at the table: rulings, history, prompts, storage and edits."""

import pytest
from msgspec.structs import replace

from fracas_schema.documents import ONLY, Combat, FighterDocument, Token
from fracas_schema.exchanges import Place
from tests.server.sockets import apply_update
from tests.server.table.armed import AT_VIKTOR, Armed
from tests.server.table.tabletop import RULE_SETS, Tabletop


@pytest.fixture(params=RULE_SETS)
def table(request):
    return Armed(request.param, morale=12)


def act(action, **fields):
    return lambda table: {"type": "combat.act", "action": action, "token": table.anna, **fields}


def edit(which, who="viktor", **options):
    return lambda table: {"type": "ruling.edit", "edit": which, "tokens": [getattr(table, who)], "options": options}


def hurt(table, token):
    if table.state.rules.ruleset.id == "d100":
        table.edit("damage", token, result="wound", location="left-arm")
    else:
        table.edit("harm", token, damage=3)
    assert table.seen(token)["health"] < 1


def lay_low(table, token):
    """Enough to need first aid, which in `d100` is for someone who has fainted or panics."""
    hurt(table, token)
    if table.state.rules.ruleset.id == "d100":
        table.edit("condition", token, condition="hysteria")


def rows(card):
    return {row["token"]: row for row in card["rows"]}


def area_card(cards):
    return next(card for card in reversed(cards) if card["kind"] == "action" and card["rows"])


DOINGS = {
    "an area": act("power", options={"power": "Blast"}, to=AT_VIKTOR),
    "a thrown area": act("power", options={"power": "Grenade"}, to=AT_VIKTOR),
    "smoke": act("power", options={"power": "Smoke"}, to=AT_VIKTOR),
    "an effect by a power": act("power", options={"power": "Hex"}, to=AT_VIKTOR),
    "healing": act("power", options={"power": "Cure"}),
    "draw": act("draw"),
    "drop": act("drop"),
    "pick-up": act("pick-up"),
    "first aid": lambda table: act("first-aid", target=table.carl)(table),
    "effect": edit("effect", name="Slowed", rounds=2, modifiers={"move": -1}),
    "end-effect": edit("end-effect", "anna"),
    "gear": edit("gear", becomes="dropped", weapon=1),
    "morale": edit("morale"),
}


@pytest.mark.parametrize("doing", DOINGS)
def test_each_can_be_reviewed_vetoed_accepted_undone_redone_rewound_and_replayed(table, doing):
    table.chair((10, 11))
    lay_low(table, table.carl)
    table.edit("effect", table.anna, name="Blessed")
    table.start()
    do, before = DOINGS[doing](table), table.played()
    sent = table.alice.connect().view["tokens"], table.alice.log

    table.gm.do(**do, review=True)
    assert (table.played(), (table.alice.view["tokens"], table.alice.log)) == (before, sent)
    table.gm.do("ruling.veto", draft=table.state.draft.ticket, secret=True)
    assert table.played() == before

    table.gm.do(**do, review=True)
    table.restart()
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    after, entry = table.played(), table.state.history.top
    assert after[0] != before[0] or doing == "morale"
    assert len(after[1]) > len(before[1])
    for command, fields, expected in (("undo", {}, before), ("redo", {}, after), ("rewind", {"entry": entry}, before)):
        table.gm.do(f"ruling.{command}", **fields)
        assert table.played() == expected
    table.gm.do("ruling.redo")

    replay = table.alice.ask("replay", fight=table.state.combat.record)
    for frame in replay["frames"]:
        apply_update(replay["start"], frame)
    assert all(replay["start"][part] == table.alice.view[part] for part in ("tokens", "grounds", "items"))


def test_a_die_in_one_row_is_changed_and_the_other_rows_stand(table):
    table.start()
    table.use("Blast", to=AT_VIKTOR)
    card, results = area_card(table.gm.log), set()
    save = next(step for step in card["steps"] if step["row"] == table.guard and step["picks"])
    for pick in save["picks"]:
        card = area_card(table.gm.log)
        table.gm.do("ruling.change", card=card["id"], question=save["question"], pick=pick["id"])
        table.gm.do("ruling.accept", draft=table.state.draft.ticket)
        changed = area_card(table.alice.log)
        assert rows(changed)[table.viktor] == rows(card)[table.viktor]
        results.add(any("saves" in line for line in rows(changed)[table.guard]["lines"]))
    assert results == {True, False}
    assert table.seen(table.anna)["sheet"]["powers"][0]["left"] == 3 - 1


def test_a_changed_morale_roll_brings_the_runaway_back(table):
    table.start()
    table.script(10, 10)
    table.edit("morale", table.viktor)
    card = table.gm.card
    assert "runs away" in card["text"] and table.seen(table.viktor)["at"] != AT_VIKTOR
    table.gm.do("ruling.change", card=card["id"], question=card["steps"][-1]["question"], faces=[6, 6])
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    assert (table.alice.card["text"], table.seen(table.viktor)["at"]) == ("Viktor stands firm", AT_VIKTOR)


def test_an_areas_saves_prompt_only_the_owner_of_physical_dice_and_outlast_a_restart(table):
    table.gm.do("table.control", physical_dice=True)
    table.bob.do("token.orders", token=table.carl, physical=True)
    table.start()
    table.turn_to(table.viktor)
    table.use("Blast", table.gm, token=table.viktor, to=[10, 10])
    assert table.state.prompt
    while table.state.prompt:
        table.restart()
        prompt = table.bob.view["prompt"]
        assert (prompt["token"], prompt["kind"], table.alice.view["prompt"]) == (table.carl, "dice", None)
        table.bob.do("prompt.answer", prompt=prompt["id"], faces=[1] * len(prompt["sides"]))
    card = area_card(table.gm.log)
    assert list(rows(card)) == [table.anna, table.carl]
    assert {step["row"] for step in card["steps"] if step["physical"]} == {table.carl}
    assert table.seen(table.viktor)["sheet"]["powers"][0]["left"] == 3 - 1


def test_the_markdown_log_has_each_row_with_its_steps(table):
    table.start()
    table.use("Blast", to=AT_VIKTOR)
    lines = table.gm.ask("log-export")["text"].splitlines()
    for name in ("Viktor", "Guard"):
        assert any(line.startswith("  - ") and name in line for line in lines[-30:])
        assert any(line.startswith(f"    - {name}: ") for line in lines)


def test_after_a_combat_people_can_tend_heal_and_draw_but_do_no_harm(table):
    table.start()
    table.gm.do("combat.end")
    lay_low(table, table.carl)
    table.edit("gear", table.anna, weapon=table.gun["name"], becomes="stowed")
    spite = {"name": "Spite", "range": 100, "affects": "friends", "damage": 3}
    table.gm.do("token.edit", token=table.anna, sheet=table.sheet | {"powers": [*table.sheet["powers"], spite]})
    for power, target in (("Blast", table.viktor), ("Hex", table.viktor), ("Flames", None), ("Spite", table.carl)):
        do = {"action": "power", "token": table.anna, "options": {"power": power}, "target": target, "to": AT_VIKTOR}
        assert "needs a combat" in table.alice.refused("combat.act", **do).message
    for action in table.state.rules.ruleset.actions:
        if action.aim == "foe":
            assert table.alice.refused("combat.act", action=action.id, token=table.anna, target=table.carl)
    table.alice.do("combat.act", action="draw", token=table.anna, options={"weapon": table.gun["name"]})
    assert table.weapons(table.anna)[1] == "in-hand"
    table.alice.do("combat.act", action="first-aid", token=table.anna, target=table.carl)
    assert table.alice.refused("combat.act", action="first-aid", token=table.anna, target=table.carl).code == "illegal"
    table.use("Cure", target=table.carl)
    assert table.seen(table.anna)["sheet"]["powers"][-2]["left"] == 2 - 1
    assert table.bob.refused("combat.act", action="draw", token=table.anna).code == "forbidden"
    assert table.state.combat is None


@pytest.mark.parametrize("wounds", ["keep", "wipe"])
def test_a_bouts_wounds_are_kept_or_wiped_for_all_who_took_part(table, wounds):
    hurt(table, table.viktor)
    was = table.seen(table.viktor)["health"]
    table.start(tokens=[table.anna, table.viktor], bout={"ends": "rounds"})
    table.gm.do("combat.join", token=table.carl)
    assert table.gm.refused("bout.settle", wounds=wounds).code == "illegal"
    for token in (table.anna, table.carl):
        hurt(table, token)
    # The wounds may have ended it already.
    table.gm.attempt("combat.end")
    assert table.gm.view["gm"]["bout_ended"]
    table.gm.do("bout.settle", wounds=wounds)
    assert [table.seen(token)["health"] == 1 for token in (table.anna, table.carl)] == [wounds == "wipe"] * 2
    assert (table.seen(table.viktor)["health"], table.gm.view["gm"]["bout_ended"]) == (was, False)
    table.gm.do("ruling.undo")
    assert table.gm.view["gm"]["bout_ended"] and table.seen(table.anna)["health"] < 1


def test_like_npcs_share_an_initiative_and_so_do_those_who_join(table):
    guards = [table.guard, table.token("Guard 2", (14, 12), sheet=table.sheet)]
    table.start(share_initiative=True)
    guards.append(table.token("Guard 3", (14, 14), sheet=table.sheet))
    wolves = [table.token(f"Wolf {n}", (16, 10 + n), sheet=table.sheet) for n in (1, 2)]
    for token in (guards[-1], *wolves):
        table.gm.do("combat.join", token=token)
    for _ in range(2):
        places = {place["token"]: place for place in table.gm.view["combat"]["order"]}
        for band in (guards, wolves):
            ((leader, _),) = {(places[token]["band"], places[token]["initiative"]) for token in band}
            assert leader in band
        table.finish_round()


def test_time_passes_for_a_selection(table):
    table.start()
    table.use("Blast", to=[10, 16])
    for token in (table.anna, table.carl, table.viktor):
        table.edit("effect", token, name="Cheered", rounds=9)
    rest = {"edit": "pass-time", "tokens": [table.anna, table.carl], "options": {"hours": 8}}
    assert "in a combat" in table.gm.refused("ruling.edit", **rest).message
    table.gm.do("combat.end")
    table.gm.do("ruling.edit", **rest)
    assert [table.effects(token) for token in (table.anna, table.carl, table.viktor)] == [[], [], ["Cheered"]]
    assert table.seen(table.anna)["sheet"]["powers"][0]["left"] == 3


def test_an_effect_given_in_a_private_scene_is_unheard_of_until_it_is_shown(table):
    table.start()
    sent = len(table.alice.connect().frames)
    lair = table.gm.do("scene.create", name="The lair")
    boss = table.token("Boss", (3, 3), sheet=table.sheet)
    table.edit("effect", boss, name="Stoneskin", rounds=5)
    assert (table.effects(boss), len(table.alice.frames)) == (["Stoneskin"], sent)
    table.gm.do("combat.end")
    table.gm.do("scene.show", scene=lair)
    (effect,) = table.alice.view["tokens"][boss]["conditions"]
    assert (effect["label"], effect["rounds"]) == ("Stoneskin", 5)


def test_a_copy_has_none_of_the_originals_effects_or_loot(table):
    chair = table.chair((10, 11))
    table.edit("effect", table.anna, name="Blessed")
    table.alice.do("combat.act", action="pick-up", token=table.anna)
    twin, spare = (table.gm.do("token.duplicate", tokens=[token]) for token in (table.anna, chair))
    assert table.effects(twin) == []
    assert len(table.seen(twin)["sheet"]["weapons"]) == len(table.seen(table.anna)["sheet"]["weapons"]) - 1
    assert [table.seen(token)["prop"]["carried"] for token in (chair, spare)] == [True, False]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("gone", ["taker", "lender", "chair"])
def test_deleting_one_party_to_a_loan_leaves_the_others_whole(table, gone, fighting):
    chair, owned = table.chair((10, 11)), len(table.seen(table.anna)["sheet"]["weapons"])
    table.edit("gear", table.carl, weapon=table.gun["name"], becomes="dropped")
    if fighting:
        table.token("Dora", (5, 5), side="Party")
        table.start()
    for weapon in (table.club, table.gun):
        table.gm.do("combat.act", action="pick-up", token=table.anna, options={"weapon": weapon["name"]}, ruling=True)
    assert (table.weapons(table.carl)[1], table.seen(chair)["prop"]["carried"]) == ("taken", True)
    table.gm.do("token.delete", token={"taker": table.anna, "lender": table.carl, "chair": chair}[gone])
    if gone != "taker":
        table.gm.attempt("combat.end")
        table.edit("pass-time", table.anna, hours=1)
        assert len(table.seen(table.anna)["sheet"]["weapons"]) == owned
    assert gone == "lender" or table.weapons(table.carl)[1] != "taken"
    assert gone == "chair" or not table.seen(chair)["prop"]["carried"]


def lend(table):
    """Anna has dropped her gun, and picked up Carl's."""
    table.edit("gear", table.carl, weapon=table.gun["name"], becomes="dropped")
    table.gm.do("combat.act", action="pick-up", token=table.anna, ruling=True)
    table.edit("gear", table.anna, weapon=table.gun["name"], becomes="dropped")
    assert (table.weapons(table.anna)[1], table.weapons(table.carl)[1]) == ("dropped", "taken")


def require_their_own_weapons(table):
    for name in ("Anna", "Carl"):
        weapons = table.seen(table.id_of(name))["sheet"]["weapons"]
        assert [each["name"] for each in weapons] == [table.club["name"], table.gun["name"]]
        assert {each["state"] for each in weapons} <= {"in-hand", "stowed"}
    assert table.gm.view["items"] == []


def test_no_weapon_lies_on_the_next_scene_or_stays_lent_there(table):
    lend(table)
    table.gm.do("scene.show", scene=table.gm.do("scene.create", name="The cellar"))
    require_their_own_weapons(table)


def test_wiping_a_bout_does_not_lend_a_weapon_again(table):
    lend(table)
    table.gm.do("combat.start", tokens=[table.anna, table.viktor], bout={"ends": "knock-out"})
    table.gm.do("combat.end")
    table.gm.do("bout.settle", wounds="wipe")
    require_their_own_weapons(table)


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("who", ["anna", "carl"])
def test_a_fighter_who_is_taken_off_comes_back_with_no_hold_and_no_loan(table, who, fighting):
    token, hold = getattr(table, who), next(each["edit"] for each in table.stock["edits"] if each["other"])
    lend(table)
    table.gm.do("token.move", token=table.viktor, to=[10 if who == "anna" else 9, 11])
    if fighting:
        table.start()
    table.gm.do("ruling.edit", edit=hold, tokens=[token], other=table.viktor)
    table.edit("effect", token, name="Cursed", secret=True)
    assert table.seen(table.viktor)["holds"]
    fighter = table.state.tokens[token].fighter
    table.gm.do("token.delete", token=token, keep_fighter=True)
    back = table.gm.do("fighter.place", fighters=[fighter], at=[1, 1])
    assert [each["label"] for each in table.seen(back)["conditions"]] == ["Cursed"]
    assert table.seen(table.viktor)["holds"] == []
    if who == "carl":
        # Anna has his gun until the fight is over.
        table.gm.attempt("combat.end")
        table.edit("pass-time", table.anna, hours=1)
    require_their_own_weapons(table)


def test_a_prop_that_was_being_carried_is_there_when_it_is_placed_again(table):
    chair = table.chair((10, 11))
    table.alice.do("combat.act", action="pick-up", token=table.anna)
    fighter = table.state.tokens[chair].fighter
    table.gm.do("token.delete", token=chair, keep_fighter=True)
    assert not table.seen(table.gm.do("fighter.place", fighters=[fighter]))["prop"]["carried"]


def test_what_a_fighter_dropped_on_a_private_scene_does_not_show_when_they_are_placed_in_play(table):
    table.gm.do("scene.create", name="The cellar")
    orc = table.token("Orc", (3, 3), sheet=table.sheet)
    table.edit("gear", orc, weapon=table.club["name"], becomes="dropped")
    table.gm.do("scene.prepare", scene=None)
    table.gm.do("fighter.place", fighters=[table.state.all(Token)[orc].fighter], at=[15, 15])
    assert table.alice.view["items"] == []


def test_placing_the_party_on_a_private_scene_changes_nothing_in_play(table):
    lend(table)
    seen, anna = table.alice.view, table.state.tokens[table.anna].fighter
    table.gm.do("scene.create", name="The cellar")
    table.gm.do("fighter.place", fighters=[anna])
    assert table.alice.view == seen


def test_a_weapon_or_power_in_use_can_be_taken_off_the_sheet(table):
    table.start()
    table.use("Smoke", to=AT_VIKTOR)
    table.turn_to(table.anna)
    table.alice.do("combat.act", action="drop")
    table.alice.do("combat.act", action="draw")
    table.turn_to(table.anna)
    table.gm.do("token.edit", token=table.anna, sheet=table.plain)
    view = table.alice.view
    assert (view["items"], len(view["grounds"]), table.weapons(table.anna)) == ([], 1, [])
    assert table.alice.refused("combat.act", action="power", options={"power": "Smoke"}).code == "illegal"
    table.alice.do(**view["offers"][0]["do"])


def test_an_object_is_never_a_players_never_travels_and_takes_no_turn(table):
    chair, seat = table.chair((10, 11), side="Party"), table.alice.seat
    sheet, fighter = table.seen(chair)["sheet"]["values"], table.state.tokens[chair].fighter
    for refusal in (
        table.gm.refused("token.create", name="Crate", at=(1, 1), sheet=sheet, owner=seat),
        table.gm.refused("token.edit", token=chair, owner=seat),
        table.gm.refused("fighter.edit", fighter=fighter, owner=seat),
        table.alice.refused("token.edit", token=table.anna, sheet=sheet),
    ):
        assert "object" in refusal.message
    table.start()
    assert chair not in table.state.combat.tracker.places
    assert "object" in table.gm.refused("combat.join", token=chair).message
    table.gm.do("token.edit", token=table.guard, sheet=sheet)
    assert "object" in table.gm.refused("ruling.turn", token=table.guard).message
    table.finish_round()
    table.gm.do("combat.end")
    table.gm.do("scene.show", scene=table.gm.do("scene.create", name="Next"))
    assert sorted(token["name"] for token in table.gm.view["tokens"].values()) == ["Anna", "Carl"]


def test_autoplay_goes_through_a_door_to_use_a_power(table):
    bolt = {"name": "Bolt", "range": 500, "damage": "20d6"}
    table.gm.do("token.edit", token=table.viktor, sheet=table.plain | {"powers": [bolt]})
    table.gm.do("wall.create", segments=[{"a": (12, 0), "b": (12, 10)}, {"a": (12, 11), "b": (12, 20)}])
    door = table.gm.do("wall.create", segments=[{"a": (12, 10), "b": (12, 11)}], kind="door")
    table.gm.do("token.move", token=table.anna, to=[3, 10])
    table.start(tokens=[table.anna, table.viktor])
    table.gm.do("combat.autoplay", tokens=[table.viktor], span="fight")
    for _ in range(30):
        if table.state.combat and not table.tick():
            table.gm.do("combat.act", action="pass")
    assert table.state.walls[door].door == "open"
    assert "Viktor uses Bolt on Anna" in [card["text"] for card in table.gm.log]


@pytest.mark.parametrize("autoplayed", [False, True])
def test_a_stored_combat_that_is_waiting_for_a_car_plays_on(autoplayed):
    table = Tabletop("d100", demo=True)
    alice = table.seat("Alice")
    car = table.token("Car", (2, 2), sheet={"size": "car"})
    combat, fighter = table.state.combat, table.state.fighter(table.state.tokens[car])
    tracker = replace(combat.tracker, places={car: Place(roll=100)} | combat.tracker.places, current=car)
    stored = {
        (Combat, ONLY): replace(combat, tracker=tracker),
        (FighterDocument, fighter.id): replace(fighter, sheet={"size": "car"}, owner=alice.seat),
    }
    table.state = table.state.with_documents(stored, table.state.seq)
    table.gm.do("token.edit", token=car, name="Old car")
    if autoplayed:
        table.gm.do("combat.autoplay", tokens=[car], span="fight")
        assert table.tick()
    else:
        (offer,) = alice.view["offers"]
        alice.do(**offer["do"])
    for _ in range(8):
        assert table.state.combat.tracker.current not in (None, car)
        table.gm.do("combat.act", action="pass")
