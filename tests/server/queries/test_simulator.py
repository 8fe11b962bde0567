import asyncio
import os

import pytest

from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.simulation import MOST_FIGHTS, simulate
from fracas_schema.values import Refusal
from fracas_server.queries import simulator
from tests.rules.bout import Bout
from tests.server.table.duel import Duel

pytestmark = pytest.mark.skipif(os.name != "posix", reason="looks at the child through POSIX calls")


@pytest.fixture
def children(monkeypatch):
    """The processes that the simulator starts, in a queue."""
    started, start = asyncio.Queue(), simulator.Child

    def noting(*arguments, **options):
        child = start(*arguments, **options)
        started.put_nowait(child.process)
        return child

    monkeypatch.setattr(simulator, "Child", noting)
    return started


def endless():
    return asyncio.create_task(simulator.simulate_apart("t2k", {}, {}, Bout("t2k").inputs, MOST_FIGHTS, 1, print))


async def test_the_child_gives_the_same_result_and_reports_its_progress():
    settings, inputs, reports = {"edition": "2.2"}, Bout("t2k").inputs, []
    result = await simulator.simulate_apart("t2k", settings, {}, inputs, 20, 5, lambda *report: reports.append(report))
    assert result == simulate(load_rules("t2k", settings), inputs, 20, 5)
    assert reports == [(done, 20) for done in range(1, 21)]


async def test_a_refusal_in_the_child_reaches_the_caller():
    with pytest.raises(Refusal, match="is over") as refused:
        await simulator.simulate_apart("t2k", {}, {}, Bout("t2k").act("yield").inputs, 1, 1, print)
    assert refused.value.code == "illegal"


async def test_two_run_at_low_priority_a_third_is_busy_and_cancelling_kills(children):
    tasks = [endless(), endless()]
    started = [await children.get(), await children.get()]
    with pytest.raises(Refusal) as refused:
        await endless()
    assert refused.value.code == "busy"
    assert [os.getpriority(os.PRIO_PROCESS, child.pid) for child in started] == [19, 19]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    assert [child.returncode for child in started] == [-9, -9]


async def test_a_simulation_that_takes_too_long_is_stopped(children, monkeypatch):
    monkeypatch.setattr(simulator, "MOST_SECONDS", 0.3)
    with pytest.raises(Refusal, match="fewer fights"):
        await endless()
    assert children.get_nowait().returncode == -9


async def test_a_run_that_is_out_of_time_gives_the_fights_that_it_has_played(monkeypatch):
    monkeypatch.setattr(simulator, "ENOUGH_SECONDS", -1.0)
    assert await endless() == simulate(load_rules("t2k"), Bout("t2k").inputs, 1, 1)


async def test_a_child_that_dies_is_reported(children):
    task = endless()
    (await children.get()).kill()
    with pytest.raises(Refusal, match="stopped unexpectedly"):
        await task


async def test_a_brief_run_that_is_out_of_time_still_plays_a_fifth_of_its_fights():
    table = Duel()
    assert (await simulator.simulate_briefly(table.state.settings, table.state.inputs, 20, 1, -1.0)).fights == 20 // 5
