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
    """One sentence: the command, the hardware and the versions."""
    return str(_read(FILE)["method"])


def shipped_comparison() -> list[dict[str, Any]]:
    """A dict for each data set and noise, on test nodes.

    It holds `data`, `title`, `noise`, `seeds`, the mean `accuracy` by model name, and
    `differences`: each a `model`, what it is held `against`, `is_within_spread`, and the fields
    of an `Interval`.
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
    """Only the settings count, so that nothing in this machine's store can hide a result."""
    return runs.digest(presets_on(graph).resolved(config))


@cache
def _read(file: Path) -> dict[str, Any]:
    return json.loads(file.read_bytes())
