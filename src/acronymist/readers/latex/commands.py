"""What the commands and environments of LaTeX and its common packages mean for the prose.

A command that is not listed is dropped, and the text in its braces is kept.
"""

import re
from collections.abc import Callable

from acronymist._document import BlockKind
from acronymist.readers.building.maths import GREEK_LETTERS
from acronymist.readers.latex.stream import Stream
from acronymist.readers.latex.tokens import Token

Handler = Callable[[Token, Stream], None]
"""Acts on a command, and takes its arguments from the stream."""


def handlers(by_names: dict[str, Handler]) -> dict[str, Handler]:
    """Give each of the names in a key its own entry."""
    return {name: handler for names, handler in by_names.items() for name in names.split()}


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


def counts(*groups: str) -> dict[str, int]:
    """Number the names of the first group 1, those of the second 2, and so on."""
    return {name: count for count, names in enumerate(groups, 1) for name in names.split()}


HEADING_LEVELS = counts(
    "title subtitle part chapter addchap frametitle",
    "section addsec",
    "subsection",
    "subsubsection",
    "paragraph subparagraph",
)
ASIDES: dict[str, BlockKind] = {
    **dict.fromkeys(
        _words("footnote footnotetext tablefootnote endnote sidenote marginnote marginpar"),
        "footnote",
    ),
    **dict.fromkeys(
        _words(
            """caption subcaption tablecaption captionof subcaptionbox subfloat subfigure subtable
            floatfoot"""
        ),
        "caption",
    ),
    "abstract": "abstract",
}
# How many arguments are not prose.
SILENT_ARGUMENTS = counts(
    """label index vspace includegraphics includepdf includesvg bibliography bibliographystyle
    addbibresource nocite citestyle setcitestyle color textcolor colorbox pagecolor rowcolor
    cellcolor columncolor arrayrulecolor pagestyle thispagestyle pagenumbering graphicspath
    hypersetup hyphenation author authors affil affiliation address institute institution email ead
    thanks date orcid name authorrunning titlerunning IEEEauthorblockN IEEEauthorblockA icmlauthor
    corresp corref fnref inst tnote selectlanguage foreignlanguage cline cmidrule raisebox parbox
    scalebox rotatebox phantom hphantom vphantom lstset tikzset pgfplotsset pgfkeys sisetup
    captionsetup lstinputlisting verbatiminput VerbatimInput hypertarget stepcounter refstepcounter
    newcounter newlength linespread setstretch todo ccsdesc includeonly geometry newgeometry
    theoremstyle usetikzlibrary markright enlargethispage noalign extracolsep fontencoding
    fontfamily fontseries fontshape fontspec mathversion setlist addvspace ding arabic roman Roman
    alph Alph value the fancyhead fancyfoot fancyhf lhead chead rhead lfoot cfoot rfoot
    pgfplotstabletypeset tikzsetnextfilename adjustbox special typeout message DeclareOption
    acroextra setglossarystyle glstarget GlsXtrLoadResources
    deleted glsstartrange glsendrange acronymused acshow bibfield bibinfo""",
    """setlength addtolength settowidth setcounter addtocounter fontsize rule resizebox multicolumn
    multirow markboth numberwithin counterwithin counterwithout DeclareMathOperator fcolorbox
    inputminted addtocontents icmlaffiliation colorlet newcolumntype pgfmathsetmacro
    pgfplotstableread pdfbookmark lstdefinestyle lstdefinelanguage fancypagestyle DeclareSIUnit
    AtBeginEnvironment AtEndEnvironment BeforeBeginEnvironment AfterEndEnvironment preto appto
    ClassWarning ClassWarningNoLine ClassInfo PackageWarning PackageWarningNoLine PackageInfo
    glssee newglossarystyle renewglossarystyle NewAcroTemplate RenewAcroTemplate""",
    """ClassError PackageError
    definecolor addcontentsline rowcolors crefname Crefname specialrule newglossary
    glssetcategoryattribute glsfielddef GlsXtrSetField acrodefindefinite acroindefinite
    newacroindefinite newabbreviationstyle newacronymstyle NewAcroCommand RenewAcroCommand""",
    "pretocmd apptocmd usefont",
    "patchcmd xpatchcmd DeclareCiteCommand",
)
# How many arguments are code, numbers or addresses that stand in a sentence.
OMITTED_ARGUMENTS = counts(
    """ref eqref pageref autoref cref Cref vref Vref nameref subref cpageref labelcref url path
    nolinkurl doi texttt code lstinline si num unit ang glsrefentry""",
    "SI qty mintinline frac nicefrac sfrac crefrange Crefrange numrange",
    "SIrange qtyrange",
)
# The last argument is quoted.
QUOTATIONS = counts(
    "enquote textquote blockquote say", "textcquote blockcquote foreignquote foreignblockquote"
)
SPACES = (*" \n\t,;:>", *"quad qquad space hfill and enspace thinspace nobreakspace".split())
CHARACTERS = {
    **{name: name for name in "% & $ # _ { } TeX LaTeX".split()},
    **{f"text{name}": letter for name, letter in GREEK_LETTERS.items()},
    **dict(zip("ss o O l L ae AE oe OE aa AA i j S P".split(), "ßøØłŁæÆœŒåÅij§¶", strict=True)),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    **dict(
        pair.split(":")
        for pair in r"""textendash:– textemdash:— slash:/ textregistered:® texttrademark:™
        textdegree:° copyright:© textcopyright:© pounds:£ euro:€ texteuro:€ textless:< textgreater:>
        textbar:| textunderscore:_ textbackslash:\ textasciitilde:~ textquotesingle:' textpm:±
        textquoteleft:‘ textquoteright:’ textquotedblleft:“ textquotedblright:” texttimes:×
        guillemotleft:« guillemotright:» glqq:„ grqq:“ dag:† ddag:‡""".split()
    ),
}
SYMBOLS = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘"}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

HIDDEN_ENVIRONMENTS = _words(
    """equation align alignat xalignat flalign gather multline eqnarray displaymath math empheq
    IEEEeqnarray dmath dgroup tikzpicture tikzcd pgfpicture picture pspicture axis circuitikz forest
    algorithmic affiliations icmlauthorlist"""
)
THEOREMS = _words(
    """theorem lemma corollary proposition definition remark example proof conjecture assumption
    hypothesis claim problem exercise note property restatable"""
)
QUOTING_ENVIRONMENTS = _words(
    "quote quotation verse quoting displayquote displaycquote epigraphs savequote"
)
TABULARS = counts(
    "tabular longtable supertabular tblr longtblr xtabular tabu longtabu NiceTabular",
    "tabular* tabularx tabulary xltabular",
)
ENVIRONMENT_ARGUMENTS = TABULARS | counts(
    """minipage subfigure subtable multicols thebibliography spacing adjustbox otherlanguage column
    displaycquote addmargin refcontext""",
    "wrapfigure wraptable list adjustwidth restatable",
)
ENVIRONMENT_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(TABULARS, "table"),
    "abstract": "abstract",
    "titlepage": "heading",
    "thebibliography": "references",
    "tablenotes": "footnote",
    "TableNotes": "footnote",
    "acronym": "glossary",
}

_CITATION = re.compile(r"(?!Declare|[a-z]*[eE]xcite)[a-zA-Z]*[cC]ite[a-zA-Z]*")
_COMMANDS = frozenset().union(
    SILENT_ARGUMENTS,
    OMITTED_ARGUMENTS,
    QUOTATIONS,
    SPACES,
    CHARACTERS,
    ACCENTS,
    """href hyperref hyperlink textsc sc tt textsuperscript hspace epigraph ensuremath [ ] ( ) emph
    maketitle tableofcontents printglossary printglossaries printnomenclature usepackage
    today rm sf bf it sl em""".split(),
)
_ENVIRONMENTS = QUOTING_ENVIRONMENTS.union(ENVIRONMENT_ARGUMENTS, ENVIRONMENT_KINDS, ["document"])


def is_citation(name: str) -> bool:
    """Say whether a command is named as those that cite are."""
    return "ite" in name and bool(_CITATION.fullmatch(name))


def is_command(name: str) -> bool:
    """Say whether what a command means for the prose is known here."""
    return name in _COMMANDS or is_citation(name)


def is_environment(name: str) -> bool:
    """Say whether what an environment means for the prose is known here."""
    return name in _ENVIRONMENTS
