"""Getting a table: the course's data sets."""
