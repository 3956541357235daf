"""Sweeps: many runs on one graph. Stored runs are reused, and the rest train in parallel."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

from gatviz.config import SETTINGS, Config
from gatviz.data.entries import presets_on
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted, warn_of
from gatviz.jobs.pool import Pool, as_completed
from gatviz.jobs.tasks import train_point
from gatviz.runs.run import Run
from gatviz.store import runs
from gatviz.store.migration import migrate
from gatviz.store.summaries import MEASURES, Summary, note_summary, stored_summary
from gatviz.training.cost import cost_of, runs_at_once
from gatviz.training.threads import set_threads

if TYPE_CHECKING:
    import pandas as pd

CONNECT_SECONDS = 10
NOT_STORED = "The runs were not stored, so a later sweep will train them again."


def sweep(
    graph: Graph,
    configs: Iterable[Config],
    *,
    device: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Train every config, and return a DataFrame with a row for each, in order.

    The columns are the config's fields, the accuracies, the collapse measures and `error`.
    Stored runs are reused and new ones stored, so an interrupted sweep resumes. A run that fails
    gets its message in `error`.

    Args:
        graph: From `gatviz.load` or `gatviz.from_pyg`.
        configs: The Configs to train, such as those from `gatviz.preset`.
        device: As for `train`.
        workers: How many runs train at once. The default is one for each core, or fewer if
            memory is short. On a GPU, it is one.
        scheduler: A Dask scheduler's address, to train on its cluster.
    """
    configs = list(configs)
    if not isinstance(graph, Graph) or not all(isinstance(each, Config) for each in configs):
        raise InputError("sweep takes a Graph and a list of Configs, such as gatviz.preset gives.")
    warn_of(graph.doubts)
    configs = [presets_on(graph).resolved(config) for config in configs]
    table = as_table(configs, dict(summaries(graph, configs, device, workers, scheduler)))
    if problem := runs.why_unwritten():
        warn_of([f"{NOT_STORED} {problem}"])
    return table


def as_table(configs: Sequence[Config], found: dict[Config, Summary]) -> "pd.DataFrame":
    import pandas as pd

    rows = [asdict(config) | found[config] for config in configs]
    whole = {name: "Int64" for name, kind in SETTINGS.items() if kind.optional and kind.kind is int}
    return pd.DataFrame(rows, columns=[*SETTINGS, *MEASURES, "error"]).astype(whole)


def summaries(
    graph: Graph, configs: Sequence[Config], device: str, workers: int | None, scheduler: str | None
) -> Generator[tuple[Config, Summary], None, None]:
    """Yield each distinct config with its summary, as soon as that is known."""
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise InputError(f"workers must be a whole number from 1, not {quoted(workers)}.")
    migrate()
    missing = []
    for config in dict.fromkeys(configs):
        if summary := stored_summary(graph, config, device):
            yield config, summary
        else:
            missing.append(config)
    if missing and scheduler:
        yield from _on_cluster(graph, missing, device, scheduler)
    elif missing:
        yield from _on_this_machine(graph, missing, device, workers)


def _on_this_machine(
    graph: Graph, configs: list[Config], device: str, workers: int | None
) -> Iterator[tuple[Config, Summary]]:
    if workers is None:
        from gatviz.training.devices import choose_device

        device = str(choose_device(device))
        largest = max(cost_of(graph, config).gigabytes for config in configs)
        workers = runs_at_once(largest) if device == "cpu" else 1
    pool = Pool(processes=min(workers, len(configs)))
    jobs = {pool.submit(partial(train_point, graph, config, device)): config for config in configs}
    try:
        for job in as_completed(jobs):
            yield jobs[job], job.result or {"error": job.error}
    finally:
        for job in jobs:
            job.cancel()
        pool.close()


def _on_cluster(
    graph: Graph, configs: list[Config], device: str, scheduler: str
) -> Iterator[tuple[Config, Summary]]:
    """Train on a Dask cluster. The runs are sent back and stored here, so no disk is shared."""
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask: pip install distributed.") from None
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {quoted(scheduler)}. Start one with `dask scheduler`."
        ) from error
    with client:
        # Sent as a task, not scattered: the scheduler can then replace a lost worker's copy.
        shared = client.submit(_same, graph, pure=False)
        pending = distributed.as_completed(loop=client.loop)
        config_of = {}
        for config in configs:
            future = client.submit(_train_remotely, shared, config, device, pure=False)
            config_of[future.key] = config
            pending.add(future)
        for future in pending:
            try:
                run = future.result()
            except Exception as error:  # the run's own, or Dask's for a task that kills workers
                yield config_of[future.key], {"error": str(error) or repr(error)}
            else:
                yield run.network_config, note_summary(run, runs.keep(run))
            future.release()


def _same(graph: Graph) -> Graph:
    return graph


def _train_remotely(graph: Graph, config: Config, device: str) -> Run:
    from gatviz.training.loop import train_watched

    set_threads(1)  # Dask gives out one task for each core
    return train_watched(graph, config, device, lambda measures: True)
