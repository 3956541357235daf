"""Call a user's model on a copy of its data."""

import inspect
import re
from collections.abc import Mapping
from inspect import Parameter
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.nn import MessagePassing
from torch_geometric.nn.models.basic_gnn import BasicGNN

from gatviz.data.pyg import edge_list
from gatviz.errors import InputError
from gatviz.training.defaults import repeatable_arithmetic

_NAMES_OF_DATA = ("data", "batch", "graph")
_NAMES_OF_X = ("x", "h", "feat", "feats", "features")
_NAMES_OF_EDGES = ("edge_index", "edges", "adj", "adj_t")
_NAMES_OF_MATRIX = re.compile(r"a|adj(?!_t$|.*(list|index)).*", re.IGNORECASE)
_EDGE_VALUES = ("edge_weight", "edge_attr")
_OPTIONAL = (*_EDGE_VALUES, "edge_type", "batch")  # never the labels
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


class CallError(InputError):
    """The model did not accept its arguments, or it raised."""


class Plan(NamedTuple):
    """The arguments with which to call a model."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    text: str  # the call as the user would write it
    notes: list[str]
    features: list[Tensor]  # the data's floating-point tensors, as the model gets them
    x: Tensor | None  # the nodes' features, which are one of those
    needs_gradient: bool = False


def plan_call(
    model: nn.Module,
    data: Any,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    copies_x: bool = True,
) -> Plan:
    """Match the data to the model's `forward`. The user's own arguments come first.

    A model may write to its input, so it gets a copy of the data.
    """
    model = getattr(model, "_orig_mod", model)  # torch.compile's wrapper takes *args
    signature = inspect.signature(model.forward)
    own = cloned_data(data, copies_x)
    leading = _leading(signature.parameters, own, len(args), kwargs)
    if not any(isinstance(module, MessagePassing) for module in model.modules()):
        leading = _leading_if_dense(signature.parameters, own, args, kwargs) or leading
    try:
        given = signature.bind_partial(*leading.values(), *args, **kwargs).arguments
        named = {
            name: own[name]
            for name, parameter in signature.parameters.items()
            if name not in given and _is_filled(model, parameter, own)
        }
        signature.bind(*leading.values(), *args, **kwargs, **named)
    except TypeError as error:
        raise CallError(
            f"The model's forward({', '.join(signature.parameters)}) cannot be called ({error}). "
            "Pass further arguments after the data."
        ) from error

    if not {"data", *_EDGE_VALUES} & {*leading, *given, *named}:
        _refuse_to_guess(model, signature.parameters, data, (*args, *kwargs.values()))
    notes = []
    for key in _EDGE_VALUES:
        if key not in data or {"data", key} & {*leading, *given, *named}:
            continue
        if not any(value is data[key] for value in (*args, *kwargs.values())):
            notes.append(
                f"The model does not ask for data.{key}, and was not given it. If it takes it "
                "under another name, pass it to from_model after the data."
            )
    words = [*leading, *("..." for _ in args), *(f"{name}=..." for name in kwargs | named)]
    text = f"model({', '.join(words)})"
    features = [x for _, x in own if isinstance(x, Tensor) and x.is_floating_point()]
    return Plan((*leading.values(), *args), kwargs | named, text, notes, features, own.x)


def cloned_data(data: Any, copies_x: bool = True) -> Any:
    """Clone the data, but share its lists of names, which PyG is very slow to clone."""
    names = {key for key, x in data if isinstance(x, list) and x and isinstance(x[0], str)}
    return data.clone(*(key for key, _ in data if key not in names and (copies_x or key != "x")))


def _refuse_to_guess(
    model: nn.Module, parameters: Mapping[str, Parameter], data: Any, passed: tuple[Any, ...]
) -> None:
    """Refuse edge values under another name, since the model may have been trained without them."""
    for name in _EDGE_VALUES:
        if name not in parameters or not _can_use(model, name):
            continue
        for key, value in data:
            is_by_edge = isinstance(value, Tensor) and value.shape[:1] == (data.num_edges,)
            if not is_by_edge or not re.search("weight|edge_attr|edge_feat", key):
                continue
            fits = name == "edge_attr" or value.numel() == len(value)
            if fits and not any(value is each for each in passed):
                raise InputError(
                    f"The model takes an optional {name}, and the data has none, but it has "
                    f"{key}. If the model was trained with that, call from_model(model, data, "
                    f"{name}=data.{key}), in the shape and type that training gave it. If not, "
                    f"pass {name}=None."
                )


def _can_use(model: nn.Module, name: str) -> bool:
    """Return whether a layer really uses this argument. PyG's take it even where they cannot."""
    is_pygs = isinstance(model, BasicGNN | MessagePassing)
    names = [name] if is_pygs else _EDGE_VALUES  # a user's model may pass one on as the other
    layers = [module for module in model.modules() if isinstance(module, MessagePassing)]
    return any(_takes(layer, each) for layer in layers for each in names)


def _takes(layer: MessagePassing, name: str) -> bool:
    has_argument = name in inspect.signature(layer.forward).parameters
    return has_argument and (name == "edge_weight" or bool(getattr(layer, "edge_dim", True)))


def _leading(
    parameters: Mapping[str, Parameter], data: Any, num_args: int, kwargs: dict[str, Any]
) -> dict[str, Any]:
    """Return the parts of the data that go before the user's own arguments, by their names."""
    positional = [each for each in parameters.values() if each.kind in _POSITIONAL]
    names = [each.name for each in positional]
    takes_any = any(each.kind is Parameter.VAR_POSITIONAL for each in parameters.values())
    edges = "edge_index" if "edge_index" in data else "adj_t"
    if "adj_t" in names and "adj_t" in data:
        edges = "adj_t"
    usual = {"x": data.x, edges: data[edges]}
    if not names:
        return usual if takes_any else {}
    if names[0] in _NAMES_OF_DATA:
        return {"data": data}
    if edges in names:
        up_to_edges = names[: names.index(edges) + 1]  # such as (x, pos, edge_index)
        if all(name in data for name in up_to_edges):
            return {name: data[name] for name in up_to_edges}
    if len(names) < 2 + num_args and not takes_any:
        return {"data": data}
    required = [x.name for x in positional if x.default is x.empty and x.name not in kwargs]
    if len(required) > 1 or names[0] in _NAMES_OF_X or set(names[1:2]) & set(_NAMES_OF_EDGES):
        return usual
    return {"data": data}


def _leading_if_dense(
    parameters: Mapping[str, Parameter], data: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> dict[str, Any]:
    """Return the leading arguments of a model that takes x alone or x and a matrix, or else {}."""
    names = [each.name for each in parameters.values() if each.kind in _POSITIONAL]
    if not names or names[0] in _NAMES_OF_DATA or data.x is None:
        return {}
    if len(names) == 1:
        return {"x": data.x} if names[0] in (*_NAMES_OF_X, "input") else {}
    count = len(data.x)
    is_passed = bool(args) and getattr(args[0], "shape", ())[-2:] == (count, count)
    if is_passed or names[1] in kwargs:
        return {"x": data.x}
    if not _NAMES_OF_MATRIX.fullmatch(names[1]):
        return {}
    if key := next((key for key in (names[1], "adj") if key in data), None):
        return {"x": data.x, key: data[key]}
    source, target = edge_list(data.edge_index if "edge_index" in data else data.adj_t)[0]
    kind = data.x.dtype if data.x.is_floating_point() else torch.float32
    adjacency = torch.zeros(count, count, dtype=kind, device=source.device)
    adjacency[target, source] = 1  # row i holds i's sources
    return {"x": data.x, "adjacency": adjacency}


def _is_filled(model: nn.Module, parameter: Parameter, data: Any) -> bool:
    """Return whether to take an argument that the user left out from the data."""
    if parameter.name not in data or parameter.kind is Parameter.POSITIONAL_ONLY:
        return False
    if parameter.name == "edge_attr" and isinstance(model, BasicGNN | MessagePassing):
        return parameter.default is parameter.empty or _can_use(model, "edge_attr")
    return parameter.default is parameter.empty or parameter.name in _OPTIONAL


def call(model: nn.Module, plan: Plan) -> Any:
    """Run the model once in evaluation mode. Compiled code runs as Python, so it can be watched."""
    model.eval()
    try:
        with (
            torch.set_grad_enabled(plan.needs_gradient),
            repeatable_arithmetic(),
            torch.compiler.set_stance("force_eager"),
        ):
            return model(*plan.args, **plan.kwargs)
    except Exception as error:
        raise CallError(
            f"The model failed when called as {plan.text}: {type(error).__name__}: {error}"
        ) from error
