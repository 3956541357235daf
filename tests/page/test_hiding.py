"""While a class predicts the answer, no view shows an accuracy or a prediction."""

import re

import pytest

from gatviz.data.splits import VAL
from tests.page.bench import run_of

COVER = """() => [...document.querySelectorAll('.body .Chart, .body .Panel, .body .Map')]
    .map((each) => getComputedStyle(each, '::after').content)"""


def on_show(bench):
    return bench.page.locator(".gatviz").inner_text()  # which leaves out what is not visible


def outcomes(bench):
    return re.findall(r"\d of \d\b|\d%|\(right\)|\(wrong\)|\d\.\d{3}", on_show(bench))


@pytest.mark.parametrize("change", ["", "list=true", "lesson=x&at=errors", "lesson=x&at=training"])
def test_two_runs_hides_every_outcome_until_it_is_shown(bench, change):
    bench.open(run_of("cgat"), "two-runs", f"node=7&hide=true&{change}", versus=run_of("gat"))
    assert not outcomes(bench) and "is right" not in on_show(bench)
    assert any("Hidden" in x for x in bench.page.evaluate(COVER)) == ("at=" in change)
    bench.go("hide=")  # as on the site, where Python draws no new page
    assert outcomes(bench) and "validation accuracy" in on_show(bench)


@pytest.mark.parametrize(
    "view", ["home", "training", "models", "diffusion", "explore", "kept", "margins"]
)
def test_no_other_view_gives_an_accuracy_away(bench, view):
    run = run_of("cgat")
    right = (run.trace.predicted == run.graph.labels)[run.split == VAL]
    accuracy = f"{right.sum()} of {len(right)}"
    bench.open(run, view, "node=7&hide=true")
    assert accuracy not in on_show(bench) and not re.search(r"\((right|wrong)\)", on_show(bench))
    assert accuracy in on_show(bench.go("hide="))
