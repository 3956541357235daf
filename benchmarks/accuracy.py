"""Check the presets against the accuracy that they should reach, over several seeds.

python -m benchmarks.accuracy
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

import gatviz
from benchmarks.setup import machine, use_local_data
from gatviz.analysis.measures import cross_class_share
from gatviz.analysis.weights import last_layer_weights
from gatviz.data.splits import TEST
from gatviz.runs.run import Run


@cache
def runs(data: str, preset: str, noise: float = 0, seeds: int = 5) -> list[Run]:
    configs = [gatviz.preset(preset, noise=noise, seed=s, data_seed=s) for s in range(seeds)]
    return [gatviz.train(gatviz.load(data), config) for config in configs]


def accuracy(trained: Sequence[Run]) -> np.ndarray:
    return np.array([100 * run.accuracy["test"] for run in trained])


def diffused(trained: Sequence[Run]) -> np.ndarray:
    return np.array([100 * gatviz.diffuse(run, 128)["test_accuracy"].iloc[-1] for run in trained])


def row(what: str, values: np.ndarray, aim: str = "", met: Callable[[float], bool] = bool) -> None:
    verdict = ("yes" if met(values.mean()) else "NO") if aim else ""
    digits = 2 if "share" in what else 1
    figure = f"{values.mean():.{digits}f} ± {values.std(ddof=1):.{digits}f}"
    print(f"| {what} | {figure} | {aim} | {verdict} |", flush=True)


def main() -> None:
    use_local_data()
    print(machine(), "\n\n| Test nodes, mean ± s.d. | Measured | Aim | Met |\n|---|---|---|---|")
    gat, cgat = runs("cora", "gat"), runs("cora", "cgat")
    row("`gat`", accuracy(gat))
    row("`cgat`", accuracy(cgat))
    row("`cgat` − `gat`", accuracy(cgat) - accuracy(gat), "at least −1", lambda x: x >= -1)
    row("`gat` after 128 diffusion steps", diffused(gat), "under 65", lambda x: x < 65)
    row("`cgat` after 128 diffusion steps", diffused(cgat), "over 78", lambda x: x > 78)

    gat, cgat = runs("cora", "gat", 1), runs("cora", "cgat", 1)
    row("`gat`, noise=1", accuracy(gat))
    row("`cgat`, noise=1", accuracy(cgat))
    row("`cgat` − `gat`, noise=1", accuracy(cgat) - accuracy(gat), "at least 4", lambda x: x >= 4)
    share, uniform = np.array(
        [cross_class_share(run, last_layer_weights(run), TEST) for run in cgat]
    ).T
    row("`cgat` cross-class share, last layer, noise=1", share, "at most 0.30", lambda x: x <= 0.3)
    row("the same share under uniform attention", uniform)

    paper = accuracy(runs("cora-planetoid", "gat-paper"))
    row("`gat-paper` on Planetoid's Cora", paper, "at least 82.0", lambda x: x >= 82)
    keras = accuracy(runs("cora", "keras-tutorial", seeds=3))
    row("`keras-tutorial` (3 seeds)", keras, "74 to 81", lambda x: 74 <= x <= 81)


if __name__ == "__main__":
    main()
