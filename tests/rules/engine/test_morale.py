from msgspec.structs import replace

from fracas_rules.engine.rules import Rules
from fracas_schema.exchanges import Barrier, Terrain
from tests.rules.skirmish import Skirmish, other, skirmish


def gang(count, morale=10, **more):
    """The defender, who has no morale, and so many goblins."""
    return skirmish(others=[other(f"g{n}", "Blue", (8, 5 + n), morale=morale) for n in range(count)], **more)


def who_checked(bout):
    return [row.token for card in bout.cards for row in card.rows]


def test_an_npc_checks_when_a_quarter_and_when_half_of_its_side_is_out():
    bout, firm = gang(7), (5, 5)
    assert not who_checked(bout.edit("kill", "g0"))
    assert len(who_checked(bout.edit("kill", "g1", rolls={"morale": [firm] * 5}))) == 5
    assert not who_checked(bout.edit("kill", "g2"))
    assert who_checked(bout.edit("kill", "g3", rolls={"morale": [firm] * 3})) == ["g4", "g5", "g6"]
    assert not who_checked(bout.edit("kill", "g4"))


def test_it_checks_when_it_is_first_below_half_health():
    bout = skirmish({"weapons": [{"damage": 5}]}, {"morale": 10, "hp": 10})
    assert not who_checked(bout.act("hit", rolls={"hit": 1}))
    bout.act("drop").act("hit", rolls={"hit": 1, "morale": (9, 1)})
    assert bout.story[1:3] == ["Morale is tested", "Defender stands firm"]
    assert not who_checked(bout.act("hit", rolls={"hit": 1}))


def test_one_who_fails_runs_and_the_last_to_do_so_ends_the_combat():
    bout = skirmish({}, {"morale": 10}).edit("morale", "defender", rolls={"morale": (6, 5)})
    assert (bout.story[0], bout.tracker.winner) == ("Defender loses heart and runs away", "Red")
    assert (bout.fight.board.steps(bout.attacker, bout.defender), bout.tracker.places["defender"].fled) == (1 + 4, True)


def test_one_who_is_held_or_cornered_yields():
    held = skirmish({}, {"morale": 2}).act("pin").edit("morale", "defender", rolls={"morale": (2, 1)})
    cornered = skirmish({}, {"morale": 2}, at=(0, 0)).set("attacker", at=(1, 0))
    cornered.inputs = replace(cornered.inputs, terrain=Terrain((Barrier((0, 1), (9, 1), True),)))
    cornered.edit("morale", "defender", rolls={"morale": (2, 1)})
    assert [bout.story[0].split()[-1] for bout in (held, cornered)] == ["held", "cornered"]
    assert not held.tracker.places["defender"].fled


def test_one_with_a_door_at_its_back_is_not_cornered_unless_that_is_locked():
    def breaks(*, unlocked):
        bout = skirmish({}, {"morale": 2}, at=(0, 0)).set("attacker", at=(1, 0))
        walls = Barrier((0, 1), (1, 1), True, door=unlocked), Barrier((1, 1), (9, 1), True)
        bout.inputs = replace(bout.inputs, terrain=Terrain(walls))
        bout.edit("morale", "defender", rolls={"morale": (2, 1)})
        return bout.story[0], bout.tracker.places["defender"].fled, bout.defender.at

    assert breaks(unlocked=True) == ("Defender loses heart and runs for the door", True, (0, 0))
    assert breaks(unlocked=False) == ("Defender loses heart and yields, being cornered", False, (0, 0))


def test_players_characters_never_check_and_a_setting_turns_checks_off():
    assert not who_checked(
        skirmish({"morale": 2, "hp": 3}, {"weapons": [{}]}).act("hit", by="defender", rolls={"hit": 1})
    )
    assert not who_checked(gang(1, rules=Rules(Skirmish(), {"morale": False}, {})).edit("kill", "defender"))


def test_friends_who_are_hidden_are_not_counted():
    bout = gang(7)
    for hidden in ("g3", "g4", "g5", "g6"):
        bout.set(hidden, hidden=True)
    assert who_checked(bout.edit("kill", "g0", rolls={"morale": [(1, 1)] * 2})) == ["g1", "g2"]
