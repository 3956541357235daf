"""Match our Cora to another cut of the corpus, paper to paper and column to word stem.

Each match helps the other, so the two alternate until they settle. No class label is used.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

ROUNDS = 12
TRUST_WORDS_AT = 400  # matched papers; with fewer, many columns have the wrong stem
PAPER_LEAD = 0.1  # of a paper's best match over the next, once the words are trusted
TIE = 0.01
STEM_LEAD = 0.1
STEM_AGREEMENT = 0.6  # the share of a column's papers in which its stem must occur

Pairs = dict[int, int]  # ours -> theirs


class Corpus(NamedTuple):
    links: sparse.csr_array  # [papers, papers] symmetric, 0 or 1
    terms: sparse.csr_array  # [papers, columns or stems] 0 or 1


def match_papers(ours: Corpus, theirs: Corpus, seeds: Pairs) -> Pairs:
    papers = seeds
    for _ in range(ROUNDS):
        stems = _mutual_best(_stem_scores(ours, theirs, papers), TIE)
        trust = min(1, len(papers) / TRUST_WORDS_AT) ** 2
        scores = _shared_neighbours(ours, theirs, papers) + trust * _cosines(ours, theirs, stems)
        before, papers = papers, _mutual_best(scores, trust * PAPER_LEAD + TIE)
        if len(papers) < TRUST_WORDS_AT:
            papers |= seeds
    return dict(sorted(papers.items() & before.items()))  # a pair that comes and goes is unsure


def match_stems(ours: Corpus, theirs: Corpus, papers: Pairs) -> Pairs:
    """Only the columns whose stem is beyond doubt."""
    columns, stems = ours.terms[list(papers)], theirs.terms[list(papers.values())]
    together, count = (columns.T @ stems).toarray(), columns.sum(axis=0)
    best = _mutual_best(_stem_scores(ours, theirs, papers), STEM_LEAD)
    return {
        column: stem
        for column, stem in best.items()
        if together[column, stem] >= STEM_AGREEMENT * count[column]
    }


def _stem_scores(ours: Corpus, theirs: Corpus, papers: Pairs) -> np.ndarray:
    """[columns, stems] the Jaccard overlap of the matched papers in which each occurs."""
    columns, stems = ours.terms[list(papers)], theirs.terms[list(papers.values())]
    together = (columns.T @ stems).toarray()
    either = columns.sum(axis=0)[:, None] + stems.sum(axis=0) - together
    return together / (either + 1)


def _shared_neighbours(ours: Corpus, theirs: Corpus, papers: Pairs) -> np.ndarray:
    """[our papers, their papers]"""
    shared = (ours.links[:, list(papers)] @ theirs.links[list(papers.values())]).toarray()
    return shared / np.sqrt(np.outer(ours.links.sum(axis=1), theirs.links.sum(axis=1)) + 1)


def _cosines(ours: Corpus, theirs: Corpus, stems: Pairs) -> np.ndarray:
    """[our papers, their papers] over the paired terms, weighted by rarity."""
    mine, other = ours.terms[:, list(stems)], theirs.terms[:, list(stems.values())]
    rarity = np.log(mine.shape[0] / (1 + mine.sum(axis=0)))
    mine, other = (_unit_rows(each.toarray() * rarity) for each in (mine, other))
    return mine @ other.T


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)


def _mutual_best(scores: np.ndarray, lead: float) -> Pairs:
    """The cells that are the best of both their row and their column, by this much."""
    rows, columns = np.arange(len(scores)), scores.argmax(axis=1)
    second_in_row = np.partition(scores, -2, axis=1)[:, -2]
    second_in_column = np.partition(scores, -2, axis=0)[-2, columns]
    leads = scores[rows, columns] - np.maximum(second_in_row, second_in_column) >= lead
    return dict(zip(rows[leads].tolist(), columns[leads].tolist(), strict=True))
