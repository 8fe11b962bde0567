"""The limits on sockets. docs/limits.md states each."""

from dataclasses import dataclass

MIB = 1 << 20
LARGEST_FRAME = MIB
DEEPEST_NESTING = 32


@dataclass(frozen=True)
class Rate:
    """`burst` may be spent at once, and `per_second` comes back each second."""

    per_second: float
    burst: float


@dataclass(frozen=True)
class UploadLimits:
    """In bytes."""

    file: int
    socket: int
    server: int


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    sockets_a_seat: int = 200
    request_seconds: float = 10
    hello_seconds: float = 10
    naming_seconds: float = 3600
    """After an invitation, while someone thinks of a name."""
    claim_seconds: float = 600
    doubt_seconds: float = 5
    """For another node to show that a claim's socket is still open."""
    claims: Rate = Rate(0.2, 30)
    """New ones, at one table."""
    pulse_seconds: float = 5
    silent_seconds: float = 10
    """A seat that leaves a ping unanswered this long is shown as away."""
    seat_messages: Rate = Rate(2000, 5000)
    other_messages: Rate = Rate(200, 2000)
    flood_seconds: float = 5
    pings: Rate = Rate(3, 10)
    player_query_seconds: Rate = Rate(0.25, 5)
    seat_unread: int = 8 * MIB
    spectator_unread: int = MIB
    stall_seconds: float = 30
    waiting_queries: int = 200
    """In one line of one table."""
    queries_a_socket: int = 32
    heavy_threads: int = 64
    exports_at_once: int = 4
    idle_seconds: float = 60
    poll_seconds: float = 1
    presence_seconds: float = 15
    """How long another node's word on who is there lasts."""
    download_seconds: float = 60
    files: int = 8
    gm_uploads: UploadLimits = UploadLimits(128 * MIB, 256 * MIB, 1024 * MIB)
    player_uploads: UploadLimits = UploadLimits(10 * MIB, 20 * MIB, 256 * MIB)


LIMITS = Limits()
