"""All that a command takes from outside the state: the time, dice, new ids and new keys."""

import secrets
import time

from fracas_rules.interface import Dice


class Chance:
    """The system's clock and secure generator. Each draw is named, so that a test can seed it by its purpose alone."""

    def __init__(self) -> None:
        self.now = time.time_ns() // 1_000_000

    def die(self, purpose: str, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self, purpose: str) -> str:
        return secrets.token_hex(8)

    def new_key(self, purpose: str) -> str:
        # Hex survives the chat programs that links are sent through, which eat a trailing dash or underscores.
        return secrets.token_hex(16)

    def faces(self, purpose: str, dice: Dice) -> tuple[int, ...]:
        return tuple(self.die(purpose, dice.sides) for _ in range(dice.count))


class Recording(Chance):
    """Notes the ids and dice that a command draws from another `Chance`, so that it can be run again with them."""

    def __init__(self, source: Chance) -> None:
        self.now = source.now
        self.ids: dict[str, list[str]] = {}
        self.dice: dict[str, tuple[int, ...]] = {}
        self._source = source

    def die(self, purpose: str, sides: int) -> int:
        return self._source.die(purpose, sides)

    def new_id(self, purpose: str) -> str:
        drawn = self.ids.setdefault(purpose, [])
        drawn.append(self._next_id(purpose, len(drawn)))
        return drawn[-1]

    def new_key(self, purpose: str) -> str:
        return self._source.new_key(purpose)

    def faces(self, purpose: str, dice: Dice) -> tuple[int, ...]:
        faces = self.dice[f"{purpose} {dice.plain}"] = self._source.faces(purpose, dice)
        return faces

    @property
    def drawn_ids(self) -> dict[str, tuple[str, ...]]:
        return {purpose: tuple(ids) for purpose, ids in self.ids.items()}

    def _next_id(self, purpose: str, count: int) -> str:
        return self._source.new_id(purpose)
