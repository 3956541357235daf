"""Each model's equations, in the GAT paper's notation. web/equations.js fills in the numbers."""

import re
from functools import lru_cache
from typing import Any

from gatviz.analysis.arithmetic import ACTIVATION_NAMES, NORM_NAMES
from gatviz.config import Config
from gatviz.draw.maths import mathml

# A line is LaTeX, in which @name is a number; or that, and the conditions under which it is shown.
Line = str | tuple[str, str]

_RELU = r"\text{LeakyReLU}"
_RESULT: list[Line] = [
    ("e_{ij} = @score", "unclipped"),
    (r"e_{ij} = @score\text{, as clipped}", "clipped"),
]
SCORES: dict[str, list[Line]] = {
    "gat": [
        rf"e_{{ij}} = {_RELU}(a^\text{{T}} [W h_i \parallel W h_j])",
        rf"= {_RELU}(@target + @source)",
        (r"= @slope \times @inner = @score", "unclipped"),
        (r"= @slope \times @inner\text{, clipped to }@score", "clipped"),
        rf"{_RELU}(x) = \max(x, 0.2 x)",
    ],
    "gatv2": [
        rf"e_{{ij}} = a^\text{{T}} {_RELU}(W' h_i + W h_j)",
        rf"{_RELU}(u) = \max(u, 0.2 u)",
        ("", "terms"),
        *_RESULT,
    ],
    "cosine": [
        r"e_{ij} = 3 \frac{z_i \cdot z_j}{\Vert z_i \Vert \Vert z_j \Vert}",
        r"= 3 \frac{@dot}{@length-i \times @length-j}",
        *_RESULT,
    ],
    "uniform": ["e_{ij} = 0"],
}
KINDS = {
    "gat": ", as in GAT",
    "gatv2": ", as in GATv2: W′ is the target's own matrix",
    "cosine": ": a scaled cosine",
    "uniform": "",
}
_OFF: Line = (r"\text{but this head is switched off: }\alpha_{ij} = 0", "off")
SOFTMAX: list[Line] = [
    (r"\alpha_{ij} = \frac{\exp(e_{ij})}{\sum_{k \in N_i} \exp(e_{ik})}", "whole"),
    (r"\alpha_{ij} = \frac{\exp(e_{ij})}{\sum_{k \in \text{top-K}} \exp(e_{ik})}", "cut"),
    (r"= \frac{@exp}{@denominator} = @weight", "kept"),
    (r"\text{with }@shift\text{ taken off each score}", "shifted"),
    (r"\text{but it is dropped: }\alpha_{ij} = 0", "dropped"),
    _OFF,
    r"\sum_j \alpha_{ij} = @total",
]
GCN_WEIGHT: list[Line] = [
    r"\alpha_{ij} = (d_i d_j)^{-1/2}",
    (r"= (@degree-i \times @degree-j)^{-1/2} = @weight", "kept"),
    _OFF,
]
_SUM = r"\sum_j \alpha_{ij} z_j"
_ROOT = r"W_\text{root} h_i"
_MEAN = rf"\text{{mean}}_\text{{heads}} {_SUM}"


@lru_cache
def equations(config: Config) -> list[dict[str, Any]]:
    """Steps of a title, what it points at in the picture, and lines of MathML and a condition."""
    scoring = config.scoring
    steps = [("Message passing", "target", _message_passing(config))]
    if scoring == "gcn":
        steps.insert(0, ("Fixed weight, from the degrees d", "edge", GCN_WEIGHT))
    else:
        steps.insert(0, (f"Attention score{KINDS[scoring]}", "edge", SCORES[scoring]))
        steps.insert(1, ("Attention weight: the softmax", "edge", SOFTMAX))
    return [
        {"title": title, "role": role, "lines": [_typeset(line) for line in lines]}
        for title, role, lines in steps
    ]


def _message_passing(config: Config) -> list[Line]:
    """The way from the messages to h', with every term that this network has.

    The first hidden layer has nothing before it to add, and the output layer has no activation.
    Only vectors that are short enough to print whole are followed to the end; Sums has the others.
    """
    terms: dict[str, Line] = {} if config.dense_ends else {"b": ("b = @bias", "short")}
    if config.root_weight:
        terms[_ROOT] = f"{_ROOT} = @root"
    hidden = " + ".join([_SUM, *terms])
    if config.norm in NORM_NAMES:
        hidden = rf"\text{{{NORM_NAMES[config.norm]}}}({hidden})"
    hidden = rf"\text{{{ACTIVATION_NAMES[config.activation]}}}({hidden})"
    later = f"{hidden} + h_i" if config.residual else hidden
    lines: list[Line] = [
        "z_j = W h_j = @z",
        (f"h'_i = {hidden}", "first"),
        (f"h'_i = {later}", "later"),
        (f"h'_i = {' + '.join([_SUM, *terms])}", "output"),
        (f"h'_i = {' + '.join([_MEAN, *terms])}", "averaged"),
        f"{_SUM} = @sum",
        (f"{_MEAN} = @mean", "short, averaged"),
        *terms.values(),
        ("h'_i = @output", "short"),
    ]
    if a := config.initial_residual:
        mixed = rf"\text{{and then }}h'_i \leftarrow {1 - a:g} h'_i + {a:g} h_i^\text{{first}}"
        lines.insert(3, (mixed, "later"))
    return lines


def _typeset(line: Line) -> tuple[str, str]:
    latex, condition = (line, "") if isinstance(line, str) else line
    with_slots = re.sub(r"@\w+(-[ij])?", r"\\text{\g<0>}", latex)
    return (mathml(with_slots, has_slots=True) if latex else ""), condition
