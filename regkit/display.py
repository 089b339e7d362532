"""How a result shows: as tables and sentences in a notebook, as text in a terminal."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any, ClassVar, TypeVar

import pandas as pd

from regkit import wording
from regkit.errors import RegkitError

T = TypeVar("T")
Part = str | pd.DataFrame

_COUNTS = {"n", "df", "df_resid", "rows"}
_MOST_ROWS = 60


class Result(ABC):
    """Anything that shows as sentences and tables. Users' text stays text."""

    # Tab completion offers a user only these, if a result has other members for regkit's own use.
    _offered: ClassVar[str] = ""

    def __dir__(self) -> Iterable[str]:
        return self._offered.split() or super().__dir__()

    @abstractmethod
    def _parts(self) -> list[Part]:
        """The sentences and tables to show, in order."""

    def __repr__(self) -> str:
        return "\n".join(
            part if isinstance(part, str) else _as_text(part).to_string() for part in self._parts()
        )

    def _repr_html_(self) -> str:
        body = "".join(
            f'<p style="margin: 0.4em 0">{escape(part)}</p>'
            if isinstance(part, str)
            else _as_text(part).to_html(border=0)
            for part in self._parts()
        )
        # Without these classes, whatever lies between two dollar signs is typeset as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


@dataclass(frozen=True, repr=False, eq=False)
class _Shown(Result):
    table: pd.DataFrame

    def _parts(self) -> list[Part]:
        return [self.table]


def show(table: "pd.DataFrame | pd.Series[Any]") -> Result:
    """Show a table to four significant digits, with small p-values as "< 0.001".

    A Series shows as one row. R's counterpart is ``print(table, digits = 4)``.

    Examples
    --------
    >>> show(pd.Series({"estimate": 49.68557, "p_value": 4e-107}))
     estimate  p_value
        49.69  < 0.001
    """
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise RegkitError(f"show takes a DataFrame or a Series, not {type(table).__name__}.")
    if isinstance(table, pd.Series):
        table = table.to_frame("" if table.name is None else table.name).T
    return _Shown(table)


def with_limits(table: pd.DataFrame) -> pd.DataFrame:
    """A table of coefficients at the usual level, as it is shown."""
    return table.rename_axis(index=None).rename(
        columns={"lower": "lower 95%", "upper": "upper 95%"}
    )


def data_address(contents: bytes, kind: str) -> str:
    """An address that holds its own contents, and so needs no server."""
    return f"data:{kind};base64,{b64encode(contents).decode()}"


def image_tag(data: dict[str, Any], sizes: dict[str, Any], alt: str) -> str:
    """A figure's bundle, as a picture that is inside its page."""
    source = data_address(data["image/png"], "image/png")
    return f'<img src="{source}" width="{sizes["image/png"]["width"]}" alt="{escape(alt)}">'


def web_page(title: str, css: str, parts: Iterable[str], images: str = "data:") -> str:
    """A whole page. It can run no script, and by default it fetches nothing."""
    body = "\n".join(parts)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src {images}; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 940px; padding: 0 1em }}
{css}</style>
<body class="regkit-results">
<h1>{escape(title)}</h1>
{body}
</body>
</html>
"""


def progress_bar(steps: Sequence[T], label: str) -> Iterable[T]:
    """The steps in turn, with a bar once they have taken two seconds."""
    from tqdm import tqdm

    return tqdm(steps, label, leave=False, delay=2) if len(steps) > 1 else steps


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    shown = table.head(_MOST_ROWS)
    cells = [
        [_cell(value, {row, column}) for column, value in zip(shown.columns, values, strict=True)]
        for row, *values in shown.itertuples()
    ]
    text = pd.DataFrame(cells, index=shown.index, columns=shown.columns, dtype=object)
    if len(table) > _MOST_ROWS:
        text.loc[f"and {len(table) - _MOST_ROWS:,} more"] = ""
    return text


def _cell(value: Any, headings: set[Hashable]) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, int) or not isinstance(value, Real):
        return str(value)
    if "p_value" in headings:
        return wording.p_value(float(value))
    if headings & _COUNTS and float(value).is_integer():
        return f"{float(value):,.0f}"
    return wording.number(float(value))


@dataclass(frozen=True, repr=False)
class TestResult(Result):
    """A test's statistic and p-value, and a sentence that says what they show."""

    statistic: float
    p_value: float
    sentence: str

    def _parts(self) -> list[Part]:
        return [self.sentence]
