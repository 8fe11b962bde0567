"""Changes or strikes out a published exchange, and runs the play after it again or leaves that out."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from fracas_rules.interface import Stretch
from fracas_schema.cards import Card
from fracas_schema.documents import Combat, Draft, Scene, Settings
from fracas_schema.exchanges import Answer, Exchange, Intent, Question
from fracas_schema.journal import Entry, Sent
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.history import carrying
from fracas_server.table.history.dependence import play_among
from fracas_server.table.history.dice import Again
from fracas_server.table.history.meanwhile import as_drafted
from fracas_server.table.history.playing import new_choices, require_possible, run_on
from fracas_server.table.history.rewriting import Rewriting, prompt_after
from fracas_server.table.history.timeline import Act, acts_since
from fracas_server.table.history.turn_order import Clock, Waited, clock_of, wait_for_turn
from fracas_server.table.transaction import Past, Transaction
from fracas_server.table.visibility.acting import inputs_for

MOST_KEPT = 500
NO_EXCHANGE = "That card is not the result of an exchange. Use undo or a direct edit."
OTHER_RULES = "The rules have changed since then. Veto the result, or use a direct edit."

_CARDS_A_STRETCH = 1000


def published(past: Past, top: int, card_id: str) -> tuple[Card, list[Act]]:
    """A card of the log, and the acts from the first of its exchange on."""
    card = past.live_card(card_id)
    if card is None:
        raise Refusal("not-found", "There is no such card in the log.")
    acts = acts_since(past, top, card.entry) if card.entry else []
    if not acts or acts[0].seq != card.entry or acts[0].entry.base is None or acts[0].entry.exchange is None:
        raise Refusal("illegal", NO_EXCHANGE)
    return card, acts


class Correction:
    """Works out what the draft of a published exchange comes to. `rewriting.finish` then makes it so."""

    def __init__(self, transaction: Transaction, draft: Draft) -> None:
        top, self.first = transaction.state.history.top, draft.replaces or 0
        self.draft, self.acts = draft, acts_since(transaction.past, top, self.first)
        if not self.acts or self.acts[0].seq != self.first or self.acts[0].entry.exchange is None:
            raise Refusal("stale", "That result is no longer in the log.")
        self.rewriting = Rewriting(transaction, top, self.first, self.acts, draft.dice)
        self.footing = self.rewriting.state
        self.play = play_among(transaction.state, self.acts)
        self.stretches: dict[int, list[Act]] = defaultdict(list)
        for act in self.acts:
            self.stretches[act.first].append(act)
        self.dropped: set[int] = set()
        self.why: dict[int, list[str]] = defaultdict(list)
        """Both by the first entry of an act."""
        self.result: tuple[Transaction, Stretch] | None = None
        """How the corrected exchange comes out."""
        self._clocks = self._read_clocks()
        self._last_play = max(act.seq for act in self.acts if self._bars_a_prompt(act))

    @property
    def cannot_keep(self) -> str:
        """Why the later play cannot be run again, if it cannot."""
        later = [act.entry for act in self.acts if act.first != self.first and act.seq in self.play]
        if any(entry.sent is None for entry in later):
            return "The play since then was saved by an older release of Fracas, which kept too little to run it again."
        if len(later) > MOST_KEPT:
            return f"At most {MOST_KEPT} later commands can be run again, and there have been {len(later):,}."
        state = self.footing
        for act in self.acts:
            if act.first != self.first and (then := act.entry.exchange) and then.fingerprint != state.rules.fingerprint:
                return "The play since then was by another version of this rule set, so it cannot be run again."
            if any(isinstance(change.after, Settings) for change in act.entry.changes):
                state = carrying.moved(state, act.entry, forward=True)
        return ""

    def run(self, *, whole: bool = True) -> "Correction":
        """Or only as far as the corrected exchange goes."""
        if self.draft.keep and (reason := self.cannot_keep):
            raise Refusal("limit", f"{reason} It can only be undone.")
        for act in self.acts:
            if not whole and act.seq > self.stretches[self.first][-1].seq:
                break
            self.rewriting.reach(act)
            try:
                self._make(act)
            except Refusal as refusal:
                if isinstance(refusal, exchanges.RuleFault) or act.first == self.first or act.entry.first:
                    raise Refusal(refusal.code, self.rewriting.words(refusal.message)) from None
                self.dropped.add(act.first)
                self.why[act.first] = [self.rewriting.words(refusal.message)]
        return self

    def _make(self, act: Act) -> None:
        entry, rewriting = act.entry, self.rewriting
        if act.seq not in self.play:
            rewriting.prepare(act)
        elif self.draft.veto if act.first == self.first else not self.draft.keep:
            self.dropped.add(act.first)
        elif entry.exchange:
            self._stretch(act)
        elif entry.sent and entry.sent.do:
            rewriting.send(act, may_ask=act.seq == self._last_play)
        elif entry.corrects or rewriting.state.settings.scene == rewriting.was.settings.scene:
            rewriting.carry(act)
        else:
            raise Refusal("illegal", "Another scene is shown by then.")

    def _stretch(self, act: Act) -> None:
        entry, rewriting, own = act.entry, self.rewriting, act.first == self.first
        prompt, last = rewriting.state.prompt, self.stretches[act.first][-1]
        if entry.first and not (prompt and prompt.first == entry.first):
            return  # The exchange has ended sooner than it did, or never began.
        whole = self.draft.exchange if own else last.entry.exchange
        assert entry.exchange is not None and whole is not None
        if whole.fingerprint != rewriting.state.rules.fingerprint:
            raise Refusal("illegal", OTHER_RULES)
        chance = Again(entry, rewriting.spares, whole.answers)
        again = self._begin(act, chance, anew=whole.id != entry.exchange.id)
        waited = Waited() if entry.first else self._set_the_stage(again, act, whole)
        known = (
            whole.answers if act is last else {k: a for k, a in whole.answers.items() if k in entry.exchange.answers}
        )
        if entry.first and prompt:
            exchange = replace(
                whole, inputs=prompt.exchange.inputs, answers=known | _made_since(prompt.exchange, whole)
            )
        else:
            inputs = inputs_for(again.state, whole.cause)
            if meanwhile := _sent(entry, again).meanwhile:
                inputs = as_drafted(inputs, meanwhile)
            exchange = replace(whole, inputs=inputs, answers=known)
        if not own:
            exchange = replace(exchange, rulings=entry.exchange.rulings, adjustments=entry.exchange.adjustments)
        elif whole.rulings == getattr(last.entry.exchange, "rulings", ()):
            exchange = replace(exchange, rulings=entry.exchange.rulings)
        stretch = run_on(again, exchange, whole.answers, partial(self._stops, act))
        if stretch.question is None and act is not last:
            # What was said in the later stretches is kept, in case another correction asks for it again.
            ended = replace(whole, inputs=exchange.inputs, answers=whole.answers | stretch.exchange.answers)
            stretch = run_on(again, ended)
        cancelled = prompt_after(last.entry) and last.seq < self._last_play
        if cancelled and not (stretch.question or own or entry.first):
            raise Refusal("illegal", "It was cancelled.")
        said = [*waited.sentences(_sent(entry, again)), *new_choices(stretch, whole.answers)]
        exchanges.publish(again, stretch, base=entry.base, after=prompt if entry.first else None)
        if own:
            self.result = again, stretch
        self.why[act.first] += [words for words in map(rewriting.words, said) if words not in self.why[act.first]]
        rewriting.take(act, again, self._like(act, again, chance, waited))

    def _begin(self, act: Act, chance: Again, *, anew: bool) -> Transaction:
        """An exchange that is told anew goes at the end of the log, and stays there if it is run again."""
        again, now = self.rewriting.begin(chance), self.rewriting.transaction
        if anew:
            chance.now = now.chance.now
            again.told_from = now.seq, _CARDS_A_STRETCH * (1 + self.stretches[act.first].index(act))
        elif (told := max((card.told or (0, 0) for card in act.entry.cards), default=(0, 0)))[0] > act.seq:
            again.told_from = told[0], _CARDS_A_STRETCH * (1 + self.stretches[act.first].index(act))
        return again

    def _set_the_stage(self, again: Transaction, act: Act, exchange: Exchange) -> Waited:
        cause = exchange.cause
        require_possible(again.state, self.rewriting.was, cause)
        waited = Waited()
        if isinstance(cause, Intent) and (clock := self._clocks.get(act.seq)):
            sent = _sent(act.entry, again)
            # One who has passed here acts later in the phase only because the GM gave them another turn.
            to_come = {who for seq, who in self._acting.get(clock, ()) if seq > act.seq} - {*sent.passed}
            # An action that was to come when the order was last settled may have been dropped since.
            to_come.update(filter(None, [sent.overtaken]))
            waited = wait_for_turn(again, exchange, cause.actor, clock[1], to_come)
        for card in act.entry.cards:
            if card.kind == "request":
                again.post(replace(card, told=None))
        return waited

    def _stops(self, act: Act, question: Question) -> bool:
        """A prompt opens where it did before. A new one opens only if no play comes after it."""
        asked = prompt_after(act.entry)
        if act is self.stretches[act.first][-1]:
            return asked is not None or act.seq == self._last_play
        if asked is not None and asked.question.key == question.key:
            return True
        last = self.stretches[act.first][-1]
        whole = self.draft.exchange if act.first == self.first else last.entry.exchange
        new = whole is not None and question.key not in whole.answers
        return new and last.seq == self._last_play

    def _like(self, act: Act, again: Transaction, chance: Again, waited: Waited) -> Entry:
        entry, own = act.entry, act.first == self.first
        sent = _sent(entry, again)
        clock = self._clocks.get(act.seq)
        moved = clock and (combat := again.opening.combat) and clock_of(again.opening, combat.tracker) != clock[1]
        sent = replace(
            sent,
            ids=sent.ids | chance.drawn_ids,
            dice=sent.dice | {name: faces for name, faces in chance.dice.items() if name.startswith("before ")},
            clock=clock[1] if clock and moved else sent.clock,
            passed=waited.passed,
            overtaken=waited.overtaken,
        )
        label = again.label or entry.label
        if entry.label.startswith("Ruling: ") or (own and again.exchange != entry.exchange):
            label = f"Ruling: {label.removeprefix('Ruling: ')}"
        return replace(entry, at=chance.now, label=label, exchange=again.exchange, sent=sent, corrects=False)

    def _read_clocks(self) -> dict[int, tuple[str, Clock]]:
        """The combat and the time in it at which each action was taken in its turn."""
        clocks = {}
        self._acting: dict[tuple[str, Clock], list[tuple[int, str]]] = defaultdict(list)
        combat: object = self.footing.combat
        for act in self.acts:
            entry = act.entry
            cause = entry.exchange.cause if entry.exchange and entry.first is None else None
            if isinstance(combat, Combat) and isinstance(cause, Intent) and not cause.by_ruling:
                when = (entry.sent and entry.sent.clock) or clock_of(self.footing, combat.tracker)
                clocks[act.seq] = combat.record, when
                self._acting[combat.record, when].append((act.seq, cause.actor))
            combat = next((c.after for c in entry.changes if isinstance(c.after or c.before, Combat)), combat)
        return clocks

    def _bars_a_prompt(self, act: Act) -> bool:
        """Whether the act could not be made while an earlier exchange waits."""
        if act.seq in self.play:
            return act.first == self.first or (self.draft.keep and not (act.entry.corrects and not act.entry.exchange))
        return any(
            isinstance(old, Settings) or (isinstance(old, Scene) and old.grid != getattr(new, "grid", old.grid))
            for old, new in ((change.before, change.after) for change in act.entry.changes)
        )


def _sent(entry: Entry, again: Transaction) -> Sent:
    return entry.sent or Sent(scene=again.state.scene.id)


def _made_since(open_exchange: Exchange, whole: Exchange) -> dict[str, Answer]:
    """The answers that earlier stretches had to find anew."""
    return {
        key: answer
        for key, answer in open_exchange.answers.items()
        if key not in whole.answers or answer.dice != whole.answers[key].dice or answer.by == "default"
    }
