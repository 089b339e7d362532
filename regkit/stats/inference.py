"""Student's t: from an estimate and its standard error to a test and an interval."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real

import numpy as np
import pandas as pd
import scipy  # which loads scipy.special only when it is first used
from numpy.typing import ArrayLike

from regkit.arrays import Floats
from regkit.display import Part, Result
from regkit.errors import RegkitError


@dataclass(frozen=True, repr=False)
class TestResult(Result):
    """A test's statistic and p-value, and a sentence that says what they show."""

    statistic: float
    p_value: float
    sentence: str

    def _parts(self) -> list[Part]:
        return [self.sentence]


def require_level(level: object) -> None:
    """Stop unless this is a confidence level, such as 0.95."""
    value = float(level) if isinstance(level, Real) else np.nan
    if 0.2 < value < 1:
        return
    if 0 < value <= 0.2:
        raise RegkitError(
            f"level={value:g} asks for a {100 * value:g}% interval. level is the confidence, "
            f"not alpha: did you mean level={1 - value:g}?"
        )
    meant = value / 100 if 20 < value < 100 else 0.95
    raise RegkitError(f"level is a proportion below 1, not {level!r}. Write level={meant:g}.")


def t_multiplier(level: float, df: float) -> float:
    """The t quantile that leaves (1 - level)/2 in each tail."""
    return -float(scipy.special.stdtrit(df, (1 - level) / 2))


def two_sided_p(t: ArrayLike, df: float) -> Floats:
    return 2 * scipy.special.stdtr(df, -np.abs(t))


def t_table(
    estimates: Floats, errors: Floats, df: float, level: float, index: pd.Index
) -> pd.DataFrame:
    """The columns of ``tidy``. Without a positive standard error there is no test."""
    require_level(level)
    t = estimates / np.where(errors > 0, errors, np.nan)
    margin = t_multiplier(level, df) * errors
    columns = {
        "estimate": estimates,
        "std_error": errors,
        "statistic": t,
        "p_value": two_sided_p(t, df),
        "lower": estimates - margin,
        "upper": estimates + margin,
    }
    return float_table(columns, index)


def float_table(columns: Mapping[str, Floats], index: pd.Index) -> pd.DataFrame:
    """A DataFrame of floats, built as one block: several times faster than from a dict."""
    block = np.array(list(columns.values()), dtype=float).T
    return pd.DataFrame(block, index.view(), _headings(tuple(columns)).view(), copy=False)


@cache
def _headings(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(names)
