import pytest

from tests.server.table.duel import HIT, Duel, sent, sheet
from tests.server.table.tabletop import RULE_SETS, Tabletop


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_table_has_an_open_board_on_which_a_player_moves_freely(rules):
    table = Tabletop(rules)
    alice = table.seat("Alice")
    token = table.token("Bobbi", (0, 0), owner=alice.seat)
    alice.do("token.move", token=token, to=[19, 19])
    for viewer in table.viewers:
        assert (viewer.view["tokens"][token]["name"], viewer.view["tokens"][token]["at"]) == ("Bobbi", [19, 19])


def test_an_owned_token_joins_the_party_and_an_npc_the_foes():
    table = Duel(start=False)
    tokens = table.bob.view["tokens"]
    assert (tokens[table.bobbi]["side"], tokens[table.viktor]["side"]) == ("Party", "Foes")


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (24, 0), (0, 20), (2**63, 0)])
def test_no_token_stands_off_the_board(cell):
    table = Duel(start=False)
    for refusal in (
        table.gm.refused("token.create", name="X", at=cell),
        table.alice.refused("token.move", token=table.bobbi, to=cell),
    ):
        assert refusal.code == "illegal"
        assert "off the board" in refusal.message


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"str": 16}, "str"),
        ({"str": "strong"}, "str"),
        ({"style": "karaté-do"}, "style"),
        ({"strenght": 8}, "strenght"),
    ],
)
def test_an_invalid_sheet_is_refused_with_the_field_named(values, named):
    table = Duel(start=False)
    for refusal in (
        table.gm.refused("token.create", name="X", at=[1, 1], sheet=values),
        table.alice.refused("token.edit", token=table.bobbi, sheet=values),
    ):
        assert refusal.code == "invalid"
        assert named in refusal.message


@pytest.mark.parametrize("name", ["", "   ", "two\nlines", "\x02id\x03", "x" * 81])
def test_a_name_is_one_line_of_text(name):
    refusal = Tabletop().gm.refused("token.create", name=name, at=[1, 1])
    assert refusal.code == "invalid"
    assert "name" in refusal.message


def test_text_in_a_sheet_or_an_option_cannot_hold_the_marks_that_name_a_fighter():
    table = Tabletop("d100", demo=True)
    token = table.id_of("Isaura")
    values, mark = table.gm.view["tokens"][token]["sheet"]["values"], f"\x02{token}\x03"
    values["weapons"][0]["name"] = mark
    assert table.gm.refused("token.edit", token=token, sheet=values).code == "invalid"
    assert table.gm.refused("ruling.edit", edit="harm", tokens=[token], options={"source": mark}).code == "invalid"


def test_an_owner_must_be_a_seat():
    table = Duel(start=False)
    assert table.gm.refused("token.create", name="X", at=[1, 1], owner="nobody").code == "not-found"
    assert table.gm.refused("token.edit", token=table.viktor, owner="spectator").code == "not-found"


def test_an_edit_changes_only_the_fields_given():
    table = Duel(start=False, viktor={"alias": "The stranger", "notes": "A spy"})
    before = table.gm.view["tokens"][table.viktor]
    table.gm.do("token.edit", token=table.viktor, elevation=2)
    assert table.gm.view["tokens"][table.viktor] == before | {"elevation": 2}


def test_a_player_edits_their_name_and_sheet_but_only_outside_a_combat():
    table = Duel(start=False)
    table.alice.do("token.edit", token=table.bobbi, name="Roberta", sheet=sheet(12, str=9))
    token = table.gm.view["tokens"][table.bobbi]
    assert (token["name"], token["sheet"]["values"]["str"]) == ("Roberta", 9)
    table.gm.do("combat.start")
    assert table.alice.refused("token.edit", token=table.bobbi, sheet=sheet(15)).code == "forbidden"


@pytest.mark.parametrize(
    "field",
    [
        {"hidden": True},
        {"owner": None},
        {"side": "Foes"},
        {"alias": "X"},
        {"notes": "X"},
        {"elevation": 1},
        {"size": 2},
    ],
)
def test_the_rest_of_a_token_is_the_gms_to_edit(field):
    table = Duel(start=False)
    assert table.alice.refused("token.edit", token=table.bobbi, **field).code == "forbidden"


def test_assigning_a_token_hands_over_its_control():
    table = Duel(start=False)
    table.gm.do("token.edit", token=table.bobbi, owner=table.bob.seat)
    assert table.alice.refused("token.move", token=table.bobbi, to=[1, 1]).code == "forbidden"
    table.bob.do("token.move", token=table.bobbi, to=[1, 1])
    assert [viewer.view["tokens"][table.bobbi]["yours"] for viewer in table.others] == [False, True, False]


def test_in_a_combat_a_players_drag_is_the_move_action_and_the_gms_is_free():
    table = Duel()
    table.gm.do("token.move", token=table.bobbi, to=[0, 5])
    assert table.current == table.bobbi
    # A run is 30 m, or 15 squares.
    assert table.alice.refused("token.move", token=table.bobbi, to=[16, 5]).code == "illegal"
    table.alice.do("token.move", token=table.bobbi, to=[15, 5])
    assert table.current == table.viktor
    assert "turn" in table.alice.refused("token.move", token=table.bobbi, to=[14, 5]).message


def test_a_hidden_token_blocks_no_move():
    table = Duel()
    table.token("Lurker", (4, 5), hidden=True)
    assert [4, 5] in table.alice.ask("reach", token=table.bobbi)["cells"]
    table.alice.do("token.move", token=table.bobbi, to=[4, 5])
    assert table.alice.view["tokens"][table.bobbi]["at"] == [4, 5]


def test_naming_a_hidden_token_is_refused_as_if_it_did_not_exist():
    table = Duel()
    lurker = table.enlist("Lurker", (4, 5), 1, hidden=True)

    def refusals(token):
        alice = table.alice
        punch = {"action": "punch", "token": table.bobbi, "target": token}
        met = [
            alice.refused("token.move", token=token, to=[1, 1]),
            alice.refused("token.edit", token=token, name="X"),
            alice.refused("token.orders", token=token, defend="never"),
            alice.refused("combat.join", token=token),
            alice.refused("combat.leave", token=token),
            alice.refused("combat.act", action="pass", token=token),
            alice.refused("combat.act", **punch),
            alice.denied("actions", token=table.bobbi, target=token),
            alice.denied("actions", token=token),
            alice.denied("odds", do={"type": "combat.act", **punch}),
            alice.denied("reach", token=token),
        ]
        return [(refusal.code, refusal.message) for refusal in met]

    assert refusals(lurker) == refusals("0123456789abcdef")
    assert {code for code, _ in refusals(lurker)} == {"not-found"}


def test_a_hidden_player_character_is_seen_by_its_own_player_alone():
    table = Duel(start=False)
    table.gm.do("token.edit", token=table.bobbi, hidden=True)
    assert [table.bobbi in viewer.view["tokens"] for viewer in table.others] == [True, False, False]


def test_all_that_is_done_to_a_hidden_token_sends_the_others_nothing():
    table = Duel()
    for viewer in table.others:
        viewer.connect().frames.clear()
    lurker = table.token("Lurker", (4, 5), hidden=True)
    table.gm.do("combat.join", token=lurker)
    table.gm.do("token.move", token=lurker, to=[3, 3])
    table.gm.do("token.edit", token=lurker, name="Sniper", sheet=sheet(1))
    table.gm.do("ruling.edit", edit="harm", tokens=[lurker], reason="A trap")
    table.gm.do("ruling.initiative", token=lurker, value=1)
    table.gm.do("ruling.undo")
    table.gm.do("token.delete", token=lurker)
    assert [viewer.frames for viewer in table.others] == [[], [], []]
    assert lurker.encode() not in sent(*table.others)


def test_undo_brings_a_deleted_fighter_back_whole():
    table = Duel()
    table.enlist("Olga", (4, 5), 8)
    table.land()
    table.gm.do("ruling.edit", edit="hold", tokens=[table.bobbi], other=table.viktor)
    table.gm.do("token.orders", token=table.viktor, defend="never")
    before = table.gm.view
    table.gm.do("token.delete", token=table.viktor)
    assert table.viktor not in table.gm.view["tokens"]
    table.gm.do("ruling.undo")
    assert table.gm.view | {"gm": None} == before | {"gm": None}


def test_moving_a_holder_away_ends_the_hold():
    table = Duel()
    table.gm.do("ruling.edit", edit="hold", tokens=[table.bobbi], other=table.viktor)
    assert [hold["on"] for hold in table.alice.view["tokens"][table.viktor]["holds"]] == [table.bobbi]
    table.gm.do("token.move", token=table.viktor, to=[15, 15])
    assert table.alice.view["tokens"][table.viktor]["holds"] == []


def test_an_open_exchange_locks_its_fighters_but_not_the_bystanders():
    table = Duel()
    bystander = table.token("Barman", (1, 1))
    table.punch(HIT)
    for type, fields in [
        ("token.move", {"to": [9, 9]}),
        ("token.edit", {"sheet": sheet(1)}),
        ("token.edit", {"hidden": True}),
        ("token.delete", {}),
        ("combat.leave", {}),
        ("ruling.turn", {}),
        ("ruling.initiative", {"value": 1}),
    ]:
        assert table.gm.refused(type, token=table.viktor, **fields).code == "busy"
    assert table.gm.refused("combat.join", token=bystander).code == "busy"
    assert table.gm.refused("combat.end").code == "busy"
    table.gm.do("token.move", token=bystander, to=[2, 2])
    table.answer("none")
    assert table.gm.view["tokens"][bystander]["at"] == [2, 2]


def test_a_bystander_deleted_during_an_exchange_leaves_no_hold_behind():
    table = Duel()
    barman = table.token("Barman", (7, 5))
    table.gm.do("ruling.edit", edit="hold", tokens=[table.viktor], other=barman, options={"hold": "held"})
    table.punch(HIT)
    deleted = table.gm.attempt("token.delete", token=barman)
    table.answer("none", 4, 1)
    assert deleted or table.gm.attempt("token.delete", token=barman)
    table.gm.do("ruling.turn", token=table.viktor)
    assert "escape" not in [offer["do"]["action"] for offer in table.gm.view["offers"]]


def test_a_value_of_the_wrong_type_is_refused_in_plain_words():
    refusal = Tabletop("t2k").gm.refused("token.create", name="Bobbi", at=[0, 0], sheet={"style": True})
    assert refusal.message == "Check the sheet: “style” must be text or null, not true or false."


def test_several_are_created_at_once_numbered_and_apart_and_one_undo_takes_them_all():
    table = Tabletop()
    table.token("Ogre 2", (5, 5))
    table.gm.do("token.create", name="Ogre", alias="Shape", at=(5, 5), size=2, count=3)
    tokens = list(table.gm.view["tokens"].values())
    made = sorted((each["name"], each["alias"]) for each in tokens if each["size"] == 2)
    assert made == [("Ogre", "Shape"), ("Ogre 3", "Shape 2"), ("Ogre 4", "Shape 3")]
    cells = {(t["at"][0] + x, t["at"][1] + y) for t in tokens for x in range(t["size"]) for y in range(t["size"])}
    assert len(cells) == 1 + 3 * 4
    table.gm.do("ruling.undo")
    assert len(table.gm.view["tokens"]) == 1


def test_each_monster_that_is_placed_can_roll_its_own_hit_points():
    table = Tabletop("adnd")
    table.dice.extend([8, 3, 1, 2])
    table.gm.do("token.create", name="Gnoll", at=(5, 5), sheet={"hit_dice": "2+1"}, count=2, roll_hit_points=True)
    rolled = {token["name"]: token["sheet"]["values"]["hp"] for token in table.gm.view["tokens"].values()}
    assert rolled == {"Gnoll": 8 + 3 + 1, "Gnoll 2": 1 + 2 + 1}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hit_points_are_rolled_only_from_hit_dice(rules):
    table = Tabletop(rules)
    assert "no hit dice" in table.gm.refused("token.create", name="Ann", at=(5, 5), roll_hit_points=True).message
    assert table.gm.ask("rules")["rolls_hit_points"] == (rules == "adnd")
