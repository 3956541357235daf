from copy import deepcopy

import pytest
import torch
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.utils import softmax

import gatviz
from tests.recording.layers import Dense, OneHead, Passing, Sparse
from tests.recording.models import Net, small_data


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def failures(layer, width=5):
    dense = isinstance(layer, Dense | OneHead | pyg.DenseGATConv)
    table = gatviz.check_layer(layer, width, dense=dense)
    assert list(table) == ["check", "passed", "detail"]
    return dict(table.loc[~table.passed, ["check", "detail"]].to_numpy())


@pytest.mark.parametrize("width", [1, 5, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "make",
    [
        lambda n: pyg.GATConv(n, 3, heads=2, dropout=0.6),
        lambda n: pyg.GATConv(-1, 1, add_self_loops=False, residual=True),
        lambda n: pyg.GATv2Conv(n, 3, heads=4, concat=False, edge_dim=2),
        lambda n: pyg.TransformerConv(n, 3, heads=2, beta=True),
        lambda n: pyg.TransformerConv(n, 3, root_weight=False).double(),
        lambda n: pyg.DenseGATConv(n, 3, heads=5),
        lambda n: gatviz.CGATConv(n, 3, heads=2, top_k=2),
        lambda n: gatviz.CGATConv(-1, 3, heads=2, scoring="gat"),
        Sparse,
        Passing,
        Dense,
        lambda n: Dense(n, mask=-1e9),
        lambda n: pyg.GATConv(n, 1, heads=4),
        lambda n: Sparse(n, channels=1),
    ],
)
def test_a_right_layer_passes_however_it_is_written(make, width):
    assert failures(make(width), width) == {}


EVERYWHERE = [
    ("dropout", "no dropout", "training=self.training"),
    ("view", "order of nodes", "mixes the axes"),
    ("over sources", "weights sum to 1", "each source's targets"),
    ("swap", "messages flow", "swapped"),
    ("unused", "depend on the source", "plain mean"),
    ("no relu", "depend on the target", "LeakyReLU"),
    ("detach", "gradients", "a_source changes the output"),
]


@pytest.mark.parametrize(
    ("kind", "mistake", "check", "cause"),
    [
        *((kind, *case) for kind in (Sparse, Passing, Dense) for case in EVERYWHERE),
        (Sparse, "over graph", "weights sum to 1", "whole graph"),
        (Sparse, "over heads", "weights sum to 1", "over the heads"),
        (Sparse, "no softmax", "weights sum to 1", "softmax is missing"),
        (Sparse, "unweighted", "weights sum to 1", "never multiply the messages"),
        (Sparse, "sum at sources", "weights sum to 1", "summed at each edge's source"),
        (Sparse, "x_i", "messages flow", "from the target"),
        (Sparse, "overwrite", "order of nodes", "index_add"),
        (Sparse, "overflow", "large scores", "highest score"),
        (Sparse, "one maximum", "large scores", "whole graph's highest score"),
        (Sparse, "clamped", "large scores", "weights sum to 0"),
        (Sparse, "size", "no edges", "number of nodes from x"),
        (Dense, "no mask", "masked", "mask is missing"),
        (Dense, "zero mask", "masked", "a score of 0"),
        (Dense, "late mask", "weights sum to 1", "mask comes after"),
        (Dense, "no loops", "no edges", "Add self-loops"),
    ],
)
def test_a_mistake_fails_one_check_which_names_it(kind, mistake, check, cause):
    ((name, detail),) = failures(kind(mistake=mistake)).items()
    assert check in name and cause in detail and "1→0, 2→0" in detail


def test_parameters_that_are_not_filled_or_not_registered_are_named():
    layer = Sparse()
    layer.a_source.data.fill_(torch.nan)
    hidden = layer.a_target
    del layer.a_target
    layer.a_target = hidden.detach().requires_grad_()
    empty, unseen = failures(layer).values()
    assert "a_source holds nan" in empty and "not among layer.parameters()" in unseen


def test_scores_that_start_from_zero_are_no_mistake():
    layer = Sparse()
    nn.init.zeros_(layer.a_source), nn.init.zeros_(layer.a_target)
    assert failures(layer) == {}


def test_a_layer_that_cannot_be_called_says_how_it_was():
    (detail,) = gatviz.check_layer(Dense(), 5).detail
    assert "x [5, 5] and edge_index [2, 8], its line" in detail
    assert "`adj = adj + torch.eye(len(x), device=x.device)` raised RuntimeError" in detail
    assert "dense=True" in detail
    with pytest.raises(gatviz.InputError, match="a layer that is built"):
        gatviz.check_layer(Dense, 5)


def test_the_layer_and_the_random_stream_are_left_as_they_were():
    layer, lazy = Passing(), pyg.GATConv(-1, 3)
    before, stream = deepcopy(layer.state_dict()), torch.get_rng_state()
    assert failures(layer) == failures(lazy) == {}
    torch.testing.assert_close(layer.state_dict(), before, rtol=0, atol=0)
    assert layer.training and not hasattr(layer, "alpha") and layer.a_source.grad is None
    assert nn.parameter.is_lazy(lazy.lin.weight) and torch.equal(torch.get_rng_state(), stream)


@pytest.mark.parametrize(
    "activation", [nn.ReLU(), nn.GELU(), nn.Tanh(), nn.Softmax(1), nn.LayerNorm(2)]
)
def test_an_activation_is_no_mistake(activation):
    parts = {"conv": pyg.GATConv(5, 2), "activation": activation}
    table = gatviz.check_layer(Net(lambda net, x, e: net.activation(net.conv(x, e)), **parts), 5)
    assert table.passed[-2:].all() and table.check.iloc[-1] == "a node may have no edges"


def test_a_finite_mask_must_not_let_a_node_without_edges_hear_everyone():
    for layer in (OneHead(), Dense(mistake="no loops", mask=-1e12)):
        ((name, detail),) = failures(layer).items()
        assert name == "a node may have no edges" and "averages every node" in detail


def test_a_mask_that_large_scores_get_past_is_named():
    assert "mask is too weak" in failures(Dense(mask=-30.0))["large scores do not overflow"]


class ByChannel(Passing):
    def message(self, z_i, z_j, index, source):
        return softmax((z_j * self.a_source + z_i * self.a_target).tanh(), index) * z_j


class SparseByChannel(Sparse):
    def forward(self, x, edge_index):
        (source, target), z = edge_index, self.messages(x)
        scores = (z[source] * self.a_source + z[target] * self.a_target).tanh()
        weights = softmax(scores, target, num_nodes=len(x))
        return torch.zeros_like(z).index_add(0, target, weights * z[source]).flatten(1)


@pytest.mark.parametrize("heads", [1, 2])
@pytest.mark.parametrize("kind", [ByChannel, SparseByChannel])
def test_a_softmax_for_each_channel_fails_a_check_and_gets_a_note(kind, heads):
    ((name, detail),) = failures(kind(heads=heads)).items()
    assert "channels" in name and f"Each edge gets {3 * heads} weights" in detail
    with pytest.warns(gatviz.InputWarning, match="separate softmax for each channel"):
        gatviz.from_model(kind(heads=heads), small_data())


class Asserting(Dense):
    def forward(self, x, adj):
        z = self.messages(x)[:, 0]
        raised = self.scores(z[None, :, None], z[:, None, None])[..., 0].exp() * adj
        out = raised @ z / raised.sum(1, keepdim=True)
        assert out.isfinite().all()
        return out


class Picky(Dense):
    def forward(self, x, adj):
        if self.mistake == "cache":
            adj = vars(self).setdefault("first", torch.eye(len(x))) + adj
        elif len(x) != 5:
            raise ValueError("five nodes only")
        return super().forward(x, adj)


def test_an_exception_gets_a_cause_only_where_the_evidence_shows_it():
    large, alone = failures(Asserting(heads=1)).values()
    assert "`assert out.isfinite().all()`" in large and "exp overflows" in large
    assert "0 / 0" in alone and "number of nodes" not in alone
    assert all("Keep nothing" in detail for detail in failures(Picky(mistake="cache")).values())
    details = failures(Picky()).values()
    assert details and all(x.endswith("ValueError: five nodes only.") for x in details)
    assert "pass in_channels=5" in failures(Sparse(), 4)["runs"]


class HeadAxis(Dense):
    def forward(self, x, adj):
        return super().forward(x, adj[:, :, 0])


class BatchAxis(Dense):
    def forward(self, x, adj):
        return super().forward(x[0, :, :], adj[0, :, :])[None]


class OneTuple(Dense):
    def forward(self, data):
        return super().forward(*data), data[1]


def wrapped(layer, message):
    exec(message[message.index("class Wrapper") :], names := {"torch": torch})
    return names["Wrapper"](layer)


@pytest.mark.parametrize(
    ("kind", "form", "passed"),
    [
        (HeadAxis, "[N, N, 1]", lambda x, adj: adj[..., None]),
        (BatchAxis, "batch axis", lambda x, adj: adj[None]),
        (OneTuple, "one tuple", lambda x, adj: (x, adj)),
    ],
)
def test_another_form_is_named_and_the_printed_wrapper_works(kind, form, passed):
    layer, data = kind(heads=1), small_data()
    (detail,) = failures(layer).values()
    assert form in detail
    assert gatviz.check_layer(wrapped(layer, detail), 5, dense=True).passed.all()

    adj = torch.zeros(12, 12).index_put(tuple(data.edge_index.flip(0)), torch.ones(1))
    with pytest.raises(gatviz.InputError) as refusal:
        gatviz.from_model(layer, data, passed(data.x, adj))
    assert form in str(refusal.value)
    run = gatviz.from_model(wrapped(layer, str(refusal.value)), data)
    cut = gatviz.what_if(run, drop_links=[tuple(map(str, data.edge_index[:, 0].tolist()))])
    assert len(cut.trace.edges) == len(run.trace.edges) - 1
