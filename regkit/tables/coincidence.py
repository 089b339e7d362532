"""How great a coincidence it is that a row's numbers are a statistic of other rows."""

import numpy as np

from regkit.arrays import Floats, Ints, Mask

_SAMPLE = 500  # rows that show what an ordinary number looks like
_MOST_SORTED = 20_000  # rows, for their quartiles
_RARER = 10  # a sum or a mean is so many times as likely as another statistic


class Numbers:
    """A table's numeric columns, one to a row of ``x``. A chance is infinite if nothing agrees."""

    def __init__(self, x: Floats, cases: Mask) -> None:
        self.x, self.filled = x, np.isfinite(x)
        rows = np.flatnonzero(cases)
        some = np.random.default_rng(0).choice(rows, min(len(rows), _SAMPLE), replace=False)
        self.sample = sample = np.sort(x[:, some])
        low, self.centre, high = np.nanquantile(sample, [0.25, 0.5, 0.75], 1, keepdims=True)
        self.centre, digits = np.nan_to_num(self.centre), last_digit(sample)
        self.unit = np.nanquantile(digits, 0.5, 1, method="higher", keepdims=True)
        sd = np.nanstd(sample, 1, keepdims=True)
        self.spread = np.max([(high - low) / 1.35, sd / 3, self.unit], axis=0)
        # Values in even steps, such as 100, 200 and 300, agree with their mean all too easily.
        finest = np.nanmin(digits, 1, keepdims=True)
        steps = np.nan_to_num((sample - sample[:, :1]) / finest).round().clip(0, 1e18).astype(int)
        self.step = finest * np.gcd.reduce(steps, 1, keepdims=True)

    def of_all(self, rows: Ints, cases: Mask, picked: Mask | bool = False) -> Floats:
        """For statistics of all the cases. Only ``picked`` rows may be a quartile or an extreme."""
        chances = self._of_moments(rows, self._moments(cases, rows[:0]))
        if np.any(picked) and len(cases) <= _MOST_SORTED:
            ordered = np.sort(self.x[:, cases])  # a gap comes last
            places = np.arange(5)[:, None] / 4 * (np.isfinite(ordered).sum(axis=1) - 1)
            below, above = (
                ordered[np.arange(len(ordered)), end(places).astype(int)]
                for end in (np.floor, np.ceil)
            )
            quartiles = below + places % 1 * (above - below)
            statistics = np.vstack([quartiles, quartiles[-1] - quartiles[0]])[..., None]
            ranked = _RARER * self._wholly(rows, self._agreement(rows, statistics)).min(axis=0)
            chances = np.where(picked, np.minimum(chances, ranked), chances)
        return chances

    def of_blocks(self, rows: Ints, cases: Mask) -> Floats:
        """For statistics of the blocks into which these rows cut the cases: above, or below."""
        moments = self._moments(cases, rows)
        blocks, held = np.arange(len(rows) + 1), moments[0].any(axis=0)
        above = np.maximum.accumulate(np.where(held, blocks, 0))[:-1]
        below = np.minimum.accumulate(np.where(held, blocks, len(rows))[::-1])[::-1][1:]
        return np.minimum(*(self._of_moments(rows, moments[..., k]) for k in (above, below)))

    def finer(self, rows: Ints, cases: Mask) -> Mask:
        """Whether each row has a number with more decimals than the cases have in that column."""
        some = self.x[:, np.flatnonzero(cases)[-_SAMPLE:]]
        finest = np.nanmin(last_digit(some), axis=1, keepdims=True)
        return np.any(last_digit(self.x[:, rows]) < finest, axis=0)

    def _moments(self, cases: Mask, cuts: Ints) -> Floats:
        """Each block's count, sum, and sum of squares about the centre."""
        counted, starts = self.filled[:, : len(cases)] & cases, np.append(0, cuts)
        x = np.where(counted, self.x[:, : len(cases)] - self.centre, 0)
        return np.array([np.add.reduceat(v, starts, 1, float) for v in (counted, x, x * x)])

    def _of_moments(self, rows: Ints, moments: Floats) -> Floats:
        n, total, squares = moments
        sums, variation = total + n * self.centre, np.abs(squares - total**2 / n)
        mean = sums / n
        variances = np.array([variation / (n - 1), variation / n])
        sd = np.sqrt(variances)
        others = np.array([mean, n, *variances, *sd, sd[0] / n**0.5, 100 * sd[0] / mean])
        chances = np.vstack([self._agreement(rows, sums[None], n), self._agreement(rows, others)])
        chances[~(variation > 1e-12 * squares) & (chances >= 0)] = 1  # a repeat is no coincidence
        wholly = self._wholly(rows, chances)
        # A sum or a mean may stand beside other things, such as a year. Any cell could have agreed.
        partly = np.nanprod(np.minimum(chances[:2] * len(self.x), 1), axis=1)
        rarer = np.vstack([wholly[2:], np.where(partly < 0.01, partly, np.inf)])
        return np.minimum(wholly[:2].min(axis=0), _RARER * rarer.min(axis=0))

    def _agreement(self, rows: Ints, computed: Floats, terms: Floats | int = 0) -> Floats:
        """How likely ordinary cells are to agree this well with a statistic. NaN if they do not.

        A sum of so many ``terms`` also carries their rounding.
        """
        given = self.x[:, rows]
        digit, error = last_digit(given), np.abs(given - computed)
        rounding = np.minimum(self.unit * np.sqrt(terms), 1e-3 * np.abs(given))
        width = np.maximum(2 * error, np.where(terms, np.minimum(digit, self.unit), self.step))
        far = np.maximum(np.abs(given - self.centre) / self.spread, 1)
        ties = [
            column.searchsorted(values, "right") - column.searchsorted(values) - 2
            for column, values in zip(self.sample, given, strict=True)
        ]
        chance = (width / (2.5 * self.spread * far**2)).clip(
            np.divide(ties, self.sample.shape[1]), 1
        )
        return np.where(error <= 0.500001 * digit + rounding, chance, np.nan)

    def _wholly(self, rows: Ints, chances: Floats) -> Floats:
        """For each statistic and row: the chance that all its filled cells agree, if they do."""
        filled = self.filled[:, rows]
        agree = (np.isnan(chances) != filled).all(axis=1) & filled.any(axis=0)
        return np.where(agree, np.nanprod(chances, axis=1), np.inf)


def last_digit(values: Floats) -> Floats:
    """The place of each number's last digit that is written: 1, 0.1, 0.01 and so on."""
    digit = np.maximum(np.abs(values), 1e-9) * 1e-12
    for decimals in range(9, -1, -1):
        exact = np.abs(values.round(decimals) - values) <= 1e-12 * np.abs(values)
        digit = np.where(exact, 10.0**-decimals, digit)
    return digit
