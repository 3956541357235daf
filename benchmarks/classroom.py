"""Thirty visitors on a cold, shared server on loopback, clicking and training for five minutes.

python -m benchmarks.classroom [--visitors N] [--seconds S]
"""

import argparse
import json
import os
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import parse_qs

import numpy as np
import psutil
from streamlit.proto.Alert_pb2 import Alert
from websockets.sync.client import connect

import gatviz
from benchmarks.tab import Tab
from gatviz.jobs import store
from scripts.driver import serve

PAUSE_SECONDS = 2, 6  # between one visitor's clicks
CLICKS_A_TRAINING = 15
KS = range(1, 61)
CORA = gatviz.load("cora")


class Click(NamedTuple):
    milliseconds: float
    node: str
    ks: set[int]  # of the runs that may be on show: this visitor's last, and the one awaited
    weights: list[str]  # as shown
    faults: list[str]


def visit(address: str, number: int, end: float) -> list[Click]:
    dice, clicks = random.Random(number), []
    time.sleep(dice.uniform(0, 10))
    with connect(f"{address.replace('http', 'ws')}/_stcore/stream", max_size=None) as socket:
        tab, shown, asked = Tab(socket, "attention"), 4, 4
        while tab.all_of("progress"):  # the first run
            tab.idle(0.5)
        while time.monotonic() < end:
            tab.idle(dice.uniform(*PAUSE_SECONDS))
            shown = shown if tab.all_of("progress") else asked
            if shown == asked and dice.randrange(CLICKS_A_TRAINING) == 0:
                tab.set("number_input", "K", double_value=(asked := dice.choice(KS)))
                tab.set("button", "Train", trigger_value=True)
            else:
                clicks.append(click(tab, dice.choice(CORA.ids), shown, asked))
    return clicks


def click(tab: Tab, node: str, shown: int, asked: int) -> Click:
    began = time.perf_counter()
    tab.pick("map", node=node)
    milliseconds = 1000 * (time.perf_counter() - began)
    html = json.loads(tab.component("weights")[0].json)["html"]
    faults = [each.message for each, _ in tab.all_of("exception")]
    faults += [each.body for each, _ in tab.all_of("alert") if each.format == Alert.ERROR]
    query = parse_qs(tab.query)
    if (query["node"], query["top_k"]) != ([node], [str(asked)]):
        faults.append(f"another visitor's URL: {tab.query}")
    return Click(milliseconds, node, {shown, asked}, re.findall(r'weight">([\d.]+)<', html), faults)


@cache
def run_with(k: int) -> gatviz.Run | None:
    path = store.path_for(CORA, gatviz.preset("cgat", top_k=k))
    return gatviz.load_run(path) if path.exists() else None


def is_its_own(seen: Click) -> bool:
    for run in filter(None, map(run_with, seen.ks)):
        table = gatviz.attention(run, seen.node, layer=2, head="mean").query("kept")
        if sorted(seen.weights) == sorted(f"{weight:.3f}" for weight in table["weight"]):
            return True
    return False


def gigabytes(server: psutil.Process) -> float:
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=300)
    visitors, seconds = vars(parser.parse_args()).values()
    with TemporaryDirectory() as home, ThreadPoolExecutor(visitors) as threads:
        os.environ["GATVIZ_HOME"], peak = home, 0.0
        command = [sys.executable, "-m", "gatviz", "--shared"]
        with serve(Path(home), command=command) as (address, server):
            end = time.monotonic() + seconds
            visits = [threads.submit(visit, address, n, end) for n in range(visitors)]
            while wait(visits, 0.5).not_done:
                peak = max(peak, gigabytes(server))
        clicks = [each for one in visits for each in one.result()]
        faults = [fault for each in clicks for fault in each.faults]
        mixed, trained = sum(not is_its_own(x) for x in clicks), len(store.configs_for(CORA))
    middle, slow = np.percentile([each.milliseconds for each in clicks], [50, 95])
    print(
        f"{visitors} visitors, {seconds:.0f} s: {len(clicks):,} clicks and {trained} runs trained. "
        f"A click took {middle:.0f} ms at the median and {slow:.0f} ms at the 95th percentile. "
        f"Peak memory {peak:.1f} GB. {len(faults)} errors, {mixed} wrong tables.",
        *set(faults),
        sep="\n",
    )
    sys.exit(bool(faults or mixed))


if __name__ == "__main__":
    main()
