"""What a browser must fetch before it shows a table."""

import gzip
import os
import re
from pathlib import Path

import fracas_server

STATIC = Path(os.environ.get("FRACAS_STATIC") or Path(fracas_server.__file__).parent / "static")


def with_imports(script):
    """A script and all that it imports at once. What it imports with `import()` is fetched only when needed."""
    names = re.findall(r'(?:from|import)"(\.[^"]+\.js)"', script.read_text("utf-8"))
    return {script}.union(*(with_imports((script.parent / name).resolve()) for name in names))


def test_the_first_load_is_a_few_files_and_under_200_kb_gzipped():
    files = with_imports(STATIC / "app.js") | {STATIC / name for name in ("index.html", "app.css", "icon.svg")}
    sizes = {file.name: len(gzip.compress(file.read_bytes())) for file in files}
    assert 4 < len(sizes) <= 8, sizes
    assert sum(sizes.values()) < 200_000, sizes
