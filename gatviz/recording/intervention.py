"""Change the weights of a layer in a user's model: apply a K, average them, or drop some.

A layer's sum is known to be that of its weights times its messages. So it can be replaced by the
sum under other weights, however the layer is written.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor
from torch_geometric.utils import scatter, softmax

from gatviz.model.inputs import EdgeTensors
from gatviz.model.layer import HIDDEN_SCORE
from gatviz.model.ops import ops_for
from gatviz.recording.weights import Aggregation
from gatviz.runs.trace import WeightEdits


@dataclass
class Intervention:
    layer_of: Mapping[int, int]  # from a hop's `place` to its layer's number
    edits: WeightEdits
    without_loop: int | None = None  # the node whose self-loop is taken out
    has_failed: bool = False  # a layer adds that loop, and what it would do without it is unknown

    @property
    def is_idle(self) -> bool:
        return not any(self.edits) and self.without_loop is None

    def applied(self, place: int, aggregation: Aggregation) -> Aggregation:
        """Return the layer with its new weights, or the same object if nothing changes."""
        if place not in self.layer_of:
            return aggregation
        if self.without_loop is not None or self.edits.top_k is not None:
            aggregation = self._cut(aggregation)
        if self.edits.is_uniform and aggregation.scores is not None:
            aggregation = self._averaged(aggregation)
        heads = [
            head - 1 for layer, head in self.edits.dropped_heads if layer == self.layer_of[place]
        ]
        if not heads:
            return aggregation
        kept = aggregation.kept_or_all.clone()
        kept[:, heads] = False
        return aggregation._replace(weights=aggregation.weights * kept, kept=kept)

    def _cut(self, aggregation: Aggregation) -> Aggregation:
        target, count, kept = aggregation.links[1], len(aggregation.z), aggregation.kept_or_all
        is_hidden, k = self._is_hidden(aggregation), self.edits.top_k
        if is_hidden.any():
            has_own_top_k = not kept[target == self.without_loop].all()
            self.has_failed |= (
                has_own_top_k or aggregation.scores is None or not aggregation.is_checked
            )
        if aggregation.scores is None or (k is None and not is_hidden.any()):
            return aggregation

        kept = kept & ~is_hidden[:, None]
        scores = aggregation.scores.float().masked_fill(~kept, HIDDEN_SCORE)
        if k is not None:
            kept = kept & _top_k(scores.detach(), aggregation.links, count, k)
        shares = softmax(scores.masked_fill(~kept, HIDDEN_SCORE), target, num_nodes=count) * kept
        return aggregation._replace(weights=shares * _totals(aggregation)[target], kept=kept)

    def _averaged(self, aggregation: Aggregation) -> Aggregation:
        assert aggregation.scores is not None
        target = aggregation.links[1]
        # A layer masks what it does not count as an edge with -inf, as CGATConv does a repeat.
        kept = ~aggregation.scores.isneginf() & ~self._is_hidden(aggregation)[:, None]
        degrees = scatter(kept.float(), target, dim_size=len(aggregation.z)).clamp(min=1)
        weights = kept * (_totals(aggregation) / degrees)[target]
        return aggregation._replace(weights=weights, kept=kept, scores=None)

    def _is_hidden(self, aggregation: Aggregation) -> Tensor:
        """Mark the self-loop [E] that is taken out."""
        return (aggregation.links == (-1 if self.without_loop is None else self.without_loop)).all(
            0
        )


def _totals(aggregation: Aggregation) -> Tensor:
    """Return each node's total weight [N, H]. It is below 1 after a cut without renormalising."""
    return scatter(aggregation.weights.float(), aggregation.links[1], dim_size=len(aggregation.z))


def _top_k(scores: Tensor, links: Tensor, count: int, k: int) -> Tensor:
    """Mark each target's k best links [E, H], in any order. A repeated edge counts once."""
    keys, rows = (links[1] * count + links[0]).unique(return_inverse=True)
    highest = scatter(scores, rows, reduce="max")
    if len(keys) < len(rows):
        highest += scatter((scores - highest[rows]).exp(), rows).log()
    target = keys // count
    offsets = torch.searchsorted(target, torch.arange(count + 1, device=keys.device))
    edges = EdgeTensors(keys % count, target, offsets)
    return ops_for(keys.device).top_k(highest, edges, k)[rows]
