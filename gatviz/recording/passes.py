"""One watched pass of a model, and the Trace that it makes."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from gatviz.data.edges import Edges, distinct, edge_keys
from gatviz.recording.calling import Plan, call
from gatviz.recording.intervention import Intervention
from gatviz.recording.model_state import left_as_it_was
from gatviz.recording.numbering import Numbering
from gatviz.recording.operations import tensors_in
from gatviz.recording.origins import FEATURES, Origins
from gatviz.recording.tape import DATA, Tape
from gatviz.recording.watching import Hop, Watcher
from gatviz.recording.wiring import bypasses_of, is_hidden, readers_of
from gatviz.runs.trace import ABSENT_SCORE, LayerTrace, Trace
from gatviz.training.tracing import to_numpy


class Pass(NamedTuple):
    output: Any
    tape: Tape
    hops: list[Hop]
    notes: list[str]  # about the layers, and about those that are left out
    has_lost_nodes: bool
    is_random: bool  # whether it applied dropout or drew from torch's generator on the CPU
    has_gaps: bool  # whether a layer is left out


def watch(
    model: nn.Module,
    numbering: Numbering,
    plan: Plan,
    seed: int = 0,
    intervention: Intervention | None = None,
    origins: Origins | None = None,
) -> Pass:
    """Run the model once. Following origins takes more work, and only influence needs it."""
    if origins and plan.x is not None:
        origins.start(plan.x, FEATURES)
    with left_as_it_was(model, seed) as running:
        state = torch.get_rng_state()
        with Watcher(running, numbering, intervention, origins) as watcher:
            for tensor in plan.features:
                watcher.tape.add(DATA, tensor, ())
            output = call(running, plan)
        is_random = watcher.tape.has_dropout or not torch.equal(state, torch.get_rng_state())
    return Pass(
        output, watcher.tape, *watcher.result(), watcher.has_lost_nodes, is_random, watcher.has_gaps
    )


def floats_in(output: Any) -> list[Tensor]:
    return [x for x in tensors_in(output) if x.is_floating_point() and x.layout == torch.strided]


def edges_of(seen: Pass, added: np.ndarray) -> Edges:
    """Return all layers' edges together. `added` has the keys of any that the graph lacks."""
    keys = distinct(np.concatenate([_keys(hop) for hop in seen.hops]))
    target, source = np.divmod(keys, seen.tape.num_nodes)
    is_added = np.isin(keys, distinct(added), assume_unique=True)
    return Edges(seen.tape.num_nodes, source, target, is_added)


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
    own, keys = hop.aggregation, _keys(hop)
    order = keys.argsort()
    rows = np.searchsorted(edges.keys, keys[order])
    is_first = np.diff(rows, prepend=-1) > 0

    def laid_out(values: Tensor, absent: float, combine: np.ufunc) -> np.ndarray:
        given = to_numpy(values)
        found = np.full((len(edges), given.shape[1]), absent, given.dtype)
        found[rows[is_first]] = given.take(order[is_first], axis=0)
        combine.at(found, rows[~is_first], given[order[~is_first]])
        return found

    weights = laid_out(own.weights.float(), 0, np.add)
    kept = laid_out(own.kept_or_all, False, np.logical_or)
    if own.scores is None:
        scores = np.full_like(weights, np.nan)
    else:
        scores = laid_out(own.scores.float(), -np.inf, np.logaddexp)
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
