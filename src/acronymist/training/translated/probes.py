"""Which words tend to stand in long forms, to open them, and to come just before them.

A linear model reads this from the teacher's vectors, so one language's labels serve all.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from acronymist.identify.translated.candidates import candidates_of, stretches_of
from acronymist.identify.translated.dictionary import Dictionary
from acronymist.identify.translated.words import Reader, Word
from acronymist.training.translated.labels import Labelled

# A word's number in the dictionary, and whether it is inside, opens, and precedes.
Sighting = tuple[int, bool, bool, bool]

_STEPS_PER_LOGIT = 16
_WORDS_BEFORE = 4
# How much a word may differ from what its vector says.
_OWN_WEIGHT = 0.5


def sightings_of(example: Labelled, dictionary: Dictionary, reader: Reader) -> list[Sighting]:
    """Return the words in and before a long form; where there is none, those near the place."""
    stretches = stretches_of(example.text, example.place, reader, example.language)

    def sighted(words: list[Word], first: int, last: int) -> Iterator[Sighting]:
        for place in range(max(0, first - _WORDS_BEFORE), last + 1):
            term = words[place].term
            if (number := next(dictionary.parts(term.written, term.script), None)) is not None:
                yield number, place >= first, place == first, place == first - 1

    if not example.long:
        words = stretches.left or stretches.right
        outside = sighted(words, len(words), len(words) - 1)
        return [(number, False, False, False) for number, *_ in outside]
    for candidate in candidates_of(example.text, example.place, stretches, ()):
        if example.is_right(candidate.extent):
            return list(sighted(candidate.words, candidate.first, candidate.last))
    return []


def fit_places(sightings: Iterable[Sighting], vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Return the `places` of a `Dictionary`, whose words have these vectors."""
    table = np.array(list(sightings))
    columns = []
    for truth in table[:, 1:].T:
        cases, counts = np.unique(np.column_stack([table[:, 0], truth]), axis=0, return_counts=True)
        seen, own = np.unique(cases[:, 0], return_inverse=True)
        inputs = sparse.hstack(
            [vectors[cases[:, 0]], _OWN_WEIGHT * sparse.eye(len(seen), format="csr")[own]]
        )
        model = LogisticRegression(C=1.0, max_iter=300).fit(inputs, cases[:, 1], counts)
        general, particular = np.split(model.coef_[0], [vectors.shape[1]])
        logits = vectors @ general.astype(np.float32)
        logits[seen] += _OWN_WEIGHT * particular
        columns.append(logits + model.intercept_[0] - np.log(truth.mean() / (1 - truth.mean())))
    steps = np.rint(_STEPS_PER_LOGIT * np.column_stack(columns))
    return np.asarray(steps.clip(-127, 127), np.int8)
