"""What the handout's notebook calls. It knows the form of each answer, and never the answer."""

import json
import re
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from regkit import limits, wording
from regkit.errors import RegkitError
from regkit.exercise.kinds import Choice
from regkit.exercise.value import Value
from regkit.homework import records
from regkit.notebook import request, students_cell
from regkit.stats.fit import Fit
from regkit.workbook.chapters import text_of


class Homework:
    """One student's data and questions, from the file that came with the notebook."""

    def __init__(self, file: str, student: Any) -> None:
        if student is ... or not str(student).strip():
            raise RegkitError('Put your ID in place of the dots, as in student = "0123456".')
        try:
            with zipfile.ZipFile(file) as entries:
                own = json.loads(entries.read(records.entry_name(student)))
        except KeyError:
            raise RegkitError(
                f"The ID {student!r} is not on the class list. Type it in quotes, with any zeros "
                "at its start. If it is right, ask your instructor to add it."
            ) from None
        except (OSError, zipfile.BadZipFile):
            raise RegkitError(
                f"The file {file} is missing or damaged. It came with this notebook: download it "
                "again, and put it in the same folder."
            ) from None
        if own["version"] != records.VERSION:
            raise RegkitError("This homework needs a later regkit. Update it, and start again.")
        self._own, self._questions = own, own["questions"]
        self._heading = {"version": records.VERSION, "homework": own["title"]}
        self._heading |= {"student": str(student).strip(), "data": records.fingerprint(own["data"])}
        self._handed: dict[str, tuple[str, Any, Any]] = {}  # the code, the answer and its record
        size = wording.count(len(self.data), "row")
        _say(f"Your own {size} are in `data`. Now answer the questions below.", self._heading)

    @property
    def data(self) -> pd.DataFrame:
        return records.unpack_table(self._own["data"])

    def ask(self, name: str) -> None:
        """Show a question whose words differ from student to student."""
        _say(self._questions[name]["prompt"], quoted=False)

    def hand_in(self, name: str, answer: Any) -> None:
        """Record an answer in this cell's output. It says only whether its form is right."""
        self._handed.pop(name, None)
        blank = isinstance(answer, str) and not answer.strip(" .\n")
        if answer is ... or answer is None or blank:
            return _say("**No answer yet.** Put it in place of the dots, and run the cell again.")
        try:
            plain, shown = self._plain(self._questions[name], answer)
        except RegkitError as advice:
            return _say(f"**Not recorded.** {advice}")
        code = request().get("content", {}).get("code")
        self._handed[name] = code or "", answer, plain
        record = {"question": name, "answer": plain, "code": code and records.code_key(code)}
        said = f"**Recorded:** {shown}. It has the right form; it will be marked later."
        return _say(said, self._heading | record)

    def status(self) -> None:
        """List what is still unanswered, and what was changed but not run again."""
        saved, cells = {}, []
        with suppress(AttributeError, OSError, ValueError, LookupError):
            notebook = json.loads(Path(students_cell().notebook).read_bytes())  # type: ignore[union-attr]
            mine = (r for r in records.records_in(notebook) if r["data"] == self._heading["data"])
            saved = {r.get("question"): r for r in mine}
            cells = list(map(text_of, notebook["cells"]))
        unanswered, changed = [], []
        for number, (name, question) in enumerate(self._questions.items(), start=1):
            if name in self._handed:
                code, answer, plain = self._handed[name]
                written = [text for text in cells if f'hand_in("{name}"' in text]
                edited = written and code.strip() not in map(str.strip, written)
                moved = question["kind"] == "Goal" and answer.state() != plain
                changed += [str(number)] if edited or moved else []
            elif name not in saved:
                unanswered.append(str(number))
            elif saved[name]["stale"]:
                changed.append(str(number))
        said = []
        if unanswered:
            said.append(f"**Still unanswered:** question {wording.listing(unanswered, 99)}.")
        if changed:
            said.append(
                "**Changed, but not run again or not saved:** question "
                f"{wording.listing(changed, 99)}. "
                "Run each of those cells, save, and run this cell again."
            )
        _say(
            " ".join(said) or "**Every question has an answer.** Save the notebook, and hand it in."
        )

    def _plain(self, question: dict[str, Any], answer: Any) -> tuple[Any, str]:
        """The answer as JSON, and in words."""
        kind = question["kind"]
        if kind == "Model" and isinstance(answer, Fit):
            with warnings.catch_warnings(action="ignore"):
                return records.describe_fit(answer, self.data), f"the fit `{answer.formula}`"
        if kind == "Goal" and hasattr(answer, "state"):
            return answer.state(), "the picture as it is now"
        if (
            kind == "Written"
            and isinstance(answer, str)
            and len(answer) <= limits.WRITTEN_CHARACTERS
        ):
            return answer.strip(), wording.count(len(answer.split()), "word")
        try:
            if (
                kind == "Choice"
                and (letter := Choice(answer="").read(answer)) in question["letters"]
            ):
                return letter, f"({letter})"
            if kind == "Value":
                numbers = Value(answer=np.full(question["size"], np.nan)).read(answer)
                if len(numbers) == question["size"] and np.isfinite(numbers).all():
                    if isinstance(answer, str):  # "4,156" has two readings, so keep it whole
                        return answer, "`{}`".format(re.sub(r"[`\n]", " ", answer))
                    return numbers, f"`{', '.join(f'{v:.10g}' for v in numbers)}`"
        except RegkitError:
            raise
        except (TypeError, ValueError, AttributeError, IndexError):
            pass
        raise RegkitError(f"The answer should be {question['form']}.")


def _say(text: str, record: dict[str, Any] | None = None, *, quoted: bool = True) -> None:
    shown = {"text/markdown": f"> {text}" if quoted else text, "text/plain": text.replace("**", "")}
    display(shown | ({records.RECORD: record} if record else {}), raw=True)
