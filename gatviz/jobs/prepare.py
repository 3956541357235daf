"""`gatviz prepare`: train many runs ahead of time, and pin them so that they are never evicted."""

import sys

from tqdm import tqdm

from gatviz.config import Config
from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.data.layout import ensure_positions
from gatviz.errors import InputError
from gatviz.jobs.sweeps import summaries
from gatviz.store import datasets, runs
from gatviz.store.migration import migrate
from gatviz.store.work import Request
from gatviz.training.cost import cost_of


def prepare(requests: list[Request], device: str) -> int:
    """Train the missing runs, and return how many runs are ready.

    A graph that cannot be downloaded, or a run that fails, is reported and skipped.
    """
    migrate()  # before anything is looked for
    graphs: dict[str, Graph] = {}
    work: dict[Graph, list[Config]] = {}
    for name in dict.fromkeys(request.data for request in requests):
        try:
            graph = graphs[name] = datasets.open_graph(name)
        except InputError as error:
            print(f"The steps on {datasets.title_of(name)} are left out. {error}", file=sys.stderr)
            continue
        ensure_positions(graph)
        work[graph] = [request.config for request in requests if request.data == name]

    _add_frames(work, device)
    cost = {}  # only of the missing runs, so that stored ones do not distort the time remaining
    for graph, configs in work.items():
        for config in configs:
            runs.pin(graph, config)
            if not disk.exists(runs.path_for(graph, config, device)):
                cost[graph, config] = cost_of(graph, config).seconds
    ready = 0
    style = "{l_bar}{bar}| {elapsed} gone, {remaining} to go"
    with tqdm(
        desc="Training", total=sum(cost.values()), bar_format=style, smoothing=0, disable=None
    ) as bar:
        for graph, configs in work.items():
            for config, summary in summaries(graph, configs, device, None, None):
                if failure := summary.get("error"):
                    bar.write(f"A run on {graph.title} is left out. {failure}", file=sys.stderr)
                else:
                    ready += 1
                bar.update(min(cost.get((graph, config), 0), sum(cost.values()) - bar.n))
    return ready


def _add_frames(work: dict[Graph, list[Config]], device: str) -> None:
    """Train again each stored run that has no frames of its training."""
    lacking = [
        (graph, config)
        for graph, configs in work.items()
        for config in configs
        if runs.lacks_frames(runs.path_for(graph, config, device))
    ]
    if not lacking:
        return
    from gatviz.training.loop import train  # This loads torch, which takes seconds.

    for graph, config in tqdm(lacking, "Adding frames", disable=None):
        runs.keep(train(graph, config, device))
