"""One seat's memory of a scene, kept in pages so that a step or a door stores only what it adds.

The first page has the cells. Each other has some of the walls, and a wall is on one page only.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from fracas_schema.documents import Explored
from fracas_server.table import masks

WALLS_A_PAGE = 64


def blank_memory(scene: str, seat: str, private: bool) -> Explored:
    memory_id = f"{scene}/{seat}/private" if private else f"{scene}/{seat}"
    return Explored(id=memory_id, scene=scene, seat=seat, cells=b"", walls={}, private=private)


def remembering(
    blank: Explored, pages: Sequence[Explored], cells: int, seen: Mapping[str, bool], told: Mapping[str, bool]
) -> list[Explored]:
    """The pages that change. `pages` are in the order of their ids. What is only `told` adds no wall to them."""
    first, *rest = pages if pages and pages[0].id == blank.id else (blank, *pages)
    changed: dict[str, Explored] = {}
    if cells & ~(known := masks.unpacked(first.cells)):
        changed[first.id] = replace(first, cells=masks.packed(known | cells))
    news = {**told, **seen}
    for page in reversed(rest):
        if not news:
            break
        found = {wall: news.pop(wall) for wall in news.keys() & page.walls.keys()}
        if not found.items() <= page.walls.items():
            changed[page.id] = replace(page, walls=page.walls | found)
    fresh = {wall: is_open for wall, is_open in news.items() if wall in seen or wall in first.walls}
    # An older table has all its walls on the first page. They move on when the memory next changes.
    if first.walls and (changed or not fresh.items() <= first.walls.items()):
        changed[first.id], fresh = replace(changed.get(first.id, first), walls={}), first.walls | fresh
    elif first.walls:
        return []
    last = changed.get(rest[-1].id, rest[-1]) if rest else _page(blank, 1)
    unfiled = iter(fresh.items())
    while True:
        if walls := dict(islice(unfiled, WALLS_A_PAGE - len(last.walls))):
            changed[last.id] = last = replace(last, walls=last.walls | walls)
        if len(last.walls) < WALLS_A_PAGE:
            return list(changed.values())
        last = _page(blank, int(last.id.rpartition("/")[2]) + 1)


def _page(blank: Explored, number: int) -> Explored:
    return replace(blank, id=f"{blank.id}/{number:06}")
