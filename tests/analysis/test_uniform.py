"""what_if(uniform=True), held to networks whose scores are all zero."""

from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch_geometric import nn as pyg

import gatviz
from gatviz.runs.file import header_in
from gatviz.runs.names import name_of
from tests.graphs import messy_graph, quick_run
from tests.recording.layers import Dense, Passing, Sparse
from tests.recording.models import Net, small_data


def assert_same_answers(run, expected):
    np.testing.assert_allclose(run.trace.logits, expected.trace.logits, atol=1e-5)
    np.testing.assert_allclose(
        gatviz.attention(run).weight, gatviz.attention(expected).weight, atol=1e-6
    )
    for call, keys, column in (
        (gatviz.faithfulness, ["source", "target"], "removal"),
        (gatviz.sensitivity, "source", "sensitivity"),
    ):
        ours, theirs = (call(each, "7").set_index(keys)[column] for each in (run, expected))
        assert ours.sub(theirs, fill_value=0).abs().max() < 1e-5


@pytest.mark.parametrize("preset", ["gat", "cgat"])
def test_our_network_answers_as_if_its_scores_were_zero_and_it_kept_every_edge(preset):
    run = quick_run(messy_graph(1), preset, root_weight=True, self_loops=preset == "gat")
    zeroed = {name: x * (".a" not in name) for name, x in run.parameters.items()}
    expected = gatviz.what_if(replace(run, parameters=zeroed), top_k=None)
    uniform = gatviz.what_if(run, uniform=True)
    assert_same_answers(uniform, expected)
    assert gatviz.attention(uniform).kept.all() and gatviz.attention(uniform).score.isna().all()
    edits = {"drop_heads": [(1, 2)], "add_links": [("7", "23")]}
    assert_same_answers(gatviz.what_if(uniform, **edits), gatviz.what_if(expected, **edits))


def test_a_node_keeps_its_total_where_top_k_does_not_renormalise():
    run = quick_run(messy_graph(1), renormalize=False, top_k=2)
    before = gatviz.attention(run, layer=1)
    means = before.groupby(["head", "target"]).weight.transform("mean")
    after = gatviz.attention(gatviz.what_if(run, uniform=True), layer=1)
    np.testing.assert_allclose(after.weight, means, atol=1e-6)
    assert after.groupby(["head", "target"]).weight.sum().min() < 0.9


@pytest.mark.parametrize(
    "make",
    [
        Sparse,
        Dense,
        Passing,
        lambda: pyg.GATv2Conv(5, 3, heads=2),
        lambda: gatviz.CGATConv(5, 3, heads=2),
    ],
)
def test_a_recording_answers_as_if_its_scores_were_zero(make):
    data, layer = small_data(), make()
    data.y = torch.arange(12) % 6
    zeroed = deepcopy(layer)
    for name, weight in zeroed.named_parameters():
        weight.data *= not name.rpartition(".")[2].startswith("a")
    uniform = gatviz.what_if(gatviz.from_model(layer, data), uniform=True)
    assert_same_answers(uniform, gatviz.from_model(zeroed, data))


def test_a_recordings_fixed_weights_stay_as_they_are():
    parts = {"a": pyg.GCNConv(5, 4), "b": pyg.GATConv(4, 3)}
    run = gatviz.from_model(Net(lambda net, x, e: net.b(net.a(x, e), e), **parts), small_data())
    uniform = gatviz.what_if(run, uniform=True)
    assert gatviz.attention(uniform, layer=1).equals(gatviz.attention(run, layer=1))
    assert gatviz.attention(uniform, layer=2).groupby("target").weight.nunique().max() == 1


def test_a_uniform_run_says_what_it_is_in_its_name_its_file_and_its_refusals(tmp_path):
    run = gatviz.what_if(quick_run(messy_graph(1)), uniform=True)
    run.save(path := tmp_path / "uniform.gatviz")
    opened = gatviz.load_run(path)
    assert header_in(path) == opened.header == run.header and run.header.is_edited
    assert str(name_of(opened)).endswith("3 epochs, attention made uniform")
    with pytest.raises(gatviz.InputError, match="was made uniform"):
        gatviz.explain_edge(opened, "7", "7")
    with pytest.warns(UserWarning, match="top_k is ignored"):
        again = gatviz.what_if(opened, top_k=1)
    np.testing.assert_array_equal(again.trace.logits, run.trace.logits)


def test_what_cannot_be_made_uniform_is_refused():
    with pytest.raises(gatviz.InputError, match="no attention to replace"):
        gatviz.what_if(quick_run(messy_graph(1), "gcn"), uniform=True)
    run = gatviz.from_model(pyg.TransformerConv(5, 3, edge_dim=2), small_data())
    with pytest.raises(gatviz.InputError, match="not just a weighted sum"):
        gatviz.what_if(run, uniform=True)
    with pytest.raises(gatviz.InputError, match="True or False"):
        gatviz.what_if(run, uniform="no")
