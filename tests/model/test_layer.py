import math

import pytest
import torch
from torch.testing import assert_close
from torch_geometric.nn import GATConv, GATv2Conv

import gatviz
from gatviz.data.edges import build_edges
from gatviz.model.inputs import edge_tensors, feature_tensor
from gatviz.model.layer import AttentionLayer
from tests.graphs import CPU, make_graph, messy_graph


def edges_of(graph, **settings):
    return edge_tensors(build_edges(graph, gatviz.Config(**settings)), CPU)


def pyg_twin(layer, in_channels, self_loops):
    """PyG's layer with our parameters, and each of ours beside its own."""
    heads, channels = layer.head_shape
    kind = GATConv if layer.scoring == "gat" else GATv2Conv
    twin = kind(
        in_channels,
        channels,
        heads,
        layer.concat,
        add_self_loops=self_loops,
        residual=layer.w_root is not None,
    )
    if layer.scoring == "gat":
        matched = [(layer.w, twin.lin.weight), (layer.a_source, twin.att_src)]
        matched += [(layer.a_target, twin.att_dst)]
    else:
        twin.lin_l.bias = twin.lin_r.bias = None
        matched = [(layer.w, twin.lin_l.weight), (layer.w_target, twin.lin_r.weight)]
        matched += [(layer.a, twin.att)]
    matched += [(layer.bias, twin.bias)]
    if layer.w_root is not None:
        matched += [(layer.w_root, twin.res.weight)]
    for ours, theirs in matched:
        theirs.data = as_pyg(ours.data, theirs).clone()
    return twin, matched


def as_pyg(ours, theirs):
    return ours.T if theirs.dim() == 2 else ours.reshape(theirs.shape)


@pytest.mark.parametrize("scoring", ["gat", "gatv2"])
@pytest.mark.parametrize(("heads", "concat"), [(1, True), (3, True), (3, False)])
@pytest.mark.parametrize("self_loops", [True, False])
@pytest.mark.parametrize("seed", [0, 1])  # sparse and dense features
@pytest.mark.parametrize("root", [False, True])
def test_output_weights_and_gradients_equal_pyg(
    ops, scoring, heads, concat, self_loops, seed, root
):
    graph, random = messy_graph(seed), torch.Generator().manual_seed(seed)
    layer = AttentionLayer(
        12, 4, heads, concat=concat, scoring=scoring, root_weight=root, generator=random
    )
    layer.bias.data.normal_(generator=random)
    twin, matched = pyg_twin(layer, 12, self_loops)
    edges = edges_of(graph, direction="forward", self_loops=self_loops)
    x = feature_tensor(graph.features, CPU)
    their_x = torch.tensor(graph.features if seed else graph.features.toarray(), requires_grad=True)
    links = torch.tensor(graph.links[:, graph.links[0] != graph.links[1]]).unique(dim=1)

    ours = layer(x.requires_grad_() if seed else x, edges, ops)
    out, (edge_index, weights) = twin(their_x, links, return_attention_weights=True)
    order = (edge_index[1] * graph.num_nodes + edge_index[0]).argsort()
    assert_close(torch.stack([edges.source, edges.target]), edge_index[:, order])
    assert_close(ours.weights, weights[order])
    assert_close(ours.out, out)

    upstream = torch.randn(out.shape, generator=random)
    ours.out.backward(upstream)
    out.backward(upstream)
    for mine, theirs in matched:
        assert_close(as_pyg(mine.grad, theirs), theirs.grad)
    if seed:
        assert_close(x.grad, their_x.grad)


def scalar_layer(a_source, a_target, **options):
    layer = AttentionLayer(1, 1, 1, **options)
    for parameter, value in ((layer.w, 1), (layer.a_source, a_source), (layer.a_target, a_target)):
        parameter.data.fill_(value)
    return layer


def test_a_directed_graph_worked_by_hand(ops):
    # 0 -> 2 <- 1, features 1, 4 and 2; score = LeakyReLU(source - target).
    edges = edges_of(make_graph([(0, 2), (1, 2)], [0, 0, 0]), direction="forward")
    output = scalar_layer(1, -1)(torch.tensor([[1.0], [4], [2]]), edges, ops)
    assert (edges.source.tolist(), edges.target.tolist()) == ([0, 1, 0, 1, 2], [0, 1, 2, 2, 2])
    assert output.scores.flatten().tolist() == pytest.approx([0, 0, -0.2, 2, 0])
    # exp gives 0.81873, 7.38906 and 1, which sum to 9.20779.
    weights = [1, 1, 0.08892, 0.80248, 0.10860]
    assert output.weights.flatten().tolist() == pytest.approx(weights, abs=1e-5)
    assert output.out.flatten().tolist() == pytest.approx([1, 4, 3.51604], abs=1e-4)


@pytest.mark.parametrize("top", [100.0, 1e4])
def test_large_scores_do_not_overflow(ops, top):
    edges = edges_of(make_graph([(0, 2), (1, 2)], [0, 0, 0]), direction="forward", self_loops=False)
    output = scalar_layer(1, 0)(torch.tensor([[top], [top - 1], [0]]), edges, ops)
    assert output.weights.flatten().tolist() == pytest.approx([0.731, 0.269], abs=1e-3)


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({"top_k": 2}, [0, 1 / (1 + math.e), math.e / (1 + math.e)]),
        ({"top_k": 2, "renormalize": False}, [0, 0.24473, 0.66524]),
        ({"score_clip": 2}, [0.15536, 0.42232, 0.42232]),
    ],
)
def test_top_k_and_clipping_worked_by_hand(ops, options, weights):
    edges = edges_of(make_graph([(0, 2), (1, 2)], [0, 0, 0]), direction="forward")
    output = scalar_layer(1, 0, **options)(torch.tensor([[1.0], [2], [3]]), edges, ops)
    assert output.weights[2:, 0].tolist() == pytest.approx(weights, abs=1e-5)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("k", [1, 2, 5, 100])
def test_top_k_keeps_exactly_k_and_breaks_ties_by_lower_source(ops, seed, k):
    edges = edges_of(messy_graph(seed), self_loops=bool(seed % 2))
    random = torch.Generator().manual_seed(seed)
    scores = torch.randint(-1, 2, (len(edges.source), 3), generator=random).float()
    kept = ops.top_k(scores, edges, k)
    for start, end in zip(edges.offsets[:-1], edges.offsets[1:], strict=True):
        for head in range(3):
            ranked = sorted(range(start, end), key=lambda e: (-scores[e, head], edges.source[e]))
            assert [e for e in range(start, end) if kept[e, head]] == sorted(ranked[:k])


def test_dropout_keeps_the_mean_and_follows_its_generator(ops):
    def draw(seed):
        return ops.dropout(torch.ones(500, 200), 0.6, torch.Generator().manual_seed(seed))

    assert draw(0).unique().tolist() == pytest.approx([0, 2.5])
    assert draw(0).mean().item() == pytest.approx(1, abs=0.02)
    assert torch.equal(draw(0), draw(0))
    assert (draw(0) * draw(1)).mean().item() == pytest.approx(1, abs=0.03)  # independent
    assert (draw(0)[:, 1:] * draw(0)[:, :-1]).mean().item() == pytest.approx(1, abs=0.03)
