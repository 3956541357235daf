"""Every guess can be overridden, and one that the content does not bear out is a refusal."""

import io
import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from scipy import io as scipy_io
from scipy import sparse

import gatviz
from gatviz.cli import main
from gatviz.reading.formats.contents import read_contents
from gatviz.reading.formats.files import File
from gatviz.reading.infer import infer
from gatviz.reading.schema import DataChoice
from tests.reading.samples import EDGES, NODES, RIGHT, dense, facts, notes_of, zipped

CLASSES = "id,class\n0,a\n1,a\n2,b\n3,b\n"
RING = "source,target\n0,1\n1,2\n2,3\n3,0\n"
RING_LINKS = {(0, 1), (1, 2), (2, 3), (3, 0)}


def ring(count, first=0):
    return "source,target\n" + "".join(
        f"{n + first},{(n + 1) % count + first}\n" for n in range(count)
    )


def classes(count, first=0):
    return "id,class\n" + "".join(f"{n + first},{'ab'[n % 2]}\n" for n in range(count))


def frame(text):
    return pd.read_csv(io.StringIO(text), dtype={"id": str}, keep_default_na=False)


@pytest.mark.parametrize(
    "files",
    [
        {"n.csv": NODES, "e.csv": EDGES},
        {"n.csv": "# " + NODES, "e.csv": "# " + EDGES},
        {"n.txt": "0 a\n1 a\n2 b\n3 b\n", "e.txt": "0 1\n0 2\n2 3\n"},
        {"n.csv": CLASSES.replace("3,b", "3,?"), "e.csv": "node,node\n0,1\n0,2\n"},
    ],
)
def test_choosing_what_the_schema_shows_gives_the_same_graph(load, files):
    contents = read_contents([File(name, text.encode()) for name, text in files.items()])
    shown = infer(contents, DataChoice()).as_choice()
    assert None not in (shown.id, shown.label, shown.source, shown.target, shown.header)
    assert load(files, **asdict(shown)).fingerprint == load(files).fingerprint


def test_chosen_ends_are_obeyed(load):
    wide = "when,how,by,whom,where\n" + "".join(f"9,x,{a},{b},y\n" for a, b in RING_LINKS)
    files = {"n.csv": CLASSES, "calls.csv": wide}
    assert facts(load(files, source="by", target="whom"))["links"] == RING_LINKS
    graph = load(files | {"other.csv": "from,to\n0,2\n"}, source="Whom", target="calls.csv: by")
    assert facts(graph)["links"] == {(b, a) for a, b in RING_LINKS}
    assert "other edges than were chosen: 'other.csv'" in notes_of(graph)
    assert facts(load({"n.csv": CLASSES, "e.csv": "from,to\n0,2"}, source="to"))["links"] == {
        (2, 0)
    }


def test_a_table_without_a_header_is_chosen_by_its_file(load):
    files = {"a.txt": "0 1\n1 2\n2 3\n3 0\n", "b.txt": "0 1\n1 0\n2 3\n3 2\n"}
    graph = load(files, source="a.txt: column 1", target="a.txt: column 2", label="column 2")
    assert facts(graph)["links"] == RING_LINKS and graph.labels.tolist() == [1, 0, 3, 2]
    assert facts(load(files, label="b.txt: column 2"))["links"] == RING_LINKS


def test_the_header_can_be_chosen(load):
    files = {"n.csv": "name,x\nkey,y\nz,x\n", "e.csv": "name,key\nname,z\nkey,z\n"}
    assert load(files, header=[]).ids == ("name", "key", "z")
    files = {"n.csv": "0,2020\n1,a\n2,b\n3,a\n", "e.csv": "from,to\n1,2\n"}
    assert load(files, header=["n.csv", "e.csv"], label="2020").ids == ("1", "2", "3")


def test_unknown_words_over_text_are_a_header_for_edges_as_for_nodes(load):
    graph = load({"n.csv": "who,side\na,x\nb,y\nc,x\n", "e.csv": "pupil,friend\na,b\na,c\nb,c\n"})
    assert graph.ids == ("a", "b", "c") and graph.num_links == 3


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"source": "nobody"}, "no column 'nobody'"),
        ({"source": "source", "target": "age"}, "must lie in one table"),
        ({"source": "source", "target": "source"}, "Choose two columns"),
        ({"text": "essay"}, "no column 'essay'"),
        ({"outside": "ignore"}, "'drop' or 'keep'"),
        ({"pool": -1}, "number of nodes"),
        ({"header": "m.csv"}, "no table 'm.csv'"),
        ({"encoding": "ascii"}, "'n.csv' cannot be read as 'ascii'"),
        ({"encoding": "klingon"}, "cannot be read as 'klingon'"),
    ],
)
def test_a_choice_that_cannot_be_obeyed_is_refused(load, choice, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load({"n.csv": NODES, "e.csv": EDGES}, **choice)


def test_the_command_takes_the_same_choices(tmp_path):
    nodes = "key,mood,part,essay\n0,-1,train,Wet moss\n1,0,train,Dry fern\n2,1,val,Reed\n3,1,test,"
    (tmp_path / "n.csv").write_bytes(nodes.replace("Reed", "Тростник").encode("koi8-r"))
    (tmp_path / "e.csv").write_text("p,q\n0,1\n2,9\n")
    flags = (
        "--label mood --split-column part --source q --target p --text essay --unlabelled "
        "--outside keep --pool 2 --encoding koi8-r --header n.csv e.csv --epochs 1"
    )
    saved, files = tmp_path / "run.gatviz", [str(tmp_path / name) for name in ("n.csv", "e.csv")]
    assert main(["train", "--data", *files, *flags.split(), "--save", str(saved)]) == 0
    graph = gatviz.load_run(saved).graph
    assert graph.classes == ("1", "Other (pooled)") and graph.labels.tolist() == [1, 1, 0, 0, -1]
    assert facts(graph)["links"] == {(1, 0), (4, 2)} and "тростник" in graph.feature_names
    assert graph.public_splits.tolist() == [[1, 1, 2, 3, 0]]


@pytest.mark.parametrize(("nodes", "edges"), [(0, 1), (1, 0)])
def test_edges_that_count_from_elsewhere_are_refused_however_few_fall_outside(load, nodes, edges):
    files = {"n.csv": classes(500, nodes), "e.csv": ring(500, edges)}
    with pytest.raises(gatviz.InputError, match=f"count from {edges}, and the nodes from {nodes}"):
        load(files)
    with pytest.warns(gatviz.InputWarning, match="every class would slip"):
        assert load(files, outside="drop").num_links == 498


def test_more_than_a_hundredth_of_the_edges_vanish_only_if_asked(load):
    files = {"n.csv": classes(200), "e.csv": ring(200) + "0,x\n1,x\n"}
    assert load(files).num_links == 200
    files["e.csv"] += "2,y\n"
    with pytest.raises(gatviz.InputError, match=r"3 of 203 edges.*outside="):
        load(files)
    assert load(files, outside="drop").num_links == 200
    kept = load(files, outside="keep")
    assert (kept.num_links, kept.ids[200:], kept.labels[200:].tolist()) == (
        203,
        ("x", "y"),
        [-1, -1],
    )


@pytest.mark.parametrize("form", ["table", "array"])
def test_minus_one_beside_zero_and_one_is_asked_about(load, form):
    np.save(array := io.BytesIO(), [-1, 0, 1, 1])
    labels = {
        "table": {"n.csv": "id,class\n0,-1\n1,0\n2,1\n3,1"},
        "array": {"y.npy": array.getvalue()},
    }
    files = labels[form] | {"e.csv": RING}
    with pytest.raises(gatviz.InputError, match="unlabelled="):
        load(files)
    assert load(files, unlabelled=[]).classes == ("-1", "0", "1")
    assert load(files, unlabelled=-1).labels.tolist() == [-1, 0, 1, 1]
    assert load(files, unlabelled=["0"]).classes == ("-1", "1")


def test_a_split_that_leaves_minus_one_out_settles_it(load):
    nodes = "id,class,split\n0,-1,\n1,0,train\n2,1,train\n3,1,test"
    assert load({"n.csv": nodes, "e.csv": RING}).labels.tolist() == [-1, 0, 1, 1]


@pytest.mark.parametrize("id_", ["id", "person"])
def test_a_header_outweighs_a_files_name(load, id_):
    edges = EDGES.replace("source,target", "user_id,friend_id")
    assert facts(load({"linked.csv": NODES.replace("id", id_), "class_pairs.csv": edges})) == RIGHT


@pytest.mark.parametrize(
    "side",
    [
        "id,budget\n1,5\n2,7\n3,8\n",
        "month,rain\n" + "".join(f"{n},{n % 5}\n" for n in range(1, 13)),
    ],
)
def test_a_side_table_does_not_join_by_chance(load, side):
    files = {"n.csv": classes(12), "e.csv": ring(12), "side.csv": side}
    with pytest.raises(gatviz.InputError, match=r"'side.csv' may share numbers .* by chance"):
        load(files)
    id_, feature = side.partition("\n")[0].split(",")
    assert load(files, id=f"side.csv: {id_}").feature_names == (feature,)


def test_the_last_of_many_unnamed_columns_is_the_class_only_if_it_stands_out(load):
    bag = "0 1 0 1 {0}\n1 0 0 1 {0}\n2 1 1 0 {1}\n3 0 1 1 {1}\n"
    with pytest.raises(gatviz.InputError, match="label="):
        load({"g.feat": bag.format(0, 1), "e.csv": RING})
    assert load({"g.feat": bag.format(0, 1), "e.csv": RING}, label="column 5").classes == ("0", "1")
    assert load({"g.content": bag.format(0, 1), "e.csv": RING}).classes == ("0", "1")
    assert load({"g.feat": bag.format("a", "b"), "e.csv": RING}).classes == ("a", "b")
    with pytest.raises(gatviz.InputError, match="any of the columns 'column 2', 'column 3'"):
        load({"g.txt": "0 oak May\n1 oak June\n2 elm May\n3 elm June\n", "e.csv": RING})


def test_hidden_and_stale_files_are_not_read(load, tmp_path):
    old = "source,target\nd,b\n"
    files = {"n.csv": NODES, "e.csv": EDGES, "~$n.xlsx": "\x05Ada", ".old/e.csv": old}
    files |= {f".git/objects/{n}": "x\0" for n in range(60)}
    for name, text in files.items():
        (path := tmp_path / ".work" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    assert facts(gatviz.load(tmp_path / ".work")) == RIGHT
    assert facts(load({"all.zip": zipped({f"./g/{name}": files[name] for name in files})})) == RIGHT
    uploaded = {"n.csv": NODES, "e.csv": EDGES, "e-checkpoint.csv": old, "~$n.xlsx": "\x05Ada"}
    assert facts(load(uploaded)) == RIGHT


def test_what_cytoscape_and_vosviewer_keep_for_themselves_is_no_feature(load):
    nodes = [
        {"id": n, "SUID": 70 + n, "selected": n == 1, "class": "ab"[n // 2], "age": n * n}
        for n in range(4)
    ]
    edges = [{"id": f"e{a}", "source": a, "target": b} for a, b in RING_LINKS]
    graph = load({"g.json": json.dumps([{"data": each} for each in edges + nodes])})
    assert graph.feature_names == ("age",) and facts(graph)["links"] == RING_LINKS
    rows = "".join(f"{n}\t0.{n}\t0.{9 - n}\t{n // 2}\t{n * n}\n" for n in range(4))
    files = {"map.txt": f"id\tx\ty\tcluster\tweight<Citations>\n{rows}", "e.csv": RING}
    assert load(files, label="cluster").feature_names == ("weight<Citations>",)


def test_prose_gives_words(load):
    plants = "moss", "fern", "reed", "moss"
    rows = "".join(
        f"{n},{'ab'[n // 2]},{n * n},We saw {x} in pond {n} today\n" for n, x in enumerate(plants)
    )
    files = {"n.csv": f"id,class,age,diary\n{rows}", "e.csv": RING}
    assert load(files).feature_names == ("age",) and "as prose" in notes_of(load(files))
    assert load(files, text="diary").feature_names == ("age", "fern", "moss", "reed")
    alone = load(files, features="diary")
    assert dense(alone).tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 1, 0]]
    files["n.csv"] = frame(files["n.csv"]).drop(columns="age").to_csv(index=False)
    assert load(files).fingerprint == alone.fingerprint
    assert load(files, text=[]).feature_names is None


@pytest.mark.parametrize(
    "text",
    [
        "id,title\n35,A\n" + "".join(f"x{n},B{n}\n" for n in range(9)),
        "id,name,class\n35,A,x\n40,B,y\nx,C,x\n",
    ],
)
def test_another_graphs_nodes_are_not_taken_as_names(cora, tmp_path, text):
    (tmp_path / "n.csv").write_text(text)
    with pytest.raises(gatviz.InputError, match=r"does not seem to name.*add its edge table"):
        gatviz.load(cora, tmp_path / "n.csv")


def test_a_node_table_alone_gives_names_only_if_nothing_else_would_be_lost(load):
    graph, table = load({"n.csv": NODES, "e.csv": EDGES}), frame(NODES)
    table["name"] = list("UVWXYZ")
    assert gatviz.load(graph, table[["id", "name", "class"]]).names == tuple("UVWXYZ")
    for corrected, lost in (
        (table[["id", "name", "class"]].replace("blue", "red"), "'class'"),
        (table[["id", "name", "age"]], "'age'"),
        (table, "'height', 'age'"),
    ):
        with pytest.raises(
            gatviz.InputError, match=f"and {lost} would be lost. Add its edge table"
        ):
            gatviz.load(graph, corrected)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("*Vertices 4 2\n*Matrix\n1 0\n1 1\n", {(0, 2), (1, 2), (1, 3)}),
        ("*Vertices 4 1\n*Matrix\n1 0 1\n", {(0, 1), (0, 3)}),
    ],
)
def test_a_two_mode_pajek_matrix_joins_its_two_modes(load, text, links):
    assert facts(load({"g.net": text, "g.clu": "*Vertices 4\n1\n1\n2\n2\n"}))["links"] == links


WESTERN = "Zoë Niño François Åsa naïve Éloïse Weiß Loïc £5 Œuvre Forlì Øystein O\u2019Neil"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((encoding, name) for encoding in ("cp1252", "utf-8") for name in WESTERN.split()),
        *((encoding, "физика Łódź φυσική") for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
        ("shift_jis", "東京 大阪 物理学"),
        ("gb18030", "物理 化学 生物学"),
    ],
)
def test_letters_survive_their_encoding(load, encoding, names):
    names = (names.split() * 4)[:4] if " " in names else [names, "Ann", "Bo", "Cy"]
    nodes = "id,name,class\n" + "".join(f"{n},{x},{'ab'[n // 2]}\n" for n, x in enumerate(names))
    graph = load({"n.csv": nodes.encode(encoding), "e.csv": RING})
    assert graph.names == tuple(names)
    assert len(graph.doubts) == (not encoding.startswith("utf"))


@pytest.mark.parametrize(
    ("encoding", "name", "misread"),
    [("cp1251", "физика", "ôèçèêà"), ("cp1250", "Łódź", "£ódŸ"), ("cp1254", "Muğla", "Muðla")],
)
def test_a_guessed_encoding_is_a_doubt_until_one_is_chosen(
    load, cora, tmp_path, encoding, name, misread
):
    files = {"n.csv": f"id,name,class\n0,{name},a\n1,B,a\n2,C,b\n3,D,b\n".encode(encoding)}
    with pytest.warns(gatviz.InputWarning, match=f"'n.csv' was read as .*'{misread}'.*encoding="):
        load(files | {"e.csv": RING})
    graph = load(files | {"e.csv": RING}, encoding=encoding)
    assert (graph.names[0], graph.doubts) == (name, ())
    (tmp_path / "titles.csv").write_text(f"id,title\n35,{name}\n", encoding)
    with pytest.warns(gatviz.InputWarning, match=misread):
        gatviz.load(cora, tmp_path / "titles.csv")


def test_xml_that_declares_its_encoding_is_no_doubt(load):
    nodes = "".join(f'<node id="{x}"><data key="class">{x}</data></node>' for x in ("Ťažký", "b"))
    text = f'<?xml version="1.0" encoding="cp1250"?><graphml><graph>{nodes}</graph></graphml>'
    graph = load({"g": text.encode("cp1250")})
    assert (graph.ids, graph.doubts) == (("Ťažký", "b"), ())


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_letter_far_into_a_file_counts(load, encoding):
    nodes = classes(40_000) + "Zoë,a\nend,b\n"
    assert load({"n.csv": nodes.encode(encoding), "e.csv": RING}).ids[-2] == "Zoë"


def test_dataframes_and_parquet_give_the_same_graph(load):
    nodes, edges = frame(NODES), frame(EDGES).astype(str)
    nodes["class"] = nodes["class"].replace("", None).astype("category")
    assert facts(gatviz.load(edges, nodes)) == RIGHT
    assert facts(gatviz.load(nodes.set_index("id"), edges.set_axis(["u", "v"], axis=1))) == RIGHT
    assert facts(load({"n": nodes.to_parquet(), "e": edges.to_parquet()})) == RIGHT
    with pytest.raises(gatviz.InputError, match="'n' is damaged"):
        load({"n": nodes.to_parquet()[:-20], "e": EDGES})


def test_a_text_in_parquet_counts_towards_the_limit_wherever_it_repeats(load, monkeypatch):
    monkeypatch.setattr("gatviz.reading.formats.frames.MAX_BYTES", 1_000_000)
    with pytest.raises(gatviz.InputError, match="limit of 1 MB unpacked"):
        load({"n": pd.DataFrame({"id": range(2000), "class": "x" * 1000}).to_parquet()})


@pytest.mark.parametrize("header", ["grade,class", "grade,house"])
def test_small_numbers_after_pandas_index_are_no_edges(load, header):
    rows = "".join(f"{n},{n % 3},{n % 2}\n" for n in range(12))
    graph = load({"n.csv": f",{header}\n{rows}", "e.csv": ring(12)}, label=header[6:])
    assert (graph.num_nodes, graph.num_links, graph.feature_names) == (12, 12, ("grade",))


def test_a_dataframes_index_may_be_the_id_and_its_cells_arrays():
    vectors = np.arange(8000.0).reshape(4, -1)
    nodes = pd.DataFrame({"class": [1, 2, None, 1], "embedding": list(vectors)})
    graph = gatviz.load(nodes, pd.DataFrame([[0, 1], [0, 2], [2, 3]]))
    assert facts(graph)["classes"] == ["1", "2", None, "1"] and graph.num_links == 3
    assert (dense(graph) == vectors).all()


@pytest.mark.parametrize("first", [0, 1])
def test_matrix_market_counts_as_the_nodes_do(load, first):
    def saved(matrix):
        scipy_io.mmwrite(stream := io.BytesIO(), sparse.coo_array(matrix))
        return stream.getvalue()

    files = {"g.mtx": saved(np.roll(np.eye(4), 1, axis=1)), "n.csv": classes(4, first)}
    assert facts(load(files))["links"] == RING_LINKS
    if first == 0:
        features = [[1, 0], [0, 2], [3, 0], [0, 0]]
        assert dense(load(files | {"x.mtx": saved(np.array(features))})).tolist() == features


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4 9000000\n1 2\n", "limit is 5,000,000"),
        ("4 4 2\n1 2\n", "not valid"),
        ("4 4 1\n1 7\n", "not valid"),
    ],
)
def test_a_doubtful_matrix_is_refused(load, text, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load({"n.csv": CLASSES, "g": f"%%MatrixMarket matrix coordinate pattern general\n{text}"})


def test_arrays_of_any_name_are_on_offer_and_obey_a_choice(load):
    arrays = {"u": [0, 1, 2], "v": [1, 2, 3], "y": [0, 0, 1, 1], "colony": [5, 6, 6, 5]}
    np.savez(stream := io.BytesIO(), **arrays)
    contents = read_contents([File("g.npz", stream.getvalue())])
    schema = infer(contents, DataChoice(source="u", target="v"))
    assert (schema.roles.label.name, schema.features) == ("y", [])
    assert "colony" in [column.name for each in schema.ids for column in each.table.columns]

    graph = load({"g.npz": stream.getvalue()}, source="v", target="u", label="colony")
    assert facts(graph)["links"] == {(1, 0), (2, 1), (3, 2)}
    assert facts(graph)["classes"] == ["5", "6", "6", "5"]
