"""A whole fit as one report, with each coefficient read in a sentence."""

import re
from dataclasses import dataclass

import numpy as np

from regkit.arrays import Floats
from regkit.display import Part, Result
from regkit.formula.design import Block
from regkit.formula.tree import unquoted
from regkit.formula.variables import Factor
from regkit.stats.sample import Sample
from regkit.wording import listing, number

_BASES = {"log": np.e, "log2": 2.0, "log10": 10.0}
_MOST_READ = 20


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Result):
    """The result of ``fit.summary()``."""

    parts: list[Part]

    def _parts(self) -> list[Part]:
        return self.parts


def readings(sample: Sample, table: Floats) -> list[str]:
    """Sentences on the coefficients, from a row for each: its estimate and its two limits."""
    rows, said, together = iter(table), [], []
    if sample.intercept:
        said.append(_intercept(sample, next(rows)))
    for block in sample.design.blocks:
        own = [next(rows) for _ in block.names]
        if not (comparisons := _comparisons(sample, block)):
            together.append(block.label)
        for name, (who, step), limits in zip(block.names, comparisons, own, strict=False):
            said.append(f"{name}: {who}, {_difference(sample, step * limits)}.")
    if len(said) > _MOST_READ:
        said[_MOST_READ:] = [f"The other {len(said) - _MOST_READ:,} are read in the same way."]
    if together:
        said.append(
            f"No plain difference is given by the coefficients of {listing(together)}. To see what "
            "a predictor does there, use rk.slopes or rk.contrast."
        )
    if len(sample.predictors) > 1:
        said.append("Each comparison is between cases that are alike in the other predictors.")
    return [*said, "A difference between cases does not by itself show a cause."]


def _logarithm(label: str, sample: Sample) -> tuple[str, float] | None:
    """The column and the base, if this is the logarithm of a column and nothing more."""
    found = re.fullmatch(r"(log|log2|log10)\((.*)\)", label)
    if found and unquoted(label) not in sample.values and unquoted(found[2]) in sample.values:
        return unquoted(found[2]), _BASES[found[1]]
    return None


def _comparisons(sample: Sample, block: Block) -> list[tuple[str, float]]:
    """For each of a term's coefficients, which cases it compares, and its multiple for them."""
    (variable, *others), uses = block.variables, [set(b.reads) for b in sample.design.blocks]
    if others or sum(bool(columns & set(block.reads)) for columns in uses) > 1:
        return []
    if isinstance(variable, Factor):
        first, *levels = variable.level_names if block.width < len(variable.levels) else [""]
        return [(f"where {variable.column} is {level} and not {first}", 1) for level in levels]
    if logged := _logarithm(variable.label, sample):
        return [(f"where {logged[0]} is twice as large", np.log(2) / np.log(logged[1]))]
    name = unquoted(variable.label)
    if block.width > 1 or name.startswith("poly("):
        return []
    step = {"date": "one day later", "duration": "one day longer"}.get(sample.kinds.get(name, ""))
    reach = np.ptp(sample.x[:, sample.terms.index(block.names[0])])
    size = 1 if step or not 0 < reach < 1 else 10 ** np.floor(np.log10(reach))  # within the data
    return [(f"where {name} is {step or f'{size:g} higher'}", size)]


def _difference(sample: Sample, values: Floats) -> str:
    subject, unit = f"the mean of {unquoted(sample.response)}", ""
    if logged := _logarithm(sample.response, sample):
        with np.errstate(over="ignore"):
            values = 100 * (logged[1] ** values - 1)
        subject, unit = f"the median of {logged[0]}", "%"
    way = "lower" if values[0] < 0 else "higher"
    limits = " to ".join(f"{'+' if v > 0 else ''}{number(v)}{unit}" for v in values[1:])
    interval = f" (95% interval for the change: {limits})" if np.isfinite(values).all() else ""
    return f"{subject} is {number(abs(values[0]))}{unit} {way}{interval}"


def _intercept(sample: Sample, values: Floats) -> str:
    others = sample.x[:, 1:]
    baselines = [f"{factor.column} is {factor.level_names[0]}" for factor in sample.factors]
    zeros = ["every numeric term is 0"] if sample.numeric_predictors else []
    where = f"where {listing(baselines + zeros)}, " if others.size else ""
    outside = ((others.min(axis=0) > 0) | (others.max(axis=0) < 0)).any()
    return (
        f"(Intercept): {where}the mean of {unquoted(sample.response)} is {number(values[0])}."
        + (" That is outside the data, so it only fixes the height of the fit." if outside else "")
    )
