from msgspec import msgpack

from tests.server.table.duel import HIT, Duel, sent


def test_a_co_gm_sees_and_does_all_that_the_gm_does():
    table = Duel(viktor={"hidden": True, "notes": "A spy"})
    dana = table.seat("Dana", "gm")
    assert dana.view["tokens"] == table.gm.view["tokens"]
    dana.do("combat.end")
    assert table.gm.view["combat"] is None


def test_a_co_gm_made_a_player_knows_no_more_than_one():
    table = Duel(viktor={"hidden": True})
    dana = table.seat("Dana", "gm")
    table.alice.do("chat.say", text="/gmr 1d6")
    table.gm.do("seat.edit", seat=dana.seat, role="player")
    assert dana.view == table.bob.view
    assert dana.refused("combat.end").code == "forbidden"


def test_a_player_renames_only_their_own_seat_and_cannot_promote_it():
    table = Duel()
    table.alice.do("seat.edit", seat=table.alice.seat, name="  Alicia ")
    assert table.bob.view["seats"][table.alice.seat] == {"name": "Alicia", "role": "player"}
    assert table.alice.refused("seat.edit", seat=table.bob.seat, name="X").code == "forbidden"
    assert table.alice.refused("seat.edit", seat=table.alice.seat, role="gm").code == "forbidden"


def test_a_table_always_keeps_its_first_gm():
    dana = Duel().seat("Dana", "gm")
    assert dana.refused("seat.remove", seat="gm").code == "illegal"
    assert dana.refused("seat.edit", seat="gm", role="player").code == "illegal"


def test_the_gm_plays_on_for_a_removed_seat():
    table = Duel()
    table.punch_back(HIT)
    seat = table.alice.seat
    table.gm.do("seat.remove", seat=seat)
    view = table.gm.view
    assert (table.keys[seat], seat in view["seats"]) == (None, False)
    assert (view["waiting"]["yours"], view["tokens"][table.bobbi]["npc"]) == (True, False)
    table.answer("none")
    table.gm.do("token.edit", token=table.bobbi, owner=table.bob.seat)
    assert table.bob.view["tokens"][table.bobbi]["yours"]


def test_the_gm_replaces_any_link_and_a_player_only_their_own():
    table = Duel()
    for link in ("gm", "player", "spectator", table.bob.seat):
        assert table.alice.refused("link.replace", link=link).code == "forbidden"
        before = dict(table.keys)
        table.gm.do("link.replace", link=link)
        assert [each for each, key in table.keys.items() if key != before[each]] == [link]
    table.alice.do("link.replace", link=table.alice.seat)
    assert table.gm.refused("link.replace", link="host").code == "not-found"


def test_no_key_is_in_an_entry_or_a_view():
    table = Duel()
    table.gm.do("link.replace", link="player")
    written = msgpack.encode(table.archive.entries) + sent(*table.viewers) + table.gm.ask("log-export")["text"].encode()
    assert len(table.keys) == 5
    assert not [key for key in table.keys.values() if key.encode() in written]
