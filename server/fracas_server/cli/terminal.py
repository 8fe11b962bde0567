"""Text and files on their way in from the command line, and out to it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from fracas_schema.values import Refusal


def storable(argument: str) -> str:
    """Bytes that are not UTF-8 reach Python as lone surrogates, which nothing can store."""
    return argument.encode(errors="replace").decode()


def printable(text: str) -> str:
    """A path may hold bytes that are not UTF-8, and a file's text may hold a terminal's control codes."""
    return "".join(letter if letter.isprintable() or letter.isspace() else "?" for letter in text)


@contextmanager
def named_file(path: str) -> Iterator[BinaryIO]:
    """The standard input if `path` is "-". Raises a Refusal if it cannot be opened or read."""
    try:
        if path == "-":
            yield sys.stdin.buffer
        else:
            with Path(path).open("rb") as stream:
                yield stream
    except OSError as error:
        cause = (error.strerror or "it cannot be opened").lower()
        raise Refusal("not-found", f"Cannot read “{printable(path)}”: {cause}.") from None
