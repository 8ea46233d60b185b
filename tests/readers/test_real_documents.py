import re
from pathlib import Path

import pytest
from reading import blocks, declared

import acronymist


@pytest.fixture
def real(shared_data):
    return lambda pattern: list(acronymist.read(next((shared_data / "documents").glob(pattern))))


def glossary(document):
    return "\n".join(text for kind, text in blocks(document) if kind == "glossary")


def test_the_trial_pdf(real):
    (document,) = real("*.pdf")
    assert glossary(document).count(":") == 13
    for left_out in ("Page 4 of 9", "trialsjournal.com", "Boelelaan", "Seattle", "\ufffe"):
        assert left_out not in document.text


def test_the_glossaries_of_markup(real):
    assert len(declared(real("*/wierstorf*.tex")[0])) == 14
    assert len(declared(real("pbio*")[0])) == 17
    assert glossary(real("nist*")[0]).count("\t") == 1 + 60
    assert "3PAO\tThird Party Assessment Organization" in glossary(real("*.docx")[0])


def test_the_files_of_many_records(real):
    assert [len(real(name)) for name in ("medline*", "*.nbib", "pubmed6.xml")] == [604, 50, 1]


@pytest.mark.parametrize("pattern", ["nist*", "rfc*", "*/wierstorf*.tex"])
def test_words_are_located_where_they_are_written(real, pattern):
    (document,) = real(pattern)
    assert "[Page" not in document.text
    words = [document.locate(word.start()) for word in re.finditer(r"(?<= )which\b", document.text)]
    files = {path: Path(path).read_text().split("\n") for path in {word.path for word in words}}
    assert {files[at.path][at.line - 1][at.column - 1 :][:5] for at in words} == {"which"}
