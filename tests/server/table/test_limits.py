"""A table holds as much as docs/limits.md says, and refuses one more by naming the limit."""

import pytest
from msgspec.structs import replace

from fracas_schema.documents import Bookmark, Drawing, FighterDocument, Scene, Seat, Token, Wall, Zone
from tests.server.table.tabletop import Tabletop

LIMITS = [
    (Seat, 100, "seats", lambda n: {"type": "seat.create", "name": f"Seat {n}", "role": "player"}),
    (Scene, 100, "scenes", lambda n: {"type": "scene.create", "name": f"Scene {n}"}),
    (FighterDocument, 2000, "fighters", lambda n: {"type": "token.create", "name": "Ogre", "at": [n, 0]}),
    (Token, 500, "tokens", lambda n: {"type": "token.create", "name": "Ogre", "at": [n, 0]}),
    (Wall, 10_000, "walls", lambda n: {"type": "wall.create", "segments": [{"a": [n, 1], "b": [n, 2]}]}),
    (Zone, 2000, "zones", lambda n: {"type": "zone.paint", "kind": "height", "value": n + 1, "cells": [[n, 0]]}),
    (Drawing, 2000, "drawings", lambda n: {"type": "drawing.create", "shape": "line", "points": [[n, 0], [n, 1]]}),
    (Bookmark, 200, "bookmarks", lambda n: {"type": "bookmark.create", "name": f"Mark {n}"}),
]


@pytest.mark.parametrize(("kind", "most", "word", "command"), LIMITS, ids=[limit[2] for limit in LIMITS])
def test_a_table_takes_the_last_that_fits_and_refuses_the_next(kind, most, word, command):
    table = Tabletop()
    table.gm.do(**command(0))
    *_, sample = present = table.state.all(kind).values()
    copies = {(kind, f"copy {n}"): replace(sample, id=f"copy {n}") for n in range(most - 1 - len(present))}
    table.state = table.state.with_documents(copies, table.state.seq)
    table.gm.do(**command(1))
    assert len(table.state.all(kind)) == most
    refusal = table.gm.refused(**command(2))
    assert refusal.code == "limit"
    assert f"at most {most} {word}" in refusal.message.replace(",", "")
