"""GraphML, GEXF, GML, Pajek and JSON."""

import json

import networkx as nx
import pytest

import gatviz
from tests.reading.samples import EDGES, NODES, RIGHT, dense, facts, notes_of

RECORDS = [
    {"id": id_, "name": name, "class": class_, "height": height, "age": age}
    for id_, name, class_, (height, age) in zip(*list(RIGHT.values())[:4], strict=True)
]
PLACES = sorted(RIGHT["links"])
LINKS = [{"source": RIGHT["ids"][a], "target": RIGHT["ids"][b]} for a, b in PLACES]
AS_JSON = {
    "networkx": {"directed": True, "graph": {}, "nodes": RECORDS, "edges": LINKS},
    "d3": {"nodes": RECORDS, "links": LINKS},
    "d3, by place": {"nodes": RECORDS, "links": [{"source": a, "target": b} for a, b in PLACES]},
    "d3, after a simulation": {
        "nodes": [
            x | {"index": n, "x": n, "y": -n, "vx": 0, "vy": n} for n, x in enumerate(RECORDS)
        ],
        "links": [{"source": RECORDS[a], "target": RECORDS[b]} for a, b in PLACES],
    },
    "vis.js": {
        "nodes": RECORDS,
        "edges": [{"from": x["source"], "to": x["target"]} for x in LINKS],
    },
    "Cytoscape": {
        "elements": {"nodes": [{"data": x} for x in RECORDS], "edges": [{"data": x} for x in LINKS]}
    },
    "pairs": {"nodes": {x["id"]: x for x in RECORDS}, "links": [list(x.values()) for x in LINKS]},
}


@pytest.mark.parametrize("form", AS_JSON)
def test_node_link_json_gives_the_same_graph(load, form):
    assert facts(load({"g.txt": json.dumps(AS_JSON[form])})) == RIGHT


def test_json_records_and_lines_are_tables(load):
    lines = "\n".join(map(json.dumps, LINKS))
    assert facts(load({"n.json": json.dumps(RECORDS), "e.jsonl": lines})) == RIGHT
    assert facts(load({"n.csv": NODES, "e.json": json.dumps({"links": LINKS})})) == RIGHT


def test_json_links_may_name_nodes_by_name_and_be_undirected(load):
    nodes = [{"name": "Ann", "group": 1, "x": [1, 2]}, {"name": "Bo", "group": 2, "x": [0.5, 0]}]
    links = [{"source": "Ann", "target": "Bo"}]
    graph = load({"g.json": json.dumps({"directed": False, "nodes": nodes, "links": links})})
    assert graph.ids == ("Ann", "Bo") and facts(graph)["links"] == {(0, 1), (1, 0)}
    assert dense(graph).tolist() == [[1, 2], [0.5, 0]]


def graphml(keys, body):
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:yed">'
        f'<key id="c" for="all" attr.name="class"><default>a</default></key>{keys}'
        f'<graph edgedefault="undirected">{body}</graph></graphml>'
    )


def test_the_corners_of_graphml(load):
    keys = (
        '<key id="ok" for="node" attr.type="boolean"/><key id="d" yfiles.type="nodegraphics"/>'
        '<key id="w" for="edge" attr.name="weight"><default>1</default></key>'
    )
    body = """<edge source="p" target="q" directed="true"/><desc>An edge may come first</desc>
        <node id="p"><port name="north"/><data key="ok">true</data><data key="d"><y:ShapeNode>
          <y:Geometry x="3" y="4"/><y:NodeLabel>Pia</y:NodeLabel></y:ShapeNode></data></node>
        <node id="q"><data key="c">b</data><data key="ok">0</data><data key="label">Quin</data>
        <graph edgedefault="directed"><edge source="q:r" target="q"/>
          <node id="q:r"><data key="ok">false</data><data key="label">Rae</data></node>
        </graph></node><edge source="p" target="q:r" sourceport="north"/>"""
    assert facts(load({"g.xml": graphml(keys, body)})) == {
        "ids": ("p", "q", "q:r"),
        "names": ("Pia", "Quin", "Rae"),
        "classes": ["a", "b", "a"],
        "features": [[1], [0], [0]],
        "links": {(0, 1), (2, 1), (0, 2), (2, 0)},
    }


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-2", None, "Łęczyca"),
        ("UTF-16", None, "Łódź"),
        ("Shift_JIS", "shift_jis", "東京"),
        ("UTF-16", "utf-8", "Łódź"),
    ],
)
def test_xml_is_read_in_its_encoding(load, declared, saved, name):
    body = f'<node id="p"><data key="name">{name}</data></node><edge source="p" target="q"/>'
    text = f'<?xml version="1.0" encoding="{declared}"?>{graphml("", body)}'
    assert load({"g.graphml": text.encode(saved or declared)}, encoding=saved).names == (name, "")


@pytest.mark.parametrize("version", ["www.gexf.net/1.1draft", "gexf.net/1.3"])
def test_the_corners_of_gexf(load, version):
    text = f"""<gexf xmlns="http://{version}" xmlns:viz="http://{version}/viz">
      <graph mode="dynamic" defaultedgetype="directed"><attributes class="node">
        <attribute id="0" title="class" type="string"><default>a</default></attribute>
        <attribute id="1" title="size" type="byte"/><attribute id="2" title="v" type="listfloat"/>
        <attribute id="3" title="mood" type="double"/></attributes>
      <nodes><node id="1" label="One" start="1990"><viz:color hex="#FF0000"/><attvalues>
        <attvalue for="1" value="3"/><attvalue for="2" value="[0.5, 1]"/>
        <attvalue for="3" value="1" end="1999"/><attvalue for="3" value="2" start="2000"/>
      </attvalues></node>
      <node id="2" label="Two" pid="1"><attvalues><attvalue for="0" value="b"/>
        <attvalue for="1" value="4"/><attvalue for="2" value="[2, 0]"/></attvalues></node>
      <node id="3" label="Three" pid="1"/></nodes>
      <edges><edge source="1" target="2"/><edge source="2" target="3" type="mutual"/></edges>
    </graph></gexf>"""
    graph = load({"g.gexf": text})
    assert facts(graph) == {
        "ids": ("1", "2", "3"),
        "names": ("One", "Two", "Three"),
        "classes": ["a", "b", "a"],
        "features": [[3, 0.5, 1], [4, 2, 0], [3.5, 1.25, 0.5]],
        "links": {(0, 1), (1, 2), (2, 1)},
    }
    assert "changing over time: 'mood'" in notes_of(graph)


def test_the_corners_of_gml(load):
    text = """# a comment, with a "quote
    Creator "me" graph [ directed 1
      node [ id 1 label "Caf&eacute; #1 [old]" class "a" f 1e-05 graphics [ x 1.0 y 2.0 ] ]
      node [ id 2 label "two
         lines" class "b" f -2.5E+3 ]
      node [ label "alone" class "a" f .5 ]
      edge [ source 2 target 1 ] edge [ source 2 target 1 ] ]"""
    graph = load({"g.txt": text})
    assert graph.names == ("Café #1 [old]", "two lines", "alone")
    assert dense(graph).ravel().tolist() == pytest.approx([1e-05, -2500, 0.5])
    assert facts(graph)["links"] == {(1, 0)}


VERTICES = '% a comment\n*Vertices 4\n1 "Ann Lee" 0.1 0.2 0.5\n2 Bo\n3 "Cy"\n4 "Di"\n'
PARTITION = "*Vertices 4\n1\n1\n2\n2\n"


@pytest.mark.parametrize(
    "edges",
    [
        "*Arcs\n1 2 1.5\n1 3\n*Edges\n3 4 c Blue\n",
        "*arcslist\n1 2 3\n*edgeslist\n3 4\n",
        "*Matrix\n0 1 0.5 0\n0 0 0 0\n0.0 0 0 10\n0 0 1 0\n",
    ],
)
def test_pajek_loads_as_files_or_as_a_project(load, edges):
    vector = "*Vertices 4\n0.5\n1\n2\n4\n"
    project = f"*Network n\n{VERTICES}{edges}*Partition club\n{PARTITION}*Vector v\n{vector}"
    for files in ({"g.net": VERTICES + edges, "g.clu": PARTITION, "g.vec": vector}, {"g": project}):
        assert facts(load(files)) == {
            "ids": ("1", "2", "3", "4"),
            "names": ("Ann Lee", "Bo", "Cy", "Di"),
            "classes": ["1", "1", "2", "2"],
            "features": [[0.5], [1], [2], [4]],
            "links": {(0, 1), (0, 2), (2, 3), (3, 2)},
        }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (graphml("", "<node id='p'/><hyperedge/>"), "has hyperedges"),
        (graphml("", "<node/>"), "<node> in 'g' has no id"),
        (graphml("", "<node id='p'>"), "not well-formed XML.*line 1"),
        ('<!DOCTYPE g [<!ENTITY a "b">]>' + graphml("", ""), "defines XML entities"),
        ("graph [\nnode [ id ]\n]", "line 2: 'id' is not a key with a value"),
        ("graph [ " + "a [ " * 5000, "nested too deeply"),
        ("*Vertices 600000\n*Edges\n1 2", "the limit is 500,000"),
        ("*Vertices 500000\n" * 999 + "*Edges\n1 2", "several Pajek networks"),
        ("*Vertices 3\n1\n2", "Pajek network"),
        ('{"nodes": [1, 2],\n"links": [}', "not valid JSON.*line 2"),
        ('{"nodes": [1, 2], "links": [{"source": 1}]}', "ends are unclear"),
        ('{"nodes": [{"id": 1, "class": "a"}], "links": [[1]]}', "link 1 has only one end"),
        (json.dumps(nx.adjacency_data(nx.path_graph(3))), "adjacency list"),
        ('{"0": [1, 2], "1": [0], "2": [0]}', "adjacency list"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_network_is_refused_with_the_cause(load, text, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load({"g": text})


def test_a_file_is_judged_by_its_content_and_not_its_suffix(load):
    assert facts(load({"n.gml": NODES, "e.xlsx": EDGES})) == RIGHT
    assert facts(load({"g.csv": json.dumps(AS_JSON["d3"])})) == RIGHT


def test_json_obeys_chosen_ends_and_keeps_its_own_names(load):
    nodes = [{"key" if k == "id" else k: x for k, x in each.items()} for each in RECORDS]
    links = [{"u": each["source"], "v": each["target"]} for each in LINKS]
    files = {"g.json": json.dumps({"nodes": nodes, "links": links})}
    with pytest.raises(gatviz.InputError, match=r"ends are unclear.*source="):
        load(files)
    graph = load(files, source="u", target="v")
    assert facts(graph) == RIGHT
    assert "Id: 'key'." in graph.notes[0]
    assert facts(load(files, source="v", target="u"))["links"] == {x[::-1] for x in RIGHT["links"]}


def test_gephis_colour_and_place_are_features_only_if_chosen(load):
    look = {"r": 1, "g": 2, "b": 3, "x": 0.5}
    files = {"g.json": json.dumps({"nodes": [each | look for each in RECORDS], "links": LINKS})}
    assert facts(load(files)) == RIGHT
    assert load(files, features=["x", "age"]).feature_names == ("x", "age")
