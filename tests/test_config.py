from dataclasses import asdict

import numpy as np
import pytest

import gatviz
from gatviz.config import ADDED_SETTINGS, SETTINGS, serialize
from gatviz.presets import PRESETS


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
        ("scoring", "bilinear"),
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
        assert SETTINGS[key].parse(key, f" {serialize(value).upper()} ") == value


def test_added_settings_come_last():
    assert tuple(SETTINGS)[-len(ADDED_SETTINGS) :] == ADDED_SETTINGS


@pytest.mark.parametrize("first", "abcdefgh")
def test_of_several_unknown_settings_the_first_is_named(first):
    others = dict.fromkeys("abcdefgh".replace(first, ""), 1)
    with pytest.raises(gatviz.InputError, match=f"no setting '{first}'"):
        gatviz.preset("gat", **{first: 1}, **others)
