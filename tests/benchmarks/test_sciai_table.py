"""What is published about SciAI follows from the committed predictions."""

import json
import runpy

import pytest

from acronymist.tagging.sentences import read_sentences


@pytest.fixture(scope="module")
def script(repository):
    return runpy.run_path(str(repository / "benchmarks/sciai/table.py"))


@pytest.fixture(scope="module")
def tables(script, shared_data):
    return {
        gold: list(script["table"](read_sentences(shared_data / "sciai" / gold, labelled=True)))
        for gold in ("dev.json", "truth.json")
    }


@pytest.mark.parametrize("gold", ["dev.json", "truth.json"])
def test_the_docs_show_the_recomputed_table(tables, repository, gold):
    assert "\n".join(tables[gold]) in (repository / "docs/research/tagging.md").read_text("utf-8")


def test_the_best_ensemble_reaches_its_mark_on_dev(tables):
    assert float(tables["dev.json"][-1].split("|")[4]) >= 95.0


def test_the_test_predictions_are_the_best_ensembles(script, repository):
    written = (repository / "benchmarks/sciai/test-predictions.json").read_text()
    assert json.loads(written) == json.loads(
        script["best_ensemble"](script["stored"]("test")).as_json()
    )
    assert script["stored"]("test").keys() == script["stored"]("dev").keys()
