import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from ..notebooks import NAMES, explorers
from .harness import PAINTED, settle
from .test_dashboard import copied, plotted


def open_page(page, server, name, query=""):
    page.goto(server.page(name) + query)
    page.locator("mjx-container").first.wait_for()
    if explorers(name):
        page.locator(".mm-explorer").nth(len(explorers(name)) - 1).wait_for()
        settle(page, PAINTED)


def assert_accessible(page):
    report = Axe().run(page)
    assert not report.violations_count, report.generate_report()


@pytest.mark.parametrize("name", NAMES)
def test_a_page_renders_and_responds(page, server, name):
    open_page(page, server, name)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    text = "".join(page.locator(".jp-RenderedMarkdown, .mm").all_inner_texts())
    assert not [raw for raw in ("$", "\\", "**") if raw in text]
    assert not page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count()
    assert "There was an error" not in page.locator("main").inner_text()
    assert not page.locator("mjx-merror, .mm-failed, [data-mjx-error]").count()
    for plot in page.locator(".mm-plot").all():
        assert plot.locator(".trace, .hm image").count() and plot.get_attribute("aria-label")
    for address in page.locator("main a:visible").evaluate_all("all => all.map((a) => a.href)"):
        assert address.split("#")[0] in map(server.page, NAMES)
    for question in page.locator(".mm-question").all():
        question.get_by_role("button").first.click()
        assert question.get_by_role("status").inner_text()[0] in "✓✗"
    assert_accessible(page)

    for explorer in page.locator(".mm-explorer").all():
        before = explorer.locator(".mm-board").inner_html()
        slider = explorer.get_by_role("slider").first
        slider.press("PageDown" if slider.input_value() != "0" else "PageUp")
        settle(page, PAINTED)
        assert explorer.locator(".mm-board").inner_html() != before

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function(
        """[document.documentElement, document.body, document.querySelector("#rendered_cells")]
            .every((node) => node.scrollWidth <= 375)"""
    )
    page.wait_for_function(
        """[...document.querySelectorAll(".mm")]
            .every((node) => node.getBoundingClientRect().right <= 370)"""
    )


def test_a_fresh_page_scrolls_from_the_keyboard_and_prints_whole(page, server):
    open_page(page, server, "07-no-example-dominates")
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 300")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) >= 3


@pytest.mark.parametrize("name", ["index", "dashboard", "05-good-event"])
def test_the_dark_theme_on_a_phone(page, server, name):
    page.set_viewport_size({"width": 375, "height": 700})
    open_page(page, server, name, "?theme=dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 17, 17)"
    assert_accessible(page)


def test_the_proof_map_opens_a_lemma(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="Lemma A.7").click()
    settle(page)
    assert urlsplit(page.url).path.endswith("04-near-orthogonality.ipynb")
    assert 0 <= page.get_by_role("heading", name="Lemma A.7").bounding_box()["y"] + 1 < 100


def test_explorers_keep_to_themselves_and_links_find_the_right_one(page, server):
    open_page(page, server, "04-near-orthogonality")
    before, second = plotted(page), page.locator(".mm-explorer").nth(1)
    second.get_by_role("button", name="Break it").click()
    settle(page)
    after = plotted(page)
    assert [old != new for old, new in zip(before, after, strict=True)] == [0, 1, 1, 0, 0]
    second.get_by_role("button", name="Copy link").click()
    page.goto(second.get_by_label("Copied text").and_(page.locator(":visible")).input_value())
    page.locator(".mm-explorer").nth(3).wait_for()
    settle(page)
    assert plotted(page) == after


def test_clicking_the_phase_diagram_simulates_that_point(page, server):
    open_page(page, server, "11-whole-picture")
    area = page.locator(".mm-pick .nsewdrag")
    size = area.bounding_box()
    area.click(position={"x": size["width"] / 2, "y": size["height"] / 2})
    settle(page, PAINTED)
    query = dict(pair.split("=") for pair in urlsplit(copied(page, "Copy link")).query.split("&"))
    assert float(query["p"]) == pytest.approx((2 * 1e9) ** 0.5, rel=0.1)
    assert float(query["m"]) == pytest.approx((0.3 * 1e4) ** 0.5, rel=0.1)
    assert f"p = {float(query['p']):,.0f}" in page.locator(".mm-readout").inner_text()
