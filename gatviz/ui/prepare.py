"""`gatviz prepare`: train what the lessons and the default sweep need, and keep it for good."""

import sys

from tqdm import tqdm

from gatviz.analysis.studies import USUAL_SEEDS, depth_sweep
from gatviz.analysis.sweeps import summaries
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions
from gatviz.errors import InputError
from gatviz.runs import shelf, store
from gatviz.training.cost import cost_of
from gatviz.ui.lessons.plan import lesson_files, read_lesson
from gatviz.ui.library import Request
from gatviz.ui.session import COMPANION, DEFAULT


def needed() -> list[Request]:
    steps = [step for path in lesson_files() for step in read_lesson(path).steps]
    sweep = depth_sweep(DEFAULT.config, noise=0, seeds=USUAL_SEEDS)
    requests = [DEFAULT, COMPANION, *(request for step in steps for request in step.requests)]
    return list(dict.fromkeys(requests + [Request(DEFAULT.data, config) for _, config in sweep]))


def prepare(requests: list[Request], device: str) -> int:
    """Returns how many runs are ready. A graph that cannot be fetched, or a run, is left out."""
    work: dict[Graph, list[Config]] = {}
    for name in dict.fromkeys(data for data, _ in requests):
        try:
            graph = shelf.open_graph(name)
        except InputError as error:
            print(f"The steps on {shelf.title_of(name)} are left out. {error}", file=sys.stderr)
            continue
        ensure_positions(graph)
        work[graph] = [config for data, config in requests if data == name]

    cost = {}  # of what is missing, so that the time remaining is not thrown by what is there
    for graph, configs in work.items():
        for config in configs:
            store.pin(graph, config)
            if not store.path_for(graph, config).exists():
                cost[graph, config] = cost_of(graph, config).seconds
    ready = 0
    look = "{l_bar}{bar}| {elapsed} gone, {remaining} to go"
    with tqdm(
        desc="Training", total=sum(cost.values()), bar_format=look, smoothing=0, disable=None
    ) as bar:
        for graph, configs in work.items():
            for config, summary in summaries(graph, configs, device, None, None):
                if failure := summary.get("error"):
                    bar.write(f"A run on {graph.title} is left out. {failure}", file=sys.stderr)
                ready += not failure
                bar.update(min(cost.get((graph, config), 0), sum(cost.values()) - bar.n))
    return ready
