"""Exercises whose answer is a letter, an explorer, a fitted model or a few sentences."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.exercise.base import Exercise, Feedback
from regkit.stats.findings import examine
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares, least_squares

_FEWEST_WORDS = 8


@dataclass(kw_only=True, repr=False)
class Choice(Exercise):
    """Choose a letter. ``slips`` has a message for each of the other letters."""

    answer: str
    slips: Mapping[str, str] = field(default_factory=dict)

    def read(self, answer: Any) -> str:
        (letter,) = np.ravel(answer)
        return letter.strip("(). ").lower()

    def _judge(self, answer: Any) -> Feedback:
        if answer == self.answer:
            return Feedback("right", self.why)
        if answer not in self.letters:
            raise KeyError(answer)
        return Feedback("wrong", self.slips.get(answer, "That is not the right option."))

    @property
    def letters(self) -> list[str]:
        return sorted({self.answer, *self.slips, *re.findall(r"\(([a-h])\)", self.prompt)})

    @property
    def form(self) -> str:
        letters = ", ".join(f'`"{letter}"`' for letter in self.letters)
        return f"one letter in quotes: {letters}"

    @property
    def _solution_code(self) -> str:
        return f'answer = "{self.answer}"'


@dataclass(frozen=True)
class Need:
    """One part of a Goal or a Model: a test of what the student has now, by name.

    ``otherwise`` is said while it is unmet, and may quote them: "D is {cooks_d:.2f}". ``slip`` is
    what draws that message: a setting of the controls, or code that sets ``answer`` to a fit.
    """

    met: Callable[[Mapping[str, Any]], bool]
    otherwise: str
    slip: Any = None


@dataclass(kw_only=True, repr=False)
class Goal(Exercise):
    """Bring an explorer to a state that meets every need. ``code`` does so with ``set``."""

    needs: Sequence[Need]
    code: str = ""
    explorer: str = ""  # in homework: the code that makes it, from `data`

    def read(self, answer: Any) -> dict[str, Any]:
        return {"moved": not answer.untouched, "controls": answer.values, "numbers": answer.numbers}

    def _judge(self, answer: Any) -> Feedback:
        if not answer["moved"]:
            return Feedback("waiting", "Move the explorer, and run this cell again.")
        if not answer["numbers"]:
            return Feedback("wrong", "The explorer has no result here. Read the line under it.")
        state = answer["controls"] | answer["numbers"]
        for need in self.needs:
            if not need.met(state):
                return Feedback("wrong", need.otherwise.format_map(state))
        return Feedback("right", self.why)

    @property
    def form(self) -> str:
        return "the explorer that the exercise names"

    @property
    def _solution_code(self) -> str:
        return self.code


@dataclass(kw_only=True, repr=False)
class Model(Exercise):
    """Hand in a fit of ``response`` to ``data``. Any fit that meets every need passes.

    A need sees the ``fit``, its ``predictors`` (columns), ``n``, the rows that are ``left_out``,
    its kind of ``se``, whether it is ``robust`` or ``weighted``, and the ``concerns`` of
    ``rk.check``. ``code`` sets ``answer`` to one sound fit. A fit may leave out a tenth of the
    rows, or two.
    """

    data: pd.DataFrame
    response: str
    needs: Sequence[Need]
    code: str = ""

    def read(self, answer: Any) -> dict[str, str]:
        if not isinstance(answer, Fit):
            raise TypeError(answer)
        sample = answer.sample
        if self.response not in sample.values or self.response in sample.predictors:
            raise RegkitError(f"The response, on the left of the `~`, should be `{self.response}`.")
        own, true = sample.column(self.response), self.data[self.response]
        if own.isin(true).mean() < 0.9 or answer.n < 0.5 * true.count():
            raise RegkitError(
                "Fit the table that the question gives, with all or nearly all of its rows. Write "
                "any transformation in the formula, and leave the table's columns as they are."
            )
        known = self.data[[name for name in sample.values if name in self.data]].dropna()
        plain = answer if isinstance(answer, LeastSquares) else least_squares(sample)
        found = {} if plain.caveat else examine(plain)
        resisted = () if plain is answer else ("normality", "outliers", "influence")
        now = {
            "fit": answer,
            "n": answer.n,
            "predictors": set(sample.predictors),
            "left_out": set(gone := known.index.difference(sample.labels)),
            "se": plain.sandwich.kind if plain.sandwich else "classical",
            "robust": plain is not answer,
            "weighted": sample.weights is not None,
            "concerns": {k for k, seen in found.items() if seen.concern and k not in resisted},
        }
        unmet = (need.otherwise.format_map(now) for need in self.needs if not need.met(now))
        too_many = f"The fit leaves out {len(gone):,} rows. Use all of them, or nearly all."
        usual = too_many if len(gone) > max(2, 0.1 * len(known)) else ""
        return {"formula": answer.formula, "unmet": next(unmet, usual)}

    def _judge(self, answer: Any) -> Feedback:
        return (
            Feedback("wrong", answer["unmet"]) if answer["unmet"] else Feedback("right", self.why)
        )

    @property
    def form(self) -> str:
        return "a fit, such as `rk.lm(formula, data)` gives"

    @property
    def _solution_code(self) -> str:
        return self.code


@dataclass(kw_only=True, repr=False)
class Written(Exercise):
    """Write a few sentences, and then compare them with a model ``answer``. They are not judged."""

    answer: str
    look_for: Sequence[str] = ()

    def read(self, answer: Any) -> str:
        return str.strip(answer)

    def _judge(self, answer: Any) -> Feedback:
        if len(answer.split()) < _FEWEST_WORDS and sum(c.isalpha() for c in answer) < 40:
            said = "Write at least one full sentence between the quotation marks, and run the cell."
            return Feedback("waiting", said)
        points = "".join(f"\n- {point}" for point in self.look_for)
        checklist = (
            f"\n\nRead your own again. Does it do each of these?\n{points}" if points else ""
        )
        return Feedback(
            "written", f"Compare it with this model answer.\n\n{self.answer}{checklist}"
        )

    @property
    def form(self) -> str:
        return 'a few sentences, between three quotation marks (`"""`) at each end'

    @property
    def _solution_code(self) -> str:
        return f'answer = """\n{fill(self.answer, 88)}\n"""'
