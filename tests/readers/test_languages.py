import io
import zipfile

import pytest

import acronymist
from acronymist.lang.catalogue import language_of

ENGLISH_PAGE = "The valve and the filter stay in the device. " * 60
GERMAN_PAGE = "Der Filter darf während der Reinigung im Gerät bleiben. " * 60


def read(text, name, **options):
    [document] = acronymist.read(text.encode(), name=name, **options)
    return document


def latex(preamble, options=""):
    return rf"\documentclass[{options}]{{article}}{preamble}\begin{{document}}Text\end{{document}}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", '<!doctype html><html class="x" lang="de-CH"><p>Text</p></html>'),
        ("a.xml", '<article xml:lang="de"><front/><body><p>Text</p></body></article>'),
        ("a.md", "---\nlang: de\n---\nText"),
        ("a.md", '+++\nlang = "de"\n+++\nText'),
        ("a.adoc", "= Titel\n:lang: de\n\nText"),
        ("a.tex", latex(r"\usepackage[english,ngerman]{babel}")),
        ("a.tex", latex(r"\usepackage[main=ngerman,french]{babel}")),
        ("a.tex", latex(r"\usepackage{babel}", "ngerman,12pt")),
        ("a.tex", latex(r"\usepackage{polyglossia}\setmainlanguage[variant=swiss]{german}")),
    ],
)
def test_the_markup_declares_the_language_and_a_choice_overrides_it(name, text):
    assert language_of(read(text, name)).code == "de"
    assert language_of(read(text, name, language="fr")).code == "fr"


@pytest.mark.parametrize(
    ("project", "settings", "page"),
    [
        ("mkdocs.yml", "theme:\n  language: de\n", "docs/a.md"),
        ("_quarto.yml", "lang: de\n", "a.qmd"),
        ("conf.py", "language = 'de'\n", "a.rst"),
    ],
)
def test_a_project_declares_the_language_of_its_pages(tmp_path, project, settings, page):
    (tmp_path / "docs").mkdir()
    (tmp_path / project).write_text(settings)
    (tmp_path / page).write_text("Text\n")
    [document] = acronymist.read(tmp_path / page, root=tmp_path)
    assert language_of(document).code == "de"


@pytest.mark.parametrize(
    ("declared", "text", "code"),
    [("en", GERMAN_PAGE, "de"), ("de", ENGLISH_PAGE, "en"), ("{{ x }}", GERMAN_PAGE[:99], "de")],
)
def test_the_leftover_of_a_template_is_not_believed(declared, text, code):
    page = f'<html lang="{declared}"><p>{text}</p></html>'
    assert language_of(read(page, "a.html")).code == code


@pytest.mark.parametrize(("text", "code"), [("Text", "da"), (GERMAN_PAGE, "de")])
def test_words_language_for_proofing_counts_in_a_short_text(text, code):
    run = f'<w:r><w:rPr><w:lang w:val="da-DK"/></w:rPr><w:t>{text}</w:t></w:r>'
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{namespace}"><w:body><w:p>{run}</w:p></w:body></w:document>',
        )
    [document] = acronymist.read(data.getvalue(), name="a.docx")
    assert language_of(document).code == code


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Zusammenfassung", "abstract"),
        ("摘要", "abstract"),
        ("Literaturverzeichnis", "references"),
        ("7. Références bibliographiques", "references"),
        ("Список литературы", "references"),
        ("참고 문헌", "references"),
        ("Lista de abreviaturas e siglas", "glossary"),
        ("Перечень сокращений и условных обозначений", "glossary"),
        ("用語と略語", "glossary"),
        ("Liste der Begriffe", "body"),
    ],
)
def test_headings_announce_their_sections(name, title, kind):
    mark = "# " if name == "a.md" else ""
    assert read(f"{mark}{title}\n\nAB: alpha beta\n", name).blocks[-1].kind == kind


def test_a_summary_at_the_end_is_no_abstract():
    document = read(f"# Einleitung\n\nText.\n\n# Zusammenfassung\n\n{GERMAN_PAGE}", "a.md")
    assert document.blocks[-1].kind == "body"


@pytest.mark.parametrize("caption", ["Abbildung 3: Aufbau", "Рисунок 2 — Схема", "图1 系统结构"])
def test_captions(caption):
    assert read(f"Text.\n\n{caption}\n", "a.txt").blocks[-1].kind == "caption"
