"""A condition or a hold is declared once, and the engine does the rest."""

import re
from fractions import Fraction as F
from pathlib import Path

import pytest

from fracas_rules import kit
from fracas_schema.exchanges import Marshal
from fracas_schema.values import Refusal
from tests.rules.bout import Bout
from tests.rules.brawl import three, varied

PAGE = (Path(__file__).parents[3] / "docs" / "rule-sets.md").read_text("utf-8")


def with_condition(bout=None, **fields):
    condition = kit.ConditionRule(**{"id": "odd", "label": "Odd", "icon": "stun"} | fields)
    return varied(bout or Bout("tavern"), conditions=(condition,))


def pass_the_round(bout):
    return bout.act("pass").act("pass", by="defender")


def test_the_one_declaration_on_the_page_gives_an_edit_a_badge_modifiers_a_refusal_an_end_and_an_article():
    declaration = re.search(r"^    (kit\.ConditionRule\(.*?^    \)),", PAGE, re.DOTALL | re.MULTILINE)[1]
    bout = varied(Bout("tavern"), conditions=(eval(declaration),))
    bout.edit("condition", "attacker", options={"condition": "drunk", "rounds": 1})
    assert [(each.label, each.icon) for each in bout.status("attacker").conditions] == [("Drunk", "sick")]
    assert bout.odds("swing").lands == F(6 - 1, 10)
    assert bout.odds("swing", "duck", by="defender").lands == F(6, 10)
    assert "−1 to attacks" in next(each.text for each in bout.rules.articles if each.title == "Drunk")
    assert pass_the_round(bout).conditions("attacker") == {"drunk"}
    assert pass_the_round(bout).story[-1] == "Attacker sobers up"


def test_a_condition_that_counts_turns_takes_just_so_many():
    bout = with_condition(ends="lost-turns", loses_turn="reels").impose("defender", "odd", length=2)
    assert ["Defender reels" in bout.act("pass").story for _ in range(3)] == [True, True, False]


@pytest.mark.parametrize(("ends", "in_their_turn"), [("turn-start", set()), ("turn-end", {"odd"})])
def test_a_condition_can_end_as_the_bearers_turn_starts_or_as_it_ends(ends, in_their_turn):
    bout = with_condition(ends=ends).impose("defender", "odd").act("pass")
    assert bout.conditions("defender") == in_their_turn
    assert not bout.act("pass", by="defender").conditions("defender")


def test_the_longer_of_two_stands():
    bout = with_condition(ends="round").impose("defender", "odd", length=3).impose("defender", "odd", length=1)
    assert bout.defender.left(bout.rules.catalogue.conditions["odd"]) == 3 + 1


@pytest.mark.parametrize("outlasts", [False, True])
def test_a_condition_ends_with_the_combat_unless_it_outlasts_one(outlasts):
    bout = with_condition(outlasts_combat=outlasts).impose("defender", "odd").run(Marshal(change="end"))
    assert bool(bout.conditions("defender")) == outlasts


def test_forbidding_every_action_leaves_a_pass_and_what_is_allowed():
    bout = with_condition(forbids={"actions": "tied up"}).impose("attacker", "odd")
    assert bout.offers() == ["pass"]
    for action in ("swing", "move"):
        with pytest.raises(Refusal, match="tied up"):
            bout.act(action, to=(4, 4))
    assert with_condition(forbids={"actions": "tied up"}, allows=("swing",)).impose("attacker", "odd").offers() == [
        "swing"
    ]


def test_a_condition_that_puts_a_fighter_out_decides_the_combat():
    bout = with_condition(out=True, outlasts_combat=True).edit("condition", "defender")
    assert (bout.tracker.winner, bout.status("defender").out) == ("Red", "Odd")


def locked(**fields):
    held = kit.ConditionRule(id="locked", label="Locked", icon="hold", forbids={"move": "in a lock"})
    lock = kit.HoldRule(id="lock", label="Lock", held=held, **fields)
    seize = kit.DirectEdit(
        id="seize",
        label="",
        icon="",
        summary="",
        other="By",
        resolve=lambda fight, held, by, _: fight.seize(by, held, lock),
    )
    return varied(three(6, 5, 4), holds=(lock,), edits=(seize,)).edit("seize", "defender", other="attacker")


def test_a_hold_shows_on_the_holder_and_puts_its_condition_on_the_held():
    bout = locked()
    assert (bout.status("attacker").holds, bout.fight.stride(bout.defender)) == (
        (kit.Hold("defender", "Lock", False),),
        "in a lock",
    )


@pytest.mark.parametrize(
    "ending",
    [
        lambda bout: bout.act("yield", by="defender"),
        lambda bout: bout.run(Marshal(change="leave", fighters=("defender",))),
        lambda bout: bout.run(Marshal(change="remove", fighters=("attacker",))),
        lambda bout: bout.set("attacker", at=(1, 1)).run(Marshal(change="settle")),
    ],
)
def test_a_hold_and_its_condition_end_when_either_fighter_is_gone_or_they_part(ending):
    defender = ending(locked()).defender
    assert not (defender.held_by or defender.conditions)


def test_a_hold_that_must_be_kept_up_slips_at_the_end_of_the_holders_turn():
    assert "Attacker lets go" in locked(slips="lets go").act("pass").story
