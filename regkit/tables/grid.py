"""A file's cells, before anything is known of what they mean."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from regkit.arrays import Ints
from regkit.tables.choices import Choices


@dataclass
class Grid:
    """A width is a row's number of cells, or 0 if they are all empty. A sheet has no ``sep``."""

    rows: list[list[Any]]
    widths: Ints
    sep: str

    def cells(self, start: int, names: list[str], choices: Choices) -> pd.DataFrame:
        """All but the first ``start`` rows, labelled by their numbers in the file."""
        width = int(self.widths[start:].max())
        rows = [row[:width] + [""] * (width - len(row)) for row in self.rows[start:]]
        return pd.DataFrame(rows, range(start + 1, len(self.rows) + 1), dtype=object)
