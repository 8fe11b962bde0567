"""Weapons in melee, shots and throws. Unless a test says otherwise, THAC0 20 against armour class 10 needs a 10."""

import random
from fractions import Fraction

import pytest
from icepool import d
from msgspec.structs import replace

import fracas_rules
from fracas_rules.engine.offers import offers
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Intent, Piece
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, MISS, bout, needs, row
from tests.rules.bout import spoken
from tests.rules.plans import paint

SWORD = {"name": "sword", "damage": "1d8", "large": "1d12"}
BOW = {"name": "bow", "kind": "missile", "damage": "1d6", "ranges": [50, 100, 150], "ammunition": 2}
AXE = {"name": "axe", "kind": "thrown", "damage": "1d6", "ranges": [10, 20, 30], "ammunition": 1}
BITE = {"name": "bite", "kind": "natural", "damage": "1d4"}


def armed(*weapons, against=None, sheet=None, **more):
    return bout({"weapons": list(weapons)} | (sheet or {}), against, **more)


def spread(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


def test_an_attack_with_a_weapon_is_a_high_punch_with_it():
    for defence in ("none", "counter"):
        with_list = fracas_rules.odds(
            {"rules": "adnd", "action": "attack", "defence": defence, "attacker": {"weapons": [SWORD]}}
        )
        released = {"rules": "adnd", "action": "high-punch", "defence": defence, "attacker": {"weapon": "sword 1d8"}}
        assert with_list == fracas_rules.odds(released)
    fight = armed(SWORD).act("attack", rolls=row(5, 2, damage=7))
    assert fight.story[0] == f"Attacker strikes Defender in the chest with the sword: {7 // 2} damage"


@pytest.mark.parametrize(
    ("size", "sides"), [("tiny", 8), ("small", 8), ("medium", 8), ("Large", 12), ("huge", 12), ("gargantuan", 12)]
)
def test_magic_specialisation_and_size_count_in_melee(size, sides):
    sword = SWORD | {"magic": 2, "specialised": True}
    fight = armed(sword, against={"size": size}, sheet={"proficient": False, "str": 17})
    assert needs(fight) == 10 - 1 - 2 - 1
    assert fight.odds("attack").damage == spread(d(sides) + 1 + 2 + 2)


def test_a_natural_weapon_uses_no_chart_and_does_lasting_damage():
    fight = armed(BITE).act("attack", rolls={"attack": HIT, "damage": 3})
    assert (fight.story[0], fight.defender.state.lasting) == ("Attacker bites Defender: 3 damage", 3)
    assert fight.act("attack", rolls={"attack": MISS}).story[0] == "Attacker bites at Defender, and misses"


def test_the_released_weapon_starts_in_hand_and_another_must_be_drawn():
    fight = armed(SWORD, sheet={"weapon": "club 1d4", "proficient": False})
    assert fight.odds("attack").damage == spread(d(4))
    with pytest.raises(Refusal, match="draw it first"):
        fight.act("attack", options={"weapon": "sword"})
    fight.act("draw", options={"weapon": "sword"})
    assert fight.odds("attack").damage == fight.odds("low-punch").damage == spread(d(8))


def test_someone_who_holds_a_bow_punches_with_a_fist():
    assert armed(BOW, sheet={"proficient": False}).odds("high-punch").damage == spread(d(3))


def test_each_weapon_in_hand_is_offered_by_name_and_the_high_strike_has_one_button():
    view = armed(AXE, BITE).fight
    attacker = view.fighters["attacker"]
    labels = {spoken(label).removesuffix(": Defender") for label, _ in offers(view, attacker)}
    assert {"Attack with the axe", "Throw the axe", "Bite"} <= labels
    punch = view.rules.actions["high-punch"]
    assert [punch.label_for(attacker, each) for each in punch.buttons(view, attacker)] == ["High punch"]


@pytest.mark.parametrize(("feet", "modifier"), [(0, 0), (50, 0), (51, -2), (100, -2), (101, -5), (150, -5)])
def test_range_is_short_medium_or_long(feet, modifier):
    assert needs(armed(BOW), "shoot", situation={"range": feet}) == 10 - modifier


def test_the_board_gives_the_range_and_nothing_carries_past_long():
    assert needs(armed(BOW, at=(5 + 11, 5)), "shoot") == 10 + 2
    assert needs(armed(BOW).set("defender", elevation=120), "shoot") == 10 + 5
    with pytest.raises(Refusal, match="out of range: 35 ft"):
        armed(AXE, at=(5 + 7, 5)).act("shoot")


@pytest.mark.parametrize(("kind", "short"), [("thrown", 30), ("missile", 150)])
def test_a_weapon_with_no_ranges_has_the_usual_ones(kind, short):
    fight = armed({"kind": kind})
    assert [needs(fight, "shoot", situation={"range": short * n}) for n in (1, 2, 3)] == [10, 12, 15]


def test_a_shot_adds_dexterity_and_only_a_throw_adds_strength():
    sheet, more = {"str": "18/00", "dex": 17}, {"magic": 1, "specialised": True}
    shot, throw = armed(BOW | more, sheet=sheet), armed(AXE | more, sheet=sheet)
    assert (needs(shot, "shoot"), shot.odds("shoot", "counter").damage) == (10 - 2 - 1, spread(d(6) + 1))
    assert (needs(throw, "shoot"), throw.odds("shoot").damage) == (10 - 2 - 1 - 3, spread(d(6) + 1 + 6))


def test_the_odds_of_a_shot_agree_with_play():
    rng, shot = random.Random(1), Intent(action="shoot", actor="attacker", target="defender")
    fight, dealt = armed(BOW, against={"ac": 5}), 0
    start = fight.inputs
    for _ in range(600):
        fight.inputs = start
        dealt += fight.act_at_random(rng, shot).defender.state.damage
    assert dealt / 600 == pytest.approx(6 / 20 * 3.5, abs=0.25)


def test_arrows_run_out():
    fight = armed(BOW).act("shoot", rolls={"attack": HIT, "damage": 4})
    assert fight.story[0] == "Attacker shoots Defender with the bow: 4 damage"
    fight.act("shoot", rolls={"attack": MISS})
    with pytest.raises(Refusal, match="no ammunition"):
        fight.act("shoot")


def test_the_last_of_a_thrown_weapon_falls_at_its_target_and_can_be_picked_up():
    fight = armed(AXE).act("shoot", rolls={"attack": MISS})
    assert fight.story[:2] == ["Attacker throws the axe at Defender, and misses", "The axe falls beside Defender"]
    assert "shoot" not in fight.offers()
    assert "shoot" in fight.act("pick-up").offers()


@pytest.mark.parametrize(("level", "modifier"), list(enumerate([-2, -2, -4, -4, -7, -10], 1)))
def test_cover_counts_against_missiles_alone(level, modifier):
    fight = paint(armed(AXE), ("cover", level, (6, 5)))
    assert (needs(fight, "shoot"), needs(fight, "attack")) == (10 - modifier, 10)
    assert needs(fight, "shoot", situation={"cover": 0}) == 10


def test_a_prop_in_the_line_gives_its_cover_and_is_named():
    crate = Piece(id="crate", side="Blue", sheet={"prop": {"cover": 3}}, state={}, at=(7, 5))
    fight = armed(BOW, at=(8, 5), others=[crate])
    assert needs(fight, "shoot") == 10 + 4
    assert "behind Crate" in spoken(fight.act("shoot", rolls={"attack": MISS}).step("Cover").result)


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_level_of_poor_light_is_one_harder(level):
    fight = paint(armed(BOW), ("light", level, (6, 5)))
    assert needs(fight, "shoot") == needs(fight, "low-kick") == 10 + level
    assert needs(fight, "low-kick", situation={"light": 0}) == 10
    assert needs(armed(BOW), "shoot", situation={"light": level}) == 10 + level


def test_reach_counts_height():
    assert "high-punch" in bout().set("defender", elevation=5).offers()
    with pytest.raises(Refusal, match="out of reach: 200 ft above"):
        bout().set("defender", elevation=200).act("high-punch")


def test_a_disguise_keeps_what_is_seen_and_no_figure():
    rules = load_rules("adnd")
    troll = {"hit_dice": "6", "size": "large", "morale": 14, "powers": [{"name": "Roar", "damage": 1}]}
    seen = rules.ruleset.disguise(armed(BOW | {"magic": 3}, BITE, sheet=troll).attacker.sheet)
    plain = {"hp": 999, "size": "large", "weapons": [{key: w[key] for key in ("name", "kind")} for w in (BOW, BITE)]}
    assert seen == rules.fighter(replace(bout().inputs.pieces[0], sheet=plain)).sheet


@pytest.mark.parametrize(
    ("action", "weapons", "named", "cause"),
    [
        ("attack", [], None, "no weapon for melee"),
        ("shoot", [SWORD], None, "no missile or thrown weapon"),
        ("attack", [SWORD], "whip", "no weapon “whip”"),
        ("attack", [SWORD, BOW], "bow", "the bow is no weapon for melee"),
        ("shoot", [SWORD, BOW], "sword", "the sword is no missile"),
    ],
)
def test_a_scenario_with_the_wrong_weapon_is_refused(action, weapons, named, cause):
    with pytest.raises(Refusal, match=cause):
        fracas_rules.odds(
            {"rules": "adnd", "action": action, "attacker": {"weapons": weapons}, "options": {"weapon": named}}
        )


@pytest.mark.parametrize(
    ("weapon", "field"),
    [
        ({"ranges": [1, 2, 3]}, "ranges"),
        (BOW | {"ranges": [30, 20, 10]}, "ranges"),
        (BOW | {"ranges": [30]}, "ranges"),
        (BOW | {"rate": "5/3"}, "rate"),
        (BITE | {"ammunition": 3}, "ammunition"),
        ({"large": "lots"}, "large"),
        ({"large": "20d100"}, "large"),
        ({"magic": 50}, "magic"),
        ({"kind": "laser"}, "kind"),
    ],
)
def test_a_nonsensical_weapon_is_refused_with_the_field(weapon, field):
    with pytest.raises(Refusal, match=field):
        load_rules("adnd").read_sheet({"weapons": [weapon]})


def test_with_no_option_an_attack_is_with_the_released_weapon_or_else_the_first():
    def damage(**sheet):
        return fracas_rules.odds(
            {"rules": "adnd", "action": "attack", "attacker": sheet | {"proficient": False}}
        ).damage

    assert damage(weapons=[BITE, SWORD]) == spread(d(4))
    assert damage(weapons=[SWORD, BITE]) == spread(d(8))
    assert damage(weapon="club 1d6", weapons=[BITE, SWORD]) == spread(d(6))


def test_on_autoplay_the_untrained_use_their_weapon_though_a_kick_would_do_more():
    fight = armed({"name": "club", "damage": "1d4"}, sheet={"proficient": False})
    assert autoplay(fight.rules, fight.inputs).action in ("attack", "low-punch", "high-punch")
