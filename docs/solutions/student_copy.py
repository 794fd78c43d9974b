"""Write notebooks/homework.ipynb from the solutions beside this file.

Cells tagged "solution" are dropped, and so is the code after "# Solution" in any other cell.
"""

from pathlib import Path

import nbformat

SOLUTIONS = Path(__file__).with_name("homework.ipynb")
STUDENTS = Path(__file__).parents[2] / "notebooks" / "homework.ipynb"


def student_copy() -> nbformat.NotebookNode:
    notebook = nbformat.read(SOLUTIONS, 4)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        task, marker, _ = cell.source.partition("# Solution")
        cell.source = task + ("raise NotImplementedError  # your code here" if marker else "")
    return notebook


if __name__ == "__main__":
    nbformat.write(student_copy(), STUDENTS)
