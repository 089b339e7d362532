"""A file as people really save it, to a table."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from typing import Any

import pandas as pd

from regkit.errors import RegkitError, require_choice, warn
from regkit.tables.cells import as_text
from regkit.tables.choices import Choices, choose_one
from regkit.tables.column_types import with_types
from regkit.tables.columns import read_columns
from regkit.tables.files import read_bytes, unpack, unzip
from regkit.tables.find_table import find_table
from regkit.tables.grid import Grid
from regkit.tables.r_files import is_r_file, r_tables
from regkit.tables.spreadsheets import is_spreadsheet, sheet_grid
from regkit.tables.summary_rows import without_summaries
from regkit.tables.text_files import WHITE_SPACE, text_grid
from regkit.tables.typed_files import typed_reader, with_choices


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
    text: Any = (),
    file_rows: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, Excel, ODS, R, Stata, SPSS or Parquet file. In R: ``rio::import``.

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
        A sheet, a data frame in an R file or a file in a zip, by name or by position from 0.
    dayfirst : bool, optional
        Whether 01/02/2024 is the first of February.
    missing : list, optional
        What stands for a missing value, besides the usual spellings such as NA.
    totals : {"drop", "keep", "drop below"}, optional
        What to do with rows that sum up the others. The last also drops the rest of a footer.
    duplicates : {"number"}, optional
        Makes a second column named x into x_2.
    text : list, optional
        Columns to keep as they are written, such as codes.
    file_rows : bool, optional
        Label each row by its number in the file, as a spreadsheet does, and not from 0.

    Examples
    --------
    >>> import io
    >>> rk.read_table(io.BytesIO(b"dose;yield\\n1,5;1.020,5\\n2,0;n/a\\n"))
       dose   yield
    0   1.5  1020.5
    1   2.0     NaN
    """
    table = read_quietly(**locals())
    if table.attrs["notes"]:
        warn("\n".join(table.attrs["notes"]))
    return table


def read_quietly(source: Any, **arguments: Any) -> pd.DataFrame:
    """As :func:`read_table`, for a caller that shows ``attrs["notes"]`` itself."""
    choices = _checked(Choices(**arguments))
    contents, choices = unzip(unpack(read_bytes(source)), choices)
    if is_r_file(contents := unpack(contents)):
        tables = r_tables(contents, choices.encoding)
        name = choose_one(list(tables), next(iter(tables)), "data frame", choices)
        table = with_choices(tables[name], choices)
    elif is_spreadsheet(contents):
        table = _table_in(sheet_grid(contents, choices), choices)
    elif choices.sheet is not None:
        raise RegkitError("This file holds one table, and has no sheets. Leave sheet= out.")
    elif reader := typed_reader(contents):
        table = with_choices(reader(contents, choices), choices)
    else:
        table = _table_in(text_grid(contents, choices), choices)
    table.attrs = table.attrs | {"notes": list(dict.fromkeys(choices.notes))}
    return table


def _table_in(grid: Grid, choices: Choices) -> pd.DataFrame:
    cells = find_table(grid, choices)
    columns = read_columns(cells, grid.sep, choices)
    if (cases := without_summaries(cells, columns, choices)) is not cells:
        columns = read_columns(cases, grid.sep, choices)
    table = with_types(columns, choices)
    lone = columns[0].texts[:100] if len(columns) == 1 and table.dtypes.iloc[0] == "str" else []
    if 2 * sum(bool(re.search(r"[,;|\s][-.\d]", text)) for text in lone) > len(lone):
        choices.say(
            "There is only one column, though its cells seem to hold several values. Pass sep=, "
            "and see that each row has as many cells, with no quotation marks around whole lines."
        )
    return table.set_axis(cases.index) if choices.file_rows else table


def _checked(choices: Choices) -> Choices:
    require_choice("decimal", choices.decimal, [None, ".", ","])
    require_choice("dayfirst", choices.dayfirst, [None, True, False])
    require_choice("totals", choices.totals, [None, "drop", "keep", "drop below"])
    require_choice("duplicates", choices.duplicates, [None, "number"])
    sep, header = choices.sep, choices.header
    one_character = isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\r\n'
    if sep not in (None, WHITE_SPACE) and not one_character:
        raise RegkitError(
            f"sep is one character, such as ';' or '\\t', or ' ' for any white space, not {sep!r}."
        )
    if header is not None and not (isinstance(header, Integral) and header >= 0):
        raise RegkitError(
            f"header is the number of rows above the names, or False for no names, not {header!r}."
        )
    missing = None if choices.missing is None else _spellings(_as_list(choices.missing))
    header = 0 if header is True else header
    return replace(choices, header=header, missing=missing, text=_as_list(choices.text))


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _spellings(codes: list[Any]) -> set[Any]:
    """A code such as -999 is missing as text, and as a number however that is written."""
    spellings: set[Any] = set(map(as_text, codes))
    for text in list(spellings):
        with suppress(ValueError):
            spellings.add(float(text))
    return spellings
