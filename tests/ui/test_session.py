"""One tab: links, the sidebar's draft, and the run that it waits for."""

import pytest

import gatviz
from gatviz.jobs import datasets, store
from gatviz.jobs.job import Status
from gatviz.jobs.work import COMPANION, DEFAULT
from gatviz.screens.registry import PAGES, SCREENS
from gatviz.ui.progress import TRAIN
from tests.screens.pages import BOARD, CORA, OWNER, RUNS, heard, in_view, state_of, train
from tests.ui.visitor import Visitor, under_way

ENDLESS = "?data=blackboard&epochs=100000"


def arrive(board, *links):
    train(state_of(*links).run)
    return Visitor(board, *links)


def test_a_short_link_trains_its_run_and_opens_on_its_node(board):
    visitor = Visitor(board, "/attention?preset=gat&noise=1&node=35&epochs=3")
    assert visitor.session.job
    assert visitor.wait().run.config == gatviz.preset("gat", noise=1, epochs=3)
    assert visitor.page.sheet.subject.node == visitor.run.graph.index("35")
    assert "ignored" not in visitor.notices


def test_the_first_run_brings_the_one_that_it_is_compared_with(board, monkeypatch):
    default, companion = state_of(BOARD).run, state_of(BOARD, "?preset=gat&seed=21").run
    assert DEFAULT.config == gatviz.preset("cgat") and COMPANION.config == gatviz.preset("gat")
    monkeypatch.setattr("gatviz.ui.host.DEFAULT", default)
    monkeypatch.setattr("gatviz.ui.host.COMPANION", companion)
    arrive(board, BOARD).wait()
    assert RUNS.path(companion)


def test_the_selection_follows_across_pages_and_views_never_train(board, home):
    visitor = (
        arrive(board, "/", BOARD, "?heads=2").act("find", " Hawk ").go("layer=1&head=2&hops=2&k=2")
    )
    before = set(home.rglob("*.gatviz"))
    for number in range(len(PAGES)):
        visitor.go(visitor.page.pages.links[number].change)
        for link in visitor.page.views.links if visitor.page.views else []:
            if link.title != "Layers":  # which test_many_runs holds to storing nothing
                assert not visitor.go(link.change).session.job and not board.unfinished()
    state = visitor.go("page=top-k&view=kept").state
    assert (state.nodes, state.layer, state.head, state.hops, state.k) == (("Hawk",), 1, 2, 2, 2)
    expected = heard(gatviz.what_if(visitor.run, top_k=2), "Hawk", 1, 2)
    assert sorted(visitor.page.sheet.subject.heard.weights) == pytest.approx(sorted(expected))
    assert set(home.rglob("*.gatviz")) == before


def test_a_stored_setting_comes_back_at_once(board):
    train(gat := state_of(BOARD, "?preset=gat").run)
    visitor = arrive(board, "/top-k", BOARD)
    visitor.session.draft.choose_preset("gat")
    assert visitor.draft().run.config == gat.config and visitor.session.job is None
    assert visitor.state.nodes == ("Gull",)


def test_a_changed_sidebar_is_flagged_until_it_is_trained(board):
    visitor = arrive(board, "/attention?layer=2", BOARD).draft(layers=1, seed=22)
    assert "no longer matches the run on show (Depth 1, Seed 22)" in visitor.notices
    assert visitor.run.config.layers == 2
    assert visitor.train().wait().run.config.layers == 1
    assert visitor.notices == "" and "&layers=1&" in visitor.link


def test_switching_the_model_keeps_other_choices(board):
    draft = arrive(board, BOARD).draft(layers=5).session.draft
    draft.choose_preset("gat")
    of_graph = datasets.app_settings("blackboard")
    assert draft.request().config == gatviz.preset("gat", layers=5, epochs=20, **of_graph)


def test_a_diverging_run_says_so_and_the_previous_one_stays(board):
    visitor = arrive(board, CORA).draft(optimizer="sgd", lr=1000.0).train().wait()
    assert "diverged" in visitor.notices and "previous run stays" in visitor.notices
    assert visitor.run.config == gatviz.preset("cgat", epochs=30)
    assert not board.unfinished()


def test_a_replaced_run_frees_its_worker(board):
    visitor = Visitor(board, ENDLESS).act("order", TRAIN)
    job = under_way(visitor.session.job)
    assert visitor.draft(epochs=2, seed=23).train().wait().run.config.epochs == 2
    assert job.status is Status.CANCELLED


@pytest.mark.parametrize("view", [name for name in SCREENS if name != "layers"])
def test_every_view_opens_while_its_run_is_training(board, view):
    visitor = Visitor(board, in_view(view), ENDLESS, "?k=1&node=Gull")
    visitor.session.train()
    under_way(visitor.session.job)
    assert visitor.look().context.is_live
    assert "epoch" in visitor.page.offers[0].progress[1]
    assert visitor.page.as_json()["view"] == view


def test_a_reload_joins_the_job_and_stop_gives_the_run_an_address(board):
    first = Visitor(board, ENDLESS)
    assert first.session.job is None  # a link does not start a long job unasked
    job = under_way(first.act("order", TRAIN).session.job)
    reloaded = Visitor(board, first.link)
    assert reloaded.session.job is job
    assert reloaded.act("withdraw", TRAIN).wait().run.stopped
    assert "stopped after epoch" in reloaded.notices
    stopped = reloaded.state.run
    assert Visitor(board, reloaded.link).run is reloaded.run
    assert Visitor(board, ENDLESS).page.wants_run
    assert stopped in datasets.stopped_runs(OWNER, is_shared=True)
    assert stopped not in datasets.stopped_runs("b" * 16, is_shared=True)

    store.remove_stopped(reloaded.run.graph, stopped.stopped)
    assert "has been removed" in reloaded.look().notices and not board.unfinished()


def test_a_damaged_stored_run_is_reported_and_trained_again(board):
    train(request := state_of(BOARD, "?seed=24").run)
    RUNS.path(request).write_bytes(b"cut off")
    visitor = Visitor(board, BOARD, "?seed=24")
    assert "damaged" in visitor.notices
    assert visitor.wait().run.config == request.config


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("node=nope", "no paper 'nope'"),
        ("layer=9", "layer must be a number from 1 to 2"),
        ("layer=1&head=30", "from 1 to 8 in layer 1"),
        ("k=0", "k must be"),
        ("nod=35", "Did you mean 'node'"),
    ],
)
def test_a_mangled_link_names_the_cause_and_still_shows_a_run(board, change, cause):
    train(state_of(CORA).run)
    visitor = Visitor(board, f"/top-k?{change}", CORA)
    assert cause in visitor.notices and len(visitor.page.sheet.subject.heard.weights)
    assert not visitor.act("dismiss", "").notices


def test_an_unknown_node_leaves_the_selection_alone(board):
    visitor = arrive(board, "/?node=35", CORA).act("find", "99999999")
    assert "no paper '99999999'" in visitor.notices and visitor.state.nodes == ("35",)


def test_an_offer_trains_only_when_it_is_taken_and_can_be_withdrawn(board):
    visitor = arrive(board, "/depth", BOARD, "?seed=25")
    (offer,) = visitor.page.offers
    assert offer.duration.startswith("1 run") and not board.unfinished()
    assert not visitor.act("order", offer.label).wait().page.offers

    visitor = Visitor(board, "/depth?view=cost-of-depth", ENDLESS).act("order", "Start the sweep")
    (offer,) = visitor.page.offers
    assert offer.progress[1].startswith(f"{len(offer.work)} runs to go")
    assert not visitor.act("withdraw", offer.label).wait().page.offers[0].progress
    assert not any(map(RUNS.path, offer.work))
