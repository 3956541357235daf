"""Each sentence is true of its picture, over many nodes and models."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy.stats import spearmanr

import gatviz
from gatviz.analysis import studies
from gatviz.analysis.ranking import sampled_pairs
from gatviz.draw.blocks import Chart, DiffusionPlayer, Panel, Sentences, within
from gatviz.draw.graphs import graph_part
from gatviz.draw.neighbourhood import tag_of
from gatviz.draw.panels import class_matrix
from gatviz.draw.words import fixed
from gatviz.screens import faithfulness
from gatviz.screens.models.ranking import ranking_section
from gatviz.store.summaries import SUMMARISED
from tests.graphs import messy_graph, quick_run
from tests.screens.pages import Shown, in_view, state_of, upload, visit

SMALL = "?epochs=4&heads=2&output_heads=2&hidden=3"
MODELS = ["preset=gat", "preset=cgat&top_k=2", "preset=cosine", "preset=cgat-original&noise=1"]
NODES = np.random.default_rng(0).permutation(24)[:8].tolist()


@cache
def own_graph():
    return f"?data={upload(messy_graph(1))}"


def opened(view, model):
    return visit(in_view(view), own_graph(), f"?{model}", SMALL)


def figures_in(text):
    text = text.replace("−", "-").replace(",", "")
    return [float(figure) for figure in re.findall(r"-?\d+(?:\.\d+)?", text)]


def soups_in(block):
    panels = (each for each in within(block) if isinstance(each, Panel))
    return [BeautifulSoup(panel.html, "html.parser") for panel in panels]


# Faithfulness


@pytest.mark.parametrize("model", [*MODELS, "preset=gcn"])
def test_faithfulness_gives_the_correlations_of_its_points(model, monkeypatch):
    monkeypatch.setattr(faithfulness, "FLOOR", 0)  # so that the points are the numbers themselves
    monkeypatch.setattr(faithfulness, "SAMPLE_EDGES", 20)
    first, with_ties = opened("trust", model), 0
    for node in NODES:
        shown = first.go(f"node={node}")
        answer = shown.answer("removal")
        *counted, rings = shown.blocks(Chart)[0].traces
        assert rings["text"] == shown.cells(".influence td.faint")
        assert list(map(fixed, rings["x"])) == shown.cells(".influence .weight")
        assert rings["y"] == pytest.approx(abs(shown.numbers(".influence .effect")), abs=0.051)
        x, y = (np.concatenate([trace[axis] for trace in counted]) for axis in "xy")
        assert figures_in(answer)[0] == len(x)
        if "nothing to rank" in answer:
            assert len(set(x.round(12))) == 1 or len(set(y)) == 1
            continue
        assert f"correlation of {fixed(spearmanr(x.round(12), y).statistic, 2)};" in answer
        assert (f"But {(x == 0).sum()} of them" in answer) == (x == 0).any()
        if "Over the other" in answer:
            rest = spearmanr(x[x > 0].round(12), y[x > 0]).statistic
            assert f"Over the other {(x > 0).sum()} it is {fixed(rest, 2)};" in answer
            with_ties += 1
    assert bool(with_ties) == ("cgat" in model)

    points = shown.chart("Rank correlation of influence and effect")["a node"]
    drawn = len(points["x"]), np.median(points["y"]), np.median(points["x"])
    assert figures_in(shown.answer("sample")) == pytest.approx(drawn, abs=0.0051)


def test_faithfulness_python_lines_print_both_correlations(monkeypatch, capsys):
    monkeypatch.setattr(faithfulness, "SAMPLE_EDGES", 30)
    shown = opened("trust", "preset=cgat&top_k=3").go("node=8")
    answer = shown.answer("removal")
    assert "a random 30" in answer
    exec(shown.page.sheet.python, {"gatviz": gatviz, "run": shown.run})
    (_, every), (edges, rest) = map(figures_in, capsys.readouterr().out.splitlines()[-2:])
    assert f"of {fixed(every, 2)};" in answer
    assert f"other {edges:.0f} it is {fixed(rest, 2)};" in answer


# Diffusion


@pytest.mark.parametrize("model", [*MODELS, "preset=gcn"])
def test_diffusion_gives_the_accuracy_of_each_frame(model):
    first = opened("diffusion", model)
    first = first.accept(first.page.offers[0].label) if first.page.offers else first
    for control in ("gat", "uniform", "random", "blind"):
        shown = first.go(f"control={control}")
        (sentences,), (player,) = shown.blocks(Sentences), shown.blocks(DiffusionPlayer)
        curves = shown.chart("Validation accuracy")
        assert len(curves) == len(player.lanes) == 2
        for lane in (part.make() for part in player.lanes):
            curve = curves[lane["title"]]
            for frame, (step, accuracy) in enumerate(zip(curve["x"], curve["y"], strict=True)):
                said = f"{accuracy * 4:g} of 4"
                assert f" {said} under {lane['title']}" in sentences.texts[step]
                assert lane["captions"][frame].startswith(f"{said} right")
        assert shown.answer("curve") == sentences.texts["128"]


# Studies, on shipped summaries that are drawn at random


def random_summaries(configs, seed):
    random, levels = np.random.default_rng(seed), {}
    summaries = {}
    for config in configs:
        level = levels.setdefault(replace(config, seed=0, data_seed=0), random.uniform(0.6, 0.7))
        summaries[config] = {name: level + random.normal(0, 0.03) for name in SUMMARISED}
    return summaries


def test_the_ablation_gives_the_verdicts_of_its_rows(ship):
    state = state_of(in_view("ladder"), "?data=blackboard&epochs=77")
    variants = studies.ablation_models(state.presets, state.run.config)
    configs = [x for config in variants.values() for x in studies.repeats(config, 10)]
    verbs = {"gain": "beats", "loss": "trails", "level": "is level with"}
    seen = set()
    for seed in range(30):
        ship(gatviz.load("blackboard"), random_summaries(configs, seed), [], "At random.")
        shown = Shown(state)
        means = dict(zip(variants, shown.numbers(".ladder .weight"), strict=True))
        row = list(variants).index("All (C-GAT)")
        verdict, step = shown.cells(".ladder td.verdict")[row], shown.cells(".ladder .step")[row]
        about_cgat, about_parts = shown.page.sheet.answer.split(", and ")
        assert about_cgat.startswith(f"C-GAT {verbs[verdict]} GAT")
        assert figures_in(about_cgat) == ([abs(*figures_in(step))] if " by " in about_cgat else [])
        verdicts = dict(zip(variants, shown.cells(".ladder td.verdict"), strict=True))
        gains = {
            x: means[x] - means["GAT"] for x in variants if "only" in x and verdicts[x] == "gain"
        }
        assert ("none of its parts" in about_parts) == (not gains)
        if gains:
            (named,) = (x for x in gains if x.removesuffix(" only").lower() in about_parts.lower())
            assert gains[named] == max(gains.values())
            assert figures_in(about_parts) == pytest.approx([gains[named]], abs=0.151)
        seen |= {verdict, bool(gains)}
    assert seen == {*verbs, True, False}


# The ranking in Models


@pytest.mark.parametrize(("layer", "head"), [(1, 1), (1, 2), (2, 1), (2, 2)])
def test_the_ranking_counts_the_pairs_whose_lines_cross(layer, head):
    first = opened("models", "preset=gat").go(f"layer={layer}&head={head}")
    if any(offer.label == "Train GAT and GATv2" for offer in first.page.offers):
        first = first.accept("Train GAT and GATv2")
    pairs, crossing = sampled_pairs(first.run.trace.edges), np.zeros(2, int)
    for node, _ in pairs:
        context = replace(first.context, state=replace(first.state, nodes=(str(node),)))
        answer, body = ranking_section(context)
        for n, soup in enumerate(soups_in(body)):
            crossing[n] += any(line["y1"] != line["y2"] for line in soup.select("line.link"))
    assert figures_in(answer.replace("GATv2", "")) == [layer, head, 0, len(pairs), crossing[1]]
    assert crossing[0] == 0 < crossing[1]


# Numbered classes


def test_a_numbered_class_is_never_a_bare_number():
    graph = replace(messy_graph(1), classes=("0", "1", "3D"))
    names = ["Class 0", "Class 1", "3D"]
    assert graph_part(graph).make()["classes"] == names
    assert [tag_of(graph, node).label for node in range(3)] == names
    matrix = BeautifulSoup(class_matrix(graph, "", np.eye(3), np.eye(3), str), "html.parser")
    assert [cell.text for cell in matrix.select("th")[1:]] == names
    assert [cell.text for cell in matrix.select("td.label")] == names
    assert set(gatviz.predictions(quick_run(graph))["predicted"]) <= set(graph.classes)
