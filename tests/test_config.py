from dataclasses import asdict

import numpy as np
import pytest

import gatviz
from gatviz.config import (
    ADDED_SETTINGS,
    PRESETS,
    SETTINGS,
    counterpart,
    ignored_settings,
    model_name,
    nearest_preset,
    preset,
    spell,
    switched,
)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("layers", 0),
        ("layers", 2.5),
        ("layers", True),
        ("layers", None),
        ("layers", "2"),
        ("top_k", 0),
        ("dropout", 1),
        ("lr", float("nan")),
        ("noise", float("inf")),
        ("noise", -1),
        ("scoring", "dot"),
        ("self_loops", "no"),
        ("seed", -1),
        ("epochs", -1),
        ("norm", "batch"),
        ("initial_residual", 1.5),
        ("drop_edges", 1),
        ("seed", 10**400),
    ],
)
def test_a_bad_value_is_refused_by_name(setting, value):
    with pytest.raises(gatviz.InputError, match=f"^{setting} must be"):
        gatviz.preset("gat", **{setting: value})


def test_unknown_names_get_a_suggestion():
    with pytest.raises(gatviz.InputError, match="Did you mean 'cgat'"):
        gatviz.preset("c-gat")
    with pytest.raises(gatviz.InputError, match="Did you mean 'top_k'"):
        gatviz.preset("gat", topk=3)


def test_a_layer_too_wide_is_refused():
    with pytest.raises(gatviz.InputError, match="16384"):
        gatviz.preset("gat", heads=32, hidden=512)


def test_equal_settings_are_written_alike():
    one = gatviz.preset("gat", noise=1, seed=np.int64(3), momentum=-0.0)
    assert repr(one) == repr(gatviz.preset("gat", noise=1.0, seed=3))


@pytest.mark.parametrize("name", PRESETS)
def test_every_setting_survives_being_text(name):
    for key, value in asdict(gatviz.preset(name)).items():
        assert SETTINGS[key].parse(key, f" {spell(value).upper()} ") == value


def test_the_nearest_preset_goes_by_the_same_name():
    assert nearest_preset(preset("cgat", scoring="gat")) == "cgat-original"
    assert nearest_preset(preset("gat", scoring="gatv2")) == "gatv2"
    assert nearest_preset(preset("gat", scoring="gcn")) == "gcn"
    assert nearest_preset(preset("cgat", scoring="cosine")) == "cgat"
    assert [nearest_preset(preset(name, noise=1)) for name in PRESETS] == list(PRESETS)


def test_added_settings_come_last():
    assert tuple(SETTINGS)[-len(ADDED_SETTINGS) :] == ADDED_SETTINGS


@pytest.mark.parametrize("old", PRESETS)
def test_switching_presets_keeps_only_the_users_choices(old):
    for new in PRESETS:
        assert switched(preset(old, noise=1, scoring="uniform"), old, new) == preset(new, noise=1)


@pytest.mark.parametrize("name", ["gat", "gatv2", "cosine", "gcn"])
def test_the_counterpart_of_a_model_without_margins_is_cgat(name):
    assert counterpart(preset(name, noise=1)) == preset("cgat", noise=1)


def test_margins_rename_a_cosine_and_are_ignored_by_a_gcn():
    cosine, gcn = (preset("cgat", scoring=scoring) for scoring in ("cosine", "gcn"))
    assert (model_name(cosine), model_name(gcn)) == ("C-GAT (cosine)", "GCN")
    assert (counterpart(cosine), counterpart(gcn)) == (preset("gat"), preset("cgat"))
    assert ignored_settings(gcn) == ["top_k", "graph_weight", "class_weight"]
    assert ignored_settings(cosine) == ignored_settings(preset("gcn")) == []
