"""Run a notebook's cells in this process, to get at its explorers."""

import ast
import contextlib
import io
from functools import cache
from pathlib import Path

import nbformat

from mmviz.widgets import Explorer

ROOT = Path(__file__).parent.parent
NAMES = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))
LESSONS = [name for name in NAMES if name[0].isdigit()]


def read(name):
    return nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)


def run(notebook):
    """Return the value that each cell displays, the printed text, and the final variables."""
    shown, printed, variables = [], io.StringIO(), {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            with contextlib.redirect_stdout(printed):
                exec(compile(tree, cell.id, "exec"), variables)
                if last:
                    shown.append(
                        eval(compile(ast.Expression(last.value), cell.id, "eval"), variables)
                    )
    return shown, printed.getvalue(), variables


@cache
def explorers(name):
    return {shown.name: shown for shown in run(read(name))[0] if isinstance(shown, Explorer)}


@cache
def results(name, explorer, preset=None):
    return explorers(name)[explorer].results(preset)


def prose(name):
    return "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")


def lesson(number):
    return LESSONS[number - 1] if number else "dashboard"


class Shown:
    """What an explorer shows once it has finished. Lesson 0 is the dashboard."""

    def __init__(self, number, explorer, preset=None):
        self.panels = results(lesson(number), explorer, preset)
        self.text = " ".join(panel.reading for panel in self.panels)
        self.facts = {k: v for panel in self.panels for k, v in getattr(panel, "facts", {}).items()}
        self.lamps = [on for panel in self.panels for on in getattr(panel, "lamps", {}).values()]

    def mark(self, name):
        marks = [mark for panel in self.panels for mark in getattr(panel, "marks", [])]
        return next(mark for mark in marks if mark["name"].startswith(name))

    def __getitem__(self, name):
        return self.mark(name)["y"]

    def at(self, name, x):
        return self[name][list(self.mark(name)["x"]).index(x)]
