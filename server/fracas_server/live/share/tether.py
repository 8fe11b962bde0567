"""Runs the program that its arguments name, and ends it when standard input closes.

That happens however the server ends, even if it is killed, so no tunnel is left open to a port that is no longer ours.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_GRACE_SECONDS = 1


def main() -> int:
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"It could not be started: {error.strerror}")
        return 1
    over = threading.Event()

    def watch(wait: Callable[[], object]) -> None:
        wait()
        over.set()

    for wait in (program.wait, lambda: os.read(0, 1)):
        threading.Thread(target=watch, args=(wait,), daemon=True).start()
    over.wait()
    _end(program)
    return program.wait()


def _end(program: subprocess.Popen[bytes]) -> None:
    """With all that it has started, since what is on PATH may be a package manager's wrapper round the real one."""
    if sys.platform == "win32":
        if program.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(program.pid)], capture_output=True, check=False)
        return
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(program.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            program.wait(_GRACE_SECONDS)
        os.killpg(program.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(main())
