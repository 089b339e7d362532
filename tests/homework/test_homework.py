"""From a homework's file to the gradebook, with a class that makes known slips."""

import csv
import json
import shutil
import zipfile

import pandas as pd
import pytest

import regkit as rk
from regkit.cli import main
from regkit.homework.definition import Definition
from regkit.homework.records import RECORD, pack_table, unpack_table
from tests.homework.classroom import assign, grade, hand_in, work
from tests.support import ROOT

IDS = [f"{k:04}" for k in range(1, 9)]
B = "np.polyfit(data.flipper, data.mass, 1, full=True)"
RIGHT = {
    "by_hand": f"height=data.mass.mean(), slope={B}[0][0]",
    "slope": f"{B}[0][0]",
    "noise": f"({B}[1][0] / 10) ** 0.5",
    "interval": 'rk.lm("mass ~ flipper", data).tidy(0.9).loc["flipper", ["lower", "upper"]]',
    "meaning": '"B"',
    "report": '"=cmd() <script>alert(1)</script> Longer flippers go with more mass."',
}


def grades(folder):
    return pd.read_csv(folder / "out" / "grades.csv", dtype={"id": str}, index_col="id")


def said(notebook):
    return " ".join(
        out["data"]["text/plain"] for cell in notebook["cells"] for out in cell.get("outputs", [])
    )


@pytest.fixture
def file(tmp_path):
    return assign(tmp_path, "slope.py", IDS)


def test_a_class_is_marked_and_its_slips_are_counted(tmp_path, file):
    for k, student in enumerate(IDS[:7]):
        slips = [{}, {"noise": f"{B}[1][0] / 10"}, {"by_hand": "height=4000", "meaning": "..."}][
            k % 3
        ]
        hand_in(
            tmp_path, f"Participant {k}_file/work (1).txt", work(tmp_path, student, **RIGHT | slips)
        )
    shutil.make_archive(tmp_path / "export", "zip", tmp_path / "in")
    assert grade(tmp_path, file, "export.zip") == 0
    table = grades(tmp_path)
    assert (table.index.tolist(), table.columns.tolist()) == (IDS, [*RIGHT, "total"])
    assert table["total"].fillna(-1).tolist() == [7, 6, 5, 7, 6, 5, 7, -1]
    report, own = (
        (tmp_path / "out" / name).read_text("utf-8")
        for name in ("class.html", "feedback/0002.html")
    )
    assert "2 of 7<td>You forgot the square root." in report
    assert "forgot the square root" in own
    assert not any(other in own for other in IDS if other != "0002")
    assert "<script>" not in report + own
    assert "'=cmd()" in (tmp_path / "out" / "written.csv").read_text("utf-8")


def test_the_handout_gives_nothing_away(tmp_path, file):
    with zipfile.ZipFile(tmp_path / "handout" / "slope.data") as entries:
        text = "".join(name + entries.read(name).decode() for name in entries.namelist())
    text += (tmp_path / "handout" / "slope.ipynb").read_text("utf-8")
    slope = Definition.read(file).for_student("0003")[1]["slope"].answer
    for secret in ('"0003"', "someone", "forgot", "random_state", "heavier", f"{slope:.4f}"[:-1]):
        assert secret not in text
    right, wrong = (said(work(tmp_path, "0003", slope=answer)) for answer in (slope, 12.5))
    assert right.replace(f"{slope:.10g}", "12.5") == wrong
    assert "Still unanswered: question 3, 4, 5 and 6." in right
    assert "Not recorded. The answer should be a list of 2" in said(
        work(tmp_path, "0003", interval=1)
    )
    with pytest.raises(rk.RegkitError, match="3 is not on the class list"):
        work(tmp_path, 3)


def test_each_bad_submission_is_named_and_the_rest_are_marked(tmp_path, file, capsys, monkeypatch):
    monkeypatch.setattr("regkit.limits.SUBMISSION_BYTES", 100_000)
    good = hand_in(tmp_path, "good.ipynb", work(tmp_path, "0001", **RIGHT))
    shutil.copy(good, good.with_name("copy.ipynb"))
    good.with_name("cut.ipynb").write_text(good.read_text()[:900])
    good.with_name("huge.ipynb").write_text(" " * 200_000)
    good.with_name("deep.ipynb").write_text("[" * 50_000)
    shutil.copy(tmp_path / "handout" / "slope.ipynb", good.with_name("unrun.ipynb"))
    for name, slope in [("one", 1), ("two", 2)]:
        hand_in(tmp_path, f"{name}.ipynb", work(tmp_path, "0002", slope=slope))
    edited = work(tmp_path, "0003", **RIGHT)
    for cell in edited["cells"]:
        cell["source"] = "".join(cell["source"]).replace('"B"', 'open("ran", "w")')
        for record in (out["data"].get(RECORD, {}) for out in cell.get("outputs", [])):
            if record.get("question") == "by_hand":  # a forged reading, on a picture that is wrong
                record["answer"]["controls"]["slope"] = 1
                record |= {"numbers": {"excess": 0}, "verdict": "right"}
    hand_in(tmp_path, "edited.ipynb", edited)
    assert grade(tmp_path, file) == 0
    problems = capsys.readouterr().err
    for words in [
        "copy.ipynb and good.ipynb are dup",
        "cut.ipynb is dam",
        "deep.ipynb is dam",
        "huge.ipynb is over",
        "unrun.ipynb has no saved",
        "one.ipynb and two.ipynb have one ID",
        "'meaning' was changed",
    ]:
        assert words in problems
    assert grades(tmp_path)["total"].dropna().to_dict() == {"0001": 7, "0003": 6}


def test_typed_marks_survive_a_corrected_key_and_changed_data_stop_it(tmp_path, file, capsys):
    for student in IDS[:2]:
        hand_in(tmp_path, f"{student}.ipynb", work(tmp_path, student, **RIGHT))
    grade(tmp_path, file)
    sheet = tmp_path / "out" / "written.csv"
    rows = list(csv.reader(sheet.read_text("utf-8-sig").splitlines()))
    rows[1][1] = "2,5"
    with sheet.open("w", encoding="cp1252", newline="") as saved:  # as a German Excel would
        csv.writer(saved, delimiter=";").writerows(rows)
    table = grades(tmp_path)
    table.loc["0002", ["slope", "report"]] = 1
    table.rename(index=int).to_csv(tmp_path / "out" / "grades.csv")
    (corrected := tmp_path / "slope.py").write_text(
        file.read_text("utf-8").replace("answer=fit.sigma", "answer=2 * fit.sigma"), "utf-8"
    )
    for _ in range(2):
        assert grade(tmp_path, corrected) == 0
        assert grades(tmp_path)["total"].dropna().to_dict() == {"0001": 8.5, "0002": 6}
    corrected.write_text(file.read_text("utf-8").replace("sample(12", "sample(13"), "utf-8")
    assert grade(tmp_path, corrected) == 1
    assert "differ from those that were handed out" in capsys.readouterr().err
    assert grades(tmp_path)["total"]["0001"] == 8.5


def test_each_hidden_fault_is_there_and_can_be_mended(tmp_path):
    students = [f"s{k}" for k in range(24)]
    file, line = assign(tmp_path, "diagnosis.py", students), 'rk.lm("y ~ x", data)'
    remedies = {
        "a": 'rk.lm("y ~ x + log(x)", data)',
        "b": 'rk.lm("y ~ x", data, weights=1 / data.x**2)',
        "c": 'rk.lm("y ~ x", data, se="HAC")',
        "d": f"{line}.without(rk.outlier_test({line}).row)",
    }
    faults = {s: Definition.read(file).for_student(s)[1]["fault"].answer for s in students}
    assert set(faults.values()) == set(remedies)
    for mended, least, most in [(remedies, 23, 24), (dict.fromkeys(remedies, line), 0, 0)]:
        for student, fault in faults.items():
            hand_in(tmp_path, student, work(tmp_path, student, mended=mended[fault]))
        grade(tmp_path, file)
        assert least <= (grades(tmp_path)["mended"] == 3).sum() <= most
    altered = work(tmp_path, "s1", mended='rk.lm("y ~ x", data.assign(y=data.x))')
    assert "cannot be made again" in said(altered)


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("homework/*.py")))
def test_the_shipped_homeworks_draw_no_warning(tmp_path, capsys, name):
    assign(tmp_path, name, range(100, 140))
    assert "Warning" not in capsys.readouterr().err


def test_an_answer_that_can_be_copied_or_a_slip_that_passes_is_warned_of(tmp_path, capsys):
    (file := tmp_path / "weak.py").write_text(
        "def homework(rng):\n"
        "    data = rk.load('penguins').sample(330, random_state=rng)\n"
        "    b = rk.lm('mass ~ flipper', data).coef['flipper']\n"
        "    return data, {'b': Value(prompt='?', answer=b, slips=[(b * 1.0001, 'Near.')])}\n"
    )
    assign(tmp_path, file, IDS)
    warned = capsys.readouterr().err
    assert "would be right for" in warned
    assert "cannot be told from the answer" in warned
    file.write_text("def homework(rng):\n    return 1 / 0")
    assert (
        main(
            ["assign", str(file), "--roster", str(tmp_path / "roster.csv"), "--out", str(tmp_path)]
        )
        == 1
    )
    assert "at line 2: ZeroDivisionError" in capsys.readouterr().err


def test_a_table_reaches_the_student_exactly():
    table = rk.load("prestige").assign(
        tiny=1.234567890123e-19,
        day=pd.Timestamp("2024-03-01"),
        level=pd.Categorical(["z", "a"] * 51, ["z", "a"]),
    )
    pd.testing.assert_frame_equal(
        unpack_table(json.loads(json.dumps(pack_table(table)))), table, check_exact=True
    )


def changed(tmp_path, old, new):
    text = (ROOT / "homework" / "slope.py").read_text("utf-8")
    (file := tmp_path / "own.py").write_text(text.replace(old, new), "utf-8")
    return file


def test_a_picture_that_cannot_be_made_is_not_handed_out(tmp_path, capsys):
    file = changed(tmp_path, "line_by_hand(", "line_by_foot(")
    (roster := tmp_path / "roster.csv").write_text("id\nA1\nB2\n")
    assert main(["assign", str(file), "--roster", str(roster), "--out", str(tmp_path / "out")]) == 1
    assert "Did you mean 'line_by_hand'" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_formula_in_a_prompt_is_set_as_mathematics(tmp_path):
    file = assign(tmp_path, changed(tmp_path, "What is the slope,", "What is $b_1$,"), IDS[:1])
    hand_in(tmp_path, "a.ipynb", work(tmp_path, IDS[0], **RIGHT))
    assert grade(tmp_path, file) == 0
    page = (tmp_path / "out" / "feedback" / f"{IDS[0]}.html").read_text("utf-8")
    assert "<msub><mi>b</mi><mn>1</mn></msub>" in page
