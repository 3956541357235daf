"""A Run from a user's own PyG model, by watching one forward pass.

`calling` makes the pass, `watching` sees each layer's messages and `weights` finds what weighed
them. `tape` knows what each tensor was computed from, which tells `classes` what the output is,
`wiring` which layer reads which, and `hidden` where a layer's own features end.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import HANConv, HeteroConv, HGTConv, MessagePassing

from gatviz.data.doubts import Doubt, doubts_in
from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import Graph
from gatviz.data.pyg import graph_without_classes
from gatviz.errors import InputError, warn_of
from gatviz.runs.run import ABSENT_SCORE, LayerTrace, Run, Trace
from gatviz.training.recording.calling import (
    Plan,
    call,
    is_uninitialised,
    left_as_it_was,
    plan_call,
)
from gatviz.training.recording.classes import read_classes, without_classes
from gatviz.training.recording.numbering import count_foreign
from gatviz.training.recording.randomness import Draw, refuse_if_random
from gatviz.training.recording.rows import in_data_order
from gatviz.training.recording.scoring import with_sampling_noted
from gatviz.training.recording.tape import DATA, Tape, tensors_in
from gatviz.training.recording.watching import Hop, Watcher
from gatviz.training.recording.wiring import is_hidden, readers_of
from gatviz.training.tracing import to_numpy

_NEEDS = "from_model needs PyG's MessagePassing layers on one homogeneous graph"


def from_model(model: nn.Module, data: Any, *args: Any, **kwargs: Any) -> Run:
    """Record the attention of a PyG model on its `Data`, in evaluation mode.

    The model is called as model(data.x, data.edge_index, *args, **kwargs), or as model(data, ...)
    if it takes that, and gets what else it names from the data, such as `edge_weight`. It is left
    as it was. The Run has no config, and its `notes` say what could not be recorded.

    The model runs twice, and is refused if the passes differ. Of several splits in the masks,
    `data.split_index` names the one to score. Each doubt is raised as an InputWarning.
    """
    _check(model, data)
    graph = with_sampling_noted(graph_without_classes(data), data)
    with left_as_it_was(model) as ready:
        if is_uninitialised(ready):  # or the two passes would draw different parameters
            call(ready, plan_call(ready, data, args, kwargs))
        _, first = _record(ready, graph, data, plan_call(ready, data, args, kwargs), seed=0)
        run, second = _record(ready, graph, data, plan_call(ready, data, args, kwargs), seed=1)
    refuse_if_random(first, second)
    warn_of([*run.graph.doubts, *doubts_in(run.notes)])
    return replace(run, notes=tuple(map(str, run.notes)))


def _record(model: nn.Module, graph: Graph, data: Any, plan: Plan, seed: int) -> tuple[Run, Draw]:
    with left_as_it_was(model, seed) as running, Watcher(running, graph) as watcher:
        for tensor in plan.features:
            watcher.tape.add(DATA, tensor, ())
        output = call(running, plan)
    tape = watcher.tape
    hops, layer_notes = watcher.result()
    if not hops and not layer_notes:
        raise InputError(f"{_NEEDS}, and the model called none.")
    if not hops:
        raise InputError(" ".join(["No layer of the model can be shown.", *layer_notes]))
    if watcher.has_lost_nodes:
        found = without_classes(graph, output, "Its rows cannot be matched to the data's nodes.")
    else:
        found = read_classes(graph, data, output, tape)

    keys = [edge_keys(to_numpy(hop.weighing.links), graph.num_nodes, "forward") for hop in hops]
    edges = Edges.from_keys(graph.num_nodes, np.concatenate(keys), keys[0][:0])
    layers = [_layer(hop, own, edges) for hop, own in zip(hops, keys, strict=True)]
    layers = _wired(layers, hops, tape, found.tensors, len(found.graph.classes))
    trace = Trace(edges, tuple(layers), found.logits, top_k=None)
    run = Run(
        graph=found.graph,
        config=None,
        split=found.split,
        parameters={},
        history={},
        trace=trace,
        snapshots={},
        best_epoch=0,
        device=str(hops[0].weighing.weights.device),
        notes=(*plan.notes, *layer_notes, *_about(trace, graph), *found.notes),
    )

    floats = [x for x in tensors_in(output) if x.is_floating_point() and x.layout == torch.strided]
    outputs = [to_numpy(in_data_order(x, tape.step_of(x).order).float()) for x in floats]
    precision = max(torch.finfo(x.dtype).eps for x in (*floats, *(hop.hidden for hop in hops)))
    return run, Draw(trace, outputs, precision, tape.has_dropout)


def _check(model: nn.Module, data: Any) -> None:
    if not isinstance(model, nn.Module):
        raise InputError(f"{_NEEDS}, in a torch.nn.Module; this is a {type(model).__name__}.")
    if hasattr(data, "node_types") and hasattr(data, "to_homogeneous"):
        raise InputError(
            f"{_NEEDS}, and this one is heterogeneous. Try a homogeneous model on "
            "data.to_homogeneous()."
        )
    if isinstance(model, torch.jit.ScriptModule):
        raise InputError("TorchScript cannot be watched. Pass the model that it was made from.")
    for name, module in model.named_modules():
        is_by_edge_type = isinstance(module, MessagePassing) and _is_edge_type(name)
        if is_by_edge_type or isinstance(module, HeteroConv | HANConv | HGTConv):
            raise InputError(
                f"{_NEEDS}, and the layer {name or type(module).__name__} is heterogeneous. "
                "Pass a homogeneous model, such as the one that to_hetero was given."
            )
    if not any(isinstance(module, MessagePassing) for module in model.modules()):
        raise InputError(f"{_NEEDS}, and the model has none.")


def _is_edge_type(name: str) -> bool:
    """to_hetero names each copy of a layer like `conv.author__writes__paper`."""
    return len([part for part in name.rpartition(".")[2].split("__") if part]) == 3


def _layer(hop: Hop, keys: np.ndarray, edges: Edges) -> LayerTrace:
    """Onto the edges of all layers. A repeated edge gets the sum of its copies' weights."""
    own, rows = hop.weighing, np.searchsorted(edges.keys, keys)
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
    return LayerTrace(to_numpy(own.z.float()), scores, kept, weights, to_numpy(hop.hidden.float()))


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


def _about(trace: Trace, graph: Graph) -> list[str]:
    notes = []
    if not trace.is_chain:
        notes.append(_wiring(trace))
    if count := count_foreign(np.stack([trace.edges.source, trace.edges.target]), graph):
        doubt = (
            f"The layers use {count:,} edges that the data does not have. If the model keeps a "
            "graph of its own, that must number the nodes as the data does."
        )
        notes.append(Doubt(doubt))
    return notes


def _wiring(trace: Trace) -> str:
    def read_by(reader: int) -> str:
        inputs = trace.inputs_of(reader)
        if len(inputs) > 1:
            return f"layers {', '.join(map(str, inputs[:-1]))} and {inputs[-1]}"
        return f"layer {inputs[0]}" if inputs else "the features"

    output = len(trace.layers) + 1
    parts = [
        f"{'the output' if reader == output else f'layer {reader}'} reads {read_by(reader)}"
        for reader in range(2, output + 1)
        if trace.inputs_of(reader) != (reader - 1,)
    ]
    return f"The layers are numbered as they ran, but are no plain stack: {'; '.join(parts)}."
