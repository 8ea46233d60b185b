import random

import pytest
from reading import article, assert_mapped, traits, written

from acronymist._document import markup_of

PREAMBLE = r"\acrodef{MRI}{magnetic imaging}\newcommand{\tool}[2][my]{#1 own \emph{#2}}"
PIECES = [
    *r"""word Ünï \"o {\"o} \c{c} \ss \& ~ -- `` \ac{MRI} \acp{MRI} \tool{x} \tool[a]{b} \emph{ { }
    $ $_2$ $^1$ \( \) \footnote{ \section{ \textsc{gpu} {\sc \tt \cite{k} \verb+x+ \\ & \href{u}{
    \enquote{ \begin{quote} \end{quote} \begin{tabular}{l} \end{tabular} \iffalse \else \fi \item[ ]
    \begin{equation} \end{equation} \acrodef{A}{ \def\x#1.{#1} \x . \glsdisp{MRI} #1 \newacronym{k}
    \csname \input \begin \ifx \let \textsuperscript \' \acro \endinput""".split(),
    *["two words", " ", " ", " ", "\n", "\n\n", "% note\n"] * 2,
]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Müller", r"M\"uller"),
        ("Gödel", r"G{\"o}del"),
        ("garçon", r"gar\c{c}on"),
        ("naïve", r"na\"\i ve"),
        ("Straße", r"Stra\ss e"),
        ("R&D", r"R\&D"),
        ("heart rate", "heart~rate"),
        ("Navier–Stokes", "Navier--Stokes"),
        ("CO2", "CO$_2$"),
        ("GPU", r"\textsc{gpu}"),
        ("GPU", r"{\sc gpu}"),
        ("two lines", "two\n  lines"),
    ],
)
def test_another_spelling_can_be_edited_as_a_whole(document_of, text, source):
    assert written(document_of("a.tex", article(f"A {source} here")), text) == source


def test_generated_text_has_the_range_of_its_call(document_of):
    document = document_of("a.tex", article(r"An \acs*{MRI} in \tool{big lab}.", PREAMBLE))
    sources = markup_of(document).source_map.sources
    for text, call in [("MRI", r"\acs*{MRI}"), ("my own", r"\tool{big lab}")]:
        start = document.text.rindex(text)
        assert [each.text for each in sources(start, start + len(text))] == [call]
    assert written(document, "big lab") == "big lab"
    assert written(document, "own big") is None


def test_traits(document_of):
    body = r"""A\cite{k} \href{u}{b} \hyperref[k]{c} \enquote{d} {\tt e} f \texttt{g} h\acresetall
\begin{quote}i\end{quote} j \epigraph{k}{l} m\appendix n"""
    assert traits(document_of("a.tex", article(body))) == [
        ("cited", "A"),
        ("link", "b c"),
        ("quotation", "“d”"),
        ("literal", "e"),
        ("literal", "…"),
        ("restart", "h"),
        ("quotation", "i"),
        ("quotation", "k\nl"),
        ("restart", "m"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_any_source_is_read_and_mapped(document_of, seed):
    chance = random.Random(seed)
    for _ in range(50):
        body = "".join(chance.choices(PIECES, k=30))
        assert_mapped(document_of("a.tex", article(body, PREAMBLE)))
