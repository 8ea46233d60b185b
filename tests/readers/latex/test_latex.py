from itertools import pairwise

import pytest
from reading import article, blocks, declared, place

import acronymist
from acronymist._document import markup_of
from acronymist.readers.paths import input_files


def test_only_prose_is_kept(document_of):
    body = r"""\begin{abstract}Short.\end{abstract}
\section*[S]{M\"uller's \emph{idea}}\label{SEC} % COMMENT
A rate\footnote{A note.}~\citep[p.~2]{KEY} (HR) of 5\% -- see \ref{FIG}, \href{http://a%20}{this},
\verb|RAW| and \tool{}: $AB=C$, TNF-$\alpha$. \be XYZ \ee \iffalse OLD \fi
\begin{verbatim}
\end{document}
\end{verbatim}

\begin{table}[HT]\caption{Cap}\begin{tabular}{LR}\hline a & b \\[2pt] \multicolumn{2}{c}{c}
\end{tabular}\end{table}
\begin{thebibliography}{9}\bibitem{KEY} Lee.\end{thebibliography}"""
    preamble = r"""\usepackage[OPT]{x}\title{Title}\author{MIT}\newcommand{\tool}[1][my]{#1 tool}
\def\be{\begin{equation}}\def\ee{\end{equation}}"""
    assert blocks(document_of("paper", article(body, preamble) + "AFTER")) == [
        ("heading", "Title"),
        ("abstract", "Short."),
        ("heading", "Müller's idea"),
        ("body", "A rate (HR) of 5% – see …, this, … and my tool: …, TNF-α. …"),
        ("footnote", "A note."),
        ("caption", "Cap"),
        ("table", "a\tb\nc"),
        ("references", "Lee."),
    ]


def test_the_acronym_packages_declare_and_mark(document_of):
    preamble = r"""\acrodef{HR}{heart rate}\acrodef{co}[CO$_2$]{carbon dioxide}
\newacronym[sort=X]{gpu}{GPU}{graphics processing unit}
\DeclareAcronym{ny}{short = NY, long = {New York, city}, tag=x}
\newglossaryentry{cat}{name=kitten, description={A small cat}}"""
    body = r"""\ac{HR}, \acl*{co}, \Glspl{gpu}, \acrfull{gpu}, \Acf{ny}, \gls{cat}, \acp{late}.
\begin{acronym}[LONG]\acro{late}[LT]{late \textit{term}}\end{acronym}"""
    document = document_of("a.tex", article(body, preamble))
    assert declared(document) == [
        ("HR", "heart rate"),
        ("CO2", "carbon dioxide"),
        ("GPU", "graphics processing unit"),
        ("NY", "New York, city"),
        ("LT", "late term"),
    ]
    assert [kind for kind, _ in blocks(document)] == ["glossary", "body", "glossary"]
    assert blocks(document)[1][1] == "HR, CO2, GPUs, GPU, NY, kitten, LTs."
    marked = markup_of(document).marked_mentions
    assert [span.text for span in marked] == ["HR", "CO2", "GPUs", "GPU", "NY", "LTs"]
    assert str(document.locate(marked[1].start)).endswith("a.tex:7:10")


@pytest.fixture
def thesis(write):
    write("book/parts/one.tex", "One \\subimport{deep/}{two}")
    write("book/parts/deep/two.tex", "\n  two \\input{main}")
    write("book/three.tex", "three")
    write("secret.tex", "SECRET")
    body = r"\import{\PATH/}{one} \input three \include{../secret}\input{gone}"
    return write("book/main.tex", article(body, r"\def \PATH {./parts}"))


def test_included_files_are_read_inside_the_folder_and_not_in_a_cycle(thesis, caplog):
    (document,) = acronymist.read(thesis)
    assert document.text.split() == ["One", "two", "three"]
    assert str(place(document, "two")) == f"{thesis.parent}/parts/deep/two.tex:2:3"
    assert [message.rpartition(": ")[2] for message in caplog.messages] == [
        "it includes itself",
        "it is outside the project's root; name a wider one with --root",
        "there is no such file",
    ]


def test_a_link_does_not_lead_out_of_the_folder(thesis):
    (thesis.parent / "gone.tex").symlink_to(thesis.parent.parent / "secret.tex")
    assert "SECRET" not in next(acronymist.read(thesis)).text


def test_bytes_include_nothing(thesis, monkeypatch):
    monkeypatch.chdir(thesis.parent)
    assert next(acronymist.read(thesis.read_bytes(), name=str(thesis))).text == ""


def test_a_chapter_is_read_once_as_part_of_its_root(thesis, write):
    loose = write("book/notes.tex", "Notes")
    assert list(input_files([thesis.parent / "parts/deep/two.tex"])) == [thesis]
    assert list(input_files([thesis.parent, thesis])) == [thesis, loose]


def test_a_macro_that_calls_itself_stops(document_of):
    assert document_of("a.tex", r"\def\again{x\again}\again").text == "x"


def test_macros_that_multiply_are_refused(document_of):
    names = "abcdefghijkl"
    macros = [rf"\def\{a}{{" + rf"\{b}" * 10 + "}" for a, b in pairwise(names)]
    with pytest.raises(acronymist.ReadError, match="expands without end"):
        document_of("a.tex", "".join(macros) + rf"\def\l{{{'x' * 1000}}}\a")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"Two \textsc{gpu}s run \textsc{Sparrow}", "Two GPUs run Sparrow"),
        (r"a ratio ($\mathrm{SNR}$), $\text{BER}$, $\mathbf{AB}$", "a ratio (SNR), BER, …"),
        (r"memory \citep[LSTM;][]{KEY} \parencite[e.g.,][Ch.~II]{KEY} too", "memory (LSTM) too"),
        (r"\NewDocumentCommand{\net}{}{CNN\xspace}A \net here", "A CNN here"),
        (r"\NewDocumentCommand\two{O{a} m}{#1-#2}\two{b} \two[c]{d}", "a-b c-d"),
        (r"\NewDocumentCommand{\odd}{s m}{\IfBooleanTF{#1}{YES}{#2}}\odd{kept}", "kept"),
    ],
)
def test_short_forms_read_as_they_are_printed(document_of, written, shown):
    assert document_of("a.tex", article(written)).text == shown


def test_a_declaration_holds_only_the_long_form(document_of):
    preamble = r"""\acrodef{GPS}{Global Positioning System\acroextra{ (run by a navy)}}
\newacronym{lidar}{\textsc{lidar}}{light detection and ranging}
\newglossaryentry{api}{name=API, description={Rules}, first={application interface (API)}}"""
    assert declared(document_of("a.tex", article("Text", preamble))) == [
        ("GPS", "Global Positioning System"),
        ("LIDAR", "light detection and ranging"),
        ("API", "application interface"),
    ]


@pytest.mark.parametrize("name", ["a.tikz", "a.pgf", "a.pdf_tex", "a.pstex_t"])
def test_a_missing_picture_is_reported(document_of, name):
    document = document_of("a.tex", rf"\begin{{figure}}\input{{{name}}}\end{{figure}}")
    assert [each.name for each in markup_of(document).unread] == [name]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\item<2-> One \only<3>{two} \alert<+->{three} <4>", "One two three <4>"),
        (r"A \replaced[id=X]{new}{old} \deleted{bad} \added{unit}.", "A new unit."),
    ],
)
def test_overlays_and_changes_read_as_they_print(document_of, source, text):
    assert document_of("a.tex", source).text == text
