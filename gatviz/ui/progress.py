"""Watching background jobs. Each watcher polls by itself and reruns the app when its job ends."""

from collections.abc import Callable, Sequence

import streamlit as st

from gatviz.config import model_name
from gatviz.figures.sentences.words import count, percent
from gatviz.jobs import datasets
from gatviz.runs.run import Run
from gatviz.training.cost import cost_of, duration
from gatviz.jobs.pool import Job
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
    job, (data, config) = session.job, session.asked
    name, done = model_name(config), len(job.progress)
    if job.stop_asked_at:
        text = "Stopping..."
    elif not job.started:
        text = f"{name} is number {library().workshop.place(job)} in the queue."
    elif library().graph(data) is None:
        text = f"Preparing {datasets.title_of(data)!r} and laying it out. This happens once."
    elif not done:
        text = f"Starting {name}..."
    else:
        accuracy = percent(job.progress[done - 1]["val_accuracy"], 0)
        text = f"{name}: epoch {done} of {config.epochs}, validation {accuracy}"
    st.progress(done / config.epochs, as_markdown(text))
    st.button("Stop", on_click=session.stop, width="stretch", help="Keep the best epoch so far.")


@st.fragment(run_every=2 * POLL_SECONDS)
def live_curves(session: Session, height: int) -> None:
    from gatviz.figures.charts import training as charts  # plotly stays off the first paint

    if not (session.job and session.job.progress):
        return
    rows, epochs = list(session.job.progress), session.asked.config.epochs
    history = {name: [row[name] for row in rows] for name in rows[0]}
    chart(charts.loss_curves(history, epochs, height), "live loss")
    chart(charts.accuracy_curves(history, epochs, height, None), "live accuracy")


def runs_for(session: Session, requests: Sequence[Request], offer: str) -> list[Run] | None:
    """The runs if all are stored. If not, a button that trains the rest: a view never does."""
    on_show = {session.stored.request: session.stored}
    found = [on_show.get(request) or library().find(request) for request in requests]
    if all(found):
        return [library().open(stored) for stored in found if stored]
    batch(session, [x for x, stored in zip(requests, found, strict=True) if not stored], offer)
    return None


def batch(
    session: Session,
    missing: Sequence[Request],
    offer: str,
    also: Callable[[], None] = lambda: None,
) -> None:
    """A button that orders the missing runs, or else their progress and Stop."""
    workshop = library().workshop

    def start() -> None:
        with session.reporting():
            for request in missing:
                session.order(request, in_bulk=len(missing) > 1)
            also()

    jobs = {x: job for x in missing if (job := workshop.job_for(x, session.visitor))}
    if jobs:
        return _watch(session, jobs)
    if failures := [error for request in missing if (error := workshop.failure(request))]:
        st.error(as_markdown(f"{count(len(failures), 'run')} failed. {failures[0]}"))
    st.button(offer, type="primary", on_click=start)
    return None


@st.fragment(run_every=2 * POLL_SECONDS)
def _watch(session: Session, jobs: dict[Request, Job]) -> None:
    if any(job.done for job in jobs.values()):
        st.rerun()
    workshop = library().workshop
    shares = {request: len(job.progress) / request.config.epochs for request, job in jobs.items()}
    text = f"{count(len(jobs), 'run')} to go"
    if running := [request for request, job in jobs.items() if job.started]:
        text += f", {duration(_seconds_left(jobs, shares) / len(running))}"
    else:
        text += f"; the next is number {min(map(workshop.place, jobs.values()))} in the queue"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(max(shares.values()), text)
        if st.button("Stop", key="stop batch", help="Finished runs are kept, so you can resume."):
            for job in reversed(jobs.values()):
                workshop.leave(job, session.visitor)


def _seconds_left(jobs: dict[Request, Job], shares: dict[Request, float]) -> float:
    """On one core: the guessed costs, corrected by the pace of the runs under way."""
    cost = {x: cost_of(library().unplaced(x.data), x.config).seconds for x in jobs}
    spent, earned = (
        sum(job.seconds for job in jobs.values()),
        sum(cost[x] * shares[x] for x in jobs),
    )
    steady = 10  # seconds at the guessed pace, so that a worker's start-up does not swing it
    return (sum(cost.values()) - earned) * (spent + steady) / (earned + steady)
