"""The small named types that every other shape is made of, with their limits."""

from typing import Annotated, Any, Literal

from msgspec import Meta

# Control characters are refused in all users' text: cards use two of them to mark where a fighter is named.
NAME_PATTERN = r"^(?=.*\S)[^\x00-\x1f\x7f]*\Z"
TEXT_PATTERN = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*\Z"

# At one table.
MOST_DRAWINGS = 2000
MOST_FIGHTERS = 2000

LONGEST_NAME = 80

Id = Annotated[str, Meta(min_length=1, max_length=128, pattern=TEXT_PATTERN)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=NAME_PATTERN)]
Text = Annotated[str, Meta(max_length=4000, pattern=TEXT_PATTERN)]
Reason = Annotated[str, Meta(max_length=300, pattern=TEXT_PATTERN)]
Elevation = Annotated[float, Meta(ge=-10_000, le=10_000)]

Cell = tuple[int, int]
"""A column and a row, from 0 at the top left. Offset coordinates on hexes."""

Coordinate = Annotated[float, Meta(ge=-2000, le=2000)]
Point = tuple[Coordinate, Coordinate]
"""A place on the board, in cell widths from its top left corner. The first square's centre is (0.5, 0.5).

Hexes are one unit from flat to flat. In rows, a hex's centre is (column + 0.5, 1/√3 + row × √3/2), with another 0.5
to the right in an offset row; in columns it is the same with the axes swapped.
"""

LARGEST_SIZE = 6
Size = Annotated[int, Meta(ge=1, le=LARGEST_SIZE)]
"""How many cells across a token is. Its `at` is the top left cell of a square, and the middle or first hex."""

Data = dict[str, Any]
"""Plain data whose shape belongs to a rule set: a sheet, a fighter's state, settings, options."""

JsonSchema = dict[str, Any]

Origin = Literal["printed", "reconstructed", "base", "house"]
"""Where a rule comes from: its source text, an inferred reading of that text, the base game, or our own default."""

Role = Literal["gm", "player", "spectator"]
Posture = Literal["standing", "kneeling", "prone"]
Defend = Literal["ask", "always", "never"]
PARTY, FOES = "Party", "Foes"
"""The sides on which a player's fighter and an NPC start."""
NEUTRAL = "Neutral"
"""The side that a new combat leaves out, unless its tokens are named."""

WallKind = Literal["wall", "window", "door"]
DoorState = Literal["closed", "open", "locked"]
ZoneKind = Literal["light", "cover", "footing", "height"]
"""Poor light has a value of 1 to 4, cover 1 to 6 and bad footing 1. Height is in the grid's units."""
GroundKind = Literal["smoke", "fire", "light", "cover", "footing"]
"""What a power leaves on the ground. Smoke is poor light, for what is seen through it too. Fire does its value."""
BodyKind = Literal["person", "animal", "object"]
CreatureKind = Literal["person", "animal", "monster"]
Passage = Literal["blocks", "slows", "free"]
"""What an object does to movement through it. Slowing costs one cell more for each of its cells."""
AreaShape = Literal["burst", "cone", "line"]
Aim = Literal["foe", "friend", "self", "ally", "area"]
"""`ally` is a friend or, with no target, oneself. `area` is a cell, which by default is the target's."""
Sight = Literal["off", "own", "party"]
DrawingShape = Literal["line", "rectangle", "ellipse", "label"]
Colour = Literal["white", "red", "amber", "green", "blue", "violet"]
SideColour = Literal[
    "blue", "red", "green", "violet", "teal", "pink", "olive", "silver", "orange", "gold", "white", "sand"
]
Floor = Literal[
    "plain", "stone", "cobbles", "planks", "tiles", "carpet", "concrete", "asphalt",
    "earth", "grass", "sand", "snow", "water"
]  # fmt: skip
"""What the ground is drawn as. No rule reads it."""
IconName = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"^[a-z0-9-]*\Z")]
Camera = Literal["action", "board"] | tuple[Point, Point]
"""What the display shows: the action, the whole board, or what lies between a top left and a bottom right corner."""
Hint = Literal["blow", "ruling", "invite"]
Code = Literal["invalid", "forbidden", "not-found", "illegal", "stale", "busy", "limit", "unavailable"]


class Refusal(Exception):
    """A request that cannot be met. The message is for the user and names the cause."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code: Code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
