"""Several fits side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, warn
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.original_scale import NoInverseError, Response
from regkit.stats.sample import Sample

_MEASURES = ["n", "sigma", "r_squared", "adj_r_squared", "aic", "bic"]


def compare(fits: Mapping[str, Fit], *_unnamed: object) -> pd.DataFrame:
    """A row a fit: its coefficients, n, s, R², AIC and BIC. What is not comparable is left empty.

    AIC and BIC are on the scale of the original response: for a model of g(y), -2Σlog|g′(y)| is
    added. They need the same rows in every fit. s and R² need the same response and weights, and
    R² an intercept in all the fits or none. A robust fit has only its coefficients and n.
    R's counterpart is ``broom::glance`` on each fit, which makes no such correction. Formulas:
    ``rk.core.aic``, ``bic`` and ``aic_correction``.

    Examples
    --------
    >>> fits = {y: rk.lm(f"{y} ~ weight", rk.load("auto")) for y in ["mpg", "log(mpg)"]}
    >>> rk.compare(fits)["aic"].round().to_dict()
    {'mpg': 2266.0, 'log(mpg)': 2130.0}
    """
    if not isinstance(fits, Mapping) or not fits or _unnamed:
        raise RegkitError("compare takes a dict of named fits: rk.compare({'line': fit, ...}).")
    rows: list[dict[str, float]] = [{"n": require_fit(fit, "compare").n} for fit in fits.values()]
    pairs = zip(rows, fits.values(), strict=True)
    scored = [(row, fit) for row, fit in pairs if isinstance(fit, LeastSquares)]
    samples = [fit.sample for _, fit in scored]
    measures = _comparable_measures(samples)
    for (row, fit), correction in zip(scored, _corrections(samples), strict=True):
        summary = fit.overall
        row |= {name: summary[name] for name in measures}
        row |= {name: summary[name] + correction for name in ("aic", "bic")}

    names = pd.Index(list(fits))
    coefficients = pd.DataFrame([fit.coef.to_dict() for fit in fits.values()], names)
    coefficients = coefficients.rename(columns={name: f"{name}_coef" for name in _MEASURES})
    return pd.concat([coefficients, pd.DataFrame(rows, names, _MEASURES)], axis=1)


def _comparable_measures(samples: Sequence[Sample]) -> list[str]:
    """Those of s and R² that mean the same in all the fits."""
    if not all(_same_yardstick(samples[0], other) for other in samples[1:]):
        return []
    if len({sample.intercept for sample in samples}) > 1:
        return ["sigma"]
    return ["sigma", "r_squared", "adj_r_squared"]


def _same_yardstick(one: Sample, other: Sample) -> bool:
    if one.labels.equals(other.labels):
        return _equal(one.y, other.y) and _equal(_weights(one), _weights(other))
    same_response = one.design.response.label == other.design.response.label
    if not same_response or (one.weights is None) != (other.weights is None):
        return False
    if one.weights is None or not (one.labels.is_unique and other.labels.is_unique):
        return one.weights is None
    places = other.labels.get_indexer(one.labels)  # s compares if the shared rows weigh the same
    return _equal(one.weights[places >= 0], _weights(other)[places[places >= 0]])


def _corrections(samples: Sequence[Sample]) -> list[float]:
    """What to add to each fit's AIC and BIC so that they compare: NaN if nothing would do."""
    found = [(sample, _response(sample)) for sample in samples]
    invertible = [(sample, response.values) for sample, response in found if response]
    if not invertible and _same_cases([(sample, sample.y) for sample in samples]):
        return [0.0] * len(samples)  # one response throughout, so any scale will do
    if not _same_cases(invertible):
        if any(other.labels.isin(samples[0].labels).any() for other in samples[1:]):  # not groups
            warn(
                "AIC and BIC are left empty: they compare only fits to the same rows and response."
            )
        return [np.nan] * len(samples)
    corrections = [response.aic_correction if response else np.nan for _, response in found]
    pairs = zip(samples, corrections, strict=True)
    if stranded := [sample.response for sample, added in pairs if np.isnan(added)]:
        warn(
            f"AIC and BIC are left empty for {wording.listing(list(dict.fromkeys(stranded)))}. "
            "To reach the original scale, a response must be a function of one column that only "
            "rises or only falls, and is nowhere flat or vertical, as a root is at 0."
        )
    return corrections


def _response(sample: Sample) -> Response | None:
    try:
        return Response.of(sample)
    except NoInverseError:
        return None


def _same_cases(responses: Sequence[tuple[Sample, Floats]]) -> bool:
    """Whether each sample has the same rows with the same values, in whatever order."""
    if not responses:
        return True
    (first, values), *others = responses
    for sample, theirs in others:
        if not first.labels.equals(sample.labels):
            unique = first.labels.is_unique and sample.labels.is_unique
            if not unique or len(values) != len(theirs):
                return False
            theirs = pd.Series(theirs, sample.labels).reindex(first.labels).to_numpy()
        if not _equal(values, theirs):
            return False
    return True


def _weights(sample: Sample) -> Floats:
    return np.ones(len(sample.y)) if sample.weights is None else sample.weights


def _equal(one: Floats, other: Floats) -> bool:
    return bool((np.abs(one - other) <= 1e-13 * np.abs(one)).all())
