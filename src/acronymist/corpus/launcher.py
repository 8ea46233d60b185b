"""Running the local or the Ray executor in a process group of its own.

Datatrove logs to standard error, and its workers outlive a parent that is killed. In a group of
their own their output goes to a file, and they all end when `mine` does, however it ends.

    python -m acronymist.corpus.launcher FOLDER local|ray WORKERS [RAY_ADDRESS]
"""

import os
import signal
import sys
import threading
from pathlib import Path

from datatrove.executor import LocalPipelineExecutor, RayPipelineExecutor

from acronymist.corpus.pipeline import mining_steps
from acronymist.corpus.ray import connected
from acronymist.corpus.run import RunFolder


def _launch(folder: str, executor: str, workers: str, ray_address: str | None = None) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    run = RunFolder(Path(folder))
    shared = {
        "pipeline": mining_steps(run),
        "tasks": run.plan.tasks,
        "workers": int(workers),
        "logging_dir": os.fspath(run.logs),
    }
    if executor == "ray":
        with connected(ray_address, int(workers)):
            RayPipelineExecutor(**shared, mem_per_cpu_gb=1).run()
    else:
        # No model is loaded yet, so a fork is safe, and it saves each worker the imports.
        start_method = "fork" if sys.platform == "linux" else "spawn"
        LocalPipelineExecutor(**shared, start_method=start_method).run()


def _end_with_parent() -> None:
    # The parent writes nothing to this pipe, so the read returns when it is closed.
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _launch(*sys.argv[1:])
