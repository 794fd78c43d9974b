import nbformat
import numpy as np
import pytest

from docs.solutions.student_copy import SOLUTIONS, student_copy
from mmviz.homework import verdict

from .notebooks import read, run


def test_the_solutions_pass():
    assert run(nbformat.read(SOLUTIONS, 4))[1].count("✓") == 6


def test_the_students_copy_is_current_and_holds_no_answers():
    assert read("homework") == student_copy(), "run docs/solutions/student_copy.py"
    assert "Solution" not in str(read("homework"))
    assert run(read("homework"))[1].count("not attempted") == 6


def descent_on_the_mean(Z, alpha, steps):
    v = np.zeros(Z.shape[1])
    for _ in range(steps):
        v += alpha * np.exp(-Z @ v) @ Z / len(Z)
    return np.exp(np.ptp(Z @ v))


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (1, lambda mu, w, eta: eta + np.exp(-((mu @ w) ** 2) / (w @ w) / 2)),
        (1, lambda mu, w, eta: eta + np.exp(-(max(mu @ w, 0) ** 2) / 2)),
        (2, lambda m, n, delta: np.sqrt(2 * m * np.log(n / delta))),
        (2, lambda m, n, delta: None),
        (3, lambda n, c1, Delta: n * c1**2 * Delta),
        (4, descent_on_the_mean),
        (5, lambda A: 1 / (4 * A)),
        (6, lambda: (3000, 100, 0.05)),
        (6, lambda: (10**6, 4000, 0.5)),
    ],
)
def test_a_plausible_wrong_answer_is_rejected(exercise, answer):
    assert "✗" in verdict(exercise, answer)
