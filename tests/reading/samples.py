"""One small graph, which the readers' tests save in every form."""

import io
import zipfile

from scipy import sparse

NODES = """id,name,class,height,age
007,Zoë,red,1.5,30
7,NA,red,0.25,41
a,Ann Lee,blue,2.75,28
b,Bo,blue,1.25,35
c,Cy,red,3.5,52
d,Di,,0.5,19
"""
EDGES = "source,target\n007,7\n7,a\na,b\nb,c\nc,007\nd,a\n"
RIGHT = {
    "ids": ("007", "7", "a", "b", "c", "d"),
    "names": ("Zoë", "NA", "Ann Lee", "Bo", "Cy", "Di"),
    "classes": ["red", "red", "blue", "blue", "red", None],
    "features": [[1.5, 30], [0.25, 41], [2.75, 28], [1.25, 35], [3.5, 52], [0.5, 19]],
    "links": {(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (5, 2)},
}


def dense(graph):
    return graph.features.toarray() if sparse.issparse(graph.features) else graph.features


def facts(graph):
    return {
        "ids": graph.ids,
        "names": graph.names,
        "classes": [graph.classes[n] if n >= 0 else None for n in graph.labels],
        "features": dense(graph).tolist(),
        "links": set(map(tuple, graph.links.T.tolist())),
    }


def notes_of(graph):
    return " ".join(graph.notes)


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return stream.getvalue()
