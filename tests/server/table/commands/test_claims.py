"""Names, claims and merging: how a person keeps one seat."""

import pytest
from msgspec.structs import replace

from fracas_schema.documents import Seat
from fracas_schema.values import Refusal
from fracas_server.table.commands.claims import MOST_CLAIMS
from tests.server.table.duel import HIT, MISS, Duel, actions, sent, step
from tests.server.table.rooms import Rooms, from_runs


def name_of(viewer):
    return viewer.view["seats"][viewer.seat]["name"]


def namesake(table, name):
    """As a released server made them."""
    viewer = table.seat("Someone")
    seat = replace(table.state.get(Seat, viewer.seat), name=name)
    table.state = table.state.with_documents({(Seat, seat.id): seat}, table.state.seq)
    return viewer


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("Alice", "Alice-2"),
        (" alice ", "alice-2"),
        ("Ali\u200bce", "Ali\u200bce-2"),
        ("\uff21lice", "\uff21lice-2"),
        ("[Alice]", "[Alice]-2"),
        ("gm", "Player"),
    ],
)
def test_a_name_that_reads_like_another_is_changed_for_a_new_seat_and_refused_to_an_old_one(asked, given):
    table = Duel()
    table.gm.do("seat.edit", seat="gm", name="Sam")
    newcomer = table.seat(asked)
    assert name_of(newcomer) == given
    assert "is taken" in table.bob.refused("seat.edit", seat=table.bob.seat, name=asked).message
    table.bob.do("chat.say", text=f"/w {given} psst")
    assert (newcomer.card["text"], b"psst" in sent(table.alice, table.gm)) == ("psst", False)


def test_a_numbered_name_is_no_longer_than_any_other():
    table = Duel()
    assert [name_of(table.seat("x" * 80)) for _ in range(3)] == ["x" * 80, "x" * 78 + "-2", "x" * 78 + "-3"]


def test_only_gms_hear_of_a_claim_and_it_leaves_the_play_alone():
    table = Duel()
    table.punch_back(HIT)
    before = table.played(), table.alice.view, table.spectator.view
    table.claim("Alice")
    assert list(table.gm.view["gm"]["claims"]) == [table.alice.seat]
    table.gm.do("seat.admit", name="alice")
    assert (table.played(), table.alice.view, table.spectator.view) == before


def test_claims_are_limited_and_an_expired_one_makes_room_and_cannot_be_admitted():
    table = Duel()
    for number in range(MOST_CLAIMS):
        table.claim(name_of(table.seat(f"Guest {number}")), seconds=60)
    for name, words in (("Guest 0", "already waiting to be let in as Guest 0"), ("Alice", "10 people")):
        with pytest.raises(Refusal, match=words):
            table.claim(name)
    table.tick(60)
    assert table.gm.refused("seat.admit", name="Guest 0").code == "not-found"
    table.claim("Alice")
    assert list(table.gm.view["gm"]["claims"]) == [table.alice.seat]


@pytest.mark.parametrize("change", ["promote", "remove", "merge", "own link", "player link"])
def test_a_claim_does_not_outlast_a_change_to_what_it_would_open(change):
    table = Duel()
    table.claim("Alice")
    seat = table.alice.seat
    do = {
        "promote": {"type": "seat.edit", "seat": seat, "role": "gm"},
        "remove": {"type": "seat.remove", "seat": seat},
        "merge": {"type": "seat.merge", "seat": seat, "into": table.bob.seat},
        "own link": {"type": "link.replace", "link": seat},
        "player link": {"type": "link.replace", "link": "player"},
    }
    table.gm.do(**do[change])
    assert table.gm.view["gm"]["claims"] == {}


def test_of_an_older_tables_namesakes_the_one_with_a_fighter_is_claimed():
    table = Duel()
    namesake(table, "Alice"), namesake(table, "Bob")
    table.claim("Alice")
    assert list(table.gm.view["gm"]["claims"]) == [table.alice.seat]
    with pytest.raises(Refusal, match="merge them"):
        table.claim("Bob")


def test_a_merge_hands_over_the_fighter_the_open_prompt_and_all_that_was_private():
    table = Duel()
    table.gm.do("chat.say", text="/w Alice psst")
    request = table.alice.do("request.make", text="I hide")
    drawing = table.alice.do("drawing.create", shape="line", points=[[0, 0], [1, 1]])
    table.punch_back(HIT)
    had, log = table.alice.view, table.alice.log
    table.gm.do("seat.merge", seat=table.alice.seat, into=table.bob.seat)
    has = table.bob.view
    assert (has["prompt"], has["tokens"][table.bobbi]["yours"], table.bob.log) == (had["prompt"], True, log)
    assert (list(has["requests"]), has["drawings"][drawing]["yours"]) == ([request], True)
    assert set(has["seats"]) == {"gm", table.bob.seat}
    table.bob.do(**has["offers"][0]["do"])


def test_going_back_past_a_merge_does_not_give_the_fighter_to_the_seat_that_is_gone():
    table = Duel()
    table.punch(MISS)
    table.gm.do("token.edit", token=table.viktor, owner=table.alice.seat)
    table.gm.do("seat.merge", seat=table.alice.seat, into=table.bob.seat)

    def owners():
        return [table.gm.view["tokens"][token]["owner"] for token in (table.bobbi, table.viktor)]

    table.gm.do("ruling.undo")
    assert owners() == [table.bob.seat, None]
    table.gm.do("ruling.redo")
    assert owners() == [table.bob.seat] * 2
    card = actions(table.gm)[0]
    table.gm.do("ruling.change", card=card["id"], question=step(card, "Attack")["question"], faces=[9], keep=True)
    table.accept()
    assert owners() == [table.bob.seat] * 2


def test_a_merged_seat_remembers_the_ground_that_either_had_explored():
    rooms = Rooms(sight="own")
    bob = rooms.seat("Bob")
    rooms.gm.do("token.edit", token=rooms.viktor, owner=bob.seat)
    rooms.gm.do("tokens.delete", tokens=[rooms.anna])
    walls = rooms.alice.view["walls"].keys() | bob.view["walls"].keys()
    west = rooms.alice.view["fog"]["explored"]
    rooms.gm.do("seat.merge", seat=rooms.alice.seat, into=bob.seat)
    assert bob.view["walls"].keys() == walls
    assert from_runs(west) & ~from_runs(bob.view["fog"]["explored"]) == 0 < from_runs(west)


@pytest.mark.parametrize("walker", ["the merged seat", "its heir"])
def test_going_back_past_a_merge_takes_back_just_the_ground_that_was_explored_since(walker):
    rooms = Rooms(sight="own")
    bob = rooms.seat("Bob")
    rooms.draw((12, 0), (12, 20))
    rooms.gm.do("token.edit", token=rooms.viktor, owner=bob.seat)
    rooms.gm.do("token.delete", token=rooms.viktor if walker == "the merged seat" else rooms.anna)
    rooms.gm.do("token.move", token=rooms.anna if walker == "the merged seat" else rooms.viktor, to=(15, 5))
    rooms.gm.do("seat.merge", seat=rooms.alice.seat, into=bob.seat)

    def explored():
        return [rooms.sees(bob, (column, 5), "explored") for column in (2, 8, 15)]

    assert explored() == [True, True, True]
    rooms.gm.do("ruling.undo")
    assert explored() == [True, True, False]
    rooms.gm.do("ruling.redo")
    assert explored() == [True, True, True]


def test_a_gms_seat_is_never_merged():
    table = Duel()
    dana, alice = table.seat("Dana", "gm").seat, table.alice.seat
    for seat, into in ((alice, "gm"), (dana, "gm"), (dana, alice), (alice, alice)):
        assert table.gm.refused("seat.merge", seat=seat, into=into).code == "illegal"


@pytest.mark.parametrize("merged", ["after the fight", "during it", "into a later seat"])
def test_a_replay_from_before_a_merge_is_seen_with_the_eyes_of_both_seats(merged):
    rooms = Rooms(sight="own")
    rooms.token("Boris", (2, 5))
    heir = None if merged == "into a later seat" else rooms.seat("Bob")
    rooms.gm.do("combat.start")
    rooms.gm.do("combat.act", action="pass")
    if merged != "during it":
        rooms.gm.do("combat.end")
    (fight,) = rooms.alice.ask("fights")["fights"]
    had = rooms.alice.ask("replay", fight=fight["fight"])["start"]
    heir = heir or rooms.seat("Bob")
    rooms.gm.do("seat.merge", seat=rooms.alice.seat, into=heir.seat)
    has = heir.ask("replay", fight=fight["fight"])["start"]
    assert sorted(token["name"] for token in has["tokens"].values()) == ["Anna", "Boris"]
    assert (has["fog"], has["walls"]) == (had["fog"], had["walls"])
    assert has["tokens"][rooms.anna] == had["tokens"][rooms.anna] | {"owner": heir.seat}
    assert len(heir.ask("recap")["fighters"]) == 2


def test_a_player_can_still_undo_what_they_drew_before_their_seat_was_merged():
    table = Duel(start=False)
    first, second, _ = (
        each.do("drawing.create", shape="line", points=[[0, 0], [1, 1]]) for each in (table.alice, table.bob, table.gm)
    )
    table.gm.do("seat.merge", seat=table.alice.seat, into=table.bob.seat)
    for drawing in (second, first):
        assert table.bob.view["drawings"][drawing]["yours"]
        table.bob.do("seat.undo")
        assert drawing not in table.bob.view["drawings"]
    assert len(table.bob.view["drawings"]) == 1
