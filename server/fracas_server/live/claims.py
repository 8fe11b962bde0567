"""Keeps a client waiting until a GM has answered its claim on a seat.

A claim is a document, so a GM on any node sees it, and the answer comes back by the journal like any other entry.
"""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from fracas_schema.documents import Claim
from fracas_schema.messages import Claimed, Hello
from fracas_schema.values import Refusal
from fracas_server.live.client import Client
from fracas_server.live.net.frames import Unreadable, decode
from fracas_server.live.net.pacing import Allowance
from fracas_server.live.room import Room
from fracas_server.live.services import Services
from fracas_server.store.writer import UnknownOutcome
from fracas_server.table.commands import claims
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import THE_TABLE

TURNED_AWAY = "The GM did not let you in."
_EXPIRED = "No GM answered in time. Ask again when one is at the table."
_NOT_IN_YET = "You are not at the table yet: a GM has to let you in first."
_SECONDS_A_REFUSAL = 0.05


class Claims:
    def __init__(self, services: Services, room: Room) -> None:
        self.waiting = 0
        """How many of this node's clients are."""
        self._services, self._room = services, room
        self._allowance = Allowance(services.limits.claims)
        self._clearing: list[asyncio.Task[None]] = []
        for claim in room.state.all(Claim).values():
            if claim.resumable or services.peers.possible:
                services.start(self._drop(claim.id, when_due=True))
            else:
                # Its socket closed when the table last did, and it would keep its own maker from asking again.
                self._clearing.append(services.start(self._drop(claim.id)))

    async def wait(self, client: Client, hello: Hello) -> str:
        """Returns the claim's id once a GM has admitted it. Raises a Refusal, or ConnectionClosed."""
        if hello.name is None:
            raise Refusal("invalid", "To reclaim a seat, the hello must give its name.")
        claim_id = hashlib.sha256(f"claim {hello.join or secrets.token_hex()}".encode()).hexdigest()[:32]
        self.waiting += 1
        try:
            if self._clearing:
                await asyncio.wait(self._clearing)
            if self._services.peers.possible:
                await self._clear_the_way(hello.name)
            claim = await self._make(claim_id, hello.name, resumable=bool(hello.join))
            if hello.presence and not claim.admitted:
                client.send(Claimed(code=claim.code, until=claim.until))
            await self._attend(client, claim)
        except ConnectionClosed as closed:
            # A phone that goes to sleep, or to another app to call the GM, comes back with the same `join`.
            if not hello.join or (closed.rcvd and closed.rcvd.code == CloseCode.NORMAL_CLOSURE):
                await self._drop(claim_id)
            raise
        finally:
            self.waiting -= 1
        return claim_id

    async def _clear_the_way(self, name: str) -> None:
        """Drop a claim on that seat whose node has stopped, since not even its own maker could take it up again."""
        room, doubted = self._room, ""

        def doubt(transaction: Transaction) -> None:
            nonlocal doubted
            rival = claims.waiting_for(transaction.state, name)
            doubted = rival.id if rival and not rival.resumable else ""
            claims.doubt(transaction, doubted, doubted=True)
            self._require_allowance(transaction)

        def unanswered(state: TableState) -> bool:
            return (claim := state.get(Claim, doubted)) is not None and claim.doubted and not claim.admitted

        await self._write(doubt)
        try:
            async with asyncio.timeout(self._services.limits.doubt_seconds):
                while unanswered(room.state) and not room.closed:
                    await room.presence.next_state()
        except TimeoutError:
            await self._write(lambda change: claims.tidy(change, doubted if unanswered(change.state) else None))

    def _require_allowance(self, transaction: Transaction) -> None:
        if transaction.state is not transaction.opening and not self._allowance.allows_one():
            raise Refusal("limit", "Seats at this table have been asked for too often. Try again in a minute.")

    async def _make(self, claim_id: str, name: str, *, resumable: bool) -> Claim:
        def make(transaction: Transaction) -> None:
            claims.make(transaction, claim_id, name, self._services.limits.claim_seconds, resumable=resumable)
            self._require_allowance(transaction)

        if await self._write(make):
            self._services.start(self._drop(claim_id, when_due=True))
        if (claim := self._room.state.get(Claim, claim_id)) is None:
            raise Refusal("forbidden", TURNED_AWAY)
        return claim

    async def _attend(self, client: Client, claim: Claim) -> None:
        jobs = [asyncio.create_task(self._answered(claim)), asyncio.create_task(_refuse_all(client))]
        try:
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in jobs:
                job.cancel()
            outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome

    async def _answered(self, claim: Claim) -> None:
        room, due = self._room, asyncio.get_running_loop().time() + self._seconds_left(claim)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due):
                while (now := room.state.get(Claim, claim.id)) and now.seat == claim.seat:
                    if room.closed:
                        raise UnknownOutcome
                    if now.admitted:
                        return
                    if now.doubted:
                        # The socket may close meanwhile, and a commit must not be cut short.
                        answer = partial(claims.doubt, claim_id=claim.id, doubted=False)
                        await asyncio.shield(self._write(answer))
                    else:
                        await room.presence.next_state()
                if self._seconds_left(claim) > 0:
                    raise Refusal("forbidden", TURNED_AWAY)
        raise Refusal("stale", _EXPIRED)

    async def _drop(self, claim_id: str, *, when_due: bool = False) -> None:
        """If it cannot be saved, the next claim or answer clears it away once it has expired."""
        while when_due and (claim := self._room.state.get(Claim, claim_id)) and (left := self._seconds_left(claim)) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
        with suppress(Refusal, UnknownOutcome):
            await self._write(partial(claims.tidy, withdrawn=None if when_due else claim_id))

    def _seconds_left(self, claim: Claim) -> float:
        return (claim.until - self._services.chance("claim").now) / 1000

    async def _write(self, change: Callable[[Transaction], None]) -> bool:
        """Whether it changed anything."""
        room = self._room
        async with room.lock:
            if not room.closed:
                await room.catch_up()
            while not room.closed:
                transaction = Transaction(room.state, THE_TABLE, self._services.chance("claim"), room.archive())
                change(transaction)
                if transaction.state is transaction.opening:
                    return False
                if await room.commit(transaction.finish(f"claim {transaction.seq}")):
                    return True
        raise UnknownOutcome


async def _refuse_all(client: Client) -> None:
    """Ends only by raising ConnectionClosed."""
    while True:
        frame = await client.connection.take()
        try:
            message_id = getattr(decode(frame), "id", None)
        except Unreadable as unreadable:
            message_id = unreadable.id
        client.refuse(message_id, Refusal("forbidden", _NOT_IN_YET))
        await asyncio.sleep(_SECONDS_A_REFUSAL + len(frame) / (1 << 20))
