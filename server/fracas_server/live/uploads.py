"""The files that one socket has sent. They are only in memory, and go when it does."""

from dataclasses import dataclass, field
from io import BytesIO

from fracas_schema.messages import Upload
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.live.net.limits import MIB, Limits, UploadLimits
from fracas_server.table.visibility.audience import Audience


@dataclass
class UploadBudget:
    """The memory that many sockets' uploads share."""

    limits: UploadLimits
    most_files: int
    held: int = 0


class UploadBudgets:
    """Players have a budget of their own, so they cannot crowd out a GM's map."""

    def __init__(self, limits: Limits) -> None:
        self._gms, self._players = (
            UploadBudget(limits.gm_uploads, limits.files),
            UploadBudget(limits.player_uploads, limits.files),
        )

    def of(self, audience: Audience | None) -> UploadBudget:
        """None is the host link."""
        return self._gms if audience is None or audience.is_gm else self._players

    @property
    def held(self) -> int:
        return self._gms.held + self._players.held


@dataclass
class _Part:
    filename: str
    size: int
    received: int = 0
    data: BytesIO = field(default_factory=BytesIO)
    """It gives its bytes up without a copy, which for a large file would hold up the event loop."""


class Uploads:
    def __init__(self, budget: UploadBudget) -> None:
        self.files: dict[str, File] = {}
        """Those that are whole."""
        self._budget = budget
        self._parts: dict[str, _Part] = {}

    def take(self, chunk: Upload) -> None:
        """A chunk at offset 0 begins the file anew. Raises a Refusal, and then keeps nothing of that file."""
        try:
            self._add(self._begin(chunk) if chunk.offset == 0 else self._continued(chunk), chunk)
        except Refusal:
            self._drop(chunk.upload)
            raise

    def clear(self) -> None:
        for upload in list(self._parts):
            self._drop(upload)

    def _begin(self, chunk: Upload) -> _Part:
        limits = self._budget.limits
        if chunk.size > limits.file:
            raise Refusal(
                "limit",
                f"{quoted(chunk.filename)} is too large: you can send a file of up to {limits.file / MIB:g} MB.",
            )
        self._drop(chunk.upload)
        while self._parts and (
            len(self._parts) >= self._budget.most_files
            or sum(part.size for part in self._parts.values()) + chunk.size > limits.socket
        ):
            self._drop(next(iter(self._parts)))
        self._require_room(chunk.size)
        part = self._parts[chunk.upload] = _Part(chunk.filename, chunk.size)
        return part

    def _continued(self, chunk: Upload) -> _Part:
        part = self._parts.get(chunk.upload)
        if part is None or chunk.upload in self.files:
            raise Refusal("invalid", f"No upload of {quoted(chunk.filename)} is under way. Begin at offset 0.")
        if (chunk.offset, chunk.size) != (part.received, part.size):
            raise Refusal(
                "invalid", f"The next chunk must have offset {part.received} and size {part.size}. Begin again at 0."
            )
        return part

    def _add(self, part: _Part, chunk: Upload) -> None:
        length = len(chunk.data)
        if part.received + length > part.size:
            raise Refusal("invalid", f"{quoted(chunk.filename)} is longer than its stated size of {part.size} bytes.")
        if part.size and not length:
            raise Refusal("invalid", "A chunk must not be empty.")
        # Only bytes that have come are counted: a stated size costs its sender nothing.
        self._require_room(length)
        self._budget.held += length
        part.received += length
        part.data.write(chunk.data)
        if part.received == part.size:
            self.files[chunk.upload] = File(part.filename, part.data.getvalue())
            part.data.close()

    def _require_room(self, size: int) -> None:
        if self._budget.held + size > self._budget.limits.server:
            raise Refusal("limit", "The server is holding as many uploads as it can. Try again in a few minutes.")

    def _drop(self, upload: str) -> None:
        self.files.pop(upload, None)
        if part := self._parts.pop(upload, None):
            self._budget.held -= part.received
