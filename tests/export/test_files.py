import io
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

import gatviz
from gatviz.export import files
from tests.graphs import messy_graph, quick_run

AWKWARD = ("=1+1", "@home", "-5", "007", "$a_b$ <i>&")


@pytest.fixture(scope="module")
def run():
    graph = messy_graph(1)
    return quick_run(replace(graph, ids=AWKWARD + graph.ids[5:], classes=("+a", "b", "c")))


def test_the_csv_holds_the_weights_and_no_formula(run):
    table = pd.read_csv(io.BytesIO(files.attention_csv(run)), dtype={"source": str})
    assert list(table["weight"]) == pytest.approx(list(gatviz.attention(run)["weight"]))
    assert {"'=1+1", "'@home", "-5", "007"} <= set(table["source"])
    assert "'+a" in set(pd.read_csv(io.BytesIO(files.predictions_csv(run)))["label"])


def test_the_graphml_holds_the_chosen_heads_weights(run):
    network = nx.read_graphml(io.BytesIO(files.graphml(run, 1, 2)))
    table = gatviz.attention(run, layer=1, head=2)
    assert network.number_of_edges() == len(table)
    for row in table.itertuples():
        assert network[row.source][row.target]["weight"] == pytest.approx(row.weight)


def test_the_sample_files_load_to_the_blackboard_graph(tmp_path):
    board = gatviz.load("blackboard")
    (tmp_path / "nodes.csv").write_bytes(files.nodes_csv(board))
    (tmp_path / "edges.csv").write_bytes(files.edges_csv(board))
    graph = gatviz.load(*tmp_path.glob("*.csv"))
    assert (graph.ids, graph.num_links) == (board.ids, board.num_links)
    assert (graph.features == board.features).all()
    assert (graph.public_splits == board.public_splits).all()


def test_the_vector_figure_has_real_text_and_is_the_same_each_time(run):
    svg, again = (gatviz.show(run, AWKWARD[-1], head=1).as_bytes("svg") for _ in range(2))
    assert svg == again
    texts = {"".join(x.itertext()) for x in ElementTree.fromstring(svg).findall(".//{*}text")}
    assert f"Node {AWKWARD[-1]}" in texts
    heard = gatviz.attention(run, AWKWARD[-1], 1, 1).query("kept")
    assert {f"{weight:.3f}" for weight in heard["weight"]} <= texts


def test_a_hub_saves_as_pdf(cgat_run, tmp_path):
    gatviz.show(cgat_run, ["35", "6213"], layer=2, hops=2).save(file := tmp_path / "hub.PDF")
    assert file.read_bytes().startswith(b"%PDF") and b"/Font" in file.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "name", "cause"),
    [
        ({"nodes": "nobody"}, "a.svg", "'nobody'"),
        ({"nodes": []}, "a.svg", "from 1 to 12 nodes"),
        ({"nodes": "007", "layer": 3}, "a.svg", "layer"),
        ({"nodes": "007"}, "a.jpg", "must end in"),
        ({"nodes": "007"}, "nowhere/a.svg", "cannot be written"),
    ],
)
def test_show_names_the_cause(run, tmp_path, arguments, name, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.show(run, **arguments).save(tmp_path / name)
