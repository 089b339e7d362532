"""A progress bar for runs that turn out to be long."""

from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

_PATIENCE = 2.0  # seconds
_showing: list[str] = []  # a run within a run gets no second bar


def progress(steps: Sequence[Step], label: str) -> Iterator[Step]:
    """The steps in turn, with a bar once they have taken a while. A quick run prints nothing."""
    start = monotonic()
    for done, step in enumerate(steps):
        if monotonic() - start > _PATIENCE and not _showing:
            yield from _with_bar(steps, done, label)
            return
        yield step


def _with_bar(steps: Sequence[Step], done: int, label: str) -> Iterator[Step]:
    from tqdm import tqdm

    _showing.append(label)
    try:
        layout = "{l_bar}{bar}| {remaining} left"
        yield from tqdm(steps[done:], label, len(steps), False, initial=done, bar_format=layout)
    finally:
        _showing.pop()
