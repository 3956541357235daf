"""The app keeps a run when the disk refuses it, the cache is cleared, or the app is closed."""

import asyncio
import shutil
import webbrowser
from dataclasses import replace

import pytest
from streamlit import net_util

import gatviz
from gatviz.analysis.edits import Edits
from gatviz.data import unwritten
from gatviz.export.files import run_bytes
from gatviz.jobs.board import JobBoard
from gatviz.jobs.helper import HelpedCache
from gatviz.jobs.tasks import train_in_background, train_in_foreground
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.screens.two_runs.choosing import versus_of
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store import datasets, stopped, uploads
from gatviz.store import runs as store
from gatviz.store.cache import RunCache
from gatviz.store.summaries import stored_summary
from gatviz.store.work import Request
from gatviz.ui import server, start
from gatviz.ui.progress import TRAIN
from tests.graphs import assert_same_run, messy_graph, quick_run
from tests.screens.pages import BOARD, OWNER, RUNS, state_of, train, upload
from tests.training.cards import forget_devices
from tests.training.simulated import simulated
from tests.ui.visitor import Visitor, under_way

ENDLESS = "?data=blackboard&epochs=100000"


def test_the_app_works_with_a_store_that_cannot_be_written(tmp_path, monkeypatch):
    (blocked := tmp_path / "blocked").touch()  # no folder can be made in a file, even by root
    monkeypatch.setenv("GATVIZ_HOME", str(blocked))
    monkeypatch.setattr(unwritten, "FILES", unwritten.UnwrittenFiles())
    board = JobBoard(HelpedCache(patience=100))
    try:
        visitor = Visitor(board, "/attention?data=lookup&epochs=3").wait()
        request, run = visitor.state.run, visitor.run
        assert_same_run(run, gatviz.train(gatviz.load("lookup"), request.config, "cpu"))
        assert "only in memory" in visitor.notices and "Not a directory" in visitor.notices
        # Another process works this out, so it must find the run and the layout too.
        assert board.runs.ask(request, Edits(), run_bytes) == run_bytes(run)

        visitor = Visitor(board, ENDLESS).act("order", TRAIN)
        under_way(visitor.session.job)
        assert visitor.act("withdraw", TRAIN).wait().run.stopped
        assert visitor.session.stopped_runs() == [visitor.state.run]
        assert "only in memory" in visitor.act("store", "").notices

        blocked.unlink()
        assert "only in memory" not in visitor.act("store", "").notices
        assert len(list(blocked.rglob("*.gatviz"))) == 2 and not unwritten.FILES.paths()
        assert_same_run(RunCache().run(request), run)
    finally:
        board.close()


def start_and_close_the_server(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda url: None)
    for name in ("get_external_ip", "get_internal_ip"):  # `serving` replaces them for good
        monkeypatch.setattr(net_util, name, getattr(net_util, name))

    async def serve():
        async with start.serving(None):
            pass

    asyncio.run(serve())


def test_closing_the_app_keeps_a_run_in_training_but_none_of_a_sweep(board, monkeypatch, capsys):
    monkeypatch.setattr(server, "board", lambda: board)
    visitor, before = Visitor(board, ENDLESS, "?seed=41").act("order", TRAIN), stopped.files()
    job = under_way(visitor.session.job)
    sweep = [board.order(OWNER, state_of(ENDLESS, f"?seed={n}").run, "cpu") for n in range(42, 48)]
    under_way(sweep[0])
    start_and_close_the_server(monkeypatch)
    assert [each.wait() for each in sweep] == [None] * len(sweep)
    assert set(stopped.files()) - set(before) == {job.result}
    assert stopped.owner_of(job.result) == OWNER
    assert gatviz.load_run(job.result).epochs == len(job.progress)
    assert "Kept under Data: 1 stopped run." in capsys.readouterr().out


def stopped_on_an_upload(seed, **facts):
    """Return the request of a stopped run whose graph has never been laid out."""
    name = uploads.keep(OWNER, replace(messy_graph(seed), **facts))
    run = replace(quick_run(datasets.open_graph(name)), stopped=True)
    return Request(name, run.config, stopped.keep(run).stem)


def test_a_stopped_run_that_lacks_only_its_layout_opens(board):
    request = stopped_on_an_upload(41)
    assert RUNS.placed(request.data) is None
    visitor = Visitor(board, address.link(State(run=request)))
    assert "removed" not in visitor.notices
    assert visitor.wait().state.run == request and visitor.run.stopped


def test_a_stopped_run_that_lacks_only_its_layout_can_be_compared_with():
    shown = Request(upload(messy_graph(42)), gatviz.preset("gat", epochs=2, split="60/20/20"))
    train(shown)
    versus = stopped_on_an_upload(42, links=messy_graph(42).links[:, 9:])
    assert RUNS.placed(versus.data) is None
    page = compose(Context.of(State(view="two-runs", run=shown, versus=versus), RUNS))
    assert "stopped" in page.sheet.answer and "predictions differ on" in page.sheet.answer


def test_a_helper_finds_a_stopped_run_after_the_cache_was_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path))
    request = stopped_on_an_upload(43)
    shutil.rmtree(tmp_path / "layouts", ignore_errors=True)
    assert RunCache().ask(request, Edits(), lambda run: run.stopped)


def device_of(run):
    return run.device


@pytest.fixture
def from_a_gpu(request):
    """Store a run as a GPU's, and return its link. No card trained it."""
    link = f"{BOARD}&seed={request.param}"
    run = gatviz.train(RUNS.graph("blackboard"), state_of(link).run.config, "cpu")
    store.keep(replace(run, device="cuda"))
    return link


def test_a_first_visit_shows_and_compares_what_a_simulated_card_trained(tmp_path, monkeypatch):
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path))
    state, cache = state_of("/compare?data=blackboard&epochs=2"), RunCache()
    try:
        with simulated("cuda"):
            shown = train_in_foreground(state.run, "cuda", lambda progress: True)
            other = train_in_background(versus_of(state), "cuda", lambda progress: True)
    finally:
        forget_devices()
    assert set(tmp_path.glob("runs/*/*-gpu.gatviz")) == {shown, other}
    assert train_in_foreground(state.run, "auto", pytest.fail) == shown  # nothing is trained again
    page = compose(context := Context.of(state, cache))
    assert context.trained.device == "cuda" and not page.offers and not page.wants_run
    assert "C-GAT gets" in page.sheet.answer and " and GAT gets" in page.sheet.answer


@pytest.mark.parametrize("from_a_gpu", [51], indirect=True)
def test_train_on_the_cpu_is_not_answered_by_a_gpus_run(board, from_a_gpu):
    visitor = Visitor(board, "/attention", from_a_gpu)
    assert visitor.run.device == visitor.context.ask(device_of) == "cuda"
    visitor.session.device = "auto"
    assert visitor.train().session.job is None

    visitor.session.device = "cpu"
    assert visitor.train().wait().run.device == "cpu"
    assert visitor.context.ask(device_of) == "cpu"  # no answer about the GPU's run lingers


@pytest.mark.parametrize("from_a_gpu", [52], indirect=True)
def test_a_gpus_summary_outlives_its_run_as_a_cpus_does(from_a_gpu):
    request, graph = state_of(from_a_gpu).run, RUNS.graph("blackboard")
    summary = stored_summary(graph, request.config)
    RUNS.path(request).unlink()
    assert summary and stored_summary(graph, request.config).keys() == summary.keys()
    assert stored_summary(graph, request.config, "cpu") is None
