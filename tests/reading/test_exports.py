"""Exports of Web of Science, Scopus and OpenAlex, of the same four invented papers."""

import json
import random

import pandas as pd
import pytest

import gatviz
from tests.reading.samples import facts, notes_of

PAPERS = pd.DataFrame(
    [
        ("Moss, peat; and water", "Müller", 2001, "10.1000/(a)<1>;2-x", "Botany", "Spores drift."),
        ("Ferns", "Ek", 2002, "", "Botany", "Fronds unfurl."),
        ("Newts (and toads) of upland ponds", "Roe", 2003, "10.1000/c", "Zoology", "Larvae swim."),
        ("Herons at dusk", "Lee", 2004, "10.1000/d", "Zoology", ""),
    ],
    columns=["title", "author", "year", "doi", "subject", "abstract"],
)
CITES = [[], [0], [0, 1], [2]]
LINKS = {(1, 0), (2, 0), (2, 1), (3, 2)}
ROWS = list(PAPERS.itertuples())


def wos_records():
    def reference(paper):
        doi = f", DOI [{paper.doi.upper()}, 10.1000/old]" if paper.doi else ""
        return f"{paper.author.upper()} A, {paper.year}, POND J, V{paper.Index}, P7{doi}"

    return [
        {
            "PT": ["J"],
            "AU": [f"{paper.author}, A", "Other, B"],
            "TI": paper.title.split(" ", 1),
            "SO": [f"JOURNAL {paper.Index % 2}"],
            "ID": ["PONDS"],
            "AB": [f"{paper.abstract} (C) 2004 Pondpress. All rights reserved."],
            "CR": [
                "Ek A, 2002, OTHER J, V1, P99",
                *(reference(ROWS[n]) for n in CITES[paper.Index]),
            ],
            "PY": [str(paper.year)],
            "VL": [str(paper.Index)],
            "BP": ["7"],
            "DI": [paper.doi],
            "WC": [f"{paper.subject}; Marine &", "Freshwater Biology"],
            "UT": [f"WOS:{paper.Index}"],
        }
        for paper in ROWS
    ]


def tagged(records):
    def field(tag, lines):
        return f"{tag} " + "\n   ".join(lines) + "\n"

    body = "".join(
        "".join(field(*x) for x in each.items() if x[1][0]) + "ER\n\n" for each in records
    )
    return f"\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n{body}EF"


def tabbed(records):
    rows = [
        {x: ("; " if x in ("CR", "AU") else " ").join(each[x]) for x in each} for each in records
    ]
    return pd.DataFrame(rows).to_csv(sep="\t", index=False).encode("utf-16")


def scopus(form):
    def references(cited):
        others = [("Poe", "Ferns", 2002), ("Lee", "Herons at dusk and at dawn", 2004)]
        own = [(ROWS[n].author, ROWS[n].title.title(), ROWS[n].year) for n in cited]
        return "; ".join(form.format(*each) for each in others + own)

    return pd.DataFrame(
        {
            "Authors": PAPERS["author"] + " A.; Other B.",
            "Title": PAPERS["title"],
            "Year": PAPERS["year"],
            "Source title": PAPERS["subject"],
            "Abstract": PAPERS["abstract"].replace("", "[No abstract available]") + " © Pondpress",
            "References": [references(cited) for cited in CITES],
            "Document Type": ["Article", "Review"] * 2,
            "EID": [f"2-s2.0-{n}" for n in range(4)],
        }
    )


def works():
    return [
        {
            "id": f"https://openalex.org/W{paper.Index}",
            "title": paper.title.replace("Ferns", "<i>Ferns</i>"),
            "cited_by_count": paper.Index,
            "primary_topic": {"display_name": paper.subject, "field": {"display_name": "Life"}},
            "abstract_inverted_index": {x: [n] for n, x in enumerate(paper.abstract.split())}
            or None,
            "referenced_works": [f"https://openalex.org/W{n}" for n in (*CITES[paper.Index], 10)],
        }
        for paper in ROWS
    ]


def works_csv():
    table = pd.json_normalize(works(), max_level=1).filter(regex="^(id|title|ref|.*display)")
    table["referenced_works"] = table["referenced_works"].str.join("|")
    return table.assign(abstract=PAPERS["abstract"])


NEW_SCOPUS = "{} A., Other B., {}, Pond J., 1, pp. 7-9, ({})"
EXPORTS = {
    "tagged": {"savedrecs.txt": tagged(wos_records())},
    "tagged, CRLF": {"savedrecs.txt": tagged(wos_records()).replace("\n", "\r\n")},
    "tagged, in batches": {"a.txt": tagged(wos_records()[:3]), "b.txt": tagged(wos_records()[2:])},
    "tagged, joined": {"a.txt": tagged(wos_records()[:2]) + tagged(wos_records()[2:])},
    "tab-delimited": {"savedrecs.txt": tabbed(wos_records())},
    "Scopus": {"s.csv": scopus(NEW_SCOPUS).to_csv(index=False)},
    "Scopus, joined": {"s.csv": 2 * scopus(NEW_SCOPUS).to_csv(index=False)},
    "Scopus, older": {"s.csv": scopus("{}, A., {} ({}) Pond J., 1, pp. 7-9").to_csv(index=False)},
    "Scopus, semicolons": {"s.csv": scopus("{} A.; Other B., {}, J., ({})").to_csv(sep=";")},
    "Scopus, no EID": {"s.csv": scopus(NEW_SCOPUS).drop(columns="EID").to_csv(index=False)},
    "OpenAlex, a page": {"w.json": json.dumps({"meta": {}, "results": works() + works()[:1]})},
    "OpenAlex, pages": {"w.json": json.dumps([{"results": works()[:1]}, {"results": works()[1:]}])},
    "OpenAlex, lines": {"w.jsonl": "\n".join(map(json.dumps, works()))},
    "OpenAlex, CSV": {"w.csv": works_csv().to_csv(index=False)},
}


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_becomes_a_citation_graph(load, form):
    graph = load(EXPORTS[form], label="Source title" if "Scopus" in form else None)
    assert facts(graph)["links"] == LINKS and graph.noun == "paper"
    assert graph.names == tuple(PAPERS["title"])
    assert facts(graph)["classes"] == list(PAPERS["subject"])
    assert sorted(graph.words(1)) == ["ferns", "fronds", "unfurl"]
    assert sorted(graph.words(3)) == ["dusk", "herons"]
    outside = 8 if "Scopus" in form else 4
    assert f"References dropped, as outside the export: {outside} of {outside + 4}" in notes_of(
        graph
    )


def test_a_dataframe_of_an_export_is_one_too():
    assert facts(gatviz.load(works_csv()))["links"] == LINKS


def test_scopus_has_no_subject_so_it_asks(load):
    with pytest.raises(gatviz.InputError, match=r"'Source title', 'Document Type'.*label="):
        load(EXPORTS["Scopus"])
    mine = "EID,class\n" + "".join(f"2-s2.0-{n},{'xy'[n % 2]}\n" for n in range(4))
    assert load(EXPORTS["Scopus"] | {"mine.csv": mine}).labels.tolist() == [0, 1, 0, 1]


def test_papers_that_a_table_of_classes_lacks_stay_unlabelled(load):
    graph = load(EXPORTS["Scopus"] | {"mine.csv": "EID,class\n2-s2.0-1,x\n2-s2.0-2,y\n"})
    assert graph.labels.tolist() == [-1, 0, 1, -1] and facts(graph)["links"] == LINKS


def test_titles_and_words_lose_their_markup_but_not_their_signs(load):
    table = works_csv()
    table.loc[1, "title"] = "Cafe\u0301\u00a0H<sub>2</sub>O &amp; x<y or z>w"
    graph = load({"w.csv": table.to_csv(index=False)})
    assert graph.names[1] == "Café H2O & x<y or z>w"
    assert sorted(graph.words(1)) == ["café", "fronds", "h2o", "unfurl"]


def test_another_column_may_be_the_class(load):
    for name in ("SO", "Source title"):
        assert load(EXPORTS["tagged"], label=name).classes == ("JOURNAL 0", "JOURNAL 1")
    field = "primary_topic.field.display_name"
    assert load(EXPORTS["OpenAlex, lines"], label=field).classes == ("Life",)


def test_no_word_comes_from_the_classs_column(load):
    graph = load(EXPORTS["tagged"], text=["TI", "WC"])
    assert "moss" in graph.feature_names and not {"botany", "spores"} & set(graph.feature_names)
    assert graph.names == tuple(PAPERS["title"])
    assert "moss" not in load(EXPORTS["tagged"], label="TI").feature_names


def test_small_classes_can_be_pooled(load):
    records = wos_records()
    records[3]["WC"] = ["Ornithology"]
    graph = load({"a.txt": tagged(records)}, pool=2)
    assert facts(graph)["classes"] == ["Botany", "Botany", "Other (pooled)", "Other (pooled)"]


def test_outside_references_can_be_kept(load):
    graph = load(EXPORTS["OpenAlex, CSV"], outside="keep")
    assert (graph.ids[4:], graph.labels[4], graph.num_links) == (("W10",), -1, 8)


def without(records, field):
    return [{key: value for key, value in each.items() if key != field} for each in records]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tagged(without(wos_records(), "CR")), "without the papers' references.*Full Record and"),
        (scopus(NEW_SCOPUS).drop(columns="References").to_csv(), "Include references"),
        (scopus(NEW_SCOPUS).assign(References="").to_csv(), "Include references"),
        (scopus(NEW_SCOPUS).drop(columns="Title").to_csv(), "lacks the titles"),
        (json.dumps(without(works(), "referenced_works")), "field referenced_works"),
        (works_csv().drop(columns="referenced_works").to_csv(), "field referenced_works"),
        (tagged(wos_records()[::3]), "None of the 3 references .* one of its 2 papers"),
        (tagged(wos_records())[:-20], "a record without its end"),
        (tagged(wos_records()).replace("   Other", "Other"), "line 5: 'Other, B' has neither"),
        ("TY  - JOUR\nTI  - Ferns\nER  - \n", "RIS.*exports of Web of Science"),
    ],
    ids=range(10),
)
def test_an_export_that_gives_no_graph_is_told_why(load, text, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        load({"export": text})


@pytest.mark.parametrize("form", ["tagged", "Scopus", "OpenAlex, lines"])
def test_the_limits_hold(load, monkeypatch, form):
    monkeypatch.setattr("gatviz.reading.infer.exports.MAX_EDGES", 5)
    with pytest.raises(gatviz.InputError, match="references, and the limit is 5"):
        load(EXPORTS[form])


def test_a_cell_of_references_may_be_very_long(load):
    table = scopus(NEW_SCOPUS)
    table["References"] = "Doe A., Elsewhere, J., (1999); " * 5000 + table["References"]
    assert facts(load({"s.csv": table.to_csv(index=False)}, label="Source title"))["links"] == LINKS


@pytest.mark.parametrize("form", ["tagged", "Scopus", "OpenAlex, a page", "OpenAlex, CSV"])
def test_a_damaged_export_loads_or_is_refused_but_never_crashes(load, form):
    rng, ((name, whole),) = random.Random(0), EXPORTS[form].items()
    outcomes = set()
    for _ in range(40):
        at, junk = rng.randrange(len(whole)), rng.choice([*',;"\n[( ', "", "null"])
        text = whole[:at] + junk + whole[at + rng.choice([0, 1, 5, 40, 9999]) :]
        try:
            outcomes.add(
                load({name: text}, label="Source title" if form == "Scopus" else None).noun
            )
        except gatviz.InputError:
            outcomes.add("refused")
    assert outcomes == {"paper", "refused"}
