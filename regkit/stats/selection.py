"""Choosing terms by AIC or BIC."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, pairwise

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats
from regkit.core.selection import Terms
from regkit.display import Part
from regkit.errors import RegkitError, require_choice
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares, least_squares
from regkit.stats.procedure import Procedure, require_candidates
from regkit.stats.sample import Sample

_METHODS = {"backward": "backward steps", "forward": "forward steps", "all": "trying every subset"}
_MOST_SECONDS = 20


def select(fit: LeastSquares, *, by: str = "bic", method: str = "backward") -> "Selected":
    """Keep the terms that give the lowest BIC or AIC, as R's ``step`` does.

    A term goes or stays whole, an interaction keeps its parts, and every model has the same rows.
    The result is a fit with its ``path``. Its p-values ignore the search; ``cross_validate`` and
    ``bootstrap`` repeat the search. Formulas: ``rk.core.stepwise``, ``aic`` and ``bic``.

    Parameters
    ----------
    by : {"bic", "aic"}
    method : {"backward", "forward", "all"}
        Drop one term at a time; add one at a time; or try every subset.

    Examples
    --------
    >>> rk.select(rk.lm("fat ~ .", rk.load("bodyfat"))).formula
    'fat ~ weight + abdomen + forearm + wrist'
    """
    require_candidates(fit, "select")
    require_choice("by", by, ["bic", "aic"])
    require_choice("method", method, _METHODS)
    search = Search(fit.sample, fit, by, method)
    if search.seconds_a_search > _MOST_SECONDS:
        other = "method='backward', or " if method == "all" else ""
        raise RegkitError(
            f"select needs fewer terms: with {len(search.columns):,}, {_METHODS[method]} would "
            f"take too long. Use {other}rk.shrink."
        )
    fit.warn_if_assumed(by.upper())
    return search.result()


@dataclass(frozen=True, eq=False, repr=False)
class Search(Procedure):
    by: str
    method: str

    def result(self) -> "Selected":
        score, _ = self._judge(self.products(np.ones(self.n)), self.n)
        steps, sample = self._steps(score), self.sample
        weights = None if sample.table_weights is None else sample.table_weights[sample.complete]
        formula = self._formula(min(steps, key=score))
        chosen = least_squares(Sample.read(formula, sample.table[sample.complete], weights))
        shift = self.full.overall[self.by] - score(frozenset(range(len(self.columns))))
        path = {
            "change": ["", *(self._change(a, b) for a, b in pairwise(steps))],
            "terms": list(map(len, steps)),
            self.by: [score(terms) + shift for terms in steps],
            "formula": list(map(self._formula, steps)),
        }
        parts = chosen.sample, chosen.estimates, chosen.residual_values.copy(), self.full.sandwich
        return Selected(*parts, search=self, steps=pd.DataFrame(path).rename_axis("step"))

    def choose(self, counts: Floats) -> Floats:
        products = self.products(counts)
        if np.linalg.eigvalsh(products[:-1, :-1])[0] < 1e-10:  # these rows cannot fit every term
            return np.full(len(products) - 1, np.nan)
        score, solve = self._judge(products, int(counts.sum()))
        return solve(min(self._steps(score), key=score))

    def refit(self, sample: Sample) -> "Search":
        return Search(sample, self.full.refit(sample), self.by, self.method)

    @cached_property
    def columns(self) -> list[list[int]]:
        return list(self.sample.design.spans.values())

    @property
    def seconds_a_search(self) -> float:
        """Roughly, on an ordinary computer."""
        k, p = len(self.columns), len(self.full.estimates)
        return (2.0 ** min(k, 99) if self.method == "all" else k * k / 2) * (3e-5 + 1e-10 * p**3)

    @property
    def seconds_a_refit(self) -> float:
        return self.seconds_a_search + 1e-8 * self.sample.x.size

    def _judge(
        self, products: Floats, n: int
    ) -> tuple[Callable[[Terms], float], Callable[[Terms], Floats]]:
        """Functions that score and fit a set of terms, on p + 1 rows that stand for all n."""
        sizes, directions = np.linalg.eigh(products)
        small = (directions * np.sqrt(sizes.clip(0))).T @ self.recipe

        def triangle(terms: Terms) -> tuple[list[int], Floats]:
            kept = [0, *(column for k in sorted(terms) for column in self.columns[k])]
            return kept, np.asarray(np.linalg.qr(small[:, [*kept, -1]], "r"))

        def solve(terms: Terms) -> Floats:
            (kept, r), b = triangle(terms), np.zeros(len(small) - 1)
            b[kept] = np.linalg.solve(r[:-1, :-1], r[:-1, -1])
            return b

        @cache
        def score(terms: Terms) -> float:
            kept, r = triangle(terms)
            log_lik = float(core.log_likelihood(r[-1, -1] ** 2 + 1e-300, n))
            p = len(kept)
            return core.aic(log_lik, p) if self.by == "aic" else core.bic(log_lik, p, n)

        return score, solve

    def _steps(self, score: Callable[[Terms], float]) -> list[Terms]:
        every = range(len(self.columns))
        if self.method == "all":  # the best of each size
            sizes = (map(frozenset, combinations(every, k)) for k in range(len(every) + 1))
            return [min(self._whole(models), key=score) for models in sizes]
        forward = self.method == "forward"

        def neighbours(terms: Terms) -> Iterator[Terms]:
            return self._whole(terms ^ {k} for k in every if (k in terms) != forward)

        return core.stepwise(frozenset(() if forward else every), neighbours, score)

    def _whole(self, models: Iterable[Terms]) -> Iterator[Terms]:
        """Those in which each interaction has its parts."""
        needs = self._needs.items()
        return (
            terms for terms in models if all(parts <= terms for k, parts in needs if k in terms)
        )

    @cached_property
    def _needs(self) -> dict[int, set[int]]:
        terms = list(map(set, self.sample.design.formula.terms))
        parts = ({j for j, other in enumerate(terms) if other < term} for term in terms)
        return {k: own for k, own in enumerate(parts) if own}

    def _labels(self, terms: Terms) -> list[str]:
        return [self.sample.design.blocks[k].label for k in sorted(terms)]

    def _formula(self, terms: Terms) -> str:
        return f"{self.sample.response} ~ {' + '.join(self._labels(terms)) or 1}"

    def _change(self, old: Terms, new: Terms) -> str:
        added, dropped = self._labels(new - old), self._labels(old - new)
        return " ".join([*(f"+ {name}" for name in added), *(f"- {name}" for name in dropped)])

    def _parts(self) -> list[Part]:
        return self.result()._parts()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Selected(LeastSquares):
    """The result of :func:`select`."""

    search: Search
    steps: pd.DataFrame

    _offered = f"{LeastSquares._offered} path"

    @property
    def path(self) -> pd.DataFrame:
        """A row a step, or for ``"all"`` the best model of each size, with its score."""
        return self.steps.copy()

    @property
    def repeatable(self) -> Fit:
        return self.search

    @property
    def dropped(self) -> pd.Index:
        return self.search.dropped

    def without(self, labels: Hashable | Iterable[Hashable]) -> "Selected":
        """The search, made again without these rows."""
        return self.search.without(labels).result()

    def _parts(self) -> list[Part]:
        search = self.search
        said = (
            f"Chosen from {wording.count(len(search.columns), 'term')} by {search.by.upper()}, "
            f"{'in ' if search.method != 'all' else ''}{_METHODS[search.method]}. The p-values, "
            "intervals and R² ignore the search, so they look better than they are. "
            "rk.cross_validate and rk.bootstrap repeat it."
        )
        return [*super()._parts(), *search.sample.notes[: bool(search.sample.missing)], said]
