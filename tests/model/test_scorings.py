"""The GCN, cosine and dot-product layers against PyG's own."""

import pytest
import torch
from torch.testing import assert_close
from torch_geometric.nn import AGNNConv, GCNConv, TransformerConv
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from gatviz.errors import InputError
from gatviz.model.layer import AttentionLayer
from tests.graphs import make_graph, messy_graph
from tests.model.test_layer import edges_of


def layer_and_input(scoring, heads):
    random = torch.Generator().manual_seed(0)
    layer = AttentionLayer(5, 9, heads, scoring=scoring, generator=random)
    layer.bias.data.normal_(generator=random)
    return layer, torch.randn(24, 5, generator=random, requires_grad=True)


def gradients(out, *inputs):
    upstream = torch.randn(out.shape, generator=torch.Generator().manual_seed(1))
    return torch.autograd.grad(out, inputs, upstream)


@pytest.mark.parametrize("direction", ["both", "forward"])
@pytest.mark.parametrize("self_loops", [True, False])
def test_gcn_equals_pygs_in_weights_output_and_gradients(ops, direction, self_loops):
    layer, x = layer_and_input("gcn", heads=1)
    edges = edges_of(messy_graph(0), direction=direction, self_loops=self_loops)
    edge_index = torch.stack([edges.source, edges.target])
    twin = GCNConv(5, 9, add_self_loops=self_loops)
    twin.lin.weight.data, twin.bias.data = layer.w.data.T.clone(), layer.bias.data.clone()

    ours, theirs = layer(x, edges, ops), twin(x, edge_index[:, edges.source != edges.target])
    assert ours.scores.isnan().all() and ours.kept is None
    assert_close(ours.weights[:, 0], gcn_norm(edge_index, None, 24, add_self_loops=False)[1])
    assert_close(ours.out, theirs)
    d_x, d_w, d_bias = gradients(theirs, x, twin.lin.weight, twin.bias)
    assert_close(gradients(ours.out, x, layer.w, layer.bias), (d_x, d_w.T, d_bias))


@pytest.mark.parametrize("heads", [1, 3])
@pytest.mark.parametrize("self_loops", [True, False])
def test_each_cosine_head_equals_pygs_agnn_in_output_and_gradients(ops, heads, self_loops):
    layer, x = layer_and_input("cosine", heads)
    edges = edges_of(messy_graph(0), direction="forward", self_loops=self_loops)
    twin = AGNNConv(requires_grad=False, add_self_loops=self_loops)
    twin.beta.fill_(3)
    edge_index = torch.stack([edges.source, edges.target])

    ours = layer(x, edges, ops).out
    theirs = torch.cat([twin(z, edge_index) for z in (x @ layer.w).chunk(heads, 1)], 1) + layer.bias
    assert [name for name, _ in layer.named_parameters()] == ["w", "bias"]
    assert_close(ours, theirs)
    assert_close(gradients(ours, x, layer.w), gradients(theirs, x, layer.w))


@pytest.mark.parametrize("heads", [1, 3])
def test_the_dot_product_equals_pygs_transformer_with_key_and_value_tied(ops, heads):
    layer, x = layer_and_input("dot", heads)
    edges = edges_of(messy_graph(0), direction="forward")
    twin = TransformerConv(5, 9, heads, root_weight=False, bias=False)
    twin.lin_key = twin.lin_value
    twin.lin_value.weight.data, twin.lin_query.weight.data = layer.w.data.T, layer.w_target.data.T

    ours = layer(x, edges, ops).out
    theirs = twin(x, torch.stack([edges.source, edges.target])) + layer.bias
    assert_close(ours, theirs)
    d_x, d_w, d_target = gradients(theirs, x, twin.lin_value.weight, twin.lin_query.weight)
    assert_close(gradients(ours, x, layer.w, layer.w_target), (d_x, d_w.T, d_target.T))


def test_a_zero_vector_has_a_cosine_of_zero_and_no_huge_gradient(ops):
    layer = AttentionLayer(2, 2, 1, scoring="cosine")
    layer.w.data = torch.eye(2)
    x = torch.tensor([[0.0, 0], [3, 4], [1, 0]], requires_grad=True)
    edges = edges_of(make_graph([(0, 2), (1, 2)], [0, 0, 0]), direction="forward")
    scores = layer(x, edges, ops).scores
    assert scores.flatten().tolist() == pytest.approx([0, 3, 0, 3 * 0.6, 3])
    assert gradients(scores, x)[0][0].tolist() == [0, 0]


def test_an_unknown_scoring_is_refused():
    with pytest.raises(InputError, match="no scoring 'gta'"):
        AttentionLayer(2, 2, 1, scoring="gta")
