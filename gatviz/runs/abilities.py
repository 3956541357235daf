"""What can be done with a run, and if not, why. Ask `run.can`, `run.why_not` or `run.require`."""

from enum import Enum

from gatviz.config import Config, has_scores
from gatviz.model.scorings import SCORINGS


class Ability(Enum):
    """Something that a run may be able to do. Each value ends the sentence "The run cannot ..."."""

    RUN_AGAIN = "run again"
    EDIT_LINKS = "have its links edited"
    EDIT_FEATURES = "have its features edited"
    MOVE_K = "predict under another K"
    DROP_HEADS = "have a head dropped"
    MAKE_UNIFORM = "have its attention made uniform"
    TAKE_GRADIENT = "give the gradient of a prediction"
    SCORE_ANY_PAIR = "score pairs that are no edges"
    SHOW_ARITHMETIC = "show the arithmetic of its scores"
    SPLIT_SCORE = "split a score into words"
    RUN_IN_PAGE = "run in the page"
    TRAIN_AGAIN = "be trained again by gatviz"


# These need only the code that made the run. The others need gatviz to know what that code does.
BY_RUNNING = frozenset(
    {
        Ability.RUN_AGAIN,
        Ability.EDIT_LINKS,
        Ability.EDIT_FEATURES,
        Ability.MOVE_K,
        Ability.DROP_HEADS,
        Ability.MAKE_UNIFORM,
        Ability.TAKE_GRADIENT,
    }
)


def why_not(ability: Ability, config: Config | None, score_name: str, has_code: bool) -> str:
    """Return why a run of this kind lacks the ability and what to do, or "" if it has it."""
    if config is None:
        return _of_recording(ability, has_code)
    if score_name:
        return _of_own_score(ability, has_code)
    needs_scores = ability in (Ability.MOVE_K, Ability.SCORE_ANY_PAIR, Ability.SPLIT_SCORE)
    if needs_scores and not has_scores(config):
        return SCORINGS[config.scoring].why_no_split
    return _of_split(config) if ability is Ability.SPLIT_SCORE else ""


def why_not_when_uniform(ability: Ability) -> str:
    """Return why a run lacks the ability after `what_if(uniform=True)`, or "" if it keeps it."""
    if ability is Ability.TRAIN_AGAIN or ability in BY_RUNNING - {Ability.MOVE_K}:
        return ""
    return (
        f"This run's attention was made uniform, so it has no scores and cannot {ability.value}. "
        "Use the run from before that what-if."
    )


def _of_recording(ability: Ability, has_code: bool) -> str:
    start = f"This run was recorded from another model, and cannot {ability.value}"
    if ability not in BY_RUNNING:
        return f"{start}: that needs gatviz's own network. Train one on the same graph."
    if has_code:
        return ""
    return (
        f"{start}: a saved recording holds no code. Ask the run that from_model gives, in the "
        "process that recorded it."
    )


def _of_own_score(ability: Ability, has_code: bool) -> str:
    start = f"This run has a score of your own, and cannot {ability.value}"
    if ability is Ability.RUN_IN_PAGE:
        return f"{start}: the score is Python code. Use gatviz.what_if."
    if ability is Ability.TRAIN_AGAIN:
        return f"{start} from its settings alone. Call gatviz.train with score=."
    if ability in (Ability.SHOW_ARITHMETIC, Ability.SPLIT_SCORE):
        return f"{start}: gatviz does not know its formula. Train without score= for that."
    if has_code:
        return ""
    return (
        f"{start}: a saved run holds no code. Ask the run that train gives, in the process that "
        "trained it."
    )


def _of_split(config: Config) -> str:
    if reason := SCORINGS[config.scoring].why_no_split:
        return reason
    if config.dense_ends:
        return (
            "This network has a linear layer before its attention. That mixes the features before "
            "any edge is scored, so a score cannot be split among them."
        )
    return ""
