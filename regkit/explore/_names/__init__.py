"""Public names, by part of the course."""
