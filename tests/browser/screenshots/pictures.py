"""Saves the pictures of the README and docs/ as small WebP files."""

import asyncio
import io
from pathlib import Path

from PIL import Image

IMAGES = Path(__file__).parents[3] / "docs/images"
SETTLING = 0.8


async def shot(subject, **options):
    """`subject` is a page or a part of one."""
    await asyncio.sleep(SETTLING)
    return Image.open(io.BytesIO(await subject.screenshot(**options)))


def keep(picture, name):
    picture.save(IMAGES / f"{name}.webp", quality=85, method=6)


async def save(subject, name, **options):
    keep(await shot(subject, **options), name)


async def save_dialog(viewer, name):
    await save(viewer.dialog.last, name)
    await viewer.page.keyboard.press("Escape")
