"""A table saved as text, in any of the ways that people save it, reads as the clean one does."""

import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import regkit as rk
from regkit.tables.choices import AmbiguousFileError
from regkit.tables.read_table import read_quietly
from tests.support import ROOT

CLEAN = "name,x,y\nZoë,1.5,1200\nBo,-2.25,35\nCy,,4400\nDi,4.5,12\nEd,0.125,7\n"
TABLE = pd.read_csv(io.StringIO(CLEAN))
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def read(contents, **arguments):
    raw = contents.encode() if isinstance(contents, str) else contents
    return read_quietly(io.BytesIO(raw), **arguments)


def notes(table):
    return " ".join(table.attrs["notes"])


WITHOUT_A_WORD = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",,", ",NA,").replace(",", "   ").replace("\n", "  \n "),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": re.sub(r"(-?\d)\.(\d+)", r'"\1,\2"', CLEAN),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200").replace("4400", "4\xa0400"),
    "thousands apostrophes": CLEAN.replace("1200", "1'200"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("ë", "e\u0308"),
    "a tab after each row": CLEAN.replace("\n", "\t\n"),
    "stray spaces": CLEAN.replace(",", " , "),
    "spaces around quotes": CLEAN.replace("Bo", ' "Bo" '),
    "empty rows": "\n,,\n" + CLEAN.replace("Bo", "\n  \nBo") + ",,\n\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "a separator after the names": CLEAN.replace("y\n", "y,\n", 1),
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "true minus": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("1200", "1.2E+03"),
    "compressed": gzip.compress(CLEAN.encode()),
} | {
    f"missing as {spelling}": CLEAN.replace(",,", f",{spelling},")
    for spelling in ["NA", "n/a", "NaN", "#N/A"]
}


@pytest.mark.parametrize("contents", WITHOUT_A_WORD.values(), ids=WITHOUT_A_WORD)
def test_read_without_a_word(contents):
    pd.testing.assert_frame_equal(table := read(contents), TABLE)
    assert not notes(table)


WITH_A_NOTE = {
    "title": ("Survey\n\n" + CLEAN, "Skipped row 1 above the names: 'Survey'"),
    "padded title": ("Survey;;\n" + EUROPEAN, "Skipped row 1"),
    "titles with commas": ("Oslo, spring, 2024\nBy Bo, Cy, Di\n\n" + EUROPEAN, "rows 1 and 2"),
    "wide title": ("Oslo, spring, rain\n\n" + CLEAN, "Skipped row 1"),
    "export details": ("Exported,2024-05-01\nRows,5\n" + CLEAN, "Skipped rows 1 and 2"),
    "comments": ("# Oslo, in spring, dry\n" + CLEAN, "Skipped row 1"),
    "group names": ("Who,Measured,\n" + CLEAN, "Skipped row 1"),
    "units": (f"{HEADER}\n,cm,g\n{BODY}", "Skipped row 2 as units"),
    "units in every column": (f"{HEADER}\n(text),(cm),(g)\n{BODY}", "Skipped row 2 as units"),
    "a rule": (f"{HEADER}\n-,-,-\n{BODY}", "Skipped row 2"),
    "source": (CLEAN + "Source: ours,,\n", "row 7 as notes"),
    "remark": (CLEAN + ",,\nAll weighed dry,,\n", "row 8 as notes"),
    "Windows text": (CLEAN.encode("cp1252"), "read as windows-1252"),
    "thousands commas": (CLEAN.replace("1200", '"1,200"'), "'1,200' was read as 1200"),
    "thousands points": (EUROPEAN.replace("1200", "1.200"), "'1.200' was read as 1200"),
    "money": (re.sub(r"(?m),(\d+)$", r",$\1", CLEAN), "'$1200' was read as 1200"),
    "percentages": (re.sub(r"(?m)(\d)$", r"\1 %", CLEAN), "'1200 %' was read as 1200"),
    "accountants' negatives": (CLEAN.replace("-2.25", "(2.25)"), "'(2.25)' was read as -2.25"),
    "a unit": (re.sub(r"(?m)(\d)$", r"\1 kg", CLEAN), "'1200 kg' was read as 1200"),
} | {
    f"missing as {spelling}": (CLEAN.replace(",,", f",{spelling},"), f"missing: {spelling!r}")
    for spelling in [".", "-", "?", ":", "NULL", "#DIV/0!"]
}


@pytest.mark.parametrize(("contents", "note"), WITH_A_NOTE.values(), ids=WITH_A_NOTE)
def test_read_with_a_note(contents, note):
    pd.testing.assert_frame_equal(table := read(contents), TABLE)
    assert note in notes(table)


@pytest.mark.parametrize(
    ("contents", "argument", "readings"),
    [
        ("x\n1,234\n5\n", "decimal", {".": [1234, 5], ",": [1.234, 5]}),
        ('x,g\n"1,234",a\n5,b\n', "decimal", {".": [1234, 5], ",": [1.234, 5]}),
        ("x;y\n1.234;1\n5;2\n", "decimal", {".": [1.234, 5], ",": [1234, 5]}),
        ("x;y;z\n1,234;1,5;1.5\n", "decimal", {".": [1234], ",": [1.234]}),
        ("x;y;z\n1,234;1,75;1.75\n", "decimal", {".": [1234], ",": [1.234]}),
        (
            "x,y\n01/02/2024,1\n",
            "dayfirst",
            {True: [pd.Timestamp(2024, 2, 1)], False: [pd.Timestamp(2024, 1, 2)]},
        ),
        (
            "x,y\n24-01-15,1\n24-02-20,5\n",
            "dayfirst",
            {
                True: [pd.Timestamp(2015, 1, 24), pd.Timestamp(2020, 2, 24)],
                False: [pd.Timestamp(2024, 1, 15), pd.Timestamp(2024, 2, 20)],
            },
        ),
        ("x,y\n1,5\n2,7\nTotal,12\n", "totals", {"drop": [1, 2], "keep": ["1", "2", "Total"]}),
        ("x,g\n1,a\n3,b\n2,Mean\n", "totals", {"drop": [1, 3], "keep": [1, 3, 2]}),
        (
            "x,g\n1,a\n2,b\n3,c\n5,d\n11,\n",
            "totals",
            {"drop": [1, 2, 3, 5], "keep": [1, 2, 3, 5, 11]},
        ),
        (
            "x,g\n1,a\n1,Subtotal\n4,b\n",
            "totals",
            {"drop": [1, 4], "keep": [1, 1, 4]},
        ),
        ("x,g\n1,a\n3,b\n1,Min\n3,Max\n", "totals", {"drop": [1, 3]}),
        ("x,y\n1,2\n3,4\n2,2\n6,8\n", "totals", {"drop": [1, 3, 2]}),
        ("x,x\n1,2\n", "duplicates", {"number": [1]}),
        ("7,8\n1,2\n3,5\n", "header", {0: [1, 3]}),
        ("By,Jo\nx,y\n1,2\n3,5\n", "header", {0: [1, 3], 1: [1, 3]}),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_argument_that_settles_it(
    contents, argument, readings
):
    with pytest.raises(AmbiguousFileError) as refusal:
        read(contents)
    for value, first_column in readings.items():
        assert f"{argument}={value!r}" in str(refusal.value)
        assert read(contents, **{argument: value}).iloc[:, 0].tolist() == first_column


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-01-31", "2024-02-03"],
        ["2024/1/31", "2024/2/3"],
        ["31/01/2024", "03/02/2024"],
        ["1/31/24", "2/3/24"],
        ["31.01.2024", "3.2.2024"],
        ["31 Jan 2024", "3-Feb-24"],
        ['"January 31, 2024"', "Feb 3 2024"],
        ["1/31/2024 12:00 AM", "2024-02-03T00:00:00"],
    ],
)
def test_dates(dates):
    table = read("day,y\n{},1\nn/a,2\n{},4\n".format(*dates))
    assert table["day"].equals(pd.Series(pd.to_datetime(["2024-01-31", None, "2024-02-03"])))


def test_times_in_different_zones():
    table = read("t\n2024-01-31T12:00+01:00\n2024-01-31 11:00Z\n")
    assert table["t"].tolist() == [pd.Timestamp("2024-01-31 11:00Z")] * 2


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (["1", "2", "about 3"], "'about 3' in row 4"),
        (["1", "2", "<0.5"], "'<0.5' in row 4"),
        (["1", "2", "10²"], "'10²' in row 4"),
        (["1.5", "2.5", "3,5"], "'3,5' in row 4"),
        (["1", "2", "1,23,4"], "'1,23,4' in row 4"),
        (["5%", "0.3", "0.4"], "'5%' in row 2"),
        (["$1", "€2", "£3"], "one unit"),
        (["13/01/2024", "01/13/2024"], "'13/01/2024' in row 2"),
        (["31/01/2024", "30/02/2024", "05/06/2024"], "'30/02/2024' in row 3"),
        (["2024-02-30", "2024-13-01"], "real dates"),
    ],
)
def test_a_column_that_cannot_be_read_stays_text_and_says_why(cells, note):
    table = read("x;y\n" + "".join(f"{cell};1\n" for cell in cells))
    assert table["x"].tolist() == cells
    assert note in notes(table)


def test_words_that_can_name_a_group_are_missing_only_among_numbers():
    table = read("dose,y\nNone,1\nNa,-\n-,3\nAverage,2\nNA,None\nAverage,9\n")
    assert table["dose"].isna().tolist() == [False] * 4 + [True, False]
    assert table["y"].isna().sum() == 2


def test_with_missing_given_na_stays_among_codes():
    contents = "region,y\nEU,1\nNA,-999.0\n"
    assert "If it is a code, pass missing=[]" in notes(read(contents))
    assert read(contents, missing=[-999]).fillna(0).to_dict("list") == {
        "region": ["EU", "NA"],
        "y": [1, 0],
    }


def test_other_kinds_of_column():
    table = read("a,b,c,d,e\nTRUE,true,,Inf,1.234\nFALSE,,,1,2.345\n")
    assert table.dtypes.astype(str).tolist() == ["bool", "boolean", *["float64"] * 3]
    assert table.loc[0, ["d", "e"]].tolist() == [np.inf, 1.234]
    assert notes(table) == "There are no values in 'c'."


@pytest.mark.parametrize(
    ("contents", "arguments", "names"),
    [
        ('"","x"\n"1",5\n"2",7\n', {}, ["column_1", "x"]),
        ('"x" "y"\n"1" 5 6\n"2" 7 9\n', {}, ["column_1", "x", "y"]),
        ("1,2\n3,5\n", {"header": False}, ["column_1", "column_2"]),
        ("Land,2019,2020\nA,1,2\nB,3,5\n", {"header": 0}, ["Land", "2019", "2020"]),
        ("x,x,x_2\n1,2,3\n4,5,7\n", {"duplicates": "number"}, ["x", "x_3", "x_2"]),
        ('"body\n mass",Bo`s\n1,2\n3,5\n', {}, ["body mass", "Bo's"]),
        ("len, cm;mass, g\n1,5;2,5\n3,5;4,5\n", {}, ["len, cm", "mass, g"]),
        ("y,tags\n1,a;b\n2,c;d\n", {}, ["y", "tags"]),
        ("city\nNew York\nLos Angeles\n", {}, ["city"]),
        ("a,b\nu,v\nw,z\n", {}, ["a", "b"]),
        ("name,y\nAnn,\nBo,2\n", {}, ["name", "y"]),
        ("вес;βάρος\n1;2\n3;5\n", {}, ["вес", "βάρος"]),
        ("вес;рост\n1;2\n3;5\n".encode("cp1251"), {"encoding": "cp1251"}, ["вес", "рост"]),
    ],
)
def test_names(contents, arguments, names):
    table = read(contents, **arguments)
    assert (table.columns.tolist(), len(table)) == (names, 2)


def test_another_column_settles_the_decimal_mark():
    table = read("x;y\n1,234;1,5\n")
    assert (table.loc[0, "x"], notes(table)) == (1.234, "")


def test_lost_digits_are_pointed_out():
    assert "read as 1.23456789012346e+19" in notes(read("id,y\n12345678901234567891,1\n"))


def test_a_group_spelt_in_two_ways_is_pointed_out():
    assert "'Male' and 'male.' count as different" in notes(read("sex,y\nMale,1\nmale.,2\n"))


def test_a_short_row_is_pointed_out():
    assert "too few cells in row 3" in notes(read("x,y,z\n1,2,3\n4,5\n6,7,8\n"))


@pytest.mark.parametrize(
    ("contents", "arguments", "message"),
    [
        ("", {}, "empty"),
        ("x,y\n", {}, "no rows of data"),
        ("x,y\n1,2\n1,234,5\n3,4\n", {}, "Row 3.*3 cells.*quotes"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", {}, "header="),
        ('x,y\n1,2\n"a,4\n5,6\n', {}, "Row 3.*quotation mark"),
        ("%PDF-1.7\n", {}, "not a table"),
        ("<html><table>", {}, "not a table"),
        ('[{"x": 1, "y": 2}]', {}, "not a table"),
        (bytes(range(256)), {}, "not a table"),
        (gzip.compress(CLEAN.encode())[:30], {}, "cut short"),
        (CLEAN, {"encoding": "ascii"}, "does not fit"),
        (CLEAN, {"encoding": "latin-99"}, "does not fit"),
        (CLEAN, {"sep": ";;"}, "one character"),
        (CLEAN, {"decimal": "comma"}, "decimal cannot be"),
        (CLEAN, {"header": 99}, "skips every row"),
        (CLEAN, {"header": "yes"}, "number of rows"),
        (CLEAN, {"sheet": "Data"}, "no sheets"),
    ],
)
def test_refused(contents, arguments, message):
    with pytest.raises(rk.RegkitError, match=message):
        read(contents, **arguments)


def test_sources(tmp_path):
    (path := tmp_path / "my data (2).xlsx").write_text("Survey\n" + CLEAN, encoding="utf-8")
    with path.open("rb") as file:
        for source in (path, str(path), file, file):
            with pytest.warns(rk.RegkitWarning, match="Survey"):
                pd.testing.assert_frame_equal(rk.read_table(source), TABLE)
    wrong = {"Did you mean 'my data": tmp_path / "mydata (2).xlsx", "path of a file": tmp_path}
    for message, source in (wrong | {"BytesIO": b"x\n1", "open file": TABLE}).items():
        with pytest.raises(rk.RegkitError, match=message):
            rk.read_table(source)


@pytest.mark.parametrize("name", rk.datasets().query("bundled and rows < 5000").index)
def test_the_courses_own_files_read_as_pandas_reads_them(name):
    path = ROOT / "data" / f"{name}.csv"
    codes = ["family"] if name == "galton" else []  # 136A, among numbers, rightly draws a note
    table = rk.read_table(path, text=codes)
    pd.testing.assert_frame_equal(table, pd.read_csv(path), check_dtype=False)


@settings(max_examples=150)
@given(
    rows=st.lists(
        st.tuples(
            st.text("abéüß€,;\"' ", min_size=1, max_size=6).map("Q{}z".format),
            st.integers(-(10**7), 10**7).map(lambda k: k / 4 + 0.0625),
            st.none() | st.integers(-9999, 9999),
        ),
        min_size=2,
        max_size=4,
    ),
    sep=st.sampled_from(",;\t"),
    decimal=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "Données\n", "Field notes, 2024\n\n"]),
)
def test_any_mixture_of_habits(rows, sep, decimal, encoding, title):
    table = pd.DataFrame(rows, columns=["nom", "größe", "n"]).astype({"n": float})
    text = title + table.to_csv(index=False, sep=sep, decimal=decimal)
    found = read(text.encode(encoding), totals="keep")  # a row may well repeat the others' least
    pd.testing.assert_frame_equal(found, table, check_dtype=False)


@settings(max_examples=300)
@given(st.text('xy12.,;\t "\n\n-/%$#', max_size=40))
@example(",\t")
def test_any_text_gives_a_table_or_a_message(text):
    try:
        table = read(text)
    except rk.RegkitError:
        return
    assert table.size and table.columns.is_unique


def test_a_first_case_with_words_for_values_is_not_taken_for_units():
    text = b"id,x,y\nP1,refused,refused\nP2,3,7\nP3,5,1\nP4,2,2\n"
    with pytest.warns(rk.RegkitWarning, match="refused"):
        assert rk.read_table(io.BytesIO(text))["id"].tolist() == ["P1", "P2", "P3", "P4"]


def test_a_word_that_is_read_as_missing_is_reported():
    with pytest.warns(rk.RegkitWarning, match="'dose', read as missing: 'none'"):
        table = rk.read_table(io.BytesIO(b"id,dose\nA,none\nB,5\nC,10\n"))
    assert table["dose"].dropna().tolist() == [5, 10]


def test_rs_unquoted_row_names_have_no_heading():
    with pytest.warns(rk.RegkitWarning, match="column_1"):
        table = rk.read_table(io.BytesIO(b"speed\tdist\n1\t4\t2\n2\t7\t10\n3\t8\t4\n"))
    assert table["speed"].tolist() == [4, 7, 8]
