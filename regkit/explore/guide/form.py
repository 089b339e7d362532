"""The guide's controls for one table: the model, and the new case to predict."""

import datetime
import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import pandas as pd
from traitlets import TraitError

from regkit.errors import RegkitError, require_choice
from regkit.explore import controls
from regkit.explore.controls import Control
from regkit.explore.guide.analysis import RUNGS, Analysis
from regkit.explore.guide.source import Source
from regkit.tables.cells import as_text

_ERRORS = [
    ("usual", "classical"),
    ("for uneven spread (HC3)", "HC3"),
    ("for time order (HAC)", "HAC"),
]


class Form:
    """``changed`` is called whenever one of its controls moves."""

    def __init__(self, source: Source, changed: Callable[[], object]) -> None:
        self.source, self._changed = source, changed
        response, predictor = source.first_guess
        row_names = [("their numbers", ""), *_named(source.row_names)]
        clustered = [
            (f"clustered by {name}", f"cluster {k}") for name, k in _named(source.groupings)
        ]
        self.fields: dict[str, Control] = {}  # for the new case, by predictor
        self.choices = {
            "row_names": controls.menu("Name rows by", row_names, ""),
            "response": controls.menu("Response, y", _named(source.responses), response),
            "predictor": controls.menu("Predictor, x", _named(source.predictors), predictor),
            "others": controls.several("Further predictors", _named(source.predictors)),
            "interact": controls.switch("Let them change the slope of x"),
            "weights": controls.menu("Weights", [("none", ""), *_named(source.responses)], ""),
            "se": controls.menu("Standard errors", _ERRORS + clustered, "classical"),
            "leave_out": controls.text("Leave out rows", "320px", placeholder="such as 4, 17"),
            "y": controls.menu("Transform y", RUNGS, "none"),
            "x": controls.menu("Transform x", RUNGS, "none"),
            "quadratic": controls.switch("Quadratic in x"),
            "robust": controls.switch("Add a robust fit"),
            "keep": controls.menu("Keep the model", ["transformed", "plain"], "transformed"),
            "level": controls.menu("Level", [(f"{k:.0%}", k) for k in (0.9, 0.95, 0.99)], 0.95),
        }
        self.choices["others"].rows = min(len(source.predictors), 6)
        for control in self.choices.values():
            control.observe(lambda _: changed(), "value")

    def read(self) -> None:
        """Take up the controls' values, as ``analysis``."""
        chosen = {name: control.value for name, control in self.choices.items()}
        main = chosen["response"], chosen["predictor"]
        chosen["others"] = tuple(name for name in chosen["others"] if name not in main)
        curvable = self.source.kinds[chosen["predictor"]] == "number"
        self.choices["x"].disabled = self.choices["quadratic"].disabled = not curvable
        if not curvable:
            chosen |= {"x": "none", "quadratic": False}
        at = {}
        for name in (chosen["predictor"], *chosen["others"]):
            if name not in self.fields:
                self.fields[name] = _field(self.source, name)
                self.fields[name].observe(lambda _: self._changed(), "value")
            at[name] = _value_in(self.fields[name])
        self.analysis = Analysis(self.source, at=at, **chosen)

    def describe_case(self, at: Any) -> None:
        if not isinstance(at, dict):
            raise RegkitError("at is a dict of the predictors' values, such as {'carat': 1}.")
        for name, value in at.items():
            require_choice("A name in at", name, self.analysis.at)
            field = self.fields[name]
            if isinstance(field, widgets.Dropdown):
                controls.require_value(name, field, value)
            try:
                if isinstance(field, widgets.Text):
                    value = as_text(float(value))
                dated = isinstance(field, widgets.DatePicker)
                field.value = pd.Timestamp(value).date() if dated else value
            except (ValueError, TypeError, TraitError):
                raise RegkitError(f"{name} cannot be {value!r}. Try {field.value}.") from None


def _field(source: Source, name: str) -> Control:
    """Where to give a predictor's value. It starts at a middling or the commonest one."""
    values, kind = source.table[name].dropna(), source.kinds[name]
    if kind in ("category", "boolean"):
        levels = values.drop_duplicates().sort_values(key=lambda v: v.astype(str)).tolist()
        commonest = values.mode().tolist()[0]
        return widgets.Dropdown(
            options=_named(levels), value=commonest, **controls.sized(name, "auto")
        )
    middle = values.sort_values().iloc[len(values) // 2]
    if kind == "date":
        day = datetime.date(middle.year, middle.month, middle.day)
        return widgets.DatePicker(value=day, **controls.sized(name, "auto"))
    # A browser's box for numbers drops a comma in silence, so that 6,5 becomes 65.
    return controls.text(name, "auto", value=as_text(float(middle)))


def _value_in(field: Control) -> Any:
    """None if it is empty, or should hold a number and does not."""
    if isinstance(field, widgets.Text):
        number = float(pd.to_numeric(field.value, errors="coerce"))
        return number if math.isfinite(number) else None
    return pd.Timestamp(field.value) if isinstance(field.value, datetime.date) else field.value


def _named(values: list[Any]) -> list[tuple[str, Any]]:
    return [(" ".join(str(value).split()), value) for value in values]
