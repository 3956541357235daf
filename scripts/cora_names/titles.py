"""From a machine-extracted reference to its title, or to "" where there is none."""

import json
import re
from collections import Counter
from pathlib import Path

# Model-made, by reading every result: titles that the rules get wrong, by lda's row from 0, and
# words that the extraction or the citing author misspelt.
CORRECTIONS = Path(__file__).with_name("corrections.json")

ADDRESS = re.compile(r"(https?|ftp|file):")
UP_TO_THE_YEAR = re.compile(r"^.{0,60}?\((19\d\d[a-z]?\.?|in press|in prep\w+|to appear)\)[\s.,:]*")
AUTHORS = re.compile(
    r"^.{0,50}?\b[A-Z]\.(,|\s?[A-Z][a-z]+[.,:])\s+"  # "Eiben and C.A. Schippers. "
    r"|^([A-Z]\.[\s-]?)+[,:]?\s+"  # "W.S. "
    r"|^\w+\.\s+(?=[A-Z])"  # "Geyer. "
    r"|^\w+[.,]?\s*(?=\"[A-Z])"  # "Field, " before a quoted title
)
QUOTED = re.compile(r"""^"([^"]+)|^`+(.+?)'(?:'|,|$)""")
VENUE = re.compile(
    r"[.,]\W?\s+(in|to appear|submitted|preprints?|journal of|workshop on)\b"
    r"|\s+(in )?Proc(\.|eeding)|,\s+19\d\d",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"(?<!\b[A-Za-z])(?<!\bvs)\.\s(?!Part)|(?<=\?)\s+[Ii]n\b")
STRAY_QUOTE = re.compile(r"""["`]|(?<!\w)'|'(?!\w)""")
BROKEN_WORD = re.compile(r"(?=\b(?!(?i:back|feed|non|speed)\b)([A-Za-z]{2,})(-+| )([a-z]+)\b)")


def clean_titles(references: list[str], vocabulary: list[str]) -> list[str]:
    corrections = json.loads(CORRECTIONS.read_bytes())
    usage = Counter(re.findall(r"[a-z]+", " ".join(references).lower())) + Counter(vocabulary)
    titles = [_with_words_mended(_title_in(each), usage) for each in references]
    for row, title in corrections["titles"].items():
        if _letters(title) not in _letters(references[int(row)]):
            raise ValueError(f"A correction may only cut and respace, and that of {row} does more.")
        titles[int(row)] = title
    for wrong, right in corrections["spellings"].items():
        titles = [title.replace(wrong, right) for title in titles]
    return [title[:1].upper() + title[1:] for title in titles]


def _title_in(reference: str) -> str:
    if ADDRESS.search(reference):
        return ""
    text = " ".join(reference.replace("\\", "").split())
    text = UP_TO_THE_YEAR.sub("", text)
    while AUTHORS.match(text):
        text = AUTHORS.sub("", text, count=1)
    if quoted := QUOTED.match(text):
        text = quoted[1] or quoted[2]
    for end in (VENUE, SENTENCE_END):
        text = end.split(text)[0]
    text = re.sub(r" ?\| ?| : ", ": ", text)  # TeX's long dash was extracted as a bar
    return STRAY_QUOTE.sub("", text).replace("--", "-").strip(" .,;:")


def _with_words_mended(title: str, usage: Counter[str]) -> str:
    """Join "correla-tions" and "pro cesses": a known word, split into parts that are not."""
    for start, gap, end in BROKEN_WORD.findall(title):
        whole = usage[(start + end).lower()]
        if whole >= min(usage[start.lower()], usage[end]) and whole > 0:
            title = title.replace(start + gap + end, start + end)
    return title


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())
