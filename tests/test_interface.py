"""Python can do what the command does, through exported names alone."""

import io
import json
import pickle
from importlib.util import find_spec

import pytest

import acronymist

TEXT = "Regions of interest (ROIs) were drawn. One ROI had an ECG, and each ROI was small.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.txt").write_text(TEXT)
    (tmp_path / "notes/b.txt").write_text("The region of interest (ROI) held the QZX.\n")
    return tmp_path / "notes"


def written(write, *arguments, **options):
    write(arguments[0], stream := io.StringIO(), *arguments[1:], **options)
    return stream.getvalue()


@pytest.mark.parametrize("form", ["table", "jsonl", "csv", "bioc", "html"])
def test_find(command, folder, form):
    analysed = acronymist.analyse(acronymist.read_all(folder), guess=True)
    printed = command("find", folder, "--guess", "--format", form).stdout
    assert written(acronymist.write_analyses, analysed, form) == printed


def test_glossary(command, folder):
    entries = acronymist.glossary(acronymist.read_all([folder]))
    assert entries == [acronymist.GlossaryEntry("ROI", "region of interest", 2)]
    assert written(acronymist.write_glossary, entries) == command("glossary", folder).stdout
    assert json.loads(json.dumps(entries[0].to_dict()))["uses"] == 2


def test_check_with_the_projects_settings(command, folder):
    (folder / "own.csv").write_text("QZX,quiz box\n")
    (folder / "acronymist.toml").write_text('glossary = "own.csv"\nselect = ["undefined"]\n')
    settings = acronymist.Settings.nearest([folder])
    findings = list(acronymist.check_all(acronymist.read_works(folder), settings))
    assert [each.short for each in pickle.loads(pickle.dumps(findings))] == ["ECG"]
    status = int(findings[0].level == "warning")
    assert (
        written(acronymist.write_findings, findings)
        == command("check", folder, status=status).stdout
    )


def test_synonyms(command):
    assert (
        acronymist.synonyms(min_count=300)
        == command("synonyms", "--min-count", 300).stdout.splitlines()[1:]
    )


def test_an_analysis_that_the_caller_has_is_used():
    bare = acronymist.Analysis((), ())
    assert acronymist.expand(TEXT).text != TEXT == acronymist.expand(TEXT, analysis=bare).text
    assert acronymist.check(TEXT, notes=True) == acronymist.check(
        TEXT, notes=True, analysis=acronymist.find(TEXT)
    )
    assert (
        acronymist.check(TEXT, notes=True)
        != acronymist.check(TEXT, notes=True, analysis=bare)
        == []
    )


def test_bytes_are_read_by_their_name_and_encoding():
    data = "Ústav *jaderné* fyziky (ÚJF), Řež".encode("cp1250")
    [document] = acronymist.read(data, name="a.md", encoding="cp1250")
    assert (document.id, document.text) == ("a.md", "Ústav jaderné fyziky (ÚJF), Řež")
    with pytest.raises(acronymist.ReadError, match=r"a\.md: it is not all utf-8"):
        list(acronymist.read(data, name="a.md", encoding="utf8"))
    with pytest.raises(acronymist.InputError, match='no encoding "klingon"'):
        list(acronymist.read(data, encoding="klingon"))


@pytest.mark.parametrize("opening", ["BM is bone marrow.", "MZ twins differ.", "ID3 grows trees."])
def test_an_acronym_at_the_start_is_no_file_signature(opening):
    assert next(acronymist.read(opening.encode())).text == opening


@pytest.mark.parametrize(
    "page",
    [
        '<html><meta charset="iso-8859-7"><p>TNF-α</p></html>',
        '<?xml version="1.0" encoding="ISO-8859-7"?><article><body><p>TNF-α</p></body></article>',
    ],
)
@pytest.mark.parametrize("saved_as", ["iso-8859-7", "utf-8", "utf-16"])
def test_a_declared_encoding_counts_unless_the_file_was_saved_again(page, saved_as):
    assert next(acronymist.read(page.encode(saved_as))).text == "TNF-α"


@pytest.mark.skipif(not find_spec("datatrove"), reason="needs the corpus extra")
def test_mine_takes_paths_and_texts_and_resumes(folder, tmp_path):
    from acronymist.corpus import mine

    given = [folder, "We saw a return on investment (ROI)."]
    for _ in range(2):
        senses = mine(given, tmp_path / "out").lookup("ROI")
        assert [(each.long, each.count) for each in senses] == [
            ("region of interest", 2),
            ("return on investment", 1),
        ]
    with pytest.raises(acronymist.InputError, match="holds other texts"):
        mine([folder, "Something else entirely."], tmp_path / "out")
