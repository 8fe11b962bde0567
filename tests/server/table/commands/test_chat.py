import pytest

from fracas_schema.values import Refusal
from tests.server.table.duel import Duel, sent
from tests.server.table.tabletop import Tabletop


@pytest.fixture
def table():
    table = Duel(start=False)
    table.dana = table.seat("Dana", "gm")
    for viewer in table.viewers:
        viewer.frames.clear()
        viewer.connect()
    return table


def readers(table, *, of=lambda card: True):
    """Those who were sent the card live, having checked that a reconnect gives each of them the same."""
    everyone = {name: getattr(table, name) for name in ("gm", "dana", "alice", "bob", "spectator")}
    for viewer in everyone.values():
        assert viewer.followed["log"] == viewer.log
    return {name for name, viewer in everyone.items() if viewer.log and of(viewer.card)}


ALL, GMS = {"gm", "dana", "alice", "bob", "spectator"}, {"gm", "dana"}


@pytest.mark.parametrize(
    ("commands", "roller", "know_of_it", "see_the_dice"),
    [
        ("/r /roll /R", "alice", ALL, ALL),
        ("/r", "gm", ALL, ALL),
        ("/gmr /gmroll", "alice", GMS | {"alice"}, GMS | {"alice"}),
        ("/gmr", "gm", GMS, GMS),
        ("/br /blindroll", "alice", GMS | {"alice"}, GMS),
        ("/br", "gm", GMS, GMS),
        ("/sr /selfroll", "alice", {"alice"}, {"alice"}),
        ("/sr", "gm", {"gm"}, {"gm"}),
    ],
)
def test_each_roll_mode_reaches_its_own_viewers(table, commands, roller, know_of_it, see_the_dice):
    for command in commands.split():
        table.script(77)
        getattr(table, roller).do("chat.say", text=f"{command} 1d100 + 1000")
        assert readers(table) == know_of_it
        assert readers(table, of=lambda card: card["rolls"] and card["rolls"][0]["total"] == 1077) == see_the_dice
    for name in ALL - see_the_dice:
        viewer = getattr(table, name)
        assert "1077" not in viewer.ask("log-export")["text"] + str(viewer.followed["log"])
    for name in ALL - know_of_it:
        assert len(getattr(table, name).frames) == 2, "Only the welcome and the export"


def test_chat_and_emotes_carry_the_speakers_name_and_stay_text(table):
    table.alice.do("chat.say", text='<b>"Hi"</b> =1+1 [x]\nbye')
    table.bob.do("chat.say", text="/me ducks")
    said = [(card["kind"], card["speaker"], card["text"]) for card in table.spectator.log]
    assert said == [("chat", "Alice", '<b>"Hi"</b> =1+1 [x]\nbye'), ("emote", "Bob", "ducks")]


def test_a_roll_inside_a_line_is_rolled_by_the_server(table):
    table.script(4, 2)
    table.alice.do("chat.say", text="I fall [[1d6]] m and take [[1d6+10]]")
    assert [roll["total"] for roll in table.bob.card["rolls"]] == [4, 12]


@pytest.mark.parametrize(
    ("text", "hearers"),
    [
        ("/w Bob psst", {"alice", "bob"}),
        ("/w bOB psst", {"alice", "bob"}),
        ('/w "Bob" psst', {"alice", "bob"}),
        ("/w gm psst", {"alice", "gm", "dana"}),
        ("/w Dana psst", {"alice", "dana"}),
    ],
)
def test_a_whisper_reaches_its_speaker_and_its_addressee(table, text, hearers):
    table.alice.do("chat.say", text=text)
    assert readers(table, of=lambda card: card["text"] == "psst") == readers(table) == hearers


def test_a_name_in_a_whisper_may_hold_spaces_and_brackets(table):
    table.bob.do("seat.edit", seat=table.bob.seat, name="Bob (the) [Bold] *")
    table.alice.do("chat.say", text="/w Bob (the) [Bold] * psst")
    assert (readers(table), table.bob.card["text"]) == ({"alice", "bob"}, "psst")


@pytest.mark.parametrize(("name", "whisper"), [("GM", "/w gm"), ("dana", "/w Dana"), ("Dana the", "/w Dana the")])
def test_taking_anothers_name_does_not_win_their_whispers(table, name, whisper):
    """Refusing either the name or the whisper is as good."""
    for viewer, do in (
        (table.bob, {"type": "seat.edit", "seat": table.bob.seat, "name": name}),
        (table.alice, {"type": "chat.say", "text": f"{whisper} traitor is Bob"}),
    ):
        viewer.attempt(**do)
    assert b"traitor" not in sent(table.bob)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("", "invalid", "empty"),
        ("  \n ", "invalid", "empty"),
        ("/me", "invalid", "empty"),
        ("/w", "invalid", "whom"),
        ("/w Bob", "invalid", "empty"),
        ("/w Bobb hello", "not-found", "Bobb"),
        ("/rol 1d6", "invalid", "/roll for everyone"),
        ("/r", "invalid", ""),
        ("/r 2d6 + ?", "invalid", "?"),
        ("/r 999999d6", "invalid", "dice"),
        ("/r 1/0", "invalid", "zero"),
        ("see [[1d]] here", "invalid", ""),
        ("\x02x\x03", "invalid", "control"),
        pytest.param("x" * 4001, "invalid", "4000", id="too long"),
    ],
)
def test_bad_chat_is_refused_and_never_said_aloud(table, text, code, words):
    refusal = table.alice.refused("chat.say", text=text)
    assert refusal.code == code
    assert words in refusal.message
    assert readers(table) == set()


@pytest.mark.parametrize("formula", ["99999999*99999999*99999999*99999999", "1/3", "0-1d6*999999*999999*999999*999999"])
def test_a_total_is_refused_or_fits_the_wire(table, formula):
    accepted = table.alice.attempt("chat.say", text=f"/r {formula}")
    assert readers(table) == (ALL if accepted else set())


def test_a_request_waits_in_the_gms_queue_and_its_askers(table):
    request = table.alice.do("request.make", text="I swing from the lamp")
    assert [request in viewer.view["requests"] for viewer in (table.gm, table.dana, *table.others)] == [1, 1, 1, 0, 0]
    assert b"lamp" not in sent(table.bob, table.spectator)
    assert table.bob.refused("request.drop", request=request).code == "not-found"
    table.alice.do("request.drop", request=request)
    assert table.gm.view["requests"] == {}


def test_the_gm_answers_a_request_with_an_outcome(table):
    request = table.alice.do("request.make", text="I swing from the lamp")
    assert table.gm.refused("request.answer", request=request).code == "invalid"
    table.gm.do("request.answer", request=request, text="It holds")
    card = table.bob.card
    assert (card["speaker"], card["text"], card["lines"]) == ("Alice", "I swing from the lamp", ["It holds"])
    assert table.dana.refused("request.answer", request=request, text="It breaks").code == "not-found"


def test_the_gm_answers_a_request_with_a_roll_that_is_made_once(table):
    request = table.alice.do("request.make", text="I swing from the lamp")
    assert table.alice.refused("request.roll", request=request).code == "illegal"
    assert table.gm.refused("request.answer", request=request, roll="1d").code == "invalid"
    table.gm.do("request.answer", request=request, roll="1d10+2", text="7 or more")
    assert table.alice.view["requests"][request]["roll"] == "1d10+2"
    table.script(6)
    table.alice.do("request.roll", request=request)
    assert table.bob.card["rolls"][0]["total"] == 8
    assert table.alice.refused("request.roll", request=request).code == "not-found"


def test_one_seat_cannot_flood_the_queue(table):
    for number in range(10):
        table.alice.do("request.make", text=f"Idea {number}")
    assert table.alice.refused("request.make", text="One more").code == "limit"
    table.bob.do("request.make", text="My first")
    table.gm.do("seat.remove", seat=table.alice.seat)
    assert [request["text"] for request in table.gm.view["requests"].values()] == ["My first"]


@pytest.mark.parametrize(("command", "privacy"), [("/broll", "blind"), ("/publicroll", "public"), ("/pr", "public")])
def test_foundrys_other_roll_commands_have_their_own_privacy(command, privacy):
    table = Tabletop("t2k")
    table.seat("Alice").do("chat.say", text=f"{command} 1d6")
    assert (table.gm.card["privacy"], len(table.spectator.log)) == (privacy, privacy == "public")


def test_a_misspelt_roll_command_is_told_who_sees_each_roll():
    with pytest.raises(Refusal, match="/roll for everyone, /gmr for you and the GM, /br for the GM alone"):
        Tabletop("t2k").gm.do("chat.say", text="/sroll 1d6")


def test_a_repeated_comparison_is_one_card_with_each_verdict():
    table = Tabletop("t2k")
    alice = table.seat("Alice")
    table.script(45, 46, 3)
    alice.do("chat.say", text="/r 3#1d100<=45")
    assert alice.card["text"] == "Alice rolls 1d100<=45 3 times: success, failure, success"
    assert [roll["working"] for roll in alice.card["rolls"]] == ["45 <= 45", "46 <= 45", "3 <= 45"]
