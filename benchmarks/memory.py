"""Open many different runs across all views in a real server, and watch its memory.

python -m benchmarks.memory [--runs N] [--views N]
"""

import argparse
import asyncio
import os
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

import gatviz
from benchmarks.setup import use_local_data
from benchmarks.tab import Tab
from gatviz.screens.registry import SCREENS
from gatviz.state.address import jump
from gatviz.state.state import State
from gatviz.store.work import Request
from scripts.driver import serve

KINDS = {
    "Cora, C-GAT": ("cora", "cgat", 2),
    "Cora, 16 layers": ("cora", "cgat", 16),
    "CiteSeer, GAT": ("citeseer", "gat", 2),
    "Cora, 32 layers": ("cora", "gat", 32),
    "PubMed, C-GAT": ("pubmed", "cgat", 2),
}
ROWS = 10


class Memory(NamedTuple):
    """Resident megabytes. What processes share, such as torch's code, counts for each."""

    server: float
    helpers: float  # the processes that train, and the one that answers questions

    @classmethod
    def of(cls, server: psutil.Process) -> "Memory":
        helpers = 0
        for process in server.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                helpers += process.memory_info().rss
        return cls(server.memory_info().rss / 1e6, helpers / 1e6)


def requests(count: int) -> list[Request]:
    """One epoch takes little time, and makes a run with weights as large as any."""
    return [
        Request(data, gatviz.preset(model, layers=layers, epochs=1, seed=seed))
        for seed, (data, model, layers) in zip(range(count), cycle(KINDS.values()))
    ]


async def tour(address: str, server: psutil.Process, runs: int, views_each: int) -> list[str]:
    """The server trains each run as it is opened. Returns the errors."""
    views, began, latest = cycle(SCREENS), time.monotonic(), dict[str, Request]()
    peak = 0.0
    async with Tab.open(address, "/data") as tab:
        for number, request in enumerate(requests(runs), start=1):
            # The other views may not need the run, and so would not train it.
            for view in ("explore", *islice(views, views_each)):
                versus = latest.get(request.data)
                await tab.go(jump(State(view=view, run=request, versus=versus, network="own")))
                await tab.settle()
                await tab.prefetch()
                if view == "explore" and not tab.blocks("Explorer"):
                    tab.errors.append(f"Run {number} did not open.")
                peak = max(peak, sum(Memory.of(server)))
            latest[request.data] = request
            if number % max(runs // ROWS, 1) == 0 or number == runs:
                now = Memory.of(server)
                cells = number, time.monotonic() - began, *now, sum(now), max(peak, sum(now))
                print("|", " | ".join(f"{cell:,.0f}" for cell in cells), "|", flush=True)
    return tab.errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--views", type=int, default=2, help="for each run, besides Explore")
    arguments = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["GATVIZ_HOME"] = home
        use_local_data()
        gatviz.load("pubmed")  # a link does not start a download
        print(f"In turn: {'; '.join(KINDS)}.\n")
        print("| Runs | Seconds | Server MB | Helpers MB | Together | Most so far |")
        print("|---|---|---|---|---|---|")
        with serve(Path(home)) as (address, server):
            errors = asyncio.run(tour(address, server, arguments.runs, arguments.views))
    print(f"\n{len(errors)} errors.", *set(errors), sep="\n")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
