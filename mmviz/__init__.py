"""Benign overfitting of the maximum-margin classifier, after Chatterji and Long.

This namespace holds the mathematics. Plots are in `mmviz.figures`, and the interactive
explorer is in `mmviz.widgets`.
"""

from .maths.classifiers import least_squares, logistic_limit
from .maths.dataset import Dataset, NoisyData
from .maths.descent import Path, descend, gradient_descent, safe_step_size
from .maths.draw import Draw
from .maths.experiments import FIGURE_4_CONTINUED, PAPER_FIGURES
from .maths.general import GaussianModel, ProductModel, random_rotation
from .maths.lemmas import Events, good_event, margin_chain
from .maths.margin import Fit, NotSeparableError, SolverError, max_margin
from .maths.model import Estimate, Model, Sample
from .maths.prediction import Prediction, predict, predicted_error
from .maths.rare_weak import BooleanRareWeak, GaussianRareWeak
from .maths.simulation import Runs, Sweep, average, refine, simulate, sweep
from .maths.theory import (
    Assumptions,
    assumptions,
    bound,
    certificate,
    large_p_c,
    log_factor,
    proof_c,
)

__all__ = [
    "FIGURE_4_CONTINUED",
    "PAPER_FIGURES",
    "Assumptions",
    "BooleanRareWeak",
    "Dataset",
    "Draw",
    "Estimate",
    "Events",
    "Fit",
    "GaussianModel",
    "GaussianRareWeak",
    "Model",
    "NoisyData",
    "NotSeparableError",
    "Path",
    "Prediction",
    "ProductModel",
    "Runs",
    "Sample",
    "SolverError",
    "Sweep",
    "assumptions",
    "average",
    "bound",
    "certificate",
    "descend",
    "good_event",
    "gradient_descent",
    "large_p_c",
    "least_squares",
    "log_factor",
    "logistic_limit",
    "margin_chain",
    "max_margin",
    "predict",
    "predicted_error",
    "proof_c",
    "random_rotation",
    "refine",
    "safe_step_size",
    "simulate",
    "sweep",
]
