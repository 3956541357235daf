"""Finished runs on disk, found again by their graph and settings."""

import hashlib
import json
import uuid
from dataclasses import asdict
from pathlib import Path

from gatviz.config import Config
from gatviz.data import archive
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.file import save_run
from gatviz.runs.run import Run

ALGORITHM = 1  # raise it when the same graph and config would train to another result


def path_for(graph: Graph, config: Config) -> Path:
    content = json.dumps([ALGORITHM, graph.fingerprint, asdict(config)], sort_keys=True)
    return archive.home() / "runs" / f"{hashlib.sha256(content.encode()).hexdigest()[:32]}.gatviz"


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
