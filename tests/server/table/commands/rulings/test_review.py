"""Review mode: drafts, and the changes that the GM makes to them."""

import pytest

from tests.server.table.duel import ABDOMEN, BLOCKED, CHEST, HIT, MISS, Duel, actions, blows, sent, step


def reviewing(**options):
    """Nobody blocks, so a punch is one stretch."""
    table = Duel(review=True, **options)
    for token in (table.bobbi, table.viktor):
        table.gm.do("token.orders", token=token, defend="never")
    for viewer in table.others:
        viewer.connect()
    return table


def test_review_is_off_until_it_is_switched_on():
    table = Duel()
    table.punch(MISS)
    assert (table.draft, len(actions(table.bob))) == (None, 1)


def test_a_draft_is_seen_by_the_gm_alone_until_it_is_accepted():
    table = reviewing()
    tokens = table.alice.view["tokens"]
    table.punch(HIT, CHEST, 3)
    assert blows(table.draft["cards"][0]) == [("chest", 3)]
    assert (table.alice.view["tokens"], table.alice.view["offers"]) == (tokens, [])
    for viewer in table.others:
        assert (actions(viewer), viewer.view["waiting"]["text"]) == ([], "Waiting for the GM")
    (offer,) = table.gm.view["offers"]
    table.gm.do(**offer["do"])
    (card,) = actions(table.spectator)
    assert (blows(card), card["rulings"], table.draft) == ([("chest", 3)], [], None)
    assert table.gm.refused(**offer["do"]).code == "stale"


def test_each_stretch_of_one_action_can_be_held_for_review():
    table = Duel()
    table.punch(HIT, by=table.gm, review=True)
    assert "block" in table.draft["next"]
    table.accept()
    table.answer("none", CHEST, 3)
    assert actions(table.bob)[0]["tone"] == "pending"
    table.accept()
    assert actions(table.bob)[0]["tone"] == "hit"
    table.gm.do("combat.act", action="pass")
    assert table.draft is None


def test_nothing_else_is_played_while_a_draft_is_open():
    table = reviewing()
    offer = table.alice.view["offers"][0]
    table.alice.do(**offer["do"])
    assert table.alice.refused(**offer["do"]).code == "stale"
    assert table.alice.refused("combat.act", action="pass").code == "busy"
    assert table.gm.refused("token.delete", token=table.viktor).code == "busy"
    assert table.gm.refused("rules.set", settings={"edition": "2.2"}).code == "busy"


CHANGES = {
    "a die": ("Damage", {"faces": [6]}, [], [("chest", 6)]),
    "a reroll": ("Damage", {"reroll": True}, [1], [("chest", 1)]),
    "a modifier to damage": ("Damage", {"modifier": {"label": "Knuckles", "value": 2}}, [], [("chest", 5)]),
    "a modifier to hit": ("Attack", {"modifier": {"label": "Darkness", "value": -4}}, [], []),
    "a location": ("Location", {"pick": "Abdomen"}, [], [("abdomen", 3)]),
    "a result": ("Attack", {"pick": "Failure"}, [], []),
    "a choice": ("Defence", {"pick": "block"}, [BLOCKED], []),
}


@pytest.mark.parametrize(("label", "change", "faces", "expected"), CHANGES.values(), ids=CHANGES)
def test_what_follows_a_change_is_worked_out_again_shown_and_marked(label, change, faces, expected):
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    table.script(*faces)
    table.change(label, reason="Because", **change)
    assert (blows(table.draft["cards"][0]), actions(table.alice)) == (expected, [])
    table.accept()
    card = actions(table.alice)[0]
    assert blows(card) == expected
    assert [(ruling["reason"], ruling["detail"]) for ruling in card["rulings"]] == [("Because", "")]
    assert step(actions(table.gm)[0], label)["ruled"]


def test_later_dice_are_kept_through_a_change_and_back():
    table = reviewing()
    table.punch(HIT, ABDOMEN, 6)
    table.change("Attack", faces=[MISS])
    table.script(1, 1)
    table.change("Attack", faces=[HIT])
    assert blows(table.draft["cards"][0]) == [("abdomen", 6)]


def test_a_miss_ruled_a_hit_asks_for_the_defence():
    table = Duel(review=True)
    table.punch(MISS)
    table.change("Attack", pick="Success")
    table.accept()
    assert table.gm.view["prompt"]["token"] == table.viktor


def test_a_gm_cannot_accept_a_draft_that_another_has_since_changed():
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    seen = table.draft["id"]
    table.change("Damage", faces=[6])
    assert table.gm.refused("ruling.accept", draft=seen).code == "stale"


@pytest.mark.parametrize(
    ("label", "change"),
    [
        ("Damage", {}),
        ("Damage", {"faces": [1], "reroll": True}),
        ("Damage", {"faces": [7]}),
        ("Damage", {"faces": [1, 1]}),
        ("Location", {"pick": "Left leg"}),
        ("Location", {"modifier": {"label": "Aim", "value": 1}}),
        ("Defence", {"reroll": True}),
    ],
)
def test_a_change_that_does_not_fit_its_step_is_invalid(label, change):
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    question = step(table.draft["cards"][0], label)["question"]
    assert table.gm.refused("ruling.change", draft=table.draft["id"], question=question, **change).code == "invalid"


SECRETS = {
    "a die": ("Damage", {"faces": [6]}),
    "a reroll": ("Damage", {"reroll": True}),
    "a modifier to damage": ("Damage", {"modifier": {"label": "Fudge", "value": 2}}),
    "a modifier to hit": ("Attack", {"modifier": {"label": "Fudge", "value": -4}}),
    "a location": ("Location", {"pick": "Abdomen"}),
    "a result": ("Attack", {"pick": "Failure"}),
}


@pytest.mark.parametrize("open_rolls", [False, True], ids=["behind the screen", "in the open"])
@pytest.mark.parametrize("attack", [Duel.punch, Duel.punch_back], ids=["by a player", "by an npc"])
@pytest.mark.parametrize(("label", "change"), SECRETS.values(), ids=SECRETS)
def test_a_secret_change_sends_the_same_bytes_as_dice_that_fell_that_way(label, change, attack, open_rolls):
    ruled, honest = reviewing(open_rolls=open_rolls), reviewing(open_rolls=open_rolls)

    def fight(table, faces):
        table.gm.do("table.control", review=False)
        if attack is Duel.punch_back:
            table.alice.do("combat.act", action="pass")
        table.gm.do("table.control", review=True)
        table.script(*faces)
        table.gm.do("combat.act", action="punch", target=table.viktor if attack is Duel.punch else table.bobbi)

    fight(ruled, (HIT, CHEST, 3))
    ruled.change(label, secret=True, reason="Fudge", **change)
    (card,) = ruled.draft["cards"]
    damage = [amount for _, amount in blows(card)]
    fight(honest, [HIT, *step(card, "Location")["faces"], *damage] if damage else [_missing_face(card)])
    for table in (ruled, honest):
        table.accept(id="accept")
        for viewer in table.others:
            viewer.ask("log-export")
            viewer.ask("replay", fight=table.state.combat.record)
    assert [viewer.frames for viewer in ruled.others] == [viewer.frames for viewer in honest.others]
    assert actions(ruled.gm)[-1]["rulings"][0]["secret"]


def _missing_face(card):
    """The attack's face if it misses by itself; behind the screen a modifier may have done it instead."""
    (face,) = step(card, "Attack")["faces"]
    return face if face > 8 else MISS


def test_a_secret_modifier_that_no_dice_could_hide_is_refused():
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    question = step(table.draft["cards"][0], "Damage")["question"]
    fudge = {"modifier": {"label": "Fudge", "value": 20}, "secret": True}
    assert table.gm.refused("ruling.change", draft=table.draft["id"], question=question, **fudge).code == "illegal"


def test_a_secret_modifier_stays_secret_when_the_gm_goes_on_to_roll_in_the_open():
    table = Duel()
    table.punch_back(MISS, review=True)
    table.change("Attack", modifier={"label": "Fudge", "value": 3}, secret=True)
    table.accept()
    table.gm.do("table.control", open_rolls=True)
    table.answer("none", CHEST, 3, by=table.alice)
    table.accept()
    assert b"Fudge" not in sent(*table.others)


def test_a_roll_that_has_been_published_cannot_be_changed_in_secret():
    table = Duel(review=True)
    table.punch(HIT)
    table.accept()
    table.answer("none", CHEST, 3)
    question = step(table.draft["cards"][0], "Attack")["question"]
    refusal = table.gm.refused("ruling.change", draft=table.draft["id"], question=question, faces=[MISS], secret=True)
    assert refusal.code == "illegal"
    table.change("Damage", faces=[1], secret=True)


def test_a_players_own_answer_cannot_be_changed_in_secret():
    table = Duel()
    table.punch_back(HIT, review=True)
    table.accept()
    table.answer("block", BLOCKED, by=table.alice)
    question = step(table.draft["cards"][0], "Defence")["question"]
    refusal = table.gm.refused("ruling.change", draft=table.draft["id"], question=question, pick="none", secret=True)
    assert refusal.code == "illegal"


def test_dice_that_a_player_typed_cannot_be_changed_in_secret():
    table = Duel(physical_dice=True)
    table.alice.do("token.orders", token=table.bobbi, physical=True)
    table.punch()
    table.gm.do("table.control", review=True)
    table.alice.do("prompt.answer", prompt=table.state.prompt.ticket, faces=[HIT])
    question = step(table.draft["cards"][0], "Attack")["question"]
    refusal = table.gm.refused("ruling.change", draft=table.draft["id"], question=question, faces=[MISS], secret=True)
    assert refusal.code == "illegal"


def test_a_veto_gives_the_turn_back_and_says_why_but_not_what_was_rolled():
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    table.gm.do("ruling.veto", draft=table.draft["id"], reason="He is behind glass")
    assert (table.current, table.wounds(table.viktor)) == (table.bobbi, [])
    assert table.bob.card["rulings"][0]["reason"] == "He is behind glass"
    assert b"chest" not in sent(*table.others)
    assert "chest" in table.gm.card["rulings"][0]["detail"]


def test_a_secret_veto_leaves_the_others_as_they_were():
    table = reviewing()
    before = [viewer.snapshot() for viewer in table.others]
    table.punch(HIT, CHEST, 3)
    table.gm.do("ruling.veto", draft=table.draft["id"], secret=True)
    assert [viewer.snapshot() for viewer in table.others] == before
    assert table.gm.card["rulings"][0]["secret"]


def test_the_gms_list_of_rulings_has_the_original_dice_even_after_an_undo():
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    table.change("Damage", faces=[6], secret=True)
    table.accept()
    table.gm.do("ruling.undo")
    (card,) = table.gm.ask("rulings")["cards"]
    assert "showing 3 became 6" in card["rulings"][0]["detail"]


def test_a_draft_survives_a_restart():
    table = reviewing()
    table.punch(HIT, CHEST, 3)
    table.restart()
    table.accept()
    assert blows(actions(table.bob)[0]) == [("chest", 3)]
