import random
from collections import Counter

import pytest
from msgspec.structs import replace

from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.policy import autoplay
from fracas_rules.probability.simulation import simulate
from fracas_schema.exchanges import Bout, Inputs, Marshal, Piece
from tests.rules.bout import play_through, random_dice
from tests.rules.t2k.encounter import FIGHTERS
from tests.rules.t2k.sparring import PLAIN, bout, bystander, holding, wounded
from tests.rules.t2k.test_firearms import duel, gunman


def sparring(fight, ends="points"):
    fight.inputs = replace(fight.inputs, tracker=replace(fight.tracker, bout=Bout(ends=ends, points=5)))
    return fight


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        ("punch", {"attack": 1, "location": 4, "damage": 4}),
        ("strike", {"attack": 1, "location": 4, "damage": 1}),
        ("throw", {"attack": 1, "keep feet": 10, "break fall": 1}),
        ("throw", {"attack": 1, "keep feet": 10, "break fall": 10, "location": 4, "damage": 1}),
    ],
)
def test_a_blow_or_a_throw_scores_whatever_armour_soaks_and_recoil_never_does(action, rolls):
    def fight():
        return bout(PLAIN | {"weapons": [{"name": "bottle"}]}, {"armour": "kevlar"})

    assert sparring(fight()).act(action, rolls=rolls).tracker.scores == {"Red": 1}
    assert sparring(fight(), "first-blood").act(action, rolls=rolls).tracker.scores == {}


def test_a_crush_a_diving_blow_and_a_shot_score_too():
    crush = sparring(holding(bout())).act("crush", rolls={"location": 3, "damage": 1})
    dive = sparring(bout({"con": 7}, at=(8, 5))).act("diving-blow", rolls={"avoid": 10, "impact": 1, "location": 4})
    shot = sparring(duel()).act("shoot", rolls={"attack": 1, "location": 4, "damage": (1, 1, 1)})
    assert [fight.tracker.scores for fight in (crush, dive, shot)] == [{"Red": 1}] * 3


def test_a_prone_fighter_whose_morale_breaks_runs_away():
    fight = bout(PLAIN, {"morale": 5}).set("defender", state={"prone": True})
    assert fight.edit("morale", "defender", rolls={"morale": (3, 3)}).story[0] == "Defender loses heart and runs away"


def chosen(fight):
    fight.run(Marshal(change="turn", fighters=("attacker",)))
    intent = autoplay(fight.rules, fight.inputs)
    return intent.action, intent.options.get("shots", 1)


def test_autoplay_fires_as_many_shots_as_recoil_allows_at_no_cost():
    assert chosen(duel(gunman(strength=8))) == ("shoot", 8 // 3)
    assert chosen(duel(gunman(strength=15))) == ("shoot", 4)


def test_autoplay_aims_where_that_more_than_doubles_its_hits():
    fight = duel(gunman(5, rate=1, burst=None, burst_recoil=None), at=(15, 5))
    assert chosen(fight) == ("take-aim", 1)
    assert chosen(fight.act("take-aim")) == ("shoot", 1)


def test_autoplay_fires_a_burst_for_a_poor_shot_but_not_past_a_friend():
    assert chosen(duel(gunman(1)))[0] == "burst"
    assert chosen(duel(gunman(1), others=[bystander("friend", (8, 6), side="Red")]))[0] != "burst"


def test_autoplay_strangles_only_the_surprised():
    quick = PLAIN | {"initiative": 6}
    assert chosen(bout(quick, surprised=("defender",)))[0] == "strangle"
    assert chosen(bout(quick))[0] != "strangle"


@pytest.mark.parametrize(
    ("friend_at", "foe_at", "tends"), [((4, 5), (20, 5), True), ((2, 5), (20, 5), True), ((4, 5), (6, 5), False)]
)
def test_autoplay_goes_to_a_fallen_friend_with_no_foe_near(friend_at, foe_at, tends):
    fight = wounded(
        bout({"medical": 5}, at=foe_at, others=[bystander("friend", friend_at, side="Red")]), "friend", "chest", 13
    )
    if chosen(fight)[0] == "move":
        fight.run(autoplay(fight.rules, fight.inputs))
    assert (chosen(fight)[0] == "first-aid") == tends


def test_simulated_shooting_agrees_with_the_odds():
    """One shot always kills. Each hits on 5, and the attacker fires first: 1/2 + 1/8 + 1/32 and so on is 2/3."""
    deadly = gunman(5, strength=1, dice=12, rate=1, recoil=0, magazine=None, burst=None, burst_recoil=None) | {"con": 1}
    fight = bout(deadly | {"agl": 7}, deadly)
    wins = simulate(fight.rules, replace(fight.inputs, tracker=None), 1500, 1).wins["Red"]
    assert wins.rate == pytest.approx(2 / 3, abs=0.04)


def test_autoplay_storms_the_checkpoint_with_the_knife_the_rifles_and_the_smoke():
    rules, used = load_rules("t2k"), Counter()
    pieces = tuple(
        Piece(id=f["name"], side=f["side"], sheet=rules.read_sheet(f["sheet"]), state={}, at=f["at"], size=f["size"])
        for f in FIGHTERS
    )
    for seed in range(3):
        inputs, dice = Inputs(grid=rules.ruleset.grid, pieces=pieces), random_dice(random.Random(seed))
        cause = Marshal(change="begin", fighters=tuple(piece.id for piece in pieces))
        for _ in range(200):
            stretch = play_through(rules, inputs, cause, dice, lambda question: question.choices[0].id)
            inputs = replace(inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
            if inputs.tracker.over:
                break
            cause = autoplay(rules, inputs)
            used[cause.options.get("power", cause.action)] += 1
        assert inputs.tracker.winner
    assert {"knife", "shoot", "Smoke grenade"} <= set(used)
