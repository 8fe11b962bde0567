"""Commands on scenes and what lies on them, and on the roster that tokens come from."""
