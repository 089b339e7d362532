"""Why a design's columns cannot be told apart, in the words of its formula."""

import numpy as np

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.design import Design
from regkit.stats.kernel import AliasedError


def explain_alias(design: Design, x: Floats, alias: AliasedError) -> RegkitError:
    name, values = design.names[alias.column], x[:, alias.column]
    partners = [k for k in alias.partners if k >= design.intercept]
    if ":" in name and not values.any():
        return RegkitError(
            f"{name} is 0 in every row used: no row has that combination, so it can have no "
            "coefficient. Join the terms with + instead of *, or merge rare levels."
        )
    if not partners:
        return RegkitError(
            f"{name} never varies: it is {values[0]:g} in every row used, so it can have no slope. "
            "Remove it from the formula, or add rows where it differs."
        )
    together = x[:, [*partners, alias.column]]
    names = design.names[partners].tolist()
    if np.isin(together, (0, 1)).all() and (together.sum(axis=1) == 1).all():
        return RegkitError(
            f"{wording.listing([*names, name], most=12)} add up to 1 in every row, which is the "
            "intercept. Leave one out or, better, use the categorical column that they came from."
        )
    remedy = "Remove one of them."
    if np.ptp(values) < 0.05 * np.abs(values).max():
        remedy = (
            "Remove one; or, if they are powers of a large number, use center(x) or poly(x, 2)."
        )
    return RegkitError(
        f"{name} can be computed from {wording.listing(names, most=12)} in the rows used, "
        f"so their effects cannot be told apart. {remedy}"
    )
