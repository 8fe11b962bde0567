"""The server's benchmarks, on loopback and on Linux. It prints the table of docs/speed.md.

npm install --prefix tests/bench
python -m tests.bench.speed
"""

import argparse
import asyncio
import os
import resource
import sys
import tempfile
from pathlib import Path

from tests.bench import audience, campaign, correction, dungeon, durable, growth, neighbours, stored, throughput
from tests.bench.servers import CORES

BENCHMARKS = {
    "audience": audience,
    "throughput": throughput,
    "growth": growth,
    "campaign": campaign,
    "correction": correction,
    "dungeon": dungeon,
    "durable": durable,
    "stored": stored,
    "neighbours": neighbours,
}
MET = {True: "yes", False: "no", None: ""}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=BENCHMARKS, action="append")
    parser.add_argument("--scale", type=float, default=1, help="a share of the spectators, tables and entries")
    parser.add_argument("--folder", help="where the databases go: on a real disk, or commits cost nothing")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, CORES[1:] or CORES)
    load, rows = os.getloadavg()[0], []
    print("| Work | Fracas | Beside it | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for name in options.only or BENCHMARKS:
            for row in asyncio.run(BENCHMARKS[name].measure(Path(folder), options.scale)):
                rows.append(row)
                print(f"| {' | '.join(row[:-1])} | {MET[row.met]} |", flush=True)
    print(f"\n{len(CORES)} cores; load average {load:.1f} before and {os.getloadavg()[0]:.1f} after.")
    return 0 if all(row.met is not False for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
