"""Uploading a graph, a names file or a run, with a preview of what was understood."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.reading.assembly import assemble, with_names
from gatviz.data.reading.columns import Choice
from gatviz.data.reading.contents import Contents, read_contents
from gatviz.data.reading.files import (
    MAX_BYTES,
    MAX_EDGES,
    MAX_NODES,
    File,
    check_bytes,
    is_saved_run,
    zip_size,
)
from gatviz.draw.words import count
from gatviz.errors import InputError
from gatviz.jobs import limits
from gatviz.runs.file import load_run
from gatviz.runs.names import full_name
from gatviz.runs.run import Run
from gatviz.store import uploads
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, sentence

PREVIEW_ROWS, PREVIEW_FEATURES = 5, 6
ROLES = {
    "id": ("Id", "The column that the edges refer to."),
    "name": ("Name", "Shown in place of the id."),
    "label": ("Class", "What the network learns to predict. It never becomes a feature."),
    "split": ("Split", "A column that says train, val or test."),
}
Result = TypeVar("Result")


def upload(session: Session) -> None:
    megabytes = limits.MAX_UPLOAD_MEGABYTES if session.board.is_shared else MAX_BYTES // 10**6
    given = st.file_uploader(
        "A node table and an edge table (CSV, TSV, text or xlsx), npz, JSON, GraphML, GEXF, GML "
        "or Pajek, packed or not. Or a saved run, or names (id, title) for the graph on show.",
        accept_multiple_files=True,
        max_upload_size=megabytes,
        key="files",
    )
    st.caption(
        f"Up to {MAX_NODES:,} nodes, {MAX_EDGES:,} edges and {megabytes:,} MB unpacked. Only this "
        "browser can open what it uploads."
    )
    if not given:
        st.session_state.pop("read", None)
        return
    key, files = tuple(x.file_id for x in given), [File(x.name, x.getvalue()) for x in given]
    try:
        if any(is_saved_run(file) or file.suffix == ".gatviz" for file in files):
            run = _once("run", key, lambda: _run_in(files, megabytes * 10**6))
            sentence(f"{full_name(run)}.")
            use = partial(_use, session, run.graph, run, files[0].name)
            st.button("Open this run", type="primary", on_click=use)
        else:
            contents = _once("files", key, lambda: read_contents(files, limit=megabytes * 10**6))
            _graph(session, contents, key)
    except InputError as error:
        st.error(as_markdown(str(error)))


def _once(name: str, key: Hashable, work: Callable[[], Result]) -> Result:
    """Kept in the visitor's own state, so that a click does not read the files again."""
    kept: dict[str, tuple[Hashable, Any]] = st.session_state.setdefault("read", {})
    if name not in kept or kept[name][0] != key:
        with st.spinner("Reading…"), limits.reading_turn():
            kept[name] = key, work()
    result: Result = kept[name][1]
    return result


def _run_in(files: Sequence[File], limit: int) -> Run:
    if len(files) > 1:
        raise InputError("A saved run holds its own graph. Upload it by itself.")
    check_bytes(files[0].name, zip_size(files[0]), limit)
    with TemporaryDirectory() as folder:
        (path := Path(folder, "run.gatviz")).write_bytes(files[0].content)
        try:
            return load_run(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), "The file")) from error


def _graph(session: Session, contents: Contents, key: Hashable) -> None:
    choice = _choice(list(dict.fromkeys(x for table in contents.nodes for x in table.columns)))
    base = None if contents.edges else session.runs.graph(session.state.run.data)

    def build() -> Graph:
        if base is None:
            return assemble(contents, choice)
        return replace(with_names(base, contents, choice), title=f"{base.title} with names")

    graph = _once("graph", (key, repr(choice), base), build)
    classes = count(len(graph.classes), "class", "es")
    sentence(
        f"{graph.title}: {count(graph.num_nodes, 'node')}, {count(graph.num_links, 'link')}, "
        f"{count(graph.features.shape[1], 'feature')} and {classes}."
    )
    st.button("Train on this graph", type="primary", on_click=_use, args=(session, graph))
    st.markdown("\n".join(f"- {as_markdown(note)}" for note in graph.notes))
    left, right = st.columns((0.68, 0.32))
    left.dataframe(_first_nodes(graph), hide_index=True)
    sizes = np.bincount(graph.labels[graph.labels != UNLABELLED], minlength=len(graph.classes))
    rows = min(len(sizes), PREVIEW_ROWS) + 1
    right.dataframe({"class": graph.classes, "nodes": sizes}, height=35 * rows + 3)


def _choice(columns: list[str]) -> Choice:
    if not columns:
        return Choice()
    chosen = {
        role: place.selectbox(title, columns, None, placeholder="Automatic", help=about, key=role)
        for place, (role, (title, about)) in zip(st.columns(4), ROLES.items(), strict=True)
    }
    about = "Automatic takes every other column of numbers. A text column becomes one-hot."
    features = st.multiselect("Features", columns, placeholder="Automatic", help=about)
    return Choice(**chosen, features=features or None)


def _first_nodes(graph: Graph) -> pd.DataFrame:
    rows = range(min(PREVIEW_ROWS, graph.num_nodes))
    table = pd.DataFrame({"id": graph.ids[:PREVIEW_ROWS]})
    if graph.names:
        table["name"] = graph.names[:PREVIEW_ROWS]
    table["class"] = [graph.class_name(graph.labels[row]) for row in rows]
    corner = graph.features[:PREVIEW_ROWS, :PREVIEW_FEATURES]
    for number, values in enumerate(
        corner.T if isinstance(corner, np.ndarray) else corner.toarray().T
    ):
        table[f"x{number + 1}"] = values
    return table


def _use(session: Session, graph: Graph, run: Run | None = None, file_name: str = "") -> None:
    owner, is_shared = session.tab.visitor, session.board.is_shared
    with session.reporting():
        if is_shared:
            limits.check_uploads(len(uploads.owned_by(owner)))
        name = uploads.keep(owner, graph, run, is_shared=is_shared, file_name=file_name)
        if run:
            session.open_data(name)
        else:
            session.train_on(name)
