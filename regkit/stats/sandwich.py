"""The choice of standard errors: ``se=``, ``lags=`` and ``cluster=``."""

from dataclasses import dataclass
from math import isqrt
from typing import Any, Self

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, require_choice, require_whole
from regkit.stats.sample import Sample

KINDS = ["classical", "HC0", "HC1", "HC2", "HC3", "HAC"]
FEW_CLUSTERS = 30


@dataclass(frozen=True)
class Sandwich:
    """Standard errors other than the classical ones. It can be applied to any sample."""

    kind: str  # one of KINDS, or "cluster"
    lags: int | None = None
    cluster: str | None = None

    @classmethod
    def read(cls, se: Any, lags: Any, cluster: Any) -> Self | None:
        if se in ("robust", "cluster"):
            raise RegkitError("Write se='HC3' for uneven spread, or cluster='column' for groups.")
        require_choice("se", se, KINDS)
        if lags is not None:
            require_whole("lags", lags, 0)
            if se != "HAC":
                raise RegkitError("lags belongs to se='HAC'. Add that, or leave lags out.")
        if cluster is not None and se not in ("classical", "HC1"):
            raise RegkitError(f"cluster= has standard errors of its own. Leave se={se!r} out.")
        kind = se if cluster is None else "cluster"
        return None if kind == "classical" else cls(kind, lags, cluster)

    def lags_in(self, sample: Sample) -> int:
        n = len(sample.y)
        if self.lags is not None and self.lags >= n:
            raise RegkitError(f"lags must be under the number of rows, {n:,}. Try {isqrt(n)}.")
        return min(isqrt(n), n - 1) if self.lags is None else self.lags

    def groups_in(self, sample: Sample) -> Ints | None:
        """Each row's cluster, numbered from 0."""
        if self.cluster is None:
            return None
        codes = pd.factorize(sample.column(self.cluster))[0]
        if (codes < 0).any():
            raise RegkitError(
                f"{self.cluster!r} is missing in {wording.rows(sample.labels[codes < 0])}. Fill it "
                f"in, or leave such rows out with data.dropna(subset=[{self.cluster!r}])."
            )
        if codes.max() == 0:
            raise RegkitError(
                f"cluster= needs at least two groups, but {self.cluster!r} has one value in every "
                "row used. Name the column that says which rows belong together."
            )
        return codes

    def meat(self, sample: Sample, u: Floats, h: Floats, n_coef: int) -> Floats:
        """From the scores and the leverages of a fit with so many coefficients."""
        if (groups := self.groups_in(sample)) is not None:
            return core.cluster_meat(u, groups, n_coef)
        if self.kind == "HAC":
            return core.hac_meat(u, self.lags_in(sample), n_coef)
        if self.kind in ("HC2", "HC3") and (alone := h > 1 - 1e-10).any():
            raise RegkitError(
                f"se={self.kind!r} needs every leverage to be below 1, but it is 1 in "
                f"{wording.rows(sample.labels[alone])}. Such a row may be alone in its group. "
                "Merge that group with another, or leave the row out."
            )
        return core.hc_meat(u, h, n_coef, self.kind)

    def name(self, sample: Sample) -> str:
        if (groups := self.groups_in(sample)) is not None:
            return f"clustered by {self.cluster} ({groups.max() + 1:,} groups)"
        if self.kind == "HAC":
            return f"HAC ({wording.count(self.lags_in(sample), 'lag')})"
        return self.kind

    def describe(self, sample: Sample) -> str:
        also = {
            "cluster": " and for dependence within a group",
            "HAC": " and for dependence between nearby rows",
        }
        return (
            f"The standard errors are {self.name(sample)}. They allow for uneven spread"
            f"{also.get(self.kind, '')}. F is a Wald test."
        )

    def doubts(self, sample: Sample, h: Floats) -> list[str]:
        """Why these standard errors may still be too small."""
        doubts, groups = [], self.groups_in(sample)
        if (alone := h == 1).any():
            doubts.append(
                f"The leverage is 1 in {wording.rows(sample.labels[alone])}, so the residual there "
                "is always 0. A standard error that depends on such a row is too small."
            )
        if groups is not None and (count := groups.max() + 1) < FEW_CLUSTERS:
            doubts.append(
                f"There are only {count} groups in {self.cluster!r}. With fewer than about "
                f"{FEW_CLUSTERS}, clustered standard errors are rough, and tend to be too small."
            )
        if groups is not None and any(
            len(np.unique(groups + len(groups) * pd.factorize(sample.values[factor.column])[0]))
            == len(factor.levels)
            for factor in sample.factors
        ):
            doubts.append(
                "Each level of a factor lies within one group, so the standard errors of that "
                "factor's coefficients, and of the intercept, are far too small. Do not use them."
            )
        return doubts
