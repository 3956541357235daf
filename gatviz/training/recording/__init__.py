"""A Run from a user's own PyG model, by watching one forward pass.

`calling` makes the pass, `watching` sees each layer's messages and `weights` finds what weighed
them. `tape` knows what each tensor was computed from, which tells `classes` what the output is.
"""

from typing import Any

import numpy as np
import torch
from torch import nn
from torch_geometric.nn import HANConv, HeteroConv, HGTConv, MessagePassing

from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.pyg import graph_without_classes
from gatviz.data.splits import NONE
from gatviz.errors import InputError
from gatviz.runs.run import ABSENT_SCORE, LayerTrace, Run, Trace
from gatviz.training.recording.calling import call, left_as_it_was, plan_call
from gatviz.training.recording.classes import read_classes
from gatviz.training.recording.watching import Hop, Watcher
from gatviz.training.tracing import to_numpy

_NEEDS = "from_model needs PyG's MessagePassing layers on one homogeneous graph"


def from_model(model: nn.Module, data: Any, *args: Any, **kwargs: Any) -> Run:
    """Record the attention of a PyG model on its `Data`, in evaluation mode.

    The model is called as model(data.x, data.edge_index, *args, **kwargs), or as model(data, ...)
    if it takes that, and gets what else it names from the data, such as `edge_weight`. It is left
    as it was. The Run has no config, and its `notes` say what could not be recorded.
    """
    _check(model, data)
    graph = graph_without_classes(data)
    plan = plan_call(model, data, args, kwargs)
    with left_as_it_was(model) as running, Watcher(running, graph.num_nodes) as watcher:
        output = call(running, plan)
    hops, layer_notes = watcher.result()
    if not hops and not layer_notes:
        raise InputError(f"{_NEEDS}, and the model called none.")
    if not hops:
        raise InputError(" ".join(["No layer of the model can be shown.", *layer_notes]))
    graph, logits, class_notes = read_classes(graph, data, output, watcher.tape)

    keys = [edge_keys(to_numpy(hop.weighing.links), graph.num_nodes, "forward") for hop in hops]
    edges = Edges.from_keys(graph.num_nodes, np.concatenate(keys), keys[0][:0])
    layers = tuple(_layer(hop, own, edges) for hop, own in zip(hops, keys, strict=True))
    split = NONE if graph.public_splits is None else graph.public_splits[0]
    return Run(
        graph=graph,
        config=None,
        split=np.where(graph.labels == UNLABELLED, NONE, split).astype(np.int8),
        parameters={},
        history={},
        trace=Trace(edges, layers, logits, top_k=None),
        snapshots={},
        best_epoch=0,
        device=str(hops[0].weighing.weights.device),
        notes=(*plan.notes, *layer_notes, *_foreign_edges(graph, edges), *class_notes),
    )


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


def _foreign_edges(graph: Graph, edges: Edges) -> list[str]:
    links = np.sort(edge_keys(graph.links, graph.num_nodes, "both"))
    is_absent = np.searchsorted(links, edges.keys) == np.searchsorted(links, edges.keys, "right")
    count = np.count_nonzero(is_absent & ~edges.is_loop)
    if count == 0:
        return []
    return [
        f"The layers use {count:,} edges that the data does not have. If the model numbers its "
        "nodes anew, as pooling does, those are drawn between the wrong nodes."
    ]
