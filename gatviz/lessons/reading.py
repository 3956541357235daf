"""A step's words with its runs' numbers in them, and whether those runs bear it out."""

import re
from collections.abc import Mapping
from copy import deepcopy

from gatviz.analysis.edits import Edits
from gatviz.analysis.neighbours import Subject
from gatviz.errors import InputError
from gatviz.ui.lessons.numbers import NUMBERS, value_of
from gatviz.ui.lessons.plan import NUMBER, Claim, Scene
from gatviz.ui.library import library

Subjects = Mapping[str, Subject]  # by "before" and "after"


def subject_of(scene: Scene) -> Subject | None:
    """What the scene's page shows, or None until its run is stored."""
    if (stored := library().find(scene.request)) is None:
        return None
    focus, run = deepcopy(scene.focus), library().what_if(stored, Edits(scene.focus.k))
    if problems := focus.fit(run.graph, run):
        raise InputError(problems[0])
    return focus.subject(run)


def worded(text: str, subjects: Subjects) -> str:
    def number(found: re.Match[str]) -> str:
        return format(value_of(found[2], subjects[found[1]]), NUMBERS[found[2]].format)

    return re.sub(rf"\{{{NUMBER}\}}", number, " ".join(text.split()))


def holds(claim: Claim, subjects: Subjects) -> bool:
    left, right = (
        value_of(each[1], subjects[each[0]]) if each else 0 for each in (claim.number, claim.other)
    )
    return claim.sign * (left - right - claim.offset) > 0
