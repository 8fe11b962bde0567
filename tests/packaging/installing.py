"""Installing Fracas in a new environment, and running it from there."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def pip_install(requirement, venv, env=None, beside=()):
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", requirement, *beside, env=env)
    return venv / "bin/fracas"


@contextmanager
def serving(command, folder, env=None, db="fracas.db"):
    """Starts a server in an empty folder, and gives a function from a path to its content type and body."""
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path):
        with direct.open(f"http://127.0.0.1:{port}{path}", timeout=10) as response:
            return response.headers.get_content_type(), response.read().decode()

    get.port = port
    log = folder / "output.txt"
    flags = ["--db", db, "--port", str(port), "--no-browser"]
    with log.open("w") as output:
        server = subprocess.Popen([*command, *flags], cwd=folder, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 240
        while True:
            try:
                get("/healthz")
                break
            except OSError:
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
        yield get
    finally:
        server.kill()
        server.wait()
