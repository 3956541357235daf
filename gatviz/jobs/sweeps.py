"""Sweeps: many runs on one graph. Stored runs are reused, and the rest train in parallel."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from numbers import Integral
from typing import TYPE_CHECKING, Any

from gatviz.analysis.studies import HEADLINE_SEEDS, interval, paired_difference, repeats
from gatviz.config import SETTINGS, Config
from gatviz.data.entries import presets_on
from gatviz.data.graph import Graph
from gatviz.data.splits import TEST, split_nodes
from gatviz.errors import InputError, quoted, refuse_unknown, warn_of
from gatviz.jobs.pool import Pool, as_completed
from gatviz.jobs.tasks import train_point
from gatviz.runs.names import as_trained, names_apart
from gatviz.runs.run import Run
from gatviz.store import runs
from gatviz.store.migration import migrate
from gatviz.store.summaries import MEASURES, Summary, note_summary, stored_summary
from gatviz.training.cost import cost_of, runs_at_once
from gatviz.training.threads import set_threads

if TYPE_CHECKING:
    import pandas as pd

MAX_SEEDS = 1000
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


def compare(
    graph: Graph,
    models: Iterable[str | Config],
    seeds: int = HEADLINE_SEEDS,
    *,
    device: str = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> "pd.DataFrame":
    """Train each model under several seeds, and return how far it leads the first model.

    The table has a row for each model. `mean` is its test accuracy, and `low` and `high` are the
    95% interval of that mean. `difference`, `difference_low` and `difference_high` compare it with
    the first model, seed by seed. If that interval holds 0, the seeds could explain the difference.

    Each seed has its own starting weights and its own split, which all the models share. Runs are
    stored as in `sweep`.

    Args:
        graph: From `gatviz.load` or `gatviz.from_pyg`.
        models: Presets' names or Configs, such as ["mlp", gatviz.preset("gat", layers=3)].
        seeds: How many seeds to train each model under, at least 2.
        device: As for `sweep`, as are `workers` and `scheduler`.
        settings: Fields of Config that apply to every model, such as `noise=1`.
    """
    if not isinstance(graph, Graph):
        raise InputError("compare takes a Graph first. Get one from gatviz.load or from_pyg.")
    if isinstance(models, str) or not isinstance(models, Iterable):
        raise InputError("compare takes a Graph and a list of models, such as ['mlp', 'gat'].")
    refuse_unknown("setting", settings, SETTINGS)
    refuse_seed_settings(settings)
    models, presets = list(models), presets_on(graph)
    if not all(isinstance(each, str | Config) for each in models):
        raise InputError(
            "compare trains gatviz's own networks, so it takes presets' names or Configs. For a "
            "model of your own, record it with from_model and try what_if(run, uniform=True)."
        )
    configs = [
        presets.resolved(replace(each, **settings))
        if isinstance(each, Config)
        else presets.config(each, **settings)
        for each in models
    ]
    runs_of = paired_runs(graph, configs, seeds)
    warn_of(graph.doubts)
    found = dict(summaries(graph, list(chain(*runs_of)), device, workers, scheduler))
    if problem := runs.why_unwritten():
        warn_of([f"{NOT_STORED} {problem}"])
    described = names_apart(presets, list(map(as_trained, configs)))
    names = [x if isinstance(x, str) else text for x, text in zip(models, described, strict=True)]
    return comparison_table(names, runs_of, found)


def refuse_seed_settings(names: Iterable[str]) -> None:
    if name := next((each for each in names if each in ("seed", "data_seed")), None):
        raise InputError(f"compare sets {name} itself, to 0, 1, 2 and so on. Say how many seeds.")


def paired_runs(graph: Graph, configs: Sequence[Config], seeds: int) -> list[list[Config]]:
    """Return each model's config under each seed, or refuse if the runs could not be paired."""
    if isinstance(seeds, bool) or not isinstance(seeds, Integral) or not 2 <= seeds <= MAX_SEEDS:
        raise InputError(
            f"seeds must be a whole number from 2 to {MAX_SEEDS}, not {quoted(seeds)}."
        )
    if not configs:
        raise InputError("compare needs at least one model, such as ['mlp', 'gat'].")
    if len(splits := dict.fromkeys(config.split for config in configs)) > 1:
        raise InputError(
            f"The models use different splits ({', '.join(splits)}), so their accuracies do not "
            f"compare. Choose one for all, as with split={configs[0].split!r}."
        )
    if not (split_nodes(graph, configs[0]) == TEST).any():
        raise InputError(f"The split {configs[0].split!r} has no test nodes. Choose another split.")
    return [repeats(config, seeds) for config in configs]


def comparison_table(
    names: Sequence[str], runs_of: Sequence[Sequence[Config]], found: dict[Config, Summary]
) -> "pd.DataFrame":
    """Return the table of `compare`. A mean without a failed run would flatter it, so refuse."""
    import pandas as pd

    rows, accuracies = [], []
    for name, configs in zip(names, runs_of, strict=True):
        for config in configs:
            if error := found[config].get("error"):
                raise InputError(f"{name} failed under seed {config.seed}. {error}")
        accuracies.append([found[config]["test_accuracy"] for config in configs])
        own, lead = interval(accuracies[-1]), paired_difference(accuracies[-1], accuracies[0])
        rows.append((name, own.mean, own.low, own.high, lead.mean, lead.low, lead.high))
    columns = ["model", "mean", "low", "high", "difference", "difference_low", "difference_high"]
    return pd.DataFrame(rows, columns=columns)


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
