"""What the commands and environments of LaTeX and its common packages mean for the prose.

A command that is not listed is dropped, and the text in its braces is kept.
"""

from acronymist._document import BlockKind
from acronymist.readers.building.maths import GREEK_LETTERS


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _counts(*groups: str) -> dict[str, int]:
    """Number the names of the first group 1, those of the second 2, and so on."""
    return {name: count for count, names in enumerate(groups, 1) for name in names.split()}


HEADING_LEVELS = _counts(
    "title subtitle part chapter addchap frametitle",
    "section addsec",
    "subsection",
    "subsubsection",
    "paragraph subparagraph",
)
ASIDES: dict[str, BlockKind] = {
    **dict.fromkeys(_words("footnote footnotetext sidenote marginnote marginpar"), "footnote"),
    **dict.fromkeys(_words("caption subcaption tablecaption"), "caption"),
    "abstract": "abstract",
}
# How many arguments are not prose.
SILENT_ARGUMENTS = _counts(
    """label index vspace hspace includegraphics includepdf usepackage RequirePackage documentclass
    documentstyle bibliography bibliographystyle addbibresource color textcolor colorbox pagecolor
    rowcolor cellcolor pagestyle thispagestyle pagenumbering graphicspath hypersetup hyphenation
    author authors affil affiliation address institute institution email thanks date orcid name
    authorrunning titlerunning IEEEauthorblockN IEEEauthorblockA icmlauthor corresp selectlanguage
    foreignlanguage cline cmidrule raisebox parbox scalebox rotatebox phantom hphantom vphantom href
    lstset tikzset captionsetup lstinputlisting verbatiminput hyperlink hypertarget stepcounter
    refstepcounter newcounter newlength linespread todo acused acreset glsadd glsreset glsunset
    ccsdesc includeonly newif geometry theoremstyle usetikzlibrary setglossarystyle markright
    enlargethispage acsetup setacronymstyle acroextra""",
    """setlength addtolength setcounter addtocounter fontsize rule resizebox multicolumn multirow
    markboth newtheorem numberwithin DeclareMathOperator fcolorbox inputminted addtocontents
    icmlaffiliation acrodefplural acroplural newacroplural""",
    "definecolor addcontentsline newenvironment renewenvironment",
)
# How many arguments are code, numbers or addresses that stand in a sentence.
OMITTED_ARGUMENTS = _counts(
    """ref eqref pageref autoref cref Cref vref nameref url path nolinkurl doi texttt code lstinline
    si num unit ang""",
    "SI qty mintinline frac nicefrac crefrange",
    "SIrange",
)
CHARACTERS = {
    **{name: name for name in "% & $ # _ { } TeX LaTeX".split()},
    **dict.fromkeys((*" \n\t,;:", "quad", "qquad", "space", "hfill", "and", "enspace"), " "),
    **{f"text{name}": letter for name, letter in GREEK_LETTERS.items()},
    **dict(zip("ss o O l L ae AE oe OE aa AA i j S P".split(), "ßøØłŁæÆœŒåÅij§¶", strict=True)),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    "textendash": "–",
    "textemdash": "—",
    "slash": "/",
    "textregistered": "®",
    "texttrademark": "™",
    "textdegree": "°",
}
SYMBOLS = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "{": "", "}": ""}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
MATHS_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}

HIDDEN_ENVIRONMENTS = _words(
    """equation align alignat flalign gather multline eqnarray displaymath math IEEEeqnarray dmath
    tikzpicture picture pspicture axis circuitikz algorithmic CCSXML affiliations icmlauthorlist"""
)
TABULARS = _counts("tabular longtable supertabular tblr xtabular", "tabular* tabularx tabulary")
ENVIRONMENT_ARGUMENTS = TABULARS | _counts(
    "minipage subfigure subtable multicols thebibliography spacing adjustbox otherlanguage column",
    "wrapfigure wraptable list adjustwidth",
)
ENVIRONMENT_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(TABULARS, "table"),
    "abstract": "abstract",
    "titlepage": "heading",
    "thebibliography": "references",
    "tablenotes": "footnote",
    "acronym": "glossary",
}
