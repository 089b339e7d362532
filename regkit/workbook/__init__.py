"""A student's folder: what is remembered in it, and how its chapters are renewed."""
