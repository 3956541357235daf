"""The first screen of a user's graph says whether its links helped."""

import pandas as pd
import pytest

import gatviz
from gatviz.data.entries import presets_on
from gatviz.screens import links_helped
from gatviz.training.loop import train
from tests.graphs import messy_graph
from tests.screens.pages import BOARD, upload
from tests.ui.visitor import Visitor


@pytest.mark.long
def test_both_are_trained_afterwards_without_being_asked_for(board):
    graph = messy_graph(0)
    visitor = Visitor(board, f"/?data={upload(graph)}&epochs=7").wait()
    ((uniform, mlp),) = [offer.work for offer in visitor.page.offers]
    assert (uniform.config.scoring, uniform.config.top_k) == ("uniform", None)
    assert mlp.config == presets_on(graph).config("mlp", epochs=7)
    said = visitor.wait().notices
    assert f"{visitor.run.accuracy['val'] * 4:g} of 4, against" in said
    assert f"{train(graph, uniform.config, 'cpu').accuracy['val'] * 4:g} of 4 with uniform" in said
    assert f"{train(graph, mlp.config, 'cpu').accuracy['val'] * 4:g} of 4 for an MLP" in said
    assert "MLP" not in visitor.go("page=attention&view=explore").notices


def test_long_training_waits_for_its_button(board, monkeypatch):
    monkeypatch.setattr(links_helped, "QUICK_SECONDS", 0)
    visitor = Visitor(board, f"/?data={upload(messy_graph(0))}&epochs=6").wait()
    assert not board.unfinished() and visitor.page.offers[0].label == links_helped.LABEL
    said = visitor.act("order", links_helped.LABEL).wait().notices
    assert "for an MLP" in said and "edge weights" not in said


def test_the_verdict_says_that_edge_weights_were_ignored(board):
    nodes = pd.DataFrame({"id": range(20), "class": ["a", "b"] * 10})
    edges = pd.DataFrame({"source": range(19), "target": range(1, 20), "weight": range(1, 20)})
    said = (
        Visitor(board, f"/?data={upload(gatviz.load(nodes, edges))}&epochs=2").wait().wait().notices
    )
    assert "for an MLP" in said and "edge weights in your data were ignored" in said


def test_a_catalogue_graph_is_left_alone(board):
    visitor = Visitor(board, "/", BOARD, "?epochs=6").wait()
    assert not visitor.page.offers and not board.unfinished()


@pytest.mark.parametrize(
    ("nodes", "accuracies", "words"),
    [
        (500, (0.85, 0.84, 0.70), "The links help, and this run is level with uniform"),
        (500, (0.85, 0.70, 0.84), "The links make no clear difference, and this run beats"),
        (500, (0.40, 0.55, 0.84), "The links hurt, and this run trails"),
        (10, (0.9, 0.8, 0.7), "The links make no clear difference, and this run is level"),
        (2, (1, 1, 0), "The links make no clear difference"),
    ],
)
def test_a_lead_counts_only_past_chance(nodes, accuracies, words):
    assert links_helped.verdict(nodes, *accuracies).startswith(words)
