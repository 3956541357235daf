"""One tab: links, the sidebar's draft, and the run that it waits for."""

import io
from dataclasses import replace

import pandas as pd
import pytest

import gatviz
from gatviz.jobs.job import Status
from gatviz.screens.registry import SCREENS
from gatviz.screens.two_runs.choosing import versus_of
from gatviz.state import address
from gatviz.state.views import PAGES
from gatviz.store import datasets
from gatviz.store import runs as store
from gatviz.store.cache import NotReadyError
from gatviz.store.stopped import remove as remove_stopped
from gatviz.store.work import COMPANION, DEFAULT
from gatviz.ui import stage
from gatviz.ui.progress import TRAIN
from tests.graphs import messy_graph
from tests.screens.pages import BOARD, CORA, OWNER, RUNS, heard, in_view, state_of, train, upload
from tests.ui.visitor import CLOSED_TABS, Visitor, under_way

ENDLESS = "?data=blackboard&epochs=100000"


def arrive(board, *links):
    train(state_of(*links).run)
    return Visitor(board, *links)


def test_a_short_link_trains_its_run_and_opens_on_its_node(board):
    visitor = Visitor(board, "/attention?preset=gat&noise=1&node=35&epochs=3")
    assert visitor.session.job
    assert visitor.wait().run.config == gatviz.preset("gat", noise=1, epochs=3, split="60/20/20")
    assert visitor.page.sheet.subject.node == visitor.run.graph.index("35")
    assert "ignored" not in visitor.notices


def test_the_first_run_brings_the_one_that_it_is_compared_with(board, monkeypatch):
    default, companion = state_of(BOARD).run, state_of(BOARD, "?preset=gat&seed=21").run
    assert [state_of(link).run for link in ("/", "/?preset=gat")] == [DEFAULT, COMPANION]
    monkeypatch.setattr("gatviz.ui.host.DEFAULT", default)
    monkeypatch.setattr("gatviz.ui.host.COMPANION", companion)
    arrive(board, BOARD).wait()
    assert RUNS.path(companion)


def test_the_selection_follows_across_pages_and_views_never_train(board, home):
    visitor = (
        arrive(board, "/", BOARD, "?heads=2").act("find", " Hawk ").go("layer=1&head=2&hops=2&k=2")
    )
    train(versus_of(visitor.state))  # which Training shows as its second model
    before = set(home.rglob("*.gatviz"))
    for number in range(len(PAGES)):
        visitor.go(visitor.page.pages.links[number].change)
        for link in getattr(visitor.page.views, "links", []):
            if link.title != "Oversmoothing":  # which test_many_runs holds to storing nothing
                assert not visitor.go(link.change).session.job and not board.unfinished()
    state = visitor.go("page=attention&view=trust").state
    assert (state.nodes, state.layer, state.head, state.hops, state.k) == (("Hawk",), 1, 2, 2, 2)
    expected = heard(gatviz.what_if(visitor.run, top_k=2), "Hawk", 1, "mean")
    assert sorted(visitor.page.sheet.subject.incoming.weights) == pytest.approx(sorted(expected))
    assert set(home.rglob("*.gatviz")) == before


def test_a_stored_setting_comes_back_at_once(board):
    train(gat := state_of(BOARD, "?preset=gat").run)
    visitor = arrive(board, "/top-k", BOARD)
    assert visitor.choose("gat").run.config == gat.config and visitor.session.job is None
    assert visitor.state.nodes == ("Gull",)


def test_a_changed_sidebar_is_flagged_until_it_is_trained(board):
    visitor = arrive(board, "/attention?layer=2", BOARD).draft(layers=1, seed=22)
    assert "no longer matches the run on show (1 layer, seed 22)" in visitor.notices
    assert visitor.run.config.layers == 2
    assert visitor.train().wait().run.config.layers == 1
    assert visitor.notices == "" and "&layers=1&" in visitor.link


def test_switching_the_model_keeps_other_choices(board):
    draft = arrive(board, BOARD).draft(layers=5).choose("gat").session.draft
    assert draft.request() == datasets.request_for("blackboard", "gat", layers=5, epochs=20)


def test_a_diverging_run_says_so_and_the_previous_one_stays(board):
    visitor = arrive(board, CORA).draft(optimizer="sgd", lr=1000.0).train().wait()
    assert "diverged" in visitor.notices and "previous run stays" in visitor.notices
    assert visitor.run.config == state_of(CORA).run.config
    assert not board.unfinished()


def test_a_replaced_run_frees_its_worker(board, monkeypatch):
    monkeypatch.setattr("gatviz.jobs.board.WORTH_KEEPING_SECONDS", 1e9)
    visitor = Visitor(board, ENDLESS).act("order", TRAIN)
    job = under_way(visitor.session.job)
    assert visitor.draft(epochs=2, seed=23).train().wait().run.config.epochs == 2
    assert job.status is Status.CANCELLED


@pytest.mark.parametrize("view", [x for x in SCREENS if x not in ("layers", "playground")])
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
    second = reloaded.go("page=training&view=training").page.offers
    assert [offer.starts_if_quick for offer in second] == [False]
    reloaded.go("page=home&view=home")
    assert Visitor(board, reloaded.link).run is reloaded.run
    assert Visitor(board, ENDLESS).page.wants_run
    assert stopped in datasets.stopped_runs(OWNER, is_shared=True)
    assert stopped not in datasets.stopped_runs("b" * 16, is_shared=True)

    remove_stopped(datasets.stopped_file(stopped))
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
    assert cause in visitor.notices and len(visitor.page.sheet.subject.incoming.weights)
    assert not visitor.act("dismiss", "").notices


def test_an_unknown_node_leaves_the_selection_alone(board):
    visitor = arrive(board, "/?node=35", CORA).act("find", "99999999")
    assert "no paper '99999999'" in visitor.notices and visitor.state.nodes == ("35",)


def test_an_offer_trains_only_when_it_is_taken_and_can_be_withdrawn(board):
    visitor = arrive(board, "/depth?view=diffusion", BOARD, "?seed=25")
    (offer,) = visitor.page.offers
    assert offer.duration.startswith("1 run") and not board.unfinished()
    assert not visitor.act("order", offer.label).wait().page.offers

    visitor = Visitor(board, "/depth?view=cost-of-depth", ENDLESS).act("order", "Start the sweep")
    (offer,) = visitor.page.offers
    assert offer.progress[1].startswith(f"{len(offer.work)} runs to go")
    assert not visitor.act("withdraw", offer.label).wait().page.offers[0].progress
    assert not any(map(RUNS.path, offer.work))


def test_the_sidebar_lowers_only_the_rates_that_were_not_touched(board):
    def rates(visitor):
        return [visitor.session.draft.settings[x] for x in ("dropout", "attention_dropout")]

    train(gat := state_of(CORA, "?preset=gat").run)
    reloaded = Visitor(board, Visitor(board, CORA, "?preset=gat").link)  # which spells both rates
    assert rates(reloaded.draft(layers=16)) == [0, 0]
    assert rates(reloaded.choose("cgat")) == [0, 0]
    assert rates(reloaded.choose("gat").draft(layers=2)) == [0.6, 0.6]
    assert reloaded.state.run == gat
    assert rates(reloaded.draft(layers=16).draft(dropout=0.6).draft(layers=17)) == [0.6, 0]


def test_a_k_that_was_moved_does_not_follow_to_another_model(board):
    train(state_of(BOARD, "?preset=gat").run)
    visitor = arrive(board, "/top-k", BOARD).go("k=5").go("k=4").choose("gat")
    assert visitor.state.k == "same" and visitor.context.run.trace.top_k is None
    shown = arrive(board, "/compare", BOARD)  # whose browser has moved K since
    assert visitor.go(f"{shown.link.partition('?')[2]}&k=4").state.k == 4
    assert visitor.go(shown.button("Swap").changes[0]).state.k == "same"


def test_another_graph_takes_over_only_what_is_in_view(board):
    name = upload(messy_graph(4))
    visitor = arrive(board, BOARD, "?preset=gat&noise=1&layers=3&norm=pair")
    assert (
        visitor.choose(data=name).session.draft.request()
        == state_of(f"?data={name}&preset=gat&layers=3").run
    )
    visitor = arrive(board, BOARD, "?preset=gat&noise=1&layers=3&norm=pair")
    visitor.session.train_on(name)
    assert visitor.wait().run.config == gatviz.preset("gat", split="60/20/20")


def wander_by_reload(visitor, page):
    CLOSED_TABS.add(visitor.session.tab)
    return Visitor(visitor.session.board, visitor.link, page)


WANDERINGS = {
    "a reload on Depth": lambda visitor: wander_by_reload(visitor, "/depth"),
    "a reload on Data": lambda visitor: wander_by_reload(visitor, "/data"),
    "Back": lambda visitor: visitor.go(address.jump(state_of(BOARD))),
    "a stored setting": lambda visitor: visitor.draft(epochs=20),
    "a link that trains": lambda visitor: visitor.go(address.jump(state_of(BOARD, "?seed=26"))),
}


@pytest.mark.parametrize("way", WANDERINGS)
def test_a_started_run_goes_on_wherever_its_user_goes_and_can_be_stopped_there(board, way):
    train(state_of(BOARD).run)
    visitor = Visitor(board, ENDLESS).act("order", TRAIN)
    request, job = visitor.state.run, under_way(visitor.session.job)
    visitor = WANDERINGS[way](visitor)
    if visitor.session.job not in (None, job):
        assert visitor.session.job.wait().exists()  # it did not wait behind the endless one
    board.drop_absent_visitors(1e12)
    assert job.status is Status.RUNNING
    (offer,) = (x for x in visitor.look().page.offers if x.work == [request])
    visitor.act("withdraw", offer.label).wait()
    assert gatviz.load_run(job.result).stopped
    if visitor.state.run.config != request.config:
        assert "Kept under Data: C-GAT on Blackboard" in visitor.notices
        assert visitor.press("Show it").run.stopped


def test_train_keeps_what_the_replaced_run_has_learnt(board, monkeypatch):
    monkeypatch.setattr("gatviz.jobs.board.WORTH_KEEPING_SECONDS", 0)
    visitor = Visitor(board, ENDLESS, "?seed=27").act("order", TRAIN)
    first, job = visitor.state.run, under_way(visitor.session.job)
    assert visitor.draft(epochs=2).train().session.job.wait().exists()
    kept = first._replace(stopped=job.result.stem)
    assert kept in datasets.stopped_runs(OWNER, is_shared=True)
    assert f"stopped at epoch {len(job.progress)}" in visitor.look().notices


def test_a_sweeps_bar_follows_the_whole_sweep(board):
    link = "/compare?view=ladder&data=blackboard&epochs=100000"
    (offer,) = (visitor := Visitor(board, link)).page.offers
    finished = offer.work[:6]
    run = gatviz.train(RUNS.graph("blackboard"), "gat", epochs=1)
    for request in finished:
        store.keep(replace(run, config=request.config))
    (offer,) = visitor.act("order", offer.label).page.offers
    assert 6 / 33 <= offer.progress[0] < 7 / 33
    board.stop(OWNER, offer.work, keep_after=1e9)
    for request in finished:
        RUNS.path(request).unlink()


def test_each_save_holds_what_was_on_show_when_it_was_asked_for(board, monkeypatch):
    def not_ready(*arguments):
        raise NotReadyError

    visitor, channel = arrive(board, "/attention", BOARD), stage.Channel()
    messages = [
        {"turn": 1, "action": ["save", "attention.csv"]},
        {"turn": 2, "change": "k=1"},
        {"turn": 3, "action": ["save", "attention.csv"]},
    ]
    stage.take_messages(visitor.session, channel, {"channel": channel.name, "messages": messages})
    with monkeypatch.context() as patch:
        patch.setattr(stage, "file_for", not_ready)
        stage.make_files(visitor.session, channel, visitor.look().page)
    assert visitor.notices.count("Preparing attention.csv") == 2
    stage.make_files(visitor.session, channel, visitor.look().page)
    kept = [pd.read_csv(io.BytesIO(file))["kept"].sum() for _, file in channel.made.values()]
    runs = visitor.run, gatviz.what_if(visitor.run, top_k=1)
    assert kept == [gatviz.attention(run)["kept"].sum() for run in runs]
