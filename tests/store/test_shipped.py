"""When one of these fails after a change to training or to a study, run `benchmarks.results`."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import gatviz
from benchmarks.results import GRAPHS, ON_CORA, PAIRS, RIVALS, depth_sweep
from gatviz.analysis import depth, studies
from gatviz.presets import preset
from gatviz.store import runs as store
from gatviz.store.shipped import shipped_comparison, shipped_method, shipped_summary
from gatviz.store.summaries import MEASURES, SUMMARISED, note_summary
from tests.screens.pages import Shown, state_of


@pytest.mark.parametrize("noise", [0, 1])
def test_the_default_ladder_is_wholly_covered(cora, noise):
    rungs = studies.ablation_models(ON_CORA, preset("cgat", noise=noise))
    for rung in rungs.values():
        for config in studies.repeats(rung, 10):
            assert tuple(shipped_summary(cora, config)) == SUMMARISED


@pytest.mark.parametrize(("noise", "runs"), [(0, 9 * 6 * 3), (1, 3 * 5 * 3)])
def test_the_default_depth_sweep_is_wholly_covered(cora, noise, runs):
    assert len(depth_sweep(noise)) == runs
    for _, config in depth_sweep(noise):
        assert np.isfinite(list(shipped_summary(cora, config).values())).all()


def test_the_control_fits_at_every_shipped_depth_past_the_shallow_ones(cora):
    finished = [(model, x, shipped_summary(cora, x)) for model, x in depth_sweep(0)]
    points = depth.depth_points(finished)
    assert all(depth.point_at(points, depth.CONTROL, layers).fits for layers in (8, 16, 32))
    assert depth.point_at(points, "GAT", 32).mean("test_accuracy") >= 0.75


def test_a_gpus_runs_in_the_store_hide_no_shipped_result(cora, cgat_run, gat_run):
    links = "/depth?view=cost-of-depth", "/compare?view=ladder"
    before = [Shown(state_of(link)).text for link in links]
    for name, run in (("cgat", cgat_run), ("gat", gat_run)):
        path = store.keep(replace(run, config=ON_CORA.config(name), device="cuda"))
        assert store.path_for(cora, preset(name)) == path and path.stem.endswith("-gpu")
    assert [Shown(state_of(link)).text for link in links] == before
    assert all("shipped results" in text for text in before)


def test_a_shipped_run_trains_again_to_its_summary(cora, tmp_path):
    def agrees(shipped):
        return all(shipped[name] == pytest.approx(trained[name], rel=0.01) for name in MEASURES)

    config = preset("cosine", noise=1)
    trained = note_summary(gatviz.train(cora, config, device="cpu"), tmp_path / "run")
    assert agrees(shipped_summary(cora, config))
    assert not any(
        agrees(shipped_summary(cora, other)) for other in studies.repeats(config, 10)[1:]
    )


def test_nothing_answers_for_another_graph_config_or_algorithm(cora, monkeypatch):
    gat = preset("gat")
    for graph, config in [
        (replace(cora, links=cora.links[:, 9:]), gat),
        (cora, replace(gat, lr=1)),
    ]:
        assert shipped_summary(graph, config) is None
    monkeypatch.setattr(store, "ALGORITHM", store.ALGORITHM + 1)
    assert shipped_summary(cora, gat) is None


def test_the_comparison_has_ten_seeds_on_each_graph():
    assert [(case["data"], case["noise"], case["seeds"]) for case in shipped_comparison()] == [
        (data, noise, 10) for data in GRAPHS for noise in (0, 1)
    ]
    assert "python -m benchmarks.results" in shipped_method()


@pytest.mark.parametrize("noise", [0, 1])
def test_coras_comparison_follows_from_the_shipped_runs(cora, noise):
    models = {model: preset(name, noise=noise) for model, name in RIVALS.items()}
    models[studies.WITH_ROOT] = preset("gat", noise=noise, root_weight=True)
    scores = {
        model: [shipped_summary(cora, x)["test_accuracy"] for x in studies.repeats(config, 10)]
        for model, config in models.items()
    }
    (case,) = [c for c in shipped_comparison() if (c["data"], c["noise"]) == ("cora", noise)]
    for name, values in scores.items():
        assert case["accuracy"][name] == pytest.approx(np.mean(values), abs=1e-5)
    assert case["differences"] == [
        pytest.approx(
            {"model": one, "against": other}
            | {"is_within_spread": studies.is_within_spread(scores[one], scores[other])}
            | studies.paired_difference(scores[one], scores[other])._asdict(),
            abs=1e-5,
        )
        for one, other in PAIRS
    ]


def test_reading_needs_no_torch():
    code = (
        "import sys, gatviz; from gatviz.store.shipped import shipped_summary; "
        "assert shipped_summary(gatviz.load('cora'), gatviz.preset('gat')); "
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
