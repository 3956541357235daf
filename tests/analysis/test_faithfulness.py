import pickle
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr
from torch_geometric.nn import GAT

import gatviz
from gatviz.analysis import faithfulness as module
from gatviz.analysis.faithfulness import node_faithfulness, sample_faithfulness
from gatviz.data.edges import Edges
from gatviz.data.splits import VAL
from gatviz.runs import field
from gatviz.training.rerun import retrace
from tests.graphs import make_graph, messy_graph, quick_run
from tests.recording.models import small_data


def falls_on_the_whole_graph(run):
    """[E, N] by one full pass for each edge."""
    edges, trace = run.trace.edges, run.trace
    cells = np.arange(edges.num_nodes), trace.predicted
    falls = []
    for row in range(len(edges)):
        parts = (np.delete(each, row) for each in (edges.source, edges.target, edges.added))
        after = retrace(run, run.graph, Edges(edges.num_nodes, *parts), trace.weight_edits)
        falls.append(trace.probabilities[cells] - after.probabilities[cells])
    return np.array(falls)


def assert_exact(run, all_effects_are_within_reach=True):
    expected, edges = falls_on_the_whole_graph(run), run.trace.edges
    table = gatviz.faithfulness(run, run.graph.ids)
    node, source, target = (table[name].to_numpy(int) for name in ("node", "source", "target"))
    rows = edges.keys.searchsorted(target * edges.num_nodes + source)
    assert abs(table.removal).max() > 0.005
    np.testing.assert_allclose(table.removal, expected[rows, node], atol=2e-6)
    if all_effects_are_within_reach:
        expected[rows, node] = 0
        assert abs(expected).max() < 2e-6


@pytest.mark.parametrize(
    ("seed", "settings"),
    list(
        enumerate(
            [
                {"scoring": "gat", "top_k": None},
                {"top_k": 2, "noise": 0.5},
                {"top_k": 2, "renormalize": False, "normalize_features": True},
                {"layers": 1, "output_heads": 3},
                {"layers": 3, "residual": True},
                {"dense_ends": True, "residual": True, "score_clip": 0.1},
                {"self_loops": False, "direction": "forward", "layers": 3},
                {"scoring": "uniform", "top_k": 2, "direction": "reverse"},
                {"scoring": "cosine", "layers": 3, "norm": "layer", "initial_residual": 0.3},
                {"root_weight": True, "output_heads": 2},
                {"root_weight": True, "dense_ends": True, "self_loops": False},
            ]
        )
    ),
)
def test_a_removal_equals_a_pass_over_the_whole_graph(seed, settings, monkeypatch):
    monkeypatch.setattr(field, "BATCH_WORK", 10_000)  # several passes, of several copies each
    assert_exact(quick_run(messy_graph(seed, nodes=14), **settings))


@pytest.mark.parametrize(
    "settings",
    [
        {"scoring": "gcn", "layers": 1},
        {"scoring": "gcn", "self_loops": False, "direction": "forward", "drop_edges": 0.5},
        {"norm": "pair"},
    ],
)
def test_a_removal_is_exact_where_edges_out_of_reach_count_too(settings):
    run = quick_run(messy_graph(1, nodes=14), **settings)
    assert_exact(run, all_effects_are_within_reach=False)


def test_a_what_if_is_measured_with_its_own_k_and_edges():
    run = quick_run(messy_graph(1, nodes=10))
    assert_exact(gatviz.what_if(run, top_k=1, add_links=[("9", "2")]))


@pytest.fixture(scope="module")
def run():
    return quick_run(messy_graph(3))


def test_the_table_holds_the_public_influence_and_the_dropped_edges_too(run):
    table = gatviz.faithfulness(run, ["7", 7])
    assert table.equals(gatviz.faithfulness(run, "7"))
    assert list(table) == ["node", "source", "target", "influence", "removal"]
    influence = gatviz.influence(run, "7")
    assert table[list(influence)].head(len(influence)).equals(influence)
    dropped = table[len(influence) :]
    assert len(dropped) > 0 and (dropped.influence == 0).all()


def test_a_node_that_nothing_reaches_has_no_rows():
    run = quick_run(make_graph([(0, 1)], [0, 1, 0]), self_loops=False)
    assert gatviz.faithfulness(run, ["2"]).empty
    result = node_faithfulness(run, 2, limit=10)
    assert result.total == 0 and np.isnan(result.correlation)
    with pytest.raises(gatviz.InputError, match="nothing to rank"):
        sample_faithfulness(run)


def test_uniform_influence_by_hand():
    run = quick_run(make_graph([(0, 1), (1, 2)], [0, 1, 0]), top_k=1)
    result = node_faithfulness(run, 0, limit=10)
    # 0 -> 0 and 1 -> 0 count in both layers. Half of the weight then goes on to 1's three edges.
    np.testing.assert_allclose(result.uniform_influence, [3 / 4, 3 / 4, 1 / 6, 1 / 6, 1 / 6])


def test_a_limit_takes_a_fixed_sample_of_the_same_numbers(run):
    whole = node_faithfulness(run, 7, limit=1000)
    some = pickle.loads(pickle.dumps(node_faithfulness(run, 7, limit=8)))
    assert some.total == len(whole.rows) > len(some.rows) == 8
    np.testing.assert_array_equal(some.rows, node_faithfulness(run, 7, limit=8).rows)
    np.testing.assert_allclose(
        some.removal, whole.removal[np.isin(whole.rows, some.rows)], atol=1e-6
    )
    assert whole.correlation == pytest.approx(spearmanr(whole.influence, abs(whole.removal))[0])


def test_the_sample_is_of_validation_nodes(run):
    sample = pickle.loads(pickle.dumps(sample_faithfulness(run, count=2)))
    assert run.split[sample.nodes].tolist() == [VAL, VAL]
    last = node_faithfulness(run, sample.nodes[-1], limit=100)
    assert sample.correlation[-1] == last.correlation != last.uniform_correlation
    assert sample.uniform_correlation[-1] == last.uniform_correlation


def test_huge_work_is_refused(cora):
    deep = quick_run(cora, layers=8, heads=8, hidden=8, epochs=1)
    with pytest.raises(gatviz.InputError, match="receptive field of paper '35'"):
        gatviz.faithfulness(deep, ["35"])


def test_a_bound_on_work_gives_fewer_edges_and_then_a_refusal(run, monkeypatch):
    one_removal = field.receptive_field(run, 7).work
    monkeypatch.setattr(module, "SCREEN_WORK", 6 * one_removal)
    assert len(node_faithfulness(run, 7, limit=100).rows) == 6
    monkeypatch.setattr(module, "SCREEN_WORK", one_removal)
    with pytest.raises(gatviz.InputError, match="too long"):
        node_faithfulness(run, 7, limit=100)
    monkeypatch.setattr(module, "MAX_WORK", 2_000_000)
    with pytest.raises(gatviz.InputError, match="Ask for the first"):
        gatviz.faithfulness(run, run.graph.ids)


def test_bad_input_is_named(run):
    for nodes, cause in ((["x"], "no node 'x'"), ([], "got none"), (None, "no node 'None'")):
        with pytest.raises(gatviz.InputError, match=cause):
            gatviz.faithfulness(run, nodes)
    with pytest.raises(gatviz.InputError, match="recorded from another model"):
        gatviz.faithfulness(replace(run, config=None), ["7"])


def test_max_edges_tests_the_screens_sample_of_each_nodes_edges(run):
    whole = gatviz.faithfulness(run, ["7", "9"]).set_index(["node", "source", "target"])
    some = gatviz.faithfulness(run, ["7", "9"], max_edges=8)
    assert some.groupby("node").size().tolist() == [8, 8]
    assert some[some.node == "7"].influence.is_monotonic_decreasing
    some = some.set_index(["node", "source", "target"])
    np.testing.assert_allclose(some, whole.loc[some.index], atol=1e-6)
    on_screen = node_faithfulness(run, 7, limit=8).influence
    assert sorted(some.loc["7"].influence) == sorted(on_screen)
    assert len(gatviz.faithfulness(run, "7", max_edges=10**6)) == len(whole.loc["7"])
    for wrong in (0, 2.5, True, "all"):
        with pytest.raises(gatviz.InputError, match="max_edges must be"):
            gatviz.faithfulness(run, "7", wrong)


def test_a_refusal_names_the_cause_and_the_largest_max_edges_that_fits(monkeypatch):
    run = gatviz.from_model(GAT(5, 4, 3, 3), small_data())
    monkeypatch.setattr(module, "MAX_WORK", 20 * field.receptive_field(run, 0).work)
    with pytest.raises(gatviz.InputError, match=r"whole model on all .* your code") as refusal:
        gatviz.faithfulness(run, ["0", "1", "2"])
    most = int(re.search(r"max_edges=(\d+)", str(refusal.value))[1])
    assert gatviz.faithfulness(run, ["0", "1", "2"], most).groupby("node").size().max() == most
    with pytest.raises(gatviz.InputError, match=f"max_edges={most} "):
        gatviz.faithfulness(run, ["0", "1", "2"], most + 1)
