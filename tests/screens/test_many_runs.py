"""Diffusion and the Compare page, held against the library."""

from dataclasses import replace

import numpy as np
import pytest
from torch_geometric.datasets import KarateClub
from torch_geometric.nn import GAT

import gatviz
from gatviz.analysis import studies
from gatviz.data.splits import VAL
from gatviz.draw.blocks import Comparison
from gatviz.draw.words import fixed, percent
from gatviz.screens.two_runs import errors
from gatviz.store.summaries import SUMMARISED
from tests.graphs import messy_graph
from tests.screens.pages import (
    BOARD,
    CORA,
    OF_A_RUN,
    Shown,
    heard,
    in_view,
    state_of,
    stop_early,
    train,
    upload,
    visit,
)

BRIEF = "?data=blackboard&epochs=2"


def test_diffusion_offers_the_missing_model_and_then_shows_both():
    shown = visit("/depth?view=diffusion&seed=11", BOARD)
    assert list(shown.chart("Validation accuracy")) == ["C-GAT"]
    shown = shown.accept("Train GAT to compare")
    assert not shown.page.offers
    runs = {
        "GAT": shown.stored(shown.state.presets.counterpart(shown.run.config)),
        "C-GAT": shown.run,
    }
    for name, trace in shown.chart("Validation accuracy").items():
        expected = gatviz.diffuse(runs[name], 512)["val_accuracy"]
        assert trace["y"][:-1] == [expected[int(step)] for step in trace["x"][:-1]]
    assert list(shown.go("control=cut").chart("Validation accuracy"))[1] == "GAT cut to K=4"


def errors_listed(shown):
    return [
        [x["data-id"] for x in each.select("[data-id]")] for each in shown.html.select(".errors")
    ]


def test_two_runs_show_weights_wins_and_settings(monkeypatch):
    monkeypatch.setattr(errors, "NODES_LISTED", 3)
    other, shown = visit("/?preset=gat", CORA).run, visit("/compare?node=6213&list=true", CORA)
    one, rows = shown.run, shown.listed(".columns")
    columns = np.reshape(shown.cells(".columns .weight"), (-1, 2)).T
    for run, column in zip((one, other), columns, strict=True):
        assert list(column) == [fixed(x) if x else "dropped" for x in heard(run, "6213", 1)[rows]]
    apart = abs(heard(one, "6213", 1) - heard(other, "6213", 1)).sum() / 2
    assert f"they place {percent(apart, 0)} of this paper's attention" in shown.answer("maps")
    differing = (gatviz.predictions(one).predicted != gatviz.predictions(other).predicted).sum()
    assert shown.page.sheet.answer.startswith(f"The predictions differ on {differing} of 2,708 ")

    right = [run.trace.predicted == run.graph.labels for run in (one, other)]
    wins = [np.flatnonzero(x & ~y & (one.split == VAL)) for x, y in (right, right[::-1])]
    ids = [[one.graph.ids[n] for n in each] for each in wins]
    assert errors_listed(shown) == [each[:3] for each in ids] != ids
    assert errors_listed(shown.go(shown.html.select(".errors tfoot button")[0]["data-go"])) == ids

    (settings,) = shown.cells(".settings")
    assert "Scoring" in settings and "Learning rate" not in settings
    swapped = shown.press("Swap")
    assert (swapped.run, swapped.state.versus) == (other, shown.state.run)


@pytest.mark.parametrize("link", ["?versus=epochs:2", "?epochs=2&versus=epochs:30"])
def test_a_comparison_opens_on_a_node_that_only_the_better_run_gets_right(link):
    worse, better = (visit("/?preset=gat", x).run for x in ("?epochs=2", CORA))
    assert worse.accuracy["val"] < better.accuracy["val"]
    node = visit("/compare?preset=gat", CORA, link).page.sheet.subject.node
    assert better.trace.predicted[node] == better.graph.labels[node] != worse.trace.predicted[node]


def test_predictions_are_compared_by_class_and_not_by_its_number():
    run = visit(BOARD).run
    graph = replace(run.graph, classes=run.graph.classes[::-1], labels=1 - run.graph.labels)
    logits = run.trace.logits[:, ::-1].copy()
    logits[0] = logits[0, ::-1]
    other = replace(run, graph=graph, trace=replace(run.trace, logits=logits))
    assert errors.predictions_apart(run, other) == 1


def test_one_click_sets_up_the_noisy_pair():
    state = (
        visit("/compare?preset=gat&list=true", BOARD)
        .press("C-GAT against GAT, with false links")
        .state
    )
    train(state.run)
    shown = Shown(state).accept("Train the other run")
    assert shown.cells(".columns th")[1:] == ["C-GAT", "GAT"]
    assert shown.run.config.noise == 1 and "Noise" not in shown.cells(".settings")[0]


def test_gat_ranks_in_one_order_and_gatv2_does_not():
    shown = visit("/compare?view=models&layer=1&head=1&epochs=3").accept("Train GAT and GATv2")
    shown = shown.press("Another pair whose orders differ")
    static, dynamic = (
        [[button["title"] for button in order.select("button")] for order in x.select(".order")]
        for x in shown.html.select(".ranking")
    )
    assert static[0] == static[1] and dynamic[0] != dynamic[1]
    assert "orders differ for 0 of" in shown.answer("ranking")


def test_models_shows_one_node_under_all_five():
    assert "Train the other" in visit("/compare?view=models", BOARD, "?lr=0.2").page.sheet.answer
    shown = visit("/compare?view=models&list=true", BOARD).accept("Train the other models")
    assert shown.cells(".columns th")[1:] == ["GCN", "GAT", "GATv2", "Cosine", "C-GAT"]
    columns = np.reshape(shown.cells(".columns .weight"), (-1, 5)).T
    for name, column in zip(("gcn", "gat", "gatv2", "cosine", "cgat"), columns, strict=True):
        weights = heard(visit(f"/?preset={name}", BOARD).run, "Gull", 1)[shown.listed(".columns")]
        assert list(column) == [fixed(x) if x else "dropped" for x in weights]
    assert "need not sum to 1" in shown.text
    gcn, *others = shown.cells(".columns .accuracy")
    assert f"the GCN gets {gcn} and the models with attention get " in shown.page.sheet.answer
    assert all(x in shown.page.sheet.answer for x in (min(others), max(others)))
    hoods = shown.go("list=").blocks(Comparison)[0].neighbourhoods
    for hood, column in zip(hoods, columns, strict=True):
        drawn = {x.source.id: fixed(x.weight) for x in [hood.loop, *hood.arrows] if x.weight}
        assert drawn.items() <= dict(zip(shown.listed(".columns"), column, strict=True)).items()
    assert len({tuple(x.source.id for x in hood.arrows) for hood in hoods}) == 1


def test_the_ladder_trains_each_rung_and_shows_its_mean():
    shown = Shown(state_of("/compare?view=ladder", BRIEF))
    assert set(shown.cells(".ladder .weight")) == {"not yet"}
    assert "shipped" not in shown.page.sheet.drawn
    shown = shown.accept("Run the ablation")
    expected = [
        percent(np.mean([shown.stored(x).accuracy["val"] for x in studies.repeats(rung, 3)]))
        for rung in studies.ablation_models(shown.state.presets, shown.state.run.config).values()
    ]
    assert shown.cells(".ladder .weight") == expected and not shown.page.offers
    mlp, gcn = (shown.state.presets.config(name, epochs=2) for name in ("mlp", "gcn"))
    assert shown.stored(mlp) and shown.stored(replace(gcn, hidden=2))
    rungs = studies.ablation_models(shown.state.presets, shown.state.run.config)
    for button in shown.html.select(".ladder button"):
        opened = shown.go(button["data-go"])
        assert opened.state.view == "explore"
        assert opened.run is shown.stored(studies.repeats(rungs.pop(button.text), 1)[0])
    assert not rungs


def test_a_shipped_step_within_the_spread_of_the_seeds_does_not_read_as_a_gain(ship):
    state = state_of("/compare?view=ladder", BRIEF, "?epochs=77")
    rungs = studies.ablation_models(state.presets, state.run.config)
    leads = {"Cosine": [0.09, 0.11], "All (C-GAT)": [0.1, -0.06], "GATv2": [-0.03, -0.032]}
    leads["MLP"] = [-0.2, -0.2]
    summaries = {
        config: dict.fromkeys(SUMMARISED, 0.6 + leads.get(name, [0, 0])[config.seed % 2])
        for name, rung in rungs.items()
        for config in studies.repeats(rung, 10)
    }
    steps = [
        {"model": "Cosine", "against": "GAT", "mean": 0.1, "low": 0.09, "high": 0.11},
        {"model": "C-GAT", "against": "GAT", "mean": 0.02, "low": -0.04, "high": 0.08},
        {"model": "Cosine", "against": "C-GAT", "mean": 0.08, "low": 0.02, "high": 0.14},
        {"model": studies.WITH_ROOT, "against": "C-GAT", "mean": -0.2, "low": -0.3, "high": -0.1},
    ]
    accuracy = {"GAT": 0.6, "Cosine": 0.7, "C-GAT": 0.62}
    row = {"title": "Far", "noise": 1, "seeds": 10, "accuracy": accuracy, "differences": steps}
    ship(gatviz.load("blackboard"), summaries, [row], "So.")
    shown = Shown(state)
    assert shown.page.sheet.answer == (
        "C-GAT is level with GAT, and none of its parts clearly helps by itself."
    )
    verdicts = dict(zip(rungs, shown.cells(".ladder td.verdict"), strict=True))
    assert [verdicts[name] for name in leads] == ["gain", "level", "loss", "loss"]
    assert "These results ship with gatviz. So." in shown.text and shown.cells(".beyond")
    assert "70.0% +10.0 62.0% (+2.0)" in shown.text
    assert shown.answer("elsewhere") == (
        "Of 1 case, a plain cosine beats C-GAT in 1 and trails it in 0. GAT with a root weight "
        "beats C-GAT in 0 and trails it in 1. The rest are level."
    )
    own = shown.press("Run it yourself")
    assert not shown.page.offers and len(own.page.offers[0].work) == 11 * 3
    assert own.press("Show the shipped results").state == state


def test_a_stopped_run_never_answers_for_the_finished_one():
    state = state_of("/compare", BOARD, "?epochs=22")
    stopped = Shown(replace(state, run=stop_early(state.run)))
    assert "stopped after epoch 3" in stopped.notices and Shown(state).page.wants_run
    assert state.run in stopped.go("view=models").page.offers[0].work
    assert state.run in stopped.go("view=ladder").page.offers[0].work
    assert visit("/compare?preset=gat", BOARD, "?epochs=22").page.offers[0].work == [state.run]


def test_a_part_finished_ladder_compares_only_the_seeds_that_it_has():
    shown = Shown(state_of("/compare?view=ladder", BRIEF, "?lr=0.3"))
    work = shown.page.offers[0].work
    train(*work[:13])  # every rung once, and two of them twice
    shown = Shown(shown.state)
    assert shown.page.sheet.drawn.endswith(
        "2 epochs, learning rate 0.3, only 2 validation nodes, only 2 test nodes, 1 of 3 seeds"
    )
    once = [shown.stored(each.config).accuracy["val"] for each in work[:11]]
    assert shown.cells(".ladder .weight") == list(map(percent, once))
    assert not shown.html.select(".range") and "interval" not in shown.text
    assert set(shown.cells(".ladder td.verdict")) == {"", "one seed"}


def test_the_readmes_own_model_is_compared_with_numbers_and_each_column_names_its_layer():
    run = gatviz.from_model(GAT(34, 16, num_layers=3, out_channels=4, heads=2), KarateClub()[0])
    shown = Shown(state_of(f"/compare?view=models&data={upload(run.graph, run)}&layer=3&epochs=2"))
    shown = shown.accept("Train the other models").go("list=true")
    assert shown.cells(".columns th")[-2:] == ["C-GAT, 2 epochs, layer 2", "Your model, layer 3"]
    assert "n/a" not in shown.page.sheet.answer and "%" in shown.page.sheet.answer
    ladder = shown.go("view=ladder")
    train(*ladder.page.offers[0].work[:2])
    assert Shown(ladder.state).cells(".ladder .weight")[1].endswith("%")


def test_a_saved_run_reopens_with_its_k_and_edits_named():
    run = visit(BOARD).run
    link = [run.graph.ids[end] for end in run.graph.links[:, 0]]
    name = upload(run.graph, gatviz.what_if(run, top_k=2, drop_links=[link]))
    shown = Shown(state_of(f"/top-k?data={name}&epochs=20"))
    facts = shown.page.sheet.body.facts
    assert (facts["k"], facts["trainedK"], facts["edited"]["cut_links"]) == (2, 4, 1)
    assert (
        "K=2 after training, 1 link cut" in shown.go("page=depth&view=diffusion").page.sheet.drawn
    )


@pytest.mark.parametrize("view", OF_A_RUN)
def test_a_doubt_about_the_graph_shows_on_every_screen(view):
    name = upload(replace(messy_graph(2), doubts=("A feature gives the class away.",)))
    assert "gives the class away" in visit(in_view(view), f"?data={name}&epochs=2").notices
