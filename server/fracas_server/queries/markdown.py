"""The log as a Markdown file, with a recap of injuries. It holds what its reader's own screen would."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from fracas_schema.answers import FileAnswer
from fracas_schema.views import CardView, StepView, TokenView
from fracas_server.breaks import with_breaks
from fracas_server.queries.filenames import filename
from fracas_server.queries.log import Archive
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_views
from fracas_server.views.view import view

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\d)[.)](?= |$)")
_PRIVACY = {"gm": " (to the GM)", "blind": " (blind)", "self": " (private)"}


def log_file(state: TableState, archive: Archive, audience: Audience) -> FileAnswer:
    seen = view(state, audience)
    lines = [f"# {text(seen.table.name)}", "", f"{text(seen.table.rules_name)}. Times are UTC.", ""]
    lines += ["## Injuries", "", "| Fighter | Side | Health | Injuries |", "|---|---|---|---|"]
    lines += [_recap(token) for token in sorted(seen.tokens.values(), key=lambda token: (token.side, token.name))]
    day = None
    for card in with_breaks(reversed(card_views(archive.cards_back(), audience))):
        when = datetime.fromtimestamp(card.at / 1000, UTC)
        if when.date() != day:
            day = when.date()
            lines += ["", f"## Log, {day.isoformat()}", ""]
        lines += _card(card, f"{when:%H:%M}")
    return FileAnswer(filename=filename(seen.table.name, "log.md"), text="\n".join(lines) + "\n")


def text(words: str) -> str:
    """Users' text on one line, with nothing in it that Markdown would act on."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(words.split()))


def _recap(token: TokenView) -> str:
    wounds = [f"{wound.label}: {wound.detail}" for wound in token.sheet.wounds] if token.sheet else []
    injuries = "; ".join([*wounds, *(condition.label for condition in token.conditions)])
    return f"| {' | '.join(text(cell) for cell in (token.name, token.side, token.health_word, injuries))} |"


def _card(card: CardView, time: str) -> Iterator[str]:
    speaker, said = text(card.speaker or ""), text(card.text)
    if card.kind in ("chat", "request"):
        whisper = f" to {text(card.addressee)}" if card.addressee else ""
        said = f"**{speaker}**{whisper}: {said}"
    elif card.kind == "emote":
        said = f"*{speaker} {said}*"
    yield f"- {time} {said}{_PRIVACY.get(card.privacy, '')}"
    rowed = {row.token for row in card.rows}
    details = [*card.lines, *(_step(step) for step in card.steps if step.row not in rowed)]
    details += [f"{roll.formula} = {roll.working} = {roll.outcome}" for roll in card.rolls]
    details += dict.fromkeys(note for roll in card.rolls for note in roll.notes)
    for ruling in card.rulings:
        kind = "Secret ruling" if ruling.secret else "Ruling"
        details.append(f"{kind}: " + ". ".join(part for part in (ruling.summary, ruling.detail, ruling.reason) if part))
    for detail in details:
        yield f"  - {text(detail)}"
    for row in card.rows:
        yield f"  - {text(row.text)}"
        for detail in (*row.lines, *(_step(step) for step in card.steps if step.row == row.token)):
            yield f"    - {text(detail)}"


def _step(step: StepView) -> str:
    faces = " + ".join(map(str, step.faces))
    parts = [f"{step.dice} showing {faces}" if faces else step.dice]
    parts += [f"{mod.label} {mod.value:+}" for mod in step.mods]
    parts += [None if step.comes_to is None else f"comes to {step.comes_to}"]
    parts += [step.needs, step.result or (None if step.total is None else f"total {step.total}")]
    return f"{step.label}: {'; '.join(part for part in parts if part)}"
