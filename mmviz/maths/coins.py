"""P(S < 0) + ½P(S = 0) for S = Σ wⱼbⱼ, where the bⱼ = ±1 are independent with means `bias`.

This is a linear classifier's clean error on Boolean features.
"""

import math

import numpy as np
from scipy.special import gammaln, ndtr

from .checks import Array

TIE = 1e-13  # a sum this small, relative to ‖w‖, is rounding error


def below_zero(w: Array, bias: Array) -> float:
    """Within 10⁻³ for any weights: enumerate the heaviest, and smooth over the rest."""
    if not w.any():
        return 0.5
    order = np.argsort(-np.abs(w))[: np.count_nonzero(w)]
    w, bias = np.abs(w[order]) / np.abs(w).max(), (np.sign(w) * bias)[order]
    w /= np.linalg.norm(w)
    decided, sums, mass, used = _enumerate(w, bias)
    if used == len(w) or not sums.size:
        return decided + float(mass @ _step(sums))
    return min(max(decided + _invert(sums, mass, w[used:], bias[used:]), 0.0), 1.0)


def edgeworth(signal: Array, noise: Array, bias: float) -> float | None:
    """A fast series for weights in general position; None where a few of them dominate."""
    signal2, noise2, v = signal * signal, noise * noise, 1 - bias**2
    variance = v * float(signal @ signal) + float(noise @ noise)
    signal4, noise4 = v * float(signal2 @ signal2), float(noise2 @ noise2)
    if not signal4 + noise4 < 0.08 * variance**2:
        return None
    skew = -2 * bias * v * float(signal2 @ signal) / variance**1.5
    kurtosis = -2 * ((1 - 3 * bias**2) * signal4 + noise4) / variance**2
    if abs(skew) > 0.2:
        return None
    x = -bias * float(signal.sum()) / math.sqrt(variance)
    correction = (
        skew / 6 * (x**2 - 1)
        + kurtosis / 24 * (x**3 - 3 * x)
        + skew**2 / 72 * (x**5 - 10 * x**3 + 15 * x)
    )
    density = math.exp(-(x**2) / 2) / math.sqrt(2 * math.pi)
    return min(max(math.erfc(-x / math.sqrt(2)) / 2 - density * correction, 0.0), 1.0)


def binomial_law(count: int, chance: float) -> Array:
    """P(k successes) for k = 0, …, count."""
    k = np.arange(count + 1)
    if chance in (0, 1):
        return np.asarray(k == count * chance, dtype=float)
    ways = gammaln(count + 1) - gammaln(k + 1) - gammaln(count - k + 1)
    law: Array = np.exp(ways + k * math.log(chance) + (count - k) * math.log1p(-chance))
    return law


def _step(sums: Array) -> Array:
    return np.where(np.abs(sums) <= TIE, 0.5, sums < 0)


def _enumerate(w: Array, bias: Array) -> tuple[float, Array, Array, int]:
    """Expand the weights, heaviest first, setting aside sums whose sign the rest cannot change.

    Returns the last state with few open sums: the probability already below zero, the open
    sums, their probabilities, and the number of weights used.
    """
    mean = np.append(np.cumsum((w * bias)[::-1])[::-1], 0)
    reach = 5 * np.sqrt(np.append(np.cumsum((w**2)[::-1])[::-1], 0)) + TIE  # Hoeffding: 4·10⁻⁶
    ends = np.append(np.flatnonzero(-np.diff(w) > TIE / 100) + 1, len(w))
    state = decided, sums, mass, start = 0.0, np.zeros(1), np.ones(1), 0
    for end in ends:
        for b, count in zip(*np.unique(bias[start:end], return_counts=True), strict=True):
            law = binomial_law(count, (1 + b) / 2)
            heads = np.flatnonzero(law > 1e-12)
            if len(sums) * len(heads) > 1_000_000:
                return state
            sums = np.add.outer(sums, w[start] * (2 * heads - count)).ravel()
            _, first, group = np.unique(np.round(sums / TIE), True, True)
            sums, mass = sums[first], np.bincount(group, np.outer(mass, law[heads]).ravel())
        decided += float(mass[sums + mean[end] < -reach[end]].sum())
        undecided = np.abs(sums + mean[end]) <= reach[end]
        sums, mass, start = sums[undecided], mass[undecided], end
        if len(sums) <= 2 or end == len(w):
            state = decided, sums, mass, end
        if not 0 < len(sums) <= 2000:
            break
    return state


def _invert(sums: Array, mass: Array, w: Array, bias: Array) -> float:
    """Invert the characteristic function of S plus a sliver of Gaussian blur (Gil-Pelaez)."""
    norm = np.linalg.norm(w)
    blur = norm / 1000
    spacing = 2 * np.pi / (np.abs(sums + w @ bias).max() + 5 * norm)
    t = spacing * (np.arange(int(4 / blur / spacing)) + 0.5)
    phi = np.exp(1j * np.outer(t, sums)) @ mass * np.exp(-((blur * t) ** 2) / 2)
    start = 0
    while start < len(w) and t.size:
        end = start + max(4, 30_000 // len(t))
        angles = np.outer(w[start:end], t)
        phi *= (np.cos(angles) + 1j * bias[start:end, None] * np.sin(angles)).prod(axis=0)
        alive = np.abs(phi) * spacing * (1 / t + blur) > 2e-8  # |φ| only shrinks from here
        t, phi, start = t[alive], phi[alive], end
    blurred = mass.sum() / 2 - spacing / np.pi * (phi.imag / t).sum()
    # The blur moves the answer by at most ½E exp(−S²/2blur²), which the same φ gives.
    doubt = blur * spacing / math.sqrt(2 * math.pi) * phi.real.sum()
    if doubt < 8e-4:
        return float(blurred)
    # Sums crowd around zero. Sample the blur's effect, to a standard error of 2·10⁻⁴.
    rng, effects = np.random.default_rng(0), []
    batch = min(max(2_000_000 // len(w), 1), 20_000)
    for _ in range(math.ceil(doubt / 2 / 2e-4**2 / batch)):
        heads = rng.random((batch, len(w)), dtype=np.float32) < (1 + bias) / 2
        S = np.add.outer(2 * (heads @ w) - w.sum(), sums)
        effects.append(np.mean((_step(S) - ndtr(-S / blur)) @ mass))
    return float(blurred + np.mean(effects))
