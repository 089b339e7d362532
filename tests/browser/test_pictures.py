"""The live picture is the figure: on any screen, in either theme, and without the kernel's help."""

import io
from unittest.mock import patch

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.markers import MarkerStyle
from PIL import Image
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter, maximum_filter

import regkit as rk
from scripts.browser import command, explorer

OWN = """
import numpy as np
from matplotlib.patches import Circle
from regkit.explore import controls
from regkit.explore.explorer import Reading, live

def scene(left, right):
    left.imshow(np.arange(12).reshape(3, 4), aspect="auto")
    right.set(xlim=(0, 4), ylim=(0, 4))
    right.text(0.2, 3.5, r"$\\sqrt{\\beta_1}$", parse_math=True, size=20)
    right.bar([1], [3], hatch="//", fill=False)

    def frame(k):
        right.scatter([2, 2.5, 3], [3, 2.5, 3], c=[1, 2, 3], s=[200, 500, 900])
        grid = right.pcolormesh([2, 3, 4], [0, 1, 2], [[1, 2], [3, k]])
        grid.set_clip_path(Circle((3, 1), 0.9, transform=right.transData))
        left.annotate("here", (1, 1), (2.5, 0), arrowprops={"arrowstyle": "->"}, rotation=30)
        return Reading("Any artist.")
    return frame

own = live(scene, {"k": controls.slider("k", 0, 9, 5)}, columns=2)
"""
CALLS = [*(f"rk.explore.{name}()" for name in rk.explore.__all__), "own"]


@pytest.fixture(scope="module")
def page(lab):
    name = lab.write("all.ipynb", f"import regkit as rk\n{OWN}", *CALLS)
    with lab.notebook(name, viewport={"width": 1500, "height": 1000}) as page:
        yield page


def picture(page, position):
    stage = explorer(page, position).locator(".regkit-stage")
    return np.asarray(Image.open(io.BytesIO(stage.screenshot())).convert("RGB"), dtype=float)


def as_agg_draws_it(twin):
    """Its figure(), with the live picture's margins."""
    figure = twin.figure()
    figure.set_layout_engine(None)
    for ax, live in zip(figure.axes, twin._stage.axes, strict=True):
        ax.set_position(live.get_position(original=True))
        for axis, own in [(ax.xaxis, live.xaxis), (ax.yaxis, live.yaxis)]:
            axis.set_label_coords(*own.label.get_position())
    # Agg would move and resize markers to fill whole pixels.
    with patch.object(MarkerStyle, "get_snap_threshold", lambda _: np.inf):
        (canvas := FigureCanvasAgg(figure)).draw()
    return np.asarray(canvas.buffer_rgba(), dtype=float)[..., :3]


def difference(one, other, twin):
    """The largest in any small patch, from 0 to 255. A missing dot gives over 50.

    A browser spaces letters in its own way, so near text the patches are larger.
    """
    height, width = np.minimum(one.shape, other.shape)[:2]
    gaps, lettered = one[:height, :width] - other[:height, :width], np.zeros((height, width))
    for shape in twin._canvas.scene["shapes"] + twin._canvas.frame["shapes"]:
        if "text" in shape:
            x, y, angle, length, _ = shape["at"]
            along = np.arange(length) * np.exp(1j * np.radians(angle)) + x + 1j * y
            rows, columns = (height - along.imag).astype(int), along.real.astype(int)
            lettered[rows.clip(0, height - 1), columns.clip(0, width - 1)] = 1
    fine, coarse = (np.abs(gaussian_filter(gaps, (size, size, 0))).max(axis=2) for size in (3, 10))
    return np.where(maximum_filter(lettered, 29), coarse, fine).max()


@pytest.mark.parametrize("call", CALLS)
def test_the_live_picture_is_the_figure(page, call):
    exec(OWN, names := {"rk": rk})
    expected = as_agg_draws_it(twin := eval(call, names))
    shown = picture(page, CALLS.index(call))
    # The canvas can begin between two rows of the screen's pixels.
    assert min(difference(shown[top:], expected, twin) for top in (0, 1)) < 45
    assert difference(np.roll(shown, 8, axis=0), expected, twin) > 45


def test_that_comparison_sees_one_missing_dot(page):
    twin, shown = rk.explore.outlier_drag(), picture(page, CALLS.index("rk.explore.outlier_drag()"))
    x, y = twin._stage.axes[0].transData.transform(twin.handles()[0]).astype(int)
    shown[len(shown) - y - 5 : len(shown) - y + 6, x - 5 : x + 6] = 255
    expected = as_agg_draws_it(twin)
    assert min(difference(shown[top:], expected, twin) for top in (0, 1)) > 45


def test_scrolling_resizing_and_a_dark_theme_send_nothing_to_the_kernel(page):
    page.evaluate("""() => {
        window.sent = 0;
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
        kernel.anyMessage.connect((_, { direction }) => (window.sent += direction === "send"));
    }""")
    position = CALLS.index("rk.explore.outlier_drag()")
    wide = picture(page, position)
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_timeout(2500)
    dark = picture(page, position)
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.set_viewport_size({"width": 720, "height": 1000})
    page.wait_for_timeout(2500)
    narrow = picture(page, position)
    assert np.median(dark) < 40 < 240 < np.median(wide)
    assert (dark.min(axis=2) > 200).sum() > 300  # the line and the labels are light
    assert narrow.shape[0] > 1.9 * wide.shape[0]  # its two panels are stacked
    assert page.evaluate("window.sent") == 0


def test_a_phone_opens_on_the_notebook_and_can_drag(lab):
    screen = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
    with lab.notebook(None, **screen) as page:
        assert page.locator(".jp-Notebook").bounding_box()["width"] > 300
        page.evaluate("""() => {
            const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
            window.sizes = [];
            pen.fillText = function (...given) {
                sizes.push(parseFloat(this.font.match(/[\\d.]+px/)));
                write.apply(this, given);
            };
            dispatchEvent(new Event("resize"));
        }""")
        output, twin = explorer(page), rk.explore.outlier_drag(measures=False)
        assert min(page.evaluate("sizes")) >= 10
        box, panel = output.locator(".regkit-stage").bounding_box(), twin._stage.axes[0]
        across, up = panel.transLimits.transform((twin["x"], twin["y"]))
        x, y = (
            box["x"] + 78 + across * (box["width"] - 92),
            box["y"] + 32 + (1 - up) * panel.bbox.height,
        )
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"], box["y"] + box["height"], steps=5)
        page.mouse.up()
        expect(output.get_by_role("status")).to_contain_text("The slope is -")
