"""From a hand's move to the painted frame, with 100 ms added to the round trip, at 5 Mbit/s."""

from collections.abc import Iterator

from benchmarks.drag import OURS, pointer_delay, slider_delay
from benchmarks.timing import Limit
from scripts.browser import explorer, open_lab
from scripts.slow_link import slow_link


def run() -> Iterator[Limit]:
    with open_lab() as lab, slow_link(lab.port, 0.1) as port:
        name = lab.write("far.ipynb", OURS)
        with lab.notebook(name, port=port, device_scale_factor=2) as page:
            output = explorer(page)
            delays = {
                "slider": slider_delay(output, 0.4),
                "mouse": pointer_delay(page, output, 0.23),
            }
    for way, delay in delays.items():
        yield Limit(f"Outlier drag by {way}, 100 ms away at 5 Mbit/s", delay, 150, "ms")
