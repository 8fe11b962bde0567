import hashlib
import io
import struct
import zlib

import pytest
from PIL import Image, PngImagePlugin

from fracas_schema.values import Refusal
from fracas_server.importers import pictures
from fracas_server.importers.pictures import read_map_picture, read_picture, read_portrait
from tests.server.importers.samples import BLUE, RED, picture, read, refusal, saved

KINDS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")


def stored(data):
    return read_map_picture(data, "it")[0]


def opened(kept):
    return Image.open(io.BytesIO(kept.data))


def colour(kept, x, y):
    return pytest.approx(opened(kept).convert("RGB").getpixel((x, y)), abs=12)


def claiming(width, height):
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_every_common_type_is_stored_as_webp_under_its_hash(kind):
    kept = stored(picture(kind=kind))
    assert (kept.media_type, opened(kept).format, kept.pixels) == ("image/webp", "WEBP", (60, 40))
    assert kept.id == hashlib.sha256(kept.data).hexdigest()
    assert (colour(kept, 5, 5), colour(kept, 55, 5)) == (RED, BLUE)


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_cut_short_is_refused(kind):
    data = saved(Image.effect_noise((64, 64), 60).convert("RGB"), kind)
    assert "cut short" in refusal(data[: len(data) // 2]).message


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "12 Secret Street"
    kept = stored(picture(kind="JPEG", exif=exif))
    assert kept.pixels == (40, 60)
    assert (colour(kept, 20, 5), colour(kept, 20, 55)) == (RED, BLUE)
    assert b"Secret" not in kept.data and not opened(kept).getexif()


def test_text_inside_or_after_a_picture_is_not_stored():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("comment", "<script>")
    assert stored(picture(pnginfo=notes) + b"<script>") == stored(picture())


def test_transparency_and_sixteen_bit_grey_survive():
    assert opened(stored(saved(Image.new("RGBA", (4, 4), (9, 9, 9, 100))))).getpixel((0, 0)) == (9, 9, 9, 100)
    assert colour(stored(saved(Image.new("I;16", (4, 4), 0x8080))), 0, 0) == (128, 128, 128)


def test_a_large_map_is_scaled_down_and_its_grid_does_not_drift():
    image = Image.new("L", (140 * 70, 140), 255)
    image.paste(0, (140 * 69 - 2, 0, 140 * 69 + 2, 140))
    found = read(saved(image), name="road 140ppi.png")
    assert found.picture.pixels[0] == 8192
    assert (found.layout.placement.width, found.layout.placement.height) == (70, 1)
    assert colour(found.picture, round(8192 * 69 / 70), 50) == (0, 0, 0)


def test_a_portrait_is_a_small_square_from_near_the_top():
    image = Image.new("RGB", (600, 1800), BLUE)
    image.paste(RED, (0, 0, 600, 900))
    kept = read_portrait(saved(image), "it")
    assert kept.pixels == (320, 320)
    assert colour(kept, 160, 310) == RED


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(side):
    refused = refusal(claiming(side, side))
    assert refused.code == "limit" and "120 million pixels" in refused.message


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(pictures, "LARGEST_PICTURE", 2**20)
    assert "1 MiB at most" in refusal(picture() + bytes(2**20)).message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<?xml version="1.0"?>\n<svg onload="x()"/>', "SVG"),
        (b"<svg/>", "SVG"),
        (b"%PDF-1.7", "PDF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\x1a\x45\xdf\xa3webm", "video"),
        (b"<!DOCTYPE html><html>", "not a PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "not a PNG"),
        (b"", "empty"),
    ],
)
def test_what_is_not_a_raster_picture_is_refused_with_what_it_is(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_portrait(data, "it")


def test_a_stored_picture_reads_back_as_itself():
    kept = stored(picture(kind="JPEG"))
    assert read_picture(kept.data) == kept
    with pytest.raises(Refusal, match="never stores"):
        read_picture(picture(kind="BMP"))


@pytest.mark.parametrize(
    ("name", "pixels", "cells", "guessed"),
    [
        ("Crypt [12x8].png", (600, 400), (12, 8), False),
        ("crypt_8x12.png", (600, 400), (12, 8), False),
        ("crypt-100ppi.png", (600, 400), (6, 4), False),
        ("crypt 600x400.png", (600, 400), (12, 8), True),
        ("crypt.png", (1400, 700), (10, 5), True),
        ("crypt.png", (333, 222), (30, 20), True),
    ],
)
def test_a_bare_picture_gets_the_squares_in_its_name_or_else_a_guess(name, pixels, cells, guessed):
    found = read(picture(*pixels), name=name)
    assert (found.layout.columns, found.layout.rows) == cells
    assert bool(found.warnings) == guessed


def test_a_large_photograph_is_decoded_at_an_eighth_of_its_size_for_a_portrait(monkeypatch):
    decoded, fit = [], pictures.ImageOps.fit
    monkeypatch.setattr(
        pictures.ImageOps, "fit", lambda image, *a, **k: decoded.append(image.size) or fit(image, *a, **k)
    )
    assert read_portrait(saved(Image.new("L", (6400, 5120)), "JPEG"), "it").pixels == (320, 320)
    assert decoded == [(800, 640)]


def test_a_png_with_megabytes_of_metadata_is_read_and_one_with_too_much_is_told_why():
    def annotated(size):
        notes = PngImagePlugin.PngInfo()
        notes.add_itxt("XML:com.adobe.xmp", " " * size, zip=True)
        return picture(pnginfo=notes, icc_profile=bytes(2 << 20))

    assert read_map_picture(annotated(3 << 20), "it")[0] == read_map_picture(picture(), "it")[0]
    with pytest.raises(Refusal, match="over 64 MiB of metadata"):
        read_map_picture(annotated(65 << 20), "it")
