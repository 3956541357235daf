from pathlib import Path

import numpy as np
import pytest
import torch
from torch_geometric.data import Batch, Data
from torch_geometric.explain import AttentionExplainer, Explainer, GNNExplainer
from torch_geometric.explain.algorithm.utils import set_masks
from torch_geometric.nn import GATv2Conv, Sequential
from torch_geometric.utils import get_num_hops, to_torch_coo_tensor

import gatviz
from gatviz.data.edges import Edges, edge_keys
from gatviz.model import plain
from gatviz.model.inputs import edge_tensors
from gatviz.model.layer import AttentionLayer

PATH = torch.tensor([[0, 1, 1, 2, 2, 3], [1, 0, 2, 1, 3, 2]])  # node 4 is isolated
LOOPED = torch.tensor([[3, 1, 2, 0, 4, 2, 1], [2, 1, 1, 1, 2, 3, 0]])  # directed, in no order
Y, ALL = torch.tensor([0, 0, 1, 1, 0]), torch.ones(5, dtype=torch.bool)


@pytest.fixture
def x():
    torch.manual_seed(0)
    return torch.randn(5, 6)


@pytest.mark.parametrize("concat", [True, False])
@pytest.mark.parametrize("scoring", ["gat", "gatv2"])
def test_it_is_the_apps_layer_and_every_parameter_learns(x, concat, scoring):
    conv = gatviz.CGATConv(6, 4, 3, concat, top_k=2, scoring=scoring, residual=True, dropout=0.1)
    out = conv(x, PATH)
    assert isinstance(conv.layer, AttentionLayer)
    assert out.shape == (5, 12 if concat else 4)
    (out.square().sum() + sum(conv.margin_losses(x, PATH, Y, ALL))).backward()
    assert all(0 < weight.grad.abs().sum() < torch.inf for weight in conv.parameters())


def test_a_cosine_weighs_as_it_does_in_the_app(x):
    conv = gatviz.CGATConv(6, 4, 2, scoring="cosine", top_k=2, add_self_loops=False)
    edges = Edges.from_keys(5, edge_keys(LOOPED.numpy(), 5, "forward"), np.zeros(0, int))
    expected = conv.layer(x, edge_tensors(edges, x.device), plain).out
    torch.testing.assert_close(conv(x, LOOPED), expected)
    assert sum(conv.margin_losses(x, PATH, Y, ALL)).isfinite()
    with pytest.raises(gatviz.InputError, match="no place for edge attributes"):
        gatviz.CGATConv(6, 4, scoring="cosine", edge_dim=2)


def test_labels_outside_the_mask_reach_no_loss(x):
    conv, mask = gatviz.CGATConv(6, 4), torch.tensor([True, True, True, False, False])

    def losses(y):
        torch.manual_seed(1)
        return conv.margin_losses(x, PATH, y, mask)

    assert losses(Y) == losses(torch.tensor([0, 0, 1, 0, 1]))
    assert losses(Y) != losses(torch.tensor([0, 1, 1, 1, 0]))


def test_equal_scores_miss_each_margin_by_the_margin():
    conv = gatviz.CGATConv(6, 4, graph_margin=0.7, class_margin=0.3)
    losses = conv.margin_losses(torch.ones(5, 6), PATH, Y, ALL)
    assert [loss.item() for loss in losses] == pytest.approx([0.7, 0.3])


def test_in_a_batch_negatives_come_from_the_same_graph(x):
    """Within each graph all rows are equal, so only a stranger from the other could differ."""
    batch = Batch.from_data_list([Data(5 * row.expand(5, 6), PATH, y=Y) for row in x[:2]])
    conv = gatviz.CGATConv(6, 4, heads=4)
    given = batch.x, batch.edge_index, batch.y, ALL.repeat(2)
    assert conv.margin_losses(*given, batch.batch)[0].item() == pytest.approx(1, abs=1e-5)
    assert conv.margin_losses(*given)[0].item() != pytest.approx(1, abs=1e-3)
    torch.testing.assert_close(conv(batch.x, batch.edge_index)[:5], conv(batch.x[:5], PATH))


def test_a_graph_without_edges_gives_finite_values(x):
    conv, none = gatviz.CGATConv(6, 4, add_self_loops=False, top_k=1), PATH[:, :0]
    assert (conv(x, none) == 0).all()
    assert conv.margin_losses(x, none, Y, ALL) == (0, 0)


def test_bad_arguments_are_named(x):
    with pytest.raises(gatviz.InputError, match="top_k must be"):
        gatviz.CGATConv(6, 4, top_k=0)
    with pytest.raises(gatviz.InputError, match="nodes from 0 to 4"):
        gatviz.CGATConv(6, 4)(x, PATH + 2)
    with pytest.raises(gatviz.InputError, match="no scoring 'gcn'"):
        gatviz.CGATConv(6, 4, scoring="gcn")
    with pytest.raises(gatviz.InputError, match=r"x must be \[nodes, 7\]"):
        gatviz.CGATConv(7, 4)(x, PATH)
    with pytest.raises(gatviz.InputError, match="edge_dim="):
        gatviz.CGATConv(6, 4)(x, PATH, torch.ones(6, 2))
    with pytest.raises(gatviz.InputError, match="5 rows, for 6 edges"):
        gatviz.CGATConv(6, 4, edge_dim=2)(x, PATH, torch.ones(5, 2))
    with pytest.raises(gatviz.InputError, match="not a pair"):
        gatviz.CGATConv(6, 4).margin_losses((x, x), PATH, Y, ALL)


@pytest.mark.parametrize("number", range(4))
def test_it_computes_and_loads_what_version_0_1_did(number):
    """That version wrote the file, on a graph with repeated edges, loops and tied scores."""
    saved = torch.load(Path(__file__).with_name("conv-0.1.pt"), weights_only=False)
    case, (x, links, y, mask) = saved["cases"][number], saved["inputs"]
    torch.manual_seed(1)
    seeded, loaded = (gatviz.CGATConv(*case["args"], **case["kwargs"]).eval() for _ in range(2))
    loaded.load_state_dict(case["state"])
    for conv in (seeded, loaded, case["module"]):
        torch.testing.assert_close(conv(x, links), case["out"])
        torch.manual_seed(2)
        torch.testing.assert_close(conv.margin_losses(x, links, y, mask), case["losses"])


def twins(*args, **kwargs):
    """PyG's layer, and ours with the same weights."""
    theirs, ours = GATv2Conv(*args, **kwargs), gatviz.CGATConv(*args, **kwargs)
    maps = [theirs.lin_l, theirs.lin_r]
    for linear in maps:
        torch.nn.init.zeros_(linear.bias)
    state = {"layer.w": maps[0].weight.T, "layer.w_target": maps[1].weight.T}
    state |= {"layer.a": theirs.att[0], "layer.bias": theirs.bias}
    state |= {key: x for key, x in theirs.state_dict().items() if key.startswith(("res", "lin_e"))}
    ours.load_state_dict(state)
    return theirs, ours


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"concat": False, "residual": True, "negative_slope": 0.5},
        {"add_self_loops": False, "share_weights": True},
        {"flow": "target_to_source"},
        {"aggr": "max"},
        {"edge_dim": 2},
        {"edge_dim": 2, "fill_value": 0.5},
        {"edge_dim": 2, "flow": "target_to_source", "fill_value": 1.0},
    ],
    ids=str,
)
def test_without_top_k_it_is_gatv2conv(x, settings):
    theirs, ours = twins(6, 4, 3, **settings)
    given = x, LOOPED, torch.randn(7, 2) if "edge_dim" in settings else None
    torch.testing.assert_close(ours(*given), theirs(*given))
    torch.testing.assert_close(
        ours(*given, return_attention_weights=True), theirs(*given, return_attention_weights=True)
    )


def test_its_settings_are_attributes_as_gatv2convs_are(x):
    theirs, ours = twins(6, 4, 3, dropout=0.5)
    for conv in (theirs, ours):
        assert (conv.concat, conv.dropout, conv.negative_slope) == (True, 0.5, 0.2)
        conv.dropout, conv.negative_slope = 0.0, 0.7
    torch.testing.assert_close(ours(x, LOOPED), theirs(x, LOOPED))


def test_edge_attributes_tell_the_copies_of_an_edge_apart(x):
    theirs, ours = twins(6, 4, edge_dim=1)
    links, attributes = PATH.repeat(1, 2), torch.randn(12)
    torch.testing.assert_close(ours(x, links, attributes), theirs(x, links, attributes))
    torch.testing.assert_close(ours(x, links), theirs(x, PATH))
    sum(ours.margin_losses(x, links, Y, ALL, edge_attr=attributes)).backward()
    assert ours.lin_edge.weight.grad.abs().sum() > 0


@pytest.mark.parametrize("add_self_loops", [True, False])
def test_a_pair_of_inputs(x, add_self_loops):
    theirs, ours = twins((6, 2), 4, 2, residual=True, add_self_loops=add_self_loops)
    pair = x, torch.randn(4, 2)
    torch.testing.assert_close(ours(pair, LOOPED), theirs(pair, LOOPED))


@pytest.mark.parametrize("scoring", ["gat", "gatv2", "uniform"])
def test_widths_can_come_from_the_first_input_or_a_state_dict(x, scoring):
    first, second = (
        gatviz.CGATConv((-1, -1), 4, edge_dim=-1, residual=True, scoring=scoring) for _ in range(2)
    )
    given = (x, torch.randn(4, 2)), LOOPED, torch.randn(7, 3)
    optimizer = torch.optim.SGD(first.parameters(), lr=0.1)
    before = first(*given)
    before.square().sum().backward()
    optimizer.step()
    assert not torch.allclose(first(*given), before)
    second.load_state_dict(first.state_dict())
    torch.testing.assert_close(second(*given), first(*given))


@pytest.mark.filterwarnings("ignore:Sparse")
@pytest.mark.parametrize("layout", [torch.sparse_coo, torch.sparse_csr, torch.sparse_csc], ids=str)
def test_a_sparse_adjacency_is_its_edge_index(x, layout):
    conv = gatviz.CGATConv(6, 4, 2, top_k=2)
    adj_t = to_torch_coo_tensor(LOOPED.flip(0), size=5).to_sparse(layout=layout)
    out, (links, alpha) = conv(x, LOOPED, return_attention_weights=True)
    sparse_out, (weights, values) = conv(x, adj_t, return_attention_weights=True)
    torch.testing.assert_close(sparse_out, out)
    torch.testing.assert_close(weights.to_dense()[links[1], links[0]], alpha)
    assert (weights.layout, values.shape) == (layout, alpha.shape)


@pytest.mark.parametrize("scoring", ["gat", "gatv2", "uniform"])
def test_autocast_gives_nearly_the_same(x, scoring):
    conv = gatviz.CGATConv(6, 4, 2, scoring=scoring, residual=True)
    with torch.autocast("cpu", torch.bfloat16):
        out, losses = conv(x, PATH), conv.margin_losses(x, PATH, Y, ALL)
    (out.sum() + sum(losses)).backward()
    torch.testing.assert_close(out.float(), conv(x, PATH), atol=0.05, rtol=0.05)
    assert conv.layer.w.grad.isfinite().all()


def test_a_pass_reads_no_value_on_the_host(x):
    """A meta tensor has no values, so any look at one fails."""
    conv = gatviz.CGATConv(6, 4, 2, top_k=2, dropout=0.5, edge_dim=2).to("meta")
    assert conv(x.to("meta"), LOOPED.to("meta")).shape == (5, 8)
    assert conv(x.to("meta"), LOOPED.to("meta"), torch.ones(7, 2, device="meta")).shape == (5, 8)


def test_it_compiles_into_one_graph(x):
    conv = gatviz.CGATConv(6, 4, 2, top_k=2)
    compiled = torch.compile(conv, backend="eager", fullgraph=True)
    torch.testing.assert_close(compiled(x, LOOPED), conv(x, LOOPED))


def test_an_explainers_mask_acts_on_the_edges_as_given(x):
    theirs, ours = twins(6, 4, 2)
    unmasked, mask = ours(x, LOOPED), torch.randn(7)
    for conv in (theirs, ours):
        set_masks(conv, mask, LOOPED)
    torch.testing.assert_close(ours(x, LOOPED), theirs(x, LOOPED))
    assert not torch.allclose(ours(x, LOOPED), unmasked)


@pytest.mark.parametrize("algorithm", [lambda: GNNExplainer(epochs=3), AttentionExplainer])
def test_pygs_explainers_explain_it_as_they_do_gatv2conv(x, algorithm):
    masks = []
    for first, last in zip(twins(6, 4, 2), twins(8, 2), strict=True):
        step = "x, edge_index -> x"
        model = Sequential("x, edge_index", [(first, step), torch.nn.ELU(), (last, step)])
        assert get_num_hops(model) == 2
        task = {"mode": "multiclass_classification", "task_level": "node", "return_type": "raw"}
        torch.manual_seed(0)
        explainer = Explainer(model, algorithm(), "model", task, edge_mask_type="object")
        masks.append(explainer(x, PATH, index=0).edge_mask)
    torch.testing.assert_close(*masks)
    assert (masks[1][[0, 1, 3]] > 0).all() and (masks[1][4:] == 0).all()  # two hops from node 0


@pytest.mark.parametrize("scoring", ["gat", "gatv2"])
def test_edge_attributes_do_not_tell_the_graph_loss_which_side_is_the_neighbour(scoring):
    torch.manual_seed(0)
    x, links, attributes = torch.randn(200, 2), torch.randint(200, (2, 1000)), torch.ones(1000, 1)
    y, mask = torch.zeros(200, dtype=torch.long), torch.zeros(200, dtype=torch.bool)
    conv = gatviz.CGATConv(2, 2, edge_dim=1, scoring=scoring)
    optimizer = torch.optim.Adam(conv.parameters(), lr=0.2)
    for _ in range(30):
        optimizer.zero_grad()
        loss, _ = conv.margin_losses(x, links, y, mask, edge_attr=attributes)
        loss.backward()
        optimizer.step()
    assert loss > 0.9  # nothing tells a random graph's edges from other pairs, so the margin stays
