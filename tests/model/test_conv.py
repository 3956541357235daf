import pytest
import torch
from torch_geometric.data import Batch, Data

import gatviz
from gatviz.model.layer import AttentionLayer

PATH = torch.tensor([[0, 1, 1, 2, 2, 3], [1, 0, 2, 1, 3, 2]])  # node 4 is isolated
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
