"""Lets a visitor upload a graph, a names file or a run, and shows how it was read."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from gatviz.data.graph import Graph
from gatviz.data.limits import MAX_BYTES, MAX_EDGES, MAX_NODES, check_bytes
from gatviz.data.scaling import dense
from gatviz.draw.words import count
from gatviz.errors import InputError
from gatviz.jobs import limits
from gatviz.reading.build import build
from gatviz.reading.formats.contents import Contents, read_contents
from gatviz.reading.formats.files import File, is_saved_run, zip_size
from gatviz.reading.infer import infer
from gatviz.reading.schema import DataChoice, Schema
from gatviz.runs.file import load_run
from gatviz.runs.names import full_name
from gatviz.runs.run import Run
from gatviz.store import uploads
from gatviz.ui import schema_form
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, sentence

PREVIEW_ROWS, PREVIEW_FEATURES = 5, 6
GUESTS_PRIVACY = (
    "No other browser can open your uploads, but whoever runs this server can read their files."
)
LOCAL_PRIVACY = (
    "Your uploads can be opened by this browser, and by any browser that has used the private link "
    "in this app's terminal."
)
Result = TypeVar("Result")


def upload(session: Session) -> None:
    """Draw the upload box, and below it what the uploaded files hold."""
    megabytes = limits.MAX_UPLOAD_MEGABYTES if session.is_guest else MAX_BYTES // 10**6
    given = st.file_uploader(
        "An export of Web of Science, Scopus or OpenAlex. Or a node table and an edge table, "
        "GraphML, GEXF, GML, Pajek, JSON or npz. Or a saved run, or names (id, title) for the "
        "graph on show.",
        accept_multiple_files=True,
        max_upload_size=megabytes,
        key="files",
    )
    st.caption(
        f"Up to {MAX_NODES:,} nodes, {MAX_EDGES:,} edges and {megabytes:,} MB unpacked. "
        f"{GUESTS_PRIVACY if session.is_guest else LOCAL_PRIVACY}"
    )
    key = tuple(each.file_id for each in given or ())
    if st.session_state.get("uploaded") != key:  # choices belong to the files they were made for
        st.session_state.update(uploaded=key, read={}, choice=DataChoice())
    files = [File(each.name, each.getvalue()) for each in given or ()]
    if any(is_saved_run(file) or file.suffix == ".gatviz" for file in files):
        run = _once("run", (), lambda: _run_in(files, megabytes * 10**6))
        if isinstance(run, InputError):
            st.error(as_markdown(str(run)))
        else:
            sentence(f"{full_name(run)}.")
            arguments = session, run.graph, run, files[0].name
            st.button("Open this run", type="primary", on_click=_use, args=arguments)
    elif files:
        _graph(session, files, megabytes * 10**6)


def _once(name: str, key: Hashable, work: Callable[[], Result]) -> Result | InputError:
    """Return the result of `work`, or its InputError, and redo it only when `key` changes.

    The result is kept in the visitor's own state, so that a click does not read the files again.
    """
    kept: dict[str, tuple[Hashable, Any]] = st.session_state.read
    if name not in kept or kept[name][0] != key:
        try:
            with st.spinner("Reading…"), limits.reading_turn():
                kept[name] = key, _or_refusal(work)
        except InputError as busy:  # not kept, since the next click may find a turn
            return busy
    result: Result | InputError = kept[name][1]
    return result


def _or_refusal(work: Callable[[], Result]) -> Result | InputError:
    try:
        return work()
    except InputError as error:
        return InputError(str(error))  # a copy has no traceback to keep the files in memory


def _run_in(files: Sequence[File], limit: int) -> Run:
    if len(files) > 1:
        raise InputError("A saved run holds its own graph. Upload it by itself.")
    check_bytes(files[0].name, zip_size(files[0]), limit)
    with TemporaryDirectory() as folder:
        path = Path(folder, "run.gatviz")
        path.write_bytes(files[0].content)
        try:
            return load_run(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), "The file")) from error


def _graph(session: Session, files: list[File], limit: int) -> None:
    """Read the files as a graph, and draw the outcome, the schema form and a preview."""
    choice: DataChoice = st.session_state.choice
    key = repr(choice), session.state.run.data
    graph: Graph | InputError
    contents = _once("files", choice.encoding, lambda: read_contents(files, choice.encoding, limit))
    if isinstance(contents, InputError):
        graph, schema, contents = contents, Schema(choice), Contents()
    else:
        found = _once("schema", key, lambda: _schema(session, contents, choice))
        schema = found if isinstance(found, Schema) else Schema(choice)
        graph = _once("graph", key, lambda: _built(schema)) if isinstance(found, Schema) else found
    with st.container():  # one element whatever it holds, so that the form is not drawn anew
        _outcome(session, graph)
    schema_form.show(schema, contents.decoded, is_refused=isinstance(graph, InputError))
    if isinstance(graph, Graph):
        _preview(graph)


def _schema(session: Session, contents: Contents, choice: DataChoice) -> Schema:
    """Infer the Schema. If the files have no edges, try them as names for the graph on show."""
    schema = infer(contents, choice)
    if schema.edges:
        return schema
    return infer(contents, choice, session.runs.graph(session.state.run.data))


def _built(schema: Schema) -> Graph:
    graph = build(schema)
    return replace(graph, title=f"{graph.title} with names") if schema.base else graph


def _outcome(session: Session, graph: Graph | InputError) -> None:
    if isinstance(graph, InputError):
        st.error(as_markdown(str(graph)))
        return
    classes = count(len(graph.classes), "class", "es")
    sentence(
        f"{graph.title}: {count(graph.num_nodes, graph.noun)}, {count(graph.num_links, 'link')}, "
        f"{count(graph.features.shape[1], 'feature')} and {classes}."
    )
    for doubt in graph.doubts:
        st.warning(as_markdown(doubt))
    st.button("Train on this graph", type="primary", on_click=_use, args=(session, graph))


def _preview(graph: Graph) -> None:
    notes = [note for note in graph.notes if not note.startswith("Warning: ")]
    st.markdown("\n".join(f"- {as_markdown(note)}" for note in notes))
    # Side by side, the two tables would read as one, which pairs nodes with the wrong classes.
    first = count(min(PREVIEW_ROWS, graph.num_nodes), graph.noun)
    st.markdown(f"**The first {as_markdown(first)}**")
    st.dataframe(_first_nodes(graph), hide_index=True)
    st.markdown("**The size of each class**")
    sizes = np.bincount(graph.labels[graph.is_labelled], minlength=len(graph.classes))
    rows = min(len(sizes), PREVIEW_ROWS) + 1
    table = {"class": graph.classes, f"{graph.noun}s": sizes}
    st.dataframe(table, width="content", height=35 * rows + 3)


def _first_nodes(graph: Graph) -> pd.DataFrame:
    rows = range(min(PREVIEW_ROWS, graph.num_nodes))
    table = pd.DataFrame({"id": graph.ids[:PREVIEW_ROWS]})
    if graph.names:
        table["name"] = graph.names[:PREVIEW_ROWS]
    table["class"] = [graph.class_name(graph.labels[row]) for row in rows]
    if graph.feature_names and not isinstance(graph.features, np.ndarray):
        return table.assign(words=[", ".join(graph.words(row)[:PREVIEW_FEATURES]) for row in rows])
    corner = dense(graph.features[:PREVIEW_ROWS, :PREVIEW_FEATURES])
    for number, values in enumerate(corner.T):
        name = graph.feature_name(number)
        table[f"feature {number}" if name in table else name] = values
    return table


def _use(session: Session, graph: Graph, run: Run | None = None, file_name: str = "") -> None:
    """Store the upload, then open its run or train on its graph."""
    owner, is_shared = session.tab.visitor, session.is_guest
    with session.reporting():
        if is_shared:
            limits.check_uploads(len(uploads.owned_by(owner)) + len(uploads.set_aside_for(owner)))
        name = uploads.keep(owner, graph, run, is_shared=is_shared, file_name=file_name)
        if run:
            session.open_data(name)
        else:
            session.train_on(name)
