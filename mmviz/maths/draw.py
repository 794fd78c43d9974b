"""One training set, seen through its inner products."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from . import checks
from .checks import Array
from .margin import NotSeparableError, solve_dual
from .source import Source

MAX_N = 10_000  # for an n×n Gram matrix


class Population(ABC):
    """Anything that training sets can be drawn from: a model, or a data set."""

    p: int
    eta: float
    sweepable: ClassVar[tuple[str, ...]] = ("eta",)

    def draw(self, n: int, seed: int = 0, index: int = 0) -> Draw:
        """Draw n examples as inner products: draw number `index` of `simulate` with this seed."""
        self.check_size(checks.whole("n", n, 1, MAX_N))
        return self.draw_from(Source(n, seed, index))

    @abstractmethod
    def draw_from(self, source: Source) -> Draw:
        """Like `draw`, reusing the work that `source` has kept from neighbouring settings."""

    @abstractmethod
    def check_size(self, n: int) -> None:
        """Refuse a draw of n examples that cannot be made."""


@dataclass(frozen=True, eq=False)
class Cloud:
    """The points ỹₖxₖ, which label noise does not touch."""

    gram: Array
    along_mu: Array
    rows: Callable[[], Array]
    risk: Callable[[Array], float]  # of the classifier with these coefficients on the points


class Draw:
    """A training set as the proof sees it: only inner products among μ and the zₖ = yₖxₖ.

    A classifier is given by its coefficients a, with w = Σ aₖzₖ.

    Attributes
    ----------
    K : shape (n, n), the Gram matrix zᵢ·zⱼ
    mu_z : shape (n,), the values μ·zₖ
    noisy : shape (n,), True where the label was flipped
    """

    def __init__(self, model: Any, cloud: Cloud, noisy: Array):
        self.model, self.noisy, self.n = model, noisy, len(noisy)
        self._cloud, self._signs = cloud, np.where(noisy, -1.0, 1.0)
        self.K: Array = cloud.gram * self._signs
        self.K *= self._signs[:, None]
        self.mu_z: Array = cloud.along_mu * self._signs

    @property
    def Z(self) -> Array:
        """The rows zₖ in some orthonormal coordinates, which need not be the features."""
        return np.asarray(self._cloud.rows() * self._signs[:, None])

    @cached_property
    def _dual(self) -> Array | None:
        try:
            return solve_dual(self.K, self.model.p, lambda: self.Z)
        except NotSeparableError:
            return None

    @property
    def separable(self) -> bool:
        return self._dual is not None

    @property
    def dual(self) -> Array:
        """The maximum-margin classifier's coefficients. Raises `NotSeparableError`."""
        if self._dual is None:
            raise NotSeparableError("this draw is not separable, so it has no maximum margin")
        return self._dual

    def norm(self, coefficients: Array) -> float:
        """‖w‖."""
        return float(np.sqrt(max(coefficients @ self.K @ coefficients, 0)))

    def theta(self, coefficients: Array) -> float:
        """The normalised margin θ = μ·w/‖w‖; 0 for w = 0."""
        norm = self.norm(coefficients)
        return float(self.mu_z @ coefficients) / norm if norm else 0.0

    def risk(self, coefficients: Array) -> float:
        """The test error of w."""
        return self._cloud.risk(coefficients * self._signs)

    def angle(self, first: Array, second: Array) -> Any:
        """The angle in degrees between two classifiers. `first` may hold one in each row."""
        first = first / np.sqrt(((first @ self.K) * first).sum(axis=-1, keepdims=True))
        gap = first - second / self.norm(second)  # more accurate than a cosine near 1
        chord = np.sqrt(((gap @ self.K) * gap).sum(axis=-1).clip(0, 4))
        return np.degrees(2 * np.arcsin(chord / 2))
