"""What ``predict`` needs: new rows checked against the fit, and results on the original scale."""

import numpy as np
import pandas as pd

from regkit import core, limits, wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, warn
from regkit.formula.columns import Columns, column, kind_of, read_values
from regkit.formula.design import Design
from regkit.stats.original_scale import Response
from regkit.stats.sample import Sample, take
from regkit.stats.weights import Weights, read_weights

_MOST_PAIRS = 30_000_000  # of a fitted value and a residual


def on_original_scale(
    columns: dict[str, Floats], response: Response, label: str, rows: pd.Index
) -> dict[str, Floats]:
    back = {name: response.back(values) for name, values in columns.items()}
    impossible = response.outside(columns["fit"])
    if impossible.any():
        back["fit"] = response.curve(columns["fit"])
        warn(
            f"The fitted {label} is {columns['fit'][impossible][0]:.4g} in "
            f"{wording.first_row(rows[impossible])}, and no {response.name} gives that. "
            "The model does not hold there, so the prediction is left empty."
        )
    if "lower" not in columns:
        return back
    for side in ("lower", "upper"):
        if (cut := response.outside(columns[side]) & ~impossible).any():
            warn(
                f"The interval for {label} reaches {columns[side][cut][0]:.4g} in "
                f"{wording.first_row(rows[cut])}, and no {response.name} gives that. "
                f"So it runs to the end of the scale, {back[side][cut][0]:g}."
            )
    # A decreasing transformation swaps the limits.
    back["lower"], back["upper"] = np.sort([back["lower"], back["upper"]], axis=0)
    return back


def smeared_mean(response: Response, fitted: Floats, residuals: Floats) -> Floats:
    """The average of g⁻¹(ŷ + e) over the residuals, for each ŷ."""
    known = ~np.isnan(fitted) & ~response.outside(fitted)
    nodes = np.unique(fitted[known])
    # The average is smooth in ŷ, so for a great many rows it is interpolated.
    if len(nodes) > (most := max(_MOST_PAIRS // len(residuals), 64)):
        nodes = np.linspace(nodes[0], nodes[-1], most)
    averages = np.array([core.smearing(node, residuals, response.back) for node in nodes])
    means = np.full(len(fitted), np.nan)
    if len(nodes):
        means[known] = np.interp(fitted[known], nodes, averages)
    if endless := int((known & ~np.isfinite(means)).sum()):
        warn(
            f"The smearing estimate is not finite in {wording.count(endless, 'row')}: with some "
            f"residuals added, no {response.name} fits. Report the median there."
        )
    return means


def require_simultaneous(simultaneous: str | None, interval: str | None) -> None:
    require_choice(
        "simultaneous", simultaneous, [None, "working-hotelling", "bonferroni", "scheffe"]
    )
    if simultaneous and not interval:
        raise RegkitError("simultaneous widens an interval. Add interval='confidence' too.")
    if (simultaneous, interval) == ("working-hotelling", "prediction"):
        raise RegkitError(
            "The Working-Hotelling band is for the mean: no band holds all future cases. "
            "For a set number of new cases, use simultaneous='bonferroni' or 'scheffe'."
        )


def require_smearing(smearing: bool, scale: str, sample: Sample) -> None:
    require_choice("smearing", smearing, [False, True])
    if smearing and scale != "original":
        raise RegkitError("smearing estimates a mean on the original scale. Add scale='original'.")
    if smearing and sample.weights is not None:
        raise RegkitError(
            "smearing needs errors of equal variance, and a weighted fit says that they differ. "
            "Report the median, or fit without weights."
        )


def read_new(design: Design, table: pd.DataFrame, names: list[str]) -> Columns:
    """These columns of a new table, which must be of the kinds that the model was fitted to."""
    values = {}
    for name in names:
        if name not in table.columns:
            found = f" It has {wording.listing(list(map(repr, table)))}." if table.shape[1] else ""
            raise RegkitError(f"To predict, the new rows need a column {name!r}.{found}")
        series = column(table, name)
        kind, expected = kind_of(series), design.kinds[name]
        if expected == "category" or series.isna().all():
            values[name] = read_values(series, "category" if expected == "category" else "number")
        elif kind == expected or {kind, expected} == {"number", "boolean"}:
            values[name] = read_values(series, kind)
        else:
            convert = {"date": "to_datetime", "duration": "to_timedelta"}.get(
                expected, "to_numeric"
            )
            raise RegkitError(
                f"{name!r} was fitted as a {expected}, but the new rows have "
                f"{series.dropna().tolist()[0]!r}. Convert them with pd.{convert}."
            )
    return values


def design_matrix(design: Design, values: Columns, labels: pd.Index) -> Floats:
    if len(labels) > (most := limits.DESIGN_CELLS // design.width):
        raise RegkitError(
            f"With {design.width:,} coefficients the limit is {most:,} new rows at a time, and "
            f"here are {len(labels):,}. Predict them in parts."
        )
    complete = np.ones(len(labels), dtype=bool)
    for found in values.values():
        complete &= ~pd.isna(found)
    design.require_defined(take(values, complete), labels[complete])
    x = design.matrix(values, len(labels))
    x[~complete] = np.nan
    return x


def new_weights(sample: Sample, table: pd.DataFrame, weights: Weights) -> Floats | None:
    if weights is None and sample.weights is not None:
        raise RegkitError(
            "In a weighted fit a new case's variance is s²/weight, so its prediction interval "
            "needs its weight. Pass weights=, one for each new row, on the scale of the fit's."
        )
    given = read_weights(weights, table)
    if given is not None and (idle := given == 0).any():
        warn(f"A weight of zero means endless variance, as in {wording.rows(table.index[idle])}.")
    return given


def warn_of_extrapolation(sample: Sample, values: Columns, labels: pd.Index | None = None) -> None:
    """Say if any of these values of the predictors lies beyond the data."""
    for name in filter(values.__contains__, sample.numeric_predictors):
        low, high = sample.values[name].min(), sample.values[name].max()
        if (outside := (values[name] < low) | (values[name] > high)).any():
            where = "" if labels is None else f" in {wording.first_row(labels[outside])}"
            warn(
                f"Extrapolating: {sample.describe(name)} is {values[name][outside][0]:.10g}"
                f"{where}, but the data run from {low:.10g} to "
                f"{high:.10g}. Nothing shows that the model holds there."
            )
