"""Watching background jobs. Each watcher polls by itself and reruns the app when its job ends."""

from collections.abc import Sequence

import streamlit as st

from gatviz.config import model_name
from gatviz.data.catalogue import CATALOGUE
from gatviz.figures.sentences import percent
from gatviz.runs.run import Run
from gatviz.training.jobs import Job
from gatviz.ui.library import Request, library
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, chart

POLL_SECONDS = 0.5


@st.fragment(run_every=POLL_SECONDS)
def rerun_when_done(job: Job) -> None:
    if job.done:
        st.rerun()


@st.fragment(run_every=POLL_SECONDS)
def training(session: Session) -> None:
    if session.job is None or session.job.done:
        st.rerun()
    _bar(session.asked, session.job)
    st.button(
        "Stop", on_click=session.job.stop, width="stretch", help="Keep the best epoch so far."
    )


@st.fragment(run_every=2 * POLL_SECONDS)
def live_curves(session: Session, height: int) -> None:
    from gatviz.figures import charts  # plotly stays off the first paint

    if not (session.job and session.job.progress):
        return
    rows, epochs = list(session.job.progress), session.asked.config.epochs
    history = {name: [row[name] for row in rows] for name in rows[0]}
    chart(charts.loss_curves(history, epochs, height), "live loss")
    chart(charts.accuracy_curves(history, epochs, height, None), "live accuracy")


def runs_for(session: Session, requests: Sequence[Request], offer: str) -> list[Run] | None:
    """The runs if all are stored. If not, a button that trains the rest: a view never does."""
    on_show = {session.shown.request: session.shown} if session.shown else {}
    found = [on_show.get(request) or library().find(request) for request in requests]
    if all(found):
        return [library().open(stored) for stored in found if stored]
    missing = [request for request, stored in zip(requests, found, strict=True) if not stored]
    if jobs := {request: job for request in missing if (job := library().job_for(request))}:
        _batch(session, jobs)
    else:
        st.button(offer, type="primary", on_click=_train_all, args=(session, missing))
    return None


def _train_all(session: Session, requests: Sequence[Request]) -> None:
    for request in requests:
        library().train(request, session.device)


@st.fragment(run_every=POLL_SECONDS)
def _batch(session: Session, jobs: dict[Request, Job]) -> None:
    if ended := [job for job in jobs.values() if job.done]:
        session.problems += [job.error for job in ended if job.error]
        st.rerun()
    _bar(*next(iter(jobs.items())), later=len(jobs) - 1)
    if st.button("Stop", key="stop batch"):
        for job in jobs.values():
            job.stop()


def _bar(request: Request, job: Job, later: int = 0) -> None:
    name, done = model_name(request.config), len(job.progress)
    if job.stop_asked_at:
        text = "Stopping..."
    elif not job.started:
        text = f"{name} is waiting for another run to finish."
    elif library().graph(request.data) is None:
        text = f"Fetching and laying out {CATALOGUE[request.data].title}. This happens once."
    elif not done:
        text = f"Starting {name}..."
    else:
        accuracy = percent(job.progress[done - 1]["val_accuracy"], 0)
        text = f"{name}: epoch {done} of {request.config.epochs}, validation {accuracy}"
    st.progress(done / request.config.epochs, as_markdown(text + f" ({later} more)" * (later > 0)))
