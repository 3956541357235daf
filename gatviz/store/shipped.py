"""Results that ship with gatviz, so that the default Ablation and depth sweep open at once.

`python -m benchmarks.results` writes the file. Accuracies run from 0 to 1.
"""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from gatviz.config import Config
from gatviz.data.entries import presets_on
from gatviz.data.graph import Graph
from gatviz.store import runs
from gatviz.store.summaries import SUMMARISED, Summary

FILE = Path(__file__).with_name("shipped.json")


def shipped_summary(graph: Graph, config: Config) -> Summary | None:
    contents = _read(FILE)
    if contents["algorithm"] != runs.ALGORITHM:  # the same settings now train to another result
        return None
    values = contents["graphs"].get(graph.fingerprint, {}).get(_name(graph, config))
    return dict(zip(SUMMARISED, values, strict=True)) if values else None


def shipped_method() -> str:
    """Return one sentence that gives the command, hardware and versions behind the results."""
    return str(_read(FILE)["method"])


def shipped_comparison() -> list[dict[str, Any]]:
    """Return the comparison of models on test nodes, as a dict for each data set and noise.

    Each dict holds `data`, `title`, `noise`, `seeds`, the mean `accuracy` by model name, and
    `differences`. A difference has a `model`, the model that it is compared `against`,
    `is_within_spread`, and the fields of an `Interval`.
    """
    return deepcopy(_read(FILE)["comparison"])


def write_shipped(
    graph: Graph, summaries: dict[Config, Summary], comparison: list[dict[str, Any]], method: str
) -> None:
    rows = {
        _name(graph, config): [summary[measure] for measure in SUMMARISED]
        for config, summary in summaries.items()
    }
    contents = {
        "method": method,
        "algorithm": runs.ALGORITHM,
        "comparison": comparison,
        "graphs": {graph.fingerprint: rows},
    }
    rounded = json.loads(json.dumps(contents), parse_float=lambda text: float(f"{float(text):.6g}"))
    FILE.write_text(json.dumps(rounded, separators=(",", ":")) + "\n", encoding="utf-8")
    _read.cache_clear()


def _name(graph: Graph, config: Config) -> str:
    """Return a result's key. It depends only on the settings, never on what is in the store."""
    return runs.digest(presets_on(graph).resolved(config))


@cache
def _read(file: Path) -> dict[str, Any]:
    return json.loads(file.read_bytes())
