"""Reads a large file in a child process, which is this module run as a program.

Parsing JSON or decoding a picture is one long call, during which no other thread of the server would run. The child's
memory, which can be a gigabyte, also goes back to the system when it ends.
"""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from fracas_schema.values import Refusal

T = TypeVar("T")
P = ParamSpec("P")

_AT_ONCE = threading.Semaphore(2)


def read_apart(read: Callable[Concatenate[bytes, P], T], data: bytes, /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`read` is defined at the top of a module. It blocks, and raises the Refusal that `read` does."""
    # -P keeps the server's working folder off the child's import path.
    program = [sys.executable, "-P", "-m", __name__]
    with _AT_ONCE, subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        with suppress(OSError), child.stdin:
            child.stdin.write(pickle.dumps((read, args, kwargs)))
            child.stdin.write(data)
        outcome = child.stdout.read()
    if child.returncode:
        raise Refusal("unavailable", "The file could not be read. The server may have too little memory for it.")
    return unpacked(outcome)  # type: ignore[no-any-return]


def packed(read: Callable[[], object]) -> bytes:
    """What it gives, or the Refusal that it raises."""
    try:
        return pickle.dumps(read())
    except Refusal as refusal:
        return pickle.dumps(Refusal(refusal.code, refusal.message))


def unpacked(outcome: bytes) -> Any:
    if isinstance(found := pickle.loads(outcome), Refusal):
        raise found
    return found


def _work() -> None:
    # Ctrl-C reaches the whole process group, and the server is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    read, args, kwargs = pickle.load(sys.stdin.buffer)
    data = sys.stdin.buffer.read()
    pipe.write(packed(lambda: read(data, *args, **kwargs)))
    pipe.flush()


if __name__ == "__main__":
    _work()
