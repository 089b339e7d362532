"""How great a coincidence it is that a row's numbers are a statistic of other rows."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from regkit.arrays import Floats, Ints, Mask
from regkit.tables.columns import sample_of

_SAMPLE = 60
_HALF = 0.500001  # of the last digit, by which a rounded number may be off


class Numbers:
    """A table's numeric columns, one to a row of ``x``."""

    def __init__(self, x: Floats) -> None:
        self.x, some = x, x[:, sample_of(np.arange(x.shape[1]), _SAMPLE)]
        self.centre, self.unit = np.nan_to_num(_quantiles([some, _last_digit(some)], [0.5]))
        self.rounding = _HALF * np.minimum(self.unit, 1)
        # Numbers in even steps, such as doses, fit each other's statistics all too easily.
        self.uneven = ~np.isclose(np.diff(x[:, -_SAMPLE:], 2), 0).all(axis=1, keepdims=True)
        # The count, sum and sum of squares above each row: a block's are a difference of these.
        self.running = np.zeros((3, len(x), x.shape[1] + 1))
        counts, sums, squares = self.running[..., 1:]
        np.subtract(x, self.centre, out=sums, where=np.isfinite(x))
        counts[:], squares[:] = np.isfinite(x), sums**2
        self.running.cumsum(axis=-1, out=self.running)

    def chances(self, rows: Ints, cases: Mask, usual: Floats, *, ranks: bool) -> Floats:
        """How likely a case is to fit as well as each row: a sum or mean, and another statistic."""
        given = self.x[:, rows]
        statistics, n, varied = self._statistics(rows, cases, ranks=ranks)
        error, digit = np.abs(given - statistics), _last_digit(given)
        agrees = error <= _HALF * np.minimum(digit, 1)
        # A sum also carries the rounding of its terms.
        agrees[0] |= error[0] <= np.minimum(self.unit * np.sqrt(n), 1e-3 * np.abs(given))
        # A quarter of the cases lie within the first quartile of these distances.
        distances = np.abs(given[..., None] - usual[:, None])
        density = 0.25 / (2 * _quantiles(distances, [0.25])[..., 0])
        ties = ((distances == 0).sum(axis=-1) - 1) / usual.shape[1]
        cells = density * np.maximum(2 * error, np.minimum(digit, self.unit))
        cells = np.where(varied & self.uneven, cells.clip(ties, 1), 1)  # a repeat is no surprise
        wholly = np.where(np.isnan(given), 1, np.where(agrees, cells, np.inf)).prod(axis=-2)
        # A sum or a mean may stand beside other things, such as a year. Any cell could have agreed.
        partly = np.where(agrees, np.minimum(cells * len(given), 1), 1)[:2].prod(axis=-2)
        others = np.vstack([wholly[2:], np.where(partly < 0.01, partly, np.inf)])
        chances = [wholly[:2].min(axis=(0, 1)), others.min(axis=(0, 1))]
        return np.where(np.isnan(given).all(axis=0), np.inf, chances)

    def _statistics(self, rows: Ints, cases: Mask, *, ranks: bool) -> tuple[Floats, Floats, Mask]:
        """Of the cases above each row, those below, and all. Also their count, and if they vary."""
        starts, ends = np.flatnonzero(np.diff(cases, prepend=False, append=False)).reshape(-1, 2).T
        blocks, k = self.running[..., ends] - self.running[..., starts], starts.searchsorted(rows)
        above, below = (blocks.take(each, axis=-1, mode="clip") for each in (k - 1, k))
        n, total, squares = np.stack([above, below, 0 * above + blocks.sum(-1)[..., None]], axis=1)
        sums, variation = total + n * self.centre, np.abs(squares - total**2 / n)
        variances = np.array([variation / (n - 1), variation / n])
        sd = np.sqrt(variances)
        sem, cv = sd[0] / np.sqrt(n), 100 * sd[0] / (sums / n)
        # Half of the sum is the grand total, while the subtotals are still in.
        statistics = [sums, sums / n, sums / 2, n, *variances, *sd, sem, 1.96 * sem, cv]
        if ranks:
            five = _quantiles(self.x[:, cases], [0, 0.25, 0.5, 0.75, 1]).T[..., None]
            statistics += [*five, five[-1] - five[0]]
        return np.array(np.broadcast_arrays(*statistics)), n, variation > 1e-12 * squares

    def oddities(self, rows: Ints, usual: Floats) -> tuple[Mask, Ints, Mask]:
        """Of each row: has it more decimals than the cases, how many far-out numbers, more gaps?"""
        given = self.x[:, rows]
        low, high = _quantiles(usual, [0, 1]).T[..., None]
        known = np.isfinite(usual).sum(axis=1, keepdims=True) > 3
        finer = known & (_last_digit(given) < np.minimum(_quantiles(_last_digit(usual), [0]), 1))
        reach = (high - low + self.unit) * (1 + 2 / usual.shape[1])
        far_out = (known & (np.abs(given - (low + high) / 2) > reach)).sum(axis=0)
        gaps = np.isnan(given).sum(axis=0) > np.isnan(usual).sum(axis=0).max()
        return finer.any(axis=0), far_out, gaps & known.any()

    def opens_with_full_marks(self, usual: Floats, share: float, *, worded: bool) -> bool:
        """Whether the first row beats a share of the cases, with a hint or round numbers."""
        filled = np.isfinite(self.x[:, 0])
        given, usual = self.x[filled, :1], usual[filled]
        rounder = (given % 5 == 0).all() and (usual % 5 > 0).any(axis=1).sum() > 1
        return bool(
            (worded or rounder) and filled.any() and (given >= _quantiles(usual, [share])).all()
        )

    def margin(self, groups: Ints, cases: Mask) -> tuple[float, Ints]:
        """The group most like the others' sum, as "both sexes" is: the chance, and its rows."""
        sums = np.array([np.bincount(groups, x) for x in np.nan_to_num(self.x * cases)])
        rest, sizes = sums.sum(axis=1, keepdims=True) - sums, np.bincount(groups, cases)
        error, expected = np.abs(sums - rest), rest * sizes / (cases.sum() - sizes)
        cells = len(sums) * np.maximum(2 * error, self.unit) / (8 * np.abs(rest - expected))
        agrees = (error < 1e-3 * rest) & (expected < 0.6 * rest)  # two halves are no such thing
        chances = np.where(agrees, np.minimum(cells, 1), 1).prod(axis=0)
        return chances.min(), np.flatnonzero(cases & (groups == chances.argmin()))

    def sums_and_means(self, cases: Mask) -> Iterator[Iterable[int]]:
        """Whatever their labels: rows that may be the sum or mean of the rest, or of a block."""
        x = np.where(cases, self.x, np.nan)
        for statistic in (np.nansum(x, axis=1) / 2, np.nanmean(x, axis=1)):
            yield [(np.abs(x - statistic[:, None]) <= self.rounding).sum(axis=0).argmax()]
        for order, mean in product((1, -1), (False, True)):
            yield self._block_ends(cases, order, mean=mean)

    def _block_ends(self, cases: Mask, order: int, *, mean: bool) -> Iterator[int]:
        """Reading down or up: each row that is the sum, or mean, of those since the last such."""
        x, rows, start, reach = self.x[:3, ::order], range(len(cases))[::order], 0, 300
        while start < len(rows) and reach < 100_000:
            given = x[:, start : start + reach]
            before = np.nancumsum(given, axis=1) - np.nan_to_num(given)
            before /= np.arange(given.shape[1]) if mean else 1
            closes = ~(np.abs(given - before) > self.rounding[:3]).any(axis=0)
            closes &= (given * before > 0).any(axis=0)
            if (closes := closes | ~cases[::order][start : start + reach]).any():
                start, reach = start + int(closes.argmax()) + 1, 300
                yield rows[start - 1]
            else:
                reach *= 300  # most blocks are short

    def usual(self, cases: Mask) -> Floats:
        """Some of the cases, to show what an ordinary number looks like."""
        return self.x[:, sample_of(np.flatnonzero(cases), _SAMPLE)]


def _last_digit(values: Floats) -> Floats:
    """The place of each number's last digit other than 0: 100 for 1200, and 0.01 for 0.25."""
    places = 10.0 ** np.arange(3, -13, -1)
    ratios = values[..., None] / places
    exact = np.abs(ratios - ratios.round()) <= 1e-12 * np.abs(ratios)
    return np.where(exact.any(axis=-1), places[exact.argmax(axis=-1)], places[-1] + 0 * values)


def _quantiles(values: Floats | list[Floats], shares: list[float]) -> Floats:
    """Along the last axis, as ``np.nanquantile``, which is too slow for many short rows."""
    ordered = np.sort(values)  # a gap comes last
    places = np.multiply(shares, np.isfinite(ordered).sum(axis=-1, keepdims=True) - 1)
    low, high = (np.take_along_axis(ordered, (places + up).astype(int), -1) for up in (0, 0.999))
    return low + places % 1 * (high - low)
