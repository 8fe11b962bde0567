"""A player at a quiet table, in a process of its own so that no other client's work is in its times.

It moves a token every 10 ms, and prints when each move was sent and how long its `done` took.
"""

import asyncio
import itertools
import sys
import time

from tests.bench.fights import QuickWire


async def main(port, key, token):
    player = await QuickWire.join(port, key)
    for number in itertools.count():
        began = time.monotonic()
        await player.do("token.move", token=token, to=[number % 2, 3])
        print(began, time.monotonic() - began, flush=True)
        await asyncio.sleep(0.01)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
