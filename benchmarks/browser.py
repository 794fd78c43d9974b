"""Key press to repaint, and address to first chart, in headless Chromium."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import nbformat

from tests.browser.harness import BIN, PAINTED, chromium, run_in_lab, serving, settle
from tests.notebooks import LESSONS, ROOT

from .timing import HEADER, Row, cost, duration, speedup

# Resolves, with the milliseconds since the key press, in the frame after the picture is ready.
STOPWATCH = """(ready) => {
    const stale = new Set(document.querySelectorAll(".js-plotly-plot"));
    const conditions = {
        complete: (explorer) => explorer.dataset.state !== "waiting",
        first: (explorer, painted) => painted,
        replaced: () => [...document.querySelectorAll(".js-plotly-plot:has(.trace)")]
            .filter((plot) => !stale.has(plot)).length === 3,
    };
    window.stopwatch = new Promise((resolve) => addEventListener("keydown", (key) => {
        const explorer = key.target.closest(".mm-explorer");
        let painted = false;
        const plot = explorer?.querySelector(".mm-plot");
        if (ready === "first") plot.once("plotly_react", () => (painted = true));
        const poll = () => conditions[ready](explorer, painted)
            ? setTimeout(() => resolve(performance.now() - key.timeStamp))
            : requestAnimationFrame(poll);
        requestAnimationFrame(poll);
    }, { once: true, capture: true }));
}"""


def press(page, slider, key, ready="complete") -> float:
    slider.focus()
    page.evaluate(STOPWATCH, ready)
    page.keyboard.press(key)
    return page.evaluate("stopwatch") / 1000


def repaint(page, slider, ready="complete", presses=10) -> float:
    """The median of presses to and fro. Each lands while the last one's curve is refining."""
    slider.scroll_into_view_if_needed()
    keys, times = ["ArrowLeft", "ArrowRight"], []
    if slider.get_attribute("aria-valuetext") == "0":  # already at the left end
        keys.reverse()
    for count in range(presses):
        page.wait_for_timeout(150 + 23 * count)
        times.append(press(page, slider, keys[count % 2], ready))
    return median(times)


def first_chart(browser, address, visits=3) -> float:
    times = []
    for _ in range(visits):
        page = browser.new_page()  # an empty cache
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        page.wait_for_function("document.querySelector('.js-plotly-plot .trace, .mm-readout dd')")
        times.append(time.perf_counter() - start)
        page.goto("about:blank")
        page.close()
        time.sleep(1)
    return median(times)


def rows(one_core=False) -> Iterator[Row]:
    yield HEADER
    pin = ["taskset", "--cpu-list", "0"] if one_core else []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name in "four_figure_widgets", "interact_dashboard":
            cell = nbformat.v4.new_code_cell(f"from benchmarks.usual_pages import {name}\n{name}()")
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
            nbformat.write(notebook, Path(folder) / f"{name}.ipynb")
        env = {"PYTHONPATH": str(ROOT)}
        page = browser.new_page(viewport={"width": 1366, "height": 1000})

        with serving(*pin, BIN / "mmviz", "lab", folder, env=env) as lab:
            run_in_lab(page, f"{lab.url}/lab/tree/interact_dashboard.ipynb?token=secret")
            page.locator(".js-plotly-plot").nth(2).wait_for(timeout=60_000)
            usual = repaint(page, page.get_by_role("slider").first, "replaced")
            run_in_lab(page, f"{lab.url}/lab/workspaces/b/tree/dashboard.ipynb?token=secret")
            yield from _sliders(page, "JupyterLab", usual)
            page.goto("about:blank")

        with serving(*pin, BIN / "voila", folder, "--Voila.ip=127.0.0.1", env=env) as voila:
            widgets = first_chart(browser, voila.page("four_figure_widgets"))

        with serving(*pin, BIN / "mmviz") as server:
            opening = first_chart(browser, server.page("dashboard"))
            yield speedup("Opening the dashboard, against four `FigureWidget`s", opening, widgets)
            page.goto(server.page("dashboard"))
            dashboard = yield from _sliders(page, "Voila", usual)
            yield from _heaviest(page, server)
            for name in LESSONS:
                page.goto("about:blank")
                yield cost(f"Opening {name}", first_chart(browser, server.page(name)), opening)
                yield _slowest_explorer(page, server, name, dashboard)


def _sliders(page, host, usual):
    settle(page, PAINTED)
    times = []
    for symbol, slider in zip("npsγη", page.locator("[type=range]").all(), strict=False):
        times.append(repaint(page, slider))
        yield speedup(f"Repaint in {host}, {symbol}, against `interact`", times[-1], usual)
    return median(times)


def _heaviest(page, server) -> Iterator[Row]:
    page.goto(server.page("dashboard") + "?n=500&p=1e5&s=1e5&gamma=0.49&eta=0.49")
    settle(page, PAINTED)
    slider = page.get_by_role("slider", name="γ")
    for name, ready in ("first picture, also while busy", "first"), ("every panel", "complete"):
        yield f"Heaviest corner, {name}", duration(repaint(page, slider, ready, 6)), "", ""


def _slowest_explorer(page, server, name, dashboard) -> Row:
    page.goto(server.page(name))
    settle(page, PAINTED)
    times = {}
    for explorer in page.locator(".mm-explorer").all():
        times[explorer.get_attribute("data-name")] = repaint(
            page, explorer.get_by_role("slider").first, presses=6
        )
    slowest = max(times, key=times.get)
    return cost(f"Repaint in {name}, slowest explorer (`{slowest}`)", times[slowest], dashboard)
