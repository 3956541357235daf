from dataclasses import replace

import numpy as np
import pytest
import torch

import gatviz
from gatviz.training.trainer import Trainer
from tests.graphs import CPU, assert_same_run, make_graph, messy_graph, quick_run

CHAIN = [(n, n + 1) for n in range(11)]


def fresh_logits(run, graph, **changes):
    trainer = Trainer(graph, replace(run.config, **changes), CPU)
    trainer.network.load_state_dict({name: torch.tensor(w) for name, w in run.parameters.items()})
    return trainer.evaluate().logits.numpy()


def test_k_applied_afterwards_equals_a_fresh_pass_and_can_be_undone():
    run = quick_run(messy_graph(0), "gat")
    before = gatviz.attention(run)
    cut = gatviz.what_if(run, top_k=2)
    np.testing.assert_array_equal(cut.trace.logits, fresh_logits(run, run.graph, top_k=2))
    assert gatviz.attention(cut).groupby(["layer", "head", "target"])["kept"].sum().max() == 2
    assert cut.config.top_k is None
    assert_same_run(gatviz.what_if(cut), cut)
    assert_same_run(gatviz.what_if(cut, top_k=None), run)
    assert gatviz.attention(run).equals(before)


@pytest.mark.parametrize("direction", ["both", "forward", "reverse"])
def test_edited_links_equal_a_fresh_pass_on_the_edited_graph(direction):
    run = quick_run(make_graph(CHAIN, [0, 1] * 6), direction=direction)
    edited = gatviz.what_if(run, drop_links=[("2", "3")], add_links=[("0", "9")])
    graph = make_graph([*CHAIN[:2], *CHAIN[3:], (0, 9)], [0, 1] * 6)
    np.testing.assert_array_equal(edited.trace.logits, fresh_logits(run, graph))
    assert edited.trace.edges.added.sum() == (2 if direction == "both" else 1)


def test_nothing_changes_outside_the_receptive_field():
    run = quick_run(make_graph(CHAIN, [0, 1] * 6))
    edited = gatviz.what_if(run, drop_links=[("5", "6")])
    changed = (edited.trace.logits != run.trace.logits).any(axis=1)
    assert changed.nonzero()[0].tolist() == [4, 5, 6, 7]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"top_k": 0}, "top_k must be"),
        ({"drop_links": [("0", "5")]}, "no link from '0' to '5'"),
        ({"add_links": [("0", "x")]}, "no node 'x'"),
        ({"add_links": ("0", "5")}, "is a pair"),
    ],
)
def test_a_bad_edit_names_the_cause(edit, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.what_if(quick_run(make_graph(CHAIN, [0, 1] * 6)), **edit)


def test_a_run_with_other_links_saves_and_opens_without_its_frames(cgat_run, tmp_path):
    edited = gatviz.what_if(cgat_run, add_links=[("35", "1106406")])
    edited.save(tmp_path / "run.gatviz")
    assert gatviz.attention(gatviz.load_run(tmp_path / "run.gatviz")).equals(
        gatviz.attention(edited)
    )
    assert edited.frames is None
    assert gatviz.what_if(cgat_run, top_k=1).frames is cgat_run.frames is not None
