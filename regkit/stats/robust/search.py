"""Searching a criterion that has many local minima: start from fits through p rows, and descend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.stats.blocks import row_blocks
from regkit.stats.kernel import spanning_rows
from regkit.stats.robust.problem import Problem

_MOST_ROWS = 2000  # a larger table is searched on a sample of this size
_SEED = 0  # fixed, so that the same call always gives the same answer

# Takes a stack of fits. Gives them back improved, with their values of the criterion.
Improve = Callable[[Problem, Floats], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Search:
    starts: int
    glance: Improve  # one cheap step, for every start
    finalists: int
    descend: Improve  # all the way down, for the finalists

    def best(self, problem: Problem) -> tuple[Floats, float]:
        """The best fit found, and its criterion."""
        rng, part = np.random.default_rng(_SEED), problem
        if problem.n > _MOST_ROWS:
            chosen = rng.choice(problem.n, _MOST_ROWS, replace=False)
            part = problem.rows(np.union1d(chosen, spanning_rows(problem.q)))  # no group is missed
        fits, values = in_blocks(self.glance, part, exact_fits(part, self.starts, rng))
        fits, values = self.descend(part, fits[np.argsort(values, kind="stable")[: self.finalists]])
        if part is not problem:
            fits, values = in_blocks(self.descend, problem, _contenders(problem, fits, values))
        winner = values.argmin()
        return fits[winner], values[winner]


def in_blocks(improve: Improve, problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    """A few fits at a time, so that their residuals stay in the processor's cache."""
    size = max(25_000 // problem.n, 1)
    results = [improve(problem, fits[k : k + size]) for k in range(0, len(fits), size)]
    improved, values = zip(*results, strict=True)
    return np.concatenate(improved), np.concatenate(values)


def _contenders(problem: Problem, fits: Floats, values: Floats) -> Floats:
    """One fit from each valley that is near enough to the best to win on all the rows."""
    kept: list[Floats] = []
    for k in np.argsort(values, kind="stable"):
        distances = [np.linalg.norm(fits[k] - other) / problem.n**0.5 for other in kept]
        if values[k] <= 1.2 * values.min() and min(distances, default=np.inf) > values[k] / 2:
            kept.append(fits[k])
    return np.array(kept)


def exact_fits(problem: Problem, most: int, rng: np.random.Generator) -> Floats:
    """Fits through p rows each: every such set if they are few enough, else random ones."""
    n, p = problem.q.shape
    sets = _all_sets(n, p) if comb(n, p) <= most else rng.integers(n, size=(p, most))
    lengths = np.linalg.norm(problem.q, axis=1)
    lengths[lengths == 0] = 1
    unit, y = problem.q.T / lengths, problem.y / lengths
    fits = np.zeros((p, sets.shape[1]))
    free = np.repeat(np.eye(p)[:, :, None], sets.shape[1], axis=2)  # projects on what is not fixed
    for proposed in sets:
        rows = proposed.copy()
        novelty = np.einsum("ijk,jk->ik", free, unit[:, rows])
        # A row that adds nothing, as is common with factors, is swapped for one that does.
        idle = np.flatnonzero((novelty * novelty).sum(axis=0) < 1e-20)
        for block in row_blocks(len(idle), 64):
            some = idle[block]
            reach = np.abs(np.tensordot(rng.normal(size=p), free[:, :, some], 1).T @ unit)
            useful = reach > 1e-6 * reach.max(axis=1, keepdims=True)
            rows[some] = (useful * rng.random(useful.shape)).argmax(axis=1)
            novelty[:, some] = np.einsum("ijk,jk->ik", free[:, :, some], unit[:, rows[some]])
        step = novelty / (novelty * novelty).sum(axis=0)
        fits += step * (y[rows] - (unit[:, rows] * fits).sum(axis=0))
        free -= step[:, None] * novelty
    return fits.T


@lru_cache(maxsize=4)
def _all_sets(n: int, p: int) -> Ints:
    return np.array(list(combinations(range(n), p))).T
