"""Spreadsheets as people keep them."""

import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

import regkit as rk
from regkit.tables.read_table import read_quietly

TABLE = pd.DataFrame(
    {
        "site": ["Åre", "Åre", "<b>", None],
        "day": pd.to_datetime(["2024-01-31", None, "2024-03-01", "2024-03-14"]),
        "mass": [1.234, 2.345, None, 4.567],
        "count": [1, 20, 3, 4],
        "wet": [True, False, True, True],
    }
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("name", ["table.xlsx", "table.ods"])
def test_a_table_anywhere_on_its_sheet(tmp_path, name):
    TABLE.to_excel(tmp_path / name, index=False, startrow=2, startcol=1)
    pd.testing.assert_frame_equal(rk.read_table(tmp_path / name), TABLE)


def test_a_messy_workbook():
    day = datetime.datetime
    book = workbook(
        Cover=[["Field season"], ["Version", 2]],
        Data=[
            ["Plots by site"],
            [],
            [" site ", "day", None, "mass", "count", "wet"],
            [None, None, None, "kg"],
            ["Åre", day(2024, 1, 31), None, 1.234, 1, True],
            [None, "n/a", None, 2.345, " 20", "FALSE"],
            [],
            ["<b>", day(2024, 3, 1), None, "#DIV/0!", 3, True],
            [None, "14.03.2024", None, "4,5670", 4, True],
            ["Total", None, None, 8.146, 28],
            ["Source: our notebook"],
        ],
    )
    book["Data"].merge_cells("A5:A6")
    with pytest.raises(rk.RegkitError, match=r"row 10, 'Total.*totals='drop'"):
        rk.read_table(saved(book))
    with pytest.warns(rk.RegkitWarning) as said:
        pd.testing.assert_frame_equal(rk.read_table(saved(book), totals="drop"), TABLE)
    for part in ["'Data', not 'Cover'", "merged", "row 1 ", "row 4 ", "row 10", "row 11", "swap"]:
        assert part in str(said[0].message)


def test_choosing_a_sheet():
    book = workbook(old=[["a"], [1]], first=[["b"], [2]], second=[["c"], [3]])
    book["old"].sheet_state, book.active = "hidden", 1
    for sheet, name in [(None, "b"), (1, "c"), ("second", "c"), ("old", "a")]:
        assert read_quietly(saved(book), sheet=sheet).columns.tolist() == [name]
    with pytest.raises(
        rk.RegkitError, match=r"no sheet 'third'. The file has 'first' and 'second'"
    ):
        rk.read_table(saved(book), sheet="third")


def test_a_typed_share_cannot_stand_beside_a_written_percentage():
    table = read_quietly(saved(workbook(s=[["share"], [0.12], [0.5], ["30%"]])))
    assert table["share"].tolist() == ["0.12", "0.5", "30%"]
    assert "stays text" in table.attrs["notes"][0]


def test_ticked_boxes_stay_text_beside_typed_numbers():
    book = workbook(s=[["hours", "which"], [6.5, "1,3"], [7.5, 2], [9, "1,2"]])
    assert read_quietly(saved(book))["which"].tolist() == ["1,3", "2", "1,2"]
    assert read_quietly(saved(book), decimal=",")["which"].tolist() == [1.3, 2, 1.2]
    halves = workbook(s=[["which"], ["1,5"], [2], ["3,5"]])
    assert read_quietly(saved(halves))["which"].tolist() == ["1,5", "2", "3,5"]


def test_durations_and_formulas_that_were_never_computed():
    rows = [["wait", "double"], [datetime.timedelta(hours=30), "=2*A2"]]
    table = read_quietly(saved(workbook(s=rows)))
    assert table["wait"].tolist() == [pd.Timedelta(hours=30)]
    assert table.attrs["notes"] == [
        "In 'wait', '30:00:00.000' was read as hours, minutes and seconds.",
        "There are no values in 'double'.",
    ]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (saved(workbook(s=[])).getvalue(), "empty"),
        (saved(workbook(s=[["x"], [1]])).getvalue()[:900], "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    ],
    ids=["empty", "cut short", "not a workbook"],
)
def test_refused(contents, message):
    with pytest.raises(rk.RegkitError, match=message):
        rk.read_table(io.BytesIO(contents))


def test_one_stray_cell_does_not_make_a_vast_table():
    book = workbook(s=[["x"], [1]])
    book["s"]["ZZ20000"].number_format = "0.0"
    assert rk.read_table(saved(book)).shape == (1, 1)
    book["s"]["ZZ20000"] = "oops"
    with pytest.raises(rk.RegkitError, match=r"20,000 rows and 702 columns.*stray cell"):
        rk.read_table(saved(book))


def test_nor_does_one_in_an_ods_file():
    TABLE.to_excel(plain := io.BytesIO(), index=False, engine="odf")
    stray = (
        b'<table:table-row table:number-rows-repeated="20000"><table:table-cell/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="999"/>'
        b'<table:table-cell office:value-type="float" office:value="3"/></table:table-row>'
    )
    with zipfile.ZipFile(plain) as parts, zipfile.ZipFile(file := io.BytesIO(), "w") as changed:
        for name in parts.namelist():
            end = b"</table:table>"
            changed.writestr(name, parts.read(name).replace(end, stray + end))
    with pytest.raises(rk.RegkitError, match="20,006 rows and 1,000 columns"):
        rk.read_table(io.BytesIO(file.getvalue()))


def test_a_missing_code_is_found_among_typed_numbers():
    table = rk.read_table(saved(workbook(s=[["x"], [1.5], [-999]])), missing="-999")
    assert table["x"].isna().tolist() == [False, True]
