"""The shared task's scores for BIO labels: exact spans, per type, micro and macro."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from acronymist.tagging._labels import LabelledSpan, spans_of


@dataclass(frozen=True, slots=True)
class Score:
    """Precision and recall, in percent."""

    precision: float
    recall: float

    @property
    def f1(self) -> float:
        """The harmonic mean of the two."""
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@dataclass(frozen=True, slots=True)
class TagScores:
    """`macro` is the official score: it averages the types' precisions, and their recalls."""

    short: Score
    long: Score
    micro: Score
    macro: Score


def score_tags(gold: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]) -> TagScores:
    """Score the predicted labels of each sentence against the gold ones."""
    right: Counter[str] = Counter()
    proposed: Counter[str] = Counter()
    wanted: Counter[str] = Counter()
    for gold_labels, labels in zip(gold, predicted, strict=True):
        gold_spans, spans = set(spans_of(gold_labels)), set(spans_of(labels))
        right.update(span.kind for span in gold_spans & spans)
        proposed.update(span.kind for span in spans)
        wanted.update(span.kind for span in gold_spans)
    short, long = (_score(right[kind], proposed[kind], wanted[kind]) for kind in ("short", "long"))
    return TagScores(
        short,
        long,
        micro=_score(right.total(), proposed.total(), wanted.total()),
        macro=Score((short.precision + long.precision) / 2, (short.recall + long.recall) / 2),
    )


def _score(right: int, proposed: int, wanted: int) -> Score:
    return Score(100 * right / max(proposed, 1), 100 * right / max(wanted, 1))


def wrong_spans(
    gold: Sequence[str], predicted: Sequence[str]
) -> Iterator[tuple[str, LabelledSpan]]:
    """Yield one sentence's "missed" and "spurious" spans, from left to right."""
    gold_spans = set(spans_of(gold))
    differing = gold_spans.symmetric_difference(spans_of(predicted))
    for span in sorted(differing, key=lambda span: (span.start, span.end, span.kind)):
        yield "missed" if span in gold_spans else "spurious", span
