"""A job's life, and a class on one board: shared jobs, fair turns and caps."""

import gc
import weakref
from dataclasses import replace
from itertools import product

import pytest

import gatviz
from gatviz.analysis.measures import relative_entropy
from gatviz.data.derived import size_of
from gatviz.jobs import limits, store
from gatviz.jobs.board import ABSENCE_SECONDS, Tab
from gatviz.jobs.cache import ALWAYS_KEPT, RunCache
from gatviz.jobs.job import Job, Status
from gatviz.jobs.queue import FairQueue
from gatviz.jobs.work import Request
from tests.graphs import assert_same_run
from tests.screens.pages import home  # noqa: F401
from tests.ui.visitor import CLOSED_TABS, under_way

ANN, BOB, CAT = (Tab(name, f"{name}'s tab") for name in ("ann", "bob", "cat"))


def request(epochs=100_000, **settings):
    return Request("blackboard", gatviz.preset("cgat", epochs=epochs, **settings))


def stored(board):
    graph = board.runs.graph("blackboard")
    return {*store.configs_for(graph), *store.stopped_files()}


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        ("stop", Status.CANCELLED),
        ("cancel start", Status.CANCELLED),
        ("start finish cancel", Status.DONE),
        ("start fail stop", Status.FAILED),
        ("start stop cancel finish", Status.DONE),
        ("start cancel stop finish", Status.CANCELLED),
        ("start cancel fail", Status.CANCELLED),
    ],
)
def test_a_job_ends_as_its_moves_say(moves, status):
    assert life(moves.split()).status is status


def test_no_order_of_moves_revives_a_job_or_ends_it_unseen():
    for moves in product(("start", "stop", "cancel", "finish", "fail"), repeat=4):
        before, after = life(moves[:3]), life(moves)
        assert after.has_ended == after.ended.is_set()
        assert not before.has_ended or after.status is before.status


def life(moves):
    job = Job(print)
    acts = {
        "start": lambda: job.move(Status.RUNNING),
        "finish": lambda: job.finish(1),
        "fail": lambda: job.fail("no"),
        "stop": job.stop,
        "cancel": job.cancel,
    }
    for move in moves:
        acts[move]()
    return job


def test_a_replaced_job_stores_nothing_and_frees_its_worker(board):
    before = stored(board)
    first = under_way(board.await_run(ANN, request(), "cpu"))
    assert board.await_run(ANN, request(), "cpu") is first  # Train, pressed twice
    assert board.await_run(ANN, request(2, seed=31), "cpu").wait().exists()
    assert first.status is Status.CANCELLED
    assert stored(board) - before == {request(2, seed=31).config}


def test_a_job_goes_on_while_another_visitor_wants_it(board):
    job = under_way(board.await_run(ANN, request(), "cpu"))
    assert board.await_run(BOB, request(), "cpu") is board.await_run(CAT, request(), "cpu") is job
    board.give_up(CAT)
    assert not board.stop(ANN, request())
    assert job.status is Status.RUNNING and job.preview.trace.layers
    assert board.stop(BOB, request())
    stopped = request()._replace(stopped=store.stopped_name(job.wait()))
    assert board.runs.run(stopped).stopped
    assert board.runs.run(request()) is None  # it never answers for the finished run


def test_a_closed_tab_abandons_its_jobs_but_a_reload_does_not(board):
    before, reloaded = stored(board), ANN._replace(name="again")
    job = under_way(board.await_run(ANN, request(), "cpu"))
    bulk = board.order(ANN, request(seed=1), "cpu")
    CLOSED_TABS.add(ANN)
    board.await_run(reloaded, request(), "cpu")
    board.take_over(reloaded)
    for now in (0, ABSENCE_SECONDS + 1):
        board.drop_absent_tabs(now)
    assert job.will_finish and bulk.will_finish

    CLOSED_TABS.add(reloaded)
    board.drop_absent_tabs(0)
    assert job.will_finish
    board.drop_absent_tabs(1e12)
    assert (job.wait(), bulk.wait(), stored(board)) == (None, None, before)


def test_a_new_link_in_the_same_tab_ends_the_old_links_job(board):
    job = board.await_run(ANN, request(), "cpu")
    CLOSED_TABS.add(ANN)
    board.take_over(ANN._replace(name="again"))
    assert job.wait() is None


def test_visitors_take_turns(board):
    under_way(board.await_run(ANN, request(), "cpu"))
    greedy = [board.await_run(BOB._replace(name=n), request(seed=n), "cpu") for n in (1, 2, 3)]
    late = board.await_run(CAT, request(seed=4), "cpu")
    assert [board.place(job) for job in (*greedy, late)] == [1, 3, 4, 2]


def test_turns_are_served_in_the_order_shown():
    queue = FairQueue()
    for item in ("a1", "a2", "a3", "b1", "c1", "b2"):
        queue.put(item, item[0])
    assert queue.in_order() == ["a1", "b1", "c1", "a2", "b2", "a3"]
    assert queue.in_order() == [queue.get() for _ in range(6)]


def test_a_seed_gives_the_same_run_whatever_else_is_training(board, cora):
    under_way(board.order(BOB, request(), "cpu"))
    wanted = Request("cora", gatviz.preset("cgat", epochs=9))
    path = board.await_run(ANN, wanted, "cpu").wait()
    assert_same_run(gatviz.load_run(path), gatviz.train(cora, wanted.config, "cpu"))


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (Request("cora", gatviz.preset("cgat", epochs=100_000)), "allows 3 minutes"),
        (Request("cora", gatviz.preset("cgat", hidden=256, layers=16)), "allows 3 minutes"),
        (Request("pubmed", gatviz.preset("cgat")), "cannot start a download"),
    ],
)
def test_a_shared_server_refuses_what_is_too_much(board, wanted, cause):
    board.is_shared = True
    for ask in (board.await_run, board.order):
        with pytest.raises(gatviz.InputError, match=cause):
            ask(ANN, wanted, "cpu")
    assert not board.unfinished()


def test_a_shared_server_caps_the_queue_and_each_visitors_part(board, monkeypatch):
    under_way(board.await_run(ANN, request(), "cpu"))
    board.is_shared = True
    monkeypatch.setattr(limits, "MAX_WAITING", limits.MAX_WAITING_EACH + 1)

    def ask(tab, seed):
        return board.await_run(tab._replace(name=seed), request(9, seed=seed), "cpu")

    for seed in range(limits.MAX_WAITING_EACH):
        ask(BOB, seed)
    with pytest.raises(gatviz.InputError, match="You have 3 runs waiting"):
        ask(BOB, 50)
    last = ask(CAT, 51)
    with pytest.raises(gatviz.InputError, match="queue is full"):
        ask(CAT, 52)
    assert ask(BOB, 51) is last  # joining is free


def test_the_cache_is_bounded_and_what_is_derived_dies_with_its_run(
    cgat_run, tmp_path, monkeypatch
):
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path))  # these runs are not what they say
    requests = [Request("cora", replace(cgat_run.config, seed=seed)) for seed in range(12)]
    for each in requests:
        store.keep(replace(cgat_run, config=each.config))
    runs = RunCache(max_bytes=(ALWAYS_KEPT + 1) * size_of(cgat_run))
    first, before = runs.run(requests[0]), runs.bytes
    watched = weakref.ref(first), weakref.ref(relative_entropy(first, 1))
    assert runs.bytes == before + relative_entropy(first, 1).nbytes
    assert runs.run(requests[0]) is first
    del first
    for each in requests[1:]:
        runs.run(each)
    gc.collect()
    assert [each() for each in watched] == [None, None]
    assert runs.bytes <= (ALWAYS_KEPT + 1) * size_of(cgat_run)
