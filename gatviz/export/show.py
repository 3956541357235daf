"""`gatviz.show`: a picture of some nodes' attention, for a notebook or a file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gatviz.analysis.comparison import matching_layer, require_same_nodes
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, Head, checked_head, checked_layer
from gatviz.config import has_scores
from gatviz.data import disk
from gatviz.data.entries import presets_on
from gatviz.data.graph import UNLABELLED
from gatviz.draw.neighbourhood import neighbourhoods
from gatviz.draw.words import class_name, node_title, percent
from gatviz.errors import InputError, quoted, warn_of
from gatviz.export.drawing import POINTS, Drawing, Group, Key, Panel, lay_out, legend
from gatviz.export.page import page_of
from gatviz.runs.names import full_name, name_of, names_apart
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:  # matplotlib takes a second to import, and the app imports this module
    from matplotlib.figure import Figure

    from gatviz.export.fonts import Fonts

MAX_NODES = 12
LEAST_WIDTH, MAX_WIDTH = 2.5, 30  # in inches
KINDS = ("html", "svg", "pdf", "png")


@dataclass(frozen=True, repr=False)
class Picture:
    """A picture that displays itself in Jupyter. Its public parts are `save` and `figure`."""

    subjects: list[Subject]  # the first node, under each run
    nodes: list[int]
    hops: int
    caption: str  # names the runs; the layer and head follow it
    width: float | None = None  # in inches
    shows_prediction: bool = True

    def save(self, path: str | PathLike[str]) -> None:
        """Write an interactive page (.html) or a figure (.svg, .pdf, .png)."""
        content = self.as_bytes(Path(path).suffix.lower().lstrip("."))
        with disk.saving(path) as file:
            file.write(content)

    @cached_property
    def figure(self) -> "Figure":
        """The matplotlib Figure.

        Your changes to it are saved in every format except the web page.
        """
        from gatviz.export.paper import figure_of

        caption = "" if self.width else self._whole_caption  # a paper sets its own
        return figure_of(self._drawing, self._keys, caption, self._fonts)

    def as_bytes(self, kind: str) -> bytes:
        if kind not in KINDS:
            raise InputError(
                f"The file name must end in .html, .svg, .pdf or .png, not {quoted(kind)}."
            )
        if kind == "html":
            return page_of(self._drawing, self._keys, self._whole_caption).encode()
        from gatviz.export.paper import file_of

        return file_of(self.figure, kind)

    @property
    def doubts(self) -> list[str]:
        """Warnings about text that this machine's fonts cannot draw."""
        return self._fonts.doubts

    def __repr__(self) -> str:
        return f"<gatviz picture: {self._whole_caption}>"

    def _repr_html_(self) -> str:
        page = escape(self.as_bytes("html").decode())
        return (
            f'<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="620" '
            'style="border: 0"></iframe>'
        )

    def _repr_png_(self) -> bytes:
        """Return a still picture, for a viewer such as GitHub that runs no scripts."""
        return self.as_bytes("png")

    @property
    def _whole_caption(self) -> str:
        return f"{self.caption}: {' beside '.join(dict.fromkeys(map(_place, self.subjects)))}."

    @cached_property
    def _groups(self) -> list[Group]:
        graph, groups = self.subjects[0].run.graph, []
        # A recording may number the classes in its own way, but a node keeps one colour.
        like_first = [
            replace(run, graph=replace(run.graph, labels=graph.labels, classes=graph.classes))
            if run.graph.classes != graph.classes
            else run
            for run, *_ in self.subjects
        ]
        for node in self.nodes:
            drawn = [
                Subject(run, node, *x[2:]) for run, x in zip(like_first, self.subjects, strict=True)
            ]
            panels = [
                Panel(neighbourhood, name, self._prediction(subject.run, node), _is_fixed(subject))
                for neighbourhood, name, subject in zip(
                    neighbourhoods(drawn, self.hops),
                    _names(self.subjects),
                    self.subjects,
                    strict=True,
                )
            ]
            groups.append(Group(node_title(graph, node), panels))
        return groups

    def _prediction(self, run: Run, node: int) -> str:
        if not (self.shows_prediction and run.has_classes) or run.trace.is_stale:
            return ""
        label, predicted = run.graph.labels[node], run.trace.predicted[node]
        verdict = "" if label == UNLABELLED else " (right)" if label == predicted else " (wrong)"
        probability = percent(run.trace.probabilities[node, predicted])
        return f"Predicts {class_name(run.graph, predicted)}, {probability}{verdict}"

    @property
    def _panels(self) -> list[Panel]:
        return [panel for group in self._groups for panel in group.panels]

    @property
    def _keys(self) -> list[Key]:
        return legend(self._panels, self.subjects[0].run.graph)

    @cached_property
    def _fonts(self) -> "Fonts":
        from gatviz.export.fonts import Fonts

        texts = [self.caption, *(x.heading for x in self._groups), *(x.text for x in self._keys)]
        for neighbourhood, name, prediction, _ in self._panels:
            texts += [name, prediction, *(arrow.source.name for arrow in neighbourhood.arrows)]
        return Fonts(texts)

    @cached_property
    def _drawing(self) -> Drawing:
        return lay_out(self._groups, self._fonts, self.width and self.width * POINTS)


def _place(subject: Subject) -> str:
    """Return the subject's layer and head in words, such as "layer 1, head 2"."""
    run, _, layer, head = subject
    heads = run.trace.layers[layer - 1].heads
    if heads == 1:
        return f"layer {layer}"
    return f"layer {layer}, " + (f"mean of {heads} heads" if head == MEAN else f"head {head}")


def _names(subjects: list[Subject]) -> list[str]:
    """Return the name over each run's panel. A run alone has one only if the user named it."""
    runs = [subject.run for subject in subjects]
    if len(runs) == 1:
        return [str(name_of(runs[0])) if runs[0].name else ""]
    ours = next((run for run in runs if run.config), runs[0])
    names = names_apart(presets_on(ours.graph), [run.header for run in runs])
    if len({subject.layer for subject in subjects}) == 1:
        return names
    return [f"{name}, layer {x.layer}" for name, x in zip(names, subjects, strict=True)]


def _is_fixed(subject: Subject) -> bool:
    """Return whether the weights are fixed, as a GCN's are.

    The config decides if there is one, because the trace of an earlier epoch has no scores either.
    """
    if subject.run.config:
        return not has_scores(subject.run.config)
    return not subject.run.trace.layers[subject.layer - 1].has_scores


def show(
    run: Run,
    nodes: str | Iterable[str],
    layer: int = 1,
    head: Head = MEAN,
    hops: int = 1,
    versus: Run | None = None,
    width: float | None = None,
) -> Picture:
    """Draw the neighbourhood of one node or several, with its attention weights and prediction.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        nodes: One id, or up to 12.
        layer: Counted from 1.
        head: Counted from 1, or "mean".
        hops: With 2, each neighbour's own strongest sources are drawn too.
        versus: Another run on the same nodes, to draw beside this one. If the two differ in
            depth, the last layer of one stands beside the last layer of the other.
        width: In inches, such as 3.3 for a column of a paper. The type keeps its size, and the
            figure has no caption.
    """
    require_run(run, "show")
    many = isinstance(nodes, Iterable) and not isinstance(nodes, str)
    targets = list(dict.fromkeys(map(run.graph.index, nodes if many else [nodes])))
    if not 1 <= len(targets) <= MAX_NODES:
        raise InputError(f"Choose from 1 to {MAX_NODES} nodes, not {len(targets)}.")
    if hops not in (1, 2):
        raise InputError(f"hops must be 1 or 2, not {quoted(hops)}.")
    if width is not None and not (isinstance(width, Real) and LEAST_WIDTH <= width <= MAX_WIDTH):
        raise InputError(
            f"width is in inches, from {LEAST_WIDTH} to {MAX_WIDTH}, not {quoted(width)}."
        )
    layer = checked_layer(run, layer)
    subjects = [Subject(run, targets[0], layer, checked_head(run, layer, head))]
    if versus is not None:
        require_run(versus, "show(versus=)")
        require_same_nodes(run, versus)
        layer = matching_layer(layer, run, versus)
        subjects.append(Subject(versus, targets[0], layer, checked_head(versus, layer, head)))
    caption = " beside ".join(full_name(subject.run) for subject in subjects)
    picture = Picture(subjects, targets, hops, caption, width)
    warn_of(picture.doubts)
    return picture
