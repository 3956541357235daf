"""The frames of a training, its history, and the verdict on overfitting."""

from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.history import cross_shares, overfitting
from gatviz.analysis.measures import cross_class_share
from gatviz.data import archive
from gatviz.data.splits import TEST, TRAIN, VAL
from gatviz.training import filming
from gatviz.training.loop import train_watched
from tests.graphs import messy_graph, quick_run


def improving_frame(run):
    """Return the place of a frame whose epoch a shorter training would keep as its best."""
    accuracy, epochs = run.history["val_accuracy"], run.frames.epochs
    return next(
        n for n, x in enumerate(epochs) if x > 1 and accuracy[x - 1] > accuracy[: x - 1].max()
    )


@pytest.mark.parametrize("dropout", [0, 0.6])  # Without dropout, another pass evaluates the epoch.
def test_a_frame_is_what_a_shorter_training_had_reached(cora, dropout):
    run = gatviz.train(cora, "cgat", "cpu", epochs=16, dropout=dropout)
    place = improving_frame(run)
    early = gatviz.train(cora, replace(run.config, epochs=int(run.frames.epochs[place])), "cpu")
    assert early.best_epoch == early.epochs
    weights = [layer.weights.mean(axis=1) for layer in early.trace.layers]
    np.testing.assert_allclose(run.frames.weights[place], weights, atol=5e-4)
    np.testing.assert_allclose(
        run.frames.probabilities[place], early.trace.probabilities, atol=5e-4
    )
    row = gatviz.history(run).set_index("epoch").loc[early.epochs]
    for part, name in ((TRAIN, "train"), (VAL, "val")):
        share = cross_class_share(early, weights[-1], part).attention
        assert row[f"{name}_cross_share"] == pytest.approx(share, abs=1e-4)
        assert row[f"{name}_accuracy"] == pytest.approx(early.accuracy[name])


def test_history_has_a_row_an_epoch_and_shares_where_there_is_a_frame(cgat_run):
    table = gatviz.history(cgat_run)
    losses = ["loss", "graph_loss", "class_loss", "val_loss"]
    measures = ["train_accuracy", "val_accuracy", "train_cross_share", "val_cross_share"]
    assert list(table) == ["epoch", *losses, *measures]
    assert list(table["epoch"]) == list(range(1, 31))
    assert list(table.dropna()["epoch"]) == list(cgat_run.frames.epochs[1:]) != list(table["epoch"])
    assert gatviz.history(replace(cgat_run, frames=None))["val_cross_share"].isna().all()
    with pytest.raises(gatviz.InputError, match="no training to show"):
        gatviz.history(quick_run(messy_graph(1), epochs=0))


def test_the_frames_keep_every_epoch_that_a_link_of_the_last_release_can_name():
    for epochs in (4, 30, 100, 200, 1000):
        former = np.geomspace(epochs, 2, 11).round()
        assert {0, *former} <= filming.frame_epochs(epochs)
    assert len(filming.frame_epochs(100)) == 28


def test_a_run_that_ends_early_ends_on_a_frame():
    config = gatviz.preset("gat", epochs=500, hidden=2)
    seen = []
    run = train_watched(messy_graph(1), config, "cpu", lambda x: len(seen.append(x) or seen) < 14)
    assert 14 not in filming.frame_epochs(500) and run.frames.epochs[-1] == run.epochs == 14


def test_the_best_epoch_has_a_frame_and_it_is_the_model_that_is_kept(cora, monkeypatch):
    monkeypatch.setattr(filming, "frame_epochs", lambda epochs: {0, epochs})
    run = gatviz.train(cora, "gat", "cpu", lr=0.1, patience=5)
    assert list(run.frames.epochs) == [0, run.best_epoch, run.epochs]
    weights = [layer.weights.mean(axis=1) for layer in run.trace.layers]
    np.testing.assert_allclose(run.frames.weights[1], weights, atol=5e-4)
    np.testing.assert_allclose(run.frames.probabilities[1], run.trace.probabilities, atol=5e-4)


def test_a_large_run_keeps_a_sample_within_the_bounds(monkeypatch, tmp_path):
    whole = quick_run(messy_graph(1), epochs=5)
    monkeypatch.setattr(filming, "MAX_WEIGHTS", 1000)
    monkeypatch.setattr(filming, "MAX_PROBABILITIES", 400)
    quick_run(messy_graph(1), epochs=5).save(tmp_path / "run.gatviz")
    frames = gatviz.load_run(tmp_path / "run.gatviz").frames
    assert 0 < frames.weights.size <= 1000 and 0 < frames.probabilities.size <= 400
    assert set(frames.targets) <= set(frames.nodes) < set(range(24))
    rows = whole.trace.edges.into_all(frames.targets)
    np.testing.assert_array_equal(frames.weights, whole.frames.weights[..., rows])
    np.testing.assert_array_equal(frames.probabilities, whole.frames.probabilities[:, frames.nodes])


@pytest.mark.parametrize("name", ["epochs", "targets", "weights", "nodes", "probabilities"])
def test_a_file_whose_frames_do_not_fit_is_refused(tmp_path, name):
    facts, arrays = quick_run(messy_graph(1), epochs=3).to_record()
    arrays[f"frames/{name}"] = arrays[f"frames/{name}"][:-1]
    archive.write(tmp_path / "run.gatviz", (facts, arrays))
    with pytest.raises(gatviz.InputError, match="do not fit together"):
        gatviz.load_run(tmp_path / "run.gatviz")


def test_the_shares_read_no_test_label(cgat_run):
    labels = np.where(cgat_run.split == TEST, 0, cgat_run.graph.labels)
    other = replace(cgat_run, graph=replace(cgat_run.graph, labels=labels))
    assert gatviz.history(other).equals(gatviz.history(cgat_run))


@pytest.mark.parametrize(
    ("avoiding", "verdict"),
    [((), "learns nothing"), ((TRAIN,), "overfits"), ((TRAIN, VAL), "carries over")],
)
def test_the_verdict_follows_from_who_avoids_other_classes(gat_run, avoiding, verdict):
    edges, labels = gat_run.trace.edges, gat_run.graph.labels
    is_avoided = np.isin(gat_run.split[edges.target], avoiding)
    is_avoided &= labels[edges.source] != labels[edges.target]
    weights = gat_run.frames.weights.copy()
    weights[-1, -1] = ~is_avoided / edges.in_degree[edges.target]
    run = replace(gat_run, frames=replace(gat_run.frames, weights=weights))
    assert overfitting(run) == verdict
    assert (cross_shares(run, VAL).by_frame[-1] == 0) == (VAL in avoiding)
