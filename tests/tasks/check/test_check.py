import json
import runpy

import pytest

import acronymist
from acronymist import Finder, InputError, check

HRV = "We measured heart rate variability (HRV) at rest. The HRV was low. "


def faults(text, **options):
    return [(finding.rule, finding.short) for finding in check(text, **options)]


@pytest.fixture
def faults_in(tmp_path):
    def run(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        (document,) = acronymist.read(tmp_path / name)
        return [(each.rule, each.short, each.location.line) for each in check(document, **options)]

    return run


@pytest.mark.parametrize(
    ("text", "rule", "short", "at"),
    [
        ("The QZX failed. Both QZXs failed.", "undefined", "QZX", "QZX failed. Both"),
        ("First HRV fell. " + HRV, "used-before-definition", "HRV", "HRV fell"),
        (HRV + "Then heart-rate variability (HRV) rose.", "defined-twice", "HRV", "HRV) rose"),
        (HRV + "A human rhinovirus (HRV) spread.", "conflicting-definitions", "HRV", "HRV) spread"),
        ("We measured heart rate variability (HRV) at rest.", "unused", "HRV", "HRV"),
        (
            HRV + "So heart rate\nvariability rose.",
            "long-form-after-definition",
            "HRV",
            "heart rate\n",
        ),
        (HRV + "Then the Hrv rose.", "inconsistent-spelling", "Hrv", "Hrv"),
        ("We gave interleukin-6 (IL-6). Then IL6 fell.", "inconsistent-spelling", "IL6", "IL6"),
    ],
)
def test_each_rule_reports_its_fault_once_and_in_place(text, rule, short, at):
    (finding,) = check(text)
    assert (finding.rule, finding.short, finding.span.start) == (rule, short, text.index(at))
    assert text[finding.span.start : finding.span.end] == finding.span.text


@pytest.mark.parametrize(
    "text",
    [
        "",
        HRV,
        "We grew dendritic cells (DCs). One DC died, and DC-based kits failed.",
        "A peer MUST close it, MAY log it and SHOULD NOT set it to TRUE. DO NOT OPEN THIS DOOR.",
        "The US and the UK sent DNA by USB at 5 PM, as a PDF, at 3 GHz, 20 MPa and 4 GB.",
        "We added NaCl, H2O and CO2 to CD4 cells with FOXP3, in phase III (Figure S1A).",
        "It is in PubMed, as RFC 4271 and ISO 9001 say [ABC, XYZ].",
        "We used QZX version 2 (QZX Inc., Cary, NC, USA).",
        "Two reviewers (AB and CD) saw KRAS mutations, wearing AKG K601 headphones.",
        "We asked the Dutch ethics board (WMO), and the WMO agreed. IF so, stop.",
        "We cloned qzxR3CA into QZ-XY5Y cells, found ΔG, and saw 0.5 QZX.",
        "It holds 4 TB, and each TB costs money. The mirrors are of Ni/Ti.",
        "The tumour suppressor QZX was lost in group QZY, with a long QT interval.",
        HRV + "The heart rate variability rose. " * 10,
        "It is also known as a quiz box (QB) or a question engine (QE).",
        "Names resolve over DNS (Domain Name System).",
        "Terms:\n\n  QZX\n    A box that asks questions.\n\nThe QZX failed.",
        "See https://example.org/QZX and set MAX_QZX in QZX.txt.",
        "We use mass spectrometry (MS) and liquid chromatography (LC), as LC-MS.",
        HRV + "The Heart Rate Variability Task Force wrote “Heart rate variability in sleep”.",
        "We fit a support vector machine (SVM) and a mass spectrum (MS). Ms Lee ran SVM on the MS.",
    ],
)
def test_what_no_author_would_change_passes(text):
    assert faults(text) == []


def test_a_short_form_that_only_the_tagger_explains_is_in_use():
    text = "The World Health Organization said on Monday that WHO staff had left."
    assert [each.source for each in acronymist.find(text).definitions] == ["tagger"]
    assert faults(text) == []


def test_long_forms_are_compared_by_meaning():
    opening = "We gave tumor necrosis factor (TNF). The TNF fell. "
    again = faults(opening + "Then tumour necrosis factor (TNF) rose.")
    assert again == [("defined-twice", "TNF"), ("inconsistent-spelling", "TNF")]
    nested = (
        "All had magnetic resonance imaging (MRI), some functional MRI (fMRI). The fMRI was long. "
        "We like functional magnetic resonance imaging (fMRI)."
    )
    assert ("conflicting-definitions", "fMRI") not in faults(nested)


def test_undefined_suggests_a_long_form():
    (finding,) = check("The patient had an MRI scan of the brain.")
    assert finding.message == 'MRI is not defined; it may be "magnetic resonance imaging"'


@pytest.mark.parametrize("short", ["MS", "AD", "ML", "TB", "GnRH"])
def test_what_is_short_or_like_a_unit_needs_its_definition_too(short):
    text = f"We studied {short} in adults. The {short} results were mixed."
    assert faults(text) == faults(text, finder=Finder(fast=True)) == [("undefined", short)]


def test_the_users_glossary_defines_and_wins():
    finder = Finder(glossary={"QZX": "quiz box", "HRV": "human rhinovirus"})
    assert faults(HRV + "The QZX failed.", finder=finder) == [("conflicting-definitions", "HRV")]


def test_rules_and_words_can_be_chosen():
    text = "The QZXs met heart rate variability (HRV)."
    assert faults(text, select=["unused"]) == faults(text, allow=["QZX"]) == [("unused", "HRV")]
    assert faults(text, ignore=["unused"]) == [("undefined", "QZX")]
    with pytest.raises(InputError, match='no rule "unusd"'):
        check(text, ignore=["unusd"])


def paper(abstract, body, glossary="- HRV: heart rate variability"):
    return (
        f"# QZX in sleep\n\n## Abstract\n\n{abstract}\n\n## Introduction to QZY\n\n{body}\n\n"
        + (f"## Abbreviations\n\n{glossary}\n\n" if glossary else "")
        + "## Acknowledgements\n\nWe thank JQX.\n\n## References\n\n1. Lee A. The QZW. 2001.\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (paper(HRV, HRV), []),
        (paper("We slept.", "The HRV was low."), []),
        (paper(HRV, "The HRV was low.", glossary=""), [("undefined", "HRV", 9)]),
        (paper("The HRV was low.", HRV), [("undefined", "HRV", 5)]),
        (paper("We slept.", "We woke."), [("unused", "HRV", 13)]),
        (paper(HRV, "The heart rate variability was low."), []),
    ],
)
def test_abstract_body_and_glossary_are_separate_scopes(faults_in, text, expected):
    assert faults_in("paper.md", text) == expected


def test_a_string_has_scopes_too():
    assert faults(f"Abstract\r\n\r\n{HRV}\r\n\r\n1. Introduction\r\n\r\n{HRV}") == []


def test_a_list_kept_for_many_documents_is_not_unused(faults_in):
    entries = [f"- Q{letter.upper()}: quick {letter}omen" for letter in "bcdfghjklmnp"]
    assert faults_in("paper.md", paper("We slept.", "The QB ran.", "\n".join(entries))) == []


def test_latex_declarations(faults_in):
    text = r"""\documentclass{article}
\acrodef{WFS}{wave field synthesis}
\acrodef{SSR}{sound scape renderer}
\begin{document}
\section{On WFS}
We use \ac{WFS}. % and \ac{SSR}
Then WFS fails.
And WFS again. % acronymist: ignore
\end{document}
"""
    assert faults_in("main.tex", text) == []
    notes = [("unused", "SSR", 3), ("typed-without-macro", "WFS", 7)]
    assert faults_in("main.tex", text, notes=True) == notes
    # The rule was once part of this one, whose name still selects it.
    assert faults_in("main.tex", text, select=["inconsistent-spelling"]) == notes[1:]
    never_printed = text.replace(r"\ac{WFS}", r"\acs{WFS}")
    assert faults_in("main.tex", never_printed) == [("typed-without-macro", "WFS", 7)]


def test_a_comment_silences_its_line(faults_in):
    text = (
        "The QZA ran. <!-- acronymist: ignore -->\n\n"
        "The QZB ran. <!-- acronymist: ignore[unused] -->\n\n"
        "<!-- acronymist: ignore-next-line[undefined] -->\nThe QZC ran.\n\n"
        "The QZA ran again.\n"
    )
    assert faults_in("notes.md", text) == [("undefined", "QZB", 3), ("undefined", "QZA", 8)]


def test_the_thesis(shared_data):
    (root,) = (shared_data / "documents/wierstorf-thesis").glob("*.tex")
    found = faults(next(acronymist.read(root)), finder=Finder(fast=True), notes=True)
    assert [short for rule, short in found if rule == "unused"].count("SSR") == 1
    assert {("typed-without-macro", "WFS"), ("typed-without-macro", "ILD")} <= set(found)


def test_the_rfc(shared_data):
    found = faults(next(acronymist.read(shared_data / "documents/rfc4271.txt")), notes=True)
    assert ("undefined", "DSCP") in found
    assert not {short for _, short in found} & {"MUST", "MAY", "TRUE", "SHALL", "UPDATE", "OPEN"}


def test_awkward_texts_are_checked_to_their_end(shared_cases):
    finder = Finder(fast=True)
    for name, make in runpy.run_path(shared_cases / "awkward_inputs.py")["CASES"].items():
        assert faults(make(5_000), finder=finder)[-1] == ("unused", "HRV"), name


def test_a_finding_is_plain_data():
    (finding,) = check("One.\nThe QZX failed.")
    assert json.loads(json.dumps(finding.to_dict()))["location"] == {
        "path": "text",
        "line": 2,
        "column": 5,
        "end_line": 2,
        "end_column": 8,
    }
