"""What is too large is refused before the work of reading it."""

import pandas as pd
import pytest

import gatviz

EDGES = "source,target\n0,1\n"


@pytest.fixture
def few_nodes(monkeypatch):
    for module in ("formats.delimited", "formats.frames", "infer.ids", "build"):
        monkeypatch.setattr(f"gatviz.reading.{module}.MAX_NODES", 20)


def nodes(count, header="id,class,size"):
    return f"{header}\n" + "".join(f"{n},{'ab'[n % 2]},{n}.5\n" for n in range(count))


def test_nodes_are_counted_before_the_rest_of_their_table_is_read(load, few_nodes):
    with pytest.raises(gatviz.InputError, match="or more nodes, and the limit is 20"):
        load({"n.csv": nodes(300) + '"a quote that never closes', "e.csv": EDGES})
    assert load({"n.csv": nodes(20) + "\nTotal,,200\n", "e.csv": EDGES}).num_nodes == 20


def test_nodes_under_any_header_are_counted_before_their_columns_are_examined(load, few_nodes):
    with pytest.raises(gatviz.InputError, match="has 50 nodes, and the limit is 20"):
        load({"n.csv": nodes(50, "pupil,house,size"), "e.csv": EDGES}, label="no such column")


def test_a_data_frames_nodes_are_counted_before_its_cells_become_text(few_nodes):
    class Unprintable:
        def __str__(self):
            raise AssertionError("a cell was turned into text")

    with pytest.raises(gatviz.InputError, match="has 50 nodes, and the limit is 20"):
        gatviz.load(pd.DataFrame({"id": range(50), "class": Unprintable()}))


def test_edges_with_ids_and_labels_are_not_counted_as_nodes(load, few_nodes):
    rows = "".join(f"e{n},{n % 7},{n % 5},x\n" for n in range(35))
    files = {"n.csv": nodes(7), "e.csv": f"id,payer,payee,label\n{rows}"}
    assert load(files, source="payer", target="payee").links.shape == (2, 35)


@pytest.mark.parametrize("gap", [",", "\t", " "])
def test_columns_are_counted_first(load, gap):
    with pytest.raises(gatviz.InputError, match=r"has 100,001 columns.*npz"):
        load({"n.csv": 2 * (gap.join("1" * 100_001) + "\n"), "e.csv": EDGES})
