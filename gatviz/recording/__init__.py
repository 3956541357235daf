"""Make a Run from a user's own model, by watching one forward pass.

`calling` makes the pass. `watching` sees each layer's messages, and `weights` finds their weights.
`dense` and `scattered` find layers that are written in plain torch.

`tape` notes what each tensor was computed from. From that, `classes` learns what the output is,
`wiring` which layer reads which, and `hidden` where a layer's own features end.

`origins` measures the paths that go around the messages. `replay` runs a copy of the model again,
and `intervention` changes a layer's weights while it does.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch_geometric.nn import HANConv, HeteroConv, HGTConv, MessagePassing

from gatviz.data.doubts import Doubt, doubts_in
from gatviz.data.edges import edge_keys
from gatviz.data.graph import Graph
from gatviz.data.pyg import added_links, graph_without_classes
from gatviz.errors import InputError, warn_of
from gatviz.recording.calling import CallError, call, plan_call
from gatviz.recording.classes import Readout, read_classes, without_classes
from gatviz.recording.inputs import Inputs
from gatviz.recording.masks import with_sampling_noted
from gatviz.recording.model_state import copy_of, is_uninitialised, left_as_it_was
from gatviz.recording.numbering import Numbering
from gatviz.recording.origins import Origins
from gatviz.recording.passes import Pass, edges_of, floats_in, trace_of, watch
from gatviz.recording.randomness import Outcome, are_alike, refuse_if_random
from gatviz.recording.replay import ModelReplay, NoReplay
from gatviz.recording.rows import in_data_order
from gatviz.recording.wrappers import USUAL
from gatviz.runs.run import Replay, Run
from gatviz.runs.trace import Trace
from gatviz.training.tracing import to_numpy

_NEEDS = "from_model needs attention or MessagePassing layers on one homogeneous graph"
_FORMS = (
    "In plain torch, sum the messages under a softmax's weights with index_add or scatter_add, or "
    "if they are dense with matmul or an einsum that keeps the heads apart."
)


class _Recording(NamedTuple):
    run: Run
    outcome: Outcome
    seen: Pass
    readout: Readout | None


def from_model(model: nn.Module, data: Any, *args: Any, **kwargs: Any) -> Run:
    """Record the attention of a model on its PyG `Data`, in evaluation mode.

    The model carries hooks while it runs, so no other thread may use it meanwhile. It is left as
    it was. It runs twice, and is refused if the passes differ.

    Args:
        model: It is called as model(data.x, data.edge_index, *args, **kwargs), or with the data
            or a dense adjacency if it takes that. Other arguments come from the data by name.
        data: Such as `graph.to_pyg()`. If it has several splits, `data.split_index` picks one.
        args: Further arguments for the model, as are `kwargs`.

    Returns:
        A Run with no config, whose `notes` say what could not be recorded. It keeps a copy of the
        model, for `what_if` and `faithfulness`. Each doubt is raised as an InputWarning.
    """
    _check(model, data)
    graph = with_sampling_noted(graph_without_classes(data), data)
    inputs = Inputs(data, args, kwargs, graph.num_nodes)
    with left_as_it_was(model) as ready:
        first = _first_pass(ready, graph, inputs)
        replay = _replay(ready, graph, inputs, first)  # the copy makes the second pass
        if isinstance(replay, NoReplay):
            refuse_if_random(first.outcome, _record(ready, graph, inputs, seed=0).outcome)
    run = first.run
    warn_of([*run.graph.doubts, *doubts_in(run.notes)])
    return replace(run, notes=tuple(map(str, run.notes)), replay=replay)


def _first_pass(model: nn.Module, graph: Graph, inputs: Inputs) -> _Recording:
    try:
        if is_uninitialised(model):  # draw lazy parameters first, so that all passes share them
            call(model, plan_call(model, inputs.data, inputs.args, inputs.kwargs))
        first = _record(model, graph, inputs, 1, Origins(graph.num_nodes, follows_edges=False))
    except CallError as error:
        advice = inputs.advice_on_form() or (
            "If the model takes its graph in another form, wrap it, and make the last line call "
            f"it as you do in training:{USUAL.wrapper(is_dense=False)}"
        )
        raise InputError(f"{error}\n{advice}") from error
    if first.seen.has_gaps:
        return _record(model, graph, inputs, 1, Origins(graph.num_nodes, follows_edges=True))
    return first


def _replay(model: nn.Module, graph: Graph, inputs: Inputs, first: _Recording) -> Replay:
    """Return a copy of the model that can run again, or a NoReplay that says why there is none."""
    try:
        with torch.inference_mode(False):  # a copy made in that mode could give no gradient
            copied, inputs = copy_of(model), inputs.cloned()
    except Exception as error:  # a user's object may raise anything
        return NoReplay(
            f"the model cannot be copied ({type(error).__name__}: {error}). Keep that part outside "
            "the model, and record it again."
        )
    with suppress(InputError):
        replay = ModelReplay(copied, inputs, first.run, first.seen, first.readout)
        if replay.clearly_repeats(first.seen):
            return replay
        if are_alike(first.outcome, _record(copied, graph, inputs.cloned(), seed=0).outcome):
            return replay
    return NoReplay(
        "a copy of the model does not do what the model did. Let it reach its layers through "
        "self, and cache nothing, and record it again."
    )


def _record(
    model: nn.Module, graph: Graph, inputs: Inputs, seed: int, origins: Origins | None = None
) -> _Recording:
    plan = plan_call(model, inputs.data, inputs.args, inputs.kwargs)
    numbering = Numbering(graph.links, graph.num_nodes)
    seen = watch(model, numbering, plan, seed, origins=origins)
    if not seen.hops and not seen.notes:
        raise InputError(f"{_NEEDS}, and the model called none. {_FORMS}")
    if not seen.hops:
        raise InputError(" ".join(["No layer of the model can be shown.", *seen.notes, _FORMS]))
    if seen.has_lost_nodes:
        cause = "Its rows cannot be matched to the data's nodes."
        found = without_classes(graph, seen.output, cause)
    else:
        found = read_classes(graph, inputs, seen.output, seen.tape)

    added = edge_keys(added_links(inputs.data, graph), graph.num_nodes, "both")
    trace = trace_of(seen, edges_of(seen, added), found.logits, found.tensors)
    run = Run(
        graph=found.graph,
        config=None,
        split=found.split,
        parameters={},
        history={},
        trace=trace,
        best_epoch=0,
        device=str(seen.hops[0].aggregation.weights.device),
        notes=(*plan.notes, *seen.notes, *_notes_on(trace, numbering), *found.notes),
    )

    floats = floats_in(seen.output)
    outputs = [to_numpy(in_data_order(x, seen.tape.step_of(x).order).float()) for x in floats]
    hidden = [hop.hidden for hop in seen.hops]
    precision = max(torch.finfo(x.dtype).eps for x in (*floats, *hidden))
    outcome = Outcome(trace, outputs, precision, seen.tape.has_dropout)
    return _Recording(run, outcome, seen, found.readout)


def _check(model: nn.Module, data: Any) -> None:
    if isinstance(model, dict):
        raise InputError(
            "from_model takes a model, not a checkpoint's dictionary. Build the model, call "
            "model.load_state_dict(...), and pass the model."
        )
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


def _is_edge_type(name: str) -> bool:
    """Return whether to_hetero made this name, as it does `conv.author__writes__paper`."""
    return len([part for part in name.rpartition(".")[2].split("__") if part]) == 3


def _notes_on(trace: Trace, numbering: Numbering) -> list[str]:
    """Return notes on layers that are no plain stack, and on edges that the data lacks."""
    notes = []
    if not trace.is_chain:
        notes.append(_wiring(trace))
    if count := numbering.count_foreign(np.stack([trace.edges.source, trace.edges.target])):
        doubt = (
            f"The layers use {count:,} edges that the data does not have. If the model keeps a "
            "graph of its own, that must number the nodes as the data does."
        )
        notes.append(Doubt(doubt))
    return notes


def _wiring(trace: Trace) -> str:
    """Describe which layer reads which, where that is not simply the layer before."""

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
