"""The Playground's arithmetic under Node, held to Python's layer, to PyG and to its own words."""

import json
import subprocess
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch

from gatviz import InputError
from gatviz.draw.blocks import as_json
from gatviz.model import plain
from gatviz.model.inputs import CPU
from gatviz.model.layer import LayerOutput
from gatviz.model.losses import ClassLoss
from gatviz.model.scorings import SCORINGS
from gatviz.screens.playground import playground, scenes
from gatviz.screens.playground.measures import apply_layers, edges_of, margin_losses
from gatviz.state.board import NODE_NAMES, read_board

pytestmark = pytest.mark.usefixtures("node")
SKETCH = scenes()["by-hand"]["board"]
LAST_LAYER = """(board) => {
    const { edges, output } = applyLayers(setup, board).at(-1);
    const names = namesOf(board);
    return {
        weights: names.map((i) => names.map((j) => edges[i][j]?.weight ?? 0)),
        output: names.map((name) => output[name]),
        losses: marginLosses(setup, board),
    };
}"""


def in_page(read, *texts):
    """Return what a JavaScript function makes of each board, or the message that refuses it."""
    asked = json.dumps({"setup": as_json(playground()), "texts": texts, "read": read})
    script = Path(__file__).parent / "board_under_node.js"
    return json.loads(subprocess.check_output(["node", script], input=asked, encoding="utf-8"))


def random_board(seed):
    random = Random(seed)

    def numbers(count, limit=1):
        return ",".join(f"{random.uniform(-limit, limit):.2f}" for _ in range(count))

    names = sorted(random.sample(NODE_NAMES, random.choice([1, 2, 5, 8, 12])))
    links = ["".join(pair) for pair in combinations(names, 2) if random.random() < 0.35]
    softmax = random.choice(["on", "on", "off"])
    k = random.choice(["all", "all", 1, 2, 4])
    parts = {name: f"{numbers(2, 2)},{random.choice('12')},5,95" for name in names} | {
        "links": ",".join(links) or "none",
        **{name: numbers(4) for name in ("w", "w_target")},
        **{name: numbers(2) for name in ("a", "a_source", "a_target")},
        "scoring": list(SCORINGS)[seed % len(SCORINGS)],
        "k": k,
        "softmax": softmax,
        "attend": random.choice(["neighbours", "neighbours", "all"]),
        # Deeper down, rounding decides the top K, and a sum of exponentials overflows.
        "layers": random.choice([1, 2, 6]) if (softmax, k) == ("on", "all") else 1,
        "target": random.choice(names),
        "source": random.choice(names),
    }
    return "/".join(f"{name}:{value}" for name, value in parts.items())


def test_the_page_computes_what_the_layer_does():
    texts = [random_board(seed) for seed in range(180)]
    for text, found in zip(texts, in_page(LAST_LAYER, *texts), strict=True):
        layers = apply_layers(board := read_board(text))
        close = {"rtol": 1e-4, "atol": 1e-4, "err_msg": text}
        np.testing.assert_allclose(found["weights"], layers[-1].weights, **close)
        np.testing.assert_allclose(found["output"], layers[-1].output, **close)
        if SCORINGS[board.scoring].has_scores:
            expected = margin_losses(board, layers[0].scores)
            np.testing.assert_allclose(found["losses"], expected, **close)


def test_the_first_scene_can_be_checked_by_hand():
    (found,) = in_page(LAST_LAYER, SKETCH)
    exp = np.exp([1, 1.5, 0.5, 0])  # of half the first feature of A, B, C and D
    assert found["weights"][2] == pytest.approx([*exp / exp.sum(), 0, 0, 0])
    assert found["output"][2] == pytest.approx([2.08, 0.83], abs=0.005)


def test_the_losses_are_those_of_training():
    # Only A and B are linked. A outscores C by 0.5 and B does by 0.25, and both clear D by over 1.
    text = "A:2,0,1,0,0/B:1.75,0,1,0,0/C:1.5,0,1,0,0/D:0,0,2,0,0/links:AB/a_source:1,0"
    assert in_page(LAST_LAYER, text)[0]["losses"] == pytest.approx([(0.5 + 0.75) / 4, 0])
    board = read_board(SKETCH)
    edges, scores = edges_of(board), apply_layers(board)[0].scores
    of_edges = torch.tensor(scores[edges.target, edges.source])[:, None]
    output = LayerOutput(None, None, of_edges, None, None, None)
    expected = ClassLoss(edges, np.array(board.labels), 1, CPU)([output], plain, torch.Generator())
    assert in_page(LAST_LAYER, SKETCH)[0]["losses"][1] == pytest.approx(float(expected))


def test_the_saved_lines_of_pyg_print_the_same_weights(capsys):
    texts, printed_for = [random_board(seed) for seed in range(90)], set()
    offered = in_page("(board) => !whyNoLines(board) && pygLines(board)", *texts)
    for text, lines, found in zip(texts, offered, in_page(LAST_LAYER, *texts), strict=True):
        if lines:
            exec(lines, scope := {})
            weights, number = np.zeros_like(found["weights"], float), scope["names"].index
            for source, _, target, weight in map(str.split, capsys.readouterr().out.splitlines()):
                weights[number(target[0]), number(source)] = weight
            np.testing.assert_allclose(weights, found["weights"], atol=2e-4, err_msg=text)
            printed_for.add(read_board(text).scoring)
    assert printed_for == set(SCORINGS) - {"cosine"}


def test_a_board_is_spelt_so_that_both_languages_read_it_back():
    texts = [random_board(seed) for seed in range(30)]
    spell = f"(board) => spellChanges(board, readBoard(setup, {SKETCH!r}))"
    for text, changes in zip(texts, in_page(spell, *texts), strict=True):
        assert read_board(f"{SKETCH}/{changes}") == read_board(text)
    assert in_page(spell, SKETCH, f"{SKETCH}/k:2") == ["", "k:2"]


def test_both_languages_refuse_a_malformed_board_in_the_same_words():
    faults = ["M:0,0,1,5,5", "A:5,0,1,5,5", "A:1,1,3,5,5", "A:1,1", "w:1,0,0", "w:1e9,0,0,1"]
    faults += ["a:NaN,0", "a:٣,0", "layers:31", "k:0", "scoring:gat2", "softmax", "C:none", "k:2\n"]
    faults += ["links:AL", "target:K", "constructor:1", "links:" + ",".join(["AB"] * 5000)]
    texts = [f"{SKETCH}/{fault}" for fault in faults]
    for text, message in zip(texts, in_page("() => ''", *texts), strict=True):
        with pytest.raises(InputError) as refusal:
            read_board(text)
        assert message == str(refusal.value)


@pytest.mark.parametrize("name", [name for name, scene in scenes().items() if "goals" in scene])
def test_each_goal_is_open_at_first_and_met_by_its_solution(name):
    scene = scenes()[name]
    start = text = scene["board"]
    for goal in scene["goals"]:
        check = (
            f"(board) => verdictOn(setup, {json.dumps(goal)}, board, readBoard(setup, {start!r}))"
        )
        solved, lacking = f"{text}/{goal['solution']}", "L:0,0,1,5,5/target:L/source:L"
        verdicts = in_page(check, text, solved, lacking)
        assert [is_met for is_met, _ in verdicts] == [False, True, False], verdicts
        text = solved


def test_no_gat_meets_the_goals_that_need_another_score():
    random = np.random.default_rng(0)
    for name, k in (("ranking", "all"), ("oversmoothing", 2)):
        scene = scenes()[name]
        texts = [f"{scene['board']}/k:{k}"]
        if name == "ranking":
            parameters = "w:{},{},{},{}/a_source:{},{}/a_target:{},{}"
            texts += [
                f"{texts[0]}/{parameters.format(*x)}" for x in random.integers(-2, 3, (200, 8))
            ]
        check = f"(board) => verdictOn(setup, {json.dumps(scene['goals'][1])}, board, board)[0]"
        assert set(in_page(check, *texts)) == {False}


def test_learning_lowers_the_losses_at_every_step_and_meets_its_goals():
    scene = scenes()["margins"]
    steps = f"""(start) => [start, ...learn(setup, start)].map((board) => [
        marginLosses(setup, board),
        verdictOn(setup, {json.dumps(scene["goals"][0])}, board, start)[0],
        verdictOn(setup, {json.dumps(scene["goals"][1])}, {{ ...board, k: "3" }}, start)[0],
    ])"""
    learnt, uniform = in_page(steps, scene["board"], f"{scene['board']}/scoring:uniform")
    assert all(sum(after[0]) < sum(before[0]) for before, after in pairwise(learnt))
    assert len(learnt) > 15 and learnt[-1][1:] == [True, True]
    assert len(uniform) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("", "from (1, 1) to (2.08, 0.83), a weighted mean of 4 messages"),
        ("k:1", "to (3, 1), which is the only message"),
        ("softmax:off", "Without the softmax, C's weights add up to 9.85"),
        ("scoring:gcn", "Under GCN, C's weights add up to 1.12"),
        ("layers:30", "each of the 2 connected components has shrunk to a point"),
        ("layers:30/attend:all", "the whole graph has shrunk to a point"),
        ("layers:30/scoring:cosine/k:2", "connected nodes are at most"),
        ("layers:30/w:0.5,0,0,0.5", "W also reshapes the plane"),
        ("layers:30/scoring:gcn", "a sum, not a mean"),
        ("layers:30/links:none", "no two nodes have mixed"),
        ("layers:30/softmax:off", "After 3 layers, the features have grown too large"),
    ],
)
def test_the_answer_claims_a_mean_or_a_limit_only_where_it_holds(change, words):
    answer = "(board) => answerOf(board, applyLayers(setup, board))"
    assert words in in_page(answer, f"{SKETCH}/{change}")[0]
