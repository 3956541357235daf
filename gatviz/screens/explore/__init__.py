"""One node's attention weights and the words behind them, with edits and a replay of training."""

from gatviz.analysis.finders import resisted_links, trusted_links
from gatviz.analysis.neighbours import Subject, at_epoch
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.data.splits import VAL
from gatviz.draw.blocks import Block, Button, Explorer, Menu, Sentences, Slider, Toggle
from gatviz.draw.html import change
from gatviz.draw.words import accuracy_text
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.explore.own_paper import add_own_paper
from gatviz.screens.screen import SCORES, Screen, Sheet

SECONDS_AN_EPOCH = 0.35


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context, with_vectors=True)
    if node_view.is_replaying(context):
        return _replay(context, shown)
    if shown.is_in_page:
        add_own_paper(context, shown)
    controls: list[Block] = [context.layer_choice(), context.head_choice(context.head())]
    if SCORES.is_met(context.trained):
        controls.append(node_view.k_slider(context))
    controls += [node_view.modes(), _more(context)]
    sheet = shown.sheet(context, Explorer(shown.parts, shown.facts), controls)
    sheet.in_browser += ("at",)
    return sheet


def _replay(context: Context, shown: node_view.Shown) -> Sheet:
    run, epoch = context.trained, context.state.epoch
    assert epoch is not None
    leave = Button("Leave the replay", ["epoch="])
    controls = [context.layer_choice(), _epoch_slider(run), node_view.modes(), leave]
    sheet = shown.sheet(context, Explorer(shown.parts, shown.facts, _epochs(run)), controls)
    sheet.subject = Subject(at_epoch(run, epoch), context.nodes[0], context.layer, MEAN)
    sheet.python, sheet.why_no_python = "", "Python offers no earlier epoch."
    return sheet


def _more(context: Context) -> Menu:
    run = context.trained
    about = "Also show whom each neighbour attends to."
    tools: list[Button | Toggle] = [Toggle("The second hop", "hops=2&list=&map=", "hops=", about)]
    if context.has_python and not context.is_live:
        if len(run.snapshots) < 2:
            reason = "This run is too large or too short to keep snapshots."
            tools.append(Button("Replay its training", help=reason))
        else:
            tools.append(Button("Replay its training", ["at=&epoch=0"]))
    if run.trace.edges.added.any() and not context.what_if.change(run):
        tools += _false_link_buttons(run, context.layer, context.head())
    return Menu("More", tools)


def _epoch_slider(run: Run) -> Slider:
    options = {str(epoch): str(epoch) for epoch in sorted(run.snapshots)}
    about = "The mean of the heads after this many epochs. Epoch 0 is before training."
    return Slider("Epoch", "epoch", options, "0", about, SECONDS_AN_EPOCH)


def _epochs(run: Run) -> Sentences:
    texts = {"0": "Before training, attention comes from random weights."}
    for epoch in sorted(run.snapshots.keys() - {0}):
        accuracy = accuracy_text(run.history["val_accuracy"][epoch - 1], run.num_nodes_in(VAL))
        texts[str(epoch)] = (
            f"After epoch {epoch}, validation accuracy is {accuracy}. "
            f"Epoch {run.best_epoch} is the one kept."
        )
    return Sentences("epoch", texts, "0")


@derived
def _false_link_buttons(run: Run, layer: int, head: Head = MEAN) -> list[Button]:
    ids, edges, buttons = run.graph.ids, run.trace.edges, []
    finders = {"A false link it resists": resisted_links, "One that fools it": trusted_links}
    for label, finder in finders.items():
        try:
            ends = [(edges.target[row], edges.source[row]) for row in finder(run, layer, head)]
        except InputError as error:
            buttons.append(Button(label, help=str(error)))
        else:
            changes = [change(node=ids[node], source=ids[source]) for node, source in ends]
            buttons.append(Button(label, changes, "Press again for another."))
    return buttons


SCREEN = Screen(
    view="explore",
    title="Explore",
    question="Which neighbours does this {noun} attend to?",
    draw=draw,
    is_live=True,
)
