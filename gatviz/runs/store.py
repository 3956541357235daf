"""Finished runs on disk, found again by their graph and settings."""

import hashlib
import json
import uuid
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from gatviz.config import Config
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.file import config_in, save_run
from gatviz.runs.run import Run

ALGORITHM = 1  # raise it when the same graph and config would train to another result


def path_for(graph: Graph, config: Config) -> Path:
    digest = hashlib.sha256(json.dumps(asdict(config), sort_keys=True).encode()).hexdigest()
    return _folder(graph) / f"{digest[:32]}.gatviz"


def configs_for(graph: Graph) -> list[Config]:
    """The settings of every finished run on this graph."""
    found = map(_config_in, sorted(_folder(graph).glob("[0-9a-f]*.gatviz")))
    return [config for config in found if config]


@lru_cache(maxsize=4096)
def _config_in(path: Path) -> Config | None:
    with suppress(*archive.DAMAGE):
        return config_in(path)
    return None


def _folder(graph: Graph) -> Path:
    return archive.home() / "runs" / f"{graph.fingerprint[:24]}-{ALGORITHM}"


def keep(run: Run) -> Path:
    """Store a run. One that was stopped never answers for its settings, so it gets its own name."""
    path = path_for(run.graph, run.config)
    if run.stopped:
        path = path.with_stem(f"stopped-{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The folder {path.parent} cannot be made: {error.strerror}. "
            "Set GATVIZ_HOME to a folder that can be written to."
        ) from error
    save_run(run, path)
    return path
