"""The constrained layer as a PyG layer, for users' own models."""

from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch_geometric.nn import Aggregation, MessagePassing
from torch_geometric.typing import Adj, OptTensor, PairTensor
from torch_geometric.utils import is_sparse, scatter

from gatviz.config import SETTINGS
from gatviz.errors import InputError, quoted, unknown
from gatviz.model import plain
from gatviz.model.layer import AttentionLayer, glorot
from gatviz.model.margin_terms import margin_terms
from gatviz.model.messages import Messages, messages_of
from gatviz.model.scorings import SCORINGS, Pairs, Scoring

LAZY = -1  # A width of -1 is taken from the first input, or from a state dict.


def _of_layer(name: str) -> Any:
    """Return a property for a setting that GATv2Conv has as an attribute, and ours in `layer`."""
    return property(
        lambda conv: getattr(conv.layer, name), lambda conv, value: setattr(conv.layer, name, value)
    )


class CGATConv(MessagePassing):
    """PyG's GATv2Conv with top-K, and C-GAT's two margin losses on request (arXiv 1910.11945).

        out_i = sum_j softmax_j(a . LeakyReLU(W_target x_i + W x_j + W_edge e_ij)) W x_j

    The sum runs over the `top_k` sources j of i with the best scores; ties go to the lower source.
    A repeated edge counts once, unless `edge_attr` is there to tell its copies apart.

    Args:
        in_channels: A node's features; a pair for sources and targets; or -1 to take them from x.
        out_channels: The length of each head's message.
        heads: The number of attention heads.
        concat: Concatenate the heads, or else average them.
        negative_slope: The slope of the LeakyReLU below zero.
        dropout: The share of attention weights that are dropped in training.
        add_self_loops: Let each node attend to itself.
        edge_dim: The width of `edge_attr`, or -1 to take it from there.
        fill_value: The attributes of an added self-loop: a value, or a reduction such as "mean".
        bias: Add a learnt bias.
        share_weights: Use W as W_target.
        residual: Add a root weight, W_root x_i.
        graph_margin: How far a neighbour should outscore a non-neighbour.
        class_margin: How far a same-class neighbour should outscore one of another class.
        top_k: K, or None to keep every edge.
        scoring: Any of `Config.scoring`'s choices but "gcn", such as "gat" or "cosine".
        renormalize: Let the kept weights sum to 1.
        aggr: PyG's aggregation of the weighted messages.
        flow: "source_to_target" or "target_to_source".

    Shapes:
        x [N, in_channels], edge_index [2, E] and edge_attr [E, edge_dim] give
        [N, heads * out_channels], or [N, out_channels] without `concat`.
    """

    concat = _of_layer("concat")
    dropout = _of_layer("dropout")
    negative_slope = _of_layer("negative_slope")

    def __init__(
        self,
        in_channels: int | tuple[int, int],
        out_channels: int,
        heads: int = 1,
        concat: bool = True,
        negative_slope: float = 0.2,
        dropout: float = 0.0,
        add_self_loops: bool = True,
        edge_dim: int | None = None,
        fill_value: float | Tensor | str = "mean",
        bias: bool = True,
        share_weights: bool = False,
        residual: bool = False,
        *,
        graph_margin: float = 1.0,
        class_margin: float = 0.5,
        top_k: int | None = None,
        scoring: str = "gatv2",
        renormalize: bool = True,
        aggr: str | Aggregation = "sum",
        flow: str = "source_to_target",
    ) -> None:
        super().__init__(aggr, flow=flow, node_dim=0)
        is_pair = isinstance(in_channels, tuple | list)
        source_width, target_width = _as_pair(in_channels)
        _check_width("out_channels", out_channels)
        _check_width("heads", heads)
        offered = [name for name, each in SCORINGS.items() if each.has_scores]
        if scoring not in offered:
            raise unknown("scoring", scoring, offered)
        self.in_channels, self.out_channels, self.heads = in_channels, out_channels, heads
        self.add_self_loops, self.edge_dim, self.fill_value = add_self_loops, edge_dim, fill_value
        self.graph_margin = SETTINGS["graph_margin"].check("graph_margin", graph_margin)
        self.class_margin = SETTINGS["class_margin"].check("class_margin", class_margin)

        source_width = _initial_width("in_channels", source_width)
        target_width = _initial_width("in_channels", target_width)
        self.layer = AttentionLayer(
            source_width,
            out_channels,
            heads,
            concat=concat,
            scoring=scoring,
            top_k=SETTINGS["top_k"].check("top_k", top_k),
            renormalize=renormalize,
            dropout=SETTINGS["dropout"].check("dropout", dropout),
            negative_slope=negative_slope,
            bias=bias,
        )
        if share_weights and self._scoring.has_target_matrix:
            self.layer.w_target = self.layer.w
        elif is_pair and not share_weights and not self._scoring.why_no_split:
            self.layer.w_target = glorot(target_width, heads * out_channels, None)
        self.res = None
        if residual:
            self.res = _linear(target_width, heads * out_channels if concat else out_channels)
        self.lin_edge = None
        if edge_dim is not None and (width := self._scoring.attribute_width(heads, out_channels)):
            self.lin_edge = _linear(_initial_width("edge_dim", edge_dim), width)

    @property
    def _scoring(self) -> Scoring:
        return SCORINGS[self.layer.scoring]

    def __repr__(self) -> str:
        sizes = f"{self.in_channels}, {self.out_channels}, heads={self.heads}"
        return f"{type(self).__name__}({sizes}, top_k={self.layer.top_k})"

    def reset_parameters(self) -> None:
        for weight in self.parameters():
            (nn.init.xavier_uniform_ if weight.dim() > 1 else nn.init.zeros_)(weight)
        super().reset_parameters()

    def forward(
        self,
        x: Tensor | PairTensor,
        edge_index: Adj,
        edge_attr: OptTensor = None,
        return_attention_weights: bool | None = None,
    ) -> Any:
        """Return [targets, heads * out_channels], or [targets, out_channels] without `concat`."""
        x_source, x_target = _as_pair(x)
        z, z_target = self._project(x_source, x_target)
        messages = self._messages(z, z_target, edge_index, edge_attr)
        scores = self._score(z, z_target, messages)
        kept, alpha = messages.attend(scores, self.layer.top_k, self.layer.renormalize)
        alpha = F.dropout(alpha, self.layer.dropout, self.training)

        links, size = torch.stack([messages.source, messages.target]), messages.size
        if self.flow == "target_to_source":
            links, size = links.flip(0), (size[1], size[0])
        # `scores` and `kept` travel along for hooks, such as from_model's.
        # propagate_type: (x: Tensor, alpha: Tensor, scores: Tensor, kept: Tensor)
        out = self.propagate(links, x=z, alpha=alpha, scores=scores, kept=kept, size=size)
        out = out.flatten(1) if self.layer.concat else out.mean(1)
        if self.layer.bias is not None:
            out = out + self.layer.bias
        if self.res is not None:
            out = out + self.res(x_target)

        if not return_attention_weights:
            return out
        if is_sparse(edge_index):
            return out, messages.as_adjacency(alpha, like=edge_index)
        return out, (links[:, ~messages.replaced], alpha[~messages.replaced])

    def message(self, x_j: Tensor, alpha: Tensor) -> Tensor:
        return alpha.unsqueeze(-1) * x_j

    def explain_message(self, inputs: Tensor) -> Tensor:
        """Apply an explainer's mask, which covers the given edges and not the added loops."""
        mask = self._edge_mask.sigmoid() if self._apply_sigmoid else self._edge_mask
        return inputs * F.pad(mask, (0, len(inputs) - len(mask)), value=1).view(-1, 1, 1)

    def margin_losses(
        self,
        x: Tensor,
        edge_index: Adj,
        y: Tensor,
        train_mask: Tensor,
        batch: OptTensor = None,
        edge_attr: OptTensor = None,
    ) -> tuple[Tensor, Tensor]:
        """Return C-GAT's two losses, (graph_loss, class_loss).

        On a GPU, their terms are drawn in one trip to the host.

        Args:
            x: [N, in_channels] the layer's input.
            edge_index: As for `forward`. A repeated edge is scored by its best copy.
            y: [N] classes, of which only those under the mask are read.
            train_mask: [N] booleans.
            batch: [N] each node's graph, from which its non-neighbours are then drawn.
            edge_attr: As for `forward`. Only the class loss reads it.
        """
        has_two_maps = not self._scoring.has_target_matrix and hasattr(self.layer, "w_target")
        if not isinstance(x, Tensor) or has_two_maps:
            raise InputError("The margin losses need one set of nodes, not a pair.")
        if y.numel() != len(x) or train_mask.shape != (len(x),) or train_mask.dtype != torch.bool:
            raise InputError(
                f"y and train_mask need a class and a bool for each of {len(x)} nodes."
            )
        z, z_target = self._project(x, x)
        messages = self._messages(z, z_target, edge_index, edge_attr)
        terms = margin_terms(messages.keys, y, train_mask, batch)
        by_message = self._score(z, z_target, messages)
        scores = scatter(by_message, terms.edge_of_message, 0, len(by_message), reduce="max")

        graph_loss, class_loss = scores.new_zeros(()), scores.new_zeros(())  # without any term
        same, other = terms.same_class_edges, terms.other_class_edges
        if len(terms.targets):
            # A non-neighbour has no attributes, so the neighbour is scored without them too.
            # Otherwise the layer would meet the margin by noticing which side has attributes.
            high, low = (
                self.layer.score(z, z_target, sources, terms.targets, plain)
                for sources in (terms.neighbours, terms.negatives)
            )
            rows = torch.arange(len(high), device=scores.device)
            graph_loss = plain.hinge(high, rows, low, rows, self.graph_margin)
        if len(same):
            class_loss = plain.hinge(scores, same, scores, other, self.class_margin)
        return graph_loss, class_loss

    def _project(self, x_source: Tensor, x_target: Tensor) -> PairTensor:
        """Return z as [sources, H, C], and z_target as [targets, H, C]."""
        w, shape = self.layer.w, self.layer.head_shape
        _fit("x", x_source, w, dim=0)
        z = (x_source @ w).unflatten(1, shape)
        if self.res is not None:
            _fit("x", x_target, self.res.weight, dim=1)
        if self._scoring.why_no_split:  # The score reads no feature of the target.
            return z, z.new_zeros(len(x_target), *shape)
        w_target = getattr(self.layer, "w_target", w)
        if w_target is w and x_target is x_source:
            return z, z
        _fit("x", x_target, w_target, dim=0)
        return z, (x_target @ w_target).unflatten(1, shape)

    def _messages(self, z: Tensor, z_target: Tensor, adj: Adj, edge_attr: OptTensor) -> Messages:
        messages = messages_of(
            adj,
            edge_attr,
            (len(z), len(z_target)),
            flow=self.flow,
            add_self_loops=self.add_self_loops,
            fill_value=self.fill_value,
            device=z.device,
        )
        if messages.attributes is not None and self.edge_dim is None:
            raise InputError("To use edge_attr, give its width as CGATConv(..., edge_dim=).")
        return messages

    def _score(self, z: Tensor, z_target: Tensor, messages: Messages) -> Tensor:
        """Return [E, H] scores, with -inf for an edge that does not count."""
        source, target, attributes = messages.source, messages.target, messages.attributes
        if self.lin_edge is not None and attributes is not None:
            _fit("edge_attr", attributes, self.lin_edge.weight, dim=1)
            pairs, term = Pairs(z, z_target, source, target), self.lin_edge(attributes)
            scores = self._scoring.score_with_attributes(self.layer, pairs, term)
        elif z_target is z or self._scoring.has_target_matrix:
            scores = self.layer.score(z, z_target, source, target, plain)
        else:
            # This scoring knows one set of nodes, so the targets are numbered after the sources.
            both = torch.cat([z, z_target])
            scores = self.layer.score(both, both, source, target + len(z), plain)
        return scores.masked_fill(~messages.counted()[:, None], -torch.inf)

    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        for name, weight in self.named_parameters():
            if weight.numel() == 0 and prefix + name in state:
                weight.data = weight.new_empty(state[prefix + name].shape)
        super()._load_from_state_dict(state, prefix, *rest)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "inspector" not in state:  # pickled by gatviz 0.1, as a plain Module
            super().__init__(node_dim=0)
            modules = self._modules | state["_modules"]
            added = {"edge_dim": None, "fill_value": "mean", "lin_edge": None, "_modules": modules}
            state = vars(self) | state | added
        super().__setstate__(state)


def _as_pair(value: Any) -> tuple[Any, Any]:
    if not isinstance(value, tuple | list):
        return value, value
    if len(value) != 2 or any(each is None for each in value):
        raise InputError("A pair needs two parts: one for the sources and one for the targets.")
    return value[0], value[1]


def _check_width(name: str, width: object) -> None:
    if not isinstance(width, int | np.integer) or width < 1:
        raise InputError(f"{name} must be a whole number from 1, not {quoted(width)}.")


def _initial_width(name: str, width: int) -> int:
    """Return the width to build with. A lazy weight has no rows until `_fit` gives it some."""
    if width == LAZY:
        return 0
    _check_width(name, width)
    return width


def _linear(in_width: int, out_width: int) -> nn.Linear:
    linear = nn.Linear(max(in_width, 1), out_width, bias=False)
    linear.weight.data = linear.weight.data[:, :in_width]
    return linear


def _fit(name: str, x: Tensor, weight: Tensor, dim: int) -> None:
    """Check that x is as wide as the weight's axis `dim`. A lazy weight takes that width."""
    if weight.numel() == 0 and x.dim() == 2:
        shape = list(weight.shape)
        shape[dim] = x.shape[1]
        weight.data = nn.init.xavier_uniform_(weight.new_empty(shape))
    if x.dim() != 2 or x.shape[1] != weight.shape[dim]:
        rows = "nodes" if name == "x" else "edges"
        raise InputError(f"{name} must be [{rows}, {weight.shape[dim]}], not {list(x.shape)}.")
