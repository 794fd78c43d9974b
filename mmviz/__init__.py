"""Benign overfitting of the maximum-margin classifier, after Chatterji and Long.

This namespace holds the mathematics. Plots are in `mmviz.figures`, and the interactive
explorer is in `mmviz.widgets`.
"""

from .maths.descent import Path, descend, gradient_descent, safe_step_size
from .maths.draw import Draw
from .maths.general import GaussianModel, ProductModel, random_rotation
from .maths.margin import Fit, NotSeparableError, SolverError, max_margin
from .maths.model import Estimate, Model, Sample
from .maths.prediction import Prediction, predict, predicted_error
from .maths.rare_weak import BooleanRareWeak, GaussianRareWeak
from .maths.simulation import Runs, Sweep, average, simulate, sweep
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
    "Assumptions",
    "BooleanRareWeak",
    "Draw",
    "Estimate",
    "Fit",
    "GaussianModel",
    "GaussianRareWeak",
    "Model",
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
    "gradient_descent",
    "large_p_c",
    "log_factor",
    "max_margin",
    "predict",
    "predicted_error",
    "proof_c",
    "random_rotation",
    "safe_step_size",
    "simulate",
    "sweep",
]
