"""Oversmoothing and Cost of depth, held against the library."""

from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis import depth
from gatviz.analysis.depth import CONTROL, LEADING, MODELS
from gatviz.data.portion import largest_component
from gatviz.draw import graphs
from gatviz.draw.blocks import CloudPlayer, Offer, ReachPlayer, Sentences, Slider
from gatviz.draw.words import fixed, percent
from gatviz.screens.oversmoothing import cloud, lanes
from gatviz.store import datasets
from gatviz.store.summaries import SUMMARISED
from tests.screens.pages import Shown, state_of, train, visit

BRIEF = "?data=blackboard&epochs=2"
SWEEP = "/depth?view=cost-of-depth"


@pytest.fixture
def shallow(monkeypatch):
    monkeypatch.setattr(depth, "DEPTHS", (1, 4))


@pytest.mark.parametrize(
    ("link", "settings", "beside", "layer"),
    [
        ("", {"init": "orthogonal"}, {"links": False}, "1"),
        ("?network=untrained&cure=pair-norm", {}, {"norm": "pair"}, "63"),
    ],
)
def test_oversmoothing_draws_the_true_spread_and_stores_nothing(
    home, link, settings, beside, layer
):
    before = set(home.rglob("*.gatviz"))
    shown = Shown(state_of("/depth?seed=12", BRIEF, link))
    assert not shown.page.wants_run and not shown.page.offers
    assert set(home.rglob("*.gatviz")) == before
    (player,), graph = shown.blocks(CloudPlayer), shown.context.graph
    assert player.depth == shown.blocks(Slider)[0].value == layer
    sides = zip(({}, beside), player.clouds, shown.chart("Effective rank").values(), strict=True)
    for more, part, ranks in sides:
        run = gatviz.train(graph, "gat", "cpu", seed=12, layers=64, epochs=0, **settings, **more)
        table, sent = gatviz.collapse(run), part.make()
        assert ranks["y"] == pytest.approx(list(table["effective_rank"]))
        assert sent["spreads"] == list(table["spread"])
        roots = sent["points"][:, largest_component(graph)] / 127 - 1
        points = roots * abs(roots) * sent["extents"]
        drawn = np.sqrt((points**2).sum(axis=2).mean(axis=1))
        np.testing.assert_allclose(drawn, table["spread"], atol=0.01)
        for stop, spread in zip(table["layer"], table["spread"], strict=True):
            assert f" {fixed(spread, 2)} " in shown.page.sheet.answer.texts[str(stop)]


@pytest.mark.parametrize(
    ("beside", "spreads", "words"),
    [
        ("control", [0.3, 0.9], "Message passing has pulled the papers together"),
        ("control", [0.6, 0.9], "the features have not collapsed"),
        ("control", [0.1, 0.3], "collapse even without links"),
        ("control", [0.9, 0.9], "0.90 with links, and 0.90 without them."),
        ("remedy", [0.3, 0.9], "0.30 under GAT, and 0.90 under Other."),
        ("nothing", [0.3], "Only the same network without links can show"),
    ],
)
def test_oversmoothing_is_claimed_only_where_the_control_does_not_show_it(beside, spreads, words):
    both = [lanes.Lane("GAT", None), lanes.Lane("Other", None, is_control=beside == "control")]
    said = cloud.describe("paper", both[: len(spreads)], [[0.9, x] for x in spreads], 2)
    assert words in said
    assert ("oversmoothing" in said) == words.startswith("Message passing")


def test_oversmoothing_trains_its_pair_when_asked():
    shown = Shown(state_of("/depth?view=layers&network=trained&cure=residual", BRIEF))
    (offer,) = shown.page.offers
    assert [(x.config.layers, x.config.residual) for x in offer.work] == [(32, False), (32, True)]
    ranks = shown.accept("Train both").chart("Effective rank")["GAT"]["y"]
    expected = gatviz.collapse(shown.stored(offer.work[0].config))["effective_rank"]
    assert ranks == pytest.approx(list(expected))


def test_a_deep_run_is_shown_itself_and_gets_its_control_when_asked():
    shown = visit("/depth?preset=gat&layers=6&noise=0.5", BRIEF)
    assert len(shown.blocks(CloudPlayer)[0].clouds) == 1
    shown = shown.accept("Train it without links")
    control = shown.stored(replace(shown.run.config, links=False, noise=0))
    sent = shown.blocks(CloudPlayer)[0].clouds[1].make()["spreads"]
    assert sent == list(gatviz.collapse(control)["spread"]) and not shown.page.offers
    assert "without them" in shown.page.sheet.answer.texts["5"]


def test_the_receptive_field_needs_no_run_and_python_counts_it_on_a_large_graph(monkeypatch):
    state = state_of("/depth?picture=reach&network=own&node=35&seed=77")
    shown = Shown(state)
    assert not shown.page.wants_run and shown.blocks(ReachPlayer)[0].reach is None
    monkeypatch.setattr(graphs, "MAX_EDGES", 100)
    counts = Shown(state).blocks(ReachPlayer)[0].reach.make()["counts"]
    assert list(counts[:2]) == [1, 168] and counts.sum() == 2485


def test_the_depth_sweep_resumes_and_charts_the_mean_over_seeds(shallow):
    shown = Shown(state_of(SWEEP, BRIEF))
    assert "shipped" not in shown.text
    (offer,) = shown.page.offers
    assert (offer.label, len(offer.work)) == ("Start the sweep", 3 * 2 * 3)
    assert len(shown.go("remedies=true").page.offers[0].work) == 9 * 2 * 3
    train(offer.work[0])
    shown = Shown(shown.state)
    assert shown.page.offers[0].work == offer.work[1:]
    shown = shown.accept("Resume the sweep")
    runs = [shown.stored(replace(offer.work[0].config, seed=seed)) for seed in range(3)]
    assert tuple(shown.chart("Test accuracy")) == LEADING
    line = shown.chart("Test accuracy")["GAT"]
    assert line["x"] == [1, 4] and not shown.page.offers
    assert line["y"][1] == pytest.approx(np.mean([run.accuracy["test"] for run in runs]))
    best = np.mean([run.history["train_accuracy"].max() for run in runs])
    assert shown.chart("Best training accuracy")["GAT"]["y"][1] == pytest.approx(best)
    opened = shown.go(line["customdata"][1]).press("Show its features")
    assert (opened.state.view, opened.run) == ("layers", runs[0])


def test_a_part_finished_depth_sweep_draws_no_spread_that_it_lacks(shallow):
    shown = Shown(state_of(SWEEP, BRIEF, "?lr=0.3"))
    train(*shown.page.offers[0].work[:7])
    shown = Shown(shown.state)
    assert shown.page.sheet.drawn.endswith("1 of 3 seeds") and "one seed" in shown.text
    assert not any("error_y" in line for line in shown.chart("Test accuracy").values())


def made_up(state, figures):
    """Summaries of the whole sweep. `figures` changes those of some models at four layers."""
    usual = dict.fromkeys(SUMMARISED, 0.95) | {"val_accuracy": 0.8}
    return {
        config: usual
        | {"test_accuracy": 0.5 + config.seed / 10}
        | (figures.get(model, {}) if config.layers == 4 else {})
        for model, config in depth.depth_sweep(state.presets, state.run.config, 0, 3, MODELS)
    }


@pytest.mark.parametrize(
    ("figures", "sign", "words"),
    [
        ({}, "✓", "still learns"),
        ({"GAT": {"best_train_accuracy": 0.5, "spread": 0.2}}, "●", "oversmoothing leaves GAT"),
        ({"GAT": {"best_train_accuracy": 0.5}}, "▲", "harder to fit"),
        (
            {name: {"best_train_accuracy": 0.3, "spread": 0.01} for name in ("GAT", CONTROL)},
            "✕",
            "fails to train even without links",
        ),
    ],
)
def test_the_headline_the_table_and_a_chosen_point_give_one_verdict(
    shallow, ship, figures, sign, words
):
    state = state_of(SWEEP, BRIEF, "?epochs=77")
    ship(gatviz.load("blackboard"), made_up(state, figures), [], "Made up.")
    shown = Shown(state)
    assert shown.page.sheet.answer.startswith("At 4 layers, ")
    assert "60.0% on the test" in shown.page.sheet.answer and ". " not in shown.page.sheet.answer
    assert words in shown.page.sheet.answer
    assert shown.cells("table.verdicts button")[:2] == ["60.0%✓", f"60.0%{sign}"]
    verdict = shown.html.select("table.verdicts button")[1]["title"]
    assert shown.blocks(Sentences)[0].texts["gat-4"].endswith(f"Verdict: {verdict}.")


def test_the_rival_that_is_named_is_chosen_on_validation_nodes(shallow, ship):
    state = state_of(SWEEP, BRIEF, "?epochs=77&remedies=true")
    figures = {
        "C-GAT": {"test_accuracy": 0.99},
        "GAT + PairNorm": {"val_accuracy": 0.9, "test_accuracy": 0.7},
    }
    ship(gatviz.load("blackboard"), made_up(state, figures), [], "Made up.")
    shown = Shown(state)
    assert "GAT + PairNorm gets 70.0% against GAT's 60.0%." in shown.text
    assert "clearest lead" not in shown.go("remedies=").text
    lines = shown.chart("Test accuracy").values()
    assert shown.cells("table.verdicts button") == [
        f"{percent(y)}✓" for line in lines for y in line["y"]
    ]


def test_a_shipped_sweep_opens_at_once_is_whole_and_can_still_be_run(shallow, ship):
    state = state_of(SWEEP, BRIEF, "?epochs=77")
    ship(gatviz.load("blackboard"), summaries := made_up(state, {}), [], "By hand.")
    shown = Shown(state)
    assert "These results ship with gatviz. By hand." in shown.text and not shown.page.offers
    assert (
        "A run on this machine may differ" in shown.text and "3 seeds ·" in shown.page.sheet.drawn
    )
    assert shown.chart("Test accuracy")["GAT"]["error_y"]["array"] == pytest.approx([0.1, 0.1])
    for own in (shown.press("Run it yourself"), shown.go("sweep_noise=1"), shown.go("lr=0.02")):
        assert own.page.offers and "60.0%" not in own.page.sheet.answer
        assert "By hand" not in own.text

    del summaries[next(iter(summaries))]
    ship(gatviz.load("blackboard"), summaries, [], "By hand.")
    assert Shown(state).page.offers and "60.0%" not in Shown(state).page.sheet.answer


def test_a_point_names_its_run_before_it_trains_it_and_leaves_the_ablation_alone():
    shown = Shown(state_of(SWEEP, "?remedies=true"))
    chosen = shown.go(shown.chart("Test accuracy")["GAT + PairNorm"]["customdata"][-1])
    assert chosen.state.run == shown.state.run
    assert not chosen.page.wants_run and not chosen.blocks(Offer)
    name = chosen.blocks(Sentences)[0].texts[chosen.state.point].partition(":")[0]
    (button,) = chosen.page.sheet.body.blocks[-1].blocks[1:]
    assert button.label.startswith("Open this run, which takes about")
    opened = chosen.go(f"{button.changes[0]}&page=compare&view=ladder")
    assert str(datasets.name_of(opened.state.run)) == name == "GAT, 32 layers, PairNorm"
    assert opened.text == Shown(state_of("/compare?view=ladder")).text
