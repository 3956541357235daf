"""What people call their columns. Names are compared by `key`."""

import re

ID = {"id", "node", "nodeid", "paperid", "vertex", "vertexid", "paper", "key"}
NAME = {"name", "title", "nodename", "displayname", "fullname"}
CLASS = {"class", "classlabel", "classname", "nodeclass"}
LABEL = {"label", "labels"}  # the class to machine learners, and the name to Gephi
LIKE_CLASS = {
    "category", "subject", "group", "community", "department", "topic", "type", "club", "value",
    "target", "y",
}  # fmt: skip
SPLIT = {"split", "set", "subset", "partition"}
MASKS = {"trainmask": "train", "valmask": "val", "testmask": "test"}  # PyG's form of a split
ROW_NUMBER = {"", "unnamed0", "index", "row", "rownumber", "no", "nr"}
EDGE_ID = {"edgeid", "linkid"}
SOURCE = {"source", "src", "from", "citing", "sourceid", "fromid", "fromnodeid", "node1", "id1"}
TARGET = {"target", "dst", "to", "cited", "targetid", "toid", "tonodeid", "node2", "id2", "dest"}
TOTAL = {"total", "totals", "grandtotal", "sum", "mean", "average"}  # at the foot of a sheet
ANY = ID | NAME | CLASS | LABEL | LIKE_CLASS | SPLIT | SOURCE | TARGET


def key(name: str) -> str:
    """Without case, spaces or punctuation: "Node ID" is "node_id"."""
    return re.sub(r"[\W_]", "", name).casefold()


def is_like_id(name: str) -> bool:
    """As are "Student ID", "user_id" and "userId", but not "Paid"."""
    return bool(re.search(r"[\W_](?i:id)$|[a-z]I[dD]$", name))
