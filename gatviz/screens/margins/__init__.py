"""C-GAT's two margin losses, at one node and over the whole graph.

web/views/margins.js draws the node. It scores the negative samples and the untrained network itself
if the page runs the network. For any other run, Python sends those scores for the chosen node.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gatviz.analysis import margins
from gatviz.analysis.neighbours import Subject
from gatviz.config import Config, is_constrained
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Block, Margins, Panel, Section, Sentence
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.parts import Part, digest
from gatviz.draw.words import count, fixed, percent
from gatviz.presets import preset
from gatviz.runs.abilities import Ability
from gatviz.screens import ablation, node_view
from gatviz.screens.context import Context
from gatviz.screens.equations import typeset_line
from gatviz.screens.notices import FEW_PAIRS
from gatviz.screens.screen import SCORES, Screen, Sheet, able_to
from gatviz.store.cache import NotReadyError
from gatviz.store.shipped import shipped_comparison

HINGE = (r"\max(0, e_{ik} + m - e_{ij})", r"= \max(0, @worse + @margin - @better)", "= @term")
NEED_SCORES = ("node", "layer", "draw", "untrained")  # A change of these needs other scores.

PYTHON = """\
# The class loss, after training. The graph loss also needs the scores of non-neighbours, which a
# run does not keep.
labels = gatviz.predictions(run).query("split in ['train', 'val']").set_index("node")["label"]
edges = gatviz.attention(run, {node!r}, layer={layer}, head={head})
classes, own = edges["source"].map(labels), labels.get({node!r})
same, other = edges[classes == own], edges[classes.notna() & (classes != own)]
terms = (other["score"].values + {margin!r} - same[["score"]].values).clip(min=0)  # [same, other]
print((terms == 0).sum(), "of", terms.size, "pairs meet the margin. Worst:", terms.max(initial=0))
"""

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context, usual_head=1, takes_mean=False)
    shown.facts["margins"] = _facts(context.trained.network_config)
    if shown.is_in_page:
        shown.parts["initial"] = _if_ready(context, lambda: _initial_part(context))
    else:
        shown.parts["samples"] = _scores_part(context, shown.subject, False)
        if context.state.is_untrained or not context.has_python:  # It costs a forward pass.
            shown.parts["initial"] = _scores_part(context, shown.subject, True)
    controls = [context.layer_choice(), context.head_choice(shown.subject.head, with_mean=False)]
    sheet = shown.sheet(context, Margins(shown.parts, shown.facts), controls)
    run, node, layer, head = shown.subject
    margin = margins.margins_of(run.network_config)["class"]
    sheet.python += PYTHON.format(node=run.graph.ids[node], layer=layer, head=head, margin=margin)
    sheet.in_browser += ("loss", "against", "draw", "untrained")
    if not shown.is_in_page:
        sheet.in_browser = tuple(name for name in sheet.in_browser if name not in NEED_SCORES)
    overall = context.section("overall", "How often are the margins met?", _overall)
    sheet.sections = [overall, *_when_it_helps()]
    return sheet


def _facts(config: Config) -> dict[str, Any]:
    weights = {"class": config.class_weight, "graph": config.graph_weight}
    terms = [
        rf" + {weight:g} \cdot L_\text{{{name}}}" for name, weight in weights.items() if weight
    ]
    return {
        "sizes": margins.margins_of(config),
        "usualSizes": margins.margins_of(preset("cgat")),
        "weights": weights,
        "hinge": [typeset_line(line)[0] for line in HINGE],
        "total": typeset_line(rf"L = L_\text{{cross-entropy}}{''.join(terms)}")[0],
    }


def _if_ready(context: Context, make: Callable[[], Part]) -> Part | None:
    """Return a part that the picture can do without for now, or None while it is being made."""
    try:
        return make()
    except NotReadyError:
        context.is_waiting = True
        return None


def _initial_part(context: Context) -> Part:
    rounded = context.ask(margins.initial_parameters, as_trained=True)
    content = {name: {"levels": x.view("u1"), "step": step} for name, (x, step) in rounded.items()}
    name = digest(*rounded, *(each for pair in rounded.values() for each in pair))
    return Part(name, lambda: content, is_lazy=True)


def _scores_part(context: Context, subject: Subject, is_untrained: bool) -> Part:
    """Return the chosen node's scores, for a run that the page does not run itself."""
    run, node, layer, _ = subject
    draw = context.state.draw
    found = context.ask(margins.node_scores, node, layer, draw, is_untrained)
    content = {
        "id": run.graph.ids[node],
        "layer": layer,
        "draw": draw,
        "scores": found.scores,
        "kept": found.kept,
        "negatives": [node_tag(run.graph, each) for each in found.negatives],
        "negativeScores": found.negative_scores,
    }
    return Part(digest(*content.values()), lambda: content)


def _overall(context: Context) -> tuple[str, Block]:
    after, before = (
        context.ask(margins.satisfied, context.layer, is_untrained, as_trained=True)
        for is_untrained in (False, True)
    )
    train, val = after["class", TRAIN], after["class", VAL]
    if train.pairs < FEW_PAIRS:
        answer = (
            f"With {count(train.pairs, 'usable pair')}, the class loss has next to nothing to work "
            "on: it needs training labels at both ends of an edge."
        )
    else:
        answer = (
            f"In layer {context.layer}, the class margin is met by {percent(train.by_margin, 0)} "
            f"of the pairs at training nodes, and by {percent(val.by_margin, 0)} at validation "
            "nodes. The gap is the part that does not carry over. The Training page asks the same "
            "of the weights, where the gap can be smaller."
        )
    if not is_constrained(context.trained.network_config):
        answer += " This run was trained with neither loss."
    sizes = margins.margins_of(context.trained.network_config)
    parts = {TRAIN: "training", VAL: "validation"}
    rows = [
        (f"{loss} ({sizes[loss]:g})", parts[part], before[loss, part], found)
        for (loss, part), found in sorted(after.items())
    ]
    caption = (
        "These figures are for all heads of the trained model, before your changes. A pair is in "
        "order if j has the higher score, by any amount."
    )
    return answer, Panel(templates.render("satisfied", rows=rows), caption, grows=False)


def _when_it_helps() -> list[Section]:
    """Return Ablation's table of the shipped results, under a sentence about C-GAT and GAT."""
    leads = [
        (row, step)
        for row in shipped_comparison()
        for step in row["differences"]
        if (step["model"], step["against"]) == ("C-GAT", "GAT")
    ]
    sentences = [
        _about_leads("beats", [(row, step) for row, step in leads if step["low"] > 0]),
        _about_leads("trails", [(row, step) for row, step in leads if step["high"] < 0]),
    ]
    return [
        replace(
            section,
            name="helps",
            title="When does C-GAT help?",
            answer=Sentence(" ".join([*filter(None, sentences), section.answer.text])),
        )
        for section in ablation.other_graphs()
        if isinstance(section.answer, Sentence)
    ]


def _about_leads(verb: str, leads: list[tuple[dict[str, Any], dict[str, Any]]]) -> str:
    if not leads:
        return ""
    clean = _listed([row["title"] for row, _ in leads if not row["noise"]])
    noisy = _listed([row["title"] for row, _ in leads if row["noise"]])
    cases = [clean and f"on clean {clean}", noisy and f"on {noisy} with false links"]
    sizes = [100 * abs(step["mean"]) for _, step in leads]
    points = " to ".join(dict.fromkeys(fixed(x, 1) for x in (min(sizes), max(sizes))))
    where = ", and ".join(filter(None, cases))
    return f"C-GAT {verb} GAT {where}, by {points} points of test accuracy."


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


SCREEN = Screen(
    view="margins",
    title="Margins",
    question="Do the right neighbours get the highest attention scores?",
    draw=draw,
    needs=(SCORES, able_to(Ability.SCORE_ANY_PAIR)),
)
