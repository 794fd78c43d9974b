import ast
import subprocess
import sys

import pytest

from .notebooks import ROOT

BANNED = {
    "maths": {"figures", "widgets", "app", "plotly", "ipywidgets", "anywidget"},
    "figures": {"widgets", "app", "ipywidgets", "anywidget", "source"},
    "widgets": {"app", "voila"},
    "app": set(),
}


@pytest.mark.parametrize("layer", BANNED)
def test_imports_run_one_way(layer):
    for path in (ROOT / "mmviz" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", "") or "", *(alias.name for alias in node.names)]
                parts = set(".".join(names).split("."))
                assert not parts & (BANNED[layer] | {"sklearn", "pandas"}), path


def test_the_package_imports_no_plotting_or_widgets():
    code = "import sys, mmviz; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mmviz" in loaded
    assert not {"plotly", "ipywidgets", "anywidget", "scipy.stats", "sklearn"} & set(loaded)
