"""The `gatviz` command."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path

from gatviz import __version__
from gatviz.config import PRESETS, SETTINGS, Config, preset
from gatviz.errors import InputError

MAX_SWEEP = 10_000


def main(argv: Sequence[str] | None = None) -> int:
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
    commands = parser.add_subparsers(title="commands")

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
    sweep.add_argument("--workers", type=int, help="runs at once (default: one for each core)")
    sweep.add_argument("--scheduler", metavar="ADDRESS", help="train on this Dask cluster")
    _add_run_options(sweep)
    return parser


def _add_run_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--data", default="cora", help="a catalogue name (default: cora)")
    command.add_argument("--preset", default="cgat", help=f"{', '.join(PRESETS)} (default: cgat)")
    command.add_argument("--device", default="auto", help="auto, cpu, cuda, cuda:N or mps")
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    settings = command.add_argument_group("settings, which override the preset's")
    for name, setting in SETTINGS.items():
        settings.add_argument(
            f"--{name.replace('_', '-')}", metavar="X", help=f"{setting.help} ({setting.accepts})"
        )


def _open_app(arguments: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    package = Path(__file__).parent
    in_wheel = package / "app" / "app.py"
    streamlit(["run", str(in_wheel if in_wheel.exists() else package.parent / "app.py")])


def _given(arguments: argparse.Namespace) -> dict[str, str]:
    names = ("preset", *SETTINGS)
    return {name: text for name in names if (text := getattr(arguments, name)) is not None}


def _config(texts: dict[str, str]) -> Config:
    overrides = {name: SETTINGS[name].parse(name, texts[name]) for name in texts.keys() & SETTINGS}
    return preset(texts["preset"].strip().lower(), **overrides)


def _sweep(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from gatviz.analysis.sweeps import as_table, summaries
    from gatviz.data.catalogue import load

    lists = {name: text.split(",") for name, text in _given(arguments).items()}
    if (size := math.prod(map(len, lists.values()))) > MAX_SWEEP:
        raise InputError(f"That makes {size:,} runs, and a sweep takes at most {MAX_SWEEP:,}.")
    rows = [dict(zip(lists, texts, strict=True)) for texts in product(*lists.values())]
    configs = [_config(row) for row in rows]
    where = arguments.device, arguments.workers, arguments.scheduler
    found = summaries(load(arguments.data), configs, *where)
    bar = tqdm(found, total=len(set(configs)), unit="run", disable=None, leave=False)
    table = as_table(configs, dict(iter(bar)))
    table.insert(0, "preset", [row["preset"].strip().lower() for row in rows])
    if arguments.json:
        print(table.to_json(orient="records", double_precision=15))
    else:
        print(table.to_csv(index=False, lineterminator="\n"), end="")
    if failed := table["error"].count():
        raise InputError(f"{failed} of {len(table)} runs failed. The error column says why.")


def _train(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from gatviz.data.catalogue import load

    config, graph = _config(_given(arguments)), load(arguments.data)
    if arguments.save and not arguments.save.parent.is_dir():
        raise InputError(f"There is no folder {arguments.save.parent} to save in. Make it first.")

    from gatviz.training.loop import train_watched

    with tqdm(total=config.epochs, unit="epoch", disable=None, leave=False) as bar:

        def watch(measures: dict[str, float]) -> bool:
            bar.set_postfix(loss=measures["loss"], val=measures["val_accuracy"], refresh=False)
            bar.update()
            return True

        run = train_watched(graph, config, arguments.device, watch)

    accuracy = {part: None if math.isnan(x) else x for part, x in run.accuracy.items()}
    epochs = len(run.history["loss"])
    if arguments.json:
        facts = {"data": arguments.data, "accuracy": accuracy, "device": run.device}
        facts |= {"epochs_run": epochs, "best_epoch": run.best_epoch, "config": asdict(config)}
        print(json.dumps(facts))
    else:
        print(f"{graph.title}, on {run.device}: kept epoch {run.best_epoch} of {epochs}")
        print("Accuracy:", ", ".join(f"{k} {x:.1%}" for k, x in accuracy.items() if x is not None))
    if arguments.save:
        run.save(arguments.save)
