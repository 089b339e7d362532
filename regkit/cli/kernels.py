"""Running a notebook from outside, with the Python that regkit is installed in."""

import asyncio
import os
import tempfile
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

CELL_SECONDS = 600
WORKERS = min(os.cpu_count() or 1, 6)  # each kernel takes about 300 MB


def private_sockets(folder: str) -> dict[str, str]:
    """A kernel manager's options for sockets that are files in this folder, where those exist.

    A port is chosen some time before the kernel binds it, and another kernel may take it first.
    """
    return {"transport": "ipc", "ip": str(Path(folder, "kernel"))} if os.name == "posix" else {}


def run_notebook(notebook: NotebookNode, folder: Path, **hooks: Any) -> None:
    """Run every cell in a new kernel that works in this folder, and keep the outputs."""
    # With no folders to search, a kernel registered for another environment cannot be chosen.
    only_ours = KernelSpecManager(kernel_dirs=[])
    # Notebooks run side by side, and two runs should give the same bytes.
    steady = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
    with tempfile.TemporaryDirectory() as sockets:
        manager = AsyncKernelManager(
            kernel_name=NATIVE_KERNEL_NAME,
            kernel_spec_manager=only_ours,
            **private_sockets(sockets),
        )
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=CELL_SECONDS,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR"],
            **hooks,
        )
        asyncio.run(client.async_execute(cwd=str(folder), env=os.environ | steady, cleanup_kc=True))
