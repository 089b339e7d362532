"""From a hand's move to the painted frame, in JupyterLab, against the usual way of doing it."""

import statistics
import time
from collections.abc import Callable, Iterator

from playwright.sync_api import Locator, Page

import regkit as rk
from benchmarks.timing import Row
from scripts.browser import explorer, open_lab, pixel

OURS = "import regkit as rk\nrk.explore.outlier_drag()"
PEER = """
%config InlineBackend.figure_format = "{format}"
import matplotlib.pyplot as plt, numpy as np, regkit as rk, statsmodels.formula.api as smf
from ipywidgets import interact

data = rk.load("penguins").dropna().iloc[::23].astype({{"flipper": float}})
row = {row}

@interact(x=(145.0, 245.0, 0.5), y=(1500.0, 6800.0, 10))
def draw(x=data.flipper[row], y=data.mass[row]):
    data.loc[row, ["flipper", "mass"]] = x, y
    fit, rest = (smf.ols("mass ~ flipper", rows).fit() for rows in (data, data.drop(row)))
    influence, at = fit.get_influence(), data.index.get_loc(row)
    h, r = influence.hat_matrix_diag, influence.resid_studentized_internal
    _, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.8), width_ratios=(3, 2))
    ends, along = np.array([145, 245]), np.linspace(0.005, 1, 200)
    left.plot(data.flipper, data.mass, "o", x, y, "D", [x, x], [y, fit.fittedvalues[row]])
    left.plot(ends, fit.params.iloc[0] + fit.params.iloc[1] * ends, label="With the point")
    left.plot(ends, rest.params.iloc[0] + rest.params.iloc[1] * ends, "--", label="Without it")
    left.set(xlabel="Flipper length (mm)", ylabel="Body mass (g)", title="Drag any point")
    right.plot(h, r, "o", h[at], r[at], "D")
    for d in (0.5, 1):
        contour = np.sqrt(2 * d * (1 - along) / along)
        right.plot(np.r_[along, along[::-1]], np.r_[contour, -contour[::-1]], label=f"D = {{d}}")
    right.set(xlabel="Leverage", ylabel="Studentized residual", ylim=(-4, 4), title="Cook's D")
    left.legend(loc="upper left"), right.legend(loc="lower right")
    plt.show()
"""
# Collects the milliseconds from each input to the first screen refresh with a new picture.
STOPWATCH = """output => {
    const laps = window.laps = [];
    const picture = () => output.querySelector(".regkit-readout")?.textContent
        ?? output.querySelector("img")?.src;
    let [inputs, shown] = [[], picture()];
    for (const kind of ["keydown", "pointerrawupdate"])
        addEventListener(kind, event => inputs.push(event.timeStamp), true);
    new MutationObserver(async () => {
        if (!picture() || picture() === shown) return;
        shown = picture();
        const start = inputs.shift();
        if (start === undefined) return;
        await output.querySelector("img")?.decode();
        requestAnimationFrame(() => laps.push(performance.now() - start));
    }).observe(output, {subtree: true, childList: true, attributes: true});
}"""
MOVES = 30


def median_delay(output: Locator, move: Callable[[int], None], pause: float = 0.15) -> float:
    output.evaluate(STOPWATCH)
    for step in range(MOVES):
        move(step)
        time.sleep(pause)  # asking the page whether it has painted would slow it down
    time.sleep(1)
    laps = output.page.evaluate("window.laps")
    assert len(laps) == MOVES, "A move got no picture of its own. Is the machine busy?"
    return statistics.median(laps)


def slider_delay(output: Locator, pause: float = 0.15) -> float:
    output.locator(".noUi-handle").nth(1).focus()
    return median_delay(output, lambda _: output.page.keyboard.press("ArrowLeft"), pause)


def grab_a_point(page: Page, output: Locator) -> tuple[float, float]:
    """Press the mouse on the first penguin, and say where that is."""
    twin = rk.explore.outlier_drag()
    x, y = pixel(output, twin, *twin.handles()[0])
    page.mouse.move(x, y)
    page.mouse.down()
    return x, y


def pointer_delay(page: Page, output: Locator, pause: float = 0.15) -> float:
    x, y = grab_a_point(page, output)
    delay = median_delay(
        output, lambda step: page.mouse.move(x + 5 * step + 5, y - 3 * step), pause
    )
    page.mouse.up()
    return delay


def run() -> Iterator[Row]:
    with open_lab() as lab:
        for density, peer_format in [(1, "png"), (2, "retina")]:
            code = PEER.format(format=peer_format, row=rk.explore.outlier_drag()["row"])
            peer = lab.write(f"peer{density}.ipynb", code.strip())
            with lab.notebook(peer, device_scale_factor=density) as page:
                page.locator(".jp-OutputArea img").wait_for()
                page.wait_for_timeout(2000)
                theirs = slider_delay(page.locator(".widget-interact"), pause=0.7)
            ours = lab.write(f"ours{density}.ipynb", OURS)
            with lab.notebook(ours, device_scale_factor=density) as page:
                output = explorer(page)
                delays = {"slider": slider_delay(output), "mouse": pointer_delay(page, output)}
            for way, delay in delays.items():
                workload = f"Outlier drag by {way}, input to paint, {density}× screen"
                yield Row(workload, "`interact` + statsmodels", delay, theirs, 10)
