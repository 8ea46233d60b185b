import gzip
import json
import pickle
import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acronymist
from acronymist import Finder, expand

DC = "We grew dendritic cells (DCs). "


@pytest.mark.parametrize(
    ("definition", "before", "after"),
    [
        ("a microparticle (MP)", "We saw an MP.", "We saw a microparticle."),
        ("a microparticle (MP)", "An MP fell.", "A microparticle fell."),
        ("a microparticle (MP)", "We saw an **MP**.", "We saw a **microparticle**."),
        (
            "a microparticle (MP)",
            "MPs fell, e.g. MPs.",
            "Microparticles fell, e.g. microparticles.",
        ),
        ("an unmanned aerial vehicle (UAV)", "It is a UAV.", "It is an unmanned aerial vehicle."),
        ("an emergency room (ER)", "In group A ERs shut.", "In group A emergency rooms shut."),
        ("a uniform load (UL)", "It is an UL.", "It is a uniform load."),
        ("an hourly rate (HR)", "It is a HR.", "It is an hourly rate."),
        ("an X-ray diffractometer (XRD)", "Get a XRD.", "Get an X-ray diffractometer."),
        ("dendritic cells (DCs)", "One DC died.", "One dendritic cell died."),
        ("dendritic cells (DCs)", "The DCs' shape.", "The dendritic cells' shape."),
        ("dendritic cells (DCs)", "The DC's shape.", "The dendritic cell's shape."),
        ("dendritic cells (DC)", "Use DC-based kits.", "Use dendritic cell-based kits."),
        ("dendritic cells (DC)", "Most DC died.", "Most dendritic cells died."),
        ("the United Nations (UN)", "The UN's envoy.", "The United Nations' envoy."),
        ("the United Nations (UN)", "Ask a UN envoy.", "Ask a United Nations envoy."),
        ("a region of interest (ROI)", "Two ROIs.", "Two regions of interest."),
        ("a monoclonal antibody (mAb)", "Two mAbs.", "Two monoclonal antibodies."),
        ("a body mass index (BMI)", "Two BMIs.", "Two body mass indices."),
        ("a transgenic mouse (TM)", "The TMs' cage.", "The transgenic mice's cage."),
        ("an Autonomous System (AS)", "Two ASes.", "Two Autonomous Systems."),
        ("a routing base (RB)", "Use Loc-RB, not non-RB.", "Use Loc-RB, not non-routing base."),
        ("gallium arsenide (GaAs)", "Pure GaAs.", "Pure gallium arsenide."),
        ("messenger RNA (mRNA)", "Two mRNAs.", "Two messenger RNAs."),
        ("computational fluid dynamics (CFD)", "A CFD run.", "A computational fluid dynamics run."),
        ("it. Deep vein thrombosis (DVT)", "Fear DVT.", "Fear deep vein thrombosis."),
        ("it. Gaussian process (GP)", "Fit a GP.", "Fit a Gaussian process."),
        ("c-Jun N-terminal kinase (JNK)", "JNK rose.", "c-Jun N-terminal kinase rose."),
    ],
)
def test_a_long_form_is_fitted_to_its_sentence(definition, before, after):
    opening = f"We studied {definition} today. "
    assert expand(opening + before).text == opening + after


def test_nested_short_forms_resolve():
    text = "All had magnetic resonance imaging (MRI), some functional MRI (fMRI). We read the fMRI."
    assert expand(text).text.endswith("We read the functional magnetic resonance imaging.")


def test_long_forms_that_hold_each_other_come_to_an_end():
    finder = Finder(glossary={"GNU": "GNU is Not Unix", "AAX": "big BBX", "BBX": "small AAX"})
    assert expand("Use GNU or AAX.", finder=finder).text == "Use GNU is Not Unix or big small AAX."


def test_each_mention_takes_its_own_sense():
    text = (
        "We saw pulmonary embolism (PE). The PE grew. Tubes are of polyethylene (PE). The PE bent."
    )
    expanded = expand(text).text
    assert "The pulmonary embolism grew" in expanded
    assert "The polyethylene bent" in expanded


def test_append_keeps_the_short_form_and_is_done_once():
    expanded = expand(DC + "A DC's shape and DC-based kits.", append=True).text
    assert expanded == DC + "A DC's (dendritic cell's) shape and DC (dendritic cell)-based kits."
    assert expand(expanded, append=True).text == expanded


def test_once_per_paragraph_counts_the_definition():
    text = DC + "The DCs grew.\r\n\r\nThe DCs died.\r\nNo DCs lived."
    expanded = expand(text, once_per_paragraph=True).text
    assert expanded == text.replace("The DCs died", "The dendritic cells died")


def test_the_users_glossary_wins():
    finder = Finder(glossary={"DC": "direct current", "GPUs": "graphics cards"})
    expansion = expand(DC + "The DC feeds one GPU.", finder=finder)
    assert expansion.text == DC + "The direct current feeds one graphics card."
    assert {edit.meaning.origin for edit in expansion.edits} == {"glossary"}


def test_a_guess_is_marked_and_replaces_nothing():
    text = "The patient had an MRI scan of the brain."
    assert expand(text).text == text
    expansion = expand(text, guess=True)
    assert (
        expansion.text == "The patient had an MRI (magnetic resonance imaging?) scan of the brain."
    )
    assert [edit.meaning.origin for edit in expansion.edits] == ["guess"]


def test_offsets_map_both_ways():
    text = "Take a microparticle (MP). Drop an MP in water."
    expansion = expand(text)
    assert [(e.old.text, e.new.text) for e in expansion.edits] == [
        ("an", "a"),
        ("MP", "microparticle"),
    ]
    for word in ("Take", "Drop", " in water"):
        assert expansion.new_offset(text.index(word)) == expansion.text.index(word)
        assert expansion.old_offset(expansion.text.index(word)) == text.index(word)
    assert expansion.old_offset(expansion.text.rindex("particle")) == text.rindex("MP")
    assert pickle.loads(pickle.dumps(expansion)) == expansion


PIECES = ["DC", "DCs", "an ", "A ", "'s", "'", " ", ". ", "\n\n", "(", ")", "`", "-like", "é😀", DC]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.booleans())
def test_the_edits_account_for_every_change(pieces, append):
    text = DC + "".join(pieces)
    expansion = expand(text, append=append)
    undone = expansion.text
    for edit in reversed(expansion.edits):
        assert text[edit.old.start : edit.old.end] == edit.old.text
        assert undone[edit.new.start : edit.new.end] == edit.new.text
        undone = undone[: edit.new.start] + edit.old.text + undone[edit.new.end :]
    assert undone == text


MARKDOWN = """---
title: DCs
---
Café  “notes” on   dendritic cells (DCs).\x20\x20
We &amp; they count @, not `DCs` or [the DCs](http://example.org/DCs "DCs") or [DCs].

> - Quoted *@* and
>   more @

    DCs = 1

```
DCs
```

| a | b |
|---|---|
| x\\|y | two @ |

<!-- DCs -->
[DCs]: http://example.org/DCs
The end: @"""


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("cp1252", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\r"),
    ],
)
def test_markdown_keeps_every_other_byte(command, tmp_path, encoding, line_end):
    written = MARKDOWN.replace("The end: @", "\nThe end: @").replace("\n", line_end)
    path = tmp_path / "notes.md"
    path.write_bytes(written.replace("@", "DCs").encode(encoding))
    command("expand", path, "--fast", "-o", path)
    assert path.read_bytes() == written.replace("@", "dendritic cells").encode(encoding)


def test_text_with_mixed_line_ends_and_stray_bytes(command, tmp_path):
    data = b"Caf\xe9 \x81\t" + DC.encode() + b"\r\n\xc3\xa9 one DC\r two\x0c DCs\n\n\n"
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(data))
    command("expand", "a.txt.gz", "--fast", "-o", "b.txt", cwd=tmp_path)
    expected = data.replace(b"one DC", b"one dendritic cell").replace(
        b" DCs\n", b" dendritic cells\n"
    )
    assert (tmp_path / "b.txt").read_bytes() == expected


def test_a_glossarys_words_stay_text_in_markdown_or_are_refused(command, tmp_path):
    (tmp_path / "g.csv").write_text("QX,a|b *star*\nQY,β-cell\n", encoding="utf-8")
    (tmp_path / "a.md").write_text("Use QX.\n")
    done = command("expand", "a.md", "--fast", "--glossary", "g.csv", cwd=tmp_path)
    assert done.stdout == "Use a\\|b \\*star\\*.\n"
    (tmp_path / "b.txt").write_bytes(b"Caf\xe9 QY.")
    done = command("expand", "b.txt", "--glossary", "g.csv", "-o", "b.txt", cwd=tmp_path, status=2)
    assert "save it as UTF-8" in done.stderr
    assert (tmp_path / "b.txt").read_bytes() == b"Caf\xe9 QY."


def test_records_from_a_pipe_are_listed_with_their_edits(command):
    lines = json.dumps({"id": "a", "text": DC + "No DCs."}) + '\n{"id": "b", "text": "No DCs."}\n'
    done = command("expand", "-", "--fast", "--format", "jsonl", stdin=lines)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["text"] == DC + "No dendritic cells."
    assert first["edits"][0]["old"] == {"text": "DCs", "start": 34, "end": 37}
    assert (second["id"], second["edits"]) == ("b", [])


def test_other_formats_give_their_prose_and_are_never_overwritten(command, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(f"<html><body><p>{DC}</p><p>No <b>DCs</b>.</p></body></html>")
    assert expand(next(acronymist.read(path))).text.endswith("\n\nNo dendritic cells.")
    assert "in place" in command("expand", path, "-o", path, status=2).stderr
    assert path.read_text().startswith("<html>")


def test_an_unreadable_input_leaves_the_output_alone(command, tmp_path):
    (tmp_path / "out.txt").write_text("kept")
    done = command("expand", "absent.md", "-o", "out.txt", cwd=tmp_path, status=2)
    assert "absent.md: no such file" in done.stderr
    assert (tmp_path / "out.txt").read_text() == "kept"


def test_awkward_texts_are_expanded_to_their_end(shared_cases):
    finder = Finder(fast=True)
    for name, make in runpy.run_path(shared_cases / "awkward_inputs.py")["CASES"].items():
        expanded = expand(make(5_000) + " Low HRV.", finder=finder).text
        assert expanded.endswith(" Low heart rate variability."), name


@pytest.mark.parametrize("name", ["HRV.csv", "data/HRV/x", "./HRV", "C:\\HRV", "plots/HRV-1.png"])
def test_file_names_and_paths_stay(name):
    text = f"Heart rate variability (HRV) fell. See {name} for HRV/sleep."
    assert acronymist.expand(text).text.endswith(f"See {name} for heart rate variability/sleep.")


HRV = "We measured heart rate variability (HRV).\n\n"


@pytest.mark.parametrize(
    ("markup", "kept"),
    [
        (None, "We trained HRV-16-2 and HRV.2 with --HRV and my_HRV."),
        (None, "We set HRV=3 for HRV-T4 and SD-HRV at a temperature (T). The T fell."),
        (None, "See [[HRV]], [[notes|HRV]], {{ HRV }}, @fig-HRV, $HRV = 2$ and data/HRV/."),
        (None, 'HRV stands for it. We write "HRV", and the abbreviation HRV is old.'),
        ("markdown", "## HRV\n\nSee [[HRV]], {ref}`HRV`, <Plot of={HRV} />, $x + HRV$ and [^HRV]."),
        (
            "markdown",
            '+-----+\n| HRV |\n+-----+\n\n<abbr title="heart rate variability">HRV</abbr>',
        ),
        (
            "rst",
            "HRV\n===\n\n=== ===\nHRV b\n=== ===\n\nSee HRV_, :ref:`HRV` and ``HRV``::\n\n  HRV",
        ),
        ("markdown", "Name  Value\n----  -----\nHRV   2\nB     3"),
        ("asciidoc", "== HRV\n\nSee <<HRV>>, xref:a.adoc[HRV], stem:[HRV] and `HRV`."),
        ("latex", r"\section{HRV}\label{HRV} See \ref{HRV}, \cite{HRV}, $HRV$, \verb|HRV|. % HRV"),
        ("html", '<p title="HRV"><a href="HRV">HRV</a> <code>HRV</code></p>'),
    ],
)
def test_what_is_not_prose_stays(markup, kept):
    text = f"{HRV}{kept}\n\nLow HRV is bad."
    expansion = expand(text, markup=markup)
    assert expansion.text == text.replace("Low HRV", "Low heart rate variability")
    assert [edit.old.start for edit in expansion.edits] == [text.rindex("HRV")]


def test_appending_in_markup_keeps_the_offsets_of_the_string():
    text = f"\ufeff{HRV}A *low* HRV, then.".replace("\n", "\r\n")
    [edit] = expand(text, markup="markdown", append=True).edits
    assert (edit.old.text, edit.old.start) == ("", text.index(", then"))
    assert edit.new.text == " (heart rate variability)"


def test_an_unknown_markup_is_refused():
    with pytest.raises(acronymist.InputError, match="try text, markdown"):
        expand(HRV, markup="pdf")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We raised three PO's today.", "We raised three purchase orders today."),
        ("The PO's are late.", "The purchase orders are late."),
        ("The PO's date is late.", "The purchase order's date is late."),
    ],
)
def test_an_apostrophe_may_make_a_plural(before, after):
    assert expand(f"A purchase order (PO) came. {before}").text.endswith(after)


@pytest.mark.parametrize(
    ("heading", "words"),
    [("Mean Flow Rate (MFR)", "mean flow rate"), ("World Health Organization (WHO)", None)],
)
def test_a_headings_capitals_stay_only_in_a_name(heading, words):
    long, short = heading.rstrip(")").split(" (")
    text = f"## {heading}\n\nWe like the {short} today."
    assert expand(text, markup="markdown").text.endswith(f"the {words or long} today.")


def test_a_clear_definition_outweighs_a_doubtful_one():
    text = (
        "We report the pump wear index (PWI). Some use PWI (pumps with impellers only). PWI rose."
    )
    assert expand(text).text.endswith("only). Pump wear index rose.")
