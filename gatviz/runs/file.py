"""Opening a run file, which `Run.save` writes. docs/architecture.md describes the format."""

from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from gatviz.config import Config
from gatviz.data import archive, disk
from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.data.limits import MAX_FEATURES
from gatviz.data.splits import SPLIT_NAMES
from gatviz.errors import InputError, UnreadableError, quoted
from gatviz.presets import Presets
from gatviz.runs.frames import Frames
from gatviz.runs.run import FORMAT, MAX_NAME, VERSION, Header, Run
from gatviz.runs.trace import HeadNumbers, LayerTrace, Trace


def load_run(path: str | PathLike[str]) -> Run:
    """Open a file that `Run.save` wrote. It holds no code, and its sizes are checked first.

    Args:
        path: A run file, written by this release or an earlier one.
    """
    if not isinstance(path, str | PathLike):
        raise InputError(f"load_run takes the name of a file, not {quoted(path)}.")
    if not disk.exists(Path(path)):
        raise InputError(f"There is no file {path}. Check the name and the folder.")
    try:
        return _checked(_from_record(archive.read(Path(path))))
    except InputError as error:
        raise type(error)(f"{path} cannot be opened. {error}") from error
    except archive.DAMAGE as error:
        raise InputError(
            f"{path} is not a gatviz run, or it is damaged ({error}). Save or train it again."
        ) from error


@lru_cache(maxsize=4096)
def header_in(path: Path) -> Header:
    """Read a stored run's Header without loading its large arrays.

    Caching by path is safe, because a file in the store gets a new name when its content changes.
    """
    try:
        facts, arrays = archive.read(path, only=("history/loss", "graph/public_splits"))
        if "edited_links" not in facts:  # as before version 0.3
            return load_run(path).header
        config = _config(facts, "graph/public_splits" in arrays)
        epochs = len(arrays.get("history/loss", ()))
        header = Header(config, facts["top_k"], epochs, facts["stopped"], *facts["edited_links"])
        changed, added = facts.get("edited_nodes", (0, 0))
        return header._replace(
            changed_nodes=changed,
            added_nodes=added,
            dropped_heads=_dropped_heads(facts),
            score_name=str(facts.get("score", "")),
            name=_name(facts),
            is_uniform=bool(facts.get("uniform")),
        )
    except UnreadableError:
        raise
    except archive.DAMAGE as error:
        raise InputError("A stored run is damaged. Remove it, or upload it again.") from error


def _config(facts: dict[str, Any], has_split: bool) -> Config | None:
    """Return the Config in a file's facts, or None for a recorded run.

    A file from before version 0.3 can say "public" for a graph that has no public split, so the
    config is resolved for its graph.
    """
    return Presets(has_split).resolved(Config(**facts["config"])) if facts["config"] else None


def _name(facts: dict[str, Any]) -> str:
    return str(facts.get("name", ""))[:MAX_NAME]


def _dropped_heads(facts: dict[str, Any]) -> HeadNumbers:
    return tuple((int(layer), int(head)) for layer, head in facts.get("dropped_heads", ()))


def _from_record(record: archive.Record) -> Run:
    facts, arrays = record
    if facts["format"] != FORMAT:
        raise ValueError("another format")
    if facts["version"] > VERSION:
        raise InputError(
            f"It has format version {facts['version']}, and this gatviz reads up to version "
            f"{VERSION}. Upgrade gatviz."
        )
    groups: dict[str, dict[str, np.ndarray]] = {}
    for name, array in arrays.items():
        group, key = name.split("/")
        groups.setdefault(group, {})[key] = array
    graph = Graph.from_record(facts["graph"], groups["graph"])
    original = None
    if "original_graph" in facts:
        original = Graph.from_record(facts["original_graph"], groups["original_graph"])
    original_edges = None
    if "original_edges" in groups:
        original_edges = Edges((original or graph).num_nodes, **groups["original_edges"])
    bypasses = {int(reader): x for reader, x in groups.get("bypasses", {}).items()}
    frames = Frames(**groups["frames"]) if "frames" in groups else None
    if "snapshots" in groups:
        frames = Frames.from_snapshots(groups["snapshots"], graph.num_nodes)
    return Run(
        graph=graph,
        config=_config(facts, graph.public_splits is not None),
        split=groups["nodes"]["split"],
        parameters=groups.get("weights", {}),
        history=groups.get("history", {}),
        trace=Trace(
            edges=Edges(graph.num_nodes, **groups["edges"]),
            layers=tuple(LayerTrace(**groups[f"layer{n + 1}"]) for n in range(facts["layers"])),
            logits=groups["nodes"]["logits"],
            top_k=facts["top_k"],
            entry=groups["nodes"].get("entry"),
            dropped_heads=_dropped_heads(facts),
            # Older files lack "stale". When they were written, a recorded model could not be run
            # again with a new K, so every recording with a K was stale.
            is_stale=bool(facts.get("stale", not facts["config"] and facts["top_k"])),
            bypasses=bypasses if facts.get("bypasses_measured") else None,
            is_uniform=bool(facts.get("uniform")),
        ),
        frames=frames,
        best_epoch=facts["best_epoch"],
        device=facts["device"],
        stopped=facts["stopped"],
        notes=tuple(facts.get("notes", ())),
        original_graph=original,
        original_edges=original_edges,
        score_name=str(facts.get("score", "")),
        name=_name(facts),
    )


def _checked(run: Run) -> Run:
    """Return the run if its arrays fit together, and raise ValueError if they do not.

    The file's checksum is not enough, because another program may have written the file.
    """
    graph, trace, edges = run.graph, run.trace, run.trace.edges
    nodes, count = graph.num_nodes, len(edges)
    if graph.features.shape[1] > MAX_FEATURES:  # a sparse matrix can claim any width
        raise ValueError(f"it claims {graph.features.shape[1]:,} features")
    shapes = [
        (run.split, "i", (nodes,)),
        (trace.logits, "f", (nodes, len(graph.classes))),
        *((x, "f", (nodes, reader)) for reader, x in (trace.bypasses or {}).items()),
    ]
    if graph.positions is not None:
        shapes.append((graph.positions, "f", (nodes, 2)))
    for layer in trace.layers:
        shapes += [(x, "f", (count, layer.heads)) for x in (layer.scores, layer.weights)]
        shapes.append((layer.kept, "b", (count, layer.heads)))
        shapes.append((layer.z, "f", (nodes, layer.heads, layer.z.shape[2])))
        shapes.append((layer.hidden, "f", (nodes, layer.hidden.shape[1])))
        if layer.root is not None:
            heads, channels = layer.z.shape[1:]
            is_averaged = layer.root.shape[1:] == (channels,)
            shapes.append((layer.root, "f", (nodes, channels if is_averaged else heads * channels)))
        if layer.readers is not None:
            shapes.append((layer.readers, "i", (layer.readers.size,)))
        if layer.is_hidden is not None:
            shapes.append((layer.is_hidden, "b", ()))
    texts = (graph.title, graph.noun, *graph.ids, *graph.classes, *(graph.names or ()))
    is_sound = (
        all((array.dtype.kind, array.shape) == (kind, shape) for array, kind, shape in shapes)
        and all(isinstance(text, str) for text in (*texts, *run.notes, *graph.doubts))
        and len(graph.names or graph.ids) == nodes
        and len(trace.layers) == (run.config.layers if run.config else max(len(trace.layers), 1))
        and np.isin(run.split, range(len(SPLIT_NAMES))).all()
        and all(_are_sound(each) for each in (edges, run.original_edges) if each is not None)
        and set(trace.dropped_heads) <= set(trace.heads)
        and run.trained_graph.ids == graph.ids[: run.trained_graph.num_nodes]
        and run.trained_graph.features.shape[1] == graph.features.shape[1]
        and _leads_to_the_output(trace)
        and (run.frames is None or _fit_the_run(run.frames, run))
        and set(trace.bypasses or ()) <= set(range(2, len(trace.layers) + 2))
    )
    if not is_sound:
        raise ValueError("its parts do not fit together")
    return run


def _are_sound(edges: Edges) -> bool:
    """Return whether the edges are well typed, name real nodes, and are sorted and distinct."""
    ends = edges.source, edges.target
    kinds = [(array.dtype.kind, array.shape) for array in (*ends, edges.added)]
    return (
        kinds == [(kind, (len(edges),)) for kind in "iib"]
        and all(((end >= 0) & (end < edges.num_nodes)).all() for end in ends)
        and bool((np.diff(edges.keys) > 0).all())
    )


def _fit_the_run(frames: Frames, run: Run) -> bool:
    """Return whether the frames name real epochs and nodes, and have a number for each."""

    def are_below(values: np.ndarray, limit: int) -> bool:
        if (values.dtype.kind, values.ndim) != ("i", 1):
            return False
        return bool((np.diff(values, prepend=-1, append=limit) > 0).all())

    epochs, targets, weights = frames.epochs, frames.targets, frames.weights
    nodes, probabilities = frames.nodes, frames.probabilities
    if not (are_below(epochs, run.epochs + 1) and are_below(targets, run.graph.num_nodes)):
        return False
    shapes = [(weights, (len(run.trace.layers), run.trace.edges.in_degree[targets].sum()))]
    if nodes is not None:
        if probabilities is None or not are_below(nodes, run.graph.num_nodes):
            return False
        shapes.append((probabilities, (len(nodes), len(run.graph.classes))))
    return len(epochs) > 0 and all(
        (x.dtype.kind, x.shape) == ("f", (len(epochs), *shape)) for x, shape in shapes
    )


def _leads_to_the_output(trace: Trace) -> bool:
    """Return whether each layer feeds only later ones, and at least one feeds the output."""
    output = len(trace.layers) + 1
    pairs = [(layer, reader) for layer in range(1, output) for reader in trace.readers_of(layer)]
    return bool(trace.inputs_of(output)) and all(
        layer < reader <= output for layer, reader in pairs
    )
