"""What every plot of a fit owes its user. A new one is tested here as soon as it is in __all__."""

import inspect
from itertools import pairwise

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib.figure import Figure

import regkit as rk
from tests.fits import awkward_fits, table


def needs_only_a_fit(plot):
    parameters = inspect.signature(plot).parameters.values()
    return [p.name for p in parameters if p.default is p.empty] == ["fit"]


PLOTS = {name: getattr(rk.plot, name) for name in rk.plot.__all__ if name != "style"}
OF_A_FIT = [name for name, plot in PLOTS.items() if needs_only_a_fit(plot)]
DEGENERATE = ("two rows", "three rows", "exact", "constant", "mean only", "factor only")


@pytest.mark.parametrize("name", OF_A_FIT)
def test_any_fit_is_drawn_with_named_axes_or_refused_with_a_reason(name):
    for kind, fit in awkward_fits().items():
        try:
            figure = PLOTS[name](fit).figure
        except rk.RegkitError as error:
            assert kind in DEGENERATE or "needs" in str(error), (kind, error)
            continue
        assert all(ax.get_xlabel() and ax.get_ylabel() for ax in figure.axes), kind
        if kind in ("odd names", "leverage 1", "tiny and huge"):  # drawing is the slow part
            figure.set_layout_engine(None)
            figure.draw_without_rendering()


@pytest.mark.parametrize("name", OF_A_FIT)
def test_a_table_is_not_a_fit(name):
    with pytest.raises(rk.RegkitError, match=r"rk\.lm"):
        PLOTS[name](rk.load("trees"))


def test_a_plot_draws_on_any_axes():
    ax = Figure().subplots()
    assert rk.plot.fit(awkward_fits()["odd names"], ax=ax) is ax
    ax.figure.draw_without_rendering()


@pytest.mark.parametrize(
    ("cell", "pictures"),
    [
        ("rk.plot.fit(fit)", 1),
        ("ax = rk.plot.fit(fit)", 1),
        ("rk.plot.fit(fit).figure", 1),
        ("rk.plot.fit(fit)\nrk.plot.index(fit)", 2),
        ("a, b = rk.plot.panels(2)\nrk.plot.fit(fit, ax=a)\nrk.plot.index(fit, ax=b)", 1),
    ],
)
def test_a_cell_shows_each_picture_once_and_no_text(cell, pictures):
    shell = InteractiveShell.instance()
    shell.push({"rk": rk, "fit": awkward_fits()["five rows"]})
    try:
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
    finally:
        InteractiveShell.clear_instance()
    assert [list(output.data) for output in captured.outputs] == [["image/png"]] * pictures
    assert not captured.stdout.removeprefix("Out[0]: ")


def test_a_band_without_standard_errors_is_refused():
    with pytest.raises(rk.RegkitError, match=r"needs standard errors.*bootstrap"):
        rk.plot.fit(rk.robust("y ~ x", table(), method="lad"), interval="confidence")


@pytest.mark.parametrize("limits", [(0, 1), (-20_000, 55_000), (0, 0.0016), (1.7e9, 1.7e9 + 9)])
def test_tick_labels_do_not_touch_in_a_narrow_panel(limits):
    ax = rk.plot.panels(4)[0]
    ax.set_xlim(limits)
    ax.figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert not any(one.overlaps(other) for one, other in pairwise(boxes))
