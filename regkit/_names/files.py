"""Public names."""

from regkit.tables.downloads import DataUnavailableError
from regkit.tables.reading import read_table

__all__ = ["DataUnavailableError", "read_table"]
