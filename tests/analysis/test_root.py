"""The root weight's share of an output, and of influence."""

import numpy as np
import pytest

import gatviz
from gatviz.analysis.root import root_share
from gatviz.analysis.weights import MEAN, head_view
from tests.graphs import messy_graph, quick_run


@pytest.fixture(scope="module")
def run():
    return quick_run(messy_graph(1), "gat", root_weight=True, output_heads=3, self_loops=False)


def test_the_share_compares_the_two_terms_of_the_output(run):
    def share(root, rest):
        return np.linalg.norm(root) / (np.linalg.norm(root) + np.linalg.norm(rest))

    first, last = run.trace.layers
    root = first.hidden[7] @ run.parameters["layers.1.w_root"]
    rest = run.trace.logits[7] - root - run.parameters["layers.1.bias"]
    assert root_share(run, 7, 2, MEAN) == pytest.approx(share(root, rest), abs=1e-5)

    rows = run.trace.edges.into(7)
    root = run.network_input[7] @ run.parameters["layers.0.w_root"]
    rest = first.weights[rows, 1] @ first.z[run.trace.edges.source[rows], 1]
    assert root_share(run, 7, 1, 2) == pytest.approx(share(root[4:], rest), abs=1e-5)
    assert root_share(run, 23, 1, MEAN) == 1  # no edge leads there
    assert last.root.shape == run.trace.logits.shape


def test_influence_mixes_each_layers_attention_with_the_identity(run):
    def parts(layer):
        shares = np.array([root_share(run, node, layer, MEAN) for node in range(24)])
        attention = run.trace.edges.matrix(head_view(run, layer, MEAN).weights).toarray()
        return shares, (1 - shares)[:, None] * attention

    (root_1, edges_1), (root_2, edges_2) = parts(1), parts(2)
    start = np.eye(24)[7]
    middle = start @ (edges_2 + np.diag(root_2))
    table = gatviz.influence(run, "7")
    by_root, by_edge = np.zeros(24), np.zeros((24, 24))
    for source, target, influence, is_root in table.itertuples(index=False):
        if is_root:
            by_root[int(target)] += influence
        else:
            by_edge[int(target), int(source)] += influence
    np.testing.assert_allclose(by_root, start * root_2 + middle * root_1, atol=1e-6)
    np.testing.assert_allclose(
        by_edge, start[:, None] * edges_2 + middle[:, None] * edges_1, atol=1e-6
    )
    assert table.influence.sum() == pytest.approx(2)


def test_the_path_outlives_the_run_file_and_is_in_a_saved_figure(run, tmp_path):
    run.save(tmp_path / "run.gatviz")
    opened = gatviz.load_run(tmp_path / "run.gatviz")
    assert gatviz.influence(opened, "7").equals(gatviz.influence(run, "7"))
    label = f"root {root_share(run, 7, 1, MEAN):.0%}"
    for kind in ("svg", "html"):
        assert label in gatviz.show(opened, "7").as_bytes(kind).decode()


def test_a_residual_has_its_share_in_each_head():
    run = quick_run(messy_graph(1), "gat", residual=True, dense_ends=True)
    before, after = run.trace.entry[7], run.trace.layers[0].hidden[7]
    for head, own in ((MEAN, slice(None)), (1, slice(4)), (2, slice(4, 8))):
        skipped, branch = (np.linalg.norm(x[own]) for x in (before, after - before))
        assert root_share(run, 7, 1, head) == pytest.approx(skipped / (skipped + branch), abs=1e-5)
    assert gatviz.influence(run, "7").influence.sum() == pytest.approx(2)


def test_a_run_without_one_shows_none():
    plain = quick_run(messy_graph(1), "gat")
    assert root_share(plain, 7, 1, MEAN) is None
    assert list(gatviz.influence(plain, "7")) == ["source", "target", "influence"]
