"""Change the weights of a layer in a user's model: apply a K, or drop heads or a self-loop.

A layer's sum is known to be that of its weights times its messages. So it can be replaced by the
sum under other weights, however the layer is written.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor
from torch_geometric.utils import scatter, softmax

from gatviz.model import plain
from gatviz.model.inputs import EdgeTensors
from gatviz.model.layer import HIDDEN_SCORE
from gatviz.recording.weights import Aggregation
from gatviz.runs.run import HeadNumbers


@dataclass
class Intervention:
    layer_of: Mapping[int, int]  # from a hop's `place` to its layer's number
    top_k: int | None = None
    dropped_heads: HeadNumbers = ()
    without_loop: int | None = None  # the node whose self-loop is taken out
    has_failed: bool = False  # a layer adds that loop, and what it would do without it is unknown

    @property
    def is_idle(self) -> bool:
        return self.top_k is None and not self.dropped_heads and self.without_loop is None

    def applied(self, place: int, aggregation: Aggregation) -> Aggregation:
        """Return the layer with its new weights, or the same object if nothing changes."""
        if place not in self.layer_of:
            return aggregation
        if self.without_loop is not None or self.top_k is not None:
            aggregation = self._cut(aggregation)
        heads = [head - 1 for layer, head in self.dropped_heads if layer == self.layer_of[place]]
        if not heads:
            return aggregation
        kept = _kept(aggregation).clone()
        kept[:, heads] = False
        return aggregation._replace(weights=aggregation.weights * kept, kept=kept)

    def _cut(self, aggregation: Aggregation) -> Aggregation:
        target, count, kept = aggregation.links[1], len(aggregation.z), _kept(aggregation)
        is_hidden = (
            aggregation.links == (-1 if self.without_loop is None else self.without_loop)
        ).all(0)
        if is_hidden.any():
            has_own_top_k = not kept[target == self.without_loop].all()
            self.has_failed |= (
                has_own_top_k or aggregation.scores is None or not aggregation.is_checked
            )
        if aggregation.scores is None or (self.top_k is None and not is_hidden.any()):
            return aggregation

        kept = kept & ~is_hidden[:, None]
        scores = aggregation.scores.float().masked_fill(~kept, HIDDEN_SCORE)
        if self.top_k is not None:
            kept = kept & _top_k(scores, aggregation.links, count, self.top_k)
        shares = softmax(scores.masked_fill(~kept, HIDDEN_SCORE), target, num_nodes=count) * kept
        # Each node keeps its total, which is below 1 where the model cuts without renormalising.
        totals = scatter(aggregation.weights.float(), target, dim_size=count)
        return aggregation._replace(weights=shares * totals[target], kept=kept)


def _kept(aggregation: Aggregation) -> Tensor:
    if aggregation.kept is None:
        return torch.ones_like(aggregation.weights, dtype=torch.bool)
    return aggregation.kept


def _top_k(scores: Tensor, links: Tensor, count: int, k: int) -> Tensor:
    """Mark each target's k best links [E, H], in any order. A repeated edge counts once."""
    keys, rows = (links[1] * count + links[0]).unique(return_inverse=True)
    highest = scatter(scores, rows, reduce="max")
    merged = highest + scatter((scores - highest[rows]).exp(), rows).log()
    target = keys // count
    offsets = torch.searchsorted(target, torch.arange(count + 1, device=keys.device))
    return plain.top_k(merged, EdgeTensors(keys % count, target, offsets), k)[rows]
