"""Stata, SPSS and Parquet files, whose columns come with their types."""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from regkit import wording
from regkit.errors import RegkitError, require_choice
from regkit.tables.cells import as_text
from regkit.tables.choices import Choices
from regkit.tables.columns import read_columns
from regkit.tables.files import damaged, require_shape
from regkit.tables.r_files import with_plain_types
from regkit.tables.summary_rows import without_summaries

_STATA_PERIODS = {"%tw": 52, "%tm": 12, "%tq": 4, "%th": 2}  # in a year; counted from 1960
Reader = Callable[[bytes, Choices], pd.DataFrame]


def typed_reader(contents: bytes) -> Reader | None:
    """What reads these contents, if they are of one of the three kinds."""
    if re.match(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01", contents):
        return partial(_labelled, "read_dta", "a Stata file")
    if contents.startswith((b"$FL2", b"$FL3")):
        return partial(_labelled, "read_sav", "an SPSS file")
    return _parquet if contents.startswith(b"PAR1\x15") else None


def with_choices(table: pd.DataFrame, choices: Choices) -> pd.DataFrame:
    """Apply those arguments that mean something for a table that has its types already."""
    if choices.missing:
        table = table.mask(table.isin(choices.missing))
    for name in choices.text:
        require_choice("A name in text", name, table.columns)
        table[name] = table[name].map(as_text, na_action="ignore").astype("str")
    cells = table.iloc[:, :30].apply(_as_cells).set_axis(pd.RangeIndex(1, len(table) + 1))
    if len(table) and table.columns.is_unique:
        kept = without_summaries(cells, read_columns(cells, "", replace(choices, text=())), choices)
        if kept is not cells:
            table = table.iloc[kept.index - 1]
            numbered = table.index.inferred_type != "string" and not choices.file_rows
            table = table.reset_index(drop=True) if numbered else table
    if choices.file_rows and table.index.inferred_type != "string":
        table.index += 1
    return table


def _as_cells(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if column.dtype.kind in "if":
        return column.astype(float)
    return column.astype(str).fillna("").astype(object)


def _labelled(function: str, kind: str, contents: bytes, choices: Choices) -> pd.DataFrame:
    """Codes become groups only if each one has a label: else they are measurements."""
    import pyreadstat

    def read(**options: Any) -> Any:
        try:
            return getattr(pyreadstat, function)(
                io.BytesIO(contents), encoding=choices.encoding, **options
            )
        except Exception as error:  # a damaged file raises errors of many kinds
            raise damaged(kind, error) from None

    about = read(metadataonly=True)[1]
    require_shape(about.number_rows or 0, about.number_columns)
    table = read(dates_as_pandas_datetime=True)[0]
    for name in table.columns:
        values, labels = table[name].replace("", None), about.variable_value_labels.get(name, {})
        found = set(values.dropna().unique()) if labels else set()
        if period := _STATA_PERIODS.get(str(about.original_variable_types.get(name))[:3]):
            years, part = divmod(values, period)
            months, days = (0, 7 * part) if period == 52 else (12 // period * part, 0)
            first = pd.to_datetime(
                pd.DataFrame({"year": 1960 + years, "month": 1 + months, "day": 1})
            )
            values = first + pd.to_timedelta(days, "D")
        elif found and found <= labels.keys():
            levels = dict.fromkeys(labels[code] for code in sorted(found))
            if len(levels) < len(found):
                choices.say(f"In {name!r}, codes that have the same label are now one group.")
            values = pd.Categorical(values.map(labels), list(levels))
        elif said := [
            f"{as_text(code)} means {labels[code]!r}" for code in sorted(found & labels.keys())
        ]:
            choices.say(
                f"In {name!r}, {wording.listing(said)}. If that is no measurement, list it in "
                "missing=."
            )
        table[name] = pd.Series(values).infer_objects()
        if table[name].dtype.kind == "f" and (table[name] % 1 == 0).all():
            table[name] = table[name].astype("int64")
        elif table[name].dtype.kind == "M":
            table[name] = table[name].dt.as_unit("us")
    table = with_plain_types(table)
    table.attrs["labels"] = {k: label for k, label in about.column_names_to_labels.items() if label}
    return table


def _parquet(contents: bytes, choices: Choices) -> pd.DataFrame:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise RegkitError(
            "A Parquet file needs the package pyarrow, which is regkit's extra 'parquet'. In a "
            "notebook, run %pip install pyarrow and restart the kernel. Or save the table as CSV."
        ) from None
    try:
        file = parquet.ParquetFile(io.BytesIO(contents))
        require_shape(file.metadata.num_rows, file.metadata.num_columns)
        table = file.read().to_pandas(date_as_object=False)
    except (ArrowException, OSError) as error:
        raise damaged("a Parquet file", error) from None
    exact = [field.name for field in file.schema_arrow if str(field.type).startswith("decimal")]
    table = table.astype(dict.fromkeys(exact, float))
    return with_plain_types(table.reset_index() if any(table.index.names) else table)
