"""How far the jobs behind a page have come."""

from collections.abc import Mapping

from gatviz.config import model_name
from gatviz.draw.blocks import Offer
from gatviz.draw.words import count, percent
from gatviz.jobs import datasets
from gatviz.jobs.job import Job, Status
from gatviz.jobs.work import Work
from gatviz.training.cost import cost_of, duration
from gatviz.ui.session import Session

TRAIN = "Start training"
STEADY_SECONDS = 10  # at the guessed pace, so that a worker's start-up does not swing the estimate


def training(session: Session) -> Offer:
    """Of the run on show."""
    request, job = session.state.run, session.job
    offer = Offer(TRAIN, [request])
    if job:
        offer.progress = _share(request, job), _stage(session, job)
    elif datasets.is_downloaded(request.data):
        takes = duration(_seconds(session, request))
        offer.duration = f"This run is not stored yet. It takes {takes}."
    else:
        offer.duration = f"{datasets.title_of(request.data)} must be downloaded first."
    return offer


def fill_in(session: Session, offer: Offer) -> None:
    board = session.board
    jobs = {x: job for x in offer.work if (job := board.job_for(x, session.tab.visitor))}
    if not jobs:
        seconds = sum(_seconds(session, work) for work in offer.work)
        at_once = min(len(offer.work), board.bulk_processes)
        offer.duration = f"{count(len(offer.work), 'run')}, {duration(seconds / at_once)}"
        if failures := [error for work in offer.work if (error := board.failure(work))]:
            offer.failure = f"{count(len(failures), 'run')} failed. {failures[0]}"
        return
    text = f"{count(len(jobs), 'run')} to go"
    if running := sum(job.status is Status.RUNNING for job in jobs.values()):
        text += f", {duration(_seconds_left(session, jobs) / running)}"
    else:
        text += f"; the next is number {board.place(next(iter(jobs.values())))} in the queue"
    offer.progress = max(_share(*each) for each in jobs.items()), text


def _stage(session: Session, job: Job) -> str:
    data, config, _ = session.state.run
    name, epochs = model_name(config), list(job.progress)
    if job.status is Status.WAITING:
        return f"{name} is number {session.board.place(job)} in the queue."
    if job.status is not Status.RUNNING:
        return "Stopping…"
    if session.runs.placed(data) is None:
        return f"Preparing {datasets.title_of(data)} and laying it out. This happens once."
    if not epochs:
        return f"Starting {name}…"
    accuracy = percent(epochs[-1]["val_accuracy"], 0)
    return f"{name}: epoch {len(epochs)} of {config.epochs}, validation {accuracy}"


def _share(work: Work, job: Job) -> float:
    return min(len(job.progress) / max(work.config.epochs, 1), 1)


def _seconds(session: Session, work: Work) -> float:
    return cost_of(session.runs.graph(work.data), work.config).seconds


def _seconds_left(session: Session, jobs: Mapping[Work, Job]) -> float:
    """On one core: the guessed costs, corrected by the pace of the runs under way."""
    cost = {work: _seconds(session, work) for work in jobs}
    spent = sum(job.seconds for job in jobs.values() if job.status is Status.RUNNING)
    earned = sum(cost[work] * _share(work, job) for work, job in jobs.items())
    return (sum(cost.values()) - earned) * (spent + STEADY_SECONDS) / (earned + STEADY_SECONDS)
