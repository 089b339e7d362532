"""Homework with each student's own numbers: see docs/homework.md."""
