"""What a command stores, and what looking back reads, stay about the same when a table has ten times as much."""

import pytest

from fracas_schema.documents import Explored
from fracas_schema.queries import AskHistory, AskRecap, AskReplay
from fracas_server.queries.answers import answer
from tests.server.store.large_tables import Campaign, Catacombs, Melee, counting_reads


@pytest.mark.parametrize("lands", [True, False])
def test_a_blow_stores_at_most_twice_as_much_with_ten_times_the_fighters(lands):
    few, many = (Melee("melee", fighters).bytes_for_a_blow(lands=lands) for fighters in (10, 100))
    assert many <= 2 * few


def test_a_door_and_a_step_store_at_most_twice_as_much_when_ten_times_the_walls_are_known():
    def known(hall):
        return sum(len(page.walls) for page in hall.state.all(Explored).values())

    def stored(hall):
        doors = sum(hall.bytes_stored_by(hall.swing_the_door) for _ in range(3))
        return doors, sum(hall.bytes_stored_by(hall.step) for _ in range(10))

    small, large = Catacombs("hall", 400), Catacombs("hall", 5000)
    assert known(large) >= 10 * known(small)
    for few, many in zip(stored(small), stored(large), strict=True):
        assert many <= 2 * few


def test_old_history_and_the_first_fight_read_no_more_after_ten_times_the_entries(sqlite):
    def reads(table):
        page, fight = AskHistory(before=table.after_the_fight + 40), {"fight": table.fight}
        for ask in (page, AskHistory(), AskReplay(**fight), AskRecap(**fight)):
            with counting_reads() as read:
                answer(table.state, table.stored, table.gm.audience, ask)
            yield read.bodies

    short, long = (Campaign(f"of-{entries}", entries).save(sqlite) for entries in (200, 2000))
    for few, many in zip(reads(short), reads(long), strict=True):
        assert 0 < many <= 1.2 * few
