"""However many threads share the work, a run has the same bits."""

import threading
from functools import partial
from itertools import cycle

import numpy as np
import pytest

import gatviz
from gatviz.model import fused, team
from gatviz.model.fused import chunks
from gatviz.training.loop import train_watched
from gatviz.training.threads import set_threads
from tests.graphs import assert_same_run, make_graph, quick_run

EVERY_MODEL = {"dropout", "elu", "elu_backward", "weighted_sum", "weighted_sum_backward"}
SOFTMAX = {"keep_best", "softmax", "softmax_backward"}
SHARED_KERNELS = {
    "gat": EVERY_MODEL | SOFTMAX | {"head_dots", "gat_scores", "gat_scores_backward"},
    "gatv2": EVERY_MODEL | SOFTMAX | {"gatv2_scores", "gatv2_scores_backward"},
    "cosine": EVERY_MODEL | SOFTMAX | {"pair_dots"},
    "uniform": EVERY_MODEL,
    "gcn": EVERY_MODEL,
}


@pytest.fixture
def helped(monkeypatch):
    """The kernels of which a helper ran a chunk. On a busy machine the caller would run them all,
    so here it waits for a helper to begin, and the helpers never rest."""
    names, caller, run = set(), threading.current_thread(), team.TEAM.run

    def watched(task, has_help):
        if threading.current_thread() is not caller:
            names.add(task.func.__name__)
            has_help.set()
        assert has_help.wait(60)
        task()

    def run_with_help(tasks):
        has_help = threading.Event()
        if len(tasks) == 1:
            has_help.set()
        run([partial(watched, task, has_help) for task in tasks])

    monkeypatch.setattr(team.Team, "can_help", property(lambda self: self.size > 1))
    monkeypatch.setattr(team.TEAM, "run", run_with_help)
    yield names
    set_threads(None)


@pytest.fixture
def small_graph(monkeypatch):
    """With a hub, isolated nodes and sparse features. Even its work is cut into many chunks."""
    monkeypatch.setattr(chunks, "LEAST_STEPS", 2)
    rng = np.random.default_rng(0)
    links = [*rng.integers(190, size=(700, 2)), *((n, 7) for n in range(150))]
    features = rng.normal(size=(201, 90)) * (rng.random((201, 90)) < 0.05)
    return make_graph(links, np.arange(201) % 3, features)


def assert_same_bits(one, other):
    assert_same_run(one, other)
    np.testing.assert_equal(one.history, other.history)


@pytest.mark.parametrize(("heads", "hidden"), [(8, 8), (9, 11)])
@pytest.mark.parametrize("scoring", SHARED_KERNELS)
def test_one_two_and_sixteen_threads_give_the_same_bits(
    helped, small_graph, scoring, heads, hidden
):
    settings = {"scoring": scoring, "heads": heads, "hidden": hidden, "attention_dropout": 0.3}
    set_threads(1)
    alone = quick_run(small_graph, **settings)
    assert not helped
    for threads in (2, 16):
        helped.clear()
        set_threads(threads)
        assert_same_bits(quick_run(small_graph, **settings), alone)
        assert helped >= SHARED_KERNELS[scoring]
        if heads * hidden % 8 == 0:  # torch makes a sparse product of any other width
            assert "leave_out_zeros" in helped


def test_so_do_the_dense_products_of_a_large_graph(helped, small_graph, monkeypatch):
    monkeypatch.setattr(fused, "CHUNK_ROWS", 30)
    runs = []
    for threads in (1, 3):
        set_threads(threads)
        runs.append(quick_run(small_graph, heads=8, hidden=8))
    assert_same_bits(*runs)
    assert "mm" in helped


def test_the_count_may_change_between_epochs(helped, cora, cgat_run, monkeypatch):
    monkeypatch.setattr(chunks, "LEAST_STEPS", 4000)  # Cora is too small to be worth sharing
    counts = cycle([16, 1, 3, 2])

    def change_the_count(measures):
        set_threads(next(counts))
        return True

    assert_same_bits(train_watched(cora, cgat_run.config, "cpu", change_the_count), cgat_run)
    assert "weighted_sum_backward" in helped


def test_an_error_in_a_helper_reaches_the_caller_and_the_team_works_on(helped):
    caller, done = threading.current_thread(), []

    def fail_in_a_helper():
        if threading.current_thread() is not caller:
            raise ZeroDivisionError

    set_threads(2)
    with pytest.raises(ZeroDivisionError):
        team.TEAM.run([partial(fail_in_a_helper)] * 2)
    team.TEAM.run([partial(done.append, n) for n in range(9)])
    assert sorted(done) == list(range(9))


@pytest.mark.parametrize("count", [0, -1, 1.5, "2"])
def test_a_senseless_count_is_refused(count):
    with pytest.raises(gatviz.InputError, match="threads must be a whole number"):
        set_threads(count)
