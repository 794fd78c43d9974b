"""How irrelevant features pay for a wrong label."""

import numpy as np

from ..maths.checks import Array
from .marks import axis, examples, line
from .panel import Figure


def margin_split(relevant: Array, irrelevant: Array, noisy: Array) -> Figure:
    """Each training margin, split into the part from the first s features and the rest."""
    low, high = min(relevant.min(), 0) - 0.3, max(relevant.max(), 1) + 0.3
    ends = np.array([low, high])
    marks = [line(ends, 1 - ends, "total margin = 1", "theorem", "dash", 1.5)]
    reading = (
        f"On average, a clean example gets {relevant[~noisy].mean():.2f} from the relevant features"
    )
    if noisy.any():
        reading += (
            f". A noisy one gets {relevant[noisy].mean():.2f} from them, and "
            f"{irrelevant[noisy].mean():.2f} from the irrelevant ones"
        )
    return Figure(
        "Where each training margin comes from",
        axis("margin from the s relevant features", low, high, zeroline=True),
        axis("margin from the rest"),
        marks + examples(relevant, irrelevant, noisy),
        reading.replace("-", "−") + ".",
    )
