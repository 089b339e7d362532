"""How the formulas are computed accurately and quickly. A student can skip all of it."""
