import csv
import subprocess
import sys

import pytest

import mmviz

from .harness import PAINTED, settle

LABELS = ["n examples", "p dimensions", "s relevant features", "γ signal strength", "η label noise"]


def plotted(page):
    return page.evaluate(
        """[...document.querySelectorAll(".mm-plot")].map((plot) =>
            JSON.stringify([plot.data.map((trace) => trace.y), plot.layout.shapes]))"""
    )


def slider(page, label):
    return page.get_by_role("slider", name=label)


def box(page, label):
    return page.get_by_role("textbox", name=label)


def type_in(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")
    settle(page, PAINTED)


def shown_error(page):
    return page.locator(".mm-readout dd").first.inner_text()


def copied(page, button):
    page.get_by_role("button", name=button).click()
    page.get_by_text("Copied.", exact=True).wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def test_controls_and_plots_fit_a_laptop_screen(dashboard):
    assert dashboard.locator(".mm-plot").count() == 3
    for part in dashboard.locator(".mm-plot, .mm-legend, .mm-slider, .mm-reading").all():
        edges = part.bounding_box()
        assert edges["y"] + edges["height"] <= 768 and edges["x"] + edges["width"] <= 1366


def test_each_slider_changes_every_plot_from_the_keyboard(dashboard):
    for label in LABELS:
        before = plotted(dashboard)
        for _ in range(4):
            slider(dashboard, label).press("ArrowRight")
        settle(dashboard, PAINTED)
        assert all(old != new for old, new in zip(before, plotted(dashboard), strict=True)), label


def test_after_a_fast_drag_the_picture_matches_the_last_value(dashboard):
    track = slider(dashboard, "γ").bounding_box()
    y = track["y"] + track["height"] / 2
    dashboard.mouse.move(track["x"] + 0.4 * track["width"], y)
    dashboard.mouse.down()
    for share in 0.95, 0.05, 0.7:
        dashboard.mouse.move(track["x"] + share * track["width"], y, steps=25)
    dashboard.mouse.up()
    settle(dashboard)
    gamma = float(box(dashboard, "γ").input_value())
    assert gamma == pytest.approx(0.35, abs=0.02)
    draw = mmviz.BooleanRareWeak(3000, 100, gamma, 0.05).draw(100)
    assert shown_error(dashboard) == f"{draw.test_error:.3f}"
    dragged = plotted(dashboard)
    dashboard.goto(copied(dashboard, "Copy link"))
    settle(dashboard)
    assert plotted(dashboard) == dragged


@pytest.mark.parametrize("model", ["Boolean", "Gaussian"])
def test_the_extremes_of_every_slider_draw_and_recover(dashboard, model):
    dashboard.get_by_role("combobox").select_option(label=model)
    for key in "End", "Home":
        for label in [*LABELS, "c bound"]:
            slider(dashboard, label).press(key)
            settle(dashboard, PAINTED)
            assert dashboard.locator(".mm-plot .trace").count() >= 3
            assert not dashboard.locator(".mm-failed, .mm-stale").count()
    dashboard.get_by_role("button", name="Figure 1").click()
    settle(dashboard, PAINTED)
    assert shown_error(dashboard) == "0.069"


def test_typed_values_are_read_or_corrected_visibly(dashboard):
    note = dashboard.locator(".mm-note")
    type_in(dashboard, "p dimensions", "2×10^3")
    assert box(dashboard, "p dimensions").input_value() == "2000"
    type_in(dashboard, "p dimensions", "40")
    assert box(dashboard, "s relevant").input_value() == "40" and "exceed p" in note.inner_text()
    type_in(dashboard, "η", "lots")
    assert box(dashboard, "η").input_value() == "0.05" and "not a number" in note.inner_text()
    dashboard.get_by_role("button", name="proof's c").click()
    settle(dashboard, PAINTED)
    assert box(dashboard, "c bound").input_value() == "0.03125"


def test_a_link_is_untrusted_text(page, server):
    page.goto(server.page("dashboard") + "?n=1e9&p=<img src=x onerror=x()>&token=private&eta=.2")
    settle(page, PAINTED)
    assert "<img src=x" in page.locator(".mm-note").inner_text()
    assert not page.locator(".mm-explorer img").count()
    wanted = "?model=boolean&n=500&p=3000&s=100&gamma=0.2&eta=0.2&seed=0&c=1"
    assert copied(page, "Copy link") == server.page("dashboard") + wanted


def test_python_and_csv_reproduce_the_screen(dashboard):
    type_in(dashboard, "n examples", "30")
    settle(dashboard)
    code = copied(dashboard, "Copy as Python") + "\nprint(draw.test_error, curve.mean_error[-1])"
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8")
    error, last_mean = map(float, printed.split()[-2:])
    assert shown_error(dashboard) == f"{error:.3f}"
    with dashboard.expect_download() as download:
        dashboard.get_by_role("button", name="Download CSV").click()
    with open(download.value.path(), encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["series"] == "simulated test error"]
    assert float(rows[-1]["y"]) == pytest.approx(last_mean)
