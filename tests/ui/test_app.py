import subprocess
import sys

import numpy as np
import pytest

import gatviz
from gatviz.config import PRESETS, SETTINGS
from gatviz.ui import url
from gatviz.ui.library import library
from gatviz.ui.widgets import as_markdown
from scripts.driver import ROOT
from tests.ui.visitor import Visitor, shown_weights


def test_home_shows_the_runs_accuracy():
    visitor = Visitor()
    run = visitor.session.run
    assert run.config == gatviz.preset("cgat")
    assert [m.value for m in visitor.app.metric] == [f"{x:.1%}" for x in run.accuracy.values()]
    curves = [trace["name"] for trace in visitor.chart("loss")["data"]]
    assert curves == ["classes", "graph margin", "class margin"]
    assert any(caption.value.startswith("Device: ") for caption in visitor.app.sidebar.caption)


@pytest.mark.parametrize(("layer", "head"), [(1, "mean"), (1, 3), (2, 1)])
def test_a_link_shows_that_nodes_weights(layer, head):
    visitor = Visitor("attention", node=35, layer=layer, head=head)
    expected = gatviz.attention(visitor.session.run, "35", layer, head)
    assert visitor.cells("weights", "weight") == shown_weights(expected)


def test_the_selection_follows_across_pages_and_views_never_train(home):
    before = set(home.rglob("*.gatviz"))
    visitor = Visitor().set("find", " 1033 ").go_to("attention").set("Layer", 1).set("Head", 2)
    visitor.set("Hops", 2).go_to("top-k").set("k", 2).go_to("depth").go_to("top-k")
    assert [visitor.session.query[name] for name in ("node", "layer", "head", "k")] == [
        ["1033"],
        ["1"],
        ["2"],
        ["2"],
    ]
    expected = gatviz.attention(gatviz.what_if(visitor.session.run, top_k=2), "1033", 1, 2)
    assert visitor.cells("weights", "weight") == shown_weights(expected)
    assert set(visitor.wait() and home.rglob("*.gatviz")) == before


def test_a_stored_setting_comes_back_at_once_and_top_k_works_on_it():
    visitor = Visitor("top-k", node=35).set("preset", "gat")
    assert visitor.session.job is None
    assert visitor.session.run.config == gatviz.preset("gat")
    assert "dropped" not in visitor.cells("weights", "weight")
    assert visitor.set("k", 3).cells("weights", "weight").count("dropped") == 169 - 3
    cut = gatviz.what_if(visitor.session.run, top_k=3)
    assert "What if it kept 3?" in visitor.text
    assert f"to {cut.accuracy['val']:.1%}" in visitor.text


def test_a_changed_sidebar_is_flagged_until_it_is_trained():
    visitor = Visitor("attention", layer=2, epochs=3).wait().set("layers", 1)
    assert "no longer matches the run on show (Depth 1)" in visitor.notices
    assert visitor.session.run.config.layers == 2
    visitor.press("Train").wait()
    assert visitor.session.run.config.layers == 1
    assert visitor.notices == ""
    assert visitor.session.query["layers"] == ["1"]


def test_switching_the_model_keeps_other_choices():
    visitor = Visitor().set("layers", 5).set("preset", "gat")
    assert visitor.session.draft().config == gatviz.preset("gat", layers=5)


def test_every_setting_has_a_control():
    visitor = Visitor()
    visitor.app.session_state["more"] = True
    keys = {getattr(node, "key", None) for node in visitor.run().app.sidebar}
    assert keys >= {*SETTINGS, "device"}


def test_a_diverging_run_says_so_and_the_previous_one_stays():
    visitor = Visitor()
    visitor.session.settings |= {"optimizer": "sgd", "lr": 1000.0}
    visitor.press("Train").wait()
    assert "diverged" in visitor.notices
    assert "previous run stays" in visitor.notices
    assert visitor.session.run.config == gatviz.preset("cgat")


def test_a_reload_joins_the_job_and_stop_keeps_the_best_epoch():
    first = Visitor(epochs=100_000)
    assert first.session.job is None  # a link does not start a long job unasked
    first.press("Start training")
    job = first.session.job
    reloaded = Visitor("attention", **first.session.query)
    assert reloaded.session.job is job
    while not job.progress:
        assert not job.ended.wait(0.01)
    reloaded.press("Stop").wait()
    assert reloaded.session.run.stopped
    assert "stopped after epoch" in reloaded.notices
    assert library().find(reloaded.session.asked) is None


def test_a_damaged_stored_run_is_reported_and_can_be_trained_again():
    visitor = Visitor(epochs=2).wait()
    visitor.session.shown.path.write_bytes(b"cut off")
    library().open.cache_clear()
    assert "damaged" in visitor.run().notices
    assert visitor.press("Train").wait().session.run.config.epochs == 2


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"node": "nope"}, "no paper `'nope'`"),
        ({"layer": 9}, "layer must be a number from 1 to 2"),
        ({"layer": "x"}, "layer must be"),
        ({"layer": 1, "head": 30}, "from 1 to 8 in layer 1"),
        ({"head": "max"}, "head must be"),
        ({"k": 0}, "k must be"),
        ({"lr": "nan"}, "lr must be"),
        ({"data": "../../etc"}, "no data set"),
        ({"heads": 32, "hidden": 512}, "at most 2048 wide"),
        ({"nod": 35}, "Did you mean `'node'`"),
    ],
)
def test_a_mangled_link_names_the_cause_and_still_shows_a_run(query, cause):
    visitor = Visitor("top-k", **query)
    assert cause in visitor.notices
    assert visitor.cells("weights", "weight")


def test_an_unknown_node_leaves_the_selection_alone():
    visitor = Visitor(node=35).set("find", "99999999")
    assert "no paper `'99999999'`" in visitor.notices
    assert visitor.session.focus.nodes == ["35"]


@pytest.mark.parametrize(
    "settings",
    [
        {"layers": 1, "heads": 1, "output_heads": 1},
        {"layers": 12, "heads": 10, "hidden": 2, "scoring": "uniform", "noise": 1},
        {"direction": "forward", "self_loops": False, "dense_ends": True, "node": 1000012},
        {"data": "citeseer", "node": 2407, "renormalize": False, "split": "public"},
    ],
)
def test_every_page_copes_with_unusual_runs(settings):
    visitor = Visitor(epochs=2, **settings).wait()
    for page in url.PAGES:
        assert not visitor.go_to(page).app.error
        assert "nan" not in visitor.text.lower().split()


def test_depth_offers_the_missing_model_rather_than_training_it():
    visitor = Visitor(epochs=3, seed=5).wait().go_to("depth")
    assert not library().workshop.unfinished()
    visitor.press("Train the other").wait()
    assert not [button for button in visitor.app.button if "other" in button.label]


@pytest.mark.parametrize("name", PRESETS)
def test_a_link_holds_the_whole_state(name):
    focus = url.Focus(["007", "a&b=c"], 2, 3, None)
    address = url.read(url.write("citeseer", gatviz.preset(name), focus))
    assert address == url.Address("citeseer", gatviz.preset(name), focus, [])


def test_random_links_never_raise():
    rng = np.random.default_rng(0)
    names = [*SETTINGS, "data", "node", "layer", "head", "k", "", "é"]
    texts = ["", "none", "-1", "1e999", "9" * 5000, "0x10", "٣", "\0", "true", "1.5", "2", "[]"]
    for _ in range(300):
        query = {
            names[n]: [texts[rng.integers(len(texts))]] for n in rng.integers(len(names), size=3)
        }
        address = url.read(query)
        assert url.read(url.write(address.data, address.config, address.focus)).problems == []
        assert all(len(problem) < 600 for problem in address.problems)


def test_quoted_text_cannot_become_markdown():
    assert (
        as_markdown("No run's node '![x](y) `z`' *here*")
        == "No run's node ``'![x](y) `z`'`` \\*here\\*"
    )


def test_the_server_never_imports_torch():
    code = (
        "import sys; from tests.ui.visitor import Visitor\n"
        "Visitor('top-k').set('k', 2).go_to('attention').go_to('depth')\n"
        "assert 'torch' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
