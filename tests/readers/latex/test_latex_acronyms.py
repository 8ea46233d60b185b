import pytest
from reading import article, blocks, declared, traits

from acronymist._document import markup_of

HR = r"\newacronym{hr}{HR}{heart rate}"
LIST = r"\begin{acronym}\acro{HR}{heart rate}\end{acronym}"
SPELLING = """ac Ac acf acfi acl aclu gls Gls GLS cgls pgls glsfirst acrlong ACRfull glsxtrlong
    Glsxtrfull glsentrylong glsfmtfull glsdesc ab al Af gls* gls+ gls[hyper=false]"""
NOT_SPELLING = (
    "acs acsu aca acrshort glsxtrshort glsentryshort glsfmtshort glstext glsname as glsps"
)
PLURAL = "acp Aclp acsp acfp glspl cGlspl glsplural acrshortpl glsxtrfullpl glsfirstplural abp"


@pytest.mark.parametrize("command", [*SPELLING.split(), *NOT_SPELLING.split(), *PLURAL.split()])
def test_every_use_shows_the_short_form(document_of, command):
    document = document_of("a.tex", article(f"An \\{command}{{hr}}.", HR))
    short = "HRs" if command in PLURAL.split() else "HR"
    assert blocks(document)[-1] == ("body", f"An {short}.")
    assert [span.text for span in markup_of(document).marked_mentions] == [short]
    if short == "HR":
        assert traits(document) == [("spelt-out", "HR")] * (command in SPELLING.split())


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (r"\glsdisp{hr}{pulse}, \glslink{hr}{HR}", "pulse HR, HR"),
        (r"\gls{hr}['s] \Iac{hr} \glsxtrp{short}{hr}", "HR's A HR HR"),
        (r"a \glsadd{hr}\glsunset{hr}\acuse{hr}\glssee{hr}{x}\printglossary[type=x] b", "a b"),
        (r"if $\gls{hr} > 1$", "if … HR"),
        (r"\newcommand\AS[1]{<#1>}\AS{hr} \ab{c}", "<hr> c"),
        (r"\let\old\gls\renewcommand\gls[1]{\emph{\old{#1}}}\gls{hr}", "HR"),
    ],
)
def test_no_key_is_read_as_text(document_of, body, shown):
    assert blocks(document_of("a.tex", article(body, HR)))[-1][1] == shown


@pytest.mark.parametrize(
    "declaration",
    [
        r"\newabbr{hr}{HR}{heart rate}",
        r"\oldacronym[hr]{HR}{heart rate}{}",
        r"\newglossaryentry{hr}{name={heart rate}, text={HR}, description={beats}}",
        r"\newglossaryentry{hr}{name=HR, first={HR (heart rate)}, description={beats}}",
        r"\longnewglossaryentry{hr}{name=HR}{heart rate}",
        "\\DeclareAcronym{hr}{\n  short = HR ,\n  long = heart rate\n}",
        r"\acrodef{hr}[HR]{heart rate\acroextra{ (a sign)}}\acrodefplural{hr}{heart rates}",
        r"\nomenclature[a]{HR}{ heart rate }",
    ],
)
def test_a_declaration_knows_where_its_forms_are_written(document_of, declaration):
    markup = markup_of(document_of("a.tex", article("Text", declaration)))
    ((short, long, _),) = markup.declarations
    written = [markup.source_map.editable(span.start, span.end).text for span in (short, long)]
    assert written == [short.text, long.text] == ["HR", "heart rate"]


def test_long_forms_hold_long_forms_and_are_no_descriptions(document_of):
    preamble = r"""\acrodef{CNN}{convolutional \acl{NN}}\acrodef{NN}{neural network}
\newglossaryentry{sql}{name=SQL, description={a way to ask databases}}
\newacronym[longplural={degrees of freedom}]{dof}{DOF}{degree of freedom}
\acrodef{wtp}[WTP]{water plant}\acrodefplural{wtp}[WTPs]{waste points}"""
    assert declared(document_of("a.tex", article("Text", preamble))) == [
        ("CNN", "convolutional neural network"),
        ("NN", "neural network"),
        ("DOF", "degree of freedom"),
        ("WTP", "water plant"),
        ("WTPs", "waste points"),
    ]


@pytest.mark.parametrize(
    ("preamble", "body", "is_listed"),
    [
        (r"\usepackage{acronym}", LIST, True),
        (r"\usepackage[printonlyused]{acronym}", LIST, False),
        (r"\PassOptionsToPackage{nolist}{acronym}", LIST, False),
        (r"\acrodef{HR}{heart rate}", "", False),
        (HR, r"\printglossaries", False),
        (HR, r"\glsaddall", False),
        (HR, r"\printglossaries\glsaddall", True),
        (HR, r"\glsadd{hr}\printglossary", True),
        (HR, r"\printunsrtglossary", True),
        (r"\DeclareAcronym{hr}{short=HR,long=heart rate}", r"\printacronyms", False),
        (r"\DeclareAcronym{hr}{short=HR,long=heart rate}", r"\printacronyms[display=all]", True),
        ("", r"\nomenclature{HR}{heart rate}\printnomenclature", True),
    ],
)
def test_an_unused_entry_is_listed_only_if_it_is_printed(document_of, preamble, body, is_listed):
    (declaration,) = markup_of(document_of("a.tex", article(body, preamble))).declarations
    assert declaration.is_listed is is_listed


@pytest.mark.parametrize(
    ("preamble", "is_spelt"),
    [
        (r"\usepackage{glossaries-extra}" + HR, False),
        (r"\usepackage{glossaries-extra}\setabbreviationstyle[acronym]{long-short}" + HR, True),
        (r"\usepackage{glossaries-extra}\newabbreviation{hr}{HR}{heart rate}", True),
        (HR + r"\glsunsetall", False),
    ],
)
def test_a_first_use_may_not_print_the_long_form(document_of, preamble, is_spelt):
    assert bool(traits(document_of("a.tex", article(r"\gls{hr}", preamble)))) is is_spelt
