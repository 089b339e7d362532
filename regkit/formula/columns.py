"""A table's column, as the numbers or categories that a model can use."""

import re
import unicodedata
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.tree import Name

Kind = Literal["number", "boolean", "date", "duration", "category"]
Values: TypeAlias = "Floats | pd.Categorical"
Columns: TypeAlias = dict[str, Any]  # a column's name to its Values

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["floating", "integer", "mixed-integer-float", "decimal", "empty"], "number"),
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], "date"),
    **dict.fromkeys(["timedelta64", "timedelta"], "duration"),
    "boolean": "boolean",
}
_LIKE_A_NUMBER = r"\s*[-+−$€£]{0,2}\s*[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?\s*[%$€£]?\s*"
_LIKE_A_DATE = r"\s*\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:[ T]\d.*)?\s*"
_DAY = pd.Timedelta(days=1)


def as_table(data: Any, argument: str = "data") -> pd.DataFrame:
    """A DataFrame of our own, with text for column names, that later edits cannot reach."""
    if isinstance(data, dict):
        single = not any(pd.api.types.is_list_like(values) for values in data.values())
        try:
            data = pd.DataFrame([data] if single else data)
        except ValueError as error:
            raise RegkitError(f"The columns of {argument} must have one length: {error}.") from None
    if not isinstance(data, pd.DataFrame):
        raise RegkitError(
            f"{argument} must be a DataFrame or a dict of columns, not {type(data).__name__}."
        )
    table = data.copy(deep=False)
    if table.columns.inferred_type != "string":
        table.columns = pd.Index([str(name) for name in table.columns])
    return table


def column(table: pd.DataFrame, name: str) -> "pd.Series[Any]":
    """The one column of this name."""
    found = table[name]
    if found.ndim > 1:
        raise RegkitError(f"The table has more than one column named {name!r}. Rename them.")
    return found


def kind_of(series: "pd.Series[Any]") -> Kind:
    return _KINDS.get(pd.api.types.infer_dtype(series), "category")


def read_values(series: "pd.Series[Any]", kind: Kind) -> Values:
    """Numbers, with dates as days since 1970-01-01 as in R; or categories in R's order."""
    if kind == "category":
        return _categories(series)
    if kind == "date":
        if isinstance(series.dtype, pd.PeriodDtype):
            series = series.dt.to_timestamp()
        series = (pd.to_datetime(series, utc=True) - pd.Timestamp(0, tz="UTC")) / _DAY
    elif kind == "duration":
        series = pd.to_timedelta(series) / _DAY
    if isinstance(stored := series.values, np.ndarray) and stored.dtype.kind in "fiub":
        return np.asarray(stored, dtype=float)
    return series.to_numpy(dtype=float, na_value=np.nan)


def _categories(series: "pd.Series[Any]") -> "pd.Categorical":
    if isinstance(series.array, pd.Categorical):
        return series.array
    try:
        codes, levels = pd.factorize(series)
    except TypeError:
        raise RegkitError(
            f"{series.name!r} holds lists or the like. A model needs one number or name in a cell."
        ) from None
    if levels.dtype.kind == "c":
        raise RegkitError(f"{series.name!r} holds complex numbers. Use their real parts or sizes.")
    found = pd.Categorical.from_codes(codes, levels)
    return found.reorder_categories(sorted(levels, key=_alphabetical))


def _alphabetical(level: object) -> tuple[str, str]:
    """Dictionary order, as R sorts levels: accents and capitals only break ties."""
    letters = unicodedata.normalize("NFD", str(level))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.casefold(), letters.swapcase()


def refuse_stray_spaces(name: str, values: "pd.Categorical") -> None:
    """Stop if a level is blank, or differs from another only by the spaces around it."""
    seen: dict[str, str] = {}
    for level in map(str, values.categories.tolist()):
        twin = seen.setdefault(level.strip(), level)
        if twin != level or not level.strip():
            found = (
                f"both {twin!r} and {level!r}" if twin != level else f"the blank level {level!r}"
            )
            raise RegkitError(
                f"{name!r} has {found}. Tidy it with .str.strip().replace('', None). "
                f"To fit the levels as they are, write C({Name(name)})."
            )


def looks_measured(levels: list[str]) -> bool:
    """Whether most of these names of groups are numbers, perhaps with a unit, as "2 kg" is."""
    measured = [v for v in levels if re.fullmatch(rf"{_LIKE_A_NUMBER}[^\W\d]{{0,4}}", v)]
    return 2 * len(measured) > len(levels)


def refuse_numbers_as_text(name: str, values: "pd.Categorical", labels: pd.Index) -> None:
    """Stop if a text column is mostly numbers or dates: each value would get its own dummy."""
    levels = values.categories.astype(str)
    codes = values.codes[values.codes >= 0]
    labels = labels[values.codes >= 0]
    override = f"If the values are names of groups, write C({Name(name)})."
    dated = np.asarray(levels.str.fullmatch(_LIKE_A_DATE))[codes]
    if 2 * dated.sum() > len(codes):
        raise RegkitError(
            f"{name!r} looks like dates but is text, such as {levels[codes[dated.argmax()]]!r}. "
            f"Convert it with pd.to_datetime. {override}"
        )
    numeric = np.asarray(levels.str.fullmatch(_LIKE_A_NUMBER))
    if 2 * max(numeric[codes].mean(), numeric.mean()) <= 1:
        return
    stray = ~numeric[codes]
    if stray.any():
        raise RegkitError(
            f"{name!r} looks numeric but holds the text {levels[codes[stray.argmax()]]!r} in "
            f"{wording.first_row(labels[stray])}. Correct it, or make such cells missing with "
            f"pd.to_numeric(..., errors='coerce'). {override}"
        )
    example = max(levels, key=lambda level: not level.replace(".", "").isdigit())
    raise RegkitError(
        f"{name!r} looks numeric but is text, such as {example!r}. Remove any separators and "
        f"symbols, then convert it with pd.to_numeric. {override}"
    )
