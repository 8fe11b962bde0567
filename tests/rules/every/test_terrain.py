"""What holds in every rule set on a board with walls, zones and large tokens."""

import random
from itertools import pairwise, product
from typing import get_args

import pytest
from msgspec.structs import replace

from fracas_rules.board.grid import footprint, gap
from fracas_rules.engine.attempts import hindrance
from fracas_rules.engine.exchange import run
from fracas_rules.engine.offers import offers
from fracas_rules.engine.play import read_intent
from fracas_rules.probability.policy import autoplay
from fracas_rules.probability.simulation import LONGEST_FIGHT, Simulated, simulate
from fracas_schema.exchanges import Exchange, GridKind, Inputs, Intent, Marshal, Patch, Piece, Terrain
from fracas_schema.values import Refusal
from tests.rules.bout import Bout
from tests.rules.every.test_random_fights import SEEDS
from tests.rules.every.twins import Twins
from tests.rules.oracle import Oracle
from tests.rules.plans import Plan, every_cell, random_barriers


def on(plan, rules, **more):
    return plan.lay(Bout(rules.ruleset.id, **more))


def duel(plan, rules):
    sheets = [rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo]
    pieces = tuple(Piece(id=m, side=m, sheet=s, state={}, at=plan[m]) for m, s in zip("AD", sheets, strict=True))
    return Inputs(grid=plan.grid, terrain=plan.terrain, pieces=pieces)


@pytest.mark.parametrize(("mark", "name"), [("|", "wall"), (":", "window")])
def test_no_blow_passes_a_barrier_unless_by_ruling(rules, mark, name):
    attack = on(Plan("A D"), rules).offers()[0]
    bout = on(Plan(f"A{mark}D"), rules)
    assert bout.offers() == ["pass"]
    with pytest.raises(Refusal, match=f"a {name} is in the way"):
        bout.act(attack)
    fight = bout.fight
    attempt = read_intent(fight, Intent(action=attack, actor="attacker", target="defender"))
    assert hindrance(fight, attempt, by_ruling=True) is None


def test_a_large_token_is_in_reach_from_beside_any_of_its_cells(rules):
    plan = Plan("D . . .", "", ". . . .", "", ". . . .", "", ". . . A", diagonal="two")
    assert on(plan, rules).set("defender", size=3).offers()[0] == on(Plan("A D"), rules).offers()[0]


def test_a_move_records_its_way_round_a_wall(rules):
    bout = on(Plan("A|t D", "", ". . ."), rules)
    intent = Intent(action="move", actor="attacker", to=(1, 0))
    stretch = run(rules, Exchange(id="x", fingerprint="", inputs=bout.inputs, cause=intent), lambda *_: (1,))
    assert stretch.trails == {"attacker": ((0, 0), (0, 1), (1, 1), (1, 0))}


def test_an_unseen_foe_is_not_offered_blocks_no_move_and_stays_as_it_was(rules):
    bout = on(Plan("A D ."), rules).set("defender", unseen=True)
    assert bout.offers() == ["pass"]
    bout.act("move", to=(2, 0))
    assert bout.attacker.at == (2, 0)
    assert (bout.defender.unseen, bout.defender.hidden) == (True, False)


def test_several_fighters_are_removed_at_once(rules):
    others = tuple(Piece(id=name, side="Blue", sheet={}, state={}, at=(9, n)) for n, name in enumerate("xy"))
    bout = Bout(rules.ruleset.id, others=others).run(Marshal(change="remove", fighters=("x", "y")))
    assert list(bout.fight.fighters) == list(bout.tracker.places) == ["attacker", "defender"]


def test_a_simulation_finds_the_way_round(rules):
    plan = Plan("A|D", "", ".|.", "", ".|.", "", ". .")
    assert simulate(rules, duel(plan, rules), 10, 1).draws.count < 5


def test_sides_that_are_walled_apart_draw_without_playing_every_round(rules):
    fight = Simulated(rules, duel(Plan("A .|. D"), rules), 1)
    assert fight.play_out() == (None, LONGEST_FIGHT)
    assert fight.tracker.round < 5


def test_autoplay_leaves_a_walled_off_foe_for_one_that_it_can_get_to(rules):
    third = Piece(id="third", side="Blue", sheet={}, state={}, at=(0, 0))
    bout = Plan("D|A . . . . . X").lay(Bout(rules.ruleset.id, others=(third,)), third="X")
    bout.run(Marshal(change="turn", fighters=("attacker",)))
    intent = autoplay(rules, bout.inputs)
    assert intent.action == "move" and intent.to[0] > 1


def test_stock_fighters_are_valid_and_the_last_beats_the_first(rules):
    stock = rules.ruleset.stock
    if rules.ruleset.id == "tavern":
        assert stock == ()
        return
    sheets = [rules.read_sheet(fighter.sheet) for fighter in stock]
    assert len({fighter.name for fighter in stock}) == len(stock) >= 6
    inputs = duel(Plan("A D"), rules)
    pieces = (replace(inputs.pieces[0], sheet=sheets[-1]), replace(inputs.pieces[1], sheet=sheets[0]))
    assert simulate(rules, replace(inputs, pieces=pieces), 20, 1).wins["A"].count >= 18


def random_scene(rng, rules):
    kind = rng.choice(("square", rng.choice(get_args(GridKind))))
    grid = replace(rules.ruleset.grid, kind=kind, columns=8, rows=7, diagonal=rng.choice(("one", "alternate", "two")))
    barriers, cells = random_barriers(rng, grid, 9, 2), every_cell(grid)
    patches = tuple(Patch(kind, 1, tuple(rng.sample(cells, 20))) for kind in ("light", "cover", "footing", "height"))
    oracle, pieces = Oracle(grid, barriers, 0.04), []
    sheets = [fighter.sheet for fighter in (*rules.ruleset.demo, *rules.ruleset.stock)]
    while len(pieces) < 5:
        at, size, side = rng.choice(cells), rng.choice((1, 1, 1, 2, 2, 3)), "ab"[len(pieces) % 2]
        if oracle.stands(at, size) and all(gap(grid, at, size, other.at, other.size) for other in pieces):
            sheet = rules.read_sheet(rng.choice(sheets))
            pieces.append(Piece(id=f"f{len(pieces)}", side=side, sheet=sheet, state={}, at=at, size=size))
    return Inputs(grid=grid, terrain=Terrain(barriers, patches), pieces=tuple(pieces))


def check_offers(fight, actor, intents, inputs):
    """Each offered attack has a line to its target, and no attack that walls leave possible is missing."""
    grid, barriers = inputs.grid, inputs.terrain.barriers
    solid, opaque = Oracle(grid, barriers, 0.04), Oracle(grid, [b for b in barriers if b.opaque], 0.04)
    strict = Oracle(grid, barriers, 0.06)
    bare = type(fight)(fight.rules, replace(inputs, terrain=replace(inputs.terrain, barriers=())))
    unwalled = [intent for _, intent in offers(bare, bare.fighters[actor.id])]
    for foe in fight.foes(actor):
        lines = list(product(footprint(grid, actor.at, actor.size), footprint(grid, foe.at, foe.size)))
        offered = {intent.action for intent in intents if intent.target == foe.id}
        for action in offered:
            passes_windows = action == "power" or fight.rules.actions[action].missile
            assert any((opaque if passes_windows else solid).clear(*line) for line in lines)
        if any(gap(grid, a, 1, b, 1) == 1 == fight.board.steps(actor, foe) and strict.clear(a, b) for a, b in lines):
            needs_room = {"drag", "close"}
            assert offered >= {intent.action for intent in unwalled if intent.target == foe.id} - needs_room


def test_in_random_fights_nobody_crosses_a_wall_and_no_attack_is_missing(rules):
    moves = 0
    for seed in range(5 * SEEDS):
        rng = random.Random(seed)
        inputs = random_scene(rng, rules)
        oracle = Oracle(inputs.grid, inputs.terrain.barriers, 0.04)
        twins = Twins(rules, inputs, seed, lambda _, question, rng=rng: rng.choice(question.choices).id)
        for _ in range(35):
            if twins.inputs.tracker.over:
                break
            fight = twins.fight
            actor = fight.fighters[fight.tracker.current]
            intents = [intent for _, intent in offers(fight, actor)]
            check_offers(fight, actor, intents, twins.inputs)
            trails = twins.play(rng.choice(intents) if rng.random() < 0.8 else autoplay(rules, twins.inputs)).trails
            for piece in twins.inputs.pieces:
                trail = trails.get(piece.id, (piece.at,))
                assert (trail[0], trail[-1]) == (fight.fighters[piece.id].at, piece.at)
                assert all(oracle.steps(*step, piece.size) for step in pairwise(trail)), (seed, piece.id, trail)
            moves += len(trails)
    assert moves > 10
