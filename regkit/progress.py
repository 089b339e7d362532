"""A progress bar for runs that turn out to be long."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

_PATIENCE = 2.0  # seconds


def progress(steps: Sequence[Step], label: str) -> Iterator[Step]:
    """The steps in turn, with a bar once they have taken a while. A quick run prints nothing."""
    start = monotonic()
    for done, step in enumerate(steps):
        if monotonic() - start > _PATIENCE:
            from tqdm import tqdm

            layout = "{l_bar}{bar}| {remaining} left"
            yield from tqdm(steps[done:], label, len(steps), False, initial=done, bar_format=layout)
            return
        yield step
