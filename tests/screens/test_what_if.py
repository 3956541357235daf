"""What the pages that Python draws say of K, of edits and of a paper of one's own."""

import pytest

import gatviz
from gatviz.analysis.top_k import k_effect
from gatviz.draw.words import fixed
from gatviz.export.menu import file_for
from tests.graphs import messy_graph, quick_run
from tests.screens.pages import BOARD, CORA, in_view, visit

PAPER = "?node=yours&edit=paper,Mine,genetic%20network&edit=add,35,yours"


@pytest.mark.parametrize("view", ["explore", "trust"])
def test_a_gcn_runs_again_after_an_edit(view):
    shown = visit(in_view(view), BOARD, "?preset=gcn&epochs=20&edit=cut,Gull,Gull")
    assert "cannot run again" not in shown.notices
    assert ("validation accuracy" in shown.page.sheet.drawn) == (view == "trust")
    assert b"Gull" in file_for("predictions.csv", shown.context, shown.page)


def test_faithfulness_shows_ones_own_paper():
    shown = visit(in_view("trust"), CORA, PAPER)
    table = gatviz.influence(shown.context.run, "yours")
    assert shown.cells(".card .title") == ["Mine"]
    assert shown.cells(".influence .weight")[:2] == [fixed(x) for x in table.influence[:2]]
    assert "no seed was trained with your paper" in shown.text
    assert b"Mine" in file_for("neighbourhood.svg", shown.context, shown.page)

    assert "They lack your paper" in shown.go("page=compare&view=models").notices


def test_a_head_that_is_off_is_not_blamed_on_top_k():
    run = gatviz.what_if(quick_run(messy_graph(1), "gat"), drop_heads=[(1, 2)])
    assert k_effect(run)[1::2] == (1, 0)  # every edge is kept, and no node loses any
    for head, words in ((2, "This head is switched off"), ("mean", "a head is switched off")):
        picture = gatviz.show(run, "7", 1, head).as_bytes("html").decode()
        assert words in picture and "dropped" not in picture and "renormalised" not in picture
