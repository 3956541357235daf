"""Where a random walk is heading: the long-run average of A^t X, solved for rather than run."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

NEGLIGIBLE = 1e-9  # a smaller step would take longer than anyone waits, and ruin the solve


def walk_limit(walk: sparse.csr_array, x: np.ndarray) -> np.ndarray:
    """[N, C] Each closed set of nodes goes to its own mean, weighted by its stationary
    distribution, and every other node to a mix of those."""
    walk = _without_negligible_steps(walk)
    count, group, leaks = _strong_components(walk)

    # Give one node of each closed set the mass 1; balance then fixes the others'.
    is_root = np.zeros(len(x), dtype=bool)
    is_root[np.unique(group, return_index=True)[1]] = True
    is_root &= ~leaks
    rest = ~leaks & ~is_root
    mass = is_root.astype(float)
    mass[rest] = _solve(walk[rest][:, rest].T, walk[is_root][:, rest].sum(axis=0))

    members = sparse.csr_array((mass, (group, np.arange(len(x)))), shape=(count, len(x)))
    total = members.sum(axis=1)
    limit = (members @ x / np.where(total > 0, total, 1)[:, None])[group]
    limit[leaks] = _solve(walk[leaks][:, leaks], walk[leaks] @ limit)
    return limit


def closed_sets(walk: sparse.csr_array) -> int:
    """Count the sets of nodes that hear only from each other. Each settles on one value."""
    _, group, leaks = _strong_components(_without_negligible_steps(walk))
    return len(np.unique(group[~leaks]))


def _without_negligible_steps(walk: sparse.csr_array) -> sparse.csr_array:
    walk = walk * (walk > NEGLIGIBLE)
    return sparse.csr_array(sparse.diags_array(1 / walk.sum(axis=1)) @ walk)


def _strong_components(walk: sparse.csr_array) -> tuple[int, np.ndarray, np.ndarray]:
    """Return their number, [N] each node's, and [N] whether that one hears from another."""
    count, group = connected_components(walk, connection="strong")
    target, source = walk.nonzero()
    return count, group, np.isin(group, group[target[group[target] != group[source]]])


def _solve(matrix: sparse.csr_array, right: np.ndarray) -> np.ndarray:
    """y = matrix y + right"""
    if len(right) == 0:
        return right
    system = sparse.csc_array(sparse.eye_array(len(right)) - matrix)
    return splu(system, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0).solve(right)
