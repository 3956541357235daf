import gzip
import io
import random
import tarfile
import zipfile
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import psutil
import pytest

import gatviz
from gatviz.data.synthetic import SyntheticConfig, generate
from gatviz.reading import build
from gatviz.reading.formats import delimited, files
from gatviz.reading.formats.contents import read_contents
from tests.graphs import quick_run
from tests.reading.samples import EDGES, NODES, RIGHT, dense, facts


def on_header(change):
    return lambda text: change(text.partition("\n")[0]) + "\n" + text.partition("\n")[2]


AS_SAVED = {
    "clean": str,
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "a pasted fence": lambda text: f"```csv\n{text}```\n",
    "capitals": on_header(str.upper),
    "stray spaces": lambda text: text.replace(",", " , "),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,\n"),
    "a title": lambda text: "My graph, as of May\n\n" + text,
    "comments": lambda text: "# made by hand\n" + on_header(lambda row: row + "\n# rows")(text),
    "a commented header": lambda text: "# " + text,
    "quotes": lambda text: "".join('"' + x.replace(",", '","') + '"\n' for x in text.splitlines()),
    "trailing separators": lambda text: text.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_as_people_save_it_gives_the_same_graph(load, form):
    save = AS_SAVED[form]
    assert facts(load({"two.csv": save(EDGES), "one.csv": save(NODES)})) == RIGHT


def test_archives_and_workbooks_give_the_same_graph(load):
    zipped, tarred, book = io.BytesIO(), io.BytesIO(), io.BytesIO()
    with (
        zipfile.ZipFile(zipped, "w") as packed,
        tarfile.open(fileobj=tarred, mode="w:gz") as tar,
        pd.ExcelWriter(book) as sheets,
    ):
        packed.writestr("README", "Not a table.")
        for name, text in {"nodes": NODES, "edges": EDGES}.items():
            packed.writestr(f"../graph/{name}.csv", text)
            entry = tarfile.TarInfo(f"{name}.csv")
            entry.size = len(text.encode())
            tar.addfile(entry, io.BytesIO(text.encode()))
            table = pd.read_csv(io.StringIO(text), dtype={"id": str}, keep_default_na=False)
            table.to_excel(sheets, sheet_name=name, index=False, startrow=2)
    for name, file in {"g.zip": zipped, "g.tgz": tarred, "g.xlsx": book}.items():
        assert facts(load({name: file.getvalue()})) == RIGHT
    assert facts(load({"n.csv.gz": gzip.compress(NODES.encode()), "e.csv": EDGES})) == RIGHT


@pytest.mark.parametrize("kind", ["graphml", "gexf", None])
def test_network_files_and_networkx_give_the_same_graph(tmp_path, kind):
    network = nx.DiGraph()
    for node, name, class_, (height, age) in zip(*list(RIGHT.values())[:4], strict=True):
        network.add_node(node, name=name, height=height, age=age, **{"class": class_ or ""})
    network.add_edges_from((RIGHT["ids"][a], RIGHT["ids"][b]) for a, b in RIGHT["links"])
    if kind:
        getattr(nx, f"write_{kind}")(network, network := tmp_path / f"g.{kind}")
    assert facts(gatviz.load(network, features=["height", "age"])) == RIGHT


def test_the_report_counts_what_was_merged_dropped_and_ignored(load):
    edges = "source,target,weight\n" + EDGES.partition("\n")[2].replace("\n", ",2\n")
    graph = load({"n.csv": NODES, "e.csv": edges + "a,b,1\nz,a,1\n"}, outside="drop")
    assert facts(graph) == RIGHT
    for note in ("merged: 1", "dropped: 1", "'z'", "ignored: 'weight'", "not scored: 1"):
        assert note in " ".join(graph.notes)


@pytest.mark.parametrize("features", [None, ["x", "class", "code", "is_red", "colour"]])
def test_neither_the_class_nor_a_copy_becomes_a_feature(load, features):
    rows = [f"{n},{'rb'[n % 2]},{n % 2 + 5},{1 - n % 2},{'RB'[n % 2]},{n * n}" for n in range(8)]
    nodes = "\n".join(["id,class,code,is_red,colour,x", *rows])
    graph = load({"n.csv": nodes, "e.csv": "source,target\n0,1\n0,2"}, features=features)
    assert dense(graph).tolist() == [[n * n] for n in range(8)]


def test_a_split_column_is_honoured_and_a_featureless_graph_gets_a_default(load):
    nodes = "id,class,split\na,x,Train\nb,y,train\nc,x,valid\nd,y,TEST\ne,y,\n"
    graph = load({"n.csv": nodes, "e.csv": "source,target\na,b\na,c\n"})
    assert (dense(graph) == np.eye(5)).all()
    assert "one-hot" in " ".join(graph.notes)
    splits = gatviz.predictions(quick_run(graph, split="public"))["split"]
    assert list(splits) == ["train", "train", "val", "test", "none"]


def test_two_nodes_are_enough_to_train(load):
    graph = load({"n.csv": "id,class\na,x\nb,y\n", "e.csv": "source,target\na,b\n"})
    assert list(gatviz.predictions(quick_run(graph))["split"]) == ["train", "train"]


@pytest.mark.parametrize(
    ("nodes", "edges", "message"),
    [
        (NODES.replace("41", "4l"), EDGES, "'n.csv', line 3: '4l' under 'age' is not a number"),
        (NODES.replace("41", '"4,100"'), EDGES, "line 3: '4,100' under 'age' could be read in two"),
        (NODES.replace("41", "1e99"), EDGES, "line 3: '1e99' under 'age' is too large"),
        (NODES.replace("Ann Lee", "Lee, Ann"), EDGES, "line 4 has more than the table's 5 columns"),
        (NODES + "a,Al,red,1,2\n", EDGES, "line 8: 'a' under 'id' is the id of an earlier"),
        (NODES, EDGES + "a,\n", "'e.csv', line 8 has only one end"),
        (NODES, "source,target\np,q\nq,r\n", "name ids that no node has, such as 'p'"),
        (NODES, "source,target\n", "'e.csv' has a header but no rows"),
        ("id,height\na,1.5\nb,2.5\n", EDGES, "has no classes"),
        ("id,group,topic\na,x,p\nb,x,q\nc,y,p\n", EDGES, "any of the columns 'group', 'topic'"),
        (b"\x80\x04\0\0pickle", EDGES, "'n.csv' is not text"),
    ],
)
def test_a_doubtful_file_gets_its_place_and_cause_named(load, nodes, edges, message):
    with pytest.raises(gatviz.InputError, match=message):
        load({"n.csv": nodes, "e.csv": edges})


@pytest.mark.parametrize(
    ("module", "limit"), [(build, "MAX_NODES"), (build, "MAX_EDGES"), (delimited, "MAX_CELLS")]
)
def test_a_graph_past_a_limit_is_refused(load, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(gatviz.InputError, match="the limit is 5"):
        load({"n.csv": NODES, "e.csv": EDGES})


def test_unpacked_size_counts_towards_the_limit():
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("edges.csv", bytes(3_000_000))
    packed = {"a.zip": zipped.getvalue(), "a.xlsx": zipped.getvalue()}
    for name, content in (packed | {"a.csv.gz": gzip.compress(bytes(3_000_000))}).items():
        with pytest.raises(gatviz.InputError, match="limit of 1 MB unpacked"):
            read_contents([files.File(name, content)], limit=1_000_000)


def test_a_model_that_cannot_fit_in_memory_is_refused_before_it_is_built(cora, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=1e9))
    with pytest.raises(gatviz.InputError, match="GB of memory"):
        gatviz.train(cora, gatviz.preset("cgat", layers=32, hidden=32), device="cpu")


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files_load_or_are_refused_but_never_crash(load, seed):
    rng = random.Random(seed)
    network = nx.karate_club_graph().subgraph(range(6, 12))
    whole = [
        {"n.csv": NODES, "e.csv": EDGES},
        {"g.gml": "\n".join(nx.generate_gml(network))},
        {"g.graphml": "\n".join(nx.generate_graphml(network))},
    ]
    outcomes = set()
    for _ in range(100):
        contents = dict(rng.choices(whole, (6, 1, 1))[0])
        for _ in range(rng.randint(1, 3)):
            text = contents[name := rng.choice(list(contents))]
            at, junk = rng.randrange(len(text) + 1), rng.choice([*',;"\t\n\r\0#<[ -.', "", "nan"])
            contents[name] = text[:at] + junk + text[at + rng.choice([0, 1, 5, 40, 9999]) :]
        try:
            assert np.isfinite(dense(load(contents))).all()
            outcomes.add("loaded")
        except gatviz.InputError:
            outcomes.add("refused")
    assert outcomes == {"loaded", "refused"}


@pytest.mark.parametrize("homophily", [0.1, 0.5, 0.9])
def test_the_synthetic_graph_has_the_homophily_asked_for(homophily):
    graph = generate(SyntheticConfig(homophily, nodes=1000))
    assert np.equal(*graph.labels[graph.links]).mean() == pytest.approx(homophily, abs=0.03)
    assert graph.title.startswith("Synthetic")


def test_a_row_of_totals_is_no_node_unless_an_edge_names_it(load):
    nodes = NODES + "Total,,,9.75,205\n"
    graph = load({"nodes.csv": nodes, "edges.csv": EDGES})
    assert facts(graph) == RIGHT and "Skipped the totals in 'nodes.csv', line 8." in graph.notes
    assert load({"nodes.csv": nodes, "edges.csv": EDGES + "a,Total\n"}).ids[-1] == "Total"


@pytest.mark.parametrize("totals", ["Total,,6", ",Sum,6", "Grand total,21,6"])
def test_a_row_of_totals_is_no_edge(load, totals):
    edges = "source,target,weight\n" + EDGES.partition("\n")[2].replace("\n", ",1\n")
    graph = load({"nodes.csv": NODES + "Total,,,9.75,205\n", "edges.csv": edges + totals})
    assert facts(graph) == RIGHT and "Skipped the totals in 'edges.csv', line 8." in graph.notes


@pytest.mark.parametrize("typed", ["red.", "RED", "\uff52\uff45\uff44"])
def test_a_class_typed_another_way_is_the_same_class(load, typed):
    nodes = NODES.replace("Cy,red", f"Cy,{typed}")
    assert facts(load({"nodes.csv": nodes, "edges.csv": EDGES})) == RIGHT


def test_a_column_in_dollars_does_not_ruin_training(load):
    rng, ids = np.random.default_rng(0), np.arange(90)
    table = pd.DataFrame({"id": ids, "class": ids % 3, "mark": ids % 3 + rng.normal(0, 0.2, 90)})
    table["income"] = rng.integers(9_000, 90_000, 90)
    edges = pd.DataFrame({"source": ids, "target": (ids + 3) % 90})
    graph = load({"n.csv": table.to_csv(index=False), "e.csv": edges.to_csv(index=False)})
    assert dense(graph)[:, 1].tolist() == table["income"].tolist()
    assert "Standardised for training, being large: 'income'." in graph.notes
    assert gatviz.train(graph, gatviz.preset("cgat"), "cpu").accuracy["train"] > 0.9


@pytest.mark.parametrize("counter", ["", "#", "No.", "Row", "index"])
@pytest.mark.parametrize("header", ["Student ID", "userId", "pupil"])
@pytest.mark.parametrize("start", [0, 1])
def test_row_numbers_are_not_taken_for_the_ids_that_edges_name(load, counter, header, start):
    rows = [f"{n + start},{4 - n},{'ab'[n // 2]},{n * n}.5" for n in range(4)]
    nodes = "\n".join([f"{counter},{header},class,size", *rows])
    graph = load({"n.csv": nodes, "e.csv": "from,to\n1,2\n2,3\n2,4\n"})
    assert graph.ids == ("4", "3", "2", "1") and graph.features.shape[1] == 1
    assert facts(graph)["links"] == {(3, 2), (2, 1), (2, 0)}
    tabbed = {"n.csv": nodes.replace(",", "\t"), "e.csv": "row,col\n1,2\n2,3\n2,4\n"}
    assert facts(load(tabbed)) == facts(graph)


def test_row_numbers_are_the_ids_where_edges_name_them(load):
    nodes = ",name,class\n0,Ann,a\n1,Bo,a\n2,Cy,b\n"
    assert load({"n.csv": nodes, "e.csv": "from,to\n0,1\n1,2\n"}).names == ("Ann", "Bo", "Cy")


def test_masks_are_the_split_and_no_features(load):
    nodes = "id,class,size,train_mask,Test Mask\na,x,1,True,0\nb,y,2,False,1\nc,x,3,,0\n"
    edges = "from,to\na,b\nb,c\n"
    graph = load({"n.csv": nodes, "e.csv": edges})
    assert graph.public_splits.tolist() == [[1, 3, 0]] and graph.features.shape[1] == 1
    with pytest.raises(gatviz.InputError, match=r"line 2.*second part"):
        load({"n.csv": nodes.replace("True,0", "True,1"), "e.csv": edges})


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"a.csv": "User ID,dept\n1,x\n2,y\n3,x\n4,y\n4,x\n", "b.csv": "from,to\n1,2"}, "earlier"),
        ({"a.csv": NODES, "b.csv": "edge_id,pupil,friend\n0,a,b\n1,b,c"}, "'b.csv' seems to list"),
        ({"mine.gatviz": b"PK\0"}, "is a saved run"),
    ],
)
def test_the_message_blames_the_right_thing(load, contents, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load(contents)


def test_a_single_class_is_pointed_out(load):
    graph = load({"n.csv": NODES.replace("blue", "red"), "e.csv": EDGES})
    assert any("only one class" in note for note in graph.notes)


def test_a_synthetic_graph_loads_by_its_name():
    assert facts(gatviz.load("synthetic-0.8-1-100")) == facts(
        generate(SyntheticConfig(0.8, 1, 100))
    )
