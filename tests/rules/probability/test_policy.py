import pytest

from fracas_rules.kit import Action, Plan
from fracas_rules.probability.policy import autoplay
from fracas_rules.probability.simulation import simulate, wilson
from fracas_rules.probability.staging import face_to_face
from fracas_schema.exchanges import Intent
from fracas_schema.values import Refusal
from tests.rules.bout import Bout
from tests.rules.brawl import SWING, piece, varied

HARMLESS = {"spots": [{"id": spot, "damage": "0"} for spot in ("chest", "abdomen", "head")]}


def sure_blow(name, damage, **more):
    def resolve(fight, attacker, defender, options):
        fight.lands()
        fight.blow(defender, None, damage)

    return Action(id=name, label=name, icon="", group="", summary="", resolve=resolve, **more)


def played(bout):
    return autoplay(bout.rules, bout.inputs)


def test_autoplay_closes_on_the_nearest_foe():
    bout = Bout("tavern", at=(15, 5), others=(piece("friend", "Blue", (5, 12)),))
    assert played(bout) == Intent(action="move", actor="attacker", to=(5, 9))


def test_autoplay_leaves_alone_friends_the_fallen_and_foes_that_it_cannot_see():
    others = (
        piece("ally", "Red", (4, 5)),
        piece("fallen", "Blue", (5, 4), state={"bruises": 10}),
        piece("lurker", "Blue", (5, 6), hidden=True),
    )
    assert played(Bout("tavern", at=(8, 5), others=others)).to == (7, 5)


def test_autoplay_takes_the_best_attack_that_is_allowed():
    only_if_dazed = sure_blow(
        "fell", 9, applies=lambda fight, actor, target: None if target.conditions else "not dazed"
    )

    def stage(_, fight, attacker, defender, action):
        if action == "fell":
            fight.impose(defender, fight.rules.catalogue.conditions["dazed"])

    bout = varied(Bout("tavern"), actions=(sure_blow("poke", 1), sure_blow("thump", 3), only_if_dazed), stage=stage)
    assert played(bout).action == "thump"
    assert played(bout.impose("defender", "dazed")).action == "fell"


def test_the_rule_sets_tactic_comes_first_if_it_is_allowed():
    assert played(varied(Bout("tavern"), tactic=lambda *_: Plan("move", to=(1, 1)))).to == (1, 1)
    assert played(varied(Bout("tavern"), tactic=lambda *_: Plan("move", to=(19, 19)))) == SWING


def test_autoplay_fights_on_when_no_attack_is_worth_anything():
    assert played(varied(Bout("tavern"), worth=lambda *_: 0.0)) == SWING


@pytest.mark.parametrize(
    ("count", "trials", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1)]
)
def test_wilson_intervals(count, trials, low, high):
    assert (wilson(count, trials).low, wilson(count, trials).high) == pytest.approx((low, high), abs=0.00005)


def test_a_simulation_plays_on_from_the_combat_as_it_stands_with_defences():
    # The round's last turn is the attacker's, whose swing ends the fight unless it is ducked.
    bout = Bout("tavern", {"brawn": 10}, {"brawn": 1, "wits": 3}, settings={"swing_back": False})
    bout.act("pass", by="defender").set("defender", state={"bruises": 9})
    result = simulate(bout.rules, bout.inputs, 3000, seed=1)
    assert dict(result.lengths)[1] / 3000 == pytest.approx(0.7, abs=0.03)
    assert result.wins["Red"].rate > 0.99
    assert [(fate.token, fate.out.count) for fate in result.fates] == [
        ("attacker", result.wins["Blue"].count),
        ("defender", result.wins["Red"].count),
    ]
    assert [ending.label for ending in result.fates[1].endings] == ["Knocked out"]


def test_with_no_combat_each_fight_rolls_its_own_initiative():
    rules = varied(Bout("tavern"), actions=(sure_kill(),)).rules
    result = simulate(rules, face_to_face(rules, {}, {}), 3000, seed=1)
    # A tie on 1D6 goes to the attacker.
    assert result.wins["attacker"].rate == pytest.approx(21 / 36, abs=0.03)


def sure_kill():
    def resolve(fight, attacker, defender, options):
        defender.state.bruises = 99

    return Action(id="fell", label="Fell", icon="", group="", summary="", resolve=resolve)


def test_a_fight_is_a_draw_after_a_hundred_more_rounds():
    bout = Bout("tavern", house=HARMLESS)
    result = simulate(bout.rules, bout.inputs, 3, seed=1)
    assert (result.draws.count, result.lengths) == (3, ((100, 3),))
    assert [fate.health for fate in result.fates] == [1, 1]


def test_a_round_that_never_ends_is_a_draw():
    endless = Action(id="a", label="A", icon="", group="", summary="", resolve=lambda fight, *_: fight.keep_turn())
    bout = varied(Bout("tavern"), actions=(endless,))
    assert simulate(bout.rules, bout.inputs, 2, seed=1).draws.count == 2


def test_fates_are_taken_before_the_end_of_the_combat_clears_them():
    def wake(_, fight, fighter):
        fighter.state.bruises = 0

    bout = varied(Bout("tavern"), actions=(sure_kill(),), leave=wake)
    assert simulate(bout.rules, bout.inputs, 5, seed=1).fates[1].out.count == 5


def test_progress_rises_to_the_number_of_fights():
    bout, reports = Bout("tavern"), []
    simulate(bout.rules, bout.inputs, 251, 1, reports.append)
    assert reports == sorted(set(reports)) and len(reports) >= 100 and reports[-1] == 251


def test_a_finished_combat_is_neither_played_nor_simulated():
    bout = Bout("tavern").act("yield")
    with pytest.raises(Refusal, match="nobody’s turn"):
        played(bout)
    with pytest.raises(Refusal, match="is over"):
        simulate(bout.rules, bout.inputs, 1, 1)
