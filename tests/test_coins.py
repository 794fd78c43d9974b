"""The Boolean model's test error, against enumeration and exact convolution."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from mmviz import BooleanRareWeak


def enumerated(model, w):
    x = np.array(list(itertools.product([-1, 1], repeat=model.p)))
    scores = np.round(x @ w / np.abs(w).max(), 12)
    return np.prod((1 + x * model.mu) / 2, axis=1) @ ((1 - np.sign(scores)) / 2)


def convolved(model, w):
    """Exact for integer weights."""
    law = np.ones(1)
    for weight, mean in zip(w, model.mu * np.sign(w), strict=True):
        gap = np.zeros(2 * abs(weight))
        law = np.append(law, gap) * (1 - mean) / 2 + np.append(gap, law) * (1 + mean) / 2
    return law[: len(law) // 2].sum() + law[len(law) // 2] / 2


@given(
    st.lists(st.sampled_from([0, 1, -1, 2, 0.1, 0.2, 0.3, 1e-6, 1e5]), min_size=1, max_size=10),
    st.floats(0, 0.499),
    st.data(),
)
def test_tiny_p_with_ties(w, gamma, data):
    model = BooleanRareWeak(len(w), data.draw(st.integers(0, len(w))), gamma)
    assert model.risk(w) == pytest.approx(enumerated(model, w) if any(w) else 0.5, abs=1e-4)


@pytest.mark.parametrize("gamma", [0.05, 0.3, 0.49])
@pytest.mark.parametrize("shape", ["normal", "cauchy", "near ties", "geometric"])
def test_sixteen_weights(shape, gamma):
    rng, model = np.random.default_rng(0), BooleanRareWeak(16, 9, gamma)
    for _ in range(3):
        w = {
            "normal": rng.normal(size=16),
            "cauchy": rng.standard_cauchy(16),
            "near ties": rng.choice([-1, 1], 16) + 1e-7 * rng.normal(size=16),
            "geometric": rng.choice([-1, 1], 16) * 0.6 ** np.arange(16),
        }[shape]
        assert model.risk(w) == pytest.approx(enumerated(model, w), abs=1e-3)


@pytest.mark.parametrize(("p", "s"), [(40, 10), (200, 200), (1000, 30)])
@pytest.mark.parametrize("shape", ["equal", "small", "spread", "two giants", "even and one odd"])
def test_lattices_and_lopsided_weights(p, s, shape):
    rng, model = np.random.default_rng(1), BooleanRareWeak(p, s, 0.1)
    w = {
        "equal": np.ones(p, int),
        "small": rng.integers(-2, 4, p),
        "spread": rng.integers(-60, 80, p),
        "two giants": np.append([20_000, -20_000], rng.integers(-9, 12, p - 2)),
        "even and one odd": np.append(1, 50 * rng.choice([-1, 1], p - 1)),
    }[shape]
    assert model.risk(w) == pytest.approx(convolved(model, w), abs=1e-3)


def test_a_faint_bias_decides_near_ties():
    # The signal breaks every tie among 100 equal weights, and those are perturbed too.
    w = np.append(1e-6, 1 + 1e-10 * np.random.default_rng(0).normal(size=100))
    wanted = binom.cdf(49, 100, 0.5) + binom.pmf(50, 100, 0.5) * 0.1
    assert BooleanRareWeak(101, 1, 0.4).risk(w) == pytest.approx(wanted, abs=1e-3)


@given(st.integers(2, 60), st.integers(2, 300), st.floats(0.01, 0.49), st.integers(0, 999))
def test_a_draws_fast_series_agrees_with_risk(n, p, gamma, seed):
    model = BooleanRareWeak(p, 1 + seed % p, gamma, 0.1)
    draw = model.draw(n, seed)
    a = draw.dual if draw.separable else np.ones(n)
    assert draw.risk(a) == pytest.approx(model.risk(a @ model.sample(n, seed).Z), abs=1e-3)
