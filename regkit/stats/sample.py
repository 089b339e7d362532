"""The rows that a model is fitted to. Input is checked here, once; what follows trusts it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit import limits, wording
from regkit.arrays import EPSILON, Floats, Ints, Mask
from regkit.errors import RegkitError, suggest
from regkit.formula.columns import (
    Columns,
    Kind,
    as_table,
    column,
    kind_of,
    looks_measured,
    read_values,
    refuse_numbers_as_text,
    refuse_stray_spaces,
)
from regkit.formula.design import Design
from regkit.formula.expressions import evaluate, require_defined
from regkit.formula.terms import Formula, read_formula
from regkit.formula.tree import unquoted
from regkit.formula.variables import Factor
from regkit.numerics.qr import QR, AliasedError, decompose, refuse_rounded_copies
from regkit.stats.weights import Weights, read_weights

# Beyond this, sums of squares and their products overflow.
_LARGEST = 1e70


@dataclass(frozen=True, eq=False)
class Sample:
    """A design and the rows that take part in its fit: complete, and with a positive weight."""

    design: Design
    table: pd.DataFrame  # as it was given, every row and column
    table_weights: Floats | None
    missing: dict[str, int]  # how many values each column lacks
    complete: Mask  # over the table's rows, as is `used`
    used: Mask
    values: Columns  # the model's columns; these and all below cover the used rows only
    x: Floats
    y: Floats
    weights: Floats | None

    @classmethod
    def read(cls, formula: str, data: Any, weights: Weights = None) -> "Sample":
        if not isinstance(formula, str):
            raise RegkitError("The formula comes first, as text: rk.lm('y ~ x', data).")
        table = as_table(data)
        parsed = read_formula(formula, tuple(table.columns.tolist()))
        if (n_given := len(table)) == 0:
            raise RegkitError("The table has no rows. Check the filter or the file that made it.")
        kinds, every_row = _read_columns(parsed, table)
        table_weights = read_weights(weights, table)
        complete, missing = _find_complete({**every_row, "the weights": table_weights}, n_given)
        values, labels = take(every_row, complete), _select(table.index, complete)
        design = _learn(parsed, kinds, every_row, values)
        require_defined(design.response.expression, values, labels)
        design.require_defined(values, labels)

        used = complete if table_weights is None else complete & (table_weights > 0)
        if table_weights is not None and (used != complete).any():
            values = take(values, used[complete])
            _require_weighted_levels(design, values, bool(used.any()))
        _require_enough_rows(design, n := int(np.count_nonzero(used)), n_given)
        _require_within_limits(design, n)
        _require_distinct_names(design)
        x, y = design.matrix(values, n), evaluate(design.response.expression, values)
        _require_ordinary_sizes(design, x, y)
        x.flags.writeable = y.flags.writeable = False
        positive = None if table_weights is None else table_weights[used]
        return cls(design, table, table_weights, missing, complete, used, values, x, y, positive)

    @cached_property
    def labels(self) -> pd.Index:
        return _select(self.table.index, self.used)

    @cached_property
    def qr(self) -> QR:
        try:
            qr = decompose(self.x, self.weights, intercept=self.intercept)
            refuse_rounded_copies(qr, self.design.bring_new_data)
            return qr
        except AliasedError as alias:
            raise _explain_alias(self.design, self.x, alias) from None

    @property
    def terms(self) -> list[str]:
        """The coefficients' names."""
        return self.design.names.tolist()

    @property
    def intercept(self) -> bool:
        return self.design.intercept

    @property
    def response(self) -> str:
        """The left side of the formula."""
        return self.design.response.label

    @property
    def predictors(self) -> list[str]:
        """The columns that the right side reads."""
        return self.design.formula.predictors

    @property
    def numeric_predictors(self) -> list[str]:
        return self.design.numeric_predictors

    @property
    def factors(self) -> list[Factor]:
        return self.design.factors

    @property
    def kinds(self) -> dict[str, Kind]:
        return self.design.kinds

    @property
    def root_weights(self) -> Floats | float:
        """√w, which gives every row's error the same variance."""
        return 1.0 if self.weights is None else np.sqrt(self.weights)

    def column(self, name: Hashable) -> "pd.Series[Any]":
        """Any column of the table, whether or not the model uses it, in the sample's rows."""
        if not isinstance(name, str):
            raise RegkitError(f"Give a column's name, in quotes, not a {type(name).__name__}.")
        if name not in self.table.columns:
            raise RegkitError(
                f"The fit's table has no column {name!r}. {suggest(name, self.table.columns)}"
            )
        return column(self.table, name)[self.used]

    def keep(self, rows: Mask | Ints) -> "Sample":
        """The same model on these rows of the table."""
        weights = None if self.table_weights is None else self.table_weights[rows]
        return Sample.read(self.design.formula.text, self.table.iloc[rows], weights)

    def find(self, labels: Hashable | Iterable[Hashable]) -> Mask:
        """Which of the table's rows have this label, or one of these."""
        index = self.table.index
        several = isinstance(labels, Iterable) and not isinstance(labels, str)
        one_tuple = isinstance(labels, tuple) and len(labels) > 0 and labels in index
        wanted = list(labels) if several and not one_tuple else [labels]  # type: ignore[arg-type]
        found = np.zeros(len(index), dtype=bool)
        for label in wanted:
            if isinstance(label, bool | np.bool_) and index.inferred_type != "boolean":
                raise RegkitError("Name rows by their labels. For a mask, pass data.index[mask].")
            if not isinstance(label, Hashable) or label not in index:
                raise RegkitError(f"No row has the label {label!r}. {suggest(label, index[:1000])}")
            shared = not isinstance(place := index.get_loc(label), int) and len(index[place]) > 1
            if shared and not isinstance(index, pd.MultiIndex):
                raise RegkitError(
                    f"{len(index[place]):,} rows have the label {label!r}. Give each row a label "
                    "of its own, with data.reset_index(drop=True), and fit again."
                )
            found[place] = True
        return found

    def describe(self, name: str) -> str:
        """A column's name for an axis, with its units, from ``table.attrs["labels"]``."""
        kind = self.design.kinds.get(name, "")
        unit = {"date": " (days since 1970-01-01)", "duration": " (days)"}.get(kind, "")
        return self.table.attrs.get("labels", {}).get(name, name + unit)

    @property
    def notes(self) -> list[str]:
        """What was done to the table on its way into the fit."""
        notes = []
        if self.missing:
            dropped = self.table.index[~self.complete]
            causes = [f"{name}: {lacking:,}" for name, lacking in self.missing.items()]
            notes.append(
                f"Dropped {wording.count(len(dropped), 'row')} for missing values "
                f"({', '.join(causes)}): {wording.rows(dropped)}."
            )
        if len(idle := self.table.index[self.complete & ~self.used]):
            notes.append(f"Zero weight, so not counted in n: {wording.rows(idle)}.")
        for name, kind in self.design.kinds.items():
            if kind in ("date", "duration"):
                origin = " since 1970-01-01" if kind == "date" else ""
                notes.append(f"{name} is counted in days{origin}.")
        for factor in self.design.factors:
            names = factor.level_names
            if factor.column not in self.design.formula.groups and looks_measured(names):
                notes.append(
                    f"{factor.column} is fitted as {len(names):,} groups, though its values look "
                    f"like numbers, such as {names[0]!r}. For one slope, convert it."
                )
        if self.design.kinds.get(unquoted(self.design.response.label)) == "boolean":
            notes.append("The response is fitted as 0 or 1: this is a linear probability model.")
        return notes


def take(values: Columns, rows: Mask) -> Columns:
    return {name: _select(column, rows) for name, column in values.items()}


def _select(values: Any, rows: Mask) -> Any:
    return values if np.count_nonzero(rows) == len(rows) else values[rows]


def _read_columns(formula: Formula, table: pd.DataFrame) -> tuple[dict[str, Kind], Columns]:
    kinds, values = {}, {}
    for name in formula.columns:
        series = column(table, name)
        kinds[name] = kind_of(series)
        values[name] = found = read_values(series, kinds[name])
        if isinstance(found, np.ndarray) or name in formula.groups:
            continue
        if len(found.categories) and not isinstance(series.dtype, pd.CategoricalDtype):
            refuse_numbers_as_text(name, found, table.index)
            refuse_stray_spaces(name, found)
    return kinds, values


def _learn(formula: Formula, kinds: dict[str, Kind], every_row: Columns, values: Columns) -> Design:
    # Centring would blow rounding errors up into a spread that looks real.
    for name in formula.transformed:
        if kinds[name] == "number" and np.isfinite(x := values[name]).all():
            low, high = float(x.min()), float(x.max())
            if 0 < high - low <= 4 * EPSILON * abs(high):
                raise RegkitError(
                    f"{name} never varies, but for rounding: it is {high:g} in every row used. "
                    "Remove it from the formula."
                )
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise"):
            return Design.learn(formula, kinds, every_row, values)
    except FloatingPointError:
        raise RegkitError(
            f"In {formula.text}, what is centred, scaled or made a polynomial is too large or too "
            "small to be squared. Change its units to bring it nearer to 1."
        ) from None


def _find_complete(values: Columns, n_rows: int) -> tuple[Mask, dict[str, int]]:
    complete, missing = np.ones(n_rows, dtype=bool), {}
    for name, found in values.items():
        if found is not None and (lacking := np.count_nonzero(gaps := pd.isna(found))):
            complete &= ~gaps
            missing[name] = int(lacking)
    if missing and not complete.any():
        worst = max(missing, key=missing.__getitem__)
        raise RegkitError(
            f"No row is complete: {worst!r} is missing in {missing[worst]:,} of "
            f"{wording.count(n_rows, 'row')}. Leave it out of the model, or fill it in."
        )
    return complete, missing


def _require_weighted_levels(design: Design, weighted: Columns, any_weight: bool) -> None:
    if not any_weight:
        raise RegkitError("Every complete row has a weight of zero. Make some of them positive.")
    for factor in design.factors:
        for name, rows in zip(factor.level_names, factor.columns(weighted), strict=True):
            if not rows.any():
                raise RegkitError(
                    f"Every row in which {factor.column} is {name!r} has a weight of zero, so that "
                    "level cannot be fitted. Leave those rows out of the table instead."
                )


def _require_enough_rows(design: Design, n: int, n_given: int) -> None:
    if n >= design.width:
        return
    message = (
        f"The model has {wording.count(design.width, 'coefficient')} but only "
        f"{wording.count(n, 'usable row')}{f' (of {n_given:,})' if n < n_given else ''}. "
    )
    raise RegkitError(f"{message}{_wide_factors(design, n)}Use fewer terms or more rows.")


def _require_within_limits(design: Design, n: int) -> None:
    most = min(limits.COEFFICIENTS, limits.DESIGN_CELLS // n)
    if design.width <= most:
        return
    message = (
        f"The model has {design.width:,} coefficients, and with {n:,} rows the limit is {most:,}. "
    )
    message += _wide_factors(design, most)
    fewer_rows = ", or a sample of the rows" if design.width <= limits.COEFFICIENTS else ""
    raise RegkitError(f"{message}Use fewer terms or levels{fewer_rows}.")


def _require_distinct_names(design: Design) -> None:
    if not design.names.is_unique:
        name = design.names[design.names.duplicated()][0]
        raise RegkitError(
            f"Two coefficients would be called {name!r}, because a level's name is joined to its "
            "column's. Rename one of those columns or levels."
        )


def _wide_factors(design: Design, room: int) -> str:
    """A sentence for each factor that takes over half of the room for coefficients."""
    wide = (factor for factor in design.factors if 2 * len(factor.levels) > room)
    return "".join(f"{f.column!r} alone has {len(f.levels):,} levels. " for f in wide)


def _require_ordinary_sizes(design: Design, x: Floats, y: Floats) -> None:
    sizes = [np.abs(y).max(), *np.maximum(x.max(axis=0), -x.min(axis=0)).tolist()]
    for position, size in enumerate(sizes):
        if size != 0 and not 1 / _LARGEST < size < _LARGEST:
            name = [design.response.label, *design.names][position]
            raise RegkitError(
                f"{name} is of the order of {size:.0e}, and its squares cannot be computed. "
                "Change its units to bring it nearer to 1."
            )


def _explain_alias(design: Design, x: Floats, alias: AliasedError) -> RegkitError:
    name, values = design.names[alias.column], x[:, alias.column]
    partners = [k for k in alias.partners if k >= design.intercept]
    if ":" in name and not values.any():
        return RegkitError(
            f"{name} is 0 in every row used: no row has that combination, so it can have no "
            "coefficient. Join the terms with + instead of *, or merge rare levels."
        )
    if not partners:
        return RegkitError(
            f"{name} never varies: it is {values[0]:g} in every row used, so it can have no slope. "
            "Remove it from the formula, or add rows where it differs."
        )
    together = x[:, [*partners, alias.column]]
    names = design.names[partners].tolist()
    if np.isin(together, (0, 1)).all() and (together.sum(axis=1) == 1).all():
        return RegkitError(
            f"{wording.listing([*names, name], most=12)} add up to 1 in every row, which is the "
            "intercept. Leave one out or, better, use the categorical column that they came from."
        )
    remedy = "Remove one of them."
    if np.ptp(values) < 0.05 * np.abs(values).max():
        remedy = (
            "Remove one; or, if they are powers of a large number, use center(x) or poly(x, 2)."
        )
    return RegkitError(
        f"{name} can be computed from {wording.listing(names, most=12)} in the rows used, "
        f"so their effects cannot be told apart. {remedy}"
    )
