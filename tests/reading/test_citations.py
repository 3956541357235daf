"""One matcher finds the paper that a reference means, in any service's form, and no other."""

import tracemalloc

import pandas as pd
import pytest

import gatviz
from gatviz.reading.citations import Paper, PaperIndex, references_in
from tests.reading.samples import facts, notes_of
from tests.reading.test_exports import LINKS, NEW_SCOPUS, PAPERS, scopus, wos_records

MOSS = "Moss growth on the roofs of invented railway sheds"
KITES = "Counting kites above towns that do not exist at all"
SICI = "10.1002/(SICI)1-2(199901)41:6<391::AID-X>3.0.CO;2-9"
LIBRARY = PaperIndex(
    [
        Paper(
            "moss", "10.1000/m", MOSS, "Müller, KL; Quill, M", "2001", "Pond Letters", "", "3", "44"
        ),
        Paper("talk", "", "Ferns", "van der Ek J.", "2002", "Meeting on Ponds", "", "", "7"),
        Paper("web", "", "Newts", "Roe\xa0A.; Quill M.", "2003.0", "Pond Letters", "", "5", ""),
        Paper("old", SICI, "Toads; a view", "Granovetter, M", "1999", "Ponds", "", "41", "391"),
        Paper("kites", "", KITES, "Ann Lee", "2004", "Meeting on Ponds", "", "", "1"),
        Paper("kites again", "", KITES, "Ann Lee", "2005", "Pond Letters", "", "7", "90"),
        Paper("twin 1", "", "Reeds", "Poe, B", "2006", "Pond Letters", "", "8", "12"),
        Paper("twin 2", "", "Rushes [Binsen]", "Poe, B", "2006", "Pond Letters", "", "8", "12"),
    ]
)
MEANS = {
    "Anon, 1990, ELSEWHERE, DOI [10.1000/x, 10.1000/M]": "moss",
    "MULLER KL, 2001, POND LETT, V3, P44": "moss",
    "Muller, K. L., 2000, POND LETT, V3, P44": "moss",
    "Müller K.L., Quill M., Pond Lett., 3, 2, pp. 44-50, (2001)": "moss",
    f"Müller K.L., {MOSS}. In Proceedings of a Meeting, (2001)": "moss",
    f"Müller, K. (2001). {MOSS}. Pond Letters, 3(2), 44-50.": "moss",
    f"Mueller, Kim, {MOSS}, Pond Letters, 3, pp. 44-50, (2001)": "moss",
    f"{MOSS}, (2001)": "moss",
    "Müller K.L., Moss growing on roofs of railway sheds, Pond Lett., 3, pp. 44-50, (2001)": "moss",
    "VANDEREK J, 2002, MEET POND, P7": "talk",
    "Roe A., Quill M., Pond Letters, 5, (2003)": "web",
    "GRANOVET.M, 1999, PONDS, V41, P391": "old",
    f"Anon, 1999, PONDS, DOI {SICI}": "old",
    f"Lee A., {KITES}, (2004)": "kites",
    f"Lee A., {KITES}, (2005)": "kites again",
    "Poe B., Binsen, Pond Letters, 8, pp. 12-13, (2006)": "twin 2",
}
MEANS_ANOTHER = [
    "Muller KL, 2001, POND LETT, V3, P45",
    "Muller KL, 2001, POND LETT, V3, P44, DOI 10.1000/other",
    "Muller KL, 2001, POND LETT",
    "Muller KL, 2002, OTHER J, V3, P44",
    "Müller K.L., Herons hunting along quiet rivers, Pond Letters, 3, pp. 44-45, (2001)",
    "Müller K.L., Pond Letters, 9, 3, pp. 44-45, (2001)",
    "Quill M, 2001, POND LETT, V3, P44",
    f"Müller K.L., {MOSS}. Part II, Pond Letters, (2001)",
    f"Müller K.L., {MOSS} and of barns, Pond Letters, (2001)",
    f"Müller K.L., {MOSS}, A Book, (2009)",
    f"Critic C., {MOSS}, Reviews, (2001)",
    "van der Ek J, 2002, OTHER MEETING, P7",
    "Roe A., Herons, Pond Letters, 5, (2003)",
    "Roe B., Pond Letters, 5, (2003)",
    "Roe A., Lake Notes, 5, (2003)",
    "Roe A., Newts, Lake Notes, 9, (2003)",
    "",
]


@pytest.mark.parametrize("reference", MEANS)
def test_a_reference_finds_its_paper_by_the_parts_that_it_has(reference):
    assert LIBRARY.papers_for(reference) == {MEANS[reference]}


@pytest.mark.parametrize("reference", MEANS_ANOTHER)
def test_a_reference_to_a_similar_paper_finds_none(reference):
    assert LIBRARY.papers_for(reference) == set()


@pytest.mark.parametrize("gap", [";", "; "])
def test_a_cell_is_split_between_references_only(gap):
    references = [
        "[Anonymous], A WEBSITE",
        f"Granovetter M, 1999, PONDS, DOI {SICI}",
        "Doe J., A page without a year",
        "Roe A.; Quill M., Toads; a view, Pond Letters, 5, (2003)",
        "Ek, J., Ferns (2002) Meeting on Ponds, pp. 7-9",
    ]
    assert references_in(gap.join(references)) == references


def test_a_reference_that_fits_two_papers_gives_no_link_and_is_counted():
    table = scopus(NEW_SCOPUS)
    table = pd.concat([table, table[1:2].assign(EID="2-s2.0-9", References="")])
    graph = gatviz.load(table, label="Source title")
    assert facts(graph)["links"] == LINKS - {(2, 1)}
    assert "References dropped, as they fit several papers: 1." in graph.notes


def test_a_title_of_many_commas_takes_little_memory():
    title = "ab, " * 40_000
    tracemalloc.start()
    library = PaperIndex([Paper("long", "", title, "Ek, J", "2002", "", "", "", "")])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * len(title)
    assert library.papers_for(f"Ek J., {title[:2000]}(2002)") == {"long"}


@pytest.mark.parametrize(
    "titles",
    [
        ['"Moss and peat', 'On "ferns"', '"Newts"', "# Herons"],
        ["Moss", '"Ferns"', "Newts", "Herons"],
    ],
)
def test_web_of_sciences_tabs_are_unquoted_unless_a_spreadsheet_saved_them(load, titles):
    table = pd.DataFrame([{x: "; ".join(each[x]) for x in each} for each in wos_records()])
    table["TI"] = titles
    written = "\n".join(map("\t".join, [table.columns, *table.to_numpy()]))
    for text in (written, f"My search\n \n{written}", table.to_csv(sep="\t", index=False)):
        graph = load({"savedrecs.txt": text})
        assert graph.names == tuple(titles) and facts(graph)["links"] == LINKS


@pytest.mark.parametrize(
    ("ids", "heading", "form"),
    [
        ("p0 p1 p2 p3 p9", "References", "; ".join),
        ("p0 p1 p2 p3 p9", "builds on", "|".join),
        ("0 1 2 3 9", "builds on", " ".join),
        ("0 1 2 3 9", "cites", lambda ids: str([*map(int, ids)])),
        ("10.1000/a 10.1000/b 10.1000/c 10.1000/d 10.1000/x", "refs", lambda ids: str(ids).upper()),
    ],
)
def test_any_table_that_lists_its_own_ids_is_a_citation_graph(load, ids, heading, form):
    ids = ids.split()
    cited = [form([ids[n] for n in each]) for each in ([], [0, 4], [0, 1], [2])]
    table = pd.DataFrame({"id": ids[:4], "class": [*"aabb"], "size": [3, 1, 2, 0], heading: cited})
    graph = load({"papers.csv": table.to_csv(index=False)})
    assert facts(graph)["links"] == LINKS and graph.feature_names == ("size",)
    assert "outside the export: 1 of 5" in notes_of(graph) and "export of" not in notes_of(graph)


def test_a_list_of_the_papers_that_cite_one_leads_the_other_way():
    table = PAPERS.assign(PMID=[*"1234"], cited_by=["2 3", "3", "4", ""])
    assert facts(gatviz.load(table, label="subject"))["links"] == LINKS


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("references", ["1", "2", "0", "1"]),
        ("size", ["1,2", "2,3", "0,1", "1,2"]),
        ("answers", ["0 1 1", "1 0 1", "0 0 1", "1 1 0"]),
    ],
)
def test_counts_decimals_and_vectors_are_no_references(heading, cells):
    with pytest.raises(gatviz.InputError, match="None of the files lists edges"):
        gatviz.load(pd.DataFrame({"id": range(4), "class": [*"aabb"], heading: cells}))


def test_two_columns_of_its_own_ids_are_refused():
    table = pd.DataFrame({"id": [*"abc"], "class": [*"xxy"], "likes": "a;b", "knows": "b;c"})
    with pytest.raises(gatviz.InputError, match="'likes', 'knows' all list its own ids"):
        gatviz.load(table)


def test_a_service_is_named_only_by_its_own_id_column():
    table = scopus(NEW_SCOPUS)
    assert "An export of Scopus." in notes_of(gatviz.load(table, label="Source title"))
    assert "Scopus" not in notes_of(gatviz.load(table.drop(columns="EID"), label="Source title"))
    with pytest.raises(gatviz.InputError, match=r"^'DataFrame 1' lists papers, but comes without"):
        gatviz.load(table.drop(columns=["EID", "References"]))
    works = {"id": ["https://openalex.org/W1", "https://openalex.org/W2"], "title": ["A", "B"]}
    with pytest.raises(gatviz.InputError, match=r"website exports none.*API"):
        gatviz.load(pd.DataFrame(works | {"related_works": "|".join(works["id"])}))


def test_an_export_may_have_a_header_of_two_rows_and_totals(load):
    text = scopus(NEW_SCOPUS).to_csv(index=False)
    graph = load({"s.csv": f"Paper,,,Where,,Links,,\n{text}Total,,8010,,,,,"}, label="Source title")
    assert facts(graph)["links"] == LINKS and graph.num_nodes == 4
