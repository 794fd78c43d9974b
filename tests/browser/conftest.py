import pytest

from .harness import BIN, CHROMIUM, PAINTED, chromium, serving, settle


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH; set CHROMIUM to a Chromium or Chrome executable")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with serving(BIN / "mmviz") as server:
        yield server


@pytest.fixture
def page(browser):
    """A laptop's screen. Fails on a script error, or a request that leaves the machine."""
    context = browser.new_context(
        viewport={"width": 1366, "height": 768}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    local = ("http://127.0.0.1:", "blob:", "data:")
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    found = list(faults)
    if not page.is_closed():
        page.goto("about:blank")  # stops the kernel
    context.close()
    assert not found


@pytest.fixture
def dashboard(page, server):
    page.goto(server.page("dashboard"))
    settle(page, PAINTED)
    return page
