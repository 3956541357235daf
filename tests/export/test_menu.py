"""For each view in the registry, a file holds what the State shows, or is off with the reason."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import gatviz
from gatviz.analysis import depth, margins
from gatviz.analysis.diffusion import STEPS
from gatviz.data.splits import VAL
from gatviz.draw.blocks import Comparison, NodeView, Training
from gatviz.draw.words import accuracy_text, fixed, percent, run_accuracy
from gatviz.export.menu import LABELS, NEIGHBOURHOODS, file_for, save_menu, why_not
from gatviz.jobs import limits
from gatviz.screens.oversmoothing import lanes
from gatviz.screens.registry import SCREENS
from gatviz.state.state import State
from gatviz.store.work import Request
from tests.graphs import assert_same_run, messy_graph, quick_run
from tests.screens.odd_runs import odd_state
from tests.screens.pages import BOARD, OF_A_RUN, Shown, heard, in_view, state_of, upload, visit

SETTINGS = "?epochs=4&heads=2&output_heads=2&hidden=2"
PLACE = "?node=7&layer=1&head=2&k=2&edit=add,7,23"


def saved(shown, name):
    assert not why_not(name, shown.context, shown.page)
    return file_for(name, shown.context, shown.page)


def offered(shown, is_shared=False):
    buttons = save_menu(shown.context, shown.page, is_shared).buttons
    assert all(bool(button.action) != bool(button.help) for button in buttons)
    return {button.action[1] for button in buttons if "save" in button.action}


def table(shown, name):
    return pd.read_csv(io.BytesIO(saved(shown, name)), dtype={"source": str, "target": str})


def words_in(svg):
    return " ".join(
        "".join(x.itertext()) for x in ElementTree.fromstring(svg).findall(".//{*}text")
    )


@pytest.fixture
def own_graph():
    return f"?data={upload(messy_graph(1))}"


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    monkeypatch.setattr(depth, "DEPTHS", (2,))
    monkeypatch.setattr(lanes, "UNTRAINED_LAYERS", 4)


def with_all_runs(shown):
    if shown.state.view not in ("kept", "trust"):  # their offers are for other sections
        while shown.page.offers:
            shown = shown.accept(shown.page.offers[0].label)
    return shown


@pytest.mark.parametrize("view", [view for view in OF_A_RUN if view != "training"])
def test_files_follow_the_state(view, own_graph, tmp_path):
    shown = visit(in_view(view), own_graph, SETTINGS, PLACE)
    if view in ("layers", "cost-of-depth", "ladder"):  # of many runs, none of them on show
        assert offered(shown) == {"run.gatviz", "reproduce.py"}
        return
    shown, run = with_all_runs(shown), shown.run
    if SCREENS[view].follows_what_if:
        run = gatviz.what_if(run, top_k=2, add_links=[("7", "23")])
    (path := tmp_path / "run.gatviz").write_bytes(saved(shown, "run.gatviz"))
    assert_same_run(gatviz.load_run(path), run)
    for name, make in {"attention": gatviz.attention, "predictions": gatviz.predictions}.items():
        found, expected = table(shown, f"{name}.csv"), make(run)
        np.testing.assert_allclose(
            found.select_dtypes(float), expected.select_dtypes("floating"), 1e-6
        )
    if view == "diffusion":
        assert not offered(shown) & {*NEIGHBOURHOODS, "graph.graphml"}
        return

    assert offered(shown) == set(LABELS)
    head = "mean" if view in ("trust", "two-runs", "models") else 2
    weights = heard(run, "7", 1, head)
    network = nx.read_graphml(io.BytesIO(saved(shown, "graph.graphml")))
    assert {x: network[x]["7"]["weight"] for x in network.pred["7"]} == pytest.approx(dict(weights))
    words = words_in(saved(shown, "neighbourhood.svg"))
    assert "Node 7" in words
    assert f"layer 1, {'mean of 2 heads' if head == 'mean' else 'head 2'}." in words
    assert {fixed(x) for x in weights if x} == set(re.findall(r"(?<!= )\d\.\d{3}", words))
    assert ("K=2 after training, 1 link added" in words) == (run is not shown.run)


def test_the_explorers_figure_has_its_nodes_and_hops(own_graph):
    shown = visit("/attention?node=7&node=2&hops=2", own_graph, SETTINGS)
    expected = gatviz.show(shown.run, ["7", "2"], layer=1, hops=2)
    for name in NEIGHBOURHOODS:
        assert saved(shown, name) == expected.as_bytes(name.partition(".")[2])
    assert saved(shown.go("hops="), name) != saved(shown, name)


def test_training_saves_its_epoch(tmp_path):
    shown = visit("/training?epoch=0&layer=1&k=1", BOARD)
    weights = table(shown, "attention.csv").query("layer == 1")["weight"]
    untrained = gatviz.train(shown.run.graph, replace(shown.run.config, epochs=0), "cpu")
    expected = gatviz.attention(untrained, layer=1, head="mean")["weight"]
    np.testing.assert_allclose(weights, expected, atol=1e-3)
    (path := tmp_path / "run.gatviz").write_bytes(saved(shown, "run.gatviz"))
    assert_same_run(gatviz.load_run(path), shown.run)
    words = words_in(saved(shown, "neighbourhood.svg"))
    assert "after epoch 0" in words and "Predicts" not in words
    assert offered(shown) == set(LABELS) - {"predictions.csv"}


@pytest.mark.parametrize(
    "case", ["no links", "GCN", "stopped", "recorded", "recorded, without classes", "markup"]
)
def test_what_an_odd_run_offers_can_be_made(case, tmp_path, monkeypatch):
    shown = Shown(replace(odd_state(case), view="explore", k=1))
    assert all(saved(shown, name) for name in offered(shown) - {"neighbourhood.pdf"})
    assert ("predictions.csv" in offered(shown)) == ("recorded" not in case)
    for view in ("explore", "trust", "layers"):
        run_lines(shown.go(f"page={SCREENS[view].page}&view={view}"), tmp_path, monkeypatch)


def test_a_shared_server_keeps_back_what_holds_every_weight_of_a_large_run(monkeypatch):
    shown = visit("/attention", BOARD)
    monkeypatch.setattr(limits, "MAX_EXPORTED_WEIGHTS", 10)
    assert offered(shown) - offered(shown, True) == {"attention.csv", "graph.graphml", "run.gatviz"}


def test_nothing_is_offered_of_a_run_that_is_not_there():
    assert not offered(Shown(state_of("/attention", BOARD, "?seed=987")))


def run_lines(shown, folder, monkeypatch):
    lines, names = saved(shown, "reproduce.py").decode(), {}
    if "run.gatviz" in lines:
        (folder / "run.gatviz").write_bytes(saved(shown, "run.gatviz"))
    monkeypatch.chdir(folder)
    exec(lines, names)
    return names


def printed_and_shown(shown, tables):
    """The numbers that answer the view's question: from the printed tables, and on screen."""
    view, body = shown.state.view, shown.page.sheet.body
    if isinstance(body, NodeView):  # the page applies K and the edits
        subject = shown.context.subject(one_head=view in ("arithmetic", "margins"))
        ids = [subject.run.graph.ids[source] for source in subject.incoming.source]
        printed = tables[1].query("head == 2") if view == "heads" else tables[0]
        return printed.set_index("source").weight[ids], subject.incoming.weights
    if view in ("two-runs", "models"):
        pairs = [
            (table.set_index("source").weight.get(arrow.source.id, 0), arrow.weight)
            for table, hood in zip(tables, shown.blocks(Comparison)[0].neighbourhoods, strict=True)
            for arrow in hood.arrows
        ]
        return np.transpose(pairs)
    if view == "training":
        drawn = [lane["curves"]["loss"][2] for lane in shown.blocks(Training)[0].lanes]
        return [table.val_loss for table in tables], drawn[: len(tables)]
    if view == "trust":
        listed = [text for text in shown.cells(".measure .weight") if text[0].isdigit()]
        return [float(fixed(x)) for x in tables[0].influence[: len(listed)]], [*map(float, listed)]
    if view == "ladder":
        return [float(percent(x)[:-1]) for x in tables[0]], shown.numbers(".ladder .weight")
    if view == "layers":
        drawn = [trace["y"] for trace in shown.chart("Effective rank").values()]
        return [table.effective_rank for table in tables], drawn
    if view == "diffusion":  # the limit is not a step
        drawn = [trace["y"][: len(STEPS)] for trace in shown.chart("Validation accuracy").values()]
        return [table.val_accuracy[list(STEPS)] for table in reversed(tables)], drawn
    if view == "cost-of-depth":
        traces = shown.chart("Test accuracy")
        printed = [tables[0].test_accuracy[model] for model in traces]
        return printed, [trace["y"] for trace in traces.values()]
    return tables[0].sort_index(), body.traces[0]["y"]  # a new view, with one chart


@pytest.mark.parametrize("view", OF_A_RUN)
@pytest.mark.parametrize("is_upload", [False, True])
def test_the_python_lines_print_the_numbers_on_screen(
    view, is_upload, own_graph, tmp_path, monkeypatch, capsys
):
    place = (own_graph, PLACE) if is_upload else (BOARD, "?layer=1&head=2&k=2&edit=cut,Gull,Gull")
    shown, tables = with_all_runs(visit(in_view(view), *place, SETTINGS)), []
    capsys.readouterr()
    with monkeypatch.context() as patch:
        for kind in (pd.DataFrame, pd.Series):
            patch.setattr(kind, "to_string", lambda table: tables.append(table))
        run_lines(shown, tmp_path, monkeypatch)
    output = capsys.readouterr().out
    printed, on_screen = printed_and_shown(shown, tables)
    assert np.size(on_screen) > 1
    np.testing.assert_allclose(printed, on_screen, atol=6e-6)
    if accuracy := re.search(r"'val': ([\d.]+)", output):
        is_said_by_page = isinstance(shown.page.sheet.body, NodeView)
        said = run_accuracy(shown.context.run) if is_said_by_page else ""
        printed = accuracy_text(float(accuracy[1]), shown.run.num_nodes_in(VAL))
        assert printed in (said or shown.page.sheet.drawn)


@pytest.mark.parametrize(
    ("case", "is_saved_again"),
    [("stopped and uploaded", False), ("stopped and uploaded", True), ("recorded", True)],
)
def test_the_python_lines_apply_k_to_the_file_that_was_uploaded(
    case, is_saved_again, tmp_path, monkeypatch
):
    shown = Shown(replace(odd_state(case), view="kept", k=1))
    (shown.context.run if is_saved_again else shown.run).save(tmp_path / "run.gatviz")
    monkeypatch.chdir(tmp_path)
    exec(saved(shown, "reproduce.py"), names := {})
    found, on_screen = gatviz.attention(names["run"]), gatviz.attention(shown.context.run)
    np.testing.assert_allclose(found["weight"], on_screen["weight"], atol=1e-6)
    assert found["kept"].sum() < gatviz.attention(shown.run)["kept"].sum()


@pytest.mark.parametrize("direction", ["both", "forward", "reverse"])
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_the_python_lines_apply_every_edit_to_an_upload(
    direction, is_saved_again, tmp_path, monkeypatch
):
    run = quick_run(messy_graph(1), direction=direction)
    cut = ",".join(map(str, run.graph.links[:, 0]))
    state = State(run=Request(upload(run.graph, run), run.config), view="explore")
    shown = Shown(state).go(f"edit=cut,{cut}&edit=add,7,23&edit=head,1,2&k=3")
    (shown.context.run if is_saved_again else run).save(tmp_path / "run.gatviz")
    monkeypatch.chdir(tmp_path)
    exec(saved(shown, "reproduce.py"), names := {})
    assert names["run"].header.cut_links == 1
    assert_same_run(names["run"], shown.context.run)


def test_the_python_lines_train_the_very_same_run(tmp_path, monkeypatch):
    shown = visit("/?seed=5&noise=0.5", BOARD)
    assert_same_run(run_lines(shown, tmp_path, monkeypatch)["run"], shown.run)


def test_the_python_lines_of_margins_count_its_pairs():
    shown = visit("/top-k?view=margins", BOARD)
    run, totals = shown.run, []
    for node, name in enumerate(run.graph.ids):
        shown = visit("/top-k?view=margins", BOARD, f"?node={name}")
        names = {"gatviz": gatviz, "run": run}
        exec(shown.page.sheet.python, names)
        found = margins.node_scores(run, node, 1, 0, False)
        pairs, terms = margins.pairs_at(run, node, 1, found, "class", (None, None)), names["terms"]
        assert (terms.size, (terms == 0).sum(), terms.max(initial=0)) == pytest.approx(pairs)
        totals.append(pairs.total)
    assert min(totals) == 0 < max(totals)
