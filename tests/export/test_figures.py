"""A saved figure shows its description, and no text in it meets another."""

import warnings
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import gatviz
from gatviz.analysis.history import at_epoch
from gatviz.analysis.stale_cut import cut_layer_by_layer
from gatviz.draw import palette
from gatviz.draw.neighbourhood import neighbourhoods
from gatviz.draw.words import fixed, percent
from gatviz.export import fonts
from tests.graphs import make_graph, messy_graph, quick_run

ARABIC, CHINESE = "شبكات الانتباه", "图注意力网络"


@pytest.fixture(scope="module")
def noisy_run(cora):
    return quick_run(cora, noise=1)


def texts_of(picture):
    return [text.get_text() for text in picture.figure.axes[0].texts]


def named(name):
    return quick_run(replace(messy_graph(1), names=(name,) * 24))


def assert_apart(picture):
    figure = picture.figure
    renderer = FigureCanvasAgg(figure).get_renderer()
    axes = figure.axes[0]
    boxes = [(text.get_text(), text.get_window_extent(renderer)) for text in axes.texts]
    dots = [dot.get_window_extent(renderer) for dot in axes.patches if hasattr(dot, "radius")]
    assert boxes and dots
    for (one, box), (other, other_box) in combinations(boxes, 2):
        assert not box.overlaps(other_box), (one, other)
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
        is_numeral = text.isdigit() and any(dot.contains(*box.get_points().mean(0)) for dot in dots)
        assert box.count_overlaps(dots) == is_numeral, text
    assert all(figure.bbox.contains(*dot.min) and figure.bbox.contains(*dot.max) for dot in dots)
    # Only a number on its own white ground may lie on a line.
    bare = [text.get_window_extent(renderer) for text in axes.texts if not text.get_bbox_patch()]
    bare = [box for box in bare if not box.count_overlaps(dots)]
    for line in axes.lines:
        path = line.get_path().transformed(line.get_transform())
        assert not any(path.intersects_bbox(box, filled=False) for box in bare)


@pytest.mark.long
@pytest.mark.parametrize("hops", [1, 2])
def test_no_text_meets_another_or_a_node(noisy_run, gat_run, hops):
    for run in (noisy_run, gat_run):
        degrees = run.trace.edges.in_degree
        _, one_of_each = np.unique(degrees, return_index=True)
        for node in [*one_of_each[hops - 1 : 14 : 2], *one_of_each[-2:]]:
            assert_apart(gatviz.show(run, run.graph.ids[node], hops=hops))
    assert_apart(gatviz.show(noisy_run, ["35", "6213", "1033"], hops=hops))


@pytest.mark.parametrize("name", ["W" * 500, "Åg " * 90, ARABIC * 9, "two\nlines $x$"])
def test_awkward_titles_keep_apart(name):
    assert_apart(gatviz.show(named(name), ["7", "8", "23"]))


@pytest.mark.long
@pytest.mark.parametrize(("width", "hops"), [(2.5, 1), (3.3, 1), (3.3, 2), (6, 1), (7, 2)])
def test_nothing_overlaps_at_any_width(cora, noisy_run, gat_run, width, hops):
    rooted = quick_run(cora, "gat", root_weight=True, heads=1).named("A long name " * 3)
    heavy = gatviz.what_if(noisy_run, top_k=1)
    for run, node, versus in [
        (gat_run, "35", None),
        (noisy_run, "35", rooted),
        (heavy, "1033", gat_run),
        (rooted, "49660", heavy),
    ]:
        assert_apart(gatviz.show(run, node, 2, hops=hops, versus=versus, width=width))


@pytest.mark.parametrize("name", ["W" * 500, "Åg i " * 90])
def test_long_titles_fit_a_column_and_end_in_an_ellipsis(name):
    run = named(name)
    picture = gatviz.show(run, "7", versus=run.named("Other"), width=3.3)
    assert_apart(picture)
    sources = len(gatviz.attention(run, "7", 1, 1)) - 1
    assert sum(text.endswith("…") for text in texts_of(picture)) == sources + 1  # and the heading


def test_a_figure_for_a_column_has_both_runs_and_their_predictions_but_no_caption():
    graph = messy_graph(1)
    runs = {"epoch 5": quick_run(graph, "gat"), "epoch 50": quick_run(graph, "gcn")}
    early, late = (run.named(name) for name, run in runs.items())
    picture = gatviz.show(early, "7", versus=late, width=3.3)
    texts = texts_of(picture)
    assert picture.figure.get_figwidth() == pytest.approx(3.3)
    assert b"/MediaBox [ 0 0 237.6 " in picture.as_bytes("pdf")
    assert min(text.get_fontsize() for text in picture.figure.axes[0].texts) >= 7
    for name, run in runs.items():
        predicted = run.trace.predicted[7]
        said = f"{graph.classes[predicted]}, {percent(run.trace.probabilities[7, predicted])}"
        assert name in texts and said in " ".join(texts)
        assert {*map(fixed, gatviz.attention(run, "7", 1, "mean").weight)} <= {*texts}
    assert "layer 1" not in " ".join(texts) and "layer 1" in repr(picture)


def test_a_stale_prediction_is_not_printed():
    run = quick_run(messy_graph(1), "gat")
    assert "Predicts" in " ".join(texts_of(gatviz.show(run, "7")))
    assert "Predicts" not in " ".join(texts_of(gatviz.show(cut_layer_by_layer(run, 1), "7")))


def test_a_self_loop_of_weight_1_has_a_hole():
    picture = gatviz.show(quick_run(messy_graph(1)), "23")
    loop = picture.figure.axes[0].lines[0]
    assert "1.000" in texts_of(picture) and np.ptp(loop.get_xdata()) > 4 * loop.get_linewidth()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"width": 240}, "in inches"),
        ({"width": "3.3"}, "in inches"),
        ({"width": float("nan")}, "in inches"),
        ({"versus": "gat"}, "takes a Run"),
    ],
)
def test_a_wrong_width_or_other_run_is_refused(arguments, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.show(named("A"), "7", **arguments)


def test_a_run_on_other_nodes_is_refused(gat_run):
    with pytest.raises(gatviz.InputError, match="their nodes differ"):
        gatviz.show(named("A"), "7", versus=gat_run)


def test_a_hub_has_a_dozen_numbers_and_a_fringe_with_the_rest(gat_run):
    texts = texts_of(gatviz.show(gat_run, "35", head=1))
    table = gatviz.attention(gat_run, "35", 1, 1)
    loop, others = (table.query(f"source {sign} '35'")["weight"] for sign in ("==", "!="))
    strongest = others.nlargest(12)
    numbers = [text for text in texts if text.startswith("0.")]
    assert sorted(numbers) == sorted(map(fixed, [*loop, *strongest]))
    assert f"156 more neighbours: total weight {fixed(others.sum() - strongest.sum())}" in texts
    assert texts.count("cites it") + texts.count("cited by it") == 12
    assert texts[-1] == "GAT on Cora, 30 epochs: layer 1, head 1."


def test_false_and_dropped_links_are_marked(noisy_run):
    picture = gatviz.show(noisy_run, "1033", head=1)
    table = gatviz.attention(noisy_run, "1033", 1, 1)
    assert list(table.columns)[-1] == "added" and len(table) <= 13
    assert texts_of(picture).count("✕ false") == table["added"].sum() > 0
    dashed = [line for line in picture.figure.axes[0].lines if line.is_dashed()]
    assert {line.get_color() for line in dashed} == {palette.GREY}
    assert len(dashed) == (~table["kept"]).sum() + 1  # and the legend's


def test_the_legend_has_every_colour_that_is_drawn(gat_run):
    picture = gatviz.show(gat_run, "35")
    (hood,) = neighbourhoods(picture.subjects)
    names = dict(zip(palette.class_colours(7), gat_run.graph.classes, strict=True))
    assert {names[colour] for colour in hood.fringe.colours} <= set(texts_of(picture))


def test_the_remark_says_what_kind_of_weights_they_are():
    graph = messy_graph(1)
    attending = quick_run(graph)
    for run, node, remark in [
        (quick_run(graph, "gcn"), "7", "Fixed weights need not sum to 1"),
        (quick_run(graph, top_k=1, renormalize=False), "7", "not renormalised"),
        (quick_run(graph, self_loops=False), "23", "No edge leads into it"),
        (at_epoch(attending, 0), "7", "attention weight"),
    ]:
        assert remark in " ".join(texts_of(gatviz.show(run, node)))


def test_png_and_the_figure_itself(tmp_path):
    picture = gatviz.show(quick_run(make_graph([[0, 1]], [0, 1, 0, 1])), "0")
    picture.save(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes() == picture._repr_png_()
    assert picture._repr_png_().startswith(b"\x89PNG")
    assert isinstance(picture.figure, Figure)
    picture.figure.suptitle("My own title")
    assert b"My own title" in picture.as_bytes("svg")


def test_a_missing_font_is_named_once(monkeypatch):
    monkeypatch.setattr(fonts, "installed_fonts", list)
    run = named(CHINESE)
    with pytest.warns(gatviz.InputWarning, match="Install Noto Sans CJK SC") as caught:
        gatviz.show(run, "7").as_bytes("png")
    assert len(caught) == 1


def test_an_installed_font_is_found_for_letters_that_the_usual_one_lacks(monkeypatch):
    other = fonts.findfont("STIXGeneral")  # it comes with matplotlib, and has script capitals
    monkeypatch.setattr(fonts, "installed_fonts", lambda: [other])
    run = named("\N{MATHEMATICAL SCRIPT CAPITAL A}")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        figure = gatviz.show(run, "7").figure
        FigureCanvasAgg(figure).draw()  # matplotlib would warn of a missing letter
    assert figure.axes[0].texts[0].get_family() == [fonts.USUAL, "STIXGeneral"]


@pytest.mark.skipif(not fonts.SHAPES_TEXT, reason="this matplotlib does not shape text")
def test_arabic_letters_are_joined():
    found = fonts.Fonts([ARABIC])
    word = ARABIC.split()[0]
    assert not found.doubts
    assert found.width(word, 10) < 0.8 * sum(found.width(letter, 10) for letter in word)


def test_a_matplotlib_that_cannot_join_arabic_is_named(monkeypatch):
    monkeypatch.setattr(fonts, "SHAPES_TEXT", False)
    run = named(ARABIC)
    with pytest.warns(gatviz.InputWarning, match="matplotlib 3.11"):
        gatviz.show(run, "7")
