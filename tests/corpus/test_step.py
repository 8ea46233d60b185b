from datatrove.data import Document
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
from toy_corpus import TEXTS

from acronymist import Inventory
from acronymist.corpus import FindAcronyms
from acronymist.identify.linker.linker import Linker


def test_the_step_runs_in_another_pipeline_with_one_model(corpus, expected, tmp_path, monkeypatch):
    loads = []
    monkeypatch.setattr(Linker, "load", lambda at, load=Linker.load: loads.append(at) or load(at))
    pipeline = [
        JsonlReader(str(corpus)),
        FindAcronyms(tmp_path / "counts", max_characters=9999),
        JsonlWriter(str(tmp_path / "annotated")),
    ]
    LocalPipelineExecutor(pipeline, tasks=3, workers=1, logging_dir=str(tmp_path / "logs")).run()
    assert len(loads) == 1
    annotated = {each.id: each.metadata for each in JsonlReader(str(tmp_path / "annotated"))()}
    assert annotated["d00"]["acronyms"]["definitions"][0]["long_form"] == "multiple sclerosis"
    Inventory.merge((tmp_path / "counts").iterdir(), tmp_path / "merged.sqlite")
    assert (tmp_path / "merged.sqlite").read_bytes() == expected


def test_a_document_that_fails_is_passed_on_with_the_cause(tmp_path):
    documents = [Document("long " * 100, "long"), Document(TEXTS[0], "short")]
    failed, passed = FindAcronyms(tmp_path, max_characters=200)(documents)
    assert "over the limit" in failed.metadata["acronyms_error"]
    assert passed.metadata["acronyms"]["definitions"]
