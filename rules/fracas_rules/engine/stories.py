"""A card while a rule is still telling it."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from fracas_schema.cards import Blow, Card, CardKind, CardRow, Move, Step, Tone


@dataclass(kw_only=True)
class Passage:
    """A card's own sentences, or those of one of its rows."""

    text: str = ""
    tone: Tone = "plain"
    lines: list[str] = field(default_factory=list)


@dataclass
class Story(Passage):
    id: str
    kind: CardKind
    icon: str
    actor: str | None
    target: str | None
    steps: list[Step] = field(default_factory=list)
    blows: list[Blow] = field(default_factory=list)
    rows: dict[str, Passage] = field(default_factory=dict)
    move: Move | None = None
    row: str | None = None
    readers: tuple[str, ...] | None = None

    @property
    def passage(self) -> Passage:
        return self.rows[self.row] if self.row else self

    def add(self, step: Step) -> None:
        self.steps.append(replace(step, row=self.row) if self.row else step)

    def finished(self) -> Card:
        """With no headline, the first line leads."""
        return Card(
            id=self.id,
            at=0,
            kind=self.kind,
            text=self.text or self.lines[0],
            lines=tuple(self.lines if self.text else self.lines[1:]),
            icon=self.icon,
            tone=self.tone,
            actor=self.actor,
            target=self.target,
            steps=tuple(self.steps),
            blows=tuple(self.blows),
            move=self.move,
            rows=tuple(CardRow(i, r.text, tuple(r.lines), r.tone) for i, r in self.rows.items() if r.text),
            readers=self.readers,
        )
