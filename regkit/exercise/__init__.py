"""Exercises that answer back: a value, a choice, a goal in an explorer, a model, or sentences."""

from regkit.exercise.base import Exercise, Feedback
from regkit.exercise.kinds import Choice, Goal, Model, Need, Written
from regkit.exercise.value import Value

__all__ = ["Choice", "Exercise", "Feedback", "Goal", "Model", "Need", "Value", "Written"]
