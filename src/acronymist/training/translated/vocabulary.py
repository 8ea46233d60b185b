"""The words of the dictionary, how rare they are, and their English meanings."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import add, itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from acronymist.identify.translated.dictionary import (
    ALPHABETIC,
    HAN,
    HAN_CHARACTER,
    RUN,
    UNKNOWN_RARITY,
    han_words,
    key_of,
    script_of,
    stem_of,
)
from acronymist.training.texts import texts_of
from acronymist.training.translated.senses import Sense
from acronymist.training.translated.teacher import Teacher

Table = dict[str, NDArray[Any]]

_STEPS_PER_NAT = 8
# A word is not common because a very small file has it.
_SMALLEST_FILE = 30_000
# The commonest Chinese characters are particles, which the tokenizer often glues to a word.
_PARTICLES = 5

# Two Chinese characters are a word if they meet this many nats more often than by chance.
_MIN_COHESION = 3.0
# The teacher's counts are of a hundred languages, which makes each word this many nats rarer.
_DILUTION = 5.0

_MEANINGS_PER_WORD = 6
_MIN_SENSES = 4
_WORDS_PER_PRODUCT = 2_000
# These shape a cosine into a strength. They were chosen by reading translations.
_HUB_NEIGHBOURS, _HUB_PENALTY = 100, 0.5
_FAVOUR_PER_NAT = 0.025
_SOFTNESS = 0.15
_NO_MATCH, _FULL_MATCH = 0.15, 0.6


def dictionary_table(
    texts: list[Path], senses: list[Sense], teacher: Teacher, min_count: int
) -> Table:
    """Return the arrays of a `Dictionary`, with `places` still empty."""
    rarity = _piece_rarities(teacher)
    rarity |= _han_pair_rarities(texts, rarity, min_count) | _word_rarities(texts, min_count)
    words = sorted(rarity)
    counts = Counter(
        word for _, long in senses for word in long if len(word) > 2 and word.isalpha()
    )
    english = {w: counts[w] for w in sorted(counts, key=stem_of) if counts[w] >= _MIN_SENSES}
    vectors = teacher.vectors([*words, *english])
    stems, firsts = np.unique([stem_of(word) for word in english], return_index=True)
    meanings, strengths = _meanings(
        vectors[: len(words)], vectors[len(words) :], list(english.values()), firsts
    )
    return {
        "words": _packed(words),
        "rarity": np.array([_steps(rarity[word]) for word in words], np.uint8),
        "places": np.zeros((len(words), 3), np.int8),
        "stems": _packed(stems),
        "meanings": meanings,
        "strengths": strengths,
        "senses": _packed(
            short + "\t" + ",".join(dict.fromkeys(" ".join(map(stem_of, w)) for _, w in alike))
            for short, alike in groupby(senses, itemgetter(0))
        ),
    }


def _packed(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _steps(rarity: float) -> int:
    return min(UNKNOWN_RARITY, round(_STEPS_PER_NAT * rarity))


def _han_pair_rarities(
    files: Iterable[Path], pieces: dict[str, float], min_count: int
) -> dict[str, float]:
    """Find the Chinese words that the teacher's tokenizer cuts into two single characters."""
    numbers = {piece: number for number, piece in enumerate(pieces)}
    rarities = list(map(_steps, pieces.values()))
    runs = {run for text in texts_of(files) for run in re.findall(f"{HAN_CHARACTER}+", text)}
    singles, pairs = Counter[str](), Counter[str]()
    for run in runs:
        words = han_words(run, numbers, rarities)
        singles.update(words)
        pairs.update(pair for pair in map(add, words, words[1:]) if len(pair) == 2)
    total = singles.total()
    return {
        pair: _DILUTION - math.log(count / total)
        for pair, count in pairs.items()
        if count >= min_count
        and pair not in pieces
        and math.log(count * total / singles[pair[0]] / singles[pair[1]]) >= _MIN_COHESION
    }


def _word_rarities(files: Iterable[Path], min_count: int) -> dict[str, float]:
    """Rate each word in the file where it is commonest, since a file has one language."""
    texts_with: Counter[str] = Counter()
    shares: dict[str, float] = {}
    for file in files:
        written: Counter[str] = Counter()
        for text in texts_of([file]):
            written.update({run[0] for run in RUN.finditer(text) if script_of(run) != HAN})
        counts: Counter[str] = Counter()
        for word, count in written.items():
            if word.isalpha() and word[1:] == word[1:].lower():
                counts[key_of(word)] += count
        texts_with += counts
        total = counts.total() + _SMALLEST_FILE
        for word, count in counts.items():
            shares[word] = max(shares.get(word, 0.0), count / total)
    return {
        word: -math.log(share) for word, share in shares.items() if texts_with[word] >= min_count
    }


def _piece_rarities(teacher: Teacher) -> dict[str, float]:
    """Take the words of Chinese, Japanese and Korean from the teacher's tokenizer."""
    rarities: dict[str, float] = {}
    for piece, log_probability in sorted(teacher.pieces().items(), key=lambda item: -item[1]):
        run = RUN.fullmatch(piece.lstrip("▁"))
        if run and run[0].isalpha() and script_of(run) != ALPHABETIC:
            rarities.setdefault(key_of(run[0]), -log_probability)
    han = [word for word in rarities if (run := RUN.match(word)) and script_of(run) == HAN]
    particles = tuple(han[:_PARTICLES])
    return {
        word: rarity
        for word, rarity in rarities.items()
        if not (len(word) > 2 and word.startswith(particles) and word[1:] in rarities)
    }


def _meanings(
    vectors: NDArray[np.float32],
    english: NDArray[np.float32],
    counts: list[int],
    firsts: NDArray[np.intp],
) -> tuple[NDArray[np.uint16], NDArray[np.uint8]]:
    """Return each word's nearest English stems, and their strengths in percent.

    The English words of one stem are neighbours, and `firsts` says where each stem's begin.
    """
    sources, targets = directions(vectors), directions(english)
    # Some English words lie near everything that the teacher does not know.
    hubs = np.sort(targets @ sources[::10].T)[:, -_HUB_NEIGHBOURS:].mean(1)
    bias = (_FAVOUR_PER_NAT * np.log(counts) - _HUB_PENALTY * hubs).astype(np.float32)
    best, scores = [], []
    for part in np.array_split(sources, 1 + len(sources) // _WORDS_PER_PRODUCT):
        nearness = torch.from_numpy(np.maximum.reduceat(part @ targets.T + bias, firsts, axis=1))
        top = nearness.topk(min(_MEANINGS_PER_WORD, len(firsts)))
        best.append(top.indices.numpy())
        scores.append(top.values.numpy())
    near = np.concatenate(scores)
    sureness = ((near[:, :1] - _NO_MATCH) / (_FULL_MATCH - _NO_MATCH)).clip(0, 1)
    # Steps of a tenth are exact enough, and pack better.
    strengths = 10 * np.rint(10 * sureness * np.exp((near - near[:, :1]) / _SOFTNESS))
    return (np.concatenate(best) * (strengths > 0)).astype(np.uint16), strengths.astype(np.uint8)


def directions(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the vectors without what they all share, at unit length."""
    centred = vectors - vectors.mean(0)
    return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True))
