import json
import re
from pathlib import Path

import pytest

import acronymist


def _cases():
    lines = Path(__file__).with_name("definitions.txt").read_text(encoding="utf-8").split("\n")
    for line in lines:
        if line and not line.startswith("#"):
            text, _, pairs = line.partition(" =>")
            text = re.sub(r"\\(n|t|u....)", lambda escape: json.loads(f'"{escape[0]}"'), text)
            wanted = [tuple(pair.split("=", 1)) for pair in pairs.strip().split(" | ") if pair]
            marks = [pytest.mark.xfail(strict=True)] if text.startswith("? ") else []
            yield pytest.param(text.removeprefix("? "), wanted, marks=marks)


@pytest.mark.parametrize(("text", "pairs"), list(_cases()))
def test_each_way_of_writing_a_definition(text, pairs):
    found = acronymist.find_definitions(text)
    assert [(each.short.text, each.long_form) for each in found] == pairs


def test_the_shared_cases(shared_cases):
    lines = (shared_cases / "definitions.jsonl").read_text(encoding="utf-8").splitlines()
    wrong = []
    for case in map(json.loads, lines):
        found = acronymist.find(case["text"]).definitions
        if sorted([each.short.text, each.long.text] for each in found) != sorted(case["pairs"]):
            wrong.append(case["id"])
    assert wrong == []


def test_a_span_keeps_what_is_written_and_the_long_form_is_clean():
    (found,) = acronymist.find_definitions("It needs the **con-\nsumer  price index** (CPI).")
    assert found.long.text == "con-\nsumer  price index"
    assert found.long_form == "consumer price index"
    assert found.source == "brackets"


def test_min_score_trades_recall_for_precision():
    text = "We measured heart rate (HR), and then the pressure in the cuff (PFC)."
    everything = acronymist.Finder(fast=True, min_score=0).find_definitions(text)
    assert [each.short.text for each in everything] == ["HR", "PFC"]
    assert everything[0].score > everything[1].score
    between = (everything[0].score + everything[1].score) / 2
    assert acronymist.Finder(fast=True, min_score=between).find_definitions(text) == everything[:1]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "Clean the HRU[^1] in spring.\n\nThen rest.\n\n[^1]: Heat Recovery Unit\n"),
        ("a.rst", "Clean the HRU [#]_ in spring.\n\n.. [#] Heat Recovery Unit, in the loft.\n"),
        ("a.tex", "Clean the HRU\\footnote{Heat Recovery Unit} in spring."),
        ("a.md", "# Terms\n\n## HRU\n\nHeat Recovery Unit. It is in the loft.\n"),
        ("a.md", "HRU\n: Heat Recovery Unit\n"),
        ("a.html", "<dl><dt>HRU</dt><dd>Heat Recovery Unit</dd></dl>"),
        ("a.md", "Clean the Heat Recovery Unit ($HRU$) in spring.\n"),
        ("a.tex", "Clean the Heat Recovery Unit ($\\mathrm{HRU}$) in spring."),
    ],
)
def test_definitions_that_only_the_layout_shows(name, source):
    (document,) = acronymist.read(source.encode(), name=name)
    found = acronymist.find_definitions(document)
    assert [(each.short.text, each.long.text) for each in found] == [("HRU", "Heat Recovery Unit")]


def test_a_heading_that_happens_to_spell_an_earlier_short_form_is_no_footnote():
    (document,) = acronymist.read(b"Clean the HRU.\n\n# Heat Recovery Unit\n", name="a.md")
    assert acronymist.find_definitions(document) == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("zh", "域名系统（Domain Name System，DNS）很重要"),
        ("zh", "域名系统（英语：Domain Name System，缩写：DNS）很重要"),
        ("zh", "使用Domain Name System（简称DNS）来解析"),
        ("zh", "DNS的全称是Domain Name System。"),
        ("ja", "Domain Name System（以下「DNS」という）を使う"),
        ("ja", "DNSとはDomain Name Systemの略です。"),
        ("da", "Vi bruger Domain Name System (DNS'et) her."),
        ("fr", "C'est l'adresse du Domain Name System (ci-après « DNS »)."),
    ],
)
def test_each_language_has_its_own_cues_and_endings(language, text):
    found = acronymist.Finder(language=language, fast=True).find_definitions(text)
    assert [(each.short.text, each.long_form) for each in found] == [("DNS", "Domain Name System")]


def test_a_second_meaning_scores_lower_than_it_would_alone():
    finder = acronymist.Finder(fast=True, min_score=0)
    later = "The pipes are of polyethylene (PE)."
    (alone,) = finder.find_definitions(later)
    first, second = finder.find_definitions(f"She had a pulmonary embolism (PE). {later}")
    assert 0.5 < second.score < alone.score
    assert first.score > 0.9


def test_the_s_of_k8s_is_no_plural():
    (entry,) = acronymist.glossary(["Kubernetes (K8s) runs it, and K8s is large."])
    assert (entry.short, entry.long) == ("K8s", "Kubernetes")
