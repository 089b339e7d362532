"""How long after a drag's last move the picture is right, with 100 ms added to the round trip."""

import time
from collections.abc import Iterator

from benchmarks.drag import OURS, grab_a_point
from benchmarks.timing import Limit
from scripts.browser import explorer, open_lab
from scripts.slow_link import slow_link

WATCH = """output => {
    addEventListener("pointermove", event => window.moved = event.timeStamp, true);
    const readout = output.querySelector(".regkit-readout");
    let shown;
    new MutationObserver(() => {
        if (readout.textContent === shown) return;
        shown = readout.textContent;
        requestAnimationFrame(() => window.painted = performance.now());
    }).observe(readout, {childList: true});
}"""


def run() -> Iterator[Limit]:
    with open_lab() as lab, slow_link(lab.port, 0.1) as port:
        name = lab.write("far.ipynb", OURS)
        with lab.notebook(name, port=port, device_scale_factor=2) as page:
            output, lags = explorer(page), []
            output.evaluate(WATCH)
            x, y = grab_a_point(page, output)
            for drag in range(10):
                page.mouse.move(x + 20 * drag, y - 120 * (drag % 2 == 0), steps=30 + drag)
                time.sleep(1.5)
                lags.append(page.evaluate("painted - moved"))
    yield Limit(
        "Last move to last picture, 100 ms away: the worst of 10 drags", max(lags), 400, "ms"
    )
