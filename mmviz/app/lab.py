"""Give a student their own copy of the course, in JupyterLab."""

import os
from contextlib import suppress
from pathlib import Path

from traitlets.config import Config

from .settings import NOTEBOOKS, ONE_THREAD, OWN_KERNEL, configure


def copy_course(folder: Path) -> list[str]:
    """Copy the notebooks that `folder` lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for notebook in sorted(NOTEBOOKS.glob("*.ipynb")):
        with suppress(FileExistsError), (folder / notebook.name).open("xb") as copy:
            copy.write(notebook.read_bytes())
            copied.append(notebook.name)
    return copied


def open_lab(folder: Path, port: int | None, browser: bool) -> None:
    from jupyterlab.labapp import LabApp  # slow to import

    copied = copy_course(folder)
    print(f"Copied {len(copied)} notebooks to {folder}. Any already there are as you left them.")
    os.environ.update(ONE_THREAD)
    config = Config()
    configure(config)
    config.ServerApp.update(
        root_dir=str(folder.resolve()),
        ip="127.0.0.1",
        allow_root=True,  # containers often have no other user
        open_browser=browser,
        kernel_spec_manager_class=OWN_KERNEL,
        **({} if port is None else {"port": port, "port_retries": 0}),
    )
    LabApp.launch_instance(["--LabApp.default_url=/lab/tree/index.ipynb"], config=config)
