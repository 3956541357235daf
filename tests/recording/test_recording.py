"""What from_model records of each kind of layer."""

from copy import deepcopy
from functools import wraps

import numpy as np
import pytest
import torch
import torch.nn.functional as F
import torch_geometric
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.data import Data, HeteroData
from torch_geometric.nn import GATConv, GATv2Conv, GCNConv
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.nn.models import GAT
from torch_geometric.transforms import ToSparseTensor
from torch_geometric.utils import degree, scatter, softmax, to_dense_adj, to_torch_coo_tensor

import gatviz
from tests.recording.models import Net, assert_recorded, small_data


@pytest.fixture
def data():
    return small_data()


class Own(nn.Module):
    def __init__(self, conv):
        super().__init__()
        self.first = conv(5, 4, heads=2, dropout=0.5, edge_dim=2)
        self.second = conv(8, 3, add_self_loops=False)

    def forward(self, x, edge_index, scale, edge_attr=None):
        return self.second(self.first(scale * x, edge_index, edge_attr).relu(), edge_index)


def held_by(module):
    """Return the keys of each dictionary in the module. torch and PyG keep their hooks in these."""
    return {name: list(x) for name, x in vars(module).items() if isinstance(x, dict)}


@pytest.mark.parametrize("conv", [GATConv, GATv2Conv])
def test_the_weights_are_pygs_and_the_model_is_left_as_it_was(data, conv):
    model = Own(conv)
    model.second.eval()
    before = deepcopy(model)
    modes = [x.training for x in model.modules()]  # PyG 2.6 does not copy them all
    held = [held_by(x) for x in model.modules()]
    run = gatviz.from_model(model, data, 2.0)
    assert [x.training for x in model.modules()] == modes
    assert [held_by(x) for x in model.modules()] == held  # so no hook is left
    torch.testing.assert_close(model.state_dict(), before.state_dict())

    model.eval()
    hidden, first = model.first(
        2 * data.x, data.edge_index, data.edge_attr, return_attention_weights=True
    )
    out, second = model.second(hidden.relu(), data.edge_index, return_attention_weights=True)
    assert_recorded(run, 1, *first)
    assert_recorded(run, 2, *second)
    assert run.accuracy["test"] == pytest.approx((out.argmax(1) == data.y)[6:].float().mean())


@pytest.mark.parametrize("v2", [False, True])
def test_pygs_own_gat_is_recorded_and_saved(data, v2, tmp_path):
    model = GAT(5, 8, 3, 3, heads=2, v2=v2).eval()
    gatviz.from_model(model, data).save(tmp_path / "run.gatviz")
    run = gatviz.load_run(tmp_path / "run.gatviz")
    assert run.config is None
    assert_recorded(
        run, 1, *model.convs[0](data.x, data.edge_index, return_attention_weights=True)[1]
    )
    assert gatviz.influence(run, "0")["influence"].sum() == pytest.approx(3)
    with pytest.raises(gatviz.InputError, match="a saved recording holds no code"):
        gatviz.what_if(run, top_k=1)


def test_a_model_that_takes_the_data_and_uses_our_layer(data):
    class Whole(nn.Module):
        def __init__(self):
            super().__init__()
            self.conv = gatviz.CGATConv(5, 3, top_k=2)

        def forward(self, data):
            return self.conv(data.x, data.edge_index)

    by_target = gatviz.attention(gatviz.from_model(Whole(), data)).groupby("target")
    assert by_target["kept"].sum().max() == 2
    np.testing.assert_allclose(by_target["weight"].sum(), 1, atol=1e-6)


def test_our_layer_counts_a_repeated_edge_once_in_the_record_too(data):
    conv = gatviz.CGATConv(5, 3, top_k=2)
    once = gatviz.attention(gatviz.from_model(conv, data))
    data.edge_index = torch.cat(
        [data.edge_index, data.edge_index[:, :9], torch.ones(2, 1).long()], 1
    )
    assert gatviz.attention(gatviz.from_model(conv, data)).equals(once)


class Sharp(GATConv):
    """Calls the softmax that this file imported."""

    def edge_update(self, alpha_j, alpha_i, edge_attr, index, ptr, dim_size):
        return softmax(5 * (alpha_j + alpha_i), index, ptr, dim_size)


class ByHand(pyg.MessagePassing):
    """Attention as tutorials write it: inside `message`, and with a softmax of its own."""

    def __init__(self, positive):
        super().__init__(node_dim=0)
        self.lin, self.positive = nn.Linear(5, 6), positive

    def forward(self, x, edge_index):
        return self.propagate(edge_index, x=self.lin(x).view(-1, 2, 3)).mean(1)

    def message(self, x_i, x_j, index):
        exp = self.positive((x_i * x_j).sum(-1))
        self.alpha = exp / scatter(exp, index)[index]
        return self.alpha[..., None] * x_j


class Halved(GATv2Conv):
    def edge_update(self, x_j, x_i, edge_attr, index, ptr, dim_size):
        return super().edge_update(x_j, x_i, edge_attr, index, ptr, dim_size) / 2


@pytest.mark.parametrize(
    "make",
    [
        lambda: pyg.TransformerConv(5, 3, 2, concat=False, root_weight=False),
        lambda: pyg.TransformerConv(5, 1, 3, root_weight=False),
        lambda: pyg.SuperGATConv(5, 3, 2, concat=False, bias=False),
        lambda: pyg.AGNNConv(),
        lambda: Sharp(5, 3, 2, concat=False, bias=False),
        lambda: GATConv(5, 3, bias=False, flow="target_to_source"),
        lambda: GATv2Conv(5, 3, bias=False, flow="target_to_source"),
        lambda: gatviz.CGATConv(5, 3, bias=False, flow="target_to_source"),
    ],
)
def test_scores_give_the_weights_and_weights_give_the_output(data, make):
    conv = make().eval()
    run = gatviz.from_model(conv, data)
    edges, (layer,) = run.trace.edges, run.trace.layers
    exp = np.exp(layer.scores)
    for head in range(layer.heads):
        share = exp[:, head] / edges.sum_by_target(exp[:, head])[edges.target]
        np.testing.assert_allclose(layer.weights[:, head], share, atol=1e-6)
    sums = np.stack([edges.matrix(w) @ layer.z[:, h] for h, w in enumerate(layer.weights.T)], 1)
    out = conv(data.x, data.edge_index).detach()
    found = sums.reshape(12, -1) if getattr(conv, "concat", True) else sums.mean(1)
    np.testing.assert_allclose(found, out, atol=1e-5)
    assert not any(note.startswith("Layer") for note in run.notes)


def test_attention_whose_messages_hold_edge_attributes_is_recorded_with_a_note(data):
    conv = pyg.TransformerConv(5, 3, edge_dim=2)
    run = gatviz.from_model(conv, data)
    assert_recorded(run, 1, *conv(data.x, data.edge_index, data.edge_attr, True)[1])
    assert "could not be checked" in run.notes[0]


def test_weights_that_do_not_sum_to_one_are_measured_and_have_no_scores(data):
    conv = Halved(5, 3)
    run = gatviz.from_model(conv, data)
    assert_recorded(run, 1, *conv(data.x, data.edge_index, return_attention_weights=True)[1])
    assert np.isnan(run.trace.layers[0].scores).all()
    assert "Layer 1, Halved, has weights but no scores" in " ".join(run.notes)


def test_a_softmax_written_by_hand_gives_its_scores(data):
    conv = ByHand(torch.exp)
    conv(data.x, data.edge_index)
    run = gatviz.from_model(conv, data)
    assert_recorded(run, 1, data.edge_index, conv.alpha)
    edges, (layer,) = run.trace.edges, run.trace.layers
    products = (layer.z[edges.source] * layer.z[edges.target]).sum(-1)
    np.testing.assert_allclose(layer.scores, products, atol=1e-6)


def test_other_weights_that_sum_to_one_are_attention(data):
    conv = ByHand(torch.sigmoid)
    conv(data.x, data.edge_index)
    run = gatviz.from_model(conv, data)
    assert_recorded(run, 1, data.edge_index, conv.alpha)
    (layer,) = run.trace.layers
    np.testing.assert_allclose(np.exp(layer.scores), layer.weights, rtol=1e-5)
    assert "logarithms stand in for its scores" in " ".join(run.notes)


def test_attention_in_a_layers_aggregation_is_recorded(data):
    gate = nn.Linear(5, 1)
    run = gatviz.from_model(pyg.SimpleConv(pyg.AttentionalAggregation(gate)), data)
    source, target = data.edge_index
    assert_recorded(run, 1, data.edge_index, softmax(gate(data.x)[source], target))
    assert run.trace.layers[0].has_scores


def test_a_layer_that_sums_in_pieces_is_recorded_and_still_does(data):
    conv = GCNConv(5, 4, decomposed_layers=2)
    links, weights = gcn_norm(data.edge_index)
    assert_recorded(gatviz.from_model(conv, data), 1, links, weights[:, None])
    assert conv.decomposed_layers == 2


def test_layers_of_one_kind_share_a_note(data):
    del data.edge_attr
    (note,) = gatviz.from_model(pyg.GCN(5, 4, 8, 3), data).notes
    assert note.startswith("Each of layers 1 to 8, GCNConv, has weights but no scores")


@pytest.mark.filterwarnings("ignore:Sparse")
@pytest.mark.parametrize(
    ("step", "is_noted"),
    [
        (lambda h, e: to_dense_adj(e)[0] @ h, True),
        (lambda h, e: torch.sparse.mm(to_torch_coo_tensor(e), h), True),
        (lambda h, e: scatter(h[e[0]], e[1], dim_size=12), True),
        (lambda h, e: h + torch.eye(12) @ torch.ones(12, 3), False),
        (lambda h, e: pyg.GraphNorm(3)(h) * degree(e[1], 12)[:, None], False),
    ],
)
def test_nodes_mixed_by_hand_get_a_note(data, step, is_noted):
    model = Net(lambda net, x, e: step(net.conv(x, e), e), conv=GATConv(5, 3))
    assert ("outside its layers" in " ".join(gatviz.from_model(model, data).notes)) == is_noted


def test_fixed_weights_are_recorded_with_the_datas_edge_weight(data):
    data.edge_weight, data.x[3] = torch.rand(data.num_edges), 0

    class Weighted(nn.Module):
        def __init__(self):
            super().__init__()
            self.a, self.b = GCNConv(5, 4), GATConv(4, 3)

        def forward(self, x, edge_index, edge_weight=None):
            return self.b(self.a(x, edge_index, edge_weight).relu(), edge_index)

    model = Weighted()
    run = gatviz.from_model(model, data)
    links, weights = gcn_norm(data.edge_index, data.edge_weight)
    assert_recorded(run, 1, links, weights[:, None])
    first, second = run.trace.layers
    assert np.isnan(first.scores).all() and first.kept.all() and np.isfinite(second.scores).all()
    out = model(data.x, data.edge_index, data.edge_weight).detach()
    np.testing.assert_allclose(run.trace.logits, out, atol=1e-6)


def test_a_mean_weighs_evenly_and_each_hop_of_appnp_is_a_layer(data):
    model = Net(lambda net, x, e: net.b(net.a(x, e), e), a=pyg.SAGEConv(5, 3), b=pyg.APPNP(2, 0.1))
    run = gatviz.from_model(model, data)
    target = data.edge_index[1]
    assert_recorded(run, 1, data.edge_index, 1 / target.bincount()[target, None])
    assert not any(layer.has_scores for layer in run.trace.layers)
    links, weights = gcn_norm(data.edge_index)
    assert_recorded(run, 3, links, weights[:, None])
    one_hop = pyg.APPNP(1, 0.1)(model.a(data.x, data.edge_index), data.edge_index).detach()
    np.testing.assert_allclose(run.trace.layers[1].hidden, one_hop, atol=1e-6)


@pytest.mark.filterwarnings("ignore:Sparse")
@pytest.mark.parametrize("conv", [GATConv, GCNConv, pyg.SAGEConv, gatviz.CGATConv])
def test_adj_t_gives_what_edge_index_gives(data, conv):
    del data.edge_attr
    model = conv(5, 3)
    plain, sparse = (gatviz.from_model(model, x).trace for x in (data, ToSparseTensor()(data)))
    assert plain.edges.keys.tolist() == sparse.edges.keys.tolist()
    np.testing.assert_allclose(sparse.layers[0].weights, plain.layers[0].weights, atol=1e-6)


def test_int32_edges_do_not_overflow():
    links = torch.tensor([[49_998, 7], [49_999, 49_999]], dtype=torch.int32)
    big = Data(torch.ones(50_000, 1), links)
    run = gatviz.from_model(GATConv(1, 1, add_self_loops=False), big)
    table = gatviz.attention(run)[["source", "target", "weight"]]
    assert table.to_numpy().tolist() == [["7", "49999", 0.5], ["49998", "49999", 0.5]]


def test_hidden_features_are_what_came_next_after_norm_activation_and_residual(data):
    hidden = []

    def forward(net, x, edge_index):
        for conv in (net.a, net.b):
            x = F.elu(net.norm(conv(x, edge_index)), inplace=True) + x
            hidden.append(x.numpy(force=True).copy())
        return net.head(torch.cat([data.x, x], 1)).log_softmax(1)

    parts = {"a": GATConv(5, 5), "b": GATConv(5, 5), "norm": pyg.LayerNorm(5)}
    run = gatviz.from_model(Net(forward, head=nn.Linear(10, 3), **parts), data)
    for layer, expected in zip(run.trace.layers, hidden[-2:], strict=True):
        np.testing.assert_array_equal(layer.hidden, expected)


def test_layers_side_by_side_keep_their_own_features_and_get_a_note(data):
    model = Net(
        lambda net, x, e: torch.cat([net.a.forward(x, e).tanh(), net.b(x, e)], 1),
        a=GATConv(5, 2),
        b=GATConv(5, 1),
    )
    run = gatviz.from_model(model, data)
    own = model.a(data.x, data.edge_index).tanh().detach()
    np.testing.assert_allclose(run.trace.layers[0].hidden, own)
    assert "layer 2 reads the features; the output reads layers 1 and 2" in " ".join(run.notes)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pyg.SAGEConv(3, 3, aggr="max"), "not a weighted sum"),
        (lambda: pyg.EdgeConv(nn.Linear(6, 1), aggr="add"), "not a weighted sum"),
        (lambda: pyg.ChebConv(3, 3, 2), "negative"),
        (lambda: pyg.HypergraphConv(3, 3), "hyperedges"),
    ],
)
def test_a_layer_that_cannot_be_recorded_is_named(data, make, cause):
    model = Net(lambda net, x, e: net.b(net.a(x, e).relu(), e), a=GATConv(5, 3), b=make())
    run, name = gatviz.from_model(model, data), type(model.b).__name__
    assert len(run.trace.layers) == 1
    assert any(x.startswith(f"b ({name}) is left out") and cause in x for x in run.notes)
    data.x = data.x[:, :3]
    with pytest.raises(gatviz.InputError, match=f"{name} is left out.*{cause}"):
        gatviz.from_model(model.b, data)


def test_a_layer_on_fewer_nodes_after_pooling_is_left_out(data):
    model = Net(
        lambda net, x, e: net.b(*net.pool(net.a(x, e), e)[:2]),
        a=GATConv(5, 4),
        pool=pyg.TopKPooling(4, 6),
        b=GATConv(4, 3),
    )
    with pytest.warns(gatviz.InputWarning, match=r"b \(GATConv\) is left out"):
        run = gatviz.from_model(model, data)
    assert len(run.trace.layers) == 1 and "b (GATConv) is left out" in " ".join(run.notes)


def test_half_precision_is_recorded_with_its_scores(data):
    model = GAT(5, 8, 2, 3, heads=2, v2=True)
    exact = gatviz.from_model(model, data)
    data.x = data.x.bfloat16()
    rough = gatviz.from_model(model.bfloat16(), data)
    assert rough.notes == exact.notes
    for ours, theirs in zip(rough.trace.layers, exact.trace.layers, strict=True):
        np.testing.assert_allclose(ours.scores, theirs.scores, atol=0.1)


def test_a_compiled_model_is_recorded_and_still_runs(data):
    model = Own(GATv2Conv).eval()
    compiled = torch.compile(model, backend="eager")
    expected = gatviz.from_model(model, data, 2.0)
    assert gatviz.attention(gatviz.from_model(compiled, data, 2.0)).equals(
        gatviz.attention(expected)
    )
    out = compiled(data.x, data.edge_index, 2.0, data.edge_attr).detach()
    np.testing.assert_allclose(out, expected.trace.logits, atol=1e-6)


def test_caches_buffers_inputs_and_the_random_stream_are_left_as_they_were(data):
    def forward(net, x, edge_index):
        net.calls.append(1)
        net.count += 1
        net.log["passes"].append(1)
        net.log["total"] += 1
        net.last = F.dropout(x.mul_(2))
        return net.conv(x, edge_index)

    model = Net(forward, conv=GCNConv(5, 3, cached=True))
    model.calls, model.log = [], {"passes": [], "total": torch.zeros(())}
    model.frozen = torch.fx.immutable_collections.immutable_list([1])
    model.register_buffer("count", torch.zeros(()))
    x, stream, names = data.x.clone(), torch.get_rng_state(), set(vars(model.conv))
    gatviz.from_model(model, data)
    assert (model.calls, model.count) == ([], 0)
    alone = model.conv(x, data.edge_index[:, :0])  # a cached graph would bring the links back
    torch.testing.assert_close(alone, model.conv.lin(x) + model.conv.bias)
    assert model.log == {"passes": [], "total": 0}
    assert not hasattr(model, "last") and set(vars(model.conv)) == names
    assert torch.equal(data.x, x) and torch.equal(torch.get_rng_state(), stream)


def test_pygs_softmax_is_not_replaced_even_during_the_pass(data):
    seen = []

    def forward(net, x, edge_index):
        seen.extend([pyg.conv.gat_conv.softmax, torch_geometric.utils.softmax])
        return net.conv(x, edge_index)

    assert gatviz.from_model(Net(forward, conv=GATConv(5, 3)), data).trace.has_scores
    assert set(seen) == {softmax}


def test_lazy_layers_stay_lazy(data):
    theirs, ours = GATConv(-1, 3), gatviz.CGATConv(-1, 3)
    assert all(gatviz.from_model(conv, data).has_classes for conv in (theirs, ours))
    assert nn.parameter.is_lazy(theirs.lin.weight) and ours.layer.w.numel() == 0


@pytest.mark.parametrize(
    ("forward", "args"),
    [
        (lambda g, flag=False: (g.x, g.edge_index), ()),
        (lambda graph, flag=False: (graph.x, graph.edge_index), (True,)),
        (lambda inputs, mode: (inputs.x, inputs.edge_index), ("test",)),
        (lambda x: (x.x, x.edge_index), ()),
        (lambda h, e=None: (h, e), ()),
        (lambda nodes, links, scale=2: (scale * nodes, links), (1,)),
        (lambda x, edge_attr, edge_index: (x, edge_index), ()),
        (lambda *, x, edge_index: (x, edge_index), ()),
        (lambda x, edge_index, y=None: (x if y is None else None, edge_index), ()),
    ],
)
def test_the_model_gets_what_its_signature_asks_for(data, forward, args):
    model = Net(None, conv=GATConv(5, 3))
    model.forward = wraps(forward)(lambda *a, **k: model.conv(*forward(*a, **k)))
    logits = gatviz.from_model(model, data, *args).trace.logits
    np.testing.assert_allclose(logits, model.conv(data.x, data.edge_index).detach())


def test_edge_data_that_the_model_was_not_given_is_named(data):
    (note,) = gatviz.from_model(GAT(5, 4, 2, 3), data).notes
    assert "does not ask for data.edge_attr" in note
    assert gatviz.from_model(GAT(5, 4, 2, 3, edge_dim=2), data).notes == ()


def test_what_cannot_be_recorded_is_named(data):
    idle = Net(lambda net, x, edge_index: x, unused=GATConv(5, 3))
    body = Net(lambda net, x, e: net.conv(x, e), conv=GATConv(5, 3, add_self_loops=False))
    by_type = pyg.to_hetero(body, (["a"], [("a", "to", "a")]))
    for model, graph, cause in [
        (idle, data, "called none"),
        (torch.nn.Linear(5, 3), data, "called none"),
        (GAT(5, 4, 2, 3), HeteroData(), "heterogeneous"),
        (by_type, data, "conv.a__to__a is heterogeneous"),
        (Own(GATConv), data, "missing a required argument: 'scale'"),
        (GAT(6, 4, 2, 3), data, r"failed when called as model\(x, edge_index\): RuntimeError"),
    ]:
        with pytest.raises(gatviz.InputError, match=cause):
            gatviz.from_model(model, graph)
        assert model.training
