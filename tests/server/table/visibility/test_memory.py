"""A seat's memory in pages is the same as one that is kept whole."""

import random

import pytest
from msgspec.structs import replace

from fracas_server.table import masks
from fracas_server.table.visibility.memory import WALLS_A_PAGE, blank_memory, remembering

BLANK = blank_memory("scene", "seat", False)


@pytest.mark.parametrize("walls_from_before_pages", [0, 150])
def test_the_pages_together_hold_all_that_was_seen_and_each_wall_once(walls_from_before_pages):
    chance, cells, walls = random.Random(1), 1, {f"wall {n}": False for n in range(walls_from_before_pages)}
    pages = {BLANK.id: replace(BLANK, cells=masks.packed(cells), walls=walls)}
    for _ in range(200):
        seen, told = ({f"wall {chance.randrange(400)}": chance.random() < 0.2 for _ in range(4)} for _ in range(2))
        ground = 1 << chance.randrange(50)
        changed = remembering(BLANK, [pages[i] for i in sorted(pages)], ground, seen, told)
        assert all(page != pages.get(page.id) for page in changed)
        pages |= {page.id: page for page in changed}
        cells, walls = cells | ground, walls | {wall: told[wall] for wall in told if wall in walls} | seen
        assert sorted(pair for page in pages.values() for pair in page.walls.items()) == sorted(walls.items())
        assert masks.unpacked(pages[BLANK.id].cells) == cells
    assert max(len(page.walls) for page in pages.values()) == WALLS_A_PAGE


def test_an_older_memory_is_left_alone_until_it_changes():
    old = replace(BLANK, cells=b"\3", walls={"door": False, "wall": False})
    assert remembering(BLANK, [old], 1, {"door": False}, {"unknown door": True}) == []
    first, page = remembering(BLANK, [old], 1, {}, {"door": True})
    assert (first.cells, first.walls, page.walls) == (b"\3", {}, {"door": True, "wall": False})
