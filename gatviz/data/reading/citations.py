"""Which paper of an export each reference means: by id, by DOI, by its place, or by its title."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

LONG_TITLE = 40  # letters; a shorter one may well be another paper's too, or a journal's
_WORK = re.compile(r"\bW\d+\b", re.IGNORECASE)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,]+")
_YEAR = re.compile(r"\((\d{4})\)")
_PLACE = re.compile(r"([^,]+), (\d{4}), .*, V(\w+), (?:P|p)(\w+)")  # Doe J, 1998, NATURE, V3, P44


class Paper(NamedTuple):
    id: str
    doi: str
    title: str
    authors: str
    year: str
    volume: str
    page: str


def openalex_references(cell: str) -> list[str]:
    return [work.upper() for work in _WORK.findall(cell)]


def web_of_science_references(cell: str) -> list[str]:
    """A bare semicolon may be part of a DOI."""
    return [reference for reference in re.split(r";\s+", cell) if reference]


def scopus_references(cell: str) -> list[str]:
    """Semicolons also stand within titles and between authors, but each reference has a year."""
    references: list[list[str]] = [[]]
    for piece in web_of_science_references(cell):
        references[-1].append(piece)
        if _YEAR.search(piece):
            references.append([])
    return ["; ".join(pieces) for pieces in references if pieces]


class Library:
    """The papers of an export, to look references up in."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._ids: dict[object, set[str]] = defaultdict(set)  # by work, DOI or place
        self._titled: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        self._openings: set[str] = set()  # of titles, up to a comma or the like
        for paper in papers:
            surname = _surname(paper.authors)
            place = surname, paper.year, paper.volume.casefold(), paper.page.casefold()
            for key in (*openalex_references(paper.id), *_dois(paper.doi), place):
                self._ids[key].add(paper.id)
            if phrases := _phrases(paper.title):
                self._titled["".join(phrases)].setdefault((surname, paper.year), paper.id)
                self._openings.update(accumulate(phrases))

    def by_id(self, reference: str) -> list[str]:
        return sorted(self._ids.get(reference, ()))[:1]

    def by_doi(self, reference: str) -> list[str]:
        return [id_ for doi in _dois(reference) for id_ in self.by_id(doi)]

    def by_doi_or_place(self, reference: str) -> list[str]:
        """Older papers have no DOI, but a first author, year, volume and page."""
        found = self.by_doi(reference)
        if not found and (place := _PLACE.match(reference)):
            key = _surname(place[1]), place[2], place[3].casefold(), place[4].casefold()
            found = list(self._ids.get(key, ()))
        return found[:1] if len(set(found)) == 1 else []

    def by_doi_or_title(self, reference: str) -> list[str]:
        found = [self._best(title, reference) for title in self._titles_in(reference)]
        return list(dict.fromkeys(self.by_doi(reference) or filter(None, found)))

    def _titles_in(self, reference: str) -> Iterator[str]:
        """Whole phrases only, so that a title is not found within a longer one."""
        phrases = _phrases(reference)
        for start in range(len(phrases)):
            title, end = phrases[start], start + 1
            while title in self._openings:
                if title in self._titled:
                    yield title
                if end == len(phrases):
                    break
                title, end = title + phrases[end], end + 1

    def _best(self, title: str, reference: str) -> str | None:
        """Author and year must bear a short title out, and one of them a long one."""
        words = set(re.findall(r"\w+", _folded(reference)))
        years = [int(year) for year in _YEAR.findall(reference)]
        fitting = []
        for (surname, year), id_ in self._titled[title].items():
            gap = min((abs(int(year) - x) for x in years), default=0) if year.isdecimal() else 0
            misses = (bool(surname) and surname not in words) + (gap > 1)
            if misses <= (len(title) >= LONG_TITLE):
                fitting.append((misses, gap, id_))
        return min(fitting)[2] if fitting else None


def _dois(text: str) -> list[str]:
    return [doi.rstrip("].;").casefold() for doi in _DOI.findall(text)]


def _folded(text: str) -> str:
    """In lower case, and without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def _phrases(text: str) -> list[str]:
    """The letters between commas, semicolons and brackets."""
    return re.findall(r"\w+", re.sub(r"[^\w,;()\[\]]+", "", _folded(text)))


def _surname(authors: str) -> str:
    """The first word that is no initial."""
    return next(iter(re.findall(r"\w{2,}", _folded(authors[:100]))), "")
