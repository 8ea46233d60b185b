"""Building the inventory that ships, with the `mine` command."""

import gzip
import subprocess
import sys
from dataclasses import dataclass, field

from acronymist.errors import AcronymistError
from acronymist.inventory.store import PACKED_FILE_NAME, Store
from acronymist.system.model_folder import writing_model
from acronymist.training.recipe import Run


@dataclass(frozen=True)
class _Settings:
    texts: list[str]
    pairs_only: list[str] = field(default_factory=list)
    min_score: float = 0.5
    jobs: int = 1


def train(run: Run) -> None:
    """Mine the texts, and make a model folder of the inventory."""
    settings = run.settings(_Settings)
    texts, pairs_only = run.files(settings.texts), run.files(settings.pairs_only)
    command = [sys.executable, "-m", "acronymist", "mine", *map(str, texts), f"--output={run.work}"]
    command += [f"--pairs-only={file}" for file in pairs_only]
    command += [f"--min-score={settings.min_score}", f"--jobs={settings.jobs}"]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        raise AcronymistError(f"{run.recipe}: not every text was mined")
    store = Store(run.work)
    scores = {"documents": store.documents, "senses": len(store)}
    facts = run.facts([*texts, *pairs_only]) | {"scores": scores}
    with writing_model(run.model, "inventory", facts) as folder:
        (folder / PACKED_FILE_NAME).write_bytes(gzip.compress(store.path.read_bytes(), mtime=0))
