import gzip
import hashlib
import json
import random

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import event, update

from fracas_schema import sql
from fracas_schema.documents import (
    ONLY,
    Combat,
    CombatRecord,
    Controls,
    FighterDocument,
    History,
    Scene,
    Seat,
    Settings,
    Token,
)
from fracas_schema.exchanges import Ground, Tracker
from fracas_schema.journal import Change, Entry
from fracas_schema.stored import ENTRIES, EXPORT_SIGNATURE, FORMAT_VERSION, is_export
from fracas_schema.values import Refusal
from fracas_server.store.database import open_database
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.transfer import export_file
from fracas_server.transfer.export_file import End, Heading, StoredEntry, StoredPicture, pack, unpack
from fracas_server.transfer.exports import describe_export, export_table, import_table
from tests.server.cli.running import fracas
from tests.server.store.campaign import Resumed, Saved, contents, play_campaign, take_offer, tiny_picture
from tests.server.table.armed import AT_VIKTOR, Armed
from tests.server.table.random_play import RandomPlay, explore
from tests.server.table.tabletop import RULE_SETS, Tabletop

START = EXPORT_SIGNATURE + b"\0\1"
MISFIT = FighterDocument(id="x", name="X", side="X", sheet={"str": "high"}, state={})
MISFIT_LOOT = {"name": "x", "weapon": {"dice": "many"}, "owner": "x", "owners_name": None}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    engine = open_database(tmp_path_factory.mktemp("original") / "fracas.db")
    table = Saved(engine, demo=True, name="Friday night")
    table.alice = play_campaign(table)
    table.file = export_table(engine, table.id)
    yield table
    engine.dispose()


def all_of(engine, table_id):
    """But for the keys, and the table's id in its first entry."""
    archive, rows = TableArchive(engine, table_id), contents(engine)
    first, *later = archive.entries_after(0)
    return {
        "documents": archive.state().documents(),
        "entries": [replace(first, created=None), *later],
        "log": list(archive.cards_back()),
        "rulings": list(archive.cards_back(ruled=True)),
        "places": {(*row[1:5], row[-1]) for row in rows["cards"] if row[0] == table_id},
        "pictures": {(row[0], *row[2:]) for row in rows["pictures"] if row[1] == table_id},
    }


def test_a_table_goes_whole_to_either_database_and_back(original, engine):
    there = import_table(engine, original.file)
    back = import_table(original.engine, export_table(engine, there.table))
    assert (there.name, there.rules) == ("Friday night", "t2k")
    assert len({original.id, there.table, back.table}) == 3
    assert all_of(engine, there.table) == all_of(original.engine, back.table) == all_of(original.engine, original.id)


def test_play_undo_and_replay_go_on_after_an_import(original, engine):
    table = Resumed(engine, import_table(engine, original.file).table)
    for viewer in original.viewers:
        copy = table.viewer(viewer.link)
        assert copy.view == viewer.view
        for fight in viewer.ask("fights")["fights"]:
            assert copy.ask("replay", fight=fight["fight"]) == viewer.ask("replay", fight=fight["fight"])
    take_offer(table.gm)
    while table.gm.attempt("ruling.undo"):
        pass
    first = {change.after for change in original.archive.entries[0].changes if isinstance(change.after, Token)}
    assert set(table.state.all(Token).values()) == first
    assert table.state.settings.house == {}
    assert table.state.scene.picture is None


def test_an_export_holds_no_key_and_an_import_makes_one_for_every_link_and_seat(original, sqlite):
    unpacked = gzip.decompress(original.file.removeprefix(START))
    assert b"The door is trapped" in unpacked
    assert [key for key in original.keys.values() if key.encode() in unpacked] == []
    copies = [Catalogue(sqlite).keys(import_table(sqlite, original.file).table) for _ in range(2)]
    assert [set(keys) for keys in copies] == [{"gm", "player", "spectator", original.alice.seat}] * 2
    assert len({key for keys in (*copies, original.keys) for key in keys.values()}) == 12


def test_an_export_is_described_without_a_database(original):
    summary = describe_export(original.file)
    assert (summary.name, summary.rules, summary.pictures, summary.seats) == ("Friday night", "t2k", 2, 2)
    assert summary.entries == len(original.archive.entries)
    assert is_export(original.file)
    assert not any(map(is_export, (b"", b"{}", tiny_picture())))


def test_an_export_is_of_one_moment_while_play_goes_on(engine):
    table, pending = Saved(engine), ["map.png"]

    @event.listens_for(engine, "after_cursor_execute")
    def play_on(connection, cursor, statement, *_):
        if "FROM entries" in statement and pending:
            table.gm.do("scene.picture", upload=table.gm.upload(pending.pop(), tiny_picture()))

    summary = describe_export(export_table(engine, table.id))
    assert (summary.entries, summary.pictures, table.state.seq) == (1, 0, 2)


def test_an_import_that_fails_at_its_last_write_leaves_nothing(original, engine):
    @event.listens_for(engine, "before_cursor_execute")
    def fail(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO keys"):
            raise engine.dialect.loaded_dbapi.OperationalError("no space left")

    with pytest.raises(Refusal, match="no space left"):
        import_table(engine, original.file)
    assert not any(contents(engine).values())


def test_export_and_import_mend_damaged_documents_and_cards(original, sqlite):
    hurt = import_table(sqlite, original.file).table
    with sqlite.begin() as connection:
        for table in (sql.documents, sql.cards):
            connection.execute(update(table).values(body=b""))
    assert Resumed(sqlite, import_table(sqlite, export_table(sqlite, hurt)).table).gm.view == original.gm.view


def test_a_file_that_is_cut_short_or_has_a_changed_byte_is_never_misread(original):
    file, pick = original.file, random.Random(6)
    for length in {*range(7, 30), *pick.sample(range(30, len(file)), 15), *range(len(file) - 10, len(file))}:
        with pytest.raises(Refusal, match="damaged"):
            describe_export(file[:length])
    # gzip's own heading has a date and such that nothing checks.
    for place in [*range(len(START)), *pick.sample(range(len(START) + 10, len(file) - 9), 30), len(file) - 1]:
        with pytest.raises(Refusal):
            describe_export(file[:place] + bytes([file[place] ^ 0x55]) + file[place + 1 :])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: b"name,str\n", "not a table exported by Fracas"),
        (lambda file: file.replace(b"\r\n", b"\n"), "as if it were text"),
        (lambda file: EXPORT_SIGNATURE + b"\0\2" + file[len(START) :], "newer release"),
        (lambda file: file + file, "damaged"),
        (lambda file: file + file[len(START) :], "out of order"),
        (lambda file: START + gzip.compress(b"\xff\xff\xff\xff"), "larger than 128 MiB"),
        (lambda file: START + gzip.compress(bytes(10**6)), "cannot be read"),
        (lambda file: pack(list(unpack(file))[:-1]), "missing"),
        (lambda file: pack(list(unpack(file))[1:]), "no heading"),
    ],
)
def test_a_file_of_the_wrong_form_is_refused_with_the_cause(original, spoil, words):
    with pytest.raises(Refusal, match=words):
        describe_export(spoil(original.file))


def test_a_table_over_the_limit_is_neither_unpacked_nor_exported(original, monkeypatch):
    monkeypatch.setattr(export_file, "LARGEST_TABLE", 10_000)
    for attempt in (lambda: describe_export(original.file), lambda: export_table(original.engine, original.id)):
        with pytest.raises(Refusal, match="too large") as refusal:
            attempt()
        assert refusal.value.code == "limit"


def repacked(file, entries=lambda entries: entries, pictures=lambda pictures: pictures):
    heading, *records, _ = unpack(file)
    new_entries = entries([record for record in records if isinstance(record, StoredEntry)])
    new_pictures = pictures([record for record in records if isinstance(record, StoredPicture)])
    return pack([heading, *new_entries, *new_pictures, End(len(new_entries), len(new_pictures))])


def changing(state, kind, document_id=ONLY, **fields):
    was = state.get(kind, document_id)
    return {"changes": (Change(was, replace(was, **fields) if fields else None),)}


def bearing(**kept):
    return {"changes": (Change(None, replace(MISFIT, sheet={}, state={"engine": kept})),)}


def recording(**fields):
    return {"changes": (Change(None, CombatRecord(id="bout", at=0, first=1, **fields)),)}


def leaving(state, *grounds):
    combat = Combat(id=ONLY, record="x", turn="x", tracker=Tracker(grounds=list(grounds)))
    return {"changes": (Change(state.combat, combat),)}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda state: {"seq": state.seq + 2}, "out of order"),
        (lambda state: {"command": "found"}, "repeats a command"),
        (lambda state: {"command": "a\0"}, "command id"),
        (lambda state: {"at": 2**63}, "date"),
        (lambda state: {"kind": "play", "below": state.seq + 1}, "play that is not there"),
        (lambda state: {"first": state.seq + 5}, "entry that is not there"),
        (lambda state: {"changes": (Change(None, None),)}, "changes nothing"),
        (lambda state: {"changes": (Change(None, state.controls),)}, "does not follow"),
        (lambda state: {"changes": (Change(None, Seat(id="player", name="A", role="gm")),)}, "named as a link"),
        (lambda state: changing(state, History, top=10**6), "play that is not there"),
        (lambda state: changing(state, Controls, name="\x1b[2J"), "impossible name"),
        (lambda state: changing(state, Seat, "gm"), "lacks its settings or its GM"),
        (lambda state: changing(state, Settings, rules="chess"), "no rule set “chess”"),
        (lambda state: changing(state, Settings, values={"edition": "9"}), "edition"),
        (lambda state: changing(state, Settings, scene="nowhere"), "do not fit together"),
        (lambda state: changing(state, Token, min(state.tokens), fighter="nobody"), "do not fit together"),
        (lambda state: changing(state, Token, min(state.tokens), size=10**9), "impossible size or place"),
        (lambda state: changing(state, Token, min(state.tokens), at=(0, 2**60)), "impossible size or place"),
        (lambda state: changing(state, Scene, state.scene.id, sight_range=10**9), "sight range"),
        (lambda state: bearing(conditions=[{"id": "x", "effect": {"name": "A", "rounds": -1}}]), "do not fit"),
        (lambda state: bearing(conditions=[{"id": "", "effect": {"name": f"{n}"}} for n in range(21)]), "20 eff"),
        (lambda state: bearing(gear={"dropped": [["club", [0, 2**60]]]}), "nobody could have taken or dropped"),
        (lambda state: bearing(gear={"loot": [MISFIT_LOOT]}), "do not fit together"),
        (lambda state: recording(before_bout={min(state.all(FighterDocument)): {"engine": 1}}), "do not fit together"),
        (lambda state: leaving(state, Ground("Fire", "fire", 101, ((1, 1),), 1)), "impossible smoke or fire"),
        (lambda state: leaving(state, Ground("Fog", "smoke", 1, ((1, 2**60),), 1)), "impossible smoke or fire"),
        (lambda state: leaving(state, *[Ground("Fog", "smoke", 1, ((1, 1),), 1)] * 21), "impossible smoke or fire"),
        (
            lambda state: {"changes": (Change(None, MISFIT),)},
            "fit",
        ),
    ],
)
def test_a_history_that_could_not_have_been_played_is_refused(original, fault, words):
    usual = {"seq": original.state.seq + 1, "at": 0, "command": "new", "seat": None, "label": "", "kind": "aside"}
    last = StoredEntry(1, ENTRIES.encode(Entry(**usual | fault(original.state))))
    with pytest.raises(Refusal, match=words):
        describe_export(repacked(original.file, entries=lambda entries: [*entries, last]))


@pytest.mark.parametrize(
    ("last", "words"),
    [
        (StoredEntry(FORMAT_VERSION + 1, b"\x80"), "newer release"),
        (StoredEntry(0, b"\x80"), "cannot be read"),
        (StoredEntry(1, msgspec.msgpack.encode({"seq": "one"})), "cannot be read"),
        (StoredEntry(1, b"\x81\xa1x" + b"\x91" * 100_000), "cannot be read"),
    ],
    ids=["newer", "older", "wrong shape", "nested"],
)
def test_an_unreadable_body_is_refused(original, last, words):
    with pytest.raises(Refusal, match=words):
        describe_export(repacked(original.file, entries=lambda entries: [*entries, last]))


def test_a_body_with_changed_bytes_and_a_good_checksum_is_taken_or_refused_in_words(original):
    pick, refused = random.Random(2), 0

    def mutate(entries):
        body = bytearray(entries[place := pick.randrange(len(entries))].body)
        body[pick.randrange(len(body))] = pick.randrange(256)
        return [*entries[:place], StoredEntry(1, bytes(body)), *entries[place + 1 :]]

    for _ in range(60):
        try:
            describe_export(repacked(original.file, entries=mutate))
        except Refusal:
            refused += 1
    assert refused > 20


def imported(engine, table):
    records = [StoredEntry(1, ENTRIES.encode(entry)) for entry in table.archive.entries]
    pictures = [StoredPicture(each.id, each.data) for each in table.pictures.values()]
    made = import_table(engine, pack([Heading(0), *records, *pictures, End(len(records), len(pictures))]))
    return Resumed(engine, made.table)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_bout_with_effects_gear_smoke_and_an_open_save_goes_on_after_an_import(sqlite, rules):
    table = Armed(rules)
    table.chair((10, 11))
    table.gm.do("table.control", physical_dice=True)
    table.gm.do("token.orders", token=table.guard, physical=True)
    table.start(bout={"ends": "rounds"}, share_initiative=True)
    table.edit("effect", table.carl, name="Doom", secret=True, rounds=2, damage_each_round="1d4")
    table.edit("gear", table.viktor, weapon=1, becomes="dropped")
    table.gm.do("combat.act", action="pick-up", token=table.anna, ruling=True)
    for power in ("Smoke", "Blast"):
        table.use(power, table.gm, to=AT_VIKTOR, ruling=True)
    copy = imported(sqlite, table)
    assert copy.gm.view == table.gm.view and copy.gm.view["grounds"] and copy.gm.view["items"] and copy.state.prompt
    while copy.state.prompt:
        copy.gm.do(**copy.gm.view["offers"][0]["do"])
    copy.gm.attempt("combat.end")
    copy.gm.do("bout.settle", wounds="wipe")
    assert {token["health"] for token in copy.gm.view["tokens"].values()} == {1}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_whatever_can_be_played_can_be_imported(sqlite, rules):
    class Exporting(RandomPlay):
        def teardown(self):
            table = self.table
            copy = imported(sqlite, table)
            assert (copy.gm.view, copy.spectator.view) == (table.gm.view, table.spectator.view)
            assert list(copy.archive.cards_back()) == list(table.archive.cards_back())

    explore(Exporting, rules, runs=2)


@pytest.mark.parametrize(
    "data",
    [b"<html><script>alert(1)</script>", b"<svg xmlns='http://www.w3.org/2000/svg'/>", tiny_picture()[:50], b""],
    ids=["page", "drawing", "cut short", "empty"],
)
def test_nothing_but_a_whole_picture_is_stored_as_one(original, data):
    extra = StoredPicture(hashlib.sha256(data).hexdigest(), data)
    with pytest.raises(Refusal, match="picture"):
        describe_export(repacked(original.file, pictures=lambda pictures: [*pictures, extra]))


def test_a_picture_must_be_there_and_cannot_take_anothers_id(original):
    with pytest.raises(Refusal, match="a picture is missing"):
        describe_export(repacked(original.file, pictures=lambda pictures: pictures[1:]))
    with pytest.raises(Refusal, match="does not match its id"):
        describe_export(repacked(original.file, pictures=lambda both: [replace(both[0], data=both[1].data), both[1]]))


def test_the_command_exports_by_id_or_by_a_name_that_only_one_table_has(sqlite, tmp_path):
    db, file = ("--db", sqlite.url.database), tmp_path / "out.fracas"
    for table_id, name in {"a": "Friday", "b": "Twins", "c": "Twins", "d": "Zoë"}.items():
        Saved(sqlite, table_id=table_id, name=name)
    for wanted, name in {"c": "Twins", "Friday": "Friday", " ZOE\u0308 ": "Zoë"}.items():
        assert fracas("export", wanted, file, *db).code == 0
        assert describe_export(file.read_bytes()).name == name
    assert "Use one of their ids: b, c." in fracas("export", "twins", file, *db).err
    assert "Did you mean “Friday”?" in fracas("export", "Fridya", file, *db).err
    assert "Use `fracas import`" in fracas("restore", file, "--db", tmp_path / "new.db").err
    made = json.loads(fracas("import", file, "--db", tmp_path / "new.db", "--json").out)
    assert (set(made), set(made["keys"])) == ({"table", "keys"}, {"gm", "player", "spectator"})


def test_an_export_that_fails_leaves_every_file_as_it_was(sqlite, tmp_path):
    Saved(sqlite)
    db, old = sqlite.url.database, tmp_path / "old.fracas"
    old.write_bytes(b"last week's")
    open_database(tmp_path / "other.db").dispose()
    with sqlite.begin() as connection:
        connection.execute(update(sql.entries).values(body=b""))
    names = sorted(tmp_path.iterdir())
    for file, words in {
        old: "damaged",
        db: "the database itself",
        f"{db}-wal": "the database itself",
        tmp_path / "other.db": "it is a database",
        tmp_path: "a folder",
        tmp_path / "nowhere" / "x": "No such file or directory",
    }.items():
        result = fracas("export", "table", file, "--db", db)
        assert (result.code, result.out) == (1, "")
        assert words in result.err
    assert "no Fracas database" in fracas("export", "table", old, "--db", tmp_path / "typo.db").err
    assert (old.read_bytes(), sorted(tmp_path.iterdir())) == (b"last week's", names)


def test_a_showcase_keeps_its_looks_through_an_import(sqlite):
    table = Tabletop("d100", showcase=True)
    table.television()
    table.gm.do("side.paint", side="Foes", colour="gold")
    table.gm.do("display.set", camera=[[1, 1], [9, 6]])
    table.gm.do("scene.edit", sight="own")
    table.gm.do(**table.gm.view["offers"][0]["do"])
    again = imported(sqlite, table)
    assert again.gm.view == table.gm.view
