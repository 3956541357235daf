import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn

import gatviz
from gatviz.analysis import margins
from gatviz.analysis.edits import Edits, edited_run
from gatviz.model import plain
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_of
from gatviz.store import datasets, runs, uploads
from gatviz.store.cache import RunCache
from gatviz.store.work import Request
from gatviz.training.trainer import Trainer
from tests.graphs import CPU, assert_same_run, make_graph, messy_graph

GRAPH = make_graph(messy_graph(1).links.T, [0, 1, 2] * 8)
SMALL = {"epochs": 5, "hidden": 4, "heads": 2, "device": "cpu"}


def cosine(source, target):
    return 3 * F.cosine_similarity(source, target, dim=-1)


class Bilinear(nn.Module):
    def __init__(self, heads, channels):
        super().__init__()
        self.weight, self.dropout = nn.Parameter(torch.randn(heads, channels)), nn.Dropout(0.2)

    def forward(self, source, target):
        return (self.dropout(source) * self.weight * target).sum(-1)


@pytest.mark.parametrize(
    "settings", [{}, {"top_k": 2}, {"layers": 4, "norm": "pair", "initial_residual": 0.2}]
)
def test_a_cosine_of_ones_own_trains_as_ours_does(settings):
    settings = SMALL | {"dropout": 0.0} | settings
    own = gatviz.train(GRAPH, "cgat", score=cosine, **settings)
    ours = gatviz.train(GRAPH, "cgat", scoring="cosine", **settings)
    np.testing.assert_allclose(own.history["graph_loss"], ours.history["graph_loss"], atol=1e-4)
    for edits in ({}, {"top_k": 1, "drop_heads": [(1, 1)], "add_links": [("0", "23")]}):
        one, other = (gatviz.what_if(run, **edits) for run in (own, ours))
        np.testing.assert_allclose(one.trace.logits, other.trace.logits, atol=1e-4)
    one, other = (gatviz.faithfulness(run, "9").removal.sort_values() for run in (own, ours))
    np.testing.assert_allclose(one, other, atol=1e-4)
    assert margins.satisfied(own, 1) == margins.satisfied(ours, 1)


def test_the_operations_of_other_devices_give_the_same_step():
    config = gatviz.preset("cgat", dropout=0.0)
    measures = []
    for ops in (plain, None):
        torch.manual_seed(0)
        measures.append(Trainer(GRAPH, config, CPU, ops, Bilinear).epoch())
    torch.testing.assert_close(*measures, atol=1e-4, rtol=1e-4)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_a_run_from_a_card_runs_again_on_the_cpu():
    run = gatviz.train(GRAPH, "gat", score=Bilinear, **SMALL | {"device": "cuda"})
    np.testing.assert_allclose(gatviz.what_if(run).trace.logits, run.trace.logits, atol=1e-4)


def test_the_first_argument_is_the_source():
    run = gatviz.train(GRAPH, "gat", score=lambda source, target: source[..., 0], **SMALL)
    layer = run.trace.layers[0]
    np.testing.assert_array_equal(layer.scores, layer.z[run.trace.edges.source, :, 0])


def test_a_module_is_built_for_each_layer_learns_and_follows_the_seed():
    stream = torch.get_rng_state()
    run, again = (gatviz.train(GRAPH, "gat", score=Bilinear, **SMALL) for _ in range(2))
    untrained = gatviz.train(GRAPH, "gat", score=Bilinear, **SMALL | {"epochs": 0})
    assert_same_run(run, again)
    assert_same_run(gatviz.what_if(run), run)
    first, last = (f"layers.{n}.own_score.function.weight" for n in (0, 1))
    assert (run.parameters[first].shape, run.parameters[last].shape) == ((2, 4), (8, 3))
    assert (run.parameters[first] != untrained.parameters[first]).all()
    assert torch.equal(torch.get_rng_state(), stream)


LOOSE = torch.ones((), requires_grad=True)


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (lambda s, t: s * t, r"returned the shape \[\d+, 2, 4\].*sum\(dim=-1\)"),
        (lambda s, t: None, "returned NoneType"),
        (lambda s, t: s @ t, r"layer 1, failed on source and target of shape \[E, H, C\]"),
        (
            lambda s, t: 1 / (s - t).norm(dim=-1),
            "NaN or infinite on 24 of .* 24 of them self-loops",
        ),
        (lambda s, t: (s - t).square().sum(-1).sqrt(), "its gradient is not"),
        (lambda s, t: LOOSE * (s * t).sum(-1), "would not update"),
        (nn.Bilinear, "cannot be built"),
        (Bilinear(2, 4), "layer 2, failed.*pass the class"),
        ("cosine", "pass scoring="),
    ],
)
def test_a_mistake_is_named(score, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.train(GRAPH, "gat", score=score, **SMALL | {"dropout": 0.0})


def test_a_score_that_has_changed_since_is_refused():
    heat = [1]
    run = gatviz.train(GRAPH, "gat", score=lambda s, t: heat[0] * cosine(s, t), **SMALL)
    heat[0] = 2
    with pytest.raises(gatviz.InputError, match="changed since"):
        gatviz.what_if(run)


@pytest.mark.parametrize("k", [1, 3, None])
@pytest.mark.parametrize("renormalize", [True, False])
def test_a_saved_run_has_no_code_but_still_shows_any_k(tmp_path, k, renormalize):
    run = gatviz.train(GRAPH, "cgat", score=Bilinear, top_k=2, renormalize=renormalize, **SMALL)
    run.save(tmp_path / "run.gatviz")
    opened = gatviz.load_run(tmp_path / "run.gatviz")
    assert_same_run(opened, run)
    assert name_of(opened).model == "C-GAT with your score Bilinear"
    assert not any(map(opened.can, Ability))
    assert "Python code" in run.why_not(Ability.RUN_IN_PAGE)
    with pytest.raises(gatviz.InputError, match="does not know its formula"):
        gatviz.explain_edge(run, "0", "0")
    with pytest.raises(gatviz.InputError, match="a saved run holds no code"):
        gatviz.what_if(opened, top_k=k)
    stale, exact = (edited_run(each, Edits(k)).trace for each in (opened, run))
    assert stale.is_stale and not exact.is_stale
    np.testing.assert_allclose(stale.layers[0].weights, exact.layers[0].weights, atol=1e-6)


def test_it_never_answers_for_the_presets_run():
    run = gatviz.train(GRAPH, "gat", score=cosine, **SMALL)
    name = uploads.keep("0" * 16, run.graph, run)
    to_train = datasets.name_to_train(name, run.config)
    assert datasets.is_recording(name) and to_train != name
    graph = RunCache().graph(name)
    assert datasets.run_path(Request(name, run.config), graph).exists()
    assert not datasets.run_path(Request(to_train, run.config), graph).exists()
    with pytest.raises(gatviz.InputError, match="from its settings alone"):
        runs.keep(run)
