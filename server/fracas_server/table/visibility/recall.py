"""An index to the pages of each seat's memory of a scene, so that a step reads only the pages that it bears on."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from fracas_schema.documents import Explored
from fracas_server.table import masks
from fracas_server.table.keeping import kept_revising
from fracas_server.table.revisions import differences

Pages = Mapping[str, Explored]
Whose = tuple[str, bool]
"""A seat, and whether this is what its hidden tokens saw."""


class Index(Struct, frozen=True):
    first: str
    last: str
    cells: int
    walls: dict[str, str]
    """The last page that has each."""

    def pages_for(self, pages: Pages, walls: Iterable[str]) -> list[Explored]:
        """The first, the last, and those that have any of the walls, in order."""
        return [pages[each] for each in sorted({self.first, self.last, *filter(None, map(self.walls.get, walls))})]


@kept_revising(lambda state: state.on_scene(Explored))
def indices(pages: Pages, last: tuple[Pages, dict[Whose, Index]] | None) -> dict[Whose, Index]:
    if last:
        was, known = last
        changed, gone = differences(was, pages)
        if not gone and all(_only_adds(was.get(each), pages[each]) for each in changed):
            return _with([pages[each] for each in changed], known)
    return _with(pages.values(), {})


def _only_adds(old: Explored | None, new: Explored) -> bool:
    if old is None:
        return True
    same = (old.seat, old.private) == (new.seat, new.private) and old.walls.keys() <= new.walls.keys()
    return same and (old.cells is new.cells or not masks.unpacked(old.cells) & ~masks.unpacked(new.cells))


def _with(pages: Iterable[Explored], known: dict[Whose, Index]) -> dict[Whose, Index]:
    by_owner: dict[Whose, list[Explored]] = {}
    for page in pages:
        by_owner.setdefault((page.seat, page.private), []).append(page)
    added = {whose: _extended(known.get(whose), own) for whose, own in by_owner.items()}
    return known if added.items() <= known.items() else dict(sorted((known | added).items()))


def _extended(index: Index | None, pages: list[Explored]) -> Index:
    ids = [*((index.first, index.last) if index else ()), *(page.id for page in pages)]
    cells, walls, filed = index.cells if index else 0, index.walls if index else {}, dict[str, str]()
    for page in sorted(pages, key=lambda page: page.id):
        cells |= masks.unpacked(page.cells)
        filed |= {wall: page.id for wall in page.walls if walls.get(wall, "") < page.id}
    return Index(min(ids), max(ids), cells, walls | filed if filed else walls)
