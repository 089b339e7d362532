"""Several looks at one fit, in one figure."""

from collections.abc import Callable, Mapping
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regkit.plot import style
from regkit.plot.conditions import residual_against, residual_fitted, scale_location
from regkit.plot.dependence import residual_order
from regkit.plot.figure import NotebookFigure, drawing_panels, new_figure
from regkit.plot.influence import index, residual_leverage
from regkit.plot.normality import histogram, qq
from regkit.stats.findings import Finding
from regkit.stats.fit import Fit, residuals_of
from regkit.stats.least_squares import LeastSquares

Plots = dict[str, Callable[..., Axes]]


def diagnostics(fit: Fit) -> Figure:
    """The four customary panels, each naming three extreme rows. R: ``plot(fit)``.

    A robust fit has no studentized residuals, so its lower panels are a histogram and the
    residuals in order.

    Examples
    --------
    >>> figure = rk.plot.diagnostics(rk.lm("volume ~ diameter", rk.load("trees")))
    >>> [ax.get_title("left") for ax in figure.axes]
    ['Residuals against fitted', 'Normal QQ', 'Scale-location', 'Residuals against leverage']
    """
    residuals_of(fit, "plot.diagnostics")
    plots: Plots = {
        "Residuals against fitted": residual_fitted,
        "Normal QQ": partial(qq, envelope=False),
    }
    if isinstance(fit, LeastSquares):
        plots |= {"Scale-location": scale_location, "Residuals against leverage": residual_leverage}
    else:
        plots |= {"Histogram": histogram, "Residuals in order": residual_order}
    with drawing_panels(2, 2) as figure:
        for ax, (title, plot) in zip(figure.axes, plots.items(), strict=True):
            plot(fit, ax=ax).set_title(title)
            _fit_names(ax)
        _one_footnote(figure, fit)
    return figure


def evidence(fit: LeastSquares, findings: Mapping[str, Finding]) -> NotebookFigure:
    """A panel for each of the findings that can be seen, titled with any concern."""
    plots: Plots = {
        "linearity": residual_fitted,
        "spread": scale_location,
        "normality": qq,
        "independence": residual_order,
        "outliers": partial(index, measure="studentized_external"),
        "influence": residual_leverage,
    }
    with style.styled():
        picture = new_figure(3, 2, size=(9.4, 5.6))
        for ax, (name, plot) in zip(picture.axes, plots.items(), strict=True):
            finding = findings[name]
            if finding.concern and finding.column:
                plot = partial(residual_against, column=finding.column)
            plot(fit, ax=ax)
            colour = style.ORANGE if finding.concern else style.INK
            ax.set_title(
                name.capitalize() + (": a concern" if finding.concern else ""), color=colour
            )
            _fit_names(ax)
        _one_footnote(picture, fit)
    return picture


def _one_footnote(figure: Figure, fit: Fit) -> None:
    """Say once that the panels are thinned: they are too small to say it each."""
    notes = [text for ax in figure.axes for text in ax.texts if text.get_text().endswith("drawn")]
    for note in notes:
        note.remove()
    if notes:
        remark = f"Each panel shows a random sample of the {fit.n:,} rows, and any that lie apart."
        figure.supxlabel(remark, **style.NOTE)


def _fit_names(ax: Axes) -> None:
    """A small panel's side is shorter than some names with their units."""
    for label in (ax.xaxis.label, ax.yaxis.label):
        if len(label.get_text()) > 28:
            label.set(text=label.get_text().replace(" (", "\n(", 1), fontsize="small")
