"""A command costs what it changes: at a table with ten times as much, few more lines of the server are run."""

import sys
from collections import Counter
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from tests.server.table import tabletop
from tests.server.views.growth import CASES, blow, giants


class Lines:
    """Counts the lines of Fracas that are run to handle a command and to work out everyone's updates."""

    def __init__(self):
        self.run, self.calls = 0, Counter()

    def counting(self, work):
        def counted(*arguments, **options):
            earlier = sys.gettrace()
            sys.settrace(self._enter)
            try:
                return work(*arguments, **options)
            finally:
                sys.settrace(earlier)

        return counted

    def _enter(self, frame, event, argument):
        if frame.f_globals.get("__name__", "").startswith("fracas_"):
            self.calls[frame.f_code.co_qualname] += 1
            return self._step
        return None

    def _step(self, frame, event, argument):
        self.run += event == "line"
        return self._step


def lines_for(case, size):
    table, lines = case.build("table", size), Lines()
    for viewer in (table.gm, table.spectator, *table.players):
        viewer.connect()
    for viewer, do, _ in case.play(table, table.gm.followed):
        viewer.do(**do)
    counted = {name: lines.counting(getattr(tabletop, name)) for name in ("handle", "view", "update")}
    for _ in range(2):
        for viewer, do, counts in case.play(table, table.gm.followed):
            with patch.multiple(tabletop, **counted) if counts else nullcontext():
                viewer.do(**do)
    return lines


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.work.replace("{:,} ", ""))
def test_ten_times_as_much_is_not_ten_times_the_work(case):
    # The largest tables take seconds to build, and growth shows as well in smaller ones.
    few, many = (lines_for(case, size // case.shrunk) for size in (case.few, case.many))
    assert 0 < many.run <= (case.most_lines or case.most) * few.run, (few.run, many.run)
    if case.play is blow:
        # In each of two blows, at most two commands change at most two fighters, for three audiences.
        assert 0 < many.calls["token_view"] <= 2 * 2 * 2 * 3
        assert many.calls["Rules.fighter"] <= 2 * 2 * 2 * 2
    if case.build is giants:
        assert many.calls["_outlooks"] == few.calls["_outlooks"] > 0
