"""Two runs with uploads: what is offered, to whom, and on which nodes they are scored."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch_geometric.nn import GAT

import gatviz
from gatviz.data.layout import ensure_positions
from gatviz.data.splits import NONE, TEST, TRAIN, VAL
from gatviz.draw import blocks
from gatviz.draw.words import percent
from gatviz.export.menu import file_for
from gatviz.jobs import limits
from gatviz.state import address
from gatviz.store import uploads
from gatviz.store.work import DEFAULT
from tests.graphs import messy_graph, quick_run
from tests.screens.pages import CORA, RUNS, Shown, state_of, stop_early, train, visit
from tests.ui.visitor import Visitor, board  # noqa: F401

ANN, BOB = "1" * 16, "2" * 16


def recording(graph, seed, config="gat"):
    torch.manual_seed(seed)
    data = graph.to_pyg(config)
    return gatviz.from_model(GAT(data.num_features, 8, 2, len(graph.classes), heads=2), data)


def keep(run, file_name="", owner=ANN):
    ensure_positions(run.graph)
    return uploads.keep(owner, run.graph, run, file_name=file_name)


@pytest.fixture(scope="module")
def student(cora):
    return recording(cora, 0)


@pytest.fixture(scope="module")
def solution(cora):
    return recording(cora, 1)


@pytest.fixture
def browse(board):  # noqa: F811
    return lambda *links, name=ANN: Visitor(board, "/compare", *links, name=name)


def options(shown):
    """Their values, by their labels."""
    (choice,) = (x for x in shown.blocks(blocks.Choice) if x.label == "Compare with")
    return {label: value for value, label in choice.options.items()}


def compare_with(shown, label):
    return shown.go(f"versus={options(shown)[label]}")


def test_two_recordings_go_by_their_files_and_swap(browse, student, solution):
    mine, theirs = keep(student, "student.gatviz"), keep(solution, "solution.gatviz")
    shown = browse(f"?data={mine}&node=35")
    assert "student.gatviz: Your model" not in options(shown)
    shown = compare_with(shown, "solution.gatviz: Your model")
    one, two = (percent(run.accuracy["val"]) for run in (student, solution))
    assert f"student.gatviz gets {one} and solution.gatviz gets {two}" in shown.text
    assert "splits differ" not in shown.text

    shown = shown.press("Swap")
    assert (shown.state.run.data, shown.state.versus.data) == (theirs, mine)
    assert f"solution.gatviz gets {two} and student.gatviz gets {one}" in shown.text
    assert shown.state.nodes == ("35",) and "sidebar" not in shown.notices


def test_named_runs_go_by_their_names_in_headings_legends_and_files(browse, student, solution):
    early, late = keep(student.named("epoch 5"), "early"), keep(solution.named("epoch 50"), "late")
    shown = compare_with(browse(f"?data={early}&node=35"), "late: epoch 50")
    assert shown.state.versus.data == late and shown.page.sheet.drawn.startswith("epoch 5 on ")
    assert re.search("epoch 5 gets .* epoch 50 gets", shown.page.sheet.answer)
    first, second = shown.blocks(blocks.Comparison)[0].headings
    assert ">epoch 5<" in first and ">epoch 50<" in second
    assert "Only epoch 50 is right" in shown.text and "Your model" not in shown.text
    assert b">epoch 5<" in file_for("neighbourhood.svg", shown.context, shown.page)


def test_a_recording_and_our_run_on_cora_offer_each_other(browse, student):
    ours, mine = visit("/?preset=gat", CORA), keep(student, "student.gatviz")
    shown = compare_with(browse(f"?data={mine}"), "GAT on Cora, 30 epochs")
    assert shown.state.versus == ours.state.run
    assert f"GAT, 30 epochs gets {percent(ours.run.accuracy['val'])}" in shown.text
    shown = compare_with(browse("?preset=gat", CORA), "student.gatviz: Your model")
    assert f"Your model gets {percent(student.accuracy['val'])}" in shown.text


def test_a_link_that_names_an_upload_means_its_run(browse, cora):
    checkpoints = [gatviz.train(cora, "gat", epochs=epochs, device="cpu") for epochs in (1, 3)]
    early, late = map(keep, checkpoints)
    shown = browse(f"?data={early}&preset=gat&epochs=1&versus=data:{late}")
    assert shown.state.versus.config == checkpoints[1].config and not shown.page.offers
    assert shown.answer("training") == "They differ in 1 setting."
    assert address.read(address.query_in(shown.link)) == (shown.state, [])


def test_a_stopped_run_is_offered(browse):
    request = visit("/?preset=gat", CORA).state.run
    stopped = stop_early(request)
    shown = compare_with(browse("?preset=gat", CORA), "GAT, 30 epochs, stopped at epoch 3")
    assert shown.state.versus._replace(stopped=stopped.stopped) == stopped


def test_another_visitors_upload_is_neither_offered_nor_opened(browse, student):
    mine = keep(student, "student.gatviz")
    train(state_of("?preset=gat", CORA).run)
    shown = browse("?preset=gat", CORA, f"?versus=data:{mine}", name=BOB)
    assert "uploaded from another browser" in shown.notices and shown.state.versus is None
    assert not any("own-" in value for value in options(shown).values())


def test_runs_on_other_nodes_are_not_offered_and_are_refused(browse, student):
    mine, other = keep(student), keep(quick_run(messy_graph(0)), "messy.gatviz")
    shown = browse(f"?data={mine}")
    assert not any(other in value for value in options(shown).values())
    shown = shown.go(f"versus=data:{other}")
    assert "their nodes differ: one has 2,708 nodes and the other 24" in shown.text
    assert "Swap" not in shown.text and options(shown)


def test_a_damaged_upload_is_refused_and_leaves_the_menu(browse, student, solution):
    mine, theirs = keep(student), keep(replace(solution, notes=("to be damaged",)))
    uploads.run_file(theirs).write_bytes(b"damaged")
    shown = browse(f"?data={mine}&versus=data:{theirs}")
    assert "is damaged" in shown.text and "A damaged run" in options(shown)
    uploads.remove(theirs)


def test_ours_trains_on_a_recordings_graph_and_swaps_with_it(browse, student):
    mine = keep(student, "student.gatviz")
    shown = browse(f"?data={mine}&epochs=2")
    (request,) = shown.page.offers[0].work
    assert request.retrain and request.data == mine
    train(request)
    shown = shown.look().press("Swap")
    assert shown.state.run == request and shown.run.config == request.config
    assert "Your model gets" in shown.text and "sidebar" not in shown.notices
    assert address.read(address.query_in(shown.link)) == (shown.state, [])

    assert shown.draft(epochs=3).session.draft.request().retrain
    assert shown.choose(data=mine).run.config is None and shown.state.versus is None


def test_a_shared_server_limits_training_on_a_recordings_graph(board, student):  # noqa: F811
    request = state_of(f"?data={keep(student)}&retrain=true&epochs=100000").run
    board.is_shared = True
    with pytest.raises(gatviz.InputError) as refusal:
        board.order(ANN, request, "cpu")
    with pytest.raises(gatviz.InputError) as expected:
        limits.check_size(RUNS.graph(request.data), request.config)
    assert str(refusal.value) == str(expected.value)


def test_retrain_is_dropped_where_it_changes_nothing():
    assert state_of("?retrain=true").run == DEFAULT


def test_a_name_with_a_suffix_is_refused(student):
    _, (problem,) = address.read(address.query_in(f"?data={keep(student)}-graph"))
    assert "-graph' does not name an upload. Yours are listed under Data." in problem


def pair_with_splits(student, solution, change):
    other = replace(solution, split=change(solution.split))
    link = f"/compare?data={keep(student, 'a')}&versus=data:{keep(other, 'b')}&list=true"
    return Shown(state_of(link)), other


def test_with_two_splits_only_what_both_held_out_counts(student, solution):
    shown, other = pair_with_splits(student, solution, lambda split: np.roll(split, 1))
    both = (student.split == VAL) & (other.split == VAL)
    one, two = ((x.trace.predicted == x.graph.labels)[both] for x in (student, other))
    opening = f"On the {both.sum()} validation papers that both held out"
    scores = [percent(one.mean()), percent(two.mean())]
    assert shown.page.sheet.answer.endswith(
        f"{opening}, a gets {scores[0]} and b gets {scores[1]}."
    )
    assert shown.cells(".columns .accuracy") == scores and "Their splits differ" in shown.text
    wins = f"a alone is right {(one & ~two).sum()} times, and b alone {(two & ~one).sum()} times"
    assert shown.answer("errors").startswith(f"{opening}, {wins}")


def test_without_shared_validation_nodes_the_test_nodes_serve(student, solution):
    shown, _ = pair_with_splits(student, solution, lambda x: np.where(x == VAL, NONE, x))
    opening = f"On the {(student.split == TEST).sum()} test papers that both held out"
    assert f"{opening}, a gets {percent(student.accuracy['test'])}" in shown.text


def test_with_nothing_held_out_by_both_no_accuracy_is_given(student, solution):
    shown, _ = pair_with_splits(student, solution, lambda split: np.full_like(split, TRAIN))
    assert "accuracy is not compared" in shown.text and " gets " not in shown.page.sheet.answer
    assert [section.name for section in shown.page.sheet.sections] == ["maps"]


def test_the_python_lines_print_the_accuracies_on_what_both_held_out(capsys):
    shown = visit("/compare?preset=gat&epochs=3&versus=split:50/50").accept("Train the other run")
    exec(file_for("reproduce.py", shown.context, shown.page), {})
    printed = [x for x in capsys.readouterr().out.splitlines() if x.startswith("0.")]
    assert len(printed) == 2 and "that both held out" in shown.page.sheet.answer
    assert all(f"gets {percent(float(x))}" in shown.page.sheet.answer for x in printed)


def test_the_python_lines_of_a_cut_recording_are_public_and_check_their_file(
    student, tmp_path, monkeypatch
):
    shown = Shown(state_of(f"/top-k?data={keep(student)}&k=1"))
    lines = file_for("reproduce.py", shown.context, shown.page).decode()
    assert "from gatviz" not in lines
    monkeypatch.chdir(tmp_path)
    student.save("run.gatviz")
    with pytest.raises(AssertionError, match="while K=1 is on show"):
        exec(lines, {})
    (tmp_path / "run.gatviz").write_bytes(file_for("run.gatviz", shown.context, shown.page))
    exec(lines, names := {})
    assert gatviz.attention(names["run"]).equals(gatviz.attention(shown.context.run))
