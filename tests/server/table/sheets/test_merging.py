import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_server.table.sheets.merging import merged

AXE, BOW, CLAW = {"name": "axe", "hit": 0}, {"name": "bow", "hit": 0}, {"name": "claw", "hit": 0}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        (1, 2, 3, 2),
        ({"head": 1, "legs": 1}, {"head": 2, "legs": 1}, {"head": 1, "legs": 3}, {"head": 2, "legs": 3}),
        (None, {"Gold": 1}, {"Debt": 2}, {"Debt": 2, "Gold": 1}),
        ({"Gold": 1}, None, {"Gold": 1, "Debt": 2}, {"Debt": 2}),
        ({"Gold": 1}, {"Gold": 1, "Debt": 2}, None, {"Debt": 2}),
        ({"defence": 1, "skill": 1}, {"defence": 5, "skill": 1}, None, {"defence": 5, "skill": 1}),
        ({"defence": 1, "skill": 1}, None, {"defence": 5, "skill": 1}, None),
        ([AXE], [], [AXE, BOW], [BOW]),
        ([AXE, BOW], [BOW, AXE], [AXE | {"hit": 1}, BOW], [BOW, AXE | {"hit": 1}]),
        ([AXE], [AXE | {"hit": 1}], [], [AXE | {"hit": 1}]),
        ([CLAW], [CLAW, CLAW], [CLAW | {"hit": 1}], [CLAW | {"hit": 1}, CLAW]),
        ([30, 60, 90], [10, 60, 90], [30, 60, 120], [10, 60, 90]),
    ],
)
def test_both_edits_stand_and_mine_where_they_meet(base, mine, theirs, both):
    assert merged(base, mine, theirs) == both


EXTRAS = st.dictionaries(st.sampled_from("abcd"), st.integers(0, 2), min_size=1)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(EXTRAS, EXTRAS, EXTRAS)
def test_each_value_is_mine_if_i_changed_it_and_otherwise_theirs(base, mine, theirs):
    both = merged(base, mine, theirs)
    for key in "abcd":
        assert both.get(key) == (theirs if mine.get(key) == base.get(key) else mine).get(key)
