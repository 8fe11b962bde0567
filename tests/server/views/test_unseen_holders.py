"""A player's fighter can get out of a hold with someone whom the player cannot see."""

import pytest

from tests.server.table.rooms import Rooms, names

ESCAPES = {"t2k": "escape", "adnd": "break-free", "d100": "withdraw"}
HOLDS = {"t2k": ["held", "controlled"], "adnd": ["clinch", "submission"], "d100": ["grasp", "restrain", "throttle"]}


def seized(rules, how="hidden", seed=0, hold=None, **holder):
    """Anna is in the grip of a ghost, and it is her turn. Viktor is in plain view."""
    rooms = Rooms(rules, sight="off")
    rooms.seed, options = seed, {"hold": hold or HOLDS[rules][0]}
    rooms.gm.do("table.control", npc_defence="always")
    at = (4, 5) if rules == "d100" else holder.pop("at", (3, 5))
    rooms.ghost = rooms.token(holder.pop("name", "Ghost"), at, hidden=how != "in fog")
    if how == "in fog":
        rooms.gm.do("fog.paint", paint="cover", cells=[at])
    rooms.gm.do("combat.start", tokens=[rooms.anna, rooms.viktor] + [rooms.ghost] * (how != "not fighting"))
    rooms.gm.do("ruling.edit", edit="hold", tokens=[rooms.anna], other=rooms.ghost, options=options)
    rooms.gm.do("ruling.turn", token=rooms.anna)
    return rooms


def escape_offered(rooms, action):
    (offer,) = [offer for offer in rooms.alice.view["offers"] if offer["do"]["action"] == action]
    return offer


@pytest.mark.parametrize("how", ["hidden", "in fog", "not fighting"])
@pytest.mark.parametrize(("rules", "hold"), [(rules, hold) for rules in HOLDS for hold in HOLDS[rules]])
def test_the_escape_is_offered_and_can_be_made_and_the_holder_stays_unknown(rules, hold, how):
    escape = ESCAPES[rules]
    for seed in range(100):
        rooms = seized(rules, how, seed, hold)
        alice = rooms.alice.connect()
        assert "Held by someone unseen" in [each["label"] for each in alice.view["tokens"][rooms.anna]["conditions"]]
        offer = escape_offered(rooms, escape)
        assert offer["label"].endswith("someone unseen")
        for target in (None, rooms.viktor):
            actions = alice.ask("actions", token=rooms.anna, target=target)["actions"]
            (button,) = [each for each in actions if each["action"] == escape]
            assert (button["why_not"], button["relevant"], button["do"]) == (None, True, offer["do"])
        alice.do(**offer["do"])
        assert names(alice) == ["Anna", "Viktor"]
        assert not any(secret.encode() in frame for frame in alice.frames for secret in ("Ghost", rooms.ghost))
        if not any(each["firm"] or hold != "controlled" for each in rooms.gm.view["tokens"][rooms.ghost]["holds"]):
            return
    raise AssertionError("Anna never got free")


@pytest.mark.parametrize(("rules", "escape"), ESCAPES.items())
def test_who_holds_and_from_where_changes_no_byte(rules, escape):
    first, second = tables = seized(rules), seized(rules, name="Wraith", at=(4, 4))
    for rooms in tables:
        rooms.alice.connect().ask("actions", token=rooms.anna, target=None)
        rooms.alice.do(**escape_offered(rooms, escape)["do"])
    assert first.alice.frames == second.alice.frames


def test_the_holder_cannot_be_named_or_struck():
    rooms = seized("t2k")
    assert rooms.alice.refused("combat.act", action="escape", target=rooms.ghost).code == "not-found"
    assert rooms.alice.refused("combat.act", action="punch").code == "invalid"


def test_a_player_can_let_go_of_a_foe_whom_the_gm_has_hidden():
    rooms = Rooms(sight="off")
    rooms.gm.do("token.move", token=rooms.viktor, to=[3, 5])
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.edit", edit="hold", tokens=[rooms.viktor], other=rooms.anna)
    rooms.gm.do("tokens.hide", tokens=[rooms.viktor], hidden=True)
    rooms.gm.do("ruling.turn", token=rooms.anna)
    rooms.alice.do(**escape_offered(rooms, "release")["do"])
    assert (names(rooms.alice), rooms.gm.view["tokens"][rooms.anna]["holds"]) == (["Anna"], [])
