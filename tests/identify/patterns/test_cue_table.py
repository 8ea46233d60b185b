"""Every cue of the table is found, so no quick check can fall out of step with it."""

import pytest

from acronymist.identify.core.site import CUE_AFTER_SHORT, CUE_BEFORE_SHORT
from acronymist.identify.patterns.propose import propose
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import expanded

ADVERBS = ["also", "widely", "affectionately", "more commonly", "here simply"]


def _wordings(table):
    for words in expanded(cue for kind in table.keys() - {"leading"} for cue in table[kind]):
        yield " ".join(words)
        yield " ".join(["which", "is", "often", *words])
        yield "\n    ".join(words)
        for cut in range(1, len(words)):
            head, tail = " ".join(words[:cut]), " ".join(words[cut:])
            yield from (f"{head} {adverb} {tail}" for adverb in ADVERBS)
            yield f"{head}, more formally, {tail}"


@pytest.mark.parametrize(
    ("table", "pattern", "template"),
    [
        (ENGLISH.cues.before_short, CUE_BEFORE_SHORT, "Heart rate, {} HR, fell."),
        (ENGLISH.cues.before_short, CUE_BEFORE_SHORT, "Heart rate—{} the “HR”—fell."),
        (ENGLISH.cues.after_short, CUE_AFTER_SHORT, "HR {} Heart rate."),
        (ENGLISH.cues.after_short, CUE_AFTER_SHORT, "“HR”, {}: Heart rate."),
    ],
)
def test_each_cue_is_found_with_any_adverb(table, pattern, template):
    def is_found(text):
        return any(
            site.pattern == pattern and text[site.start : site.end] == "Heart rate"
            for site in propose(text)
        )

    texts = [template.format(cue) for cue in _wordings(table)]
    assert len(texts) > 100
    assert [text for text in texts if not is_found(text)] == []
