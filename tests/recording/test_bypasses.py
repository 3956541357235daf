"""A path around the messages gets its share of influence, however the model writes it."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric import nn as pyg

import gatviz
from gatviz.analysis.root import root_share
from tests.graphs import messy_graph, quick_run
from tests.recording.layers import Dense, Sparse
from tests.recording.models import Net, small_data


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    return data


def share(one, other):
    """[N]"""
    return (one.norm(dim=1) / (one.norm(dim=1) + other.norm(dim=1))).detach().numpy()


def by_root(run):
    """[N] the influence of root paths on each node."""
    tables = (gatviz.influence(run, node) for node in run.graph.ids)
    return np.array([(table.influence * table.get("root", 0)).sum() for table in tables])


def with_loops(data):
    data.edge_index = torch.cat([data.edge_index, torch.arange(12).expand(2, -1)], dim=1)
    return data


def test_sageconvs_own_term_gets_its_share_by_length(data):
    conv = pyg.SAGEConv(5, 3)
    neighbours = conv(data.x, data.edge_index) - conv.lin_r(data.x) - conv.lin_l.bias
    run, right = gatviz.from_model(conv, data), share(conv.lin_r(data.x), neighbours)
    np.testing.assert_allclose(by_root(run), right, atol=1e-5)
    assert root_share(run, 3, 1, "mean") == pytest.approx(right[3], abs=1e-5)
    assert f"root {right[3]:.0%}" in gatviz.show(run, "3").as_bytes("html").decode()


def test_neighbours_that_are_multiplied_by_zero_have_no_influence(data):
    model = pyg.GraphSAGE(5, 8, 2, 3)
    for conv in model.convs:
        nn.init.zeros_(conv.lin_l.weight)  # its bias stays
    table = gatviz.influence(gatviz.from_model(model, data), "3")
    assert table.to_numpy().tolist() == [["3", "3", pytest.approx(2), True]]


def written_into(x, out):
    joined = torch.empty(12, 10)
    joined[:, :5] = x
    joined[:, 5:].copy_(out)
    return joined


@pytest.mark.parametrize("join", [lambda x, out: torch.cat([x, out], dim=1), written_into])
def test_joined_paths_are_measured_once_a_map_has_weighed_them(data, join):
    conv, head = pyg.GATConv(5, 5), nn.Linear(10, 3)
    head.weight.data[:, 5:] *= 0.1
    model = Net(lambda net, x, e: net.head(join(x, net.conv(x, e)).relu()), conv=conv, head=head)
    own, sent = data.x.relu(), conv(data.x, data.edge_index).relu()
    right = share(own @ head.weight[:, :5].T, sent @ head.weight[:, 5:].T)
    np.testing.assert_allclose(by_root(gatviz.from_model(model, data)), right, atol=1e-5)


def in_place(x, out):
    out += x
    return out


@pytest.mark.parametrize(
    "add",
    [
        torch.add,
        in_place,
        lambda x, out: F.layer_norm(x + out, [5]),
        lambda x, out: torch.stack([x, out]).mean(0),
        lambda x, out: torch.lerp(x, out, 0.5),
    ],
)
@pytest.mark.parametrize("make", [lambda: pyg.GATConv(5, 5), lambda: Sparse(5, 5, 1), Dense])
def test_a_residual_gets_its_share_by_length(data, add, make):
    conv, edges = (Dense(5, 5, 1) if make is Dense else make()).eval(), with_loops(data).edge_index
    given = edges
    if make is Dense:
        given = torch.zeros(12, 12).index_put((edges[1], edges[0]), torch.tensor(1.0))
    model = Net(lambda net, x, e: add(x, net.conv(x, given)), conv=conv)
    right = share(data.x, conv(data.x, given))
    np.testing.assert_allclose(by_root(gatviz.from_model(model, data)), right, atol=1e-5)


def test_a_gate_that_is_shut_lets_no_influence_through(data):
    def forward(net, x, e):
        out = net.conv(x, e)
        gate = net.gate(torch.cat([x, out], dim=1)).sigmoid()
        return gate * out + (1 - gate) * x

    model = Net(forward, conv=pyg.GATConv(5, 5), gate=nn.Linear(10, 1))
    for bias, right in ((-30, 1), (30, 0)):
        nn.init.constant_(model.gate.bias, bias)
        np.testing.assert_allclose(by_root(gatviz.from_model(model, data)), right, atol=1e-5)


def test_appnps_teleport_skips_every_earlier_hop(data):
    run = gatviz.from_model(pyg.APPNP(K=2, alpha=0.3), data)
    matrix = run.trace.edges.matrix(run.trace.layers[0].weights[:, 0]).toarray()
    hop = 0.7 * torch.tensor(matrix, dtype=torch.float32)
    first = share(0.3 * data.x, hop @ data.x)
    second = share(0.3 * data.x, hop @ (hop @ data.x + 0.3 * data.x))
    walk = matrix / matrix.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(by_root(run), 2 * second + (1 - second) * (walk @ first), atol=1e-5)
    assert gatviz.influence(run, "3").influence.sum() == pytest.approx(2)
    still = gatviz.from_model(pyg.APPNP(K=10, alpha=1), data)
    assert gatviz.influence(still, "3").to_numpy().tolist() == [["3", "3", 10, True]]


def test_an_embedding_counts_as_features_and_renumbered_nodes_keep_their_shares(data):
    order, table, conv = torch.randperm(12), nn.Embedding(12, 5), pyg.GATConv(5, 5)

    def forward(net, x, e):
        h = net.table.weight[order]
        return (h + net.conv(h, order.argsort()[e]))[order.argsort()]

    run = gatviz.from_model(Net(forward, table=table, conv=conv), data)
    right = share(table.weight, conv(table.weight, data.edge_index))
    np.testing.assert_allclose(by_root(run), right, atol=1e-5)


@pytest.mark.parametrize("root_weight", [False, True])
@pytest.mark.parametrize(("residual", "a"), [(True, 0), (False, 0.3), (True, 0.3)])
def test_our_two_residuals_have_the_influence_that_they_have_in_pyg(residual, a, root_weight):
    settings = {"residual": residual, "initial_residual": a, "root_weight": root_weight}
    ours = quick_run(messy_graph(1), "gat", layers=4, epochs=0, **settings)
    convs = nn.ModuleList()
    for number, trace in enumerate(ours.trace.layers):
        own = {k.removeprefix(f"layers.{number}."): x for k, x in ours.parameters.items()}
        heads, channels = trace.z.shape[1:]
        convs.append(pyg.GATConv(len(own["w"]), channels, heads, number < 3, residual=root_weight))
        state = {"lin.weight": own["w"].T, "bias": own["bias"]}
        state |= {"att_src": own["a_source"][None], "att_dst": own["a_target"][None]}
        state |= {"res.weight": own["w_root"].T} if root_weight else {}
        convs[-1].load_state_dict({name: torch.tensor(x) for name, x in state.items()})

    def forward(net, x, e):
        h = first = F.elu(net.convs[0](x, e))
        for conv in net.convs[1:3]:
            h = (1 - a) * (F.elu(conv(h, e)) + residual * h) + a * first
        return net.convs[3](h, e)

    theirs = gatviz.from_model(Net(forward, convs=convs), ours.graph.to_pyg(ours.config))
    found, right = (
        gatviz.influence(gatviz.what_if(run, 3), "7").set_index(["source", "target", "root"])
        for run in (ours, theirs)
    )
    assert dict(found.influence) == pytest.approx(dict(right.influence), abs=1e-5)
    assert found.influence.sum() == pytest.approx(4) and found.query("root").influence.sum() > 0.3
    assert root_share(ours, 7, 3, "mean") == pytest.approx(root_share(theirs, 7, 3, "mean"), 1e-4)


def test_the_shares_outlive_the_run_file(data, tmp_path):
    run = gatviz.from_model(pyg.GIN(5, 8, 2, 3, jk="cat"), data)
    run.save(path := tmp_path / "run.gatviz")
    assert gatviz.influence(gatviz.load_run(path), "3").equals(gatviz.influence(run, "3"))
    replace(run, trace=replace(run.trace, bypasses={9: np.zeros((12, 9))})).save(path)
    with pytest.raises(gatviz.InputError, match="damaged"):
        gatviz.load_run(path)


def unmeasured(model, data):
    """As the files of version 0.3 are."""
    run = gatviz.from_model(model, data)
    return run, replace(run, trace=replace(run.trace, bypasses=None))


@pytest.mark.parametrize("kind", [pyg.GAT, pyg.GCN])
def test_a_plain_stack_has_no_root_path_and_needs_no_measurement(data, kind):
    tables = [gatviz.influence(x, "3") for x in unmeasured(kind(5, 4, 2, 3, norm="batch"), data)]
    assert tables[0].equals(tables[1]) and "root" not in tables[0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: pyg.GraphSAGE(5, 5, 2, 5),
        lambda: pyg.APPNP(2, 0.1),
        lambda: pyg.GAT(5, 4, 2, 3, jk="cat"),
        lambda: Net(lambda net, x, e: x + net.conv(x, e), conv=pyg.GATConv(5, 5)),
    ],
)
def test_any_other_recording_is_refused_without_its_measurements(data, make):
    with pytest.raises(gatviz.InputError, match="Record it again"):
        gatviz.influence(unmeasured(make(), data)[1], "3")


def test_a_residual_through_numpy_is_refused(data):
    def forward(net, x, e):
        h = net.first(x, e)
        return torch.from_numpy(np.tanh(h.numpy())) + net.second(h, e)

    run = gatviz.from_model(Net(forward, first=pyg.GATConv(5, 3), second=pyg.GATConv(3, 3)), data)
    with pytest.raises(gatviz.InputError, match="NumPy"):
        gatviz.influence(run, "3")


def test_a_layer_whose_messages_cannot_be_checked_still_reads_the_one_before(data):
    convs = nn.ModuleList(pyg.GeneralConv(*sizes, attention=True) for sizes in ((5, 4), (4, 3)))
    run = gatviz.from_model(Net(lambda net, x, e: net.c[1](net.c[0](x, e), e), c=convs), data)
    assert run.trace.is_chain and gatviz.influence(run, "3").influence.sum() == pytest.approx(2)


def test_influence_passes_over_a_layer_that_is_left_out(data):
    kinds = torch.arange(data.num_edges) % 2
    parts = {"a": pyg.GATConv(5, 4), "b": pyg.RGCNConv(4, 3, 2)}
    with pytest.warns(gatviz.InputWarning, match="RGCNConv.*left out"):
        run = gatviz.from_model(Net(lambda net, x, e: net.b(net.a(x, e), e, kinds), **parts), data)
    assert gatviz.influence(run, "3").equals(
        gatviz.influence(gatviz.from_model(parts["a"], data), "3")
    )
