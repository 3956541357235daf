"""Turning a lesson's text into HTML.

Only *emphasis*, **strong** and $maths$ are markup, and a paper's arXiv number becomes a link.
"""

import re
from collections.abc import Callable
from html import escape

from gatviz.draw.maths import mathml

QUOTED = re.compile(r"\{(before|after)\.(\w+)\}")
# No mark opens before a space or closes after one, so "$5 or $6" and "2 * 3 * 4" stay as they are.
_MARKED = re.compile(
    r"\\(?P<plain>[*$])"
    r"|\$(?P<maths>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)"
    r"|\barXiv (?P<arxiv>\d{4}\.\d{4,5})\b"
    r"|(?<![\w*])\*\*(?P<strong>[^\s*](?:[^*]*[^\s*])?)\*\*(?![\w*])"
    r"|(?<![\w*])\*(?P<em>[^\s*](?:[^*]*[^\s*])?)\*(?![\w*])"
)


def as_html(text: str, as_text: Callable[[str, str], str]) -> str:
    """Return the text as HTML.

    `as_text` fills in a quotation such as {after.accuracy}. What it returns is never read as
    markup.
    """

    def plain(part: str) -> str:
        return escape(QUOTED.sub(lambda quote: as_text(*quote.groups()), part))

    text, pieces, done = " ".join(text.split()), [], 0
    for found in _MARKED.finditer(text):
        kind = str(found.lastgroup)
        inside = found[kind]
        if kind == "maths":
            numbers = QUOTED.sub(lambda quote: _as_latex(as_text(*quote.groups())), inside)
            inside = mathml(numbers)
        elif kind == "arxiv":
            inside = f'<a href="https://arxiv.org/abs/{inside}" target="_blank">arXiv {inside}</a>'
        elif kind != "plain":
            inside = f"<{kind}>{as_html(inside, as_text)}</{kind}>"
        pieces += [plain(text[done : found.start()]), inside]
        done = found.end()
    return "".join([*pieces, plain(text[done:])])


def _as_latex(spelt: str) -> str:
    return r"\text{" + re.sub(r"[\\{}]", "", spelt).replace("%", r"\%") + "}"
