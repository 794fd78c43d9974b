"""What a user would write without mmviz."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

warnings.simplefilter("ignore", ConvergenceWarning)


def plain_sample(rng, n, p, s, gamma, eta):
    X = 2.0 * rng.integers(0, 2, (n, p), dtype=bool) - 1
    X[:, :s] = np.where(rng.random((n, s)) < 0.5 + gamma, 1, -1)
    clean = rng.choice([-1, 1], n)
    return X * clean[:, None], np.where(rng.random(n) < eta, -clean, clean)


def tuned_sample(rng, n, p, s, gamma, eta):
    """The same, in packed bits and bytes for as long as possible."""
    bits = np.unpackbits(rng.integers(0, 256, (n, -(-p // 8)), np.uint8), axis=1, count=p)
    bits[:, :s] = rng.random((n, s), np.float32) < 0.5 + gamma
    clean = rng.choice(np.int8([-1, 1]), n)
    X = (2 * bits.view(np.int8) - 1) * clean[:, None]
    return X.astype(float), np.where(rng.random(n) < eta, -clean, clean)


def svc(X, y, **options):
    return LinearSVC(loss="hinge", C=1e6, fit_intercept=False, **options).fit(X, y)


def error_of_one_draw(sample, rng, n, *model):
    return 1 - svc(*sample(rng, n, *model)).score(*sample(rng, 1000, *model))


def descent(X, y, steps, step_size):
    """The primal loop. Returns the losses at about 200 steps."""
    Z, v, kept = X * y[:, None], np.zeros(X.shape[1]), []
    for t in range(steps):
        losses = np.exp(-(Z @ v))
        v += step_size * (losses @ Z)
        if t % max(steps // 200, 1) == 0:
            kept.append(losses)
    return np.array(kept)
