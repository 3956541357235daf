"""Runs that a screen's author may not have thought of, each with a node to look at."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import torch
from torch_geometric.nn import GATConv, GCNConv

import gatviz
from gatviz.state.state import State
from gatviz.store.work import Request
from tests.graphs import make_graph, messy_graph, quick_run
from tests.recording.models import Net, small_data
from tests.screens.pages import state_of, stop_early, train, upload

MARKUP = "<b id=mine>\"x\" & 'y'</b>"
SMALL = {"epochs": 3, "hidden": 4, "heads": 2, "output_heads": 2}
STAR = make_graph([[0, n] for n in range(300)], np.arange(300) % 40)


def _trained(graph, node, preset="cgat", **settings):
    request = Request(upload(graph), gatviz.preset(preset, **SMALL | settings))
    train(request)
    return State(run=request, nodes=(node,))


def _uploaded(run, node):
    request = Request(upload(run.graph, run), run.config or gatviz.preset("cgat", **SMALL))
    return State(run=request, nodes=(node,))


def _recorded(second, has_classes=True, has_split=True):
    data = small_data()
    if not has_classes:
        del data.y
    if has_split:
        data.val_mask, data.test_mask = data.test_mask, torch.zeros(12, dtype=torch.bool)
    model = Net(
        lambda net, x, links: net.second(net.first(x, links).relu(), links),
        first=GATConv(5, 4, heads=2),
        second=second(8, 3),
    )
    return _uploaded(gatviz.from_model(model, data), "3")


def _marked_up():
    graph = messy_graph(1)
    graph = replace(
        graph,
        title=MARKUP,
        ids=tuple(f"{MARKUP},{id_}" for id_ in graph.ids),
        names=tuple(f"{MARKUP} {id_}" for id_ in graph.ids),
        classes=tuple(MARKUP + name for name in graph.classes),
        feature_names=tuple(f"{MARKUP}{n}" for n in range(12)),
    )
    return _trained(graph, graph.ids[7])


def _stopped():
    state = state_of("/?data=blackboard&epochs=21&node=Gull")
    return replace(state, run=stop_early(state.run))


ODD_RUNS = {
    "a hub, 40 classes": lambda: _trained(STAR, "0"),
    "a leaf": lambda: _trained(STAR, "7"),
    "isolated, no loops": lambda: _trained(
        messy_graph(0), "23", self_loops=False, direction="forward"
    ),
    "no links": lambda: _trained(
        make_graph([], [0, 1, 0, 1]), "0", self_loops=False, scoring="uniform"
    ),
    "unlabelled": lambda: _trained(make_graph([[0, 1], [1, 2], [2, 3]], [-1, 0, 1, -1, 0, 1]), "0"),
    "noise": lambda: _trained(messy_graph(1), "7", noise=1, renormalize=False),
    "one head, one layer": lambda: _trained(messy_graph(1), "2", layers=1, output_heads=1),
    "32 layers": lambda: _trained(messy_graph(1), "2", layers=32, residual=True),
    "dense ends": lambda: _trained(
        messy_graph(2), "7", dense_ends=True, score_clip=2, scoring="gat"
    ),
    "GCN": lambda: _trained(messy_graph(1), "7", "gcn", top_k=2),
    "cosine": lambda: _trained(messy_graph(1), "0", "cosine"),
    "untrained": lambda: _trained(messy_graph(1), "7", epochs=0),
    "stopped": _stopped,
    "stopped and uploaded": lambda: _uploaded(
        replace(quick_run(messy_graph(3)), stopped=True), "7"
    ),
    "recorded": lambda: _recorded(GATConv),
    "recorded, with a GCN layer and no validation": lambda: _recorded(GCNConv, has_split=False),
    "recorded, without classes": lambda: _recorded(GATConv, has_classes=False),
    "recorded, with one root weight": lambda: _recorded(partial(GATConv, residual=True)),
    "root weight": lambda: _uploaded(quick_run(messy_graph(3), "gat", root_weight=True), "7"),
    "uniform": lambda: _uploaded(gatviz.what_if(quick_run(messy_graph(3)), uniform=True), "7"),
    "markup": _marked_up,
}


@cache
def odd_state(case):
    return ODD_RUNS[case]()
