"""Recorded models that are no plain stack: sums over layers, side by side, renumbered nodes."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.data import Data
from torch_geometric.nn import GATConv
from torch_geometric.utils import scatter

import gatviz
from gatviz.analysis.collapse import dirichlet_energy, neighbour_pairs, receptive_field
from tests.recording.models import Net, assert_recorded, small_data

pytestmark = pytest.mark.filterwarnings("error::gatviz.InputWarning")


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    return data


def convs(*widths):
    return nn.ModuleList(GATConv(*pair) for pair in pairwise(widths))


def assert_hidden(run, expected):
    assert len(run.trace.layers) == len(expected)
    for layer, features in zip(run.trace.layers, expected, strict=True):
        np.testing.assert_allclose(layer.hidden, features.detach(), atol=1e-6)


def running_total(hs):
    total = torch.zeros(12, 4)
    for h in hs:
        total += h / len(hs)
    return total


MIXTURES = {
    "max": pyg.JumpingKnowledge("max"),
    "cat": pyg.JumpingKnowledge("cat"),
    "lstm": pyg.JumpingKnowledge("lstm", 4, 2),
    "mean": lambda hs: torch.stack(hs).mean(0),
    "sum": sum,
    "weighted": lambda hs: sum(0.5**n * h for n, h in enumerate(hs)),
    "in place": running_total,
}


@pytest.mark.parametrize("has_residual", [False, True])
@pytest.mark.parametrize("depth", [2, 3, 5])
@pytest.mark.parametrize("mixture", MIXTURES)
def test_a_mixture_of_layers_is_no_layers_features(data, mixture, depth, has_residual):
    seen = []

    def forward(net, x, edge_index):
        seen.clear()
        for conv in net.convs:
            h = conv(x, edge_index).tanh()
            x = x + h if has_residual and seen else h
            seen.append(x)
        return net.head(MIXTURES[mixture](seen))

    head = nn.Linear(4 * depth if mixture == "cat" else 4, 3)
    run = gatviz.from_model(Net(forward, convs=convs(5, *[4] * depth), head=head), data)
    assert_hidden(run, seen)
    assert run.trace.is_chain
    assert gatviz.influence(run, "0")["influence"].sum() == pytest.approx(depth)


@pytest.mark.parametrize(
    "finish",
    [
        lambda net, a, b, c, e: net.head(c + b + a),
        lambda net, a, b, c, e: net.head(c + a),
        lambda net, a, b, c, e: net.head(c.add_(a).add_(b)),
        lambda net, a, b, c, e: net.last(a + b + c, e),
        lambda net, a, b, c, e: net.last(torch.stack([a, b, c]).amax(0), e),
    ],
)
def test_layers_summed_in_any_order_or_for_another_layer(data, finish):
    def stack(net, x, edge_index):
        return [x := conv(x, edge_index).tanh() for conv in net.convs]

    parts = {"convs": convs(5, 4, 4, 4), "head": nn.Linear(4, 3), "last": GATConv(4, 3)}
    model = Net(lambda net, x, e: finish(net, *stack(net, x, e), e), **parts)
    third = gatviz.from_model(model, data).trace.layers[2]
    np.testing.assert_allclose(third.hidden, stack(model, data.x, data.edge_index)[2].detach())


@pytest.mark.parametrize("depth", [2, 4])
@pytest.mark.parametrize(
    "block",
    [
        lambda net, conv, x, first, e: x + conv(x, e).tanh(),
        lambda net, conv, x, first, e: x + conv(F.layer_norm(x, [5]), e),
        lambda net, conv, x, first, e: (conv(x, e) + net.skip(x)).tanh(),
        lambda net, conv, x, first, e: 0.8 * conv(x, e).tanh() + 0.2 * first,
        lambda net, conv, x, first, e: 0.8 * conv(x, e).tanh() + 0.2 * x,
    ],
)
def test_a_residual_belongs_to_its_layer(data, block, depth):
    received = []

    def forward(net, x, edge_index):
        first = x
        for conv in net.convs:
            x = block(net, conv, x, first, edge_index)
        return net.head(x)

    parts = {"convs": convs(*[5] * (depth + 1)), "skip": nn.Linear(5, 5), "head": nn.Linear(5, 3)}
    model = Net(forward, **parts)
    run = gatviz.from_model(model, data)
    for part in (*model.convs[1:], model.head):
        part.register_forward_pre_hook(lambda _, inputs: received.append(inputs[0]))
    model(data.x, data.edge_index)
    assert run.trace.is_chain
    assert_hidden(run, received)


def test_collapse_under_jumping_knowledge_is_that_of_the_last_layer(data):
    model = pyg.GAT(5, 8, num_layers=12, out_channels=3, jk="max").eval()
    run, x = gatviz.from_model(model, data), data.x
    for conv in model.convs:
        x = conv(x, data.edge_index).relu()
    energy = dirichlet_energy(x.detach().double().numpy(), neighbour_pairs(run.trace.edges))
    table = gatviz.collapse(run)
    assert len(table) == 12
    assert table["dirichlet_energy"].iloc[-1] == pytest.approx(energy, rel=1e-3) and energy < 0.01


@pytest.mark.parametrize("depth", [2, 3])
def test_lightgcns_layers_keep_their_own_features(data, depth):
    model = pyg.LightGCN(12, 4, depth)
    wrapped = Net(lambda net, x, e: net.model.get_embedding(e), model=model)
    x = model.embedding.weight
    expected = [x := conv(x, data.edge_index) for conv in model.convs]
    assert_hidden(gatviz.from_model(wrapped, data), expected)


@pytest.mark.parametrize("conv", [pyg.TAGConv(5, 5, K=3), pyg.SSGConv(5, 5, 0.1, K=3)])
def test_a_layer_that_sums_its_hops_keeps_them_apart(data, conv):
    run, x = gatviz.from_model(conv, data), data.x.numpy()
    for layer in run.trace.layers:
        x = run.trace.edges.matrix(layer.weights[:, 0]) @ x
        np.testing.assert_allclose(layer.hidden, x, atol=1e-5)


@pytest.mark.parametrize(
    ("finish", "rows"),
    [
        (lambda net, a, b: b.log_softmax(1), [1]),
        (lambda net, a, b: b + net.head(a), [1]),
        (lambda net, a, b: net.head(b.relu()), [1, 2]),
        (lambda net, a, b: (b[:, :2], net.head(b)), [1, 2]),
        (lambda net, a, b: torch.stack([a, b]).sum(0), [1, 2]),
    ],
)
def test_a_hidden_layer_may_be_as_wide_as_the_classes(data, tmp_path, finish, rows):
    def forward(net, x, edge_index):
        first = net.convs[0](x, edge_index).tanh()
        return finish(net, first, net.convs[1](first, edge_index))

    model = Net(forward, convs=convs(5, 3, 3), head=nn.Linear(3, 3))
    gatviz.from_model(model, data).save(tmp_path / "run.gatviz")
    assert gatviz.collapse(gatviz.load_run(tmp_path / "run.gatviz"))["layer"].tolist() == rows


def heads_of(conv):
    """The heads of a GATConv as layers of their own."""
    width, heads = conv.out_channels, []
    for n in range(conv.heads):
        head = GATConv(conv.in_channels, width)
        head.lin.weight.data = conv.lin.weight.data[n * width : (n + 1) * width]
        head.att_src.data, head.att_dst.data = conv.att_src.data[:, [n]], conv.att_dst.data[:, [n]]
        heads.append(head)
    return nn.ModuleList(heads)


def filled(parts):
    joined = torch.empty(len(parts[0]), 2 * len(parts))
    for n, part in enumerate(parts):
        joined[:, 2 * n : 2 * n + 2].copy_(part)
    return joined


@pytest.mark.parametrize("join", [lambda parts: torch.cat(parts, 1), filled])
def test_heads_in_a_module_list_give_what_one_layer_of_them_gives(tmp_path, join):
    torch.manual_seed(0)
    nodes = torch.arange(40)
    links = torch.cat([torch.stack([nodes, nodes.roll(n)]) for n in (-2, -1, 1, 2)], 1)
    data = Data(torch.randn(40, 5), links, y=nodes % 3)
    first, second = GATConv(5, 2, heads=8), GATConv(16, 3, heads=2, concat=False)

    def forward(net, x, e):
        x = F.elu(join([head(x, e) for head in net.first]))
        return sum(head(x, e) for head in net.second) / 2

    whole = Net(lambda net, x, e: net.b(F.elu(net.a(x, e)), e), a=first, b=second)
    apart = Net(forward, first=heads_of(first), second=heads_of(second))
    gatviz.from_model(apart, data).save(tmp_path / "run.gatviz")
    run, expected = gatviz.load_run(tmp_path / "run.gatviz"), gatviz.from_model(whole, data)
    np.testing.assert_allclose(run.trace.logits, expected.trace.logits, atol=1e-6)

    ours, theirs = (
        gatviz.influence(each, "7").set_index(["source", "target"])["influence"].sort_index()
        for each in (run, expected)
    )
    assert ours.index.equals(theirs.index) and len(ours.index.unique("source")) == 9
    np.testing.assert_allclose(ours, theirs, atol=1e-6)
    assert [receptive_field(run, 7, layer)[0].sum() for layer in (1, 8, 9, 10)] == [5, 5, 9, 9]
    assert [run.trace.depth_of(layer) for layer in (1, 8, 9, 10)] == [1, 1, 2, 2]
    assert gatviz.collapse(run)["layer"].tolist() == list(range(1, 9))
    assert [layer.hidden.shape[1] for layer in run.trace.layers] == [2] * 8 + [3] * 2


def test_a_layer_that_the_class_scores_do_not_use_has_no_influence(data):
    def forward(net, x, e):
        return net.aside(x, e), net.convs[1](net.convs[0](x, e), e)

    model = Net(forward, aside=GATConv(5, 7), convs=convs(5, 4, 3))
    alone = Net(lambda net, x, e: net.convs[1](net.convs[0](x, e), e), convs=model.convs)
    ours, theirs = (gatviz.influence(gatviz.from_model(x, data), "0") for x in (model, alone))
    assert ours.equals(theirs)


def test_branches_of_unequal_depth_share_the_influence(data):
    def forward(net, x, e):
        return net.convs[1](net.convs[0](x, e), e) + net.short(x, e)

    run = gatviz.from_model(Net(forward, convs=convs(5, 4, 3), short=GATConv(5, 3)), data)
    assert gatviz.influence(run, "0")["influence"].sum() == pytest.approx((2 + 1) / 2)
    assert gatviz.collapse(run)["layer"].tolist() == [1]


def test_layers_stay_a_stack_through_numpy(data):
    def forward(net, x, e):
        for conv in net.convs:
            x = torch.from_numpy(np.tanh(conv(x, e).numpy()))
        return x

    assert gatviz.from_model(Net(forward, convs=convs(5, 4, 4, 3)), data).trace.is_chain


def test_a_plain_stack_adds_nothing_to_its_file(data):
    _, arrays = gatviz.from_model(pyg.GAT(5, 4, 3, 3), data).to_record()
    assert not [name for name in arrays if name.endswith(("readers", "is_hidden"))]


@pytest.mark.parametrize("readers", [[1], [4], [2.0], [[2]]])
def test_a_file_whose_layers_read_in_a_circle_is_refused(data, tmp_path, readers):
    run = gatviz.from_model(pyg.GAT(5, 4, 2, 3), data)
    layers = replace(run.trace.layers[0], readers=np.array(readers)), run.trace.layers[1]
    replace(run, trace=replace(run.trace, layers=layers)).save(tmp_path / "run.gatviz")
    with pytest.raises(gatviz.InputError, match="damaged"):
        gatviz.load_run(tmp_path / "run.gatviz")


def put_back(out, order):
    restored = torch.empty_like(out)
    restored[order] = out
    return restored


@pytest.mark.parametrize(
    "restore",
    [
        lambda out, order: out,
        lambda out, order: out[order.argsort()],
        lambda out, order: out.index_select(0, order.argsort()),
        lambda out, order: scatter(out, order),
        put_back,
    ],
)
def test_renumbered_nodes_get_their_own_edges_features_and_classes(data, restore):
    one, other = torch.randperm(12), torch.randperm(12)

    def forward(net, x, e):
        e = one.argsort()[e]
        h = net.convs[0](x[one], e).tanh()
        return restore(net.convs[1](h[other, :], other.argsort()[e]), one[other])

    model = Net(forward, convs=convs(5, 4, 3))
    plain = Net(lambda net, x, e: net.convs[1](net.convs[0](x, e).tanh(), e), convs=model.convs)
    run, expected = gatviz.from_model(model, data), gatviz.from_model(plain, data)
    assert run.trace.edges.keys.tolist() == expected.trace.edges.keys.tolist()
    for ours, theirs in zip(run.trace.layers, expected.trace.layers, strict=True):
        for name in ("weights", "z", "hidden"):
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-6)
    np.testing.assert_allclose(run.trace.logits, expected.trace.logits, atol=1e-6)
    assert run.notes == ()


def test_pooling_that_keeps_every_node_is_followed(data):
    parts = {"a": GATConv(5, 4), "pool": pyg.TopKPooling(4, 12), "b": GATConv(4, 3)}
    model = Net(lambda net, x, e: net.b(*net.pool(net.a(x, e), e)[:2]), **parts)
    x, links, _, _, order, _ = model.pool(model.a(data.x, data.edge_index), data.edge_index)
    out, (links, weights) = model.b(x, links, return_attention_weights=True)
    run = gatviz.from_model(model, data)
    assert_recorded(run, 2, order[links], weights)
    np.testing.assert_allclose(run.trace.logits[order], out.detach(), atol=1e-6)


def test_features_looked_up_in_another_order_renumber_nothing(data):
    order = torch.randperm(12)
    model = Net(
        lambda net, x, e: net.head((h := x[order]) + net.conv(h, e)),
        conv=GATConv(5, 5),
        head=nn.Linear(5, 3),
    )
    run = gatviz.from_model(model, data)
    assert_recorded(run, 1, *model.conv(data.x[order], data.edge_index, None, None, True)[1])
    np.testing.assert_allclose(run.trace.logits, model(data.x, data.edge_index).detach())


def test_a_renumbering_that_cannot_be_followed_is_left_out(data):
    model = Net(
        lambda net, x, e: net.convs[1](net.convs[0](x, e).flip(0), 11 - e), convs=convs(5, 4, 3)
    )
    with pytest.warns(gatviz.InputWarning, match=r"convs.1 \(GATConv\) is left out.*numbered anew"):
        run = gatviz.from_model(model, data)
    assert_hidden(run, [model.convs[0](data.x, data.edge_index)])
    assert not run.has_classes


def test_a_graph_of_the_models_own_is_recorded_with_a_doubt(data):
    ring = torch.stack([torch.arange(12), torch.arange(12).roll(1)])
    model = Net(lambda net, x, e: net.conv(x, ring), conv=GATConv(5, 3))
    with pytest.warns(gatviz.InputWarning, match="edges that the data does not have"):
        run = gatviz.from_model(model, data)
    assert_recorded(run, 1, *model.conv(data.x, ring, return_attention_weights=True)[1])
