"""Blows with chosen dice, and pages on which time stands still until a test moves it on."""

import time

from tests.server.sockets import Wire

MOVING = {"reduced_motion": "no-preference"}
PUNCH = {"Attack": [3], "Location": [4], "Damage": [2]}
"""Bobbi's dice for a hit in the chest."""
LANDED_MS = 900
"""That punch has landed."""


async def draft_blow(gm: Wire, action, by, on=None, faces=None, **fields):
    """`faces` gives the dice of steps by their names, in the order in which they come."""
    target = {"target": gm.token(on)} if on else {}
    await gm.do("combat.act", action=action, token=gm.token(by), **target, ruling=True, review=True, **fields)
    for name, rolled in (faces or {}).items():
        draft = gm.view["gm"]["draft"]
        step = next(step for step in draft["cards"][0]["steps"] if step["label"].endswith(f": {name}"))
        await gm.do("ruling.change", draft=draft["id"], question=step["question"], faces=rolled)


async def deal(gm: Wire, action, by, on=None, faces=None, **fields):
    await draft_blow(gm, action, by, on, faces, **fields)
    await gm.do("ruling.accept", draft=gm.view["gm"]["draft"]["id"])


async def freeze(viewer):
    """Timers then run only by `viewer.page.clock.run_for`, and animations stay on their first frame."""
    session = await viewer.page.context.new_cdp_session(viewer.page)
    await session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    await viewer.page.clock.install()
    await viewer.page.clock.pause_at(time.time() + 5)


async def show_frame(viewer, milliseconds):
    """Puts every animation of a frozen page so far from its start."""
    await viewer.page.evaluate("(t) => document.getAnimations().forEach((each) => each.currentTime = t)", milliseconds)
