"""What every exercise does: check an answer, give hints, and show a solution."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent
from typing import Any, Literal

from regkit.errors import RegkitError
from regkit.notebook import in_kernel, request, shell, students_cell
from regkit.workbook.progress import record_solved

Verdict = Literal["right", "wrong", "written", "waiting", "hint", "solution"]
_OPENINGS: dict[Verdict, str] = {
    "right": "✓ Right.",
    "wrong": "✗ Not yet.",
    "written": "✎ Your answer has not been marked.",
    "waiting": "Waiting for your answer.",
    "hint": "Hint",
    "solution": "Solution.",
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """What an exercise says. It is true only for a right answer."""

    verdict: Verdict
    message: str
    code: str = ""
    shown_in: str | None = field(default=None, compare=False)  # the run of a cell

    def __bool__(self) -> bool:
        return self.verdict == "right"

    @property
    def done(self) -> bool:
        """Whether it counts towards a student's progress."""
        return self.verdict in ("right", "written")

    def __repr__(self) -> str:
        return f"{_OPENINGS[self.verdict]} {self.message}\n\n{self.code}".strip()

    def _repr_markdown_(self) -> str:
        code = f"\n\n```python\n{self.code}\n```" if self.code else ""
        quoted = self.message.replace("\n", "\n> ")
        return f"> **{_OPENINGS[self.verdict]}** {quoted}{code}"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if self.shown_in is None or self.shown_in != request().get("msg_id"):
            display({"text/plain": repr(self), "text/markdown": self._repr_markdown_()}, raw=True)

    def shown_now(self) -> "Feedback":
        """Show it wherever in the cell it was asked for, and not again as the cell's last line."""
        if in_kernel():
            self._ipython_display_()
        return replace(self, shown_in=request().get("msg_id"))


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    """``why`` is said after a right answer, and with the solution. All texts are Markdown."""

    hints: Sequence[str] = ()
    why: str = ""
    prompt: str = ""  # in homework, where no chapter asks the question
    points: float = 1
    _hints_given: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if in_kernel() and not shell().custom_exceptions:
            shell().set_custom_exc((NameError,), _explain_name)

    def check(self, answer: Any = ...) -> Feedback:
        """Say whether an answer is right and, if it is a known slip, which. Never raises."""
        if answer is ... or answer is None:
            return Feedback("waiting", "Put it in place of the three dots, and run the cell again.")
        try:
            plain = self.read(answer)
        except RegkitError as advice:
            return Feedback("wrong", str(advice))
        except Exception:
            return self._wrong_form
        feedback = self.judge(plain)
        if feedback.done and students_cell() and (home := self._home()):
            record_solved(Path(home[0].__file__), home[1], plain)
        return feedback

    def judge(self, plain: Any) -> Feedback:
        """The verdict on an answer in its plain form, which is the one that is recorded."""
        try:
            return self._judge(plain)
        except Exception:
            return self._wrong_form

    def hint(self) -> Feedback:
        """A hint, a stronger one each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        given, total = self._hints_given, len(self.hints)
        said = f"{given} of {total}: {self.hints[given - 1]}" if total else "There is none here."
        if given == total:
            said += f" That is the last hint; {self._call('solution')} shows the answer."
        return Feedback("hint", said).shown_now()

    def solution(self) -> Feedback:
        """Code that solves the exercise, and why it does."""
        return Feedback("solution", self.why, dedent(self._solution_code).strip()).shown_now()

    def _home(self) -> tuple[Any, str] | None:
        """The module of exercises that holds this one, and its name there."""
        modules = [m for name, m in list(sys.modules.items()) if name.startswith("exercises.")]
        return next(((m, k) for m in modules for k, v in vars(m).items() if v is self), None)

    def _call(self, method: str) -> str:
        """A call of one of this exercise's methods, as a student can type it."""
        home = self._home()
        return f"`ex.{home[1]}.{method}()`" if home else f"`.{method}()` in place of `.check(...)`"

    @property
    def _wrong_form(self) -> Feedback:
        return Feedback("wrong", f"The answer should be {self.form}.")

    def __repr__(self) -> str:
        return f"An exercise whose answer is {self.form}. It has check(), hint() and solution()."

    @abstractmethod
    def read(self, answer: Any) -> Any:
        """What a student gave, as plain values."""

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback: ...

    @property
    @abstractmethod
    def form(self) -> str:
        """What kind of thing the answer is."""

    @property
    @abstractmethod
    def _solution_code(self) -> str: ...


def _explain_name(shell: Any, kind: Any, error: Any, trace: Any, tb_offset: Any = None) -> None:
    """Two slips stop a cell before any exercise can speak: a bare letter, and a bare hint()."""
    code, name = request().get("content", {}).get("code", ""), error.name or ""
    checked = re.search(r"[\w.]+(?=\.check\()", code)
    if name in ("hint", "solution"):
        call = f"{checked[0] if checked else 'ex.NAME'}.{name}()"
        said = f"Write {call}, with the same name that stands before .check in the exercise's cell."
        error._render_traceback_ = lambda: [f"NameError: {said}"]
    elif (
        checked
        and re.search(rf"(answer\s*=|check\()\s*\(?{name}\)?\s*(#.*)?$", code, re.M)
        and re.fullmatch("[a-fA-F]", name)
    ):
        error._render_traceback_ = lambda: [
            f'NameError: Put the letter in quotes: answer = "{name}"'
        ]
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
