"""A spreadsheet, as a grid of cells."""

import datetime
import io
import re
import zipfile
import zlib
from typing import Any

import numpy as np

from regkit.tables.cells import is_value, normalise
from regkit.tables.choices import Choices, choose_one
from regkit.tables.files import ZIP, damaged, require_shape, require_size
from regkit.tables.grid import Grid

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_EXCEL_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')
_ODS_ROW_OR_CELL = re.compile(rb"<table:(?:covered-)?table-(row|cell)\b(?!-)([^>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,12})"')


def is_spreadsheet(contents: bytes) -> bool:
    return contents.startswith((ZIP, _OLD_EXCEL))


def sheet_grid(contents: bytes, choices: Choices) -> Grid:
    rows = _sheet_rows(contents, choices)
    return Grid(rows, np.array([len(row) * (row.count("") < len(row)) for row in rows], int), "")


def _sheet_rows(contents: bytes, choices: Choices) -> list[list[Any]]:
    """Every row of one sheet. A formula gives its saved value."""
    import python_calamine as calamine

    is_excel = True  # of ODS files, the merged cells cannot be had
    try:
        if contents.startswith(ZIP):
            _require_within_limits(archive := zipfile.ZipFile(io.BytesIO(contents)))
            is_excel = "content.xml" not in archive.namelist()
        book = calamine.load_workbook(io.BytesIO(contents))
        sheets = {
            about.name: book.get_sheet_by_name(about.name, load_merged_cells=is_excel)
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
            and (about.visible == calamine.SheetVisibleEnum.Visible or about.name == choices.sheet)
        }
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise damaged("a spreadsheet", error) from None
    if not sheets:
        return []
    sheet = sheets[choose_one(list(sheets), _first_with_data(sheets), "sheet", choices)]
    require_shape(sheet.total_height + 1, sheet.total_width + 1)
    rows = [list(map(_tidy, row)) for row in sheet.to_python(skip_empty_area=False)]
    if is_excel:
        _fill_merged(rows, sheet.merged_cell_ranges, choices)
    return rows


def _require_within_limits(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell could ask for gigabytes."""
    require_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the spreadsheet")
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            require_shape(*_excel_extent(archive.read(name)))
        elif name == "content.xml":
            for sheet in archive.read(name).split(b"<table:table "):
                require_shape(*_ods_extent(sheet))


def _excel_extent(sheet: bytes) -> tuple[int, int]:
    places = _EXCEL_CELL.findall(sheet)
    letters = max({column for column, _ in places}, key=lambda c: (len(c), c), default=b"")
    width = sum(26**k * (letter - 64) for k, letter in enumerate(reversed(letters)))
    return max((int(row) for _, row in places), default=0), width


def _ods_extent(sheet: bytes) -> tuple[int, int]:
    row = column = height = width = 0
    for kind, attributes in _ODS_ROW_OR_CELL.findall(sheet):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        row, column = (row + repeats, 0) if kind == b"row" else (row, column + repeats)
        if b"value-type" in attributes:
            height, width = row, max(width, column)
    return height, width


def _first_with_data(sheets: dict[str, Any]) -> str:
    """The first sheet that is not a cover or notes: those have few rows with numbers in them."""
    counts = {
        name: sum(any(is_value(_tidy(cell)) for cell in row) for row in sheet.to_python(nrows=10))
        for name, sheet in sheets.items()
    }
    return next(name for name, count in counts.items() if 2 * count >= max(counts.values()))


def _tidy(cell: Any) -> str | float:
    """A number stays one. Anything else is written out in a form that has only one reading."""
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(abs(cell.total_seconds()), 60)
        return f"{'-' * (cell.days < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return cell if type(cell) in (int, float) else normalise(str(cell)).strip()


def _fill_merged(rows: list[list[Any]], ranges: list[Any], choices: Choices) -> None:
    """A group's name that is merged down several rows belongs to each of them."""
    width = len(rows[0]) if rows else 0
    tall = [(top, left, end) for (top, left), (end, _) in ranges if end > top and left < width]
    for top, left, bottom in tall:
        for row in rows[top + 1 : bottom + 1]:
            row[left] = rows[top][left]
    if tall:
        choices.say("Where cells are merged down several rows, each row got their value.")
