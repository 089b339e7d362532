"""A long text file, fast: pandas' parser reads the columns that need no close look."""

import io
import re
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regkit.arrays import Ints
from regkit.tables.cells import PLAINLY_MISSING
from regkit.tables.choices import Choices
from regkit.tables.columns import Column
from regkit.tables.grid import Grid
from regkit.tables.numbers import remarkable


@dataclass
class LongText(Grid):
    """``rows`` has only the first rows, which show the file's habits. ``data`` has them all."""

    data: bytes

    def cells(self, start: int, names: list[str], choices: Choices) -> pd.DataFrame:
        head = pd.DataFrame(list(filter(any, self.rows[start:])), dtype=object).fillna("")
        columns = [
            Column(name, head[k], self.sep, choices) for k, name in enumerate(names) if k in head
        ]
        shown = {column.mark for column in columns if column.is_measurement}
        choices.marks_shown.update(shown)
        mark = choices.decimal or max(shown, default="" if self.sep == ";" else ".")
        gaps = {}
        for k, column in enumerate(columns):
            if _is_plain(column, mark):
                column.say_missing()
                gaps[k] = [*PLAINLY_MISSING, *column.cells[~column.present]]
        table = self._read(start, gaps, mark)
        sound = [k for k in gaps if table[k].dtype.kind in "if" and table[k].abs().max() <= 2**53]
        if len(sound) < len(gaps):  # there is a stray cell further down
            table = self._read(start, {k: gaps[k] for k in sound}, mark)
        for text in table.select_dtypes(object):
            table[text] = pd.Series(
                list(map(str.strip, table[text].to_numpy(na_value=""))), dtype=object
            )
        return table.set_axis(table.index + start + 1)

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
            )


def _is_plain(column: Column, mark: str) -> bool:
    """Whether it has bare numbers, in which this mark can only be a decimal mark."""
    points = len(column.marks) < len(column.readings) or all("." in text for text in column.texts)
    decimals = column.is_measurement or (mark == "." and points)
    bare = re.compile(r"-?\d*" + rf"(\{mark}\d+)?([eE][-+]?\d+)?" * decimals)
    if not (column.texts and column.marks and all(map(bare.fullmatch, column.texts))):
        return False
    return not remarkable(column.texts, column.readings[column.mark])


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
