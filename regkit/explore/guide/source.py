"""Where an analysis gets its table, and which of the columns it can use."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from regkit import wording
from regkit.errors import RegkitError
from regkit.explore.guide.step import literal
from regkit.formula.columns import Kind, as_table, column, kind_of
from regkit.tables.cells import as_text
from regkit.tables.datasets import datasets, load
from regkit.tables.read_table import read_quietly
from regkit.workbook.storage import digest

_MOST_LEVELS = 30


def is_file(given: Any) -> bool:
    """Whether it is a path, and not a table or the name of one of the course's sets."""
    if not isinstance(given, str | os.PathLike):
        return False
    return os.fspath(given) not in datasets().index or Path(given).is_file()


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    table: pd.DataFrame
    line: str  # of code, that gives the table as `data`

    @classmethod
    def open(cls, given: Any, arguments: Mapping[str, Any]) -> Self:
        """From a DataFrame, a path, or the name of one of the course's sets."""
        if isinstance(given, pd.DataFrame):
            line = "# Run this where your table is named `data`."
            return cls("your table", as_table(given), line)._in_minutes()
        if not isinstance(given, str | os.PathLike):
            raise RegkitError(
                "analysis needs a file's path, a DataFrame or a data set's name, "
                f"not a {type(given).__name__}."
            )
        path = os.fspath(given)
        if not is_file(path):
            return cls(path, load(path), f"data = rk.load({literal(path)})")
        arguments = {**arguments, "file_rows": True}  # so that a row's label finds it in the sheet
        texts = [literal(path), *(f"{name}={literal(value)}" for name, value in arguments.items())]
        line = f"data = rk.read_table({', '.join(texts)})"
        return cls(Path(path).name, read_quietly(path, **arguments), line)._in_minutes()

    def _in_minutes(self) -> Self:
        """With each duration as a number of minutes."""
        table, lines = self.table.copy(deep=False), [self.line]
        for name in table.select_dtypes("timedelta").columns:
            table[name] = column(table, name).dt.total_seconds() / 60
            lines.append(f"data[{literal(name)}] = data[{literal(name)}].dt.total_seconds() / 60")
            table.attrs["notes"] = [*table.attrs.get("notes", []), f"{name!r} is now in minutes."]
        return replace(self, table=table, line="\n".join(lines))

    @property
    def size(self) -> str:
        rows, columns = self.table.shape
        return f"{wording.count(rows, 'row')} and {wording.count(columns, 'column')}"

    @cached_property
    def digest(self) -> str:
        """The same for the same table, whatever its file is called."""
        hashable = self.table.astype(dict.fromkeys(self.table.select_dtypes(exclude="number"), str))
        cells = pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes()
        return digest(cells + repr(self.table.columns.tolist()).encode())

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Of the columns that vary."""
        columns = {name: column(self.table, name) for name in self.table.columns}
        return {name: kind_of(values) for name, values in columns.items() if _different(values) > 1}

    @property
    def responses(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind == "number"]

    @cached_property
    def predictors(self) -> list[str]:
        """Numbers, dates and groups, but not text that is different in most rows."""
        most = min(_MOST_LEVELS, len(self.table) // 2)
        return [
            name
            for name, kind in self.kinds.items()
            if kind in ("number", "date", "boolean")
            or (kind == "category" and _different(self.table[name]) <= most)
        ]

    @cached_property
    def groupings(self) -> list[str]:
        """The columns whose values repeat enough to be clusters."""
        counted = (name for name in self.kinds if self.table[name].dtype.kind != "f")
        return [name for name in counted if 2 * _different(self.table[name]) <= len(self.table)]

    @cached_property
    def row_names(self) -> list[str]:
        """The columns that could name the rows."""
        return [
            name
            for name, kind in self.kinds.items()
            if (kind == "category" or self.table[name].dtype.kind == "i")
            and _different(self.table[name]) == len(self.table)
        ]

    @property
    def first_guess(self) -> tuple[str, str]:
        """A response and a predictor to start from. Tables tend to end with what was measured."""
        if self.name == "diamonds":
            return "price", "carat"
        others = [name for name in self.predictors if name not in self.responses[-1:]]
        if not (self.responses and others):
            kinds = [
                f"{name!r} ({self.kinds.get(name, 'constant')})" for name in self.table.columns
            ]
            raise RegkitError(
                f"A regression needs a column of numbers that vary, and another of numbers, dates "
                f"or a few groups. {self.name} has {self.size}, but no such pair: "
                f"{wording.listing(kinds).replace('(category)', '(text)')}."
            )
        measured = [name for name in others if name in self.responses]
        return self.responses[-1], (measured or others)[-1]

    def overview(self) -> pd.DataFrame:
        """A row a column: enough to spot a wrong kind, or a code such as -999."""
        table, about = self.table, {}
        for name in table.columns:
            kind, values = kind_of(table[name]), table[name].dropna()
            about[name] = {
                "kind": kind.replace("category", "text"),
                "missing": len(table) - len(values),
            }
            about[name]["different"] = _different(values)
            if kind in ("number", "date") and len(values):
                ends = (
                    as_text(end).removesuffix(" 00:00:00") for end in (values.min(), values.max())
                )
                about[name] |= dict(zip(["smallest", "largest"], ends, strict=True))
        return pd.DataFrame.from_dict(about, orient="index")


def _different(values: "pd.Series[Any]") -> int:
    """How many different values there are, even if they are lists, which cannot be hashed."""
    return (values.dropna().map(str) if values.dtype == object else values).nunique()
