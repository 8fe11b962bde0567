"""What the files that a table gives out are called."""

import re


def filename(table_name: str, ending: str) -> str:
    stem = "-".join(re.findall(r"\w+", table_name.lower())) or "table"
    return f"{stem}-{ending}"
