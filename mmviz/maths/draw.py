"""One training set, seen through its inner products."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from . import checks
from .checks import Array
from .margin import NotSeparableError, least_distance, pivot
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


class Cloud(NamedTuple):
    """The points ỹₖxₖ, which label noise does not touch."""

    gram: Array
    along_mu: Array
    rows: Callable[[], Array]  # in any orthonormal coordinates
    risk: Callable[[Array], float]  # of a w in those coordinates
    # The same from w's coefficients on the points, where that is quicker than forming the rows.
    quick_risk: Callable[[Array], float | None] = lambda coefficients: None


class Draw:
    """A training set as the proof sees it: only inner products among μ and the zₖ = yₖxₖ.

    A classifier is given by its coefficients a, with w = Σ aₖzₖ.

    Attributes
    ----------
    n : the number of examples
    noisy : shape (n,), True where the label was flipped
    mu_z : shape (n,), the values μ·zₖ
    """

    def __init__(self, model: Any, cloud: Cloud, noisy: Array):
        self.model, self.noisy, self.n = model, noisy, len(noisy)
        self._cloud, self._signs = cloud, 1.0 - 2.0 * noisy
        self.mu_z: Array = cloud.along_mu * self._signs

    @cached_property
    def K(self) -> Array:
        """The Gram matrix zᵢ·zⱼ, shape (n, n)."""
        return np.asarray(self._cloud.gram * np.outer(self._signs, self._signs))

    @property
    def Z(self) -> Array:
        """The rows zₖ in some orthonormal coordinates, which need not be the features."""
        return np.asarray(self._cloud.rows() * self._signs[:, None])

    @cached_property
    def _solution(self) -> tuple[Array | None, Array | None]:
        """The dual weights, and w itself where the Gram matrix was not enough."""
        signed = pivot(self._cloud.gram, self._signs) if self.n <= self.model.p else None
        if signed is not None:
            return np.abs(signed), None
        try:
            fit = least_distance(self.Z)
        except NotSeparableError:
            return None, None
        return fit.dual, fit.w

    @property
    def separable(self) -> bool:
        return self._solution[0] is not None

    @property
    def dual(self) -> Array:
        """The maximum-margin classifier's coefficients. Raises `NotSeparableError`."""
        if (dual := self._solution[0]) is None:
            raise NotSeparableError("this draw is not separable, so it has no maximum margin")
        return dual

    @property
    def test_error(self) -> float:
        """The maximum-margin classifier's test error; NaN if the draw is not separable."""
        dual, w = self._solution
        return math.nan if dual is None else self._risk(dual * self._signs, w)

    @property
    def train_error(self) -> float:
        """The share of training labels that it gets wrong; NaN if the draw is not separable."""
        dual, w = self._solution
        if dual is None:
            return math.nan
        cloud = self._cloud
        scores = cloud.gram.dot(dual * self._signs) if w is None else cloud.rows() @ w
        return np.count_nonzero(scores * self._signs <= 0) / self.n

    def risk(self, coefficients: Array) -> float:
        """The test error of any w."""
        return self._risk(checks.shaped("coefficients", coefficients, (self.n,)) * self._signs)

    def _risk(self, on_cloud: Array, w: Array | None = None) -> float:
        cloud = self._cloud
        if (quick := cloud.quick_risk(on_cloud)) is not None:
            return quick
        return cloud.risk(on_cloud @ cloud.rows() if w is None else w)

    def norm(self, coefficients: Array) -> float:
        """‖w‖."""
        return float(np.sqrt(max(coefficients @ self.K @ coefficients, 0)))

    def theta(self, coefficients: Array) -> float:
        """The normalised margin θ = μ·w/‖w‖; 0 for w = 0."""
        norm = self.norm(coefficients)
        return float(self.mu_z @ coefficients) / norm if norm else 0.0

    def angle(self, first: Array, second: Array) -> Any:
        """The angle in degrees between two classifiers. `first` may hold one in each row."""
        first = first / np.sqrt(((first @ self.K) * first).sum(axis=-1, keepdims=True))
        gap = first - second / self.norm(second)  # more accurate than a cosine near 1
        chord = np.sqrt(((gap @ self.K) * gap).sum(axis=-1).clip(0, 4))
        return np.degrees(2 * np.arcsin(chord / 2))
