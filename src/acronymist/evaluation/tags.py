"""The shared task's scores for BIO labels: exact spans, per type, micro and macro."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from acronymist.system.progress import printable
from acronymist.tagging.labels import LabelledSpan, spans_of
from acronymist.tagging.sentences import Sentence

# The official micro score pools the spans, so that one of the wrong type still counts as right.
_KINDS = {"short": ("short",), "long": ("long",), "micro": ("short", "long")}
_CONTEXT = 5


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
        gold_spans, spans = spans_of(gold_labels), spans_of(labels)
        for name, kinds in _KINDS.items():
            gold_extents = {span[1:] for span in gold_spans if span.kind in kinds}
            extents = {span[1:] for span in spans if span.kind in kinds}
            right[name] += len(gold_extents & extents)
            proposed[name] += len(extents)
            wanted[name] += len(gold_extents)
    short, long, micro = (_score(right[name], proposed[name], wanted[name]) for name in _KINDS)
    macro = Score((short.precision + long.precision) / 2, (short.recall + long.recall) / 2)
    return TagScores(short, long, micro, macro)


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


def score_lines(scores: TagScores) -> Iterator[str]:
    """Yield the scores as a table, with the official one last."""
    yield f"{'':5} {'precision':>9} {'recall':>7} {'F1':>7}"
    for name in ("short", "long", "micro", "macro"):
        score = getattr(scores, name)
        yield f"{name:5} {score.precision:9.2f} {score.recall:7.2f} {score.f1:7.2f}"


def error_lines(gold: Iterable[Sentence], predicted: Iterable[Sequence[str]]) -> Iterator[str]:
    """Yield a line for each wrong span: the row, the fault, the kind, and the span in context."""
    for sentence, labels in zip(gold, predicted, strict=True):
        tokens = sentence.tokens
        for fault, (kind, start, end) in wrong_spans(sentence.labels or [], labels):
            before, after = tokens[max(0, start - _CONTEXT) : start], tokens[end : end + _CONTEXT]
            shown = " ".join([*before, f"[[{' '.join(tokens[start:end])}]]", *after])
            yield "\t".join(map(printable, (str(sentence.id), fault, kind, shown)))
