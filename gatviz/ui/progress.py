"""The progress bars and time estimates for the jobs behind a page."""

from collections.abc import Mapping

from gatviz.data.splits import VAL, split_nodes
from gatviz.draw.blocks import Offer
from gatviz.draw.words import accuracy_text, count
from gatviz.jobs.job import Job, Status
from gatviz.store import datasets
from gatviz.store.work import Request
from gatviz.training.cost import cost_of, duration
from gatviz.ui.session import Session

TRAIN = "Start training"
BEHIND_ANOTHER = (
    "Another browser's run is ahead of it. If you started this app, close that browser's tab and "
    "open the link in the terminal. You can then stop that run."
)
STEADY_SECONDS = 10  # at the guessed pace, so that a worker's start-up does not swing the estimate


def training(session: Session, request: Request) -> Offer:
    """Return the block that offers to train a run, or that shows its progress."""
    job = session.jobs.get(request)
    offer = Offer(TRAIN if request == session.state.run else label_of(request), [request])
    offer.stop_help = "What it has learnt is kept."
    if job:
        offer.progress = _share(request, job), _stage(session, request, job)
    elif datasets.is_downloaded(request.data):
        takes = duration(_seconds(session, request))
        offer.duration = f"This run is not stored yet. It takes {takes}."
    else:
        offer.duration = f"{datasets.title_of(request.data)} must be downloaded first."
    return offer


def label_of(request: Request) -> str:
    """Return the label for a run that is not on screen."""
    return f"{request.data}: {datasets.name_of(request)}"


def fill_in(session: Session, offer: Offer) -> None:
    """Add to an offer of several runs either their estimated time or their progress."""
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
    if len(offer.work) + offer.finished == 1:  # Its name tells it from the run on show.
        text += f" ({datasets.name_of(offer.work[0])})"
    if running := sum(job.status is Status.RUNNING for job in jobs.values()):
        text += f", {duration(_seconds_left(session, jobs) / running)}"
    else:
        text += f"; the next is number {board.place(next(iter(jobs.values())))} in the queue"
    total = offer.finished + len(offer.work)
    offer.progress = (offer.finished + sum(_share(*each) for each in jobs.items())) / total, text


def _stage(session: Session, request: Request, job: Job) -> str:
    """Return a sentence that says what a job is doing now."""
    data, config = request.data, request.config
    name, epochs = datasets.name_of(request).on(datasets.title_of(data)), list(job.progress)
    if job.status is Status.WAITING:
        text = f"{name} is number {session.board.place(job)} in the queue."
        is_behind_own = len(session.jobs) > 1 or session.is_guest
        return text if is_behind_own or job.seconds < STEADY_SECONDS else f"{text} {BEHIND_ANOTHER}"
    if job.status is not Status.RUNNING:
        return f"Stopping {name} after this epoch…"
    if (graph := session.runs.placed(data)) is None:
        return f"Preparing {datasets.title_of(data)} and laying it out. This happens once."
    if not epochs:
        return f"Starting {name}…"
    nodes = int((split_nodes(graph, config) == VAL).sum())
    accuracy = accuracy_text(epochs[-1]["val_accuracy"], nodes, digits=0)
    return f"{name}: epoch {len(epochs)} of {config.epochs}, validation {accuracy}"


def _share(work: Request, job: Job) -> float:
    return min(len(job.progress) / max(work.config.epochs, 1), 1)


def _seconds(session: Session, work: Request) -> float:
    return cost_of(session.runs.graph(work.data), work.config).seconds


def _seconds_left(session: Session, jobs: Mapping[Request, Job]) -> float:
    """Estimate the time left on one core. The pace of the running jobs corrects the estimate."""
    cost = {work: _seconds(session, work) for work in jobs}
    spent = sum(job.seconds for job in jobs.values() if job.status is Status.RUNNING)
    earned = sum(cost[work] * _share(work, job) for work, job in jobs.items())
    return (sum(cost.values()) - earned) * (spent + STEADY_SECONDS) / (earned + STEADY_SECONDS)
