"""One training set, seen through its inner products."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .checks import Array
from .margin import NotSeparableError, solve_dual

if TYPE_CHECKING:
    from .model import Model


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

    def __init__(self, model: Model, cloud: Cloud, noisy: Array):
        self.model, self.noisy, self.n = model, noisy, len(noisy)
        self._cloud, self._signs = cloud, np.where(noisy, -1.0, 1.0)
        self.K: Array = cloud.gram * self._signs
        self.K *= self._signs[:, None]
        self.mu_z: Array = cloud.along_mu * self._signs

    @cached_property
    def _dual(self) -> Array | None:
        try:
            return solve_dual(
                self.K, self.model.p, lambda: self._cloud.rows() * self._signs[:, None]
            )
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

    def train_error(self, coefficients: Array) -> float:
        """The share of training labels that w gets wrong; a tie is half an error."""
        return (1 - float(np.sign(self.K @ coefficients).sum()) / self.n) / 2
