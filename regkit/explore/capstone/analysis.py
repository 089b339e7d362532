"""The steps that follow from a set of choices. Each is worked out when it is first wanted."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import regkit as rk
from regkit.explore.capstone.source import Source
from regkit.explore.capstone.step import Illustration, Step, literal
from regkit.formula.tree import Name
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.power_ladder import LADDER

STEPS = ("data", "fit", "check", "transform", "compare", "predict")
RUNGS = {rung.name: rung for rung in LADDER}
_FOLDS = 5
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

    def step(self, name: str) -> Step:
        return getattr(self, f"_{name}")[0]

    @property
    def script(self) -> str:
        steps = [self.step(name) for name in STEPS]
        body = "\n\n".join(f"# {step.title}\n{step.code}" for step in steps if step.lines)
        modules = ["datetime"] * ("datetime." in body) + ["sys"]
        modules += ["pandas as pd"] * ("pd." in body) + ["regkit as rk"]
        return "".join(f"import {module}\n" for module in modules) + f"\n{_ANY_LETTER}\n\n{body}\n"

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
        terms = [f"poly({term}, 2)" if quadratic else term, *(str(Name(z)) for z in self.others)]
        return f"{RUNGS[y].response(str(Name(self.response)))} ~ {' + '.join(terms)}"

    # Each step comes with what later steps need of it.

    @cached_property
    def _data(self) -> tuple[Step, Any]:
        step, data = Step("The data", [self.source.line]), self.source.table
        step.say(f"{self.source.name} has {self.source.size}.")
        if "file_rows" in self.source.line and not self.row_names:
            step.say("Rows are numbered as they are in the file.")
        for note in data.attrs.get("notes", []):
            step.say(note)
        step.parts.append(rk.show(self.source.overview()))
        if self.row_names:
            step.lines.append(f"data = data.set_index({literal(self.row_names)}, drop=False)")
            data = data.set_index(self.row_names, drop=False)
        return step, data

    @cached_property
    def _fit(self) -> tuple[Step, LeastSquares | None]:
        step = Step("A first fit")
        if fit := self._lm(step, "plain", self.formula()):
            step.draw(
                f"The data and {fit.formula}.", {"rk.plot.fit(plain)": partial(rk.plot.fit, fit)}
            )
        return step, fit

    @cached_property
    def _check(self) -> tuple[Step]:
        step = Step("Checking it")
        if (fit := self._plain(step)) and (
            found := step.show("rk.check(plain)", lambda: rk.check(fit))
        ):
            alt = "Six plots of the residuals, one for each of the first six findings above."
            step.parts.append(Illustration(found.figure(), alt))
        return (step,)

    @cached_property
    def _transform(self) -> tuple[Step, LeastSquares | None]:
        step = Step("Transforming")
        if not (plain := self._plain(step)):
            return step, None
        # The best power of y depends on the right side, so it is sought for the one chosen.
        shaped = self.formula("none", self.x, self.quadratic)
        if shaped == plain.formula:
            step.show("rk.box_cox(plain)", lambda: rk.box_cox(plain))
        else:
            line = f"rk.box_cox(rk.lm({literal(shaped)}, data))"
            step.show(line, lambda: rk.box_cox(rk.lm(shaped, self._data[1])))
        if (formula := self.formula(self.y, self.x, self.quadratic)) == plain.formula:
            step.say("Nothing has been transformed.")
            return step, None
        if fit := self._lm(step, "transformed", formula):
            plots = {
                "rk.plot.fit(transformed)": partial(rk.plot.fit, fit),
                "rk.plot.residual_fitted(transformed)": partial(rk.plot.residual_fitted, fit),
            }
            step.draw(f"The data and {formula}, beside the residuals of that fit.", plots)
            step.show("rk.check(transformed)", lambda: rk.check(fit))
        return step, fit

    @cached_property
    def _compare(self) -> tuple[Step]:
        step = Step("Comparing")
        if not self._plain(step):
            return (step,)
        models: dict[str, Fit] = dict(self.models)
        if self.robust:
            formula = self.models[self.kept].formula
            line = f'robust = rk.robust({literal(formula)}, data, method="mm")'
            if robust := step.do(line, lambda: rk.robust(formula, self._data[1], method="mm")):
                models["robust"] = robust
        step.lines.append("models = {" + ", ".join(f'"{name}": {name}' for name in models) + "}")
        line = 'rk.show(rk.compare(models).T.dropna(how="all"))'
        step.show(line, lambda: rk.show(rk.compare(models).T.dropna(how="all")))
        folds = _FOLDS if models["plain"].n >= 4 * _FOLDS else "loo"
        line = f"rk.cross_validate(models, folds={literal(folds)})"
        step.show(line, lambda: rk.cross_validate(models, folds=folds))
        return (step,)

    @cached_property
    def _predict(self) -> tuple[Step]:
        step = Step("Predicting")
        if not self._plain(step):
            return (step,)
        fit, new = self.models[self.kept], dict(self.at)
        if blank := [name for name, value in new.items() if value is None]:
            step.say(f"Give the new case's {blank[0]} above.", refusal=True)
            return (step,)
        step.lines += [f"fit = {self.kept}", f"new = {literal(new)}"]
        centre = "median" if self.kept == "transformed" and self.y != "none" else "mean"
        subjects = {
            "prediction": f"the {self.response} of one new case",
            "confidence": f"the {centre} {self.response} of all such cases",
        }
        for interval, subject in subjects.items():
            options: Any = {"interval": interval, "level": self.level, "scale": "original"}
            written = ", ".join(f"{name}={literal(value)}" for name, value in options.items())
            step.say(f"From {fit.formula}, a {self.level:.0%} interval for {subject}:")
            predict = partial(fit.predict, new, **options)
            step.show(f"rk.show(fit.predict(new, {written}))", lambda: rk.show(predict()))  # noqa: B023
        if not self.others and self.source.kinds[self.predictor] in ("number", "date"):
            line = f'rk.plot.fit(fit, interval="prediction", level={self.level}, scale="original")'
            plot = partial(
                rk.plot.fit, fit, interval="prediction", level=self.level, scale="original"
            )
            step.draw(
                "The data on their own scale, with the fit and its prediction band.", {line: plot}
            )
        return (step,)

    def _lm(self, step: Step, name: str, formula: str) -> LeastSquares | None:
        line = f"{name} = rk.lm({literal(formula)}, data)"
        if fit := step.do(line, lambda: rk.lm(formula, self._data[1])):
            step.show(name, lambda: fit)
        return fit

    def _plain(self, step: Step) -> LeastSquares | None:
        if self._fit[1] is None:
            step.say("There is no first fit yet. Go back to Fit, which says why.", refusal=True)
        return self._fit[1]
