from copy import deepcopy

import pytest
import torch
from torch import nn
from torch_geometric import nn as pyg

import gatviz
from tests.recording.layers import Dense, OneHead, Passing, Sparse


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
        OneHead,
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
