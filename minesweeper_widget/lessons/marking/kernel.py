"""A throwaway kernel in a scratch folder."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook


class Kernel(NotebookClient):
    """Runs cells one at a time, passing over those that fail, and keeps none of their output."""

    folder: Path

    def run(self, code: str, seconds: int) -> str:
        """Run a cell, and return the name of its error if it had one."""
        reply: dict[str, Any] = {}
        self.on_cell_executed = lambda execute_reply, **_: reply.update(execute_reply["content"])
        self.timeout, self.nb.cells = seconds, [new_code_cell(code)]
        self.execute_cell(self.nb.cells[0], 0)
        return str(reply.get("ename", ""))

    def ask(self, expression: str, seconds: int) -> Any:
        """Return the value of an expression that gives JSON text."""
        answer = self.folder / "answer.json"
        answer.unlink(missing_ok=True)
        self.run(f"__import__('pathlib').Path({str(answer)!r}).write_text({expression})", seconds)
        return json.loads(answer.read_text())

    def output(self, *arguments: Any, **keywords: Any) -> None:
        return None

    def handle_comm_msg(self, *arguments: Any, **keywords: Any) -> None:
        return None


@contextmanager
def fresh_kernel() -> Iterator[Kernel]:
    """Start a kernel of this very Python, whichever the notebook asks for, and kill it after."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "work").mkdir()
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":  # kernels that start together can race for a TCP port
            manager.transport, manager.ip = "ipc", str(folder / "socket")
        kernel = Kernel(new_notebook(), manager, allow_errors=True, shutdown_kernel="immediate")
        kernel.folder = folder
        kernel.log.disabled = True
        settings = {"IPYTHONDIR": str(folder / "ipython"), "OPENBLAS_NUM_THREADS": "1"}
        with kernel.setup_kernel(
            cleanup_kc=True,
            cwd=folder / "work",
            env=os.environ | settings,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ):
            yield kernel
