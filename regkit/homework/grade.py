"""``regkit grade``: work out each student's answers afresh, and compare those that were saved."""

import re
import sys
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd
from tqdm import tqdm

from regkit import limits, wording
from regkit.errors import RegkitError
from regkit.exercise.base import Exercise
from regkit.exercise.kinds import Goal, Model, Written
from regkit.homework import pages, records
from regkit.homework.definition import Definition, Questions, make_explorer, read_roster
from regkit.homework.gradebook import Gradebook
from regkit.homework.pages import Outcome
from regkit.homework.submissions import Submission, find_submissions
from regkit.workbook.storage import write_whole


def grade(file: Path, submissions: Path, roster: Path, out: Path) -> int:
    homework, students = Definition.read(file), read_roster(roster)
    problems: list[str] = []
    handed = _one_each(list(find_submissions(submissions, problems, out)), students, problems)
    questions = homework.for_student(students[0])[1]
    book = Gradebook(out, students, {name: each.points for name, each in questions.items()})

    outcomes: dict[str, dict[str, Outcome]] = {}
    differing = []
    for student, submission in tqdm(handed.items(), "Marking", unit="student"):
        data, own = homework.for_student(student)
        if records.fingerprint(records.pack_table(data)) != submission.data:
            differing.append(submission)
            continue
        outcomes[student] = _mark(own, submission.answers, data)
        problems += [
            f"In {submission.file}, the cell for {name!r} was changed after it was run. The answer "
            "that was run is marked."
            for name in submission.stale
        ]
    same = [submission for submission in differing if submission.homework == homework.title]
    if len(same) > 1 or (differing and not outcomes):
        raise RegkitError(
            f"The data that {file} makes now differ from those that were handed out, as in "
            f"{(same or differing)[0].file}. Nothing was written. Put back the code that makes the "
            "data, and its SEED. Answers, slips and points may be changed freely."
        )
    problems += [
        f"{s.file} has other data than this homework gives {s.student}." for s in differing
    ]
    if missing := [student for student in students if student not in outcomes]:
        problems.append(f"Not marked, for want of a usable submission: {', '.join(missing)}.")

    marks, texts = {}, {}
    for student in students:
        for name in questions:
            key, outcome = f"{student}/{name}", outcomes.get(student, {}).get(name)
            marks[key] = book.final(key, outcome.mark if outcome else None)
            if outcome and outcome.mark is None:
                texts[key] = outcome.given
    book.write(marks, texts)
    for student in students:
        own_marks = {name: marks[f"{student}/{name}"] for name in questions}
        page = pages.feedback(homework.title, student, outcomes.get(student, {}), own_marks)
        write_whole(
            out / "feedback" / f"{quote(student, safe='@')}.html", page.encode(errors="replace")
        )
    report = pages.class_report(homework.title, len(students), outcomes, marks, problems)
    write_whole(out / "class.html", report.encode(errors="replace"))

    for problem in problems:
        print(re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", problem), file=sys.stderr)
    print(
        f"Marked {len(outcomes):,} of {wording.count(len(students), 'student')}. See "
        f"{out / 'class.html'}."
    )
    if waiting := sum(marks[key] is None for key in texts):
        print(
            f"Written answers to mark: {waiting:,}. Type marks in {book.written}, and grade again."
        )
    return 0


def _one_each(
    found: list[Submission], students: list[str], problems: list[str]
) -> dict[str, Submission]:
    """Each student's submission. Of two that differ, only the instructor can choose."""
    roster, by_student = {records.id_key(each): each for each in students}, defaultdict(list)
    for submission in found:
        if student := roster.get(records.id_key(submission.student)):
            by_student[student].append(submission)
        else:
            problems.append(
                f"{submission.file} has the ID {submission.student[:40]!r}, which is not on the "
                "roster."
            )
    chosen = {}
    for student, (first, *others) in by_student.items():
        files = wording.listing([each.file for each in (first, *others)], 20)
        if any(other.answers != first.answers for other in others):
            problems.append(f"{files} have one ID, {student}, and differ. Remove all but one.")
            continue
        if others:
            problems.append(f"{files} are duplicates, and are marked once.")
        chosen[student] = first
    return chosen


def _mark(questions: Questions, answers: dict[str, Any], data: pd.DataFrame) -> dict[str, Outcome]:
    outcomes = {}
    for name, question in questions.items():
        if (answer := answers.get(name)) is None:
            outcomes[name] = Outcome(question, "", 0, "No answer was recorded.")
        elif isinstance(question, Written):
            text = str(answer)[: limits.WRITTEN_CHARACTERS].encode(errors="replace").decode()
            outcomes[name] = Outcome(question, text, None, "")
        else:
            with warnings.catch_warnings(action="ignore"):
                outcomes[name] = _judge(question, answer, data)
    return outcomes


def _judge(question: Exercise, answer: Any, data: pd.DataFrame) -> Outcome:
    """A fit or a picture is made again from its settings, so no saved number is taken on trust."""
    if isinstance(question, Goal):
        explorer = make_explorer(question, data)
    try:
        if isinstance(question, Goal):
            answer, shown = explorer.restore(answer), explorer.readout
        elif isinstance(question, Model):
            answer = records.make_fit(answer, data)
            shown = f"{answer.formula}, on {wording.count(answer.n, 'row')}"
        else:
            shown = (
                ", ".join(f"{v:.10g}" for v in answer) if isinstance(answer, list) else str(answer)
            )
    except Exception:
        return Outcome(question, "", 0, "The saved answer could not be read.")
    said = question.check(answer)
    message = "The picture was not moved." if said.verdict == "waiting" else said.message
    message = "" if said else message.partition(" Try again")[0]
    return Outcome(question, wording.shorten(shown, 400), question.points if said else 0, message)
