import pytest
from toy_corpus import inventory_of

import acronymist
from acronymist.tasks.glossary.entries import glossary_entries
from acronymist.tasks.output.summary import summary


@pytest.mark.parametrize(
    ("short", "one", "other"),
    [
        ("ROI", "region of interest", "regions of interest"),
        ("PW", "pregnant woman", "pregnant women"),
        ("iDC", "immature DC", "immature DCs"),
        ("CS", "case study", "Case-Studies"),
        ("IVF", "in vitro fertilisation", "invitro fertilisation"),
    ],
)
def test_every_task_takes_the_same_spellings_for_one_sense(tmp_path, short, one, other):
    text = f"We saw the {one} ({short}). The {short} grew. We saw the {other} ({short})."
    analysis = acronymist.Finder(fast=True).find(text)
    assert len(analysis.definitions) == 2
    assert [each.short for each in summary(analysis)].count(short) == 1
    assert len(glossary_entries([(acronymist.Document("text", text), analysis)], {})) == 1
    assert {each.rule for each in acronymist.check(text)} - {"undefined"} == {"defined-twice"}
    path = inventory_of(tmp_path / "i", (short, one, 1), (short, other, 2))
    assert [sense.count for sense in acronymist.Inventory(path).lookup(short)] == [3]
