"""An edge of weight 0 is no edge, and a negative weight is refused, in every format."""

import io
import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
from scipy import io as scipy_io
from scipy import sparse
from torch_geometric.data import Data

import gatviz
from gatviz.data.weights import has_ignored_weights
from tests.reading.samples import notes_of

NODES = {"n.csv": "id,class\n0,a\n1,a\n2,b\n3,b\n"}
PAIRS = np.array(list(combinations(range(4), 2)))  # a path takes the first, fourth and last


def table(weights, header="source,target,weight\n", gap=","):
    rows = (gap.join(map(str, [*pair, x])) for pair, x in zip(PAIRS, weights, strict=True))
    return NODES | {"e.csv": header + "\n".join(rows)}


def network(weights):
    graph = nx.Graph()
    graph.add_nodes_from((n, {"class": "aabb"[n]}) for n in range(4))
    graph.add_weighted_edges_from(zip(*PAIRS.T.tolist(), map(float, weights), strict=True))
    return graph


def saved(save, *values, **named):
    save(stream := io.BytesIO(), *values, **named)
    return stream.getvalue()


def pajek(weights):
    rows = "".join(f"{a + 1} {b + 1} {x}\n" for (a, b), x in zip(PAIRS, weights, strict=True))
    return {"g.net": f"*Vertices 4\n*Edges\n{rows}", "g.clu": "*Vertices 4\n1\n1\n2\n2\n"}


def matrix(weights):
    return nx.to_numpy_array(network(weights))


FORMS = {
    "table": table,
    "Gephi's table": lambda x: table([f"Undirected,{n}" for n in x], "Source,Target,Type,Weight\n"),
    "decimal commas": lambda x: table([f"{n},0" for n in x], "from;to;Edge weight\n", ";"),
    "another name": lambda x: table(x, "source,target,are_friends\n"),
    "no header": lambda x: table(x, "", " "),
    "GraphML": lambda x: {"g": "\n".join(nx.generate_graphml(network(x)))},
    "GEXF": lambda x: {"g": "\n".join(nx.generate_gexf(network(x)))},
    "GML": lambda x: {"g": "\n".join(nx.generate_gml(network(x)))},
    "JSON": lambda x: {"g": json.dumps(nx.node_link_data(network(x)))},
    "Pajek": pajek,
    "matrix": lambda x: NODES | {"m.csv": pd.DataFrame(matrix(x)).to_csv()},
    "Matrix Market": lambda x: NODES | {"m": saved(scipy_io.mmwrite, sparse.coo_array(matrix(x)))},
    "npz, adjacency": lambda x: {"g": saved(np.savez, adj=matrix(x), y=[0, 0, 1, 1])},
    "npz, edges": lambda x: {"g": saved(np.savez, edges=PAIRS, edge_weight=x, y=[0, 0, 1, 1])},
}


@pytest.fixture(params=[*FORMS, "networkx", "PyG"])
def weighted(request, load):
    def weighted(weights):
        if request.param == "PyG":
            return gatviz.from_pyg(pyg_pairs(edge_weight=weights))
        if request.param == "networkx":
            return gatviz.load(network(weights))
        return load(FORMS[request.param](weights))

    return weighted


def test_a_weight_of_zero_is_no_edge_and_other_weights_are_known_to_be_ignored(weighted):
    for last, is_ignored in ((1, False), (3, True)):
        graph = weighted([1, 0, 0, 1, 0, last])
        assert set(map(tuple, np.sort(graph.links.T).tolist())) == {(0, 1), (1, 2), (2, 3)}
        assert has_ignored_weights(graph) == is_ignored


def pyg_pairs(**values):
    values = {"y": [0, 0, 1, 1], "edge_index": PAIRS.T} | values
    return Data(**{key: torch.tensor(x) for key, x in values.items()})


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"edge_weight": [1, 2, 1, 2, 1, 2]}, "edge_weight is not used"),
        ({"edge_weight": np.eye(6, 2)}, "not used .*: 'edge_weight'"),
        ({"edge_attr": [0, 2, 1, 2, 1, 2]}, "not used .*: 'edge_attr'"),
        ({"edge_attr": np.eye(6, 3), "since": range(6)}, "not used .*: 'edge_attr', 'since'"),
    ],
)
def test_from_pyg_says_which_edge_values_it_drops(values, words):
    with pytest.warns(gatviz.InputWarning, match=words) as raised:
        graph = gatviz.from_pyg(pyg_pairs(**values))
    assert [str(each.message) for each in raised] == list(graph.notes)
    assert (graph.num_links, graph.doubts, raised[0].filename) == (6, (), __file__)


@pytest.mark.filterwarnings("error::gatviz.InputWarning")
def test_from_pyg_is_silent_if_the_edges_lose_nothing(cora):
    ring = {"edge_index": [[0, 1, 2, 3], [1, 2, 3, 0]], "age": [5, 6, 7, 9]}  # as many as nodes
    for data in (pyg_pairs(), pyg_pairs(edge_weight=[1] * 6), pyg_pairs(**ring), cora.to_pyg()):
        assert gatviz.from_pyg(data).notes == ()
    six_by_chance = pyg_pairs(x=np.ones((4, 6))).update({"feature_names": list("abcdef")})
    assert gatviz.from_pyg(six_by_chance).notes == ()


def test_a_negative_weight_is_refused(weighted):
    with pytest.raises(gatviz.InputError, match=r"negative weight -2\..*the rows.*the column"):
        weighted([1, 0, 0, 1, -2, 1])


def test_a_zero_that_is_no_weight_takes_no_edge_away(load):
    rows = "0,1,0\n1,2,0\n1,3,5\n2,3,9\n"
    assert load(NODES | {"e.csv": rows}).num_links == 4  # a time, by its order
    graph = load(NODES | {"e.csv": f"source,target,calls\n{rows}"})
    assert graph.num_links == 4 and has_ignored_weights(graph)
    graph = load(NODES | {"e.csv": "source,target,id,kind\n0,1,0,x\n1,2,1,y\n"})
    assert not has_ignored_weights(graph) and "ignored: 'id', 'kind'" in notes_of(graph)
    with pytest.raises(gatviz.InputError, match=r"line 2 has 0 in its third.*source,target,type"):
        load(NODES | {"e.csv": "0,1,2\n1,2,0\n1,3,0\n"})
