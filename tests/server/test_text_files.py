import pytest

from fracas_schema.values import Refusal
from fracas_server.text_files import decode_text, read_json


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_read_however_it_was_saved(encoding, ending):
    assert decode_text(f"Zoë’s club{ending}two{ending}".encode(encoding), "it") == "Zoë’s club\ntwo\n"


def roster(names):
    return "name,str,style\n" + "".join(f"{name},8,boxing\n" for name in names.split())


@pytest.mark.parametrize("name", ["Zoë", "Ñuño", "Niccolò", "Inès", "Hélène", "Gonçalo", "Åsa", "Søren", "Müller"])
def test_one_western_name_is_enough_to_read_a_roster_from_windows(name):
    assert decode_text(roster(name).encode("cp1252"), "it") == roster(name)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иван Ольга Дмитрий"),
        ("cp1253", "Γιώργος Ελένη"),
        ("cp932", "山田太郎 さくら"),
        ("gbk", "张伟 王芳 李娜"),
    ],
)
def test_a_roster_in_another_script_is_read_as_windows_saves_it(encoding, names):
    assert decode_text(roster(names).encode(encoding), "it") == roster(names)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    text = roster("Viktor " * 30_000 + "Zoë")
    assert decode_text(text.encode(encoding), "it") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0\x81", b"\xff\xfea", b"\0" * 8])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="Cannot read the roster: it is not text"):
        decode_text(data, "the roster")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "it is empty"),
        ('{\r\n  "a": 1\r\n  "b": 2\r\n}', "line 3, column 3: expecting ',' delimiter"),
        ('{"a": 1,\n}', "no comma after the last item"),
        ("{“a”: 1}", "line 1, column 2: JSON needs straight double quotes"),
        ('{"a": 1 // one\n}', "no comments"),
        ("```json\n{}\n```", "lines of backticks"),
        ('{"a": True}', "true, false and null"),
        ('{"a": [1', "ends too soon"),
        ('{"a": "b', "column 7: .* may be cut short\\."),
        ('{"a": 1, "a": 2}', "“a” is given twice"),
        ('{"a": [NaN]}', "“a.0” is not a finite number"),
        ('{"a": 1e999}', "“a” is not a finite number"),
        ("9" * 5000, "is too large"),
        (str(2**64), "is too large"),
        ('{"a": "\\ud800"}', "“a” holds half of a Unicode character"),
        ('{"\\ud800": NaN}', "holds half of a Unicode character"),
        ("[" * 65 + "]" * 65, "nested more than 64 deep"),
        ("[" * 200_000, "nested more than 64 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(Refusal, match=message) as refused:
        read_json(text.encode(), "the file")
    assert refused.value.message.encode().startswith(b"Cannot read the file")


def test_json_is_read_from_bytes_or_text_with_a_mark():
    assert read_json('{"a": ["😀", 1.5]}'.encode("utf-16"), "it") == {"a": ["😀", 1.5]}
    assert read_json('\ufeff{"a": "\\ud83d\\ude00"}', "it") == {"a": "😀"}
