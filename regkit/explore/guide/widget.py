"""The widget: a page for each step, with its controls, its code and its results."""

import os
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any, Self

import ipywidgets as widgets
from traitlets import TraitError

from regkit.display import data_address, show
from regkit.errors import RegkitError, suggest
from regkit.explore import controls
from regkit.explore.controls import Control
from regkit.explore.guide.analysis import Analysis
from regkit.explore.guide.form import Form
from regkit.explore.guide.reading import ReadingOptions
from regkit.explore.guide.report import as_page, save_anew
from regkit.explore.guide.source import Source, is_file
from regkit.explore.guide.step import code_block
from regkit.explore.guide.upload import Upload
from regkit.explore.presence import Presence
from regkit.stats.least_squares import LeastSquares
from regkit.tables.choices import AmbiguousFileError
from regkit.workbook.memory import Memory

_ADVICE = {
    "data": "Upload a file, or type a path. Is each column of the kind that you expect? Are its "
    "smallest and largest values possible? Is each of the last rows a case?",
    "fit": "The response is what you want to explain or predict. Hold Ctrl or ⌘ to add further "
    "predictors, or to take one away.",
    "check": "Look at the plots as well as the words. Deal with a curve first, as it can cause "
    "other concerns.",
    "transform": "Transform x to straighten a curve, and y to even out the spread. Prefer a simple "
    "choice that makes sense for the subject.",
    "compare": "Lower is better, for AIC and for the held-out RMSE. If they are close, keep the "
    "simpler model.",
    "predict": "Describe a new case. The intervals are only as good as the conditions behind them.",
    "report": "State your question, and answer it in plain words: the estimate with its units and "
    "interval, to whom it applies, and what still worries you.",
}
Work = dict[str, Any]

_ROW = {"flex_flow": "row wrap", "align_items": "center"}
_PLAIN_TEXT = ["regkit-results", "tex2jax_ignore", "mathjax_ignore"]


def analysis(data: Any = "diamonds", **arguments: Any) -> "Guide":
    """Go from a file to a report: fit, check, transform, compare and predict.

    Each choice shows the code that does it. ``data`` is a path, a DataFrame or the name of a data
    set, and a file can also be uploaded. Further arguments go to :func:`regkit.read_table`.

    The result has ``script``, ``fit`` (the model that is kept), ``set(**choices)`` and
    ``save(path)``. Its choices are ``step``, ``row_names``, ``response``, ``predictor``,
    ``others``, ``y``, ``x``, ``quadratic``, ``robust``, ``keep``, ``at``, ``level``, ``question``,
    ``conclusion``, ``interact``, ``weights``, ``leave_out`` (labels with commas between) and ``se``
    (such as ``"HC3"`` or ``"cluster school"``). In a notebook it remembers them, for each table.

    Examples
    --------
    >>> guide = rk.explore.analysis("trees")
    >>> guide.set(response="volume", predictor="diameter", y="log", x="log").fit.formula
    'log(volume) ~ log(diameter)'
    """
    return Guide(data, arguments)


class Guide:
    """The result of :func:`analysis`."""

    def __init__(self, data: Any, arguments: dict[str, Any]) -> None:
        self._busy = True
        self._source: Source | None = None
        self._data, self._opened = data, (data, arguments)  # as given, and where the table is from
        self._tables: dict[str, Work] = {}  # the work on each table, by its contents
        self._earlier: Work = {}  # the work on the table before this one
        self._steps = widgets.ToggleButtons(
            options=[(f"{k} {name.capitalize()}", name) for k, name in enumerate(_ADVICE, start=1)],
            style={"button_width": "auto"},
        )
        self._advice, self._results = widgets.HTML(), widgets.HTML()
        for name in _PLAIN_TEXT:
            self._advice.add_class(name)
            self._results.add_class(name)
        self._row = widgets.HBox(layout=_ROW)
        self._upload = Upload(lambda path: self._open(path.as_posix(), {}))
        self._path = controls.text("or type a path", "360px")
        self._reading = ReadingOptions(lambda *option: self._guard(self._reopen, *option))
        self._writing = {
            "question": controls.text("Question", "98%", continuous_update=True),
            "conclusion": widgets.Textarea(rows=4, **controls.sized("Conclusion", "98%")),
        }
        self._make = self._button("Make the report", self._offer_report)
        self._bring_back = self._button("", self._copy_earlier_words)
        self._presence = Presence("guide", self._resume)
        parts = [self._steps, self._advice, self._row, self._results, self._presence]
        self.widget = widgets.VBox(parts, layout={"max_width": "960px"}).add_class("regkit-live")

        self._steps.observe(lambda _: self._guard(self._show), "value")
        self._upload.on_msg(
            lambda _, told, pieces: self._guard(self._upload.receive, told, *pieces)
        )
        self._path.observe(
            lambda change: self._guard(self._open, change.new.strip(' "'), {}), "value"
        )
        for box in self._writing.values():  # links to a report without these words must go
            box.observe(lambda _: self._guard(self._show), "value")
        self._open(data, arguments, recall=False)
        self._busy = False

    # What a user calls

    @property
    def controls(self) -> dict[str, Control]:
        return {
            "step": self._steps,
            **(self._form.choices if self._source else {}),
            **self._writing,
        }

    @property
    def script(self) -> str:
        """Python that repeats the analysis, from the folder that the notebook is in."""
        return self._ready().script

    @property
    def fit(self) -> LeastSquares:
        """The model that is kept."""
        now = self._ready()
        if not now.models:
            raise RegkitError("These choices give no fit. The guide's Fit step says why.")
        return now.models[now.kept]

    def set(self, **choices: Any) -> Self:
        """Make choices from code. ``at`` is a dict of the predictors' values for a new case."""
        self._ready()
        at = choices.pop("at", {})
        for name, value in choices.items():
            if name not in self.controls:
                raise RegkitError(f"There is no choice {name!r}. {suggest(name, self.controls)}")
            controls.require_value(name, self.controls[name], value)
        self._busy = True
        try:
            for name, value in choices.items():
                self.controls[name].value = str(value) if name in self._writing else value
            self._form.read()
            self._form.describe_case(at)
        finally:
            self._form.read()
            self._busy = False
        self._show()
        return self

    def report(self) -> str:
        """The report, as the text of one HTML page."""
        return as_page(self._ready(), *(box.value for box in self._writing.values()))

    def save(self, path: "str | os.PathLike[str]" = "report.html") -> Path:
        """Write the report, and return its path: report-2.html, say, if the name was taken."""
        return save_anew(Path(path), self.report().encode())

    def __repr__(self) -> str:
        about = f"{self._source.name}, with {self._source.size}" if self._source else "no table yet"
        return f"A guide in {len(_ADVICE)} steps from data to report, open on {about}."

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        mark = self._presence.show()
        self._remember()
        return self.widget._repr_mimebundle_() | self._still(), mark

    # From one run of a cell to the next, and from one table to another

    def _work(self) -> Work:
        """All that the student has chosen and written about this table."""
        assert self._source is not None
        return {
            "table": self._source.digest,
            "name": self._source.name,
            "choices": {name: control.value for name, control in self._form.choices.items()},
            "at": {name: field.value for name, field in self._form.fields.items()},
            "words": {name: box.value for name, box in self._writing.items()},
        }

    def _take_up(self, work: Work) -> None:
        """Make the choices of earlier work, as far as this table allows them."""
        for name, value in (work.get("choices", {}) | work.get("words", {})).items():
            with suppress(TraitError, KeyError):
                self.controls[name].value = value
        self._form.read()
        for name, value in work.get("at", {}).items():
            with suppress(RegkitError):
                self._form.describe_case({name: value})
        self._form.read()

    def _copy_earlier_words(self) -> None:
        self._take_up(_words(self._earlier))
        self._show()

    def _table_memory(self, table: str) -> Memory | None:
        """Words are kept by their table too, so that they outlive a change to the cell."""
        return Memory(self._presence.cell.notebook, table) if self._presence.cell else None

    def _recall(self, table: str) -> Work:
        memory = self._table_memory(table)
        return self._tables.get(table) or (memory.read() if memory else {})

    def _remember(self) -> None:
        if self._source is None or not self._presence.remembering:
            return
        work, (given, arguments) = self._work(), self._opened
        path = None if given is self._data else os.fspath(given)
        state = {"path": path, "arguments": arguments, "step": self._steps.value}
        self._presence.remember(state | {"work": work, "earlier": self._earlier}, self._still())
        if memory := self._table_memory(work["table"]):
            memory.write(work)

    def _resume(self, remembered: dict[str, Any] | None) -> None:
        self._busy = True
        try:
            with suppress(LookupError, TypeError, ValueError, AttributeError, TraitError):
                if remembered:
                    self._go_back_to(**remembered)
                elif self._source and not any(box.value for box in self._writing.values()):
                    self._take_up(_words(self._recall(self._source.digest)))
            self._show()
        finally:
            self._busy = False

    def _go_back_to(
        self, path: str | None, arguments: dict[str, Any], step: str, work: Work, earlier: Work
    ) -> None:
        if path is not None or arguments != self._opened[1]:
            self._open(self._data if path is None else path, arguments)
        if self._source is None:
            return
        if self._source.digest == work["table"]:
            self._earlier, self._steps.value = earlier, step
            self._take_up(work)
        else:  # the file has changed or gone, and the words may not be true of what is there now
            self._earlier = work if any(work["words"].values()) else earlier
            same_file = self._source.name == work["name"]
            self._take_up(
                self._recall(self._source.digest) or (work | {"words": {}} if same_file else {})
            )

    def _still(self) -> dict[str, str]:
        """What stands for the guide on a page with no kernel."""
        lines = [repr(self)]
        if self._source and any(box.value for box in self._writing.values()):
            lines += [f"{name.capitalize()}: {box.value}" for name, box in self._writing.items()]
        return {"text/plain": "\n".join(lines)}

    # From a file to the choices that it allows

    def _open(self, given: Any, arguments: dict[str, Any], *, recall: bool = True) -> None:
        """Read a table. If it is refused, the analysis stays as it was, and the page says so."""
        self._given, self._arguments, self._answers = given, arguments, []
        self._path.value = os.fspath(given) if isinstance(given, str | os.PathLike) else ""
        self._reading.show(arguments)
        self._steps.value, self._trouble = "data", ""
        try:
            source = Source.open(given, arguments)
        except AmbiguousFileError as doubt:
            self._trouble = _refusal(f"{doubt.cause} Which is it? Press a button above.")
            self._answers = [
                self._button(meaning[0].upper() + meaning[1:], self._reopen, doubt.argument, value)
                for meaning, value in doubt.options.items()
            ]
        except RegkitError as refusal:
            self._trouble = _refusal(str(refusal))
        else:
            self._adopt(source, recall=recall)
        if self._trouble and self._source:
            self._trouble += _refusal(f"Until then, the analysis is still of {self._source.name}.")
        self._show()

    def _reopen(self, argument: str, value: Any) -> None:
        arguments = self._arguments | {argument: value}
        self._open(self._given, {k: v for k, v in arguments.items() if v is not None})

    def _adopt(self, source: Source, *, recall: bool) -> None:
        try:
            form = Form(source, lambda: self._guard(self._update))
        except RegkitError as refusal:
            said = [str(refusal), *source.table.attrs.get("notes", [])]
            self._trouble = "".join(map(_refusal, said)) + _both_ends(source)
            return
        last = self._work() if self._source else {}
        if last:
            self._tables[last["table"]] = last
            if last["table"] != source.digest and any(last["words"].values()):
                self._earlier = last
        self._source, self._form, self._opened = source, form, (self._given, self._arguments)
        work = self._recall(source.digest) if recall else {}
        if not work and last.get("name") == source.name:  # the same file, read in another way
            work = last | {"words": {}}
        self._take_up(work | {"words": dict.fromkeys(self._writing, "") | work.get("words", {})})

    def _ready(self) -> Analysis:
        if self._source is None:
            raise RegkitError("No table has been read. The guide's Data step says why.")
        return self._form.analysis

    # From the browser to a page

    def _show(self) -> None:
        step = self._steps.value
        self._advice.value = f"<p>{_ADVICE[step]}</p>"
        self._row.children = self._controls_for(step)
        self._remember()
        if self._source is None:
            self._results.value = self._trouble
        elif step == "report":
            self._results.value = code_block(self.script)
        else:
            preview = _both_ends(self._source) if step == "data" else ""
            trouble = self._trouble if step == "data" else ""
            self._results.value = trouble + self._form.analysis.step(step).html + preview

    def _controls_for(self, step: str) -> list[Control]:
        opening = [self._upload, self._path]
        if is_file(self._given):
            opening.append(self._reading.widget)
        if self._answers:  # they stand just over the question, and nothing else matters till then
            opening.append(widgets.HBox(self._answers, layout=_ROW | {"width": "100%"}))
        if self._source is None or (self._answers and step == "data"):
            return opening
        unwritten = not any(box.value for box in self._writing.values())
        offered = [self._bring_back] if unwritten and self._earlier else []
        name = controls.plain_label(str(self._earlier.get("name")))
        self._bring_back.description = f"Copy in what I wrote about {name}"
        several_models = step == "compare" and len(self._form.analysis.models) > 1
        names = {
            "data": ["row_names", "leave_out"],
            "fit": ["response", "predictor", "others", "interact", "weights", "se"],
            "transform": ["y", "x", "quadratic"],
            "compare": ["keep"] * several_models + ["robust"],
            "predict": ["level"],
        }
        leading = {
            "data": opening,
            "predict": [self._form.fields[name] for name in self._form.analysis.at],
            "report": [*self._writing.values(), self._make, *offered],
        }
        return leading.get(step, []) + [self._form.choices[name] for name in names.get(step, [])]

    def _offer_report(self) -> None:
        """Links first: they work even where nothing can be saved, and Binder keeps no files."""
        page, script = self.report().encode(), self.script
        links = (
            f'<p><a download="report.html" href="{data_address(page, "text/html")}">Download the '
            f'report</a> or <a download="analysis.py" href="'
            f'{data_address(script.encode(), "text/x-python")}">the script</a>.</p>'
        )
        try:
            saved = f"<p>A copy is beside this notebook, as {self.save()}.</p>"
        except RegkitError as refusal:
            saved = _refusal(str(refusal))
        self._results.value = links + saved + code_block(script)

    def _update(self) -> None:
        self._form.read()
        self._show()

    def _button(self, text: str, action: Callable[..., object], *arguments: Any) -> Control:
        button = widgets.Button(description=text, button_style="primary", layout={"width": "auto"})
        button.on_click(lambda _: self._guard(action, *arguments))
        return button

    def _guard(self, action: Callable[..., object], *arguments: Any) -> None:
        """An error in a widget's callback is invisible, so put it on the page."""
        if self._busy:  # the guide itself is moving a control
            return
        self._busy = True
        self._results.add_class("working")
        try:
            action(*arguments)
        except RegkitError as refusal:
            self._results.value = _refusal(str(refusal))
        except Exception as error:
            self._results.value = _refusal(f"This step failed: {type(error).__name__}: {error}")
        finally:
            self._results.remove_class("working")
            self._busy = False


def _words(work: Work) -> Work:
    return {"words": work.get("words", {})}


def _both_ends(source: Source) -> str:
    """A footer that was taken for cases shows only in the last rows."""
    table = source.table.iloc[:, :30]
    ends = {"The first rows": table[:5], "The last rows": table[5:][-5:]}
    return "".join(
        f"<p>{name}:</p>{show(rows)._repr_html_()}" for name, rows in ends.items() if len(rows)
    )


def _refusal(message: str) -> str:
    return f'<p class="regkit-refusal" role="alert">{escape(message)}</p>'
