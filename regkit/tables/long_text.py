"""A long text file, fast: pandas' parser reads the columns that need no close look."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from regkit.arrays import Ints
from regkit.tables.cells import PLAINLY_MISSING
from regkit.tables.choices import AmbiguousFileError, Choices
from regkit.tables.column_types import Others, decimal_mark, with_types
from regkit.tables.columns import Column
from regkit.tables.grid import Grid
from regkit.tables.numbers import remarkable

_FEW = 100  # so few different decimals may be codes, in which 1.10 is not 1.1


@dataclass
class LongText(Grid):
    """``rows`` has only the first rows, which show the file's habits. ``data`` has them all."""

    data: bytes

    def cells(self, start: int, names: list[str], choices: Choices) -> pd.DataFrame:
        head = pd.DataFrame(list(filter(any, self.rows[start:])), dtype=object).fillna("")
        columns = [
            Column(name, head[k], self.sep, choices) for k, name in enumerate(names) if k in head
        ]
        others, said = Others(columns, choices), len(choices.notes)
        mark = max(others.shown, default="" if self.sep == ";" else ".")
        gaps = {
            k: [*PLAINLY_MISSING, *column.cells[~column.present]]
            for k, column in enumerate(columns)
            if _is_plain(column, mark, others)
        }
        table = self._read(start, gaps, mark)
        sound = {k: gaps[k] for k in gaps if self._goes_on_alike(columns[k], table[k])}
        if len(sound) < len(gaps):
            table = self._read(start, sound, mark)
        del choices.notes[said:]  # the first rows speak only for the columns that went on alike
        with_types([columns[k] for k in sound], choices)
        for text in table.select_dtypes(object):
            texts = map(str.strip, table[text].to_numpy(na_value=""))
            table[text] = pd.Series(list(texts), dtype=object)
        table = table.astype(dict.fromkeys(sound, float))
        return table.set_axis(table.index + start + 1)

    def _goes_on_alike(self, head: Column, bulk: "pd.Series[Any]") -> bool:
        """Further down may come a stray cell, or one that casts doubt on the rows above."""
        if bulk.dtype.kind not in "if" or bulk.abs().max() > 2**53:
            return False
        if len(head.marks) == 2:  # as 980 does on 1.234, or a decimal comma in another column
            commas = "." in head.marked and (b'"' if self.sep == "," else b",") in self.data
            return not commas and bool((bulk[bulk.abs().between(100, 999)] % 1).all())
        return bool(head.marked) or (bulk.dtype.kind == "i" and not self._has_leading_zeros)

    @cached_property
    def _has_leading_zeros(self) -> bool:
        edge = re.escape(f'{self.sep}\n "')
        return bool(re.search(rf"0(?<=[{edge}]0)\d+[{edge}]".encode(), self.data + b"\n"))

    def _read(self, start: int, gaps: Any, mark: str) -> pd.DataFrame:
        """The columns whose ``gaps`` are given come as numbers, and the others as text."""
        columns = range(self.widths.max())
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(self.data),
                sep=self.sep,
                names=columns,
                skiprows=start,
                dtype={k: object for k in columns if k not in gaps},
                decimal=mark or "\x01",
                na_values=gaps,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype_backend="numpy_nullable",  # whole numbers stay so, even with gaps
            )


def _is_plain(column: Column, mark: str, others: Others) -> bool:
    """Whether it has bare numbers, in which this mark is the decimal mark."""
    sure = column.marks == [mark] and (column.is_measurement or mark == ".")
    if len(column.marks) == 2:
        with suppress(AmbiguousFileError):  # later rows may settle it
            sure = decimal_mark(column, others) == mark
    decimals = rf"(\{mark}\d+)?([eE][-+]?\d+)?" * (sure and len(column.texts) > _FEW)
    if not column.texts or not all(map(re.compile(rf"-?\d*{decimals}").fullmatch, column.texts)):
        return False
    return bool(column.marks) and not remarkable(column.texts, column.readings[column.mark])


def count_cells(data: bytes, sep: str) -> Ints | None:
    """Each line's cells, counted ten times as fast, if no quotes hide a separator or a line end."""
    marks = data.translate(None, bytes(set(range(256)) - {*b'" \n', ord(sep)}))
    separators = marks.replace(b" ", b"").replace(b'""', b"")
    every = np.frombuffer(data, np.uint8)
    after_quotes = every.take(np.flatnonzero(every == ord('"'))[1::2] + 1, mode="clip")
    if sep == " " or b'"' in separators or after_quotes.tobytes().strip(f'"\n{sep}'.encode()):
        return None
    whole, marked, widths = (
        np.diff(np.flatnonzero(np.frombuffer(each, np.uint8) == 10), prepend=-1, append=len(each))
        for each in (data, marks, separators)
    )
    return (widths * (whole > marked))[: len(widths) - data.endswith(b"\n")]
