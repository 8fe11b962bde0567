"""Small files of each kind, built in code, and ways to read them."""

import base64
import io
import json
import zipfile

import openpyxl
import pytest
import xlwt
from PIL import Image

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.importers.uploads import read_upload

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def picture(width=60, height=40, kind="PNG", **options):
    """Red in its left half, and blue in its right."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height))
    return saved(image, kind, **options)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(origin=(0, 0), size=(6, 4), **fields):
    resolution = {"map_origin": points(origin)[0], "map_size": points(size)[0], "pixels_per_grid": 10}
    return {"format": 0.3, "resolution": resolution, "line_of_sight": [], "portals": [], "image": ""} | fields


def room():
    """Two halves, with a door between them."""
    return universal_vtt(
        line_of_sight=[points((3, 0), (3, 1)), points((3, 2), (3, 4))],
        portals=[{"bounds": points((3, 1), (3, 2)), "closed": True}],
        image=base64.b64encode(picture()).decode(),
    )


def foundry(grid_type=1, size=100, **fields):
    """On squares its picture's corner is at (300, 200)."""
    grid = {"type": grid_type, "size": size, "distance": 5, "units": "ft"}
    background = {"src": "worlds/keep/Great%20hall.webp", "offsetX": 0, "offsetY": 0}
    scene = {"name": "Hall", "width": 1000, "height": 800, "padding": 0.25, "grid": grid, "background": background}
    return scene | {"walls": [], "tokens": []} | fields


def wall(*ends, **fields):
    return {"c": list(ends or (300, 200, 400, 200)), "move": 20, "sight": 20, "door": 0, "ds": 0} | fields


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def read(content, rules="t2k", *, name="file", under=None):
    return read_upload(File(name, as_bytes(content)), under and File("under.png", under), load_rules(rules))


def refusal(content, rules="t2k", **options):
    with pytest.raises(Refusal) as raised:
        read(content, rules, **options)
    return raised.value


def ends(found):
    return [(each.a, each.b) for each in found.walls]


def sheet_of(content, rules="adnd"):
    (fighter,) = read(content, rules).fighters
    return fighter.sheet


def arms(sheet):
    """Each weapon as its name, its damage, and any against large foes."""
    weapons = [*filter(None, [sheet["weapon"]]), *sheet["weapons"]]
    return [
        " ".join(filter(None, (each["name"], each["damage"].lower(), (each.get("large") or "").lower())))
        for each in weapons
    ]


def xlsx(sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def xls(sheets):
    book, stream = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell)
    book.save(stream)
    return stream.getvalue()


def ods(sheets, repeated=1):
    """Each row and each cell stands there `repeated` times."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        start = f'<table:table-cell table:number-columns-repeated="{repeated}" office:value-type={kind}>'
        return f"{start}<text:p>{value}</text:p></table:table-cell>"

    def table(name, rows):
        start = f'<table:table-row table:number-rows-repeated="{repeated}">'
        lines = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{lines}</table:table>'

    content = f"<office:spreadsheet>{''.join(table(*each) for each in sheets.items())}</office:spreadsheet>"
    manifest = "<manifest:manifest></manifest:manifest>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": manifest, "content.xml": content})


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def item(name, kind, state="equipped", **system):
    return {"_id": name, "name": name, "type": kind, "system": {"location": {"state": state}, **system}}


def armour(name, kind, ac=0, modifier=0, **system):
    return item(name, "armor", protection={"type": kind, "ac": ac, "modifier": modifier}, **system)


def weapon(name, normal, large="", kind="melee", magic=0, **system):
    return item(
        name, "weapon", damage={"normal": normal, "large": large, "magicBonus": magic}, attack={"type": kind}, **system
    )


def profession(name, level):
    return item(name, "class", advancement=[{"level": each + 1} for each in range(level)])


def ars_actor(*items, name="Wren", kind="character", hp=(24, 24), strength=(10, 0), dex=10, ac=10, **system):
    abilities = {"str": dict(zip(("value", "percent"), strength, strict=True)), "dex": {"value": dex}}
    attributes = {"ac": {"value": ac}, "thaco": {"value": 18}, "hp": {"value": hp[0], "max": hp[1]}}
    data = {"abilities": abilities, "attributes": attributes, **system}
    return {
        "_id": name,
        "name": name,
        "type": kind,
        "system": data,
        "items": list(items),
        "_stats": {"systemId": "ars"},
    }


def compendium(*documents):
    return "".join(json.dumps(each) + "\n" for each in documents)
