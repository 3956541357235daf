"""Large graphs: what each view costs, and the memory estimate beside the peak. `speed` runs it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, TypeVar

import psutil

import gatviz
from benchmarks.setup import synthetic
from gatviz.analysis.edits import accuracy_without_each_head
from gatviz.draw.blocks import Pending, Section
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.screens.registry import SCREENS
from gatviz.state.state import State
from gatviz.store.cache import NotReadyError
from gatviz.store.held import HeldRuns
from gatviz.training.cost import PROCESS_GIGABYTES, cost_of

Result = TypeVar("Result")

VIEWS = (
    "home", "explore", "arithmetic", "heads", "trust", "kept", "margins", "layers", "diffusion",
    "two-runs",
)  # fmt: skip
VIEW_GRAPHS = {  # nodes, links, and further links of the node on show
    "A hub of 50,000": (50_001, 0, 50_000),
    "100,000 nodes": (100_000, 500_000, 0),
}
MEMORY_CASES: list[tuple[tuple[int, ...], str, dict[str, Any]]] = [
    ((500_000, 2_500_000), "cgat", {}),
    ((500_000, 5_000_000), "gat", {"heads": 1, "output_heads": 1, "root_weight": True}),
    ((50_000, 2_500_000), "cgat", {}),
    ((50_000, 250_000), "cgat", {"layers": 8}),
    ((100_000, 500_000), "gcn", {}),
]


class Peak:
    """How far the process's resident memory rises while this is entered."""

    def __enter__(self) -> Self:
        self.megabytes, self._start, self._ended = 0.0, self._now(), threading.Event()
        self._watcher = threading.Thread(target=self._watch)
        self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        self._watcher.join()

    def _watch(self) -> None:
        while not self._ended.wait(0.005):
            self.megabytes = max(self.megabytes, self._now() - self._start)

    def _now(self) -> float:
        return float(psutil.Process().memory_info().rss / 1e6)


class FirstPicture(Context):
    """As the app's first page, which does not wait for what lies below the fold."""

    def section(self, name: str, title: str, make: Any) -> Section:
        return Section(name, title, None, Pending())

    def ask(self, question: Callable[..., Result], *arguments: Any, **more: Any) -> Result:
        if question is accuracy_without_each_head:  # Heads fills that in when it comes
            raise NotReadyError
        return super().ask(question, *arguments, **more)


def in_own_process(function: Callable[..., Result], *arguments: Any) -> Result:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def views() -> None:
    for title, shape in VIEW_GRAPHS.items():
        graph = synthetic(*shape)
        runs = [gatviz.train(graph, name, "cpu", epochs=2) for name in ("cgat", "gat")]
        print(f"\n| {title} | First picture, CPU s | Whole page | MB more | KB sent |")
        print("|---" * 5 + "|")
        for view in VIEWS:
            first, _ = _compose(FirstPicture, view, runs)
            with Peak() as peak:
                whole, kilobytes = _compose(Context, view, runs)
            figures = f"{first:.1f} | {whole:.1f} | {peak.megabytes:.0f} | {kilobytes:.0f}"
            print(f"| {SCREENS[view].title} | {figures} |", flush=True)


def _compose(kind: type[Context], view: str, runs: list[Run]) -> tuple[float, float]:
    """CPU seconds and kilobytes, from copies of the runs that have worked nothing out yet."""
    held = HeldRuns([replace(run) for run in runs])
    one, other = held.requests
    state = State(view=view, run=one, versus=other, nodes=("0",), network="own")
    began = time.process_time()
    page = compose(kind(state, held, runs[0].graph, held.run(one)))
    texts = [str(page.as_json()), *(x.text() for x in page.parts.values() if not x.is_lazy)]
    return time.process_time() - began, sum(map(len, texts)) / 1e3


def memory_estimates() -> None:
    print(
        "\n| Synthetic: nodes, links | Model | Estimate, GB | Peak | Ratio |\n" + "|---" * 5 + "|"
    )
    for shape, preset, settings in MEMORY_CASES:
        estimate, peak = in_own_process(_estimate_and_peak, shape, preset, settings)
        model = ", ".join([f"`{preset}`", *(f"{key}={x}" for key, x in settings.items())])
        figures = f"{estimate:.1f} | {peak:.1f} | {estimate / peak:.2f}"
        print(f"| {shape[0]:,}, {shape[1]:,} | {model} | {figures} |", flush=True)


def _estimate_and_peak(
    shape: tuple[int, ...], preset: str, settings: dict[str, Any]
) -> tuple[float, float]:
    """Of the whole process, from making the graph to saving the run."""
    before = psutil.Process().memory_info().rss / 1e9
    with Peak() as peak, TemporaryDirectory() as folder:
        run = gatviz.train(synthetic(*shape), preset, "cpu", epochs=2, **settings)
        run.save(Path(folder, "run.gatviz"))
    estimate = PROCESS_GIGABYTES + cost_of(run.graph, run.network_config).gigabytes
    return estimate, before + peak.megabytes / 1e3
