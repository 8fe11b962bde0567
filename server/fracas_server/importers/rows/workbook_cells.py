"""A program that reads the workbook that it is given the path of, and prints the text of its cells as JSON.

It runs in a process of its own, because a few bytes can describe a sheet of billions of cells, and the library that
reads them ends its process when memory runs out. It imports nothing of Fracas, so that it starts quickly.
"""

import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 512 * 2**20
_MOST_SHEETS, _MOST_CELLS, _MOST_TEXT = 200, 1_000_000, 16 * 2**20
LOCKED, DAMAGED, TOO_LARGE = 11, 12, 13
"""Exit statuses."""


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _sheets(path: str) -> dict[str, list[list[str]]]:
    book = CalamineWorkbook.from_path(path)
    sheets: dict[str, list[list[str]]] = {}
    cells = text = 0
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > _MOST_CELLS or len(sheets) == _MOST_SHEETS:
                sys.exit(TOO_LARGE)
            # An error such as #REF! would otherwise pass for an empty cell.
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets[each.name] = [[_text(getattr(cell, "value", cell)) for cell in row] for row in rows]
            if (text := text + sum(len(cell) for row in sheets[each.name] for cell in row)) > _MOST_TEXT:
                sys.exit(TOO_LARGE)
    return sheets


def _main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(_sheets(sys.argv[1])))
    except PasswordError:
        sys.exit(LOCKED)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else DAMAGED)
    except MemoryError:
        sys.exit(TOO_LARGE)


if __name__ == "__main__":
    _main()
