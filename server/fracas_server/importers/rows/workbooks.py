"""Opens an xlsx, xls or ods workbook, and gives the text of each sheet's cells."""

import io
import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from fracas_schema.values import Refusal
from fracas_server.importers.rows import workbook_cells

LARGEST_WORKBOOK = 32 * 2**20
LARGEST_UNPACKED = 64 * 2**20

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_SECONDS = 20
_TOO_LARGE = "its sheets have more than a million cells, or far too much text. Copy the fighters to a new workbook"


def may_be_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, what: str) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, by its name. Raises a Refusal that names the cause."""
    if len(data) > LARGEST_WORKBOOK:
        raise Refusal("limit", f"Cannot import {what}: a workbook may take up {LARGEST_WORKBOOK // 2**20} MiB at most.")
    # An xlsx with a password is kept in the older kind of file.
    kind = _kind_of_archive(data, what) if data.startswith(_ZIP) else "xlsx" if _ENCRYPTED in data else "xls"
    try:
        # The library says what is wrong with a file only if its name tells the format.
        with TemporaryDirectory(prefix="fracas-") as folder:
            (path := Path(folder) / f"workbook.{kind}").write_bytes(data)
            program = [sys.executable, "-P", workbook_cells.__file__, str(path)]
            done = subprocess.run(program, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal("limit", f"Cannot import {what}: it takes over {_SECONDS} seconds to open.") from None
    if done.returncode in (workbook_cells.TOO_LARGE, -signal.SIGABRT):
        raise Refusal("limit", f"Cannot import {what}: {_TOO_LARGE}.")
    if done.returncode == workbook_cells.LOCKED:
        raise Refusal("invalid", f"Cannot import {what}: it has a password. Save a copy without one.")
    if done.returncode:
        cause = "it is a damaged or cut-short workbook, or some other Office document"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.")
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _kind_of_archive(data: bytes, what: str) -> str:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        cause = "it is a workbook or a zip archive that is cut short or damaged. Save a spreadsheet as CSV, or anew"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.") from None
    names = {member.filename.lower() for member in members}
    if "word/document.xml" in names:
        raise Refusal("invalid", f"Cannot import {what}: it is a Word document. Copy its text, and paste that.")
    if not any(name.startswith(("xl/", "xl\\")) or name == "content.xml" for name in names):
        raise Refusal("invalid", f"Cannot import {what}: it is a zip archive, and not a workbook. Unpack it first.")
    if (size := sum(member.file_size for member in members)) > LARGEST_UNPACKED:
        cause = f"it unpacks to {size // 2**20:,} MiB, and a workbook may unpack to {LARGEST_UNPACKED // 2**20} at most"
        raise Refusal("limit", f"Cannot import {what}: {cause}.")
    return "ods" if "content.xml" in names else "xlsb" if "xl/workbook.bin" in names else "xlsx"
