"""The steps that follow from a set of choices. Each is worked out when it is first wanted."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from regkit import wording
from regkit.display import show
from regkit.explore.guide.source import Source
from regkit.explore.guide.step import GuideStep, Illustration, literal
from regkit.formula.tree import Name
from regkit.stats.least_squares import LeastSquares
from regkit.stats.power_ladder import LADDER

STEPS = ("data", "fit", "check", "transform", "compare", "predict")
RUNGS = {rung.name: rung for rung in LADDER}
_FOLDS = 5
_IMPORTS = ["import datetime", "import sys", "import pandas as pd", "import regkit as rk"]
_ANY_LETTER = """if hasattr(sys.stdout, "reconfigure"):  # so that any symbol can go to a file
    sys.stdout.reconfigure(encoding="utf-8")"""


@dataclass(frozen=True, eq=False)
class Analysis:
    source: Source
    response: str
    predictor: str
    others: tuple[str, ...]
    row_names: str  # a column, or "" for none
    y: str  # rungs of the ladder
    x: str
    quadratic: bool
    robust: bool
    keep: str
    at: Mapping[str, Any]
    level: float
    interact: bool  # the main predictor, with each of the others
    weights: str  # a column, or ""
    se: str  # a kind, or "cluster " and a column
    leave_out: str  # rows' labels, with commas between

    def step(self, name: str) -> GuideStep:
        return getattr(self, f"_{name}")[0]

    @property
    def script(self) -> str:
        steps = [self.step(name) for name in STEPS]
        body = "\n\n".join(f"# {step.title}\n{step.code}" for step in steps if step.lines)
        used = [line for line in _IMPORTS if f"{line.split()[-1]}." in _ANY_LETTER + body]
        return "\n".join(used) + f"\n\n{_ANY_LETTER}\n\n{body}\n"

    @property
    def models(self) -> dict[str, LeastSquares]:
        """The least-squares fits, under their names in the script."""
        fits = {"plain": self._fit[1], "transformed": self._transform[1]}
        return {name: fit for name, fit in fits.items() if fit is not None}

    @property
    def kept(self) -> str:
        return self.keep if self.keep in self.models else "plain"

    def formula(self, y: str = "none", x: str = "none", quadratic: bool = False) -> str:
        term = RUNGS[x].term(str(Name(self.predictor)))
        main = f"poly({term}, 2)" if quadratic else term
        others = [str(Name(z)) for z in self.others]
        terms = [f"{main} * {z}" for z in others] if self.interact and others else [main, *others]
        return f"{RUNGS[y].response(str(Name(self.response)))} ~ {' + '.join(terms)}"

    @cached_property
    def _names(self) -> dict[str, Any]:
        names = {"data": self._data[1]}
        exec("\n".join(_IMPORTS), names)
        return names

    # Each step comes with what later steps need of it.

    @cached_property
    def _data(self) -> tuple[GuideStep, Any]:
        step, data = GuideStep("The data", {}, [self.source.line]), self.source.table
        step.say(f"{self.source.name} has {self.source.size}.")
        if "file_rows" in self.source.line and not self.row_names:
            step.say("Rows are numbered as they are in the file.")
        for note in data.attrs.get("notes", []):
            step.say(note)
        step.parts.append(show(self.source.overview()))
        if self.row_names:
            step.lines.append(f"data = data.set_index({literal(self.row_names)}, drop=False)")
            data = data.set_index(self.row_names, drop=False)
        if wanted := {label.strip() for label in self.leave_out.split(",")} - {""}:
            labels = data.index[data.index.astype(str).isin(wanted)].unique()
            if unknown := sorted(wanted - set(labels.astype(str))):
                step.say(f"No row is called {unknown[0]!r}, so it is not left out.", refusal=True)
            step.lines.append(f"data = data.drop(index=[{', '.join(map(literal, labels))}])")
            step.say(f"Left out by choice: {wording.rows(labels, 20) if len(labels) else 'none'}.")
            data = data.drop(index=labels)
        return step, data

    @cached_property
    def _fit(self) -> tuple[GuideStep, LeastSquares | None]:
        step = GuideStep("A first fit", self._names)
        if fit := self._lm(step, "plain", self.formula()):
            step.draw(f"The data and {fit.formula}.", "rk.plot.fit(plain)")
        return step, fit

    @cached_property
    def _check(self) -> tuple[GuideStep]:
        step = GuideStep("Checking it", self._names)
        if self._plain(step) and (found := step.show("rk.check(plain)")):
            alt = "Six plots of the residuals, one for each of the first six findings above."
            step.parts.append(Illustration(found.figure, alt))
        return (step,)

    @cached_property
    def _transform(self) -> tuple[GuideStep, LeastSquares | None]:
        step = GuideStep("Transforming", self._names)
        if not (plain := self._plain(step)):
            return step, None
        # The best power of y depends on the right side, so it is sought for the one chosen.
        shaped = self.formula("none", self.x, self.quadratic)
        if shaped == plain.formula:
            step.show("rk.box_cox(plain)")
        else:
            step.show(f"rk.box_cox({self._call(shaped)})")
        if (formula := self.formula(self.y, self.x, self.quadratic)) == plain.formula:
            step.say("Nothing has been transformed.")
            return step, None
        if fit := self._lm(step, "transformed", formula):
            plots = "rk.plot.fit(transformed)", "rk.plot.residual_fitted(transformed)"
            step.draw(f"The data and {formula}, beside the residuals of that fit.", *plots)
            step.show("rk.check(transformed)")
        return step, fit

    @cached_property
    def _compare(self) -> tuple[GuideStep]:
        step = GuideStep("Comparing", self._names)
        if not self._plain(step):
            return (step,)
        names, formula = list(self.models), literal(self.models[self.kept].formula)
        if self.robust and step.assign("robust", f'rk.robust({formula}, data, method="mm")'):
            names.append("robust")
        step.assign("models", "{" + ", ".join(f'"{name}": {name}' for name in names) + "}")
        step.show('rk.show(rk.compare(models).T.dropna(how="all"))')
        folds = _FOLDS if self.models["plain"].n >= 4 * _FOLDS else "loo"
        step.show(f"rk.cross_validate(models, folds={literal(folds)})")
        return (step,)

    @cached_property
    def _predict(self) -> tuple[GuideStep]:
        step = GuideStep("Predicting", self._names)
        if not self._plain(step):
            return (step,)
        fit, new = self.models[self.kept], dict(self.at)
        if blank := [name for name, value in new.items() if value is None]:
            how = (
                ""
                if self.source.kinds[blank[0]] == "date"
                else " Write it as 1200.5, with no comma."
            )
            step.say(f"Give the new case's {blank[0]} above.{how}", refusal=True)
            return (step,)
        step.assign("fit", self.kept)
        step.assign("new", literal(new))
        centre = "median" if self.kept == "transformed" and self.y != "none" else "mean"
        subjects = {
            "prediction": f"the {self.response} of one new case",
            "confidence": f"the {centre} {self.response} of all such cases",
        }
        options = f'level={literal(self.level)}, scale="original"'
        if self.weights:
            del subjects["prediction"]
            step.say("A prediction interval needs the new case's own weight. See fit.predict.")
        for interval, subject in subjects.items():
            step.say(f"From {fit.formula}, a {self.level:.0%} interval for {subject}:")
            step.show(f'rk.show(fit.predict(new, interval="{interval}", {options}))')
        has_line = not self.others and self.source.kinds[self.predictor] in ("number", "date")
        if has_line and not self.weights:
            alt = "The data on their own scale, with the fit and its prediction band."
            step.draw(alt, f'rk.plot.fit(fit, interval="prediction", {options})')
        return (step,)

    def _call(self, formula: str) -> str:
        kind, _, column = self.se.partition(" ")
        options = {"weights": self.weights, "cluster": column, "se": kind if kind[0] == "H" else ""}
        given = "".join(f", {name}={literal(value)}" for name, value in options.items() if value)
        return f"rk.lm({literal(formula)}, data{given})"

    def _lm(self, step: GuideStep, name: str, formula: str) -> LeastSquares | None:
        if fit := step.assign(name, self._call(formula)):
            step.show(name)
        return fit

    def _plain(self, step: GuideStep) -> LeastSquares | None:
        if self._fit[1] is None:
            step.say("There is no first fit yet. Go back to Fit, which says why.", refusal=True)
        return self._fit[1]
