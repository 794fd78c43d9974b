"""Every preset shows what its lesson says that it shows."""

import numpy as np
import pytest

from .notebooks import LESSONS, Shown, explorers, lesson

# (lesson, explorer): {preset: a phrase of its captions, or a check}. None is the opening setting.
EXPECTED = {
    (0, ""): {
        "Figure 1": "Benign overfitting",
        "Benign, all six events hold": "Benign overfitting",
        "(A.3) holds": lambda s: "(A.3) 200," in s.facts["C attained"],
        "Signal drowned": "Too little signal",
        "Harmful overfitting": "Harmful overfitting",
        "Ratio blows up": "grows without bound",
        "Not separable": "No hyperplane fits",
    },
    (1, "surprise"): {
        None: lambda s: s["test"].min() < 0.06 < 0.08 < s["test"][0] and not s["training"].any(),
        "Much more noise": lambda s: 0.2 < s["test"].min() < 0.27,
        "Break it: a faint signal": lambda s: s["test"].min() > 0.3 and not s["training"].any(),
    },
    (1, "corridor"): {None: "The maximum margin is", "Break it: flip some labels": "not separable"},
    (1, "score_split"): {
        None: lambda s: s.mark("noisy")["x"].max() < 0 and s["noisy"].min() > 1,
        "Break it: no irrelevant features": lambda s: "error is 0.18" in s.text,
    },
    (2, "assumptions"): {
        "All four hold": "All four hold",
        "Break it: too much signal": "The weakest is (A.3), with C = 0.04. It fails",
    },
    (2, "coupling"): {None: "averages −0.88‖μ‖²", "Break it: an adversary": "averages −1.82‖μ‖²"},
    (2, "adversary"): {
        None: lambda s: np.all(s["confident"] > s["random"]),
        "An error just below η": lambda s: 0.095 < s.at("boundary", 1000) < 0.1,
    },
    (3, "hoeffding"): {None: "stays under", "Break it: lopsided coins": "crosses the curve"},
    (3, "bernstein"): {
        None: "guess fails",
        "Many terms": "holds this far out",
        "Break it: few terms": lambda s: s["exact"][-1] > 1e6 * s["Gaussian"][-1],
    },
    (3, "score"): {
        None: "The lemma holds",
        "Break it: turn w around": "The error is 0.899 and the formula gives 0.111",
    },
    (4, "lengths"): {None: "(2) holds", "Break it: ‖μ‖² above p": "(2) fails"},
    (4, "gram"): {
        None: "(3) holds",
        "Nearly diagonal": lambda s: np.abs(np.triu(s.mark("z")["z"], 1)).max() < 0.01,
        "Break it: two dimensions": "(3) fails",
    },
    (4, "clean_signal"): {None: "(4) holds", "Break it: ‖μ‖² = log(n/δ)": "(4) fails"},
    (4, "noisy_signal"): {
        "An adversary": lambda s: "(5) holds" in s.text and s["noisy"].mean() < -1.1,
        "Break it: an adversary and a weak signal": "(5) fails",
    },
    (5, "flips"): {"Break it: ten examples": lambda s: abs(s["(6) fails"].sum() - 1 / 3) < 0.03},
    (5, "dominance"): {
        None: "wins in 100 of 100",
        "Break it: 300 dimensions": lambda s: "yet the data" in s.text and s["noisy"].min() > 1,
    },
    (5, "lamps"): {
        None: "together in 100%",
        "All hold, little is learnt": lambda s: all(s.lamps) and "error of 0.42" in s.text,
        "Break (2)": lambda s: not s.lamps[0],
        "Break (3)": lambda s: not s.lamps[1],
        "Break (4) and (5)": lambda s: not s.lamps[2] and not s.lamps[3],
        "Break (6)": lambda s: not s.lamps[4],
        "Break (7)": lambda s: not s.lamps[5],
    },
    (6, "loss_curve"): {
        None: "falls steadily",
        "Break it: a long step": lambda s: s["exponential"].max() > 100,
    },
    (6, "direction"): {
        None: lambda s: max(s["exponential"][-1], s["logistic"][-1]) < 0.2,
        "Very slow": lambda s: s["exponential"][-1] > 1,
        "Break it: not separable": lambda s: (
            np.ptp(s["exponential"][-5:]) < 1e-3 < abs(s["exponential"][-1] - s["logistic"][-1])
        ),
    },
    (7, "ratio"): {
        None: lambda s: s["largest"].max() < 16,
        "Almost half the labels flipped": lambda s: s["largest"].max() < 16,
        "Break it: 300 dimensions": "grows without bound",
    },
    (7, "induction"): {None: "proves that it does", "Break it: a smaller p": "shrinks anyway"},
    (8, "growth"): {
        None: "within the proof's limit",
        "Too noisy for step 1": lambda s: (
            "too much" in s.text and s["gradient d"][-1] > s["Lemma"][-1]
        ),
        "Break it: η near ½": lambda s: s["gradient d"][-1] < 0,
    },
    (8, "chain"): {
        None: "a factor of 9.8, and √n = 10.0. Every step holds",
        "Four times the examples": "a factor of 18.4, and √n = 20.0",
        "Break it: too noisy": "fails on this draw",
    },
    (9, "error_curve"): {
        None: lambda s: "Benign" in s.text and "is 0.102" in s.text and s["simulated"][-1] > 0.3,
        "The size of the paper's experiments": "vacuous, above 1",
        "Break it: the large-p c": "lies below them at p = 20 to 300",
    },
    (9, "threshold"): {
        None: lambda s: s["simulated"][-1] < s["bound"][-1] < 0.101,
        "At the threshold": lambda s: (
            np.ptp(s["simulated"][-4:]) < 0.01 and s["simulated"][-1] > 0.3
        ),
        "Break it: below the threshold": lambda s: s["simulated"][-1] > 0.48,
    },
    (9, "growing_n"): {
        None: lambda s: np.all(np.diff(s["bound"]) < 0),
        "The bound fails to notice": lambda s: (
            np.all(np.diff(s["bound"]) > 0) and s["simulated"][-1] < 0.101 < s["simulated"][0]
        ),
        "Break it: ρ far above 2λ": lambda s: s["simulated"][-1] > s["simulated"][0] + 0.02,
    },
    (10, "figure_1"): {"Break it: no label noise": lambda s: np.all(np.diff(s["test"]) > 0)},
    (11, "diagram"): {
        "Benign without (A.3)": lambda s: s.facts["simulated error"].startswith("0.100"),
        "Inside the assumptions, little is learnt": lambda s: "0.42" in s.facts["simulated error"],
        "The peak": "peaks at p = 35",
        "Break it: two examples": lambda s: (
            float(s.facts["simulated error"][:5]) > float(s.facts["predicted error"]) + 0.04
        ),
    },
    (12, "five"): {
        None: lambda s: np.all(s["one step"] < s["maximum"] + 0.003),
        "Break it: heavy noise": lambda s: (
            s.at("least", 100) > s.at("maximum", 100) > s.at("one step", 100) + 0.1
        ),
    },
    (12, "support_vectors"): {
        None: lambda s: "From p = 2,000" in s.text and "angle is 0.0°" in s.text,
        "Break it: a very strong signal": "From p = 10,000",
    },
    (12, "crowd"): {
        None: "is 60° from",
        "Break it: weak experts": lambda s: s["accuracy"][3] < 0.7,
    },
    (13, "data"): {
        "No added features": lambda s: float(s.facts["held-out error"][:5]) > 0.15,
        "Too many": lambda s: (
            s["largest"][-1] < 1.5 and float(s.facts["held-out error"][:5]) > 0.25
        ),
    },
}
CASES = [(*key, preset) for key, presets in EXPECTED.items() for preset in presets]


@pytest.mark.parametrize(("number", "explorer", "preset"), CASES)
def test_preset(number, explorer, preset):
    shown, expected = Shown(number, explorer, preset), EXPECTED[number, explorer][preset]
    assert expected(shown) if callable(expected) else expected in shown.text, shown.text


def test_no_preset_goes_unchecked():
    for number in range(len(LESSONS) + 1):
        for name, explorer in explorers(lesson(number)).items():
            assert {(number, name, preset) for preset in explorer.presets} <= set(CASES)
