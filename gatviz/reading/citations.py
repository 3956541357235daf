"""Finds which paper of an export a reference means, whichever service wrote the reference.

A reference is parsed into a DOI, first author, year, source, volume, page and title, of which it
may have only some. It counts only if they fit exactly one paper, since a false link is worse than a
missing one.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

LONG_TITLE = 40  # characters; a shorter title may also be another paper's, or a journal's
TITLE_KEY = 300  # a title is looked up by this many characters
OPENING = 12  # this many characters are enough to rule most phrases out as titles
UNMATCHED_WORDS = 3  # a reference with more unmatched words than this has another title
SURNAME_KEY = 8  # letters; Web of Science cuts older references' surnames short
SEMICOLON = r";\s+|(?<!\.[Cc][Oo])(?<!>);"  # a semicolon within a DOI follows ".CO" or ">"
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,|]+")
_YEAR = re.compile(r"\((\d{4})[a-z]?\)")
_BARE_YEAR = re.compile(r"(?:^|[,.] |[,|])((?:1[5-9]|20)\d\d)(?=[,.|]|$)")
_VOLUME = re.compile(r", (?:v|vol\. ?)?(\d+)(?: ?\([^()]*\)|, \d+)?(?=,|$)")  # and its issue
_PAGE = re.compile(r", (?:pp?\.? ?|artn |art\. no\. )([a-z]{0,2}\d+)\b")
_INITIALS = r"(?:[A-ZÀ-Þ]\.?[- ]?){1,4}"
_AUTHOR = rf"[^,;()\d]{{2,40}},? {_INITIALS}"
_OPENS_WITH_AUTHOR = re.compile(rf"{_AUTHOR}(?:, [^\W\d]|$)")
_OPENS_WITH_YEAR = re.compile(r"(?:[^,]*, ){0,2}\d{4}, \D")  # Doe J, 1998, NATURE
_BREAK = re.compile(r'[,;()\[\]"“”]|[.?!](?: |$)')  # where a title may begin and end
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_SEQUEL = re.compile(r"part (\d+|[ivx]+|[a-d]|one|two)\b|[ivx]+\b(?! \w$)|(reply|comment|erratum)$")


class Paper(NamedTuple):
    id: str
    doi: str
    title: str
    authors: str
    year: str
    source: str
    abbreviation: str  # of the source
    volume: str
    page: str  # the first page, or else the article's number


class Reference(NamedTuple):
    dois: set[str]
    surnames: set[str]  # the possible surnames of the first author
    years: set[int]
    volumes: set[str]
    pages: set[str]
    phrases: list[str]  # the text between punctuation; several phrases in a row may be a title


def is_written_out(cell: str) -> bool:
    """Whether a cell holds references with words and years, and not a list of ids."""
    return bool(_years(cell) and re.search(r"[^\W\d_][,.]? [^\W\d_]", cell))


def references_in(cell: str) -> list[str]:
    """Split a cell at its semicolons, but not at those between authors or within a title."""
    references: list[list[str]] = []
    is_whole, is_author = True, False
    for piece in filter(None, map(str.strip, re.split(SEMICOLON, " ".join(cell.split())))):
        is_next = _OPENS_WITH_YEAR.match(piece) or (
            _OPENS_WITH_AUTHOR.match(piece) and not is_author
        )
        if is_whole or is_next:
            references.append([])
        references[-1].append(piece)
        is_whole = bool(_years(piece) or _DOI.search(piece))
        is_author = bool(re.fullmatch(_AUTHOR, piece))
    return ["; ".join(pieces) for pieces in references]


class PaperIndex:
    """The papers of an export, indexed by DOI, by title, and by author with volume or page."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._ids = {paper.id for paper in papers}
        self._by_doi: dict[str, list[Paper]] = defaultdict(list)
        self._by_title: dict[str, list[Paper]] = defaultdict(list)
        self._by_number: dict[tuple[str, str], list[Paper]] = defaultdict(list)
        for paper in papers:
            year, volume, page = map(_number, (paper.year, paper.volume, paper.page))
            paper = paper._replace(year=year, volume=volume, page=page)
            for doi in _dois(paper.doi):
                self._by_doi[doi].append(paper)
            # Scopus adds the original of a translated title in brackets.
            translated = re.fullmatch(r"([^\[]+) \[([^\[]+)\]", paper.title)
            for title in (paper.title, *(translated.groups() if translated else ())):
                self._by_title["".join(_words(title))[:TITLE_KEY]].append(paper)
            for number in {paper.volume, paper.page} - {""}:
                self._by_number["".join(_surname(paper))[:SURNAME_KEY], number].append(paper)
        self._openings = {x for title in self._by_title for x in accumulate(title[:OPENING])}

    def papers_for(self, text: str) -> set[str]:
        """Return the ids of the papers that a reference fits best. Mostly there is one, or none."""
        if ids := {x for x in text.split("|") if x in self._ids and not x.isdecimal()}:
            return ids
        by_doi = {paper.id for doi in _dois(text) for paper in self._by_doi.get(doi, ())}
        if len(by_doi) == 1:
            return by_doi
        reference = _parse_reference(text)
        fits = [
            (mismatch, paper.id)
            for mismatch, paper in self._fits(reference)
            if paper.id in by_doi or not (reference.dois and paper.doi)
        ]
        best = min(fits, default=(None,))[0]
        return {id_ for mismatch, id_ in fits if mismatch == best} or by_doi

    def _fits(self, reference: Reference) -> Iterator[tuple[tuple[int, int], Paper]]:
        """Yield each paper that fits, with its mismatch. The lowest mismatch is the best fit.

        A mismatch is the number of parts that differ, then minus the length of the matched title.
        """
        for title, has_authors in set(self._titles_in(reference.phrases)):
            for paper in self._by_title[title]:
                if (misses := _misses_with_title(paper, reference, title, has_authors)) is not None:
                    yield (misses, -len(title)), paper
        for key in product(reference.surnames, reference.volumes | reference.pages):
            for paper in self._by_number.get(key, ()):
                if (misses := _misses_without_title(paper, reference)) is not None:
                    yield (misses, 0), paper

    def _titles_in(self, phrases: list[str]) -> Iterator[tuple[str, bool]]:
        """Yield each known title that is made of whole phrases, and whether any come before it."""
        joined = [phrase.replace(" ", "") for phrase in phrases]
        for start in range(len(joined)):
            title = ""
            for end in range(start, len(joined)):
                title = (title + joined[end])[:TITLE_KEY]
                if title[:OPENING] not in self._openings:
                    break
                following = phrases[end + 1 : end + 2]
                if title in self._by_title and not any(map(_SEQUEL.match, following)):
                    yield title, start > 0
                if len(title) == TITLE_KEY:
                    break


def _misses_with_title(
    paper: Paper, reference: Reference, title: str, has_authors: bool
) -> int | None:
    """Return how many of year, volume and page differ, or None if this is another paper."""
    gap = _year_gap(paper, reference)
    volume, page = _agrees(paper.volume, reference.volumes), _agrees(paper.page, reference.pages)
    if volume and page:
        return int(gap > 0)
    misses, is_long = [gap == 0, volume, page].count(False), len(title) >= LONG_TITLE
    surname, words = _surname(paper), " ".join(reference.phrases).split()
    has_author = "".join(surname)[:SURNAME_KEY] in reference.surnames or not surname
    if not (has_author or surname[-1] in words or (is_long and not has_authors)):
        return None
    # A paper may be cited by the year in which it came online, and a reference may have a typo.
    is_another = gap > 1 or misses > 1 or (not is_long and False in (volume, page))
    return None if is_another else misses


def _misses_without_title(paper: Paper, reference: Reference) -> int | None:
    """Return how weakly a paper with the same first author fits, or None if it is another."""
    gap = _year_gap(paper, reference)
    volume, page = _agrees(paper.volume, reference.volumes), _agrees(paper.page, reference.pages)
    if not reference.years or False in (volume, page) or gap > bool(volume and page):
        return None
    words = [word for phrase in reference.phrases for word in phrase.split() if word.isalpha()]
    authors, source = _words(paper.authors), _words(f"{paper.source} {paper.abbreviation}")
    surname = "".join(_surname(paper))
    known = {surname, *authors, *_words(paper.title if volume and page else "")}
    unmatched = [word for word in words if len(word) > 3 and word not in known]
    unmatched = [word for word in unmatched if not any(_abbreviates(word, full) for full in source)]
    has_source = any(_names_source(phrase.split(), source) for phrase in reference.phrases[1:])
    if volume and page:  # a few unmatched words may be a given name, or the source's other name
        return gap if len(unmatched) <= UNMATCHED_WORDS and (has_source or not gap) else None
    # With only one of them, the reference must name the source, and nothing such as another title.
    initials = {"".join(each).removeprefix(surname)[:1] for each in (authors, words)} - {""}
    is_another = unmatched or not has_source or len(initials) > 1
    return None if is_another else 1 + (not page)


def _agrees(own: str, given: set[str]) -> bool | None:
    """Return whether the paper's volume or page is among those given, or None if one lacks it."""
    return own in given if own and given else None


def _year_gap(paper: Paper, reference: Reference) -> int:
    """Return how many years lie between paper and reference, or 0 if either has no year."""
    years = reference.years if paper.year.isdecimal() and len(paper.year) == 4 else ()
    return min((abs(int(paper.year) - year) for year in years), default=0)


def _names_source(words: list[str], source: list[str]) -> bool:
    """Whether the words abbreviate some of the source's in order, as "inv lett" does."""
    rest = iter(source)
    is_name = len("".join(words)) > 2 and not words[0].isdecimal()
    return is_name and all(any(_abbreviates(word, full) for full in rest) for word in words)


def _abbreviates(word: str, full: str) -> bool:
    """Whether the word begins as `full` does, and has only its letters, in the same order."""
    letters = iter(full)
    return word[0] == full[0] and all(letter in letters for letter in word)


def _parse_reference(text: str) -> Reference:
    """Return the parts that can be found in the text of one reference."""
    dois, text = _dois(text), _DOI.sub("", text)
    folded = _folded(text)
    lines = _PUNCTUATION.sub(" ", _BREAK.sub("\n", folded)).split("\n")
    phrases = [" ".join(words) for line in lines if (words := line.split())]
    surnames = {x[:SURNAME_KEY] for x in accumulate(phrases[0].split()[:4] if phrases else ())}
    volumes = set(_VOLUME.findall(folded if _YEAR.search(text) else _BARE_YEAR.sub("", folded, 1)))
    return Reference(dois, surnames, _years(text), volumes, set(_PAGE.findall(folded)), phrases)


def _years(text: str) -> set[int]:
    """Return the years in brackets, or else the first bare one, which might also be a volume."""
    return set(map(int, _YEAR.findall(text) or _BARE_YEAR.findall(text)[:1]))


def _dois(text: str) -> set[str]:
    return {doi.rstrip("].;").casefold() for doi in _DOI.findall(text)}


def _number(text: str) -> str:
    """Return a year, a volume or a first page as references give it. pandas may have added ".0"."""
    return next(iter(_words(text[:20])), "")


def _surname(paper: Paper) -> list[str]:
    """Return the words of the first author's surname, from "Doe, J", "Doe J." or "Jane Doe"."""
    name, comma, _ = " ".join(re.split("[;|]", paper.authors[:100])[0].split()).partition(",")
    bare = re.sub(rf"(?<=\S) {_INITIALS}$", "", name) if "." in name or not comma else name
    return _words(bare) if comma or bare != name else _words(name)[-1:]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _folded(text))


def _folded(text: str) -> str:
    """Return the text in lower case, and without accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
