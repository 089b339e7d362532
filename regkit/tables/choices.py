"""What the caller has settled about a file, and what the reader says back."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any

from regkit import wording
from regkit.errors import RegkitError


@dataclass(frozen=True)
class Choices:
    """The arguments of ``read_table``, where None leaves a choice to the file; and its notes."""

    sep: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | int | None = None
    encoding: str | None = None
    dayfirst: bool | None = None
    missing: Set[Any] | None = None
    totals: str | None = None
    duplicates: str | None = None
    text: Any = ()
    file_rows: bool = False
    marks_shown: set[str] = field(default_factory=set)  # by columns that are surely measurements
    notes: list[str] = field(default_factory=list)

    def say(self, note: str) -> None:
        self.notes.append(note)

    def say_read(self, name: str, examples: Mapping[str, str], remedy: str = "") -> None:
        """Show what some of a column's cells became."""
        if read := [f"{cell!r} was read as {value}" for cell, value in examples.items()]:
            self.say(f"In {name!r}, {wording.listing(read)}. {remedy}".strip())


class AmbiguousFileError(RegkitError):
    """A file that can be read in more than one way. ``options`` gives each value's meaning."""

    def __init__(self, cause: str, argument: str, options: Mapping[str, Any]) -> None:
        ways = [f"{argument}={value!r} ({meaning})" for meaning, value in options.items()]
        super().__init__(f"{cause} Pass {' or '.join(ways)}.")
        self.cause, self.argument, self.options = cause, argument, dict(options)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.argument, self.options)


def choose_one(names: list[str], usual: str, kind: str, choices: Choices) -> str:
    """The sheet or data frame that was asked for, by name or position, or else the usual one."""
    asked = choices.sheet
    if asked is None:
        if others := [repr(name) for name in names if name != usual]:
            unread = wording.listing(others)
            choices.say(f"Read the {kind} {usual!r}, not {unread}. For another, pass sheet=.")
        return usual
    if asked in names:
        return str(asked)
    if isinstance(asked, int) and 0 <= asked < len(names):
        return names[asked]
    known = wording.listing([repr(name) for name in names], most=12)
    raise RegkitError(f"There is no {kind} {asked!r}. The file has {known}.")
