from importlib.util import find_spec

import pytest
from toy_corpus import write_corpus

collect_ignore_glob = [] if find_spec("datatrove") else ["test_*.py"]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("mining") / "corpus", files=3)


@pytest.fixture(scope="session")
def mined(command, corpus):
    """The folder of an undisturbed run with one worker."""
    command("mine", corpus, "-o", corpus.parent / "mined")
    return corpus.parent / "mined"


@pytest.fixture(scope="session")
def expected(mined):
    return (mined / "inventory.sqlite").read_bytes()


@pytest.fixture
def begun(mined, tmp_path):
    """A run that has its plan and nothing else.

    A task saves its statistics after its output and before its marker. A folder in that file's
    place makes the task fail, and a pipe makes it hang.
    """
    (tmp_path / "out/logs/stats").mkdir(parents=True)
    (tmp_path / "out/plan.json").write_bytes((mined / "plan.json").read_bytes())
    return tmp_path / "out"
