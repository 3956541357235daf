"""One watched pass of a model, and the Trace that it makes."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import Graph
from gatviz.recording.calling import Plan, call
from gatviz.recording.intervention import Intervention
from gatviz.recording.model_state import left_as_it_was
from gatviz.recording.operations import tensors_in
from gatviz.recording.origins import FEATURES, Origins
from gatviz.recording.tape import DATA, Tape
from gatviz.recording.watching import Hop, Watcher
from gatviz.recording.wiring import bypasses_of, is_hidden, readers_of
from gatviz.runs.run import ABSENT_SCORE, LayerTrace, Trace
from gatviz.training.tracing import to_numpy


class Pass(NamedTuple):
    output: Any
    tape: Tape
    hops: list[Hop]
    notes: list[str]  # about the layers, and about those that are left out
    has_lost_nodes: bool


def watch(
    model: nn.Module,
    graph: Graph,
    plan: Plan,
    seed: int = 0,
    intervention: Intervention | None = None,
    follows_origins: bool = False,
) -> Pass:
    """Run the model once. Following origins doubles the work, and only influence needs it."""
    origins = Origins(graph.num_nodes) if follows_origins else None
    if origins and plan.x is not None:
        origins.start(plan.x, FEATURES)
    with (
        left_as_it_was(model, seed) as running,
        Watcher(running, graph, intervention, origins) as watcher,
    ):
        for tensor in plan.features:
            watcher.tape.add(DATA, tensor, ())
        output = call(running, plan)
    return Pass(output, watcher.tape, *watcher.result(), watcher.has_lost_nodes)


def floats_in(output: Any) -> list[Tensor]:
    return [x for x in tensors_in(output) if x.is_floating_point() and x.layout == torch.strided]


def edges_of(seen: Pass, added: np.ndarray) -> Edges:
    """Return all layers' edges together. `added` has the keys of any that the graph lacks."""
    keys = np.concatenate([_keys(hop) for hop in seen.hops])
    is_added = np.isin(keys, added)
    return Edges.from_keys(seen.tape.num_nodes, keys[~is_added], keys[is_added])


def trace_of(seen: Pass, edges: Edges, logits: np.ndarray, outputs: list[Tensor]) -> Trace:
    """Turn a pass into a Trace. `outputs` are the tensors that gave the logits, or else all."""
    layers = [_layer(hop, edges) for hop in seen.hops]
    layers = _wired(layers, seen.hops, seen.tape, outputs, logits.shape[1])
    trace = Trace(edges, tuple(layers), logits, top_k=None)
    return replace(trace, bypasses=bypasses_of(trace, seen.hops, seen.tape, outputs))


def _keys(hop: Hop) -> np.ndarray:
    return edge_keys(to_numpy(hop.aggregation.links), len(hop.aggregation.z), "forward")


def _layer(hop: Hop, edges: Edges) -> LayerTrace:
    """Lay a hop out on the edges of all layers. A repeated edge gets the sum of its weights."""
    own, rows = hop.aggregation, np.searchsorted(edges.keys, _keys(hop))
    shape = len(edges), own.weights.shape[1]
    weights, kept = np.zeros(shape, np.float32), np.zeros(shape, bool)
    np.add.at(weights, rows, to_numpy(own.weights.float()))
    np.logical_or.at(kept, rows, True if own.kept is None else to_numpy(own.kept))
    if own.scores is None:
        scores = np.full(shape, np.nan, np.float32)
    else:
        scores = np.full(shape, -np.inf, np.float32)
        np.logaddexp.at(scores, rows, to_numpy(own.scores.float()))
        scores[np.isneginf(scores)] = ABSENT_SCORE
    z, hidden = to_numpy(own.z.float()), to_numpy(hop.hidden.float())
    root = None if hop.root is None else to_numpy(hop.root.float())
    return LayerTrace(z, scores, kept, weights, hidden, root=root)


def _wired(
    layers: list[LayerTrace], hops: list[Hop], tape: Tape, outputs: list[Tensor], classes: int
) -> list[LayerTrace]:
    """Mark whatever differs from a plain stack of layers."""
    steps = [tape.step_of(tensor) for tensor in outputs]
    wired = []
    for index, readers in enumerate(readers_of(hops, steps)):
        layer = layers[index]
        if readers != [index + 2]:
            layer = replace(layer, readers=np.array(readers, np.int64))
        is_last = all(reader > len(layers) for reader in readers)
        if (
            is_last
            and layer.hidden.shape[1] in (1, classes)
            and is_hidden(tape, hops[index], steps)
        ):
            layer = replace(layer, is_hidden=np.array(True))
        wired.append(layer)
    return wired
