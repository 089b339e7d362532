"""Searching a criterion that has many local minima: start from fits through p rows, and descend."""

from collections.abc import Callable
from itertools import combinations
from math import comb

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.numerics.batched import MEMORY, blocks
from regkit.numerics.qr import spanning_rows

_MOST_ROWS = 2000  # a larger table is searched on a sample of this size
_SEED = 0  # fixed, so that the same call always gives the same answer

# Takes X, y and a stack of fits. Gives them back improved, with their values of the criterion.
Improve = Callable[[Floats, Floats, Floats], tuple[Floats, Floats]]


def search(
    q: Floats, y: Floats, starts: int, one_step: Improve, finalists: int, converge: Improve
) -> tuple[Floats, float]:
    """The best fit found, and its criterion. Every start gets a step, and the best converge."""
    rng, part = np.random.default_rng(_SEED), (q, y)
    if len(y) > _MOST_ROWS:
        chosen = rng.choice(len(y), _MOST_ROWS, replace=False)
        rows = np.union1d(chosen, spanning_rows(q))  # no group is missed
        part = np.asfortranarray(q[rows]), y[rows]
    fits, values = in_blocks(one_step, *part, exact_fits(*part, starts, rng))
    fits, values = converge(*part, fits[np.argsort(values, kind="stable")[:finalists]])
    if len(y) > _MOST_ROWS:
        fits, values = in_blocks(converge, q, y, _contenders(fits, values, len(y)))
    return fits[values.argmin()], values.min()


def in_blocks(improve: Improve, q: Floats, y: Floats, fits: Floats) -> tuple[Floats, Floats]:
    """A few fits at a time, so that their residuals stay in the processor's cache."""
    results = [improve(q, y, fits[some]) for some in blocks(len(fits), len(y))]
    improved, values = zip(*results, strict=True)
    return np.concatenate(improved), np.concatenate(values)


def kth_smallest(values: Floats, k: int) -> Floats:
    """Along the last axis, and counting from 1."""
    return np.partition(values, k - 1)[..., k - 1]


def _contenders(fits: Floats, values: Floats, n: int) -> Floats:
    """One fit from each valley that is near enough to the best to win on all the rows."""
    kept: list[Floats] = []
    for k in np.argsort(values, kind="stable"):
        distances = [np.linalg.norm(fits[k] - other) / n**0.5 for other in kept]
        if values[k] <= 1.2 * values.min() and min(distances, default=np.inf) > values[k] / 2:
            kept.append(fits[k])
    return np.array(kept)


def exact_fits(q: Floats, y: Floats, most: int, rng: np.random.Generator) -> Floats:
    """Fits through p rows each: every such set if they are few enough, else random ones."""
    n, p = q.shape
    few = comb(n, p) <= most
    sets = np.array([*combinations(range(n), p)]).T if few else rng.integers(n, size=(p, most))
    parts = blocks(sets.shape[1], p * p, MEMORY)
    return np.vstack([_fits_through(q, y, sets[:, some], rng) for some in parts])


def _fits_through(q: Floats, y: Floats, sets: Ints, rng: np.random.Generator) -> Floats:
    p, lengths = q.shape[1], np.linalg.norm(q, axis=1)
    lengths[lengths == 0] = 1
    unit, y = q.T / lengths, y / lengths
    fits = np.zeros((p, sets.shape[1]))
    free = np.repeat(np.eye(p)[:, :, None], sets.shape[1], axis=2)  # projects on what is not fixed
    for proposed in sets:
        rows = proposed.copy()
        novelty = np.einsum("ijk,jk->ik", free, unit[:, rows])
        # A row that adds nothing, as is common with factors, is swapped for one that does.
        idle = np.flatnonzero((novelty * novelty).sum(axis=0) < 1e-20)
        for block in blocks(len(idle), 1, 512):
            some = idle[block]
            reach = np.abs(np.tensordot(rng.normal(size=p), free[:, :, some], 1).T @ unit)
            useful = reach > 1e-6 * reach.max(axis=1, keepdims=True)
            rows[some] = (useful * rng.random(useful.shape)).argmax(axis=1)
            novelty[:, some] = np.einsum("ijk,jk->ik", free[:, :, some], unit[:, rows[some]])
        step = novelty / (novelty * novelty).sum(axis=0)
        fits += step * (y[rows] - (unit[:, rows] * fits).sum(axis=0))
        free -= step[:, None] * novelty
    return fits.T
