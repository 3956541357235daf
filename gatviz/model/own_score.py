"""Wrapping a user's own attention score, so that its mistakes get clear error messages."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, TypeAlias

import torch
from torch import Tensor, nn

from gatviz.errors import InputError

# f(source [E, H, C], target [E, H, C]) -> [E, H], or a Module class built as f(heads, channels).
Score: TypeAlias = Callable[..., Any]


def name_of_score(score: Score) -> str:
    """Return the name of a user's score, or raise InputError if it is not callable."""
    if not callable(score):
        raise InputError(
            "score takes a function f(source, target), or a torch.nn.Module class. For one of "
            "gatviz's own scores, pass scoring=, such as scoring='cosine'."
        )
    score = _unwrapped(score)
    return getattr(score, "__name__", type(score).__name__).strip("<>")


class OwnScore(nn.Module):
    """One layer's copy of a user's score. On a GPU, its checks force a synchronisation."""

    def __init__(self, score: Score, layer: int, heads: int, channels: int) -> None:
        super().__init__()
        self.title = f"Your score {name_of_score(score)}, in layer {layer},"
        self.is_instance = isinstance(score, nn.Module)
        self.is_checked = False
        if self.is_instance:
            score = deepcopy(score)
        elif isinstance(_unwrapped(score), type):
            try:
                score = score(heads, channels)
            except Exception as error:
                raise InputError(
                    f"{self.title} cannot be built as {name_of_score(score)}(heads={heads}, "
                    f"channels={channels}): {type(error).__name__}: {error}"
                ) from error
        self.function = score

    def forward(self, z: Tensor, source: Tensor, target: Tensor) -> Tensor:
        """Return [P, H], the scores of P pairs of nodes whose messages are z [N, H, C]."""
        ends = z.index_select(0, source), z.index_select(0, target)
        if not self.is_checked and torch.is_grad_enabled():
            self._check_parameters(*ends)
        if not z.isfinite().all():  # training has diverged, which the loop reports
            return self._call(*ends)
        for end in ends:
            if end.requires_grad:
                end.register_hook(self._check_gradient)
        scores = self._call(*ends)
        is_bad = ~scores.isfinite().all(dim=1)  # [P]
        if is_bad.any():
            loops = int((is_bad & (source == target)).sum())
            raise InputError(
                f"{self.title} is NaN or infinite on {int(is_bad.sum()):,} of {len(source):,} "
                f"edges, {loops:,} of them self-loops. Look for a division by 0, an exp, or a log "
                "or root of a negative number. The two ends of a self-loop are equal, and a "
                "message can be all zeros, so add a small number such as 1e-8 to a divisor."
            )
        return scores

    def _call(self, source: Tensor, target: Tensor) -> Tensor:
        given = f"source and target of shape [E, H, C] = {list(source.shape)}"
        try:
            scores = self.function(source, target)
        except (MemoryError, torch.OutOfMemoryError):
            raise
        except Exception as error:
            cure = "Layers differ in H and C, so read them from the shape."
            if self.is_instance:
                cure = "Layers differ in H and C, so pass the class, to be built for each."
            raise InputError(
                f"{self.title} failed on {given}: {type(error).__name__}: {error}. {cure}"
            ) from error
        if not isinstance(scores, Tensor):
            raise InputError(
                f"{self.title} returned {type(scores).__name__}. Return a torch tensor [E, H]."
            )
        if scores.shape != source.shape[:2]:
            raise InputError(
                f"{self.title} returned the shape {list(scores.shape)} for {given}. Return one "
                f"score for each edge and head, {list(source.shape[:2])}: reduce the last axis and "
                "no other, as in (source * target).sum(dim=-1)."
            )
        return scores.to(source.dtype).contiguous()

    def _check_parameters(self, source: Tensor, target: Tensor) -> None:
        """Refuse a plain function that uses parameters, which training would never update."""
        self.is_checked = True
        if isinstance(self.function, nn.Module):
            return
        if self._call(source.detach(), target.detach()).requires_grad:
            raise InputError(
                f"{self.title} uses parameters that training would not update. Pass a "
                "torch.nn.Module class that makes them in __init__(self, heads, channels)."
            )

    def _check_gradient(self, gradient: Tensor) -> None:
        if not gradient.isfinite().all():
            raise InputError(
                f"{self.title} is finite, but its gradient is not. A root has no gradient at 0, "
                "and the two ends of a self-loop are at distance 0: write (x + 1e-8).sqrt(). "
                "torch.where passes on the NaN of the branch that it does not take, too."
            )


def _unwrapped(score: Score) -> Score:
    return score.func if isinstance(score, partial) else score
