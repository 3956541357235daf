"""The same words give the same run, and a run's name gives its words back."""

import json
from dataclasses import asdict, replace
from random import Random

import pytest

import gatviz
from gatviz.cli import main
from gatviz.config import SETTINGS, ignored_settings
from gatviz.data.entries import CATALOGUE, presets_on
from gatviz.presets import PRESETS, Choices, Presets, model_name, preset
from gatviz.runs.names import as_trained, config_name, full_name, names_apart
from gatviz.store import datasets
from gatviz.ui.draft import Draft
from tests.screens.pages import state_of
from tests.state.test_address import random_setting

PLAIN = Presets()
BUNDLED = [name for name, entry in CATALOGUE.items() if entry.pyg is None]


def recipe(config):
    return config.lr, config.epochs, config.dropout, config.attention_dropout


def test_depth_sets_the_rate_epochs_and_dropouts_that_were_not_passed():
    assert [recipe(preset("gat", layers=n)) for n in (1, 2, 4)] == [(0.01, 100, 0.6, 0.6)] * 3
    deep = [recipe(preset(name, layers=n)) for name, n in (("gat", 5), ("cgat", 7), ("mlp", 32))]
    assert deep == [(0.0064, 200, 0, 0), (0.0046, 200, 0, 0), (0.001, 200, 0, 0)]
    assert recipe(preset("gat-paper", layers=5)) == (0.005, 1000, 0, 0)
    assert recipe(preset("keras-tutorial", layers=16)) == recipe(preset("keras-tutorial"))
    assert recipe(preset("gat", layers=16, dropout=0.6, epochs=9)) == (0.002, 9, 0.6, 0)
    assert recipe(state_of("?layers=16&lr=0.01&attention_dropout=0.6").run.config) == (
        0.01, 200, 0, 0.6,
    )  # fmt: skip


@pytest.mark.long
def test_thirty_two_layers_train_and_so_does_their_control(cora):
    assert gatviz.train(cora, "gat", layers=32, device="cpu").accuracy["val"] > 0.75
    control = gatviz.train(cora, "mlp", layers=32, device="cpu")
    assert control.history["train_accuracy"].max() > 0.9


@pytest.mark.parametrize("data", BUNDLED)
@pytest.mark.parametrize("name", ["gat", "gat-paper", "keras-tutorial"])
def test_python_the_command_a_link_and_the_sidebar_agree(data, name, capsys):
    settings = {"layers": 5, "epochs": 1, "hidden": 2}
    run = gatviz.train(gatviz.load(data), name, "cpu", **settings)
    words = f"train --data {data} --preset {name} --layers 5 --epochs 1 --hidden 2 --device cpu"
    assert main([*words.split(), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["config"], printed["accuracy"]) == (asdict(run.config), run.accuracy)
    link = state_of(f"?data={data}&preset={name}&layers=5&epochs=1&hidden=2")
    draft = Draft.of(state_of("/").run).with_data(data).with_preset(name).with_settings(**settings)
    assert link.run == draft.request() and link.run.config == run.config


def test_the_graphs_of_the_catalogue_keep_their_splits_and_settings():
    splits = {name: datasets.request_for(name, "gat").config.split for name in CATALOGUE}
    assert splits == dict.fromkeys(CATALOGUE, "60/20/20") | {"blackboard": "public"}
    assert gatviz.train(gatviz.load("blackboard"), "gat", epochs=0).config.hidden == 2
    for name in BUNDLED:
        assert datasets.presets_for(name) == presets_on(gatviz.load(name))


def test_settings_beside_a_config_are_refused(cora):
    with pytest.raises(gatviz.InputError, match="Settings go with a preset's name"):
        gatviz.train(cora, preset("gat"), layers=3)


def test_the_papers_recipe_does_not_read_as_public_on_the_bundled_cora(cora, tmp_path):
    run = gatviz.train(cora, preset("gat-paper", epochs=1))
    assert run.config.split == "per-class"
    assert full_name(run) == (
        "GAT (paper's recipe) on Cora, 1 epoch, per-class split (not the public one)"
    )


def test_any_config_has_words_that_give_it_back_and_a_name_of_its_own():
    rng, names = Random(0), {}
    for _ in range(600):
        presets = datasets.presets_for(rng.choice(["cora", "citeseer", "blackboard", "lookup"]))
        keys = rng.sample(list(SETTINGS), rng.randint(0, 3))
        settings = {key: random_setting(rng, SETTINGS[key]) for key in keys}
        if settings.get("heads", 8) * settings.get("hidden", 100) > 2048:
            continue
        config = presets.config(rng.choice(list(PRESETS)), **settings)
        name, settings = presets.choices(config)
        assert presets.config(name, **settings) == config
        assert names.setdefault((presets, str(config_name(presets, config))), config) == config


@pytest.mark.parametrize(
    ("config", "name"),
    [
        (preset("cgat"), "C-GAT"),
        (preset("cgat", scoring="cosine", top_k=None), "C-GAT (cosine), no top-K"),
        (preset("gat", scoring="uniform", noise=1), "Uniform attention, noise 1"),
        (preset("keras-tutorial", residual=False), "GAT (Keras tutorial), no residual connections"),
        (preset("gat", layers=32, norm="pair"), "GAT, 32 layers, PairNorm"),
        (preset("gat", layers=32, lr=0.01), "GAT, 32 layers, learning rate 0.01"),
        (preset("gat", links=False, init="orthogonal"), "MLP, orthogonal weights"),
        (preset("cgat", links=False), "C-GAT, no links"),
    ],
)
def test_a_name_is_the_model_and_all_that_differs(config, name):
    assert str(config_name(PLAIN, config)) == name


def test_runs_side_by_side_are_named_without_what_they_share():
    deep = {"layers": 16, "noise": 1}
    configs = preset("gat", **deep), preset("cgat", **deep), preset("gat", **deep, norm="pair")
    headers = [as_trained(PLAIN.resolved(config)) for config in configs]
    assert names_apart(PLAIN, headers) == ["GAT", "C-GAT", "GAT, PairNorm"]
    assert names_apart(PLAIN, headers[:1] * 2) == ["GAT (1)", "GAT (2)"]


def test_the_nearest_preset_goes_by_the_same_name():
    def nearest(config):
        return PLAIN.choices(config).preset

    assert nearest(preset("cgat", scoring="gat")) == "cgat-original"
    assert nearest(preset("gat", scoring="gatv2")) == "gatv2"
    assert nearest(preset("gat", scoring="gcn")) == "gcn"
    assert nearest(preset("cgat", scoring="cosine")) == "cgat"
    assert [nearest(preset(name, noise=1)) for name in PRESETS] == list(PRESETS)


@pytest.mark.parametrize("old", PRESETS)
def test_switching_presets_keeps_only_the_users_choices(old):
    for new in PRESETS:
        assert Choices(old, {"noise": 1, "scoring": "uniform"}).with_preset(new).settings == {
            "noise": 1
        }


@pytest.mark.parametrize("name", ["gat", "gatv2", "cosine", "gcn", "mlp"])
@pytest.mark.parametrize("layers", [2, 16])
def test_the_counterpart_of_a_model_without_margins_is_cgat_and_back(name, layers):
    cgat = PLAIN.counterpart(preset(name, noise=1, layers=layers))
    assert cgat == preset("cgat", noise=1, layers=layers)
    assert PLAIN.counterpart(replace(cgat, graph_margin=3)) == preset("gat", noise=1, layers=layers)


def test_margins_rename_a_cosine_and_are_ignored_by_a_gcn():
    cosine, gcn = (preset("cgat", scoring=scoring) for scoring in ("cosine", "gcn"))
    assert (model_name(cosine), model_name(gcn)) == ("C-GAT (cosine)", "GCN")
    assert (PLAIN.counterpart(cosine), PLAIN.counterpart(gcn)) == (preset("gat"), preset("cgat"))
    assert ignored_settings(gcn) == ["top_k", "graph_weight", "class_weight"]
    assert ignored_settings(cosine) == ignored_settings(preset("gcn")) == []
