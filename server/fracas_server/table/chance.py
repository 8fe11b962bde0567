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
