from dataclasses import replace

import pytest
from scipy import stats

from gatviz.analysis import depth, studies
from gatviz.config import differences
from gatviz.presets import Presets, model_name, preset

PLAIN = Presets()
FIVE = {"GCN": "gcn", "GAT": "gat", "GATv2": "gatv2", "Cosine": "cosine", "C-GAT": "cgat"}


@pytest.mark.parametrize("name", FIVE.values())
def test_every_model_leads_to_the_same_five_ladder_and_sweep(name):
    config = preset(name, noise=1)
    expected = [(title, preset(each, noise=1)) for title, each in FIVE.items()]
    assert list(studies.five_models(PLAIN, config).items()) == expected
    assert studies.ablation_models(PLAIN, config) == studies.ablation_models(
        PLAIN, preset("gat", noise=1)
    )
    assert studies.ablation_models(PLAIN, config)["Cosine"] == PLAIN.config("cosine", noise=1)
    assert depth.depth_models(PLAIN, config) == depth.depth_models(PLAIN, preset("gat", noise=1))


def test_the_five_keep_a_chosen_width_and_their_names():
    models = studies.five_models(PLAIN, preset("cgat-original", heads=1, hidden=2))
    assert [model_name(each) for each in models.values()] == list(FIVE)
    assert {each.heads * each.hidden for each in models.values()} == {2}


@pytest.mark.parametrize("slug", studies.CURES)
def test_a_cure_is_the_only_difference_from_a_plain_gat(slug):
    every_cure = preset("cgat", residual=True, norm="pair", initial_residual=0.1, drop_edges=0.1)
    models = depth.depth_models(PLAIN, every_cure)
    assert models["GAT"] == PLAIN.config("gat")
    changed = differences(models[studies.CURES[slug].model], models["GAT"])
    assert changed == list(studies.CURES[slug].settings)


def test_the_depth_sweep_trains_what_the_presets_give_whatever_deep_run_is_on_show():
    on_show = preset("cgat", layers=32, lr=0.01, epochs=100, dropout=0.2)
    models, gat = depth.depth_models(PLAIN, on_show, layers=32), PLAIN.config("gat", layers=32)
    assert models["GAT"] == gat and models["GAT + residuals"] == replace(gat, residual=True)
    assert models["C-GAT"] == PLAIN.config("cgat", layers=32)


@pytest.mark.parametrize("model", depth.MODELS)
def test_no_point_of_the_depth_sweep_leaks_into_the_ladder(model):
    point = depth.depth_models(PLAIN, preset("cgat"), layers=32, seed=2)[model]
    assert studies.ablation_models(PLAIN, point) == studies.ablation_models(PLAIN, preset("cgat"))


@pytest.mark.parametrize(
    ("finished", "seeds"),
    [([], []), ([{0}, set()], [0]), ([{0, 1, 2}, {0, 2}], [0, 2]), ([{1}, {0}, {1}], [1])],
)
def test_only_seeds_that_every_begun_point_has_are_compared(finished, seeds):
    assert studies.comparable_seeds(finished) == seeds


def test_repeats_change_both_seeds_and_nothing_else():
    assert studies.repeats(preset("cgat", seed=7), 2) == [
        preset("cgat"),
        preset("cgat", seed=1, data_seed=1),
    ]


def test_a_paired_difference_is_scipys_paired_t_interval():
    values, others = [0.80, 0.86, 0.71, 0.90], [0.78, 0.83, 0.70, 0.87]
    difference = studies.paired_difference(values, others)
    expected = stats.ttest_rel(values, others).confidence_interval(0.95)
    assert difference == pytest.approx((0.0225, *expected, 4))


def test_seeds_pair_only_in_equal_numbers():
    with pytest.raises(ValueError, match="same shape"):
        studies.paired_difference([0.8, 0.9], [0.7])


def test_a_steady_step_is_past_the_spread_however_far_the_splits_differ():
    values, others = [0.80, 0.86, 0.71, 0.90], [0.78, 0.83, 0.70, 0.87]
    assert not studies.is_within_spread(values, others)
    assert not studies.is_within_spread(others, values)


@pytest.mark.parametrize("steps", [[0.05, -0.01, 0.02], [0, 0, 0], [0.3], [0.1, float("nan")]])
def test_an_unsteady_step_or_that_of_one_seed_is_within_the_spread(steps):
    assert studies.is_within_spread([0.5 + step for step in steps], [0.5] * len(steps))
