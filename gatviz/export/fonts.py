"""Finding installed fonts that can draw a figure's text, and measuring text in them."""

import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from gatviz.draw.words import shorten

USUAL = "DejaVu Sans"  # comes with matplotlib
MAX_LETTERS = 400  # of one text, so that wrapping it is quick
SLACK = 1.05  # text that is fitted to the pixels of a coarse screen comes out wider
SHAPES_TEXT = mpl.__version_info__ >= (3, 11)  # joins letters, and runs from right to left
_NOTO = {"CJK": "CJK SC", "HIRAGANA": "CJK JP", "KATAKANA": "CJK JP", "HANGUL": "CJK KR"}


class Fonts:
    """The fonts that a set of texts needs.

    `families` lists them in fallback order. `doubts` has a warning for whatever none of them can
    draw.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        letters = {letter for text in texts for letter in text if letter.isprintable()}
        self.families = [USUAL]
        missing = letters - _letters_in(findfont(USUAL), letters)
        for path in installed_fonts() if missing else ():
            if found := _letters_in(path, missing):
                self.families.append(_registered(path))
                missing -= found
            if not missing:
                break
        self.doubts = _doubts(letters, missing)

    def width(self, text: str, size: float, is_bold: bool = False) -> float:
        font = FontProperties(family=self.families, size=size, weight=self.weight(is_bold))
        with no_glyph_warnings():
            return SLACK * text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]

    def weight(self, is_bold: bool) -> str:
        """Return the font weight. Bold is not used with fallback fonts, which may not have it."""
        return "bold" if is_bold and len(self.families) == 1 else "normal"

    def wrap(
        self, text: str, width: float, size: float, most: int, is_bold: bool = False
    ) -> list[str]:
        """Wrap text into at most `most` lines. Lines break at a space, or anywhere if none fits."""
        rest, lines = " ".join(shorten(text, MAX_LETTERS).split()), list[str]()
        while rest:
            end = self._fitting(rest, width, size, is_bold)
            if end < len(rest) and len(lines) == most - 1:
                end = self._fitting(
                    rest[:end], width - self.width("…", size, is_bold), size, is_bold
                )
                return [*lines, rest[:end].rstrip() + "…"]
            if end < len(rest) and " " in rest[: end + 1]:
                end = rest.rindex(" ", 0, end + 1)
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        return lines

    def _fitting(self, text: str, width: float, size: float, is_bold: bool) -> int:
        """Return how many letters fit. Measuring is slow, so each guess is scaled from the last."""
        end = len(text)
        while end > 1 and (needed := self.width(text[:end], size, is_bold)) > width:
            end = max(1, min(end - 1, round(end * width / needed)))
        return end


@contextmanager
def no_glyph_warnings() -> Iterator[None]:
    """Silence matplotlib's warning for each missing letter. `Fonts.doubts` warns once instead."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@cache
def installed_fonts() -> list[str]:
    """Return the paths of the installed fonts, with plain sans-serif faces first.

    matplotlib's own list would miss any font that was installed after matplotlib.
    """

    def preference(path: str) -> tuple[bool, bool, str]:
        name = path.lower()
        is_styled = any(word in name for word in ("bold", "italic", "oblique", "light", "mono"))
        return is_styled, "sans" not in name, name

    return sorted(findSystemFonts(), key=preference)


def _letters_in(path: str, letters: set[str]) -> set[str]:
    """Return those of the letters that the font at this path can draw."""
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return set()
    if not font.scalable or "lastresort" in font.family_name.lower().replace(" ", ""):
        return set()  # bitmaps, or a box for every letter
    return {letter for letter in letters if font.get_char_index(ord(letter))}


@cache
def _registered(path: str) -> str:
    fontManager.addfont(path)
    return FT2Font(path).family_name


def _doubts(letters: set[str], missing: set[str]) -> list[str]:
    doubts = []
    if missing:
        fonts = " and ".join(sorted({_font_for(letter) for letter in missing}))
        doubts.append(f"No installed font has some letters of these names. Install {fonts}.")
    runs_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters)
    if runs_leftward and not SHAPES_TEXT:
        doubts.append("To draw Arabic or Hebrew names rightly, install matplotlib 3.11 or later.")
    return doubts


def _font_for(letter: str) -> str:
    """Return the name of a Noto font that has this letter, for the user to install."""
    script = unicodedata.name(letter, "SYMBOLS").split()[0].partition("-")[0]
    if script in _NOTO or unicodedata.category(letter)[0] in "LM":
        return f"Noto Sans {_NOTO.get(script, script.title())}"
    if unicodedata.category(letter) == "So":
        return "Noto Emoji"
    is_wide = unicodedata.east_asian_width(letter) in "WF"
    return "Noto Sans CJK SC" if is_wide else "Noto Sans Symbols"
