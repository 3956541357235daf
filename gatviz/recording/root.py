"""Find a recorded layer's root weight by its effect, whatever its name."""

from torch import Tensor

from gatviz.recording.weights import Aggregation, tolerance


def root_among(
    candidates: list[Tensor], aggregation: Aggregation, sums: Tensor, output: Tensor
) -> Tensor | None:
    """Return the candidate [N, width] for which output = joined heads + candidate + bias.

    `sums` [N, H * C] is what the layer summed.
    """
    if not aggregation.is_checked:
        return None
    heads = sums.float().reshape(aggregation.z.shape)
    joined = heads.flatten(1) if heads[0].numel() == output.shape[1] else heads.mean(dim=1)
    if joined.shape != output.shape:
        return None
    rounding = tolerance(output, aggregation.weights) * output.float().norm()

    def is_bias(rest: Tensor) -> bool:
        return bool((rest - rest.mean(dim=0)).norm() <= rounding)

    rest = output.float() - joined
    if is_bias(rest):
        return None
    return next((each for each in candidates if is_bias(rest - each)), None)
