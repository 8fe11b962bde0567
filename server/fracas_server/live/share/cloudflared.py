"""One run of `cloudflared`, and what its log says of the tunnel."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from fracas_schema.values import Refusal
from fracas_server.children import Child
from fracas_server.live.share import tether

PATIENCE = 90.0
"""The seconds that it may go without a connection. It can retry for ever under a name that has been withdrawn."""

_INSTALL = {
    "win32": "run `winget install --id Cloudflare.cloudflared`, and start Fracas from a new window",
    "darwin": "run `brew install cloudflared`",
}
_INSTALL_ELSEWHERE = "install its .deb, .rpm or program from https://github.com/cloudflare/cloudflared/releases"
# Its errors quote the address of the service that hands out the names.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_LOST, _REGAINED = "Retrying connection", "Registered tunnel connection"
_CHATTER = re.compile(r"\S+ (INF|DBG) ")
_HEADING = re.compile(r"^\S+ (WRN|ERR|FTL) |\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_LONGEST_CAUSE = 200
_STOPPING_SECONDS = 5


def find() -> str:
    """Raises a Refusal that says how to install it on this system."""
    if program := shutil.which("cloudflared"):
        return program
    how = _INSTALL.get(sys.platform, _INSTALL_ELSEWHERE)
    raise Refusal("unavailable", f"Sharing needs Cloudflare's free program cloudflared, which is not on PATH: {how}.")


async def run(program: str, port: int, report: Callable[[str | None], None]) -> str:
    """Returns why the tunnel has ended. `report` is given its address when it is up, and None when it is cut off."""
    try:
        child = Child(
            [sys.executable, "-I", "-S", tether.__file__, program, "tunnel", "--url", f"http://127.0.0.1:{port}"],
            stderr=subprocess.STDOUT,
            env=os.environ | {"NO_AUTOUPDATE": "true"},
            # Ctrl+C is for the server, which would otherwise take the tunnel's end for a failure.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        return f"cloudflared could not be started: {error.strerror}."
    try:
        return await _follow(child, report)
    finally:
        child.close_input()
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), _STOPPING_SECONDS)


async def _follow(child: Child, report: Callable[[str | None], None]) -> str:
    address, complaint, loop = None, "", asyncio.get_running_loop()
    try:
        async with asyncio.timeout(PATIENCE) as unconnected:
            while line := (await child.line()).decode(errors="replace"):
                found = _ADDRESS.search(line) if "|" in line or address is None else None
                address = f"{found[0]}/" if found else address
                if address and (found or _REGAINED in line):
                    complaint = ""
                    unconnected.reschedule(None)
                    report(address)
                elif _LOST in line and unconnected.when() is None:
                    unconnected.reschedule(loop.time() + PATIENCE)
                    report(None)
                elif not _CHATTER.match(line):
                    complaint = _HEADING.sub("", line).strip()[:_LONGEST_CAUSE] or complaint
        what = "cloudflared stopped"
    except TimeoutError:
        what = f"cloudflared had no connection for {PATIENCE:g} seconds"
    return f"{what}: {complaint.rstrip('.')}." if complaint else f"{what}."
