"""Decodes an uploaded picture and encodes it afresh, so that only pixels are ever stored and served."""

import hashlib
import io
import math
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from PIL import Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

from fracas_schema.pictures import Picture
from fracas_schema.values import Refusal
from fracas_server.breaks import others_may_wait
from fracas_server.importers.apart import read_apart

LARGEST_PICTURE = 96 * 2**20
MOST_PIXELS = 120_000_000
# What a phone's browser can still decode and pan.
LONGEST_SIDE, MOST_PIXELS_KEPT = 8192, 24_000_000
PORTRAIT_SIDE = 320

# Pillow reads many more, some by running other programs.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "AVIF": rb"....ftypavi[fs]",
}
_MEDIA_TYPES: dict[str, Literal["image/png", "image/jpeg", "image/webp"]] = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "WEBP": "image/webp",
}
_EXPORT = "Export it as PNG, JPEG or WebP"
_OTHER_FILES = (
    (rb"(\xef\xbb\xbf)?\s*(?=<)(?!<!(?i:doctype html)).{0,2000}?<svg", f"an SVG drawing. {_EXPORT}"),
    (rb"%PDF-", f"a PDF document. {_EXPORT}"),
    (rb"8BPS\0|gimp xcf", f"a picture editor's own file. {_EXPORT}"),
    (rb"....ftyp(hei|hev|mif1)", f"a HEIC photo. {_EXPORT}"),
    (rb"....ftyp|\x1a\x45\xdf\xa3", "a video. Use a still from it, as PNG, JPEG or WebP"),
)

# MOST_PIXELS is checked here, and lies above the size at which Pillow begins to warn.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Photoshop's notes alone can pass the 1 MiB that Pillow would allow one piece of a PNG's metadata.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
_FEW_PIXELS = 4_000_000
"""A server decodes more than this in a child process."""


def is_picture(data: bytes) -> bool:
    """Whether the file begins like a picture, be it of a type that is refused."""
    return bool(_format(data) or _other_file(data))


def read_map_picture(data: bytes, what: str) -> tuple[Picture, tuple[int, int]]:
    """The picture to store, and the upright size that it came in. `what` names the file inside a sentence."""
    return _read(data, what, _for_a_browser)


def read_portrait(data: bytes, what: str) -> Picture:
    return _read(data, what, _for_a_token, enough=2 * PORTRAIT_SIDE)[0]


def read_stored_portrait(data: bytes, what: str) -> Picture:
    """One that has been in a file. It is encoded afresh like any other, but is refused unread if it is large."""
    with (
        suppress(UnidentifiedImageError, OSError, ValueError),
        Image.open(io.BytesIO(data), formats=[*_MEDIA_TYPES]) as image,
    ):
        if max(image.size) > 4 * PORTRAIT_SIDE:
            raise Refusal("limit", f"Cannot use {what}: it may be {4 * PORTRAIT_SIDE} pixels across at most.")
    if _checked_format(data, what) not in _MEDIA_TYPES:
        raise Refusal("invalid", f"Cannot use {what}: it is not a PNG, JPEG or WebP picture.")
    return read_portrait(data, what)


def read_picture(data: bytes) -> Picture:
    """One that Fracas stored before, as in an exported table: it is checked, and keeps its bytes and so its id."""
    kind = _checked_format(data, "the picture")
    if kind not in _MEDIA_TYPES:
        raise Refusal("invalid", f"Cannot use the picture: it is a {kind}, which Fracas never stores.")
    image = _opened(data, kind, "the picture")
    if _is_for_a_child(image):
        return read_apart(read_picture, data)
    _decode(image, kind, "the picture")
    return _stored(data, kind, image.size)


def _read(
    data: bytes, what: str, fit: Callable[[Image.Image], Image.Image], enough: int | None = None
) -> tuple[Picture, tuple[int, int]]:
    """A JPEG may be decoded at a fraction of its size, so long as each side has `enough` pixels."""
    kind = _checked_format(data, what)
    image = _opened(data, kind, what)
    if enough:
        image.draft(None, (enough, enough))
    if _is_for_a_child(image):
        return read_apart(_read, data, what, fit, enough)
    _decode(image, kind, what)
    size, profile = image.size, image.info.get("icc_profile")
    kept = _in_srgb(fit(_true_colour(image)), profile)
    return _stored(_encode(kept), "WEBP", kept.size), size


def _is_for_a_child(image: Image.Image) -> bool:
    return image.width * image.height > _FEW_PIXELS and others_may_wait()


def _stored(data: bytes, kind: str, pixels: tuple[int, int]) -> Picture:
    return Picture(id=hashlib.sha256(data).hexdigest(), media_type=_MEDIA_TYPES[kind], pixels=pixels, data=data)


def _checked_format(data: bytes, what: str) -> str:
    if len(data) > LARGEST_PICTURE:
        raise Refusal("limit", f"Cannot use {what}: a picture may take up {LARGEST_PICTURE // 2**20} MiB at most.")
    kind = _format(data)
    if kind is None:
        other = _other_file(data) or ("not a PNG, JPEG, WebP, GIF, BMP, TIFF or AVIF picture" if data else "empty")
        raise Refusal("invalid", f"Cannot use {what}: it is {other}.")
    return kind


def _format(data: bytes) -> str | None:
    return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, data, re.DOTALL)), None)


def _other_file(data: bytes) -> str | None:
    return next((words for mark, words in _OTHER_FILES if re.match(mark, data[:4000], re.DOTALL)), None)


def _opened(data: bytes, kind: str, what: str) -> Image.Image:
    with _refusing(kind, what):
        image = Image.open(io.BytesIO(data), formats=[kind])
    if image.width * image.height > MOST_PIXELS:
        raise Refusal("limit", f"{_too_large(what)}, and it has {image.width:,} × {image.height:,}. Scale it down.")
    return image


def _decode(image: Image.Image, kind: str, what: str) -> None:
    with _refusing(kind, what):
        image.load()
    # Damaged EXIF data is no reason to refuse good pixels.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)


@contextmanager
def _refusing(kind: str, what: str) -> Iterator[None]:
    try:
        yield
    except (Image.DecompressionBombError, MemoryError):
        raise Refusal("limit", f"{_too_large(what)}. Scale it down.") from None
    except UnidentifiedImageError:
        raise Refusal("invalid", f"Cannot use {what}: the start of this {kind} is cut short or damaged.") from None
    except Exception as error:  # Pillow's decoders raise a dozen types for a damaged file.
        if "MAX_TEXT" in str(error):
            most = PngImagePlugin.MAX_TEXT_MEMORY // 2**20
            raise Refusal("limit", f"Cannot use {what}: it has over {most} MiB of metadata. Save it without.") from None
        raise Refusal("invalid", f"Cannot use {what}: this {kind} is cut short or damaged.") from None


def _too_large(what: str) -> str:
    return f"Cannot use {what}: a picture may have {MOST_PIXELS // 10**6} million pixels at most"


def _true_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey, and not scale it.
        return image.convert("I").point(lambda level: level / 257).convert("RGB")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _for_a_browser(image: Image.Image) -> Image.Image:
    width, height = image.size
    share = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS_KEPT / (width * height)))
    if share >= 1:
        return image
    # The whole picture is resampled and never cropped, so each feature keeps its share of the width and height.
    size = max(1, int(width * share + 1e-6)), max(1, int(height * share + 1e-6))
    return image.resize(size, Image.Resampling.BICUBIC)


def _for_a_token(image: Image.Image) -> Image.Image:
    side = min(PORTRAIT_SIDE, *image.size)
    # The face in a tall picture is near its top.
    return ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.2))


def _in_srgb(image: Image.Image, profile: object) -> Image.Image:
    """The profile is dropped with the rest of the metadata, so its colours are worked in first."""
    if isinstance(profile, bytes):
        with suppress(ImageCms.PyCMSError, OSError):
            return ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB")) or image
    return image


def _encode(image: Image.Image) -> bytes:
    image.info.clear()
    stream = io.BytesIO()
    if image.getcolors(256):
        # Line art stays crisp, and is smaller this way.
        image.save(stream, "WEBP", lossless=True, quality=25, method=1)
    else:
        image.save(stream, "WEBP", quality=88, method=2)
    return stream.getvalue()
