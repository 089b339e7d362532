"""Running a notebook from outside, with the Python that regkit is installed in."""

import os
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

CELL_SECONDS = 600
WORKERS = min(os.cpu_count() or 1, 6)  # each kernel takes about 300 MB


def run_notebook(notebook: NotebookNode, folder: Path, **hooks: Any) -> None:
    """Run every cell in a new kernel that works in this folder, and keep the outputs."""
    # With no folders to search, a kernel registered for another environment cannot be chosen.
    only_ours = KernelSpecManager(kernel_dirs=[])
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name=NATIVE_KERNEL_NAME, kernel_spec_manager=only_ours),
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        **hooks,
    )
    # Notebooks run side by side, and two runs should give the same bytes.
    steady = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
    client.execute(cwd=str(folder), env=os.environ | steady, cleanup_kc=True)
