import json
import random

import pytest

_FIRST_WORDS = ["heart", "blood", "neural", "random", "signal"]
_LAST_WORDS = ["rate", "pressure", "network", "forest", "noise"]


def _row(number, chance):
    long = [chance.choice(_FIRST_WORDS), chance.choice(_LAST_WORDS)]
    lead = chance.choice([["We", "use"], ["The"], ["It", "is", "a"]])
    short = "".join(word[0] for word in long).upper()
    return {
        "id": f"row-{number}",
        "tokens": [*lead, *long, "(", short, ")", "here", "."],
        "labels": [*["O"] * len(lead), "B-long", "I-long", "O", "B-short", "O", "O", "O"],
    }


@pytest.fixture(scope="session")
def toy_data(tmp_path_factory):
    """A folder with train.json and dev.json, whose sentences each define two letters."""
    folder = tmp_path_factory.mktemp("data")
    chance = random.Random(0)
    for name, count in (("train", 96), ("dev", 20)):
        rows = [_row(number, chance) for number in range(count)]
        (folder / f"{name}.json").write_text(json.dumps(rows))
    return folder


@pytest.fixture
def run(capsys, monkeypatch):
    """Run `acronymist` in this process, since a new one takes seconds to import torch."""
    from acronymist.cli import main

    def call(*arguments, status=0):
        monkeypatch.setattr("sys.argv", ["acronymist", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed

    return call


@pytest.fixture
def write_rows(tmp_path):
    def write(name, rows):
        (tmp_path / name).write_text(json.dumps(rows))
        return tmp_path / name

    return write
