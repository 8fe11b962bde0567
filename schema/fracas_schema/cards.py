"""Cards as they are stored: all that happened, with who could see each part at the time."""

from typing import Literal

from msgspec import Struct

from fracas_schema.status import BodyPart
from fracas_schema.values import Cell, Origin

NAME_START, NAME_END = "\x02", "\x03"
"""In a stored card's sentences these enclose a token's id, which a view replaces with the name its viewer knows."""

THE_GM = "gm"
"""Stands in `Mod.about` and `Step.who` for a secret that only a GM may read."""

CardKind = Literal["action", "note", "ruling", "chat", "emote", "roll", "request"]
Tone = Literal["plain", "pending", "hit", "miss", "stopped", "out", "begin", "end"]
Verdict = Literal["success", "failure"]
Privacy = Literal["public", "whisper", "gm", "blind", "self"]
Grade = Literal["critical", "success", "failure", "fumble"]
Manner = Literal["strike", "shot", "burst", "flight", "throw", "hold", "escape", "bolt", "area", "aid"]
"""`flight` is an arrow or a thrown weapon, `throw` is of a fighter, and `bolt` is a power that harms one target."""


class Mod(Struct, frozen=True, gc=False):
    """One term of the number that a roll is made against, or of the amount added to it."""

    label: str
    value: int
    origin: Origin
    about: str | None = None
    """The id of another fighter whose sheet this term gives away. It is then kept from those who may not see that."""


class Ref(Struct, frozen=True, gc=False):
    """A place in the rules reference: a chart and one of its rows, or an article."""

    chart: str
    row: str | None = None


class Pick(Struct, frozen=True):
    """A result that the GM can choose in place of the one that came up."""

    id: str
    label: str


class Goal(Struct, frozen=True, gc=False, array_like=True):
    """The totals with which a roll succeeds. An end is None if the dice cannot pass it."""

    least: int | None
    most: int | None
    chance: float


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One roll, choice or look-up."""

    label: str
    result: str
    origin: Origin
    who: str | None = None
    """The fighter whose sheet the step gives away. None for a step that anyone may see."""
    ref: Ref | None = None
    question: str | None = None
    dice: str | None = None
    faces: tuple[int, ...] = ()
    total: int | None = None
    mods: tuple[Mod, ...] = ()
    adds: bool = False
    """The result is read at `total` plus the `mods`."""
    after_halving: int | None = None
    """If given, that sum is first halved, rounding down, and then this is added."""
    needs: str | None = None
    modifiable: bool = False
    picks: tuple[Pick, ...] = ()
    physical: bool = False
    row: str | None = None
    """The fighter in whose row of the card it stands."""
    seeming: str | None = None
    """What `needs` would be without the secret modifiers, if there are any."""
    grade: Grade | None = None
    """How the roll went, if it is one that succeeds or fails."""
    goal: Goal | None = None
    seeming_goal: Goal | None = None
    late: bool = False
    """It was rolled after the blow had landed, as a save against being stunned is."""

    @property
    def comes_to(self) -> int | None:
        """The number at which the result was read, if it `adds`."""
        if not self.adds:
            return None
        whole = (self.total or 0) + sum(mod.value for mod in self.mods)
        return whole if self.after_halving is None else whole // 2 + self.after_halving


class CardRow(Struct, frozen=True):
    """What became of one of the fighters on a card about several. Only those who could see them read it."""

    token: str
    text: str
    lines: tuple[str, ...]
    tone: Tone


class Blow(Struct, frozen=True, omit_defaults=True):
    """Damage that reached a fighter, for the board to show."""

    token: str
    location: str | None
    damage: int | str
    part: BodyPart | None = None
    """Where to draw it, under rules that have no locations."""
    harmless: bool = False
    critical: bool = False
    about: str | None = None
    """The fighter whose dice `critical` gives away, if any."""
    words: str = ""
    """What people call `damage`, where that is a row of a chart."""


class Blast(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where a power with an area went off. A cone or a line runs from its user towards `at`."""

    shape: Literal["burst", "cone", "line"]
    at: Cell
    size: int
    """In cells: a burst's radius, or the length of a cone or a line."""
    seen_by: tuple[str, ...] | None = None
    """Who could see that cell, as for a `CastMember`."""


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What was tried, for the board to act out."""

    label: str
    manner: Manner
    weapon: str | None = None
    """The icon of what it was made with."""
    blast: Blast | None = None


class Ruling(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The mark that the GM's hand leaves on a card."""

    summary: str
    """What was done, in words that give no secret away."""
    detail: str = ""
    """For the GM alone: the original dice and the new ones."""
    reason: str = ""
    secret: bool = False
    question: str | None = None
    veiled: bool = False
    """It is secret only while the step's dice are the GM's, so that step is never opened to others."""
    off_air: bool = False
    """It was made behind the holding screen, on a card from before. That card is then off air too."""


class CastMember(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What could be known of a fighter when a card named them."""

    name: str
    public_name: str
    open: bool
    """Whether everyone could see this fighter's dice and modifiers."""
    seen_by: tuple[str, ...] | None = None
    """The seats that could see the token, and "spectators" if those could. None if everyone could."""


class FormulaDie(Struct, frozen=True):
    """One die of a typed formula. `value` is what it counts for, after any clamp."""

    face: int
    value: int
    counted: bool
    """False if the die was dropped or rerolled."""
    marks: tuple[Literal["dropped", "rerolled", "exploded", "success", "failure", "clamped"], ...]


class FormulaTerm(Struct, frozen=True):
    """One group of dice in a formula, such as `4d6kh3[fire]`."""

    notation: str
    label: str
    dice: tuple[FormulaDie, ...]
    total: int


class FormulaRoll(Struct, frozen=True, omit_defaults=True):
    """A typed formula, rolled."""

    formula: str
    flavour: str
    terms: tuple[FormulaTerm, ...]
    working: str
    """The formula with each group of dice replaced by its total: `(7 + 2) * 2`."""
    total: int | float
    verdict: Verdict | None = None
    """How a comparison such as `1d100<=45` came out. Its total is then 1 or 0."""
    notes: tuple[str, ...] = ()
    """How the formula was read, where it may not do what was meant."""

    @property
    def outcome(self) -> str:
        rounded = round(self.total, 2)
        return self.verdict or str(int(rounded) if rounded == int(rounded) else rounded)


class Outcome(Struct, frozen=True, kw_only=True):
    """For the GM: what a correction makes of one later act."""

    label: str
    fate: Literal["same", "changed", "dropped", "untouched"]
    """`untouched` is preparation, which does not depend on the correction."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    """The sentences of its cards, unless they are the same."""
    why: tuple[str, ...]
    """Why it cannot happen, or what had to be decided so that it could."""


class Revision(Struct, frozen=True):
    """A card before and after a correction, without its steps."""

    before: "Card | None"
    after: "Card | None"
    attempt: str
    """What the card was of, without how it went."""


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """One item of the log. In memory, its `__dict__` keeps how it reads."""

    id: str
    at: int
    """Milliseconds since 1970."""
    kind: CardKind
    text: str
    lines: tuple[str, ...] = ()
    icon: str = ""
    tone: Tone = "plain"
    actor: str | None = None
    target: str | None = None
    cast: dict[str, CastMember] = {}
    steps: tuple[Step, ...] = ()
    blows: tuple[Blow, ...] = ()
    move: Move | None = None
    winner: str | None = None
    """On the card that ends a combat: the side, if the sentence names it."""
    rows: tuple[CardRow, ...] = ()
    rolls: tuple[FormulaRoll, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    speaker: str | None = None
    addressee: str | None = None
    privacy: Privacy = "public"
    readers: tuple[str, ...] | None = None
    """The seats that may read the card, and "gm" for every GM. None if everyone may."""
    off_air: bool = False
    """Spectators were cut to the holding screen, so they never see this card."""
    told: tuple[int, int] | None = None
    """The entry that first told the card and its place in that, by which the log is ordered."""
    entry: int | None = None
    """The first entry of the exchange that told this, if a ruling can run it again."""
    revisions: tuple[Revision, ...] = ()
    """On the note of a correction. Each reader is told of those that they can see, and of no note if there are none."""
