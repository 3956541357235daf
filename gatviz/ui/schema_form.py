"""The schema form on the Data page. It shows each choice of the reader's, in a control."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from gatviz.reading.formats.contents import Decoded
from gatviz.reading.schema import ColumnFinder, DataChoice, Schema
from gatviz.reading.values import class_cells
from gatviz.ui.widgets import sentence

NONE, AUTOMATIC = "(none)", "(automatic)"
MAX_SHOWN = 20  # more chosen columns than this are counted, not listed
MAX_VALUES = 200  # the most values that are offered as meaning no class
ENCODINGS = "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1254", "cp932", "gb18030"
OUTSIDE = {None: "Drop up to 1%", "drop": "Drop", "keep": "Keep, as unlabelled nodes"}
CONTROLS = {
    "label": ("Class", "What the network learns to predict. It never becomes a feature."),
    "id": ("Id", "The column that the edges refer to."),
    "name": ("Name", "Shown in place of the id."),
    "features": ("Features", "Columns of numbers. A column of categories becomes one-hot."),
    "text": ("Text", "Columns whose words become features."),
    "source": ("Source", "Where an edge begins. Its table is read as edges."),
    "target": ("Target", "Where an edge ends."),
    "outside": ("Edges to unknown ids", "Such as references to papers outside your files."),
    "unlabelled": ("No class", "The values that mean an unknown class, besides an empty cell."),
    "pool": ("Pool classes under", "Classes of fewer nodes than this become one."),
    "split": ("Split", "A column that says train, val or test."),
    "header": ("Files with a header", "In the others, the first row is data."),
    "encoding": (
        "Encoding",
        "Choose or type one if letters look wrong: cp1250 for Central European, cp1251 for "
        "Cyrillic, cp1254 for Turkish.",
    ),
}


def show(schema: Schema, decoded: Sequence[Decoded], is_refused: bool) -> None:
    """Draw the form. `decoded` says how the files that are not ASCII were read."""
    taken = schema.as_choice()
    nodes = _spellings(ColumnFinder(column.table for column in schema.ids))
    if nodes:
        # Tables without edges can only give names, so they have no class to choose.
        _row(
            *([] if schema.base else [lambda: _one("label", taken.label, nodes)]),
            lambda: _one("id", taken.id, nodes, may_be_none=False),
            lambda: _one("name", taken.name, nodes),
        )
    if nodes and not schema.base:
        _row(
            lambda: _several("features", taken.features, nodes, text=taken.text),
            lambda: _several("text", taken.text, nodes),
        )
        _row(
            lambda: _unlabelled(schema, taken, is_refused),
            lambda: _control(st.number_input, "pool", value=taken.pool or 0, min_value=0),
            lambda: _split(schema, taken, nodes),
        )
    outside = [lambda: _outside(schema, taken)] if schema.edges else []
    if schema.tables and schema.noun != "paper":  # an export's edges are its references
        # The tables of edges come first, so that their columns keep their bare names.
        tables = dict.fromkeys([*(each.table for each in schema.edges), *schema.tables])
        columns = _spellings(ColumnFinder(tables))
        _row(
            lambda: _one("source", taken.source, columns, may_be_none=False),
            lambda: _one("target", taken.target, columns, may_be_none=False),
        )
    _row(*outside, lambda: _encoding(taken, decoded))
    _samples(taken, decoded)
    if schema.raw_files:
        _several("header", taken.header, schema.raw_files)
    if schema.choice != DataChoice():
        st.button(
            "Undo my choices", on_click=st.session_state.update, args=[{"choice": DataChoice()}]
        )


def _outside(schema: Schema, taken: DataChoice) -> None:
    options = [each for each in OUTSIDE if each or schema.noun != "paper"]
    index = options.index(taken.outside)
    _control(st.selectbox, "outside", options=options, index=index, format_func=OUTSIDE.get)


def _split(schema: Schema, taken: DataChoice, columns: list[str]) -> None:
    masks = ", ".join(column.name for column in schema.roles.masks)
    _one("split", taken.split, columns, placeholder=masks)


def _unlabelled(schema: Schema, taken: DataChoice, is_refused: bool) -> None:
    cells = list(class_cells(schema.roles.label).value_counts().index) if schema.roles.label else []
    values = dict.fromkeys([*(taken.unlabelled or ()), *filter(None, cells[:MAX_VALUES])])
    _several("unlabelled", taken.unlabelled, list(values))
    if is_refused and schema.unlabelled and schema.choice.unlabelled is None:
        st.button("Confirm", on_click=_choose, args=[{"unlabelled": schema.unlabelled}])


def _samples(taken: DataChoice, decoded: Sequence[Decoded]) -> None:
    """Show a few names as they were read, by which the user can judge the encoding."""
    for each in decoded:
        if taken.encoding or not each.is_unicode:
            sentence(str(each))
    encodings = {each.encoding for each in decoded}
    if not taken.encoding and len(encodings) == 1 and not decoded[0].is_unicode:
        # The columns keep their names, so the other choices stand.
        confirmed = {"choice": replace(st.session_state.choice, encoding=decoded[0].encoding)}
        st.button("These letters are right", on_click=st.session_state.update, args=[confirmed])


def _encoding(taken: DataChoice, decoded: Sequence[Decoded]) -> None:
    found = ", ".join(sorted({each.encoding for each in decoded})) or AUTOMATIC
    options = list(dict.fromkeys([*ENCODINGS, *filter(None, [taken.encoding])]))
    index = options.index(taken.encoding) if taken.encoding else None
    _control(
        st.selectbox,
        "encoding",
        options=options,
        index=index,
        placeholder=found,
        accept_new_options=True,
    )


def _spellings(finder: ColumnFinder) -> list[str]:
    return list(dict.fromkeys(map(finder.spelling, finder.columns)))


def _row(*controls: Callable[[], None]) -> None:
    for place, control in zip(st.columns(len(controls)), controls, strict=True):
        with place:
            control()


def _one(
    role: str,
    value: str | None,
    columns: list[str],
    may_be_none: bool = True,
    placeholder: str = "",
) -> None:
    """Draw a menu that chooses one column for a role."""
    options = ["", *columns] if may_be_none else columns
    _control(
        st.selectbox,
        role,
        options=options,
        index=options.index(value) if value in options else None,
        format_func=lambda name: name or NONE,
        placeholder=placeholder or NONE,
    )


def _several(role: str, values: Sequence[str] | None, options: Sequence[str], **kept: Any) -> None:
    """Draw a list of values. `kept` holds other choices that a change of it must not undo."""
    known = set(options)
    shown = [value for value in values or () if value in known]
    if len(shown) <= MAX_SHOWN:
        about: dict[str, Any] = {
            "default": shown,
            "placeholder": AUTOMATIC if values is None else NONE,
        }
        _control(st.multiselect, role, lambda x: kept | {role: x}, options=options, **about)
        return

    def add(more: list[str]) -> dict[str, Any]:
        wanted = {*shown, *more}
        return kept | {role: [value for value in options if value in wanted]}

    def leave_out(fewer: list[str]) -> dict[str, Any]:
        unwanted = set(fewer)
        return kept | {role: [value for value in shown if value not in unwanted]}

    # So many tags would fill the page, so one list adds to them and another takes away.
    chosen = set(shown)
    others = [value for value in options if value not in chosen]
    adding = f"{len(shown):,} chosen. Add more"
    _control(st.multiselect, role, add, options=others, placeholder=adding)
    fewer: dict[str, Any] = {
        "label": f"{CONTROLS[role][0]} to leave out",
        "label_visibility": "collapsed",
    }
    _control(st.multiselect, role, leave_out, options=shown, placeholder="Leave some out", **fewer)


def _control(
    widget: Callable[..., Any],
    role: str,
    changes: Callable[[Any], dict[str, Any]] | None = None,
    **options: Any,
) -> None:
    """Draw a widget that shows the Schema. It holds no value, so each choice gets new widgets.

    `changes` turns its value into changes of the choice. Without it, the value is the role's.
    """
    title, about = CONTROLS[role]
    options = {"label": title, "help": about} | options
    key = f"{options['label']}-{hash((st.session_state.uploaded, repr(st.session_state.choice)))}"

    def on_change() -> None:
        value = st.session_state[key]
        _choose(changes(value) if changes else {role: value})

    widget(key=key, on_change=on_change, **options)


def _choose(changes: dict[str, Any]) -> None:
    """Apply changes to the visitor's choice, and drop the parts that they make stale."""
    choice: DataChoice = st.session_state.choice
    if changes.keys() & {"header", "encoding"}:  # the columns may have other names now
        choice = DataChoice(header=choice.header, encoding=choice.encoding, outside=choice.outside)
    if "label" in changes:
        choice = replace(choice, unlabelled=None)
    st.session_state.choice = replace(choice, **changes)
