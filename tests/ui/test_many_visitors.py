"""A class on one board, as each visitor sees it. tests/jobs/test_board.py has the board's rules."""

from concurrent.futures import ThreadPoolExecutor

import gatviz
from gatviz.jobs.job import Status
from gatviz.state import address
from gatviz.store import uploads
from gatviz.store.work import DEFAULT
from gatviz.ui.progress import TRAIN
from tests.graphs import messy_graph
from tests.screens.pages import BOARD, RUNS, Shown, in_view, state_of, train
from tests.ui.visitor import Visitor, under_way

ANN, BOB, CAT = ("a" * 16, "b" * 16, "c" * 16)


def endless(board, name, seed=0):
    visitor = Visitor(board, f"?data=blackboard&epochs=100000&seed={seed}", name=name)
    return visitor.act("order", TRAIN)


def test_equal_requests_share_a_job_which_outlives_one_stop(board):
    ann, bob = endless(board, ANN), endless(board, BOB)
    job = under_way(ann.session.job)
    assert bob.session.job is job
    assert "goes on for another visitor" in ann.act("withdraw", TRAIN).notices
    assert job.status is Status.RUNNING
    assert bob.act("withdraw", TRAIN).wait().run.stopped
    assert ann.look().run is None and not board.unfinished()


def test_a_waiting_visitor_sees_their_place(board):
    under_way(endless(board, ANN).session.job)
    endless(board, BOB, seed=1)
    assert "number 2 in the queue" in endless(board, CAT, seed=2).page.offers[0].progress[1]


def test_a_shared_server_says_what_it_refuses(board):
    board.is_shared = True
    for link, cause in {"?epochs=100000": "allows 3 minutes", "?data=pubmed": "a download"}.items():
        assert cause in Visitor(board, link).act("order", TRAIN).notices
    assert not board.unfinished()


def test_visitors_who_click_at_once_each_see_their_own_state(board):
    views = ["heads", "arithmetic", "kept", "margins"]
    ids = RUNS.graph("blackboard").ids

    def browse(number):
        run = f"?preset={('gat', 'cgat')[number % 2]}"
        visitor, seen = Visitor(board, BOARD, run, name=f"{number:016x}"), []
        for turn in range(3):
            n = number + turn
            place = f"?node={ids[n % len(ids)]}&k={1 + n % 3}&layer={1 + turn % 2}"
            wanted = state_of(in_view(views[n % 4]), BOARD, run, place)
            seen.append((wanted, visitor.go(address.jump(wanted)).state, visitor.text))
        return seen

    train(state_of(BOARD).run, state_of(BOARD, "?preset=gat").run)
    RUNS.clear()
    with ThreadPoolExecutor(8) as pool:
        seen = [each for turns in pool.map(browse, range(8)) for each in turns]
    RUNS.clear()
    for wanted, state, text in seen:
        alone = Shown(wanted)
        assert state == wanted and alone.page.sheet.drawn in text
        assert " ".join(alone.html.get_text(" ").split()) in text


def test_an_upload_and_its_runs_are_its_owners_alone(board):
    graph = messy_graph(0)
    name = uploads.keep(ANN, graph)
    ann = Visitor(board, f"?data={name}&epochs=2", name=ANN).wait()
    assert ann.run.graph.num_nodes == 24

    bob = Visitor(board, BOARD, f"?versus=data:{name}", name=BOB)
    assert "uploaded from another browser" in bob.notices and bob.state.versus is None
    bob.session.follow(address.query_in(ann.link), is_link=True)
    assert "uploaded from another browser" in bob.session.problems[0] and bob.state.run == DEFAULT
    same_graph = uploads.keep(BOB, graph)
    assert RUNS.path(ann.state.run._replace(data=same_graph)) is None

    path = RUNS.path(ann.state.run)
    assert gatviz.load_run(path).config.epochs == 2
    uploads.remove(name)
    assert not path.exists()
    assert (uploads.owned_by(ANN), uploads.owned_by(BOB)) == ([], [same_graph])
