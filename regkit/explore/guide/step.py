"""One step of an analysis: the lines of code that do it, and what they show."""

import json
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from regkit.display import Result, image_tag
from regkit.errors import RegkitError, RegkitWarning
from regkit.plot.figure import NotebookFigure, new_figure


@dataclass(frozen=True)
class Remark:
    text: str
    refusal: bool = False


@dataclass(frozen=True)
class Illustration:
    picture: Callable[[], NotebookFigure]
    alt: str


@dataclass(eq=False)
class GuideStep:
    """It runs the very lines that it shows, so the script cannot differ from the page."""

    title: str
    names: dict[str, Any]  # the script's variables, which all the steps share
    lines: list[str] = field(default_factory=list)
    parts: list[Result | Remark | Illustration] = field(default_factory=list)

    def run(self, expression: str, line: str = "{}") -> Any:
        """Its value, or None if regkit refuses it. Its warnings become remarks."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RegkitWarning)
            try:
                result = eval(expression, self.names)  # a user's text is in it only as a `literal`
            except RegkitError as refusal:
                self.say(str(refusal), refusal=True)
                return None
        self.lines.append(line.format(expression))
        for warning in caught:
            if warning.category is RegkitWarning:
                self.say(str(warning.message))
        return result

    def assign(self, name: str, expression: str) -> Any:
        self.names[name] = self.run(expression, f"{name} = {{}}")
        return self.names[name]

    def show(self, expression: str) -> Any:
        if (result := self.run(expression, "print({})")) is not None:
            self.parts.append(result)
        return result

    def draw(self, alt: str, *calls: str) -> None:
        """Plots side by side on the page. In the script, each has a figure of its own."""
        picture = new_figure(len(calls))
        for call, self.names["ax"] in zip(calls, picture.axes, strict=True):
            if self.run(f"{call[:-1]}, ax=ax)") is None:
                return
            self.lines[-1] = call
        self.parts.append(Illustration(lambda: picture, alt))

    def say(self, text: str, *, refusal: bool = False) -> None:
        if (remark := Remark(text, refusal)) not in self.parts:
            self.parts.append(remark)

    @property
    def code(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def html(self) -> str:
        """The code and its results. Drawing is the slow part, so it waits until now."""
        return code_block(self.code) + _without_back_ticks("".join(map(_as_html, self.parts)))


def code_block(code: str) -> str:
    return f'<pre class="regkit-code">{escape(code)}</pre>' if code else ""


def _without_back_ticks(html: str) -> str:
    """Code needs them around a name. A reader does not."""
    return re.sub(r"`((?:``|[^`<>])+)`", lambda name: name[1].replace("``", "`"), html)


def _as_html(part: Result | Remark | Illustration) -> str:
    match part:
        case Remark(text, refusal):
            return f'<p class="regkit-{"refusal" if refusal else "remark"}">{escape(text)}</p>'
        case Illustration(picture, alt):
            return image_tag(*picture().bundle(), alt)
    return part._repr_html_()


def literal(value: Any) -> str:
    """A value as Python code. Whatever a name or a cell holds, it stays inside its quotes."""
    match value:
        case str():
            return json.dumps(value, ensure_ascii=False) if value.isprintable() else repr(value)
        case Mapping():
            return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
        case pd.Timestamp():
            return f"pd.Timestamp({literal(str(value).removesuffix(' 00:00:00'))})"
        case pd.Interval():
            ends = f"{literal(value.left)}, {literal(value.right)}"
            return f"pd.Interval({ends}, {literal(value.closed)})"
        case pd.Period() | pd.Timedelta():
            return f"pd.{value!r}"
        case float() if not np.isfinite(value):
            return f'float("{value}")'
        case np.generic():
            return literal(value.item())
    return repr(value)
