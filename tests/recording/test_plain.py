"""Layers in plain torch, dense or sparse, are recorded as their MessagePassing twins are."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.data import Data
from torch_geometric.utils import add_remaining_self_loops, scatter, softmax

import gatviz
from tests.recording.layers import Dense, OneHead, Passing, Sparse
from tests.recording.models import assert_recorded, small_data


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    data.edge_index = add_remaining_self_loops(data.edge_index)[0]
    return data


def adjacency(data):
    matrix = torch.zeros(data.num_nodes, data.num_nodes)
    matrix[data.edge_index[1], data.edge_index[0]] = 1
    return matrix


class SparseNet(nn.Module):
    def __init__(self, kind, **options):
        super().__init__()
        torch.manual_seed(1)
        self.a, self.b = kind(5, 3, 2, **options), kind(6, 2, 3, **options)
        self.head = nn.Linear(6, 3)

    def forward(self, x, edge_index):
        x = F.elu(self.a(x, edge_index))
        return self.head(x + self.b(x, edge_index).tanh())


class DenseNet(SparseNet):
    def forward(self, x, adj):
        return super().forward(x, adj)


def assert_same_trace(one, other):
    np.testing.assert_array_equal(one.edges.keys, other.edges.keys)
    np.testing.assert_allclose(one.logits, other.logits, atol=1e-5)
    for ours, theirs in zip(one.layers, other.layers, strict=True):
        for name in ("z", "scores", "kept", "weights", "hidden"):
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-5)


MODELS = [
    lambda: SparseNet(Sparse),
    lambda: DenseNet(Dense),
    lambda: DenseNet(Dense, product="matmul", mask=-9e15),
    lambda: DenseNet(Dense, product="bmm", mask=-1e4),
    lambda: DenseNet(Dense, product="transposed"),
]


@pytest.mark.parametrize("make", MODELS)
def test_it_gives_what_message_passing_gives_and_so_does_a_what_if(data, make):
    run, twin = (gatviz.from_model(model, data) for model in (make(), SparseNet(Passing)))
    assert run.notes == twin.notes == ()
    assert_same_trace(run.trace, twin.trace)
    source, target = map(str, data.edge_index[:, 0].tolist())
    edits = {
        "top_k": 4,  # a lower one makes nodes alike, and rounding breaks their ties
        "drop_links": [(source, target)],
        "add_links": [("new", "3"), ("4", "new")],
        "features": {"new": [1, 0, 0, 2, 0]},
        "drop_heads": [(2, 3)],
    }
    assert_same_trace(gatviz.what_if(run, **edits).trace, gatviz.what_if(twin, **edits).trace)


@pytest.mark.parametrize("way", ["built", "in the data", "passed", "named"])
def test_heads_of_one_matrix_each_lie_side_by_side(data, way):
    class Heads(nn.Module):
        def __init__(self):
            super().__init__()
            self.heads, self.out = nn.ModuleList([OneHead(), OneHead()]), OneHead(6, 3)

        def forward(self, x, adj):
            return self.out(torch.cat([head(x, adj) for head in self.heads], 1), adj).log_softmax(1)

    model, adj = Heads(), adjacency(data)
    out = model(data.x, adj)
    data.adj = adj if way == "in the data" else None
    args, kwargs = [adj] * (way == "passed"), {"adj": adj} if way == "named" else {}
    run = gatviz.from_model(model, data, *args, **kwargs)
    source, target = data.edge_index
    for number, layer in enumerate([*model.heads, model.out], start=1):
        assert_recorded(run, number, data.edge_index, layer.attention[target, source, None])
    assert run.trace.inputs_of(3) == (1, 2)
    np.testing.assert_allclose(run.trace.logits, out.detach(), atol=1e-6)
    own = model.heads[1](data.x, adj).detach()
    np.testing.assert_allclose(run.trace.layers[1].hidden, own, atol=1e-6)

    cut = gatviz.what_if(run, drop_links=[tuple(map(str, data.edge_index[:, 0].tolist()))])
    adj[target[0], source[0]] = 0
    np.testing.assert_allclose(cut.trace.logits, model(data.x, adj).detach(), atol=1e-6)


def test_pygs_dense_layer_gives_what_its_sparse_one_gives(data):
    sparse, dense = pyg.GATConv(5, 3, 2, concat=False), pyg.DenseGATConv(5, 3, 2, concat=False)
    dense.load_state_dict(
        {name: sparse.state_dict()[name].view_as(x) for name, x in dense.state_dict().items()}
    )
    run = gatviz.from_model(dense, data)
    assert_same_trace(run.trace, gatviz.from_model(sparse, data).trace)
    assert run.notes == ()


def in_place(z, scores, source, target):
    messages = z.index_select(0, source)
    messages *= softmax(scores, target)[..., None]
    return torch.zeros_like(z).index_put_((target,), messages, accumulate=True)


def divided_afterwards(z, scores, source, target):
    exp = scores.exp()[..., None]
    return scatter(exp * z[source], target) / scatter(exp, target)


def head_by_head(z, scores, source, target):
    weights = softmax(scores, target)
    return torch.stack([scatter(weights[:, [h]] * z[source, h], target) for h in range(2)], 1)


@pytest.mark.parametrize("total", [in_place, divided_afterwards, head_by_head])
def test_other_ways_to_sum_give_the_same_weights(data, total):
    class Other(Sparse):
        def forward(self, x, edge_index):
            z, (source, target) = self.messages(x), edge_index
            return total(z, self.scores(z[source], z[target]), source, target).flatten(1)

    usual, other = Sparse(), Other()
    other.load_state_dict(usual.state_dict())
    expected, run = (gatviz.from_model(layer, data) for layer in (usual, other))
    weights = np.hstack([layer.weights for layer in run.trace.layers])
    np.testing.assert_allclose(weights, expected.trace.layers[0].weights, atol=1e-6)
    assert run.trace.has_scores and "outside its layers" not in " ".join(run.notes)


def test_a_sparse_matrix_of_weights_is_recorded(data):
    class Product(nn.Module):
        def forward(self, x, edge_index):
            self.weights = softmax(x[edge_index].prod(0).sum(-1), edge_index[1])
            matrix = torch.sparse_coo_tensor(edge_index.flip(0), self.weights, (12, 12))
            return torch.sparse.mm(matrix, x)

    model = Product()
    model(data.x, data.edge_index)
    assert_recorded(gatviz.from_model(model, data), 1, data.edge_index, model.weights[:, None])


def test_a_sum_that_the_weights_do_not_explain_is_left_out(data):
    class Added(nn.Module):
        def forward(self, x, edge_index):
            weights = softmax(x[edge_index].prod(0).sum(-1), edge_index[1])
            return x.index_add(0, edge_index[1], weights[:, None] * x[edge_index[0]])

    with pytest.raises(gatviz.InputError, match="Added is left out: its output is not a weighted"):
        gatviz.from_model(Added(), data)


def test_a_softmax_along_the_wrong_axis_gives_weights_but_no_scores(data):
    run = gatviz.from_model(Dense(mistake="over sources"), data)
    assert not run.trace.has_scores and "no softmax over each node's sources" in run.notes[0]


def test_a_missing_mask_is_doubted_and_on_a_large_graph_refused(data):
    with pytest.warns(gatviz.InputWarning, match="edges that the data does not have"):
        assert len(gatviz.from_model(Dense(mistake="no mask"), data).trace.edges) == 144
    with pytest.raises(gatviz.InputError, match="as without a mask"):
        gatviz.from_model(Dense(mistake="no mask"), Data(torch.randn(1100, 5), data.edge_index))


class DividesAfterwards(nn.Module):
    def __init__(self, product):
        super().__init__()
        self.w, self.a, self.product = nn.Linear(5, 3), nn.Linear(3, 2), product

    def raised(self, z, adj):
        ends = self.a(z)
        return (ends[:, :1] + ends[:, 1:].T).tanh().exp() * (adj + torch.eye(len(z)))

    def forward(self, x, adj):
        z = self.w(x)
        matrix = self.raised(z, adj)
        return self.product(matrix, z) / self.product(matrix, torch.ones(len(x), 1))


@pytest.mark.parametrize(
    "product",
    [
        torch.matmul,
        lambda matrix, z: matrix.to_sparse() @ z,
        lambda matrix, z: torch.sparse.mm(matrix.to_sparse(), z),
    ],
)
def test_a_product_that_is_divided_afterwards_is_recorded(product):
    data, layer = small_data(), DividesAfterwards(product)
    del data.edge_attr
    run = gatviz.from_model(layer, data)
    adj = torch.zeros(12, 12).index_put(tuple(data.edge_index.flip(0)), torch.ones(1))
    raised = layer.raised(layer.w(data.x), adj).detach()
    weights = (raised / raised.sum(1, keepdim=True))[raised > 0]
    assert_recorded(run, 1, raised.nonzero().T.flip(0), weights[:, None])
    assert run.notes == () and run.trace.has_scores
    best = gatviz.what_if(run, top_k=1).trace.logits
    torch.testing.assert_close(torch.tensor(best), layer.w(data.x)[raised.argmax(1)])
