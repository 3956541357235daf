"""GAT layers as students write them, each with any one mistake on request."""

import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import add_self_loops, remove_self_loops, softmax


class Parts(nn.Module):
    def __init__(self, inputs=5, channels=3, heads=2, mistake="", **more):
        super().__init__(**more)
        self.shape, self.mistake = (heads, channels), mistake
        self.lin = nn.Linear(inputs, heads * channels, bias=False)
        self.a_source = nn.Parameter(torch.randn(heads, channels))
        self.a_target = nn.Parameter(torch.randn(heads, channels))

    def messages(self, x):
        if self.mistake == "view":
            return self.lin(x).view(self.shape[0], len(x), -1).transpose(0, 1)
        return self.lin(x).view(len(x), *self.shape)

    def scores(self, z_source, z_target):
        scores = (z_source * self.a_source).sum(-1) + (z_target * self.a_target).sum(-1)
        if self.mistake != "no relu":
            scores = F.leaky_relu(scores, 0.2)
        return {"detach": scores.detach(), "unused": scores * 0}.get(self.mistake, scores)

    def dropped(self, weights):
        return F.dropout(weights, 0.1, self.training or self.mistake == "dropout")


class Sparse(Parts):
    """In plain torch, with no self-loops of its own."""

    def forward(self, x, edge_index):
        source, target = edge_index.flip(0) if self.mistake == "swap" else edge_index
        z = self.messages(x)
        scores = self.scores(z[source], z[target])
        group = source if self.mistake == "over sources" else target
        zeros = scores.new_zeros(len(x), scores.shape[1])
        index = group[:, None].expand_as(scores)
        highest = zeros.scatter_reduce(0, index, scores.detach(), "amax", include_self=False)
        exp = (scores if self.mistake == "overflow" else scores - highest[group]).exp()
        if self.mistake == "one maximum":
            exp = (scores - scores.max()).exp()
        elif self.mistake == "clamped":
            exp = scores.clamp(max=50).exp()
        hidden = 1e-16 if self.mistake in ("one maximum", "clamped") else 0
        weights = {
            "over graph": scores.softmax(0),
            "over heads": scores.softmax(1),
            "no softmax": scores,
            "unweighted": torch.ones_like(scores),
        }.get(self.mistake, exp / (zeros.index_add(0, group, exp)[group] + hidden))
        messages = self.dropped(weights)[..., None] * z[target if self.mistake == "x_i" else source]
        out = z.new_zeros(int(target.max()) + 1 if self.mistake == "size" else len(x), *self.shape)
        if self.mistake == "overwrite":
            out[target] += messages
            return out.flatten(1)
        index = source if self.mistake == "sum at sources" else target
        return out.index_add(0, index, messages).flatten(1)


class Passing(Parts, MessagePassing):
    def __init__(self, *args, **more):
        super().__init__(*args, **more, node_dim=0)

    def forward(self, x, edge_index):
        edge_index, _ = add_self_loops(remove_self_loops(edge_index)[0], num_nodes=len(x))
        edge_index = edge_index.flip(0) if self.mistake == "swap" else edge_index
        return self.propagate(edge_index, z=self.messages(x), source=edge_index[0]).flatten(1)

    def message(self, z_i, z_j, index, source):
        group = source if self.mistake == "over sources" else index
        self.alpha = softmax(self.scores(z_j, z_i), group)
        return self.dropped(self.alpha)[..., None] * z_j


class Dense(Parts):
    def __init__(self, *args, product="einsum", mask=-torch.inf, **more):
        super().__init__(*args, **more)
        self.product, self.mask = product, mask

    def forward(self, x, adj):
        adj = adj.T if self.mistake == "swap" else adj
        if self.mistake != "no loops":
            adj = adj + torch.eye(len(x), device=x.device)
        is_edge = adj[..., None] > 0
        z = self.messages(x)
        scores = self.scores(z[None], z[:, None])  # [target, source, H]
        if self.mistake == "zero mask":
            scores = scores * is_edge
        elif self.mistake not in ("no mask", "late mask"):
            scores = scores.masked_fill(~is_edge, self.mask)
        weights = self.dropped(scores.softmax(0 if self.mistake == "over sources" else 1))
        if self.mistake == "late mask":
            weights = weights * is_edge
        if self.product == "einsum":
            return torch.einsum("ijh,jhc->ihc", weights, z).flatten(1)
        if self.product == "transposed":
            return (z.permute(1, 2, 0) @ weights.permute(2, 1, 0)).flatten(0, 1).T
        multiply = {"matmul": torch.matmul, "bmm": torch.bmm}[self.product]
        return multiply(weights.permute(2, 0, 1), z.transpose(0, 1)).transpose(0, 1).flatten(1)


class OneHead(nn.Module):
    """Dense, with the scores' two halves broadcast against each other, and its own activation."""

    def __init__(self, inputs=5, channels=3):
        super().__init__()
        self.w = nn.Parameter(torch.randn(inputs, channels) / 2)
        self.a = nn.Parameter(torch.randn(2, channels, 1))

    def forward(self, h, adj):
        z = torch.mm(h, self.w)
        scores = F.leaky_relu(z @ self.a[0] + (z @ self.a[1]).T, 0.2)
        self.attention = torch.where(adj > 0, scores, -9e15 * torch.ones_like(scores)).softmax(1)
        return F.elu(torch.matmul(self.attention, z))
