"""Delimited text, as a grid of cells."""

import csv
import io
import re
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from regkit.arrays import Ints
from regkit.errors import RegkitError
from regkit.tables.cells import is_value, normalise
from regkit.tables.choices import Choices
from regkit.tables.files import require_shape
from regkit.tables.grid import HEAD, Grid

WHITE_SPACE = r"\s+"
# Each separator, as the character between cells once its pattern has been replaced by that. The
# rarer it is within a value, the earlier it stands.
_SEPARATORS = {
    "\t": ("\t", None),
    ";": (";", None),
    "|": ("|", None),
    ",": (",", None),
    WHITE_SPACE: (" ", "\t"),
    "tabs or several spaces": ("\t", r"[ \t]{2,}"),
}
_NOT_A_TABLE = re.compile(
    r'\s*(?:%PDF|<!doctype|<html|<\?xml|<table|\{\s*"|\[\s*[{\[]|\{\\rtf)', re.I
)
_ONE_NUMBER = re.compile(r"[-−]?[\d.]+(?:,\d+|(?:,\d{3})+(?:\.\d+)?)?|NA|")


def text_grid(contents: bytes, choices: Choices) -> Grid:
    """The opening rows as text, and the means to read the rest."""
    text, sep = _decode(contents, choices), choices.sep
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=\n)', text):  # Excel's hint
        sep, text = sep or declared[1], text[declared.end() :]
    text, sep = _plainly(text, sep or _separator(text[:100_000], choices))
    lines = text.count("\n") + 1
    require_shape(lines, 1 + (sep != " " and text.count(sep) // lines))
    data = text.encode()
    reader = _rows(data, sep)
    try:
        head = [list(map(str.strip, row)) for row in islice(reader, HEAD)]
        later = _plain_widths(data[_offset(data, reader.line_num) :], sep)
        if later is None:
            later = np.array([len(row) * any(row) for row in reader], dtype=int)
    except csv.Error as error:
        raise RegkitError(
            f"Row {_count_rows(data, sep) + 1:,} cannot be split into cells ({error}). "
            'Look there for a quotation mark (") that is not closed.'
        ) from None
    widths = np.append([len(row) * any(row) for row in head], later).astype(int)
    if len(widths) < lines - text.endswith("\n"):
        _refuse_swallowed_rows(data, sep)
    return _LongText(head, widths, sep, data) if len(later) else Grid(head, widths, sep)


def _refuse_swallowed_rows(data: bytes, sep: str) -> None:
    """A cell may have several lines. But two stray quotes make one cell of the rows between."""
    for number, row in enumerate(_rows(data, sep), start=1):
        for cell in (cell for cell in row if "\n" in cell and sep != " "):
            even = cell.count(sep) == cell.count("\n") * (len(row) - 1) > 0
            if even and any(map(is_value, re.split(f"[\n{re.escape(sep)}]", cell))):
                raise RegkitError(
                    f'A quotation mark (") in row {number:,} is closed only in a later row, so the '
                    "rows between would be lost. Remove both marks, or write out a ditto in full."
                )


@dataclass
class _LongText(Grid):
    """pandas' parser reads the bulk, and only columns that need a close look become text."""

    data: bytes

    def cells(self, start: int, plain: dict[int, list[str]], mark: str) -> pd.DataFrame:
        above = _rows(self.data, self.sep)
        for _ in islice(above, start):
            pass
        width = int(self.widths[start:].max())
        names = self.sep.join(map(str, range(width))).encode()  # so that every row has room
        body = b"\n".join([names, memoryview(self.data)[_offset(self.data, above.line_num) :]])

        def read(columns: Any, numeric: Any) -> pd.DataFrame:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(
                    io.BytesIO(body),
                    sep=self.sep,
                    header=0,
                    names=range(width),
                    usecols=columns,
                    dtype={k: object for k in columns if k not in numeric},
                    decimal=mark or "\x01",
                    na_values=numeric,
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                )

        table = read(range(width), plain)
        strays = [
            k for k in plain if table[k].dtype.kind not in "if" or table[k].abs().max() > 2**53
        ]
        if strays:
            table[strays] = read(strays, {})
        for k in table.select_dtypes(object):
            codes, texts = pd.factorize(table[k].to_numpy())
            stripped = np.array([*map(str.strip, texts), ""], dtype=object)
            table[k] = pd.Series(stripped[codes], dtype=object)
        return table.set_axis(table.index + start + 1)


def _decode(contents: bytes, choices: Choices) -> str:
    from bs4 import UnicodeDammit

    if choices.encoding is None:
        decoded = UnicodeDammit(contents, user_encodings=["utf-8", "windows-1252"])
        text = decoded.unicode_markup or ""
        if text and not str(decoded.original_encoding).startswith("utf"):
            choices.say(
                f"Read as Windows text, in {decoded.original_encoding}. If letters look wrong, "
                "pass encoding=: 'cp1250' is Central European, 'cp1251' Cyrillic and 'cp1253' "
                "Greek."
            )
    else:
        try:
            text = contents.decode(choices.encoding)
        except (LookupError, UnicodeError, TypeError) as error:
            raise RegkitError(
                f"encoding={choices.encoding!r} does not fit this file ({error}). "
                "Leave it out, or save the file as UTF-8."
            ) from None
    if _NOT_A_TABLE.match(text) or re.search("[\x01-\x08]|\0.\0.\0", text[:10_000]):
        raise RegkitError(
            "This is not a table in a form that regkit reads: CSV or TSV, Excel, ODS, R, Stata, "
            "SPSS or Parquet. Save it as one of those or, if it is text, name its encoding with "
            "encoding=."
        )
    return normalise(text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _plainly(text: str, separator: str) -> tuple[str, str]:
    """The text with one character between its cells, and that character."""
    sep, pattern = _SEPARATORS.get(
        WHITE_SPACE if separator == " " else separator, (separator, None)
    )
    if pattern:
        text = re.sub(pattern, sep, "\n".join(map(str.strip, text.split("\n"))))
    return text if sep == " " else re.sub(rf'" +(?=[\n{re.escape(sep)}]|\Z)', '"', text), sep


def _rows(data: bytes, sep: str, *, strict: bool = True) -> Any:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")  # a StringIO is four times as big
    return csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)


def _offset(data: bytes, lines: int) -> int:
    """Where the text goes on after so many lines."""
    return sum(map(len, islice(io.BytesIO(data), lines)))


def _plain_widths(data: bytes, sep: str) -> Ints | None:
    """Each line's cells, counted ten times as fast, if no quotes hide a separator or a line end."""
    data += b"" if data.endswith(b"\n") or not data else b"\n"
    marks = data.translate(None, bytes(set(range(256)) - {*b'"\n', ord(sep)})).replace(b'""', b"")
    if sep == " " or b'"' in marks:
        return None
    contents = data.translate(None, b'" ' + sep.encode())
    widths, lengths = (
        np.diff(np.flatnonzero(np.frombuffer(each, np.uint8) == ord("\n")), prepend=-1)
        for each in (marks, contents)
    )
    return widths * (lengths > 1)


def _count_rows(data: bytes, sep: str) -> int:
    """How many rows can be split before the first that cannot."""
    done = 0
    with suppress(csv.Error):
        for _ in _rows(data, sep):
            done += 1
    return done


def _separator(opening: str, choices: Choices) -> str:
    first, *lines = opening.strip().split("\n")[:200]
    if "," not in first and all(_ONE_NUMBER.fullmatch(line.strip()) for line in lines):
        if any("," in line for line in lines):
            choices.say("Read as one column, with commas inside its numbers. If not, pass sep=','.")
        return ";"
    return max(_SEPARATORS, key=lambda separator: _score(opening, separator))


def _score(opening: str, separator: str) -> float:
    """How well it parts the rows: into equally many cells, each of which holds one thing."""
    text, sep = _plainly(opening, separator)
    rows = [row for row in islice(_rows(text.encode(), sep, strict=False), 200) if any(row)]
    widths = Counter(len(row) for row in rows[len(rows) // 2 :] if len(row) > 1)
    if not widths:
        return 0
    ((width, _),) = widths.most_common(1)
    # A table begins at its first full row, or at names that are one short of that.
    first = next(k for k, row in enumerate(rows) if len(row) == width)
    table = rows[max(first - 1, 0) :]
    regular = [row for row in table if len(row) == width]
    cells = [cell.strip() for row in regular for cell in row if cell.strip()]
    rarer = set("\t;|,".partition(separator)[0]) - {"\t" if separator not in "\t;|," else ""}
    pieces = [cell.split() for cell in cells if rarer.isdisjoint(cell) or is_value(cell)]
    sound = sum(not any(map(is_value, piece[1:])) or is_value(" ".join(piece)) for piece in pieces)
    values = sum(map(is_value, cells))
    score = len(regular) / len(table) * (sound + values) / len(cells)
    if _SEPARATORS[separator][1]:  # most text has spaces, so they must make nearly all rows even
        named = len(table[0]) > 1 or not any(map(is_value, rows[first][1:]))
        even = len(regular) >= max(0.8 * len(table) - 1, 2)
        return 0.9 * score * (values > 0 and named and even)
    return score * (2 * widths.total() >= len(rows) - len(rows) // 2)
