"""A card as one audience reads it, going by the cast that was recorded with it."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from fracas_schema.cards import NAME_START, THE_GM, Blow, Card, Move, Pick, Revision, Ruling, Step
from fracas_schema.views import BlastView, BlowView, CardView, ModView, MoveView, RulingView, StepView, TrialView
from fracas_server.table.visibility.audience import MENTION, THE_TABLE, UNSEEN, Audience

_MOST_REVISIONS = 12
_ANYONE, _IS_PUBLIC = Audience("player"), "is public"
_TALK = ("chat", "emote", "roll", "request")


def card_view(card: Card, audience: Audience) -> CardView | None:
    """None if the audience may not know of the card at all."""
    if not audience.reads(card.readers) or (card.off_air and audience.on_air):
        return None
    if audience.display and card.kind in _TALK:
        return None
    # A card is read when it is told, by many alike, and again when the next stretch replaces it.
    readings: dict[Any, Any] = card.__dict__
    if _IS_PUBLIC not in readings:
        readings[_IS_PUBLIC] = _is_public(card)
    if readings[_IS_PUBLIC]:
        audience = THE_TABLE if audience.is_gm else _ANYONE
    if audience not in readings:
        readings[audience] = _Reader(card, audience).view()
    view: CardView | None = readings[audience]
    return view


def card_views(cards: Iterable[Card], audience: Audience) -> tuple[CardView, ...]:
    return tuple(view for card in cards if (view := card_view(card, audience)))


def _is_public(card: Card) -> bool:
    """Whether everyone who may know of it saw all that it tells of."""
    blast = card.move and card.move.blast
    if card.revisions or (blast and blast.seen_by is not None):
        return False
    return all(member.seen_by is None for member in card.cast.values())


def _as_it_seems(step: Step) -> Step:
    """A step with no trace of a secret effect, but for its result."""
    secret = [mod for mod in step.mods if mod.about == THE_GM]
    if not secret:
        return step
    total = step.total if step.result or step.total is None else step.total - sum(mod.value for mod in secret)
    mods = tuple(mod for mod in step.mods if mod not in secret)
    return replace(step, mods=mods, needs=step.seeming, goal=step.seeming_goal, total=total)


def details_of(card: CardView) -> list[str]:
    """The sentences under a card's headline."""
    return [*card.lines, *(line for row in card.rows for line in (row.text, *row.lines))]


def _what_is_new(before: CardView | None, after: CardView) -> str | None:
    """Under the same headline it quotes the first new sentence, since the headline alone would tell nothing."""
    if before is None or before.text != after.text:
        return f"Now: {after.text}"
    was, now = Counter(details_of(before)), Counter(details_of(after))
    if added := now - was:
        return f"Now: {after.text}. {next(iter(added))}"
    return f"Partly taken back: {after.text}" if was != now else None


def _each_once(lines: Iterable[str]) -> list[str]:
    return [line if times == 1 else f"{line}, {times} times" for line, times in Counter(lines).items()]


class _Reader:
    def __init__(self, card: Card, audience: Audience) -> None:
        self.card = card
        self.audience, self.gm = audience, audience.is_gm
        cast = card.cast.items()
        self.seen = {token: member for token, member in cast if self.gm or audience.among(member.seen_by)}
        self.open = {token for token, member in self.seen.items() if self.gm or member.open}
        if self.gm:
            self.open.add(THE_GM)
        self.rulings = [ruling for ruling in card.rulings if self.gm or not ruling.secret]

    def view(self) -> CardView | None:
        card = self.card
        subject = card.actor or card.target
        felt = (card.kind == "action" and card.target in self.seen) or any(b.token in self.seen for b in card.blows)
        rows = [row for row in card.rows if row.token in self.seen]
        if (subject is not None or card.rows) and subject not in self.seen and not (felt or rows):
            return None
        revised = _each_once(filter(None, map(self.revision, card.revisions))) if card.revisions else []
        if card.revisions and not revised:
            return None
        if len(revised) > _MOST_REVISIONS + 1:
            revised[_MOST_REVISIONS:] = [f"And {len(revised) - _MOST_REVISIONS} more"]
        return CardView(
            id=card.id,
            at=card.at,
            kind=card.kind,
            text=self.words(card.text),
            lines=(*self.lines(card.lines), *revised),
            rows=tuple(replace(row, text=self.words(row.text), lines=self.lines(row.lines)) for row in rows),
            icon=card.icon,
            tone=card.tone,
            actor=card.actor if card.actor in self.seen else None,
            target=card.target if card.target in self.seen else None,
            steps=tuple(self.step(step) for step in card.steps if self.may_read(step)),
            blows=tuple(self.blow(blow) for blow in card.blows if blow.token in self.seen),
            move=self.move(card.move) if card.move else None,
            winner=card.winner,
            rolls=card.rolls if self.gm or card.privacy != "blind" else (),
            rulings=tuple(dict.fromkeys(map(self.ruling, self.rulings))),
            speaker=card.speaker,
            addressee=card.addressee,
            privacy=card.privacy,
            amendable=self.gm and card.entry is not None,
        )

    def revision(self, revision: Revision) -> str | None:
        """What was taken back is not quoted, and names only those whom the reader could see both then and now."""
        before, after = (card_view(c, self.audience) if c else None for c in (revision.before, revision.after))
        if after:
            return _what_is_new(before, after)
        if not (before and revision.before):
            return None
        then = _Reader(revision.before, self.audience)
        then.seen = {token: member for token, member in then.seen.items() if token in self.seen}
        return then.words(f"Taken back: {revision.attempt}")

    def lines(self, sentences: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.words(line) for line in sentences if self.concerns_the_seen(line))

    def may_read(self, step: Step) -> bool:
        return (step.who is None or step.who in self.open) and (step.row is None or step.row in self.seen)

    def step(self, step: Step) -> StepView:
        step = step if self.gm else _as_it_seems(step)
        known = [mod for mod in step.mods if mod.about is None or mod.about in self.open]
        partial = len(known) < len(step.mods)
        # With no result in words, the total is the result, and it has the modifiers in it.
        total = None if partial and not step.result else step.total
        return StepView(
            label=self.words(step.label),
            result=self.words(step.result),
            origin=step.origin,
            ref=step.ref,
            dice=step.dice,
            faces=step.faces,
            total=total,
            mods=tuple(
                ModView(label=self.words(mod.label), value=mod.value, origin=mod.origin)
                for mod in known
                if mod.value or mod.about is None
            ),
            comes_to=None if partial else step.comes_to,
            needs=None if partial else step.needs,
            partial=partial,
            physical=step.physical,
            ruled=step.question is not None and any(ruling.question == step.question for ruling in self.rulings),
            question=step.question if self.gm else None,
            row=step.row,
            modifiable=self.gm and step.modifiable,
            picks=tuple(Pick(pick.id, self.words(pick.label)) for pick in step.picks) if self.gm else (),
            trial=self.trial(step, partial),
        )

    def trial(self, step: Step, partial: bool) -> TrialView | None:
        if step.grade is None:
            return None
        goal = None if partial else step.goal
        return TrialView(
            by=step.who if step.who in self.seen else None,
            grade=step.grade,
            least=goal.least if goal else None,
            most=goal.most if goal else None,
            chance=goal.chance if goal else None,
            late=step.late,
        )

    def blow(self, blow: Blow) -> BlowView:
        return BlowView(
            token=blow.token,
            location=blow.location,
            damage=blow.damage,
            words=blow.words,
            part=blow.part,
            harmless=blow.harmless or not blow.damage,
            critical=blow.critical and (blow.about is None or blow.about in self.open),
        )

    def move(self, move: Move) -> MoveView:
        blast, user_seen = move.blast, self.card.actor in self.seen
        shown = None
        # An area can be centred on its user, or run from them.
        if blast and user_seen and (self.gm or self.audience.among(blast.seen_by)):
            shown = BlastView(shape=blast.shape, at=blast.at, size=blast.size)
        return MoveView(label=move.label, manner=move.manner, weapon=move.weapon if user_seen else None, blast=shown)

    def ruling(self, ruling: Ruling) -> RulingView:
        detail = self.words(ruling.detail) if self.gm else ""
        return RulingView(summary=ruling.summary, reason=ruling.reason, detail=detail, secret=ruling.secret)

    def concerns_the_seen(self, sentence: str) -> bool:
        named = MENTION.findall(sentence)
        return not named or any(token in self.seen for token in named)

    def words(self, sentence: str) -> str:
        return MENTION.sub(self.name, sentence) if NAME_START in sentence and self.card.cast else sentence

    def name(self, mention: re.Match[str]) -> str:
        if member := self.seen.get(mention[1]):
            return member.name if self.gm else member.public_name
        return UNSEEN if mention.start() else UNSEEN.capitalize()
