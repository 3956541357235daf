"""The numbers that Arithmetic prints work out by hand, under the formulas that it prints."""

import numpy as np
import pytest

import gatviz
from gatviz.config import SETTINGS
from gatviz.model.scorings import SCORINGS
from tests.graphs import make_graph
from tests.page.bench import figures_in

GRAPH = make_graph([[0, 1], [0, 2], [1, 2], [2, 3], [3, 4], [0, 5]], [0, 1, 0, 1, 0, 1])
SMALL = {
    "epochs": 10,
    "layers": 3,
    "heads": 1,
    "output_heads": 1,
    "hidden": 3,
    "lr": 0.1,
}
SUM = "∑jαijzj"


def printed(bench):
    """The matrices by their titles. Those with a row for each node are [N, width]."""
    read = """() => {
        const strips = (cells) => cells.map((x) => x.querySelector(".strip").innerText);
        const all = (parent, css) => [...parent.querySelectorAll(css)];
        const byNode = all(document, ".matrices > table th").slice(1).map((title, n) =>
            [title.textContent, strips(all(document, `.matrices > table td:nth-child(${n + 2})`))]);
        return [...byNode, ...all(document, ".matrices > div > table").map((x) =>
            [x.querySelector("th").textContent, strips(all(x, "td"))])];
    }"""
    return {title: np.array([*map(figures_in, rows)]) for title, rows in bench.page.evaluate(read)}


def slots(bench):
    read = "all => all.map(x => [x.dataset.slot, x.textContent])"
    found = bench.page.locator("[data-slot]").evaluate_all(read)
    return {name: np.array(figures_in(text)) for name, text in found}


def formulas(bench):
    read = "all => all.filter(x => !x.querySelector('[data-slot]')).map(x => x.textContent)"
    return bench.page.locator("[data-role=target]:is(section) math").evaluate_all(read)


@pytest.mark.parametrize("hidden", [2, 3])  # W is square in layer 2, and with 2 in layer 3 too
@pytest.mark.parametrize("scoring", SETTINGS["scoring"].choices)
def test_every_matrix_times_h_gives_its_column(bench, scoring, hidden):
    settings = SMALL | {"heads": 2, "output_heads": 2, "hidden": hidden, "root_weight": True}
    run = gatviz.train(GRAPH, "gat", "cpu", scoring=scoring, **settings)
    for layer in (1, 2, 3):
        bench.open(run, "arithmetic", f"node=0&layer={layer}&head={1 if scoring == 'gcn' else 2}")
        x = printed(bench)
        products = {"W": "z = W h", "W_root": "W_root h"} | ({"W′": "W′ h"} if "W′" in x else {})
        assert len(products) == 2 + SCORINGS[scoring].has_target_matrix
        for matrix, column in products.items():
            rounding = 0.005 * (abs(x["h"]).sum(1).max() + abs(x[matrix]).sum(1).max() + 1)
            np.testing.assert_allclose([x[matrix] @ h for h in x["h"]], x[column], atol=rounding)
        assert x["b"].any()
        if x["b"].size <= 3:  # a longer one is in Sums alone
            assert list(slots(bench)["bias"]) == list(x["b"][0])


def elu(x):
    return np.where(x > 0, x, np.expm1(x))


@pytest.mark.parametrize(
    ("settings", "layer", "formula", "by_hand"),
    [
        ({}, 1, f"ELU({SUM}+b)", lambda x, h: elu(x["sum"] + x["bias"])),
        ({"residual": True}, 1, f"ELU({SUM}+b)", lambda x, h: elu(x["sum"] + x["bias"])),
        ({"residual": True}, 2, f"ELU({SUM}+b)+hi", lambda x, h: elu(x["sum"] + x["bias"]) + h),
        (
            {"dense_ends": True, "activation": "relu"},
            3,
            f"ReLU({SUM})",
            lambda x, h: x["sum"].clip(0),
        ),
        (
            {"root_weight": True},
            3,
            f"{SUM}+b+Wroothi",
            lambda x, h: x["sum"] + x["bias"] + x["root"],
        ),
        ({"output_heads": 2}, 3, f"meanheads{SUM}+b", lambda x, h: x["mean"] + x["bias"]),
        (
            {"norm": "layer"},
            2,
            f"ELU(LayerNorm({SUM}+b))",
            lambda x, h: elu(((u := x["sum"] + x["bias"]) - u.mean()) / u.std()),
        ),
        (
            {"initial_residual": 0.25},
            2,
            f"ELU({SUM}+b) and\xa0then\xa0hi′←0.75hi′+0.25hifirst",
            lambda x, h: 0.75 * elu(x["sum"] + x["bias"]) + 0.25 * h,
        ),
    ],
)
def test_the_formula_gives_the_layers_output(bench, settings, layer, formula, by_hand):
    run = gatviz.train(GRAPH, "gat", "cpu", **SMALL | settings)
    bench.open(run, "arithmetic", f"node=0&layer={layer}")
    assert " ".join(formulas(bench)) == f"hi′={formula}"
    x, output = slots(bench), run.trace.layers[layer - 1].hidden[0]
    np.testing.assert_allclose(x["output"], output, atol=0.0051)
    np.testing.assert_allclose(by_hand(x, printed(bench)["h"][0]), output, atol=0.03)
