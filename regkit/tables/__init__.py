"""Getting a table: the course's data sets, or a file of the student's own."""
