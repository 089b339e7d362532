"""A file is read on evidence, or a question is asked. Whatever is chosen is said."""

import io
import sys
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import regkit as rk
from regkit.tables.choices import AmbiguousFileError
from tests.tables.test_text_files import CLEAN, TABLE, notes, read

CASES = "id,x,y\nA,1,2\nB,2,4\nC,3,7\nD,6,9\n"
GROUPS = "region,ads,sales\n{}"
EAST, NORTH, WEST = (
    "East,1,10\nEast,2,14\nEast,3,15\n",
    "North,2,11\nNorth,4,19\nNorth,5,22\n",
    "West,3,12\nWest,6,25\n",
)
CLASS = "Ana,5,68\nBen,9,66\nCy,4,54\nDev,9,80\nEli,10,70\nFay,8,81\nMax,9,71\nHal,9,60\n"
STATES = "id,x,y\nIA,55.8,9.9\nKS,63.3,12.1\nMN,63.5,14.7\nND,57.5,10.1\nSD,55.8,12.5\n"
ZONES = "id,x,y\n{}Ana,41,1049.7\nBen,54,662.05\nCy,58,962.56\n{}Ivo,56,834.69\nJo,86,1176.97\n"
SUMMARISED = {
    "full marks": (f"id,x,y\nPuntos,10,100\n{CLASS}", f"id,x,y\n{CLASS}"),
    "a mean with more decimals": (f"id,x,y\n{CLASS}Keskiarvo,7.875,", f"id,x,y\n{CLASS}"),
    "a case named as a footer": (
        f"id,x,y\n{CLASS}Moyenne,7.88,68.75\nMin,4,54\nMax,10,81",
        f"id,x,y\n{CLASS}",
    ),
    "a code like a label": (f"{STATES}Total,295.9,59.3", STATES),
    "cases under an old total": (
        f"id,x,y\n{CLASS}Total,63,550\nIvo,6,62\nJo,7,75",
        f"id,x,y\n{CLASS}Ivo,6,62\nJo,7,75",
    ),
    "a mean rounded like the cases": (f"id,x,y\n{CLASS}Průměr,8,69", f"id,x,y\n{CLASS}"),
    "a median of one column": (f"id,x,y\n{CLASS}Медиана,,69", f"id,x,y\n{CLASS}"),
    "cases under an old mean": (
        f"id,x,y\n{CLASS}Snitt,7.88,68.75\nIvo,6,62\nJo,7,75",
        f"id,x,y\n{CLASS}Ivo,6,62\nJo,7,75",
    ),
    "other figures under a total": (
        f"id,x,y\n{CLASS}Total,63,550\nLast year,58,512\nChange,5,-38",
        f"id,x,y\n{CLASS}",
    ),
    "a budget under a total": (
        f"id,x,y\n{CLASS}Yhteensä,63,550\nBudjetti,70,600",
        f"id,x,y\n{CLASS}",
    ),
    "a margin in long form": (
        "sex,year,jobs\nAlle,2018,2830\nF,2018,1120\nM,2018,1710\n"
        "Alle,2019,2993\nF,2019,1211\nM,2019,1782",
        "sex,year,jobs\nF,2018,1120\nM,2018,1710\nF,2019,1211\nM,2019,1782",
    ),
    "a total with a hidden part": (f"id,x,y\n{CLASS}Ensemble,70,614", f"id,x,y\n{CLASS}"),
    "a line's figures under its points": (
        "x,y\n0,0.01\n2,0.12\n4,0.22\n6,0.33\n8,0.43\npente,0.0525\norigine,0.012",
        "x,y\n0,0.01\n2,0.12\n4,0.22\n6,0.33\n8,0.43",
    ),
    "means above": (ZONES.format("Nord,51,891.44\n", "Est,71,1005.83\n"), ZONES.format("", "")),
    "a group of one": (
        ZONES.format("Sud,37,602\nFay,37,602\nNord,153,2674.31\n", "Est,142,2011.66\n"),
        ZONES.format("Fay,37,602\n", ""),
    ),
    **{
        footer: (CASES + footer, CASES)
        for footer in [
            "Mean,3,5.5\nSD,2.16,3.11\nn,4,4",
            "Mean,3,5.5\nSEM,1.08,1.55",
            "Avg.,3,5.5",
            "Class average,3,5.5",
            "Keskiarvo,3,5.5\nRozptyl,4.67,9.67",
            "Anzahl,4,4\nКол-во,1,2\n平均,3,5.5",
            ",12,22",
            "Hajonta,2.16,3.11",
        ]
    },
    **{
        f"subtotals as {label}": (
            GROUPS.format(
                f"{EAST}{label.format('East')},6,39\n{NORTH}{label.format('North')},11,52\n"
                f"{WEST}{label.format('West')},9,37\nKaikki,26,128"
            ),
            GROUPS.format(EAST + NORTH + WEST),
        )
        for label in ["{} Total", "Σ {}", "Yhteensä", "", "{}"]
    },
    "subtotals above": (
        GROUPS.format(f"Ost,6,39\n{EAST}Nord,11,52\n{NORTH}Vest,9,37\n{WEST}"),
        GROUPS.format(EAST + NORTH + WEST),
    ),
    "a total on top": (CASES.replace("A,", "Land,12,22\nA,"), CASES),
    "points possible, and extra credit": (
        "name,quiz,lab\nOut of (max.),25,25\nAva,26,21\nBen,27,27\nCy,21,26\nDi,15,16\nEd,9,3",
        "name,quiz,lab\nAva,26,21\nBen,27,27\nCy,21,26\nDi,15,16\nEd,9,3",
    ),
    "points possible that are not round": (
        f"id,x,y\nTotal possible,12,78\n{CLASS}",
        f"id,x,y\n{CLASS}",
    ),
    "points possible": (
        "name,id,quiz,exam\nPoints Possible,,10,20\nAda,71,7,15\nBo,72,9,12\nCy,75,10,18\n",
        "name,id,quiz,exam\nAda,71,7,15\nBo,72,9,12\nCy,75,10,18\n",
    ),
}


@pytest.mark.parametrize(("messy", "clean"), SUMMARISED.values(), ids=SUMMARISED)
def test_summary_rows_are_found_by_their_arithmetic(messy, clean):
    with pytest.raises(AmbiguousFileError, match="totals='drop'"):
        read(messy)
    pd.testing.assert_frame_equal(read(messy, totals="drop"), pd.read_csv(io.StringIO(clean)))
    assert len(read(messy, totals="keep")) == len(messy.splitlines()) - 1


def test_rows_under_a_summary_that_look_like_cases_are_the_users_to_decide():
    text = f"id,x,y\n{CLASS}Total,63,550\nIvo,6,62\nJo,7,75"
    with pytest.raises(AmbiguousFileError, match=r"'drop below' \(leave out rows 11 and 12 too"):
        read(text)
    assert "Kept, under a summary: rows 11 and 12." in notes(read(text, totals="drop"))
    pd.testing.assert_frame_equal(
        table := read(text, totals="drop below"), read(f"id,x,y\n{CLASS}")
    )
    assert "Left out, under a summary: rows 11 and 12." in notes(table)


@pytest.mark.parametrize("period", range(2, 8))
def test_a_panels_rhythm_hides_none_of_its_values(period):
    rows = [f"{'ABCDEFG'[k % period]},{(k % period + 1) ** 2}" for k in range(420 * period)]
    assert len(read("\n".join(["wave,y", *rows]))) == len(rows)


@pytest.mark.parametrize("labels", ["ABC", ["", "", ""]])
def test_numbers_in_even_steps_are_no_coincidence(labels):
    rows = "{},1.25,10.125\n{},2.52,20.25\n{},3.79,30.375".format(*labels)
    assert len(read(f"id,x,y\n{rows}")) == 3


@pytest.mark.parametrize(
    ("contents", "decimal", "last_column"),
    [
        (
            'id,pets,income\n1,"1,2","45,000"\n2,3,"52,500"\n3,"2,4","61,250"\n',
            ".",
            [45000, 52500, 61250],
        ),
        ("id;pets;income\n1;1,2;45,000\n2;3;52,500\n3;2,4;61,250\n", ".", [45000, 52500, 61250]),
        ("Monat;Umsatz\n01.2024;1.234\n02.2024;2.345\n03.2024;980\n", ",", [1234, 2345, 980]),
        ("Tag;Umsatz\n01.03;1.234\n02.03;2.345\n03.03;980\n", ",", [1234, 2345, 980]),
        ("Fecha;Ventas\n8.5;8.977\n9.5;2.345\n10.5;1.100\n", ",", [8977, 2345, 1100]),
        ("Dato\tSkridt\n08.05\t2.709\n09.05\t2.719\n10.05\t3.129\n", ",", [2709, 2719, 3129]),
        ("Version;Abrufe\n1.0;1.234\n1.1;2.345\n2.0;980\n", ",", [1234, 2345, 980]),
        ("Zeit\tUmsatz\n9.30\t1.234\n10.45\t2.345\n11.00\t980\n", ",", [1234, 2345, 980]),
    ],
)
def test_only_a_measurement_lends_its_decimal_mark(contents, decimal, last_column):
    with pytest.raises(AmbiguousFileError, match="decimal="):
        read(contents)
    assert read(contents, decimal=decimal).iloc[:, -1].tolist() == last_column


READ = {
    "ticked boxes": (
        'id,hours,which\n1,6.5,"1,3"\n2,7.5,2\n3,8.5,"1,2"',
        {"which": ["1,3", "2", "1,2"]},
        "lists",
    ),
    "ticked boxes beside times": (
        "t\twhich\n08.30\t1,3\n09.15\t2,4\n10.00\t1,2",
        {"which": ["1,3", "2,4", "1,2"]},
        "lists",
    ),
    "a closing tab": (
        "dose\tage\ty\n1\t20\t2.5\t\n2\t31\t3.5\t\n3\t25\t5.5\t\n",
        {"dose": [1, 2, 3]},
        "",
    ),
    "two-digit years": (
        "born,sbp\n25/03/85,120\n14/07/52,141",
        {"born": [pd.Timestamp(1985, 3, 25), pd.Timestamp(1952, 7, 14)]},
        "14 July 1952",
    ),
    "sections": (
        "q,y\n1.1,1\n1.10,5\n1.2,2\n1.20,9",
        {"y": [1, 5, 2, 9]},
        "'1.10' was read as 1.1",
    ),
    "codes": ("q,y\n01,1\n001,5\n1,2", {"y": [1, 5, 2]}, "pass text=['q']"),
    "a group called null": ("g,y\nwt,1\nnull,5\nhet,2", {"y": [1, 5, 2]}, "missing: 'null'"),
    "accounting": (
        'month,cost\n1," 1,200.00 "\n2, -   \n3, (50.00)',
        {"cost": [1200, 0, -50]},
        "'-' was read as 0",
    ),
    "accounting with a currency": (
        'month,cost\n1," $1,200.00 "\n2, $-   \n3, $20.50',
        {"cost": [1200, 0, 20.5]},
        "'$-' was read as 0",
    ),
    "spaces and tabs": (
        'load\tspan sag\tbeam\n1.2   14    3.1\t"beam no 0"\n2.0   19    4.4\t"beam no 1"',
        {"span": [14, 19], "beam": ["beam no 0", "beam no 1"]},
        "",
    ),
    "a tab within and a space before a quote": (
        "x y z\tlabel\n" + "".join(f'1.{k}  {k * k}\t3.5 "run {k}"\n' for k in range(9)),
        {"z": [3.5] * 9, "label": [f"run {k}" for k in range(9)]},
        "",
    ),
    "two tabs": (
        "a\tb\tc\n1\t\t2\t3\n40\t5\t6\n7\t8\t\t19\n",
        {"b": [2, 5, 8], "c": [3, 6, 19]},
        "",
    ),
    "lined up": (
        "city      pop  area\nNew York  8.3  784\nSan Jose  1.0  466\n",
        {"area": [784, 466]},
        "",
    ),
    "a description": (
        "Beams, as tested in May\nLoads are in kN\n\nload sag\n1.2 3\n2.0 4\n2.9 9\n",
        {"sag": [3, 4, 9]},
        "rows 1 and 2",
    ),
    "an instrument's details": (
        "Operator,Kim\nDate,2024-01-31\nRuns,5\n\nid,mass,age\na,1.5,3\nb,2.5,9\nc,4,2\nd,7,7",
        {"age": [3, 9, 2, 7]},
        "rows 1, 2 and 3",
    ),
    "a source with a year": (
        "x y\n1 5\n2 9\n4 3\n7 8\n\nSource: our office 2023",
        {"y": [5, 9, 3, 8]},
        "row 7 as notes",
    ),
    "a rule of dashes": ("x    y\n---- ----\n1 5\n2 9\n4 3", {"y": [5, 9, 3]}, "row 2"),
    "numbered labels between tabs": (
        "Sample ID\ty\nStd 1\t5\nStd 2\t7\nStd 3\t20",
        {"Sample ID": ["Std 1", "Std 2", "Std 3"]},
        "",
    ),
    "a space and a tab": ("who age\ty\nAna 31\t5\nBo 47\t7\nCy 22\t20", {"age": [31, 47, 22]}, ""),
    "births long ago": (
        "born\n21/01/25\n14/07/41\n20/05/60",
        {"born": pd.to_datetime(["1925-01-21", "1941-07-14", "1960-05-20"]).tolist()},
        "21 January 1925",
    ),
    "reais": ("g;v\na;R$ 1.200,50\nb;R$ 15,00", {"v": [1200.5, 15]}, "was read as 1200.5"),
    "a survey tool": (
        "Q1,Q2\nHow old are you?,Hours of sleep\n"
        '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n19,7\n22,6\n',
        {"Q1": [19, 22], "Q2": [7, 6]},
        "rows 2 and 3",
    ),
    "a statistics office": (
        '"Data Source","Ours",\n\n"Last Updated Date","2024-06-28",\n\n'
        '"Country Name","Country Code","1960","1961",\n'
        '"Aland","ALD","","",\n"Borduria","BOR","","2.5",\n"Carpania","CAR","1.5","",\n',
        {"Country Code": ["ALD", "BOR", "CAR"]},
        "rows 1 and 3",
    ),
    "a named zone": (
        "t,y\n3/1/2024 2:05:00 PM EST,1\n3/2/2024 9:00:00 AM EST,2",
        {"t": [pd.Timestamp("2024-03-01 14:05"), pd.Timestamp("2024-03-02 09:00")]},
        "without their EST",
    ),
    "Stata's dates": (
        "d,y\n01mar2024,1\n15oct2024,2",
        {"d": [pd.Timestamp(2024, 3, 1), pd.Timestamp(2024, 10, 15)]},
        "",
    ),
    "comments above NumPy's names": (
        "# Air at the summit\n# Ask: us\n#\n  # year mean unc\n1990 354.4 0.1\n1992 356.5 0.3",
        {"year": [1990, 1992], "unc": [0.1, 0.3]},
        "rows 1, 2 and 3",
    ),
    "a comment as wide as the names": (
        "# from a book\nx y z\n1 2.5 3\n2 4.1 5\n4 6.2 4",
        {"z": [3, 5, 4]},
        "row 1 above",
    ),
    "numbered trials": (
        "Length,Time,\n,1,2\n10,1.2,1.4\n20,2.4,2.2\n35,3.1,3.3",
        {"Time": [1.2, 2.4, 3.1], "column_3": [1.4, 2.2, 3.3]},
        "Skipped row 2",
    ),
    "a case that only looks like numbered trials": (
        "id,x,\nA,1,2\nB,5,9\nC,4,3",
        {"x": [1, 5, 4]},
        "column_3",
    ),
    "a small table beside the table": (
        "x,y,,,,\n1,2.1,,,Mean,SD\n2,3.9,,x,3,1.58\n3,6.2,,y,6,3.15\n4,7.8,,,,\n5,10.1,,,,",
        {"y": [2.1, 3.9, 6.2, 7.8, 10.1]},
        "column_4",
    ),
    "a pivot table beside one measurement": (
        "who,sex,cm,,,,\nAnn,F,162,,,,\nBob,M,180,,Sex,Height,Count\nCy,M,175,,F,160,2\n"
        "Di,F,158,,M,177.5,2",
        {"cm": [162, 180, 175, 158]},
        "column_5",
    ),
    "a spacer between the columns": (
        "Teacher,Kim,,,\nwho,id,,x,y\nAnn,7,,1.5,9\nBo,12,,4,3\nCy,31,,2.5,8",
        {"y": [9, 3, 8]},
        "row 1 above",
    ),
    "mostly below a limit": (
        "x,y\n<LOD,3\n<LOD,8\n<LOD,1\n1.5,7\n2.5,4",
        {"y": [3, 8, 1, 7, 4]},
        "'<LOD' in row 2 (and in 2 more). If the column should hold values like '1.5'",
    ),
    "nearly all below a limit": (
        "x,y\n" + "<0.5,3\n<0.5,8\n" * 20 + "1.5,7\n2.5,4\n0.9,1",
        {"y": [3, 8] * 20 + [7, 4, 1]},
        "because of '<0.5'",
    ),
    "names that begin like weekdays": (
        "d,y\nMonica 31/01/2023,1\nSunil 01/02/2023,5",
        {"d": ["Monica 31/01/2023", "Sunil 01/02/2023"]},
        "",
    ),
    "a rare remark": (
        "x,remark\n" + "3,\n8,\n" * 2500 + "4,redo",
        {"x": [3, 8] * 2500 + [4]},
        "",
    ),
    "weekdays": (
        'd,y\n"Sunday, May 17, 1998",1\nMon 18 May 1998,2',
        {"d": [pd.Timestamp(1998, 5, 17), pd.Timestamp(1998, 5, 18)]},
        "",
    ),
    "a Spanish clock": (
        "t,y\n2024/03/11 12:10:11 a. m. GMT-5,1\n2024/03/11 3:47:11 p.m. GMT-5,2",
        {"t": [pd.Timestamp("2024-03-11 00:10:11"), pd.Timestamp("2024-03-11 15:47:11")]},
        "without their GMT-5",
    ),
    "SAS's times": (
        "t,y\n01JAN2023:08:30:00.5,1\n18JAN2023:19:00:00,2",
        {"t": [pd.Timestamp("2023-01-01 08:30:00.5"), pd.Timestamp("2023-01-18 19:00")]},
        "",
    ),
    "a unit with a stroke": (
        "v,y\n95mg/dL,1\n110mg/dL,2",
        {"v": [95, 110]},
        "'95mg/dL' was read as 95",
    ),
    "durations": (
        "t,y\n1:02:03,1\n0:59:00,2",
        {"t": [pd.Timedelta(3723, "s"), pd.Timedelta(59, "min")]},
        "hours",
    ),
}


@pytest.mark.parametrize(("contents", "columns", "note"), READ.values(), ids=READ)
def test_read_on_evidence(contents, columns, note):
    table = read(contents)
    assert table[list(columns)].to_dict("list") == columns
    assert note in notes(table) if note else not notes(table)


@pytest.mark.parametrize("top", [0, 1, 6])
@pytest.mark.parametrize("gap", ["", ","])
def test_statistics_beside_the_table_take_no_case_with_them(top, gap):
    x, y = [19.5, 12.5, 11, 14, 9.5, 13, 16, 10, 11.5], [98, 71, 84, 66, 90, 75, 81, 62, 79]
    beside = dict(enumerate(["Mean,13", "n,9", "Total,117"], top))
    rows = [f"{x[k]},{y[k]},{gap}{beside.get(k, ',')}" for k in range(9)]
    table = read("\n".join([f"x,y,{gap},", *rows]))
    assert table[["x", "y"]].to_dict("list") == {"x": x, "y": y}


def test_names_over_three_numbered_trials_are_offered():
    text = "Höhe;Zeit;;\n;1;2;3\n10;1,2;1,4;1,3\n20;2,4;2,2;2,5\n35;3,1;3,3;3,0"
    with pytest.raises(AmbiguousFileError, match=r"header=0 \(row 1, 'Höhe, Zeit'"):
        read(text)
    assert read(text, header=0)["Zeit"].tolist() == [1.2, 2.4, 3.1]


def test_the_row_next_to_the_data_is_offered_as_the_names():
    settings = "".join(f"KEY{letter}\tvalue {letter}\n" for letter in "abcdefg")
    with pytest.raises(AmbiguousFileError, match=r"header=7 \(row 8, 'nm, Abs'"):
        read(settings + "nm\tAbs\n" + "".join(f"{400 + k}\t0.{k * k}\n" for k in range(20)))


def test_the_arguments_that_notes_advise():
    assert read("q,g\n1.10,null\n1.1,wt", text=["q", "g"]).to_dict("list") == {
        "q": ["1.10", "1.1"],
        "g": ["null", "wt"],
    }
    assert read("y,sex\n1,M\nx,NA\n3,F", missing=["x"]).isna().sum().tolist() == [1, 1]
    assert read("a\tb c\n1 \t 2  3\n", sep=r"\s+").shape == (1, 3)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("about 3", "'about 3' in row 4502"), ("1.23", "'1.23' in row 4502"), ("?", "missing: '?'")],
)
def test_a_stray_cell_deep_in_a_long_file_is_named(cell, expected):
    rows = [f"{k % 97},25;{k % 13}" for k in range(5000)]
    rows[4500] = f"{cell};1"
    table = read("\n".join(["x;y", *rows]))
    assert expected in notes(table)
    assert table["y"].dtype == np.int64


def test_a_long_file_is_read_as_its_first_rows_would_be():
    rows = [f'{k % 7};"a\n{k % 3}";{k % 11}' for k in range(3000)]
    rows[2000:2002] = ["", "1;b"]
    table = read(
        "\n".join(["Title", "x;g;y", *rows, "", "Source: ours; and theirs; too; also"]),
        file_rows=True,
    )
    assert (len(table), table.loc[2004, "g"], table.loc[3002, "y"]) == (2999, "b", 2999 % 11)
    assert "too few cells in row 2004" in notes(table)
    with pytest.raises(AmbiguousFileError, match=r"'1\.234'"):
        read("\n".join(["x;y", *(f"{k % 7};{k % 5}" for k in range(3000)), "1.234;1", "2;3"]))


def test_a_long_file_has_the_notes_and_refusals_of_a_short_one():
    assert "'1.10' was read as 1.1" in notes(read("x,y\n" + "1.1,3\n1.10,5\n1.2,9\n" * 400))
    with pytest.raises(rk.RegkitError, match=r"Row 1,802 .* quotation mark"):
        read("x,y\n" + '"a",3\nb,5\n' * 900 + '"the "big" one",4\n')


SORTED_SALES = {
    "upwards": [k // 2 for k in range(2400)],
    "downwards": list(range(2400, 900, -1)),
    "round, with gaps": [*[5, None, 40, 300] * 300, 1000, 2000],
}


@pytest.mark.parametrize("sep", [",", "\t", ";"])
@pytest.mark.parametrize("sales", SORTED_SALES.values(), ids=SORTED_SALES)
def test_thousands_in_a_long_sorted_file_are_asked_about(sales, sep):
    cells = ["" if each is None else f"{each:,}".replace(",", ".") for each in sales]
    text = f"shop{sep}sales\n" + "".join(f"S{k}{sep}{cell}\n" for k, cell in enumerate(cells))
    with pytest.raises(AmbiguousFileError, match="thousands separator"):
        read(text)
    np.testing.assert_array_equal(read(text, decimal=",")["sales"], np.array(sales, float))


@pytest.mark.parametrize("sep", [",", "\t"])
def test_a_measurement_that_starts_late_lends_its_decimal_mark(sep):
    rows = [f"1.{k % 997:03}{sep}" + f'"{k % 50},375{k % 9}"' * (k > 1200) for k in range(1500)]
    table = read("\n".join([f"sales{sep}rate", *rows]))
    assert table["sales"].tolist() == [1000 + k % 997 for k in range(1500)]


def test_a_long_file_whose_days_have_points_is_asked_about_its_thousands():
    rows = [f"{k % 28 + 1:02}.03\t{1 + k % 7}.{k % 997:03}\n" for k in range(1500)]
    with pytest.raises(AmbiguousFileError, match="In 'Umsatz'"):
        read("Tag\tUmsatz\n" + "".join(rows))


@pytest.mark.parametrize(("usual", "late"), [("1.1", "1.10"), ("1", "01"), ("12", "12E3")])
def test_a_code_that_comes_only_late_in_a_long_file_has_its_note(usual, late):
    table = read("item,score\n" + f"{usual},3\n{usual},5\n" * 800 + f"{late},4\n{usual},3\n")
    assert f"{late!r} was read as" in notes(table)


def test_nothing_is_said_of_the_first_rows_that_the_later_ones_undo():
    rows = [f"{k % 9 + 1}.{k % 997:03}\t{k % 13}\n" for k in range(1500)]
    table = read("".join(["x\ty\n", *rows[:3], "-\t4\n", *rows, "about 3\t5\n", *rows[:9]]))
    assert table["x"][3] == "-"
    assert [note[:34] for note in table.attrs["notes"]] == ["'x' stays text because of 'about 3"]


def test_gaps_in_a_long_file_stay_out_of_its_notes():
    rows = [f"P{k},{k % 7},{k * k % 11}\n" for k in range(1500)]
    total = sum(k % 7 for k in range(1500))
    table = read("".join(["id,x,y\n", *rows, f"Total,{total},\n\nSource: us,,"]), totals="drop")
    assert len(table) == 1500
    assert "'Source: us'" in notes(table)
    assert f"'Total, {total}'" in notes(table)


def test_a_zipped_file():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("survey/table.csv", CLEAN)
        archive.writestr("__MACOSX/._table.csv", "")
        archive.writestr("read me.txt", "a\n1\n")
    pd.testing.assert_frame_equal(table := read(packed.getvalue()), TABLE)
    assert "not 'read me.txt'" in notes(table)
    assert read(packed.getvalue(), sheet="read me.txt").shape == (1, 1)


@pytest.mark.parametrize("kind", ["dta", "sav", "parquet"])
def test_files_with_types(tmp_path, kind):
    table, path = TABLE.assign(day=pd.date_range("2024-01-30", periods=5)), tmp_path / "table"
    if kind == "sav":
        pyreadstat.write_sav(table, path)
    elif kind == "dta":
        table.to_stata(path, write_index=False, version=118)
    else:
        table.to_parquet(path)
    pd.testing.assert_frame_equal(rk.read_table(path), table.astype({"day": "datetime64[us]"}))
    with pytest.raises(rk.RegkitError, match="cut short"):
        read(path.read_bytes()[:300])


def test_codes_become_groups_only_if_each_has_a_label(tmp_path):
    labels = {"dose": {1: "low", 2: "high"}, "age": {99: "refused"}}
    table = pd.DataFrame({"dose": [2.0, 1, 2], "age": [31.0, 99, 40]})
    pyreadstat.write_sav(table, path := tmp_path / "a.sav", variable_value_labels=labels)
    table = read(path.read_bytes())
    assert (table["dose"].cat.categories.tolist(), table["age"].tolist()) == (
        ["low", "high"],
        [31, 99, 40],
    )
    assert "99 means 'refused'" in notes(table)
    assert read(path.read_bytes(), missing=[99])["age"].mean() == 35.5


def test_without_pyarrow_a_message_names_it(monkeypatch):
    contents = TABLE.to_parquet()
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(rk.RegkitError, match="pip install pyarrow"):
        read(contents)


def blocks_with(label, groups, size):
    rng, plain, lines = np.random.default_rng(size), [], []
    for _ in range(groups):
        block = rng.integers(10, 99, (size, 2))
        plain += (rows := [f"k{len(lines) + k},{x},{y}" for k, (x, y) in enumerate(block)])
        lines += [*rows, "{},{},{}".format(label, *block.sum(axis=0))]
    return ("\n".join(["id,x,y", *rows]) for rows in (lines, plain))


FIVE = "id,x,y\nA,1,10\nB,2,14\nC,4,15\nD,7,21\nE,9,30\n"
NAMED = (
    "name,x,y\nAna,1210,55.5\nBen,1535,61\nCai,903,48.5\nDev,2050,72\nEli,1748,66\nFay,1154,58\n"
)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (FIVE + "Mean,4.6,18\nQ1,2,14\nQ3,7,21", FIVE),
        (FIVE + "\nslope,2.2,\nintercept,7.9,", FIVE),
        (FIVE.replace("C,", "OECD average,4.6,18\nC,"), FIVE),
        (
            "g,x,y\nEast,3,24\na,1,10\nb,2,14\nWest,13,43\nc,4,19\nd,9,24\nGrand Total,16,67",
            "g,x,y\na,1,10\nb,2,14\nc,4,19\nd,9,24",
        ),
        (NAMED.replace("Cai,", "Keskiarvo,1433.33,60.17\nCai,"), NAMED),
        (NAMED.replace("Cai,", "Maailma,8600,361\nCai,"), NAMED),
        (NAMED + "Korrelation,0.97,", NAMED),
        (NAMED + "Mean,1433.33,60.17\nlower,998.2,51.5\nupper,1868.4,68.8", NAMED),
        (NAMED + "Mean (SD),1433 (415),60.2 (8.2)", NAMED),
        (NAMED.replace("Ana,", "Weight,0.3,0.7\nAna,"), NAMED),
        tuple(blocks_with("Zwischensumme", 6, 500)),
        tuple(blocks_with("Zwischensumme", 60, 20)),
    ],
    ids=[
        *["quartiles", "a fit", "ranked", "pivot", "a mean within", "a sum within", "correlation"],
        *["limits", "mean and SD", "weights", "long blocks", "many blocks"],
    ],
)
def test_a_summary_in_any_place_is_asked_about_and_can_be_dropped(text, clean):
    with pytest.raises(AmbiguousFileError, match="totals="):
        read(text)
    pd.testing.assert_frame_equal(read(text, totals="drop"), read(clean))


@pytest.mark.parametrize(
    "text",
    ["# x y z\n7 2.5 3\n5 4.1 9", "x\ty z\n7\t2.5\t3\n5\t4.1\t9", "x,y,z\n7,2.5,3\nx,y,z\n5,4.1,9"],
)
def test_names_stand_over_their_own_columns(text):
    assert read(text).to_dict("list") == {"x": [7, 5], "y": [2.5, 4.1], "z": [3, 9]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("city,pop\nA,12,500\nB,8,200\nC,41,900", "needs quotes"),
        ("x y z\n1 2.5 3\n2     5\n3 6.2 4\n4 7.9 8", "Write NA"),
        ('site,x,y\nNorth,1,2\n",2,4\n",3,7\nSouth,4,9', "Row 3 .* closed only in a later row"),
    ],
)
def test_cells_that_cannot_be_placed_are_refused(text, message):
    with pytest.raises(rk.RegkitError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('"x,y"\n"1,2.5"\n"2,4.1"', "only one column"),
        ("t,y\n2024-03-30T23:30:00+01:00,1\n2024-04-01T00:30:00+02:00,2", "now in UTC"),
        ("well,y\n1E1,3\n1E2,4\n2E1,5", "'1E1' was read as 10"),
    ],
)
def test_what_may_surprise_is_said(text, note):
    assert note in " ".join(read(text).attrs["notes"])


def test_statas_quarters_are_dates(tmp_path):
    dates = pd.DataFrame({"t": pd.to_datetime(["1959-10-01", "2001-04-01"]), "y": [1.5, 2.5]})
    dates.to_stata(tmp_path / "q.dta", convert_dates={"t": "tq"}, write_index=False)
    assert rk.read_table(tmp_path / "q.dta")["t"].tolist() == dates["t"].tolist()


def test_a_total_in_a_typed_file_is_asked_about(tmp_path):
    read(FIVE + "Total,23,90", totals="keep").to_parquet(path := tmp_path / "five.parquet")
    with pytest.raises(AmbiguousFileError, match="row 6"):
        rk.read_table(path)
    with pytest.warns(rk.RegkitWarning, match="Left out"):
        pd.testing.assert_frame_equal(rk.read_table(path, totals="drop"), read(FIVE))


def test_a_list_is_still_doubted_once_the_decimal_mark_is_given():
    assert "If it is a list" in notes(read("id;pets\n1;1,3\n2;2\n3;2,4", decimal=","))
