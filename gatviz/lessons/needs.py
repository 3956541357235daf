"""The runs to train ahead of a class."""

from gatviz.jobs.work import COMPANION, DEFAULT, Request
from gatviz.lessons.plan import lesson_files, read_lesson


def needed() -> list[Request]:
    steps = [step for path in lesson_files().values() for step in read_lesson(path).steps]
    requests = (request for step in steps for request in step.requests)
    return list(dict.fromkeys([DEFAULT, COMPANION, *requests]))
