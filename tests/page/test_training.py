"""What the Training page draws is what the frames hold."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.draw.polygon import corners
from gatviz.draw.words import percent
from gatviz.training import filming
from tests.graphs import quick_run
from tests.page.bench import worded_graph


def test_every_number_and_the_ringed_point_follow_the_epoch(bench, cgat_run, gat_run):
    bench.page.emulate_media(reduced_motion="reduce")
    bench.open(cgat_run, "training", "node=415693&layer=2", versus=gat_run)
    node = cgat_run.graph.index("415693")
    for place in (1, 9, len(cgat_run.frames.epochs) - 1):
        epoch = cgat_run.frames.epochs[place]
        bench.go(f"epoch={epoch}")
        for lane, run in enumerate((cgat_run, gat_run), start=1):
            model, edges = f".models > :nth-child({lane})", run.trace.edges
            weights = run.frames.weights[place, 1, edges.into(node)]
            sources = [run.graph.ids[x] for x in edges.source[edges.into(node)]]
            drawn = {k: float(x or 0) for k, x in bench.by_id(f"{model} .pill", ".weight").items()}
            assert drawn == pytest.approx(dict(zip(sources, weights, strict=True)), abs=6e-4)

            row = gatviz.history(run).iloc[epoch - 1]
            assert (
                f"epoch {epoch}, validation {percent(row['val_accuracy'])}" in bench.texts(model)[0]
            )
            expected = [row["val_loss"], 100 * row["val_accuracy"], 100 * row["val_cross_share"]]
            printed = bench.numbers(f"figcaption .lane-{lane - 1}")
            assert (abs(printed - expected) <= [0.0051, 0.51, 0.51]).all()

            probabilities = run.frames.probabilities[place, node].astype(float)
            assert bench.texts(f"{model} .chosen-node b") == [percent(probabilities.max(), 0)]
            read = "all => all.map(x => [x.cx.baseVal.value, x.cy.baseVal.value])"
            *around, ring = np.array(
                bench.page.locator(f"{model} .polygon circle").evaluate_all(read)
            )
            assert len(around) == len(corners(7))
            np.testing.assert_allclose(ring, probabilities @ around, atol=1.5)


def test_a_hubs_neighbours_stay_the_same_through_the_epochs(bench, cgat_run):
    bench.open(cgat_run, "training", "node=35&epoch=0")
    first = list(bench.by_id(".models .pill", ".weight"))
    bench.go(f"epoch={cgat_run.epochs}")
    assert len(first) > 12 and list(bench.by_id(".models .pill", ".weight")) == first


def test_it_steps_plays_and_pauses(bench, cgat_run):
    page = bench.open(cgat_run, "training", "epoch=0").page
    page.get_by_label("Step forward").click(click_count=2)
    expect(page.locator(".Training")).to_have_attribute("data-epoch", "2")
    bench.click(".timeline button", "Play")
    page.wait_for_function("Number(stage.value('epoch')) >= 4")
    bench.click(".timeline button", "Pause")
    epoch = bench.texts(".readout")[0]
    assert f"epoch={epoch}&" in bench.query and 4 <= int(epoch) < 30
    expect(page.locator(".models .heading")).to_contain_text(f"epoch {epoch},")


def test_a_sample_is_named_and_no_other_node_stands_in_for_one_outside_it(bench, monkeypatch):
    monkeypatch.setattr(filming, "MAX_WEIGHTS", 1500)
    run = quick_run(worded_graph(1), epochs=10)
    outside = np.setdiff1d(np.arange(24), run.frames.targets)[0]
    assert (
        f"{len(run.frames.targets)} have their attention kept"
        in bench.open(run, "training").texts(".note")[0]
    )
    assert bench.texts(".picture")
    assert "do not hold" in bench.go(f"node={outside}").ask_python().texts(".lacking")[0]
    assert not bench.texts(".picture") and f"Paper {outside}" in bench.texts(".chosen-node")[0]


def test_a_run_without_frames_still_has_its_curves(bench, cgat_run):
    bench.open(replace(cgat_run, frames=None), "training")
    assert bench.texts("figcaption > :first-child") == ["Loss", "Accuracy"] and bench.texts(".note")
