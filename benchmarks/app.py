"""Time the app in Chromium, beside a blank Streamlit app in the same run.

python -m benchmarks.app [start] [clicks] [pages] [depth] [pubmed] [memory] [--quick]
"""

import argparse
import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count as numbers
from itertools import cycle, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page

import gatviz
from benchmarks.setup import use_local_data
from gatviz.jobs.prepare import prepare
from gatviz.state.address import link
from gatviz.state.state import State
from gatviz.store.work import COMPANION, DEFAULT, Request
from gatviz.ui.progress import TRAIN
from scripts.driver import (
    ROOT,
    choose,
    chromium,
    go_to,
    new_page,
    place_of,
    press,
    serve,
    settle,
    visit,
)

HERE = Path(__file__).parent
STOPWATCH = (HERE / "stopwatch.js").read_text(encoding="utf-8")
EXPLORER = ["neighbourhood", "sentence"]  # as the stopwatch names them
WARM_UPS = 2
READING_MS = 2000  # on the first page, while the helper process loads its kernels
ENDLESS = Request("cora", gatviz.preset("cgat", epochs=100_000, patience=None))
PUBMED = Request("pubmed", gatviz.preset("cgat", epochs=20))


class Sizes(NamedTuple):
    starts: int = 5
    clicks: int = 30  # for each row
    frames: int = 150
    clicks_for_memory: int = 1000


QUICK = Sizes(1, 3, 10, 8)


def report(what: str, times: Sequence[float], blank: Sequence[float]) -> None:
    middle, slow = np.percentile(times, [50, 95])
    print(f"| {what} | {middle:.0f} | {slow:.0f} | {middle / np.median(blank):.1f}x |", flush=True)


def blank_app(folder: Path) -> Path:
    """A copy beside gatviz's own Streamlit settings, so that it is as quick as it can be."""
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit", dirs_exist_ok=True)
    return Path(shutil.copy(HERE / "blank_app.py", folder))


def timed(page: Page, act: Callable[[], object], watched: list[str], count: int) -> list[float]:
    times: list[float] = []
    for _ in range(2 * (WARM_UPS + count)):
        page.wait_for_timeout(500)  # for the picture to come to rest
        page.evaluate(STOPWATCH, watched)
        act()
        if (result := page.evaluate("window.stopwatch")) == ["sentence"]:
            continue  # two heads, say, can give the very same sentence
        assert not isinstance(result, list), f"these did not change: {result}"
        times.append(result)
        if len(times) == WARM_UPS + count:
            return times[WARM_UPS:]
    raise AssertionError("the sentence seldom changed")


def cold_start(browser: Browser, home: Path, sizes: Sizes) -> None:
    """With an empty store, so the first weights are those of a network that is still learning."""

    def once(script: Path, *signs: str) -> list[float]:
        with TemporaryDirectory() as empty, new_page(browser) as page:
            began, times = time.perf_counter(), []
            with serve(Path(empty), script) as (address, _):
                page.goto(address, wait_until="commit")
                for sign in signs:  # wait_for_selector would look only twice a second
                    page.wait_for_function("sign => document.querySelector(sign)", arg=sign)
                    times.append(1000 * (time.perf_counter() - began))
        return times

    signs = ".scene[data-drawn]", ".Flow .star .weight"
    turns = [
        once(blank_app(home), "[data-testid=stText]") + once(ROOT / "app.py", *signs)
        for _ in range(sizes.starts)
    ]
    blank, graph, weights = zip(*turns, strict=True)
    report("Blank app: cold start", blank, blank)
    report("Cold start to Cora on screen", graph, blank)
    report("Cold start to the first weights", weights, blank)


def blank_clicks(browser: Browser, home: Path, sizes: Sizes) -> list[float]:
    with serve(home, blank_app(home)) as (address, _), new_page(browser) as page:
        page.goto(address)
        page.wait_for_selector("text=clicks: 0")
        button = page.get_by_role("button", name="Click")
        times = timed(page, button.click, ["count"], sizes.clicks)
    report("Blank app: round trip", times, times)
    return times


def open_run(page: Page, address: str, request: Request) -> None:
    """In Explore. Waits for the helper process too, which takes a core while it starts."""
    page.goto(address + link(State(view="explore", run=request, layer=1)))
    if request == ENDLESS:
        press(page, TRAIN)
    page.wait_for_selector(".Explorer .weight")
    page.get_by_text("Device: ").wait_for()


def some_nodes(graph: gatviz.Graph) -> Iterator[str]:
    """Each has another number of links than the last, and so another sentence."""
    links = np.bincount(graph.links.ravel(), minlength=graph.num_nodes)
    order = np.random.default_rng(0).permutation(graph.num_nodes)
    return (graph.ids[node] for last, node in pairwise(order) if links[node] != links[last])


def hub_of(graph: gatviz.Graph) -> str:
    return graph.ids[np.bincount(graph.links.ravel()).argmax()]


def interactions(page: Page, data: str, name: str, blank: list[float], sizes: Sizes) -> None:
    def row(what: str, act: Callable[[], object], watched: list[str] = EXPLORER) -> None:
        report(f"{name}: {what}", timed(page, act, watched, sizes.clicks), blank)

    graph = gatviz.load(data)
    heads, layers = cycle(range(1, 9)), cycle([2, 1])
    keys = cycle(["ArrowRight"] * 3 + ["ArrowLeft"] * 3)
    slider = page.get_by_role("slider", name="Top-K", exact=True)

    def click_a_source(css: str) -> None:
        sources = page.locator(css)
        sources.nth(next(turns) % sources.count()).click()

    def cut_or_restore() -> None:
        page.locator(".scissors").first.click()

    turns = numbers()
    show(page, hub_of(graph))
    row("click a node", lambda: click_a_source(".node.source circle"))
    show(page, hub_of(graph))  # every head, layer and K makes a difference to it
    row("an edge's words", lambda: click_a_source(".name.source:not(.chosen)"), ["words"])
    row("change head", lambda: choose(page, "Head", next(heads)))
    choose(page, "Head", "mean")
    row("change layer", lambda: choose(page, "Layer", next(layers)))
    choose(page, "Layer", 1)
    row("change K", lambda: slider.press(next(keys)), ["neighbourhood", "prediction"])
    page.evaluate("gatviz.stage.go('k=&source=')")
    page.locator(".pill.chosen .weight").click()
    row("cut or restore an edge", cut_or_restore, ["neighbourhood", "prediction"])
    page.evaluate("gatviz.stage.go('edit=')")


def show(page: Page, node: str) -> None:
    page.evaluate("change => gatviz.stage.go(change)", f"node={node}&source=")


def frame_rates(page: Page, steps: int) -> None:
    record = (HERE / "frames.js").read_text(encoding="utf-8")
    press(page, "Whole graph")
    settle(page)
    x, y = place_of(page, "35")
    page.mouse.move(x, y)
    for what in ("pan", "zoom"):
        page.evaluate(record)
        if what == "pan":
            page.mouse.down()
        for step in range(steps):
            if what == "pan":
                page.mouse.move(x + 80 * np.sin(step / 10), y + 80 * np.sin(step / 25))
            else:
                page.mouse.wheel(0, -20 if step < steps / 2 else 20)
        gaps = np.diff(page.evaluate("window.stamps"))
        page.evaluate("window.stamps = null")
        page.mouse.up()
        (middle, slow), rate = np.percentile(gaps, [50, 95]), 1000 / gaps.mean()
        print(f"| Cora: a frame of {what} | {middle:.0f} | {slow:.0f} | {rate:.0f} a second |")


def clicks(browser: Browser, home: Path, sizes: Sizes) -> None:
    prepare([DEFAULT, COMPANION], "cpu")  # or the app would train the second unasked
    blank = blank_clicks(browser, home, sizes)
    with serve(home) as (address, _), new_page(browser) as page:
        open_run(page, address, DEFAULT)
        interactions(page, "cora", "Cora", blank, sizes)
        frame_rates(page, sizes.frames)
        open_run(page, address, ENDLESS)
        interactions(page, "cora", "Cora, while training", blank, sizes)
        assert page.get_by_text(f"of {ENDLESS.config.epochs}").is_visible(), "training had ended"


def pages(browser: Browser, home: Path, sizes: Sizes) -> None:
    """Time the commonest click of each other page."""
    prepare([DEFAULT, COMPANION], "cpu")
    blank = blank_clicks(browser, home, sizes)
    with serve(home) as (address, _), new_page(browser) as page:

        def row(what: str, link: str, act: Callable[[], object]) -> None:
            visit(page, address + link)
            report(what, timed(page, act, ["picture"], sizes.clicks), blank)

        open_run(page, address, DEFAULT)
        keys = cycle(["ArrowRight"] * 10 + ["ArrowLeft"] * 10)
        scorings, moments = cycle(["GATv2", "Cosine", "GAT"]), cycle(["Before", "After"])
        papers = cycle(["35", "6213", "1365"])
        epochs = page.get_by_role("slider", name="Epoch")
        row("Home: click a paper", "/", lambda: page.mouse.click(*place_of(page, next(papers))))
        row("Training: step an epoch", "/training?epoch=0", lambda: epochs.press(next(keys)))
        row(
            "Playground: change score", "/playground", lambda: choose(page, "Score", next(scorings))
        )
        margins = "/top-k?view=margins"
        row("Margins: draw again", margins, lambda: press(page, "Draw again"))
        row("Margins: before or after", margins, lambda: choose(page, "Training", next(moments)))


def depth(browser: Browser, home: Path, sizes: Sizes) -> None:
    """From a click on Depth to its first picture. Each server is new, and has nothing cached."""
    prepare([DEFAULT, COMPANION], "cpu")
    blank, times = blank_clicks(browser, home, sizes), []
    for _ in range(sizes.starts):
        with serve(home) as (address, _), new_page(browser) as page:
            open_run(page, address, DEFAULT)
            page.wait_for_timeout(READING_MS)
            began = time.perf_counter()
            go_to(page, "Depth")
            page.wait_for_function("document.querySelector('.CloudPlayer[data-drawn]')")
            times.append(1000 * (time.perf_counter() - began))
    report("Cora: Oversmoothing's first picture", times, blank)


def pubmed(browser: Browser, home: Path, sizes: Sizes) -> None:
    prepare([PUBMED], "cpu")
    blank = blank_clicks(browser, home, sizes)
    with serve(home) as (address, _), new_page(browser) as page:
        open_run(page, address, PUBMED)
        interactions(page, "pubmed", "PubMed", blank, sizes)


def memory(browser: Browser, home: Path, sizes: Sizes) -> None:
    prepare([DEFAULT, COMPANION], "cpu")
    count, nodes, megabytes = sizes.clicks_for_memory, some_nodes(gatviz.load("cora")), []
    with serve(home) as (address, server), new_page(browser) as page:
        open_run(page, address, DEFAULT)
        for turn in range(count + 1):
            show(page, next(nodes))
            settle(page)  # or Python would not learn of each in a quick series
            if turn % (count // 4) == 0:
                megabytes.append(f"{server.memory_info().rss / 1e6:.0f}")
    print(f"\nServer memory at each quarter of {count:,} clicks: {', '.join(megabytes)} MB")


def main() -> None:
    parts = {"start": cold_start, "clicks": clicks, "pages": pages, "depth": depth}
    parts |= {"pubmed": pubmed, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--quick", action="store_true", help="only to see that it works")
    arguments = parser.parse_args()
    for name in set(arguments.parts) - parts.keys():
        parser.error(f"there is no part {name!r}")
    with TemporaryDirectory() as folder, chromium() as browser:
        home = Path(os.environ.setdefault("GATVIZ_HOME", folder))
        use_local_data()
        print("| | median ms | 95th percentile | against blank |\n|---|---|---|---|")
        for name in arguments.parts or parts:
            parts[name](browser, home, QUICK if arguments.quick else Sizes())


if __name__ == "__main__":
    main()
