import pytest
from msgspec.structs import replace

from fracas_schema.exchanges import Marshal
from fracas_schema.values import Refusal
from tests.rules.skirmish import other, skirmish


def hurt():
    return skirmish(others=(other("friend", "Red", (5, 6)),)).set("friend", state={"damage": 5})


def test_first_aid_is_once_for_each_patient_and_fight_during_it_or_after():
    bout = hurt().act("first-aid", on="friend").run(Marshal(change="end"))
    with pytest.raises(Refusal, match="has had first aid"):
        bout.act("first-aid", on="friend")
    bout.inputs = replace(bout.inputs, tracker=None)
    bout.run(Marshal(change="begin", fighters=("attacker", "defender", "friend"))).run(Marshal(change="end"))
    assert bout.act("first-aid", on="friend")["friend"].state.damage == 5 - 1 - 1


def test_it_is_not_for_the_unhurt_or_the_dead():
    with pytest.raises(Refusal, match="is unhurt"):
        hurt().act("first-aid", on="defender")
    with pytest.raises(Refusal, match="is dead"):
        hurt().edit("kill", "friend").act("first-aid", on="friend")


def test_hours_add_up_to_days():
    bout = hurt().run(Marshal(change="end"))
    healed = [5 - bout.edit("pass-time", "friend", options={"hours": 10})["friend"].state.damage for _ in range(5)]
    assert healed == [0, 0, 1, 1, 2]


def test_passing_time_ends_timed_effects_and_restores_ammunition():
    bout = skirmish({"weapons": [{"load": 3}]}).act("hit", rolls={"hit": 9})
    bout.edit("effect", "attacker", options={"name": "Ward", "rounds": 500})
    with pytest.raises(Refusal, match="is in a combat"):
        bout.edit("pass-time", "attacker", options={"hours": 1})
    bout.run(Marshal(change="end"))
    assert bout.attacker.gear.spent and bout.conditions("attacker")
    bout.edit("pass-time", "attacker", options={"hours": 1})
    assert not (bout.attacker.gear.spent or bout.conditions("attacker"))
