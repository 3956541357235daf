"""A class follows a lesson on a shared server on loopback, while a tenth of it trains.

python -m benchmarks.classroom [--visitors N [N ...]] [--seconds S] [--lesson NAME]

The lesson's runs are prepared, and each size of class gets a new server. Times leave out the
browser's share, and the first page leaves out Streamlit's own scripts.
"""

import argparse
import asyncio
import json
import os
import random
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.memory import Memory
from benchmarks.tab import Tab
from gatviz.draw.blocks import as_json
from gatviz.jobs.helper import HelpedCache
from gatviz.jobs.prepare import prepare
from gatviz.lessons.card import lesson_card, slides, step_of
from gatviz.lessons.plan import lesson_files
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.ui.progress import TRAIN
from scripts.driver import serve

TRAINING_SHARE = 0.1
ARRIVAL_SHARE = 0.25  # of the time, within which all open the teacher's link
PAUSE_SECONDS = 5, 15  # before each of a visitor's clicks
MEMORY_READINGS = 4
KINDS = "first page", "lesson step", "click on a node", "click while training"
COMPARED = "answer", "drawn", "body", "lesson"  # of a page

graph_of = cache(datasets.open_graph)
link_to, jump_to = cache(address.link), cache(address.jump)


@dataclass
class Record:
    """Of one class. It is checked afterwards, so as not to take time from the server."""

    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # The State asked for, the address shown, and the page's digest if it was complete.
    pages: Counter[tuple[State, str, int | None]] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)
    trained: int = 0
    memory: list[Memory] = field(default_factory=list)


@dataclass
class Visitor:
    tab: Tab
    record: Record
    state: State  # that this visitor asked for last
    dice: random.Random
    end: float

    async def follow(self, lesson: list[State]) -> None:
        """At each step, look at a node of one's own. After the last, begin again."""
        for state in cycle([*lesson[1:], lesson[0]]):
            if not await self.pause():
                return
            await self.click_node("click on a node")
            if not await self.pause():
                return
            began, self.state = time.perf_counter(), state
            await self.tab.go(jump_to(state))
            await self.note("lesson step", began)

    async def train(self) -> None:
        """Runs that nobody else wants, one after another, clicking all the while."""
        while await self.pause():
            if self.tab.is_settled:
                await self.start_training()
            else:
                await self.click_node("click while training", waits=False)

    async def start_training(self) -> None:
        if self.state.run.config.seed != slides(self.state.lesson)[0].run.config.seed:
            self.record.trained += 1
            self.note_page()
        seed = random.randrange(1, 10**6)  # not from the dice, or a second class would find it
        run = self.state.variant(replace(self.state.run.config, seed=seed))
        self.state = self.state.showing(run)
        await self.tab.go(f"seed={seed}")
        if self.tab.is_settled:  # a long run does not start by itself
            await self.tab.act("order", TRAIN)

    async def click_node(self, kind: str, waits: bool = True) -> None:
        node = self.dice.choice(graph_of(self.state.run.data).ids)
        began, self.state = time.perf_counter(), replace(self.state, nodes=(node,), source=None)
        await self.tab.go(f"node={node}&source=")
        await self.note(kind, began, waits)

    async def note(self, kind: str, began: float, waits: bool = True) -> None:
        if waits:
            await self.tab.settle()
        self.record.milliseconds[kind].append(1000 * (time.perf_counter() - began))
        self.note_page()
        await self.tab.prefetch()

    def note_page(self) -> None:
        page = self.tab.page
        self.record.pages[
            self.state, page["query"], digest(page) if self.tab.is_settled else None
        ] += 1

    async def pause(self) -> bool:
        """False once the time is up."""
        await self.tab.idle(min(self.dice.uniform(*PAUSE_SECONDS), self.end - time.monotonic()))
        return time.monotonic() < self.end


async def attend(
    server: tuple[str, psutil.Process], lesson: list[State], visitors: int, seconds: float
) -> Record:
    record, end = Record(), time.monotonic() + seconds

    async def visit(number: int) -> None:
        dice = random.Random(number)
        await asyncio.sleep(dice.uniform(0, ARRIVAL_SHARE * seconds))
        began = time.perf_counter()
        try:
            async with Tab.open(server[0], link_to(lesson[0])) as tab:
                try:
                    visitor = Visitor(tab, record, lesson[0], dice, end)
                    await visitor.note("first page", began)
                    is_training = number < round(TRAINING_SHARE * visitors)
                    await (visitor.train() if is_training else visitor.follow(lesson))
                finally:
                    record.errors += tab.errors
        except (OSError, WebSocketException) as error:
            record.errors.append(f"A visitor was lost: {error!r}")

    async def watch_memory() -> None:
        for _ in range(MEMORY_READINGS):
            await asyncio.sleep(seconds / MEMORY_READINGS)
            record.memory.append(Memory.of(server[1]))

    async with Tab.open(server[0], link_to(lesson[0])) as teacher:  # who has started the server
        await teacher.settle()
    end = time.monotonic() + seconds
    await asyncio.gather(watch_memory(), *map(visit, range(visitors)))
    return record


def digest(page: dict[str, Any]) -> int:
    """It covers the weights too, since a page names each of its parts after the content."""
    return hash(json.dumps([page[name] for name in COMPARED]))


def mixed_up(record: Record) -> int:
    """The pages that differ from what their visitor would have got alone."""
    count = 0
    with closing(HelpedCache(patience=600)) as runs:
        for (state, query, seen), times in record.pages.items():
            is_right = address.read(parse_qs(query)) == (state, [])
            if is_right and seen is not None:
                page = compose(Context.of(state, runs)).as_json()
                is_right = seen == digest(page | {"lesson": as_json(lesson_card(state, runs))})
            if not is_right:
                count += times
    return count


def report(record: Record, wrong: int, generator_share: float) -> None:
    print("| | count | median ms | 95th percentile |\n|---|---|---|---|")
    for kind in KINDS:
        if times := record.milliseconds[kind]:
            middle, slow = np.percentile(times, [50, 95])
            print(f"| {kind} | {len(times):,} | {middle:,.0f} | {slow:,.0f} |")
    own, helpers = (
        ", ".join(f"{x:,.0f}" for x in each) for each in zip(*record.memory, strict=True)
    )
    print(
        f"\nMemory at each quarter of the time: server {own} MB; helpers {helpers} MB.",
        f"{record.trained} runs were trained. The visitors took {generator_share:.0%} of a core.",
        f"{len(record.errors)} errors, and {wrong} of {record.pages.total():,} pages mixed up.",
        *set(record.errors),
        sep="\n",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, nargs="+", default=[300])
    parser.add_argument("--seconds", type=float, default=100, help="for each size of class")
    parser.add_argument("--lesson", choices=lesson_files(), default="top-k")
    arguments = parser.parse_args()
    has_faults = False
    with TemporaryDirectory() as folder:
        home = Path(os.environ.setdefault("GATVIZ_HOME", folder))
        lesson = slides(arguments.lesson)
        prepare(list({run for state in lesson for run in step_of(state).requests}), "cpu")
        for visitors in arguments.visitors:
            training = round(TRAINING_SHARE * visitors)
            print(f"\n{visitors} visitors, {training} of them training, {arguments.seconds:g} s\n")
            with serve(home, command=[sys.executable, "-m", "gatviz", "--shared"]) as server:
                spent = time.process_time()
                record = asyncio.run(attend(server, lesson, visitors, arguments.seconds))
                spent = time.process_time() - spent
            wrong = mixed_up(record)
            report(record, wrong, spent / arguments.seconds)
            has_faults |= bool(wrong or record.errors)
    sys.exit(has_faults)


if __name__ == "__main__":
    main()
