"""One edge in the model's equations, one node's sums, and a small network's matrices."""

import numpy as np

from gatviz.analysis.neighbours import Subject
from gatviz.data.derived import derived
from gatviz.data.scaling import dense
from gatviz.draw.blocks import Arithmetic, Panel, Section, Sentence
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.networks import layer_parameters
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.runs.trace import LayerTrace
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet, able_to

FULL_UP_TO = 12  # nodes, and rows and columns of W
MATRICES = {"w": "W", "w_target": "W′", "w_root": "W_root"}
VECTORS = {"a": "a", "a_target": "a, target half", "a_source": "a, source half", "bias": "b"}

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context, usual_head=1, takes_mean=False, with_vectors=True)
    run, _, _, head = shown.subject
    layers = range(1, len(run.trace.layers) + 1)
    shown.facts["scales"] = [_scale(run, layer) for layer in layers]
    shown.facts["destinations"] = [_destination(run, layer) for layer in layers]
    controls = [
        context.layer_choice(),
        context.head_choice(head, with_mean=False),
        node_view.modes(with_map=False, list_label="Sums"),
    ]
    sheet = shown.sheet(context, Arithmetic(shown.parts, shown.facts), controls)
    if not context.what_if.change(context.trained):
        sheet.sections = _matrices(shown.subject)
    return sheet


def _parameters(subject: Subject) -> dict[str, np.ndarray]:
    """Return one head's parameters as the equations use them: [C], or [C, inputs] for a matrix.

    The network stores each matrix the other way round, since it computes h W for rows h.
    """
    run, _, layer, _ = subject
    trace, head = run.trace.layers[layer - 1], subject.one_head - 1
    return {
        name: _of_head(trace, array if name in MATRICES else array.ravel(), head).T
        for name, array in layer_parameters(run, layer).items()
    }


def _of_head(trace: LayerTrace, outputs: np.ndarray, head: int) -> np.ndarray:
    """Cut one head's [..., C] out of [..., width]. Heads that are averaged share all of it."""
    channels = trace.z.shape[2]
    start = head * channels if outputs.shape[-1] > channels else 0
    return outputs[..., start : start + channels]


def _destination(run: Run, layer: int) -> str:
    if layer == len(run.trace.layers):
        if run.network_config.dense_ends:
            return (
                "The output layer and a softmax turn all heads' results into class probabilities."
            )
        return "The last row's softmax gives the class probabilities."
    if run.trace.layers[layer - 1].heads == 1:
        return f"The result goes to layer {layer + 1}."
    return f"The result joins the other heads' and goes to layer {layer + 1}."


def _matrices(subject: Subject) -> list[Section]:
    """Show W, a, b, the inputs and z in full, if they are small enough to check by hand."""
    run, _, layer, _ = subject
    graph, trace, head = run.graph, run.trace.layers[layer - 1], subject.one_head - 1
    x = run.trace.entry if layer == 1 else run.trace.layers[layer - 2].hidden
    if max(*(graph.features if x is None else x).shape, trace.z.shape[2]) > FULL_UP_TO:
        return []
    if x is None:
        x = run.network_input
    columns = {"h": dense(x), "z = W h": trace.z[:, head]}
    if trace.z_target is not None:
        columns["W′ h"] = trace.z_target[:, head]
    if trace.root is not None:
        columns["W_root h"] = _of_head(trace, trace.root, head)
    labels, found = MATRICES | VECTORS, _parameters(subject)
    names = [name for name in dict.fromkeys([*labels, *found]) if name in found]
    weights = {labels.get(name, name): np.atleast_2d(found[name]) for name in names}
    nodes = [node_tag(graph, node) for node in range(graph.num_nodes)]
    html = templates.render(
        "matrices", weights=weights, nodes=nodes, columns=columns, scale=_scale(run, layer)
    )
    answer = Sentence(
        "The numbers above follow from these. Each row of W, times h, gives one entry of z."
    )
    return [Section("matrices", "What does this head work with?", answer, Panel(html, grows=False))]


@derived
def _scale(run: Run, layer: int) -> float:
    """Return one colour scale for the whole layer, whichever node and head are chosen."""
    sample = run.trace.layers[layer - 1].z[:: 1 + run.graph.num_nodes // 2000]
    return float(f"{np.quantile(abs(sample), 0.99):.1g}") or 1.0


SCREEN = Screen(
    view="arithmetic",
    title="Arithmetic",
    question="Where does an attention weight come from?",
    draw=draw,
    needs=(able_to(Ability.SHOW_ARITHMETIC),),
    is_live=True,
)
