"""One node's weights and the words behind them, with what-if cuts and a replay of training."""

from gatviz.analysis.finders import resisted_links, trusted_links
from gatviz.analysis.neighbours import Subject, at_epoch
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.derived import derived
from gatviz.draw.blocks import Block, Button, Sentences, Slider, Toggle
from gatviz.draw.html import change
from gatviz.draw.words import percent
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.screens import explorer
from gatviz.screens.context import Context
from gatviz.screens.explore.what_if import what_if_panel
from gatviz.screens.screen import OWN_NETWORK, SCORES, Screen, Sheet

SECONDS_AN_EPOCH = 0.35


def draw(context: Context) -> Sheet:
    if explorer.is_replaying(context):
        return _replay(context)
    trained, layer = context.trained, context.layer
    controls: list[Block] = [context.layer_choice(), context.head_choice(context.head())]
    if SCORES.is_met(trained):
        controls.append(explorer.k_slider(context))
    controls += _tools(context)
    if trained.trace.edges.added.any():
        controls += _false_link_buttons(trained, layer, context.head())
    aside = None
    if context.state.at == "what-if":
        aside = context.later(lambda: what_if_panel(context))
    subject = explorer.subject(context)
    body = explorer.explorer(context, aside=aside)
    return Sheet("", body, controls, subject=subject, python=explorer.python(context, subject))


def _replay(context: Context) -> Sheet:
    run, epoch = context.trained, context.state.epoch
    assert epoch is not None
    return Sheet(
        "",
        explorer.explorer(context, aside=_epochs(run)),
        [context.layer_choice(), _epoch_slider(run), *_tools(context)],
        subject=Subject(at_epoch(run, epoch), context.nodes[0], context.layer, MEAN),
        why_no_python="Python offers no earlier epoch.",
    )


def _tools(context: Context) -> list[Block]:
    run = context.trained
    tools: list[Block] = [
        Toggle("2 hops", "hops=2", "hops=", "Also show whom each neighbour listens to."),
        explorer.map_toggle(),
    ]
    if not context.has_python or context.is_live:
        return tools
    if OWN_NETWORK.is_met(run):
        about = "Cut or add links, with the trained weights frozen."
        tools.append(Toggle("What if", "at=what-if&epoch=", "at=", about))
    else:
        tools.append(Button("What if", help=OWN_NETWORK.reason))
    if len(run.snapshots) < 2:
        tools.append(Button("Replay", help="This run is too large or too short to keep snapshots."))
    elif explorer.is_replaying(context):
        tools.append(Button("Replay", ["epoch="], is_pressed=True))
    else:
        about = "Watch the weights change while it learns."
        tools.append(Button("Replay", ["at=&epoch=0"], about, is_pressed=False))
    return tools


def _epoch_slider(run: Run) -> Slider:
    options = {str(epoch): str(epoch) for epoch in sorted(run.snapshots)}
    about = "The mean of the heads after this many epochs. Epoch 0 is before training."
    return Slider("Epoch", "epoch", options, "0", about, SECONDS_AN_EPOCH)


def _epochs(run: Run) -> Sentences:
    texts = {"0": "Before training, attention comes from random weights."}
    for epoch in sorted(run.snapshots.keys() - {0}):
        accuracy = percent(run.history["val_accuracy"][epoch - 1])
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
    question="Whom does this {noun} listen to, and why?",
    draw=draw,
    is_live=True,
    in_browser=explorer.IN_BROWSER,
)
