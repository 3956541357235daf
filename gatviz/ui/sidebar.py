"""The sidebar: data set, model, depth, K and Train, with the rest folded away."""

from functools import partial
from typing import Any

import streamlit as st

from gatviz.config import SETTINGS, Config
from gatviz.data.entries import CATALOGUE
from gatviz.data.synthetic import SyntheticConfig
from gatviz.errors import InputError
from gatviz.jobs.job import Job
from gatviz.presets import FOLLOW_DEPTH
from gatviz.runs.names import trait
from gatviz.store import datasets
from gatviz.ui.draft import IN_VIEW
from gatviz.ui.session import Session
from gatviz.ui.stored import upload_title
from gatviz.ui.widgets import as_markdown, bound

MODELS = {
    "gat": "GAT",
    "cgat": "C-GAT (our variant)",
    "cgat-original": "C-GAT (the article's code)",
    "gatv2": "GATv2",
    "cosine": "Cosine",
    "gcn": "GCN",
    "mlp": "MLP (GAT without links)",
    "gat-paper": "GAT, the paper's recipe",
    "keras-tutorial": "GAT, the Keras tutorial's",
}


def sidebar(session: Session) -> None:
    st.header("gatviz", anchor=False)
    _data_set(session)
    if session.draft.retrain:
        st.caption("gatviz trains on this upload's graph.")
        st.button(
            "Show the uploaded run", on_click=_choose_data, args=(session, session.draft.data)
        )
        _model(session)
    elif datasets.is_recording(session.draft.data):
        st.caption("This is your own model, which no setting here can change.")
    else:
        _model(session)
    _device(session)
    _more_settings(session)


def _choose_data(session: Session, name: str) -> None:
    with session.reporting():
        session.edit(session.draft.with_data(name))


def _data_set(session: Session) -> None:
    titles: dict[str, str] = {}
    for name in dict.fromkeys(
        [*CATALOGUE, SyntheticConfig().name, *session.uploads, session.draft.data]
    ):
        title = upload_title(name) if name in session.uploads else datasets.title_of(name)
        titles[name] = f"{title} ({len(titles)})" if title in titles.values() else title
    bound(
        st.selectbox, "Data set", "data", session.draft.data, partial(_choose_data, session),
        options=list(titles),
        format_func=titles.get,
        help="PubMed, Wisconsin and Planetoid's Cora are downloaded once. Add your own under Data.",
    )  # fmt: skip


def _model(session: Session) -> None:
    bound(
        st.selectbox, "Model", "preset", session.draft.choices.preset,
        lambda name: session.edit(session.draft.with_preset(name)),
        options=list(MODELS),
        format_func=MODELS.get,
        help="C-GAT adds two margin losses and top-K to GAT. Our variant scores as GATv2 does, "
        "because with GAT's scoring the margins cannot be met. The other has the settings of the "
        "code in Eschenburg's article, since we do not know the paper's.",
    )  # fmt: skip
    for column, name in zip(st.columns(2), IN_VIEW, strict=True):
        with column:
            _setting(session, name)
    _folded_changes(session)
    _train_button(session)


def _folded_changes(session: Session) -> None:
    """List the changed settings that are folded away, since they carry over to another model."""
    draft = session.draft
    settings, usual = draft.settings, draft.without_folded().settings
    shallow = datasets.request_for(draft.data, draft.choices.preset).config
    untouched = [key for key in FOLLOW_DEPTH if key not in draft.choices.settings]
    if deep := [trait(x, settings[x]) for x in untouched if settings[x] != getattr(shallow, x)]:
        st.caption(f"A network this deep needs gentler training: {', '.join(deep)}.")
    if changed := [trait(key, value) for key, value in settings.items() if value != usual[key]]:
        st.caption(f"With {', '.join(changed)}.")
        about = "Put every setting under More settings back as it was."
        st.button("Reset", help=about, on_click=session.edit, args=(draft.without_folded(),))


def _setting(session: Session, name: str) -> None:
    setting = SETTINGS[name]
    show = partial(bound, help=setting.help)
    common = setting.label, name, session.draft.settings[name], partial(_change, session, name)
    if setting.kind is bool:
        show(st.toggle, *common)
    elif setting.kind is str:
        show(st.selectbox, *common, options=_choices(session, name))
    else:
        low, high, step = map(setting.kind, (setting.low, setting.high, setting.step))
        limits = {"min_value": low, "max_value": high, "step": step}
        if setting.optional:
            placeholder = "all" if name == "top_k" else "none"
            limits |= {"min_value": setting.kind(0), "placeholder": placeholder}
            show = partial(bound, help=f"{setting.help} Type 0 for none.")
        show(st.number_input, *common, format="%g" if setting.kind is float else None, **limits)


def _choices(session: Session, name: str) -> tuple[str, ...]:
    """Return a setting's choices. Of the splits, offer only those that this graph really has."""
    if name != "split":
        return SETTINGS[name].choices
    presets = datasets.presets_for(session.draft.data)
    return tuple(x for x in SETTINGS[name].choices if presets.resolved(Config(split=x)).split == x)


def _change(session: Session, name: str, value: Any) -> None:
    if isinstance(value, float):
        value = float(f"{value:.10g}")  # 0.6 + 0.1 is 0.7, and finds the run stored for 0.7
    setting = SETTINGS[name]
    if setting.optional and value is not None and value < setting.low:
        value = None
    if value is not None or setting.optional:
        session.edit(session.draft.with_settings(**{name: value}))


def _train_button(session: Session) -> None:
    try:
        draft = session.draft.request()
        is_done = session.runs.path(draft, session.device) is not None
    except InputError as error:
        st.error(as_markdown(str(error)))
        return
    is_running = draft in session.jobs
    st.button(
        "Train",
        type="secondary" if is_done or is_running else "primary",
        width="stretch",
        on_click=session.train_draft,
        help="These settings are trained and on show. Change one first."
        if is_done
        else "Train a network with these settings.",
    )


def _device(session: Session) -> None:
    """Name the device. The search waits for the first run, so that torch starts once at a time."""
    if session.job and not session.board.runs.has_probed:
        return
    if not (job := session.board.runs.devices).has_ended:
        _await_probe(job)
    elif devices := job.result:
        device = devices.auto if session.device == "auto" else session.device
        reason = devices.why_cpu or "A GPU is available under More settings."
        name = devices.usable.get(device, device)
        st.caption(as_markdown(f"Device: {name}. {reason if device == 'cpu' else ''}"))
    else:
        st.caption(as_markdown(f"No device could be tried. {job.error}"))


@st.fragment(run_every=1)
def _await_probe(job: Job) -> None:
    if job.has_ended:
        st.rerun()
    st.caption("Looking for a GPU…")


def _more_settings(session: Session) -> None:
    more = st.expander("More settings", key="more", on_change="rerun")
    if not more.open:
        return
    with more:
        found = session.board.runs.devices.result
        devices = {"auto": "Automatic"} | (found.usable if found else {"cpu": "CPU"})
        bound(
            st.selectbox, "Device", "device", session.device, partial(setattr, session, "device"),
            options=list(devices),
            format_func=devices.get,
            help="Automatic takes an NVIDIA GPU where there is one, else the CPU.",
        )  # fmt: skip
        for group in ("Graph", "Network", "Constraints", "Training"):
            st.subheader(group, anchor=False)
            for name, setting in SETTINGS.items():
                if setting.group == group and name not in IN_VIEW:
                    _setting(session, name)
