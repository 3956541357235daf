"""A class on one server: shared jobs, fair turns, caps and privacy."""

import pytest

import gatviz
from gatviz.data.layout import ensure_positions
from gatviz.jobs import datasets
from gatviz.jobs.queue import FairQueue
from gatviz.ui import policy
from gatviz.ui.library import Request, library
from tests.graphs import assert_same_run, messy_graph
from tests.ui.visitor import Visitor

ANN, BOB, CAT = ("a" * 32, "b" * 32, "c" * 32)


def endless(cookie, seed=0):
    visitor = Visitor(cookie=cookie, data="blackboard", epochs=100_000, seed=seed)
    return visitor if visitor.session.job else visitor.press("Start training")


def under_way(job):
    while not job.progress:
        assert not job.ended.wait(0.01)
    return job


def test_equal_requests_share_a_job_which_outlives_one_stop():
    ann, bob = endless(ANN), endless(BOB)
    job = under_way(ann.session.job)
    assert bob.session.job is job
    assert "goes on for another visitor" in ann.press("Stop").notices
    assert job.stop_asked_at is None
    assert bob.press("Stop").wait().session.run.stopped
    assert ann.run().session.run is None


def test_a_waiting_visitor_sees_their_place_and_nobody_jumps_the_queue():
    under_way(endless(ANN).session.job)
    greedy = endless(BOB, seed=1)
    more = [
        greedy.session.order(Request("blackboard", gatviz.preset("gat", seed=n))) for n in (2, 3)
    ]
    late = endless(CAT, seed=4)
    assert "number 2 in the queue" in late.run().app.get("progress")[0].proto.text
    assert [library().workshop.place(job) for job in (greedy.session.job, *more)] == [1, 3, 4]


def test_turns_are_served_in_the_order_shown():
    turns = FairQueue()
    for item in ("a1", "a2", "a3", "b1", "c1", "b2"):
        turns.put(item, item[0])
    assert turns.in_order() == ["a1", "b1", "c1", "a2", "b2", "a3"]
    assert turns.in_order() == [turns.get() for _ in range(6)]


def test_a_seed_gives_the_same_run_whatever_else_is_training():
    request, other = (Request("cora", gatviz.preset("cgat", epochs=n)) for n in (9, 100_000))
    alone = gatviz.load_run(path := library().train(request, "cpu", ANN).wait())
    path.unlink()
    under_way(library().train(other, "cpu", BOB, in_bulk=True))
    assert_same_run(gatviz.load_run(library().train(request, "cpu", ANN).wait()), alone)


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setenv("GATVIZ_SHARED", "1")


@pytest.mark.parametrize("settings", [{"epochs": 100_000}, {"hidden": 256, "layers": 16}])
def test_a_shared_server_refuses_a_large_run(shared, settings):
    visitor = Visitor(**settings).press("Start training")
    assert "A shared server allows 3 minutes" in visitor.notices
    assert not library().workshop.unfinished()


def test_a_shared_server_caps_the_queue_and_each_visitors_part(monkeypatch):
    under_way(endless(ANN).session.job)
    monkeypatch.setenv("GATVIZ_SHARED", "1")
    monkeypatch.setattr(policy, "MAX_WAITING", policy.MAX_WAITING_EACH + 1)
    requests = (Request("blackboard", gatviz.preset("gat", seed=n)) for n in range(50, 60))
    for _ in range(policy.MAX_WAITING_EACH):
        library().train(next(requests), "cpu", BOB)
    with pytest.raises(gatviz.InputError, match="You have 3 runs waiting"):
        library().train(next(requests), "cpu", BOB)
    library().train(last := next(requests), "cpu", CAT)
    with pytest.raises(gatviz.InputError, match="queue is full"):
        library().train(next(requests), "cpu", CAT)
    assert library().train(last, "cpu", BOB) is library().workshop.job_for(last)  # joining is free


def test_visitors_cannot_start_a_download(shared):
    assert "cannot start a download" in Visitor(data="pubmed").press("Start training").notices
    assert not library().workshop.unfinished()


def test_an_upload_and_its_runs_are_its_owners_alone():
    ann, graph = Visitor(cookie=ANN), messy_graph(0)
    ensure_positions(graph)
    name = datasets.keep_upload(ann.session.visitor, graph)
    ann = Visitor(cookie=ANN, data=name, epochs=2).wait()
    assert ann.session.run.graph.num_nodes == 24

    bob = Visitor("data", cookie=BOB, **ann.session.query)
    assert "uploaded from another browser" in bob.notices
    assert bob.session.run.graph.title == "Cora"
    assert "Synthetic" not in bob.app.sidebar.selectbox(key="data").options
    assert "Synthetic" in ann.app.sidebar.selectbox(key="data").options
    same_graph = datasets.keep_upload(bob.session.visitor, graph)
    assert library().find(Request(same_graph, ann.session.asked.config)) is None

    ann.go_to("data").press("Remove")
    assert datasets.uploads_of(ann.session.visitor) == []
    assert datasets.uploads_of(bob.session.visitor) == [same_graph]


def test_uploads_can_be_turned_off(monkeypatch):
    assert Visitor("data").app.get("file_uploader")
    monkeypatch.setenv("GATVIZ_NO_UPLOADS", "1")
    visitor = Visitor("data")
    assert not visitor.app.get("file_uploader") and "turned off" in visitor.text
