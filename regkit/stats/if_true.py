"""What the residuals and the response would look like if the fitted model were true."""

import math
from collections.abc import Iterator

import numpy as np

from regkit.arrays import Floats
from regkit.stats.least_squares import LeastSquares
from regkit.stats.normal import normal_scores
from regkit.stats.residuals import fitted_values, root_weights


def null_residuals(fit: LeastSquares, count: int, rng: np.random.Generator) -> Iterator[Floats]:
    """√w·e from fitting the same design to normal errors, scaled to have the fit's own s.

    If the model is true, the real residuals are one more draw of exactly this kind.
    """
    basis, roots = fit.sample.basis, root_weights(fit.sample)
    for _ in range(count):
        errors = rng.standard_normal(fit.n)
        errors -= roots * basis.fitted(basis.project(errors / roots))
        yield errors * (fit.solution.sse / (errors @ errors)) ** 0.5


def qq_envelope(
    fit: LeastSquares, level: float, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """Normal scores, and the limits that hold a true model's studentized residual at each."""
    free = fit.influence.leverage < 1
    errors = fit.sigma * np.sqrt(1 - fit.influence.leverage[free])
    scores = normal_scores(len(errors))
    ranks = np.unique(scores.searchsorted(np.linspace(scores[0], scores[-1], 200)))
    # The extremes of 39 samples are 95% limits. More samples, if they are cheap, steady them.
    count = max(math.ceil(2 / (1 - level)) - 1, min(999, 1_000_000 // fit.n))
    samples = [np.sort(e[free] / errors)[ranks] for e in null_residuals(fit, count, rng)]
    low, high = np.quantile(samples, [(1 - level) / 2, (1 + level) / 2], axis=0, method="weibull")
    return scores[ranks], low, high


def null_responses(fit: LeastSquares, count: int, rng: np.random.Generator) -> Iterator[Floats]:
    """ŷ plus normal errors of standard deviation s/√w, with the estimates held fixed."""
    fitted, spread = fitted_values(fit), fit.sigma / root_weights(fit.sample)
    for _ in range(count):
        yield fitted + spread * rng.standard_normal(fit.n)
