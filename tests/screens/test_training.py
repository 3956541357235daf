"""The Training page, as Python composes it."""

from dataclasses import replace

import gatviz
from gatviz.data import archive
from gatviz.draw.blocks import Slider, Training
from gatviz.draw.words import percent
from gatviz.jobs.prepare import prepare
from gatviz.store import runs
from tests.screens.pages import BOARD, CORA, RUNS, Shown, state_of, train, visit


def as_stored_by_the_last_release(request):
    """Store a run that has a few epochs' weights, and no predictions."""
    train(request)
    facts, arrays = archive.read(path := RUNS.path(request))
    frames = {name: arrays.pop(name) for name in list(arrays) if name.startswith("frames/")}
    arrays |= {f"snapshots/{n}": frames["frames/weights"][n] for n in (0, 2)}
    archive.write(path, (facts, arrays))
    return path


def test_the_sentence_gives_the_shares_of_the_last_frame():
    shown = visit("/training", CORA)
    last = gatviz.history(shown.run).iloc[-1]
    train_share, val_share = (percent(last[f"{x}_cross_share"], 0) for x in ("train", "val"))
    assert f"give {train_share} to another class and validation papers {val_share};" in shown.text
    assert "little to overfit" in visit("/training", CORA, "?preset=gat").text
    assert "no attention to overfit" in visit("/training", BOARD, "?scoring=uniform").text


def test_epoch_opens_training_and_does_not_follow_to_another_page():
    shown = visit("/attention?view=explore&epoch=12", BOARD)
    assert (shown.state.view, shown.blocks(Training)[0].epoch) == ("training", "12")
    assert shown.go("epoch=999").blocks(Training)[0].epoch == "20"
    link = next(x for x in shown.page.pages.links if x.title == "Attention")
    assert (shown.go(link.change).state.view, shown.go(link.change).state.epoch) == (
        "explore",
        None,
    )


def test_one_click_trains_both_models_again_or_adds_false_links():
    shown = visit("/training?versus=scoring:cosine&epoch=3", BOARD)
    for label, change in (("Train again", {"seed": 1}), ("Add false links", {"noise": 1})):
        state = shown.press(label).state
        assert state.run.config == replace(shown.state.run.config, **change)
        assert state.versus.config == replace(shown.state.versus.config, **change)
        train(state.run)
        assert state.nodes == ("Gull",) and Shown(state).blocks(Slider)[0].plays
    assert not shown.blocks(Slider)[0].plays


def test_a_stored_run_of_the_last_release_says_what_it_lacks_and_can_get_it():
    state = state_of("/training", BOARD, "?seed=77")
    as_stored_by_the_last_release(state.run)
    (lane,) = (shown := Shown(state)).blocks(Training)[0].lanes
    assert list(lane["epochs"]) == [0, 2] and lane["points"] is None
    assert "kept no predictions" in lane["note"]
    (lane,) = shown.accept("Train it again, with frames").blocks(Training)[0].lanes
    assert lane["points"] and not lane["note"]


def test_prepare_gives_such_a_run_its_frames():
    request = state_of(BOARD, "?seed=78").run
    assert runs.lacks_frames(path := as_stored_by_the_last_release(request))
    assert prepare([request], "cpu") == 1
    assert gatviz.load_run(path).frames.probabilities is not None and not runs.lacks_frames(path)
