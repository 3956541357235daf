"""Tells a file's format from its content."""

import re

from gatviz.reading import headings
from gatviz.reading.formats.files import File, zipped_format

HEAD = 50_000  # only this many characters are looked at
READ = (
    "gatviz reads text tables, xlsx, Parquet, npz, Matrix Market, JSON, GraphML, GEXF, GML, Pajek, "
    "and exports of Web of Science, Scopus and OpenAlex. In Python, gatviz.load takes DataFrames."
)
BINARY = {"xlsx", "parquet", "npz", "npy", "document"}
_KNOWN = BINARY | {"table", "json", "graphml", "gexf", "gml", "pajek", "mtx", "wos"}
# A value that is not in _KNOWN describes a format that is refused, in the words of the message.
_BY_BYTES = {
    rb"\x93NUMPY": "npy",
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a": "document",
    rb"\x80[\x02-\x05]": "not text but a pickle, which could run code when opened",
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    rb"PAR1\x15": "parquet",
    rb"ARROW1\0": "a Feather file",
    rb"\x89HDF": "an HDF5 file",
    rb"MATLAB \d\.\d MAT": "a MATLAB file",
    rb"SQLite format 3": "an SQLite database",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive",
}
# These use atomic groups, because Python before 3.11.5 gets a group with *+ wrong.
_XML_ROOT = r"\s*(?>(?:(?:<\?.*?\?>|<!--.*?-->|<![^>]*>|\]>)\s*)*)<(?:\w+:)?"
_BY_TEXT = {
    f"(?s){_XML_ROOT}graphml\\b": "graphml",
    f"(?s){_XML_ROOT}gexf\\b": "gexf",
    f"(?s){_XML_ROOT}svg\\b": "document",
    f"(?si){_XML_ROOT}html\\b": "a web page",
    r"\s*<\?xml": "XML, but neither GraphML nor GEXF",
    r"""(?>(?:\s|//.*|```\w*)*)(?:\{\s*(?:["'}]|\w+\s*:)|\[\s*[\[{\]])""": "json",
    r'(?>(?:\s|#.*|[A-Za-z]\w*\s+(?:"[^"]*"|[\d.]+))*)graph\s*\[': "gml",
    r"(?i)(?>(?:\s|%.*)*)\*(?:network|vertices|partition|vector)\b": "pajek",
    r"\s*%%MatrixMarket": "mtx",
    r"\s*(?:FN .*\s+VR \d|PT [A-Z] *\n\s*[A-Z][A-Z0-9] )": "wos",
    r"\s*(?:TY  - |PMID- |(?:.*\n){0,3}@\w+\{[^,\n]*,\n)": "a list in RIS, BibTeX or MEDLINE",
    r'(?>(?:\s|//.*)*)(?:strict\s+)?(?:di)?graph\s*(?:"[^"]*"|\w+)?\s*\{': "a Graphviz (DOT) file",
    r"\s*nodedef>": "a GDF file",
    r"(?i)\s*dl[\s,]+n\s*=": "a UCINET (DL) file",
    r"version https://git-lfs": "a Git LFS pointer, not the file that it points to",
}
_ABOUT_THE_DATA = re.compile(
    r"(?i)\..*|(read.?me|licen[cs]e(?![a-z])).*|.*\.(md|rst|py|ipynb|ya?ml|toml)"
)


def format_of(file: File) -> str:
    """Return the name of the file's format, or refuse a format that gatviz does not read.

    The format "document" is for a file that comes with the data but holds none, such as a README.
    """
    if file.name.startswith("~$") or _is_about_the_data(file):  # ~$ marks Excel's lock file
        return "document"
    if not file.content:
        raise file.error("is empty. Save it again, or leave it out.")
    found = zipped_format(file) or _by_signature(file)
    if found == "run" or (found is None and file.suffix == ".gatviz"):
        raise file.error("is a saved run. Open it with gatviz open, or load_run.")
    if found is None:
        raise file.error(f"is not text: it holds NUL bytes or other control codes. {READ}")
    if found not in _KNOWN:
        raise file.error(f"is {found}. {READ}")
    return found


def _is_about_the_data(file: File) -> bool:
    """Whether the file is named like a README or a script, and does not begin with a header."""
    if not _ABOUT_THE_DATA.fullmatch(file.name) or file.suffix in (".csv", ".tsv"):
        return False
    first_line = file.markup[:HEAD].partition("\n")[0] if file.encoding else ""
    return not headings.is_surely_header(re.split(r"[,;\t]", first_line))


def _by_signature(file: File) -> str | None:
    for signature, format_ in _BY_BYTES.items():
        if re.match(signature, file.content):
            return format_
    head = re.sub("\r\n?", "\n", file.markup[:HEAD]) if file.encoding else "\0"
    if "\0" in head[:10_000]:
        return None
    return next((x for signature, x in _BY_TEXT.items() if re.match(signature, head)), "table")
