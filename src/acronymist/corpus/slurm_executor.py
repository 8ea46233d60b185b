"""Datatrove's Slurm executor, with room for the user's own memory option."""

from typing import Any

from datatrove.executor import SlurmPipelineExecutor


class Executor(SlurmPipelineExecutor):  # type: ignore[misc]
    """Slurm takes one of `mem`, `mem-per-cpu` and `mem-per-gpu`, and datatrove adds the second."""

    def get_launch_file_contents(self, sbatch_args: dict[str, Any], run_script: str) -> Any:
        """Return a job's script."""
        if sbatch_args.keys() & {"mem", "mem-per-gpu"}:
            sbatch_args = {k: v for k, v in sbatch_args.items() if k != "mem-per-cpu"}
        return super().get_launch_file_contents(sbatch_args, run_script)
