"""Delimited text, as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from regkit.errors import RegkitError
from regkit.tables.cells import is_value, normalise
from regkit.tables.choices import Choices
from regkit.tables.packing import require_shape

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t;|, "  # the rarer a mark is within a value, the earlier
_NOT_A_TABLE = re.compile(
    r'\s*(?:%PDF|<!doctype|<html|<\?xml|<table|\{\s*"|\[\s*[{\[]|\{\\rtf)', re.I
)
_ONE_NUMBER = re.compile(r"[-−]?[\d.]+(?:,\d+|(?:,\d{3})+(?:\.\d+)?)?|NA|")
_SAMPLE = 200


def text_rows(contents: bytes, choices: Choices) -> tuple[list[list[str]], str]:
    """Every row of the file, empty ones included, and the separator."""
    text = _decode(contents, choices)
    sep = choices.sep
    if declared := re.match(r'"?sep=(.)"?[,;]*(?=[\r\n])', text):  # Excel's hint
        sep, text = sep or declared[1], text[declared.end() :]
    sep = sep or _separator(text, choices)
    # Counted before the cells are made, which takes many times the file's size in memory.
    lines = max(text.count("\n"), text.count("\r"), 1)
    require_shape(lines, 1 + (sep != " " and text.count(sep) // lines))

    rows: list[list[str]] = []
    try:
        rows.extend(_split(text, sep, strict=True))
    except csv.Error as error:
        raise RegkitError(
            f"Row {len(rows) + 1:,} cannot be split into cells ({error}). "
            'Look there for a quotation mark (") that is not closed.'
        ) from None
    widths = [len(row) for row in rows if row]
    # With commas, a cell too many is more likely a decimal comma.
    if (
        len(set(widths[1:])) == 1
        and widths[0] == widths[1] - 1 > 1
        and (text[0] == '"' or sep == "\t")
    ):
        rows[0].insert(0, "")  # R's write.table gives the row names no heading
    return rows, sep


def _decode(contents: bytes, choices: Choices) -> str:
    from charset_normalizer import from_bytes

    if choices.encoding is not None:
        try:
            text = contents.decode(choices.encoding)
        except (LookupError, UnicodeError, TypeError) as error:
            raise RegkitError(
                f"encoding={choices.encoding!r} does not fit this file ({error}). "
                "Leave it out, or save the file as UTF-8."
            ) from None
    else:
        # Its own ranking takes short UTF-8 files for Windows text, so the order here decides.
        fitting = from_bytes(
            contents, cp_isolation=_ENCODINGS, threshold=9, preemptive_behaviour=False
        )
        best = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
        text = str(best or "\x01")
        if best and best.encoding == "cp1252":
            choices.say(
                "Read as Western European Windows text. If letters look wrong, pass encoding=: "
                "'cp1250' is Central European, 'cp1251' Cyrillic and 'cp1253' Greek."
            )
    if _NOT_A_TABLE.match(text) or re.search("[\x01-\x08]|\0.\0.\0", text[:10_000]):
        raise RegkitError(
            "This is not a table in a form that regkit reads: CSV or TSV, Excel, ODS, RData or "
            "RDS. Save it as one of those or, if it is text, name its encoding with encoding=."
        )
    return normalise(text)


def _split(text: str, sep: str, *, strict: bool = False) -> Iterator[list[str]]:
    if sep == " ":
        text = re.sub(r"(?<! ) +(?=[\r\n]|\Z)", "", text)
    else:
        text = re.sub(rf'" +(?=[\r\n{re.escape(sep)}]|\Z)', '"', text)
    # A StringIO would take four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    for row in csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict):
        yield list(map(str.strip, row))


def _separator(text: str, choices: Choices) -> str:
    """The mark that gives the most regular rows, with the most numbers and fewest other marks."""
    opening = text[:100_000]
    first, *lines = opening.strip().splitlines()[:_SAMPLE] or [""]
    if "," not in first and all(_ONE_NUMBER.fullmatch(line.strip()) for line in lines):
        if any("," in line for line in lines):
            choices.say("Read as one column, with commas inside its numbers. If not, pass sep=','.")
        return ";"
    return max(_SEPARATORS, key=lambda sep: _merit(opening, sep))


def _merit(text: str, sep: str) -> float:
    rows = [row for row in islice(_split(text, sep), _SAMPLE) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    ((width, regular),) = widths.most_common(1)
    cells = [cell for row in rows if len(row) == width for cell in row if cell]
    rarer = set(_SEPARATORS.partition(sep)[0])
    sound = sum(map(rarer.isdisjoint, cells)) + sum(map(is_value, cells))
    merit = regular / len(rows) * sound / max(len(cells), 1)
    if sep == " ":  # most text has spaces, so they count only if nothing else does
        return 0.01 * (regular >= len(rows) - 1 and merit > 1)
    return merit * (2 * widths.total() >= len(rows))
