import csv
import io
import subprocess

import pytest
from lxml import html
from markdown_it import MarkdownIt
from programs import has_latex

import acronymist

AWKWARD = {
    "R&D": "research & development, 100% of #1 ~ $x^2_y {a} [b] \\input",
    "TNF-α": "tumour necrosis factor α ≥ 5 µg/m² of Ω",
    "ÉNS": "École <b>normale</b> | *supérieure*",
    "QX": "=1+1",
}


@pytest.fixture
def awkward(command, tmp_path):
    """Write the glossary of a text whose long forms are full of markup."""
    with (tmp_path / "own.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(AWKWARD.items())
    text = f"We used {', '.join(AWKWARD)}. A pulmonary embolism (PE) met polyethylene (PE)."
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")

    def write(form):
        arguments = "glossary", "a.txt", "--fast", "--glossary", "own.csv", "--format", form
        return command(*arguments, cwd=tmp_path).stdout

    return write


def test_many_files_give_one_sorted_list(command, tmp_path):
    (tmp_path / "a.txt").write_text("Dendritic cells (DCs) bind a monoclonal antibody (mAb).")
    (tmp_path / "b.md").write_text("A dendritic cell (DC) of gallium arsenide (GaAs) and an XYZ.")
    (tmp_path / "c.txt").write_text("It runs on direct current (DC).")
    done = command("glossary", tmp_path, tmp_path / "absent.txt", status=2)
    assert done.stdout.splitlines() == [
        "| Abbreviation | Meaning |",
        "| --- | --- |",
        "| DC | dendritic cell |",
        "| DC | direct current |",
        "| GaAs | gallium arsenide |",
        "| mAb | monoclonal antibody |",
    ]


def test_the_users_glossary_wins_and_adds_only_what_is_used(command, tmp_path):
    (tmp_path / "own.csv").write_text("DC,direct current\nQX,quick exit\nQY,never used\n")
    (tmp_path / "a.txt").write_text("We grew dendritic cells (DCs) by the QX.")
    command("glossary", "a.txt", "--glossary", "own.csv", "-o", "out.csv", cwd=tmp_path)
    expected = "Abbreviation,Meaning\nDC,direct current\nQX,quick exit\n"
    assert (tmp_path / "out.csv").read_text() == expected


def test_csv_holds_no_live_formula(awkward):
    rows = dict(csv.reader(io.StringIO(awkward("csv"))))
    assert rows.items() >= (AWKWARD | {"QX": "'=1+1"}).items()


def test_html_shows_the_words_as_they_are(awkward):
    page = html.fromstring(awkward("html"))
    shown = {term.text_content(): term.getnext().text_content() for term in page.iter("dt")}
    assert shown.items() >= AWKWARD.items()


def test_markdown_shows_the_words_as_they_are(awkward):
    page = html.fromstring(MarkdownIt().enable("table").render(awkward("markdown")))
    shown = dict([cell.text_content() for cell in row] for row in page.iter("tr"))
    assert shown.items() >= AWKWARD.items()


@pytest.mark.skipif(not has_latex(), reason="needs pdflatex, glossaries and acronym")
@pytest.mark.parametrize(
    ("package", "preamble", "body"),
    [
        (
            "glossaries",
            r"\makenoidxglossaries\input{list}",
            r"\gls{PE}, \gls{PE:2}, \gls{TNF-alpha}, \gls{RD}, \gls{eNS}\printnoidxglossaries",
        ),
        ("acronym", "", r"\ac{PE}, \ac{PE:2}, \ac{TNF-alpha}, \ac{RD}, \ac{eNS}\input{list}"),
    ],
)
def test_the_latex_compiles(awkward, tmp_path, package, preamble, body):
    import pypdfium2

    (tmp_path / "list.tex").write_text(awkward(package), encoding="utf-8")
    (tmp_path / "main.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{{package}}}{preamble}"
        rf"\begin{{document}}{body}\end{{document}}"
    )
    for _ in range(2):
        arguments = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    with pypdfium2.PdfDocument(tmp_path / "main.pdf") as pdf:
        printed = " ".join(pdf[0].get_textpage().get_text_range().split())
    assert "polyethylene (PE), pulmonary embolism (PE)" in printed
    assert "100% of #1" in printed


@pytest.mark.parametrize("form", ["csv", "glossaries", "acronym"])
def test_a_written_glossary_can_be_passed_back(command, tmp_path, form):
    (tmp_path / "a.txt").write_text(
        "We fund research and development (R&D) of amyloid-β (Aβ).", "utf-8"
    )
    name = "list.csv" if form == "csv" else "list.tex"
    command("glossary", "a.txt", "--fast", "--format", form, "-o", name, cwd=tmp_path)
    done = command("expand", "-", "--fast", "--glossary", name, stdin="No R&D on Aβ.", cwd=tmp_path)
    assert done.stdout == "No research and development on amyloid-β."


def test_a_list_has_no_labels_initials_or_near_duplicates(command, tmp_path):
    (tmp_path / "a.md").write_text(
        "The Pump Stress Test (PST) takes time (T). The Brief PST (BPST) is short.\n\n"
        "We gave tumour necrosis factor (TNF) and tumor necrosis factor (TNF).\n\n"
        "## Brief Pump Stress Test (BPST)\n\nThe BPST takes an hour.\n\n"
        "## Author contributions\n\nAlice Brown (AB) wrote it.\n"
    )
    command("glossary", "a.md", "-o", "list.md", cwd=tmp_path)
    assert acronymist.read_glossary(tmp_path / "list.md") == {
        "BPST": "Brief Pump Stress Test",
        "PST": "Pump Stress Test",
        "TNF": "tumour necrosis factor",
    }
