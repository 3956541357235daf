"""Hooks on a model's layers, which turn one pass into a list of hops."""

import math
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from threading import get_ident
from typing import Any, NamedTuple, Self

from torch import Tensor, jit, nn
from torch_geometric.nn import MessagePassing

from gatviz.data.doubts import Doubt
from gatviz.recording.dense import dense_sum
from gatviz.recording.hidden import hidden_step
from gatviz.recording.intervention import Intervention
from gatviz.recording.numbering import Numbering, RenumberedError
from gatviz.recording.operations import LAYER, MAPS, tensors_in
from gatviz.recording.origins import Origins
from gatviz.recording.root import root_among
from gatviz.recording.rows import in_data_order
from gatviz.recording.scattered import ScatterFinder
from gatviz.recording.softmaxes import Softmax, SoftmaxFinder
from gatviz.recording.tape import HOP, Tape, TapeStep
from gatviz.recording.weights import (
    Aggregation,
    PlainSum,
    Propagation,
    UnrecordableError,
    aggregation_in_conv,
    aggregation_in_torch,
)

_BY_CHANNEL = (
    "takes a separate softmax for each channel, so each channel is shown as a head. If you meant "
    "one weight for each head, sum the score over that head's channels before the softmax."
)


@dataclass
class Hop:
    """One round of messages whose weights are known: a layer of the Run."""

    place: int  # its number among all hops, including those that are left out later
    aggregation: Aggregation
    sent: TapeStep  # what `propagate` was given
    summed: TapeStep  # the sum that `propagate` made
    hidden: Tensor  # [N, width] in the data's order; in the end, after activation and residual
    output: TapeStep | None = None  # what its layer returned, if this was the layer's last hop
    own: TapeStep | None = None  # the step that made its hidden features
    root: Tensor | None = None  # [N, width] the root weight's part of its layer's output
    shares: dict[int, Tensor] = field(default_factory=dict)  # each origin's share of what was sent


@dataclass
class _Call:
    """One call of one layer. Most make one hop; APPNP and its like make several."""

    name: str
    kind: str
    received: dict[TapeStep, Tensor]  # its inputs of the shape [N, width], as they were then
    heads: int | None = None  # as many as its module says that it has
    hops: list[Hop] = field(default_factory=list)
    output: TapeStep | None = None
    refusal: str = ""
    order: Tensor | None = None  # [N] the node in each row, if the model has renumbered them
    is_renumbered: bool = False  # in a way that cannot be followed
    softmaxes: list[Softmax] = field(default_factory=list)  # since the last hop
    propagation: Propagation | None = None
    mapped: list[Tensor] = field(default_factory=list)  # [N, ...] what its submodules returned

    def refuse(self, error: UnrecordableError) -> None:
        self.refusal = str(error)
        self.is_renumbered |= isinstance(error, RenumberedError)


class _Entered(NamedTuple):
    """A module that is running. A layer in plain torch is named after the innermost one."""

    name: str
    kind: str
    calls_before: int
    heads: int | None


class Watcher:
    """A context that hooks into a model. Afterwards, `result` returns what the hooks saw."""

    def __init__(
        self,
        model: nn.Module,
        numbering: Numbering,
        intervention: Intervention | None,
        origins: Origins | None,
    ) -> None:
        self.model, self.numbering, self.intervention = model, numbering, intervention
        self.tape = Tape(numbering.num_nodes, origins)
        self._softmax_finder, self._scatter_finder = SoftmaxFinder(), ScatterFinder(self.tape)
        self._softmaxes: list[Softmax] = []  # outside any MessagePassing
        self._entered = [_Entered(type(model).__name__, type(model).__name__, 0, None)]
        self._weighed = 0
        self._running: dict[nn.Module, _Call] = {}
        self._finished: list[_Call] = []
        self._dense: list[str] = []
        self._thread = get_ident()

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            for path, module in self.model.named_modules():
                kind, path = type(module).__name__, path.replace("_orig_mod.", "")
                self._hook(module, f"{path} ({kind})" if path else kind, undo)
            self.tape.observer = self._on_operation
            undo.enter_context(self.tape)
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()
        self.tape.observer = None  # a cycle would keep every tensor until the next collection

    def result(self) -> tuple[list[Hop], list[str]]:
        """Return the hops in order, and notes on what is missing from them."""
        hops: list[Hop] = []
        remarks: dict[tuple[str, str], list[int]] = {}  # the layers, by their kind and remark
        gaps = [
            f"{name} is left out: it mixes nodes without an edge_index." for name in self._dense
        ]
        if self.tape.mixings and not self._dense:
            gaps.append(
                f"The model also mixes nodes outside its layers, by {self.tape.mixings[0].name}. "
                "That is left out."
            )
        for place, call in enumerate(self._finished):
            if call.refusal:
                gaps.append(f"{call.name} is left out: {call.refusal}.")
                continue
            self._find_hidden(call, self._finished[place + 1 :])
            for hop in call.hops:
                hops.append(hop)
                if hop.aggregation.remark:
                    remarks.setdefault((call.kind, hop.aggregation.remark), []).append(len(hops))
        notes = [f"{_layers(x)}, {kind}, {remark}." for (kind, remark), x in remarks.items()]
        if by_channel := [n for n, hop in enumerate(hops, 1) if hop.aggregation.is_by_channel]:
            notes.append(Doubt(f"{_layers(by_channel)} {_BY_CHANNEL}"))
        return hops, [*map(Doubt, dict.fromkeys(gaps)), *notes]

    @property
    def has_gaps(self) -> bool:
        """Whether a layer is left out."""
        return any(call.refusal for call in self._finished)

    @property
    def has_lost_nodes(self) -> bool:
        """Return whether the output's rows may stand for other nodes than the data's."""
        return any(call.is_renumbered for call in self._finished)

    def _find_hidden(self, call: _Call, later: list[_Call]) -> None:
        """Set the hidden features of a call's last hop, from what became of the layer's output."""
        hop = call.hops[-1]
        if call.output is None:  # in plain torch, it is the sum once its heads are joined
            following = (hop.summed, *self.tape.descendants(hop.summed))
            call.output = next((step for step in following if step.features is not None), None)
        if call.output is None or call.output.features is None:
            return
        hop.output = hop.own = call.output
        reached = {call.output, *self.tape.descendants(call.output)}
        reader = next((each for each in later if reached & each.received.keys()), None)
        received = reader.received if reader else {}
        if len(call.hops) > 1 and self._sums_hops(call):
            return
        if not (reader and reader.is_renumbered):  # or all that follows may be in another order
            handed = next((step for step in received if step in reached), None)
            given = next(iter(call.received), hop.sent)
            hop.own = hidden_step(self.tape, given, call.output, handed)
        assert hop.own.features is not None
        hop.hidden = in_data_order(received.get(hop.own, hop.own.features), hop.own.order)

    def _sums_hops(self, call: _Call) -> bool:
        """Return whether the layer outputs a sum over its hops, as TAGConv and SSGConv do."""
        assert call.output is not None
        (returned,) = call.output.inputs
        return any(hop.summed.number in returned.nearest for hop in call.hops[:-1])

    def _hook(self, module: Any, name: str, undo: ExitStack) -> None:
        if isinstance(module, jit.ScriptModule):  # it takes no hooks
            return
        if not isinstance(module, MessagePassing):
            undo.enter_context(module.register_forward_pre_hook(partial(self._on_enter, name)))
            undo.enter_context(module.register_forward_hook(self._on_leave))
            return
        # Forward hooks would miss a model that calls conv.forward(...) itself.
        undo.callback(_restore, vars(module), dict(vars(module)))
        vars(module)["forward"] = partial(self._forward, module, module.forward, name)
        module.decomposed_layers = 1  # the same sums, in one piece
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
        received = {step: step.features.clone() for step in steps if step.features is not None}
        call = _Call(name, type(conv).__name__, received, _declared_heads(conv))
        call.order = next((step.order for step in received if step.order is not None), None)
        self._running[conv] = call
        mixings = len(self.tape.mixings)
        was_in_layer, self.tape.is_in_layer = self.tape.is_in_layer, True
        output = forward(*args, **kwargs)
        first = next(tensors_in(output), None)
        self._find_root(call, first)
        self.tape.is_in_layer = was_in_layer
        del self.tape.mixings[mixings:]  # these are part of the layer
        self._running.pop(conv, None)

        if first is not None:
            call.output = self.tape.add(LAYER, first, first, call.order)
        if not call.hops and not call.refusal:
            call.refusal = "it passed no messages of its own, as when its result is cached"
        for hop, following in pairwise(call.hops):
            hop.hidden = following.aggregation.z.flatten(1)
            if hop.summed.number not in following.sent.hops:
                call.refusal = "it passes several sets of messages side by side"
        if call.refusal and call.hops and first is not None and self.tape.origins:
            self.tape.origins.pass_over(first, call.hops[0].shares)
        self._finished.append(call)
        return output

    def _on_enter(self, name: str, module: nn.Module, inputs: Any) -> None:
        if get_ident() == self._thread:
            kind, heads = type(module).__name__, _declared_heads(module)
            self._entered.append(_Entered(name, kind, len(self._finished), heads))

    def _on_leave(self, module: nn.Module, inputs: Any, output: Any) -> None:
        if get_ident() != self._thread:
            return
        left = self._entered.pop()
        if (
            self._running
            and isinstance(output, Tensor)
            and output.shape[:1] == (self.tape.num_nodes,)
        ):
            next(reversed(self._running.values())).mapped.append(output.clone())
        if _mixes_nodes(module) and len(self._finished) == left.calls_before:
            self._dense.append(left.name)

    def _on_operation(self, name: str, args: Any, kwargs: Any, result: Tensor) -> bool:
        """Look at one torch call, and return whether it was the sum of a layer in plain torch."""
        softmax = self._softmax_finder.see(name, args, result)
        if self._running:
            if softmax:
                innermost = next(reversed(self._running.values()))
                innermost.softmaxes.append(Softmax(softmax.scores.clone(), softmax.weights.clone()))
            return False
        if softmax:
            self._softmaxes.append(softmax)
            heads = math.prod(result.shape[1:])
            self.tape.forget_mixings({heads}, at_most=2)  # its highest scores and its totals
        where = self._entered[-1]
        call = _Call(where.name, where.kind, {}, where.heads)
        try:
            seen = dense_sum(name, args, result, self.tape, self._softmaxes)
            seen = seen or self._scatter_finder.see(name, args, kwargs, result, self._softmaxes)
            if seen is None:
                return False
            self._add_plain_hop(call, seen, result)
        except UnrecordableError as error:
            call.refuse(error)
        self._finished.append(call)
        return True

    def _add_plain_hop(self, call: _Call, seen: PlainSum, result: Tensor) -> None:
        given = _input_of(self.tape.step_of(seen.sent))
        if given.features is not None:
            call.received[given] = given.features.clone()
        call.order = given.order
        self._add_hop(call, aggregation_in_torch(seen), seen.sent, seen.summed, result)

    def _on_propagate(self, name: str, conv: nn.Module, inputs: Any) -> None:
        if call := self._running.get(conv):
            call.propagation = Propagation(inputs[0], dict(inputs[2]), call.softmaxes)
        else:
            self._finished.append(_Call(name, "", {}, refusal="it was used without its forward"))

    def _on_messages(self, conv: nn.Module, inputs: Any, messages: Any) -> None:
        call = self._running.get(conv)
        if call and call.propagation and isinstance(messages, Tensor):
            call.propagation.message_args, call.propagation.messages = inputs[0], messages

    def _on_sum(self, conv: MessagePassing, inputs: Any, summed: Any) -> None:
        call = self._running.get(conv)
        if not call or not call.propagation:
            return
        try:
            with self.tape.paused():
                found = aggregation_in_conv(conv, call.propagation, summed, self.tape.num_nodes)
                self._add_hop(call, *found, summed, summed)
        except UnrecordableError as error:
            call.refuse(error)
        call.propagation, call.softmaxes = None, []

    def _add_hop(
        self, call: _Call, aggregation: Aggregation, sent: Tensor, summed: Tensor, result: Tensor
    ) -> None:
        """Record one round of messages. An intervention writes its new sum to `summed`."""
        aggregation, call.order = self.numbering.restored(aggregation, call.order)
        if aggregation.weights.shape[1] == call.heads:  # It was meant to have so many.
            aggregation = aggregation._replace(is_by_channel=False)
        place, self._weighed = self._weighed, self._weighed + 1
        changed = (
            self.intervention.applied(place, aggregation) if self.intervention else aggregation
        )
        if changed is not aggregation and aggregation.is_checked:
            sums = changed.summed()
            summed.copy_((sums if call.order is None else sums[call.order]).reshape(summed.shape))
        step = self.tape.add(HOP, result, result, call.order)
        hidden = in_data_order(summed.reshape(len(summed), -1).clone(), call.order)
        call.hops.append(hop := Hop(place, changed, self.tape.step_of(sent), step, hidden))
        if origins := self.tape.origins:
            hop.shares = origins.shares_of(sent, hop.sent.order)
            origins.start(result, step.number)

    def _find_root(self, call: _Call, output: Tensor | None) -> None:
        mapped, call.mapped = call.mapped, []
        if len(call.hops) != 1 or output is None or output.dim() != 2:
            return
        (hop,) = call.hops
        with self.tape.paused():
            if same := [in_data_order(x, call.order) for x in mapped if x.shape == output.shape]:
                hop.root = root_among(
                    same, hop.aggregation, hop.hidden, in_data_order(output, call.order)
                )
            if hop.root is not None and self.tape.origins:  # so that its share counts only once
                self.tape.origins.restart(output, hop.summed.number)


def _layers(numbers: list[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if first == last:
        return f"Layer {first}"
    if len(numbers) == last - first + 1 > 2:
        return f"Each of layers {first} to {last}"
    return f"Each of layers {', '.join(map(str, numbers[:-1]))} and {last}"


def _declared_heads(module: nn.Module) -> int | None:
    """Return the module's attribute `heads`, `num_heads` or `n_heads`, if it has one."""
    named = (x for name, x in vars(module).items() if re.fullmatch(r"(n|num)?_?heads?", name))
    return next((x for x in named if isinstance(x, int)), None)


def _mixes_nodes(module: nn.Module) -> bool:
    """Return whether the module mixes nodes on a dense matrix, without MessagePassing."""
    is_dense = type(module).__module__.startswith(
        ("torch_geometric.nn.dense.dense_", "torch_geometric.nn.attention")
    )
    return is_dense or isinstance(module, nn.MultiheadAttention)


def _input_of(sent: TapeStep) -> TapeStep:
    """Return a plain layer's input, which is the input of the linear map that made its messages."""
    step = sent
    while step.name not in (HOP, LAYER):
        before = next((each for each in step.inputs if each.is_from_data), None)
        if before is None:
            break
        if step.name in MAPS:
            return before
        step = before
    return sent


def _restore(attributes: dict[str, Any], before: dict[str, Any]) -> None:
    attributes.clear()
    attributes.update(before)
