from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.finders import resisted_links, trusted_links
from gatviz.data.splits import TEST
from gatviz.model.scorings import SCORINGS
from gatviz.runs.abilities import Ability
from tests.graphs import make_graph, messy_graph, quick_run

WORDS = ("", *"abcdefghij", "")
SPARSE, DENSE = 0, 1  # seeds of messy_graph


def worded_run(seed, scale=1, **settings):
    graph = messy_graph(seed, nodes=12)
    return quick_run(
        replace(graph, features=graph.features * scale, feature_names=WORDS), **settings
    )


def ends(run, row):
    edges = run.trace.edges
    return str(edges.source[row]), str(edges.target[row])


@pytest.mark.parametrize("scoring", [name for name, x in SCORINGS.items() if not x.why_no_split])
@pytest.mark.parametrize("seed", [SPARSE, DENSE])
@pytest.mark.parametrize(("scale", "normalize"), [(1, False), (1, True), (50, False)])
def test_contributions_sum_to_the_score(scoring, seed, scale, normalize):
    run = worded_run(seed, scale, scoring=scoring, normalize_features=normalize)
    scores, rows = run.trace.layers[0].scores, range(0, len(run.trace.edges), 3)
    tolerance = min(1e-5, 2e-4 * abs(scores[rows]).max())  # Small scores must not pass as zeros.
    assert run.trace.edges.is_loop[rows].any() and tolerance > 0
    for head, expected in ((1, scores[:, 0]), (2, scores[:, 1]), ("mean", scores.mean(1))):
        sums = [gatviz.explain_edge(run, *ends(run, row), head).contribution.sum() for row in rows]
        np.testing.assert_allclose(sums, expected[rows], atol=tolerance)


def test_a_split_by_hand():
    graph = make_graph([(0, 1)], [0, 1, 0], [[1, 2], [3, 0], [0, 0]], feature_names=("sea", ""))
    run = quick_run(graph, "gat", heads=1, hidden=1)
    by_hand = {"w": [[1], [-2]], "a_source": [[2]], "a_target": [[0.5]]}
    parameters = {f"layers.0.{name}": np.array(x, np.float32) for name, x in by_hand.items()}
    run = gatviz.what_if(replace(run, parameters=run.parameters | parameters))
    # 2 (1 - 4) + 0.5 * 3 is negative, so every term gets the slope 0.2.
    assert gatviz.explain_edge(run, "0", "1").round(5).to_numpy().tolist() == [
        ["0", "feature 1", -1.6],
        ["0", "sea", 0.4],
        ["1", "sea", 0.3],
    ]
    assert gatviz.explain_edge(run, "1", "1").to_numpy().tolist() == [["1", "sea", 7.5]]
    nothing = gatviz.explain_edge(run, "2", "2")
    assert nothing.empty and list(nothing) == ["node", "feature", "contribution"]


def test_each_side_gets_half_of_a_cosine():
    run = worded_run(DENSE, scoring="cosine")
    score = np.where(run.trace.edges.is_loop, 0, run.trace.layers[0].scores[:, 0])
    row = abs(score).argmax()
    sides = gatviz.explain_edge(run, *ends(run, row), head=1).groupby("node").contribution.sum()
    np.testing.assert_allclose(sides, [score[row] / 2] * 2, atol=1e-5)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dense_ends": True}, "a linear layer before its attention"),
        ({"scoring": "uniform"}, "Uniform"),
        ({"scoring": "gcn"}, "degrees"),
        (None, "recorded"),
    ],
)
def test_a_run_without_an_exact_split_says_why(settings, cause):
    run = worded_run(DENSE, **settings) if settings else replace(worded_run(DENSE), config=None)
    assert cause in run.why_not(Ability.SPLIT_SCORE)
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.explain_edge(run, "2", "2")


def test_only_a_score_that_was_clipped_is_refused():
    run = worded_run(DENSE, score_clip=0.7)
    scores = run.trace.layers[0].scores
    clipped = np.isclose(abs(scores), 0.7)
    row = np.flatnonzero(clipped[:, 0] & ~clipped[:, 1])[0]
    for head in (1, "mean"):
        with pytest.raises(gatviz.InputError, match=r"clipped at ±0\.7"):
            gatviz.explain_edge(run, *ends(run, row), head)
    table = gatviz.explain_edge(run, *ends(run, row), head=2)
    assert table.contribution.sum() == pytest.approx(scores[row, 1], abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("2", "11"), "no edge from '2' to '11'"),
        (("x", "2"), "no node 'x'"),
        (("2", "2", 3), "head"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.explain_edge(worded_run(DENSE), *arguments)


@pytest.fixture(scope="module")
def noisy_run(cora):
    return quick_run(cora, noise=1, epochs=10)


@pytest.mark.parametrize("head", [2, "mean"])
@pytest.mark.parametrize(("finder", "sign"), [(resisted_links, -1), (trusted_links, 1)])
def test_false_links_are_the_most_extreme_of_the_telling_ones(noisy_run, finder, sign, head):
    graph, edges = noisy_run.graph, noisy_run.trace.edges
    degree = edges.in_degree[edges.target]
    both = np.stack([edges.source, edges.target])
    telling = edges.added & (graph.labels[edges.source] != graph.labels[edges.target])
    telling &= ((noisy_run.split != TEST) & (np.array(graph.names) != ""))[both].all(axis=0)
    telling &= (degree >= 3) & (degree <= 12)
    lead = sign * (gatviz.attention(noisy_run, layer=1, head=head).weight.to_numpy() * degree - 1)

    rows = finder(noisy_run, 1, head)
    assert telling[rows].all() and (lead[rows] > 0).all()
    np.testing.assert_allclose(lead[rows], np.sort(lead[telling])[::-1][:20], atol=1e-5)


@pytest.mark.parametrize("finder", [resisted_links, trusted_links])
def test_a_finder_of_false_links_says_why_it_has_none(finder):
    with pytest.raises(gatviz.InputError, match="noise above 0"):
        finder(quick_run(messy_graph(1)), 1, "mean")
    with pytest.raises(gatviz.InputError, match="than a uniform weight"):
        finder(quick_run(messy_graph(1), "gat", scoring="uniform", noise=1), 1, "mean")
