"""What all views and answers have in common."""

from msgspec import Struct


class Shape(Struct, frozen=True, kw_only=True):
    """The base of all that is sent to a client."""
