"""A file as people really save it, to a table."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Any

import pandas as pd

from regkit.errors import RegkitError, require_choice, warn
from regkit.tables.cells import as_text
from regkit.tables.choices import Choices, choose_one
from regkit.tables.kinds import with_kinds
from regkit.tables.layout import find_table
from regkit.tables.packing import read_bytes, unpack
from regkit.tables.r_files import is_r_file, r_tables
from regkit.tables.sheets import is_spreadsheet, sheet_rows
from regkit.tables.text_files import text_rows
from regkit.tables.totals import labelled_totals, unlabelled_totals, without_totals


def read_table(
    source: Any,
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    dayfirst: bool | None = None,
    missing: Any = None,
    totals: str | None = None,
    duplicates: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, Excel, ODS, RData or RDS file. In R: ``read.csv``, ``readxl``, ``load``.

    Most files need no argument. What was skipped or chosen is said in a warning, and kept in the
    table's ``attrs["notes"]``. What is ambiguous is refused, with the argument that settles it.

    Parameters
    ----------
    source : path or open binary file
        Its contents decide the format, not its name.
    sep, decimal, encoding : str, optional
        The mark between cells; the decimal mark, ``"."`` or ``","``; the text's encoding.
    header : int or False, optional
        How many rows lie above the columns' names, or False if there are no names.
    sheet : str or int, optional
        A sheet, or a data frame in an R file, by name or by position from 0.
    dayfirst : bool, optional
        Whether 01/02/2024 is the first of February.
    missing : list, optional
        What stands for a missing value besides an empty cell, in place of the usual spellings.
    totals : {"drop", "keep"}, optional
        What to do with rows that look like totals.
    duplicates : {"number"}, optional
        Makes a second column named x into x_2.

    Examples
    --------
    >>> import io
    >>> rk.read_table(io.BytesIO(b"dose;yield\\n1,5;1.020,5\\n2,0;n/a\\n"))
       dose   yield
    0   1.5  1020.5
    1   2.0     NaN
    """
    table = read_quietly(
        source,
        sep=sep,
        decimal=decimal,
        header=header,
        sheet=sheet,
        encoding=encoding,
        dayfirst=dayfirst,
        missing=missing,
        totals=totals,
        duplicates=duplicates,
    )
    if table.attrs["notes"]:
        warn("\n".join(table.attrs["notes"]))
    return table


def read_quietly(source: Any, **arguments: Any) -> pd.DataFrame:
    """As :func:`read_table`, for a caller that shows ``attrs["notes"]`` itself."""
    choices = _checked(Choices(**arguments))
    contents = unpack(read_bytes(source))
    if is_r_file(contents):
        tables = r_tables(contents, choices.encoding)
        table = tables[choose_one(list(tables), next(iter(tables)), "data frame", choices)]
    elif is_spreadsheet(contents):
        table = _table_in(sheet_rows(contents, choices), None, choices)
    elif choices.sheet is not None:
        raise RegkitError("This file is plain text, which has no sheets. Leave sheet= out.")
    else:
        table = _table_in(*text_rows(contents, choices), choices)
    table.attrs["notes"] = list(dict.fromkeys(choices.notes))
    return table


def _table_in(rows: list[list[Any]], sep: str | None, choices: Choices) -> pd.DataFrame:
    cells = find_table(rows, choices)
    if choices.totals == "keep":
        return with_kinds(cells, sep, choices).reset_index(drop=True)
    cells = without_totals(cells, labelled_totals(cells), choices)
    said = len(choices.notes)
    table = with_kinds(cells, sep, choices)
    if sums := unlabelled_totals(table):
        del choices.notes[said:]  # the row's label may have kept a column from being numbers
        table = with_kinds(without_totals(cells, sums, choices), sep, choices)
    return table.reset_index(drop=True)


def _checked(choices: Choices) -> Choices:
    require_choice("decimal", choices.decimal, [None, ".", ","])
    require_choice("dayfirst", choices.dayfirst, [None, True, False])
    require_choice("totals", choices.totals, [None, "drop", "keep"])
    require_choice("duplicates", choices.duplicates, [None, "number"])
    sep, header, missing = choices.sep, choices.header, choices.missing
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n'):
        raise RegkitError(f"sep is one character, such as ';' or '\\t', not {sep!r}.")
    if header is not None and not (isinstance(header, Integral) and header >= 0):
        raise RegkitError(
            f"header is the number of rows above the names, or False for no names, not {header!r}."
        )
    if missing is not None:
        several = isinstance(missing, Iterable) and not isinstance(missing, str)
        missing = _spellings(missing if several else [missing])
    return replace(choices, header=0 if header is True else header, missing=missing)


def _spellings(codes: Iterable[Any]) -> set[Any]:
    """A code such as -999 may be written with decimals, or be a spreadsheet's typed number."""
    spellings: set[Any] = {"", *map(as_text, codes)}
    for text in list(spellings):
        with suppress(ValueError):
            spellings.add(float(text))
            spellings.update(f"{text}{mark}{'0' * k}" for mark in ".," for k in (1, 2))
    return spellings
