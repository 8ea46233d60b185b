import pytest
from reading import article, blocks

from acronymist._document import markup_of


@pytest.mark.parametrize(
    ("preamble", "body", "shown"),
    [
        # Conditions
        (r"\newtoggle{long}", r"\iffalse \iftoggle{long}{a}{b} \ifx\a\b \else \fi \fi c", "c"),
        (r"\newif\ifdraft\drafttrue", r"\ifdraft a\else b\fi, \unless\ifdraft c\else d\fi", "a, d"),
        (r"\newif\ifdraft\ifpdf\drafttrue\fi", r"\ifdraft a\else b\fi", "a b"),
        (r"\newtoggle{x}", r"\iftoggle{x}{a}{b} \toggletrue{x}\iftoggle{x}{c}{d}", "b c"),
        (r"\newboolean{x}", r"\ifthenelse{\boolean{x}}{a}{b} \iftoggle{key}{c}{d}", "b c d"),
        ("", r"\if0 a \fi b \ifnum1=0 c \fi \ifnum\value{page}>2 d\fi", "b d"),
        (r"\let\ifold\iffalse", r"\iffalse \ifold \fi a \fi \ifold b \fi c", "c"),
        # Macros and environments
        (r"\def\AES/{AES}\def\pair(#1,#2){#2 #1}", r"\AES/-128 \pair(a,b c).", "AES-128 b c a."),
        (r"\expandafter\def\csname x\endcsname{a}\csdef{y}{b}", r"\x \csname y\endcsname", "a b"),
        (r"\NewDocumentCommand\x{so}{\IfBooleanT{#1}{a}\IfValueT{#2}{#2}}", r"\x* \x[b]", "a b"),
        (r"\newenvironment{x}[2]{#2:\label{#1} }{!}", r"\begin{x}{KEY}{a}b\end{x}", "a: b!"),
        (r"\newenvironment{x}{\begin{align}}{\end{align}}", r"a \begin{x}B\end{x} c", "a … c"),
        ("", "a \\begin{equation}\\begin{split}\\qty[a+b].\\end{split}\\end{equation} b", "a … b"),
        ("", r"a \begin{align}X\intertext{so}Y\end{align} b", "a … so … b"),
        ("", r"a $X\text{ if $Y$ }$$Z=1$ b \qty(c)", "a … b …(c)"),
        ("", r"\begin{lemma}[key ratio (KR)]Text\end{lemma}", "key ratio (KR)\nText"),
        (r"\newtheorem{x}{X}[section]", r"\begin{x}[name=A, label=B]c\end{x}", "A\nc"),
        ("", r"\begin{figure}[H]\begin{enumerate}[(A)]\item b\end{enumerate}\end{figure}", "b"),
        ("", r"\begin{tabu}to \linewidth {X[2,l]}a\end{tabu}", "a"),
        ("", r"a \tikz\draw (0,0) -- (1,1); \vskip 1em plus 2pt b \myref{sec:KEY}", "a b …"),
        # Verbatim text
        (
            "",
            r"a \lstinline[language=C]{x % {y}} b \mintinline{c}|%| c \Verb+{+ d",
            "a … b … c … d",
        ),
        (r"\lstnewenvironment{x}{}{}", "a \\begin{x}\n$ { %\\end{x} b", "a … b"),
        (r"\DefineVerbatimEnvironment{x}{Verbatim}{}", r"a \begin{x}$\end{x} b", "a … b"),
        (
            r"\newminted{c}{}\newmintinline{c}{}",
            r"a \begin{ccode}$\end{ccode} b \cinline|$|",
            "a … b …",
        ),
        (
            r"\newenvironment{x}{\VerbatimEnvironment\begin{minted}{c}}{\end{minted}}",
            r"a \begin{x}$\end{x} b",
            "a … b",
        ),
        (r"\excludecomment{x}", r"a \begin{x}$\end{x} b", "a b"),
        (r"\MakeShortVerb{\|}", r"a |$%| b \DeleteShortVerb{\|} | c", "a … b | c"),
        (r"\newcommand{\x}{\lstinline}", r"a \x{%} b", "a … b"),
        (r"\renewcommand{\url}[2]{\href{#2}{#1}}", r"\url{a}{B}", "a"),
        # Small capitals and superscripts
        (
            "",
            r"two {\sc gpu}s, {\scshape Smith} and \MakeUppercase{cpu}",
            "two GPUs, Smith and CPU",
        ),
        ("", r"MRI\textsuperscript{12} and CT$^{a}$, PET$^\dagger$", "MRI and CT, PET"),
        ("", r"CD4$^+$, $^{13}$C, m$^2$, 1\textsuperscript{st}", "CD4+, 13C, m2, 1st"),
        ("", r"BRAF\textsuperscript{V600E}", "BRAF V600E"),
    ],
)
def test_the_text_is_what_is_printed(document_of, preamble, body, shown):
    document = document_of("a.tex", article(body, preamble))
    assert (document.text, markup_of(document).unread) == (shown, ())


def test_captions_of_every_kind(document_of):
    body = r"\captionof{figure}[S]{One}\subfloat[Two]{\includegraphics{X}}"
    assert blocks(document_of("a.tex", body)) == [("caption", "One"), ("caption", "Two")]


def test_headings_give_their_levels(document_of):
    document = document_of("a.tex", r"\chapter{A}\section{B}\subsection*{C}")
    assert list(markup_of(document).levels.values()) == [1, 2, 3]


@pytest.mark.parametrize(
    ("opening", "column"),
    [
        (r"\iffalse", 1),
        (r"\ifpdf", 1),
        (r"\begin{equation} x", 1),
        (r"\begin{tikzpicture}", 1),
        (r"\begin{verbatim} x", 1),
        (r"\begin{comment}", 1),
        (r"\begin{itemize}", 1),
        (r"\verb|x", 1),
        ("$x", 1),
        (r"\[ x", 1),
        (r"\label{cut", 7),
        (r"\section{Cut", 9),
        (r"\textbf{cut", 8),
        (r"\newcommand{\x}{cut", 16),
    ],
)
def test_what_is_left_open_is_named_and_the_rest_is_read(document_of, opening, column):
    body = f"Before\n{opening}\n\nAfter \\begin{{equation}}x\\end{{equation}} {{all}}."
    document = document_of("a.tex", article(body))
    (unread,) = markup_of(document).unread
    assert (unread.location.line, unread.location.column) == (5, column)
    assert "is never closed" in unread.message
    assert document.text.startswith("Before")
    assert document.text.endswith("After … all.")


def test_a_document_that_never_begins_is_not_passed_over(document_of):
    document = document_of("a.tex", "\\documentclass{article}\nAll of this is prose.")
    assert "\\begin{document} is missing" in markup_of(document).unread[0].message
