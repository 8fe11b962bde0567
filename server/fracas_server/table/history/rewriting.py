"""Goes back to before some acts, and makes each of them again on what stands by then, or leaves it out."""

from collections.abc import Mapping, Sequence
from typing import get_args

import msgspec
from msgspec.structs import replace

from fracas_schema.commands import AnyDo, SceneShow
from fracas_schema.documents import (
    ONLY,
    Document,
    Draft,
    Explored,
    FighterDocument,
    History,
    PlayDocument,
    Prompt,
    Seat,
)
from fracas_schema.journal import Entry, Rewrite, Sent
from fracas_schema.values import Refusal
from fracas_server.breaks import take_a_break
from fracas_server.table import exchanges
from fracas_server.table.history import carrying
from fracas_server.table.history.dependence import forgets, show_the_same
from fracas_server.table.history.dice import Again, Faces, Spares, round_of
from fracas_server.table.history.handovers import Handovers, handed
from fracas_server.table.history.playing import run_on
from fracas_server.table.history.timeline import Act, keep_in_the_party, play_changes, retell, standing
from fracas_server.table.seats.merging import after_merges
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import THE_TABLE, Audience, looking, spoken
from fracas_server.table.visibility.sight import new_memories

_COMMANDS = msgspec.msgpack.Decoder(AnyDo)
_NOT_AS_THEN = (*get_args(PlayDocument), Draft, History)


class Rewriting:
    """Call `reach` for each act in turn, then one of the ways to make it, and at last `finish`.

    Seats, who plays each fighter, standing orders and the table's controls are as they were at each act, so its cards
    have the readers that they had.
    """

    def __init__(
        self, transaction: Transaction, top: int, since: int, old: Sequence[Act], fresh: Mapping[str, Faces] = {}
    ) -> None:
        """`old` are the acts from `since` on that stand under `top`, whose play the transaction's state shows."""
        self.transaction, self.old = transaction, old
        self.new: list[Act] = []
        """One that differs from what it was has the transaction as its home."""
        self.spares = Spares(transaction.chance, (act.entry for act in old), fresh)
        self.foot = next((act for act in standing(transaction.past, top) if act.seq < since), None)
        state, to_undo = transaction.state.live, {act.seq: act.entry for act in old}
        self._asides: list[tuple[int, dict[DocumentKey, Document | None]]] = []
        """The next one last."""
        self._handovers = Handovers()
        then: dict[DocumentKey, Document | None] = {(Draft, ONLY): None}
        for seq in range(transaction.opening.seq, since - 1, -1):
            entry = transaction.past.entry(seq)
            if seq in to_undo:
                state = carrying.moved(state, to_undo[seq], forward=False)
            elif entry.kind != "rewind":
                state = self._handovers.take_back(state, entry)
            if changes := tuple(c for c in entry.changes if not isinstance(c.after or c.before, _NOT_AS_THEN)):
                self._asides.append((seq, {key_of(change): change.after for change in changes}))
                then |= {key_of(change): change.before for change in changes}
        self.state = self.was = state.with_documents(then, since - 1)
        """What stands by now, and what stood at this point before."""
        self._reached: Act | None = None

    def reach(self, act: Act) -> None:
        take_a_break()
        if self._reached:
            self.was = carrying.moved(self.was, self._reached.entry, forward=True)
        self._reached = act
        asides: dict[DocumentKey, Document | None] = {}
        while self._asides and self._asides[-1][0] < act.seq:
            asides |= self._asides.pop()[1]
        self.was, self.state = (state.with_documents(asides, act.seq - 1) for state in (self.was, self.state))
        if (due := self._handovers.due(act.seq)) or any(kind is Seat for kind, _ in asides):
            self.was, self.state = (after_merges(handed(state, due)) for state in (self.was, self.state))
        if not all(each.by_merge for each in due):
            memories = new_memories(self.state)
            self.state = self.state.with_documents({(Explored, each.id): each for each in memories}, act.seq - 1)

    def begin(self, chance: Again) -> Transaction:
        """A transaction in which to make the act that has been reached."""
        chance.round = round_of(self.state.combat)
        return Transaction(self.state, THE_TABLE, chance, self.transaction.past)

    def carry(self, act: Act) -> None:
        """Make the same changes. Raises a Refusal."""
        again = self.begin(Again(act.entry, self.spares))
        carrying.carry(again, act.entry)
        self.take(act, again, act.entry)

    def send(self, act: Act, *, may_ask: bool = False) -> None:
        """Carry out the same command. Raises a Refusal."""
        entry, perform = act.entry, self.transaction.perform
        assert entry.sent is not None and perform is not None
        seat = self.state.get(Seat, entry.seat or "")
        sender = Audience(seat.role, seat.id) if seat else THE_TABLE
        here, there = looking(self.state, sender), looking(self.was, sender)
        try:
            do = _COMMANDS.decode(entry.sent.do)
        except msgspec.DecodeError:
            raise Refusal("illegal", "This release of Fracas cannot read its command.") from None
        if not isinstance(do, SceneShow) and (here.scene.id, here.shown) != (entry.sent.scene, there.shown):
            raise Refusal("illegal", "Another scene is shown by then.")
        chance = Again(entry, self.spares)
        chance.round = round_of(self.state.combat)
        again = perform(self.state, sender, do, chance)
        if (prompt := again.state.prompt) and prompt.first == act.seq and not (may_ask or prompt_after(entry)):
            exchanges.publish(again, run_on(again, prompt.exchange), after=prompt)
        self.take(act, again, replace(entry, sent=replace(entry.sent, ids=chance.drawn_ids, dice=chance.dice)))

    def prepare(self, act: Act) -> None:
        """Keep a piece of preparation. If the rules tidied up after it, they do so again. Raises a Refusal."""
        sent = act.entry.sent
        if sent and sent.do and (sent.scene == self.was.settings.scene or not carrying.fits(self.state, act.entry)):
            try:
                return self.send(act)
            except exchanges.RuleFault:
                raise
            except Refusal:
                pass  # The command may be barred by then, as a player's edit is in a combat. What it made still stands.
        return self.carry(act)

    def take(self, act: Act, again: Transaction, like: Entry) -> None:
        """The act stands as `again` made it, and is otherwise `like` that entry."""
        handled, old = again.finish(like.command), act.entry
        made, self.state = handled.entry, handled.state
        entry = replace(
            like, changes=tuple(play_changes(made)), cards=made.cards, retracted=made.retracted, trails=made.trails
        )
        same_changes = {key_of(c): c for c in entry.changes} == {key_of(c): c for c in play_changes(old)}
        if same_changes and replace(entry, changes=old.changes) == old:
            self.new.append(act)
        elif entry.changes or entry.cards or entry.retracted or entry.corrects or forgets(old):
            self.new.append(self.own(entry))

    def own(self, entry: Entry) -> Act:
        """As an act that the transaction's entry will hold."""
        return Act(entry, self.transaction.seq, self.transaction.seq)

    def words(self, sentence: str) -> str:
        """For the GM, who knew these fighters even if they are not there by now."""
        tokens = {(type(token), token.id): token for token in self.was.tokens.values()}
        gone = any(token.id in sentence and token.id not in self.state.tokens for token in tokens.values())
        return spoken(self.was if gone else self.state, THE_TABLE, sentence)

    def finish(self, corrected: int | None = None) -> None:
        """Give the transaction the difference that all this makes."""
        transaction, new = self.transaction, self.new
        keys = dict.fromkeys(key_of(change) for act in (*self.old, *new) for change in play_changes(act.entry))
        present = transaction.state.all(FighterDocument)
        # Whether these join the Party depends on the combat that the new play has left.
        last = [each._replace(side=None) for each in self._handovers.due(transaction.seq)]
        self.state = handed(self.state, last)
        handed_on = self._handed_on()
        joining = sorted({*(each.fighter for each in last), *(each.id for each in handed_on)} & present.keys())
        # A seat also remembers what it saw on a handover that no act made, which running the acts may not give back.
        same_sights = show_the_same(self.old, new)
        transaction.replace({key: self.state.get(*key) for key in keys if not (same_sights and key[0] is Explored)})
        if joining:
            transaction.put(*handed_on)
            keep_in_the_party(transaction, {each: present[each] for each in joining})
        if joining and not same_sights:
            transaction.put(*new_memories(transaction.state))
        for act in reversed(self.old):
            retell(transaction, act.entry, forward=False)
        for act in new:
            retell(transaction, act.entry, forward=True)
        transaction.rewrite = Rewrite(
            base=self.foot.top if self.foot else 0,
            # The foot's own top may go on to acts that have been undone since.
            since=self.foot.seq + 1 if self.foot else 1,
            corrected=corrected,
            entries=tuple(act.entry for act in new if act.home == transaction.seq),
            kept=tuple((act.home, act.seq) for act in new if act.home != transaction.seq),
        )

    def _handed_on(self) -> list[FighterDocument]:
        """Those whom a rewind left with another seat than the acts that stand would give them to."""
        owners = {
            change.after.id: change.after.owner
            for act in self.old
            for change in act.entry.changes
            if isinstance(change.after, FighterDocument)
            and not (isinstance(change.before, FighterDocument) and change.before.owner == change.after.owner)
        }
        made, present = self.state.all(FighterDocument), self.transaction.state.all(FighterDocument)
        return [
            replace(made[fighter], owner=present[fighter].owner)
            for fighter, owner in owners.items()
            if fighter in made and fighter in present and made[fighter].owner == owner != present[fighter].owner
        ]

    def mark(self) -> Entry:
        """An act with nothing in it, for the end of a correction."""
        transaction = self.transaction
        return Entry(
            seq=transaction.seq,
            at=transaction.chance.now,
            command="",
            seat=transaction.audience.seat,
            label="",
            kind="play",
            sent=Sent(scene=self.state.settings.scene),
            corrects=True,
        )


def prompt_after(entry: Entry) -> Prompt | None:
    """The one that an act opened."""
    return next((change.after for change in play_changes(entry) if isinstance(change.after, Prompt)), None)
