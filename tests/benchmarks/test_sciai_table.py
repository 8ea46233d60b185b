"""What is published about SciAI follows from the committed predictions."""

import json
import runpy

import pytest

from acronymist.tagging.sentences import read_sentences


@pytest.fixture(scope="module")
def script(repository):
    return runpy.run_path(str(repository / "benchmarks/sciai/table.py"))


@pytest.mark.parametrize("gold", ["dev.json", "truth.json"])
def test_the_docs_show_the_recomputed_table(script, repository, shared_data, gold):
    lines = script["table"](read_sentences(shared_data / "sciai" / gold, labelled=True))
    assert "\n".join(lines) in (repository / "docs/research/tagging.md").read_text("utf-8")


def test_the_best_ensemble_reaches_its_mark_on_dev(script, shared_data):
    *_, best = script["table"](read_sentences(shared_data / "sciai/dev.json"))
    assert float(best.split("|")[4]) >= 95.0


def test_the_test_predictions_are_the_best_ensembles(script, repository):
    written = (repository / "benchmarks/sciai/test-predictions.json").read_text()
    assert json.loads(written) == json.loads(
        script["best_ensemble"](script["stored"]("test")).as_json()
    )
    assert script["stored"]("test").keys() == script["stored"]("dev").keys()
