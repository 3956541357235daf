from dataclasses import replace

import pytest

from gatviz.analysis import studies
from gatviz.config import differences, model_name, preset

FIVE = {"GCN": "gcn", "GAT": "gat", "GATv2": "gatv2", "Cosine": "cosine", "C-GAT": "cgat"}


@pytest.mark.parametrize("name", FIVE.values())
def test_every_model_leads_to_the_same_five_ladder_and_sweep(name):
    config = preset(name, noise=1)
    expected = [(title, preset(each, noise=1)) for title, each in FIVE.items()]
    assert list(studies.five_models(config).items()) == expected
    assert studies.ladder(config) == studies.ladder(preset("gat", noise=1))
    assert studies.ladder(config)["Cosine"] == preset("cosine", noise=1)
    assert studies.depth_models(config) == studies.depth_models(preset("gat", noise=1))


def test_the_five_keep_a_chosen_width_and_their_names():
    models = studies.five_models(preset("cgat-original", heads=1, hidden=2))
    assert [model_name(each) for each in models.values()] == list(FIVE)
    assert {each.heads * each.hidden for each in models.values()} == {2}


@pytest.mark.parametrize("slug", studies.CURES)
def test_a_cure_is_the_only_difference_from_a_plain_gat(slug):
    every_cure = preset("cgat", residual=True, norm="pair", initial_residual=0.1, drop_edges=0.1)
    assert studies.plain_gat(every_cure) == preset("gat")
    changed = differences(studies.cured(every_cure, slug), preset("gat"))
    assert changed == list(studies.CURES[slug].settings)


def test_the_depth_sweep_keeps_the_configs_of_prepared_runs():
    models = studies.depth_models(preset("cgat"))
    gat = preset("gat", dropout=0.2, attention_dropout=0.2)
    assert models["GAT"] == gat and models["GAT + residuals"] == replace(gat, residual=True)
    assert models["C-GAT"] == preset("cgat", dropout=0.2)
