"""Two tables that differ only in secrets send each player, the spectators and the display the same bytes."""

import pytest

from tests.server.table.tabletop import RULE_SETS
from tests.server.views.twins import Twins, require_the_same_bytes

STEPS = 100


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
