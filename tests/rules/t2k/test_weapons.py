from fractions import Fraction

import pytest

from fracas_rules.engine.exchange import run
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.t2k import RULES
from fracas_schema.exchanges import Exchange, Intent, Marshal
from fracas_schema.values import Refusal
from tests.rules.bout import spoken
from tests.rules.t2k.sparring import NEVER_BEATEN, PLAIN, bout, bystander, placing, scenario

DOG = {"body": "animal", "unarmed": 7, "weapons": [{"name": "bite"}]}


def armed(*weapons, **more):
    return {"str": 7, "armed": 6, "weapons": [{"name": name, "kind": "melee"} for name in weapons]} | more


@pytest.mark.parametrize(
    ("name", "hit", "sides", "added"),
    [
        ("bottle", 0, 3, 0), ("club", -1, 6, 7 // 2), ("hatchet", 0, 6, 7 // 2), ("bayonet", 1, 6, 7 // 2),
        ("spear", 1, 6, 7 // 2), ("machete", 1, 6, 7 // 2), ("axe", -2, 6, 7), ("chair", -1, 6, 7 // 2),
    ],
)  # fmt: skip
def test_each_melee_weapon_has_its_modifier_and_damage(name, hit, sides, added):
    found = scenario("strike", armed(name), options={"weapon": name})
    assert found.lands == Fraction(6 + hit, 10)
    assert found.damage == {face + added: Fraction(1, sides) for face in range(1, sides + 1)}
    assert (found.location["head"], found.location["left-leg"]) == (Fraction(1, 10), Fraction(2, 10))


def test_a_strike_can_be_blocked_or_aimed_and_in_2_2_adds_strength():
    assert scenario("strike", armed("hatchet"), PLAIN, defence="block").lands == Fraction(6, 10) * Fraction(10 - 4, 10)
    assert scenario("strike", armed("hatchet"), options={"aimed": "head"}).lands == Fraction(6 // 2, 10)
    assert scenario("strike", armed("axe"), settings={"edition": "2.2"}).lands == Fraction(6 - 2 + 7, 20)


def test_armour_soaks_a_strike_with_no_recoil():
    fight = bout(armed("axe"), {"armour": "kevlar"}).act("strike", rolls={"attack": 1, "location": 4, "damage": 2})
    assert fight.story[0] == "Attacker hits Defender in the chest with the axe: 9 damage, 5 soaked"
    assert (fight.defender.state.wounds, fight.attacker.state.wounds) == ({"chest": 2 + 7 - 5}, {})


def test_a_chair_is_picked_up_and_breaks_on_its_first_hit():
    chair = next(prop.sheet for prop in RULES.stock_props if prop.name == "Chair")
    fight = placing(bout(armed()), bystander("chair", (5, 6), chair)).act("pick-up")
    assert "strike" in fight.act("strike", rolls={"attack": 10}).offers()
    assert "The chair breaks" in fight.act("strike", rolls={"attack": 1, "location": 4, "damage": 1}).story
    assert "strike" not in fight.offers()


def test_the_knife_starts_in_hand_and_is_stowed_dropped_and_picked_up_like_the_rest():
    def ready():
        return {"knife", "strike"} & set(fight.offers())

    fight = bout(armed("club", weapon="knife"))
    assert ready() == {"knife"}
    fight.act("draw", options={"weapon": "club"})
    assert ready() == {"strike"}
    fight.act("draw", options={"weapon": "knife"}).act("drop")
    assert ready() == set()
    fight.act("pick-up")
    assert ready() == {"knife"}


def test_a_knife_can_be_taken_from_the_fallen():
    fight = bout(others=[bystander("fallen", (5, 6), {"weapon": "knife"})])
    assert "knife" in fight.edit("condition", "fallen", options={"condition": "dead"}).act("pick-up").offers()


def test_an_outstanding_block_can_be_answered_with_the_weapon_in_hand():
    rolls = {"attack": [1, 1], "block": 1, "location": 4, "damage": 1}
    fight = bout(PLAIN, armed("hatchet", unarmed=10)).act("punch", rolls=rolls, choose=["block", "strike"])
    assert fight.attacker.state.wounds == {"chest": 1 + 7 // 2}


@pytest.mark.parametrize(
    ("weapon", "named"),
    [
        ({"name": "halberd", "kind": "melee"}, "needs “damage”"),
        ({"name": "musket", "kind": "firearm"}, "needs “dice”"),
        ({"name": "pistol", "kind": "melee"}, "“kind” is melee"),
        ({"name": "musket", "kind": "firearm", "dice": 2}, "“range”"),
        ({"damage": "1D6", "rate": 2}, "“rate” does not suit"),
        ({"damage": "lots"}, "“damage”"),
        ({"damage": "20D100"}, "“damage”"),
        ({"damage": "1D6", "strength": 0.7}, "strength"),
        ({"name": "pistol", "kind": "firearm", "penetration": "some"}, "“penetration”"),
        ({"name": "pistol", "kind": "firearm", "burst": 20}, "“burst”"),
        ({"name": "pistol", "kind": "firearm", "burst_recoil": 2}, "“burst_recoil”"),
    ],
)
def test_a_nonsensical_weapon_is_refused_with_the_field_named(weapon, named):
    with pytest.raises(Refusal, match=named):
        load_rules("t2k").read_sheet({"weapons": [weapon]})


def test_a_stock_weapons_name_fills_in_only_what_is_not_given():
    axe, rifle = load_rules("t2k").read_sheet(
        {"weapons": [{"name": "Axe", "kind": "Melee", "hit": 0}, {"name": "hunting rifle", "kind": "FIREARM"}]}
    )["weapons"]
    assert (axe["damage"], axe["strength"], axe["hit"], rifle["kind"]) == ("1D6", 1, 0, "firearm")


@pytest.mark.parametrize(
    ("action", "sheet", "options", "reason"),
    [
        ("strike", {}, {}, "has no melee weapon"),
        ("shoot", armed("club"), {}, "has no firearm"),
        ("burst", {"weapons": [{"name": "pistol", "kind": "firearm"}]}, {}, "has no firearm that fires bursts"),
        ("strike", armed("club"), {"weapon": "axe"}, "there is no weapon “axe” on the sheet"),
    ],
)
def test_a_scenario_lends_no_weapon_but_the_knife(action, sheet, options, reason):
    with pytest.raises(Refusal, match=reason):
        scenario(action, sheet, options=options)


def test_every_stock_item_can_be_read():
    rules = load_rules("t2k")
    powers = [*RULES.stock_powers, *({"name": f"Gives {each['name']}", "effect": each} for each in RULES.stock_effects)]
    sheet = rules.read_sheet({"weapons": RULES.stock_weapons, "powers": powers})
    assert (len(sheet["weapons"]), len(sheet["powers"])) == (len(RULES.stock_weapons), len(powers))
    assert all(rules.is_object(rules.read_sheet(prop.sheet)) for prop in RULES.stock_props)
    assert not any(rules.is_object(rules.read_sheet(fighter.sheet)) for fighter in RULES.stock)


def test_a_disguise_keeps_what_is_seen_and_no_figure():
    def disguised(sheet):
        return RULES.disguise(load_rules("t2k").lone_fighter(sheet).sheet)

    feeble = {"weapons": [{"name": "axe", "damage": "1"}], "morale": 4, "powers": RULES.stock_powers}
    assert disguised(feeble) == disguised({"weapons": [{"name": "axe", "damage": "4D6", "hit": 3}], "armed": 9})
    assert disguised(feeble).weapons[0].name == "axe"


def test_the_odds_of_a_block_tell_nothing_of_the_weapons_figures():
    def shown(damage):
        fight = bout(PLAIN, {"armed": 9, "weapons": [{"name": "axe", "damage": damage}]})
        fight.run(Marshal(change="turn", fighters=("defender",)))
        intent = Intent(action="strike", actor="defender", target="attacker")
        exchange = Exchange(id="x", fingerprint=fight.rules.fingerprint, inputs=fight.inputs, cause=intent)
        asked = run(fight.rules, exchange, lambda key, dice: (1,) * dice.count)
        assert spoken(asked.question.text) == "Defender is about to hit Attacker with the axe. Does Attacker block?"
        return answer_odds(fight.rules, asked.exchange, asked.question, {"defender"})["none"].damage

    assert shown("1D3") == shown("4D6")


def test_an_animal_only_bites_at_unarmed_skill_and_cannot_block():
    fight = bout(DOG).act("strike", rolls={"attack": 7, "location": 2, "damage": 3})
    assert fight.story[0] == "Attacker bites Defender in the right arm: 3 damage"
    assert fight.offers() == bout({"body": "animal"}).offers() == ["strike"]
    assert scenario("punch", PLAIN, DOG, defence="block").lands == Fraction(8, 10)


def test_an_animal_has_forelegs_and_hind_legs():
    fight = bout(PLAIN, DOG, settings=NEVER_BEATEN).act("punch", rolls={"attack": 1, "location": 2, "damage": 3})
    assert fight.story[:2] == [
        "Attacker punches Defender in the right foreleg: 3 damage",
        "Defender has a slight wound to the right foreleg",
    ]
    assert fight.step("location").result == "Right foreleg"
    fight.edit("damage", "defender", options={"location": "left-leg"})
    assert fight.status("defender").wounds[-1].label == "Slight wound: left hind leg"
    assert fight.form("harm", "defender")["location"]["labels"]["left-arm"] == "Left foreleg"


def test_an_object_is_hit_with_no_block_location_or_recoil_and_is_never_held():
    fight = placing(bout(), bystander("crate", (5, 6), {"prop": {"toughness": 10}, "armour": "kevlar"}))
    assert fight.act("kick", on="crate", rolls={"attack": 1, "damage": 4}).story[0] == "Attacker kicks Crate: 4 damage"
    assert fight.attacker.state.wounds == {}
    for action, options in (("grapple", {}), ("strangle", {}), ("punch", {"aimed": "head"})):
        with pytest.raises(Refusal, match="is an object"):
            fight.act(action, on="crate", options=options)
    fight.edit("harm", "crate", options={"damage": 3}).edit("damage", "crate", options={"amount": 3})
    assert fight["crate"].out
    assert fight.edit("heal", "crate", options={"amount": 4}).status("crate").health == pytest.approx(4 / 10)
    assert fight.edit("heal", "crate").status("crate").health == 1


@pytest.mark.parametrize(("elevation", "reached"), [(2, True), (2.5, False), (200, False), (-200, False)])
def test_reach_counts_height(elevation, reached):
    assert ("punch" in bout().set("defender", elevation=elevation).offers()) == reached
    assert ("diving-blow" in bout(at=(8, 5)).set("defender", elevation=elevation).offers()) == reached
