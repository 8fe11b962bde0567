import inspect
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers

from fracas_server.live.net.connection import Connection
from fracas_server.live.net.origins import trusts


@pytest.mark.parametrize(
    ("origin", "host", "forwarded", "trusted"),
    [
        ("https://den.example:8443", "den.example", None, True),
        ("https://den.example", "den.example:443", None, True),
        ("http://den.example", "DEN.example:80", None, True),
        ("https://den.example", "127.0.0.1:8642", "den.example, inner.example", True),
        ("https://den.example", "127.0.0.1:8642", "outer.example,den.example:443", True),
        ("http://[fd00::20]:8642", "[fd00::20]:8642", None, True),
        ("https://named.example", "127.0.0.1:8642", None, True),
        ("http://den.example:3000", "den.example:8642", None, False),
        ("http://den.example", "den.example:443", None, False),
        ("https://den.example.other.example", "den.example", None, False),
        ("https://other.example", "den.example", "inner.example, ", False),
        ("null", "", "", False),
        ("https://den.example:many", "den.example", None, False),
        ("https://den.example", "[den.example", None, False),
    ],
)
def test_a_page_may_connect_to_the_host_that_it_asked_for_however_a_proxy_writes_that(origin, host, forwarded, trusted):
    headers = Headers({"Origin": origin, "Host": host} | ({} if forwarded is None else {"X-Forwarded-Host": forwarded}))
    assert trusts(headers, {"https://named.example"}) == trusted


def test_the_private_methods_that_we_lean_on_are_there_and_no_untried_websockets_is_installed():
    for name in ("process_event", "send_data", "drain"):
        ours, theirs = (inspect.signature(getattr(each, name)).parameters for each in (Connection, ServerConnection))
        assert list(ours) == list(theirs)
    needed = tomllib.loads((Path(__file__).parents[4] / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (websockets,) = (each for each in map(Requirement, needed) if each.name == "websockets")
    assert "<" in {bound.operator for bound in websockets.specifier}
