"""Hooks on a model's layers, which turn one pass into a list of hops."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from threading import get_ident
from typing import Any, Self
from unittest import mock

import torch_geometric.utils
from torch import Tensor, nn
from torch_geometric.nn import Aggregation, MessagePassing
from torch_geometric.utils import softmax

from gatviz.training.recording.tape import LAYER, Step, Tape, tensors_in
from gatviz.training.recording.weights import Round, Softmax, UnrecordableError, Weighing, weigh


@dataclass
class Hop:
    """One round of messages whose weights are known: a layer of the Run."""

    weighing: Weighing
    sent: Step  # what `propagate` was given
    summed: Step  # and what it made of it
    hidden: Tensor  # [N, width] in the end, what the next layer received


@dataclass
class _Call:
    """One call of one layer. Most make one hop; APPNP and its like make several."""

    name: str
    kind: str
    received: list[tuple[Step, Tensor]]  # its inputs of the shape [N, width]
    hops: list[Hop] = field(default_factory=list)
    output: Step | None = None
    refusal: str = ""
    softmaxes: list[Softmax] = field(default_factory=list)  # since the last hop
    round: Round | None = None


class Watcher:
    """Watches the model while it is entered; `result` is then what it saw."""

    def __init__(self, model: nn.Module, num_nodes: int) -> None:
        self.model, self.tape = model, Tape(num_nodes)
        self._running: dict[nn.Module, _Call] = {}
        self._finished: list[_Call] = []
        self._dense: list[str] = []
        self._thread = get_ident()

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            for path, module in self.model.named_modules():
                kind, path = type(module).__name__, path.replace("_orig_mod.", "")
                self._hook(module, f"{path} ({kind})" if path else kind, undo)
            for namespace in _namespaces(self.model):  # PyG has no hook between score and softmax
                for key in [key for key, value in namespace.items() if value is softmax]:
                    undo.callback(namespace.__setitem__, key, softmax)
                    namespace[key] = self._softmax
            undo.enter_context(self.tape)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def result(self) -> tuple[list[Hop], list[str]]:
        """The hops in order, and notes on what is missing from them."""
        hops: list[Hop] = []
        remarks: dict[tuple[str, str], list[int]] = {}  # the layers, by their kind and remark
        notes = [
            f"{name} is left out: it mixes nodes without an edge_index." for name in self._dense
        ]
        if self.tape.mixings and not self._dense:
            notes.append(
                f"The model also mixes nodes outside its layers, by {self.tape.mixings[0]}. That "
                "is left out."
            )
        for call, following in zip(self._finished, [*self._finished[1:], None], strict=False):
            if call.refusal:
                notes.append(f"{call.name} is left out: {call.refusal}.")
                continue
            for hop in call.hops:
                hops.append(hop)
                if hop.weighing.remark:
                    remarks.setdefault((call.kind, hop.weighing.remark), []).append(len(hops))
            if not self._hand_over(call, following) and following is not None:
                notes.append(
                    f"{following.name} does not read the output of {call.name}, though influence "
                    "takes the layers as one after another."
                )
        notes += [f"{_layers(x)}, {kind}, {remark}." for (kind, remark), x in remarks.items()]
        return hops, list(dict.fromkeys(notes))

    def _hand_over(self, call: _Call, following: _Call | None) -> bool:
        """Set the call's hidden features. False if they are not the following layer's input."""
        if call.output is None:
            return False
        for step, features in following.received if following else ():
            if self.tape.leads_to(call.output, step):
                call.hops[-1].hidden = features
                return True
        if (own := self.tape.read_out(call.output)) is not None:
            call.hops[-1].hidden = own
        return following is not None and bool(following.refusal)

    def _hook(self, module: Any, name: str, undo: ExitStack) -> None:
        if _mixes_nodes(module):
            undo.enter_context(module.register_forward_hook(lambda *_: self._dense.append(name)))
        if not isinstance(module, MessagePassing):
            return
        # Forward hooks would miss a model that calls conv.forward(...) itself.
        forward = partial(self._forward, module, module.forward, name)
        undo.enter_context(mock.patch.dict(vars(module), forward=forward))
        module.decomposed_layers = 1  # the same sums, in one piece; the line above undoes it
        for handle in (
            module.register_propagate_forward_pre_hook(partial(self._on_propagate, name)),
            module.register_message_forward_hook(self._on_messages),
            module.register_aggregate_forward_hook(self._on_sum),
            module.register_message_and_aggregate_forward_hook(self._on_sum),
        ):
            undo.enter_context(handle)

    def _forward(
        self, conv: nn.Module, forward: Callable[..., Any], name: str, /, *args: Any, **kwargs: Any
    ) -> Any:
        steps = map(self.tape.step_of, tensors_in((args, kwargs)))
        received = [(step, step.features.clone()) for step in steps if step.features is not None]
        call = _Call(name, type(conv).__name__, received)
        self._running[conv] = call
        mixings = len(self.tape.mixings)
        output = forward(*args, **kwargs)
        del self.tape.mixings[mixings:]  # a layer answers for its own
        self._running.pop(conv, None)

        if (first := next(tensors_in(output), None)) is not None:
            call.output = self.tape.add(LAYER, first, first)
        if not call.hops and not call.refusal:
            call.refusal = "it passed no messages of its own, as when its result is cached"
        for hop, following in pairwise(call.hops):
            hop.hidden = following.weighing.z.flatten(1)
            if not self.tape.leads_to(hop.summed, following.sent):
                call.refusal = "it passes several sets of messages side by side"
        self._finished.append(call)
        return output

    def _softmax(self, src: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        weights: Tensor = softmax(src, *args, **kwargs)
        if self._running and get_ident() == self._thread:
            innermost = next(reversed(self._running.values()))
            innermost.softmaxes.append(Softmax(src.clone(), weights.clone()))
        return weights

    def _on_propagate(self, name: str, conv: nn.Module, inputs: Any) -> None:
        if call := self._running.get(conv):
            call.round = Round(inputs[0], dict(inputs[2]), call.softmaxes)
        else:
            self._finished.append(_Call(name, "", [], refusal="it was used without its forward"))

    def _on_messages(self, conv: nn.Module, inputs: Any, messages: Any) -> None:
        call = self._running.get(conv)
        if call and call.round and isinstance(messages, Tensor):
            call.round.message_args, call.round.messages = inputs[0], messages

    def _on_sum(self, conv: MessagePassing, inputs: Any, summed: Any) -> None:
        call = self._running.get(conv)
        if not call or not call.round:
            return
        try:
            weighing = weigh(conv, call.round, summed, self.tape.num_nodes)
        except UnrecordableError as error:
            call.refusal = str(error)
        else:
            steps = self.tape.step_of(weighing.z), self.tape.step_of(summed)
            call.hops.append(Hop(weighing, *steps, summed.reshape(len(summed), -1).clone()))
        call.round, call.softmaxes = None, []


def _layers(numbers: list[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if first == last:
        return f"Layer {first}"
    if len(numbers) == last - first + 1 > 2:
        return f"Each of layers {first} to {last}"
    return f"Each of layers {', '.join(map(str, numbers[:-1]))} and {last}"


def _mixes_nodes(module: nn.Module) -> bool:
    """For layers that do so without MessagePassing, on a dense matrix."""
    is_dense = type(module).__module__.startswith(
        ("torch_geometric.nn.dense.dense_", "torch_geometric.nn.attention")
    )
    return is_dense or isinstance(module, nn.MultiheadAttention)


def _namespaces(model: nn.Module) -> list[dict[str, Any]]:
    """Wherever a layer's code may look up PyG's softmax."""
    kinds = {type(x) for x in model.modules() if isinstance(x, MessagePassing | Aggregation)}
    methods = (x for kind in kinds for base in kind.__mro__ for x in vars(base).values())
    spaces = [inspect.unwrap(x).__globals__ for x in methods if inspect.isfunction(x)]
    return [vars(torch_geometric.utils), *{id(space): space for space in spaces}.values()]
