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


# The kinds of which some shared case still fails. Any other case must be right.
OPEN_KINDS = frozenset(
    """address-after-definition brackets-inside-short-form chemical-names
    clause-between-forms dash-delimited
    dotted-lower-case-short-form-first longer-short-forms negative-examples-and-asides
    numbers-as-letters short-form-first-with-commas statute-name-with-aside
    unspelt-leading-words""".split()
)


def test_the_shared_cases(shared_cases):
    lines = (shared_cases / "definitions.jsonl").read_text(encoding="utf-8").splitlines()
    wrong = []
    for case in map(json.loads, lines):
        found = acronymist.find(case["text"]).definitions
        if sorted([each.short.text, each.long.text] for each in found) != sorted(case["pairs"]):
            wrong.append(case)
    assert [case["id"] for case in wrong if case["kind"] not in OPEN_KINDS] == []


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
