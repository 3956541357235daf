"""A Run from a user's own PyG model, by listening in on one forward pass."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any
from unittest import mock

import numpy as np
import torch
from torch import Tensor, nn
from torch_geometric.nn import GAT, GATConv, GATv2Conv

from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import UNLABELLED
from gatviz.data.pyg import from_pyg
from gatviz.data.splits import NONE
from gatviz.errors import InputError
from gatviz.model.layer import AttentionLayer
from gatviz.runs.run import LayerTrace, Run, Trace
from gatviz.training.tracing import to_numpy

ABSENT_SCORE = -1e4  # for an edge that only other layers have
_SUPPORTED = "from_model needs GATConv, GATv2Conv or CGATConv layers on one homogeneous graph"


@dataclass
class _Heard:
    """One call of one layer, in the order of its own edges."""

    links: Tensor  # [2, E]
    z: Tensor  # [N, H, C]
    scores: Tensor  # [E, H]
    weights: Tensor  # [E, H]
    kept: Tensor | None = None
    out: Tensor | None = None  # [N, width] before whatever the model does next


def from_model(model: nn.Module, data: Any, *args: Any, **kwargs: Any) -> Run:
    """Record the attention of a PyG model on its `Data`, in evaluation mode.

    The model is called as model(data.x, data.edge_index, *args, **kwargs), with the data's
    `edge_attr` if it takes one, or as model(data) if that is its only required argument. It must
    return class scores for each node, and is left as it was. The Run has no config.
    """
    if not isinstance(model, nn.Module):
        raise InputError(f"{_SUPPORTED}, in a torch.nn.Module; this is a {type(model).__name__}.")
    if hasattr(data, "node_types") and hasattr(data, "to_homogeneous"):
        raise InputError(f"{_SUPPORTED}, and this one is heterogeneous. Try data.to_homogeneous().")
    if not any(isinstance(x, GATConv | GATv2Conv | AttentionLayer) for x in model.modules()):
        raise InputError(f"{_SUPPORTED}, and the model has none.")
    graph = from_pyg(data)
    with _listening(model) as heard, torch.no_grad():
        out = _call(model, data, args, kwargs)
    if not heard:
        raise InputError(f"{_SUPPORTED}, and the model called none.")
    if any(len(layer.z) != graph.num_nodes for layer in heard):
        raise InputError(f"{_SUPPORTED}, and the model pools or samples nodes between layers.")
    logits = _logits(out, graph.num_nodes, len(graph.classes))
    graph = replace(graph, classes=tuple(map(str, range(logits.shape[1]))))

    keys = [edge_keys(to_numpy(layer.links), graph.num_nodes, "forward") for layer in heard]
    edges = Edges.from_keys(graph.num_nodes, np.concatenate(keys), keys[0][:0])
    layers = (
        _layer(x, np.searchsorted(edges.keys, own), len(edges))
        for x, own in zip(heard, keys, strict=True)
    )
    split = NONE if graph.public_splits is None else graph.public_splits[0]
    return Run(
        graph=graph,
        config=None,
        split=(split * (graph.labels != UNLABELLED)).astype(np.int8),
        parameters={},
        history={},
        trace=Trace(edges, tuple(layers), logits, top_k=None),
        snapshots={},
        best_epoch=0,
        device=str(heard[0].z.device),
    )


def _call(model: nn.Module, data: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    signature = inspect.signature(model.forward)
    parameters = list(signature.parameters.values())
    takes_data = parameters and (
        parameters[0].name in ("data", "batch", "graph")
        or (len(parameters) == 1 and parameters[0].kind != parameters[0].VAR_POSITIONAL)
    )
    first = (data.clone(),) if takes_data else (data.x, data.edge_index)
    try:
        given = signature.bind_partial(*first, *args, **kwargs).arguments
        if "edge_attr" in data and "edge_attr" not in given and _takes_edge_attr(model):
            kwargs = kwargs | {"edge_attr": data.edge_attr}
        signature.bind(*first, *args, **kwargs)
    except TypeError as error:
        raise InputError(
            f"The model's forward cannot be called ({error}). Pass further arguments after the "
            "data."
        ) from error
    return model(*first, *args, **kwargs)


def _takes_edge_attr(model: nn.Module) -> bool:
    if isinstance(model, GAT):  # it always has the argument, and can fail if given one unasked
        return bool(model.convs[0].edge_dim)
    return "edge_attr" in inspect.signature(model.forward).parameters


@contextmanager
def _listening(model: nn.Module) -> Iterator[list[_Heard]]:
    heard: list[_Heard] = []
    scores: list[Tensor] = []

    def on_messages(conv: Any, inputs: tuple[Any, Any, dict[str, Any]]) -> None:
        links, _, sent = inputs
        if not isinstance(links, Tensor) or links.layout != torch.strided:
            raise InputError(f"{_SUPPORTED}, with edge_index as a [2, E] tensor.")
        heard.append(_Heard(links, sent["x"][0], scores[-1], sent["alpha"]))

    def on_output(conv: Any, inputs: Any, out: Any) -> None:
        heard[-1].out = (out[0] if isinstance(out, tuple) else out).clone()

    def on_ours(layer: Any, inputs: tuple[Any, ...], seen: Any) -> None:
        links = torch.stack([inputs[1].source, inputs[1].target])
        heard.append(_Heard(links, seen.z, seen.scores, seen.weights, seen.kept, seen.out.clone()))

    with ExitStack() as undo:
        for kind in (GATConv, GATv2Conv):  # PyG has no hook between score and softmax
            home: Any = sys.modules[kind.__module__]

            def softmax(values: Tensor, *rest: Any, real: Any = home.softmax) -> Any:
                scores.append(values)
                return real(values, *rest)

            undo.enter_context(mock.patch.object(home, "softmax", softmax))
        for module in model.modules():
            undo.callback(setattr, module, "training", module.training)
            if isinstance(module, GATConv | GATv2Conv):
                undo.callback(module.register_propagate_forward_pre_hook(on_messages).remove)
                undo.callback(module.register_forward_hook(on_output).remove)
            elif isinstance(module, AttentionLayer):
                undo.callback(module.register_forward_hook(on_ours).remove)
        model.eval()
        yield heard


def _logits(out: Any, nodes: int, classes: int) -> np.ndarray:
    out = out[0] if isinstance(out, tuple | list) else out
    shape = list(out.shape) if isinstance(out, Tensor) else []
    if shape in ([nodes], [nodes, 1]) and classes <= 2:  # one logit, for class 1
        return np.pad(to_numpy(out.float()).reshape(-1, 1), ((0, 0), (1, 0)))
    if len(shape) != 2 or shape[0] != nodes or shape[1] < classes:
        raise InputError(
            f"The model must return class scores of shape [{nodes}, {classes}], not "
            f"{shape or type(out).__name__}. Only node classifiers can be shown."
        )
    logits = to_numpy(out.float())
    are_probabilities = (logits >= 0).all() and np.allclose(logits.sum(axis=1), 1, atol=1e-4)
    return np.log(logits.clip(min=1e-30)) if are_probabilities else logits


def _layer(heard: _Heard, rows: np.ndarray, count: int) -> LayerTrace:
    """Onto the edges of all layers. A repeated edge gets the sum of its copies' weights."""
    assert heard.out is not None
    z, own_scores, own_weights, out = (
        to_numpy(x.float()) for x in (heard.z, heard.scores, heard.weights, heard.out)
    )
    shape = count, own_scores.shape[1]
    weights, kept = np.zeros(shape, np.float32), np.zeros(shape, bool)
    np.add.at(weights, rows, own_weights)
    kept[rows] = True if heard.kept is None else to_numpy(heard.kept)
    scores = np.full(shape, ABSENT_SCORE, np.float32)
    np.logaddexp.at(scores, rows, own_scores)
    return LayerTrace(z, scores, kept, weights, out)
