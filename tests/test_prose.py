"""Numbers in the lessons' prose. Each check first finds its sentence."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.stats import binom, norm

import mmviz
from mmviz import BooleanRareWeak, GaussianRareWeak

from .notebooks import Shown, lesson, read, run


def says(number, *phrases):
    text = "\n".join(cell.source for cell in read(lesson(number)).cells)
    text = re.sub(r'"\n\s*"', "", text)  # a string that is wrapped over lines
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_the_surprise():
    says(1, "About 6%")
    assert Shown(1, "surprise").at("test", 1000) == approx(0.06, abs=0.005)


def test_the_dimension_that_figure_1_would_need():
    says(2, "about 69,000")
    model = BooleanRareWeak(69_000, 100, 0.2)
    assert approx(1, abs=0.01) == mmviz.assumptions(model, 100).A3


def test_sub_gaussian_norms():
    says(3, "\\approx 1.20", "\\sqrt{8/3} \\approx 1.63", "K_i = 16/3")
    assert np.exp(1 / 1.195**2) > 2 > np.exp(1 / 1.205**2)

    def moment(t):
        return quad(lambda x: np.exp(x**2 / t**2) * norm.pdf(x), -20, 20)[0]

    assert moment(1.625) > 2 > moment(1.635) and moment(np.sqrt(8 / 3)) == approx(2)
    assert quad(lambda x: np.exp(abs(x**2 - 1) * 3 / 16) * norm.pdf(x), -20, 20)[0] <= 2


def test_lemma_4_3s_examples():
    says(3, "30 cos 80° is above 5", "an error of 0.111 when the truth is 0.899")
    assert 30 * np.cos(np.radians(80)) > 5
    assert GaussianRareWeak(1, 1, 3, 0.1).risk([-1]) == approx(0.899, abs=5e-4)
    assert mmviz.certificate(3, 0.1) == approx(0.111, abs=5e-4)


def test_the_elementary_inequalities_in_the_proofs():
    says(3, "e^u \\le u + e^{u^2}")
    says(6, "e^{-u} \\le 1 - u + \\frac34u^2")
    says(7, "2c_1^2e^{1/8} < 4c_1^2")
    u = np.linspace(-1, 1, 2001)
    assert np.all(np.exp(20 * u) <= 20 * u + np.exp(400 * u**2) + 1e-12)
    assert np.all(np.exp(-u) <= 1 - u + 0.75 * u**2 + 1e-12)
    assert np.exp(1 / 8) < 2


def test_learning_with_an_unbounded_ratio():
    says(7, "about 0.065 against")
    runs = mmviz.simulate(BooleanRareWeak(300, 100, 0.2, 0.05), 100, 300)
    assert runs.mean_error == approx(0.065, abs=0.002) and runs.support_share.max() < 1


def test_the_cost_of_each_inequality():
    says(8, "It roughly doubles", "about a factor of 2", "at most a factor of 2", "\\le 1/256")
    model = GaussianRareWeak(10**6, 2000, 0.5, 0.03)
    few, many = (list(mmviz.margin_chain(model.draw(n)).values()) for n in (25, 100))
    assert many[0] / few[0] == approx(2, abs=0.2)
    assert many[0] / many[1] == approx(2, abs=0.3) and many[1] / many[2] <= 2
    assert 4 * 2**2 * (1 / 256 + 1 / 256) == 1 / 8


def test_figure_1():
    says(10, "from almost 0.1 to about 0.06")
    shown = Shown(10, "figure_1")
    assert 0.09 < shown.at("test", 100) < 0.1
    assert shown.at("test", 1000) == approx(0.06, abs=0.005)


@pytest.mark.parametrize(
    ("explorer", "phrase", "errors"),
    [
        ("figure_4", "about 0.41, 0.36 and 0.25", [0.41, 0.36, 0.25]),
        ("figure_4_continued", "about 0.40, 0.18 and 0.10", [0.40, 0.18, 0.10]),
    ],
)
def test_figure_4(explorer, phrase, errors):
    says(10, phrase)
    shown = Shown(10, explorer)
    assert [shown[f"β = {beta}"][-1] for beta in (0.5, 0.55, 0.65)] == approx(errors, abs=0.006)
    assert "500 draws" in shown.text


def test_no_experiment_in_the_paper_meets_a3():
    says(10, "None of the paper's settings meets (A.3)")
    sweeps = [sweep for figure in mmviz.PAPER_FIGURES.values() for sweep in figure.sweeps()]
    assert max(mmviz.assumptions(*point).A3 for sweep in sweeps for point in sweep.points) < 1


def test_double_descent():
    says(11, "0.13 at $p = 10$", "a little above 0.25 near $p = 35$", "0.16 at $p = 1000$")
    says(11, "0.28 at $p = 10^4$")
    curve = run(read(lesson(11)))[2]["whole_curve"](100, 10, 0.1, 0).finish()
    errors = dict(zip((m.p for m, _ in curve.points), np.fmax(*curve.values).mean(1), strict=True))
    assert [errors[p] for p in (10, 35, 1000, 10**4)] == approx(
        [0.13, 0.258, 0.16, 0.28], abs=0.008
    )


def test_the_crowd():
    says(12, "with $n = 100$", "Sweep(model, n=100,")
    says(12, "mean 25 and variance 75", "99.8% of the time", "almost three standard deviations")
    kept, reversed_ = np.ogrid[:76, :26]
    chances = binom.pmf(kept, 75, 0.75) * binom.pmf(reversed_, 25, 0.25)
    lead = 2 * (kept + reversed_) - 100
    assert ((chances * lead).sum(), (chances * (lead - 25) ** 2).sum()) == approx((25, 75))
    accuracy = (chances * (1 + np.sign(lead)) / 2).sum()
    assert accuracy == approx(0.998, abs=5e-4)
    assert Shown(12, "crowd")["accuracy"][3] == approx(accuracy)


def test_the_digits():
    says(13, "357 images", "about 0.2", "With 1,000 it is about 0.1", "30,000 it is about 0.3")
    variables = run(read(lesson(13)))[2]
    assert variables["X"].shape == (357, 8, 8)
    data = mmviz.Dataset(variables["X"], variables["y"])
    noisy, clean = (
        mmviz.sweep(mmviz.NoisyData(data, eta=eta), 100, extra=[0, 1000, 30_000], draws=150)
        for eta in (0.1, 0)
    )
    assert noisy.mean_error == approx([0.20, 0.105, 0.30], abs=0.012)
    assert clean.mean_error[0] < clean.mean_error[1]
