"""Fitting what each kind of evidence is worth, on sentences that the inventory has not seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from acronymist.errors import InputError
from acronymist.evaluation.senses import Example, is_right
from acronymist.inventory.entry import Entry
from acronymist.inventory.evidence import Choices, Context
from acronymist.inventory.likeness import is_alike
from acronymist.inventory.ranking import Setting, choices_of, inputs, listed_senses
from acronymist.inventory.vectors import Matrix, Vector, WordVectors, words_of
from acronymist.lang.language import ENGLISH
from acronymist.text.senses import short_key
from acronymist.training.senses.examples import Hidden

Senses = Mapping[str, list[Entry]]
Weighed = Sequence[tuple[Example, float]]

_STEPS = 300


class Case(NamedTuple):
    """An example as the model sees it. If none of the senses `is_right`, we lack the true one."""

    senses: Matrix
    others: Vector
    is_right: list[bool]
    weight: float


def without(entries: Iterable[Entry], hidden: Mapping[str, Sequence[Hidden]]) -> Senses:
    """Return the senses of each short form in lower case, as if some texts had not been mined.

    Args:
        entries: The inventory.
        hidden: By the name of their source, the definitions in those texts.
    """
    given: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for source, definitions in hidden.items():
        for (_, short, long), text in definitions:
            given.setdefault((short_key(short), ENGLISH.long_key(long)), []).append((source, text))
    senses: dict[str, list[Entry]] = {}
    for entry in entries:
        if texts := given.get((entry.short, ENGLISH.long_key(entry.long))):
            entry = entry.copy()
            for source, text in texts:
                _forget(entry, source, text)
        if entry.count or entry.sources:
            senses.setdefault(entry.short.lower(), []).append(entry)
    return senses


def _forget(entry: Entry, source: str, text: str) -> None:
    name = next((each for each in entry.sources if each.endswith(f"/{source}")), None)
    if name is None:
        return
    entry.sources[name] -= 1
    if not entry.sources[name]:
        del entry.sources[name]
    entry.variants[entry.spellings()[0][:2]] -= 1
    entry.contexts = max(entry.contexts - 1, 0)
    entry.words -= Counter(set(words_of(text)))


def as_mined(senses: Senses) -> Senses:
    """Return the senses as a user's run of `mine` would have them."""
    return {
        short: [Entry(e.short, e.variants, [], e.contexts, e.words) for e in entries if e.count]
        for short, entries in senses.items()
    }


def cases(
    examples: Weighed,
    senses: Senses,
    vectors: WordVectors,
    setting: Setting,
) -> Iterator[tuple[Case, Case]]:
    """Yield each example that has something to choose from: with its context, and without."""
    by_short: dict[str, list[tuple[Example, float]]] = {}
    for example, weight in examples:
        by_short.setdefault(short_key(example.short), []).append((example, weight))
    for short, group in by_short.items():
        known = senses.get(short.lower(), [])
        if setting == "listed":
            longs = _distinct(example.long for example, _ in group)
            choices = Choices(listed_senses(short, longs, known), vectors) if longs[1:] else None
        else:
            choices = choices_of(short, known, vectors)
        for example, weight in group if choices else ():
            context = Context(example.context, short, vectors)
            if choices and context.words:
                right = [is_right(long, example) for long, _ in choices.senses]
                alone = inputs(choices, Context("", short, vectors))
                yield Case(*inputs(choices, context), right, weight), Case(*alone, right, weight)


def _distinct(longs: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for long in (each.partition("|")[0] for each in longs):
        if not any(is_alike(long, each) for each in kept):
            kept.append(long)
    return kept


def lacking(given: Sequence[Case], share: float) -> list[Case]:
    """Return the cases as they would be if we lacked the right sense, at a share of their weight.

    Our texts are of the fields that the inventory knows best, and users' texts are not.
    """
    wrong = ((case, [not each for each in case.is_right]) for case in given if any(case.is_right))
    return [
        Case(case.senses[kept], case.others, [False] * sum(kept), case.weight * share)
        for case, kept in wrong
        if any(kept)
    ]


def fit(
    given: Sequence[Case], penalty: float, *, is_closed: bool, fixed: Vector | None = None
) -> tuple[Vector, Vector]:
    """Return the weights that make the right answers likeliest, for known and unknown senses.

    If the list of senses `is_closed` there is no unknown one. Those of known senses may be `fixed`.
    """
    given = [case for case in given if any(case.is_right) or not is_closed]
    if not given:
        raise InputError("too few short forms have several senses to fit weights; give more text")
    senses = torch.tensor(np.vstack([case.senses for case in given]))
    others = torch.tensor(np.stack([case.others for case in given]))
    right = torch.tensor([each for case in given for each in case.is_right])
    owner = torch.repeat_interleave(torch.tensor([len(case.is_right) for case in given]))
    is_lacking = torch.tensor([not any(case.is_right) for case in given])
    weights = torch.tensor([case.weight for case in given])
    known, unknown = (torch.zeros(each.shape[1], requires_grad=True) for each in (senses, others))
    if fixed is not None:
        known = torch.tensor(fixed)
    free = [each for each in (known, unknown) if each.requires_grad]
    optimiser = torch.optim.LBFGS(free, max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds, rest = (senses @ known).double().exp(), (others @ unknown).double().exp()
        rest = rest * (not is_closed)
        share = (rest * is_lacking).index_add(0, owner, odds * right) / rest.index_add(
            0, owner, odds
        )
        value = -(share.log() * weights).sum() / weights.sum()
        value += penalty * (known.square().sum() + unknown.square().sum())
        torch.autograd.backward(value)
        return value

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return known.detach().numpy(), unknown.detach().numpy()
