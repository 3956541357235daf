"""The split that a user brings is obeyed."""

from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.data.splits import NONE, TEST, TRAIN, VAL
from gatviz.presets import PRESETS
from tests.graphs import make_graph, quick_run


def graph_with(codes, labels=None):
    nodes = np.arange(len(codes))
    labels = nodes % 3 if labels is None else labels
    links = np.stack([nodes, np.roll(nodes, 1)], axis=1)
    return make_graph(links, labels, public_splits=np.array([codes], np.int8))


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_takes_the_users_split(name):
    codes = np.repeat([TRAIN, VAL, TEST, NONE], 6)
    run = quick_run(graph_with(codes), name)
    assert run.config.split == "public" and list(run.split) == list(codes) and not run.notes
    assert quick_run(graph_with(codes), name, split="60/20/20").config.split == "60/20/20"


def test_a_benchmarks_masks_are_the_users_own_once_they_come_from_pyg():
    citeseer = gatviz.load("citeseer")
    brought = replace(citeseer, catalogue="")
    assert quick_run(citeseer, epochs=0).config.split == "60/20/20"
    known = citeseer.public_splits[0] * (citeseer.labels >= 0)
    assert list(quick_run(brought, epochs=0).split) == list(known)


def test_a_sweep_reports_the_split_that_was_used():
    graph = graph_with(np.repeat([TRAIN, VAL, TEST], 4))
    table = gatviz.sweep(graph, [gatviz.preset("gat", epochs=1)], workers=1, device="cpu")
    assert list(table["split"]) == ["public"]


@pytest.mark.parametrize(
    ("codes", "taken", "note"),
    [
        (
            [TRAIN] * 6 + [NONE] * 4 + [TEST] * 5,
            NONE,
            "4 were taken from the labelled nodes outside",
        ),
        ([TRAIN] * 10 + [TEST] * 5, TRAIN, "2 were taken from the training nodes"),
    ],
)
def test_missing_validation_nodes_are_never_taken_from_the_test(codes, taken, note):
    with pytest.warns(gatviz.InputWarning, match=note):
        run = quick_run(graph_with(codes))
    assert set(np.array(codes)[run.split == VAL]) == {taken} and note in run.notes[0]
    assert list(run.split == TEST) == [code == TEST for code in codes]
    assert 0 <= run.accuracy["val"] <= 1


@pytest.mark.filterwarnings("ignore::gatviz.InputWarning")
@pytest.mark.parametrize("seed", range(8))
def test_a_class_never_loses_its_last_training_node(seed):
    labels = np.array([0, 1, 2, 3, 4, 4, 0, 1])
    run = quick_run(graph_with([TRAIN] * 6 + [TEST] * 2, labels), data_seed=seed, epochs=0)
    assert set(labels[run.split == TRAIN]) == set(labels) and list(labels[run.split == VAL]) == [4]


def test_a_split_that_can_spare_no_node_says_so():
    with pytest.warns(gatviz.InputWarning, match="No node can be spared"):
        assert quick_run(graph_with([TRAIN] * 3 + [TEST] * 3)).best_epoch == 3


def test_a_doubt_about_the_graph_is_raised_by_training_and_saved_with_the_run(tmp_path):
    graph = replace(graph_with(np.repeat([TRAIN, VAL, TEST], 4)), doubts=("It leaks.",))
    with pytest.warns(gatviz.InputWarning, match="It leaks.") as caught:
        gatviz.train(graph, "gat", epochs=1).save(tmp_path / "run.gatviz")
    assert caught[0].filename == __file__
    assert gatviz.load_run(tmp_path / "run.gatviz").graph.doubts == ("It leaks.",)
