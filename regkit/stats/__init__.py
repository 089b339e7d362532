"""The statistics, one topic a file. Nothing here draws."""
