"""Runs the program that its arguments name, and ends it when standard input closes.

That happens however the server ends, even if it is killed, so no tunnel is left open to a port that is no longer ours.
"""

import os
import subprocess
import sys
import threading


def main() -> int:
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"It could not be started: {error.strerror}")
        return 1

    def end_with_input() -> None:
        os.read(0, 1)
        program.kill()

    threading.Thread(target=end_with_input, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(main())
