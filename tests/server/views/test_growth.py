"""A command costs what it changes: at a table with ten times as much, few more lines of the server are run."""

import sys
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from tests.server.table import tabletop
from tests.server.views.growth import CASES


class Lines:
    """Counts the lines of Fracas that are run to handle a command and to work out everyone's updates."""

    def __init__(self):
        self.run = 0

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
        return self._step if frame.f_globals.get("__name__", "").startswith("fracas_") else None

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
    return lines.run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.work.replace("{:,} ", ""))
def test_ten_times_as_much_is_not_ten_times_the_work(case):
    # The largest tables take seconds to build, and growth shows as well in smaller ones.
    few, many = (lines_for(case, size // case.shrunk) for size in (case.few, case.many))
    assert 0 < many <= (case.most_lines or case.most) * few
