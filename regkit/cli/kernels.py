"""Running a notebook from outside, with the Python that regkit is installed in."""

import asyncio
import os
import tempfile
from collections.abc import Coroutine
from pathlib import Path
from threading import Event
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbformat import NotebookNode

CELL_SECONDS = 600
WORKERS = min(os.cpu_count() or 1, 6)  # each kernel takes about 300 MB


def private_sockets(folder: str) -> dict[str, str]:
    """A kernel manager's options for sockets that are files in this folder, where those exist.

    A port is chosen some time before the kernel binds it, and another kernel may take it first.
    """
    path = str(Path(folder, "kernel"))
    possible = os.name == "posix" and len(os.fsencode(path)) < 95  # a socket's name must be short
    return {"transport": "ipc", "ip": path} if possible else {}


def run_notebook(
    notebook: NotebookNode, folder: Path, stop: Event | None = None, **hooks: Any
) -> None:
    """Run every cell in a new kernel that works in this folder, until told to stop."""
    # With no folders to search, a kernel registered for another environment cannot be chosen.
    only_ours = KernelSpecManager(kernel_dirs=[])
    # Notebooks run side by side, and two runs should give the same bytes.
    steady = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0", "TQDM_DISABLE": "1"}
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
            shutdown_kernel="immediate",
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR"],
            **hooks,
        )
        work = client.async_execute(cwd=str(folder), env=os.environ | steady, cleanup_kc=True)
        run_sync(_until)(work, stop or Event())


async def _until(work: Coroutine[Any, Any, Any], stop: Event) -> None:
    task = asyncio.ensure_future(work)
    while not task.done() and not stop.is_set():
        await asyncio.wait([task], timeout=0.1)
    task.cancel()  # which does nothing to one that is done
    await task
