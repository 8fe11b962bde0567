import asyncio
import random
import threading
from contextlib import aclosing

import pytest
from msgspec.structs import replace
from sqlalchemy import event, update

from fracas_schema import sql
from fracas_schema.documents import Wall
from fracas_schema.stored import FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.importers.pictures import read_picture
from fracas_server.store import notices
from fracas_server.store.database import open_database
from fracas_server.store.reads import UNREADABLE, Catalogue, Link, TableArchive
from fracas_server.store.writer import Conflict, Writer, commit
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_views
from fracas_server.transfer.exports import export_table
from tests.server.sockets import Refused
from tests.server.store.campaign import Resumed, Saved, contents, play_campaign, take_offer, tiny_picture


def test_all_that_was_played_is_read_back(engine):
    table = Saved(engine, demo=True)
    play_campaign(table)
    stored, entries = table.stored, table.archive.entries
    assert (stored.state().seq, stored.state().documents()) == (len(entries), table.state.documents())
    assert stored.entries_after(0) == entries == list(stored.entries_back(len(entries)))[::-1]
    assert [stored.entry(entry.seq) for entry in entries] == entries
    assert (stored.entry_of(entries[4].command), stored.entry_of("gm/never")) == (entries[4], None)
    assert list(stored.cards_back(ruled=True)) == list(table.archive.cards_back(ruled=True)) != []
    assert len(table.pictures) == 2
    for picture in table.pictures.values():
        assert Catalogue(engine).picture(picture.id) == (picture.media_type, picture.data)


def test_each_reader_gets_the_same_log_as_if_every_card_had_been_read(engine):
    table, pick = Saved(engine, demo=True), random.Random(1)
    gm, alice, bob = table.gm, table.seat("Alice"), table.seat("Bob")
    tokens = list(table.state.tokens)
    gm.do("token.edit", token=tokens[0], owner=alice.seat)
    lines = ["Hello", "/w Alice psst", "/w Bob psst", "/gmroll 1d6", "/selfroll 1d6", "/blindroll 1d6"]
    for _ in range(220):
        if pick.random() < 0.5:
            pick.choice([gm, alice, bob]).attempt("chat.say", text=pick.choice(lines))
        elif pick.random() < 0.5 and gm.view["offers"]:
            take_offer(gm)
        else:
            gm.attempt(
                **pick.choice(
                    [
                        {"type": "ruling.undo"},
                        {"type": "ruling.redo"},
                        {"type": "table.control", "holding": pick.random() < 0.3},
                        {"type": "token.edit", "token": pick.choice(tokens), "hidden": True},
                    ]
                )
            )
    everything = list(table.archive.cards_back())
    assert list(table.stored.cards_back()) == everything
    assert len(everything) > 100
    seats = ("gm", alice.seat, bob.seat, "newcomer")
    for reader in [table.spectator.audience, *(Audience(role, seat) for seat in seats for role in ("gm", "player"))]:
        for before in (None, everything[30].id):
            found = card_views(table.stored.cards_back(before, reader=reader), reader)
            assert found == card_views(table.archive.cards_back(before), reader)


def test_thousands_of_documents_go_in_and_out_with_one_entry(engine):
    table = Saved(engine)
    segments = [{"a": [x / 4, y / 4], "b": [x / 4, y / 4 + 0.2]} for x in range(40) for y in range(30)]
    table.gm.do("wall.create", segments=segments)
    assert len(table.stored.state().all(Wall)) == 1200
    table.gm.do("ruling.undo")
    assert table.stored.state().all(Wall) == {}


def test_a_key_opens_its_link_until_it_is_replaced_or_removed(engine):
    table, catalogue = Saved(engine), Catalogue(engine)
    seat = table.seat("Alice").seat
    old = dict(table.keys)
    assert catalogue.link(old[seat]) == Link("table", seat, old[seat])
    table.gm.do("link.replace", link="player")
    table.gm.do("seat.remove", seat=seat)
    assert [catalogue.link(key) for key in (old[seat], old["player"], "", "a\0b")] == [None] * 4
    assert catalogue.keys("table") == {"gm": old["gm"], "player": table.keys["player"], "spectator": old["spectator"]}
    assert catalogue.host_key() == Catalogue(engine).host_key()
    assert catalogue.heads(["table", *map(str, range(2500))]) == {"table": 4}


def test_a_taken_seq_or_a_repeated_command_saves_nothing(engine):
    table, other = Saved(engine), Saved(engine, table_id="other")
    late = table.saying("Second")
    table.commit(table.saying("First"))
    before = contents(engine)
    for loser in (late, table.saying("Again", command_id="First")):
        with pytest.raises(Conflict):
            commit(engine, [other.saying("Innocent"), loser])
    assert contents(engine) == before


async def test_queued_entries_share_one_commit_and_few_statements(engine):
    tables = [Saved(engine, table_id=f"t{n}") for n in range(40)]
    statements, gate, held = [], threading.Event(), threading.Event()

    @event.listens_for(engine, "before_cursor_execute")
    def hold(connection, cursor, statement, *_):
        statements.append(statement)
        held.set()
        gate.wait(20)

    writer = Writer(engine)
    first = asyncio.create_task(writer.commit(tables[0].saying("Hi")))
    await asyncio.to_thread(held.wait, 20)
    rest = asyncio.gather(*(writer.commit(table.saying("Hi")) for table in tables[1:]))
    await asyncio.sleep(0.01)
    gate.set()
    await asyncio.gather(first, rest, writer.close())
    assert (writer.commits, writer.entries) == (2, 40)
    assert len(statements) == 2 * 3
    assert set(Catalogue(engine).heads([table.id for table in tables]).values()) == {2}


async def test_one_tables_trouble_fails_no_other_in_its_batch(engine):
    tables = [Saved(engine, table_id=f"t{n}") for n in range(9)]
    batch = [table.saying("Hi") for table in tables]
    tables[2].gm.do("chat.say", text="First")
    batch[6] = replace(batch[6], entry=replace(batch[6].entry, label="\ud800"))
    writer = Writer(engine)
    results = await asyncio.gather(*map(writer.commit, batch), return_exceptions=True)
    await writer.close()
    assert isinstance(results.pop(6), Refusal)
    assert isinstance(results.pop(2), Conflict)
    assert results == [None] * 7
    assert [len(list(table.stored.cards_back())) for table in tables] == [1, 1, 1, 1, 1, 1, 0, 1, 1]
    with pytest.raises(Refusal, match="stopping"):
        await writer.commit(tables[6].saying("Too late"))


@pytest.mark.parametrize(
    ("damage", "words"), [({"body": b"\xc1 rubbish"}, "damaged"), ({"version": FORMAT_VERSION + 1}, "newer release")]
)
def test_only_the_table_with_an_unreadable_body_suffers(engine, damage, words):
    Saved(engine, table_id="hurt", name="Hurt")
    Saved(engine, table_id="whole", name="Whole")
    with engine.begin() as connection:
        connection.execute(update(sql.documents).where(sql.documents.c.table_id == "hurt").values(damage))
    before = contents(engine)
    open_database(engine.url.render_as_string(hide_password=False)).dispose()
    with pytest.raises(Refusal, match=words):
        TableArchive(engine, "hurt").state()
    assert {each.table: each.name for each in Catalogue(engine).listings()} == {"hurt": UNREADABLE, "whole": "Whole"}
    assert contents(engine) == before
    Resumed(engine, "whole").gm.do("chat.say", text="Still here")


def test_a_damaged_old_entry_stops_only_the_undo_that_needs_it(sqlite):
    table = Saved(sqlite)
    for name in "ABC":
        table.token(name, ("ABC".index(name), 0))
    with sqlite.begin() as connection:
        connection.execute(update(sql.entries).where(sql.entries.c.seq == 2).values(body=b""))
    gm = Resumed(sqlite, "table").gm
    gm.do("ruling.undo")
    assert "damaged" in gm.refused("ruling.rewind", entry=2).message
    with pytest.raises(Refusal, match="damaged"):
        export_table(sqlite, "table")


async def test_nodes_hear_of_commits_and_news_also_after_a_restart(postgres, postgres_url):
    engine = open_database(postgres_url)
    async with asyncio.timeout(30), aclosing(notices.listen(engine)) as heard:
        assert await anext(heard) == notices.Listening()
        table = Saved(engine)
        assert await anext(heard) == notices.Committed("table", 1)
        with pytest.raises(Conflict):
            commit(engine, [table.saying("A"), table.saying("B")])
        notices.tell(engine, "Zoë is here")
        assert await anext(heard) == notices.Told("Zoë is here")
        postgres.stop()
        notices.tell(engine, "Lost")
        listening = asyncio.ensure_future(anext(heard))
        await asyncio.to_thread(postgres.start)
        assert await listening == notices.Listening()
        table.gm.do("chat.say", text="Back")
        assert await anext(heard) == notices.Committed("table", 2)
    engine.dispose()


async def test_there_are_no_notices_on_sqlite(sqlite):
    notices.tell(sqlite, "Anyone?")
    assert [notice async for notice in notices.listen(sqlite)] == []


def test_commits_wait_for_the_disk_whatever_the_databases_default(sqlite, postgres, postgres_url):
    postgres.run(f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = off")
    engine = open_database(postgres_url)
    with engine.connect() as theirs, sqlite.connect() as ours:
        assert theirs.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
        assert ours.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


async def test_a_server_tells_a_damaged_tables_visitors_why_and_serves_the_rest(served):
    hurt, whole = Saved(served.engine, table_id="hurt"), Saved(served.engine, table_id="whole")
    with served.engine.begin() as connection:
        connection.execute(update(sql.documents).where(sql.documents.c.table_id == "hurt").values(body=b"?"))
    with pytest.raises(Refused, match=r"unavailable: .*damaged"):
        await served.join(hurt.keys["gm"])
    await (await served.join(whole.keys["gm"])).do("chat.say", text="Still here")
    listed = await (await served.join(served.host_key)).ask("tables")
    assert {table["table"] for table in listed["tables"]} == {"hurt", "whole"}


async def test_on_postgresql_other_tables_do_not_wait_behind_an_entry_with_a_picture(postgres_url):
    engine = open_database(postgres_url)
    slow, quick, writer = Saved(engine, table_id="slow"), Saved(engine, table_id="quick"), Writer(engine)
    with_a_picture = replace(slow.saying("A map"), pictures=(read_picture(tiny_picture()),))
    with engine.begin() as connection:
        connection.exec_driver_sql("LOCK TABLE pictures")
        held_up = asyncio.ensure_future(writer.commit(with_a_picture))
        await asyncio.sleep(0.05)
        await writer.commit(quick.saying("Playing on"))
        assert not held_up.done()
    await held_up
    assert Catalogue(engine).heads(["slow", "quick"]) == {"slow": 2, "quick": 2}
    await writer.close()
    engine.dispose()
