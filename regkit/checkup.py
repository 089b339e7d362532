"""One call that examines a fit, and shows its findings with their plots."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from types import MappingProxyType
from typing import TYPE_CHECKING

import pandas as pd

from regkit import wording
from regkit.display import Part, Result
from regkit.stats.findings import Finding, examine, unsuited_response
from regkit.stats.fit import residuals_of
from regkit.stats.least_squares import LeastSquares, require_least_squares

if TYPE_CHECKING:
    from regkit.plot.figure import NotebookFigure

_CAUTION = "Where there is no concern, little was seen. That does not show that nothing is there."
_FEW_ROWS = 30


def check(fit: LeastSquares) -> "Check":
    """Examine a fit's conditions and unusual rows, and say in plain words what to try next.

    A departure is a concern only if it is both clear and costly, so a harmless one in a huge
    table is not. In a notebook the plots show too. R: ``performance::check_model``. Each
    measure has its formula in ``rk.core``, such as ``rk.core.brown_forsythe``.

    Examples
    --------
    >>> findings = rk.check(rk.lm("murder ~ single_parent", rk.load("statecrime"))).findings
    >>> findings.index[findings["concern"]].tolist()
    ['influence']
    """
    residuals_of(require_least_squares(fit, "check"), "check")
    return Check(fit, MappingProxyType(examine(fit)))


@dataclass(frozen=True, eq=False, repr=False)
class Check(Result):
    """The result of :func:`check`."""

    fit: LeastSquares
    _found: Mapping[str, Finding]

    _offered = "concerns figure findings"

    @property
    def findings(self) -> pd.DataFrame:
        """A row for each thing examined: whether it is a ``concern``, and a ``message``."""
        rows = [(finding.concern, finding.message) for finding in self._found.values()]
        return pd.DataFrame(rows, list(self._found), ["concern", "message"])

    @property
    def concerns(self) -> list[str]:
        """The names of the findings that are concerns."""
        return [name for name, finding in self._found.items() if finding.concern]

    def figure(self) -> "NotebookFigure":
        """The plots behind the findings, as an ordinary matplotlib Figure."""
        from regkit.plot.overview import evidence

        return evidence(self.fit, self._found)

    @property
    def _headline(self) -> str:
        names = self.concerns
        found = f"{wording.count(len(names), 'concern')}: {wording.listing(names, 7)}"
        rows = wording.count(self.fit.n, "row")
        kind = "A line does not suit this kind of response. " if unsuited_response(self.fit) else ""
        return f"{kind}{self.fit.formula}, on {rows}. {found if names else 'No concern was found'}."

    @property
    def _caution(self) -> str:
        return _CAUTION + (
            " So few rows can hide a large departure." if self.fit.n < _FEW_ROWS else ""
        )

    def _parts(self) -> list[Part]:
        lines = [
            textwrap.fill(
                f"{_heading(name, finding)}. {finding.message}", 96, subsequent_indent="  "
            )
            for name, finding in self._found.items()
        ]
        return [self._headline, *lines, self._caution]

    def _repr_html_(self) -> str:
        cell = 'style="text-align: left; vertical-align: top'
        rows = "".join(
            f'<tr><td {cell}; white-space: nowrap; font-weight: {400 + 300 * finding.concern}">'
            f'{_heading(name, finding)}</td><td {cell}">{escape(finding.message)}</td></tr>'
            for name, finding in self._found.items()
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width: 940px">'
            f'<p style="margin: 0.4em 0">{escape(self._headline)}</p>'
            f'<table style="table-layout: auto; font-size: inherit">{rows}</table>'
            f'<p style="margin: 0.4em 0">{self._caution}</p></div>'
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        display(self.figure())


def _heading(name: str, finding: Finding) -> str:
    return f"{'▲' if finding.concern else '·'} {name.capitalize()}"
