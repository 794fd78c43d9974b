"""Kernels' lives, what a visitor may do, and the other ways of serving the course."""

import json
import sys
import time

import pytest

from ..notebooks import ROOT
from .harness import BIN, PAINTED, run_in_lab, serving, settle, until
from .test_dashboard import box, copied, shown_error, type_in


def test_reloading_or_leaving_frees_the_kernel(page):
    with serving(BIN / "mmviz") as server:
        page.goto(server.page("dashboard"))
        settle(page, PAINTED)
        first = server.kernels()
        page.reload()
        settle(page, PAINTED)
        until(lambda: len(server.kernels()) == 1 and server.kernels() != first)
        with page.expect_event("close"):
            page.close(run_before_unload=True)
        until(lambda: not server.kernels())


def test_an_idle_page_is_silent_and_a_dead_kernel_is_announced(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    with serving(BIN / "mmviz") as server:
        page.goto(server.page("dashboard") + "?n=10")
        settle(page)
        page.wait_for_timeout(500)
        frames.clear()
        page.wait_for_timeout(1500)
        assert not frames
        (kernel,) = server.kernels()
        assert kernel.environ()["OPENBLAS_NUM_THREADS"] == "1"
        kernel.kill()
        page.get_by_role("alert").get_by_text("kernel has stopped").wait_for()


def test_a_visitor_cannot_run_code_or_read_other_files(dashboard, server, tmp_path):
    marker = tmp_path / "ran"
    dashboard.evaluate(
        """async (code) => {
            const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
            const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels`);
            await new Promise((resolve) => (socket.onopen = resolve));
            const header = { msg_id: "1", msg_type: "execute_request", version: "5.3" };
            const content = { code, silent: false };
            const message = { header, parent_header: {}, metadata: {}, content, channel: "shell" };
            socket.send(JSON.stringify(message));
        }""",
        f"open({str(marker)!r}, 'w')",
    )
    time.sleep(1)
    type_in(dashboard, "n examples", "50")
    assert not marker.exists()
    for path in "files/..%2FREADME.md", "files/..%2Fdocs%2Fdashboard.png", "api/contents/..%2Fdocs":
        assert dashboard.request.get(f"{server.url}/voila/{path}").status in (403, 404)
    assert dashboard.request.get(server.page("..%2Fdocs%2Fsolutions%2Fhomework")).status == 404
    assert dashboard.request.get(server.page("index"), headers={"Host": "a.test"}).status == 403


# The sharing server, but held to loopback and with a token that the test knows.
SHARED = """
import sys
from mmviz.app.server import course
app = course(int(sys.argv[1].removeprefix("--port=")), browser=False, share=True)
assert app.ip == "0.0.0.0" and len(app.token) >= 16
app.ip, app.token = "127.0.0.1", "secret"
app.start()
"""


def test_sharing_needs_the_token_and_links_never_carry_it(page):
    with serving(sys.executable, "-c", SHARED) as server:
        page.goto(server.page("dashboard") + "?n=20")
        assert "/login" in page.url and not server.kernels()
        page.locator("input[type=password]").fill("secret")
        page.keyboard.press("Enter")
        settle(page, PAINTED)
        assert box(page, "n examples").input_value() == "20"
        page.context.clear_cookies()
        page.goto(server.url + "/?token=secret")
        page.get_by_role("link", name="Open the dashboard").click()
        settle(page, PAINTED)
        assert "secret" not in copied(page, "Copy link")


def test_the_dashboard_in_jupyterlab_ignores_a_foreign_kernel(page, tmp_path):
    foreign = tmp_path / "kernels" / "python3"
    foreign.mkdir(parents=True)
    spec = {"argv": ["false"], "display_name": "Another Python", "language": "python"}
    (foreign / "kernel.json").write_text(json.dumps(spec))
    with serving(BIN / "mmviz", "lab", "work", env={"JUPYTER_PATH": str(tmp_path)}) as server:
        run_in_lab(page, f"{server.url}/lab/tree/dashboard.ipynb?token=secret")
        settle(page, PAINTED)
        assert shown_error(page) == "0.069"
        type_in(page, "η", "0")
        assert float(shown_error(page)) < 0.02
        link = copied(page, "Copy link")
        assert link.startswith(server.page("dashboard") + "?model=boolean")
        page.goto(link)
        settle(page, PAINTED)
        assert box(page, "η").input_value() == "0"


@pytest.mark.parametrize("name", ["dashboard", "07-no-example-dominates"])
def test_voila_inside_jupyter_under_a_prefix_as_on_binder(page, name):
    command = BIN / "jupyter-lab", "--allow-root", "--ServerApp.base_url=/user/reader/"
    binder = {"JUPYTER_CONFIG_PATH": str(ROOT / "binder")}
    with serving(*command, f"--ServerApp.root_dir={ROOT}", env=binder) as server:
        address = f"{server.url}/user/reader/voila/render/notebooks/"
        page.goto(f"{address}{name}.ipynb?token=secret")
        settle(page, PAINTED)
        type_in(page, "η", "0.2")
        assert page.get_by_role("link", name="mmviz course").evaluate("a => a.href") == (
            f"{address}index.ipynb"
        )
        page.goto("about:blank")
        until(lambda: not server.kernels())
