import io
from datetime import date

import openpyxl
import pytest

from fracas_rules.engine.rules import load_rules
from fracas_schema.commands import ImportChoices
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.importers.uploads import parts_of, read_upload
from tests.server.importers.samples import arms, ods, read, refusal, xls, xlsx, zipped

SHEETS = {
    "Cover": [["The Sunken Keep"]],
    "Level 1": [["Guards"], ["Monster", "AC", "HD", "Dam"], ["Zoë", 5, "4+1", "1-10"], ["Rat", -1, 0.5, "1d3"]],
    "Level 2": [["Name", "HP"], ["Wight", 21]],
}


@pytest.mark.parametrize("saved", [xlsx, xls, ods])
def test_the_first_sheet_with_fighters_is_read_unless_another_is_chosen(saved):
    file, rules = File("keep", saved(SHEETS)), load_rules("adnd")
    found = read_upload(file, None, rules)
    assert [(each.name, each.sheet["ac"], each.sheet["hp"], arms(each.sheet)) for each in found.fighters] == [
        ("Zoë", 5, 19, ["attack 1d10"]),
        ("Rat", -1, 2, ["attack 1d3"]),
    ]
    assert found.leaves == ("1 other sheet, since only “Level 1” is read: “Level 2”",)
    assert parts_of(file) == ("Level 1", "Level 2")
    assert read_upload(file, None, rules, ImportChoices(part="level 2")).fighters[0].sheet["hp"] == 21
    with pytest.raises(Refusal, match="It has “Level 1”, “Level 2”"):
        read_upload(file, None, rules, ImportChoices(part="Level 3"))


def test_dates_that_were_typed_as_figures_are_read_back_and_a_hidden_sheet_is_not():
    rows = [["Name", "AC", "HD", "Damage", "Hidden"], ["Imp", 6, date(2025, 1, 1), date(2025, 8, 1), True]]
    found = read(xlsx({"Hidden": [["Name"], ["Secret"]], "Imps": rows}), "adnd")
    (imp,) = found.fighters
    assert (imp.sheet["hit_dice"], arms(imp.sheet), imp.hidden) == ("1-1", ["attack 1d8"], True)
    assert sum("date" in each for each in found.warnings) == 2


def test_a_cell_with_an_error_is_a_fault_in_its_own_row():
    assert "Row 3, column “HP”" in refusal(xlsx({"A": [[], ["Name", "HP"], ["Imp", "#REF!"]]}), "adnd").message


def far_apart():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "Name"
    book.save(stream)
    return stream.getvalue()


def locked_xlsx():
    """Office keeps an encrypted workbook as the one stream, "EncryptedPackage", of the older kind of file."""
    data, name = bytearray(xls(SHEETS)), "EncryptedPackage\0".encode("utf-16-le")
    entry = data.index("Workbook".encode("utf-16-le"))
    data[entry : entry + 66] = name.ljust(64, b"\0") + len(name).to_bytes(2, "little")
    return bytes(data)


def locked_ods():
    entry = (
        '<manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data></manifest:encryption-data>'
    )
    manifest = f"<manifest:manifest>{entry}</manifest:file-entry></manifest:manifest>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": manifest, "content.xml": bytes(range(256))})


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (lambda: xlsx(SHEETS)[:2000], "invalid", "cut short"),
        (lambda: xls(SHEETS)[:2000], "invalid", "cut-short"),
        (lambda: zipped({"xl/sharedStrings.xml": bytes(65 * 2**20)}), "limit", "unpacks to 65 MiB"),
        (far_apart, "limit", "a million cells"),
        (lambda: ods({"A": [["Name"]]}, repeated=16_000), "limit", "a million cells"),
        (locked_xlsx, "invalid", "it has a password"),
        (locked_ods, "invalid", "it has a password"),
        (lambda: zipped({"word/document.xml": "<w/>"}), "invalid", "Word document"),
        (lambda: zipped({"map.png": ""}), "invalid", "Unpack it"),
        (lambda: xlsx({"A": [[1, 2]]}), "invalid", "no sheet of the workbook"),
    ],
)
def test_a_bad_workbook_is_refused_with_the_cause(make, code, words):
    refused = refusal(make(), "adnd")
    assert (refused.code, words in refused.message) == (code, True), refused.message
