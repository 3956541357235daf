"""Every view in the registry draws any run, or says why it cannot."""

import json
import re
from dataclasses import replace

import pytest

from gatviz.draw.blocks import Block, Chart, NodeView, Sentence
from gatviz.runs.abilities import Ability
from gatviz.screens.oversmoothing import lanes
from gatviz.screens.registry import SCREENS
from gatviz.screens.screen import CLASSES, SCORES, able_to
from tests.screens.odd_runs import MARKUP, ODD_RUNS, odd_state
from tests.screens.pages import BOARD, OF_A_RUN, Shown, in_view, visit

# What a view shows only when it is asked to.
CORNERS = {
    "explore": ["at=what-if&k=1"],
    "training": ["epoch=0"],
    "layers": ["network=own"],
    "diffusion": ["control=cut", "control=random", "control=blind"],
}
OF_OUR_NETWORK = {
    "arithmetic": able_to(Ability.SHOW_ARITHMETIC),
    "training": SCREENS["training"].needs[0],
    "margins": able_to(Ability.SCORE_ANY_PAIR),
}
TRAINED_FOR = ("isolated, no loops", "no links", "GCN", "untrained", "recorded", "markup")
OFFERS = ("Train five seeds", "Train the other run", "Train the other models")


@pytest.fixture(autouse=True)
def fewer_layers(monkeypatch):
    monkeypatch.setattr(lanes, "UNTRAINED_LAYERS", 4)


def pages_of(case):
    for view in SCREENS:
        shown = Shown(replace(odd_state(case), view=view))
        yield shown
        for offer in shown.page.offers:
            if case in TRAINED_FOR and offer.label in OFFERS:
                yield (shown := shown.accept(offer.label))
        yield from map(shown.go, ["node=&k=1&layer=1", *CORNERS.get(view, [])])


@pytest.mark.long
@pytest.mark.parametrize("case", ODD_RUNS)
def test_every_view_draws_an_odd_run_or_says_why_not(case):
    for shown in pages_of(case):
        page, view = shown.page, shown.state.view
        json.dumps(page.as_json(), allow_nan=False)
        assert all(part.text() for part in page.parts.values())
        assert not page.wants_run and not shown.problems
        printed = f"{shown.text} {shown.html}"
        assert not re.findall(r".{0,60}(?:\b(?:nan|inf|None)\b|[-−]0\.0+\b(?!\d))", printed), view
        if reason := SCREENS[view].lacks(shown.run):
            assert page.sheet.body == Sentence(reason, "warning")
            assert not page.views or reason in [link.lacks for link in page.views.links]
        elif view != "data" and shown.run.config:
            assert isinstance(page.sheet.body, Block) and not isinstance(page.sheet.body, Sentence)


@pytest.mark.parametrize(
    ("case", "disabled"),
    [
        ("GCN", {"kept": SCORES, "margins": SCORES}),
        ("recorded", OF_OUR_NETWORK),
        (
            "recorded, without classes",
            OF_OUR_NETWORK
            | dict.fromkeys(["diffusion", "cost-of-depth", "models", "ladder"], CLASSES),
        ),
    ],
)
def test_a_view_is_disabled_only_for_what_it_needs(case, disabled):
    run = Shown(odd_state(case)).run
    reasons = {view: reason for view, screen in SCREENS.items() if (reason := screen.lacks(run))}
    assert reasons == {view: need.why_not(run) for view, need in disabled.items()}


def test_no_screen_takes_a_gcns_weights_for_a_softmax():
    for shown in pages_of("GCN"):
        text = re.sub(r"(need not|do not|rescaled to) sum to 1", "", shown.text)
        assert "sum to 1" not in text, shown.state.view
        if shown.state.view == "arithmetic":
            assert "softmax" not in str(shown.page.sheet.body.facts["equations"])
    assert "A GCN has no scores, so it ignores: K." in Shown(odd_state("GCN")).notices


def test_names_stay_text():
    for shown in pages_of("markup"):
        assert not shown.html.select("#mine"), shown.state.view
        assert "<b" not in repr([chart.traces for chart in shown.blocks(Chart)])
    shown = Shown(replace(odd_state("markup"), view="trust"))
    assert shown.cells(".card .title") == [f"{MARKUP} 7"]
    tag = shown.html.select(".tag:not(.middle)")[0]
    assert shown.go(tag.button["data-go"]).state.nodes == (tag["data-id"],) != shown.state.nodes


@pytest.mark.parametrize("view", OF_A_RUN)
def test_a_view_uses_the_k_on_show_or_says_that_it_does_not(view):
    shown = visit(in_view(view), BOARD, "?k=1&layer=1")
    if isinstance(shown.page.sheet.body, NodeView):  # tests/page holds what the page makes of it
        assert "k" in shown.page.in_browser and "network" in shown.page.sheet.body.facts
    elif SCREENS[view].follows_what_if:
        assert shown.page.sheet.subject.incoming.kept.sum() == 1
        assert "K=1 after training" in shown.page.sheet.drawn
        assert "Shown with K=1" in shown.notices
    else:
        assert "as trained, without your K=1" in shown.notices
        assert shown.press("Back to as trained").page.sheet.answer == shown.page.sheet.answer


@pytest.mark.parametrize(
    ("case", "change", "words"),
    [
        ("GCN", "", "no scores to rank, so it is shown without your K=1"),
        ("recorded", "", "its predictions are still those without K"),
        ("noise", "&epoch=0", "as trained, without your K=1"),
    ],
)
def test_a_k_that_cannot_act_in_full_is_named(case, change, words):
    assert words in Shown(odd_state(case)).go(f"page=attention&view=explore&k=1{change}").notices
