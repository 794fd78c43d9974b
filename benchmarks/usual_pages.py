"""The pages that the dashboard is compared with."""

import ipywidgets
import numpy as np
import plotly.graph_objects as go


def four_figure_widgets():
    x = np.arange(50)
    return ipywidgets.HBox([go.FigureWidget(go.Scatter(x=x, y=x**k)) for k in range(4)])


def interact_dashboard():
    """The dashboard's first frame: one draw of the curve, and 300 steps of descent."""
    from . import usual

    @ipywidgets.interact(
        n=(2, 500), p=(2, 10_000), s=(1, 500), gamma=(0, 0.49, 0.01), eta=(0, 0.49, 0.01)
    )
    def draw(n=100, p=3000, s=100, gamma=0.2, eta=0.05):
        rng = np.random.default_rng(0)
        ps = np.array([35, 50, 70, 100, 160, 300, 700, 1700, 4000, 10_000])
        errors = [
            usual.error_of_one_draw(usual.tuned_sample, rng, n, each, min(s, each), gamma, eta)
            for each in ps
        ]
        bound = eta + np.exp(-((4 * gamma**2 * np.minimum(s, ps)) ** 2) / ps)
        losses = usual.descent(*usual.tuned_sample(rng, n, p, s, gamma, eta), 300, 1 / (n * p))
        curves = np.vstack([losses[::9], np.full(n, np.nan)])
        for traces in (
            [go.Scatter(x=ps, y=errors), go.Scatter(x=ps, y=bound)],
            [go.Scatter(y=losses.max(axis=1) / losses.min(axis=1))],
            [go.Scatter(x=np.tile(np.arange(len(curves)), n), y=curves.T.ravel())],
        ):
            go.Figure(traces, {"height": 200, "margin": {"t": 0, "b": 0}}).show()
