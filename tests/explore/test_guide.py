"""The guide of chapter 15, driven as the browser drives it. tests/browser has the real thing."""

import os
import re
import subprocess
import sys
import warnings
from base64 import b64decode
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import regkit as rk
from regkit import limits
from regkit.display import Result
from regkit.explore.guide.analysis import STEPS
from regkit.explore.guide.widget import analysis
from regkit.plot.figure import NotebookFigure
from tests.fits import ODD_NAME, table
from tests.support import assert_close

QUOTES = 'it\'s "y" \\ = <script>{0}'
MARKUP = '<img src=x> "$a$"'


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def undrawn(monkeypatch):
    """Encoding pictures is most of a test's time."""
    bundle = {"image/png": b""}, {"image/png": {"width": 1}}
    monkeypatch.setattr(NotebookFigure, "bundle", lambda _: bundle)


def page(guide, step=None):
    if step:
        guide.controls["step"].value = step
    text = unescape(guide._results.value)
    assert "This step failed" not in text
    return text


def upload(guide, name, contents, piece=1000):
    for start in range(0, len(contents) or 1, piece):
        message = {"name": name, "size": len(contents), "start": start}
        guide._upload._handle_custom_msg(message, [memoryview(contents[start : start + piece])])


def run(script, **names):
    """What the script prints, and its variables."""
    printed = []
    exec(script, names := names | {"print": lambda result: printed.append(repr(result))})
    return printed, names


def shown(guide):
    steps = [guide._form.analysis.step(name) for name in STEPS[1:]]
    return [repr(part) for step in steps for part in step.parts if isinstance(part, Result)]


@pytest.fixture
def odd_file():
    data = table().round(4).assign(day=pd.date_range("2024-01-01", periods=40).to_numpy()[::-1])
    data = data.assign(g=data["g"].replace("u", MARKUP), id=[f"<b>{k}" for k in range(40)])
    data = data.rename(columns={"x": ODD_NAME, "y": QUOTES})
    data.loc[3, "z"] = None
    data.to_csv("o'dd.csv", index=False, sep=";", decimal=",")
    return data


def odd_guide():
    return analysis("o'dd.csv", decimal=",").set(
        response=QUOTES,
        predictor=ODD_NAME,
        others=["z", "g", "day"],
        row_names="id",
        y="log",
        x="square root",
        robust=True,
        level=0.9,
        at={ODD_NAME: 4, "z": 0, "g": MARKUP, "day": "2024-01-20"},
        question=MARKUP,
        conclusion=QUOTES,
    )


def test_the_script_runs_and_prints_what_the_guide_shows(odd_file):
    guide = odd_guide()
    printed, names = run(guide.script)
    assert printed == shown(guide)
    assert len(printed) == 9

    rows = odd_file.dropna()
    days = (rows["day"] - pd.Timestamp("2024-01-20")).dt.days
    x = np.c_[np.ones(39), np.sqrt(rows[ODD_NAME]) - 2, rows["z"], rows["g"] == "v", days]
    at_the_new_case = np.linalg.lstsq(x, np.log(rows[QUOTES]))[0][0]
    for fit in (names["fit"], guide.fit):
        assert_close(fit.predict(names["new"])["fit"], [at_the_new_case])
        assert fit.dropped.tolist() == ["<b>3"]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_users_text_stays_text(odd_file):
    guide = odd_guide()
    report = Tags(guide.save().read_text(encoding="utf-8"))
    assert not {"script", "b", "link", "a"} & {tag for tag, _ in report.found}
    pictures = [about for tag, about in report.found if tag == "img"]
    assert len(pictures) == 3
    for picture in pictures:
        assert b64decode(picture["src"].removeprefix("data:image/png;base64,")).startswith(
            b"\x89PNG"
        )
        assert picture["alt"]
    for text in (QUOTES, MARKUP, ODD_NAME, guide.script):
        assert text in report.text


def test_a_report_never_replaces_a_file(undrawn):
    guide = analysis("trees")
    Path("report.html").write_text("mine")
    assert guide.save().name == guide.save().name == "report-2.html"
    assert guide.set(question="Why?").save().name == "report-3.html"
    assert Path("report.html").read_text() == "mine"
    with pytest.raises(rk.RegkitError, match="cannot be saved"):
        guide.save("report.html/report.html")


def test_the_links_hold_the_report_and_go_when_it_is_out_of_date(undrawn):
    guide = analysis("trees").set(step="report")
    guide._make.click()
    report, script = (
        b64decode(text).decode() for text in re.findall(r'base64,(.*?)"', page(guide))
    )
    assert (report, script) == (Path("report.html").read_text(encoding="utf-8"), guide.script)
    guide.controls["conclusion"].value = "Thicker trees hold more wood."
    assert "download" not in page(guide)


def test_an_upload_arrives_in_pieces_and_is_kept_for_the_script():
    guide = analysis("trees")
    for rows, name, kept in [(40, "../my.csv", "my.csv"), (30, "C:\\a\\my.csv", "my-2.csv")]:
        upload(guide, name, contents := table(rows).to_csv(index=False).encode())
        assert Path("uploads", kept).read_bytes() == contents
        assert f'rk.read_table("uploads/{kept}", file_rows=True)' in page(guide)
        assert guide.fit.n == rows


def test_an_upload_past_the_limit_is_turned_down_at_its_first_piece(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1500)
    upload(guide := analysis("trees"), "big.csv", bytes(2000))
    assert "larger than the limit" in page(guide)
    assert not Path("uploads").exists()


def test_the_rest_of_a_footer_is_left_out_by_a_button():
    rows = b"who,x,y\nAna,1,12\nBo,2,25\nCy,4,31\nDi,7,38\nTotal,14,106\nTarget,5,30\n"
    upload(guide := analysis("trees"), "a.csv", rows)
    next(button for button in guide._answers if button.description.endswith("row 7 too")).click()
    assert 'totals="drop below"' in page(guide)
    assert_close(guide.fit.coef, np.polyfit([1, 2, 4, 7], [12, 25, 31, 38], 1)[::-1])


def test_a_doubt_is_settled_by_a_button():
    upload(guide := analysis("trees"), "a.csv", b"x;y\n1;1,250\n2;2,500\n4;3,125\nTotal;6,875\n")
    assert "total or another summary" in page(guide)
    assert "the analysis is still of trees" in page(guide)
    with pytest.raises(rk.RegkitError, match="No table"):
        analysis("uploads/a.csv").report()
    for answer in ["Leave it out", "It is 1.25"]:
        next(button for button in guide._answers if button.description == answer).click()
    assert '("uploads/a.csv", totals="drop", decimal=",", file_rows=True)' in page(guide)
    assert_close(guide.fit.coef, np.polyfit([1, 2, 4], [1.25, 2.5, 3.125], 1)[::-1])


def test_a_typed_path_and_sheet():
    with pd.ExcelWriter("book.xlsx") as book:
        for rows in (9, 7):
            table(rows).to_excel(book, sheet_name=f"of {rows}", index=False)
    guide = analysis("trees")
    guide._path.value = "bok.xlsx"
    assert "Did you mean 'book.xlsx'" in page(guide)
    guide._path.value = "book.xlsx"
    assert "not 'of 7'" in page(guide)
    guide._reading.controls["sheet"].value = "of 7"
    assert guide.fit.n == 7


def test_each_control_changes_the_script(undrawn):
    guide = analysis("penguins")
    changes = {"response": "bill_depth", "predictor": "bill_length", "others": ("species",)}
    changes |= {"y": "log", "x": "inverse", "quadratic": True, "robust": True}
    for name, value in (changes | {"keep": "plain", "level": 0.99}).items():
        before = guide.script
        guide.controls[name].value = value
        assert guide.script != before, name
    assert 'rk.lm("log(bill_depth) ~ poly(I(1/bill_length), 2) + species", data)' in guide.script
    guide._form.fields["bill_length"].value = "99"
    assert "Extrapolating" in page(guide, "predict")


T = table()
AWKWARD = {
    "three rows": (T.head(3), {}),
    "five rows": (T.head(5), {"y": "log", "quadratic": True, "robust": True}),
    "exact": (T.assign(y=2 * T["x"]), {"y": "square root"}),
    "log of a negative": (T.assign(y=T["y"] - 15), {"y": "log"}),
    "no way back": (T.assign(y=T["y"] - 15), {"y": "square"}),
    "x is y": (T, {"predictor": "y"}),
    "groups only": (T, {"predictor": "g", "x": "log", "y": "log"}),
    "truth": (T.assign(x=T["x"] > 4), {}),
    "dates": (T.assign(x=pd.to_datetime(T["x"].round(), unit="D", utc=True)), {"y": "log"}),
    "bins": (T.assign(x=pd.cut(T["x"], 3)), {}),
    "durations": (T.assign(x=pd.to_timedelta(T["x"], "h"), y=pd.to_timedelta(T["y"], "min")), {}),
    "a back-tick": (T.rename(columns={"z": "Bo`s"}), {"others": ["Bo`s"]}),
    "a column of lists": (T.assign(tags=[[k] for k in range(40)]), {}),
    "numbered columns": (T.rename(columns={"z": 2020}), {"others": ["2020"]}),
}


@pytest.mark.parametrize(("data", "choices"), AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_reach_a_report_and_a_script_that_runs(undrawn, data, choices):
    guide = analysis(data).set(**{"response": "y", "predictor": "x"} | choices)
    for step in (*STEPS, "report"):
        assert page(guide, step)
    assert "The whole script" in guide.report()
    with warnings.catch_warnings(action="ignore", category=rk.RegkitWarning):
        assert run(guide.script, data=data.copy())[0] == shown(guide)


def test_a_table_with_nothing_to_fit_says_so():
    assert "no such pair" in page(analysis(T[["g"]]))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"respnse": "volume"}, "Did you mean 'response'"),
        ({"response": "girth"}, "response cannot be 'girth'"),
        ({"at": {"girth": 1}}, "cannot be 'girth'"),
        ({"at": {"height": "tall"}}, "height cannot be 'tall'"),
    ],
)
def test_set_refuses_what_cannot_be_chosen(choices, message):
    with pytest.raises(rk.RegkitError, match=message):
        analysis("trees").set(**choices)


def test_one_page_counts_rows_as_the_sheet_does(undrawn):
    rows = "".join(f"{k},{k * k % 11}\n" for k in [3, 1, 4, 9, 5, 0, 2, 6, 8, 7, 12])
    Path("a.csv").write_text(f"Shops\nIn May\n\nFloor,Sales\n{rows}")
    guide = analysis("a.csv").set(x="log")
    assert "Floor is 0 in row 10" in page(guide, "transform")
    assert re.search(r"The last rows.*<th>15</th>\s*<td>12</td>", page(guide, "data"), re.S)


def test_every_argument_that_a_message_names_has_a_control(undrawn):
    Path("a.csv").write_bytes("вес;y\n1;2\n-999;5\n4;refused\n3;1\n9;7\n".encode("cp1251"))
    options = (guide := analysis("a.csv"))._reading.controls
    assert set(options) == set(rk.read_table.__kwdefaults__) - {"file_rows"}
    assert "encoding=" in page(guide)
    options["encoding"].value = "cp1251"
    options["missing"].value = "-999; refused"
    assert (guide.fit.formula, guide.fit.dropped.tolist()) == ("y ~ вес", [3, 4])
    options["sheet"].value = "typo"
    assert "has no sheets" in page(guide)
    assert guide.fit.n == 3


def test_long_names_differ_in_the_menus_and_a_report_has_no_back_ticks(undrawn):
    asked = "How many hours did you sleep on the night before "
    guide = analysis(T.rename(columns={"x": f"{asked}Monday?", "z": f"{asked}Friday?"}))
    assert len({text for text, _ in guide.controls["response"].options}) == 4
    assert "`" not in re.sub(r"<pre.*?</pre>", "", guide.report(), flags=re.S)


def test_a_cleared_date_is_asked_for(undrawn):
    guide = analysis(AWKWARD["dates"][0]).set(response="y", predictor="x")
    guide._form.fields["x"].value = None
    assert "Give the new case's x" in page(guide, "predict")


def test_the_script_can_print_to_a_file_on_windows(undrawn):
    script = analysis("statecrime").set(response="murder", predictor="single_parent").script
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "▲".encode() in subprocess.check_output([sys.executable, "-c", script], env=windows)


def test_a_comma_in_a_new_cases_number_is_refused():
    guide = rk.explore.analysis("trees").set(predictor="diameter", step="predict")
    guide._form.fields["diameter"].value = "12,5"
    assert "with no comma" in page(guide)
    guide._form.fields["diameter"].value = " 12.5"
    assert '{"diameter": 12.5}' in guide.script
