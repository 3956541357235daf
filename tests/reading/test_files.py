"""Comments, workbooks, adjacency forms, archives, and files that are not used."""

import bz2
import gzip
import io
import lzma

import numpy as np
import openpyxl
import pandas as pd
import pytest

import gatviz
from gatviz.reading.formats.contents import read_contents
from gatviz.reading.formats.files import File
from tests.reading.samples import EDGES, NODES, RIGHT, facts, notes_of, zipped

CLASSES = "id,class\n0,a\n1,a\n2,b\n3,b\n"


def test_cells_that_begin_as_comments_do_are_kept(load):
    nodes = '# songs\ntitle,id,class\n# 1 hit,0,a\n# a remark\n% off,1,a\n"x\n# y",2,b\n// z,3,b\n'
    graph = load({"n.csv": nodes, "e.csv": "from,to\n0,1\n1,2\n"})
    assert graph.names == ("# 1 hit", "% off", "x\n# y", "// z")


def test_such_a_cell_is_an_id_if_the_other_table_bears_that_out(load):
    nodes = 'id,class\nb,y\n# 1,x\n"% c",x\n#tag,y\n# old,x\n'
    graph = load({"nodes.csv": nodes, "edges.csv": "#tag,b\nb,# 1\n% c,b\n# b,#tag\nb,b\n"})
    assert graph.ids == ("b", "# 1", "% c", "#tag")
    assert facts(graph)["links"] == {(3, 0), (0, 1), (2, 0), (0, 0)}


def test_a_row_that_was_commented_out_stays_out_and_is_mentioned(load):
    graph = load({"n.csv": NODES + "# e,Ed,red,1,2\n", "e.csv": EDGES + "# e,a\n"})
    assert facts(graph) == RIGHT and "as comments in 'n.csv', from line 8: 1." in notes_of(graph)


def workbook(change, **sheets):
    book = openpyxl.Workbook()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    change(book)
    book.save(stream := io.BytesIO())
    return {"g.xlsx": stream.getvalue()}


def test_a_hidden_sheet_is_used_only_if_the_graph_needs_it(load):
    def hide(book):
        book["old"].sheet_state = "hidden"

    graph = load(workbook(hide, nodes=NODES, edges=EDGES, old="from,to\nd,b", about="Some words"))
    assert facts(graph) == RIGHT
    assert "being hidden: 'g.xlsx: old'" in notes_of(graph) and "'g.xlsx: about'" in notes_of(graph)
    assert facts(load(workbook(hide, nodes=NODES, old=EDGES))) == RIGHT


def test_merged_cells_hold_for_every_row_that_they_span(load):
    def merge(book):
        for cells in ("A1:E1", "A2:A3", "B2:B3", "C2:C3", "D2:E2", "C4:C5", "C6:C7"):
            book["nodes"].merge_cells(cells)

    nodes = "My class\nid,name,class,measures\n" + NODES
    assert facts(load(workbook(merge, nodes=nodes, edges=EDGES))) == RIGHT


def test_a_formula_without_a_result_is_pointed_out(load):
    graph = load(workbook(id, nodes=NODES.replace("41", "=40+1"), edges=EDGES))
    assert "without a saved result count as empty, as E3" in notes_of(graph)


def test_a_far_cell_does_not_blow_a_sheet_up(load):
    with pytest.raises(gatviz.InputError, match="the limit is 80,000,000"):
        load(workbook(lambda book: book["nodes"].cell(6000, 16_000, "x"), nodes=NODES))


def test_a_text_counts_towards_the_limit_in_every_cell_that_shows_it(load):
    def repeat_a_long_text(book):
        book["nodes"].cell(40_000, 1, "last")
        book["nodes"]["B2"] = "x" * 30_000
        book["nodes"].merged_cells.add("B2:B40000")

    with pytest.raises(gatviz.InputError, match="limit of 1,000 MB unpacked"):
        load(workbook(repeat_a_long_text, nodes=NODES))


MATRIX = pd.DataFrame([[0, 1, 0.5, 0], [0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 0, 0]])


@pytest.mark.parametrize(
    "text",
    [
        MATRIX.to_csv(),
        MATRIX[[3, 2, 1, 0]].to_csv(index_label="id"),
        MATRIX.replace(0, np.nan).to_csv(sep=";", decimal=","),
        MATRIX.to_csv(sep=" ", index_label=False),
    ],
    ids=["pandas", "another order", "a spreadsheet", "R"],
)
def test_an_adjacency_matrix_with_ids_is_read(load, text):
    graph = load({"n.csv": CLASSES, "edges.csv": text})
    assert facts(graph)["links"] == {(0, 1), (0, 2), (1, 3), (3, 0)}


@pytest.mark.parametrize("name", ["edges.txt", "g.txt"])
@pytest.mark.parametrize(
    ("text", "form"),
    [
        (MATRIX.to_csv(header=False, index=False), "adjacency matrix"),
        (MATRIX.to_csv(index=False), "adjacency matrix"),
        ("# networkx\n0 1 2 3\n1 2\n2 3\n3\n", "adjacency list"),
        ("0 1 2\n1 2 3\n2 3\n3 0 1\n", "adjacency list"),
        ("0,1,3\n1,0,2\n2,1,3\n3,0,2\n", "adjacency list"),
        ("0: 1, 2\n1: 2\n2: 0, 1, 3\n3: 0\n", "adjacency list"),
        ("node,neighbours\n0,1;2\n1,2\n2,3\n3,0\n", "adjacency list"),
        ("source,target\n0,1;2\n1,2\n2,3\n3,0\n", "adjacency list"),
    ],
)
def test_other_adjacency_forms_are_refused_by_name(load, name, text, form):
    with pytest.raises(gatviz.InputError, match=form):
        load({"n.csv": CLASSES, name: text})


def test_a_matrix_with_a_misspelt_id_is_told_which(load):
    with pytest.raises(gatviz.InputError, match="matrix, but the row '3' has the column '33'"):
        load({"n.csv": CLASSES, "m.csv": MATRIX.rename(columns={3: 33}).to_csv()})


def test_a_matrix_whose_columns_are_in_capitals_is_told_so(load):
    matrix = MATRIX.set_axis([*"abcd"]).set_axis([*"ABCD"], axis=1)
    with pytest.raises(gatviz.InputError, match="the row 'a' has the column 'A'"):
        load({"n.csv": "id,class\na,x\nb,y\nc,x\nd,y", "m.csv": matrix.to_csv()})


def test_a_matrix_with_a_row_of_totals_is_told_so(load):
    with pytest.raises(gatviz.InputError, match="matrix, but 'Total' does not head both"):
        load({"n.csv": CLASSES, "m.csv": MATRIX.to_csv() + "Total,1,1,0.5,1"})


def test_a_table_under_a_documents_name_is_read(load):
    assert facts(load({"license_holders.txt": NODES, "e.md": EDGES})) == RIGHT


def test_ogbs_files_may_have_been_saved_again(load):
    graph = load(
        {
            "EDGE.CSV": "0;1\r\n  \r\n1;2\r\n",
            "node-feat.csv": "1.5\t2\t\n\n3\t4\t\n5\t7\t\n",
            "Node-Label.csv": "0,\n\n1,\n",
        }
    )
    assert facts(graph)["features"] == [[1.5, 2], [3, 4], [5, 7]]
    assert facts(graph)["classes"] == ["0", None, "1"]
    assert facts(graph)["links"] == {(0, 1), (1, 2)}


def test_xml_that_was_saved_again_on_windows_asks_for_its_encoding(load):
    nodes = '<node id="Søren"><data key="class">a</data></node><node id="Niño"/>'
    text = f'<?xml version="1.0" encoding="UTF-8"?><graphml><graph>{nodes}</graph></graphml>'
    for encoding in ("windows-1252", "utf-16"):
        with pytest.raises(gatviz.InputError, match="encoding="):
            load({"g": text.encode(encoding)})
        assert load({"g": text.encode(encoding)}, encoding=encoding).ids == ("Søren", "Niño")


def test_a_header_of_two_ids_is_no_edge(load):
    nodes = "id,class\nAnn Lee,a\nBo Ek,a\nCy,b\n"
    graph = load({"n.csv": nodes, "edges.csv": "user_id,friend_id\nAnn Lee,Bo Ek\nCy,Ann Lee\n"})
    assert facts(graph)["links"] == {(0, 1), (2, 0)} and "dropped" not in notes_of(graph)


def test_a_tree_with_weights_is_no_adjacency_list(load):
    graph = load({"n.csv": CLASSES, "edges.txt": "1 0 2\n2 0 3\n3 1 0\n"})
    assert facts(graph)["links"] == {(1, 0), (2, 0), (3, 1)}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"ARROW1\0", "Feather"),
        (b"\xd0\xcf\x11\xe0\0", "xls"),
        (zipped({"model/data.pkl": ""}), "PyTorch"),
        ("digraph G {\n a -> b }", "Graphviz"),
        ("<!DOCTYPE html><html>", "web page"),
    ],
    ids=range(5),
)
def test_a_format_that_is_not_read_is_named(load, content, name):
    with pytest.raises(gatviz.InputError, match=f"'e.csv' is .*{name}"):
        load({"n.csv": NODES, "e.csv": content})


def test_every_file_is_used_or_named_as_unused(load):
    files = {
        "n.csv": NODES,
        "README.txt": "Nodes, edges and more",
        "more.zip": zipped({"e.csv": EDGES, "plot.png": b"\x89PNG\0", "LICENSE": "MIT"}),
        "codes.csv": "code,meaning\nred,Warm\nblue,Cold\n",
        "remarks.csv": "id,remark\na,Tall\nb,Late\nc,Away\n",
    }
    graph = load(files)
    assert facts(graph) == RIGHT
    assert "Nodes from 'n.csv'. Edges from 'e.csv'." in graph.notes
    unused = " ".join(note for note in graph.notes if note.startswith("Not used"))
    for name in ("README.txt", "plot.png", "LICENSE", "codes.csv", "remarks.csv"):
        assert f"'{name}'" in unused


def test_a_folder_stands_for_its_files(tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/n").write_bytes(bz2.compress(NODES.encode()))
    (tmp_path / "e").write_bytes(zipped({"e.csv.xz": lzma.compress(EDGES.encode())}))
    assert facts(gatviz.load(tmp_path)) == RIGHT


def test_the_limit_holds_however_a_file_is_packed():
    large, half = bytes(1_100_000), gzip.compress(bytes(600_000))
    for content in (
        bz2.compress(large),
        lzma.compress(large, preset=0),
        gzip.compress(zipped({"x.npy": large})),
        zipped({"xl/workbook.xml": large}),
        zipped({"a.gz": half, "b.gz": half}),
    ):
        with pytest.raises(gatviz.InputError, match="limit of 1 MB unpacked"):
            read_contents([File("g", content)], limit=1_000_000)
    content = EDGES.encode()
    for _ in range(5):
        content = gzip.compress(content)
    with pytest.raises(gatviz.InputError, match="too many archives"):
        read_contents([File("g", content)])
