"""The names that people give their columns. A name is compared in the form that `key` gives."""

import re
from collections.abc import Collection, Sequence

ID = {"id", "node", "nodeid", "paperid", "vertex", "vertexid", "paper", "key"}
NAME = {"name", "title", "nodename", "displayname", "fullname"}
CLASS = {"class", "classlabel", "classname", "nodeclass"}
LABEL = {"label", "labels", "labelattribute"}  # the class to machine learners, the name to Gephi
LIKE_CLASS = {
    "category", "subject", "group", "community", "department", "topic", "type", "club", "value",
    "target", "y",
}  # fmt: skip
ABSTRACT = {"abstract", "ab"}
SPLIT = {"split", "set", "subset", "partition"}
ROW_NUMBER = {"", "unnamed0", "index", "row", "rownumber", "no", "nr"}
EDGE_ID = {"edgeid", "linkid"}
SOURCE = {
    "source", "src", "from", "citing", "sourceid", "fromid", "fromnodeid", "node1", "id1",
    "startid", "citingpaperid", "srcid",
}  # fmt: skip
TARGET = {
    "target", "dst", "to", "cited", "targetid", "toid", "tonodeid", "node2", "id2", "dest",
    "endid", "citedpaperid", "dstid",
}  # fmt: skip
WEIGHT = {"weight", "value", "count", "rating", "score", "strength"}
EDGE_WEIGHT = WEIGHT | {"w", "sign", "similarity", "correlation"}
FEATURE = {  # the headings of a column that says which feature a row is about
    "feature", "featureid", "featurename", "featureindex", "feat", "featid", "attribute", "attr",
    "attributeid", "variable", "property", "word", "wordid", "wordcitedid", "term", "termid", "tag",
}  # fmt: skip
TOTAL = {"total", "totals", "grandtotal", "sum", "mean", "average"}  # at the foot of a sheet
ANY = ID | NAME | CLASS | LABEL | LIKE_CLASS | SPLIT | SOURCE | TARGET
PAPER = {  # the keys that each field of an export goes by, the best first
    "id": (
        "utuniquewosid", "ut", "eid", "workid", "openalexid", "lensid", "publicationid", "paperid",
        "id", "pmid",
    ),
    "doi": ("doi", "di"),
    "title": ("articletitle", "title", "displayname", "ti"),
    "authors": ("authors", "author", "au"),
    "year": ("publicationyear", "year", "pubyear", "py"),
    "source": ("sourcetitle", "journal", "so"),
    "abbreviation": ("journalabbreviation", "abbreviatedsourcetitle", "j9"),
    "volume": ("volume", "vl"),
    "page": ("startpage", "pagestart", "bp", "pages", "pagination"),
    "article": ("articlenumber", "artno", "ar"),
    "type": ("publicationtype", "pt"),
    "abstract": ("abstract", "ab"),
    "references": (
        "citedreferences", "referencedworks", "references", "referenceids", "refs", "cites",
        "outcitations", "cr",
    ),
    "subject": (
        "woscategories", "wc", "researchareas", "sc", "primarytopicdisplayname", "primarytopic",
        "topicsdisplayname", "topic",
    ),
}  # fmt: skip

# Neo4j's headers: personId:ID(Person), :START_ID, :LABEL, age:int, embedding:float[]
_NEO4J_ROLE = re.compile(r"(.*):(ID|START_ID|END_ID|LABEL|IGNORE)(\(.*\))?(\{.*\})?", re.IGNORECASE)
_NEO4J_TYPE = re.compile(
    r":(int|long|short|byte|float|double|boolean|string)(\[\])?$", re.IGNORECASE
)
_OUTSIDE_ID = re.compile(
    r"(user|node|paper|account|customer|item|page|twitter|tweet|new|old|orig(inal)?|local|global"
    r"|ext(ernal)?|[gu]u|u|pm|mag|orc)id|id(attribute|number|x)|index|unnamed0|isbn|issn|ssn"
    r"|(account|customer|student|serial|phone|registration)(no|nr|number)|phone"
)


def key(name: str) -> str:
    """Return the name without case, spaces or punctuation, so "Node ID" equals "node_id"."""
    role = _NEO4J_ROLE.fullmatch(name)
    if role and (role[2].isupper() or not role[1]):  # rdfs:label and osm:id are not Neo4j's
        name = role[2]
    return re.sub(r"[\W_]", "", _NEO4J_TYPE.sub("", name)).casefold()


def is_like_id(name: str) -> bool:
    """Whether the name ends in the word id, as "Student ID" and "userId" do, but not "Paid"."""
    return bool(re.search(r"[\W_](?i:id)$|[a-z]I[dD]$", _NEO4J_TYPE.sub("", name)))


def is_like_vector(name: str) -> bool:
    """Whether the name promises a vector, as "features" and "embedding" do."""
    return key(name).startswith(("feat", "embedding", "vector"))


def is_identifier(name: str) -> bool:
    """Whether the name is that of any number that only tells things apart, such as "isbn"."""
    return is_like_id(name) or key(name) in ID or bool(_OUTSIDE_ID.fullmatch(key(name)))


def is_surely_header(row: Sequence[str], known: Collection[str] = ANY) -> bool:
    """Whether the row names both ends of an edge, an id and another column, or a paper's fields."""
    keys = {key(cell) for cell in row}
    is_of_nodes = (keys & ID and len(keys & {*known}) > 1) or is_of_papers(keys)
    return bool((keys & SOURCE and keys & TARGET) or is_of_nodes)


def sure_id_column(header: Sequence[str]) -> int | None:
    """Return the place of the ids, if the header alone shows that each row is a node."""
    keys = [key(name) for name in header]
    ids = [n for n, name in enumerate(header) if keys[n] in ID or is_like_id(name)]
    # Edges may have an id and a label too, but then they need four columns.
    classes = CLASS if len(keys) > 3 else CLASS | LABEL | LIKE_CLASS
    is_sure = len(ids) == 1 and not classes.isdisjoint(keys) and SOURCE.isdisjoint(keys)
    return ids[0] if is_sure else None


def is_of_papers(keys: Collection[str]) -> bool:
    """Whether the keys include a title and two more columns that only a bibliography has."""
    found = {field for field, names in PAPER.items() if any(name in keys for name in names)}
    others = found & {"doi", "authors", "source", "type", "references"}
    return "title" in found and len(others) > 1 and "target" not in keys
