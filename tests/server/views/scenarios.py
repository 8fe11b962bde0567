"""Plays a scenario with and without its secret, and requires that those who must not know of it get the same bytes."""

import msgpack


def watch(*viewers):
    for viewer in viewers:
        viewer.frames.clear()
        viewer.connect()
    return viewers


def look_back(viewer):
    viewer.connect()
    viewer.ask("log")
    viewer.ask("log-export")
    for fight in viewer.ask("fights")["fights"]:
        viewer.ask("replay", fight=fight["fight"])


def require_no_difference(scenario):
    """`scenario(marked)` plays a table, and gives the viewers who must not be able to tell whether it was marked."""
    for plain, marked in zip(scenario(False), scenario(True), strict=True):
        look_back(plain)
        look_back(marked)
        assert list(map(msgpack.unpackb, plain.frames)) == list(map(msgpack.unpackb, marked.frames))
        assert plain.frames == marked.frames
