"""What is taken as id, class and features, and what the notes say of it."""

import json

import numpy as np
import pandas as pd
import pytest

import gatviz
from tests.reading.samples import EDGES, NODES, RIGHT, dense, facts, notes_of

RING = "source,target\n0,1\n1,2\n2,3\n3,0\n"
CLASSES = "id,class\n0,a\n1,a\n2,b\n3,b\n"
BAG = [[1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]
NUMBERS = {n: np.flatnonzero(row).tolist() for n, row in enumerate(BAG)}


def in_cells(spell, rows=BAG, name="feature"):
    return f"id,{name}\n" + "".join(f'{n},"{spell(row)}"\n' for n, row in enumerate(rows))


def long_form(header, line):
    return "\n".join([header, *(line.format(n, x) for n in NUMBERS for x in NUMBERS[n])])


FEATURES = {
    "commas": in_cells(lambda row: ",".join(map(str, row))),
    "spaces": in_cells(lambda row: " ".join(map(str, row))),
    "Neo4j's array": in_cells(lambda row: ";".join(map(str, row)), name="bag:int[]"),
    "a list": in_cells(str),
    "numpy's print": in_cells(lambda row: np.array(row, float)),
    "JSON vectors": json.dumps(dict(enumerate(BAG))),
    "JSON feature numbers": json.dumps(NUMBERS),
    "JSON values by number": json.dumps({n: dict.fromkeys(x, 1) for n, x in NUMBERS.items()}),
    "JSON words": json.dumps({n: [f"w{each}" for each in x] for n, x in NUMBERS.items()}),
    "JSON, pasted": f"```json\n// tags\n{json.dumps(NUMBERS).replace(']', '.0]')}\n```",
    "a row each, in another order": long_form("value,by,feature,id", "1,me,{1}.0,{0}.0"),
    "a row each": long_form("node_id,feature_id,value", "{},{},1.0"),
    "a row a word": long_form("student,word", "{},w{}"),
}


@pytest.mark.parametrize("form", FEATURES)
def test_features_in_any_form_give_the_same_matrix(load, form):
    graph = load({"n.csv": CLASSES, "e.csv": RING, "f": FEATURES[form]})
    assert dense(graph).tolist() == BAG
    assert graph.feature_names == (("w0", "w1", "w2", "w3") if "word" in form else None)


def test_lists_of_unequal_length_number_features_and_an_absent_node_has_none(load):
    lists = [[0, 3], [], [1]]
    for text in (json.dumps(dict(enumerate(lists))), in_cells(str, lists)):
        graph = load({"n.csv": CLASSES, "e.csv": RING, "f": text})
        assert dense(graph).tolist() == [[1, 0, 0, 1], [0] * 4, [0, 1, 0, 0], [0] * 4]
    graph = load({"n.csv": CLASSES, "e.csv": RING, "f": in_cells(str, lists, "friends")})
    assert "as lists of unequal length: 'friends'" in notes_of(graph)


@pytest.mark.parametrize("cell", ["2020 1{} 15", "{},90,255", "[{}]", "51.5, 0.{}"])
def test_a_few_numbers_in_a_cell_are_text_unless_called_features(load, cell):
    def loaded(name):
        text = in_cells(cell.format, range(4), name)
        return load({"n.csv": CLASSES, "e.csv": RING, "f": text})

    assert "There are no features" in notes_of(loaded("remark"))
    assert "There are no features" not in notes_of(loaded("features"))


def test_a_number_with_spaces_between_its_thousands_is_no_vector(load):
    nodes = "id;class;feature\n0;a;1,5\n1;a;1\u00a0200,5\n2;b;2,25\n3;b;4"
    assert dense(load({"n.csv": nodes, "e.csv": RING})).ravel().tolist() == [1.5, 1200.5, 2.25, 4]


def test_json_lists_of_measures_are_vectors(load):
    rows = [[25, 180], [31, 165], [47, 172], [19, 190]]
    graph = load({"n.csv": CLASSES, "e.csv": RING, "f": json.dumps(dict(enumerate(rows)))})
    assert dense(graph).tolist() == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (in_cells(str, [*BAG[:3], [0, 1]]), "line 5.*has 2 numbers, where most have 4"),
        (in_cells(str, [*BAG[:3], ["x"]]), "line 5.*is not a list of numbers"),
        (FEATURES["a row each"] + "\n0,0,2", "line 10.*has another value earlier"),
        (long_form("id,attribute,value", "{},{},tall"), "the long form"),
        (long_form("id,dimension,amount", "{},{},1"), "the long form"),
        (json.dumps({0: [1], 1: [2, np.inf]}), "entry 2.*has 2 numbers"),
        (json.dumps({0: [1], 1: [2, 10**12]}), "the limit is 1,000,000"),
        (json.dumps(NUMBERS | {2: [0, None]}), "which features are 1, but that of '2' has a null"),
    ],
    ids=range(8),
)
def test_doubtful_features_are_refused_with_the_cause(load, text, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load({"n.csv": CLASSES, "e.csv": RING, "f": text})


def test_a_gap_in_a_json_vector_gets_the_mean(load):
    rows = [[25, 180], [31, None], [47, 170], [19, 190]]
    graph = load({"n.csv": CLASSES, "e.csv": RING, "f": json.dumps(dict(enumerate(rows)))})
    assert dense(graph)[1].tolist() == [31, 180]


@pytest.mark.parametrize("form", ["columns", "vector"])
def test_a_table_of_few_rows_counts_as_large_as_it_is_when_filled_out(load, monkeypatch, form):
    text = {
        "columns": "id,p,q,r\n0,1,2,3\n1,2,2,5",
        "vector": in_cells(str, [[1, 2, 3], [2, 2, 5]]),
    }
    monkeypatch.setattr("gatviz.reading.matrix.MAX_CELLS", 11)
    with pytest.raises(gatviz.InputError, match="12 cells, with a row for every node"):
        load({"n.csv": CLASSES, "e.csv": RING, "features.csv": text[form]})


def test_features_have_their_columns_names(load):
    nodes = (
        "id,class,% tall,town,v\n0,a,1,Ely,[1 2]\n1,a,2,Ayr,[3 1]\n2,b,2,ely,[0 1]\n3,b,3,Ayr,[1 1]"
    )
    graph = load({"n.csv": nodes, "e.csv": RING}, features=["% tall", "town", "v"])
    assert graph.feature_names == ("% tall", "town=Ayr", "town=Ely", "v[0]", "v[1]")
    assert dense(graph)[0].tolist() == [1, 0, 1, 1, 2]
    assert load({"n.csv": CLASSES, "e.csv": RING}).feature_names is None


@pytest.mark.parametrize("form", ["%.1f", "%.18e", "%.0E"])
def test_ids_saved_as_floats_are_the_same_ids(load, form):
    edges = "".join(f"{form % a} {form % b} 0.5\n" for a, b in [(0, 1), (0, 2), (3, 2)])
    sizes = "id,size\n" + "".join(f"{form % n},{n * n}\n" for n in (3, 2, 1, 0))
    graph = load({"n.csv": CLASSES, "sizes.csv": sizes, "edges.txt": edges})
    assert graph.ids == ("0", "1", "2", "3") and dense(graph).ravel().tolist() == [0, 1, 4, 9]
    assert facts(graph)["links"] == {(0, 1), (0, 2), (3, 2)}


def test_neo4js_headers(load):
    nodes = NODES.replace(
        "id,name,class,height,age", "pupil:ID(P),name:string,:LABEL,h:float,a:int"
    )
    rows = [line.split(",") for line in EDGES.split()[1:]]
    edges = ":END_ID(P),w:int,:START_ID(P)\n" + "".join(f"{b},7,{a}\n" for a, b in rows)
    assert facts(load({"n.csv": nodes, "r.csv": edges})) == RIGHT
    with pytest.raises(gatviz.InputError, match="id groups 'F' and 'P' both use the id '7'"):
        load({"n.csv": nodes, "r.csv": edges, "f.csv": ":ID(F),year\n7,1999\n"})


def test_a_label_that_all_nodes_share_yields_to_a_real_class(load):
    nodes = ":ID,:LABEL,club,x:IGNORE\n0,Person,a,1\n1,Person,a,2\n2,Person,b,2\n3,Person,b,3\n"
    graph = load({"n.csv": nodes, "e.csv": RING})
    assert graph.classes == ("a", "b") and graph.feature_names is None


@pytest.mark.parametrize("header", ["user_id,stars,item_id", "source,stars,target"])
def test_a_weight_between_the_ends_is_no_end(load, header):
    graph = load({"n.csv": CLASSES, "edges.csv": f"{header}\n0,1,2\n0,1,3\n"})
    assert facts(graph)["links"] == {(0, 2), (0, 3)}


def test_an_id_after_the_ends_is_no_end(load):
    edges = "user_id,friend,group_id\n0,1,0\n1,2,0\n2,3,1\n"
    graph = load({"n.csv": CLASSES, "edges.csv": edges})
    assert facts(graph)["links"] == {(0, 1), (1, 2), (2, 3)}
    assert "Taken as source and target in 'edges.csv': 'user_id', 'friend'." in graph.notes


def test_the_only_table_of_pairs_is_of_edges_whatever_its_header(load):
    graph = load({"n.csv": CLASSES, "e.csv": "user,tag\n0,1\n0,2\n1,2\n1,3\n"})
    assert facts(graph)["links"] == {(0, 1), (0, 2), (1, 2), (1, 3)}


def test_a_prefix_does_not_make_a_header_neo4js(load):
    nodes = NODES.replace("height,age", "osm:id,org:label").replace("0.25", "1.5")
    assert load({"n.csv": nodes, "e.csv": EDGES}).feature_names == ("osm:id", "org:label")


def test_d3s_links_name_places_or_ids_and_a_doubt_is_refused(load):
    def loaded(ids, pairs):
        nodes = [{"id": each, "value": each, "group": n // 3} for n, each in enumerate(ids)]
        return load({"g.json": json.dumps({"nodes": nodes, "links": pairs})})

    graph = loaded(range(1, 7), [[0, 1], [2, 3]])
    assert facts(graph)["links"] == {(0, 1), (2, 3)} and graph.feature_names is None
    with pytest.raises(gatviz.InputError, match=r"by id or by their place.*the id '2'"):
        loaded([0, 1, 3, 4, 5, 6], [[0, 1], [1, 2], [3, 4]])


def test_new_names_replace_only_the_notes_on_names(load, tmp_path):
    graph = load({"n.csv": NODES, "e.csv": EDGES})
    (tmp_path / "t.csv").write_text("id,title\na,Mine\n35,Mine\n")
    named = gatviz.load(graph, tmp_path / "t.csv")
    assert set(graph.notes) ^ set(named.notes) == {
        "Name: 'name', in 'n.csv'.",
        "Name: 'title', in 't.csv'. 1 of 6 nodes have a name.",
    }
    cora = gatviz.load("cora", tmp_path / "t.csv")
    for each in (cora, gatviz.Graph.from_record(*cora.to_record())):
        assert "words are inferred" in notes_of(each) and "machine-extracted" not in notes_of(each)


@pytest.mark.parametrize("first", [900, 1])
def test_of_two_id_columns_the_one_that_edges_use_is_taken(load, first):
    nodes = "id,class,new_id\n" + "".join(f"{first + n},{'ab'[n // 2]},{3 - n}\n" for n in range(4))
    graph = load({"n.csv": nodes, "e.csv": RING})
    assert graph.ids == ("3", "2", "1", "0") and graph.feature_names is None
    assert "the edges fit 'new_id', not 'id'" in notes_of(graph)


def test_two_id_columns_that_both_fit_get_a_warning(load):
    files = {"n.csv": "id,class,new_id\n0,a,1\n1,a,0\n2,b,3\n3,b,2\n", "e.csv": RING}
    assert "Warning: the edges fit 'new_id' as well as 'id'" in notes_of(load(files))
    assert load(files, id="new_id").ids == ("1", "0", "3", "2")


def test_an_outside_id_is_no_feature_unless_chosen(load):
    rows = [f"{n},{'ab'[n // 2]},{7000 + n},{n * 31},{n % 2},{n * 5}" for n in range(4)]
    files = {"n.csv": "\n".join(["id,class,shopId,PMID,town_id,paid", *rows]), "e.csv": RING}
    assert load(files).feature_names == ("town_id", "paid")
    assert "as identifiers: 'shopId', 'PMID'" in notes_of(load(files))
    assert load(files, features="shopId").feature_names == ("shopId",)


def test_gephis_statistics_are_no_features_but_a_users_own_degree_is(load):
    table = pd.DataFrame({"Id": range(4), "Degree": [1, 2, 2, 3], "X": [4, 1, 2, 3], "Y": range(4)})
    table["age"] = [1, 5, 2, 3]

    def loaded(**columns):
        return load({"n.csv": table.assign(**columns).to_csv(index=False), "e.csv": RING})

    graph = loaded(modularity_class=[0, 0, 1, 1])
    assert graph.feature_names == ("age",) and graph.labels.tolist() == [0, 0, 1, 1]
    graph = loaded(modularity_class=[0, 0, 1, 1], party=list("abab"))
    assert graph.feature_names == ("age",) and graph.classes == ("a", "b")
    assert loaded(party=list("abab")).feature_names == ("Degree", "X", "Y", "age")


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        ("a Unknown b unlabeled", ["a", None, "b", None]),
        ("0 -1 2 #DIV/0!", ["0", None, "2", None]),
        ("0.0e+00 -1.000e+00 1.2E+01 0", ["0", None, "12", "0"]),
        ("-1 1 1 -1", ["-1", "1", "1", "-1"]),
    ],
)
def test_what_stands_for_a_missing_class(load, values, classes):
    nodes = "id,class\n" + "".join(f"{n},{x}\n" for n, x in enumerate(values.split()))
    graph = load({"n.csv": nodes, "e.csv": RING})
    assert facts(graph)["classes"] == classes
    assert ("Taken to mean no class" in notes_of(graph)) == (None in classes)


def test_only_a_feature_that_gives_the_class_away_is_warned_of(load):
    rng, labels = np.random.default_rng(0), np.arange(300) // 100
    table = pd.DataFrame({"id": range(300), "class": labels, "noise": rng.normal(size=300)})
    table["useful"] = labels + rng.normal(0, 0.6, 300)
    table["flag"] = rng.integers(0, 2, 300)
    table["constant"] = 0.1
    assert "Warning" not in notes_of(load({"n.csv": table.to_csv(index=False), "e.csv": RING}))
    table["slips"] = np.where(np.arange(300) % 100 == 0, (labels + 1) % 3, labels)
    table["subclass"] = labels + 3 * rng.integers(0, 3, 300)
    graph = load({"n.csv": table.to_csv(index=False), "e.csv": RING})
    assert "almost straight from 'slips', 'subclass'. " in notes_of(graph)
    assert len(graph.feature_names) == 6


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["14%", "-2.5 %", "0%"], [0.14, -0.025, 0]),
        (["$87,027", "-$9,100", "($300)"], [87027, -9100, -300]),
        (["$3.459", "$1,200.50", "$-2"], [3.459, 1200.5, -2]),
        (["87.027 €", "950 €", "1.200.000 €"], [87027, 950, 1_200_000]),
        (["12,5%", "7%", "12,5%"], [0.125, 0.07, 0.125]),
    ],
)
def test_numbers_as_a_spreadsheet_formats_them_are_features(load, cells, numbers):
    rows = "".join(f'{n},{"aab"[n]},"{cell}"\n' for n, cell in enumerate(cells))
    graph = load({"n.csv": f"id,house,sum\n{rows}", "e.csv": "source,target\n0,1\n"})
    assert graph.classes == ("a", "b") and dense(graph).ravel() == pytest.approx(numbers)


def test_a_label_that_repeats_the_id_is_no_feature(load):
    nodes = "Id,Label,name,class,size\n1,1,Ann,a,3\n2,2,Bo,b,1\n3,3,Cy,a,4\n"
    assert load({"n.csv": nodes, "e.csv": "source,target\n1,2\n"}).feature_names == ("size",)


def test_a_negative_zero_does_not_change_the_fingerprint(load):
    graphs = [load({"n.csv": NODES.replace("0.25", x), "e.csv": EDGES}) for x in ("0", "-0.0")]
    assert graphs[0].fingerprint == graphs[1].fingerprint
