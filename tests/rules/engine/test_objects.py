from fractions import Fraction as F

import pytest
from msgspec.structs import replace

from fracas_schema.exchanges import Barrier, Marshal, Terrain
from fracas_schema.values import Refusal
from tests.rules.skirmish import other, skirmish


def with_crate(at=(8, 5), **prop):
    return skirmish(
        {"weapons": [{"range": 20, "damage": 6}]}, at=(11, 5), others=(other("crate", "Props", at, prop=prop),)
    )


def test_an_object_takes_no_part_in_the_combat():
    bout = with_crate()
    assert "crate" not in bout.tracker.places
    with pytest.raises(Refusal, match="is an object"):
        bout.run(Marshal(change="join", fighters=("crate",)))
    with pytest.raises(Refusal, match="is an object"):
        bout.act("pin", on="crate")


def test_it_gives_its_cover_only_against_shots_whose_line_crosses_it():
    assert [with_crate(at, cover=4).odds("hit").lands for at in ((8, 5), (8, 6), (12, 5))] == [
        F(2, 10),
        F(6, 10),
        F(6, 10),
    ]
    assert with_crate(cover=4).set("crate", hidden=True).odds("hit").lands == F(6, 10)


def test_once_broken_it_gives_half_its_cover_and_blocks_nothing():
    bout = with_crate(cover=5, toughness=10).act("hit", on="crate", rolls={"hit": 1})
    assert (bout.status("crate").health, bout.status("crate").out) == (1 - 6 / 10, None)
    assert bout.act("hit", on="crate", rolls={"hit": 1}).status("crate").out == "Broken"
    assert bout.odds("hit").lands == F(6 - 5 // 2, 10)
    assert bout.act("move", to=(8, 5)).attacker.at == (8, 5)


@pytest.mark.parametrize(("movement", "furthest"), [("blocks", 5), ("slows", 8), ("free", 9)])
def test_it_blocks_or_slows_movement_as_the_gm_sets(movement, furthest):
    bout = with_crate((6, 5), movement=movement)
    corridor = Terrain((Barrier((0, 5), (30, 5), True), Barrier((0, 6), (30, 6), True)))
    bout.inputs = replace(bout.inputs, terrain=corridor)
    fight = bout.fight
    mover = fight.fighters["attacker"]
    assert max(column for column, _ in (mover.at, *fight.board.within(mover, 4))) == furthest
    if furthest > 5:
        assert fight.board.cost(mover, fight.board.way(mover, (furthest, 5), 4)) == 4


def test_an_area_harms_it_with_no_save():
    blast = {"name": "Blast", "range": 20, "area": {"size": 1}, "damage": 7, "save": "wits"}
    bout = skirmish({"powers": [blast]}, others=(other("crate", "Props", (9, 9), body="object"),))
    assert bout.act("power", to=(9, 9)).status("crate").health == 1 - 7 / 20
