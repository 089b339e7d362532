"""Delimited text, as a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from regkit.errors import RegkitError
from regkit.tables.cells import is_value, normalise
from regkit.tables.choices import Choices
from regkit.tables.files import require_shape
from regkit.tables.grid import Grid
from regkit.tables.long_text import LongText, count_cells

WHITE_SPACE = r"\s+"
_HEAD = 1000  # rows that are looked at closely, to learn a long file's habits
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
    rows = _rows(data, sep)
    head = [list(map(str.strip, row)) for row in islice(rows, _HEAD)]
    widths = count_cells(data, sep) if len(head) == _HEAD else None
    if widths is None:
        widths = np.array([len(row) * any(row) for row in chain(head, rows)], dtype=int)
    return LongText(head, widths, sep, data) if len(widths) > _HEAD else Grid(head, widths, sep)


def _decode(contents: bytes, choices: Choices) -> str:
    from bs4 import UnicodeDammit

    if choices.encoding is None:
        decoded = UnicodeDammit(contents, user_encodings=["utf-8", "windows-1252"])
        text = decoded.unicode_markup or ""
        if text and not str(decoded.original_encoding).startswith("utf"):
            choices.say(
                f"The text is not UTF-8, and was read as {decoded.original_encoding}. If letters "
                "look wrong, pass encoding=: 'cp1250' is Central European, 'cp1251' Cyrillic, "
                "'cp1253' Greek and 'mac_roman' an older Mac's."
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
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    return newlines.decode(normalise(text).rstrip("\x1a"), final=True)


def _plainly(text: str, separator: str) -> tuple[str, str]:
    """The text with one character between its cells, and that character."""
    separator = WHITE_SPACE if separator == " " else separator
    sep, pattern = _SEPARATORS.get(separator, (separator, None))
    if pattern:
        text = re.sub(pattern, sep, "\n".join(map(str.strip, text.split("\n"))))
    return text if sep == " " else re.sub(rf'" +(?=[\n{re.escape(sep)}]|\Z)', '"', text), sep


def _rows(data: bytes, sep: str) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")  # a StringIO is four times as big
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=True)
    number, line = 1, 0
    try:
        for row in reader:
            # A cell may have several lines. But two stray quotes make one cell of the rows between.
            for cell in row if reader.line_num > line + 1 and sep != " " else ():
                even = cell.count(sep) == cell.count("\n") * (len(row) - 1) > 0
                if even and any(map(is_value, cell.replace("\n", sep).split(sep))):
                    raise csv.Error("it is closed only in a later row")
            number, line = number + 1, reader.line_num
            yield row
    except csv.Error as error:
        raise RegkitError(
            f'Row {number:,} seems to have a stray quotation mark ("): {error}. Remove it or, if '
            "it is a ditto, write the value out."
        ) from None


def _separator(opening: str, choices: Choices) -> str:
    first, *lines = opening.strip().split("\n")[:200]
    if {*",\t"}.isdisjoint(first.strip()) and all(
        _ONE_NUMBER.fullmatch(line.strip()) for line in lines
    ):
        if any("," in line for line in lines):
            choices.say("Read as one column, with commas inside its numbers. If not, pass sep=','.")
        return ";"
    # Where tabs part the names and the values evenly, the space in "Tube 1" parts nothing.
    tabbed = [line.split("\t") for line in [first, *lines] if "\t" in line.strip()]
    even = len(set(map(len, tabbed))) == 1 and len(tabbed) > 1 and not any(map(is_value, tabbed[0]))
    numbered = any(re.fullmatch(r'[^\d"]+ 0?1', cell) for cell in chain(*tabbed))
    tried = "\t;|," if even and (numbered or " " not in "".join(chain(*tabbed))) else _SEPARATORS
    return max(tried, key=lambda separator: _score(opening, separator))


def _score(opening: str, separator: str) -> float:
    """How well it parts the rows: into equally many cells, each of which holds one thing."""
    text, sep = _plainly(opening, separator)
    reader = csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True)
    rows = [row for row in islice(reader, 200) if "".join(row).strip() and row[0] != "#"]
    widths = Counter(len(row) for row in rows[len(rows) // 2 :] if len(row) > 1)
    if not widths:
        return 0
    ((width, _),) = widths.most_common(1)
    # A table begins at its first full row, or at names that are one short of that.
    first = next(k for k, row in enumerate(rows) if len(row) == width)
    table = rows[max(first - 1, 0) :]
    regular = [row for row in table if len(row) == width]
    cells = [cell.strip() for row in regular for cell in row if cell.strip()]
    rarer = set('"\t;|,'.partition(separator)[0]) - {"\t" if separator not in "\t;|," else ""}
    pieces = [cell.split() for cell in cells if rarer.isdisjoint(cell) or is_value(cell)]
    sound = sum(not any(map(is_value, piece[1:])) or is_value(" ".join(piece)) for piece in pieces)
    values = sum(map(is_value, cells))
    score = len(regular) / len(table) * (sound + values) / len(cells)
    if _SEPARATORS[separator][1]:  # most text has spaces, so they must make nearly all rows even
        named = len(table[0]) > 1 or not any(map(is_value, rows[first][1:]))
        even = len(regular) >= max(0.8 * len(table) - 1, 2)
        return 0.9 * score * (values > 0 and named and even)
    return score * (2 * widths.total() >= len(rows) - len(rows) // 2)
