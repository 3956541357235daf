"""A job's life, and a class on one board: shared jobs, fair turns and caps."""

import gc
import time
import weakref
from dataclasses import replace
from itertools import product

import pytest

import gatviz
from gatviz.analysis.measures import relative_entropy
from gatviz.data.derived import size_of
from gatviz.jobs import limits
from gatviz.jobs.board import ABSENCE_SECONDS, Tab
from gatviz.jobs.job import Job, Status
from gatviz.jobs.queue import FairQueue
from gatviz.store import datasets, stopped
from gatviz.store import runs as store
from gatviz.store.cache import ALWAYS_KEPT, RunCache
from gatviz.store.work import Request
from tests.graphs import assert_same_run
from tests.screens.pages import home  # noqa: F401
from tests.ui.visitor import CLOSED_TABS, under_way

ANN, BOB, CAT = "ann", "bob", "cat"


def request(epochs=100_000, **settings):
    return datasets.request_for("blackboard", "cgat", epochs=epochs, **settings)


def stored(board):
    graph = board.runs.graph("blackboard")
    return {*store.configs_for(graph), *stopped.files()}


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


def test_a_job_that_is_replaced_at_once_stores_nothing_and_frees_its_worker(board, monkeypatch):
    monkeypatch.setattr("gatviz.jobs.board.WORTH_KEEPING_SECONDS", 1e9)
    before = stored(board)
    first = under_way(board.train(ANN, request(), "cpu"))
    assert board.train(ANN, request(), "cpu") is first  # Train, pressed twice
    assert board.train(ANN, request(2, seed=31), "cpu").wait().exists()
    assert first.status is Status.CANCELLED
    assert stored(board) - before == {request(2, seed=31).config}


def test_a_job_goes_on_while_another_visitor_wants_it(board):
    job = under_way(board.train(ANN, request(), "cpu"))
    assert board.train(BOB, request(), "cpu") is job
    for visitor in (ANN, CAT):
        board.stop(visitor, [request()])
    assert job.status is Status.RUNNING and job.preview.trace.layers
    board.stop(BOB, [request()])
    assert board.runs.run(request()._replace(stopped=job.wait().stem)).stopped
    assert stopped.owner_of(job.result) == BOB
    assert board.runs.run(request()) is None  # it never answers for the finished run


@pytest.mark.parametrize("is_shared", [False, True])
def test_only_a_shared_server_drops_anything_for_a_visitor_who_has_left(board, is_shared):
    running = under_way(board.train(ANN, request(), "cpu"))
    waiting = [board.train(name, request(9, seed=n), "cpu") for n, name in enumerate((BOB, CAT))]
    board.is_shared = is_shared
    for tab in (Tab(ANN, "1"), Tab(BOB, "1"), Tab(CAT, "1"), Tab(CAT, "reloaded")):
        board.greet(tab)
        if tab.name == "1":
            CLOSED_TABS.add(tab)
    board.drop_absent_visitors(time.monotonic())
    assert all(job.will_finish for job in waiting)
    board.drop_absent_visitors(time.monotonic() + ABSENCE_SECONDS + 1)
    assert [job.will_finish for job in (running, *waiting)] == [True, not is_shared, True]


def test_a_link_replaces_only_a_links_run_that_has_not_started(board):
    running = under_way(board.train_for_link(ANN, request(), "cpu"))
    first, second = (board.train_for_link(ANN, request(seed=n), "cpu") for n in (1, 2))
    assert [job.will_finish for job in (running, first, second)] == [True, False, True]


def test_stopping_a_sweep_leaves_no_stopped_run(board):
    before = stopped.files()
    works = [request(seed=seed) for seed in range(board.bulk_processes + 1)]
    jobs = [board.order(ANN, work, "cpu") for work in works]
    under_way(jobs[0])
    board.stop(ANN, works)
    assert [job.wait() for job in jobs] == [None] * len(jobs) and stopped.files() == before


def test_the_host_takes_over_the_run_of_a_browser_that_has_gone(board):
    board.greet(Tab(BOB, "open"))
    jobs = {name: board.train(name, request(seed=n), "cpu") for n, name in enumerate((ANN, BOB))}
    board.adopt(CAT)
    assert list(board.runs_of(CAT).values()) == [jobs[ANN]] and not board.runs_of(ANN)


def test_a_shared_server_refuses_to_stop_past_a_visitors_cap(board, monkeypatch):
    job = under_way(board.train(ANN, request(), "cpu"))
    board.is_shared = True
    monkeypatch.setattr(limits, "MAX_STOPPED_EACH", stopped.count_of(ANN))
    with pytest.raises(gatviz.InputError, match="stopped runs, which is the limit"):
        board.stop(ANN, [request()])
    assert board.runs_of(ANN) == {request(): job}


def test_visitors_take_turns(board):
    for seed in range(board.bulk_processes):
        under_way(board.order(ANN, request(seed=10 + seed), "cpu"))
    greedy = [board.order(BOB, request(seed=n), "cpu") for n in (1, 2, 3)]
    late = board.order(CAT, request(seed=4), "cpu")
    assert [board.place(job) for job in (*greedy, late)] == [1, 3, 4, 2]
    under_way(moved_up := board.train(CAT, request(seed=3), "cpu"))  # Train waits behind no sweep
    assert board.job_for(request(seed=3), BOB) is moved_up


def test_turns_are_served_in_the_order_shown():
    queue = FairQueue()
    for item in ("a1", "a2", "a3", "b1", "c1", "b2"):
        queue.put(item, item[0])
    assert queue.in_order() == ["a1", "b1", "c1", "a2", "b2", "a3"]
    assert queue.in_order() == [queue.get() for _ in range(6)]


def test_a_seed_gives_the_same_run_whatever_else_is_training(board, cora):
    under_way(board.order(BOB, request(), "cpu"))
    wanted = Request("cora", gatviz.preset("cgat", epochs=9))
    path = board.train(ANN, wanted, "cpu").wait()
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
    for ask in (board.train, board.order):
        with pytest.raises(gatviz.InputError, match=cause):
            ask(ANN, wanted, "cpu")
    assert not board.unfinished()


def test_a_shared_server_caps_the_queue_and_each_visitors_part(board, monkeypatch):
    under_way(board.train(ANN, request(), "cpu"))
    for seed in range(board.bulk_processes):
        under_way(board.order(ANN, request(seed=10 + seed), "cpu"))
    board.is_shared = True
    monkeypatch.setattr(limits, "MAX_WAITING", 1)
    monkeypatch.setattr(limits, "MAX_BULK_EACH", 2)

    board.train(BOB, request(9, seed=50), "cpu")
    last = board.train(BOB, request(9, seed=51), "cpu")  # in its own place
    for ask in (board.train, board.train_for_link):
        with pytest.raises(gatviz.InputError, match="queue is full"):
            ask(CAT, request(9, seed=52), "cpu")
    assert board.train(CAT, request(9, seed=51), "cpu") is last  # joining is free
    for seed in (53, 54):
        board.order(BOB, request(9, seed=seed), "cpu")
    with pytest.raises(gatviz.InputError, match="You have 2 runs waiting"):
        board.order(BOB, request(9, seed=55), "cpu")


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
