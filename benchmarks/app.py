"""Time the app in Chromium, beside a blank Streamlit app in the same run.

python -m benchmarks.app [start] [clicks] [pubmed] [memory] [sweep]
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page

import gatviz
from benchmarks.setup import use_local_data
from scripts.driver import ROOT, choose, chromium, click_node, new_page, place_of, scene, serve

HERE = Path(__file__).parent
STOPWATCH = (HERE / "stopwatch.js").read_text(encoding="utf-8")
WEIGHTS, MAP = ".st-key-weights >> .root", ".st-key-map >> .root"
REPEATS = 30


def report(what: str, times: Sequence[float], blank: Sequence[float]) -> None:
    middle, slow = np.percentile(times, [50, 95])
    print(f"| {what} | {middle:.0f} | {slow:.0f} | {middle / np.median(blank):.1f}x |", flush=True)


def blank_app(folder: Path) -> Path:
    """A copy beside gatviz's own Streamlit settings, so that it is as quick as it can be."""
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit", dirs_exist_ok=True)
    return Path(shutil.copy(HERE / "blank_app.py", folder))


def timed(
    page: Page, act: Callable[[int], object], watched: list[str], count: int = REPEATS
) -> list[float]:
    times = []
    for turn in range(count + 2):
        page.wait_for_timeout(250)
        page.evaluate(STOPWATCH, watched)
        act(turn)
        times.append(page.evaluate("window.stopwatch"))
        assert times[-1] is not None, "the page did not answer"
    return times[2:]


def cold_start(browser: Browser, home: Path) -> None:
    def once(script: Path, ready: str) -> float:
        with TemporaryDirectory() as empty, new_page(browser) as page:
            began = time.perf_counter()
            with serve(Path(empty), script) as (address, _):
                page.goto(address)
                page.wait_for_selector(ready)
                return 1000 * (time.perf_counter() - began)

    apps = (blank_app(home), "text=clicks: 0"), (ROOT / "app.py", ".root[data-drawn]")
    blank, ours = zip(*([once(*app) for app in apps] for _ in range(7)), strict=True)
    report("Blank app: cold start", blank, blank)
    report("Cold start to Cora on screen", ours, blank)


def blank_clicks(browser: Browser, home: Path) -> list[float]:
    with serve(home, blank_app(home)) as (address, _), new_page(browser) as page:
        page.goto(address)
        page.wait_for_selector("text=clicks: 0")
        button = page.get_by_role("button", name="Click")
        times = timed(page, lambda turn: button.click(), ["[data-testid=stText]"])
    report("Blank app: round trip", times, times)
    return times


def open_run(page: Page, url: str) -> list[str]:
    """Wait for the run and both workers, and give some nodes to click."""
    page.goto(url)
    page.wait_for_selector(".st-key-weights td", timeout=600_000)
    page.get_by_text("Device: ").wait_for()
    page.wait_for_timeout(5000)
    ids: list[str] = scene(page).evaluate("root => root.view.outline.ids")
    return ids[:: len(ids) // 1100]


def interactions(page: Page, url: str, blank: list[float], name: str, busy: bool = False) -> None:
    nodes = open_run(page, url)
    if busy:
        page.get_by_text("More settings").click()
        page.get_by_role("spinbutton", name="Epochs").fill("100000")
        page.get_by_role("button", name="Train", exact=True).click()
        page.get_by_text("More settings").click()
        page.get_by_text("of 100000").wait_for()
    slider = page.get_by_role("slider", name="K after training")
    keys = ["ArrowRight"] * 8 + ["ArrowLeft"] * 8
    acts: dict[str, Callable[[int], object]] = {
        "click a node": lambda turn: click_node(page, nodes[turn]),
        "change head": lambda turn: choose(page, "Head", (turn + 1) % 8 + 1),
        "change layer": lambda turn: choose(page, "Layer", turn % 2 + 1),
        "change K": lambda turn: slider.press(keys[turn % len(keys)]),
    }
    for what, act in acts.items():
        report(f"{name}: {what}", timed(page, act, [WEIGHTS if "node" in what else MAP]), blank)


def frame_rates(page: Page) -> None:
    record = (HERE / "frames.js").read_text(encoding="utf-8")
    x, y = place_of(page, "35")
    page.mouse.move(x, y)
    for what in ("pan", "zoom"):
        page.evaluate(record)
        if what == "pan":
            page.mouse.down()
        for step in range(150):
            if what == "pan":
                page.mouse.move(x + 80 * np.sin(step / 10), y + step)
            else:
                page.mouse.wheel(0, -20 if step < 75 else 20)
        gaps = np.diff(page.evaluate("window.stamps"))
        page.evaluate("window.stamps = null")
        page.mouse.up()
        (middle, slow), rate = np.percentile(gaps, [50, 95]), 1000 / gaps.mean()
        print(f"| Cora: a frame of {what} | {middle:.0f} | {slow:.0f} | {rate:.0f} a second |")


def clicks(browser: Browser, home: Path) -> None:
    blank = blank_clicks(browser, home)
    with serve(home) as (address, _), new_page(browser) as page:
        interactions(page, f"{address}/top-k", blank, "Cora")
        frame_rates(page)
        interactions(page, f"{address}/top-k", blank, "Cora, while training", busy=True)


def pubmed(browser: Browser, home: Path) -> None:
    gatviz.load("pubmed")  # a link does not start a download
    blank = blank_clicks(browser, home)
    with serve(home) as (address, _), new_page(browser) as page:
        interactions(page, f"{address}/top-k?data=pubmed&epochs=20", blank, "PubMed")


def memory(browser: Browser, home: Path) -> None:
    with serve(home) as (address, server), new_page(browser) as page:
        nodes, megabytes = open_run(page, f"{address}/attention"), []
        for turn, node in enumerate(nodes[:1001]):
            page.evaluate(STOPWATCH, [WEIGHTS])
            click_node(page, node)
            page.evaluate("window.stopwatch")
            megabytes += [f"{server.memory_info().rss / 1e6:.0f}"] * (turn % 250 == 0)
    print(f"\nServer memory at every 250th of 1,000 clicks: {', '.join(megabytes)} MB")


def sweep(browser: Browser, home: Path) -> None:
    """The trend is there once each model has a point at 32 layers."""
    with (
        TemporaryDirectory() as empty,
        serve(Path(empty)) as (address, _),
        new_page(browser) as page,
    ):
        page.goto(f"{address}/depth?view=cost-of-depth")
        page.get_by_role("button", name="the sweep").click()
        began = time.perf_counter()
        page.get_by_text(re.compile("(at 32 layers.*){3}")).wait_for(timeout=900_000)
        trend = time.perf_counter() - began
        page.get_by_role("progressbar").wait_for(state="detached", timeout=900_000)
    print(f"\nDefault sweep: trend in {trend:.0f} s, all in {time.perf_counter() - began:.0f} s")


def main() -> None:
    parts = {
        "start": cold_start,
        "clicks": clicks,
        "pubmed": pubmed,
        "memory": memory,
        "sweep": sweep,
    }
    with TemporaryDirectory() as folder, chromium() as browser:
        home = Path(os.environ.setdefault("GATVIZ_HOME", folder))
        use_local_data()
        print("| | median ms | 95th percentile | against blank |\n|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            parts[name](browser, home)


if __name__ == "__main__":
    main()
