"""Each model's equations, in the GAT paper's notation. The page fills in the numbers."""

import re
from functools import lru_cache
from typing import Any

from gatviz.config import Config
from gatviz.draw.maths import mathml
from gatviz.model.scorings import SCORINGS, Line

NORM_NAMES = {"pair": "PairNorm", "layer": "LayerNorm"}
ACTIVATION_NAMES = {"elu": "ELU", "relu": "ReLU"}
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
_SUM = r"\sum_j \alpha_{ij} z_j"
_ROOT = r"W_\text{root} h_i"
_MEAN = rf"\text{{mean}}_\text{{heads}} {_SUM}"


@lru_cache
def equations(config: Config) -> list[dict[str, Any]]:
    """Return the steps of a layer. Each has a title, a role and lines of MathML.

    The role says what the step points at in the picture. Each line comes with the condition under
    which the page shows it.
    """
    scoring = SCORINGS[config.scoring]
    if scoring.has_scores:
        steps = [
            (scoring.heading, "edge", [*scoring.equation]),
            ("Attention weight: the softmax", "edge", SOFTMAX),
        ]
    else:
        steps = [(scoring.heading, "edge", [*scoring.equation, _OFF])]
    steps.append(("Message passing", "target", _message_passing(config)))
    return typeset(steps)


def typeset(steps: list[tuple[str, str, list[Line]]]) -> list[dict[str, Any]]:
    """Return steps, each a title, a role and lines of LaTeX, in the form that the page takes."""
    return [
        {"title": title, "role": role, "lines": [typeset_line(line) for line in lines]}
        for title, role, lines in steps
    ]


def _message_passing(config: Config) -> list[Line]:
    """Return the lines from the messages to h', with every term that this network has.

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


def typeset_line(line: Line) -> tuple[str, str]:
    """Return a line as MathML, with a slot for each @name, and the line's condition."""
    latex, condition = (line, "") if isinstance(line, str) else line
    with_slots = re.sub(r"@\w+(-[ij])?", r"\\text{\g<0>}", latex)
    return (mathml(with_slots, has_slots=True) if latex else ""), condition
