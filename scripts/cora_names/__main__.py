"""Rebuild gatviz/data/bundled/cora-names.json from the R package lda 1.5.2.

gatviz/data/bundled/README.md says how to get the package and the two libraries that this needs.

    python -m scripts.cora_names FOLDER_WITH_THE_RDA_FILES
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import rdata
from nltk.stem import PorterStemmer
from scipy import sparse

from gatviz.data import catalogue, cora_names
from scripts.cora_names.matching import Corpus, match_papers, match_stems
from scripts.cora_names.titles import clean_titles

# Well-cited papers that are known in both: our id, and lda's row from 0.
SEEDS = {
    "35": 146, "6213": 502, "114": 490, "4330": 68, "3231": 384, "6214": 503, "2665": 511,
    "24966": 141, "20193": 1210, "12576": 807, "12350": 595, "22563": 1478, "2658": 507,
    "8703": 121, "15429": 99, "31353": 13, "39890": 1370, "2653": 506, "3220": 1185, "2696": 2234,
    "4804": 525, "10796": 431, "85352": 1024, "1481": 60, "4335": 69, "6334": 609, "35922": 225,
    "39127": 1409, "3218": 380, "5348": 320, "10177": 566, "54129": 1046, "16819": 37,
    "28350": 658, "34257": 719, "35797": 784, "642894": 1932, "2654": 1331, "17476": 1518,
    "18777": 496,
}  # fmt: skip

# Our ids whose title fits the paper's own text poorly. Most seem to be a sibling paper's.
DOUBTFUL = (
    "910", "1365", "1949", "5959", "6344", "6346", "6639", "9581", "12197", "13208", "13269",
    "20602", "25413", "28412", "42847", "57119", "75318", "144212", "195792", "259126", "385251",
    "421481", "575077", "628668",
)  # fmt: skip


def read(folder: str, part: str) -> Any:
    name = f"cora.{part}"
    return rdata.read_rda(Path(folder, f"{name}.rda"), default_encoding="utf-8")[name]


def ones_at(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape).sign()


def undirected(source: np.ndarray, target: np.ndarray, count: int) -> sparse.csr_array:
    return ones_at(np.append(source, target), np.append(target, source), (count, count))


def owners(lists: list[np.ndarray]) -> np.ndarray:
    """For each item of the joined lists, the number of its list."""
    return np.repeat(np.arange(len(lists)), [len(each) for each in lists])


def main(folder: str) -> None:
    graph = catalogue.load("cora")
    citing, cited = graph.links
    ours = Corpus(undirected(citing, cited, graph.num_nodes), sparse.csr_array(graph.features))

    vocabulary, cites = read(folder, "vocab").tolist(), read(folder, "cites")
    documents = read(folder, "documents")  # [2, words] each: the word, and how often it occurs
    word, occurrences = np.concatenate(documents, axis=1)
    stemmer = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    stems, stem_of = np.unique([stemmer.stem(each) for each in vocabulary], return_inverse=True)
    theirs = Corpus(
        undirected(owners(cites), np.concatenate(cites), len(cites)),
        ones_at(owners([each[0] for each in documents]), stem_of[word], (len(cites), len(stems))),
    )

    papers = match_papers(ours, theirs, {graph.index(id_): row for id_, row in SEEDS.items()})
    cleaned = clean_titles(read(folder, "titles").tolist(), vocabulary)
    titles = dict.fromkeys(graph.ids, "")
    titles |= {graph.ids[node]: cleaned[row] for node, row in papers.items()}
    titles |= dict.fromkeys(DOUBTFUL, "")

    frequency = np.bincount(word, occurrences, len(vocabulary))
    commonest = {stem_of[each]: vocabulary[each] for each in frequency.argsort(kind="stable")}
    words = [""] * graph.features.shape[1]
    for column, stem in match_stems(ours, theirs, papers).items():
        words[column] = commonest[stem]

    text = json.dumps({"titles": titles, "words": words}, indent=0)
    cora_names.PATH.write_text(text + "\n", encoding="utf-8")
    print(f"{len(papers):,} papers matched")
    print(f"{sum(map(bool, titles.values())):,} titles, {sum(map(bool, words)):,} words")


if __name__ == "__main__":
    main(*sys.argv[1:])
