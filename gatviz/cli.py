"""The `gatviz` command."""

import argparse
import io
import json
import math
import os
import signal
import sys
import tempfile
import threading
import uuid
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from itertools import chain, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gatviz import __version__
from gatviz.config import SETTINGS, Config
from gatviz.errors import InputError, InputWarning
from gatviz.presets import PRESETS

if TYPE_CHECKING:
    import pandas as pd

    from gatviz.data.graph import Graph
    from gatviz.runs.run import Run
    from gatviz.store.summaries import Summary

MAX_SWEEP = 10_000
INTERRUPTED = {"error": "The sweep was interrupted before this run finished."}
DEVICES = "auto, cpu, cuda, cuda:N or mps"
DATA_FLAGS: dict[str, dict[str, Any]] = {  # by `load`'s keyword
    "label": {"metavar": "COLUMN", "help": "the column of a node's class"},
    "id": {"metavar": "COLUMN", "help": "the column of a node's id"},
    "name": {"metavar": "COLUMN", "help": "the column of a node's name"},
    "split_column": {"metavar": "COLUMN", "help": "the column that says train, val or test"},
    "source": {"metavar": "COLUMN", "help": "the column where an edge begins"},
    "target": {"metavar": "COLUMN", "help": "the column where an edge ends"},
    "features": {"metavar": "COLUMN", "nargs": "*", "help": "the feature columns"},
    "text": {"metavar": "COLUMN", "nargs": "*", "help": "the columns to turn into words"},
    "unlabelled": {"metavar": "VALUE", "nargs": "*", "help": "the values that mean no class"},
    "outside": {"choices": ("drop", "keep"), "help": "what becomes of edges to unknown ids"},
    "pool": {"metavar": "N", "type": int, "help": "merge the classes that have fewer than N nodes"},
    "header": {"metavar": "FILE", "nargs": "*", "help": "the files that begin with a header"},
    "encoding": {"metavar": "NAME", "help": "the encoding of the text files, such as cp1251"},
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a cp1252 console lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
    except InputError as error:
        print(f"gatviz: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gatviz", description="With no command, open the app.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"gatviz {__version__}")
    parser.set_defaults(command=_open_app)
    parser.add_argument("--host", help="listen on this address; 0.0.0.0 serves a class")
    parser.add_argument(
        "--shared", action="store_true", help="cap what visitors may ask, on loopback too"
    )
    parser.add_argument("--no-uploads", action="store_true", help="turn uploads off")
    parser.add_argument("--lessons", metavar="FOLDER", type=Path, help="add this folder's lessons")
    commands = parser.add_subparsers(title="commands")

    opener = commands.add_parser("open", help="open a saved run in the app", allow_abbrev=False)
    opener.set_defaults(command=_open_run)
    opener.add_argument("file", metavar="FILE", type=Path)

    about = "train every run that the lessons need"
    prepare = commands.add_parser("prepare", help=about, allow_abbrev=False)
    prepare.set_defaults(command=_prepare)
    prepare.add_argument("--lessons", metavar="FOLDER", type=Path, default=argparse.SUPPRESS)
    prepare.add_argument("--device", default="auto", help=DEVICES)

    about = "verify the installation and a device"
    check = commands.add_parser("check", help=about, allow_abbrev=False)
    check.set_defaults(command=_check)
    check.add_argument("--device", default="auto", help=DEVICES)
    check.add_argument("--json", action="store_true", help="print the findings as JSON")

    about = "write a course site that needs no Python"
    export = commands.add_parser("export", help=about, allow_abbrev=False)
    export.set_defaults(command=_export)
    export.add_argument("folder", metavar="FOLDER", type=Path)
    export.add_argument("--lessons", metavar="FOLDER", type=Path, default=argparse.SUPPRESS)

    train = commands.add_parser("train", help="train one model", allow_abbrev=False)
    train.set_defaults(command=_train)
    train.add_argument("--save", metavar="FILE", type=Path, help="write the run to this file")
    _add_run_options(train)

    sweep = commands.add_parser(
        "sweep",
        help="train every combination of some settings",
        description="--preset and each setting take a list, as in --layers 1,2,4. Prints CSV.",
        allow_abbrev=False,
    )
    sweep.set_defaults(command=_sweep)

    compare = commands.add_parser(
        "compare",
        help="compare models over paired seeds",
        description="--preset and each setting take a list, and each combination is a model. "
        "Prints CSV: each model's test accuracy and its lead over the first, with 95% intervals.",
        allow_abbrev=False,
    )
    compare.set_defaults(command=_compare)
    about = "how many seeds, each with its own weights and split (default: 10)"
    compare.add_argument("--seeds", type=int, default=10, help=about)

    for command, preset in ((sweep, "cgat"), (compare, "mlp,gcn,gat")):
        command.add_argument(
            "--workers", type=int, help="runs at once (default: one for each core)"
        )
        command.add_argument("--scheduler", metavar="ADDRESS", help="train on this Dask cluster")
        _add_run_options(command, preset)
    return parser


def _add_run_options(command: argparse.ArgumentParser, preset: str = "cgat") -> None:
    about = "a catalogue name (default: cora), or your own files"
    command.add_argument("--data", nargs="+", action="extend", metavar="X", help=about)
    data = command.add_argument_group("how to read your files, where the guess is wrong")
    for name, options in DATA_FLAGS.items():
        data.add_argument(f"--{name.replace('_', '-')}", **options)
    command.add_argument(
        "--preset", default=preset, help=f"{', '.join(PRESETS)} (default: {preset})"
    )
    command.add_argument("--device", default="auto", help=DEVICES)
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    settings = command.add_argument_group("settings, which override the preset's")
    for name, setting in SETTINGS.items():
        settings.add_argument(
            f"--{name.replace('_', '-')}", metavar="X", help=f"{setting.help} ({setting.accepts})"
        )


def _open_app(arguments: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    _add_lessons(arguments.lessons)
    settings = {
        "STREAMLIT_SERVER_ADDRESS": arguments.host,
        "GATVIZ_SHARED": "1" if arguments.shared else None,
        "GATVIZ_NO_UPLOADS": "1" if arguments.no_uploads else None,
    }
    os.environ.update({name: value for name, value in settings.items() if value})
    package = Path(__file__).parent
    in_wheel = package / "app" / "app.py"
    streamlit(["run", str(in_wheel if in_wheel.exists() else package.parent / "app.py")])


def _open_run(arguments: argparse.Namespace) -> None:
    from gatviz.runs.file import load_run
    from gatviz.store import uploads

    run = load_run(arguments.file)
    name = uploads.keep(uploads.COMMAND, run.graph, run, file_name=Path(arguments.file).name)
    os.environ["GATVIZ_OPENED"] = name
    _open_app(arguments)


def _prepare(arguments: argparse.Namespace) -> None:
    from gatviz.data import disk
    from gatviz.jobs.prepare import prepare
    from gatviz.lessons.card import check_lessons
    from gatviz.lessons.needs import needed
    from gatviz.store.cache import RunCache
    from gatviz.store.runs import why_unwritten

    _add_lessons(arguments.lessons)
    with disk.writing_in(disk.cache_folder()):  # filling the cache is all that this command does
        disk.probe(disk.cache_folder())
    ready = prepare(needed(), arguments.device)
    if problem := why_unwritten():
        raise InputError(problem)
    check_lessons(RunCache())
    print(f"{ready} runs are ready in {disk.cache_folder()}.")


def _export(arguments: argparse.Namespace) -> None:
    from gatviz.export.site import export_site

    _add_lessons(arguments.lessons)
    size = export_site(arguments.folder)
    print(
        f"The site is ready, and takes {size / 1e6:.0f} MB. It carries its graphs' features and "
        f"its models' parameters. Open {arguments.folder / 'index.html'}."
    )


def _check(arguments: argparse.Namespace) -> None:
    from gatviz.jobs.check import check

    found = check(arguments.device)
    if arguments.json:
        print(json.dumps(asdict(found)))
    else:
        for name, text in found.lines().items():
            print(f"{name:<10} {text}")
    if found.problems:
        raise InputError(" ".join(found.problems))
    if not arguments.json:
        print("Every check passed.")


def _add_lessons(folder: Path | None) -> None:
    if folder:
        if not any(folder.glob("*.toml")):
            raise InputError(f"There is no lesson (a .toml file) in {folder}.")
        os.environ["GATVIZ_LESSONS"] = str(folder.resolve())


def _graph(arguments: argparse.Namespace) -> "Graph":
    """Load the graph that the flags describe, and print how the user's own files were read."""
    from gatviz.reading.loading import load

    sources = arguments.data or ["cora"]
    choices = {name.removesuffix("_column"): getattr(arguments, name) for name in DATA_FLAGS}
    with warnings.catch_warnings(category=InputWarning, action="ignore"):  # the notes tell them
        graph = load(*sources, **choices)
    if len(sources) > 1 or not graph.catalogue:
        _tell(graph.notes)
    return graph


def _tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _given(arguments: argparse.Namespace) -> dict[str, str]:
    """Return the preset and the settings that were given as flags, as text."""
    names = ("preset", *SETTINGS)
    return {name: text for name in names if (text := getattr(arguments, name)) is not None}


def _config(graph: "Graph", texts: dict[str, str]) -> Config:
    from gatviz.data.entries import presets_on

    overrides = {x: SETTINGS[x].parse(x, text) for x, text in texts.items() if x in SETTINGS}
    return presets_on(graph).config(texts["preset"].strip().lower(), **overrides)


def _combinations(arguments: argparse.Namespace, seeds: int = 1) -> list[dict[str, str]]:
    """Return every combination of the lists that --preset and the settings were given."""
    lists = {name: text.split(",") for name, text in _given(arguments).items()}
    if (size := seeds * math.prod(map(len, lists.values()))) > MAX_SWEEP:
        raise InputError(f"That makes {size:,} runs, and a sweep takes at most {MAX_SWEEP:,}.")
    return [dict(zip(lists, texts, strict=True)) for texts in product(*lists.values())]


def _train_all(
    graph: "Graph", configs: list[Config], arguments: argparse.Namespace
) -> dict[Config, "Summary"]:
    """Train with a progress bar. After Ctrl-C, the unfinished runs are marked INTERRUPTED."""
    from tqdm import tqdm

    from gatviz.jobs.sweeps import NOT_STORED, summaries
    from gatviz.store.runs import why_unwritten

    where = arguments.device, arguments.workers, arguments.scheduler
    found = dict.fromkeys(configs, INTERRUPTED)
    with suppress(KeyboardInterrupt), closing(summaries(graph, configs, *where)) as results:
        found.update(iter(tqdm(results, total=len(found), unit="run", disable=None, leave=False)))
    if problem := why_unwritten():
        _tell([f"{NOT_STORED} {problem}"])
    return found


def _print_table(table: "pd.DataFrame", as_json: bool) -> None:
    if as_json:
        print(table.to_json(orient="records", double_precision=15))
    else:
        print(table.to_csv(index=False, lineterminator="\n"), end="")


def _sweep(arguments: argparse.Namespace) -> None:
    from gatviz.jobs.sweeps import as_table

    graph, rows = _graph(arguments), _combinations(arguments)
    configs = [_config(graph, row) for row in rows]
    found = _train_all(graph, configs, arguments)
    table = as_table(configs, found)
    table.insert(0, "preset", [row["preset"].strip().lower() for row in rows])
    _print_table(table, arguments.json)
    if INTERRUPTED in found.values():
        raise KeyboardInterrupt
    if failed := table["error"].count():
        raise InputError(f"{failed} of {len(table)} runs failed. The error column says why.")


def _compare(arguments: argparse.Namespace) -> None:
    from gatviz.jobs.sweeps import comparison_table, paired_runs, refuse_seed_settings

    refuse_seed_settings(_given(arguments))
    graph, rows = _graph(arguments), _combinations(arguments, max(arguments.seeds, 1))
    runs_of = paired_runs(graph, [_config(graph, row) for row in rows], arguments.seeds)
    found = _train_all(graph, list(chain(*runs_of)), arguments)
    if INTERRUPTED in found.values():
        raise KeyboardInterrupt
    varied = [name for name, text in _given(arguments).items() if "," in text and name != "preset"]
    names = [
        " ".join([row["preset"].strip().lower(), *(f"{x}={row[x].strip()}" for x in varied)])
        for row in rows
    ]
    _print_table(comparison_table(names, runs_of, found), arguments.json)


def _train(arguments: argparse.Namespace) -> None:
    from gatviz.data.disk import check_saving

    graph = _graph(arguments)
    config = _config(graph, _given(arguments))
    if arguments.save:
        check_saving(arguments.save)
    run = _train_until_ctrl_c(graph, config, arguments.device)
    _tell(run.notes)
    try:
        _print_result(run, arguments.json)
    finally:  # the output may be a pipe that has closed
        if arguments.save:
            _save(run, arguments.save)
    if run.stopped:
        raise KeyboardInterrupt


def _train_until_ctrl_c(graph: "Graph", config: Config, device: str) -> "Run":
    """Train with a progress bar. After the first epoch, Ctrl-C does what Stop does in the app."""
    from tqdm import tqdm

    from gatviz.data.splits import VAL, split_nodes
    from gatviz.draw.words import accuracy_text
    from gatviz.training.loop import train_watched

    nodes = int((split_nodes(graph, config) == VAL).sum())
    usual, is_stopping = signal.getsignal(signal.SIGINT), False
    # A shell's background job ignores Ctrl-C, and only the main thread can take a signal.
    is_interruptible = callable(usual) and threading.current_thread() is threading.main_thread()

    def stop(*_: object) -> None:
        nonlocal is_stopping
        is_stopping = True
        signal.signal(signal.SIGINT, usual)  # so a second Ctrl-C waits for nothing

    def watch(measures: dict[str, float]) -> bool:
        if is_interruptible and not is_stopping:
            signal.signal(signal.SIGINT, stop)
        accuracy = accuracy_text(measures["val_accuracy"], nodes)
        bar.set_postfix(loss=measures["loss"], val=accuracy, refresh=False)
        bar.update()
        return not is_stopping

    with tqdm(total=config.epochs, unit="epoch", disable=None, leave=False) as bar:
        try:
            return train_watched(graph, config, device, watch)
        finally:
            if signal.getsignal(signal.SIGINT) is stop:
                signal.signal(signal.SIGINT, usual)


def _print_result(run: "Run", as_json: bool) -> None:
    from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL
    from gatviz.draw.words import run_accuracy
    from gatviz.runs.names import full_name

    if as_json:
        accuracy = {part: None if math.isnan(x) else x for part, x in run.accuracy.items()}
        facts = {"data": run.graph.title, "accuracy": accuracy, "device": run.device}
        epochs = {"epochs_run": run.epochs, "best_epoch": run.best_epoch, "stopped": run.stopped}
        print(json.dumps(facts | epochs | {"config": asdict(run.network_config)}))
    else:
        print(f"{full_name(run)}, on {run.device}: kept epoch {run.best_epoch} of {run.epochs}")
        parts = filter(run.num_nodes_in, (TRAIN, VAL, TEST))
        print("Accuracy:", ", ".join(f"{SPLIT_NAMES[x]} {run_accuracy(run, x)}" for x in parts))


def _save(run: "Run", path: Path) -> None:
    """Save the run to `path`, or under another name if that is the only way to lose nothing.

    A stopped run never overwrites an existing file. If `path` cannot be written, other folders are
    tried.
    """
    from gatviz.data.disk import data_folder

    other = f"{path.stem}-{uuid.uuid4().hex[:8]}{path.suffix}"
    try:
        if run.stopped and path.exists():
            run.save(path.with_name(other))
            _tell([f"{path} is unchanged. The stopped run is in {path.with_name(other)}."])
        else:
            run.save(path)
    except InputError as error:
        for folder in (data_folder, Path.cwd, tempfile.gettempdir):
            with suppress(OSError, InputError):
                (place := Path(folder(), other)).parent.mkdir(parents=True, exist_ok=True)
                run.save(place)
                break
        else:
            raise
        raise InputError(f"{error} The run was saved as {place} instead.") from error
