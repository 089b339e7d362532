"""What a residual costs, as a function of u, the residual over the scale (chapter 11).

ρ(u) is the cost, ψ(u) = ρ′(u) is how hard the row pulls on the line, and w(u) = ψ(u)/u is the
weight with which least squares would pull as hard.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from regkit.arrays import Floats


class Loss(ABC):
    """ρ, and with it ψ = ρ′, w = ψ/u and the slope ψ′."""

    @abstractmethod
    def rho(self, u: Floats) -> Floats: ...

    @abstractmethod
    def weight(self, u: Floats) -> Floats: ...

    @abstractmethod
    def psi_slope(self, u: Floats) -> Floats: ...

    def psi(self, u: Floats) -> Floats:
        return u * self.weight(u)

    def efficiency(self) -> float:
        """The variance of least squares over this loss's, with normal errors: (Eψ′)²/Eψ²."""
        psi = self.psi(_NORMAL_GRID)
        return _normal_mean(_NORMAL_GRID * psi) ** 2 / _normal_mean(psi**2)  # Eψ′ = E(uψ)

    def r_squared_factor(self) -> float:
        """Ew/E(uψ), by which weighting understates the variance of normal errors."""
        weights = self.weight(_NORMAL_GRID)
        return _normal_mean(weights) / _normal_mean(weights * _NORMAL_GRID**2)


_NORMAL_GRID = (np.arange(1600) + 0.5) / 200


def _normal_mean(values: Floats) -> float:
    """The mean of an even function of a standard normal variable, from its values on the grid."""
    return float(np.average(values, weights=np.exp(-(_NORMAL_GRID**2) / 2)))


@dataclass(frozen=True)
class Huber(Loss):
    """Squares out to k, and straight lines beyond: w = min(1, k/|u|), so the pull is capped."""

    k: float = 1.345

    def rho(self, u: Floats) -> Floats:
        capped = np.minimum(np.abs(u), self.k)
        return capped * (np.abs(u) - capped / 2)

    def weight(self, u: Floats) -> Floats:
        return self.k / np.maximum(np.abs(u), self.k)

    def psi_slope(self, u: Floats) -> Floats:
        return 1.0 * (np.abs(u) <= self.k)


@dataclass(frozen=True)
class Hampel(Loss):
    """The pull rises until a, is level until b, and falls to nothing at c."""

    a: float = 2
    b: float = 4
    c: float = 8

    def rho(self, u: Floats) -> Floats:
        falling = np.clip(np.abs(u), self.b, self.c) - self.b
        tail = self.a * falling * (1 - falling / (2 * (self.c - self.b)))
        return Huber(self.a).rho(np.clip(u, -self.b, self.b)) + tail

    def weight(self, u: Floats) -> Floats:
        return Huber(self.a).weight(u) * np.clip((self.c - np.abs(u)) / (self.c - self.b), 0, 1)

    def psi_slope(self, u: Floats) -> Floats:
        falling = (self.b < np.abs(u)) & (np.abs(u) <= self.c)
        return Huber(self.a).psi_slope(u) - falling * self.a / (self.c - self.b)


@dataclass(frozen=True)
class Bisquare(Loss):
    """Tukey's biweight, w = (1 - (u/c)²)²: the pull fades, and beyond c there is none."""

    c: float = 4.685

    def closeness(self, u: Floats) -> Floats:
        """1 - (u/c)², or 0 beyond c."""
        return np.maximum(1 - u * u * self.c**-2, 0)

    def rho(self, u: Floats) -> Floats:
        return self.c**2 / 6 * (1 - self.closeness(u) ** 3)

    def weight(self, u: Floats) -> Floats:
        return self.closeness(u) ** 2

    def psi_slope(self, u: Floats) -> Floats:
        closeness = self.closeness(u)
        return closeness * (5 * closeness - 4)


@dataclass(frozen=True)
class Lp(Loss):
    """ρ = |u|^power/power: 2 is least squares, and 1 least absolute deviations."""

    power: float = 1.5

    def rho(self, u: Floats) -> Floats:
        return np.abs(u) ** self.power / self.power

    def weight(self, u: Floats) -> Floats:
        return np.maximum(np.abs(u), 1e-10) ** (self.power - 2)

    def psi_slope(self, u: Floats) -> Floats:
        return (self.power - 1) * self.weight(u)


S_LOSS = Bisquare(1.54764)  # with normal errors its mean cost is half its greatest
