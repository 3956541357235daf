"""Find the weights of one round of messages, and check them against what the layer summed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch_geometric.nn import HypergraphConv, MeanAggregation, MessagePassing, SumAggregation
from torch_geometric.utils import scatter, softmax

from gatviz.data.pyg import edge_list
from gatviz.model.conv import CGATConv
from gatviz.recording.softmaxes import Softmax

MAX_UNMASKED = 1_000_000  # pairs of nodes, in a layer that attends over most of them
VALUES_AT_ONCE = 200_000  # so many numbers of messages stay in the CPU's cache
_NO_SCORES = "has weights but no scores: no softmax over each node's sources was seen to give them"
_OWN_SOFTMAX = (
    "has weights that sum to 1 with no softmax seen, so their logarithms stand in for its scores"
)
_UNCHECKED = (
    "shows its attention, but its output is not just a weighted sum of what the nodes send, so "
    "the weights could not be checked against it"
)


class UnrecordableError(Exception):
    """A layer cannot be recorded. The text ends the sentence "The layer is left out: ..."."""


class PlainSum(NamedTuple):
    """What was seen of a layer that is written in plain torch, dense or sparse."""

    links: Tensor  # [2, E] source and target
    sent: Tensor  # the messages, as the tape knows them
    z: Tensor  # [N, ...] the same messages, with the nodes first and then the heads
    weights: Tensor  # [E, H]
    scores: Tensor | None  # [E, H]
    summed: Tensor  # [N, ...] a view of the result


@dataclass
class Propagation:
    """What was seen of one call of `propagate`."""

    adj: Any  # an edge_index or a sparse adj_t
    given: dict[str, Any]  # the other arguments
    softmaxes: list[Softmax] = field(default_factory=list)
    message_args: dict[str, Any] = field(default_factory=dict)
    messages: Tensor | None = None  # [E, ...]; a sparse product forms none


class Aggregation(NamedTuple):
    """One round of messages as a weighted sum. Its edges are in the layer's own order."""

    links: Tensor  # [2, E] source and target
    z: Tensor  # [N, H, C] what each node sends; C is 0 where that differs from edge to edge
    weights: Tensor  # [E, H]
    scores: Tensor | None = None  # [E, H], if the weights are their softmax
    kept: Tensor | None = None  # [E, H]
    remark: str = ""  # ends the sentence "Layer 2, GCNConv, ..."
    is_by_channel: bool = False  # whether each channel of the messages had a softmax of its own

    @property
    def is_checked(self) -> bool:
        return self.remark != _UNCHECKED

    @property
    def kept_or_all(self) -> Tensor:
        return torch.ones_like(self.weights, dtype=torch.bool) if self.kept is None else self.kept

    def summed(self) -> Tensor:
        """Return each node's weighted sum of messages: [N, H, C]."""
        return _weighted_sum(self.weights, self.z, self.links)


def aggregation_in_torch(seen: PlainSum) -> Aggregation:
    """Check that a plain torch layer's weights explain its sum, and return them."""
    if not seen.summed.isfinite().all():
        raise UnrecordableError("its output is NaN or infinite")
    if not _explains(seen.weights, seen.z, seen.links, seen.summed):
        raise UnrecordableError("its output is not a weighted sum of what the nodes send")
    return _aggregation(seen.links, seen.z, seen.weights, seen.scores)


def aggregation_in_conv(
    conv: MessagePassing, seen: Propagation, summed: Any, num_nodes: int
) -> tuple[Aggregation, Tensor]:
    """Find weights with summed_i = sum_j weights_ij z_j, among what the layer computed.

    Also return the model's own tensor that z was copied from, which the tape knows.
    """
    links, values = edge_list(seen.adj)
    if conv.flow == "target_to_source":
        links = links.flip(0)
    senders = _senders(conv, seen)
    _check_nodes(conv, links, senders, summed, num_nodes)
    if isinstance(conv, CGATConv) and "scores" in seen.given:
        ours = Aggregation(links, *(seen.given[key] for key in ("x", "alpha", "scores", "kept")))
        is_exact = _explains(ours.weights, ours.z, links, summed)
        return ours if is_exact else ours._replace(remark=_UNCHECKED), ours.z

    softmaxes = [
        Softmax(by_head(each.scores), by_head(each.weights))
        for each in reversed(seen.softmaxes)
        if each.weights.shape[:1] == links.shape[1:]
    ]
    for scores, weights in softmaxes:
        for z in senders.values():
            if _explains(weights, z, links, summed):
                return _aggregation(links, z, weights, scores), z
    for z, weights in _measured(conv, seen, senders, values, links.shape[1]):
        if isinstance(conv.aggr_module, MeanAggregation) and not softmaxes:
            weights = weights / links[1].bincount()[links[1], None]
        if _explains(weights, z, links, summed):
            return _aggregation(links, z, weights, None), z
    return _unchecked(conv, links, senders, softmaxes, summed)


def _check_nodes(
    conv: MessagePassing, links: Tensor, senders: dict[str, Tensor], summed: Any, num_nodes: int
) -> None:
    if isinstance(conv, HypergraphConv):
        raise UnrecordableError("its edges join nodes to hyperedges")
    if not isinstance(summed, Tensor) or conv.node_dim % summed.dim() != 0:
        raise UnrecordableError("it does not work on one row for each node")
    if {len(summed), *map(len, senders.values())} != {num_nodes} or (links >= num_nodes).any():
        raise UnrecordableError(
            f"it runs on other nodes than the data's {num_nodes:,}, as after pooling or sampling"
        )
    if not summed.isfinite().all():
        raise UnrecordableError("its output is NaN or infinite")


def _unchecked(
    conv: MessagePassing,
    links: Tensor,
    senders: dict[str, Tensor],
    softmaxes: list[Softmax],
    summed: Tensor,
) -> tuple[Aggregation, Tensor]:
    """Return the attention of a layer whose messages depend on the edge, or are not summed."""
    over_sources = next((x for x in softmaxes if _sums_to_one(x.weights, links)), None)
    stored = getattr(conv, "_alpha", None)  # where PyG's layers keep their attention
    if over_sources is not None:
        scores, weights = over_sources
    elif isinstance(stored, Tensor) and stored.shape[:1] == links.shape[1:]:
        scores, weights = None, by_head(stored)
    else:
        raise UnrecordableError("its output is not a weighted sum of what the nodes send")
    z = sent = senders.get("value", senders.get("x"))
    if z is None or z.shape != summed.shape or z[0].numel() % weights.shape[1]:
        z, sent = summed.new_zeros(len(summed), 0), next(iter(senders.values()), summed)
    assert sent is not None
    return _aggregation(links, z, weights, scores)._replace(remark=_UNCHECKED), sent


def _senders(conv: MessagePassing, seen: Propagation) -> dict[str, Tensor]:
    """Return the tensors [N, ...] that `message` reads at an edge's source, by name."""
    senders = {}
    for name, value in seen.given.items():
        if isinstance(value, tuple | list) and len(value) == 2:
            # Under a reversed flow, PyG's generated and generic propagate differ on who sends.
            is_generic = conv.propagate.__module__ == MessagePassing.__module__
            value = value[1] if is_generic and conv.flow == "target_to_source" else value[0]
        is_read = f"{name}_j" in seen.message_args or (seen.messages is None and name == "x")
        if is_read and isinstance(value, Tensor) and value.is_floating_point():
            senders[name] = value
    return senders


def _measured(
    conv: MessagePassing,
    seen: Propagation,
    senders: dict[str, Tensor],
    values: Tensor | None,
    count: int,
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield candidates for z and the weights [E, H], for a layer whose sum no softmax explains."""
    if not isinstance(conv.aggr_module, SumAggregation | MeanAggregation):
        return
    for name, z in senders.items():
        if seen.messages is None or count == 0:
            yield z, z.new_ones(count, 1) if values is None else by_head(values)
            continue
        z_j = seen.message_args[f"{name}_j"]
        if z_j.numel() != seen.messages.numel():
            continue
        heads = seen.messages.shape[1] if seen.messages.dim() == 3 else getattr(conv, "heads", 1)
        shape = count, heads if z_j[0].numel() % heads == 0 else 1, -1

        # If a message is weight times z_j, the message of a 1 is the weight.
        if seen.messages is z_j:
            yield z, z.new_ones(shape[:2])
        ones = _message(conv, seen.message_args | {f"{name}_j": torch.ones_like(z_j)})
        yield z, ones.reshape(shape)[..., 0].clone()

        # If the weight depends on z_j, divide. With one feature any message would pass for that.
        messages, z_j = _in_double(seen.messages.reshape(shape)), _in_double(z_j.reshape(shape))
        if z_j.shape[2] > 1:
            yield z, ((messages * z_j).sum(-1) / z_j.square().sum(-1)).to(seen.messages)


def _message(conv: MessagePassing, arguments: dict[str, Any]) -> Tensor:
    """Call `message` without disturbing what the layer stored during the real call."""
    stored = dict(vars(conv))
    messages: Tensor = conv.message(**arguments)
    vars(conv).update(stored)
    return messages


def _explains(weights: Tensor, z: Tensor, links: Tensor, summed: Tensor) -> bool:
    """Return whether the weights times z add up to what the layer summed."""
    heads, width = weights.shape[1], z[0].numel()
    if z.numel() != summed.numel() or width % heads:
        return False
    expected = _weighted_sum(weights, z.reshape(len(z), heads, -1), links)
    error = (expected - summed.reshape(expected.shape)).norm()
    return bool(error <= tolerance(weights, z, summed) * expected.norm())


def _weighted_sum(weights: Tensor, z: Tensor, links: Tensor) -> Tensor:
    """Sum weights [E, H] times the sources' z [N, H, C] at each target: [N, H, C]."""
    z = z.float()
    sums, step = torch.zeros_like(z), max(1, VALUES_AT_ONCE // max(1, z[0].numel()))
    for some, (source, target) in zip(weights.split(step), links.split(step, dim=1), strict=True):
        sums.index_add_(0, target, some.float()[..., None] * z.index_select(0, source))
    return sums


def _aggregation(links: Tensor, z: Tensor, weights: Tensor, scores: Tensor | None) -> Aggregation:
    """Build an Aggregation. It keeps the scores only if the weights are their softmax."""
    if (weights < 0).any():
        raise UnrecordableError("some of its weights are negative, which no view can show")
    heads = weights.shape[1]
    # Real heads of one channel each would give the messages a last axis of size 1.
    is_by_channel = heads == z[0].numel() and z.dim() > 1 and z.shape[-1] > 1
    z = z.reshape(len(z), heads, z[0].numel() // heads).clone()
    if _sums_to_one(weights, links):
        if scores is not None and _gives(scores, weights, links):
            return Aggregation(links, z, weights.clone(), scores, is_by_channel=is_by_channel)
        if not _is_uniform(weights, links):
            logarithms = weights.float().clamp(min=torch.finfo(torch.float32).tiny).log()
            return Aggregation(links, z, weights.clone(), logarithms, remark=_OWN_SOFTMAX)
    return Aggregation(links, z, weights.clone(), remark=_NO_SCORES)


def _gives(scores: Tensor, weights: Tensor, links: Tensor) -> bool:
    """Return whether the weights are the softmax of the scores over each node's sources."""
    error = (softmax(scores.float(), links[1]) - weights).abs()
    return bool((error <= 10 * tolerance(scores, weights)).all())


def _is_uniform(weights: Tensor, links: Tensor) -> bool:
    """Return whether each node weighs all its edges equally, as a mean does."""
    target = links[1].cpu()
    against_uniform = _in_double(weights) * target.bincount()[target, None]
    return bool(((against_uniform - 1).abs() <= tolerance(weights)).all())


def _sums_to_one(weights: Tensor, links: Tensor) -> bool:
    """Return whether the weights sum to 1 in every head, at every node that has an edge."""
    target = links[1].cpu()
    totals = scatter(_in_double(weights), target)[target.bincount() > 0]
    return bool(((totals - 1).abs() <= 10 * tolerance(weights)).all())


def _in_double(x: Tensor) -> Tensor:
    """Convert to float64 on the CPU, since Apple's GPU has no such type."""
    return x.cpu().double()


def tolerance(*tensors: Tensor) -> float:
    """Return the relative error to allow in a sum, given the coarsest type among these tensors."""
    return max(1e-4, *(2 * torch.finfo(x.dtype).eps for x in tensors if x.is_floating_point()))


def by_head(values: Tensor) -> Tensor:
    """Reshape [E] or [E, H, ...] to [E, H]."""
    return values[:, None] if values.dim() == 1 else values.flatten(1)
