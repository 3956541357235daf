import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import gatviz
from gatviz.cli import main
from gatviz.jobs import sweeps
from tests.graphs import messy_graph

SMALL = {"epochs": 3, "heads": 2, "hidden": 4}


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """A pool takes seconds to start, and the tests of sweeps cover it."""

    def train_here(graph, configs, device, workers):
        for config in configs:
            try:
                yield config, sweeps.train_point(graph, config, "cpu", lambda measures: True)
            except gatviz.InputError as error:
                yield config, {"error": str(error)}

    monkeypatch.setattr(sweeps, "_on_this_machine", train_here)


def test_each_seed_has_its_own_split_and_the_differences_are_paired():
    graph, uniform = messy_graph(1, nodes=120), gatviz.preset("gat", scoring="uniform")
    table = gatviz.compare(graph, ["mlp", uniform], seeds=3, **SMALL)
    first, second = (
        [
            gatviz.train(graph, replace(x, seed=n, data_seed=n, **SMALL), "cpu").accuracy["test"]
            for n in range(3)
        ]
        for x in (gatviz.preset("mlp"), uniform)
    )
    assert table.model.tolist() == ["mlp", "Uniform attention"]
    assert table.iloc[0, 4:].tolist() == [0, 0, 0]
    expected = {
        "mean": np.mean(second),
        **dict(
            zip(["low", "high"], stats.ttest_1samp(second, 0).confidence_interval(), strict=True)
        ),
        "difference": np.mean(second) - np.mean(first),
    }
    low, high = stats.ttest_rel(second, first).confidence_interval()
    expected |= {"difference_low": low, "difference_high": high}
    assert list(table)[1:] == list(expected) and low < high
    assert table.iloc[1, 1:].to_dict() == pytest.approx(expected)


def test_the_command_gives_what_the_library_gives(capsys):
    words = (
        "compare --data blackboard --preset gat --scoring uniform,gat --seeds 2 --epochs 3 --json"
    )
    assert main(words.split()) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [row.pop("model") for row in rows] == ["gat scoring=uniform", "gat scoring=gat"]
    graph = gatviz.load("blackboard")
    uniform = gatviz.train(graph, "gat", "cpu", scoring="uniform", epochs=3).config
    table = gatviz.compare(graph, [uniform, "gat"], seeds=2, epochs=3).drop(columns="model")
    assert rows == [pytest.approx(row) for row in table.to_dict("records")]
    assert main([*words.split(), "--data-seed", "1,2"]) == 2
    assert "sets data_seed itself" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("models", "more", "cause"),
    [
        ("gat", {}, "a list of models"),
        ([], {}, "at least one model"),
        (["gta"], {}, "no preset 'gta'"),
        ([gatviz.preset("gat")], {"epoch": 3}, "no setting 'epoch'"),
        (["gat"], {"seeds": 1}, "seeds must be"),
        (["gat"], {"seed": 1}, "sets seed itself"),
        (["gat", "gat-paper"], {}, "different splits"),
        (["gat"], {"optimizer": "sgd", "lr": 1e6, "epochs": 50, "seeds": 2}, "failed under seed"),
    ],
)
def test_what_cannot_be_compared_is_refused(models, more, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.compare(messy_graph(1), models, **more)
