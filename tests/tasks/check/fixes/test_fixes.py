"""What each kind of fault is mended to, and what is left to the author."""

import json
import pickle

import pytest

import acronymist
from acronymist import Finder

MFR = "The mean flow rate (MFR) matters. A low MFR means wear. "
GLOSSARY = {
    "SST": "sea surface temperature",
    "EIA": "environmental impact assessment",
    "ROI": "Region of interest",
    "WQC": "Water Quality Council",
    "IP": "Internet Protocol",
    "P2P": "peer-to-peer",
    "CSV": "comma-separated value",
}


def fixes_of(text, rule, name="a.md", glossary=None):
    [document] = acronymist.read(text.encode(), name=name)
    finder = Finder(fast=True, glossary=glossary)
    return [
        each.fix for each in acronymist.check(document, select=[rule], finder=finder, notes=True)
    ]


def applied(text, fix):
    lines = text.split("\n")
    for edit in reversed(fix.edits):
        at = edit.location
        start = sum(len(line) + 1 for line in lines[: at.line - 1]) + at.column - 1
        assert text[start : start + len(edit.old)] == edit.old
        text = text[:start] + edit.new + text[start + len(edit.old) :]
    return text


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        ("We log SST now.", "We log sea surface temperature (SST) now.", True),
        (
            "It needs EIA. The EIA is due.",
            "It needs environmental impact assessment (EIA). The EIA is due.",
            False,
        ),
        ("We drew 12 ROI today.", "We drew 12 region of interest (ROI) today.", False),
        ("We list the IPs now.", "We list the Internet Protocols (IPs) now.", False),
        ("We allow P2P peer search.", "We allow peer-to-peer (P2P) peer search.", False),
        ("We save a CSV now.", "We save a comma-separated value (CSV) now.", False),
        ("SST fell.", "Sea surface temperature (SST) fell.", True),
        ("We need a EIA now.", "We need an environmental impact assessment (EIA) now.", True),
        ("We drew two ROIs.", "We drew two regions of interest (ROIs).", True),
        ("We drew an ROI.", "We drew a region of interest (ROI).", True),
        ("We drew three ROI's.", "We drew three regions of interest (ROIs).", False),
        ("# SST\n\nWe log SST.", "# SST\n\nWe log sea surface temperature (SST).", True),
        ("Ask the WQC first.", "Ask the Water Quality Council (WQC) first.", True),
        ("Ask WQC first.", "Ask Water Quality Council (WQC) first.", False),
        ("It rose (as SST did).", "It rose (as sea surface temperature (SST) did).", False),
        ("We log Acme SST.", "We log Acme sea surface temperature (SST).", False),
        ("We log **SST** now.", "We log **sea surface temperature (SST)** now.", False),
        ("An SST-based map.", "A sea surface temperature (SST)-based map.", False),
    ],
)
def test_the_glossary_defines_a_short_form_at_its_first_use(before, after, safe):
    [fix] = fixes_of(before, "undefined", glossary=GLOSSARY)
    assert (applied(before, fix), fix.safe) == (after, safe)


@pytest.mark.parametrize(
    "text",
    [
        "See [the SST page](sst.md). The SST rose.",
        'They said "the SST is up". The SST rose.',
        "> The SST is up.\n\nThe SST rose.",
        "The abbreviation SST is old.",
        "We trained SST-16-2 for a day. The SST rose.",
        "The SST's peak is late.",
        "The warmth (SST) rose.",
        "SST is the sea surface temperature. The SST rose.",
    ],
)
def test_links_quotations_and_names_are_left_alone(text):
    assert not any(fixes_of(text, "undefined", glossary=GLOSSARY))


def test_what_only_the_glossary_explains_is_a_note():
    finder = Finder(fast=True, glossary=GLOSSARY)
    assert acronymist.check("We log SST.", finder=finder) == []
    [finding] = acronymist.check("We log SST.", finder=finder, notes=True)
    assert (finding.rule, finding.level, finding.fix.safe) == ("undefined", "note", True)


@pytest.mark.parametrize(("sense", "safe"), [("multiple sclerosis", True), ("market share", False)])
def test_the_glossary_is_doubted_where_the_text_plainly_means_another_thing(sense, safe):
    more = "Patients had relapses, lesions of the brain and spinal cord, and demyelination. " * 5
    [fix] = fixes_of(f"{more}We treat MS early. {more}", "undefined", glossary={"MS": sense})
    assert fix.safe is safe


def test_a_guess_is_never_safe():
    text = "The patient had an MRI scan of the brain. The MRI was clear."
    [fix] = fixes_of(text, "undefined")
    assert "a magnetic resonance imaging (MRI) scan" in applied(text, fix)
    assert not fix.safe


def test_the_body_takes_its_definition_from_the_abstract():
    text = f"# Abstract\n\n{MFR}\n\n# Methods\n\nWe log the MFR daily."
    [fix] = fixes_of(text, "undefined")
    assert applied(text, fix) == text.replace("the MFR daily", "the mean flow rate (MFR) daily")
    assert fix.safe


def test_a_definition_moves_to_the_first_use():
    text = "An MFR of two is low. We log the mean flow\nrate (MFR) daily."
    [fix] = fixes_of(text, "used-before-definition")
    assert applied(text, fix) == "A mean flow rate (MFR) of two is low. We log the MFR daily."
    assert fix.safe


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        ("A mean flow rate (MFR) of two is safe.", "An MFR of two is safe.", True),
        ("We saw mean flow rates (MFRs) fall.", "We saw MFRs fall.", True),
        ("We saw the MFR (mean flow rate) fall.", "We saw the MFR fall.", True),
        ("We saw peak and mean flow rate (MFR) fall.", "We saw peak and MFR fall.", False),
        ("It is known as the mean flow rate (MFR).", "It is known as the MFR.", False),
        (
            "\n\n# Pumps\n\nThe mean flow rate (MFR) is low.",
            "\n\n# Pumps\n\nThe MFR is low.",
            False,
        ),
    ],
)
def test_a_second_definition_is_reduced(before, after, safe):
    [fix] = fixes_of(MFR + before, "defined-twice")
    assert (applied(MFR + before, fix), fix.safe) == (MFR + after, safe)


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        ("We saw a mean flow rate of two.", "We saw an MFR of two.", True),
        ("Mean flow rate fell.", "MFR fell.", True),
        ("The mean flow rate's peak came.", "The MFR's peak came.", False),
        ("We saw the mean flow rates fall.", "We saw the MFRs fall.", False),
        ("We saw a very mean flow rate.", "We saw a very MFR.", False),
    ],
)
def test_a_long_form_written_out_again_is_shortened(before, after, safe):
    [fix] = fixes_of(MFR + before, "long-form-after-definition")
    assert (applied(MFR + before, fix), fix.safe) == (MFR + after, safe)


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        ("We log the pump wear index (PWI) now.", "We log the pump wear index now.", True),
        ("We log the pump wear index\n(PWI) now.", "We log the pump wear index now.", True),
        ("We log the *pump wear index* (PWI).", "We log the *pump wear index*.", True),
        ("We log the pump wear index (PWI), `pwi`.", "We log the pump wear index, `pwi`.", False),
        ("Ask the Pump Wear Institute (PWI).", "Ask the Pump Wear Institute.", False),
    ],
)
def test_an_unused_short_form_is_dropped(before, after, safe):
    [fix] = fixes_of(before, "unused")
    assert (applied(before, fix), fix.safe) == (after, safe)


@pytest.mark.parametrize(("variant", "safe"), [("SOC", True), ("soc", False)])
def test_a_spelling_is_unified(variant, safe):
    text = "A system on chip (SoC) is small. The SoC runs, and each SoC is hot. Cool the @ well."
    [fix] = fixes_of(text.replace("@", variant), "inconsistent-spelling")
    assert (applied(text.replace("@", variant), fix), fix.safe) == (text.replace("@", "SoC"), safe)


@pytest.mark.parametrize(
    ("preamble", "one", "many"),
    [
        (r"\usepackage{glossaries}\newacronym{wtp}{WTP}{water treatment plant}", "gls", "glspl"),
        (r"\usepackage{acronym}\acrodef{wtp}[WTP]{water treatment plant}", "ac", "acp"),
        (
            r"\usepackage{acro}\DeclareAcronym{wtp}{short=WTP,long=water treatment plant}",
            "ac",
            "acp",
        ),
    ],
)
def test_latex_gets_its_own_macros(preamble, one, many):
    def source(body):
        opening = rf"\documentclass{{article}}{preamble}\begin{{document}}The \{one}{{wtp}} is old."
        return f"{opening}\n{body} % WTP\n\\end{{document}}"

    typed, written_out = (
        source("The WTP's roof and both WTPs leak."),
        source("A water treatment plant leaks."),
    )
    [fix] = fixes_of(typed, "typed-without-macro", "a.tex")
    assert applied(typed, fix) == source(rf"The \{one}{{wtp}}'s roof and both \{many}{{wtp}} leak.")
    assert fix.safe
    [fix] = fixes_of(written_out, "long-form-after-definition", "a.tex")
    assert applied(written_out, fix) == source(rf"A \{one}{{wtp}} leaks.")


def test_a_macro_that_would_print_the_long_form_is_unsafe():
    text = (
        r"\documentclass{article}\usepackage{glossaries}\newacronym{mfr}{MFR}{mean flow rate}"
        r"\newacronym{wtp}{WTP}{water treatment plant}"
        r"\begin{document}The \gls{wtp} has an MFR of two.\end{document}"
    )
    [fix] = fixes_of(text, "typed-without-macro", "a.tex")
    assert (applied(text, fix), fix.safe) == (text.replace("an MFR", r"a \gls{mfr}"), False)


@pytest.mark.parametrize(
    ("name", "page", "written"),
    [
        ("a.md", "{}", r"R&D \*grant\* 5%"),
        ("a.rst", "{}", r"R&D \*grant\* 5%"),
        ("a.adoc", "{}", "R&D &#42;grant&#42; 5%"),
        ("a.html", "<html><p>{}</p></html>", "R&amp;D *grant* 5%"),
        ("a.tex", "\\section{{A}}\n{}", r"R\&D *grant* 5\%"),
    ],
)
def test_new_words_are_escaped_and_then_unsafe(name, page, written):
    text = page.format("We won the RDG today.")
    [fix] = fixes_of(text, "undefined", name, {"RDG": "R&D *grant* 5%"})
    assert [(each.new, each.text) for each in fix.edits] == [
        (f"{written} (RDG)", "R&D *grant* 5% (RDG)")
    ]
    assert not fix.safe
    [again] = acronymist.read(applied(text, fix).encode(), name=name)
    assert again.text.endswith("We won the R&D *grant* 5% (RDG) today.")


def test_a_silenced_definition_is_not_moved():
    text = "An MFR is low.\n\nWe log the mean flow rate (MFR). <!-- acronymist: ignore -->"
    assert fixes_of(text, "used-before-definition") == [None]


def test_records_have_no_fixes():
    record = json.dumps({"id": "a", "text": MFR + "The mean flow rate (MFR) fell."})
    assert fixes_of(record, "defined-twice", "a.jsonl") == [None]


def test_a_fix_can_be_pickled_and_printed():
    [fix] = fixes_of(MFR + "The mean flow rate (MFR) fell.", "defined-twice")
    assert isinstance(fix, acronymist.Fix)
    assert pickle.loads(pickle.dumps(fix)) == fix
    assert json.loads(json.dumps(fix.to_dict()))["edits"] == [
        {
            "location": {"path": "a.md", "line": 1, "column": 61, "end_line": 1, "end_column": 81},
            "old": "mean flow rate (MFR)",
            "new": "MFR",
            "document": "a.md",
            "span": {"text": "mean flow rate (MFR)", "start": 60, "end": 80},
            "text": "MFR",
        }
    ]
