"""Two tables that differ only in secrets send each player, the spectators and the display the same bytes."""

import msgpack
import pytest

from tests.server.table.tabletop import RULE_SETS
from tests.server.views.twins import Twins

STEPS = 100


def require_the_same_bytes(twins):
    for plain, marked in zip(twins.plain.watchers, twins.marked.watchers, strict=True):
        if plain.frames != marked.frames:
            first, second = ([msgpack.unpackb(frame) for frame in viewer.frames] for viewer in (plain, marked))
            assert first == second, twins.story[-2:]
            pytest.fail(f"The same values in another order, after {twins.story[-2:]}")
        plain.frames.clear()
        marked.frames.clear()


@pytest.mark.parametrize(("seed", "sight"), [(0, "off"), (1, "party"), (2, "own")])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_secrets_change_no_byte_of_updates_snapshots_refusals_answers_or_replays(rules, seed, sight):
    twins = Twins(rules, seed, sight)
    for _ in range(STEPS):
        require_the_same_bytes(twins)
        twins.step()
    twins.look_back()
    require_the_same_bytes(twins)
    assert any(card.blows for entry in twins.plain.archive.entries for card in entry.cards), "Nobody fought"


def test_the_twins_do_tell_a_secret_that_is_out():
    twins = Twins("t2k", 0, "off")
    for table in twins.both:
        table.gm.do("token.edit", token=table.mystery, alias=None)
    with pytest.raises(AssertionError):
        require_the_same_bytes(twins)
